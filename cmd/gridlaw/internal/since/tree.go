package since

import (
	"io/fs"
	"iter"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gridlaw/gridlaw/internal/report"
)

// A tree is the files of a checkout, and those that were deleted from it. Paths
// are from its root, with forward slashes.
type tree struct {
	root     string
	states   map[string]state
	links    map[string]string // to the real path
	sorted   []string
	byFolder map[string][]string
	byStem   map[string][]string
	// upheaval is a submodule or a link to a folder that has changed. What it held before is not known.
	upheaval string
}

func newTree(root string, states map[string]state) *tree {
	t := &tree{root: report.RealPath(root), states: states, links: map[string]string{}, byFolder: map[string][]string{}, byStem: map[string][]string{}}
	var linkedFolders []string
	for _, name := range slices.Sorted(maps.Keys(states)) {
		info, err := os.Lstat(t.onDisk(name))
		if err != nil || info.Mode().IsRegular() {
			continue
		}
		if info.IsDir() {
			t.addSubmodule(name)
		} else {
			t.links[name] = t.relative(report.RealPath(t.onDisk(name)))
		}
		if info, err = os.Stat(t.onDisk(name)); err != nil || !info.IsDir() || states[name] == ignored {
			continue
		}
		if states[name] == changed {
			t.upheaval = name
		}
		if t.links[name] != "" {
			linkedFolders = append(linkedFolders, name)
		}
	}
	t.sorted = slices.Sorted(maps.Keys(states))
	for _, name := range linkedFolders {
		t.addLinkedFolder(name)
	}
	t.sorted = slices.Sorted(maps.Keys(states))
	for _, name := range t.sorted {
		t.byFolder[path.Dir(name)] = append(t.byFolder[path.Dir(name)], name)
		t.byStem[stem(name)] = append(t.byStem[stem(name)], name)
	}
	return t
}

// addSubmodule gives each file of a nested repository the state of the whole.
func (t *tree) addSubmodule(dir string) {
	_ = filepath.WalkDir(t.onDisk(dir), func(name string, entry fs.DirEntry, err error) error { // what is missed counts as changed
		switch {
		case err != nil:
		case entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "node_modules"):
			return filepath.SkipDir
		case entry.Type().IsRegular():
			t.states[t.relative(name)] = t.states[dir]
		}
		return nil
	})
}

// addLinkedFolder lists the files of a folder once more, under the name of a link to it.
func (t *tree) addLinkedFolder(link string) {
	target := t.links[link]
	if !filepath.IsLocal(target) {
		t.states[link] = changed
		return
	}
	for _, name := range t.filesBelow(target) {
		alias := path.Join(link, strings.TrimPrefix(name, target+"/"))
		t.states[alias], t.links[alias] = t.states[name], name
	}
}

func (t *tree) onDisk(name string) string { return join(t.root, name) }

// join returns name as it is if that is absolute.
func join(dir, name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(dir, name)
}

// relative returns the tree's path for an absolute one.
func (t *tree) relative(absolute string) string {
	if rel, err := filepath.Rel(t.root, absolute); err == nil {
		return filepath.ToSlash(rel)
	}
	return absolute // on another drive
}

// from returns the tree's path for one that is written in a file of dir.
func (t *tree) from(dir, name string) string { return t.relative(join(t.onDisk(dir), name)) }

func (t *tree) exists(name string) bool {
	_, err := os.Stat(t.onDisk(name))
	return err == nil
}

// read returns the text of a regular file, or "".
func (t *tree) read(name string) string {
	if info, err := os.Stat(t.onDisk(name)); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	text, _ := os.ReadFile(t.onDisk(name)) // what cannot be read cannot be run either
	return strings.TrimPrefix(string(text), "\uFEFF")
}

func (t *tree) filesBelow(dir string) []string {
	if dir == "." {
		return t.sorted
	}
	from, _ := slices.BinarySearch(t.sorted, dir+"/")
	to, _ := slices.BinarySearch(t.sorted, dir+"0") // the character after the slash
	return t.sorted[from:to]
}

// stem returns a file's name up to the first dot that does not start it.
func stem(name string) string {
	first, _, _ := strings.Cut(strings.TrimLeft(path.Base(name), "."), ".")
	return first
}

// above yields the folder of a file, and each that holds that one, up to the root.
func above(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for dir := path.Dir(name); yield(dir) && dir != path.Dir(dir); {
			dir = path.Dir(dir)
		}
	}
}
