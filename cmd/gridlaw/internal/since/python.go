package since

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/gridlaw/gridlaw/internal/report"
)

var (
	pythonImport  = regexp.MustCompile(`(?m)(?:^|[;:])[ \t]*(?:from\b[ \t]*(\.*)[ \t]*(\S*?)[ \t]*)?\bimport\b[ \t]*(\((?:#.*|[^)])*\)|[^\n;#]*)`)
	pythonName    = regexp.MustCompile(`[\pL\pN_.]+`)
	pythonLoads   = regexp.MustCompile(`\b(importlib|__import__|runpy|pkgutil|imp\.load_\w+)\b|[^\w.](exec|eval)\(`)
	pythonModules = []string{".py", ".pyx", ".pyc", ".so", ".pyd"}
	joinLines     = strings.NewReplacer("\\\r\n", " ", "\\\n", " ", "\r", "\n")
)

// pythonNeeds returns the packages that the file lies in, and the modules that it imports.
func pythonNeeds(c *Changes, name, text string) (needs []need) {
	if pythonLoads.MatchString(text) {
		return []need{inDoubt}
	}
	for dir := range above(name) {
		needs = append(needs, file(path.Join(dir, "__init__.py")))
	}
	if path.Base(name) == "__init__.py" && strings.Contains(text, "__all__") { // import * loads the modules that it lists
		needs = append(needs, files(below, path.Dir(name), pythonModules...))
	}
	for _, m := range pythonImport.FindAllStringSubmatch(joinLines.Replace(text), -1) {
		start := ""
		if dots := len(m[1]); dots > 0 {
			start = path.Join(name, strings.Repeat("../", dots))
		}
		needs = append(needs, c.pythonModule(start, m[2])...)
		for _, imported := range pythonName.FindAllString(m[3], -1) {
			needs = append(needs, c.pythonModule(start, m[2]+"."+imported)...)
		}
	}
	return needs
}

// pythonModule returns the files that a dotted name may load from a folder, or from anywhere if that is "".
func (c *Changes) pythonModule(start, dotted string) (needs []need) {
	for part := range strings.FieldsFuncSeq(dotted, func(r rune) bool { return r == '.' }) {
		start = path.Join(start, part)
		needs = append(needs, files(module, start, pythonModules...), files(ending, start+"/__init__.py"))
		for _, dir := range c.outerPython {
			needs = append(needs, file(path.Join(dir, start)), file(path.Join(dir, start+".py")))
		}
	}
	return needs
}

func (t *tree) outerPythonPath() (folders []string) {
	for _, entry := range filepath.SplitList(os.Getenv("PYTHONPATH")) {
		if dir := t.relative(report.RealPath(entry)); !filepath.IsLocal(dir) {
			folders = append(folders, dir)
		}
	}
	return folders
}
