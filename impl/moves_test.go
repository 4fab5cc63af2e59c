package impl_test

import (
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"unsafe"

	"github.com/gridlaw/gridlaw/impl"
)

// A moveCheck tries the eight symmetries, a roll and a shift on random cells
// at one end of arena.
type moveCheck func(t *testing.T, arena []byte, rows, cols, k int, atEnd bool)

const widestCell = 24

// cellChecks has a check for each size that has kernels, and for two that have none.
var cellChecks = []moveCheck{
	checkIn[uint8], checkIn[uint16], checkIn[[3]byte], checkIn[uint32], checkIn[uint64],
	checkIn[[5]byte], checkIn[[widestCell / 4]uint32],
}

func checkIn[T comparable](t *testing.T, arena []byte, rows, cols, k int, atEnd bool) {
	t.Helper()
	n := rows * cols * int(unsafe.Sizeof(*new(T)))
	if atEnd && n > 0 {
		arena = arena[len(arena)-n:]
	}
	_, _ = rand.NewChaCha8([32]byte{}).Read(arena[:n]) // never fails
	cells := unsafe.Slice((*T)(unsafe.Pointer(&arena[0])), rows*cols)
	checkMoves(t, cells, rows, cols, twinnedMoves[T](rows, cols, k, k/3)[1:10])
}

func TestMovesUnderEveryTuning(t *testing.T) {
	sides := []int{0, 1, 2, 3, 4, 5, 8, 9, 13, 16, 17, 31, 32, 33, 50, 67}
	if testing.Short() {
		sides = []int{0, 1, 2, 5, 17, 33}
	}
	arena := fenced(t, 67*67*widestCell)
	for name := range impl.Tunings {
		t.Run(name, func(t *testing.T) {
			impl.Tune(t, name)
			for i, rows := range sides {
				for j, cols := range sides {
					for _, check := range cellChecks {
						check(t, arena, rows, cols, 5*rows-3*cols, (i+j/2)%2 == 0)
					}
				}
			}
		})
	}
}

// TestSquaresInTheCache meets odd and even numbers of blocks, with and without
// a ragged edge, in every kernel.
func TestSquaresInTheCache(t *testing.T) {
	arena := fenced(t, 161*161*widestCell)
	for i, side := range []int{24, 40, 48, 64, 65, 96, 98, 128, 161} {
		for _, check := range cellChecks {
			check(t, arena, side, side, 1, i%2 == 0)
		}
	}
}

// TestLargeMoves reaches each scheme at the real sizes.
func TestLargeMoves(t *testing.T) {
	if testing.Short() {
		t.Skip("large grids")
	}
	for _, shape := range [][2]int{{515, 515}, {601, 499}, {499, 601}, {70001, 5}, {4, 70001}, {300, 211}} {
		cells := make([]uint32, shape[0]*shape[1])
		for i := range cells {
			cells[i] = uint32(i)
		}
		checkMoves(t, cells, shape[0], shape[1], twinnedMoves[uint32](shape[0], shape[1], 0, 0)[1:8])
	}
}

func FuzzMoves(f *testing.F) {
	tunings := slices.Sorted(maps.Keys(impl.Tunings))
	for i := range uint8(len(tunings) * len(cellChecks)) {
		f.Add(97+i, 150-i*5, i, i, int(i)-9, i%3 == 0)
		f.Add(90+i, 90+i, i, i, int(i), i%3 != 0)
	}
	arena := fenced(f, 255*255*widestCell)
	f.Fuzz(func(t *testing.T, rows, cols, cell, tuning uint8, k int, atEnd bool) {
		impl.Tune(t, tunings[int(tuning)%len(tunings)])
		cellChecks[int(cell)%len(cellChecks)](t, arena, int(rows), int(cols), k, atEnd)
	})
}

func TestMovesTakeAnyArgument(t *testing.T) {
	args := []int{math.MinInt, math.MinInt + 1, -13, -1, 0, 1, 2, 12, math.MaxInt}
	for rows := range 7 {
		for cols := range 7 {
			cells := rand.New(rand.NewPCG(1, 2)).Perm(rows * cols)
			for i, k := range args {
				checkMoves(t, cells, rows, cols, twinnedMoves[int](rows, cols, k, args[(i+rows)%len(args)])[8:])
			}
		}
	}
}

func TestMovesOfHugeCells(t *testing.T) {
	type huge [200_001]byte
	for _, shape := range [][2]int{{3, 3}, {2, 5}, {4, 3}} {
		cells := make([]huge, shape[0]*shape[1])
		for i := range cells {
			cells[i][0], cells[i][len(huge{})-1] = byte(i), byte(i)
		}
		checkMoves(t, cells, shape[0], shape[1], twinnedMoves[huge](shape[0], shape[1], 3, 1))
	}
}

