package script

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang"
	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/protocol"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// Screen implements lang.Screener. It tries each form on two of the probes.
func (fn *function) Screen(ctx context.Context, c trial.Contract) error {
	fn.screening, fn.declined = true, false
	defer func() { fn.screening = false }()
	attempts, err := fn.findAttempts(ctx, c)
	if err != nil || slices.ContainsFunc(attempts, (*attempt).perfect) {
		return err
	}
	if fn.declined { // a class may refuse only the smallest grids
		return nil
	}
	switch _, err := fn.subjects(c, attempts); {
	case err == nil && slices.ContainsFunc(attempts, func(a *attempt) bool { return a.some(sample.died) }):
		return lang.ErrDies
	case err == nil:
		return lang.ErrDiffers
	case errors.Is(err, trial.ErrNoForm):
		return err
	}
	return nil // two samples are too few to say that it lacks something
}

// recall is ask for a screening, in which many operations make the same calls.
func (fn *function) recall(ctx context.Context, requests []protocol.Request) ([]protocol.Reply, error) {
	anonymous := slices.Clone(requests)
	for i := range anonymous {
		anonymous[i].Op, anonymous[i].Args = "", nil // a runner reads neither
	}
	key, _ := json.Marshal(anonymous) // if that fails, so does ask
	if replies, ok := fn.recalled[string(key)]; ok {
		return replies, nil
	}
	replies, err := fn.ask(ctx, requests)
	if err == nil {
		fn.recalled[string(key)] = replies
	}
	return replies, err
}
