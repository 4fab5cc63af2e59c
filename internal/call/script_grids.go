package call

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"unsafe"

	"github.com/gridlaw/gridlaw/internal/trial"
)

// A variable is a grid in a script.
type variable struct {
	grid
	name   string
	args   []string
	suffix string // selects all of its memory, with the padding and the spare cells
}

func (v variable) memory() string { return v.name + v.suffix }

// variable defines g as h holds it.
func (w *script) variable(c trial.Case, base string, h holder, g grid) variable {
	v := variable{grid: g}
	switch h := h.(type) {
	case *nested:
		v.name = w.rows(base, h, h.cell, memoryOf(h.cell, grid{rows: g.rows, cols: g.cols, cells: g.cells, dst: g.dst}, c.Layout.Dirty))
		if g.Pad > 0 && h.row.Kind() == reflect.Slice {
			w.line("for i, row := range %s {\n\t%[1]s[i] = append(make(%s, 0, %d), row...)\n}", v.name, w.typeName(h.row), g.cols+g.Pad)
		}
		if v.args = []string{v.name}; h.param.Kind() == reflect.Pointer {
			v.args[0] = "&" + v.name
		}
	case *flat:
		if h.strideType == nil {
			g.Pad = 0
		}
		memory := memoryOf(h.cell, g, c.Layout.Dirty)
		v.name = w.list(base, h.sliceType, h.cell, memory)
		if v.args = []string{v.name}; g.Spare > 0 {
			v.args[0] += fmt.Sprintf("[:%d]", len(memory.Cells)-g.Spare)
		}
		if h.strideType != nil {
			v.args = append(v.args, strconv.Itoa(g.cols+g.Pad))
		}
	case *picture:
		v.name, v.suffix = w.picture(base, h, g, c.Layout.Dirty), ".Pix"
		v.args = []string{v.name}
	default:
		need(false) // an adapter's functions have no names
	}
	return v
}

// memoryOf returns the codes of g from its first cell to the last spare one,
// as a grid if there is nothing but the cells.
func memoryOf(k *codec, g grid, dirty bool) trial.Value {
	stride := g.cols + g.Pad
	need(g.rows > 0 && g.cols > 0 && g.Pad <= mostSpelled)
	codes := make([]int64, (g.rows-1)*stride+g.cols+g.Spare)
	for i := range codes {
		switch r, c := i/stride, i%stride; {
		case r >= g.rows || c >= g.cols:
			codes[i] = k.guardCode(i, g.dst)
		case g.cells != nil:
			codes[i] = g.cells[r*g.cols+c]
		case dirty:
			codes[i] = k.guardCode(r*g.cols+c, g.dst)
		}
	}
	if g.Pad+g.Spare > 0 {
		return trial.List(codes...)
	}
	return trial.Value{Rows: g.rows, Cols: g.cols, Cells: codes}
}

// rows defines the nested grid v.
func (w *script) rows(base string, n *nested, k *codec, v trial.Value) string {
	outer := w.typeName(n.outer)
	if len(v.Cells) > loopFrom && v.Lens == nil && n.outer.Kind() == reflect.Slice && n.row.Kind() != reflect.Array {
		cells := w.list(base+"Cells", reflect.SliceOf(k.typ), k, v)
		name := w.define(base, fmt.Sprintf("make(%s, %d)", outer, v.Rows))
		row := fmt.Sprintf("%s[i*%d:][:%[2]d:%[2]d]", cells, v.Cols)
		if n.row.Kind() == reflect.String {
			row = w.typeName(n.row) + "(" + row + ")"
		}
		w.line("for i := range %s {\n\t%[1]s[i] = %s\n}", name, row)
		return name
	}
	need(len(v.Cells) <= mostSpelled)
	var rows []string
	for _, row := range v.Split() {
		if n.row.Kind() == reflect.String {
			rows = append(rows, w.text(k, row))
		} else {
			rows = append(rows, "{"+w.cells(k, row)+"}")
		}
	}
	if text := strings.Join(rows, ", "); len(text) <= 60 {
		return w.define(base, outer+"{"+text+"}")
	}
	return w.define(base, outer+"{\n\t"+strings.Join(rows, ",\n\t")+",\n}")
}

// picture defines an image by its bytes.
func (w *script) picture(base string, p *picture, g grid, dirty bool) string {
	g.Spare = max(g.Spare, min(g.Pad, watchedPad)-max(g.X, 0))
	memory, size := memoryOf(p.cell, g, dirty), p.cell.Size
	pix := trial.Value{Rows: memory.Rows, Cols: memory.Cols * size}
	pixel := make([]byte, size)
	for _, code := range memory.Cells {
		p.cell.put(unsafe.Pointer(&pixel[0]), code)
		for _, b := range pixel {
			pix.Cells = append(pix.Cells, int64(b))
		}
	}
	bytes := w.list(base+"Pix", reflect.TypeFor[[]byte](), codecOf(reflect.TypeFor[byte]()), pix)
	fields := fmt.Sprintf("Pix: %s, Stride: %d", bytes, (g.cols+g.Pad)*size)
	switch t := p.format.typ.Elem(); t.Name() {
	case "Paletted":
		palette := w.define("greys", "make("+w.use("image/color")+".Palette, 256)")
		w.line("for i := range %s {\n\t%[1]s[i] = color.Gray{Y: uint8(i)}\n}", palette)
		fields += ", Palette: " + palette
	case "YCbCr":
		need(w.kind != trial.SourceChanged && w.kind != trial.Strayed)
		grey := fmt.Sprintf("%s.Repeat([]byte{128}, %d)", w.use("bytes"), g.rows*g.cols)
		fields = fmt.Sprintf("Y: %s, YStride: %d, Cb: %s, Cr: %[3]s, CStride: %d", bytes, g.cols+g.Pad, grey, g.cols)
	}
	return w.define(base, fmt.Sprintf("&%s{%s, Rect: image.Rect(%d, %d, %d, %d)}", w.typeName(p.format.typ.Elem()), fields, g.X, g.Y, g.X+g.cols, g.Y+g.rows))
}
