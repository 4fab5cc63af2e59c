package audit

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/identify"
	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang"
	"github.com/gridlaw/gridlaw/internal/report"
)

// matters reports whether a file that cannot be parsed may hold something to check.
func (a *Audit) matters(file string) bool {
	named := slices.ContainsFunc(a.Paths, func(path string) bool { return filepath.Clean(path) == file })
	if named || a.All || a.Funcs != nil || a.config.lists(file) {
		return true
	}
	text, err := os.ReadFile(file)
	return err != nil || identify.MentionsOperation(filepath.Base(file)+" "+string(text))
}

// Matters reports whether a function of that name, in a file with that stem, may be one to check.
func (a *Audit) Matters(name, stem string) bool {
	if a.Funcs != nil {
		return slices.ContainsFunc(a.Funcs, func(asked string) bool { return (&lang.Candidate{Name: asked}).BareName() == name })
	}
	return a.All || a.Op != "" || identify.MentionsOperation(name+" "+stem) || identify.NameClaims(&lang.Candidate{Name: name}) != nil
}

// wants reports from its Name, File and Doc whether a function may be needed.
func (a *Audit) wants(c *lang.Candidate) bool {
	switch {
	case a.partners[c.File], a.config.lists(c.File):
		return true
	case a.Funcs != nil:
		return a.Matters(c.BareName(), "")
	}
	return a.All || a.def != nil || identify.Speaks(c)
}

// namedGuests is the most such files that a report names without --verbose.
const namedGuests = 5

// isGuest reports whether t is in a file that need not build.
func (t *Target) isGuest() bool { return !t.ByName && isGuest(t.finder, t.File) }

// Omissions returns notes on the targets that are Omitted: one that counts
// each kind and, if verbose, one that names each target.
func Omissions(targets []*Target, verbose bool) (notes []string) {
	var functions, files, guests []string
	for _, t := range targets {
		place := report.Subject{File: filepath.ToSlash(t.File), Line: t.Line}.Place()
		switch {
		case !t.Omitted:
		case t.Err != nil && t.isGuest():
			why, _, _ := strings.Cut(strings.Replace(t.Err.Error(), ":\n", ": ", 1), "\n")
			guests = append(guests, place+": "+why)
		case t.Err != nil:
			files = append(files, place)
		default:
			functions = append(functions, t.Name+" at "+place)
		}
	}
	add := func(names []string, noun, why string) {
		if len(names) == 0 {
			return
		}
		note := fmt.Sprintf("left out %s %s", report.Count(len(names), noun), why)
		if !verbose {
			notes = append(notes, note+"; --verbose names each")
			return
		}
		note += ":"
		for _, name := range names {
			note += "\n" + name
		}
		notes = append(notes, note)
	}
	add(functions, "function", "with no sign of a grid operation")
	add(files, "file", "that could not be parsed, with no mention of an operation")
	verbose = verbose || len(guests) <= namedGuests
	add(guests, "piece", "of native code that could not be built alone")
	return notes
}
