package identify

import (
	"context"
	"reflect"
	"slices"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang"
	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// function returns the function as it is to be probed for a claim. Where no rule has a use
// for less than full agreement, the first disagreement saves the rest of the probes.
func (q *inquiry) function(c Claim, domain op.Domain) trial.Function {
	namedForSymmetry := slices.ContainsFunc(q.Claims, func(c Claim) bool { return c.named() && isSymmetry(c.Op.Def()) })
	nearMissCounts := c.Strength > Silent || q.Offered || namedForSymmetry && isSymmetry(c.Op.Def())
	if q.Screener == nil || nearMissCounts || !reflect.ValueOf(domain).IsZero() {
		return q.job.Function
	}
	return screened{q.job.Function, q.Screener}
}

type screened struct {
	trial.Function
	lang.Screener
}

func (f screened) Bind(ctx context.Context, c trial.Contract) ([]trial.Subject, error) {
	if err := f.Screen(ctx, c); err != nil {
		return nil, err
	}
	return f.Function.Bind(ctx, c)
}
