package since

import (
	"os"
	"path"
	"regexp"
	"strings"
)

var (
	cSources    = []string{".c", ".cc", ".cpp", ".cxx"}
	cExtensions = append([]string{".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".ipp", ".tcc", ".tpp", ".s", ".S"}, cSources...)
	cInclude    = regexp.MustCompile(`(?m)^[ \t]*(?://)?[ \t]*#[ \t]*(?:include(?:_next)?|import|embed)\b[ \t]*(?:["<]([^">\n]+))?`)

	forcedInclude = regexp.MustCompile(`-(?:include|imacros)[=\s]*(?:["']([^"']+)|(\S+))`)
	namesLibrary  = regexp.MustCompile(`(^|\s)(-l|[^-\s])`)
)

// cNeeds returns what the file includes, and the sources in which the linker looks for what it lacks.
func cNeeds(c *Changes, name, text string) []need {
	if c.linked {
		return []need{inDoubt}
	}
	needs := append(includes(text), c.forced...)
	for _, near := range []string{".", "src", "../src", "../source", "../../src", "../../source"} {
		if dir := path.Join(path.Dir(name), near); !strings.HasPrefix(dir, "../") {
			needs = append(needs, files(inFolder, dir, cSources...))
		}
	}
	for dir := range above(name) {
		for _, list := range []string{path.Join(dir, "compile_commands.json"), path.Join(dir, "build/compile_commands.json")} {
			if c.states[list] != 0 { // it may name any source, and force any header in
				needs = append(needs, files(below, ".", cExtensions...))
			}
			if c.states[list] == changed {
				needs = append(needs, file(list))
			}
		}
	}
	return needs
}

// linksLibrary reports whether the environment has native code linked with a library of the user's.
func linksLibrary() bool { return namesLibrary.MatchString(os.ExpandEnv("$LDFLAGS $LDLIBS")) }

// Link says that a flag names such a library.
func (c *Changes) Link() { c.linked = true }

// forcedIncludes returns the headers that the user's flags put before every source.
func forcedIncludes() (needs []need) {
	for _, m := range forcedInclude.FindAllStringSubmatch(os.ExpandEnv("$CPPFLAGS $CFLAGS $CXXFLAGS"), -1) {
		needs = append(needs, files(included, path.Base(m[1]+m[2])))
	}
	return needs
}

// includes returns the files that the preprocessor may read.
func includes(text string) (needs []need) {
	for _, m := range cInclude.FindAllStringSubmatch(text, -1) {
		if m[1] == "" { // a macro names it
			return []need{inDoubt}
		}
		if strings.HasPrefix(m[1], "/") {
			m[1] = path.Base(m[1])
		}
		needs = append(needs, files(included, path.Clean("/" + m[1])[1:]))
	}
	return needs
}

var (
	rustModule   = regexp.MustCompile(`\bmod\s+(?:r#)?(\w+)\s*;`)
	inlineModule = regexp.MustCompile(`\bmod\s+\S+\s*\{`)
	cargoPath    = regexp.MustCompile(`\bpath\s*=\s*["']([^"']+)`)
	cargoBuild   = regexp.MustCompile(`(?m)^\s*build\s*=\s*["']`)
)

// rustNeeds returns the file's package and those that it takes by path, or else its own modules.
func rustNeeds(c *Changes, name, text string) (needs []need) {
	if c.linked {
		return []need{inDoubt}
	}
	for _, m := range rustModule.FindAllStringSubmatch(text, -1) {
		for _, dir := range []string{path.Dir(name), strings.TrimSuffix(name, ".rs")} {
			needs = append(needs, file(path.Join(dir, m[1]+".rs")), file(path.Join(dir, m[1], "mod.rs")))
		}
	}
	if needs != nil && inlineModule.MatchString(text) { // which adds a folder to the path
		needs = append(needs, files(below, path.Dir(name), ".rs"))
	}
	nearest := true
	for dir := range above(name) {
		if manifest := path.Join(dir, "Cargo.toml"); nearest && c.states[manifest] != 0 {
			if c.states[path.Join(dir, "build.rs")] != 0 || cargoBuild.MatchString(c.read(manifest)) { // which may read anything
				return []need{inDoubt}
			}
			needs, nearest = append(needs, files(below, dir, ".rs")), false
		}
		needs = append(needs, c.cargoPaths(dir)...)
	}
	return needs
}

// findCargoPaths returns what the manifest and the patches of a folder take by path.
func (t *tree) findCargoPaths(dir string) (needs []need) {
	for _, name := range []string{"Cargo.toml", ".cargo/config.toml", ".cargo/config"} {
		for _, m := range cargoPath.FindAllStringSubmatch(t.read(path.Join(dir, name)), -1) {
			needs = append(needs, file(t.from(dir, m[1])), files(below, t.from(dir, m[1]), ".rs"))
		}
	}
	return needs
}
