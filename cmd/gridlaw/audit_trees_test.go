package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang/python"
)

// writeTree writes n files into a new folder. In their name and their text, # stands for the number of each.
func writeTree(t *testing.T, n int, name, text string) string {
	t.Helper()
	dir := t.TempDir()
	for i := range n {
		number := strings.NewReplacer("#", fmt.Sprint(i))
		path := filepath.Join(dir, number.Replace(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(number.Replace(text)), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// listTrees runs audit --list in this process, and returns how many functions it lists.
func listTrees(t *testing.T, dirs ...string) int {
	t.Helper()
	args := []string{"--list"}
	for _, dir := range dirs {
		args = append(args, dir+"/...")
	}
	var list strings.Builder
	cmd := auditCommand()
	cmd.SetArgs(args)
	cmd.SetOut(&list)
	cmd.SetErr(io.Discard)
	if err := cmd.ExecuteContext(t.Context()); err != nil {
		t.Fatal(err)
	}
	return strings.Count(list.String(), "\n")
}

func TestFewInterpretersReadManyFolders(t *testing.T) {
	interpreter, err := python.Language.Interpreter()
	if err != nil || runtime.GOOS == "windows" {
		t.Skip("needs Python and a shell")
	}
	// The wrapper keeps a line for each start, with the files that the interpreter is to read.
	wrapper := filepath.Join(t.TempDir(), "python")
	script := fmt.Sprintf("#!/bin/sh\necho start >>\"$0.log\"\ntee -a \"$0.log\" | %q \"$@\"\n", interpreter)
	if err := os.WriteFile(wrapper, []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv(python.Language.Variable, wrapper)

	const folders = 100
	grids := writeTree(t, folders, "p#/wanted.py", "def flip_ud(grid): return grid[::-1]")
	others := writeTree(t, folders, "p#/other.py", "def greet(name): return name")
	if listed := listTrees(t, grids, others); listed != folders {
		t.Errorf("%d functions are listed, want %d", listed, folders)
	}
	log, err := os.ReadFile(wrapper + ".log")
	if err != nil {
		t.Fatal(err)
	}
	// One interpreter skims all the files, and another outlines those that may matter.
	for text, want := range map[string]int{"start\n": 2, "wanted.py": 2 * folders, "other.py": folders} {
		if got := strings.Count(string(log), text); got != want {
			t.Errorf("the log has %q %d times, want %d", text, got, want)
		}
	}
}

const clashingFile = `package main

type pair struct{ r, c int }

func (p pair) swap() pair { return pair{p.c, p.r} }

var seen map[pair]bool

func init() { seen = map[pair]bool{} }

func flipUD(g [][]int) {}

func add#(a, b int) int { return a + b }

func main() { flipUD(nil) }
`

// The bytes that are allocated stand for the work, since they do not depend on the load.
func TestListingClashingFilesIsLinear(t *testing.T) {
	allocated := func(files int) float64 {
		dir := writeTree(t, files, "a#.go", clashingFile)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		if listed := listTrees(t, dir); listed != files {
			t.Errorf("%d functions are listed, want %d", listed, files)
		}
		runtime.ReadMemStats(&after)
		return float64(after.TotalAlloc - before.TotalAlloc)
	}
	allocated(1) // which fills the tables that are made once
	if growth := allocated(300) / allocated(30); growth > 12 {
		t.Errorf("ten times the files take %.1f times the memory", growth)
	}
}
