package impl_test

import (
	"math"
	"slices"
	"testing"

	"github.com/gridlaw/gridlaw/impl"
)

// labelledView returns a padded view in which each cell holds its own index.
func labelledView(t *testing.T, rows, cols, stride int) ([]int32, impl.View[int32]) {
	cells := make([]int32, max(0, (rows-1)*stride+cols))
	for i := range cells {
		cells[i] = int32(i)
	}
	v, err := impl.WrapStrided(cells, rows, cols, stride)
	if err != nil {
		t.Fatal(err)
	}
	return cells, v
}

func readView[T any](v impl.View[T]) (cells []T) {
	for r := range v.Rows() {
		for c := range v.Cols() {
			cells = append(cells, v.At(r, c))
		}
	}
	return cells
}

// eachView calls f with fresh cells for many windows on each symmetry of many shapes.
func eachView(t *testing.T, f func(fresh func() ([]int32, impl.View[int32]))) {
	for _, s := range [][3]int{{0, 3, 3}, {3, 0, 0}, {1, 1, 1}, {1, 4, 9}, {4, 1, 1}, {4, 6, 6}, {5, 5, 7}, {7, 21, 22}} {
		for _, first := range twinnedMoves[int32](0, 0, 0, 0)[:8] {
			for margin := range 2 {
				f(func() ([]int32, impl.View[int32]) {
					cells, v := labelledView(t, s[0], s[1], s[2])
					v = first.look(v)
					r, c := min(margin, v.Rows()), min(2*margin, v.Cols())
					w, err := v.Window(r, c, v.Rows()-r, max(0, v.Cols()-c-margin))
					if err != nil {
						t.Fatal(err)
					}
					for i, x := range readView(w) {
						if x != v.At(r+i/w.Cols(), c+i%w.Cols()) {
							t.Fatalf("a window on the %s of %v shows the wrong cells", first.name, s)
						}
					}
					return cells, w
				})
			}
		}
	}
}

func TestViewsReadAsTheMovedCopy(t *testing.T) {
	if _, v := labelledView(t, 2, 2, 3); !slices.Equal(readView(v), []int32{0, 1, 3, 4}) {
		t.Fatalf("the view reads %v", readView(v))
	}
	eachView(t, func(fresh func() ([]int32, impl.View[int32])) {
		_, v := fresh()
		for _, m := range twinnedMoves[int32](v.Rows(), v.Cols(), 0, 0)[:8] {
			want, rows, cols := m.want(readView(v), v.Rows(), v.Cols())
			if got := m.look(v); got.Rows() != rows || got.Cols() != cols || !slices.Equal(readView(got), want) {
				t.Fatalf("%s of %v reads %v, want %v", m.name, readView(v), readView(got), want)
			}
		}
	})
}

func TestViewsMoveOnlyTheirOwnCells(t *testing.T) {
	eachView(t, func(fresh func() ([]int32, impl.View[int32])) {
		_, v := fresh()
		for _, k := range []int{math.MinInt, -1, 0, 3, 7, math.MaxInt} {
			for _, m := range twinnedMoves[int32](v.Rows(), v.Cols(), k, k^5) {
				if m.view == nil {
					continue
				}
				cells, v := fresh()
				want, places := slices.Clone(cells), readView(v)
				moved, _, _ := m.want(places, v.Rows(), v.Cols())
				for i, place := range places {
					want[place] = moved[i]
				}
				if m.view(v); !slices.Equal(cells, want) {
					t.Fatalf("%s(%d) of %v left %v, want %v", m.name, k, places, cells, want)
				}
			}
		}
	})
}

func TestViewsRefuseBadBounds(t *testing.T) {
	for _, c := range []struct {
		rows, cols, stride int
		want               string
	}{
		{-1, 2, 2, "0 or more"}, {2, 3, 2, "overlap"}, {2, 0, -1, "overlap"}, {3, 3, 4, "do not fit"},
		{1, 11, 11, "do not fit"}, {3, 1, math.MaxInt, "do not fit"}, {math.MaxInt, 2, 2, "overflow"},
	} {
		_, err := impl.WrapStrided(make([]byte, 10), c.rows, c.cols, c.stride)
		wantError(t, err, c.want)
	}
	_, v := labelledView(t, 3, 4, 5)
	for _, w := range [][4]int{{-1, 0, 1, 1}, {0, 0, 1, -1}, {1, 0, 3, 1}, {0, 5, 0, 0}, {math.MaxInt, 0, math.MaxInt, 1}} {
		_, err := v.Window(w[0], w[1], w[2], w[3])
		wantError(t, err, "not within")
	}
	for _, p := range [][2]int{{-1, 0}, {0, -1}, {3, 0}, {0, 4}} {
		func() {
			defer func() {
				if recover() == nil {
					t.Errorf("Set%v did not panic", p)
				}
			}()
			v.Set(p[0], p[1], 0)
		}()
	}
}
