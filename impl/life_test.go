package impl_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridlaw/gridlaw/impl"
)

// The suite's grids are too narrow to be cut into strips.
func TestLifeOnWideGrids(t *testing.T) {
	for _, conv := range [][]impl.Convention{nil, {impl.Wrapping}} {
		for _, rows := range []int{1, 2, 9} {
			sameLife[uint8](t, rows, 128<<10+rows-1, conv)
			sameLife[int64](t, 3*rows, 16<<10+1000*(rows-1), conv)
		}
	}
}

func sameLife[T impl.Integer](t *testing.T, rows, cols int, conv []impl.Convention) {
	t.Helper()
	rnd := rand.New(rand.NewPCG(1, 1))
	got := gridOf(rows, cols, func(int) T { return T(rnd.Uint32() & 1) })
	want, _ := impl.Wrap(slices.Clone(got.Cells()), rows, cols)
	impl.Life(got, conv...)
	impl.LifeInCells(want, conv...)
	if !slices.Equal(got.Cells(), want.Cells()) {
		t.Errorf("Life and LifeInCells differ on %d×%d cells of %T with %v", rows, cols, T(0), conv)
	}
}
