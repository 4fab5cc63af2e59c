package fuzzrun

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

// The command's scripts test real targets. These simulate the fuzzer.

func TestRoundsSpendATimeWithoutRunningOver(t *testing.T) {
	const startUp = 30 * time.Millisecond
	for _, each := range []time.Duration{time.Microsecond, 100 * time.Microsecond, 10 * time.Millisecond} {
		share := Budget{Time: 20 * time.Second}
		var last round
		var spent time.Duration
		rounds := 0
		for count := share.next(last, 0); count > 0; count = share.next(last, spent) {
			last = round{count, 100, startUp + time.Duration(count)*each}
			spent += last.took
			rounds++
		}
		if spent > share.Time || spent < share.Time*3/4 || rounds > 8 {
			t.Errorf("at %v an input, %d rounds spent %v of %v", each, rounds, spent, share.Time)
		}
	}
}

func TestACountGetsPastTheCorpus(t *testing.T) {
	share := Budget{Count: 100}
	if got := share.next(round{inputs: 100, corpus: 500}, 0); got != 600 {
		t.Errorf("after replaying a fifth of the corpus, the next round has %d inputs, want 600", got)
	}
	if got := share.next(round{inputs: 600, corpus: 500}, 0); got != 0 {
		t.Errorf("a spent count gave another round of %d", got)
	}
}

func TestWhatIsLeftGoesToTheRest(t *testing.T) {
	b := Budget{Count: 900}
	if got := b.share(2, Budget{Count: 100}); got.Count != 400 {
		t.Errorf("the share is %v, want 400x", &got)
	}
}

func TestOutputIsBounded(t *testing.T) {
	out := &output{advanced: func() {}}
	fmt.Fprint(out, strings.Repeat("chatter\n", 1000), "--- FAIL: FuzzX\n", strings.Repeat("x", 1<<20))
	fmt.Fprint(out, "\nFailing input written to testdata/fuzz/FuzzX/1\n")
	if got := out.text(); got != strings.Repeat("x", maxLineBytes) || out.failing != "testdata/fuzz/FuzzX/1" {
		t.Errorf("kept %.100q, and the input %q", got, out.failing)
	}
}
