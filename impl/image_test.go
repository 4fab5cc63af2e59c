package impl_test

import (
	"bytes"
	"image"
	"image/color"
	"image/color/palette"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/gridlaw/gridlaw/impl"
)

type packedImage interface {
	image.Image
	SubImage(image.Rectangle) image.Image
}

// noiseImages returns an image of each packed type, filled with noise.
func noiseImages(r image.Rectangle) []packedImage {
	all := []packedImage{
		image.NewRGBA(r), image.NewNRGBA(r), image.NewRGBA64(r), image.NewNRGBA64(r), image.NewGray(r),
		image.NewGray16(r), image.NewAlpha(r), image.NewAlpha16(r), image.NewCMYK(r), image.NewPaletted(r, palette.Plan9),
	}
	for _, img := range all {
		_, _ = rand.NewChaCha8([32]byte{}).Read(pixOf(img)) // never fails
	}
	return all
}

func pixOf(img image.Image) []byte { return reflect.ValueOf(img).Elem().FieldByName("Pix").Bytes() }

// colorsOf returns img's colours in row-major order, but for those in skip.
func colorsOf(img image.Image, skip image.Rectangle) (colors []color.Color) {
	b := img.Bounds()
	for y := b.Min.Y; y < b.Max.Y; y++ {
		for x := b.Min.X; x < b.Max.X; x++ {
			if !image.Pt(x, y).In(skip) {
				colors = append(colors, img.At(x, y))
			}
		}
	}
	return colors
}

func checkOrient(t *testing.T, img image.Image, tag int) {
	t.Helper()
	b := img.Bounds()
	want, rows, cols := twinnedMoves[color.Color](b.Dy(), b.Dx(), 0, 0)[tag-1].want(colorsOf(img, image.Rectangle{}), b.Dy(), b.Dx())
	if err := impl.OrientImage(img, tag); err != nil {
		t.Fatal(err)
	}
	if img.Bounds() != image.Rect(0, 0, cols, rows).Add(b.Min) || !slices.Equal(colorsOf(img, image.Rectangle{}), want) {
		t.Fatalf("tag %d of a %T at %v is wrong; its bounds became %v", tag, img, b, img.Bounds())
	}
}

func TestOrientImage(t *testing.T) {
	for tag := 1; tag <= 8; tag++ {
		for _, r := range []image.Rectangle{image.Rect(0, 0, 3, 0), image.Rect(2, 2, 3, 7), image.Rect(-7, 5, 30, 24)} {
			for _, img := range noiseImages(r) {
				checkOrient(t, img, tag)
			}
		}
		// A stride need not be a whole number of pixels.
		pix := pixOf(noiseImages(image.Rect(0, 0, 21, 20))[0])
		checkOrient(t, &image.RGBA{Pix: pix, Stride: 83, Rect: image.Rect(0, 0, 20, 20)}, tag)
	}
}

func TestOrientSubImageLeavesTheRestAlone(t *testing.T) {
	square, oblong, fullWidth := image.Rect(1, 2, 19, 20), image.Rect(1, 2, 19, 9), image.Rect(-3, 4, 20, 9)
	for tag := 1; tag <= 8; tag++ {
		for _, img := range noiseImages(image.Rect(-3, -1, 20, 21)) {
			for _, r := range []image.Rectangle{square, oblong, fullWidth} {
				if r == oblong && tag >= 5 {
					sub, before := img.SubImage(r), bytes.Clone(pixOf(img))
					wantError(t, impl.OrientImage(sub, tag), "an image of its own")
					if sub.Bounds() != r || !bytes.Equal(pixOf(img), before) {
						t.Fatalf("tag %d was refused but changed a %T", tag, img)
					}
					continue
				}
				outside := colorsOf(img, r)
				checkOrient(t, img.SubImage(r), tag)
				if !slices.Equal(colorsOf(img, r), outside) {
					t.Fatalf("tag %d of %v changed the rest of a %T", tag, r, img)
				}
			}
		}
	}
}

func TestOrientImageRefusesBadImages(t *testing.T) {
	r, pix := image.Rect(0, 0, 2, 3), make([]byte, 6)
	wantError(t, impl.OrientImage(image.NewGray(r), 0), "pass 1 to 8")
	for _, c := range []struct {
		img  image.Image
		want string
	}{
		{nil, "nil"},
		{(*image.RGBA)(nil), "nil *image.RGBA"},
		{image.NewUniform(color.Black), "image.RGBA first"},
		{&image.Gray{Pix: pix[:5], Stride: 2, Rect: r}, "do not fit"},
		{&image.Gray{Pix: pix, Stride: 1, Rect: r}, "overlap"},
		{&image.Gray{Pix: pix, Stride: 2, Rect: image.Rectangle{Min: r.Max}}, "inverted"},
		{&image.RGBA{Pix: pix, Stride: 4, Rect: image.Rect(0, 0, math.MaxInt/2+2, 1)}, "too large"},
		{&image.Gray{Pix: pix, Stride: 2, Rect: r.Add(image.Pt(math.MaxInt-2, 0))}, "overflow"},
	} {
		wantError(t, impl.OrientImage(c.img, 6), c.want)
	}
}
