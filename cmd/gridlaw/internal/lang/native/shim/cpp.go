package shim

import (
	"fmt"
	"strings"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang/native/bridge"
	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang/native/debuginfo"
	"github.com/gridlaw/gridlaw/internal/foreign"
)

// A writer collects statements.
type writer struct{ strings.Builder }

func (w *writer) line(format string, args ...any) { fmt.Fprintf(w, format+"\n", args...) }

// Cpp returns the entries for some calls, to follow the audited file.
func Cpp(calls []*bridge.Call) string {
	var w writer
	w.line("#include \"gridlaw.h\"\n#include \"shim.hpp\"")
	for _, c := range calls {
		w.line("extern \"C\" __attribute__((visibility(\"default\"))) void %s(gridlaw_slot *s) { gridlaw::run([s] {", c.Symbol)
		var args []string
		for i, arg := range c.Args {
			args = append(args, w.cppArgument(i, arg))
		}
		w.cppCall(c, args)
		for i, arg := range c.Args {
			if arg.Shared && arg.Passing >= foreign.List {
				w.cppEmit(i, arg, fmt.Sprint("a", i))
			}
		}
		w.cppResult(c)
		w.line("}); }")
	}
	return w.String()
}

// cppType spells a type so that a name may follow it.
func cppType(t *debuginfo.Type) string {
	constant := ""
	if t.Const {
		constant = " const"
	}
	switch {
	case t.Kind == debuginfo.Struct || t.Kind == debuginfo.Enum:
		return "::" + t.Name
	case t.Name != "":
		return t.Name
	case t.Kind == debuginfo.Array:
		return fmt.Sprintf("gridlaw::same<%s[%d]>", cppType(t.Elem), t.Len)
	}
	return cppType(t.Elem) + constant + " *"
}

// cppArgument builds argument i if need be, and returns the expression that passes it.
func (w *writer) cppArgument(i int, arg bridge.Arg) string {
	t, name := arg.Type, fmt.Sprint("a", i)
	switch {
	case arg.Passing == foreign.List:
		w.line("auto %s = gridlaw::list<%s>(s[%d].data, s[%[3]d].cols);", name, cppType(t.Held()), i)
	case arg.Passing == foreign.Lists:
		w.line("auto %s = gridlaw::lists<%s>(s[%d]);", name, cppType(t.Held()), i)
	case arg.Passing == foreign.Object:
		w.cppObject(i, arg.Object)
	case t.Target().Kind == debuginfo.Slice:
		return fmt.Sprintf("%s(static_cast<%s *>(s[%d].data), s[%[3]d].cols)", t.Target().Name, cppType(t.Target().Elem), i)
	case t.Kind == debuginfo.Pointer, t.Kind == debuginfo.Reference && t.Elem.Kind != debuginfo.Pointer:
		w.line("auto &%s = *static_cast<%s *>(s[%d].data);", name, strings.Replace(cppType(t.Elem), "void", "char", 1), i)
	case t.Kind == debuginfo.Reference:
		w.line("auto %s = static_cast<%s>(s[%d].data);", name, cppType(t.Elem), i)
	default:
		w.line("auto &%s = *static_cast<%s *>(s[%d].data);", name, cppType(t), i)
	}
	switch {
	case t.Kind == debuginfo.Pointer:
		return fmt.Sprintf("static_cast<%s>(&%s)", cppType(t), name)
	case t.Kind == debuginfo.Reference && t.Const:
		return fmt.Sprintf("static_cast<%s const &>(%s)", cppType(t.Elem), name)
	case t.Kind == debuginfo.Reference && !t.Moves:
		return name
	case arg.Passing == foreign.Object && !t.Moves: // it may have a copy constructor alone, or none that is deep
		return name
	}
	return fmt.Sprintf("static_cast<%s &&>(%s)", cppType(t.Target()), name)
}

