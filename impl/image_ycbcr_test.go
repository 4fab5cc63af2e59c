package impl_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridlaw/gridlaw/impl"
	"github.com/gridlaw/gridlaw/spec"
)

var ratios = []image.YCbCrSubsampleRatio{
	image.YCbCrSubsampleRatio444, image.YCbCrSubsampleRatio422, image.YCbCrSubsampleRatio420,
	image.YCbCrSubsampleRatio440, image.YCbCrSubsampleRatio411, image.YCbCrSubsampleRatio410,
}

func noise(n int, seed byte) []byte {
	b := make([]byte, n)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(b) // never fails
	return b
}

// noisePlanes makes its own chroma planes, since package image makes them too
// small for some negative bounds.
func noisePlanes(r image.Rectangle, ratio image.YCbCrSubsampleRatio) *image.NYCbCrA {
	m := &image.NYCbCrA{YCbCr: image.YCbCr{YStride: r.Dx(), SubsampleRatio: ratio, Rect: r}, AStride: r.Dx()}
	m.CStride = m.COffset(r.Max.X-1, r.Min.Y) + 1
	n := m.COffset(r.Max.X-1, r.Max.Y-1) + 1
	m.Y, m.Cb, m.Cr, m.A = noise(r.Dx()*r.Dy(), 0), noise(n, 1), noise(n, 2), noise(r.Dx()*r.Dy(), 3)
	return m
}

func colorGrid(img image.Image) spec.Grid[color.Color] {
	b := img.Bounds()
	return spec.Build(b.Dy(), b.Dx(), func(r, c int) color.Color { return img.At(b.Min.X+c, b.Min.Y+r) })
}

func checkAgainstSpec(t *testing.T, img image.Image, tag int) {
	t.Helper()
	name := fmt.Sprintf("tag %d of a %T at %v", tag, img, img.Bounds())
	want := spec.Orient(colorGrid(img), tag)
	if err := impl.OrientImage(img, tag); err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	if got := colorGrid(img); got.Rows() != want.Rows() || got.Cols() != want.Cols() || !slices.Equal(got.Cells(), want.Cells()) {
		t.Fatalf("%s is wrong; its bounds became %v", name, img.Bounds())
	}
}

// eachOrientation runs f for every ratio and tag.
func eachOrientation(t *testing.T, f func(t *testing.T, ratio image.YCbCrSubsampleRatio, tag int)) {
	for _, ratio := range ratios {
		t.Run(ratio.String(), func(t *testing.T) {
			for tag := 1; tag <= 8; tag++ {
				f(t, ratio, tag)
			}
		})
	}
}

func TestOrientYCbCrAtAnyBounds(t *testing.T) {
	origins := []image.Point{{0, 0}, {1, 0}, {2, 1}, {3, 6}, {-1, -2}, {-5, 3}, {4, -7}, {-20, -21}}
	eachOrientation(t, func(t *testing.T, ratio image.YCbCrSubsampleRatio, tag int) {
		for _, origin := range origins {
			for _, w := range []int{1, 2, 3, 4, 5, 6, 8, 11} {
				for _, h := range []int{1, 2, 5, 8} {
					r := image.Rect(0, 0, w, h).Add(origin)
					checkAgainstSpec(t, &noisePlanes(r, ratio).YCbCr, tag)
					m := noisePlanes(r, ratio)
					checkAgainstSpec(t, m, tag)
					checkAgainstSpec(t, m, 9-tag) // the result is a sound image
				}
			}
		}
		checkAgainstSpec(t, image.NewYCbCr(image.Rect(0, 0, 3, 0), ratio), tag)
	})
}

func TestOrientYCbCrSubImageLeavesTheRestAlone(t *testing.T) {
	eachOrientation(t, func(t *testing.T, ratio image.YCbCrSubsampleRatio, tag int) {
		for _, xs := range [][2]int{{0, 16}, {0, 13}, {4, 12}, {3, 12}, {4, 11}, {4, 8}} {
			for _, ys := range [][2]int{{0, 16}, {0, 11}, {2, 10}, {3, 16}, {4, 5}, {14, 15}} {
				parent, r := noisePlanes(image.Rect(0, 0, 16, 16), ratio), image.Rect(xs[0], ys[0], xs[1], ys[1])
				outside := colorsOf(parent, r)
				checkAgainstSpec(t, parent.SubImage(r), tag)
				if !slices.Equal(colorsOf(parent, r), outside) {
					t.Fatalf("tag %d of %v changed the rest of the image", tag, r)
				}
			}
		}
	})
}

// Only the padding of a JPEG may be overwritten: less than a block, at the origin.
func TestOrientLargeSubImageLeavesTheRestAlone(t *testing.T) {
	for _, r := range []image.Rectangle{image.Rect(0, 0, 384, 351), image.Rect(0, 0, 399, 336), image.Rect(2, 0, 400, 352)} {
		parent := &noisePlanes(image.Rect(0, 0, 400, 352), image.YCbCrSubsampleRatio420).YCbCr
		before := slices.Concat(parent.Y, parent.Cb, parent.Cr)
		checkAgainstSpec(t, parent.SubImage(r), 6)
		if !bytes.Equal(slices.Concat(parent.Y, parent.Cb, parent.Cr), before) {
			t.Errorf("a turn of %v changed its parent", r)
		}
	}
}

