package engine

import (
	"slices"
	"strings"

	"github.com/gridlaw/gridlaw/internal/cases"
	"github.com/gridlaw/gridlaw/internal/explain"
	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/report"
	"github.com/gridlaw/gridlaw/internal/shrink"
	"github.com/gridlaw/gridlaw/internal/trial"
	"github.com/gridlaw/gridlaw/spec"
)

// relatedSide is the largest side on which relations are tried.
const relatedSide = 16

// Relate tries each relation all of whose operations are among the checkers,
// and returns how many there were and the first that is broken.
func Relate(relations []op.Relation, checkers []*Checker) (tried int, broken *report.Finding) {
	for _, relation := range relations {
		var party []*Checker
		for _, name := range relation.Ops {
			if i := slices.IndexFunc(checkers, func(k *Checker) bool { return k.answers(name) }); i >= 0 {
				party = append(party, checkers[i])
			}
		}
		if len(party) < len(relation.Ops) {
			continue
		}
		tried++
		s := party[0].spaces[0]
		breaks := func(c trial.Case) (bool, bool) { return breaksRelation(relation, party, c), true }
		d := cases.NewDice(s.Seed)
		for _, shape := range cases.ShapesTo(s, relatedSide) {
			c := cases.Ordinary(s, d, shape[0], shape[1])
			if !s.Fit(&c) || !s.Solve(&c) || !breaksRelation(relation, party, c) {
				continue
			}
			var names []string
			for _, k := range party {
				if !slices.Contains(names, k.job.Name) {
					names = append(names, k.job.Name)
				}
			}
			f := op.Failure{Case: shrink.Case(s, c, breaks), Law: op.Law{Name: relation.Name, Rule: relation.Rule}, Detail: "breaks a law that ties together " + joinWords(names)}
			finding := explain.Finding(s, f, nil)
			finding.Severity, finding.Want = report.Fault, nil
			return tried, &finding
		}
	}
	return tried, nil
}

// answers reports whether the checker can still be called, as the operation of that name.
func (k *Checker) answers(name string) bool {
	o := op.New(k.fit.Op.Def())
	for _, conv := range k.fit.Op.Conv() {
		o = o.With(string(conv))
	}
	return !k.abandoned && strings.EqualFold(o.String(), name)
}

func breaksRelation(relation op.Relation, party []*Checker, c trial.Case) bool {
	ask := func(i int, g spec.Grid[int64], args ...int64) trial.Value {
		k, s := party[i], party[i].spaces[0]
		next, ok := question(s, g, args)
		if !ok {
			panic(undecided{})
		}
		got, _, err := k.attempt(s, next, false)
		if err != nil || got == nil || got.Lens != nil && s.Def.Result != trial.Groups || len(got.Cells) == 0 {
			panic(undecided{}) // the subject's own check reports these
		}
		return *got
	}
	return decide(func() string {
		if relation.Holds(party[0].fit.Op.Call(c), ask) {
			return ""
		}
		return relation.Name
	}) != ""
}
