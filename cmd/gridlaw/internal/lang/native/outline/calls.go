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

// Mentions reports whether the function's body has a name in it.
func (f *Function) Mentions(name string) bool {
	return slices.ContainsFunc(f.body, func(t token) bool { return t.text == name })
}

// Reach returns the body of a function, and those of all in the file that it may call.
func (f *File) Reach(fn *Function) string {
	var text strings.Builder
	reached := []*Function{fn}
	for i := 0; i < len(reached); i++ {
		text.WriteString(reached[i].Body())
		for _, other := range f.Functions {
			if !slices.Contains(reached, other) && reached[i].Mentions(other.Name) {
				reached = append(reached, other)
			}
		}
	}
	return text.String()
}
