package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/audit"
	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/format"
	"github.com/gridlaw/gridlaw/internal/report"
)

// A listing is what --list writes as JSON.
type listing struct {
	Format     int      `json:"format"`
	Functions  []listed `json:"functions"`
	Unaffected int      `json:"unaffected,omitempty"`
}

// A listed function is one line of --list.
type listed struct {
	Name string `json:"name"`
	File string `json:"file"`
	Line int    `json:"line,omitempty"`
	Why  string `json:"why"`
	// Changed is the file that --since takes it for.
	Changed string `json:"changed,omitempty"`
}

// writeList shows the shortlist. It is a failure if that is empty, or if a file
// could not be read.
func (a *auditor) writeList(cmd *cobra.Command, targets []*audit.Target, unaffected int) error {
	w := cmd.OutOrStdout()
	if len(targets) == 0 && !a.mayBeEmpty() {
		return errors.New(nothingFound)
	}
	var status error
	list := []listed{}
	for _, t := range targets {
		list = append(list, listed{t.Name, filepath.ToSlash(t.File), t.Line, t.Guess(), t.Cause})
		if t.Err != nil {
			status = exitUnchecked
		}
	}
	if a.format == "json" {
		return cmp.Or(format.JSON(w, listing{report.Format, list, unaffected}), status)
	}
	if unaffected > 0 {
		defer fmt.Fprintln(cmd.ErrOrStderr(), report.Inert(report.Clean("gridlaw: "+a.leftOut(unaffected))))
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, l := range list {
		if l.Changed != "" {
			l.Why += "; affected by " + l.Changed
		}
		place := report.Subject{File: l.File, Line: l.Line}.Place()
		fmt.Fprintln(table, report.Inert(report.Clean(place)+"\t"+report.Clean(l.Name)+"\t"+report.Clean(l.Why)))
	}
	return cmp.Or(table.Flush(), status)
}
