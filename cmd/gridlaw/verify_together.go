package main

import (
	"context"
	"fmt"
	"reflect"
	"slices"

	"github.com/gridlaw/gridlaw/impl"
	"github.com/gridlaw/gridlaw/internal/catalog"
	"github.com/gridlaw/gridlaw/internal/engine"
	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/report"
	"github.com/gridlaw/gridlaw/props"
)

// A group is functions of impl that are checked together. Its moves take one
// type of grid, so that a sequence can pass one value from call to call.
type group struct {
	name    string
	members []props.Subject // each with one cell type
	ids     []string        // the operations that the command was given
}

// groupsOf returns the groups among the subjects that have something to check:
// the first function for each operation, and all those that take a view.
func groupsOf(subjects []props.Subject, ids []string) []group {
	grids := group{name: "impl.Grid", ids: ids}
	views := group{name: "impl.View", ids: ids}
	for _, s := range subjects {
		s.Func = s.Func.([]any)[0]
		switch {
		case reflect.TypeOf(s.Func).In(0) == reflect.TypeFor[impl.View[int32]]():
			views.members = append(views.members, s)
		case !grids.does(s.Op.String()):
			grids.members = append(grids.members, s)
		}
	}
	return slices.DeleteFunc([]group{grids, views}, func(g group) bool { return !g.hasMove() && !g.hasRelation() })
}

func (g group) does(name string) bool {
	return slices.ContainsFunc(g.members, func(s props.Subject) bool { return s.Op.String() == name })
}

func (g group) hasMove() bool {
	return slices.ContainsFunc(g.members, func(s props.Subject) bool { return op.Op(s.Op).Def().Family == op.Move })
}

func (g group) hasRelation() bool {
	return slices.ContainsFunc(catalog.Relations(), func(r op.Relation) bool {
		return !slices.ContainsFunc(r.Ops, func(name string) bool { return !g.does(name) })
	})
}

// checkTogether holds a group to the laws that relate its operations, and to the
// spec over sequences of its moves.
func (v *verifier) checkTogether(ctx context.Context, t task) report.Subject {
	var checkers []*engine.Checker
	for _, member := range t.group.members {
		k, err := engine.Open(ctx, v.jobOf(task{Subject: member, path: t.path}))
		if err != nil {
			return v.unchecked(t, fmt.Errorf("%s: %w", member.Name, err))
		}
		checkers = append(checkers, k)
	}
	flags := []string{"--func", t.Name, "--effort", v.effort.String(), "--seed", fmt.Sprint(v.seed)}
	replay := report.Shell(slices.Concat([]string{"gridlaw", "verify"}, t.group.ids, flags)...)
	s := engine.Together(catalog.Relations(), checkers, true, replay)
	if err := ctx.Err(); err != nil {
		return v.unchecked(t, err)
	}
	return ofGroup(t, s)
}

// ofGroup returns s as the verdict on the group of t.
func ofGroup(t task, s report.Subject) report.Subject {
	s.Name, s.File, s.Op = t.Name, "impl", report.Together
	return s
}
