package identify

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang"
	"github.com/gridlaw/gridlaw/internal/catalog"
	"github.com/gridlaw/gridlaw/internal/op"
)

// A Strength is how firmly a function's text says that it is an operation.
type Strength int

// The strengths, the weakest first.
const (
	Silent    Strength = iota
	Mentioned          // by its file, its comment, or a name with a twist: numDistinctIslands
	Suggested          // a usual name and more: transposeTiled
	Usual              // a name that often means it: rotate
	Promised           // a name that means nothing else: rotateClockwise
	Pinned             // by the user
)

// A Claim is an operation that a function may be, before anything has run.
type Claim struct {
	Op        op.Op // with any convention that the name settles
	Strength  Strength
	twisted   bool   // the name points to a neighbouring problem
	stated    bool   // only its doc comment makes it Promised
	described bool   // its words describe the operation, though they do not name it
	because   string // why it is Promised, if not by its name
}

func strongerFirst(a, b Claim) int { return cmp.Compare(b.Strength, a.Strength) }

// named reports whether the function is named for the operation, and so may
// fail as it without agreeing with every probe.
func (c Claim) named() bool { return c.Strength >= Suggested }

// docSize is how much of a comment is read for mentions.
const docSize = 400

// Claims returns a claim for each operation that the signature of c fits, the
// strongest first. The weaker are only mentions: antiTranspose is not named for transpose.
func Claims(c *lang.Candidate) []Claim {
	claims := withStatement(c, claimsAmong(c, keep(catalog.All(), func(def *op.Def) bool { return fits(c, def) })))
	if c.Entry {
		return withDescriptions(c, claims)
	}
	return claims
}

func claimsAmong(c *lang.Candidate, defs []*op.Def) []Claim {
	if len(defs) == 0 {
		return nil
	}
	doc := c.Doc[:min(len(c.Doc), docSize)]
	sentence, _, _ := strings.Cut(doc, ". ")
	stem := strings.TrimSuffix(filepath.Base(c.File), filepath.Ext(c.File))
	name, comment := words(c.BareName()), words(doc)
	surroundings := [][]string{words(c.Name), words(stem), words(sentence), words(filepath.Base(filepath.Dir(c.File)))}
	// A function called solve is named by its type, file, comment or folder.
	limit := Suggested
	if slices.ContainsFunc(name, func(w string) bool { return !isFiller(w) && w != "solve" }) {
		limit = Mentioned
	}

	var all []Claim
	top := Silent
	for _, def := range defs {
		claim := ownClaim(c, def, name)
		for _, text := range surroundings {
			claim.Strength = max(claim.Strength, min(match(def, text).Strength, limit))
		}
		claim.Strength = max(claim.Strength, min(match(def, comment).Strength, Mentioned))
		all = append(all, claim)
		top = max(top, claim.Strength)
	}
	for i, claim := range all {
		if claim.Strength < top {
			all[i] = Claim{Op: op.New(claim.Op.Def()), Strength: min(claim.Strength, Mentioned), twisted: claim.twisted}
		}
	}
	// Of equal claims, one whose id the name spells out is first: minPathSum is min-path-sum.
	rank := func(claim Claim) int {
		if claim.named() && containsAll(name, words(claim.Op.Def().ID)) {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(all, func(a, b Claim) int { return cmp.Or(strongerFirst(a, b), rank(a)-rank(b)) })
	return all
}

// ownClaim returns the claim that the words of c's own name make to be def.
func ownClaim(c *lang.Candidate, def *op.Def, name []string) Claim {
	claim := match(def, name)
	if short := catalog.ShortNames[def.ID]; short != nil && short.MatchString(c.BareName()) {
		claim.Strength = max(claim.Strength, Usual)
	}
	if everyday, ok := catalog.EverydayNames[def.ID]; ok {
		claim.Strength = max(claim.Strength, everydayStrength(c, everyday, name))
	}
	if claim.named() && catalog.StripName.MatchString(c.BareName()) {
		return Claim{Op: op.New(def), Strength: Mentioned, twisted: true}
	}
	return claim
}

// everydayStrength weighs a name such as Tick by what stands round it.
func everydayStrength(c *lang.Candidate, e catalog.Everyday, name []string) Strength {
	known := func(word string) bool {
		return isFiller(word) || slices.Contains(e.Words, word) || slices.Contains(e.Holders, word)
	}
	if !containsAny(name, e.Words) || len(keep(name, known)) < len(name) || containsAny(words(c.Name), e.Others) {
		return Silent
	}
	switch {
	case containsAny(words(c.Name+" "+c.File+" "+c.Doc), e.Settings):
		return Usual
	case containsAny(words(c.Name+" "+c.Header()), e.Holders):
		return Suggested
	}
	return Silent
}

func containsAny(name, wanted []string) bool {
	return slices.ContainsFunc(wanted, func(w string) bool { return slices.Contains(name, w) })
}

func containsAll(name, wanted []string) bool {
	return !slices.ContainsFunc(wanted, func(w string) bool { return !slices.Contains(name, w) })
}

// fits reports whether c could be called as def, on numbers or on characters.
func fits(c *lang.Candidate, def *op.Def) bool {
	o := op.New(def)
	if c.Fits == nil || c.Fits(o.Contract()) {
		return true
	}
	return def.Content.Alphabet != "" && c.Fits(o.With(op.Characters).Contract())
}

// A pattern is one usual name of an operation.
type pattern struct {
	words    []string
	strength Strength
}

var patterns = sync.OnceValue(func() map[*op.Def][]pattern {
	all := map[*op.Def][]pattern{}
	for _, def := range catalog.All() {
		for _, name := range def.Promises {
			all[def] = append(all[def], pattern{words(name), Promised})
		}
		for _, name := range def.Hints {
			all[def] = append(all[def], pattern{words(name), Usual})
		}
	}
	return all
})

// match returns the strongest claim that a name makes to be def.
func match(def *op.Def, name []string) Claim {
	best := Claim{Op: op.New(def)}
	for _, p := range patterns()[def] {
		if c := p.match(def, name); c.Strength > best.Strength {
			best = c
		}
	}
	return best
}

func (p pattern) match(def *op.Def, name []string) Claim {
	c := Claim{Op: op.New(def)}
	first, last := len(name), 0
	for _, word := range p.words {
		i := slices.Index(name, word)
		if i < 0 {
			return c
		}
		first, last = min(first, i), max(last, i)
	}
	c.Strength = p.strength
	settled := c.Op
	qualified := false // a word after the usual name owns the rest, as in transposeTiledByRows
	for i, word := range name {
		convention := conventionOf(def, word)
		splitsName := first < i && i < last // as in minFallingPathSum
		switch {
		case convention != "":
			settled = settled.With(convention)
		case slices.Contains(p.words, word), isFiller(word):
		case splitsName, twists[word] && !qualified:
			c.Strength, c.twisted = Mentioned, true
		default:
			c.Strength = min(c.Strength, Suggested)
			qualified = i > last
		}
	}
	if c.Strength >= Usual {
		c.Op = settled
	}
	return c
}

// conventionOf returns the convention of def that a word settles, or "".
func conventionOf(def *op.Def, word string) string {
	for _, choice := range def.Choices {
		switch word {
		case choice.DefaultWord:
			return choice.Default
		case choice.OtherWord:
			return string(choice.Other)
		}
	}
	return ""
}
