package since

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
)

// A repository is the root of a git working tree.
type repository string

// findRepository returns the one that holds the current folder.
func findRepository(ctx context.Context) (repository, error) {
	if _, err := exec.LookPath("git"); err != nil {
		return "", errors.New("git is not on PATH: install it, or drop --since to check everything")
	}
	root, err := repository("").git(ctx, "rev-parse", "--show-toplevel")
	if err != nil {
		return "", fmt.Errorf("%w\nRun it in a git checkout, or drop --since to check everything", err)
	}
	return repository(strings.TrimSuffix(root, "\n")), nil
}

// git runs a command at the root. If it fails, the error is what it printed.
func (r repository) git(ctx context.Context, args ...string) (string, error) {
	var complaint bytes.Buffer
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir, cmd.Stderr = string(r), &complaint
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %s", args[0], cmp.Or(strings.TrimSpace(complaint.String()), err.Error()))
	}
	return string(out), nil
}

// commit returns the hash of a revision, which is all that later commands see of it.
func (r repository) commit(ctx context.Context, ref string) (string, error) {
	const advice = "give one branch, tag or commit, such as origin/main"
	if ref == "" || strings.ContainsAny(ref[:1], "-^") {
		return "", fmt.Errorf("%q is no revision: %s", ref, advice)
	}
	if hash, err := r.git(ctx, "rev-parse", "--verify", "--quiet", ref+"^{commit}"); err == nil {
		return strings.TrimSpace(hash), nil
	}
	if shallow, _ := r.git(ctx, "rev-parse", "--is-shallow-repository"); shallow == "true\n" {
		return "", fmt.Errorf("this shallow clone has no revision %q: run `git fetch --depth=1 origin BRANCH` and give FETCH_HEAD, or clone the whole history, as fetch-depth: 0 does on GitHub", ref)
	}
	return "", fmt.Errorf("git knows no revision %q: fetch it, or %s", ref, advice)
}

// A state says how a file stands to the revision.
type state int

const (
	same    state = iota + 1
	ignored       // by git, which therefore cannot tell
	changed       // or added, or deleted
)

// states returns every file of the working tree and of a commit, by its path from the root.
func (r repository) states(ctx context.Context, commit string) (map[string]state, error) {
	states := map[string]state{}
	// A later listing overrides an earlier one.
	for _, listing := range []struct {
		state state
		args  string
	}{
		{ignored, "ls-files -z --others --exclude=node_modules --exclude=site-packages --exclude=__pycache__"}, // lock files stand for these
		{same, "ls-files -z -v"},
		{changed, "ls-files -z --others --exclude-standard"},
		{changed, "diff -z --name-only --no-renames --ignore-submodules=none " + commit + " --"},
	} {
		out, err := r.git(ctx, strings.Fields(listing.args)...)
		if err != nil {
			return nil, err
		}
		for name := range strings.FieldsFuncSeq(out, func(r rune) bool { return r == 0 }) {
			s := listing.state
			if s == same {
				if name[0] != 'H' { // git was told not to look at it
					s = ignored
				}
				name = name[len("H "):]
			}
			states[strings.TrimSuffix(name, "/")] = s
		}
	}
	return states, nil
}
