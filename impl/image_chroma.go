package impl

import (
	"image"
	"math"
)

// subsampling gives the pixels across and down that share a chroma sample.
// Like package image, it takes an unknown ratio for 4:4:4.
func subsampling(ratio image.YCbCrSubsampleRatio) (across, down int) {
	switch ratio {
	case image.YCbCrSubsampleRatio422:
		return 2, 1
	case image.YCbCrSubsampleRatio420:
		return 2, 2
	case image.YCbCrSubsampleRatio440:
		return 1, 2
	case image.YCbCrSubsampleRatio411:
		return 4, 1
	case image.YCbCrSubsampleRatio410:
		return 4, 2
	}
	return 1, 1
}

// turnedRatio gives the ratios that a quarter turn changes.
var turnedRatio = map[image.YCbCrSubsampleRatio]image.YCbCrSubsampleRatio{
	image.YCbCrSubsampleRatio422: image.YCbCrSubsampleRatio440,
	image.YCbCrSubsampleRatio440: image.YCbCrSubsampleRatio422,
}

// turnableRatio gives, for each ratio that has no name once it is turned, the
// one with twice the samples across, which has.
var turnableRatio = map[image.YCbCrSubsampleRatio]image.YCbCrSubsampleRatio{
	image.YCbCrSubsampleRatio411: image.YCbCrSubsampleRatio422,
	image.YCbCrSubsampleRatio410: image.YCbCrSubsampleRatio420,
}

// An axis is one side of an image: the pixels from min up to max, of which
// pixel i takes the chroma sample i/step. The division rounds towards zero.
type axis struct{ min, max, step int }

func axesOf(r image.Rectangle, ratio image.YCbCrSubsampleRatio) (x, y axis) {
	across, down := subsampling(ratio)
	return axis{r.Min.X, r.Max.X, across}, axis{r.Min.Y, r.Max.Y, down}
}

func (a axis) samples() int { return (a.max-1)/a.step - a.min/a.step + 1 }

// cutBefore reports whether pixels i-1 and i take different samples.
func (a axis) cutBefore(i int) bool { return (i-1)/a.step != i/a.step }

// startsWhole and endsWhole report whether no pixel beyond that end would
// share a sample with a's. Nothing is taken to lie before 0.
func (a axis) startsWhole() bool { return a.min == 0 || a.cutBefore(a.min) }
func (a axis) endsWhole() bool   { return a.cutBefore(a.max) }

// placed returns an axis whose pixels share samples as a's do, or as they do
// when reversed. It starts at want if it can, and else nearby:
//
//	0 1|2 3|4   reversed is   1|2 3|4 5
func (a axis) placed(want int, reversed bool) (axis, bool) {
	starts := make([]int, 0, 6)
	starts = append(starts, want)
	for i := range a.step {
		starts = append(starts, want-want%a.step+i)
	}
	// Sample 0 is wider than the rest, so an axis that crosses it cannot slide.
	if reversed {
		starts = append(starts, 1-a.max)
	} else {
		starts = append(starts, a.min)
	}
	n := a.max - a.min
	for _, start := range starts {
		if b := (axis{start, start + n, a.step}); start <= math.MaxInt-n && sameCuts(a, b, reversed) {
			return b, true
		}
	}
	return axis{}, false
}

func sameCuts(a, b axis, reversed bool) bool {
	for i := 1; i < a.max-a.min; i++ {
		from := a.min + i
		if reversed {
			from = a.max - i
		}
		if a.cutBefore(from) != b.cutBefore(b.min+i) {
			return false
		}
	}
	return true
}

// orientedBounds returns bounds in which the moved chroma samples cover the
// same pixels as before.
func orientedBounds(r image.Rectangle, ratio image.YCbCrSubsampleRatio, tag int) (image.Rectangle, error) {
	x, y := axesOf(r, ratio)
	if tagTurns(tag) {
		x, y = y, x
	}
	flips := tagFlips(tag)
	x, okX := x.placed(r.Min.X, flips.LR)
	y, okY := y.placed(r.Min.Y, flips.UD)
	if !okX || !okY {
		return r, errOverflow(r)
	}
	return image.Rect(x.min, y.min, x.max, y.max), nil
}
