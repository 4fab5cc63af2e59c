package call

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/gridlaw/gridlaw/internal/trial"
)

// same writes a comparison. Floats are compared as printed, which tells −0 from 0 and equates NaNs.
func (w *script) same(label, got, want string, k *codec) {
	differ := fmt.Sprintf("%s != %s", got, want)
	switch {
	case k != nil && k.Class == trial.Float:
		differ = w.printed(got) + " != " + w.printed(want)
	case k != nil:
		differ = fmt.Sprintf("!%s.DeepEqual(%s, %s)", w.use("reflect"), got, want)
	}
	if slices.ContainsFunc(w.body, func(line string) bool { return strings.HasPrefix(line, "for i := range "+want) }) {
		w.line("if %s {\n\tt.Error(\"%s is not as wanted\")\n}", differ, got) // too large to print
		return
	}
	w.line("if %s {\n\tt.Errorf(\"%s %%v, want %%v\", %s, %s)\n}", differ, label, got, want)
}

// checkResult compares what a call left with c.Want.
func (w *script) checkResult(c trial.Case, made writtenCall) {
	got := made.results[0]
	src, fromImage := w.src.(*picture)
	switch {
	case w.Result == trial.Count || w.Result == trial.Truth:
		w.checkScalar(c, made)
	case w.Result == trial.Points:
		w.checkPoints(c, got, made.types[0])
	case w.src == nil && w.Input == trial.AGrid:
		w.checkPath(c, got, made.types[0])
	case fromImage && w.Result == trial.Cells && (len(made.types) > 0 || w.kind != trial.Strayed):
		w.checkImage(c, got, src)
	case len(made.types) == 0:
		h, g := w.src, made.dst.grid
		if w.dst != nil {
			h = w.dst
		}
		if g.cells = c.Want.Cells; !g.dst {
			g.rows, g.cols = c.Want.Rows, c.Want.Cols
		}
		if n, ok := h.(*nested); ok {
			g.Pad = 0
			w.checkOverlap(got, n)
		}
		need(!fromImage || h.codec().Name == src.cell.Name)
		w.same("got", made.dst.memory(), w.variable(c, "want", h, g).memory(), h.codec())
	default:
		w.checkCells(c, got, made.types[0])
	}
}

func (w *script) checkScalar(c trial.Case, made writtenCall) {
	got, want := made.results[0], c.Want.Cells[0]
	if last := len(made.types) - 1; last > 0 && made.types[last].Kind() == reflect.Bool {
		if want == -1 {
			w.line("if %s {\n\tt.Error(\"got\", %s, \"where there is no answer\")\n}", made.results[last], strings.Join(made.results[:last], ", "))
			return
		}
		w.line("if !%s {\n\tt.Fatal(\"got no answer\")\n}", made.results[last])
	}
	if len(w.args) < len(c.Args) { // the inverse of flat-index
		w.same("got", fmt.Sprintf("[2]int{int(%s), int(%s)}", got, made.results[1]), w.define("want", "[2]int"+w.pair(c.Args[0], c.Args[1])), codecOf(made.types[0]))
		return
	}
	text := w.literal(codecOf(made.types[0]).value(want))
	w.line("if %s != %s {\n\tt.Errorf(\"got %%v, want %[2]s\", %[1]s)\n}", got, text)
}

// pair spells a point in the subject's order.
func (w *script) pair(r, c int64) string {
	a, b := w.ordered(r, c)
	return fmt.Sprintf("{%d, %d}", a, b)
}

// eachItem returns a loop over a list or an iterator, whose body sees the items as p, or p and q.
func (w *script) eachItem(of string, t reflect.Type, body string) string {
	body = strings.ReplaceAll(body, "\n", "\n\t")
	yielded := yields(t)
	if yielded == nil {
		return fmt.Sprintf("for _, p := range %s {\n\t%s\n}", of, body)
	}
	var in []string
	for i, item := range yielded {
		in = append(in, "pq"[i:i+1]+" "+w.typeName(item))
	}
	return fmt.Sprintf("%s(func(%s) bool {\n\t%s\n\treturn true\n})", of, strings.Join(in, ", "), body)
}

// eachPair is eachItem for points; %s in the body stands for one as a [2]int.
func (w *script) eachPair(of string, t reflect.Type, body string) string {
	a, b := "p[0]", "p[1]"
	if p := listElem(t); p == nil {
		a, b = "p", "q"
	} else if p.Kind() == reflect.Struct {
		need(p.Field(0).IsExported() && p.Field(1).IsExported() || p.Field(0).PkgPath == w.home)
		a, b = "p."+p.Field(0).Name, "p."+p.Field(1).Name
	}
	return w.eachItem(of, t, fmt.Sprintf(body, fmt.Sprintf("[2]int{int(%s), int(%s)}", a, b)))
}

