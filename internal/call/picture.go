package call

import (
	"bytes"
	"image"
	"image/draw"
	"reflect"
	"slices"
	"unsafe"

	"github.com/gridlaw/gridlaw/internal/trial"
)

var imageType = reflect.TypeFor[image.Image]()

// picture holds a grid as one of the standard image types.
type picture struct {
	param  reflect.Type
	format pixelFormat
	cell   *codec
}

// picturesOf returns the formats that a parameter of type t takes. If it is a
// destination, the format of src comes first.
func picturesOf(t reflect.Type, src holder) []holder {
	var all []holder
	for _, format := range pixelFormats {
		if format.typ != t && (!format.common || !format.typ.AssignableTo(t)) {
			continue
		}
		p := &picture{param: t, format: format, cell: format.codec()}
		from, _ := src.(*picture)
		switch {
		case src != nil && !p.drawable():
		case from != nil && from.format == format:
			all = slices.Insert(all, 0, holder(p))
		default:
			all = append(all, p)
		}
	}
	return all
}

func (p *picture) codec() *codec { return p.cell }

func (p *picture) drawable() bool { return p.format.typ.Implements(reflect.TypeFor[draw.Image]()) }

// survives reports whether the labels can be told apart in another format.
func (p *picture) survives(to pixelFormat) bool {
	return to == p.format || to.common && p.format.common && to.channels >= p.format.channels
}

// returnsAs reports whether a result of type t can hold the labels.
func (p *picture) returnsAs(t reflect.Type) bool {
	i := slices.IndexFunc(pixelFormats, func(f pixelFormat) bool { return f.typ == t })
	return t.Implements(imageType) && (i < 0 || p.survives(pixelFormats[i]))
}

func (p *picture) describe(sig *trial.Signature) {
	sig.Form = "image"
	sig.Layouts |= trial.Padding | trial.Memory | trial.Origins
}

func (p *picture) place(s *scene, g grid) *placed {
	// As in a real sub-image, Pix runs on to the end of the parent.
	g.Spare = max(g.Spare, min(g.Pad, watchedPad)-max(g.X, 0))
	if g.rows == 0 || g.cols == 0 {
		g.Spare = 0
	}
	b := s.buffer(p.cell, g)
	pix := unsafe.Slice((*byte)(b.base), (b.span()+b.Spare)*p.cell.Size)
	img := p.image(pix, b.stride()*p.cell.Size, image.Rect(g.X, g.Y, g.X+g.cols, g.Y+g.rows))
	from := p
	if g.dst {
		from = s.source
	}
	s.source = from
	return &placed{
		args:  []reflect.Value{img},
		read:  func(*codec) trial.Value { return from.readImage(s, img) },
		check: func() { b.check(s) },
		is:    func(v reflect.Value) bool { return v.Comparable() && v.Interface() == img.Interface() },
	}
}

func (p *picture) image(pix []byte, stride int, rect image.Rectangle) reflect.Value {
	v := reflect.New(p.format.typ.Elem())
	switch img := v.Interface().(type) {
	case *image.YCbCr:
		grey := bytes.Repeat([]byte{128}, rect.Dx()*rect.Dy())
		*img = image.YCbCr{Y: pix, Cb: grey, Cr: slices.Clone(grey), YStride: stride, CStride: rect.Dx(), Rect: rect}
		return v
	case *image.Paletted:
		img.Palette = slices.Clone(greys)
	}
	v.Elem().FieldByName("Pix").SetBytes(pix)
	v.Elem().FieldByName("Stride").SetInt(int64(stride))
	v.Elem().FieldByName("Rect").Set(reflect.ValueOf(rect))
	return v
}

// readImage reads any image as the labels of p's format, wherever its origin is.
func (p *picture) readImage(s *scene, v reflect.Value) trial.Value {
	img, _ := v.Interface().(image.Image)
	if img == nil || reflect.ValueOf(img).Kind() == reflect.Pointer && reflect.ValueOf(img).IsNil() {
		return trial.Value{}
	}
	rect := img.Bounds()
	out := trial.Value{Rows: max(rect.Dy(), 0), Cols: max(rect.Dx(), 0)}
	if most := 16*s.Area() + 1<<16; out.Rows > most/max(out.Cols, 1) {
		s.trouble(trial.Malformed, "returns an image of %d×%d pixels", out.Rows, out.Cols)
		return trial.Value{}
	}
	pixel := func(x, y int) int64 { return p.format.codeOfColour(img.At(x, y).RGBA()) }
	packed, isPacked := img.(interface{ PixOffset(x, y int) int })
	if _, paletted := img.(*image.Paletted); isPacked && !paletted && reflect.TypeOf(img) == p.format.typ {
		pix := reflect.ValueOf(img).Elem().FieldByName("Pix").Bytes()
		pixel = func(x, y int) int64 {
			return p.cell.get(unsafe.Pointer(&pix[packed.PixOffset(x, y):][:p.cell.Size][0]))
		}
	} else if direct, ok := img.(image.RGBA64Image); ok {
		pixel = func(x, y int) int64 { return p.format.codeOfColour(direct.RGBA64At(x, y).RGBA()) }
	}
	out.Cells = make([]int64, 0, out.Rows*out.Cols)
	for y := rect.Min.Y; y < rect.Max.Y; y++ {
		for x := rect.Min.X; x < rect.Max.X; x++ {
			out.Cells = append(out.Cells, pixel(x, y))
		}
	}
	return out
}

// colourArgument makes a cell argument as a colour of type t, or is nil if it cannot.
func (p *picture) colourArgument(t reflect.Type) func(int64) reflect.Value {
	colour := func(code int64) reflect.Value {
		pix := make([]byte, p.cell.Size)
		p.cell.put(unsafe.Pointer(&pix[0]), code)
		return reflect.ValueOf(p.image(pix, len(pix), image.Rect(0, 0, 1, 1)).Interface().(image.Image).At(0, 0))
	}
	if !colour(0).Type().AssignableTo(t) {
		return nil
	}
	return colour
}
