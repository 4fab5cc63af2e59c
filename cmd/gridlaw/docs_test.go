package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const repository = "../.."

func read(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// eachMatch calls check with the groups of each match of pattern in the README and the manual.
func eachMatch(t *testing.T, pattern string, check func(page string, groups []string)) {
	pages, _ := filepath.Glob(repository + "/docs/*.md")
	n := 0
	for _, page := range append(pages, repository+"/README.md") {
		for _, groups := range regexp.MustCompile(pattern).FindAllStringSubmatch(read(t, page), -1) {
			check(page, groups[1:])
			n++
		}
	}
	if n == 0 {
		t.Errorf("nothing matches %s", pattern)
	}
}

func TestDocsTranscripts(t *testing.T) {
	needs(t, "sh")
	eachMatch(t, "(?s)```console\n(.*?\n)```", func(page string, block []string) {
		if filepath.Base(page) != walkThroughs {
			runTranscript(t, repository, block[0])
		}
	})
}

// runTranscript runs each "$ command" of a console block in dir. In the output shown, "…" stands for
// the rest of a line, or for any lines if it is alone on one.
func runTranscript(t *testing.T, dir, block string, env ...string) {
	for _, transcript := range regexp.MustCompile(`(?m)^\$ `).Split(block, -1)[1:] {
		command, want, _ := strings.Cut(transcript, "\n")
		cmd := exec.Command("sh", "-c", command)
		cmd.Dir = dir
		cmd.Env = append(cmd.Environ(), env...)
		got, _ := cmd.CombinedOutput() // a report of a fault is shown too
		pattern := regexp.MustCompile(`(?m)^…\n`).ReplaceAllString(regexp.QuoteMeta(want), "(?s:.*)")
		if !regexp.MustCompile("^" + strings.ReplaceAll(pattern, "…", ".*") + "$").Match(got) {
			t.Errorf("%s prints\n%s\nbut the manual shows\n%s", command, got, want)
		}
	}
}

func needs(t *testing.T, programs ...string) {
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip("needs", program)
		}
	}
}

func TestDocsCommandsParse(t *testing.T) {
	eachMatch(t, "(?m)(?:`|^ *(?:[A-Z_]+=\\S+ |- )*)(?:gridlaw|go run ./cmd/gridlaw) ([a-z]+\\b[^`#>|\n]*)(?:`|[#>|]|$)", func(page string, line []string) {
		if strings.HasPrefix(line[0], "finds ") || strings.HasPrefix(line[0], "is ") {
			return // prose
		}
		root := rootCommand()
		root.InitDefaultCompletionCmd()
		cmd, args, err := root.Find(strings.Fields(line[0]))
		if err != nil {
			t.Errorf("%s: gridlaw %s: %v", page, line[0], err)
			return
		}
		for _, arg := range args {
			if name, ok := strings.CutPrefix(strings.Split(arg, "=")[0], "--"); ok && name != "help" && cmd.Flags().Lookup(name) == nil {
				t.Errorf("%s: gridlaw %s: there is no %s", page, line[0], arg)
			}
		}
	})
}

func TestDocsNameOnlyWhatExists(t *testing.T) {
	api := read(t, repository+"/ci/release/api.txt")
	eachMatch(t, `\b(spec|impl|props|fuzz|gopgen|builtin)\.([A-Z]\w*)`, func(page string, name []string) {
		if !regexp.MustCompile(`(?m)^` + name[0] + `: .*\b` + name[1] + `\b`).MatchString(api) {
			t.Errorf("%s: there is no %s.%s", page, name[0], name[1])
		}
	})
	eachMatch(t, "`((?:ci|testdata/(?:formats|subjects|vectors|examples)|internal|cmd)/[\\w./-]+)[` ]", func(page string, path []string) {
		if _, err := os.Stat(filepath.Join(repository, path[0])); err != nil {
			t.Errorf("%s: %v", page, err)
		}
	})
}

func TestDocsLinks(t *testing.T) {
	var listed []string
	eachMatch(t, `\]\(([\w./-]*)(?:#([\w-]+))?\)`, func(page string, link []string) {
		target := page
		if link[0] != "" {
			target = filepath.Join(filepath.Dir(page), link[0])
		}
		if filepath.Base(page) == "README.md" {
			listed = append(listed, filepath.Base(target))
		}
		if _, err := os.Stat(target); err != nil {
			t.Errorf("%s: %v", page, err)
		} else if heading := `(?im)^#+ ` + strings.ReplaceAll(link[1], "-", `\W+`) + `$`; link[1] != "" && !regexp.MustCompile(heading).MatchString(read(t, target)) {
			t.Errorf("%s: %s has no heading #%s", page, target, link[1])
		}
	})
	pages, _ := filepath.Glob(repository + "/docs/*.md")
	for _, page := range pages {
		if !slices.Contains(listed, filepath.Base(page)) {
			t.Errorf("the README does not list %s", page)
		}
	}
}
