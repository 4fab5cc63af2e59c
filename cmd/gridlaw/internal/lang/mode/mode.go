// Package mode finds the modes of a function: the values of a parameter, such as
// an angle or an axis, that choose what it does. It reads names and source
// text, which look alike in every language.
package mode

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Mode is a value for each parameter that chooses, in their order.
type Mode []Value

// A Value is what one parameter is given.
type Value struct {
	Param string
	Kind  string // as in Param
	Index int    // of the parameter
	Unit  Unit
	// Expr is a literal, written as in both Go and JSON, or the name of a constant.
	Expr     string
	Constant bool
	// Firm says that the source provides for it. Other values are only worth a try.
	Firm bool
	// Stated says that the function itself spells it out, as in a case or a comparison.
	Stated bool
}

// A Unit is what a parameter's number counts.
type Unit int

// The units.
const (
	NoUnit Unit = iota
	Degrees
	Radians
	QuarterTurns
	Axis
	Axes // an order of both, as a JSON list
)

// A Type is what a language knows of the values of a parameter.
type Type int

// The types.
const (
	Unfit Type = iota // no mode has such a type
	Untyped
	Number
	String
	Bool
	List // of integers
)

// A Param is a parameter that may take a mode.
type Param struct {
	Name      string
	Type      Type
	Kind      string   // the name of its type, where the language tells that
	Constants []string // of its own type
}

// A Function is the evidence for modes.
type Function struct {
	Params    []Param
	Doc, Text string
	// Constants returns the constant that the source calls name and its fellows, or none.
	Constants func(name string) []string
}

// mostModes bounds the work on one function.
const mostModes = 24

// Find returns each combination of the values of f's choosing parameters.
func Find(f Function) []Mode {
	var all []Mode
	for i, p := range f.Params {
		values := f.values(p)
		if len(values) == 0 || isVague(p) && slices.ContainsFunc(f.Params, f.plainlyChooses) {
			continue
		}
		if all == nil {
			all = []Mode{nil}
		}
		var longer []Mode
		for _, m := range all {
			for _, v := range values {
				v.Param, v.Kind, v.Index, v.Stated = p.Name, p.Kind, i, f.states(p, v)
				longer = append(longer, append(slices.Clip(m), v))
			}
		}
		all = longer[:min(len(longer), mostModes)]
	}
	return all
}

// isVague reports whether only a letter suggests that p chooses. The n of rotate(grid, n, angle) is a side.
func isVague(p Param) bool { return len(p.Name) == 1 && p.Constants == nil && p.Type != Bool }

func (f Function) plainlyChooses(p Param) bool { return !isVague(p) && len(f.values(p)) > 0 }

// Value returns the value that m gives parameter i, if it gives one.
func (m Mode) Value(i int) (Value, bool) {
	at := slices.IndexFunc(m, func(v Value) bool { return v.Index == i })
	if at < 0 {
		return Value{}, false
	}
	return m[at], true
}

// Firm reports whether the source provides for all of m.
func (m Mode) Firm() bool { return !slices.ContainsFunc(m, func(v Value) bool { return !v.Firm }) }

// Stated reports whether the function spells out all of m.
func (m Mode) Stated() bool { return !slices.ContainsFunc(m, func(v Value) bool { return !v.Stated }) }

// Name returns the name of a function in this mode, as in Rotate(90). It has
// no comma and no quotes, at which a list of names would be cut.
func (m Mode) Name(function string) string {
	var labels []string
	for _, v := range m {
		labels = append(labels, v.Label())
	}
	return function + "(" + strings.Join(labels, " ") + ")"
}

var qualifierOrQuote = regexp.MustCompile(`\w+\.|["\[\]]`)

// Label returns the value without its punctuation, its package or its class.
func (v Value) Label() string {
	if v.Unit == Radians {
		return fmt.Sprintf("%gpi", float64(v.Quarters())/2)
	}
	return strings.ReplaceAll(qualifierOrQuote.ReplaceAllString(v.Expr, ""), ",", " ")
}

// Quarters returns the number of quarter turns in an angle or a count.
func (v Value) Quarters() int {
	n, _ := strconv.ParseFloat(v.Expr, 64) // both are numbers
	switch v.Unit {
	case Degrees:
		n /= 90
	case Radians:
		n /= math.Pi / 2
	}
	return int(math.Round(n))
}
