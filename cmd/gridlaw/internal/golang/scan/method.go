package scan

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/golang/source"
)

// method gives f the instances of m, each a plain function that provides its
// own receiver. It returns the constructor that they use, if any.
func (s *scanner) method(f *Func, m *types.Func) (used types.Object) {
	named := namedOf(m.Signature().Recv().Type())
	if named == nil {
		return nil
	}
	named = named.Origin()
	f.Name = named.Obj().Name() + "." + m.Name()
	for _, args := range s.typeArguments(f, named.Obj().Name(), named.TypeParams(), named.Obj().Pos()) {
		obj, _, _ := types.LookupFieldOrMethod(args.typ, true, s.pkg, m.Name())
		bound, ok := obj.(*types.Func)
		if !ok {
			continue
		}
		c := caller{s, f, m.Name(), named.Obj().Name() + args.list, bound.Signature()}
		makers := s.makers(named, args)
		var instance Instance
		switch {
		case !s.facts[m].receiver && c.method.Params().Len() > 0:
			instance = c.value()
		case isGrid(named) && !c.asks(makers):
			instance = c.expression()
		case len(makers) == 0 && s.startsFromZero(m, named):
			instance = c.fresh(maker{expr: "new(" + c.receiver + ")"})
		}
		for _, maker := range makers {
			if instance.Expr == "" {
				instance, used = c.fresh(maker), maker.obj
			}
		}
		if instance.Cell = args.cell; instance.Expr != "" {
			f.Instances = append(f.Instances, instance)
		}
	}
	return used
}

// startsFromZero reports whether m sets each field of its receiver that it
// relies on. If not, a zero receiver could make correct code look wrong.
func (s *scanner) startsFromZero(m *types.Func, receiver *types.Named) bool {
	fields, ok := receiver.Underlying().(*types.Struct)
	if !ok {
		return false
	}
	var reads, writes []types.Object
	for _, f := range s.reach(m) {
		reads, writes = append(reads, f.reads...), append(writes, f.writes...)
	}
	for field := range fields.Fields() {
		same := func(obj types.Object) bool { return obj != nil && obj.Pos() == field.Pos() }
		_, isArray := field.Type().Underlying().(*types.Array)
		unknown := field.Type().Underlying() == types.Typ[types.Invalid] // such as a mutex
		if !isArray && !unknown && slices.ContainsFunc(reads, same) && !slices.ContainsFunc(writes, same) {
			return false
		}
	}
	return true
}

// namedOf returns the T of T or *T.
func namedOf(t types.Type) *types.Named {
	if p, ok := types.Unalias(t).(*types.Pointer); ok {
		t = p.Elem()
	}
	named, _ := types.Unalias(t).(*types.Named)
	return named
}

func isGrid(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Slice, *types.Array:
		return true
	}
	return false
}

func isInteger(v *types.Var) bool {
	basic, ok := v.Type().Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsInteger != 0
}

func allIntegers(vars []*types.Var) bool {
	return !slices.ContainsFunc(vars, func(v *types.Var) bool { return !isInteger(v) })
}

var errorType = types.Universe.Lookup("error").Type()

// A maker is a way to make a receiver.
type maker struct {
	expr   string       // the constructor, or the whole expression if there is none
	obj    types.Object // the constructor
	params []*types.Var
	fails  bool // it returns an error too
}

func (m maker) takesGrid() bool {
	return slices.ContainsFunc(m.params, func(p *types.Var) bool { return isGrid(p.Type()) || isImage(p.Type()) })
}

// makers returns the constructors of a type, those that take a grid first.
func (s *scanner) makers(named *types.Named, args instantiation) []maker {
	var all []maker
	for _, name := range s.pkg.Scope().Names() {
		fn, ok := s.pkg.Scope().Lookup(name).(*types.Func)
		if !ok || !source.IsConstructor(name) {
			continue
		}
		results := fn.Signature().Results()
		fails := results.Len() == 2 && results.At(1).Type() == errorType
		if results.Len() != 1 && !fails {
			continue
		}
		if made := namedOf(results.At(0).Type()); made == nil || made.Origin() != named {
			continue
		}
		if signature, ok := s.eval(name+args.list, token.NoPos).(*types.Signature); ok {
			all = append(all, maker{name + args.list, fn, fixedParams(signature), fails})
		}
	}
	rank := func(m maker) int {
		switch {
		case m.takesGrid():
			return 0
		case len(m.params) == 0:
			return 1
		}
		return 2
	}
	slices.SortStableFunc(all, func(a, b maker) int { return rank(a) - rank(b) })
	return all
}

