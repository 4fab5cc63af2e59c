package move

import "github.com/gridlaw/gridlaw/impl/internal/kernel"

// panels turns a plane that is too thin for bands, in two passes. The first
// transposes each panel of h rows, so that its columns become contiguous
// chunks. The second sorts the chunks by following cycles:
//
//	a0 b0
//	a1 b1  panel 0      a0a1 b0b1 a2a3 __      a0a1 a2a3 a4a5 a6
//	a2 b2           →                       →
//	a3 b3  panel 1      b2b3 a4a5 b4b5 __      b0b1 b2b3 b4b5 b6
//	a4 b4
//	a5 b5  panel 2
//	a6 b6  left over
//
// Chunks are laid straight into slots of the result, round gaps kept for the
// leftover rows. No slot starts before its panel did, so the first pass works
// from the end. A wide plane takes the same steps backwards.
type panels[T any] struct {
	tall, wide kernel.Plane[T] // the same memory
	turn       Turn            // from tall to wide
	h, m       int             // m panels of h rows
}

func newPanels[T any](tall, wide kernel.Plane[T], t Turn, h int) panels[T] {
	return panels[T]{tall, wide, t, h, tall.Rows / h}
}

// panelHeight returns a height at which a padded panel and the leftover rows
// fit the budget. Panels of one row need no scratch at all.
func panelHeight[T any](rows, cols, budget int) int {
	size := kernel.Size[T]()
	padding := 2*line/size + 1
	return max(1, min(rows, (budget/cols-padding)/2, max(Tuned.Chunk+size-1, Tuned.Panel/cols)/size))
}

func (p panels[T]) toWide() {
	if p.h > 1 {
		buf, rest, token := p.scratch()
		turnInto(rest, p.leftover(), p.turn)
		for i := p.m - 1; i >= 0; i-- {
			panel := rows(p.tall, i*p.h, p.h)
			kernel.Warm(panel)
			kernel.Transpose(buf, panel.Flipped(p.turn.LR))
			for c := range buf.Rows {
				copy(p.slot(i*buf.Rows+c).Row(0), buf.Row(c))
			}
		}
		kernel.Copy(p.gaps(), rest)
		release(token)
	}
	p.sort(false)
}

func (p panels[T]) toTall() {
	p.sort(true)
	if p.h > 1 {
		buf, rest, token := p.scratch()
		kernel.Copy(rest, p.gaps())
		for i := range p.m {
			for c := range buf.Rows {
				copy(buf.Row(c), p.slot(i*buf.Rows+c).Row(0))
			}
			kernel.Transpose(rows(p.tall, i*p.h, p.h).Flipped(p.turn.LR), buf)
		}
		turnInto(p.leftover(), rest, p.turn.inverse())
		release(token)
	}
}

// scratch returns room for one panel and for the leftover rows, both turned.
func (p panels[T]) scratch() (buf, rest kernel.Plane[T], token *[]byte) {
	n, stride, left := p.tall.Cols, padded[T](p.h), p.tall.Rows%p.h
	cells, token := borrow[T](n * (stride + left))
	return kernel.Strided(cells, n, p.h, stride), kernel.Dense(cells[n*stride:], n, left), token
}

func (p panels[T]) leftover() kernel.Plane[T] { return rows(p.tall, p.m*p.h, p.tall.Rows%p.h) }

func (p panels[T]) gaps() kernel.Plane[T] {
	return columns(p.wide, p.m*p.h, p.tall.Rows%p.h, p.turn.LR)
}

// slot returns the place for a chunk that comes sth in memory.
func (p panels[T]) slot(s int) kernel.Plane[T] {
	c := s % p.m * p.h
	if p.turn.LR {
		c += p.tall.Rows - p.m*p.h // the gaps are on the left
	}
	return p.wide.Sub(s/p.m, c, 1, p.h)
}

// home returns the slot where the chunk that was laid in slot s belongs.
func (p panels[T]) home(s int) int {
	panel, c := s/p.tall.Cols, s%p.tall.Cols
	if p.turn.LR {
		panel = p.m - 1 - panel
	}
	if p.turn.UD {
		c = p.tall.Cols - 1 - c
	}
	return c*p.m + panel
}

// sort takes every chunk home, or back from there. Swapping each slot of a
// cycle with the first moves chunks forwards; with the one before, backwards.
func (p panels[T]) sort(back bool) {
	n := p.m * p.tall.Cols
	moved := make([]uint8, (n+7)/8)
	for start := range n {
		if moved[start/8]>>(start%8)&1 != 0 {
			continue
		}
		s := p.home(start)
		for hand, there := p.slot(start), p.slot(s); s != start; {
			moved[s/8] |= 1 << (s % 8)
			s = p.home(s)
			next := p.slot(s)
			kernel.SwapBefore(there, hand, next)
			if back {
				hand = there
			}
			there = next
		}
	}
}
