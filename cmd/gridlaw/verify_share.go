package main

import (
	"context"
	"runtime"
	"runtime/debug"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/report"
)

// These keep the process under 1 GiB, since an operation holds up to 200 MiB of cases and answers.
const (
	mostAtOnce  = 4
	memoryLimit = 800 << 20
)

// ballast is never touched. It spaces out collections while the live heap is small.
const ballast = 96 << 20

// checkAll returns the verdict on each task, in order.
func (v *verifier) checkAll(ctx context.Context, tasks []task) []report.Subject {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(memoryLimit))
	defer runtime.KeepAlive(make([]byte, ballast))
	subjects := make([]report.Subject, len(tasks))
	var operations errgroup.Group
	operations.SetLimit(min(runtime.GOMAXPROCS(0), mostAtOnce))
	for _, indexes := range byOperation(tasks) {
		operations.Go(func() error {
			answers := v.answersFor(tasks, indexes)
			for _, i := range indexes {
				subjects[i] = v.checkTask(ctx, tasks[i], answers)
			}
			return nil
		})
	}
	_ = operations.Wait() // each error is in its verdict
	return subjects
}

// byOperation returns the indexes of the tasks that have the same answers. A group stands alone.
func byOperation(tasks []task) (all [][]int) {
	for i, t := range tasks {
		alike := slices.IndexFunc(all, func(indexes []int) bool {
			other := tasks[indexes[0]]
			return t.group == nil && other.group == nil && t.Op.String() == other.Op.String()
		})
		if alike < 0 {
			alike, all = len(all), append(all, nil)
		}
		all[alike] = append(all[alike], i)
	}
	return all
}

// answersFor returns a store for each effort at which those tasks ask for the same cases more than once.
func (v *verifier) answersFor(tasks []task, indexes []int) map[op.Effort]*op.Answers {
	first := tasks[indexes[0]]
	if first.group != nil {
		return nil
	}
	uses := map[op.Effort]int{v.effort.Lighter(): 2} // that of every further cell type
	for _, i := range indexes {
		uses[v.jobOf(tasks[i]).Effort]++
	}
	answers := map[op.Effort]*op.Answers{}
	for effort, count := range uses {
		if count > 1 {
			answers[effort] = op.NewAnswers(op.Op(first.Op))
		}
	}
	return answers
}

func (v *verifier) checkTask(ctx context.Context, t task, answers map[op.Effort]*op.Answers) report.Subject {
	v.bar.Show(t.Name)
	defer v.bar.Done()
	if t.group != nil {
		return v.checkTogether(ctx, t)
	}
	job := v.jobOf(t)
	job.Answers = answers
	s, _ := v.verify(ctx, job) // the error is in s
	return s
}
