package gotype

import (
	"reflect"
	"slices"
	"strings"
)

// IsInt reports whether t is an integer type.
func IsInt(t reflect.Type) bool { return reflect.Int <= t.Kind() && t.Kind() <= reflect.Uintptr }

// AllInts reports whether each of the types is an integer type.
func AllInts(types []reflect.Type) bool {
	return !slices.ContainsFunc(types, func(t reflect.Type) bool { return !IsInt(t) })
}

// IsNumber reports whether t is an integer or a float type.
func IsNumber(t reflect.Type) bool {
	return IsInt(t) || t.Kind() == reflect.Float32 || t.Kind() == reflect.Float64
}

// IntegerOf returns a value of any integer type.
func IntegerOf(v reflect.Value) int64 {
	if v.CanInt() {
		return v.Int()
	}
	return int64(v.Uint())
}

// Params returns the parameter types of a function, less variadic options.
func Params(fn reflect.Type) []reflect.Type {
	var in []reflect.Type
	for i := range fn.NumIn() {
		if i < fn.NumIn()-1 || !fn.IsVariadic() {
			in = append(in, fn.In(i))
		}
	}
	return in
}

// Results returns the result types of a function, less a trailing error.
func Results(fn reflect.Type) []reflect.Type {
	var out []reflect.Type
	for i := range fn.NumOut() {
		if t := fn.Out(i); t != reflect.TypeFor[error]() || i < fn.NumOut()-1 {
			out = append(out, t)
		}
	}
	return out
}

// Yields returns what an iterator of type t yields, or nil if t is no iterator.
func Yields(t reflect.Type) []reflect.Type {
	if t.Kind() != reflect.Func || !t.CanSeq() && !t.CanSeq2() {
		return nil
	}
	return Params(t.In(0))
}

// Elem returns the element type of a slice, an array, a string or an iter.Seq, or else nil.
func Elem(t reflect.Type) reflect.Type {
	switch t.Kind() {
	case reflect.Slice, reflect.Array:
		return t.Elem()
	case reflect.String:
		return reflect.TypeFor[byte]()
	}
	if yielded := Yields(t); len(yielded) == 1 {
		return yielded[0]
	}
	return nil
}

// HoldsPoints reports whether t is a list or an iterator of pairs of integers.
func HoldsPoints(t reflect.Type) bool {
	if pair := Yields(t); len(pair) == 2 {
		return AllInts(pair)
	}
	point := Elem(t)
	return point != nil && (IsPoint(point) || point.Kind() == reflect.Slice && IsInt(point.Elem()))
}

// A Query is how a built object is asked.
type Query struct {
	Method string // "" if the object is itself a function
	Type   reflect.Type
	index  int // of the method
}

// QueryOf finds the method of t that takes so many arguments and gives one
// result. Of several it prefers one whose name has that word. It may return nil.
func QueryOf(t reflect.Type, arguments int, word string) *Query {
	if t.Kind() == reflect.Func {
		return &Query{Type: t}
	}
	if t.Kind() != reflect.Pointer && t.Kind() != reflect.Interface {
		t = reflect.PointerTo(t)
	}
	var found *Query
	for i := range t.NumMethod() {
		q := &Query{t.Method(i).Name, t.Method(i).Type, i}
		if t.Kind() != reflect.Interface {
			q.Type = reflect.Zero(t).Method(i).Type() // without the receiver
		}
		params := Params(q.Type)
		takesRectangle := arguments == 4 && len(params) == 1 && IsRectangle(params[0])
		fits := (len(params) == arguments || takesRectangle) && len(Results(q.Type)) == 1
		if fits && (found == nil || strings.Contains(strings.ToLower(q.Method), word)) {
			found = q
		}
	}
	return found
}

// On returns the function that asks one object.
func (q *Query) On(built reflect.Value) reflect.Value {
	if q.Method == "" {
		return built
	}
	if built.Kind() != reflect.Pointer && built.Kind() != reflect.Interface {
		built = reflect.NewAt(built.Type(), AddressOf(built))
	}
	return built.Method(q.index)
}

// IsPoint reports whether t is a struct or an array of two integers.
func IsPoint(t reflect.Type) bool {
	if t.Kind() == reflect.Struct {
		return t.NumField() == 2 && IsInt(t.Field(0).Type) && IsInt(t.Field(1).Type)
	}
	return t.Kind() == reflect.Array && t.Len() == 2 && IsInt(t.Elem())
}

// Coordinate returns the type of a point's first coordinate.
func Coordinate(point reflect.Type) reflect.Type {
	if point.Kind() == reflect.Struct {
		return point.Field(0).Type
	}
	return point.Elem()
}

// PointNames returns the names of the two coordinates of a point, which are "" for an array.
func PointNames(t reflect.Type) []string {
	if t.Kind() != reflect.Struct || !IsPoint(t) {
		return []string{"", ""}
	}
	return []string{t.Field(0).Name, t.Field(1).Name}
}

// NewPoint returns a point, or a slice of two integers.
func NewPoint(t reflect.Type, a, b int64) reflect.Value {
	p := reflect.New(t).Elem()
	if t.Kind() == reflect.Slice {
		p.Set(reflect.MakeSlice(t, 2, 2))
	}
	for i, n := range []int64{a, b} {
		part := p.Index
		if t.Kind() == reflect.Struct {
			part = p.Field
		}
		writable(part(i)).Set(reflect.ValueOf(n).Convert(part(i).Type()))
	}
	return p
}

// writable returns a field that can be set even if it is not exported.
func writable(field reflect.Value) reflect.Value {
	return reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()
}
