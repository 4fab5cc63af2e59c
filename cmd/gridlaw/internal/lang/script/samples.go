package script

import (
	"fmt"
	"slices"
	"sync"

	"github.com/gridlaw/gridlaw/internal/cases"
	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/trial"
)

const mostSamples = 10

// A sampleKey is all that the samples depend on, so that every function can share them.
type sampleKey struct {
	def                       *op.Def
	op, types                 string
	rows, cols                int
	square, inside, evenSides bool
}

// A sampleSet is the usual samples, and the two that screen a function.
type sampleSet struct{ all, brief []trial.Case }

// samples returns a few small cases on which to try a form, or none if the
// operation has no case that the form takes. They must not be changed.
func (fn *function) samples(o op.Op, k *caller) []trial.Case {
	sig := k.signature(fn.Language)
	key := sampleKey{o.Def(), o.String(), fmt.Sprint(sig.Types), sig.Rows, sig.Cols, sig.Square, sig.Inside, sig.EvenSides}
	if k.Computes { // its Def is made anew each time
		key.def, key.op = nil, fmt.Sprint(o.Contract())
	}
	known, ok := fn.sampled.Load(key)
	if !ok {
		known, _ = fn.sampled.LoadOrStore(key, sync.OnceValue(func() sampleSet { return newSampleSet(o, sig) }))
	}
	set := known.(func() sampleSet)()
	if fn.screening {
		return set.brief
	}
	return set.all
}

func newSampleSet(o op.Op, sig trial.Signature) sampleSet {
	space, err := op.NewSpace(o, op.Domain{}, sig, "")
	if err != nil {
		return sampleSet{}
	}
	probes := cases.Probes(space)
	set := sampleSet{all: probes[:min(len(probes), mostSamples)]}
	// The smallest two whose answers differ, so that not both are "no".
	for _, c := range slices.SortedStableFunc(slices.Values(probes), func(a, b trial.Case) int { return a.Area() - b.Area() }) {
		if len(set.brief) == 0 || len(set.brief) == 1 && !c.Want.Equal(set.brief[0].Want) {
			set.brief = append(set.brief, c)
		}
	}
	return set
}
