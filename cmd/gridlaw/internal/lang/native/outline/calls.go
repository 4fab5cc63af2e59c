package outline

import (
	"iter"
	"slices"
	"strings"
)

// Tokens yields the text of each token of the function's body.
func (f *Function) Tokens() iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, t := range f.body {
			if !yield(t.text) {
				return
			}
		}
	}
}

// Reach returns the body of a function, and those of all in the file that it may call.
func (f *File) Reach(fn *Function) string {
	var text strings.Builder
	for _, reached := range f.reached(fn) {
		text.WriteString(reached.Body())
	}
	return text.String()
}

// Calls reports whether a function of that name may call another, perhaps through further ones.
func (f *File) Calls(caller string, fn *Function) bool {
	return slices.Contains(f.reached(f.byName[caller]...), fn)
}

func (f *File) reached(from ...*Function) []*Function {
	all := slices.Clone(from)
	for i := 0; i < len(all); i++ {
		for name := range all[i].Tokens() {
			for _, other := range f.byName[name] {
				if !slices.Contains(all, other) {
					all = append(all, other)
				}
			}
		}
	}
	return all
}
