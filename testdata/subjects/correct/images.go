package correct

import (
	"image"
	"image/draw"
	"slices"
)

// FlipH returns a mirror image with the same bounds as src.
func FlipH(src image.Image) image.Image {
	b := src.Bounds()
	dst := image.NewRGBA64(b)
	for y := b.Min.Y; y < b.Max.Y; y++ {
		for x := b.Min.X; x < b.Max.X; x++ {
			dst.Set(b.Min.X+b.Max.X-1-x, y, src.At(x, y))
		}
	}
	return dst
}

// FlipV draws src upside down on dst.
func FlipV(dst draw.Image, src image.Image) {
	from, to := src.Bounds(), dst.Bounds()
	for y := range from.Dy() {
		line := image.Rect(to.Min.X, to.Max.Y-1-y, to.Max.X, to.Max.Y-y)
		draw.Draw(dst, line, src, from.Min.Add(image.Pt(0, y)), draw.Src)
	}
}

// FlipHGray mirrors a grey image in place.
func FlipHGray(img *image.Gray) {
	b := img.Bounds()
	if b.Empty() {
		return
	}
	for y := b.Min.Y; y < b.Max.Y; y++ {
		slices.Reverse(img.Pix[img.PixOffset(b.Min.X, y):][:b.Dx()])
	}
}

// Rotate90 returns src turned counter-clockwise, in another colour model.
func Rotate90(src image.Image) *image.NRGBA {
	b := src.Bounds()
	dst := image.NewNRGBA(image.Rect(0, 0, b.Dy(), b.Dx()))
	for y := range b.Dx() {
		for x := range b.Dy() {
			dst.Set(x, y, src.At(b.Max.X-1-y, b.Min.Y+x))
		}
	}
	return dst
}

// TransposeRGBA returns the transpose of src, with its origin transposed too.
func TransposeRGBA(src *image.RGBA) (*image.RGBA, error) {
	b := src.Bounds()
	dst := image.NewRGBA(image.Rect(b.Min.Y, b.Min.X, b.Max.Y, b.Max.X))
	for y := b.Min.Y; y < b.Max.Y; y++ {
		for x := b.Min.X; x < b.Max.X; x++ {
			dst.SetRGBA(y, x, src.RGBAAt(x, y))
		}
	}
	return dst, nil
}

// Rotate180Gray16 returns a 16-bit grey image turned half round, through the origin.
func Rotate180Gray16(src *image.Gray16) *image.Gray16 {
	b := src.Bounds()
	dst := image.NewGray16(image.Rect(-b.Max.X, -b.Max.Y, -b.Min.X, -b.Min.Y))
	for y := b.Min.Y; y < b.Max.Y; y++ {
		for x := b.Min.X; x < b.Max.X; x++ {
			dst.SetGray16(-1-x, -1-y, src.Gray16At(x, y))
		}
	}
	return dst
}
