package since

import (
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/gridlaw/gridlaw/internal/report"
)

var (
	packageExtensions = append([]string{".go"}, cExtensions...)
	packageClause     = regexp.MustCompile(`(?m)^\s*package\s`)
	cgoLibraries      = regexp.MustCompile(`#cgo\b.*\b(LDFLAGS|pkg-config)`)
)

// goNeeds returns the file's package, what it embeds and the packages that it imports.
func goNeeds(c *Changes, name, text string) []need {
	dir := path.Dir(name)
	needs := []need{files(inFolder, dir, packageExtensions...)}
	if strings.HasSuffix(name, "_test.go") {
		needs = append(needs, files(below, dir, ".go"))
	}
	if strings.Contains(text, "//go:embed") {
		needs = append(needs, files(allBelow, dir))
	}
	if strings.Contains(text, `"C"`) {
		needs = append(needs, includes(text)...)
		if cgoLibraries.MatchString(text) {
			needs = append(needs, inDoubt)
		}
	}
	inModule := false
	for dir := range above(name) {
		inModule = inModule || c.states[path.Join(dir, "go.mod")] != 0
		for _, member := range c.workspace(path.Join(dir, "go.work")) { // each has a say in the versions of all
			needs = append(needs, file(path.Join(member, "go.mod")))
		}
	}
	if !packageClause.MatchString(text) {
		text = "package main;" + text
	}
	syntax, err := parser.ParseFile(token.NewFileSet(), "", text, parser.ImportsOnly)
	if err != nil {
		return append(needs, inDoubt)
	}
	for _, spec := range syntax.Imports {
		imported, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
		for _, dir := range c.goFolders(name, imported, inModule) {
			needs = append(needs, files(inFolder, dir, packageExtensions...))
		}
	}
	return needs
}

// goFolders returns those that an import in a file may stand for.
func (c *Changes) goFolders(name, imported string, inModule bool) (folders []string) {
	for dir := range above(name) {
		folders = append(folders, path.Join(dir, "vendor", imported))
	}
	for prefix := imported; prefix != path.Dir(prefix); prefix = path.Dir(prefix) {
		roots := c.goModules()[prefix]
		if !inModule { // the audit then guesses the module
			roots = slices.AppendSeq(slices.Clone(roots), above(name))
		}
		for _, root := range roots {
			folders = append(folders, path.Join(root, imported[len(prefix):]))
		}
	}
	return folders
}

// workspace returns the folders that a go.work uses.
func (t *tree) workspace(name string) (folders []string) {
	if t.states[name] == 0 && filepath.IsLocal(name) {
		return nil
	}
	work, err := modfile.ParseWork(name, []byte(t.read(name)), nil)
	if err != nil {
		return nil // nothing builds until it is changed
	}
	for _, use := range work.Use {
		folders = append(folders, t.from(path.Dir(name), use.Path))
	}
	return folders
}

// outerWorkspaces returns the one that GOWORK names, and each go.work above the checkout.
func (t *tree) outerWorkspaces() (names []string) {
	places := []string{os.Getenv("GOWORK")}
	for dir := range above(filepath.ToSlash(t.root)) {
		places = append(places, filepath.Join(dir, "go.work"))
	}
	for _, name := range places {
		if filepath.IsAbs(name) && t.exists(name) {
			names = append(names, t.relative(report.RealPath(name)))
		}
	}
	return names
}

var localReplacement = regexp.MustCompile(`(?m)"?([^\s"]+)"?(?:[ \t]+v\S+)?[ \t]*=>[ \t]*(?:"(.+)"|(\S+))[ \t\r]*(?://.*)?$`)

// findGoModules returns the folders that may hold each module.
func (t *tree) findGoModules() map[string][]string {
	found := map[string][]string{}
	lists := slices.DeleteFunc(slices.Clone(t.byStem["go"]), func(name string) bool {
		return path.Base(name) != "go.mod" && path.Base(name) != "go.work"
	})
	for _, name := range append(lists, t.outerWorkspaces()...) {
		dir, roots := path.Dir(name), t.workspace(name)
		for _, root := range append(roots, dir) {
			module := modfile.ModulePath([]byte(t.read(path.Join(root, "go.mod"))))
			found[module] = append(found[module], root)
		}
		for _, m := range localReplacement.FindAllStringSubmatch(t.read(name), -1) {
			found[m[1]] = append(found[m[1]], t.from(dir, m[2]+m[3]))
		}
	}
	return found
}

// Copies returns the folders on disk that hold a Go module.
func (c *Changes) Copies(module string) (folders []string) {
	for _, dir := range c.goModules()[module] {
		folders = append(folders, c.onDisk(dir))
	}
	return folders
}
