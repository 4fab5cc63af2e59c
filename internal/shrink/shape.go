package shrink

import (
	"iter"
	"math"
	"slices"

	"github.com/gridlaw/gridlaw/internal/cases"
	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// tinyShapes tries everything that is very small. Greedy steps cannot get from
// 4×6 to 3×1, or from one maze to a quite different one.
func tinyShapes(s *op.Space, c trial.Case) iter.Seq[trial.Case] {
	return func(yield func(trial.Case) bool) {
		for _, shape := range cases.ShapesOf(s, min(c.Area(), 36)) {
			if cases.CompareShapes(shape, cases.Shape{c.Rows, c.Cols}) >= 0 || !resized(s, c, shape, yield) {
				return
			}
			var all iter.Seq[trial.Case]
			switch blind, n := s.Def.Content.Blind, shape.Area(); {
			case blind && n <= s.Budget.EveryArg && len(c.Args) > 0:
				all = cases.EveryArg(s, trial.Case{Rows: shape[0], Cols: shape[1], Cells: cases.Labels(s, n, 0)})
			case !blind && n <= s.Budget.EveryArg:
				thorough := *s // the smallest case should not depend on the effort
				thorough.Budget.TwoValued = max(s.Budget.TwoValued, 12)
				all = cases.EveryGrid(&thorough, shape)
			default:
				continue
			}
			for tiny := range all {
				if tiny.Layout, tiny.Procs, tiny.Before = c.Layout, c.Procs, c.Before; !yield(tiny) {
					return
				}
			}
		}
	}
}

// shorterSides searches each side, and both at once, by halving.
func shorterSides(s *op.Space, c trial.Case) iter.Seq[trial.Case] {
	return func(yield func(trial.Case) bool) {
		for _, cut := range [][2]bool{{true, false}, {false, true}, {true, true}} {
			for rest := int64(max(c.Rows, c.Cols)); rest > 0; rest /= 2 {
				rows, cols := c.Rows, c.Cols
				if cut[0] {
					rows -= min(int(rest), rows-1)
				}
				if cut[1] {
					cols -= min(int(rest), cols-1)
				}
				rows, cols = s.Domain.Rows.Near(rows), s.Domain.Cols.Near(cols)
				if rows*cols < c.Area() && !resized(s, c, cases.Shape{rows, cols}, yield) {
					return
				}
			}
		}
	}
}

// otherShapes trades one side for the other, and then tries every smaller shape if there are few.
func otherShapes(s *op.Space, c trial.Case) iter.Seq[trial.Case] {
	n, now := c.Area(), cases.Shape{c.Rows, c.Cols}
	root := int(math.Sqrt(float64(n)))
	shapes := []cases.Shape{{c.Cols, c.Rows}, {root, root}, {root, n / max(root, 1)}}
	for short := 1; short <= min(root, 1+(1<<20)/max(n, 1), 72); short++ {
		shapes = append(shapes, cases.Shape{short, n / short}, cases.Shape{short, (n - 1) / short}, cases.Shape{(n - 1) / short, short})
	}
	if n <= s.Budget.Side*s.Budget.Side/3 {
		shapes = append(shapes, cases.ShapesOf(s, n)...)
	}
	slices.SortFunc(shapes, cases.CompareShapes)
	return func(yield func(trial.Case) bool) {
		for _, shape := range slices.Compact(shapes) {
			if cases.CompareShapes(shape, now) >= 0 || !resized(s, c, shape, yield) {
				return
			}
		}
	}
}

// asPattern tries each structure on a shape just smaller, since a structure
// shrinks much further than noise that fails for the same reason.
func asPattern(s *op.Space, c trial.Case) iter.Seq[trial.Case] {
	return func(yield func(trial.Case) bool) {
		for _, shape := range []cases.Shape{{1, c.Area() - 1}, {c.Area() - 1, 1}, {c.Rows - 1, c.Cols}, {c.Rows, c.Cols - 1}} {
			for _, p := range s.Def.Content.Patterns {
				next := c
				if next.Rows, next.Cols, next.Cells = shape[0], shape[1], p.Draw(shape[0], shape[1]); !yield(next) {
					return
				}
			}
		}
	}
}

// resized yields c on another shape, with its cells carried over in each way that may keep the failure.
func resized(s *op.Space, c trial.Case, shape cases.Shape, yield func(trial.Case) bool) bool {
	rows, cols, n := shape[0], shape[1], shape.Area()
	if n == 0 || !s.HasShape(rows, cols) {
		return true
	}
	with := func(cells []int64) bool {
		next := c
		next.Rows, next.Cols, next.Cells = rows, cols, cells
		return yield(next)
	}
	if s.Def.Content.Blind {
		for k := range cases.Labellings(s, n) {
			if !with(cases.Labels(s, n, k)) {
				return false
			}
		}
		// One of the labels may itself be the trouble, and is likeliest to be the last.
		if len(c.Cells) == 0 || n > 36 && slices.Equal(c.Cells, cases.Labels(s, len(c.Cells), 0)) {
			return true
		}
	}
	if p, ok := s.Def.PatternOf(c); ok {
		return with(p.Draw(rows, cols))
	}
	if rows <= c.Rows && cols <= c.Cols {
		return yield(keep(s, c, span{0, rows}.has, span{0, cols}.has)) &&
			yield(keep(s, c, span{c.Rows - rows, c.Rows}.has, span{c.Cols - cols, c.Cols}.has))
	}
	turned := make([]int64, 0, len(c.Cells))
	for i := range c.Cells {
		turned = append(turned, c.Cells[i%c.Rows*c.Cols+i/c.Rows])
	}
	return with(c.Cells[:n]) && with(turned[:n])
}

type span struct{ from, to int }

func (s span) has(i int) bool   { return s.from <= i && i < s.to }
func (s span) lacks(i int) bool { return !s.has(i) }

// fewerLines deletes bands of rows, of columns, and of both.
func fewerLines(s *op.Space, c trial.Case) iter.Seq[trial.Case] {
	return func(yield func(trial.Case) bool) {
		if len(c.Cells) == 0 {
			return
		}
		all, longest := span{}.lacks, max(c.Rows, c.Cols)
		for band := (longest + 1) / 2; band > 0 && longest/band*c.Area() < 1<<18; band /= 2 {
			for from := 0; from < longest; from += band {
				rest := span{from, from + band}.lacks
				if from < c.Rows && !yield(keep(s, c, rest, all)) || from < c.Cols && !yield(keep(s, c, all, rest)) {
					return
				}
				for other := 0; s.Domain.Square && other < longest; other += band {
					if !yield(keep(s, c, rest, span{other, other + band}.lacks)) {
						return
					}
				}
			}
		}
	}
}

// keep returns c with only some rows and columns. Arguments follow the cells that they point at.
func keep(s *op.Space, c trial.Case, row, col func(int) bool) trial.Case {
	count := func(n int, has func(int) bool) (kept int) {
		for i := range n {
			if has(i) {
				kept++
			}
		}
		return kept
	}
	next := c
	next.Rows, next.Cols, next.Args = count(c.Rows, row), count(c.Cols, col), slices.Clone(c.Args)
	next.Cells = make([]int64, 0, next.Area())
	for i, v := range c.Cells {
		if row(i/c.Cols) && col(i%c.Cols) {
			next.Cells = append(next.Cells, v)
		}
	}
	for i, arg := range s.Def.Args {
		if v := c.Args[i]; arg.Role == trial.Row && 0 <= v && v < int64(c.Rows) {
			next.Args[i] = int64(count(int(v), row))
		} else if arg.Role == trial.Col && 0 <= v && v < int64(c.Cols) {
			next.Args[i] = int64(count(int(v), col))
		}
	}
	return next
}
