package script_test

import (
	"fmt"
	"os"
	"testing"
)

// A tally counts how often Python code runs a statement, in any process.
type tally struct{ path string }

func newTally(t *testing.T) tally { return tally{write(t, "tally", "")} }

func (c tally) statement() string {
	return fmt.Sprintf("with open(%q, 'a') as tally: tally.write('.')\n", c.path)
}

func (c tally) count(t *testing.T) int {
	t.Helper()
	marks, err := os.ReadFile(c.path)
	if err != nil {
		t.Fatal(err)
	}
	return len(marks)
}
