// Package engine checks one subject: it draws cases, runs them, applies the
// laws, shrinks and explains what fails, and returns the verdict.
//
// A runner makes the calls, at a pace that the subject can keep. A judge holds
// each outcome to the laws. A reducer makes a failure small. Checker.search
// joins them for one source of cases, and Checker.explore goes over the
// sources, narrowing the domain round a fault that needs an extreme.
//
// A subject may have a twin with probes in it. That counts its steps before the
// sources run, steers further cases after them, and places a fault.
package engine

import (
	"time"

	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// A Job is one subject to check, and how hard to try.
type Job struct {
	Name     string
	File     string
	Line     int
	Function trial.Function
	// Traceable is the same function, if it has a twin with probes in it.
	Traceable trial.Traceable
	// Expr names the function in Go, for a test to paste; "" if nothing does.
	Expr string
	// Constants are those in its source. They are tried as values and as sizes.
	Constants []int64

	Grid trial.Recipe
	// Partner is the reference or the inverse, for a law of the user's own that has one.
	Partner   Partner
	Tolerance float64

	Op     op.Op
	Domain op.Domain
	Effort op.Effort
	Seed   uint64
	// Answers are shared with other jobs, for the efforts that have them.
	Answers map[op.Effort]*op.Answers
	// Limit is the CPU time of one call on a small grid; 0 means DefaultLimit.
	Limit time.Duration
	// ShrinkTime, if set, is the time on the clock, from the start of a check,
	// after which a failure is reported as it stands.
	ShrinkTime time.Duration
	MaxCells   int  // that fit in its memory, or 0; the search for branches goes no further
	Strict     bool // warnings are faults
	InPlace    bool // copying the grid is a fault

	// Overran are probes of this operation that timed out before the job was made.
	Overran []trial.Case
	Saved   []trial.Case // run first
	// Sources, if not nil, replace the usual ones, as when one case is replayed.
	Sources []op.Source
	// Search is the last source; the zero value is rapid's random search.
	Search op.Source
	// Excuse, if set, picks failures to overlook. It has no say in how the
	// function is called, which is chosen on its real answers.
	Excuse func(op.Failure) bool

	// Replay returns the way to run the case with this token again, as o.
	Replay func(o op.Op, token string) string
	// Declare returns the way to declare a domain; nil means as a Go option.
	Declare func(op.Domain) string
}

// A Partner is the second function of a law.
type Partner struct {
	Name     string
	Function trial.Function
}

// DefaultLimit is the CPU time that a call on a small grid may fairly take. It
// is said never to end at ten times that.
const DefaultLimit = 500 * time.Millisecond
