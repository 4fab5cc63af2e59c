// Package debuginfo reads the functions of C, C++ and Rust, with their types,
// from the DWARF of an object file. What it returns is the same for all three.
package debuginfo

// A Kind is what a type is, once its aliases and qualifiers are taken off.
type Kind int

// The kinds.
const (
	Other Kind = iota
	Void
	Bool
	Integer
	Float
	Enum
	Pointer
	Reference
	Array    // also std::array
	Slice    // &[T], or std::span
	Vector   // Vec, Box<[T]>, std::vector or std::string
	Optional // Option or Result
	Struct   // also a class, a pair or a tuple
)

// A Type is one of the source's.
type Type struct {
	Kind Kind
	// Name spells a type that has one, as the file's own code could.
	Name     string
	Size     int
	Unsigned bool
	Char     bool // the plain one of C

	Elem   *Type
	Const  bool // a pointer, a reference or a slice cannot change its Elem
	Moves  bool // it is an rvalue reference
	Len    int  // of an array; 0 if only a call decides it
	Values []Enumerator

	Fields  []Field
	Methods []*Func // as its declaration lists them
	Derived bool    // it has a base class
}

// A Field is a member of a struct, or a parameter.
type Field struct {
	Name   string
	Type   *Type
	Offset int
}

// An Enumerator is a named value.
type Enumerator struct {
	Name  string
	Value int64
}

// A Func is a function or a method.
type Func struct {
	Name        string // without its scope and its Arguments
	Arguments   string // of a template, as in "<int>"
	TypeArgs    []*Type
	Scope       string // as in "ns::Matrix<int>::"
	Owner       *Type  // of a method
	HasThis     bool   // it is a C++ method that is not static
	ConstThis   bool
	Constructor bool
	Params      []Field
	Result      *Type
	File        string
	Line        int
}

// Target returns what a reference refers to, or else t.
func (t *Type) Target() *Type {
	if t.Kind == Reference {
		return t.Elem
	}
	return t
}

// Held returns what a parameter is, or points or refers to.
func (t *Type) Held() *Type {
	if t.Kind == Pointer {
		return t.Elem
	}
	return t.Target()
}
