package impl

import (
	"unsafe"

	"github.com/gridlaw/gridlaw/impl/internal/kernel"
)

// samples is one plane of an image, with a byte for each sample. It is not empty.
type samples struct {
	pix                []byte
	rows, cols, stride int
}

func (s samples) plane() kernel.Plane[byte] { return kernel.Strided(s.pix, s.rows, s.cols, s.stride) }

// span returns the bytes from the first sample to just after the last.
func (s samples) span() int { return (s.rows-1)*s.stride + s.cols }

func (s samples) hasRowBelow() bool { return len(s.pix)-s.span() >= s.stride }

func (s samples) overlaps(t samples) bool {
	a, b := uintptr(unsafe.Pointer(&s.pix[0])), uintptr(unsafe.Pointer(&t.pix[0]))
	return a < b+uintptr(t.span()) && b < a+uintptr(s.span())
}

// paddedLikeJPEG reports whether s is laid out as image/jpeg lays out luma: at
// the origin of a plane whose sides are rounded up to whole blocks of 8×8
// chroma samples.
func (s samples) paddedLikeJPEG(x, y axis) bool {
	roundsUp := func(a axis, to int) bool {
		return a.min == 0 && a.max > 0 && to >= a.max && to%8 == 0 && to-a.max < 8*a.step
	}
	return roundsUp(x, s.stride) && len(s.pix)%s.stride == 0 && roundsUp(y, len(s.pix)/s.stride)
}

// turnsInPlace reports whether s has room for its own quarter turn.
func (s samples) turnsInPlace(ownsPadding bool) bool {
	return s.rows == s.cols || s.plane().Packed() || ownsPadding && len(s.pix)/s.stride >= s.rows
}

// oriented moves the samples and returns their new layout. To change shape, a
// plane with gaps between its rows turns with them, and they become whole rows
// above or below it.
func (s samples) oriented(tag int) samples {
	if !tagTurns(tag) || s.rows == s.cols {
		orientPlane(s.plane(), tag)
		return s
	}
	width, first := s.cols, 0
	if s.rows > 1 {
		width = s.stride
	}
	orientPlane(kernel.Dense(s.pix, s.rows, width), tag)
	if tagFlips(tag).UD {
		first = (width - s.cols) * s.rows
	}
	return samples{s.pix[first:][:s.rows*s.cols], s.cols, s.rows, s.rows}
}

func (s samples) cloned() samples {
	t := samples{make([]byte, s.rows*s.cols), s.rows, s.cols, s.cols}
	kernel.Copy(t.plane(), s.plane())
	return t
}

// doubled returns a copy of s, which lies along x, with twice the samples across.
func (s samples) doubled(x axis) samples {
	fine := axis{x.min, x.max, x.step / 2}
	cols, first := fine.samples(), fine.min/fine.step
	t := samples{make([]byte, s.rows*cols), s.rows, cols, cols}
	for r := range s.rows {
		from, to := s.plane().Row(r), t.plane().Row(r)
		for c := range to {
			to[c] = from[(first+c)/2-first/2]
		}
	}
	return t
}
