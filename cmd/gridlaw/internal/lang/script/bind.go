package script

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang"
	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/protocol"
	"github.com/gridlaw/gridlaw/internal/catalog"
	"github.com/gridlaw/gridlaw/internal/form"
	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// A function is a definition with a runner. It has no types to choose a plan
// by, so Bind tries each one that its parameters allow.
type function struct {
	*Language
	*definition
	client  *protocol.Client
	twin    *twin
	remedy  string
	loading string        // a note on how the file was loaded, if not plainly
	limit   time.Duration // for a sample; 0 until one has overrun

	mayUseArrays bool

	bound   map[string][]*attempt  // by contract
	learnt  map[string][]container // by class and kind of cell
	hung    map[string]bool        // the classes that have hung while they were learnt
	sampled *sync.Map              // a function that gives a sampleSet, by sampleKey

	screening bool
	declined  bool                        // a sample's grid could not be built, since the last screening began
	recalled  map[string][]protocol.Reply // by their requests
}

// Bind implements trial.Function.
func (fn *function) Bind(ctx context.Context, c trial.Contract) ([]trial.Subject, error) {
	attempts, err := fn.attempts(ctx, c)
	if err != nil {
		return nil, err
	}
	return fn.subjects(c, attempts)
}

// subjects returns one for each attempt that can be checked, or says why there is none.
func (fn *function) subjects(c trial.Contract, attempts []*attempt) (subjects []trial.Subject, err error) {
	// Another order of its arguments may make it throw, which would say nothing of it.
	if slices.ContainsFunc(attempts, (*attempt).onlyPrints) && !slices.ContainsFunc(attempts, func(a *attempt) bool { return a.valued > 0 }) {
		return nil, fmt.Errorf("%w for %s: it returns nothing, and no result can be read from what it prints. %s", trial.ErrNoForm, c.Op, advice(c))
	}
	for _, a := range attempts {
		a.unproven = a.mayWantObject() || a.holder != nil && a.Storage == form.Nested && !a.convinces()
		refusal := fn.refuse(a)
		if refusal == nil {
			subjects = append(subjects, fn.subject(&a.caller))
		}
		err = cmp.Or(err, refusal)
	}
	if subjects != nil {
		return subjects, nil
	}
	return nil, cmp.Or(err, fmt.Errorf("%w for %s in the parameters (%s). %s", trial.ErrNoForm, c.Op, strings.Join(fn.parameters(), ", "), advice(c)))
}

// Sites implements trial.Traceable.
func (fn *function) Sites(ctx context.Context) ([]trial.Site, error) { return fn.twin.list(ctx) }

func (fn *function) subject(k *caller) trial.Subject {
	sig := k.signature(fn.Language)
	sig.Reduced = fn.loading
	plain := &protocol.Subject{
		Client: fn.client, Sig: sig, Request: k.request,
		Outcome: func(c trial.Case, reply protocol.Reply) (trial.Outcome, error) {
			if reply.Kind == protocol.MissingImport {
				return trial.Outcome{}, fn.lacks(reply)
			}
			return k.outcome(c, reply), nil
		},
	}
	return twinned{plain, fn.twin}
}

// attempts returns the best way to call the function in each of the Orders that
// are open. The engine chooses among those, on more cases.
func (fn *function) attempts(ctx context.Context, c trial.Contract) ([]*attempt, error) {
	key := fmt.Sprint(c)
	if all, ok := fn.bound[key]; ok {
		return all, nil
	}
	all, err := fn.findAttempts(ctx, c)
	if err == nil {
		fn.bound[key] = all
	}
	return all, err
}

func (fn *function) findAttempts(ctx context.Context, c trial.Contract) ([]*attempt, error) {
	o, err := operationOf(c)
	if err != nil {
		return nil, err
	}
	var all []*attempt
	for _, alike := range slices.Concat(byOrders(fn.plans(c)), byOrders(fn.columnPlans(c)), fn.mapperPlans(c)) {
		best, err := fn.search(ctx, o, alike)
		if err != nil {
			return nil, err
		}
		all = append(all, best)
	}
	return fn.withHolders(ctx, o, c, all)
}

func operationOf(c trial.Contract) (op.Op, error) {
	if c.Computes {
		return op.New(op.Unspecified(c)), nil
	}
	o, err := catalog.Lookup(c.Op)
	return o.With(c.Conventions...), err
}

// anyNumber is a cell of a plain list under a law of the user's own. It starts
// whole, and may be given back to the function as a fraction.
var anyNumber = trial.CellType{Name: "number", Class: trial.Float, Size: 8, Min: -trial.MaxExact, Max: trial.MaxExact}

// byOrders groups the plans that have the same Orders.
func byOrders(plans []form.Plan) (groups [][]form.Plan) {
	for _, p := range plans {
		i := slices.IndexFunc(groups, func(group []form.Plan) bool { return group[0].Orders == p.Orders })
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], p)
	}
	return groups
}

