package baseline

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gridlaw/gridlaw/internal/report"
	"github.com/gridlaw/gridlaw/internal/saved"
	"github.com/gridlaw/gridlaw/internal/trial"
)

func (b *Baseline) key(file, name, op string) key {
	if rel, ok := report.Relative(filepath.Dir(b.path), file); ok {
		file = rel
	}
	return key{file, name, op}
}

// Cases returns the cases on which a subject is known to fail. Those that the
// engine goes on past come first, so that each is reached.
func (b *Baseline) Cases(file, name, op string) []trial.Case {
	var unusual, ordinary, final []trial.Case
	k := b.key(file, name, op)
	for _, e := range b.entries {
		if e.key != k {
			continue
		}
		c, _ := saved.Parse(e.Case) // Load has checked it
		switch {
		case e.Only != "":
			unusual = append(unusual, c)
		case e.final():
			final = append(final, c)
		default:
			ordinary = append(ordinary, c)
		}
	}
	return slices.Concat(unusual, ordinary, final)
}

// A sighting is what one run saw of one key, which several subjects may share.
type sighting struct {
	subject  report.Subject
	findings []*report.Finding
	partial  bool // not checked to the end, so what it did not show proves nothing
}

func (b *Baseline) sightings(r *report.Report) map[key]*sighting {
	seen := map[key]*sighting{}
	for _, s := range r.Subjects {
		k := b.key(s.File, s.Name, s.Op)
		seen[k] = cmp.Or(seen[k], &sighting{subject: s})
		if s.Error != "" || s.Verdict != report.Pass && s.Verdict != report.Fail {
			seen[k].partial = true
		}
		for i := range s.Findings {
			seen[k].findings = append(seen[k].findings, &s.Findings[i])
		}
	}
	return seen
}

// stale reports whether this run checked e in full and did not see it. A
// warning counts as seen, since an entry may have been written under --strict.
func (e entry) stale(seen map[key]*sighting) bool {
	s := seen[e.key]
	return s != nil && !s.partial && !slices.ContainsFunc(s.findings, func(f *report.Finding) bool {
		return e.is(f) || symptomOf(*f).covers(e.symptom)
	})
}

func (b *Baseline) accepts(k key, f *report.Finding) bool {
	return slices.ContainsFunc(b.entries, func(e entry) bool { return e.key == k && (e.is(f) || e.covers(symptomOf(*f))) })
}

// is reports whether f is the very failure that e records, even if another
// effort has judged differently how unusual its input is.
func (e entry) is(f *report.Finding) bool { return f.Token == e.Case && symptomOf(*f).Kind == e.Kind }

// Apply marks the faults of r that are known, and lists the entries that are stale.
func (b *Baseline) Apply(r *report.Report) {
	seen := b.sightings(r)
	for k, s := range seen {
		for _, f := range s.findings {
			f.Known = f.Severity == report.Fault && b.accepts(k, f)
		}
	}
	for _, e := range b.entries {
		if !e.stale(seen) {
			continue
		}
		s, why := seen[e.key].subject, "now passes"
		if s.Verdict != report.Pass {
			why = fmt.Sprintf("no longer has this failure (%s)", e.Kind)
		}
		if stale := (report.Stale{Name: s.Name, File: s.File, Line: s.Line, Op: s.Op, Why: why}); !slices.Contains(r.Stale, stale) {
			r.Stale = append(r.Stale, stale)
		}
	}
	r.Notes = append(r.Notes, b.orphans(seen)...)
}

// orphans describes the entries that no run is likely to check again. They are
// never removed unasked, since this run cannot know.
func (b *Baseline) orphans(seen map[key]*sighting) []string {
	now := map[key]report.Subject{}
	for k, s := range seen {
		now[key{k.File, k.Name, ""}] = s.subject
	}
	var notes []string
	for _, e := range b.entries {
		if s := seen[e.key]; s != nil && s.subject.Verdict != report.Unmatched {
			continue
		}
		s, met := now[key{e.File, e.Name, ""}]
		_, err := os.Stat(filepath.Join(filepath.Dir(b.path), e.File))
		switch {
		case met && s.Verdict == report.Unmatched:
			notes = append(notes, fmt.Sprintf("the baseline has %s as %s, but it now matches no operation: pin its operation, or delete the entry", e.Name, e.Op))
		case !met && errors.Is(err, fs.ErrNotExist) && filepath.Ext(e.File) != "":
			notes = append(notes, fmt.Sprintf("the baseline names %s, which does not exist: delete its entries", e.File))
		}
	}
	return slices.Compact(notes)
}

// Update writes the faults of r to the file and removes the entries that are
// stale. An entry that still holds is left as it is, so the file does not churn.
func (b *Baseline) Update(r *report.Report) error {
	unlock, err := lock(b.path, 10*time.Second)
	if err != nil {
		return err
	}
	defer unlock()
	next, err := Load(b.path, true)
	if err != nil {
		return err
	}
	seen, before := next.sightings(r), len(next.entries)
	next.entries = slices.DeleteFunc(next.entries, func(e entry) bool { return e.stale(seen) })
	kept := len(next.entries)
	for k, s := range seen {
		for _, f := range s.findings {
			if f.Severity == report.Fault && !next.accepts(k, f) {
				next.entries = append(next.entries, entry{k, symptomOf(*f), report.CleanLines(f.Summary)[0], f.Token})
			}
		}
	}
	if err := next.write(); err != nil {
		return err
	}
	*b = *next
	r.Notes = append(r.Notes, fmt.Sprintf("wrote the baseline %s: %d added, %d removed, %d kept", b.path, len(b.entries)-kept, before-kept, kept))
	return nil
}