// fixedParams returns the parameters of a function, less variadic options.
func fixedParams(signature *types.Signature) []*types.Var {
	params := slices.Collect(signature.Params().Variables())
	if signature.Variadic() {
		return params[:len(params)-1]
	}
	return params
}

// A caller writes functions that call one method.
type caller struct {
	*scanner
	f        *Func
	name     string
	receiver string // its type
	method   *types.Signature
}

func function(params []*types.Var, results ...*types.Var) *types.Signature {
	return types.NewSignatureType(nil, nil, nil, types.NewTuple(params...), types.NewTuple(results...), false)
}

func unnamed(t types.Type) *types.Var { return types.NewParam(token.NoPos, nil, "", t) }

func (c caller) results() []*types.Var {
	var results []*types.Var
	for v := range c.method.Results().Variables() {
		results = append(results, unnamed(v.Type()))
	}
	return results
}

// asks reports whether the method puts a question to a table that a constructor
// builds from a grid. Such a table may have a grid's type, yet is not the grid.
func (c caller) asks(makers []maker) bool {
	return len(makers) > 0 && makers[0].takesGrid() && c.method.Params().Len() > 0 &&
		c.method.Results().Len() > 0 && !isGrid(c.method.Results().At(0).Type())
}

// value is for a method that ignores its receiver.
func (c caller) value() Instance {
	return Instance{Expr: "new(" + c.receiver + ")." + c.name, signature: function(fixedParams(c.method), c.results()...)}
}

// expression is for a method whose receiver is the grid.
func (c caller) expression() Instance {
	receiver := c.receiver
	if _, ok := c.method.Recv().Type().(*types.Pointer); ok {
		receiver = "(*" + receiver + ")"
	}
	params := append([]*types.Var{c.method.Recv()}, fixedParams(c.method)...)
	return Instance{Expr: receiver + "." + c.name, signature: function(params, c.results()...)}
}

// fresh makes a new receiver for each call, since a receiver that is meant for
// one use may keep state. It returns no instance if m leads to no calling form.
func (c caller) fresh(m maker) Instance {
	own, results := fixedParams(c.method), c.results()
	params := slices.Concat(m.params, own)
	switch {
	case len(m.params) == 0 && len(own) > 0:
	case m.takesGrid() && len(results) > 0 && results[0].Type() != errorType: // a change might be made to a copy
	case len(m.params) > 0 && len(own) == 2 && allIntegers(params): // made from its sides, and asked about a cell
		params = slices.Concat(own, m.params)
	default:
		return Instance{}
	}
	names := map[*types.Var]string{}
	for i, p := range params {
		names[p] = p.Name()
		if taken := func(q *types.Var) bool { return q.Name() == p.Name() }; slices.ContainsFunc(params[:i], taken) || c.reserved(p.Name()) {
			names[p] = fmt.Sprint("arg", i)
		}
	}
	list := func(vars []*types.Var) string {
		var list []string
		for _, v := range vars {
			list = append(list, names[v])
		}
		return strings.Join(list, ", ")
	}
	made := m.expr
	if m.obj != nil {
		made += "(" + list(m.params) + ")"
	}
	body := "receiver := " + made + "; "
	if m.fails {
		// Nothing else can carry the error out, if the method returns none.
		body = "receiver, err := " + made + "; if err != nil { panic(err) }; "
	}
	if len(results) > 0 {
		body += "return "
	}
	body += "receiver." + c.name + "(" + list(own) + ")"

	var renamed []*types.Var
	for _, p := range params {
		renamed = append(renamed, types.NewParam(token.NoPos, nil, names[p], p.Type()))
	}
	signature := function(renamed, results...)
	return Instance{Expr: c.spell(c.f, signature) + " { " + body + " }", signature: signature}
}

// reserved reports whether a parameter of that name would upset a function written by fresh.
func (c caller) reserved(name string) bool {
	return slices.Contains([]string{"", "_", "receiver", "err", "new", "panic"}, name) || strings.HasPrefix(c.receiver+"[", name+"[")
}
