package cases

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/trial"
)

const probeCount = 24

// Probes returns tiny solved cases that tell an operation from its look-alikes:
// their answers differ from the input, from each other, and between conventions.
// They do not depend on the seed, so neither does what a function is taken for.
func Probes(s *op.Space) []trial.Case {
	fixed := *s
	fixed.Seed, fixed.Constants = 0, nil
	s = &fixed

	if s.Def.Own != nil {
		return plainProbes(s)
	}

	// Group the candidates by their answers under every convention, and take from each group in turn.
	var variants []*op.Space
	for _, v := range op.New(s.Def).Variants() {
		if plain, err := Plain(v, op.Domain{}); err == nil {
			variants = append(variants, plain)
		}
	}
	var keys []string
	groups := map[string][]trial.Case{}
	for _, c := range probeCandidates(s) {
		if !s.Fit(&c) || !s.Solve(&c) {
			continue
		}
		var answers []byte
		for _, v := range variants {
			if v.Holds(c) {
				cells := s.Def.Spec(v.Op.Call(c)).Cells
				answers = binary.AppendVarint(answers, int64(len(cells)))
				for _, cell := range cells {
					answers = binary.AppendVarint(answers, cell)
				}
			}
		}
		key := string(answers)
		if slices.Equal(c.Want.Cells, c.Cells) && s.Def.Result == trial.Cells {
			key = "unchanged"
		}
		if groups[key] == nil {
			keys = append(keys, key)
		}
		groups[key] = append(groups[key], c)
	}
	turns := probeCount
	if s.Def.Content.Blind && s.Def.Result != trial.Count {
		turns = 1 // the same shape with the same labels says nothing new
	}
	var probes []trial.Case
	for turn := range turns {
		for _, key := range keys {
			if turn < len(groups[key]) && len(probes) < probeCount {
				probes = append(probes, groups[key][turn])
			}
		}
	}
	return probes
}

// plainProbes are for a law of the user's own, which has no answer to tell cases by.
func plainProbes(s *op.Space) (probes []trial.Case) {
	for _, c := range probeCandidates(s)[:probeCount] {
		if s.Fit(&c) && s.Solve(&c) {
			probes = append(probes, c)
		}
	}
	return probes
}

func probeCandidates(s *op.Space) []trial.Case {
	d := NewDice(0)
	shapes := []Shape{{3, 3}, {3, 4}, {4, 4}, {4, 3}, {2, 3}, {5, 5}, {3, 2}, {4, 5}, {2, 2}, {5, 4}, {6, 6}, {2, 4}}
	var all []trial.Case
	for _, source := range s.Def.Content.Own[:min(len(s.Def.Content.Own), 1)] {
		for c := range source.Cases(s) {
			if len(all) == 400 || c.Area() > 81 {
				break
			}
			if min(c.Rows, c.Cols) > 2 {
				all = append(all, c)
			}
		}
	}
	for i := range 8 * len(shapes) {
		rows, cols := s.Shape(shapes[i%len(shapes)][0], shapes[i%len(shapes)][1])
		c := Ordinary(s, d, rows, cols)
		if s.Def.Content.Blind && Labellings(s, len(c.Cells)) > 1 { // alternating bits would look the same under several moves
			c.Cells = Noise(s, d, c.Area(), 128, 1)
		}
		all = append(all, c)
	}
	if len(s.Def.Content.Own) > 0 {
		for i := range all {
			j := d.Below(i + 1)
			all[i], all[j] = all[j], all[i]
		}
	}
	return all
}

// Plain returns the space of o for a subject that takes any grid of integers.
func Plain(o op.Op, d op.Domain) (*op.Space, error) {
	return op.NewSpace(o, d, trial.Signature{
		Types:     []trial.CellType{trial.IntType("int", bits.UintSize/8, true)},
		ResultMin: math.MinInt, ResultMax: math.MaxInt, ArgMin: math.MinInt, ArgMax: math.MaxInt,
	}, "")
}

// Example returns a small solved case that shows what o does.
func Example(o op.Op) trial.Case {
	s, err := Plain(o, op.Domain{})
	if err != nil {
		panic(err) // with no domain, every operation has cases
	}
	interest := func(c trial.Case) int {
		n := 0
		if c.Rows != c.Cols && min(c.Rows, c.Cols) > 2 {
			n += 4
		}
		if len(c.Want.Cells) > 0 && slices.Max(c.Want.Cells) > 0 && slices.Max(append(c.Cells, 0)) <= 20 {
			n += 2
		}
		if !slices.Equal(c.Want.Cells, c.Cells) {
			n += 8
		}
		filled := len(slices.DeleteFunc(slices.Clone(c.Cells), func(v int64) bool { return v == 0 }))
		if zeros := len(c.Cells) - filled; zeros > 0 && slices.Max(c.Cells) > 0 {
			n += 1 + min(zeros, filled, 4)/2
		}
		return n
	}
	return slices.MaxFunc(Probes(s), func(a, b trial.Case) int { return interest(a) - interest(b) })
}
