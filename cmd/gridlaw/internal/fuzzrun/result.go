package fuzzrun

import (
	"cmp"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/gridlaw/gridlaw/internal/report"
)

// A Verdict sums up a target.
type Verdict string

// The verdicts.
const (
	Pass      Verdict = "pass"
	Fail      Verdict = "fail"
	Hang      Verdict = "hang"
	Skipped   Verdict = "skip"
	Unchecked Verdict = "error"
)

// A Result is what fuzzing one target showed.
type Result struct {
	Target
	Verdict   Verdict `json:"verdict"`
	Inputs    int64   `json:"inputs"`
	Seconds   float64 `json:"seconds"`
	Output    string  `json:"output,omitempty"`
	Input     string  `json:"input,omitempty"` // the file that holds the failing input
	Reproduce string  `json:"reproduce,omitempty"`
}

// Text draws what each failure printed, then one table, then the commands that
// reproduce the failures.
func Text(results []Result) string {
	var b strings.Builder
	for i, r := range results {
		// A package that does not build says so once.
		repeat := i > 0 && r.Verdict == Unchecked && r.Output == results[i-1].Output
		if r.Output != "" && !repeat {
			fmt.Fprintf(&b, "%s  %s\n", r.label(), report.Clean(strings.TrimSpace(r.Name+"  "+r.Package)))
			fmt.Fprintf(&b, "  %s\n", strings.Join(report.CleanLines(r.Output), "\n  "))
			if r.Input != "" {
				fmt.Fprintf(&b, "  The input is in %s\n", report.Clean(r.Input))
			}
			b.WriteString("\n")
		}
	}

	table := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "RESULT\tTARGET\tINPUTS\tTIME\tPACKAGE")
	for _, r := range results {
		fmt.Fprintf(table, "%s\t%s\t%d\t%.1fs\t%s\n", r.label(), cmp.Or(report.Clean(r.Name), "-"), r.Inputs, r.Seconds, report.Clean(r.Package))
	}
	_ = table.Flush() // a Builder takes every write

	heading := "\nTo reproduce:\n"
	for _, r := range results {
		if r.Reproduce != "" {
			fmt.Fprintf(&b, "%s  %s\n", heading, report.Clean(r.Reproduce))
			heading = ""
		}
	}

	var inert strings.Builder
	for line := range strings.Lines(b.String()) {
		inert.WriteString(report.Inert(line))
	}
	return inert.String()
}

func (r Result) label() string { return strings.ToUpper(string(r.Verdict)) }
