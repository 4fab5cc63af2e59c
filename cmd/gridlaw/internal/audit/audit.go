// Package audit finds grid functions in other people's code and has the engine
// check them. What depends on the language is behind lang.Finder.
package audit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/identify"
	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang"
	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// An Audit is a request to check some code. Call Shortlist, then Prepare, then
// Check or Identify on each target, then Close.
type Audit struct {
	Finders        []lang.Finder
	Paths, Exclude []string
	// Declared are candidates that come from no file, and know their operation.
	Declared []*lang.Candidate
	// Exec is the command that they came from.
	Exec string

	Funcs       []string
	All         bool // shortlist on signature alone
	Op          string
	Conventions []string
	// Constants, if any are given, replace those of the per-function file.
	Constants Constants
	// Domain comes from DomainFlags. Those that were given override the per-function file.
	Domain *pflag.FlagSet
	// Config is the path of the per-function file; "" is the nearest one.
	Config  string
	Options lang.Options
	// Flags are further ones that a replay command repeats.
	Flags []*pflag.Flag
	// Own replaces the laws of the per-function file, if any is given. If it is nil, those are left out too.
	Own *Laws
	// Known, if set, reports whether a function is in the baseline.
	Known func(file, name string) bool

	def      *op.Def
	laws     []law
	config   *config
	partners map[string]bool // the files of the second functions of laws
}

// A Target is a function on the shortlist, or a file that could not be parsed.
type Target struct {
	identify.Request
	// Skip is the reason that the per-function file gives for leaving it out.
	Skip string
	// Omitted says that it is plainly no grid code, and is only counted. Check may set it.
	Omitted bool
	// Unaffected says that no change reaches it, and Cause names a changed file that does. See Affect.
	Unaffected bool
	Cause      string

	redefinition int  // see report.Subject
	unfit        bool // only its name puts it on the shortlist
	modes        []*Target
	onlyModes    bool                                // the user asked for some of them, and not for the whole function
	notes        []string                            // for the report
	adapt        func(trial.Function) trial.Function // may be nil

	audit  *Audit
	finder lang.Finder
	grid   trial.Recipe
	given  Constants // by the user

	law       *law // of the user's own; may be nil
	partner   *partner
	tolerance float64
}

// Shortlist returns the functions that are worth running, in the order of the
// report. It calls none of them.
func (a *Audit) Shortlist(ctx context.Context) ([]*Target, error) {
	targets, err := await(ctx, func() ([]*Target, error) { return a.shortlist(ctx) })
	if ctx.Err() != nil {
		return nil, errors.New("interrupted")
	}
	return targets, err
}

func (a *Audit) shortlist(ctx context.Context) (targets []*Target, err error) {
	if a.def, err = lookup(a.Op, a.Conventions); err != nil {
		return nil, err
	}
	if a.Declared != nil {
		return a.declared()
	}
	if a.Own != nil {
		if a.laws, err = a.Own.parse("."); err != nil {
			return nil, err
		}
	}
	a.partners = map[string]bool{}
	if a.config, err = readConfig(cmp.Or(a.Config, findConfig())); err != nil {
		return nil, err
	}
	walked, err := walk(ctx, a.Finders, a.Paths, a.Exclude, a.config.listed())
	if err != nil {
		return nil, err
	}
	for _, f := range a.Finders {
		if selective, ok := f.(lang.Selective); ok {
			selective.Want(a.wants)
		}
	}
	sources, err := parse(ctx, walked, a.config)
	if err != nil {
		return nil, err
	}
	files, errs := make([][]*Target, len(sources)), make([]error, len(sources))
	inParallel(ctx, len(sources), func(i int) { files[i], errs[i] = a.consider(sources[i]) })
	for i, s := range sources {
		if err := cmp.Or(ctx.Err(), errs[i]); err != nil {
			return nil, err
		}
		byLaw, err := a.lawTargets(ctx, s)
		if err != nil {
			return nil, err
		}
		files[i] = append(files[i], byLaw...)
		slices.SortStableFunc(files[i], func(t, u *Target) int { return cmp.Compare(t.Line, u.Line) })
	}
	targets = a.choose(files)
	if a.Own != nil && a.Own.Tolerance != 0 && !slices.ContainsFunc(targets, func(t *Target) bool { return t.law != nil || t.Err != nil }) {
		return nil, cmp.Or(a.missing(targets), errors.New("--tolerance is for a law of your own, and there is none: add --against or --law"))
	}
	return targets, a.missing(targets)
}

// missing reports a name given to --func that nothing has.
func (a *Audit) missing(targets []*Target) error {
	for _, name := range a.Funcs {
		// A file that could not be parsed may hold it, and says so itself.
		if !slices.ContainsFunc(targets, func(t *Target) bool { return t.Err != nil || called([]*lang.Candidate{t.Candidate}, name) != nil }) {
			return fmt.Errorf("there is no function %s in %s: add --list --all in place of --func to see those that could be checked",
				name, cmp.Or(a.Exec, strings.Join(a.Paths, ", ")))
		}
	}
	return nil
}

// Prepare tells the finders which targets will be run.
func (a *Audit) Prepare(ctx context.Context, targets []*Target) {
	_, _ = await(ctx, func() (any, error) { // once ctx is cancelled, no target is run
		a.prepare(targets)
		return nil, nil
	})
}

func (a *Audit) prepare(targets []*Target) {
	for _, f := range a.Finders {
		var chosen []*lang.Candidate
		seen := map[*lang.Candidate]bool{}
		for _, t := range targets {
			if t.partner != nil && t.partner.finder == f {
				chosen = append(chosen, t.partner.Candidate)
			}
			if t.finder == f && !seen[t.Candidate] && t.Err == nil && t.Skip == "" && !t.Omitted {
				chosen, seen[t.Candidate] = append(chosen, t.Candidate), true
				for _, m := range t.modes {
					chosen = append(chosen, m.Candidate)
				}
			}
		}
		f.Shortlist(chosen, a.Options)
	}
}

// Close removes whatever the finders built.
func (a *Audit) Close() {
	for _, f := range a.Finders {
		f.Close()
	}
}