// search returns the plan and the container with which the function does best.
func (fn *function) search(ctx context.Context, o op.Op, plans []form.Plan) (*attempt, error) {
	c := plans[0].Contract
	oneCall := !slices.ContainsFunc(plans, func(p form.Plan) bool { return p.Has(form.Rows) || !slices.Equal(p.Params, plans[0].Params) })
	var best *attempt
	for _, h := range fn.containers(o.Def(), c) {
		// An odd container is only for a function that cannot take a plain one: a
		// fault that shows on numbers might not on characters.
		takesPlain := best != nil && best.clean > 0 && !best.array && c.Alphabet == ""
		if takesPlain && (!h.tuples || best.answers()) {
			continue
		}
		for _, k := range fn.callers(plans, h) {
			// With no sides to tell them apart, reversing a list of rows would pass for a half turn of a flat grid.
			mistakable := best != nil && best.answers() && k.Size != form.Size{}
			if mistakable || best != nil && len(fn.samples(o, &k)) == 0 {
				continue
			}
			a, err := fn.findResult(ctx, o, k)
			if err != nil {
				return nil, err
			}
			if best == nil || a.beats(best) && a.credible(best) {
				tiled, err := fn.hasTiles(ctx, o, a.caller)
				if err != nil {
					return nil, err
				}
				if !tiled {
					best = a
				}
			}
			if best.perfect() {
				return best, fn.settleTypes(ctx, o, best)
			}
			if oneCall && a.count(sample.died) == len(a.samples) {
				return best, nil // another container would only hang as well
			}
		}
	}
	return best, fn.settleTypes(ctx, o, best)
}

// hasTiles reports whether the size that k takes from constants is only that of a tile.
func (fn *function) hasTiles(ctx context.Context, o op.Op, k caller) (bool, error) {
	if k.rows == 0 || !lang.Measures(fn.text) {
		return false, nil
	}
	k.rows, k.cols = 2*k.rows, 2*k.cols
	twice, err := fn.try(ctx, o, k)
	return twice.some(func(s sample) bool { return lang.ReachesFarQuarter(s.Case, s.got) }), err
}

var (
	listType = regexp.MustCompile(`\b([Ll]ist|Sequence)\b`)
	boolType = regexp.MustCompile(`\bbool(ean)?\b`)
	cellType = regexp.MustCompile(`(u?int|float)(8|16|32|64)`)
)

// containers returns the ways to keep the grid, the likeliest first.
func (fn *function) containers(def *op.Def, c trial.Contract) []container {
	of := func(t trial.CellType) []trial.CellType { return []trial.CellType{t} }
	if c.Alphabet != "" {
		types := of(protocol.Spelled(c.Alphabet))
		return []container{{types: types}, {types: types, strings: true}}
	}
	notes := fn.annotations()
	all := []container{{types: of(fn.Integer)}, {types: of(fn.arrayTypes()[0]), array: true}}
	if c.Computes {
		all[0].types = of(anyNumber)
	}
	if form.MovesCells(c) && fn.mayUseBytes() {
		return slices.Concat(byteContainers(), all)
	}
	if fn.Arrays.Declared.MatchString(notes) && c.Input == trial.AGrid {
		return all[1:]
	}
	if !listType.MatchString(notes) && slices.ContainsFunc(fn.uses, fn.Arrays.Uses.MatchString) {
		slices.Reverse(all)
	}
	if values := def.Content.Values; values != nil && values.Max == 1 && boolType.MatchString(notes) {
		all = slices.Insert(all, 0, container{types: of(protocol.Bool)})
	}
	if fn.Tuples != nil && slices.ContainsFunc(fn.words(), fn.Tuples.MatchString) {
		all = append(all, container{types: of(fn.Integer), tuples: true})
	}
	if def.Content.Blind && c.Input == trial.AGrid {
		all = append(all, container{types: of(protocol.Character)}, container{types: of(protocol.Character), strings: true})
	}
	return all
}

// suggestedBy reports whether a definition or its file speaks of arrays.
func (a Arrays) suggestedBy(d *definition) bool {
	return a.Declared.MatchString(d.source) || slices.ContainsFunc(d.uses, a.Uses.MatchString)
}

func (fn *function) mayUseBytes() bool { return slices.ContainsFunc(fn.words(), fn.Bytes.MatchString) }

// words returns the names that it uses, and those in its annotations.
func (d *definition) words() []string { return slices.Concat(d.uses, strings.Fields(d.annotations())) }

// arrayTypes returns the cell type that the annotations name, or else the language's.
func (fn *function) arrayTypes() []trial.CellType {
	names := fn.Arrays.Types
	if named := cellType.FindString(strings.ToLower(fn.annotations())); named != "" && named != "float8" && named != "float16" {
		names = []string{named}
	}
	types := make([]trial.CellType, len(names))
	for i, name := range names {
		types[i], _ = protocol.TypeNamed(protocol.Types, name)
	}
	return types
}

