package report

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Clean returns s with everything that a terminal or a reader would not show
// as itself written as a Go escape: controls, line breaks, direction marks and
// bytes that are not UTF-8.
func Clean(s string) string {
	var b strings.Builder
	for len(s) > 0 {
		r, n := utf8.DecodeRuneInString(s)
		if unicode.IsGraphic(r) && (r != utf8.RuneError || n > 1) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.Quote(s[:n]), `"`))
		}
		s = s[n:]
	}
	return b.String()
}

var tabsAndReturns = strings.NewReplacer("\t", "    ", "\r\n", "\n")

// CleanLines is Clean for text whose line breaks matter.
func CleanLines(s string) []string {
	lines := strings.Split(strings.TrimRight(tabsAndReturns.Replace(s), "\n"), "\n")
	for i, line := range lines {
		lines[i] = Clean(line)
	}
	return lines
}

var runnerCommands = strings.NewReplacer("##[", `#\x23[`, "##vso[", `#\x23vso[`)

// Inert returns a clean line that no CI runner reads as a command to itself.
func Inert(line string) string {
	if strings.HasPrefix(strings.TrimSpace(line), "::") {
		line = strings.Replace(line, "::", `\x3a:`, 1)
	}
	return runnerCommands.Replace(line)
}

// Sentence returns s with a capital letter and a full stop.
func Sentence(s string) string {
	if s == "" {
		return ""
	}
	if r, n := utf8.DecodeRuneInString(s); unicode.IsLower(r) {
		s = string(unicode.ToUpper(r)) + s[n:]
	}
	return fullStop(s)
}

func fullStop(s string) string {
	if s == "" || strings.HasSuffix(s, ".") || strings.HasSuffix(s, "…") || strings.Contains(s, "\n") {
		return s
	}
	return s + "."
}

// Count returns n and a noun that takes a plain plural, as in "2 warnings".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

var shellWord = regexp.MustCompile(`^[\w@%+:,./-][\w@%+=:,./-]*$`)

// Shell returns the text that a POSIX shell cuts into exactly these words.
func Shell(words ...string) string {
	quoted := slices.Clone(words)
	for i, word := range words {
		if !shellWord.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}

// Place returns the file and any line, as in "walk.go:12".
func (s Subject) Place() string {
	if s.Line > 0 && s.File != "" {
		return s.File + ":" + strconv.Itoa(s.Line)
	}
	return s.File
}

// Operation returns the id and any conventions, as in "spiral (counter-clockwise)".
func (s Subject) Operation() string {
	if len(s.Conventions) > 0 {
		return s.Op + " (" + strings.Join(s.Conventions, ", ") + ")"
	}
	return s.Op
}

// Known reports whether s fails only in ways that the baseline accepts.
func (s Subject) Known() bool {
	return s.Verdict == Fail && len(s.Findings) > 0 &&
		!slices.ContainsFunc(s.Findings, func(f Finding) bool { return f.Severity == Fault && !f.Known })
}

// Label returns the verdict as a heading shows it: in capitals, and KNOWN for
// a failure that the baseline accepts.
func (s Subject) Label() string {
	if s.Known() {
		return "KNOWN"
	}
	return strings.ToUpper(string(s.Verdict))
}

// Subject returns the function that the entry was about.
func (s Stale) Subject() Subject { return Subject{Name: s.Name, File: s.File, Line: s.Line, Op: s.Op} }

// Advice says what changed and what to do about it.
func (s Stale) Advice() string {
	return "Is in the baseline but " + s.Why + ": run with --update-baseline."
}

// A Tally counts what a report holds.
type Tally struct {
	Passed, Failed, Known, Unchecked, Unmatched int // subjects
	Warnings, Stale, Cases                      int
}

// Tally counts the subjects of r by verdict. Failed leaves out the Known.
func (r Report) Tally() Tally {
	t := Tally{Stale: len(r.Stale)}
	for _, s := range r.Subjects {
		switch {
		case s.Known():
			t.Known++
		case s.Verdict == Pass:
			t.Passed++
		case s.Verdict == Fail:
			t.Failed++
		case s.Verdict == Unmatched:
			t.Unmatched++
		default:
			t.Unchecked++
		}
		t.Cases += s.Cases
		for _, f := range s.Findings {
			if f.Severity == Warning {
				t.Warnings++
			}
		}
	}
	return t
}

// Label returns that of the gravest subject.
func (t Tally) Label() string {
	switch {
	case t.Failed > 0:
		return "FAIL"
	case t.Unchecked > 0:
		return "ERROR"
	case t.Known > 0:
		return "KNOWN"
	}
	return "PASS"
}

// Summary sums up the run in one line.
func (r Report) Summary() string {
	t := r.Tally()
	var parts []string
	add := func(n int, text string) {
		if n > 0 {
			parts = append(parts, text)
		}
	}
	add(t.Failed, fmt.Sprint(t.Failed, " failed"))
	add(t.Known, Count(t.Known, "known failure"))
	add(t.Stale, fmt.Sprint(t.Stale, " stale in the baseline"))
	add(t.Unchecked, fmt.Sprint(t.Unchecked, " could not be checked"))
	add(t.Passed, fmt.Sprint(t.Passed, " passed"))
	add(t.Unmatched, fmt.Sprint(t.Unmatched, " unmatched"))
	add(t.Warnings, Count(t.Warnings, "warning"))
	switch {
	case len(parts) == 0 && r.Unaffected > 0:
		return "Nothing that changed needs checking."
	case len(parts) == 0:
		return "Nothing was checked."
	}
	add(r.Unaffected, fmt.Sprint(r.Unaffected, " unaffected and not checked"))
	return fmt.Sprintf("%s (%s, %s effort, seed %d).", strings.Join(parts, ", "), Count(t.Cases, "case"), r.Effort, r.Seed)
}
