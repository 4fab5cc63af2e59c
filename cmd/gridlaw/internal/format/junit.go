package format

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/gridlaw/gridlaw/internal/report"
)

type junitCounts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
	Skipped  int    `xml:"skipped,attr"`
}

type junitSuite struct {
	junitCounts
	Cases []junitCase `xml:"testcase"`
	Out   string      `xml:"system-out"`
	seen  map[[2]string]int
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	File    string        `xml:"file,attr,omitempty"`
	Line    int           `xml:"line,attr,omitempty"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Skipped *junitProblem `xml:"skipped"`
	Out     string        `xml:"system-out,omitempty"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

// junit writes one test case for each subject, one for each stale entry, and one for all that are unaffected.
func junit(w io.Writer, r report.Report, o Options) error {
	suite := junitSuite{junitCounts: junitCounts{Name: "gridlaw"}, seen: map[[2]string]int{}}
	for _, s := range r.Subjects {
		c, message := suite.add(s, ""), headline(s)
		switch {
		case s.Verdict == report.Pass:
			c.Out = s.String()
		case s.Known() && s.Error == "":
			c.Skipped, c.Out = &junitProblem{Message: "Known failure: " + message}, s.String()
			suite.Skipped++
		case s.Verdict == report.Unmatched && !o.MustMatch:
			c.Skipped = &junitProblem{Message: "Unmatched: " + message}
			suite.Skipped++
		case s.Verdict == report.Fail && !s.Known():
			c.Failure = &junitProblem{message, report.Clean(worstFinding(s).Law), s.String()}
			suite.Failures++
		default:
			c.Error = &junitProblem{Message: gist(s.Error), Text: s.String()}
			suite.Errors++
		}
	}
	for _, s := range r.Stale {
		suite.add(s.Subject(), " in the baseline").Failure = &junitProblem{report.Clean(s.Advice()), "stale", report.Clean(s.Advice())}
		suite.Failures++
	}
	if r.Unaffected > 0 {
		message := report.Count(r.Unaffected, "function") + " that no change can affect"
		suite.add(report.Subject{Name: "unaffected functions"}, "").Skipped = &junitProblem{Message: message}
		suite.Skipped++
	}
	for _, note := range r.Notes {
		suite.Out += report.Clean(note) + "\n"
	}
	suite.Out += r.Summary()

	data, err := xml.MarshalIndent(struct {
		XMLName xml.Name `xml:"testsuites"`
		junitCounts
		Suite junitSuite `xml:"testsuite"`
	}{junitCounts: suite.junitCounts, Suite: suite}, "", "  ")
	if err != nil {
		return err
	}
	return writeMarkup(w, xml.Header+string(data)+"\n")
}

// className names a file as Jenkins reads a class: what stands before the last dot is its package.
func className(file string) string {
	folder, name := path.Split(strings.ReplaceAll(report.Clean(cmp.Or(file, "gridlaw")), ".", "_"))
	if folder = strings.Trim(folder, "/"); folder == "" {
		return name
	}
	return folder + "." + name
}

// add appends a case for s. Its name is made unique, since GitLab drops repeats.
func (suite *junitSuite) add(s report.Subject, suffix string) *junitCase {
	c := junitCase{Class: className(s.File), Name: title(s) + suffix, File: report.Clean(s.File), Line: s.Line}
	key := [2]string{c.Class, c.Name}
	suite.seen[key]++
	if suite.seen[key] > 1 {
		c.Name += fmt.Sprintf(" (%d)", suite.seen[key])
	}
	suite.Cases = append(suite.Cases, c)
	suite.Tests++
	return &suite.Cases[len(suite.Cases)-1]
}