// mostFixedCells bounds a grid whose size is taken from global constants.
const mostFixedCells = 1 << 12

// callers joins the plans to one container. A plan that passes no side may get its size from constants.
func (fn *function) callers(plans []form.Plan, h container) []caller {
	var all, fixed []caller
	for _, p := range plans {
		k := caller{Plan: p, container: h, d: fn.definition}
		if h.holder != nil && (p.Storage != form.Flat || p.Built > 0) || p.HasPixels() && h.types[0].Class == trial.Text {
			continue
		}
		if p.HasPixels() {
			k.types = sampleTypes
		}
		if !p.Has(form.Source) {
			k.array, k.strings, k.tuples = false, false, false
		}
		if p.IsMapper() {
			k.types = []trial.CellType{form.MappedCell}
		}
		all = append(all, k)
		if p.Has(form.Pair) || p.Has(form.Cell) {
			for _, fields := range fn.points() {
				withFields := k
				withFields.point = fields
				all = append(all, withFields)
			}
		}
		for _, k.rows = range fn.sides {
			for _, k.cols = range fn.sides {
				if !p.IsMapper() && p.Size == (form.Size{}) && !p.Has(form.Cols) && !p.Has(form.Side) && k.rows <= mostFixedCells/k.cols && len(fixed) < 16 {
					fixed = append(fixed, k)
				}
			}
		}
	}
	// A corner of a grid may pass for all of it, so the largest size comes first.
	slices.SortStableFunc(fixed, func(a, b caller) int { return b.rows*b.cols - a.rows*a.cols })
	return append(all, fixed...)
}

// settleTypes narrows the cells to what the function's result can hold, or
// widens them to every type of array on which it does as well.
func (fn *function) settleTypes(ctx context.Context, o op.Op, best *attempt) error {
	if len(best.samples) == 0 || best.HasPixels() {
		return nil
	}
	own, typed := protocol.TypeNamed(protocol.Types, best.samples[0].reply.Type)
	switch cells := best.Result == trial.Cells || best.Result.IsOrder(); {
	case cells && typed && best.array && own.Name != best.types[0].Name:
		best.types = []trial.CellType{own}
	case cells && typed && !best.array:
		t := best.types[0]
		t.Min, t.Max = max(t.Min, own.Min), min(t.Max, own.Max)
		best.types = []trial.CellType{t}
	case best.Place == form.Printed: // which rounds a float as it likes
	case best.array && o.Def().Content.Blind:
		for _, t := range fn.arrayTypes()[1:] {
			k := best.caller
			k.types = []trial.CellType{t}
			a, err := fn.try(ctx, o, k)
			if err != nil {
				return err
			}
			if made := a.samples[0].reply.Type; made != "" && made != t.Name {
				best.types = best.types[:1] // its result is of one type, whatever it is given
				break
			}
			if a.valued >= best.valued {
				best.types = append(best.types, t)
			}
		}
	}
	return nil
}

// refuse says why the function cannot be checked in even its best form.
func (fn *function) refuse(best *attempt) error {
	lacking := func(s sample) bool {
		return s.reply.Kind == protocol.UnknownName || s.reply.Kind == protocol.MissingImport
	}
	if 2*best.count(lacking) > len(best.samples) {
		return fn.lacks(best.samples[slices.IndexFunc(best.samples, lacking)].reply)
	}
	if best.echoes() {
		return fmt.Errorf("%w for %s: it gives back the grid as it was. %s", trial.ErrNoForm, best.Op, advice(best.Contract))
	}
	if best.Computes && best.Has(form.Destination) && best.agreed == 0 { // that parameter is something else, such as a radius
		return fmt.Errorf("%w for %s: it writes to no destination. %s", trial.ErrNoForm, best.Op, advice(best.Contract))
	}
	if best.Computes && best.Result == trial.Truth && best.onlyAsserts() {
		return fmt.Errorf("%w for %s: it returns nothing. Make it return true where the law holds", trial.ErrNoForm, best.Op)
	}
	failed := best.some(func(s sample) bool { return s.reply.Error != "" && s.reply.Kind != protocol.WrongType })
	if best.valued > 0 || failed || len(best.samples) == 0 {
		return nil
	}
	did, first := "gives no result", best.samples[0]
	if troubles := best.outcome(first.Case, first.reply).Troubles; len(troubles) > 0 {
		did = troubles[0].Detail
	}
	err := fmt.Errorf("%w for %s: given a small input, it %s. %s", trial.ErrNoForm, best.Op, did, advice(best.Contract))
	if first.reply.Error != "" {
		return lang.Throws{Err: err, Subject: fn.subject(&best.caller)}
	}
	return err
}

func (fn *function) lacks(reply protocol.Reply) error {
	return fmt.Errorf("it needs something that is not there: %s\n%s", reply.Error, fn.remedy)
}

// advice describes the plainest form.
func advice(c trial.Contract) string {
	return fmt.Sprintf("Wrap it in a function that takes (%s) and returns the result", plainestParameters(c))
}
