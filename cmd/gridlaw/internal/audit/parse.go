package audit

import (
	"cmp"
	"context"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang"
)

// A source is the functions of one file.
type source struct {
	finder    lang.Finder
	functions []*lang.Candidate
}

// parse returns a source for each file that has functions or entries.
func parse(ctx context.Context, w *walker, config *config) ([]source, error) {
	groups := w.groups()
	parsed := make([][]*lang.Candidate, len(groups))
	inParallel(ctx, len(groups), func(i int) { parsed[i] = w.parse(ctx, groups[i]) })
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	byFile := map[string][]*lang.Candidate{}
	for _, c := range slices.Concat(parsed...) {
		byFile[c.File] = append(byFile[c.File], c)
	}
	var sources []source
	for _, b := range w.batches {
		for _, file := range w.files[b] {
			if functions := byFile[file]; len(functions) > 0 {
				slices.SortStableFunc(functions, func(f, g *lang.Candidate) int { return cmp.Compare(f.Line, g.Line) })
				sources = append(sources, source{b.finder, functions})
			} else if _, err := config.entries(file, nil); err != nil {
				return nil, err
			}
		}
	}
	return sources, nil
}

// groups returns the batches for each call of Parse.
func (w *walker) groups() (groups [][]batch) {
	open, room := map[lang.Finder]int{}, map[lang.Finder]int{} // the last group of each, and the files that it still takes
	for _, b := range w.batches {
		if room[b.finder] <= 0 {
			open[b.finder], groups = len(groups), append(groups, nil)
			if bulk, ok := b.finder.(lang.Bulk); ok {
				room[b.finder] = bulk.FilesAtOnce()
			}
		}
		groups[open[b.finder]] = append(groups[open[b.finder]], b)
		room[b.finder] -= len(w.files[b])
	}
	return groups
}

// parse returns the functions of some batches of one language.
func (w *walker) parse(ctx context.Context, group []batch) []*lang.Candidate {
	var files []string
	for _, b := range group {
		files = append(files, w.files[b]...)
	}
	all, err := group[0].finder.Parse(ctx, files)
	switch {
	case err == nil || ctx.Err() != nil:
		return all
	case len(group) > 1: // a file that crashes the parser must not spoil other folders
		return append(w.parse(ctx, group[:len(group)/2]), w.parse(ctx, group[len(group)/2:])...)
	}
	all = nil
	for _, file := range files {
		all = append(all, &lang.Candidate{File: file, Err: err})
	}
	return all
}

// inParallel calls work with each number below n, on all the CPUs, until ctx is cancelled.
func inParallel(ctx context.Context, n int, work func(i int)) {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := 0; i < n && ctx.Err() == nil; i++ {
		group.Go(func() error {
			work(i)
			return nil
		})
	}
	_ = group.Wait() // there is no error
}
