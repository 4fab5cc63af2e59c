package audit

import (
	"cmp"
	"slices"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang"
	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/since"
)

// Affect gives each target its Cause, or marks it as Unaffected. All of them depend
// on the settings, which are files or folders, on the per-function file, and on any copy of gridlaw.
func (a *Audit) Affect(targets []*Target, changes *since.Changes, settings ...string) {
	settings = slices.Concat(settings, configPlaces(), []string{a.Config}, changes.Copies(ownModule))
	var files []string
	for _, t := range targets {
		files = append(files, t.File, t.partnerFile())
	}
	causes := changes.Causes(slices.Compact(files), slices.DeleteFunc(settings, func(name string) bool { return name == "" }))
	for _, t := range targets {
		t.Cause = cmp.Or(causes[t.File], causes[t.partnerFile()])
		t.Unaffected = t.Cause == ""
	}
}

// partnerFile returns the file of the second function of t's law, or else its own.
func (t *Target) partnerFile() string {
	if t.law == nil {
		return t.File
	}
	return cmp.Or(t.law.file, t.File)
}

// CountUnaffected counts the functions that would have been run, but for that.
func CountUnaffected(targets []*Target) int {
	functions := map[*lang.Candidate]bool{}
	for _, t := range targets {
		if t.Unaffected && !t.Omitted && t.Skip == "" {
			functions[t.Candidate] = true
		}
	}
	return len(functions)
}
