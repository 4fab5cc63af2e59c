package foreign

import (
	"regexp"
	"slices"

	"github.com/gridlaw/gridlaw/internal/form"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// The names of a distance across a grid, and of one down it.
var (
	acrossName = regexp.MustCompile(`(?i)^x|x$|col|right|horiz|across|^dc$`)
	downName   = regexp.MustCompile(`(?i)^y|y$|row|down|vert|^dr$`)
)

// amountOrders returns p, and before it p with its two amounts exchanged if they are named
// as in scroll(grid, dx, dy). Probes choose, since some people count rows with x.
func (b *binding) amountOrders(p form.Plan) []form.Plan {
	at := func(arg int) int { return slices.Index(p.Params, form.Param{Role: form.Argument, Arg: arg}) }
	planned, i, j := b.planned(), at(0), at(1)
	if !slices.Equal(p.Args, []trial.Arg{trial.Number, trial.Number}) || min(i, j) < 0 || max(i, j) >= len(planned) ||
		!acrossName.MatchString(b.params[planned[i]].Name) || !downName.MatchString(b.params[planned[j]].Name) {
		return []form.Plan{p}
	}
	exchanged := p
	exchanged.Params = slices.Clone(p.Params)
	exchanged.Params[i], exchanged.Params[j] = p.Params[j], p.Params[i]
	return []form.Plan{exchanged, p}
}
