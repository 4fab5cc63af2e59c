package gridfile

import "strings"

// A scanner takes text from the front of the input and counts its lines.
type scanner struct {
	rest string
	line int
}

func (s *scanner) take(n int) string {
	taken := s.rest[:n]
	s.rest, s.line = s.rest[n:], s.line+strings.Count(taken, "\n")
	return taken
}

// takeWhile takes characters for as long as ok accepts them.
func (s *scanner) takeWhile(ok func(rune) bool) string {
	return s.take(len(s.rest) - len(strings.TrimLeftFunc(s.rest, ok)))
}

// accept takes prefix if it comes next.
func (s *scanner) accept(prefix string) bool {
	found := strings.HasPrefix(s.rest, prefix)
	if found {
		s.take(len(prefix))
	}
	return found
}

// unexpected is the error for what comes next.
func (s *scanner) unexpected(want string) error {
	if s.rest == "" {
		return errorAt(s.line, "the input ends too soon: expected %s", want)
	}
	next, _, _ := strings.Cut(s.rest, "\n")
	return errorAt(s.line, "found %.20q: expected %s", next, want)
}