// cppConstruct declares argument i, of the sides in its slot.
func (w *writer) cppConstruct(i int, o *bridge.Object) {
	var args []string
	for j, input := range o.Inputs {
		t := cppType(o.New.Params[j].Type.Target())
		w.line("auto a%d_%d = %s;", i, j, map[bridge.Input]string{
			bridge.Zero:     fmt.Sprintf("gridlaw::same<%s>()", t),
			bridge.Rows:     fmt.Sprintf("static_cast<%s>(s[%d].rows)", t, i),
			bridge.Cols:     fmt.Sprintf("static_cast<%s>(s[%d].cols)", t, i),
			bridge.Channels: fmt.Sprintf("static_cast<%s>(s[%d].samples)", t, i),
			bridge.Cells:    fmt.Sprintf("gridlaw::same<%s>(); gridlaw::fill_list(a%d_%d, s[%[2]d])", t, i, j),
			bridge.Lines:    fmt.Sprintf("gridlaw::same<%s>(); gridlaw::fill_lists(a%d_%d, s[%[2]d])", t, i, j),
		}[input])
		if o.New.Params[j].Type.Moves {
			args = append(args, fmt.Sprintf("static_cast<%s &&>(a%d_%d)", t, i, j))
		} else {
			args = append(args, fmt.Sprintf("a%d_%d", i, j))
		}
	}
	if args == nil {
		w.line("%s a%d{};", cppType(o.Type), i)
	} else {
		w.line("%s a%d(%s);", cppType(o.Type), i, strings.Join(args, ", "))
	}
}

// cppTryStore declines every case unless the constructor lays out the store as
// it will be filled. Sides of 5 and 7 show a border, padding, channels and the order of lines.
func (w *writer) cppTryStore(i int, o *bridge.Object) {
	w.line("{ const long slot = %d; const gridlaw_slot given = s[slot]; s[slot].rows = 5; s[slot].cols = %d;", i, map[bool]int{false: 7, true: 5}[o.IsSquare()])
	w.cppConstruct(i, o)
	suits := fmt.Sprintf("suits_list(g.%s, s[slot], gridlaw::length(s[slot]))", o.Cells.Name)
	switch cells := o.Cells.Type; {
	case o.Nested:
		suits = fmt.Sprintf("suits_lists(g.%s, s[slot])", o.Cells.Name)
	case cells.Kind == debuginfo.Pointer && cells.Elem.Kind == debuginfo.Pointer:
		suits = fmt.Sprintf("suits_block(g.%s, s[slot].rows)", o.Cells.Name)
	case cells.Kind == debuginfo.Pointer:
		suits = fmt.Sprintf("suits_block(g.%s, s[slot].rows * s[slot].cols)", o.Cells.Name)
	case o.Stride != nil: // it may count bytes
		suits += fmt.Sprintf(" || gridlaw::suits_list(g.%s, s[slot], g.%s)", o.Cells.Name, o.Stride.Name)
	}
	w.line("auto &g = a%d; const bool suits = (gridlaw::%s) && (!given.by_columns || long(%s) == 5);", i, suits, o.Height)
	w.line("s[slot] = given; if (!suits) return gridlaw_decline(); }")
}

// cppObject builds a grid of the subject's own type, and proves it.
func (w *writer) cppObject(i int, o *bridge.Object) {
	if o.MakesStore() {
		w.cppTryStore(i, o)
	}
	w.cppConstruct(i, o)
	w.line("{ auto &g = a%d; const long slot = %[1]d;", i)
	cell := cppType(o.Cell)
	switch {
	case o.TakesCells():
	case o.Set != "":
		w.line("for (long r = 0; r < s[slot].rows; r++) for (long c = 0; c < s[slot].cols; c++) { auto v = gridlaw::cell<%s>(s[slot], r, c); %s; }", cell, o.Set)
	default:
		if o.Stride != nil && !o.Nested && o.MakesStore() {
			w.line("if (!gridlaw::fill_padded(g.%s, s[slot], g.%s))", o.Cells.Name, o.Stride.Name)
		}
		w.line("{ gridlaw::%s(g.%s, s[slot]);", map[bool]string{false: "fill_list", true: "fill_lists"}[o.Nested], o.Cells.Name)
		for _, side := range sidesOf(o.Members, "s[slot]") {
			w.line("g.%s = %s;", side.field, side.value)
		}
		w.line("}")
	}
	if o.Get != "" {
		w.line("if (!gridlaw::holds<%s>(s[slot], %s, %s, [&](long r, long c) -> %[1]s { return %[4]s; })) return gridlaw_decline();", cell, o.Height, o.Width, o.Get)
	}
	w.line("}")
}

