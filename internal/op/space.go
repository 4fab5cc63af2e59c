package op

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/gridlaw/gridlaw/internal/trial"
)

// A Space is every case that one subject may be given, for one of its cell
// types: what the operation, the signature and the domain all allow.
type Space struct {
	Op        Op
	Def       *Def
	Signature trial.Signature
	Type      trial.CellType
	Domain    Domain  // narrowed by the signature and the operation
	Values    Range   // of a cell
	Specials  []int64 // further values of a cell

	Budget    Budget
	Seed      uint64
	Constants []int64
	Tolerance float64  // of a law of the user's own
	Answers   *Answers // may be nil
}

// NewSpace returns the space of o for the named cell type ("" is the first), or
// says why it holds no case.
func NewSpace(o Op, d Domain, sig trial.Signature, cellType string) (*Space, error) {
	def, content := o.def, o.def.Content
	if err := d.validate(def); err != nil {
		return nil, err
	}
	i := slices.IndexFunc(sig.Types, func(t trial.CellType) bool { return cellType == "" || t.Name == cellType })
	if i < 0 {
		return nil, fmt.Errorf("the subject has no cell type %q", cellType)
	}
	s := &Space{Op: o, Def: def, Signature: sig, Type: sig.Types[i], Budget: Standard.Budget(sig.Interpreted)}
	if s.Type.ResultMax != 0 {
		s.Signature.ResultMin, s.Signature.ResultMax = s.Type.ResultMin, s.Type.ResultMax
	}
	isText := s.Type.Class == trial.Text || s.Type.Min > 0 // the characters of a string have no zero
	if content.Numeric && (s.Type.Class == trial.Opaque || isText && content.Alphabet == "") {
		return nil, fmt.Errorf("%w: %s needs cells that are numbers, not %s", trial.ErrNoForm, def.ID, s.Type.Name)
	}
	d.Square = d.Square || sig.Square
	d.Rows = d.Rows.within(sig.MaxSide, sig.Rows, content.Side)
	d.Cols = d.Cols.within(sig.MaxSide, sig.Cols, content.Side)
	if sig.EvenSides {
		d.Rows.Multiple, d.Cols.Multiple = lcm(d.Rows.Step(), 2), lcm(d.Cols.Step(), 2)
	}
	d.MaxCells = min(cmp.Or(d.MaxCells, MaxCells), MaxCells)
	s.Domain = d

	s.Values = Range{s.Type.Min, s.Type.Max}
	if content.Values != nil && !o.Has(string(content.Free)) {
		s.Values = s.Values.Meet(*content.Values)
	}
	switch {
	case d.Values != nil:
		s.Values = s.Values.Meet(*d.Values)
	case def.Own != nil:
		s.moderate()
	case content.Blind || content.Specials:
		s.Specials = slices.DeleteFunc(slices.Clone(s.Type.Specials), func(code int64) bool {
			return !content.Blind && s.Type.Class == trial.Float && trial.FloatOf(code) == 0
		})
	}
	return s, s.check()
}

// within narrows s to at most limit, and to each fixed length that is not 0.
func (s Sides) within(limit int, fixed ...int) Sides {
	for _, n := range append(fixed, limit) {
		if n > 0 {
			s.Max = min(cmp.Or(s.Max, n), n)
		}
	}
	s.Min = max(s.Min, slices.Max(fixed))
	return s
}

func (s *Space) check() error {
	rows, cols := s.Shape(1, 1)
	if rows*cols == 0 || !s.HasShape(rows, cols) {
		return fmt.Errorf("no shape is left for %s: the domain, the signature and the operation exclude each other; widen the domain", s.Def.ID)
	}
	if s.Values.Empty() && s.Def.Input == trial.AGrid {
		return fmt.Errorf("no cell value is left for %s on cells of %s: widen the domain's values", s.Def.ID, s.Type.Name)
	}
	for i, arg := range s.Def.Args {
		if s.ArgRange(i, MaxCells, MaxCells).Empty() {
			return fmt.Errorf("no value is left for argument %s of %s: widen its range in the domain", arg.Name, s.Def.ID)
		}
	}
	return nil
}

// HasShape reports whether a case may be rows×cols.
func (s *Space) HasShape(rows, cols int) bool {
	d := s.Domain
	sidesFit := d.Rows.Has(rows) && d.Cols.Has(cols) && (!d.Square || rows == cols)
	areaFits := rows <= d.MaxCells/max(cols, 1) && cols <= d.MaxCells // rows*cols may overflow
	return sidesFit && areaFits && (rows*cols > 0 || !s.Def.Content.NonEmpty) && (d.Shapes == nil || d.Shapes.allows(rows, cols))
}

// Shape returns an allowed shape that is near rows×cols.
func (s *Space) Shape(rows, cols int) (int, int) {
	rows, cols = s.withinSides(rows, cols)
	if s.Domain.Shapes != nil && !s.HasShape(rows, cols) {
		return s.nearestAllowed(rows, cols)
	}
	return rows, cols
}

