package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/gridlaw/gridlaw/internal/slow"
)

const walkThroughs = "start.md"

// walkThroughEnv keeps the go command off the network, and git clear of the user's settings.
var walkThroughEnv = []string{
	"GOPROXY=off", "GOSUMDB=off", "GOWORK=off", "GRIDLAW_EFFORT=", "GRIDLAW_SEED=",
	"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1",
	"GIT_AUTHOR_NAME=a", "GIT_AUTHOR_EMAIL=a@example.com", "GIT_COMMITTER_NAME=a", "GIT_COMMITTER_EMAIL=a@example.com",
}

// TestDocsWalkThroughs follows each section of the page as a reader would. A console block is
// run, a diff is applied, and any other block is a file, named by the comment on its first line.
func TestDocsWalkThroughs(t *testing.T) {
	if !slow.Enabled() {
		t.Skip("slow")
	}
	needs(t, "sh", "git", "python3")
	blocks := regexp.MustCompile("(?s)```(\\w+)\n(.*?\n)```")
	sections := strings.Split(read(t, filepath.Join(repository, "docs", walkThroughs)), "\n## ")[1:]
	if len(sections) == 0 {
		t.Fatal("the page has no walk-through")
	}
	for _, section := range sections {
		title, _, _ := strings.Cut(section, "\n")
		t.Run(title, func(t *testing.T) {
			t.Parallel()
			dir := folderBesideClone(t)
			for _, block := range blocks.FindAllStringSubmatch(section, -1) {
				switch language, text := block[1], block[2]; language {
				case "console":
					runTranscript(t, dir, text, walkThroughEnv...)
				case "diff":
					applyDiff(t, dir, text)
				default:
					write(t, namedFile(dir, text), text)
				}
			}
		})
	}
}

// folderBesideClone returns an empty folder from which this repository is ../gridlaw.
func folderBesideClone(t *testing.T) string {
	clone, err := filepath.Abs(repository)
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := os.Symlink(clone, filepath.Join(dir, "..", "gridlaw")); err != nil {
		t.Skip(err)
	}
	return dir
}

// namedFile returns the path that follows "//", "#" or "---" at the start of block.
func namedFile(dir, block string) string { return filepath.Join(dir, strings.Fields(block)[1]) }

// applyDiff carries out a diff of three lines: the file, a line to remove, and its replacement.
func applyDiff(t *testing.T, dir, diff string) {
	lines := strings.Split(diff, "\n")
	path := namedFile(dir, diff)
	before, after, found := strings.Cut(read(t, path), lines[1][1:])
	if !found {
		t.Fatalf("this diff does not apply:\n%s", diff)
	}
	write(t, path, before+lines[2][1:]+after)
}

func write(t *testing.T, path, text string) {
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}
