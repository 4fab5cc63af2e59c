// Command faults tries each way of testing on each faulty subject, and prints
// what they catch. Run it through ci/strength; docs/evidence.md describes the method.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/gridlaw/gridlaw/internal/catalog"
	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/testdata/subjects"
)

var (
	fuzzer  = flag.String("fuzzer", "", "the test `BINARY` that holds FuzzSubject")
	inputs  = flag.Int("inputs", 1000, "fuzz each subject with this `COUNT` of inputs")
	wrapper = flag.String("exec", "", "start each try through this `COMMAND`, such as nice")
	only    = flag.String("method", "", "try this `METHOD` alone on one subject, and print whether it is caught")
)

// A result is the methods that catch one subject, among those that were tried.
type result struct {
	subjects.Subject
	caught map[string]bool
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal("strength: ", err)
	}
}

func run() error {
	var chosen []subjects.Subject
	for _, name := range flag.Args() {
		i := slices.IndexFunc(subjects.Faulty, func(s subjects.Subject) bool { return s.Name == name })
		if i < 0 {
			return fmt.Errorf("no faulty subject is named %q: see testdata/subjects/faulty.go", name)
		}
		chosen = append(chosen, subjects.Faulty[i])
	}
	if chosen == nil {
		chosen = subjects.Faulty
	}
	if *only != "" {
		caught, err := catches(chosen[0], *only)
		fmt.Print(caught)
		return err
	}
	results := make([]result, len(chosen))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, s := range chosen {
		group.Go(func() (err error) {
			results[i], err = examine(s)
			return err
		})
	}
	err := group.Wait()
	printKinds(results)
	printLaws(results)
	return err
}

func examine(s subjects.Subject) (result, error) {
	r := result{s, map[string]bool{}}
	o, err := catalog.Lookup(s.Op)
	if err != nil {
		return r, err
	}
	algebra := append(lawNames(o.Def().Laws, nil), noLaw)
	for _, method := range slices.Concat(algebra, lawNames(nil, relationsOf(o.With(s.Conventions...))), []string{plainRapid, nativeFuzz, wholeSuite}) {
		if r.caught[method], err = try(s.Name, method); err != nil {
			return r, fmt.Errorf("%s on %s: %w", method, s.Name, err)
		}
	}
	r.caught[anyLaw] = slices.ContainsFunc(algebra, func(method string) bool { return r.caught[method] })
	missed := slices.DeleteFunc(slices.Sorted(maps.Keys(r.caught)), func(method string) bool { return r.caught[method] })
	log.Printf("%s is missed by: %s", s.Name, strings.Join(missed, ", "))
	return r, nil
}

func lawNames(laws []op.Law, relations []op.Relation) (names []string) {
	for _, law := range laws {
		names = append(names, law.Name)
	}
	for _, relation := range relations {
		names = append(names, relation.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// try runs one method on one subject, in a process and a folder of its own.
func try(name, method string) (bool, error) {
	self, err := os.Executable()
	if err != nil {
		return false, err
	}
	args := []string{self, "-method", method, name}
	if method == nativeFuzz {
		args = []string{*fuzzer, "-test.run=^$", "-test.fuzz=.", fmt.Sprintf("-test.fuzztime=%dx", *inputs),
			"-test.fuzzminimizetime=0", "-test.parallel=1", "-test.fuzzcachedir=cache"}
	}
	args = append(strings.Fields(*wrapper), args...)
	cmd := exec.Command(args[0], args[1:]...)
	if cmd.Dir, err = os.MkdirTemp("", "faults"); err != nil {
		return false, err
	}
	defer func() { _ = os.RemoveAll(cmd.Dir) }()
	cmd.Env = append(os.Environ(), "SUBJECT="+name)
	out, err := cmd.CombinedOutput()
	switch {
	case method == nativeFuzz && (err == nil || bytes.Contains(out, []byte("FAIL  "+name))):
		return err != nil, nil
	case err != nil:
		return false, fmt.Errorf("%w\n%s", err, out)
	}
	return strconv.ParseBool(string(out))
}

func count(results []result, holds func(result) bool) (n int) {
	for _, r := range results {
		if holds(r) {
			n++
		}
	}
	return n
}

func printKinds(results []result) {
	columns := []string{noLaw, anyLaw, plainRapid, nativeFuzz, wholeSuite}
	fmt.Printf("| kind of fault | subjects | %s |\n|---|--:|%s\n", strings.Join(columns, " | "), strings.Repeat("--:|", len(columns)))
	row := func(label string, results []result) {
		fmt.Printf("| %s | %d |", label, len(results))
		for _, method := range columns {
			fmt.Printf(" %d |", count(results, func(r result) bool { return r.caught[method] }))
		}
		fmt.Println()
	}
	kinds := map[string][]result{}
	for _, r := range results {
		kinds[r.Kind] = append(kinds[r.Kind], r)
	}
	for _, kind := range slices.Sorted(maps.Keys(kinds)) {
		row(kind, kinds[kind])
	}
	row("**all**", results)
}

func printLaws(results []result) {
	var laws []op.Law
	for _, def := range catalog.All() {
		laws = append(laws, def.Laws...)
	}
	fmt.Print("\n| law | subjects tried | caught by it alone |\n|---|--:|--:|\n")
	for _, law := range slices.Concat(lawNames(laws, nil), lawNames(nil, catalog.Relations())) {
		tried := count(results, func(r result) bool { _, ok := r.caught[law]; return ok })
		fmt.Printf("| `%s` | %d | %d |\n", law, tried, count(results, func(r result) bool { return r.caught[law] }))
	}
}
