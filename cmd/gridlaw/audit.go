package main

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/audit"
	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang"
	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang/golang"
	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang/javascript"
	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang/native"
	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang/python"
	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/protocol"
	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/since"
	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/worker"
	"github.com/gridlaw/gridlaw/internal/engine"
	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/report"
)

// raceOverhead is how many times larger the race detector makes a process.
const raceOverhead = 5

// An auditor is one run of the audit command.
type auditor struct {
	check
	audit     audit.Audit
	list      bool
	since     string
	verbose   bool
	inPlace   bool
	everyLine bool
	timeout   time.Duration
	native    native.Settings
	memory    byteSize
	jobs      int
}

func auditCommand() *cobra.Command {
	a := &auditor{memory: worker.DefaultMemory}
	cmd := &cobra.Command{
		Use:   "audit {PATH... | --exec COMMAND}",
		Short: "Find the grid functions in source code, and check them",
		Long: `Audit finds the grid functions in Go, Python, JavaScript, C, C++ and Rust
source, works out which operation each one is, and checks it. It changes none
of your files.

A PATH is a file, a folder, a folder and all below it (./...), or a Go import
path in the module cache.

The code runs with your rights. --list shows what would be checked, and calls
no function. For native code it still runs the compiler, and so a Rust crate's
build scripts and macros.`,
		Example: `  gridlaw audit ./...
  gridlaw audit ./... --since origin/main
  gridlaw audit walk.go --func spiralOrder --op spiral
  gridlaw audit fast.go --func blur --against reference.py:blur --tolerance 1e-9
  gridlaw audit kernels --rows-multiple 8 --cols-multiple 8 --dense`,
		RunE: a.run,
	}
	selectionFlags(cmd, &a.audit)
	flags := cmd.Flags()
	a.audit.Own = new(audit.Laws)
	flags.StringVar(&a.audit.Own.Against, "against", "", "hold the functions of --func to your own reference, `FILE:FUNC`")
	flags.StringArrayVar(&a.audit.Own.Laws, "law", nil, "hold them to a `LAW`, such as idempotent or commutes-with:flip-lr; may be repeated")
	flags.Float64Var(&a.audit.Own.Tolerance, "tolerance", 0, "the `SHARE` by which the sides of such a law may differ")
	flags.BoolVar(&a.list, "list", false, "show the shortlist, and check nothing")
	flags.StringVar(&a.since, "since", "", "check only what the changes since the git revision `REF` can affect")
	flags.BoolVar(&a.verbose, "verbose", false, "name what was left out as no grid code")
	flags.StringArrayVar(&a.audit.Exclude, "exclude", nil, "leave out paths that match `PATTERN`; may be repeated")
	flags.StringVar(&a.audit.Exec, "exec", "", "check the program that `COMMAND` starts, through the protocol")
	flags.BoolVar(&a.inPlace, "in-place", false, "fail a function that looks in place but copies the grid")
	flags.BoolVar(&a.everyLine, "every-line", false, "fail a function with lines that no case ran")
	flags.BoolVar(&a.audit.Options.Race, "race", false, "build Go code with the race detector")
	flags.BoolVar(&a.native.Sanitize, "sanitize", false, "build C and C++ with AddressSanitizer and UBSan")
	flags.StringVar(&a.native.Link, "link", "", "link native code with `FLAGS`, such as '-Llib -lyuv'")
	flags.DurationVar(&a.timeout, "timeout", engine.DefaultLimit, "CPU `TIME` of one call on a small grid; a call times out at ten times this")
	flags.Var(&a.memory, "memory", "resident size at which a function's process is stopped")
	flags.IntVar(&a.jobs, "jobs", 0, "check `N` functions at once (default: one for each CPU)")
	a.register(cmd)
	return cmd
}

// selectionFlags adds the flags that say which functions to take, as what, and on which domain.
func selectionFlags(cmd *cobra.Command, a *audit.Audit) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringSliceVar(&a.Funcs, "func", nil, "take only the function or method `NAME`; may be repeated")
	flags.StringVar(&a.Op, "op", "", "hold functions to the operation `OP`, whatever the probes say")
	flags.StringSliceVar(&a.Conventions, "convention", nil, "settle a convention by its `NAME`, such as eight-way or width-height")
	flags.Var(&a.Constants, "constants", "also try these integers as cell values and sizes, as 4096,-1,0xff; may be repeated")
	flags.BoolVar(&a.All, "all", false, "also probe functions of which only the signature fits")
	flags.StringVar(&a.Config, "config", "", "the per-function `FILE` (default: the nearest "+audit.ConfigName+")")
	a.Domain = audit.DomainFlags(new(op.Domain))
	flags.AddFlagSet(a.Domain)
	cobra.CheckErr(errors.Join(cmd.MarkFlagFilename("config", "json"), cmd.RegisterFlagCompletionFunc("op", completeOps)))
}

