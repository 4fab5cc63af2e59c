package props

import "github.com/gridlaw/gridlaw/internal/report"

// A Report is the verdict on one function. As JSON it has the main fields of a
// subject in the command's report.
type Report struct {
	Name     string    `json:"name"`
	File     string    `json:"file"`
	Op       string    `json:"op"` // the id
	Verdict  Verdict   `json:"verdict"`
	Findings []Finding `json:"findings"`           // the gravest first
	Coverage string    `json:"coverage,omitempty"` // what a pass was tried on

	text string
}

// A Verdict sums up a report.
type Verdict string

// The verdicts.
const (
	Pass      Verdict = "pass" // no fault, though there may be warnings
	Fail      Verdict = "fail"
	Unchecked Verdict = "error" // Verify's error says why
)

// A Finding is one broken law, on the smallest case that was found to break it.
type Finding struct {
	Severity Severity `json:"severity"`
	Law      string   `json:"law"`     // its name, such as "matches-spec"
	Summary  string   `json:"summary"` // the mistake, such as "rotates counter-clockwise"
	Case     Shape    `json:"case"`
	Token    string   `json:"token"` // the whole case, for GRIDLAW_CASE and --case
}

// A Severity says whether a finding fails the function.
type Severity string

// The severities.
const (
	Fault   Severity = "fault"
	Warning Severity = "warning"
)

// A Shape is the size of a grid.
type Shape struct {
	Rows int `json:"rows"`
	Cols int `json:"cols"`
}

// Passed reports whether the function was checked and had no fault.
func (r Report) Passed() bool { return r.Verdict == Pass }

// String returns the whole report as [Check] prints it, with the grids side by side.
func (r Report) String() string { return r.text }

func publish(s report.Subject) Report {
	r := Report{Name: s.Name, File: s.File, Op: s.Op, Verdict: Verdict(s.Verdict), Findings: []Finding{}, Coverage: s.Coverage, text: s.String()}
	for _, f := range s.Findings {
		r.Findings = append(r.Findings, Finding{Severity(f.Severity), f.Law, f.Summary, Shape{f.Case.Rows, f.Case.Cols}, f.Token})
	}
	return r
}
