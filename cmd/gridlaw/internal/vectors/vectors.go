// Package vectors chooses test vectors from the suite's own cases, for projects
// that check their grid code with no Go at hand.
package vectors

import (
	"bufio"
	_ "embed" // for Schema
	"fmt"
	"io"
	"strings"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/literal"
	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// Schema is the JSON Schema of what Write writes.
//
//go:embed schema.json
var Schema string

// A Vector is a solved case, and the kind of fault that it targets.
type Vector struct {
	Op   op.Op
	Kind string
	trial.Case
}

// Write writes vectors in format 1, one on each line so that a diff is short.
func Write(w io.Writer, vectors []Vector) error {
	out := bufio.NewWriter(w)
	fmt.Fprint(out, `{"format":1,"vectors":[`)
	for i, v := range vectors {
		if i > 0 {
			fmt.Fprint(out, ",")
		}
		fmt.Fprintf(out, "\n%s", v.json())
	}
	fmt.Fprint(out, "\n]}\n")
	return out.Flush()
}

// json can use Go's quotes, since ids, conventions and kinds are plain ASCII.
func (v Vector) json() []byte {
	def := v.Op.Def()
	b := fmt.Appendf(nil, `{"op":%q`, def.ID)
	if names := v.Op.Conventions(); len(names) > 0 {
		b = fmt.Appendf(b, `,"conventions":["%s"]`, strings.Join(names, `","`))
	}
	b = fmt.Appendf(b, `,"kind":%q,"rows":%d,"cols":%d`, v.Kind, v.Rows, v.Cols)
	field := func(name string, kind trial.Result, value trial.Value) {
		b = literal.Append(fmt.Appendf(b, ",%q:", name), kind, value, literal.Integer)
	}
	if def.Input == trial.AGrid {
		field("input", trial.Cells, trial.Value{Rows: v.Rows, Cols: v.Cols, Cells: v.Cells})
	}
	if len(v.Args) > 0 {
		field("args", trial.Sequence, trial.List(v.Args...))
	}
	field("want", def.Result, v.Want)
	return append(b, '}')
}
