package outline

import (
	"regexp"

	"github.com/gridlaw/gridlaw/internal/memo"
)

// counter returns a function that counts the matches of a regular expression in a long text.
// Each function of a file may ask the same of it.
func counter(text string) func(expr string) int {
	return memo.Of(func(expr string) int { return len(regexp.MustCompile(expr).FindAllStringIndex(text, -1)) })
}