// validate refuses a wrong call.
func (a *auditor) validate(cmd *cobra.Command, paths []string) error {
	exec := cmd.Flags().Changed("exec")
	switch {
	case exec && len(paths) > 0:
		return errors.New("--exec takes no paths: quote the whole command, as in --exec 'python3 adapter.py'")
	case exec && a.list:
		return errors.New("--list runs nothing, so it cannot ask a program what it does: drop --list or --exec")
	case exec && cmd.Flags().Changed("since"):
		return errors.New("--since cannot tell which files a program depends on: drop --since or --exec")
	case !exec && len(paths) == 0:
		return errors.New("there is nothing to audit: give a file, a folder, ./... or --exec COMMAND")
	case cmd.Flags().Changed("against") && a.audit.Own.Against == "":
		return errors.New("--against is empty: give FILE:FUNC, such as reference.py:blur")
	case a.audit.Own.Given() && (exec || a.audit.Op != ""):
		return errors.New("--against and --law say what a function in a file is held to: drop --op and --exec")
	case a.audit.Own.Given() && a.audit.Funcs == nil:
		return errors.New("--against and --law need a function to hold: add --func NAME")
	case a.everyLine && (exec || cmd.Flags().Changed("case")):
		return errors.New("--every-line needs source to measure and all the cases: drop it, or drop --exec and --case")
	case a.timeout < time.Millisecond || a.timeout > time.Hour:
		return fmt.Errorf("--timeout %v is out of range: give from 1ms to 1h", a.timeout)
	case a.jobs < 0:
		return fmt.Errorf("--jobs %d is negative: give how many functions to check at once", a.jobs)
	case a.list && a.format != "text" && a.format != "json":
		return fmt.Errorf("--list has no %s form: choose text or json", a.format)
	}
	return nil
}

func (a *auditor) run(cmd *cobra.Command, paths []string) error {
	if err := a.validate(cmd, paths); err != nil {
		return err
	}
	a.named = a.audit.Funcs != nil
	a.native.Matters = a.audit.Matters
	a.audit.Finders = []lang.Finder{golang.New(), python.Language.Finder(), javascript.Language.Finder(), native.New(a.native)}
	a.audit.Paths = paths
	defer a.audit.Close()
	a.audit.Options.Memory = int64(a.memory)
	if a.audit.Options.Race {
		a.audit.Options.Memory *= raceOverhead
	}
	for _, name := range []string{"strict", "in-place", "race", "sanitize", "link", "timeout", "memory"} {
		if f := cmd.Flag(name); f.Changed {
			a.audit.Flags = append(a.audit.Flags, f)
		}
	}

	changes, err := a.changes(cmd)
	if err != nil {
		return err
	}
	all, err := a.shortlist(cmd)
	if err != nil {
		return err
	}
	if changes != nil {
		a.audit.Affect(all, changes, a.baselinePath, a.casesDir)
	}
	if a.known != nil {
		a.known.OpsChosen = a.audit.Op != "" || a.audit.Exec != "" || a.audit.Own.Given()
	}
	for _, t := range all {
		t.Omitted = t.Omitted && !t.Known()
	}
	a.offered = slices.ContainsFunc(all, runnable)
	a.narrowed = audit.CountUnaffected(all) > 0
	answersForAll := a.answersForAll() && !a.narrowed
	// The shards are dealt first, so they still add up if their checkouts differ in what git ignores.
	var targets, unaffected, others []*audit.Target
	for i, turn := range audit.Turns(all) {
		switch t := all[i]; {
		case a.mine(turn) && t.Unaffected:
			unaffected = append(unaffected, t)
		case a.mine(turn):
			targets = append(targets, t)
		case answersForAll && runnable(t):
			others = append(others, t)
		}
	}
	if a.list {
		a.bar.Close()
		return a.writeList(cmd, withoutOmitted(targets), audit.CountUnaffected(unaffected))
	}
	a.audit.Prepare(cmd.Context(), slices.Concat(targets, others))
	r := a.checkAll(cmd.Context(), withoutOmitted(targets))
	if answersForAll && r.Tally().Unmatched == len(r.Subjects) {
		a.offered = slices.ContainsFunc(others, func(t *audit.Target) bool { return a.matches(cmd.Context(), t) })
	}
	r.Notes = append(r.Notes, audit.Omissions(targets, a.verbose)...)
	r.Since, r.Unaffected = a.since, audit.CountUnaffected(unaffected)
	if r.Unaffected > 0 {
		r.Notes = append(r.Notes, a.leftOut(r.Unaffected))
	}
	if len(withoutOmitted(all)) == 0 {
		r.Notes = append(r.Notes, nothingFound)
	}
	return a.finish(cmd, r)
}

