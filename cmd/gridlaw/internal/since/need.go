package since

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A language says which files its code depends on. It reads text alone, and errs towards too many.
type language struct {
	extensions []string
	// needs returns what one file depends on directly. They need not exist.
	needs func(c *Changes, file, text string) []need
}

var languages = []language{
	{[]string{".go"}, goNeeds},
	{[]string{".py"}, pythonNeeds},
	{scriptExtensions, javascriptNeeds},
	{cExtensions, cNeeds},
	{[]string{".rs"}, rustNeeds},
}

// A need is a set of files. Many files may share one, as those of a package do,
// so the work stays linear in the files.
type need struct {
	scope      scope
	path       string
	extensions string // with a space after each; "" for any
}

type scope int

const (
	oneFile  scope = iota
	inFolder       // less Go's tests
	below          // less what git ignores
	allBelow
	ending   // the files whose path ends so, wherever they are, since search paths can lead anywhere
	module   // the same, but for their extensions
	included // as ending, and each is C whatever its extension
	anything // every changed file but prose
)

func file(name string) need { return need{scope: oneFile, path: name} }

func files(s scope, name string, extensions ...string) need {
	if extensions == nil {
		return need{scope: s, path: name}
	}
	return need{s, name, strings.Join(extensions, " ") + " "}
}

// inDoubt is the need of code that works out what it loads.
var inDoubt = need{scope: anything}

// members returns the files of a need that is not oneFile.
func (t *tree) members(n need) []string {
	var all []string
	excluded := func(string) bool { return false }
	switch {
	case n.scope == ending, n.scope == included:
		all, excluded = t.byStem[stem(n.path)], func(name string) bool { return !endsIn(name, n.path) }
	case n.scope == module:
		all, excluded = t.byStem[stem(n.path)], func(name string) bool { return !endsIn(path.Dir(name)+"/"+stem(name), n.path) }
	case n.scope == anything:
		all, excluded = t.sorted, func(name string) bool { return t.states[name] != changed || isProse(name) }
	case !filepath.IsLocal(n.path):
		return []string{n.path}
	case n.scope == inFolder:
		all, excluded = t.byFolder[n.path], func(name string) bool { return strings.HasSuffix(name, "_test.go") }
	default:
		all, excluded = t.filesBelow(n.path), func(name string) bool { return n.scope == below && t.states[name] == ignored }
	}
	return slices.DeleteFunc(slices.Clone(all), func(name string) bool {
		return excluded(name) || n.extensions != "" && (path.Ext(name) == "" || !strings.Contains(n.extensions, path.Ext(name)+" "))
	})
}

func endsIn(name, end string) bool { return strings.HasSuffix("/"+name, "/"+end) }

func isCode(name string) bool {
	return slices.ContainsFunc(languages, func(l language) bool { return slices.Contains(l.extensions, path.Ext(name)) })
}

var prose = regexp.MustCompile(`(?i)\.(md|markdown|rst|adoc)$|^(readme|licen[cs]e|copying|authors|changelog|codeowners|\.gitignore)(\.txt)?$`)

func isProse(name string) bool { return prose.MatchString(path.Base(name)) }

// quoted returns what may be a path in quotes: each piece of a line that ends at one.
func quoted(text string) (paths []string) {
	const longestPath = 4096
	for {
		end := strings.IndexAny(text, "\"'`")
		if end < 0 {
			return paths
		}
		if piece := text[strings.LastIndexByte(text[:end], '\n')+1 : end]; len(piece) <= longestPath {
			paths = append(paths, piece)
		}
		text = text[end+1:]
	}
}

// namedFiles returns the files that the paths end in, as "../table.csv" does.
func namedFiles(paths []string) (needs []need) {
	for _, p := range paths {
		if name := p[strings.LastIndexAny(p, `/\`)+1:]; len(path.Ext(name)) > 1 {
			needs = append(needs, files(ending, name))
		}
	}
	return needs
}

// namedData returns the changed data of the folders that the paths name, as "tables/*" does.
func (c *Changes) namedData(paths []string) (needs []need) {
	for _, p := range paths {
		for part := range strings.SplitSeq(p, "/") {
			if data := c.dataIn[part]; data != "" {
				needs = append(needs, file(data))
			}
		}
	}
	return needs
}
