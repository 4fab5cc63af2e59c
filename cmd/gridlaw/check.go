package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/baseline"
	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/format"
	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/progress"
	"github.com/gridlaw/gridlaw/internal/engine"
	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/report"
	"github.com/gridlaw/gridlaw/internal/saved"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// A check is what verify and audit share: their flags, and the start and end
// of a run. A command registers it, asks which subjects are mine, calls
// verify (never engine.Verify) on a job for each, and returns finish.
type check struct {
	shard
	// bar is told of the work by the command. It is nil, and safe to use, off a terminal.
	bar *progress.Bar
	// named says that the user asked for the subjects by name, so none may be unmatched.
	named bool

	format, effortName string
	effort             op.Effort
	seed               uint64
	strict             bool
	baselinePath       string
	updateBaseline     bool
	casesDir           string
	save               bool
	token              string

	only  *trial.Case        // the case of --case
	known *baseline.Baseline // nil without --baseline
}

// register adds the shared flags to cmd, and takes its PersistentPreRunE to read them.
func (c *check) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	choiceFlag(cmd, &c.format, "format", "how to write the report", format.Names...)
	choiceFlag(cmd, &c.effortName, "effort", "how many cases to try", op.Standard.String(), op.Quick.String(), op.Deep.String())
	flags.Uint64Var(&c.seed, "seed", 1, "seed `N` of the random cases")
	flags.BoolVar(&c.strict, "strict", false, "fail on warnings and on unmatched functions")
	flags.Var(&c.shard, "shard", "check only part I of N, counting from 1")
	flags.StringVar(&c.baselinePath, "baseline", "", "accept the known failures in `FILE`")
	flags.BoolVar(&c.updateBaseline, "update-baseline", false, "write this run's failures to the baseline")
	flags.StringVar(&c.casesDir, "cases", saved.Dir, "replay the saved cases in `DIR` first")
	flags.BoolVar(&c.save, "save", false, "save each shrunk failure in the folder of --cases")
	flags.StringVar(&c.token, "case", "", "run one case alone: a `TOKEN` from a report, or a saved file")
	cobra.CheckErr(errors.Join(cmd.MarkFlagDirname("cases"), cmd.MarkFlagFilename("baseline", "json")))
	cmd.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error { return c.start(cmd) }
	cobra.OnFinalize(func() { c.bar.Close() })
}

// start refuses a wrong call before any work is done.
func (c *check) start(cmd *cobra.Command) (err error) {
	if c.effort, err = op.ParseEffort(c.effortName); err != nil {
		return err
	}
	if cmd.Flags().Changed("cases") && !c.save {
		if info, err := os.Stat(c.casesDir); err != nil || !info.IsDir() {
			return fmt.Errorf("--cases %s is not a folder: correct the path, or add --save to start one", c.casesDir)
		}
	}
	if cmd.Flags().Changed("case") {
		if c.only, err = readCase(c.token); err != nil {
			return err
		}
	}
	switch {
	case c.updateBaseline && c.baselinePath == "":
		return errors.New("--update-baseline needs a file to write: add --baseline FILE")
	case c.only != nil && c.baselinePath != "":
		return errors.New("one case cannot confirm or clear a baseline: drop --case or --baseline")
	case c.baselinePath != "":
		if c.known, err = baseline.Load(c.baselinePath, c.updateBaseline); err != nil {
			return err
		}
	}
	c.bar = newBar(cmd)
	return nil
}

func readCase(word string) (*trial.Case, error) {
	if filepath.Ext(word) == ".json" {
		_, c, err := saved.Read(word)
		return &c, err
	}
	c, err := saved.Parse(word)
	return &c, err
}

// job returns a job with the settings that every subject shares.
func (c *check) job() engine.Job {
	return engine.Job{Effort: c.effort, Seed: c.seed, Strict: c.strict}
}

// verify is prepare, then engine.Verify. With a baseline, it goes on past each
// kind of failure, so that a known one hides no new one.
func (c *check) verify(ctx context.Context, job engine.Job) (report.Subject, error) {
	if err := c.prepare(&job); err != nil {
		return engine.Unchecked(job, err), err
	}
	if c.known != nil {
		return baseline.Verify(ctx, job)
	}
	return engine.Verify(ctx, job)
}

// prepare gives a job the cases to replay. Its Name, File and Op must be set.
// It is safe for concurrent use.
func (c *check) prepare(job *engine.Job) (err error) {
	if c.only != nil {
		job.Sources = engine.Only(*c.only)
		return nil
	}
	id := job.Op.Def().ID
	job.Saved, err = saved.Load(c.casesDir, id)
	if c.known != nil {
		job.Saved = append(c.known.Cases(job.File, job.Name, id), job.Saved...)
	}
	return err
}
