package call

import (
	"reflect"

	"github.com/gridlaw/gridlaw/internal/trial"
)

// oneCell recognises the forms that take a cell and then the sides.
func (f form) oneCell(in, out []reflect.Type) []*form {
	if len(in) < 3 || len(in) > 4 || !allInts(in) {
		return nil
	}
	f.sig.Form, f.cell = "one cell", trial.IntType("int", 8, true)
	if f.Result == trial.Count && len(in) == 3 && len(out) >= 2 && allInts(out[:2]) {
		return f.inverse(in, out)
	}
	f.sides = in[2:]
	g := f.sized()
	if len(in) == 3 && f.Result == trial.Count { // func(r, c, cols) cannot check its bounds
		g.sig.Square, g.sig.Inside, g.WidthHeight = false, true, false
	}
	if !g.takeArguments(in[:2]) || !g.takeResult(out, nil) {
		return nil
	}
	return []*form{g}
}

// inverse checks func(i, rows, cols) (r, c) as a flat index, by giving it the
// index of the case's cell and taking the index of the cell that it returns.
func (f form) inverse(in, out []reflect.Type) []*form {
	if len(out) > 3 || len(out) == 3 && out[2].Kind() != reflect.Bool {
		return nil
	}
	index := codecOf(in[0])
	f.sides, f.args = in[1:], []func(int64) reflect.Value{index.value}
	f.sig.Form, f.sig.Inside = "one cell, from its index", len(out) == 2
	f.sig.ArgMin, f.sig.ResultMin, f.sig.ResultMax = index.Min, -1, index.Max
	f.result = func(s *scene, out []reflect.Value) trial.Value {
		if len(out) == 3 && !out[2].Bool() {
			return trial.List(-1)
		}
		r, c := f.point(out[0], out[1])
		if !s.inside(r, c) {
			s.trouble(trial.Strayed, "gives (%d,%d), which is outside the grid, for index %d", r, c, flatIndexOf(s))
		}
		return trial.List(r*int64(s.Cols) + c)
	}
	return []*form{f.sized()}
}

func (s *scene) inside(r, c int64) bool {
	return 0 <= r && r < int64(s.Rows) && 0 <= c && c < int64(s.Cols)
}

// flatIndexOf returns the index of the case's cell, or one just out of range.
func flatIndexOf(s *scene) int64 {
	switch r, c := s.Args[0], s.Args[1]; {
	case s.inside(r, c):
		return r*int64(s.Cols) + c
	case r < 0 || c < 0:
		return -1
	}
	return int64(s.Area())
}
