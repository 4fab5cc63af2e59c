// Package manual describes an operation for "gridlaw ops".
package manual

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/gridlaw/gridlaw/internal/call"
	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/report"
)

// An Entry is all that a user needs to know of one operation.
type Entry struct {
	ID          string       `json:"id"`
	Name        string       `json:"name"` // in Go
	Family      op.Family    `json:"family"`
	Does        string       `json:"does"`
	Definition  string       `json:"definition"`
	Args        []string     `json:"args"`
	Conventions []Convention `json:"conventions"`
	Laws        []Law        `json:"laws"`
	Forms       []string     `json:"forms"`
	Cost        string       `json:"cost"`
	op          op.Op
}

// A Convention is a point on which honest implementers differ.
type Convention struct {
	Default string `json:"default"`
	Other   string `json:"other"`
	Does    string `json:"does"` // what Other changes
}

// A Law is one thing that is true of every right implementation.
type Law struct {
	Name string `json:"name"`
	Rule string `json:"rule"`
}

// Describe returns the entry for o.
func Describe(o op.Op) Entry {
	def := o.Def()
	e := Entry{
		ID: def.ID, Name: def.Name, Family: def.Family, Does: def.Does, Definition: def.Definition, Cost: def.Cost,
		Args: []string{}, Conventions: []Convention{}, Forms: call.Forms(o.Contract()), op: o,
	}
	for _, arg := range def.Args {
		e.Args = append(e.Args, arg.Name)
	}
	for _, c := range def.Choices {
		e.Conventions = append(e.Conventions, Convention{c.Default, string(c.Other), c.Does})
	}
	for _, law := range append([]op.Law{op.MatchesSpec}, def.Laws...) {
		e.Laws = append(e.Laws, Law{law.Name, law.Rule})
	}
	return e
}

// Usage returns the id and the names of the arguments, as in "roll dr dc".
func (e Entry) Usage() string { return strings.Join(append([]string{e.ID}, e.Args...), " ") }

// Page draws the whole entry for a terminal.
func (e Entry) Page(text report.Text) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s: %s\n  %s\n\n%s\n", e.Usage(), e.Does, e.Definition, e.picture(text))
	w := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	if len(e.Conventions) > 0 {
		fmt.Fprintln(w, "\nConventions")
	}
	for _, c := range e.Conventions {
		fmt.Fprintf(w, "  %s (the default) or %s", c.Default, c.Other)
		if c.Does != c.Other {
			fmt.Fprintf(w, ": %s", c.Does)
		}
		fmt.Fprintln(w)
	}
	fmt.Fprintln(w, "\nLaws")
	for _, law := range e.Laws {
		fmt.Fprintf(w, "  %s\t%s\n", law.Name, law.Rule)
	}
	fmt.Fprintf(w, "\nCalling forms\n  %s\n", strings.Join(e.Forms, "\n  "))
	fmt.Fprintf(w, "\nCost in package impl (time; extra memory)\n  %s\n", e.Cost)
	fmt.Fprintf(w, "\nIn a Go test\n  props.Check(t, props.%s, yourFunction)\n", e.Name)
	_ = w.Flush() // a Builder takes every write
	return b.String()
}
