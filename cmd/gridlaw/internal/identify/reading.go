package identify

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gridlaw/gridlaw/internal/engine"
	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/report"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// A Reading is a function taken as one operation, and how it did on the probes.
type Reading struct {
	engine.Fit
	Domain op.Domain
	Notes  []string // for the report
	// SquaresSuffice, if set, is why a fault that needs an oblong grid is only a warning. It completes "because ...".
	SquaresSuffice string
	// Misnamed, if set, is the warning that a pass under this reading carries.
	Misnamed *report.Finding

	claim     Claim
	seen      []engine.Observation
	trouble   string // why a probe gave no result; completes "The subject ..."
	explained string // why it is held to an operation with which few probes agree
	unsaid    bool   // it was probed unasked, and nothing in its words points to the operation
	rule      string // the name of the rule that chose it
}

func firstTrouble(seen []engine.Observation) string {
	for _, o := range seen {
		if o.Got == nil && len(o.Troubles) > 0 {
			line, _, _ := strings.Cut(o.Troubles[0].Detail, "\n") // a trace has no place in a sentence
			return line
		}
	}
	return ""
}

func (r Reading) allAgree() bool { return r.Tried > 0 && r.Agreed == r.Tried }

// mostAgree reports whether the probes agreed too well for chance or for a different problem.
func (r Reading) mostAgree() bool {
	def := r.Op.Def()
	switch {
	case def.Result == trial.Truth: // a constant is right half the time
		return r.Agreed > 0 && 4*r.Agreed >= 3*r.Tried
	case 2*len(keep(r.seen, sharesRows)) > r.Tried: // that garbles any answer, and is right for no operation
		return true
	case def.Labels: // the probes are tangled, so the usual faults get few of them right in full
		return slices.ContainsFunc(r.seen, tellsRegionsApart) && joinsMostNeighbours(r.seen)
	case r.Signature.Mapper && r.rightCells() >= 0.5 && slices.ContainsFunc(r.seen, losesCells): // no wiring does
		return true
	case labelled(def) && r.rightCells() > r.beyondLuck():
		return true
	}
	return 2*r.Agreed > r.Tried
}

// beyondLuck is the share of right cells that no other move reaches. Half of any bits are right by chance.
func (r Reading) beyondLuck() float64 {
	if len(r.Signature.Types) > 0 && r.Signature.Types[0].Max <= 1 {
		return 7.0 / 8
	}
	return 2.0 / 3
}

// labelled reports whether the cells of a result are all different, so that each is evidence.
func labelled(def *op.Def) bool { return def.Content.Blind || def.Input == trial.AShape }

func has(o engine.Observation, kind trial.Kind) bool {
	return slices.ContainsFunc(o.Troubles, func(t trial.Trouble) bool { return t.Kind == kind })
}

func sharesRows(o engine.Observation) bool {
	return has(o, trial.RowsOverlap) && o.Got != nil && o.Got.SameShape(o.Case.Want)
}

func losesCells(o engine.Observation) bool {
	return o.Got != nil && !slices.Equal(slices.Sorted(slices.Values(o.Got.Cells)), slices.Sorted(slices.Values(o.Case.Cells)))
}

func cellsOf(o engine.Observation) []int64 { return cmp.Or(o.Got, new(trial.Value)).Cells }

// rightCells returns the mean share of a result's cells that are right. It
// leaves out hangs and crashes, which say nothing of what a function is for.
func (r Reading) rightCells() float64 {
	answered := keep(r.seen, func(o engine.Observation) bool { return !o.Died() })
	var sum float64
	for _, o := range answered {
		got, want, right := cellsOf(o), o.Case.Want.Cells, 0
		for i := range min(len(got), len(want)) {
			if got[i] == want[i] {
				right++
			}
		}
		sum += float64(right) / float64(max(len(got), len(want), 1))
	}
	return sum / float64(max(len(answered), 1))
}

// isShifted reports whether every result loses cells, and is otherwise right once it is moved back.
func (r Reading) isShifted(down, across int) bool {
	compared := 0
	for _, o := range r.seen {
		want := o.Case.Want
		if !losesCells(o) || !o.Got.SameShape(want) {
			return false
		}
		for i, cell := range want.Cells {
			row, col := i/want.Cols+down, i%want.Cols+across
			if row < 0 || row >= want.Rows || col < 0 || col >= want.Cols {
				continue
			}
			compared++
			if o.Got.Cells[row*want.Cols+col] != cell {
				return false
			}
		}
	}
	return compared > 0
}

// constant reports whether its results hold one value and no other.
func (r Reading) constant() bool {
	var cells []int64
	for _, o := range r.seen {
		cells = append(cells, cellsOf(o)...)
	}
	return len(slices.Compact(cells)) == 1
}

// score is the share of probes that agree. Right cells only break a tie.
func (r Reading) score() float64 {
	return float64(r.Agreed)/float64(max(r.Tried, 1)) + r.rightCells()/100
}

// best returns the first of the readings that agree most, alone, or none.
func best(readings []Reading) []Reading {
	if len(readings) == 0 {
		return nil
	}
	return []Reading{slices.MaxFunc(readings, func(a, b Reading) int { return cmp.Compare(a.score(), b.score()) })}
}

func keep[T any](all []T, wanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(v T) bool { return !wanted(v) })
}

const pinAdvice = "If it is meant to be an operation, name it with --func and --op."

// mismatch says that even r, the nearest reading, does not fit.
func (r Reading) mismatch() Mismatch {
	if !r.claim.named() {
		return "It behaves like no operation. " + pinAdvice
	}
	how := fmt.Sprintf("agrees with %d of %d probes", r.Agreed, r.Tried)
	if r.Tried == 0 {
		how = "gives no answers"
	}
	if r.trouble != "" {
		how += ", and " + r.trouble
	}
	return Mismatch(fmt.Sprintf("It behaves like no operation: as %s it %s. %s", r.Op, how, pinAdvice))
}

// Overran returns the probes that timed out, which the check must account for.
func (r Reading) Overran() []trial.Case { return engine.Overruns(r.seen) }

// Declared returns the domain that a test must state. Only an audit sees the
// constants that settle a mapper's size.
func (r Reading) Declared() op.Domain {
	d, sig := r.Domain, r.Signature
	if sig.Mapper && sig.Rows > 0 {
		d.Rows, d.Cols = op.Sides{Min: sig.Rows, Max: sig.Rows}, op.Sides{Min: sig.Cols, Max: sig.Cols}
	}
	return d
}
