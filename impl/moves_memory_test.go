package impl_test

import (
	"image"
	"runtime"
	"testing"
	"unsafe"

	"github.com/gridlaw/gridlaw/impl"
)

// coldBytes returns what f allocates when no scratch is pooled.
func coldBytes(f func()) int {
	runtime.GC()
	runtime.GC()
	return heapBytes(f)
}

func TestTurnsKeepToTheirMemory(t *testing.T) {
	turnsWithin[byte](t, 1500, 1500)
	turnsWithin[byte](t, 950, 1000)
	turnsWithin[[3]byte](t, 1021, 509)
	turnsWithin[uint32](t, 401, 2003)
	turnsWithin[uint32](t, 3, 400_009)
	turnsWithin[*int](t, 401, 1009)
	turnsWithin[[255]byte](t, 80, 80)
	turnsWithin[[2 << 20]byte](t, 2, 3)
	turnsWithin[[2 << 20]byte](t, 2, 2)
	if !testing.Short() {
		turnsWithin[uint64](t, 1301, 1409) // a tenth is over 1 MiB
	}
}

func turnsWithin[T any](t *testing.T, rows, cols int) {
	g := mustWrap(t, make([]T, rows*cols), rows, cols)
	bound := 1 << 20
	if rows != cols {
		bound = max(bound, rows*cols*int(unsafe.Sizeof(*new(T)))/10)
	}
	for _, m := range twinnedMoves[T](rows, cols, 0, 0)[4:8] {
		if got := coldBytes(func() { m.grid(g) }); got > bound {
			t.Errorf("%s of %d×%d %T took %d bytes, over %d", m.name, rows, cols, g.Cells(), got, bound)
		}
	}
}

func TestShapeKeepingMovesAllocateNothing(t *testing.T) {
	type pair struct{ A, B float32 }
	allocateNothing[byte](t)
	allocateNothing[pair](t)
	allocateNothing[string](t)
	img := image.NewRGBA(image.Rect(0, 0, 70, 50))
	if n := testing.AllocsPerRun(3, func() { _ = impl.OrientImage(img, 3) }); n > 0 {
		t.Errorf("a half turn of an image allocated %v times", n)
	}
}

func allocateNothing[T any](t *testing.T) {
	g := mustWrap(t, make([]T, 50*70), 50, 70)
	for _, m := range twinnedMoves[T](50, 70, 77, 3) {
		n := testing.AllocsPerRun(3, func() {
			if m.view != nil {
				m.grid(g)
				window, _ := g.View().RotatedCW().Window(1, 2, 60, 40)
				m.view(window)
			}
			if m.look != nil {
				m.look(g.View())
			}
		})
		if n > 0 {
			t.Errorf("%s of %T allocated %v times", m.name, g.Cells(), n)
		}
	}
}