func (s *Space) withinSides(rows, cols int) (int, int) {
	d := s.Domain
	if d.Square {
		d.Rows = Sides{Min: max(d.Rows.Min, d.Cols.Min), Max: d.Rows.Max, Multiple: lcm(d.Rows.Step(), d.Cols.Step())}.within(d.Cols.Max, 0)
		d.Cols = d.Rows
		if side := max(rows, cols); side <= 300 {
			rows = side
		} else {
			rows = int(math.Sqrt(float64(rows) * float64(cols)))
		}
		rows = min(rows, int(math.Sqrt(float64(d.MaxCells))))
		cols = rows
	}
	for {
		r, c := d.Rows.Near(rows), d.Cols.Near(cols)
		if r <= d.MaxCells/max(c, 1) || rows <= 1 && cols <= 1 {
			return r, c
		}
		if rows > cols || d.Square {
			rows -= rows/8 + 1
		}
		if cols > rows {
			cols -= cols/8 + 1
		} else if cols == rows && !d.Square {
			cols--
		}
		rows, cols = max(rows, 1), max(cols, 1)
	}
}

func lcm(a, b int) int {
	x, y := a, b
	for y != 0 {
		x, y = y, x%y
	}
	return a / x * b
}

// Largest returns the cells of the largest grid in the budget.
func (s *Space) Largest() int {
	if s.Def.Content.Blind {
		return s.Budget.Large
	}
	return s.Budget.Structured
}

// ArgRange returns the values of argument i on a rows×cols grid.
func (s *Space) ArgRange(i, rows, cols int) Range {
	arg := s.Def.Args[i]
	r := Range{s.Signature.ArgMin, s.Signature.ArgMax}.Meet(Range{math.MinInt, math.MaxInt}) // the spec takes ints
	switch inside := !arg.Outside || s.Signature.Inside; {
	case arg.Role == trial.Cell:
		r = s.Values
	case arg.Only != nil:
		r = r.Meet(*arg.Only)
	case arg.Role == trial.Row && inside:
		r = r.Meet(Range{0, int64(rows) - 1})
	case arg.Role == trial.Col && inside:
		r = r.Meet(Range{0, int64(cols) - 1})
	case arg.Role == trial.Height:
		r = r.Meet(Range{1, int64(rows)})
	case arg.Role == trial.Width:
		r = r.Meet(Range{1, int64(cols)})
	}
	if i < len(s.Domain.Args) {
		r = r.Meet(s.Domain.Args[i])
	}
	return r
}

// Fit changes c, in place and as little as it can, into a case of the space.
// It reports false if no case of that shape is in the space.
func (s *Space) Fit(c *trial.Case) bool {
	if s.Def.Input != trial.AGrid {
		c.Cells = nil
	} else if len(c.Cells) != c.Area() {
		return false
	}
	if !s.HasShape(c.Rows, c.Cols) || len(c.Args) != len(s.Def.Args) {
		return false
	}
	s.fitCells(c.Cells)
	for i, arg := range s.Def.Args {
		r := s.ArgRange(i, c.Rows, c.Cols).Meet(arg.After(c.Args[:i], c.Rows, c.Cols))
		if r.Empty() {
			return false
		}
		c.Args[i] = r.Clamp(c.Args[i])
	}
	if mend := s.Def.Content.Mend; mend != nil && !mend(s, c) {
		return false
	}
	c.Type = ""
	if s.Type.Name != s.Signature.Types[0].Name {
		c.Type = s.Type.Name
	}
	s.fitLayout(c)
	for i := range c.Before {
		c.Before[i] = c.Before[i].Clone()
		if !s.Fit(&c.Before[i]) {
			return false
		}
	}
	return true
}

func (s *Space) fitCells(cells []int64) {
	if isAscending(cells) && s.Values.Has(1) && s.Values.Has(int64(len(cells))) {
		return
	}
	least, span := s.Values.Min, uint64(s.Values.Max-s.Values.Min)
	for i, v := range cells {
		if uint64(v-least) > span && !slices.Contains(s.Specials, v) {
			cells[i] = s.Values.Clamp(v)
		}
	}
}

// Holds reports whether the grid and the arguments of c are in the space as they stand.
func (s *Space) Holds(c trial.Case) bool {
	fitted := c.Clone()
	return s.Fit(&fitted) && slices.Equal(fitted.Cells, c.Cells) && slices.Equal(fitted.Args, c.Args)
}

// Solve fills in Want for a fitted case. It reports false if the answer is not
// known, or does not fit the subject's result type.
func (s *Space) Solve(c *trial.Case) bool {
	for i := range c.Before {
		if !s.Solve(&c.Before[i]) {
			return false
		}
	}
	want, ok := s.Answers.of(s.Op, *c)
	c.Want = want
	if (s.Def.Result == trial.Numbers || s.Def.Result == trial.Count) && len(c.Want.Cells) > 0 && s.Def.Own == nil {
		return slices.Min(c.Want.Cells) >= s.Signature.ResultMin && slices.Max(c.Want.Cells) <= s.Signature.ResultMax
	}
	return ok
}

// Replaced returns c with w for each v, among its cells and the arguments that are cells.
func (s *Space) Replaced(c trial.Case, v, w int64) trial.Case {
	c = c.Clone()
	for i, cell := range c.Cells {
		if cell == v {
			c.Cells[i] = w
		}
	}
	for i, arg := range s.Def.Args {
		if arg.Role == trial.Cell && c.Args[i] == v {
			c.Args[i] = w
		}
	}
	return c
}
