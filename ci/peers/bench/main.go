// Command bench measures impl beside its peers and prints Markdown tables.
// Run it through ci/bench, which finds the C and C++ peers.
//
// To add a table, write a function that calls [race] for each case and prints
// with [printTable], and enter it in [tables] from an init function.
package main

import (
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/cpu"
)

// tables holds every table by the name that selects it.
var tables = map[string]func() error{}

var (
	only  = flag.String("only", "", "race only the contenders in this comma-separated `list`, and copy")
	match = flag.String("case", "", "run only the cases whose name contains a text in this comma-separated `list`")
	spend = flag.Duration("time", 150*time.Millisecond, "time to spend on each contender in each case")
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("bench: ")
	known := slices.Sorted(maps.Keys(tables))
	flag.Usage = func() {
		fmt.Fprintf(os.Stderr, "usage: ci/bench [flags] [table...]\ntables: %s\n", strings.Join(known, ", "))
		flag.PrintDefaults()
	}
	flag.Parse()
	names := flag.Args()
	if len(names) == 0 {
		names = known
	}
	for _, name := range names {
		if tables[name] == nil {
			log.Fatalf("no table is called %q: choose from %s", name, strings.Join(known, ", "))
		}
	}
	runtime.GOMAXPROCS(1)
	runtime.LockOSThread()
	fmt.Printf("%s %s/%s, AVX2 %t, one thread\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, cpu.X86.HasAVX2)
	for _, name := range names {
		fmt.Printf("\n## %s\n\n", name)
		if err := tables[name](); err != nil {
			log.Fatalf("%s: %v", name, err)
		}
	}
}

// wanted reports whether the -only flag lets the contender run.
func wanted(contender string) bool {
	return *only == "" || contender == "base" || slices.Contains(strings.Split(*only, ","), contender)
}

// selected reports whether the -case flag lets the case run.
func selected(name string) bool {
	return slices.ContainsFunc(strings.Split(*match, ","), func(text string) bool { return strings.Contains(name, text) })
}

// printTable prints a Markdown table whose first row is its header.
func printTable(rows [][]string) {
	for i, row := range rows {
		fmt.Printf("| %s |\n", strings.Join(row, " | "))
		if i == 0 {
			fmt.Printf("|---%s|\n", strings.Repeat("|--:", len(row)-1))
		}
	}
}

// figure shows a ratio to about three significant digits.
func figure(x float64) string {
	switch {
	case x < 10:
		return fmt.Sprintf("%.2f", x)
	case x < 100:
		return fmt.Sprintf("%.1f", x)
	}
	return fmt.Sprintf("%.0f", x)
}

func mebibytes(n int) string { return fmt.Sprintf("%.2f", float64(n)/(1<<20)) }
