package script

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/protocol"
	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/worker"
	"github.com/gridlaw/gridlaw/internal/form"
	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// A sample may take briefLimit. The first to overrun is given longLimit, since
// it may be importing a library.
const (
	briefLimit = 200 * time.Millisecond
	longLimit  = 2 * time.Second
	died       = "died" // the kind of a reply that never came
)

// An attempt is a caller that has been tried on samples.
type attempt struct {
	caller
	samples []sample
	agreed  int // with the spec
	clean   int // results that hold only cells
	valued  int // results of the right kind
}

// A sample is a small case and what the function did on it.
type sample struct {
	trial.Case
	reply protocol.Reply
	got   *trial.Value // nil if there was no result of the right kind
}

func (s sample) died() bool     { return s.reply.Kind == died }
func (s sample) null() bool     { return isNull(s.reply) }
func (s sample) printed() bool  { return s.reply.Printed }
func (s sample) changed() bool  { return s.reply.Changed }
func (s sample) returned() bool { return s.got != nil && !s.null() }

// whole reports whether the result has as many values as it should.
func (s sample) whole() bool { return s.got != nil && len(s.got.Cells) == len(s.Want.Cells) }

// marked reports whether the result is whole and not blank.
func (s sample) marked() bool {
	return s.whole() && slices.ContainsFunc(s.got.Cells, isSet)
}

func isSet(cell int64) bool { return cell != 0 }

// rearranged reports whether the result has the input's cells in another order.
func (s sample) rearranged() bool {
	sorted := func(cells []int64) []int64 { return slices.Sorted(slices.Values(cells)) }
	return s.whole() && !slices.Equal(s.got.Cells, s.Cells) && slices.Equal(sorted(s.got.Cells), sorted(s.Cells))
}

// spoiltOblong reports whether an oblong grid made the function fail, or was left as it was.
func (s sample) spoiltOblong() bool { return s.Rows != s.Cols && !s.rearranged() }

// resized reports whether the result has another number of rows than an oblong input.
func (s sample) resized() bool { return s.got != nil && s.Rows != s.Cols && s.got.Rows != s.Rows }

func (a *attempt) some(is func(sample) bool) bool { return slices.ContainsFunc(a.samples, is) }

func (a *attempt) count(is func(sample) bool) int {
	n := 0
	for _, s := range a.samples {
		if is(s) {
			n++
		}
	}
	return n
}

// answers reports whether most results are whole and hold only cells.
func (a *attempt) answers() bool { return 2*min(a.clean, a.count(sample.whole)) > len(a.samples) }

// takesCells reports whether the function shows that it is for plain cells: it
// answers, or it always runs to its end and moves them about.
func (a *attempt) takesCells() bool {
	return !a.mayWantObject() && (a.answers() || a.valued == len(a.samples) && a.some(sample.changed))
}

// onlyPrints reports whether a call printed and returned nothing, and none gave a result that could be read.
func (a *attempt) onlyPrints() bool {
	return a.valued == 0 && a.some(func(s sample) bool { return s.printed() && s.null() })
}

// onlyAsserts reports whether some calls ended well, and none of them returned a value.
func (a *attempt) onlyAsserts() bool {
	return !a.some(sample.returned) && a.some(func(s sample) bool { return s.null() && s.reply.Error == "" })
}

// mayWantObject reports whether lists were given to a function that asks its grid
// for something else, and is mostly wrong. JavaScript lets that pass in silence.
func (a *attempt) mayWantObject() bool {
	i := slices.Index(a.Params, form.Param{Role: form.Source})
	return a.holder == nil && i >= a.Built && slices.Contains(a.d.Objects, a.d.Params[i-a.Built]) && 2*a.agreed <= len(a.samples)
}

// echoes reports whether it gives back each grid as it was. Read as an order in groups, that would pass for a walk by rows.
func (a *attempt) echoes() bool {
	asGrid := a.caller
	asGrid.Result = trial.Cells
	return a.Result.IsOrder() && a.Place == form.Returned && !a.IsMapper() && a.perfect() && !a.some(func(s sample) bool {
		v := asGrid.outcome(s.Case, s.reply).Value
		return v.Flat || v.Rows != s.Rows || !slices.Equal(v.Cells, s.Cells)
	})
}

func (a *attempt) perfect() bool { return a.agreed == len(a.samples) && a.agreed > 0 }

// beats compares by proportion, since a form for squares has fewer samples.
func (a *attempt) beats(b *attempt) bool {
	if len(b.samples) == 0 {
		return true
	}
	by := func(m, n int) int { return cmp.Compare(m*len(b.samples), n*len(a.samples)) }
	var fit int // pixels of the wrong size are torn apart
	if a.HasPixels() || b.HasPixels() {
		fit = cmp.Or(by(a.count(sample.rearranged), b.count(sample.rearranged)), by(a.count(sample.whole), b.count(sample.whole)))
	}
	return cmp.Or(by(a.agreed, b.agreed), fit, by(a.clean, b.clean), by(a.valued, b.valued)) > 0
}

