package fuzzrun

import (
	"errors"
	"strconv"
	"strings"
	"time"
)

// A Budget is a time or a count of inputs, never both. It is a command-line flag.
type Budget struct {
	Time  time.Duration
	Count int64
}

// Set reads a budget in the notation of go test's -fuzztime.
func (b *Budget) Set(text string) (err error) {
	*b = Budget{}
	if count, ok := strings.CutSuffix(text, "x"); ok {
		b.Count, err = strconv.ParseInt(count, 10, 48)
	} else {
		b.Time, err = time.ParseDuration(text)
	}
	if err != nil || b.Count <= 0 && b.Time <= 0 {
		return errors.New("give a time, as in 5m, or a count of inputs, as in 20000x")
	}
	return nil
}

// Type names the flag's value in help.
func (*Budget) Type() string { return "TIME|Nx" }

func (b *Budget) String() string {
	if b.Count > 0 {
		return strconv.FormatInt(b.Count, 10) + "x"
	}
	return b.Time.String()
}

// share returns the part for the next of n targets, once so much has been
// spent. What a failed target left is thus shared among the rest.
func (b *Budget) share(n int, spent Budget) Budget {
	if b.Count > 0 {
		return Budget{Count: max((b.Count-spent.Count)/int64(n), 1)}
	}
	return Budget{Time: max((b.Time-spent.Time)/time.Duration(n), 1)}
}

// A round is one start of the fuzzer. It always gets a count, because a timed
// fuzzer that is stuck on an input when its time runs out reports a pass.
type round struct {
	inputs, corpus int64 // the fuzzer replays the corpus first, and counts that too
	took           time.Duration
}

const (
	firstRound = 64
	maxGrowth  = 30 // a short round is a poor measure of speed
)

// next returns the count for the round after last, or 0 if the share is spent.
// No share is spent until the fuzzer has got past the corpus.
func (b *Budget) next(last round, spent time.Duration) int64 {
	switch {
	case last.inputs == 0 && b.Count > 0:
		return b.Count
	case last.inputs == 0:
		return firstRound
	case last.inputs <= last.corpus:
		return last.corpus + max(b.Count, firstRound)
	case b.Count > 0:
		return 0
	}
	// Aim short, since running over costs more than another round does.
	growth := min(0.9*float64(b.Time-spent)/float64(max(last.took, 1)), maxGrowth)
	if count := int64(growth * float64(last.inputs)); count > 2*last.corpus && b.Time-spent > b.Time/8 {
		return count
	}
	return 0
}
