// Package report holds the results of a run, as the JSON report stores them,
// and draws them as text.
package report

import "github.com/gridlaw/gridlaw/internal/trial"

// Format is the version of the JSON report.
const Format = 1

// A Report is the result of one run of the command.
type Report struct {
	Format   int       `json:"format"`
	Seed     uint64    `json:"seed"`
	Effort   string    `json:"effort"`
	Subjects []Subject `json:"subjects"`
	Notes    []string  `json:"notes,omitempty"` // about the whole run, such as a CPU path that was skipped
	Stale    []Stale   `json:"stale,omitempty"`
	// Unaffected counts the functions that were not checked, because no change since that revision reaches them.
	Since      string `json:"since,omitempty"`
	Unaffected int    `json:"unaffected,omitempty"`
}

// A Stale entry of the baseline is a failure that no longer happens.
type Stale struct {
	Name string `json:"name"`
	File string `json:"file"`
	Line int    `json:"line,omitempty"`
	Op   string `json:"op"`
	Why  string `json:"why"` // completes "The subject ...", as in "now passes"
}

// A Subject is the verdict on one function.
type Subject struct {
	Name        string    `json:"name"`
	File        string    `json:"file"`
	Line        int       `json:"line,omitempty"`
	Op          string    `json:"op"`
	Conventions []string  `json:"conventions,omitempty"`
	Form        string    `json:"form,omitempty"`
	Verdict     Verdict   `json:"verdict"`
	Findings    []Finding `json:"findings"`           // the gravest first; never nil
	Error       string    `json:"error,omitempty"`    // why it is Unchecked or Unmatched
	Wrapper     string    `json:"wrapper,omitempty"`  // source to fill in, if it cannot be called
	Notes       []string  `json:"notes,omitempty"`    // facts that do not bear on the verdict
	Coverage    string    `json:"coverage,omitempty"` // what was tried
	Cases       int       `json:"cases"`
	// Uncallable says that it is Unmatched because it could not be called.
	Uncallable bool `json:"-"`
	// Unreached holds the first line of each block that no case entered, for a pass.
	Unreached []Line `json:"unreached,omitempty"`
	// Entered holds that of each block that one did, and is nil if they were not measured.
	Entered []trial.Place `json:"-"`
	// Redefinition counts the earlier functions of that name in its file.
	Redefinition int `json:"redefinition,omitempty"`
	// Repeat is set by Condensed alone.
	Repeat bool `json:"-"`
}

// A Line is a place in the subject's source.
type Line struct {
	trial.Place
	// Source is its text, and that of the further lines of a block.
	Source []string `json:"source,omitempty"`
}

// Together is the Op of a verdict on several functions at once.
const Together = "together"

// A Verdict sums up a subject.
type Verdict string

// The verdicts.
const (
	Pass      Verdict = "pass"
	Fail      Verdict = "fail"
	Unchecked Verdict = "error"
	Unmatched Verdict = "unmatched"
)

// A Severity says whether a finding fails its subject.
type Severity string

// The severities.
const (
	Fault   Severity = "fault"
	Warning Severity = "warning"
)

// A Finding is one broken law, on the smallest case that was found to break it.
type Finding struct {
	Severity Severity `json:"severity"`
	Law      string   `json:"law"`
	Rule     string   `json:"rule"`
	// Summary completes "The subject ...", as in "rotates counter-clockwise".
	// It may hold the subject's own text.
	Summary string `json:"summary"`
	// Case is the input. Its cells are left out if there are over MaxShown;
	// Token always holds all of it.
	Case    trial.Case `json:"case"`
	Token   string     `json:"token"`
	Setting []string   `json:"setting,omitempty"` // the arguments, layout and earlier calls, in words
	Input   *Table     `json:"input,omitempty"`
	Want    *Table     `json:"want,omitempty"`
	Got     *Table     `json:"got,omitempty"`
	Paths   *Paths     `json:"paths,omitempty"`
	When    string     `json:"when,omitempty"` // a sentence on which shapes fail
	Map     []string   `json:"map,omitempty"`  // Map[r-1][c-1] is '#' if r×c fails, '.' if it passes, ' ' if not tried
	// Lines are up to three places of the mistake, the likeliest first.
	Lines []Line `json:"lines,omitempty"`
	// Limits is set when the fault needs extreme values or sizes. It says within
	// which limits the subject was right, and how to declare them.
	Limits string `json:"limits,omitempty"`
	Replay string `json:"replay,omitempty"`
	Test   string `json:"test,omitempty"`  // a plain Go test that fails in the same way
	Known  bool   `json:"known,omitempty"` // the baseline accepts it
}

// MaxShown is the most cells of a case that a report spells out.
const MaxShown = 4096

// A Table is a grid, a list or a number as shown to people: all of a small
// one, or the window that matters of a large one.
type Table struct {
	Name  string     `json:"name,omitempty"` // if it is a side of an equation
	Rows  int        `json:"rows"`           // of the whole
	Cols  int        `json:"cols"`
	Flat  bool       `json:"flat,omitempty"` // a list or a number
	Top   int        `json:"top,omitempty"`  // where the window starts
	Left  int        `json:"left,omitempty"`
	Cells [][]string `json:"cells"`           // the window; its rows may differ in length
	Marks [][2]int   `json:"marks,omitempty"` // the differing cells, as indexes into Cells
}

// Paths are the cells that an order should visit and those that it did, for
// a small grid. A value that is no cell of the grid is (-1, -1).
type Paths struct {
	Want [][2]int `json:"want"`
	Got  [][2]int `json:"got"`
}
