// Package outline finds in the text of C, C++ and Rust what debug information
// leaves out: which templates and prototypes there are, comments, and constants.
// It knows brackets and a few keywords. The compiler has the last word.
package outline

import (
	"regexp"
	"slices"
	"strings"
)

// A File is the outline of one.
type File struct {
	Text      string
	Functions []*Function
	// Count counts the matches of a regular expression in Text, and CountSpaceless in Text without its spaces.
	Count, CountSpaceless func(expr string) int

	rust        bool
	lines       []string
	byName      map[string][]*Function
	tokens      tokens
	definitions map[string]tokens // of constants, macros and functions
}

// A Function is a definition or a prototype.
type Function struct {
	Name              string
	First, Line, Last int // the lines of its start, its name and its end
	Params            []Param
	Prototype         bool
	Private           bool     // it is not for other files to call
	Modules           []string // namespaces or modules, within the file
	Owner             string   // the class, or what an impl is for, as the source spells it
	Generics          []Generic
	Sealed            bool // nothing may derive from its class
	OwnerGenerics     []Generic
	ModuleEnd         int // the offset at which its module ends

	body tokens
}

// A Param is a parameter. Its Name may be "".
type Param struct {
	Name, Text string // the Text has no default value

	tokens tokens
}

// A Generic is a parameter of a template.
type Generic struct {
	Name       string
	Number     bool
	HasDefault bool
}

// IsGeneric reports whether the function must be instantiated.
func (f *Function) IsGeneric() bool { return len(f.Generics)+len(f.OwnerGenerics) > 0 }

// A scope is where a declaration stands.
type scope struct {
	modules  []string
	owner    string
	sealed   bool
	private  bool
	generics []Generic
	end      int
}

// Read outlines a text.
func Read(text string, rust bool) *File {
	f := &File{Text: text, rust: rust, definitions: map[string]tokens{}}
	var directives []string
	f.tokens, directives = scan(text, rust)
	f.define(directives)
	f.declarations(f.tokens, scope{end: len(text)})
	f.Count, f.CountSpaceless = counter(text), counter(strings.ReplaceAll(text, " ", ""))
	f.lines, f.byName = strings.SplitAfter(text, "\n"), map[string][]*Function{}
	for _, fn := range f.Functions {
		f.byName[fn.Name] = append(f.byName[fn.Name], fn)
	}
	return f
}

// declarations reads those of one scope. A head is what stands before a body or a semicolon.
func (f *File) declarations(ts tokens, in scope) {
	start := 0
	for i := 0; i < len(ts); i++ {
		head := ts[start:i]
		switch ts[i].text {
		case "(", "[":
			i = ts.closing(i)
		case ":":
			if !f.rust && slices.Contains([]string{"public", "private", "protected"}, ts.at(i-1)) {
				start, in.private = i+1, ts.at(i-1) != "public"
			}
		case ";", "}":
			if fn := f.function(head, in); fn != nil && !f.rust {
				fn.Prototype, fn.Last = true, ts[i].line
				f.Functions = append(f.Functions, fn)
			}
			start = i + 1
		case "{":
			body := ts[i : ts.closing(i)+1]
			i += len(body) - 1
			if f.enter(head, body, in) {
				start = i + 1
			}
		}
	}
}

// enter reads a body, and reports whether it ends its declaration.
func (f *File) enter(head, body tokens, in scope) bool {
	if fn := f.function(head, in); fn != nil {
		if last := head.at(len(head) - 1); !f.rust && head.index(":") >= 0 && (isName(last) || last == ">") {
			return false // a member's initializer
		}
		fn.body, fn.Last = body, body[len(body)-1].line
		f.Functions = append(f.Functions, fn)
		f.definitions[fn.Name] = slices.Concat(f.definitions[fn.Name], body)
		return true
	}
	inner, ok := cScope(head, in)
	if f.rust {
		inner, ok = rustScope(head, in, body[len(body)-1].start)
	}
	if ok {
		f.declarations(body.inside(0), inner)
	}
	return ok || head.index("=") < 0
}

func (f *File) function(head tokens, in scope) *Function {
	fn := &Function{Modules: in.modules, Owner: in.owner, Sealed: in.sealed, Private: in.private, OwnerGenerics: in.generics, ModuleEnd: in.end}
	read := fn.readC
	if f.rust {
		read = fn.readRust
	}
	if len(head) == 0 || !read(head) {
		return nil
	}
	fn.First = head[0].line
	return fn
}

// At returns the function of that name that stands at a line, or nil.
func (f *File) At(name string, line int) *Function {
	for _, fn := range f.byName[name] {
		if fn.First <= line && line <= fn.Last {
			return fn
		}
	}
	return nil
}

// Body returns the text of a function's body, without its comments.
func (f *Function) Body() string { return f.body.String() }

var (
	lastComment  = regexp.MustCompile(`(?:/\*(?:[^*]|\*+[^*/])*\*+/|(?m:^[ \t]*//.*\n?)+)[ \t\r]*\n?$`)
	commentMarks = regexp.MustCompile(`(?m)^[ \t]*(?:/\*+!?|//[/!]?|\*+/?) ?|\*+/`)
)

// docLines bounds the search for the start of a comment.
const docLines = 60

// Doc returns the comment that ends just above a line.
func (f *File) Doc(line int) string {
	end := max(min(line, len(f.lines))-1, 0)
	above := strings.Join(f.lines[max(end-docLines, 0):end], "")
	return strings.TrimSpace(commentMarks.ReplaceAllString(lastComment.FindString(above), ""))
}

// Defines reports whether the file seems to define a function or a variable of that name.
func (f *File) Defines(name string) bool {
	isIt := func(fn *Function) bool {
		return !fn.Prototype && (fn.Name == name || strings.HasSuffix(fn.Owner, name))
	}
	variable := regexp.MustCompile(`(?m)^\w[^(\n=]*\b`+regexp.QuoteMeta(name)+`\b[^(\n=]*[=;]`).FindAllString(f.Text, -1)
	return slices.ContainsFunc(f.Functions, isIt) || slices.ContainsFunc(variable, func(line string) bool { return !strings.HasPrefix(line, "extern") })
}
