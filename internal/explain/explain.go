// Package explain turns a shrunk failure into a finding that a person can act
// on: what the mistake is, when it shows, and where the grids differ.
package explain

import (
	"cmp"

	"github.com/gridlaw/gridlaw/internal/cases"
	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/report"
	"github.com/gridlaw/gridlaw/internal/saved"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// An Observation is what the subject did on one more case.
type Observation struct {
	Case  trial.Case   // fitted to the space, with Want filled in
	Got   *trial.Value // nil if the call gave no result
	Fault *op.Failure  // nil if it passed
}

// An Observer runs further cases. It leaves out those that are not in the
// space, and stops early when the subject can take no more.
type Observer func(...trial.Case) []Observation

// Finding describes f. The observer is nil if the subject should not be called
// again, because it hangs or its answers depend on earlier calls.
func Finding(s *op.Space, f op.Failure, observe Observer) report.Finding {
	finding := report.Finding{
		Law: f.Law.Name, Rule: f.Law.Rule, Summary: fact(s, f),
		Case: f.Case, Token: saved.Token(f.Case), Setting: setting(s, f.Case), Paths: paths(s, f),
	}
	finding.Input, finding.Want, finding.Got = tables(s, f)
	if observe != nil && f.Case.Area() > 0 {
		q := &inquiry{Space: s, failure: f, observe: observe, dice: cases.NewDice(s.Seed, 7)}
		finding.When, finding.Map = q.when()
		finding.Summary = cmp.Or(q.mistake(), finding.Summary)
	}
	if f.Case.Area() > report.MaxShown {
		finding.Case.Cells = nil
	}
	return finding
}
