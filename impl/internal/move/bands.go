package move

import (
	"math"

	"github.com/gridlaw/gridlaw/impl/internal/kernel"
)

// A banding cuts a plane into m×m tiles of h×w cells, with a few rows and
// columns left over.
type banding struct{ m, h, w, scratch int }

// bandsWanted returns the number of bands that moves fastest. Narrow bands stay
// in the cache, so tiles shrink to a quarter of the tuned size, but only while
// their rows keep the three cache lines that repay a visit to a page.
func bandsWanted(rows, cols, size int) int {
	fewest := math.Sqrt(float64(rows * cols * size / Tuned.Tile))
	longRows := min(rows, cols) * size / (3 * line)
	return max(int(fewest), min(int(2*fewest), longRows))
}

// chooseBands returns the banding within budget that is nearest the one wanted.
// Too few bands are too large, and too many leave too much over.
func chooseBands[T any](rows, cols, budget int) (best banding, ok bool) {
	want := bandsWanted(rows, cols, kernel.Size[T]())
	for m := 2; m <= min(rows, cols, want+4*Tuned.Share) && (!ok || m <= want); m++ {
		h := rows / m
		w := h * cols / rows // so that a band of the result fits where a band of the source was
		if scratch := h*padded[T](cols) + (cols-m*w)*rows; w > 0 && scratch <= budget {
			best, ok = banding{m, h, w, scratch}, true
		}
	}
	return best, ok
}

// bands turns src into dst, the same memory, in a pass and a half. Source band
// i is copied out, which frees band i of the result. A tile whose own band is
// not free yet parks in band i, in the place of its partner across the
// diagonal, and the two trade places when the partner is read:
//
//	source     after band 0   after band 1   after band 2
//	a b c         A B C          A D C          A D G       capitals are
//	d e f         d e f          B E F          B E H       transposed tiles
//	g h i         g h i          g h i          C F I
//
// Leftover columns wait in a strip of scratch. Leftover rows lie beyond the
// last band, so nothing overwrites them before the end.
func bands[T any](dst, src kernel.Plane[T], t Turn, b banding) {
	m, h, w, stride := b.m, b.h, b.w, padded[T](src.Cols)
	cells, token := borrow[T](b.scratch)
	band := kernel.Strided(cells, h, src.Cols, stride)
	strip := kernel.Dense(cells[h*stride:], dst.Rows-m*w, dst.Cols)
	place := func(i, j int) kernel.Plane[T] { return columns(rows(dst, i*w, w), j*h, h, t.LR) }
	toStrip := func(p kernel.Plane[T], r int) {
		turnInto(columns(strip, r, p.Rows, t.LR), columns(p, m*w, strip.Rows, t.UD), t)
	}
	for i := range m {
		kernel.Copy(band, rows(src, i*h, h))
		for j := range m {
			to := place(i, j)
			if j < i {
				to = place(j, i)
				kernel.Copy(place(i, j), to)
			}
			turnInto(to, columns(band, j*w, w, t.UD), t)
		}
		toStrip(band, i*h)
	}
	rest := rows(src, m*h, src.Rows-m*h)
	turnInto(columns(rows(dst, 0, m*w), m*h, rest.Rows, t.LR), columns(rest, 0, m*w, t.UD), t)
	toStrip(rest, m*h)
	kernel.Copy(rows(dst, m*w, strip.Rows), strip)
	release(token)
}