// changes returns nil without --since.
func (a *auditor) changes(cmd *cobra.Command) (*since.Changes, error) {
	if !cmd.Flags().Changed("since") {
		return nil, nil
	}
	changes, err := since.Read(cmd.Context(), a.since)
	if err != nil {
		return nil, fmt.Errorf("--since: %w", err)
	}
	if a.native.Link != "" {
		changes.Link()
	}
	return changes, nil
}

func (a *auditor) leftOut(unaffected int) string {
	return fmt.Sprintf("left out %s that no change since %s can affect", report.Count(unaffected, "function"), a.since)
}

func runnable(t *audit.Target) bool { return !t.Omitted && t.Skip == "" }

// matches reports whether the shard that has t will have more to show than unmatched functions.
func (a *auditor) matches(ctx context.Context, t *audit.Target) bool {
	job := a.auditJob()
	return slices.ContainsFunc(t.Expand(ctx, job), func(t *audit.Target) bool { return t.Check(ctx, job, a.verify).Verdict != report.Unmatched })
}

func (a *auditor) auditJob() engine.Job {
	job := a.job()
	job.Limit, job.InPlace = a.timeout, a.inPlace
	return job
}

func withoutOmitted(targets []*audit.Target) []*audit.Target {
	return slices.DeleteFunc(slices.Clone(targets), func(t *audit.Target) bool { return t.Omitted })
}

func (a *auditor) shortlist(cmd *cobra.Command) (_ []*audit.Target, err error) {
	if cmd.Flags().Changed("exec") {
		a.bar.Show("waiting for the adapter to print and flush its hello")
		if a.audit.Declared, err = protocol.Candidates(cmd.Context(), a.audit.Exec, a.audit.Op, a.audit.Options); err != nil {
			return nil, fmt.Errorf("--exec: %w", err)
		}
	}
	if a.known != nil {
		a.audit.Known = a.known.Lists
	}
	a.bar.Show("reading")
	return a.audit.Shortlist(cmd.Context())
}

const nothingFound = "no function looks like a grid operation: end a folder with /... to search below it, add --all to probe on signature alone, or name one with --func and --op"

// checkAll checks the targets a few at a time, and reports them in order. Once
// ctx is cancelled, those not yet begun are reported as cut short.
func (a *auditor) checkAll(ctx context.Context, targets []*audit.Target) (r report.Report) {
	targets = slices.DeleteFunc(targets, func(t *audit.Target) bool {
		if t.Skip != "" {
			r.Notes = append(r.Notes, fmt.Sprintf("Skipped %s in %s: %s", t.Name, t.File, t.Skip))
		}
		return t.Skip != ""
	})
	job := a.auditJob()

	// This ballast keeps the garbage collector from running every few megabytes.
	// It is never touched, so it takes no real memory.
	defer runtime.KeepAlive(make([]byte, 64<<20))

	targets = slices.Concat(checkEach(nil, a.jobs, targets, func(t *audit.Target) []*audit.Target { return t.Expand(ctx, job) })...)
	a.bar.Add(len(targets))
	verdicts := checkEach(a.bar, a.jobs, targets, func(t *audit.Target) report.Subject {
		a.bar.Show(t.Name)
		return t.Check(ctx, job, a.verify)
	})
	audit.PoolModes(targets, verdicts)
	audit.ExcuseHelpers(targets, verdicts)
	for i, t := range targets {
		t.Omitted = t.Omitted && !t.Known()
		if a.everyLine {
			audit.RequireEveryLine(&verdicts[i])
		}
		if !t.Omitted {
			r.Subjects = append(r.Subjects, verdicts[i])
		}
	}
	return r
}
