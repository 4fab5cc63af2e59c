package native

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang/mode"
	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang/native/debuginfo"
	"github.com/gridlaw/gridlaw/internal/foreign"
)

// modes returns fn in each of its modes. text is its source.
func (fn *function) modes(text string) (all []*function) {
	open := fn.open()
	evidence := mode.Function{Doc: fn.doc(), Text: strings.ReplaceAll(text, "::", "."), Constants: fn.constantNamed}
	evidence.Text = matchArm.ReplaceAllString(evidence.Text, "case $1:")
	for _, i := range open {
		arg := fn.calls[0].Args[i]
		p := mode.Param{Name: arg.Name}
		if arg.Passing == foreign.Value {
			p.Type, p.Constants = modeType(arg.Type.Target(), isRust(fn.file.path)), enumerators(arg.Type.Target())
			p.Kind = arg.Type.Target().Name
		}
		evidence.Params = append(evidence.Params, p)
	}
	for _, m := range mode.Find(evidence) {
		fixed := *fn
		fixed.mode, fixed.fixed = m, map[int]float64{}
		for _, v := range m {
			if number, ok := fn.number(fn.calls[0].Args[open[v.Index]].Type.Target(), v.Expr); ok {
				fixed.fixed[open[v.Index]] = number
			}
		}
		if len(fixed.fixed) == len(m) {
			all = append(all, &fixed)
		}
	}
	return all
}

// matchArm finds the patterns of Rust's match, which package mode knows as cases.
var matchArm = regexp.MustCompile(`(?m)^[ \t]*([-\w.'| ]+?) *=>`)

func modeType(t *debuginfo.Type, rust bool) mode.Type {
	switch {
	case t.Kind == debuginfo.Bool:
		return mode.Bool
	case t.Name == "char":
		return mode.String
	case t.Kind == debuginfo.Integer && !rust: // it may be a flag
		return mode.Untyped
	case t.Kind == debuginfo.Integer, t.Kind == debuginfo.Enum, t.Kind == debuginfo.Float:
		return mode.Number
	}
	return mode.Unfit
}

// countsValues matches an enumerator that only says how many others there are.
var countsValues = regexp.MustCompile(`(?i)(^|_)(count|max|last|num)(_|$)|[a-z](Count|Max|Last)$`)

// enumerators returns a name for each value of an enum.
func enumerators(t *debuginfo.Type) (names []string) {
	for i, e := range t.Values {
		isFirst := slices.IndexFunc(t.Values, func(other debuginfo.Enumerator) bool { return other.Value == e.Value }) == i
		if isFirst && (i < len(t.Values)-1 || !countsValues.MatchString(e.Name)) {
			names = append(names, e.Name)
		}
	}
	return names
}

func (fn *function) constantNamed(name string) []string {
	if _, ok := fn.file.text.Value(name); ok {
		return []string{name}
	}
	return nil
}

// number returns the value that a mode's expression has as a t, if it has one.
func (fn *function) number(t *debuginfo.Type, expr string) (float64, bool) {
	if a, b, isUnion := strings.Cut(expr, "|"); isUnion {
		first, ok := fn.number(t, a)
		second, alsoOK := fn.number(t, b)
		return float64(int64(first) | int64(second)), ok && alsoOK && !isRust(fn.file.path)
	}
	if i := slices.IndexFunc(t.Values, func(e debuginfo.Enumerator) bool { return e.Name == expr }); i >= 0 {
		return float64(t.Values[i].Value), true
	}
	if n, ok := fn.file.text.Value(expr); ok {
		return float64(n), true
	}
	switch text, err := strconv.Unquote(expr); {
	case err == nil:
		return float64((text + "\x00")[0]), len(text) == 1
	case expr == "true":
		return 1, true
	case expr == "false":
		return 0, true
	}
	n, err := strconv.ParseFloat(expr, 64)
	fits := t.Kind == debuginfo.Float || n == float64(int64(n)) && (n >= 0 || !t.Unsigned) && (t.Size > 1 || n < 128 || n < 256 && t.Unsigned)
	return n, err == nil && fits
}
