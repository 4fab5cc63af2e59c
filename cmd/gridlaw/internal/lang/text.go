package lang

import (
	"os"
	"strings"
	"time"

	"github.com/gridlaw/gridlaw/internal/memo"
)

// Text returns the function's source: its first line, and those that are indented
// further. It is evidence of what the function is for, and "" if there is none.
func (c *Candidate) Text() string {
	lines := linesOf(c.File)
	if c.Line < 1 || c.Line > len(lines) {
		return ""
	}
	lines = lines[c.Line-1:]
	for i, line := range lines[1:] {
		code := strings.TrimSpace(line)
		continues := code == "" || strings.ContainsAny(code[:1], "){")
		if !continues && indentation(line) <= indentation(lines[0]) {
			return strings.Join(lines[:i+1], "\n")
		}
	}
	return strings.Join(lines, "\n")
}

// A version tells a file from any other, and from itself before an edit.
type version struct {
	path     string
	size     int64
	modified time.Time
}

// linesIn reads each version once, since a file may have thousands of functions.
var linesIn = memo.Of(func(v version) []string {
	data, _ := os.ReadFile(v.path)
	return strings.Split(string(data), "\n")
})

func linesOf(path string) []string {
	info, err := os.Stat(path)
	if err != nil {
		return nil // Parse has reported a file that cannot be read
	}
	return linesIn(version{path, info.Size(), info.ModTime()})
}

func indentation(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// Header returns the names of its parameters and its first line, which shows their types.
func (c *Candidate) Header() string {
	first, _, _ := strings.Cut(c.Text(), "\n")
	return strings.Join(c.Params, " ") + " " + first
}
