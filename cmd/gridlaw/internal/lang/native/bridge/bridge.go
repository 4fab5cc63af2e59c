// Package bridge decides how each parameter of a native function crosses from
// Go. Which role it plays is left to the proposer, as in every language.
package bridge

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang/native/debuginfo"
	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang/native/outline"
	"github.com/gridlaw/gridlaw/internal/foreign"
)

// A Call is one instance of a function, ready for a shim.
type Call struct {
	*debuginfo.Func
	Source *outline.Function // nil if a macro wrote it
	Symbol string

	Args     []Arg
	Returned Arg
	// A method is called on its first Arg if OnGrid is set. Otherwise each call gets a
	// new receiver, which Maker, if there is one, makes of the first Args.
	OnGrid bool
	Maker  *debuginfo.Func

	byColumns bool // its grid type may keep each column together
}

// An Arg is a parameter or a result, as both sides see it.
type Arg struct {
	foreign.Param
	Type   *debuginfo.Type
	Object *Object
}

// A File is the setting of some functions.
type File struct {
	*outline.File
	Rust bool
	// Named returns a function with the names of its parameters, which a mere declaration lacks.
	Named func(*debuginfo.Func) *debuginfo.Func
}

// Describe returns how to call f, or why that cannot be done.
func (file File) Describe(f *debuginfo.Func, source *outline.Function) (*Call, error) {
	c := &Call{Func: f, Source: source}
	params, err := file.receive(c)
	if err != nil {
		return nil, err
	}
	for _, p := range params {
		arg, ok := file.argument(p.Type, params)
		if !ok {
			return nil, fmt.Errorf("gridlaw cannot make its parameter %s, of type %s", p.Name, Spell(p.Type))
		}
		arg.Name, arg.Spelling = p.Name, p.Name
		c.Args = append(c.Args, arg)
	}
	var ok bool
	if c.Returned, ok = file.result(f.Result); !ok {
		return nil, fmt.Errorf("gridlaw cannot read its result, of type %s", Spell(f.Result))
	}
	c.findSides()
	c.rename()
	c.deriveOthers()
	file.shapeGrids(c)
	c.byColumns = file.mayBeColumnMajor(c)
	return c, nil
}

// receive settles the receiver of c, and returns all that a call is given.
func (file File) receive(c *Call) ([]debuginfo.Field, error) {
	params := c.Params
	self := debuginfo.Field{Name: "this", Type: &debuginfo.Type{Kind: debuginfo.Reference, Elem: c.Owner, Const: c.ConstThis}}
	switch {
	case file.Rust && len(params) > 0 && params[0].Name == "self":
		self, params = params[0], params[1:]
	case !c.HasThis:
		return params, nil
	}
	owner := self.Type.Target()
	takesGrid := slices.ContainsFunc(params, func(p debuginfo.Field) bool { return isPlainGrid(p.Type) })
	_, answers := cellOf(c.Result)
	if maker := file.maker(owner, isPlainGrid); maker != nil && answers && len(params) > 0 && !takesGrid {
		c.Maker = maker
		return slices.Concat(maker.Params, params), nil
	}
	if _, isGrid := file.argument(self.Type, nil); isGrid && (!takesGrid || owner.Kind != debuginfo.Struct) {
		c.OnGrid = true
		return append([]debuginfo.Field{self}, params...), nil
	}
	c.Maker = file.maker(owner, nil)
	isBuilt := slices.ContainsFunc(owner.Methods, func(m *debuginfo.Func) bool { return m.Constructor }) || file.Rust && owner.Size > 0
	if c.Maker == nil && isBuilt || !takesGrid && len(owner.Fields) > 0 {
		return nil, fmt.Errorf("gridlaw finds no way to build a %s and read its cells", Spell(owner))
	}
	return params, nil
}

// maker returns a constructor whose first parameter is as wanted, or with nil one that has none.
func (file File) maker(t *debuginfo.Type, wanted func(*debuginfo.Type) bool) *debuginfo.Func {
	for _, m := range t.Methods {
		makes := m.Constructor || file.Rust && m.Name == "new" && m.Result == t
		if makes && (wanted == nil && len(m.Params) == 0 || wanted != nil && len(m.Params) > 0 && wanted(m.Params[0].Type)) {
			return file.Named(m)
		}
	}
	return nil
}

func isPlainGrid(t *debuginfo.Type) bool {
	arg, ok := plain(t, false)
	return ok && arg.Passing != foreign.Value
}

// Instance returns the call as a worker is told it.
func (c *Call) Instance() foreign.Instance {
	instance := foreign.Instance{Symbol: c.Symbol, Result: c.Returned.Param}
	for _, arg := range c.Args {
		instance.Params = append(instance.Params, arg.Param)
		instance.HasLengths = instance.HasLengths || arg.Type.Kind == debuginfo.Slice
	}
	return instance
}

// Cell returns that of its first grid, or the zero Cell.
func (c *Call) Cell() foreign.Cell {
	if i := slices.IndexFunc(c.Args, Arg.IsGrid); i >= 0 {
		return c.Args[i].Cell
	}
	return foreign.Cell{Kind: reflect.Invalid}
}

// Spell writes a type for a message.
func Spell(t *debuginfo.Type) string {
	switch {
	case t.Name != "":
		return t.Name
	case t.Kind == debuginfo.Pointer:
		return Spell(t.Elem) + "*"
	case t.Kind == debuginfo.Reference:
		return Spell(t.Elem) + "&"
	case t.Kind == debuginfo.Array:
		return Spell(t.Elem) + "[]"
	}
	return "(unnamed)"
}
