package identify

import (
	"cmp"
	"context"
	"slices"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang"
	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang/mode"
	"github.com/gridlaw/gridlaw/internal/catalog"
	"github.com/gridlaw/gridlaw/internal/engine"
	"github.com/gridlaw/gridlaw/internal/op"
)

// ChoosesSymmetry reports whether c's name suggests that its modes are flips and turns.
func ChoosesSymmetry(c *lang.Candidate) bool {
	name := words(c.BareName())
	return containsAny(name, catalog.SymmetryWords) || c.Offered && hasSymmetricModes(c) || slices.ContainsFunc(NameClaims(c), func(c Claim) bool { return isSymmetry(c.Op.Def()) })
}

// hasSymmetricModes reports whether the parameter that chooses, or a value of it, is named for a flip or a turn.
func hasSymmetricModes(c *lang.Candidate) bool {
	if c.Mode == nil {
		return c.Modes != nil && slices.ContainsFunc(c.Modes(), hasSymmetricModes)
	}
	return slices.ContainsFunc(c.Mode, func(v mode.Value) bool {
		return containsAny(words(v.Param+" "+v.Kind+" "+v.Label()), catalog.ModeWords)
	})
}

// ModeClaims returns the operations that a function in one mode may be.
func ModeClaims(c *lang.Candidate) (claims []Claim) {
	if ChoosesSymmetry(c) {
		for _, def := range append(keep(catalog.All(), isSymmetry), catalog.Identity) {
			if fits(c, def) {
				claims = append(claims, Claim{Op: op.New(def), Strength: Usual})
			}
		}
		return claims
	}
	claims = keep(Claims(c), Claim.named)
	if len(claims) == 0 {
		claims = NameClaims(c) // only a worker can tell whether it fits
	}
	for i, claim := range claims {
		// Any other mode than a convention may make another problem of it.
		claims[i].Strength, claims[i].twisted = Mentioned, true
		if len(claim.Op.Def().Choices) > 0 && containsAny(words(c.Mode[0].Param), catalog.ConventionWords) {
			claims[i].Strength, claims[i].twisted = Suggested, false
		}
	}
	return claims
}

// A Behaviour is what a function does in one mode, on the probes of each symmetry.
type Behaviour struct {
	request Request
	meaning meaning
	closest Reading // has no operation if none comes close
	exact   bool    // it agrees with every probe, or every square one
	refuses bool    // it gives nothing, and that may be meant
	broken  bool    // it gives nothing and no reason, though its source has a branch for this mode
}

// Observe probes a function in one mode. Its claims are those of ModeClaims.
func Observe(ctx context.Context, job engine.Job, request Request) (Behaviour, error) {
	q := newInquiry(ctx, job, request)
	defer q.prober.Restart()
	b := Behaviour{request: request, meaning: meaningOf(words(request.BareName()), request.Mode)}
	var seen []engine.Observation
	for _, r := range q.named() {
		seen = append(seen, r.seen...)
	}
	b.refuses = len(keep(seen, mayBeRefusal)) == len(seen)
	b.broken = b.refuses && request.Mode.Stated() && (seen == nil || !q.refusesAll(seen))
	found := firstOf(q, agreesWithName, rightOnSquares)
	b.exact = len(found) > 0
	if !b.exact {
		found = best(keep(q.named(), func(r Reading) bool { return r.Op.Def() != catalog.Identity && r.Agreed > 0 && r.mostAgree() }))
	}
	if len(found) > 0 {
		b.closest = found[0]
	}
	return b, cmp.Or(ctx.Err(), q.fatal)
}

// does returns the id of the operation that it comes closest to, or "".
func (b Behaviour) does() string {
	if def := b.closest.Op.Def(); def != nil {
		return def.ID
	}
	return ""
}

func (b Behaviour) moves() bool { return b.does() != "" && b.does() != catalog.Identity.ID }

// onlyOnSquares reports whether it was written for squares.
func (b Behaviour) onlyOnSquares() bool {
	return b.exact && b.moves() && (b.closest.Signature.Square || b.closest.Domain.Square || b.closest.SquaresSuffice != "")
}

// AreModes reports whether the values are shown to choose among flips and turns. A
// number that seemed to count turns may instead be a side, or the steps round a ring.
func AreModes(all []Behaviour) bool {
	i := slices.IndexFunc(all, func(b Behaviour) bool { return b.exact && b.moves() })
	if all[0].request.Mode[0].Unit != mode.QuarterTurns {
		return slices.ContainsFunc(all, Behaviour.moves)
	}
	return i >= 0 && slices.ContainsFunc(all, func(b Behaviour) bool { return b.moves() && b.does() != all[i].does() })
}

// Settle holds one mode to the others, and returns what to check it as. The
// request has no claims if the function refuses the value, or was not written for it.
func (b Behaviour) Settle(all []Behaviour) Request {
	r := b.request
	due := b.due(all)
	switch {
	case b.refuses && (!b.broken || due == ""), !r.Mode.Firm() && (due == "" && !b.moves() || due != "" && due != b.does()):
		r.Claims = nil
	case due != "" && due != b.does():
		r.Claims = keep(r.Claims, func(c Claim) bool { return c.Op.Def().ID == due })
		for i := range r.Claims {
			r.Claims[i].Strength = Promised
			r.Claims[i].because = "which is what this value means beside the function's other modes"
		}
	case b.does() != "":
		r.Claims = keep(r.Claims, func(c Claim) bool { return c.Op.Def().ID == b.does() })
	default: // it is to be listed as unmatched
		r.Claims = slices.Clone(r.Claims)
		for i := range r.Claims {
			r.Claims[i].Strength = Mentioned
		}
	}
	// A half turn is not held to oblongs where the quarter turns take none.
	if !b.closest.allAgree() && !b.onlyOnSquares() && slices.ContainsFunc(all, Behaviour.onlyOnSquares) {
		r.Limits.Square = true
	}
	return r
}

// turnsBackwards reports whether its value names a direction, and it turns the other way.
func (b Behaviour) turnsBackwards() bool {
	return b.meaning == clockwise && b.does() == counterClockwise[0] || b.meaning == counterClockwise && b.does() == clockwise[0]
}

// due returns the id of what b should do, or "" if no mode shows that the values mean what they say.
func (b Behaviour) due(all []Behaviour) string {
	asSaid := func(other Behaviour) bool { return other.moves() && slices.Contains(other.meaning[:], other.does()) }
	if !slices.ContainsFunc(all, asSaid) && !b.turnsBackwards() {
		return ""
	}
	// Most modes decide the convention. In a tie the first does, so 270° gives way to 90°.
	var votes []int
	for _, other := range all {
		if convention := slices.Index(other.meaning[:], other.does()); convention >= 0 && b.meaning.rivals(other.meaning) && other.request.Mode.Firm() {
			votes = append(votes, convention)
		}
	}
	opposite := len(keep(votes, func(convention int) bool { return convention == 1 }))
	switch {
	case len(votes) == 0, 2*opposite < len(votes):
		return b.meaning[0]
	case 2*opposite > len(votes):
		return b.meaning[1]
	case b.meaning.rivals(leftRight): // two flips that do the same say nothing of the convention
		return b.meaning[0]
	}
	return b.meaning[votes[0]]
}
