package peers

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"slices"
	"testing"

	"github.com/disintegration/imaging"

	"github.com/gridlaw/gridlaw/props"
)

func TestImaging(t *testing.T) {
	rotate := func(degrees float64) any {
		return func(img image.Image) *image.NRGBA { return imaging.Rotate(img, degrees, color.Black) }
	}
	allRight(t, []props.Subject{
		{Name: "FlipH", Op: props.FlipLR, Func: imaging.FlipH},
		{Name: "FlipV", Op: props.FlipUD, Func: imaging.FlipV},
		{Name: "Transpose", Op: props.Transpose, Func: imaging.Transpose},
		{Name: "Transverse", Op: props.AntiTranspose, Func: imaging.Transverse},
		{Name: "Rotate90", Op: props.RotateCCW, Func: imaging.Rotate90},
		{Name: "Rotate180", Op: props.Rotate180, Func: imaging.Rotate180},
		{Name: "Rotate270", Op: props.RotateCW, Func: imaging.Rotate270},
	})
	// Rotate hands a right angle to the functions above.
	allRight(t, []props.Subject{
		{Name: "Rotate(90)", Op: props.RotateCCW, Func: rotate(90)},
		{Name: "Rotate(180)", Op: props.Rotate180, Func: rotate(180)},
		{Name: "Rotate(-90)", Op: props.RotateCW, Func: rotate(-90)},
	}, props.Quick())
}

func TestImagingAutoOrientation(t *testing.T) {
	t.Parallel()
	props.Check(t, props.Orient, decodeOriented, props.Quick(), props.Within(props.Domain{MinRows: 1, MinCols: 1, MaxCells: 100}))
}

// decodeOriented passes img through a JPEG file with an EXIF orientation. Each
// pixel travels as a flat block, which JPEG keeps exactly at full quality.
func decodeOriented(img *image.Gray, tag int) (image.Image, error) {
	const block = 8
	from := img.Bounds()
	large := grayImage(from.Size().Mul(block), func(x, y int) color.Color { return img.At(from.Min.X+x/block, from.Min.Y+y/block) })
	var file bytes.Buffer
	if err := jpeg.Encode(&file, large, &jpeg.Options{Quality: 100}); err != nil {
		return nil, err
	}
	exif := slices.Concat(
		[]byte("\xff\xe1\x00\x22Exif\x00\x00"),                   // an APP1 segment of 34 bytes
		[]byte("MM\x00\x2a\x00\x00\x00\x08\x00\x01"),             // big-endian TIFF, with one entry
		[]byte{0x01, 0x12, 0, 3, 0, 0, 0, 1, 0, byte(tag), 0, 0}, // Orientation, one SHORT
		[]byte{0, 0, 0, 0}, // no further directory
	)
	upright, err := imaging.Decode(bytes.NewReader(slices.Insert(file.Bytes(), 2, exif...)), imaging.AutoOrientation(true))
	if err != nil {
		return nil, err
	}
	return grayImage(upright.Bounds().Size().Div(block), func(x, y int) color.Color { return upright.At(x*block, y*block) }), nil
}

func grayImage(size image.Point, at func(x, y int) color.Color) *image.Gray {
	img := image.NewGray(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			img.Set(x, y, at(x, y))
		}
	}
	return img
}
