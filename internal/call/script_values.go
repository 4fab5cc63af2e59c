package call

import (
	"fmt"
	"go/token"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/gridlaw/gridlaw/internal/trial"
)

// typeName spells t as code in the subject's package does.
func (w *script) typeName(t reflect.Type) string {
	if t.Name() != "" {
		name := strings.ReplaceAll(t.Name(), w.home+".", "")
		need(!strings.Contains(name, "."))
		if t.PkgPath() == "" || t.PkgPath() == w.home {
			return name
		}
		need(token.IsExported(name))
		w.use(t.PkgPath())
		qualifier, _, _ := strings.Cut(t.String(), ".")
		return qualifier + "." + name
	}
	switch t.Kind() {
	case reflect.Slice:
		return "[]" + w.typeName(t.Elem())
	case reflect.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), w.typeName(t.Elem()))
	case reflect.Pointer:
		return "*" + w.typeName(t.Elem())
	}
	need(!strings.Contains(t.String(), "."))
	return t.String()
}

func (w *script) literals(values []reflect.Value) []string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = w.literal(v)
	}
	return texts
}

// literal returns an expression that can be assigned to the type of v.
func (w *script) literal(v reflect.Value) string {
	t := v.Type()
	var parts []string
	switch kind := t.Kind(); {
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10)
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10)
	case v.CanFloat():
		return w.float(t, v.Float())
	case v.CanComplex():
		return fmt.Sprint(v.Complex())
	case kind == reflect.Bool:
		return strconv.FormatBool(v.Bool())
	case kind == reflect.String:
		return strconv.Quote(v.String())
	case kind == reflect.Struct:
		for i := range t.NumField() {
			if f := t.Field(i); !v.Field(i).IsZero() {
				need(f.IsExported() || f.PkgPath == w.home)
				parts = append(parts, f.Name+": "+w.literal(v.Field(i)))
			}
		}
	case kind == reflect.Array || kind == reflect.Slice:
		for i := range v.Len() {
			parts = append(parts, w.literal(v.Index(i)))
		}
	case v.IsZero():
		return "nil"
	case kind == reflect.Pointer:
		return fmt.Sprintf("&[]%s{%s}[0]", w.typeName(t.Elem()), w.literal(v.Elem()))
	default:
		need(kind == reflect.Interface)
		return w.literal(v.Elem())
	}
	return w.typeName(t) + "{" + strings.Join(parts, ", ") + "}"
}

func (w *script) float(t reflect.Type, f float64) string {
	var call string
	switch {
	case math.IsNaN(f):
		call = "NaN()"
	case math.IsInf(f, 0):
		call = fmt.Sprintf("Inf(%v)", math.Copysign(1, f))
	case f == 0 && math.Signbit(f):
		call = "Copysign(0, -1)"
	default:
		return strconv.FormatFloat(f, 'g', -1, t.Bits())
	}
	if call = w.use("math") + "." + call; t != reflect.TypeFor[float64]() {
		return w.typeName(t) + "(" + call + ")"
	}
	return call
}

// spellsCharacters reports whether k's cells are best written in quotes.
func (w *script) spellsCharacters(k *codec) bool {
	return isInt(k.typ) && (k.Name == "character" || w.Alphabet != "" && k.Max == int64(len(w.Alphabet)-1))
}

// cells returns the items of a literal.
func (w *script) cells(k *codec, codes []int64) string {
	texts := make([]string, len(codes))
	for i, code := range codes {
		v := k.value(code)
		if texts[i] = w.literal(v); w.spellsCharacters(k) {
			texts[i] = strconv.QuoteRune(rune(integerOf(v)))
		} else if v.Kind() == reflect.Struct || v.Kind() == reflect.Array {
			texts[i] = strings.TrimPrefix(texts[i], w.typeName(k.typ))
		}
	}
	return strings.Join(texts, ", ")
}

// A literal lists at most mostSpelled cells, and a loop is tried first from loopFrom.
const mostSpelled, loopFrom = 400, 100