// These would never end if they visited each row or cell.
func TestMovesOfNoBytesReturnAtOnce(t *testing.T) {
	for _, shape := range [][2]int{{math.MaxInt, 0}, {0, math.MaxInt}, {math.MaxInt / 3, 3}, {math.MaxInt, 1}} {
		rows, cols := shape[0], shape[1]
		for _, m := range twinnedMoves[struct{}](rows, cols, 1, 1) {
			g := mustWrap(t, make([]struct{}, rows*cols), rows, cols)
			if m.grid(g); (g.Rows() == cols) != m.turns {
				t.Errorf("%s of %d×%d became %d×%d", m.name, rows, cols, g.Rows(), g.Cols())
			}
		}
	}
}

// The grid holds the only pointer to each value, so the collector frees any
// that a move hides from it, and the garbage made here overwrites them.
func TestMovesKeepPointersAlive(t *testing.T) {
	type cell struct{ p [1]*[4]int } // the size of a cell that has kernels
	var wg sync.WaitGroup
	stop := make(chan struct{})
	wg.Go(func() {
		for garbage := make([]*[4]int, 4096); ; runtime.GC() {
			for i := range garbage {
				garbage[i] = &[4]int{-1}
			}
			select {
			case <-stop:
				return
			default:
			}
		}
	})
	defer func() { close(stop); wg.Wait() }()
	for name := range impl.Tunings {
		t.Run(name, func(t *testing.T) {
			impl.Tune(t, name)
			for _, shape := range [][2]int{{130, 130}, {101, 160}, {3000, 5}} {
				cells := make([]cell, shape[0]*shape[1])
				for i := range cells {
					cells[i].p[0] = &[4]int{i}
				}
				g := mustWrap(t, cells, shape[0], shape[1])
				for range 8 {
					g.RotateCW()
					g.Transpose()
					g.FlipUD()
				}
				for i, c := range cells {
					if c.p[0][0] != i {
						t.Fatalf("%v: cell %d points to %d", shape, i, c.p[0][0])
					}
				}
			}
		})
	}
}

func TestOrientFollowsEXIF(t *testing.T) {
	moves := twinnedMoves[int](2, 3, 0, 0)[:8]
	for i := range moves {
		moves[i].grid = func(g *impl.Grid[int]) {
			if err := g.Orient(i + 1); err != nil {
				t.Fatal(err)
			}
		}
	}
	cells := []int{1, 2, 3, 4, 5, 6}
	checkMoves(t, cells, 2, 3, moves)
	for _, tag := range []int{-1, 0, 9} {
		g := mustWrap(t, slices.Clone(cells), 2, 3)
		wantError(t, g.Orient(tag), "pass 1 to 8")
		if g.Rows() != 2 || !slices.Equal(g.Cells(), cells) {
			t.Errorf("tag %d moved cells", tag)
		}
	}
}

func TestWrapRefusesBadShapes(t *testing.T) {
	for want, shape := range map[string][2]int{"0 or more": {-2, -3}, "overflow": {math.MaxInt/2 + 4, 2}, "needs 4 cells": {2, 2}} {
		_, err := impl.Wrap(make([]int, 6), shape[0], shape[1])
		wantError(t, err, want)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got error %v, want one that says %q", err, text)
	}
}

// TestHugeGrids moves more than 2³¹ cells by each scheme. ci/huge runs it.
func TestHugeGrids(t *testing.T) {
	if os.Getenv("GRIDLAW_HUGE") == "" || strconv.IntSize < 64 {
		t.Skip("it takes 64 bits and 3 GB: run ci/huge")
	}
	label := func(i int) byte { return byte(uint64(i) * 0x9e3779b97f4a7c15 >> 56) }
	var cells []byte
	for _, shape := range [][2]int{{46400, 46400}, {40009, 53731}, {58_100_003, 37}, {37, 58_100_003}} {
		rows, cols := shape[0], shape[1]
		cells = slices.Grow(cells[:0], rows*cols)[:rows*cols]
		for _, m := range twinnedMoves[byte](rows, cols, -7, 11)[1:10] {
			for i := range cells {
				cells[i] = label(i)
			}
			g := mustWrap(t, cells, rows, cols)
			m.grid(g)
			for i := len(cells) - 1; i >= 0; i -= 1009 {
				if g.At(m.to(i/cols, i%cols)) != label(i) {
					t.Fatalf("%s of %d×%d misplaced cell (%d, %d)", m.name, rows, cols, i/cols, i%cols)
				}
			}
		}
	}
}
