package since

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"
)

const (
	gap       = `(?:\s|/\*[^*]*\*/)*`
	plainText = "[\"'`]([^\"'`\n]*)[\"'`]"
)

var (
	scriptExtensions = []string{".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx"}
	scriptModules    = append([]string{".json", ".node"}, scriptExtensions...)

	staticImport = regexp.MustCompile(`\b(?:from|import)` + gap + plainText)
	calledImport = regexp.MustCompile(`\b(?:require|import)\s*\(` + gap + `(?:` + plainText + `\s*\))?`)
	scriptLoads  = regexp.MustCompile(`\b(createRequire|eval|runIn\w+Context)\(|=\s*require\s*[;,\n]`)
	extends      = regexp.MustCompile(`"extends"\s*:\s*(\[[^\]]*|".*)`)
)

// javascriptNeeds returns what the file imports, and the settings of TypeScript.
func javascriptNeeds(c *Changes, name, text string) (needs []need) {
	if scriptLoads.MatchString(text) {
		return []need{inDoubt}
	}
	for dir := range above(name) {
		needs = append(needs, c.extended(path.Join(dir, "tsconfig.json"), map[string]bool{})...)
	}
	for _, m := range append(staticImport.FindAllStringSubmatch(text, -1), calledImport.FindAllStringSubmatch(text, -1)...) {
		specifier := m[1]
		if specifier == "" || strings.Contains(specifier, "${") {
			return []need{inDoubt}
		}
		if strings.HasPrefix(specifier, ".") || path.IsAbs(specifier) {
			target := c.from(path.Dir(name), specifier)
			needs = append(needs, c.scriptAt(target)...)
			if c.states[path.Join(target, "package.json")] == 0 { // whose "main" may lead anywhere
				continue
			}
		}
		needs = append(needs, c.resolved(scriptImport{path.Dir(name), specifier})...)
	}
	return needs
}

// extended returns the files that a tsconfig.json builds on.
func (t *tree) extended(name string, seen map[string]bool) (needs []need) {
	if t.states[name] == 0 || seen[name] {
		return nil
	}
	seen[name] = true
	for _, n := range namedFiles(quoted(extends.FindString(t.read(name)))) {
		for _, base := range t.members(n) {
			needs = append(append(needs, file(base)), t.extended(base, seen)...)
		}
	}
	return needs
}

// scriptAt returns the files that a path may stand for: it may lack its extension, have another, or name a folder.
func (t *tree) scriptAt(name string) []need {
	name, _, _ = strings.Cut(name, "?")
	needs := []need{file(name)}
	for _, extension := range scriptModules {
		for _, start := range []string{name, strings.TrimSuffix(name, path.Ext(name)), path.Join(name, "index")} {
			needs = append(needs, file(start+extension))
		}
	}
	if t.states[path.Join(name, "package.json")] != 0 {
		needs = append(needs, files(allBelow, name, scriptModules...))
	}
	return needs
}

// A scriptImport is a specifier as it is written in a folder.
type scriptImport struct{ dir, specifier string }

// resolve returns what an import stands for: an alias, a package of the
// workspace, or one that is installed, for which the lock file answers.
func (t *tree) resolve(i scriptImport) []need {
	needs := t.resolveIf(i, []string{})
	if needs == nil {
		return nil
	}
	inNewerNodes := t.resolveIf(i, []string{"module-sync"})
	// A file of this name may have hidden the one that is found now.
	hidden := []need{files(module, stem(i.specifier), scriptModules...), files(module, stem(i.specifier)+"/index", scriptModules...)}
	return slices.Concat(needs, inNewerNodes, hidden)
}

// resolveIf resolves under those conditions of a package's exports, beside Node's usual ones.
func (t *tree) resolveIf(i scriptImport, conditions []string) (needs []need) {
	var mu sync.Mutex
	note := func(found api.OnLoadArgs) (api.OnLoadResult, error) {
		mu.Lock()
		defer mu.Unlock()
		if name := t.relative(found.Path); t.states[name] != 0 || !slices.Contains(strings.Split(name, "/"), "node_modules") {
			needs = append(needs, t.scriptAt(name)...)
		}
		return api.OnLoadResult{Contents: new(string)}, nil
	}
	literal := strconv.Quote(i.specifier)
	result := api.Build(api.BuildOptions{
		Stdin:  &api.StdinOptions{Contents: "import " + literal + "; try { require(" + literal + "); } catch {}", ResolveDir: t.onDisk(i.dir)},
		Bundle: true, Platform: api.PlatformNode, Conditions: conditions,
		Plugins: []api.Plugin{{Name: "gridlaw", Setup: func(b api.PluginBuild) { b.OnLoad(api.OnLoadOptions{Filter: "."}, note) }}},
	})
	if len(result.Errors) > 0 {
		return []need{inDoubt}
	}
	slices.SortFunc(needs, func(a, b need) int { return strings.Compare(a.path, b.path) })
	return needs
}
