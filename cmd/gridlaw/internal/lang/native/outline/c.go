package outline

import (
	"slices"
	"strings"
)

// These stand before a parenthesis without being a function's name.
var notFunctions = strings.Fields("__attribute__ __declspec __asm__ asm alignas decltype noexcept throw requires sizeof static_assert _Static_assert " +
	"if while for switch catch return void int char short long float double")

// templateHeads returns the parameters of each "template <...>" that starts a head, and the rest.
func templateHeads(head tokens) (lists [][]Generic, rest tokens) {
	for head.at(0) == "template" && head.at(1) == "<" {
		var list []Generic
		for _, item := range head.inside(1).items() {
			declared := item.before("=")
			isType := declared.at(0) == "typename" || declared.at(0) == "class" || !isNumberType(declared)
			list = append(list, Generic{Name: declared.at(len(declared) - 1), Number: !isType, HasDefault: len(declared) < len(item)})
		}
		lists, head = append(lists, list), head[head.closing(1)+1:]
	}
	return lists, head
}

func isNumberType(declared tokens) bool {
	return slices.ContainsFunc(declared[:max(len(declared)-1, 0)], func(t token) bool {
		return strings.HasSuffix(t.text, "_t") || slices.Contains([]string{"int", "unsigned", "long", "short", "bool"}, t.text)
	})
}

// readC reports whether a head declares a function.
func (f *Function) readC(head tokens) bool {
	templates, head := templateHeads(head)
	head = head.before(":").before("->")
	open := parameterList(head)
	if open < 0 || head.index("typedef") >= 0 || head[:open].index("=") >= 0 && head.index("operator") < 0 {
		return false
	}
	at := open - 1
	if operator := head.index("operator"); operator >= 0 && operator < open {
		at = operator
	}
	f.Name, f.Line = strings.ReplaceAll(head[at:open].String(), " ", ""), head[at].line
	if head.at(at-1) == "::" {
		f.Owner = qualifier(head[:at-1])
		if head.at(at-2) == ">" && len(templates) > 0 {
			f.OwnerGenerics, templates = templates[0], templates[1:]
		}
	}
	f.Private = f.Private || f.Owner == "" && head[:at].index("static") >= 0
	if len(templates) > 0 {
		f.Generics = templates[0]
	}
	for _, item := range head.inside(open).items() {
		if item = item.before("="); item.String() != "void" {
			f.Params = append(f.Params, Param{cParamName(item), item.String(), item})
		}
	}
	return true
}

// parameterList returns the index of the parenthesis that opens one, or -1. A macro may stand on either side of it.
func parameterList(head tokens) int {
	best := -1
	for i := 0; i < len(head); i++ {
		if closers[head[i].text] == "" || head.at(i-1) == "operator" && head[i].text == "<" {
			continue
		}
		before := head.at(i - 1)
		isOperator := head[:i].index("operator") >= 0 && before != "operator"
		isMacro := before == strings.ToUpper(before)
		named := isName(before) && before != "operator" && !slices.Contains(notFunctions, before)
		if head[i].text == "(" && (isOperator && best < 0 || named && (best < 0 || !isMacro)) {
			best = i
		}
		i = head.closing(i)
	}
	return best
}

// qualifier returns the names that end ts, as in a::Matrix, without template arguments.
func qualifier(ts tokens) string {
	var names []string
	for i := 0; i < len(ts); i++ {
		switch {
		case ts[i].text == "<":
			i = ts.closing(i)
		case ts.at(i-1) == "::":
			names = append(names, ts[i].text)
		case ts[i].text != "::":
			names = []string{ts[i].text}
		}
	}
	return strings.Join(names, "::")
}

func cParamName(item tokens) string {
	if open := item.index("("); open >= 0 { // as in int (*grid)[N]
		item = slices.Concat(item[:open], item.inside(open))
	}
	item = item.before("[")
	last := item.at(len(item) - 1)
	if len(item) < 2 || !isName(last) || item.at(len(item)-2) == "::" || last == "const" || slices.Contains(notFunctions, last) {
		return ""
	}
	return last
}

// cScope reports whether a head opens a namespace, a class or a linkage block.
func cScope(head tokens, in scope) (scope, bool) {
	templates, head := templateHeads(head)
	if i := head.index("namespace"); i >= 0 {
		in.modules = append(slices.Clip(in.modules), head[i+1:].String())
		in.private = in.private || slices.Contains([]string{"", "detail", "details", "internal"}, head.at(i+1))
		return in, true
	}
	if head.at(len(head)-2) == "extern" {
		return in, true
	}
	in.sealed = head.index("final") >= 0
	head = head.before(":").before("final")
	isClass := head.index("class") >= 0 || head.index("struct") >= 0
	last := head.at(len(head) - 1)
	if !isClass || head.index("enum") >= 0 || head.index("=") >= 0 || !isName(last) || last == "struct" {
		return in, false
	}
	in.owner, in.private = strings.TrimPrefix(in.owner+"::"+last, "::"), in.private || head.index("class") >= 0
	if len(templates) > 0 {
		in.generics = templates[0]
	}
	return in, true
}
