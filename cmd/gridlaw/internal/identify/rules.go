package identify

import (
	"math"
	"slices"
	"strings"

	"github.com/gridlaw/gridlaw/internal/catalog"
	"github.com/gridlaw/gridlaw/internal/engine"
	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/trial"
	"github.com/gridlaw/gridlaw/spec"
)

// A rule is one way to decide which operation a function is.
type rule struct {
	name, doc string
	// find returns the readings to hold the function to, or none if the rule does not apply.
	find func(*inquiry) []Reading
	// rejects makes the function unmatched instead, with the first reading as the reason.
	rejects bool
}

// The first of the rules that applies decides, unless one of exceptions.go does.
// A function is "named for" an operation that its name promises or suggests.
// docs/audit.md sums these up for users.
var rules = []rule{
	{name: "pinned", find: pinned,
		doc: "The user named its operation."},
	{name: "solves-puzzle", find: solvesPuzzle, rejects: true,
		doc: "It is called solve, and writes into a grid that it was only to say yes or no to."},
	{name: "agrees-with-name", find: agreesWithName,
		doc: "It agrees with every probe of an operation that it is named for."},
	{name: "right-on-squares", find: rightOnSquares,
		doc: "It agrees with every square probe of such an operation."},
	{name: "reads-letters", find: readsLetters, rejects: true,
		doc: "It looks for letters, such as 'L' for land, and so gives every probe the same answer."},
	{name: "promised", find: promised,
		doc: "Its name or its doc comment promises an operation, whatever the probes say."},
	{name: "agrees-with-another", find: agreesWithAnother,
		doc: "It agrees with every probe of another operation."},
	{name: "mostly-agrees", find: mostlyAgrees,
		doc: "It agrees with most probes of an operation that it is named for."},
	{name: "nearly-a-symmetry", find: nearlySymmetry,
		doc: "It is named for one flip or turn, and agrees with the square probes, or most probes, of another."},
	{name: "off-by-one", find: offByOne,
		doc: "It is named for a flip or a turn, and gives it one cell out of place, which loses an edge."},
	{name: "right-unless-negative", find: rightUnlessNegative,
		doc: "It agrees with all of them for amounts that are not negative."},
	{name: "right-in-new-process", find: rightInNewProcess,
		doc: "It agrees with all of them when each gets a new process."},
	{name: "described", find: described,
		doc: "Its words describe an operation, and it agrees in full with half of the probes (a third, for a flip or a turn), the square ones, or those with no negative amount."},
	{name: "right-or-spoilt", find: rightOrSpoilt,
		doc: "It agrees with some probes, and on each of the others it goes out of bounds or loses cells that it should only move."},
	{name: "always-out-of-range", find: alwaysOutOfRange,
		doc: "It is named for an operation, takes only a grid that knows its own shape, and indexes that out of range on every probe."},
	{name: "no-match", find: nearest, rejects: true,
		doc: "None of these applies."},
}

func pinned(q *inquiry) []Reading {
	if q.Strength() != Pinned {
		return nil
	}
	if c := q.Claims[0]; len(c.Op.Variants()) == 1 { // no convention is left for probes to settle
		return []Reading{{Fit: engine.Fit{Op: c.Op}, Domain: q.Limits, claim: c}}
	}
	return firstOf(q, agreesWithName, nearest)
}

func solvesPuzzle(q *inquiry) []Reading {
	fillsIn := func(o engine.Observation) bool { return has(o, trial.InputChanged) }
	found := keep(q.named(), func(r Reading) bool {
		return q.nameHas("solve") && r.Op.Def().Result == trial.Truth && slices.ContainsFunc(r.seen, fillsIn)
	})
	for i := range found {
		found[i].trouble = "fills in the grid, as a solver does"
	}
	return found
}

func agreesWithName(q *inquiry) []Reading { return keep(q.named(), Reading.allAgree) }

// rightOnSquares holds a function to every shape, unless it was written for squares.
func rightOnSquares(q *inquiry) []Reading { return q.onSquares(q.named()) }

// onSquares returns those of the readings that agree with every square probe.
func (q *inquiry) onSquares(readings []Reading) (found []Reading) {
	for _, r := range readings {
		if r.Tried == 0 || r.Signature.Square || r.Domain.Square {
			continue
		}
		squares := r.Domain
		squares.Square = true
		for _, s := range q.retry(r, squares, maxDeathsNamed) {
			if why := q.reason(writtenForSquares, s); why != "" {
				s.Notes = []string{"Checked only on square grids, because " + why + ": name it with --func and --op to check every shape"}
			} else {
				s.Domain, s.Agreed, s.Tried = r.Domain, r.Agreed, r.Tried
				s.SquaresSuffice = q.reason(usedOnSquares, r)
			}
			found = append(found, s)
		}
	}
	return found
}

