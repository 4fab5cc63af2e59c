package serve

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/gridlaw/gridlaw/internal/trial"
)

// evenRuns draws cells that go in equal steps for a while, and may overflow.
var evenRuns = rapid.Custom(func(t *rapid.T) (cells []int64) {
	var last int64
	for _, step := range rapid.SliceOf(rapid.SampledFrom([]int64{0, 1, -1, 7, math.MaxInt64, math.MinInt64})).Draw(t, "steps") {
		for range rapid.IntRange(1, 5).Draw(t, "run") {
			last += step
			cells = append(cells, last)
		}
	}
	return cells
})

func sendCells(t *testing.T, cells, likely []int64) []int64 {
	t.Helper()
	var got trial.Value
	if err := Read(&Decoder{From: bytes.NewReader(Append(nil, &trial.Value{Cells: cells})), Likely: likely}, &got); err != nil {
		t.Fatal(err)
	}
	return got.Cells
}

func TestCellsArriveWhateverWasLikely(t *testing.T) {
	for seed := range 200 {
		cells := evenRuns.Example(seed)
		guesses := [][]int64{nil, slices.Clone(cells), append(slices.Clone(cells), 0)}
		for i := range cells {
			oneOff := slices.Clone(cells)
			oneOff[i]++
			guesses = append(guesses, oneOff)
		}
		for _, likely := range guesses {
			if got := sendCells(t, cells, likely); !slices.Equal(got, cells) {
				t.Fatalf("sent %v and got %v, when %v was likely", cells, got, likely)
			}
		}
	}
}

func TestLabelsTravelInAFewBytes(t *testing.T) {
	labels := make([]int64, 10_000)
	for i := range labels {
		labels[i] = int64(i + 1)
	}
	if n := len(appendCells(nil, labels)); n > 8 {
		t.Errorf("they take %d bytes", n)
	}
	if got := sendCells(t, labels, labels); &got[0] != &labels[0] {
		t.Error("the likely cells were stored again")
	}
}
