package gotype

import (
	"image"
	"image/draw"
	"reflect"
	"unsafe"

	"github.com/gridlaw/gridlaw/internal/trial"
)

// ComputedImages is Images for a function that makes new pixels, so each pixel has
// a code. An interface is given only the formats that any result holds without loss.
func ComputedImages(t reflect.Type) (all []Grid) {
	for _, g := range Images(t) {
		f := g.Format
		isCommon := !f.wide && (f.model == premultiplied || f.model == straight || f.model == grey)
		if f.model != luma && (f.Type == t || isCommon) {
			g.Cell = f.computedCodec()
			all = append(all, g)
		}
	}
	return all
}

func (p PixelFormat) computedCodec() *Codec {
	k := p.codec()
	k.Specials = nil
	if p.channels() == 1 {
		k.Class = trial.Unsigned
	}
	width := k.Size / p.channels()
	pixel := trial.Pixel{Channels: p.channels(), Bits: 8 * width, Opacity: p.channels() == 4 && p.model != cmyk}
	k.Pixel = pixel
	if p.model == paletted {
		return k // its codes are its greys already
	}
	k.Max = 1<<(pixel.Bits*min(pixel.Channels, 3)) - 1
	put := func(at unsafe.Pointer, code int64) {
		pix := unsafe.Slice((*byte)(at), k.Size)
		for i := range pix {
			pix[i] = byte(pixel.Sample(code, i/width) >> (8 * (width - 1 - i%width)))
		}
	}
	get := func(at unsafe.Pointer) int64 {
		pix := unsafe.Slice((*byte)(at), k.Size)
		return pixel.Code(func(channel int) (sample int64) {
			for _, b := range pix[channel*width:][:width] {
				sample = sample<<8 | int64(b)
			}
			return sample
		})
	}
	k.encoding = cellByCell(put, get)
	return k
}

// ReadComputed returns the codes of img's pixels, as the format of g holds them.
func (g Grid) ReadComputed(img image.Image) (cells []int64) {
	pix := make([]byte, g.Cell.Size)
	one := g.NewImage(pix, len(pix), image.Rect(0, 0, 1, 1)).Interface().(draw.Image)
	for at := range points(img.Bounds()) {
		one.Set(0, 0, img.At(at.X, at.Y))
		cells = append(cells, g.Cell.Get(unsafe.Pointer(&pix[0])))
	}
	return cells
}