// credible reports whether an unusual form has earned the place of another.
func (a *attempt) credible(other *attempt) bool {
	switch {
	case a.Guessed:
		return a.perfect()
	case a.rows > 0:
		return a.perfect() || other.agreed == 0 && a.clean == len(a.samples)
	case a.array && !other.array && other.valued > 0 && a.agreed == 0: // a typed array turns whatever is no number into 0
		return a.some(sample.marked)
	case a.types[0].Class == trial.Text: // any sentence is a list of characters
		return a.count(sample.whole) == a.valued
	}
	return true
}

// ask calls the function for each request. After a hang it gives up on the rest.
func (fn *function) ask(ctx context.Context, requests []protocol.Request) ([]protocol.Reply, error) {
	var replies []protocol.Reply
	for limit := cmp.Or(fn.limit, briefLimit); len(replies) < len(requests); {
		more, err := fn.client.Ask(ctx, requests[len(replies):], limit)
		replies = append(replies, more...)
		if len(more) > 0 && limit == longLimit && wasSlow(more[0]) {
			fn.limit = longLimit
		}
		death, dead := worker.AsDeath(err)
		switch {
		case !dead && err != nil:
			return nil, err
		case !dead:
		case death.Kind != trial.TimedOut:
			replies = append(replies, protocol.Reply{Error: death.Detail, Kind: died})
		case fn.limit == 0:
			fn.limit, limit = briefLimit, longLimit
		default:
			for len(replies) < len(requests) {
				replies = append(replies, protocol.Reply{Error: death.Detail, Kind: died})
			}
		}
	}
	return replies, nil
}

// wasSlow tells a call that needs the longer limit from one that overran only by chance.
func wasSlow(reply protocol.Reply) bool { return time.Duration(reply.NS) > briefLimit/2 }

// try calls the function in exactly this way.
func (fn *function) try(ctx context.Context, o op.Op, k caller) (*attempt, error) {
	a, cases := &attempt{caller: k}, fn.samples(o, &k)
	requests := make([]protocol.Request, len(cases))
	for i, c := range cases {
		requests[i] = k.request(c, false)
	}
	ask := fn.ask
	if fn.screening {
		ask = fn.recall
	}
	replies, err := ask(ctx, requests)
	for i, reply := range replies {
		s, outcome := sample{Case: cases[i], reply: reply}, k.outcome(cases[i], reply)
		if outcome.Declined() {
			fn.declined = true
			continue
		}
		if reply.Error == "" && !slices.ContainsFunc(outcome.Troubles, func(t trial.Trouble) bool { return t.Kind == trial.Malformed }) {
			s.got = &outcome.Value
		}
		a.samples = append(a.samples, s)
	}
	a.valued = a.count(func(s sample) bool { return s.got != nil })
	a.clean = a.count(func(s sample) bool { return s.got != nil && !slices.ContainsFunc(s.got.Cells, trial.IsAlien) })
	a.agreed = a.count(func(s sample) bool { return s.got != nil && o.Conform(s.Case, *s.got).Equal(s.Want) })
	if k.Computes { // there is no spec, but a wrong form tends to give blanks
		a.agreed = a.count(func(s sample) bool {
			return s.got != nil && !slices.ContainsFunc(s.got.Cells, trial.IsAlien) && slices.ContainsFunc(s.got.Cells, isSet)
		})
	}
	return a, err
}

// findResult finds where the function leaves its result. The order of preference
// is fixed, so that a right debugging print cannot excuse a wrong return value.
func (fn *function) findResult(ctx context.Context, o op.Op, k caller) (*attempt, error) {
	first, err := fn.try(ctx, o, k)
	if err != nil || k.Place == form.InDestination || k.IsMapper() {
		return first, err
	}
	returns, mutable := first.some(sample.returned), k.Result.IsGrid() && k.Has(form.Source) && !k.Lists
	mutates := mutable && first.some(sample.changed)
	if !returns && !mutates && first.some(sample.printed) {
		k.Place = form.Printed
		printed, err := fn.try(ctx, o, k)
		if err != nil || printed.some(sample.whole) {
			return printed, err
		}
	}
	doesNothing := mutable && !returns && first.some(sample.null)
	if !mutates && !doesNothing {
		if !returns {
			first.agreed, first.clean, first.valued = 0, 0, 0 // nothing at all is not "false"
		}
		return first, nil
	}
	k.Place, k.InPlace = form.InSource, true
	if k.Built > 0 {
		k.Place = form.InObject
	}
	left, err := fn.try(ctx, o, k)
	if err != nil || returns && !first.matches(left) {
		return first, err // it used its input as scratch
	}
	// An object that knows both of its sides can be held to them.
	triesOblongs := left.some(sample.resized) || k.receiver || k.holder != nil && !left.some(sample.spoiltOblong)
	k.square = k.square || k.Reshapes && k.Storage != form.Flat && !triesOblongs
	if returns {
		k.Place = form.Returned
	}
	return fn.try(ctx, o, k)
}

// matches reports whether each result of a is that of b too.
func (a *attempt) matches(b *attempt) bool {
	return slices.EqualFunc(a.samples, b.samples, func(s, t sample) bool {
		return s.got == nil || t.got != nil && slices.Equal(s.got.Cells, t.got.Cells)
	})
}
