package explain

import (
	"slices"

	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/trial"
	"github.com/gridlaw/gridlaw/spec"
)

// layoutSlips are the mistakes of a move or an order about where cells lie in memory.
func (q *inquiry) layoutSlips() []hypothesis {
	if !q.Def.Content.Blind || q.Def.Input != trial.AGrid {
		return nil
	}
	var all []hypothesis
	add := func(applies bool, does string, predict func(trial.Case) trial.Value) {
		if applies {
			all = append(all, hypothesis{does: does, predict: predict})
		}
	}
	l, two := q.failure.Case.Layout, q.Signature.Layouts.Has(trial.Destination)
	source := "the grid"
	if two {
		source = "the source"
	}
	readDensely := func(c trial.Case) trial.Value {
		c.Cells = padded(gridOf(c), c.Layout.Src.Pad)[:c.Area()]
		return answer(q.Op, c)
	}
	add(l.Src.Pad > 0 && !q.Signature.InPlace, "ignores the stride of "+source, readDensely)
	add(l.Src.Pad > 0 && q.Signature.InPlace, "ignores the stride of the grid", func(c trial.Case) trial.Value {
		return writtenDensely(readDensely(c), gridOf(c), c.Layout.Src.Pad)
	})
	blank := func(c trial.Case) trial.Value { return withCells(c.Want, func(int, int64) int64 { return unknown }) }
	add(l.Dst.Pad > 0, "ignores the stride of the destination", func(c trial.Case) trial.Value {
		return writtenDensely(c.Want, blank(c), c.Layout.Dst.Pad)
	})
	add(two && l.Src.Pad+l.Dst.Pad > 0, "ignores both strides", func(c trial.Case) trial.Value {
		return writtenDensely(readDensely(c), blank(c), c.Layout.Dst.Pad)
	})

	moved := l.Src.X|l.Src.Y|l.Dst.X|l.Dst.Y != 0
	readFromZero := func(c trial.Case) trial.Value {
		c.Cells = shifted(gridOf(c), -c.Layout.Src.Y, -c.Layout.Src.X).Cells
		return answer(q.Op, c)
	}
	add(moved, "ignores the origin of "+source, readFromZero)
	add(moved && two, "ignores the origin of the destination", func(c trial.Case) trial.Value {
		return shifted(c.Want, c.Layout.Dst.Y, c.Layout.Dst.X)
	})
	add(moved && two, "ignores both origins", func(c trial.Case) trial.Value {
		return shifted(readFromZero(c), c.Layout.Dst.Y, c.Layout.Dst.X)
	})
	add(moved && two, "takes the origin of the source for that of the destination", func(c trial.Case) trial.Value {
		return shifted(c.Want, c.Layout.Dst.Y-c.Layout.Src.Y, c.Layout.Dst.X-c.Layout.Src.X)
	})

	const overwrites = "overwrites cells before it has read them"
	add(q.Def.Result == trial.Cells, overwrites, func(c trial.Case) trial.Value {
		cells := slices.Clone(c.Cells)
		for to, from := range origins(q.Space, c) {
			cells[to] = cells[from]
		}
		return trial.List(cells...)
	})
	add(q.Def.Result == trial.Cells, overwrites, func(c trial.Case) trial.Value {
		cells, to := slices.Clone(c.Cells), indexOf(origins(q.Space, c))
		for from := range cells {
			cells[to[int64(from)]] = cells[from]
		}
		return trial.List(cells...)
	})
	return all
}

// padded returns the memory that holds v with pad cells after each row.
func padded(v trial.Value, pad int) []int64 {
	var memory []int64
	for _, row := range v.Split() {
		memory = append(append(memory, row...), slices.Repeat([]int64{unknown}, min(pad, len(v.Cells)))...)
	}
	return memory
}

// writtenDensely returns the padded grid onto after v is written over its first cells.
func writtenDensely(v, onto trial.Value, pad int) trial.Value {
	return withCells(onto, func(i int, old int64) int64 {
		if at := i + i/onto.Cols*pad; at < len(v.Cells) {
			return v.Cells[at]
		}
		return old
	})
}

// shifted returns the grid whose cell (0, 0) is cell (dr, dc) of v.
func shifted(v trial.Value, dr, dc int) trial.Value {
	return op.ValueOf(spec.Build(v.Rows, v.Cols, func(r, c int) int64 {
		if i, ok := spec.FlatIndex(r+dr, c+dc, v.Rows, v.Cols); ok {
			return v.Cells[i]
		}
		return unknown
	}))
}
