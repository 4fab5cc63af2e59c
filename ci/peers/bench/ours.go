package main

import "github.com/gridlaw/gridlaw/impl"

// ci/bench makes the contender "base" from this file, by changing its names.

func init() {
	libraries["impl"] = bySize(ours[uint8], ours[uint16], ours[[3]byte], ours[uint32], ours[uint64])
}

func ours[T any](j job, grid, _ []byte) *entry {
	wrapped, err := impl.Wrap(cellsOf[T](grid), j.rows, j.cols)
	if err != nil {
		panic(err)
	}
	g := new(impl.Grid[T]) // every run starts from the first shape
	return &entry{run: map[move]func(){
		transpose: func() { *g = *wrapped; g.Transpose() },
		rotateCW:  func() { *g = *wrapped; g.RotateCW() },
		flipLR:    func() { wrapped.FlipLR() },
		flipUD:    func() { wrapped.FlipUD() },
		rotate180: func() { wrapped.Rotate180() },
	}[j.move]}
}
