package bridge

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang/native/debuginfo"
	"github.com/gridlaw/gridlaw/internal/foreign"
)

// Members are the fields in which a type keeps a grid. Each may be nil.
type Members struct {
	Cells, Rows, Cols, Stride, Channels *debuginfo.Field
	Others                              []debuginfo.Field
}

func holdsCells(t *debuginfo.Type) bool {
	if _, isCell := cellOf(t); isCell || t.Kind == debuginfo.Reference {
		return false
	}
	return t.Kind == debuginfo.Array || isPlainGrid(t)
}

func membersOf(t *debuginfo.Type) (m Members) {
	var letters []*debuginfo.Field
	for i := range t.Fields {
		f := &t.Fields[i]
		name := bare(f.Name)
		switch side := axisOf(name); {
		case holdsCells(f.Type) && (m.Cells == nil || cellsName.MatchString(name) && !cellsName.MatchString(bare(m.Cells.Name))):
			m.Cells = f
		case f.Type.Kind != debuginfo.Integer:
		case side == rowAxis && m.Rows == nil:
			m.Rows = f
		case side == colAxis && m.Cols == nil:
			m.Cols = f
		case strideName.MatchString(name):
			m.Stride = f
		case channelsName.MatchString(name), name == "c":
			m.Channels = f
		case letterName.MatchString(name), sideName.MatchString(name), name == "size" && len(t.Fields) == 2:
			letters = append(letters, f)
		}
	}
	if m.Rows == nil && m.Cols == nil && letters != nil {
		m.Rows, m.Cols = letters[0], letters[len(letters)-1]
	}
	for i := range t.Fields {
		if !slices.Contains([]*debuginfo.Field{m.Cells, m.Rows, m.Cols, m.Stride, m.Channels}, &t.Fields[i]) {
			m.Others = append(m.Others, t.Fields[i])
		}
	}
	return m
}

var qualifiers = regexp.MustCompile(`^struct |\w+::|<.*`)

// own describes a grid type of the subject's own, or a pointer or a reference to one.
func (file File) own(t *debuginfo.Type) (arg Arg, ok bool) {
	held := t
	if t.Kind == debuginfo.Pointer || t.Kind == debuginfo.Reference {
		held = t.Elem
	}
	if _, isCell := cellOf(held); isCell || held.Kind != debuginfo.Struct {
		return arg, false
	}
	arg.Type, arg.Indirect = t, held != t
	arg.Shared = arg.Indirect && !t.Const && !t.Moves
	arg.Resizable = arg.Shared
	m := membersOf(held)
	arg.Layout.Name = qualifiers.ReplaceAllString(held.Name, "")
	arg.Layout.Square, arg.Layout.HasSides = m.Rows != nil && m.Rows == m.Cols, m.Cols != nil
	arg.Layout.ChannelBits = m.Channels != nil && file.Count(`\b`+regexp.QuoteMeta(m.Channels.Name)+`( *\+ *7 *\))? *(/ *8|>> *3)\b`) > 0
	if m.Cells != nil && (file.Rust || len(held.Methods) == 0 && !held.Derived) && describeStruct(&arg, held, m) {
		return arg, true
	}
	arg.Passing, arg.Const = foreign.Object, t.Const
	if file.Rust {
		arg.Object = fieldsObject(held, m)
	} else {
		arg.Object = file.classObject(held, m)
	}
	if arg.Object == nil {
		return arg, false
	}
	arg.Object.describe(&arg)
	return arg, true
}

func fieldOf(f *debuginfo.Field) foreign.Field {
	if f == nil {
		return foreign.Field{}
	}
	return foreign.Field{Offset: f.Offset, Size: f.Type.Size}
}

// describeStruct reports whether the type is plain memory, with a pointer to its cells or an array of them.
func describeStruct(arg *Arg, t *debuginfo.Type, m Members) (ok bool) {
	l, cells := &arg.Layout, m.Cells.Type
	if cells.Kind != debuginfo.Pointer && cells.Kind != debuginfo.Array {
		return false
	}
	switch inner := cells.Elem; {
	case cells.Kind == debuginfo.Pointer && inner.Kind == debuginfo.Pointer:
		l.Storage = foreign.RowPointers
		arg.Cell, ok = cellOf(inner.Elem)
	case cells.Kind == debuginfo.Pointer:
		l.Storage = foreign.Cells
		arg.Cell, ok = pointeeOf(inner)
	case inner.Kind == debuginfo.Array:
		l.Storage, l.TableRows, l.TableCols = foreign.Table, cells.Len, inner.Len
		arg.Cell, ok = cellOf(inner.Elem)
	case cells.Len == 0 && arg.Indirect:
		l.Storage = foreign.Table
		arg.Cell, ok = pointeeOf(inner)
	}
	hasSides := m.Rows != nil && m.Cols != nil
	hasContainers := slices.ContainsFunc(m.Others, func(f debuginfo.Field) bool { return f.Type.Kind == debuginfo.Vector })
	if !ok || hasContainers || !hasSides && (l.TableCols == 0 || m.Rows != m.Cols) {
		return false
	}
	arg.Passing, l.Size, l.Assumed = foreign.Struct, t.Size, m.Others != nil
	l.Data = foreign.Field{Offset: m.Cells.Offset}
	l.Rows, l.Cols, l.Stride, l.Channels = fieldOf(m.Rows), fieldOf(m.Cols), fieldOf(m.Stride), fieldOf(m.Channels)
	for _, f := range m.Switches() {
		l.Switches = append(l.Switches, fieldOf(&f))
	}
	arg.Const = cells.Const || l.Storage == foreign.Table && arg.Type.Const // a const struct may point to cells that are not
	arg.Object = &Object{Type: t, Members: m}
	l.Note = m.note(l.Name)
	return true
}

func (m Members) note(name string) string {
	note := fmt.Sprintf("Each %s has its cells in %s", name, m.Cells.Name)
	if m.Rows != nil && m.Cols != nil {
		note += fmt.Sprintf(", with %s rows and %s columns", m.Rows.Name, m.Cols.Name)
	}
	if m.Others != nil {
		note += "; its other fields are zero or empty"
	}
	return note
}

// isImage reports whether its sides are named as those of a picture.
func (m Members) isImage() bool { return m.Cols != nil && pixelSide.MatchString(bare(m.Cols.Name)) }

var orderName = regexp.MustCompile(`trans|order|layout|major|flip|rotat|orient`)

// Switches returns the other fields that may say in which order the cells lie. A grid in which one has changed cannot be read.
func (m Members) Switches() []debuginfo.Field {
	return slices.DeleteFunc(slices.Clone(m.Others), func(f debuginfo.Field) bool {
		cell, ok := cellOf(f.Type)
		return !ok || cell.Count > 0 || f.Type.Kind == debuginfo.Struct || !orderName.MatchString(bare(f.Name))
	})
}