var anyCodec = &codec{}

// checkPoints compares points in any order.
func (w *script) checkPoints(c trial.Case, got string, t reflect.Type) {
	seen := w.define("listed", "map[[2]int]int{}")
	if slices.Contains(w.Conventions, "wrapping") { // a set, without the cell itself
		w.line("%s", w.eachPair(got, t, seen+"[%s] = 1"))
		w.line("delete(%s, [2]int%s)", seen, w.pair(c.Args[0], c.Args[1]))
	} else {
		w.line("%s", w.eachPair(got, t, seen+"[%s]++"))
	}
	var want []string
	for p := range slices.Chunk(c.Want.Cells, 2) {
		want = append(want, w.pair(p[0], p[1])+": 1")
	}
	w.same("got", seen, w.define("want", "map[[2]int]int{"+strings.Join(want, ", ")+"}"), anyCodec)
}

// checkPath compares the places that an order visits, where it never sees the cells.
func (w *script) checkPath(c trial.Case, got string, t reflect.Type) {
	need(len(c.Want.Cells) <= mostSpelled)
	var points, indexes []string
	for _, code := range c.Want.Cells {
		i := slices.Index(c.Cells, code)
		need(!slices.Contains(c.Cells[i+1:], code))
		points, indexes = append(points, w.pair(int64(i/c.Cols), int64(i%c.Cols))), append(indexes, fmt.Sprint(i))
	}
	if !holdsPoints(t) && isInt(t.Elem()) {
		w.same("got", got, w.define("want", w.typeName(t)+"{"+strings.Join(indexes, ", ")+"}"), anyCodec)
		return
	}
	path := w.local("path")
	w.line("var %s [][2]int", path)
	if step := path + " = append(" + path + ", %s)"; holdsPoints(t) {
		w.line("%s", w.eachPair(got, t, step))
	} else {
		w.line("%s", w.eachItem(got, t, w.eachPair("p", t.Elem(), step)))
		w.same("groups:", "len("+got+")", fmt.Sprint(c.Want.Rows), nil)
	}
	w.same("got", path, w.define("want", "[][2]int{"+strings.Join(points, ", ")+"}"), anyCodec)
}

// checkCells compares a returned list or grid.
func (w *script) checkCells(c trial.Case, got string, t reflect.Type) {
	if n := nestedOf(t, w.resultAlphabet()); n != nil && listElem(t) != w.out.typ {
		if t.Kind() == reflect.Pointer {
			got = w.define("rows", "*"+got)
		}
		w.checkOverlap(got, n)
		w.same("got", got, w.rows("want", n, w.out, c.Want), w.out)
		return
	}
	need(listElem(t) == w.out.typ)
	if t.Kind() == reflect.Func {
		list := w.local("list")
		w.line("var %s []%s\n%s", list, w.typeName(w.out.typ), w.eachItem(got, t, list+" = append("+list+", p)"))
		got, t = list, reflect.SliceOf(w.out.typ)
	}
	w.same("got", got, w.list("want", t, w.out, c.Want), w.out)
}

func (w *script) checkOverlap(got string, n *nested) {
	if w.kind != trial.RowsOverlap || n.row.Kind() != reflect.Slice {
		return
	}
	w.line(`%s := map[*%s]int{}
for r, row := range %s {
	for c := range row {
		if other, ok := %[1]s[&row[c]]; ok {
			t.Fatalf("rows %%d and %%d share memory", other, r)
		}
		%[1]s[&row[c]] = r
	}
}`, w.local("owner"), w.typeName(n.row.Elem()), got)
}

// checkImage compares pixels at 8 bits, wherever the result's origin is and whatever its type.
func (w *script) checkImage(c trial.Case, got string, src *picture) {
	want := w.picture("want", src, grid{rows: c.Want.Rows, cols: c.Want.Cols, cells: c.Want.Cells}, false)
	w.line(`if %s.Bounds().Size() != %s.Rect.Size() {
	t.Fatalf("got the bounds %%v, want the size %%v", %[1]s.Bounds(), %[2]s.Rect.Size())
}
for y := 0; y < %d; y++ {
	for x := 0; x < %d; x++ {
		at := %[1]s.Bounds().Min.Add(image.Pt(x, y))
		if g, w := %[5]s.RGBAModel.Convert(%[1]s.At(at.X, at.Y)), %[5]s.RGBAModel.Convert(%[2]s.At(x, y)); g != w {
			t.Fatalf("got %%v at (%%d,%%d), want %%v", g, x, y, w)
		}
	}
}`, got, want, c.Want.Rows, c.Want.Cols, w.use("image/color"))
}
