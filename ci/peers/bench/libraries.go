package main

import (
	"image"
	"slices"

	"github.com/disintegration/imaging"
	"gonum.org/v1/gonum/mat"
)

// libraries holds those in this build. Build tags add the C and C++ ones.
var libraries = map[string]library{
	"textbook": bySize(textbook[uint8], textbook[uint16], textbook[[3]byte], textbook[uint32], textbook[uint64]),
	"gonum":    gonumEntry,
	"imaging":  imagingEntry,
}

// bySize joins the libraries for cells of 1, 2, 3, 4 and 8 bytes.
func bySize(one, two, three, four, eight library) library {
	return func(j job, grid, spare []byte) *entry {
		return map[int]library{1: one, 2: two, 3: three, 4: four, 8: eight}[j.size](j, grid, spare)
	}
}

// textbook does each move in place with the loop that is usually taught.
func textbook[T any](j job, grid, _ []byte) *entry {
	a, rows, cols := cellsOf[T](grid), j.rows, j.cols
	return &entry{run: map[move]func(){
		transpose: func() { textbookTranspose(a, rows, cols) },
		rotateCW:  func() { textbookTranspose(a, rows, cols); reverseEach(a, rows) },
		flipLR:    func() { reverseEach(a, cols) },
		rotate180: func() { slices.Reverse(a) },
		flipUD: func() {
			for top, bottom := 0, len(a)-cols; top < bottom; top, bottom = top+cols, bottom-cols {
				for c := range cols {
					a[top+c], a[bottom+c] = a[bottom+c], a[top+c]
				}
			}
		},
	}[j.move]}
}

func reverseEach[T any](a []T, n int) {
	for ; len(a) > 0; a = a[n:] {
		slices.Reverse(a[:n])
	}
}

// textbookTranspose swaps across the diagonal of a square, and follows the
// cycles of a rectangle with a bit for each cell.
func textbookTranspose[T any](a []T, rows, cols int) {
	if n := rows; n == cols {
		for r := range n {
			for c := r + 1; c < n; c++ {
				a[r*n+c], a[c*n+r] = a[c*n+r], a[r*n+c]
			}
		}
		return
	}
	moved := make([]uint8, len(a)/8+1)
	for start, held := range a {
		for i := start; moved[i/8]>>(i%8)&1 == 0; {
			moved[i/8] |= 1 << (i % 8)
			i = i%cols*rows + i/cols
			a[i], held = held, a[i]
		}
	}
}

func gonumEntry(j job, grid, spare []byte) *entry {
	if j.size != 8 || j.move != transpose {
		return nil
	}
	src, dst := mat.NewDense(j.rows, j.cols, cellsOf[float64](grid)), mat.NewDense(j.cols, j.rows, cellsOf[float64](spare))
	return &entry{run: func() { dst.Copy(src.T()) }, answer: func() []byte { return spare }, copying: true}
}

func imagingEntry(j job, grid, _ []byte) *entry {
	if j.size != 4 {
		return nil
	}
	f := map[move]func(image.Image) *image.NRGBA{
		transpose: imaging.Transpose, rotateCW: imaging.Rotate270,
		flipLR: imaging.FlipH, flipUD: imaging.FlipV, rotate180: imaging.Rotate180,
	}[j.move]
	src := &image.NRGBA{Pix: grid, Stride: 4 * j.cols, Rect: image.Rect(0, 0, j.cols, j.rows)}
	var dst *image.NRGBA
	return &entry{run: func() { dst = f(src) }, answer: func() []byte { return dst.Pix }, copying: true}
}
