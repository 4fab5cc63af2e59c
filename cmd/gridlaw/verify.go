package main

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/cpupath"
	"github.com/gridlaw/gridlaw/internal/catalog"
	"github.com/gridlaw/gridlaw/internal/engine"
	"github.com/gridlaw/gridlaw/internal/library"
	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/report"
	"github.com/gridlaw/gridlaw/props"
	"github.com/gridlaw/gridlaw/props/builtin"
	"github.com/gridlaw/gridlaw/props/gopgen"
)

// kernelOps between them use every kernel of impl. On a further CPU path they
// get the full effort again, and the others a lighter one with one cell type.
var kernelOps = []props.Op{props.Transpose, props.RotateCW, props.FlipLR, props.Life}

// A verifier is one run of the verify command.
type verifier struct {
	check
	funcName string // the name of one subject
	verbose  bool
}

// A task is one function of impl on one CPU path, or a group of them.
type task struct {
	props.Subject
	path  cpupath.Path
	light bool
	group *group // if set, the Subject has only a name
}

func verifyCommand() *cobra.Command {
	v := &verifier{}
	cmd := &cobra.Command{
		Use:   "verify [OP...]",
		Short: "Check gridlaw's own fast code against the spec and the laws",
		Long: `Verify checks package impl against package spec and the laws, on every CPU
path that this machine has. It then checks the operations together: by the laws
that relate them, and by random sequences of moves on one grid. With no OP it
checks every operation.`,
		Example:           "  gridlaw verify\n  gridlaw verify transpose rotate-cw --effort deep",
		ValidArgsFunction: completeOps,
		RunE:              v.run,
	}
	cmd.Flags().StringVar(&v.funcName, "func", "", "check only the subject `NAME`, as a report names it")
	cmd.Flags().BoolVar(&v.verbose, "verbose", false, "list every subject and what it covered, not one line for each operation")
	v.register(cmd)
	return cmd
}

func (v *verifier) run(cmd *cobra.Command, ids []string) error {
	paths, skipped := cpupath.Available()
	tasks, err := v.tasks(ids, paths)
	if err != nil {
		return err
	}
	v.bar.Add(len(tasks))
	r := report.Report{Notes: skipped, Subjects: v.checkAll(cmd.Context(), tasks)}
	var ran []string
	for _, t := range tasks {
		if !slices.Contains(ran, t.path.Name) {
			ran = append(ran, t.path.Name)
		}
	}
	if !v.verbose {
		v.overview = func(subjects []report.Subject) string { return overview(subjects, ran) }
	}
	return v.finish(cmd, r)
}

// overview returns a line for each operation of the subjects, which ran on those paths.
func overview(subjects []report.Subject, paths []string) string {
	var b strings.Builder
	table := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	for _, def := range catalog.All() {
		own := slices.DeleteFunc(slices.Clone(subjects), func(s report.Subject) bool { return s.Op != def.ID })
		if len(own) == 0 {
			continue
		}
		tally := report.Report{Subjects: own}.Tally()
		laws := 1 + len(def.Laws) // every operation also matches its spec
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\n", tally.Label(), def.ID,
			report.Count(len(own), "subject"), strings.Join(paths, ", "), report.Count(laws, "law"), report.Count(tally.Cases, "case"))
	}
	for _, s := range subjects {
		if s.Op == report.Together {
			fmt.Fprintf(table, "%s\t%s\t%s\n", s.Label(), s.Op, strings.TrimSuffix(s.Name+": "+s.Coverage, ": "))
		}
	}
	_ = table.Flush() // a Builder takes every write
	return b.String()
}

// tasks lists this shard's work. Shards are cut as if every path were there, so
// that they agree between machines.
func (v *verifier) tasks(ids []string, paths []cpupath.Path) ([]task, error) {
	selected, err := catalog.Select(ids)
	if err != nil {
		return nil, err
	}
	var all []props.Subject
	for _, o := range selected {
		all = append(all, builtin.Subjects(props.Op(o))...)
	}
	var tasks []task
	offer := func(i int, t task) {
		wanted := v.funcName == "" || v.funcName == t.Name
		v.offered = v.offered || wanted
		if wanted && v.mine(i) {
			tasks = append(tasks, t)
		}
	}
	for i, s := range all {
		usesKernel := slices.ContainsFunc(kernelOps, func(o props.Op) bool { return op.Op(o).Def() == op.Op(s.Op).Def() })
		for j, path := range paths {
			t := task{Subject: s, path: path, light: j > 0 && !usesKernel}
			t.Name = strings.Join(slices.Concat([]string{s.Name}, op.Op(s.Op).Conventions(), []string{path.Name}), "/")
			offer(i, t)
		}
	}
	if v.only == nil { // a case is of one function
		for i, g := range groupsOf(all, ids) {
			for _, path := range paths {
				offer(len(all)+i, task{Subject: props.Subject{Name: g.name + "/" + path.Name}, path: path, group: &g})
			}
		}
	}
	slices.SortStableFunc(tasks, func(a, b task) int { return slices.Index(paths, a.path) - slices.Index(paths, b.path) })
	return tasks, nil
}

func (v *verifier) jobOf(t task) engine.Job {
	base := v.job()
	if t.light {
		base.Effort, t.Func = base.Effort.Lighter(), t.Func.([]any)[0]
	}
	settings := library.Configure(base, t.Func, append(slices.Clone(t.Options), gopgen.Search()))
	settings.Go.Hold = t.path.Hold
	job := settings.Job
	job.Name, job.File, job.Line, job.Expr, job.Op = t.Name, "impl", 0, "", op.Op(t.Op)
	job.Replay = func(o op.Op, token string) string {
		return report.Shell("gridlaw", "verify", o.Def().ID, "--func", t.Name, "--case", token)
	}
	return job
}

func (v *verifier) unchecked(t task, why error) report.Subject {
	if t.group != nil {
		return ofGroup(t, engine.Unchecked(engine.Job{}, why))
	}
	return engine.Unchecked(v.jobOf(t), why)
}
