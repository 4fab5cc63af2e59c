package identify

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang"
	"github.com/gridlaw/gridlaw/internal/catalog"
	"github.com/gridlaw/gridlaw/internal/engine"
	"github.com/gridlaw/gridlaw/internal/report"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// These rules lean on behaviour more than on names. They are only for an Entry,
// since a helper may rightly do a part of an operation, or trust its caller.

// withDescriptions marks the claims that the words of c describe. An Offered function keeps only those that behaviour could bear out.
func withDescriptions(c *lang.Candidate, claims []Claim) (kept []Claim) {
	text := strings.Join(words(c.Name+" "+filepath.Base(c.File)+" "+c.Doc[:min(len(c.Doc), docSize)]), " ")
	for _, claim := range claims {
		def := claim.Op.Def()
		d, distinctive := catalog.Descriptions[def.ID]
		if distinctive && (c.Offered || claim.named()) && !claim.twisted && describes(d, text) {
			claim.Strength, claim.described = max(claim.Strength, Mentioned), true
		}
		if distinctive || !c.Offered || claim.Strength > Silent {
			kept = append(kept, claim)
		}
	}
	slices.SortStableFunc(kept, strongerFirst)
	return kept
}

func describes(d catalog.Description, text string) bool {
	return !d.Unless.MatchString(text) && !slices.ContainsFunc(d.All, func(said *regexp.Regexp) bool { return !said.MatchString(text) })
}

// weighed returns the readings that these rules may choose from.
func (q *inquiry) weighed() []Reading {
	switch {
	case q.Offered:
		return slices.Concat(q.named(), q.others())
	case q.Entry:
		return q.named()
	}
	return nil
}

func described(q *inquiry) []Reading {
	near := keep(q.weighed(), func(r Reading) bool { return r.claim.described && r.actsRightly() && !r.sometimesIdle() })
	unnamed := keep(near, func(r Reading) bool { return !r.claim.named() }) // other rules have tried the rest
	if found := q.onSquares(unnamed); len(found) > 0 {
		return found
	}
	enough := func(r Reading) bool {
		// One whole flip or turn is beyond luck, unless the grid is as small as one of its tiles.
		whole := isSymmetry(r.Op.Def()) && !q.nameHas("tile") && !q.nameHas("block")
		return 2*r.Agreed >= r.Tried || whole && 3*r.Agreed >= r.Tried
	}
	if found := best(keep(near, enough)); found != nil {
		return found
	}
	return q.unlessNegative(unnamed)
}

// rightOrSpoilt asks for a quarter of the probes where words point to the operation, and otherwise for half.
func rightOrSpoilt(q *inquiry) []Reading {
	found := best(keep(q.weighed(), func(r Reading) bool {
		enough := 2*r.Agreed >= r.Tried || 4*r.Agreed >= r.Tried && (r.claim.named() || r.claim.described)
		return enough && !r.claim.twisted && r.actsRightly() && r.Agreed+len(keep(r.seen, r.isSpoilt)) == r.Tried
	}))
	for i := range found {
		found[i].explained = "it gives that on some probes, and on the others goes out of bounds or loses cells"
	}
	return found
}

func alwaysOutOfRange(q *inquiry) []Reading {
	found := best(keep(q.named(), func(r Reading) bool {
		return q.Entry && q.OwnsShape && r.Tried > 0 && len(keep(r.seen, goesOutOfBounds)) == r.Tried
	}))
	for i := range found {
		found[i].explained = "its name suggests it, and it goes out of its own bounds on every probe"
	}
	return found
}

// actsRightly reports whether it is right on some probe on which doing nothing would be wrong.
func (r Reading) actsRightly() bool {
	return slices.ContainsFunc(r.seen, func(o engine.Observation) bool {
		c := o.Case
		return agrees(o) && min(c.Rows, c.Cols) > 1 && !slices.Equal(c.Cells, c.Want.Cells)
	})
}

// sometimesIdle reports whether it leaves some grids unturned, as one does that turns only portraits.
func (r Reading) sometimesIdle() bool {
	return r.Op.Def().Reshapes && slices.ContainsFunc(r.seen, func(o engine.Observation) bool { return !agrees(o) && slices.Equal(cellsOf(o), o.Case.Cells) })
}

func agrees(o engine.Observation) bool { return o.Got != nil && o.Got.Equal(o.Case.Want) }

// isSpoilt reports whether a probe went wrong in a way that no other purpose explains. A shift may well drop cells.
func (r Reading) isSpoilt(o engine.Observation) bool {
	def := r.Op.Def()
	keepsCells := def.Content.Blind && len(def.Args) == 0 && o.Got != nil && len(o.Got.Cells) == len(o.Case.Cells)
	return !agrees(o) && (goesOutOfBounds(o) || keepsCells && losesCells(o))
}

// outOfRange matches what C++ and Rust say of an index, and no assertion of an author's own.
var outOfRange = regexp.MustCompile(`out of (range|bounds)|attempt to \w+ with overflow`)

func isOverrun(kind trial.Kind, detail string) bool {
	return kind == trial.Faulted || kind == trial.Strayed || kind == trial.Panicked && outOfRange.MatchString(detail)
}

func goesOutOfBounds(o engine.Observation) bool {
	return slices.ContainsFunc(o.Troubles, func(t trial.Trouble) bool { return isOverrun(t.Kind, t.Detail) })
}

// mayBeMeant reports whether a fault could be the purpose of a function that says nothing of its own. An
// overrun cannot, nor an answer that changes with the padding between rows, nor what the probes showed to be spoilt.
func (r Reading) mayBeMeant(f report.Finding) bool {
	padded := f.Case.Layout.Src.Pad > 0 || f.Case.Layout.Dst.Pad > 0
	spoilt := slices.ContainsFunc(r.seen, r.isSpoilt)
	return !isOverrun(trial.Kind(f.Law), f.Summary) && !spoilt && (!padded || f.Case.Layout.Dirty)
}
