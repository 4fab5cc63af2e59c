package catalog

import (
	"flag"
	"fmt"
	"go/format"
	"os"
	"strings"
	"testing"

	"github.com/gridlaw/gridlaw/internal/op"
)

var rewrite = flag.Bool("update", false, "rewrite the files that are generated from the catalogue")

const generated = "Code generated from the catalogue by `go generate ./props`. DO NOT EDIT."

// TestGeneratedFiles fails if a file that lists the operations is stale.
func TestGeneratedFiles(t *testing.T) {
	for path, text := range map[string]string{
		"../../props/catalog.go":     gofmt(t, names()),
		"../../fuzz/targets_test.go": gofmt(t, targets()),
		"../../docs/operations.md":   manual(),
	} {
		if *rewrite {
			if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if old, err := os.ReadFile(path); err != nil || strings.ReplaceAll(string(old), "\r\n", "\n") != text {
			t.Errorf("%s is stale: run `go generate ./props`", path)
		}
	}
}

func gofmt(t *testing.T, source string) string {
	out, err := format.Source([]byte(source))
	if err != nil {
		t.Fatal(err)
	}
	return string(out)
}

var families = []struct {
	op.Family
	title string
}{
	{op.Move, "Moves: where a cell goes depends only on its position"},
	{op.Order, "Orders: the sequence of cells depends only on the shape"},
	{op.Coordinate, "Coordinates"},
	{op.Update, "Updates"},
	{op.Query, "Queries"},
}

func ofFamily(family op.Family) (defs []*op.Def) {
	for _, def := range all {
		if def.Family == family {
			defs = append(defs, def)
		}
	}
	return defs
}

func argNames(def *op.Def) string {
	var names []string
	for _, arg := range def.Args {
		names = append(names, arg.Name)
	}
	return strings.Join(names, ", ")
}

func names() string {
	var b strings.Builder
	fmt.Fprintf(&b, "// %s\n\npackage props\n", generated)
	for _, family := range families {
		fmt.Fprintf(&b, "\n// %s.\nvar (\n", family.title)
		for _, def := range ofFamily(family.Family) {
			fmt.Fprintf(&b, "// %s%s: %s.\n%[1]s Op = mustLookup(%[4]q)\n", def.Name, unless(def.Args == nil, " (%s)", argNames(def)), def.Definition, def.ID)
		}
		b.WriteString(")\n")
	}
	return b.String()
}

func targets() string {
	var b strings.Builder
	fmt.Fprintf(&b, "// %s\n\npackage fuzz_test\n\nimport (\n\"testing\"\n\n", generated)
	for _, pkg := range []string{"fuzz", "props", "props/builtin"} {
		fmt.Fprintf(&b, "\"github.com/gridlaw/gridlaw/%s\"\n", pkg)
	}
	b.WriteString(")\n")
	for _, def := range all {
		fmt.Fprintf(&b, "\nfunc Fuzz%s(f *testing.F) { fuzz.CheckEach(f, builtin.Subjects(props.%[1]s)...) }\n", def.Name)
	}
	return b.String()
}

func manual() string {
	var b strings.Builder
	fmt.Fprintf(&b, "<!-- %s -->\n\n# Operations\n\n", generated)
	b.WriteString("Cell (r, c) is row r, column c, of an R×C grid, and its flat index is r·C + c. " +
		"`gridlaw ops ID` draws an operation and lists its calling forms. " +
		"Of each pair of conventions, the first is the default. The cost is that of `impl`: time; extra memory.\n\n" +
		"Every operation also has the law `matches-spec`, and those on memory and on ending in [checking.md](checking.md). " +
		"Sums are asked for only while the magnitudes of all cells add up to less than half the result type's maximum, " +
		"so no honest partial sum overflows.\n")
	for _, family := range families {
		fmt.Fprintf(&b, "\n## %s\n\n| Id and arguments | Definition | Conventions | Laws | Cost |\n|---|---|---|---|---|\n", family.title)
		var rules []string
		for _, def := range ofFamily(family.Family) {
			var choices, laws []string
			for _, c := range def.Choices {
				choices = append(choices, fmt.Sprintf("`%s` or `%s`", c.Default, c.Other))
			}
			for _, law := range def.Laws {
				laws = append(laws, "`"+law.Name+"`")
				rules = appendNew(rules, fmt.Sprintf("| `%s` | %s |\n", law.Name, law.Rule))
			}
			fmt.Fprintf(&b, "| `%s`%s | %s | %s | %s | %s |\n", def.ID, unless(def.Args == nil, " %s", argNames(def)),
				def.Definition, strings.Join(choices, "; "), strings.Join(laws, ", "), def.Cost)
		}
		b.WriteString("\n| Law | Rule |\n|---|---|\n" + strings.Join(rules, ""))
	}
	b.WriteString("\n## Laws that relate operations\n\n`props.CheckTogether` applies those whose operations it is given.\n\n| Law | Rule |\n|---|---|\n")
	var rules []string
	for _, r := range Relations() {
		switch r.Name {
		case "composition-table":
			r.Rule = "one symmetry followed by another is the one that the square's composition table gives; so transpose, then flip-lr, is rotate-cw"
		case "orient-is-symmetry":
			r.Rule = "orient with tags 2 to 8 is " + strings.Join(symmetryIDs[2:], ", ")
		}
		rules = appendNew(rules, fmt.Sprintf("| `%s` | %s |\n", r.Name, r.Rule))
	}
	return b.String() + strings.Join(rules, "")
}

func appendNew(list []string, s string) []string {
	if strings.Contains(strings.Join(list, ""), s) {
		return list
	}
	return append(list, s)
}