// list defines a slice, an array or a string of type t that holds the cells of v.
func (w *script) list(base string, t reflect.Type, k *codec, v trial.Value) string {
	if t.Kind() == reflect.String {
		need(len(v.Cells) <= mostSpelled)
		return w.define(base, w.typeName(t)+"("+w.text(k, v.Cells)+")")
	}
	if len(v.Cells) > loopFrom && t.Kind() == reflect.Slice && v.Lens == nil {
		if name := w.loop(base, t, k, v); name != "" {
			return name
		}
	}
	need(len(v.Cells) <= mostSpelled)
	return w.define(base, w.typeName(t)+"{"+w.cells(k, v.Cells)+"}")
}

func (w *script) text(k *codec, codes []int64) string {
	text := make([]byte, len(codes))
	for i, code := range codes {
		text[i] = byte(integerOf(k.value(code)))
	}
	return strconv.Quote(string(text))
}

// loop defines a slice by a formula and a few exceptions, or returns "".
func (w *script) loop(base string, t reflect.Type, k *codec, v trial.Value) string {
	if !isNumber(k.typ) {
		return ""
	}
	formula, exceptions := fitFormula(v)
	if formula == "" {
		return ""
	}
	if w.spellsCharacters(k) && k.Name != "character" {
		formula = fmt.Sprintf("%q[%s]", w.Alphabet, formula)
	}
	name := w.define(base, fmt.Sprintf("make(%s, %d)", w.typeName(t), len(v.Cells)))
	w.line("for i := range %s {\n\t%[1]s[i] = %s(%s)\n}", name, w.typeName(k.typ), formula)
	for _, i := range exceptions {
		w.line("%s[%d] = %s", name, i, w.cells(k, v.Cells[i:i+1]))
	}
	return name
}

// fitFormula finds an expression in the flat index i that gives all but a few
// cells of v. It is linear in the row and the column, perhaps modulo the range.
func fitFormula(v trial.Value) (formula string, exceptions []int) {
	least, most := slices.Min(v.Cells), slices.Max(v.Cells)
	if least < math.MinInt32 || most > math.MaxInt32 {
		return "", nil
	}
	// The steps are taken in the middle, since exceptions lie at the ends.
	r, c := max(v.Rows/2-1, 0), max(v.Cols/2-1, 0)
	at := func(r, c int) int64 { return v.Cells[min(r, v.Rows-1)*v.Cols+min(c, v.Cols-1)] }
	for _, modulus := range []int64{0, most - least + 1} {
		reduce, floor := func(n int64) int64 { return n }, int64(0)
		if modulus > 0 {
			reduce, floor = func(n int64) int64 { return (n%modulus + modulus) % modulus }, least
		}
		down, across := reduce(at(r+1, c)-at(r, c)), reduce(at(r, c+1)-at(r, c))
		start := reduce(at(r, c) - floor - int64(r)*down - int64(c)*across)
		exceptions = nil
		for i := 0; i < len(v.Cells) && len(exceptions) <= 8; i++ {
			if v.Cells[i] != floor+reduce(start+int64(i/v.Cols)*down+int64(i%v.Cols)*across) {
				exceptions = append(exceptions, i)
			}
		}
		if len(exceptions) > 8 {
			continue
		}
		term := func(index string, step int64) string {
			if step == 0 {
				return ""
			}
			return strings.TrimSuffix(fmt.Sprintf(" + %s*%d", index, step), "*1")
		}
		switch formula = strconv.FormatInt(start, 10); {
		case v.Cols == 1:
			formula += term("i", down)
		case v.Rows == 1 || down == reduce(across*int64(v.Cols)):
			formula += term("i", across)
		default:
			formula += term(fmt.Sprintf("i/%d", v.Cols), down) + term(fmt.Sprintf("i%%%d", v.Cols), across)
		}
		if modulus > 0 {
			formula = fmt.Sprintf("%d + (%s)%%%d", floor, strings.TrimPrefix(formula, "0 + "), modulus)
		}
		return strings.TrimPrefix(formula, "0 + "), exceptions
	}
	return "", nil
}