func TestOrientYCbCrLayout(t *testing.T) {
	const r444, r422, r420, r440, r411, r410 = 0, 1, 2, 3, 4, 5
	for _, c := range []struct {
		from          image.Rectangle
		ratio, tag    int
		want          image.Rectangle
		wantRatio     int
		wantNewPlanes bool
	}{
		{image.Rect(1, 3, 6, 6), r444, 6, image.Rect(1, 3, 4, 8), r444, false},
		{image.Rect(0, 0, 8, 6), r422, 6, image.Rect(0, 0, 6, 8), r440, false},
		{image.Rect(0, 0, 8, 6), r440, 8, image.Rect(0, 0, 6, 8), r422, false},
		{image.Rect(0, 0, 5, 3), r420, 2, image.Rect(1, 0, 6, 3), r420, false},
		{image.Rect(1, 0, 6, 3), r420, 2, image.Rect(0, 0, 5, 3), r420, false},
		{image.Rect(0, 0, 5, 3), r420, 5, image.Rect(0, 0, 3, 5), r420, false},
		{image.Rect(0, 0, 5, 3), r420, 7, image.Rect(1, 1, 4, 6), r420, false},
		{image.Rect(0, 0, 5, 2), r411, 3, image.Rect(3, 0, 8, 2), r411, false},
		{image.Rect(0, 0, 8, 6), r411, 6, image.Rect(0, 0, 6, 8), r440, true},
		{image.Rect(0, 0, 8, 6), r410, 6, image.Rect(0, 0, 6, 8), r420, true},
	} {
		m := &noisePlanes(c.from, ratios[c.ratio]).YCbCr
		first := &m.Cb[0]
		checkAgainstSpec(t, m, c.tag)
		if newPlanes := first != &m.Cb[0]; m.Rect != c.want || m.SubsampleRatio != ratios[c.wantRatio] || newPlanes != c.wantNewPlanes {
			t.Errorf("%+v: got %v, %v, new planes %t", c, m.Rect, m.SubsampleRatio, newPlanes)
		}
	}
}

func TestOrientYCbCrWithOneSliceForTwoPlanes(t *testing.T) {
	eachOrientation(t, func(t *testing.T, ratio image.YCbCrSubsampleRatio, tag int) {
		m := noisePlanes(image.Rect(0, 0, 8, 6), ratio)
		m.Cr = m.Cb
		checkAgainstSpec(t, m, tag)
	})
}

// decodedJPEGs returns a colour and a grey image as image/jpeg decodes them.
func decodedJPEGs(t *testing.T, w, h int) (decoded []image.Image) {
	t.Helper()
	r := image.Rect(0, 0, w, h)
	for _, img := range []image.Image{
		&image.RGBA{Pix: noise(4*w*h, 0), Stride: 4 * w, Rect: r},
		&image.Gray{Pix: noise(w*h, 0), Stride: w, Rect: r},
	} {
		var file bytes.Buffer
		if err := jpeg.Encode(&file, img, nil); err != nil {
			t.Fatal(err)
		}
		img, err := jpeg.Decode(&file)
		if err != nil {
			t.Fatal(err)
		}
		decoded = append(decoded, img)
	}
	return decoded
}

func TestOrientDecodedJPEG(t *testing.T) {
	sizes := []image.Point{{1, 1}, {7, 1}, {32, 16}, {32, 21}, {21, 32}, {37, 37}, {50, 35}, {401, 333}}
	for tag := 1; tag <= 8; tag++ {
		for _, size := range sizes {
			for _, img := range decodedJPEGs(t, size.X, size.Y) {
				checkAgainstSpec(t, img, tag)
			}
		}
	}
}

// The encoder writes only 4:2:0, so these are laid out as the decoder would.
func TestOrientPaddedPlanesOfEveryRatio(t *testing.T) {
	if testing.Short() {
		t.Skip("large images")
	}
	for i, ratio := range ratios {
		for _, tag := range []int{3, 5 + i%2, 7 + i%2} {
			checkAgainstSpec(t, noisePlanes(image.Rect(0, 0, 384, 352), ratio).SubImage(image.Rect(0, 0, 379, 347)), tag)
		}
	}
}

func TestDecodedJPEGTurnsInPlace(t *testing.T) {
	for _, img := range decodedJPEGs(t, 1301, 1003) {
		if got := coldBytes(func() { _ = impl.OrientImage(img, 8) }); got > 1<<20 || img.Bounds().Dx() != 1003 {
			t.Errorf("a turn of a %T took %d bytes and gave %v", img, got, img.Bounds())
		}
	}
}

func TestOrientYCbCrRefusesBadImages(t *testing.T) {
	for want, spoil := range map[string]func(m *image.NYCbCrA){
		"in the Y plane":  func(m *image.NYCbCrA) { m.YStride-- },
		"in the Cb plane": func(m *image.NYCbCrA) { m.CStride++ },
		"in the Cr plane": func(m *image.NYCbCrA) { m.Cr = m.Cr[1:] },
		"in the A plane":  func(m *image.NYCbCrA) { m.A = nil },
		"inverted":        func(m *image.NYCbCrA) { m.Rect.Max.X = -1 },
		"too large":       func(m *image.NYCbCrA) { m.Rect.Min.X = math.MinInt },
	} {
		m := noisePlanes(image.Rect(0, 0, 6, 4), image.YCbCrSubsampleRatio422)
		spoil(m)
		before := fmt.Sprint(*m)
		wantError(t, impl.OrientImage(m, 6), want)
		if fmt.Sprint(*m) != before {
			t.Errorf("an image that was refused (%s) changed", want)
		}
	}
}

func TestOrientYCbCrAtTheEndsOfInt(t *testing.T) {
	eachOrientation(t, func(t *testing.T, ratio image.YCbCrSubsampleRatio, tag int) {
		for _, origin := range []image.Point{{math.MaxInt - 5, math.MaxInt - 2}, {math.MinInt, math.MinInt}} {
			checkAgainstSpec(t, noisePlanes(image.Rect(0, 0, 5, 2).Add(origin), ratio), tag)
		}
	})
}
