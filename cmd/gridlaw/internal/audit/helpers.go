package audit

import (
	"fmt"
	"slices"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/identify"
	"github.com/gridlaw/gridlaw/internal/report"
)

// ExcuseHelpers withdraws the failure of each helper whose caller was checked. Unless its
// name claims the whole operation, a helper may do one strip or tile, or trust that caller.
func ExcuseHelpers(targets []*Target, verdicts []report.Subject) {
	for i, t := range targets {
		if verdicts[i].Verdict != report.Fail || t.Helps == nil || t.ByName || t.Strength() > identify.Suggested {
			continue
		}
		for j, caller := range targets {
			checked := slices.Contains([]report.Verdict{report.Pass, report.Fail}, verdicts[j].Verdict)
			if checked && caller.File == t.File && t.Helps(caller.BareName()) {
				verdicts[i] = t.Unchecked(asHelper(verdicts[i], caller))
				break
			}
		}
	}
}

func asHelper(failed report.Subject, caller *Target) identify.Mismatch {
	c := failed.Findings[0].Case
	return identify.Mismatch(fmt.Sprintf("It is a helper of %s, and is checked only through that. Alone, it is no %s on a %d×%d grid. If it is meant to be, name it with --func.",
		caller.Name, failed.Op, c.Rows, c.Cols))
}

// Turns numbers the targets for dealing into shards. A file with helpers stays in one.
func Turns(targets []*Target) []int {
	hasHelper := map[string]bool{}
	for _, t := range targets {
		hasHelper[t.File] = hasHelper[t.File] || t.Helps != nil
	}
	turns := make([]int, len(targets))
	for i := 1; i < len(targets); i++ {
		turns[i] = turns[i-1]
		if file := targets[i].File; file != targets[i-1].File || !hasHelper[file] {
			turns[i]++
		}
	}
	return turns
}
