// Package format writes a report for a terminal, a program, a CI service or a
// browser. In every format, text from the checked code stays text.
package format

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/gridlaw/gridlaw/internal/report"
)

// Names lists the formats, the default first.
var Names = []string{"text", "json", "junit", "github", "html"}

// Options say how and where a report is shown.
type Options struct {
	Format string
	Color  bool
}

// Write writes r to w.
func Write(w io.Writer, r report.Report, o Options) error {
	switch o.Format {
	case "json":
		return JSON(w, r)
	}
	_, err := fmt.Fprint(w, report.Text{Color: o.Color}.Report(r))
	return err
}

// JSON writes v as indented JSON.
func JSON(w io.Writer, v any) error {
	enc := json.NewEncoder(w)
	enc.SetIndent("", "  ")
	return enc.Encode(v)
}
