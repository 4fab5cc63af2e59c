package outline

import (
	"slices"
	"strings"
)

// rustGenerics reads the list at i, if there is one, and returns the index after it.
func rustGenerics(ts tokens, i int) (list []Generic, after int) {
	if ts.at(i) != "<" {
		return nil, i
	}
	for _, item := range ts.inside(i).items() {
		switch {
		case item.at(0) == "const":
			list = append(list, Generic{Name: item.at(1), Number: true})
		case !strings.HasPrefix(item.at(0), "'"):
			list = append(list, Generic{Name: item.at(0)})
		}
	}
	return list, ts.closing(i) + 1
}

// readRust reports whether a head declares a function.
func (f *Function) readRust(head tokens) bool {
	at := head.index("fn") + 1
	if at == 0 || !isName(head.at(at)) {
		return false
	}
	f.Name, f.Line = head[at].text, head[at].line
	generics, open := rustGenerics(head, at+1)
	if head.at(open) != "(" {
		return false
	}
	f.Generics, f.Private = generics, head[:at].index("pub") < 0
	for _, item := range head.inside(open).items() {
		pattern := item.before(":")
		p := Param{Text: item.String(), tokens: item}
		if last := pattern.at(len(pattern) - 1); isName(last) {
			p.Name = last
		}
		f.Params = append(f.Params, p)
	}
	return true
}

// rustScope reports whether a head opens a module or an impl. end is the offset of its closing brace.
func rustScope(head tokens, in scope, end int) (scope, bool) {
	if head.at(len(head)-2) == "mod" {
		return scope{modules: append(slices.Clip(in.modules), head.at(len(head)-1)), end: end}, true
	}
	at := head.index("impl")
	if at < 0 {
		return in, false
	}
	in.generics, at = rustGenerics(head, at+1)
	owner := head[at:].before("where")
	in.owner = owner[owner.index("for")+1:].String()
	return in, true
}