func readsLetters(q *inquiry) []Reading {
	mentions := func(letter rune) bool { return slices.Contains(q.Constants, int64(letter)) }
	if mentions('1') || !strings.ContainsFunc(catalog.CellLetters, mentions) {
		return nil
	}
	found := keep(best(q.named()), func(r Reading) bool { return r.Op.Def().Content.Alphabet != "" && r.constant() })
	for i := range found {
		found[i].trouble = "seems to spell its cells in letters, so it needs a wrapper that takes digits"
	}
	return found
}

func promised(q *inquiry) []Reading {
	return keep(best(q.named()), func(r Reading) bool {
		return r.claim.Strength == Promised && q.reason(promiseWaivers, r) == ""
	})
}

// agreesWithAnother adds a near miss of the named operation, in case the other is excused.
func agreesWithAnother(q *inquiry) []Reading {
	found := keep(q.others(), Reading.allAgree)
	if slices.ContainsFunc(mostlyAgrees(q), func(r Reading) bool { return r.Op.Def().Input == trial.ACell }) {
		// An index with a faulty test of its bounds is still right as a mapper.
		found = keep(found, func(r Reading) bool { return !r.Signature.Mapper })
	}
	if len(found) == 0 {
		return nil
	}
	return append(found, firstOf(q, mostlyAgrees, rightUnlessNegative)...)
}

func mostlyAgrees(q *inquiry) []Reading { return best(keep(q.named(), Reading.mostAgree)) }

func nearlySymmetry(q *inquiry) []Reading {
	if !slices.ContainsFunc(q.Claims, func(c Claim) bool { return c.named() && isSymmetry(c.Op.Def()) }) {
		return nil
	}
	// Without one whole result, a function that copies half of a grid onto the other would come close.
	near := keep(q.others(), func(r Reading) bool { return isSymmetry(r.Op.Def()) && r.Agreed > 0 })
	if found := q.onSquares(near); len(found) > 0 {
		return found
	}
	return best(keep(near, Reading.mostAgree))
}

// offByOne finds a loop that writes to width-x for width-1-x, where a setter ignores the stray cell.
func offByOne(q *inquiry) []Reading {
	symmetries := keep(slices.Concat(q.named(), q.others()), func(r Reading) bool { return isSymmetry(r.Op.Def()) })
	if !slices.ContainsFunc(symmetries, func(r Reading) bool { return r.claim.named() }) {
		return nil
	}
	for _, r := range symmetries {
		for _, step := range spec.Neighbors(1, 1, 3, 3, spec.EightWay) {
			if r.isShifted(step.Row-1, step.Col-1) {
				r.explained = "it gives that one cell out of place"
				return []Reading{r}
			}
		}
	}
	return nil
}

// isSymmetry reports whether def is one of the flips and turns of a square.
func isSymmetry(def *op.Def) bool { return def.Family == op.Move && len(def.Args) == 0 }

func rightUnlessNegative(q *inquiry) []Reading { return q.unlessNegative(q.named()) }

// unlessNegative returns the first of the readings that agrees with every probe that has no negative amount.
func (q *inquiry) unlessNegative(readings []Reading) []Reading {
	for _, r := range readings {
		if d, narrower := withoutNegatives(r.Domain, r.Op.Def()); narrower && r.Agreed > 0 && len(q.retry(r, d, maxDeathsNamed)) > 0 {
			return []Reading{r}
		}
	}
	return nil
}

// withoutNegatives returns d with no negative amounts, if def takes amounts and d leaves them open.
func withoutNegatives(d op.Domain, def *op.Def) (_ op.Domain, narrower bool) {
	takesAmount := len(def.Args) > 0 && def.Args[0].Role == trial.Number && def.Args[0].Only == nil
	if !takesAmount || d.Args != nil {
		return d, false
	}
	d.Args = slices.Repeat([]op.Range{{Min: 0, Max: math.MaxInt64}}, len(def.Args))
	return d, true
}

// rightInNewProcess finds a function that keeps state, and so is right only on its first call.
func rightInNewProcess(q *inquiry) []Reading {
	started := keep(q.named(), func(r Reading) bool { return r.Agreed > 0 })
	q.prober.FreshProcess = true
	defer func() { q.prober.FreshProcess = false }()
	for _, r := range started {
		if found := q.retry(r, r.Domain, 1); len(found) > 0 {
			return found
		}
	}
	return nil
}

func nearest(q *inquiry) []Reading {
	if len(q.named()) > 0 {
		return best(q.named())
	}
	return best(q.others())
}

// firstOf returns the readings of the first finder that has any.
func firstOf(q *inquiry, finders ...func(*inquiry) []Reading) []Reading {
	for _, find := range finders {
		if found := find(q); len(found) > 0 {
			return found
		}
	}
	return nil
}
