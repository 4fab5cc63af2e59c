package cases

import (
	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// A Chooser returns a number from 0 to n−1. Draw asks for no n over 256, so that
// a fuzzer's bytes can be one.
type Chooser func(n int) int

// Draw builds a valid case of at most limit cells from a sequence of choices:
// the shape, a base to fill it, arguments, layout, and then edits of single
// cells. It is the fuzz byte format of docs/formats.md, so it must not change.
func Draw(s *op.Space, limit int, choose Chooser) trial.Case {
	shape := Shape{drawSide(choose), drawSide(choose)}
	return DrawNear(s, limit, shape, func(n int) int { return drawBelow(n, choose) })
}

// DrawNear is Draw for a generator that has drawn the sides in its own way, and
// that can choose below any n.
func DrawNear(s *op.Space, limit int, shape Shape, choose Chooser) trial.Case {
	rows, cols := shape[0], shape[1]
	if most := s.Def.Content.SpecCells; most > 0 {
		limit = min(limit, most)
	}
	for s.Domain.Square && rows*rows > limit {
		rows /= 2
	}
	if s.Domain.Square {
		cols = rows
	}
	for rows*cols > limit {
		rows, cols = (rows+1)/2, (cols+1)/2
	}
	rows, cols = s.Shape(rows, cols)

	c := trial.Case{Rows: rows, Cols: cols}
	fill, d := choose(8), NewDice(uint64(choose(256)))
	switch {
	case fill == 7:
		c.Cells = AnyValues(s, d, c.Area())
	case fill < 5 && s.Def.Content.Blind:
		c.Cells = Labels(s, c.Area(), 0)
	default:
		c.Cells = Noise(s, d, c.Area(), []int{0, 8, 80, 154, 256, 128, 230}[fill], 1+d.Below(3)*d.Below(5))
	}
	for i, arg := range s.Def.Args {
		c.Args = append(c.Args, drawArg(s, c, arg, s.ArgRange(i, rows, cols), choose))
	}
	if choose(2) == 1 {
		c.Layout = drawLayout(choose)
	}
	for edits := choose(32); edits > 0 && len(c.Cells) > 0; edits-- {
		c.Cells[choose(len(c.Cells))] = drawValue(s.Values, s.Specials, choose)
	}
	s.Fit(&c)
	return c
}

func drawSide(choose Chooser) int {
	switch class, b := choose(32), choose(256); {
	case class < 18:
		return 1 + b%12
	case class < 27:
		return 1 + b%72
	case class < 30:
		return 1 + b
	case class == 30:
		return 32<<(b%7) + b/7%3 - 1
	default:
		return 257 + 15*b
	}
}

// drawBelow takes as many choices as n needs bytes.
func drawBelow(n int, choose Chooser) int {
	if n <= 256 {
		return choose(n)
	}
	return (choose(256) + 256*drawBelow((n+255)/256, choose)) % n
}

func drawValue(r op.Range, specials []int64, choose Chooser) int64 {
	kind, b := choose(8), int64(choose(256))
	switch {
	case kind == 4:
		return r.Pick(uint64(b))
	case kind == 5:
		return r.Clamp(r.Max - b)
	case kind == 6 && len(specials) > 0:
		return specials[int(b)%len(specials)]
	case kind == 7:
		for i := 1; i < 8; i++ {
			b |= int64(choose(256)) << (8 * i)
		}
	default:
		b = int64(int8(b))
	}
	if r.Has(b) {
		return b
	}
	return r.Pick(uint64(b))
}

func drawArg(s *op.Space, c trial.Case, arg op.Arg, r op.Range, choose Chooser) int64 {
	switch {
	case r.Empty():
		return 0
	case arg.Role == trial.Cell && choose(2) == 0:
		return c.Cells[choose(len(c.Cells))]
	case uint64(r.Max-r.Min) < op.MaxCells && arg.Role != trial.Cell:
		return r.Min + int64(choose(int(r.Max-r.Min)+1))
	case arg.Role == trial.Cell:
		return drawValue(s.Values, nil, choose)
	}
	// A subject may loop once for each step, so the vast ones are left to Hostile.
	return drawValue(r.Meet(op.Range{Min: r.Clamp(-4096), Max: r.Clamp(4096)}), nil, choose)
}

func drawLayout(choose Chooser) trial.Layout {
	place := func() trial.Placement {
		return trial.Placement{Pad: choose(20), Offset: choose(8), Spare: choose(4), X: choose(16) - 8, Y: choose(16) - 8}
	}
	l := trial.Layout{Guard: []trial.Guard{"", trial.PageAfter, trial.PageBefore}[choose(3)], Src: place(), Dst: place()}
	flags := choose(16)
	l.Dirty, l.Alias, l.ColMajor, l.Skip = flags&1 != 0, flags&2 != 0, flags&4 != 0, flags>>3
	return l
}
