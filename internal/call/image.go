package call

import (
	"image"
	"reflect"
	"unsafe"

	"github.com/gridlaw/gridlaw/internal/form"
	"github.com/gridlaw/gridlaw/internal/gotype"
	"github.com/gridlaw/gridlaw/internal/trial"
)

var rectangleType = reflect.TypeFor[image.Rectangle]()

// placeImage lays out an image, which holds the labels of the source's format.
func (k *caller) placeImage(s *scene, as gotype.Grid, g form.Grid) *placed {
	g = gotype.AsSubImage(g)
	b := s.buffer(as.Cell, g)
	pix := unsafe.Slice((*byte)(b.base), (b.Span()+b.Spare)*as.Cell.Size)
	img := as.NewImage(pix, b.Stride()*as.Cell.Size, as.Format.Bounds(g.X, g.Y, g.Rows, g.Cols))
	want := g.Cells
	if g.IsDestination || k.InPlace || s.Layout.Alias {
		want = s.Want.Cells
	}
	return &placed{
		value: img,
		read:  func(*reading) trial.Value { return k.readImage(s, img, want) },
		check: func() { b.check(s) },
		is:    func(v reflect.Value) bool { return v.Comparable() && v.Interface() == img.Interface() },
	}
}

// readImage reads any image as the labels of the source, wherever its origin is.
func (k *caller) readImage(s *scene, v reflect.Value, want []int64) trial.Value {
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
	switch {
	case rect.Empty():
	case k.Computes:
		out.Cells = k.src.ReadComputed(img)
	default:
		source, _ := k.Grids(s.Case)
		out.Cells = k.src.Read(img, source, want)
	}
	return out
}

// excuseRareFormat lets a function say, by an error, that it does not serve such an image.
func (k *caller) excuseRareFormat(s *scene) {
	refused := len(s.Troubles) > 0 && s.Troubles[0].Kind == trial.Refused
	if refused && k.src.Format.Rare && k.src.Type != reflect.TypeFor[*image.CMYK]() {
		s.Outcome = trial.Troubled(trial.Declined, "given "+k.cell.Name+", it "+s.Troubles[0].Detail)
	}
}
