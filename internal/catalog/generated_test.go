package catalog

import (
	"flag"
	"fmt"
	"go/format"
	"os"
	"slices"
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
	b.WriteString("Cell (r, c) is row r, column c, of an R×C grid, and its flat index is r·C + c. Of each pair of conventions, the first is the default. " +
		"`gridlaw ops ID` draws an operation, and lists its calling forms and the time and memory that `impl` needs for it.\n\n" +
		"So that no partial sum overflows, a sum is tested only if the cells' magnitudes total less than half the result type's maximum.\n")
	for _, family := range families {
		fmt.Fprintf(&b, "\n## %s\n\n%s", family.title, operationTable(ofFamily(family.Family)))
	}
	b.WriteString("\n## Laws\n\nEvery operation has the law `matches-spec`: its result equals the reference's. " +
		"The laws below test the reference too, and help a report to say what is wrong. " +
		"The eight symmetries are the flips and turns of a square. Two steps commute if their order does not matter.\n\n" + lawTable())
	b.WriteString("\n## Laws that relate operations\n\n`props.CheckTogether` applies those whose operations it is given.\n\n" + relationTable())
	return b.String()
}

func operationTable(defs []*op.Def) string {
	var b strings.Builder
	b.WriteString("| Id and arguments | Definition | Conventions |\n|---|---|---|\n")
	for _, def := range defs {
		var choices []string
		for _, c := range def.Choices {
			choices = append(choices, fmt.Sprintf("`%s` or `%s`", c.Default, c.Other))
		}
		fmt.Fprintf(&b, "| `%s`%s | %s | %s |\n", def.ID, unless(def.Args == nil, " %s", argNames(def)), def.Definition, strings.Join(choices, "; "))
	}
	return b.String()
}

// lawTable states each law once, beside the operations that have it.
func lawTable() string {
	type wording struct{ name, rule string }
	var laws []wording
	ids := map[wording][]string{}
	for _, def := range all {
		for _, law := range def.Laws {
			w := wording{law.Name, law.Rule}
			if ids[w] == nil {
				laws = append(laws, w)
			}
			ids[w] = append(ids[w], def.ID)
		}
	}
	slices.SortStableFunc(laws, func(a, b wording) int { return strings.Compare(a.name, b.name) })
	var b strings.Builder
	b.WriteString("| Law | Rule | Operations |\n|---|---|---|\n")
	for _, w := range laws {
		fmt.Fprintf(&b, "| `%s` | %s | %s |\n", w.name, w.rule, strings.Join(ids[w], ", "))
	}
	return b.String()
}

// relationTable has a row for each name, which may stand for several relations.
func relationTable() string {
	var names []string
	rules := map[string][]string{}
	for _, r := range Relations() {
		switch r.Name {
		case "composition-table":
			r.Rule = "two symmetries in a row equal a third, as transpose and then flip-lr equal rotate-cw"
		case "orient-is-symmetry":
			r.Rule = "orient with tags 2 to 8 is " + strings.Join(symmetryIDs[2:], ", ")
		}
		names = appendNew(names, r.Name)
		rules[r.Name] = appendNew(rules[r.Name], r.Rule)
	}
	var b strings.Builder
	b.WriteString("| Law | Rule |\n|---|---|\n")
	for _, name := range names {
		fmt.Fprintf(&b, "| `%s` | %s |\n", name, strings.Join(rules[name], "; "))
	}
	return b.String()
}

func appendNew(list []string, s string) []string {
	if slices.Contains(list, s) {
		return list
	}
	return append(list, s)
}
