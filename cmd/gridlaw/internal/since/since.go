// Package since says which source files a change can affect. It asks git what
// differs from a revision, and follows what each file depends on. When in doubt,
// a file is affected.
package since

import (
	"context"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"github.com/gridlaw/gridlaw/internal/memo"
	"github.com/gridlaw/gridlaw/internal/report"
)

// Changes are the differences between the working tree and a revision.
type Changes struct {
	// linked says that native code is linked with libraries of the user's, whose sources may be anywhere.
	linked bool

	*tree
	// A changed file that is no code counts for the code in the folders above it, and for
	// all the code below the nearest of those that has any.
	dataBelow, dataAbove map[string]string // such a file, by folder
	dataIn               map[string]string // the same, by the last name of a folder up to that nearest one

	// These are the same for many files, so each is worked out once.
	goModules   func() map[string][]string
	resolved    func(scriptImport) []need
	cargoPaths  func(dir string) []need
	forced      []need   // into every C file
	outerPython []string // the folders of PYTHONPATH that lie outside the checkout
}

// Read compares the checkout that holds the current folder with a revision.
func Read(ctx context.Context, ref string) (*Changes, error) {
	repo, err := findRepository(ctx)
	if err != nil {
		return nil, err
	}
	commit, err := repo.commit(ctx, ref)
	if err != nil {
		return nil, err
	}
	states, err := repo.states(ctx, commit)
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(states, func(name string, s state) bool { return s == changed && isOutput(join(string(repo), name)) })
	return newChanges(newTree(string(repo), states)), nil
}

// isOutput reports whether this process prints to a file, which the shell has then just emptied.
func isOutput(name string) bool {
	info, err := os.Stat(name)
	return err == nil && slices.ContainsFunc([]*os.File{os.Stdout, os.Stderr}, func(stream *os.File) bool {
		output, err := stream.Stat()
		return err == nil && os.SameFile(info, output)
	})
}

func newChanges(t *tree) *Changes {
	c := &Changes{
		tree: t, dataBelow: map[string]string{}, dataAbove: map[string]string{}, dataIn: map[string]string{},
		goModules: sync.OnceValue(t.findGoModules), resolved: memo.Of(t.resolve), cargoPaths: memo.Of(t.findCargoPaths),
		linked: linksLibrary(), forced: forcedIncludes(), outerPython: t.outerPythonPath(),
	}
	hasCode := map[string]bool{".": true}
	for _, name := range t.sorted {
		if isCode(name) && t.states[name] != ignored {
			for dir := range above(name) {
				hasCode[dir] = true
			}
		}
	}
	for _, name := range t.sorted {
		if isCode(name) || isProse(name) || t.states[name] != changed && t.states[t.links[name]] != changed {
			continue
		}
		folders := slices.Collect(above(name))
		for _, dir := range folders {
			c.dataBelow[dir] = name
		}
		nearest := slices.IndexFunc(folders, func(dir string) bool { return hasCode[dir] })
		c.dataAbove[folders[nearest]] = name
		for _, dir := range folders[:nearest+1] {
			c.dataIn[path.Base(dir)] = name
		}
	}
	delete(c.dataIn, ".")
	return c
}

// Causes maps each of the source files that is affected to a changed file that
// it depends on. All of them depend on the settings, which are files or folders.
func (c *Changes) Causes(sources, settings []string) map[string]string {
	everywhere := c.upheaval
	for _, name := range settings {
		for _, name := range append(c.members(files(allBelow, c.place(name))), c.place(name), c.relative(report.RealPath(name))) {
			if everywhere == "" && c.differs(name) {
				everywhere = name
			}
		}
	}
	var roots []need
	for _, name := range sources {
		roots = append(roots, file(c.place(name)))
	}
	var causes map[need]string
	if everywhere == "" {
		causes = c.spread(roots)
	}
	bySource := map[string]string{}
	for i, name := range sources {
		switch {
		case everywhere != "":
			bySource[name] = everywhere
		case !isCode(name): // nothing is known of its language
			bySource[name] = roots[i].path
		case causes[roots[i]] != "":
			bySource[name] = causes[roots[i]]
		}
	}
	return bySource
}

// place returns the tree's path for one from the current folder. It may be a link.
func (c *Changes) place(name string) string {
	return c.relative(filepath.Join(report.RealPath(filepath.Dir(name)), filepath.Base(name)))
}

// spread finds all that the roots depend on, and carries each change back to them by the shortest way.
func (c *Changes) spread(roots []need) map[need]string {
	causes, users, seen := map[need]string{}, map[need][]need{}, map[need]bool{}
	var affected []need
	for queue := slices.Clone(roots); len(queue) > 0; queue = queue[1:] {
		n := queue[0]
		if seen[n] {
			continue
		}
		seen[n] = true
		if cause := c.ownCause(n); cause != "" {
			causes[n], affected = cause, append(affected, n)
			continue
		}
		for _, next := range c.needsOf(n) {
			users[next], queue = append(users[next], n), append(queue, next)
		}
	}
	for ; len(affected) > 0; affected = affected[1:] {
		for _, user := range users[affected[0]] {
			if causes[user] == "" {
				causes[user], affected = causes[affected[0]], append(affected, user)
			}
		}
	}
	return causes
}

// differs reports whether a file has changed, or is beyond what git can tell.
func (c *Changes) differs(name string) bool {
	if s, listed := c.states[name]; listed {
		return s == changed || s == ignored && c.exists(name)
	}
	info, err := os.Stat(c.onDisk(name))
	return err == nil && (!info.IsDir() || !filepath.IsLocal(name))
}

// ownCause returns the changed file that affects n, whatever n imports, or "".
func (c *Changes) ownCause(n need) string {
	switch {
	case n.scope != oneFile:
		return ""
	case c.differs(n.path):
		return n.path
	case !isCode(n.path) || c.states[n.path] != same:
		return ""
	}
	for dir := range above(n.path) {
		if data := c.dataAbove[dir]; data != "" {
			return data
		}
	}
	return c.dataBelow[path.Dir(n.path)]
}

// needsOf returns what n depends on directly.
func (c *Changes) needsOf(n need) (needs []need) {
	if n.scope != oneFile {
		for _, name := range c.members(n) {
			needs = append(needs, file(name))
			if n.scope == included && !isCode(name) {
				needs = append(needs, includes(c.read(name))...)
			}
		}
		return needs
	}
	if target := c.links[n.path]; target != "" {
		needs = append(needs, file(target))
	}
	for _, l := range languages {
		if slices.Contains(l.extensions, path.Ext(n.path)) {
			text := c.read(n.path)
			paths := quoted(text)
			return slices.Concat(needs, l.needs(c, n.path, text), namedFiles(paths), c.namedData(paths))
		}
	}
	return needs
}
