package op

import (
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/gridlaw/gridlaw/internal/trial"
	"github.com/gridlaw/gridlaw/spec"
)

var roll = &Def{
	ID: "roll", Input: trial.AGrid, Result: trial.Cells, Content: Content{Blind: true},
	Choices: []Choice{{Default: "clockwise", Other: spec.Wrapping}},
	Spec:    func(in Call) trial.Value { return Take(spec.Roll(in.Grid, int(in.Args[0]), int(in.Args[1]))) },
}

// counting returns def with a count of the answers that its spec has given.
func counting(def Def) (Op, *int) {
	calls, answer := new(int), def.Spec
	def.Spec = func(in Call) trial.Value {
		*calls++
		return answer(in)
	}
	return New(&def), calls
}

// Sides, cells and arguments are few, so that cases often differ in only one of them.
var smallCase = rapid.Custom(func(t *rapid.T) trial.Case {
	c := trial.Case{Rows: rapid.IntRange(0, 3).Draw(t, "rows"), Cols: rapid.IntRange(0, 3).Draw(t, "cols")}
	c.Cells = rapid.SliceOfN(rapid.Int64Range(-1, 1), c.Area(), c.Area()).Draw(t, "cells")
	c.Args = rapid.SliceOfN(rapid.Int64Range(0, 1), 2, 2).Draw(t, "args")
	return c
})

func TestKeptAnswersAreTheSpecs(t *testing.T) {
	for _, def := range []*Def{sum, roll} {
		o, calls := counting(*def)
		answers := NewAnswers(o)
		for round := range 2 {
			before := *calls
			for seed := range 300 {
				c := smallCase.Example(seed)
				got, _ := answers.of(o, c)
				if want, _ := New(def).Answer(c); !got.Equal(want) {
					t.Fatalf("%s of %+v is %v, want %v", def.ID, c, got, want)
				}
			}
			if asked := *calls - before; (asked > 0) != (round == 0) {
				t.Errorf("%s: round %d asked the spec %d times", def.ID, round, asked)
			}
		}
	}
}

func TestAFullStoreStillAnswers(t *testing.T) {
	o, calls := counting(*sum)
	answers := NewAnswers(o)
	answers.cells = mostKept
	for range 2 {
		if got, _ := answers.of(o, trial.Case{Rows: 1, Cols: 2, Cells: []int64{3, 4}}); !got.Equal(trial.List(7)) {
			t.Errorf("got %v", got)
		}
	}
	if *calls != 2 {
		t.Errorf("the spec was asked %d times, so the answer was kept", *calls)
	}
}

func TestAnswersAreOfOneOperation(t *testing.T) {
	o := New(roll)
	answers := NewAnswers(o)
	if answers.For(o.With(WidthHeight)) != answers {
		t.Error("a calling convention changes no answer")
	}
	if answers.For(New(sum)) != nil || answers.For(o.With(string(spec.Wrapping))) != nil {
		t.Error("another operation or convention has other answers")
	}
}

func TestGridFieldsAreTheSpecs(t *testing.T) {
	describe := func(of reflect.Type) (fields []string) {
		for i := range of.NumField() {
			fields = append(fields, of.Field(i).Name+" "+of.Field(i).Type.String())
		}
		return fields
	}
	ours, theirs := describe(reflect.TypeFor[gridFields]()), describe(reflect.TypeFor[spec.Grid[int64]]())
	if !slices.Equal(ours, theirs) {
		t.Errorf("gridFields has %q, and spec.Grid has %q", ours, theirs)
	}
}
