// Package catalog defines every operation: its spec, conventions, laws, and the
// cases made for it. It is the only place that knows one operation from another.
package catalog

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/trial"
	"github.com/gridlaw/gridlaw/spec"
)

// The spec is used at one cell type, that of a case's codes.
type grid = spec.Grid[int64]

var all = named(slices.Concat(moves, []*op.Def{crop}, orders, coordinates, updates, queries, []*op.Def{labelRegions, prefixSums}))

// All returns every operation, in the order of the manual.
func All() []*op.Def { return slices.Clone(all) }

func allIDs() (ids []string) {
	for _, def := range all {
		ids = append(ids, def.ID)
	}
	return ids
}

// Lookup returns the operation with that id.
func Lookup(id string) (op.Op, error) {
	if id == Identity.ID {
		return op.New(Identity), nil
	}
	if i := slices.Index(allIDs(), id); i >= 0 {
		return op.New(all[i]), nil
	}
	return op.Op{}, fmt.Errorf("unknown operation %q: choose from %s", id, strings.Join(allIDs(), ", "))
}

// Select returns the operations with those ids, once each, or all of them if there is no id.
func Select(ids []string) (ops []op.Op, err error) {
	if len(ids) == 0 {
		ids = allIDs()
	}
	for i, id := range ids {
		o, err := Lookup(id)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(ids[:i], id) {
			ops = append(ops, o)
		}
	}
	return ops, nil
}

var (
	turning    = op.Choice{Default: "clockwise", Other: spec.CounterClockwise, Does: "counter-clockwise", DefaultWord: "cw", OtherWord: "ccw"}
	fromEnd    = op.Choice{Default: "from-top", Other: spec.FromBottom, Does: "reading each from its bottom"}
	firstStep  = op.Choice{Default: "right-first", Other: spec.DownFirst, Does: "stepping down first"}
	neighbours = op.Choice{Default: "four-way", Other: spec.EightWay, Does: "with eight neighbours", DefaultWord: "four", OtherWord: "eight"}
	border     = op.Choice{Default: "bounded", Other: spec.Wrapping, Does: "wrapping round the border", OtherWord: "wrap"}
	sortedness = op.Choice{Default: "rows-and-cols-sorted", Other: spec.RowMajorSorted, Does: "assuming that the whole grid ascends row after row"}
	membership = op.Choice{Default: "ones", Other: spec.EqualCells, Does: "counting equal cells of any value as a region"}
	pathLength = op.Choice{Default: "count-moves", Other: spec.CountCells, Does: "counting cells instead of moves"}
)

var (
	blind = op.Content{Blind: true}
	bits  = &op.Range{Min: 0, Max: 1}
	point = []op.Arg{{Name: "r", Role: trial.Row}, {Name: "c", Role: trial.Col}}
)

func arg(in op.Call, i int) int { return int(in.Args[i]) }

func has(in op.Call, conv spec.Convention) bool { return slices.Contains(in.Conv, conv) }

func number[T int | int64](n T) trial.Value { return trial.List(int64(n)) }

func truth(b bool) trial.Value { return number(bit(b)) }

func bit(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

func numbers(g spec.Grid[int]) trial.Value {
	v := trial.Value{Rows: g.Rows(), Cols: g.Cols(), Cells: make([]int64, g.Rows()*g.Cols())}
	for i, n := range g.Cells() {
		v.Cells[i] = int64(n)
	}
	return v
}

// labels returns the grid 1, 2, 3 and so on.
func labels(rows, cols int) grid {
	return spec.Build(rows, cols, func(r, c int) int64 { return int64(r*cols + c + 1) })
}

// relabel returns g with f applied to each cell.
func relabel(g grid, f func(int64) int64) grid {
	return spec.Build(g.Rows(), g.Cols(), func(r, c int) int64 { return f(g.At(r, c)) })
}

// edit returns g with one cell changed.
func edit(g grid, p spec.Point, v int64) grid {
	cells := g.Cells()
	cells[p.Row*g.Cols()+p.Col] = v
	return op.GridOf(trial.Value{Rows: g.Rows(), Cols: g.Cols(), Cells: cells})
}

func same(v trial.Value, g grid) bool { return v.Equal(op.ValueOf(g)) }

// unless returns how a law is broken, unless it holds.
func unless(holds bool, format string, args ...any) string {
	if holds {
		return ""
	}
	return fmt.Sprintf(format, args...)
}
