package identify

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang"
	"github.com/gridlaw/gridlaw/internal/catalog"
	"github.com/gridlaw/gridlaw/internal/op"
)

// Speaks reports whether the name, the place or the comment of c holds the words of some
// operation. It needs only Name, File and Doc, so a language can ask before it works out the rest.
func Speaks(c *lang.Candidate) bool {
	return spoken(c) != nil || containsAny(words(c.BareName()), catalog.SymmetryWords)
}

// IsSilent reports whether all the claims of c are surely Silent. That holds for most
// functions, and is far quicker to find than which operations their signatures fit.
func IsSilent(c *lang.Candidate) bool {
	if c.Entry {
		return false
	}
	defs := spoken(c)
	return defs == nil || !slices.ContainsFunc(defs, func(def *op.Def) bool { return fits(c, def) }) && len(NameClaims(c)) == 0
}

// spoken returns the operations whose words c has.
func spoken(c *lang.Candidate) (defs []*op.Def) {
	name := words(c.BareName())
	for _, def := range catalog.All() {
		short := catalog.ShortNames[def.ID]
		if short != nil && short.MatchString(c.BareName()) || containsAny(name, catalog.EverydayNames[def.ID].Words) {
			defs = append(defs, def)
		}
	}
	stem := strings.TrimSuffix(filepath.Base(c.File), filepath.Ext(c.File))
	for _, text := range [][]string{name, words(c.Name), words(stem), words(filepath.Base(filepath.Dir(c.File))), words(c.Doc[:min(len(c.Doc), docSize)])} {
		for _, word := range text {
			for _, p := range phrases()[word] {
				if containsAll(text, p.words) && !slices.Contains(defs, p.def) {
					defs = append(defs, p.def)
				}
			}
		}
	}
	return defs
}

// A phrase is a name of an operation, or a statement of it.
type phrase struct {
	words []string
	def   *op.Def
}

// phrases returns them by their first word.
var phrases = sync.OnceValue(func() map[string][]phrase {
	all := map[string][]phrase{}
	for _, def := range catalog.All() {
		for _, p := range slices.Concat(patterns()[def], statementPatterns(def)) {
			all[p.words[0]] = append(all[p.words[0]], phrase{p.words, def})
		}
	}
	return all
})