// A setting is the value of one of an object's integers.
type setting struct{ field, value string }

func sidesOf(m bridge.Members, slot string) (all []setting) {
	add := func(f *debuginfo.Field, value string) {
		if f != nil {
			all = append(all, setting{f.Name, strings.ReplaceAll(value, "@", slot)})
		}
	}
	if m.Rows != m.Cols {
		add(m.Rows, "@.rows")
	}
	add(m.Cols, "@.cols")
	add(m.Stride, "(@.cols * @.samples)")
	add(m.Channels, "@.samples")
	return all
}

func (w *writer) cppCall(c *bridge.Call, args []string) {
	callee := "::" + c.Scope + c.Name
	switch {
	case c.OnGrid:
		callee, args = args[0]+"."+c.Name, args[1:]
	case c.HasThis && c.Maker != nil && len(c.Maker.Params) > 0:
		built := len(c.Maker.Params)
		w.line("gridlaw_enter();\n%s receiver(%s);", cppType(c.Owner), strings.Join(args[:built], ", "))
		callee, args = "receiver."+c.Name, args[built:]
	case c.HasThis: // it may hold tables too large for the stack
		w.line("struct Holder { %s *receiver; ~Holder() { delete receiver; } } holder{new %[1]s()};", cppType(c.Owner))
		callee = "holder.receiver->" + c.Name
	}
	call := fmt.Sprintf("%s%s(%s)", callee, c.Arguments, strings.Join(args, ", "))
	if c.Returned.Passing != foreign.Nothing {
		call = "auto &&result = " + call
	}
	w.line("gridlaw_enter();\n%s;\ngridlaw_leave();", call)
}

func (w *writer) cppResult(c *bridge.Call) {
	last, result := len(c.Args), c.Returned
	switch {
	case result.Passing == foreign.Nothing:
	case result.Passing == foreign.Object:
		w.line("auto *returned = %sresult;", map[bool]string{false: "&"}[result.Type.Kind == debuginfo.Pointer])
		w.line("if (!returned) return gridlaw_refuse(\"a null pointer\", 14);")
		for i, arg := range c.Args {
			if arg.Passing == foreign.Object && arg.Object.Type == result.Object.Type {
				w.line("if (returned == &a%d) { s[%d].samples = %d; return; }", i, last, i+1)
			}
		}
		w.cppEmit(last, result, "*returned")
	case result.Passing >= foreign.List:
		w.cppEmit(last, result, "result")
	case result.Passing == foreign.Struct && result.Type.Kind == debuginfo.Reference:
		w.line("gridlaw::emit_value(%d, &result);", last)
	default:
		w.line("gridlaw::emit_value(%d, result);", last)
	}
}

func (w *writer) cppEmit(slot int, arg bridge.Arg, value string) {
	o := arg.Object
	if arg.Passing != foreign.Object {
		w.line("gridlaw::%s(%d, %s);", map[bool]string{false: "emit_list", true: "emit_lists"}[arg.Passing == foreign.Lists], slot, value)
		return
	}
	w.line("{ auto &g = const_cast<%s &>(%s); const long slot = %d;", cppType(o.Type), value, slot)
	for _, f := range o.Switches() {
		if o.Get == "" {
			w.line("if (static_cast<long>(g.%s)) return gridlaw_decline();", f.Name)
		}
	}
	w.line("s[slot].rows = %s; s[slot].cols = %s; s[slot].stride = 0;", o.Height, o.Width)
	switch {
	case o.Get != "":
		w.line("gridlaw::emit_grid<%s>(s, slot, [&](long r, long c) -> %[1]s { return %s; });", cppType(o.Cell), o.Get)
	case o.Nested:
		w.line("gridlaw::emit_lists(slot, g.%s);", o.Cells.Name)
	case o.Stride != nil:
		w.line("s[slot].stride = g.%s * sizeof g.%s[0]; gridlaw::emit_list(slot, g.%[2]s);", o.Stride.Name, o.Cells.Name)
	default:
		w.line("gridlaw::emit_list(slot, g.%s);", o.Cells.Name)
	}
	w.line("}")
}
