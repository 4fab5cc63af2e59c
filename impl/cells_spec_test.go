package impl_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/gridlaw/gridlaw/impl"
	"github.com/gridlaw/gridlaw/spec"
)

// forSeeds checks a property on the same draws in every run. rapid.Check would
// take its seed from the clock.
func forSeeds(t *testing.T, draw func(*rapid.T) (check func(*testing.T))) {
	t.Helper()
	for seed := 0; seed < 200 && !t.Failed(); seed++ {
		rapid.Custom(draw).Example(seed)(t)
	}
}

func TestBoxesMatchSpec(t *testing.T) {
	forSeeds(t, func(rt *rapid.T) func(*testing.T) {
		side := rapid.IntRange(0, 7)
		layers, rows, cols := side.Draw(rt, "layers"), side.Draw(rt, "rows"), side.Draw(rt, "cols")
		cell := rapid.SampledFrom([]byte{0, 1, '0', '1', '.'})
		var box []*impl.Grid[byte]
		var want []spec.Grid[byte]
		for range layers {
			g := gridOf(rows, cols, func(int) byte { return cell.Draw(rt, "cell") })
			box, want = append(box, g), append(want, spec.Build(rows, cols, g.At))
		}
		return func(t *testing.T) {
			if got, regions := impl.CountRegions3D(box), spec.CountRegions3D(want); got != regions {
				t.Errorf("%v has %d regions, want %d", want, got, regions)
			}
			if layers > 0 && impl.CountRegions3D(box[:1]) != impl.CountRegions(box[0]) {
				t.Errorf("as a box of depth 1, %v has a different count", want[0])
			}
			for i := range layers * rows * cols {
				p := spec.Point3{Layer: i / (rows * cols), Row: i / cols % rows, Col: i % cols}
				got, faces := slices.Collect(impl.Neighbors3D(impl.Point3(p), layers, rows, cols)), spec.Neighbors3D(p, layers, rows, cols)
				if !slices.EqualFunc(got, faces, func(a impl.Point3, b spec.Point3) bool { return a == impl.Point3(b) }) {
					t.Errorf("%v of %d×%d×%d has neighbours %v, want %v", p, layers, rows, cols, got, faces)
				}
			}
		}
	})
}

func sameMoves[S comparable](from, to S, next func(S) []S, limit int) func(*testing.T) {
	return func(t *testing.T) {
		if got, want := impl.FewestMoves(from, to, next, limit), spec.FewestMoves(from, to, next, limit); got != want {
			t.Errorf("%v to %v within %d takes %d moves, want %d", from, to, limit, got, want)
		}
	}
}

func TestKnightMatchesSpec(t *testing.T) {
	knight := func(p [2]int) (next [][2]int) {
		for _, d := range [][2]int{{1, 2}, {2, 1}, {-1, 2}, {-2, 1}} {
			next = append(next, [2]int{p[0] + d[0], p[1] + d[1]}, [2]int{p[0] - d[0], p[1] - d[1]})
		}
		return next
	}
	forSeeds(t, func(rt *rapid.T) func(*testing.T) {
		at := rapid.IntRange(-9, 9)
		return sameMoves([2]int{}, [2]int{at.Draw(rt, "row"), at.Draw(rt, "col")}, knight, rapid.IntRange(-1, 9).Draw(rt, "limit"))
	})
}

func TestLockMatchesSpec(t *testing.T) {
	code := rapid.Custom(func(rt *rapid.T) [4]int {
		return [4]int(rapid.SliceOfN(rapid.SampledFrom([]int{0, 1, 9, 2}), 4, 4).Draw(rt, "wheels"))
	})
	forSeeds(t, func(rt *rapid.T) func(*testing.T) {
		jams := rapid.SliceOfN(code, 0, 30).Draw(rt, "jams")
		turn := func(s [4]int) (next [][4]int) {
			for wheel := range s {
				for _, by := range []int{1, 9} {
					turned := s
					turned[wheel] = (s[wheel] + by) % 10
					if !slices.Contains(jams, turned) {
						next = append(next, turned)
					}
				}
			}
			return next
		}
		return sameMoves([4]int{}, code.Draw(rt, "to"), turn, rapid.IntRange(0, 7).Draw(rt, "limit"))
	})
}

func TestSparseFormsMatchSpec(t *testing.T) {
	const side, origin = 10, -5 // cells keep one clear of the border
	point := rapid.Custom(func(rt *rapid.T) impl.Point {
		at := rapid.IntRange(origin+1, origin+side-2)
		return impl.Point{Row: at.Draw(rt, "row"), Col: at.Draw(rt, "col")}
	})
	dense := func(live []impl.Point) spec.Grid[int] {
		return spec.Build(side, side, func(r, c int) int {
			if slices.Contains(live, impl.Point{Row: origin + r, Col: origin + c}) {
				return 1
			}
			return 0
		})
	}
	forSeeds(t, func(rt *rapid.T) func(*testing.T) {
		live := rapid.SliceOfN(point, 0, 60).Draw(rt, "live")
		return func(t *testing.T) {
			if got, want := dense(impl.LifeSparse(live)), spec.Life(dense(live)); !slices.Equal(got.Cells(), want.Cells()) {
				t.Errorf("%v becomes\n%v\nwant\n%v", live, got, want)
			}
			four, eight := impl.NewRegionCounter(), impl.NewRegionCounter(impl.EightWay)
			for i, p := range live {
				g := dense(live[:i+1])
				if four.Add(p.Row, p.Col) != spec.CountRegions(g) || eight.Add(p.Row, p.Col) != spec.CountRegions(g, spec.EightWay) {
					t.Errorf("%v has %d and %d regions, unlike the spec", live[:i+1], four.Count(), eight.Count())
				}
			}
		}
	})
}

// Each cell type here takes a different loop.
func TestSumsMatchSpec(t *testing.T) {
	sumsMatchSpec[int32](t)
	sumsMatchSpec[float32](t)
	sumsMatchSpec[int64](t)
}

func sumsMatchSpec[T int32 | float32 | int64](t *testing.T) {
	t.Helper()
	const rows = 3
	for cols := 1; cols <= 33; cols++ {
		g := gridOf(rows, cols, func(i int) T { return T(i*i%101 - 60) })
		cells := spec.Build(rows, cols, g.At)
		apart, inPlace := impl.NewSums(g), impl.SumsInPlace(g)
		for r, c := range impl.RowMajor(rows, cols) {
			want := spec.RangeSum(cells, 0, 0, r, c)
			if a, b := apart.RangeSum(0, 0, r, c), inPlace.RangeSum(0, 0, r, c); a != want || b != want {
				t.Fatalf("%T, %d columns: the sum to (%d, %d) is %v, or %v in place, want %v", want, cols, r, c, a, b, want)
			}
		}
	}
}
