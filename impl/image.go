package impl

import (
	"fmt"
	"image"
	"math"
	"reflect"

	"github.com/gridlaw/gridlaw/impl/internal/kernel"
)

// OrientImage makes, in place, the move that shows upright an image with this
// EXIF orientation tag. The tags cover all eight symmetries:
//
//	1 nothing    3 Rotate180  5 Transpose  7 AntiTranspose
//	2 FlipLR     4 FlipUD     6 RotateCW   8 RotateCCW
//
// The image must be an *[image.RGBA], NRGBA, RGBA64, NRGBA64, Gray, Gray16,
// Alpha, Alpha16, CMYK, Paletted, YCbCr or NYCbCrA. Tags 5 to 8 exchange its
// width and height: Rect.Min stays, and Rect.Max and the strides are updated.
// Except for a YCbCr or NYCbCrA, they need an image that is square, has no gaps
// between its rows, or is a Gray from image/jpeg; most sub-images have gaps.
//
// A YCbCr or NYCbCrA keeps the exact colour of every pixel. For that:
//   - Tags 5 to 8 exchange the ratios 4:2:2 and 4:4:0. They make 4:1:1 into
//     4:4:0, and 4:1:0 into 4:2:0.
//   - Rect.Min moves if the pixels could not otherwise share chroma samples as
//     they did. A 4:2:0 image 5 pixels wide, at x = 0, is at x = 1 once mirrored.
//   - The image gets new planes, and the old ones stay as they were, if it needs
//     more chroma samples, if it changes shape and has gaps between its rows, or
//     if it may share chroma samples with pixels outside it.
//
// Bytes outside the image's own pixels are never touched, but for the padding
// that image/jpeg leaves to the right of and below an image of over 128 Ki pixels.
// A crop of such an image that starts at (0, 0) and drops less than one block of
// 8 to 32 pixels each way cannot be told from it, so the parent's pixels outside
// the crop may be overwritten. Likewise, a sub-image that starts at 0 is taken
// to share no chroma sample with pixels at negative coordinates.
//
// Time and memory are as for [Grid.Orient], plus any new planes. On an error no
// pixel has moved.
func OrientImage(img image.Image, tag int) error {
	if err := checkTag(tag); err != nil {
		return err
	}
	if v := reflect.ValueOf(img); img == nil || v.Kind() == reflect.Pointer && v.IsNil() {
		return fmt.Errorf("impl: the image is a nil %T: pass a decoded or allocated image", img)
	}
	switch m := img.(type) {
	case *image.YCbCr:
		opaque := image.NYCbCrA{YCbCr: *m}
		err := orientYCbCr(&opaque, false, tag)
		*m = opaque.YCbCr
		return err
	case *image.NYCbCrA:
		return orientYCbCr(m, true, tag)
	case *image.Gray:
		return orientGray(m, tag)
	case *image.Alpha:
		return orientPixels[[1]byte](m.Pix, &m.Stride, &m.Rect, tag)
	case *image.Paletted:
		return orientPixels[[1]byte](m.Pix, &m.Stride, &m.Rect, tag)
	case *image.Gray16:
		return orientPixels[[2]byte](m.Pix, &m.Stride, &m.Rect, tag)
	case *image.Alpha16:
		return orientPixels[[2]byte](m.Pix, &m.Stride, &m.Rect, tag)
	case *image.RGBA:
		return orientPixels[[4]byte](m.Pix, &m.Stride, &m.Rect, tag)
	case *image.NRGBA:
		return orientPixels[[4]byte](m.Pix, &m.Stride, &m.Rect, tag)
	case *image.CMYK:
		return orientPixels[[4]byte](m.Pix, &m.Stride, &m.Rect, tag)
	case *image.RGBA64:
		return orientPixels[[8]byte](m.Pix, &m.Stride, &m.Rect, tag)
	case *image.NRGBA64:
		return orientPixels[[8]byte](m.Pix, &m.Stride, &m.Rect, tag)
	}
	return fmt.Errorf("impl: a %T has no packed pixels to move: draw it into an image.RGBA first", img)
}

// orientPixels orients an image whose pixels are the byte arrays P.
func orientPixels[P any](pix []byte, stride *int, rect *image.Rectangle, tag int) error {
	rows, cols, size := rect.Dy(), rect.Dx(), kernel.Size[P]()
	if err := checkBounds(*rect, size); err != nil {
		return err
	}
	if !rect.Empty() {
		if err := checkStrided(len(pix), rows, cols*size, *stride, "bytes"); err != nil {
			return err
		}
	}
	p := kernel.Pixels[P](pix, rows, cols, *stride)
	if tagTurns(tag) && rows != cols {
		if !p.Packed() && !p.Empty() {
			return fmt.Errorf("impl: orientation %d changes the shape of a %d-wide, %d-high image that has gaps between its rows, as a sub-image does: draw it into an image of its own first", tag, cols, rows)
		}
		if rect.Min.X > math.MaxInt-rows || rect.Min.Y > math.MaxInt-cols {
			return errOverflow(*rect)
		}
		rect.Max, *stride = rect.Min.Add(image.Pt(rows, cols)), rows*size
	}
	orientPlane(p, tag)
	return nil
}

func checkBounds(r image.Rectangle, pixelSize int) error {
	if r != r.Canon() || min(r.Dx(), r.Dy()) < 0 || max(r.Dx(), r.Dy()) > math.MaxInt/pixelSize {
		return fmt.Errorf("impl: the image's bounds %v are inverted or too large: correct its Rect", r)
	}
	return nil
}

func errOverflow(r image.Rectangle) error {
	return fmt.Errorf("impl: the bounds %v overflow an int when turned: move the image's Rect nearer the origin", r)
}
