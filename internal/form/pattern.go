package form

import (
	"regexp"

	"github.com/gridlaw/gridlaw/internal/memo"
)

// A pattern is a regular expression for names. It remembers its answers, because
// each name is tried in every order of the parameters and for every operation.
type pattern struct {
	*regexp.Regexp
	MatchString func(name string) bool
}

func compile(expr string) *pattern {
	re := regexp.MustCompile(expr)
	return &pattern{re, memo.Of(re.MatchString)}
}
