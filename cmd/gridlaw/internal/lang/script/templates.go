package script

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/worker"
)

// A stage says how far a runner gets before others are forked from it.
type stage string

const (
	started stage = "started" // it has imported what runners need
	loaded  stage = "loaded"  // and then loaded one file
)

// templates are the runners from which those of single functions are forked. A file is
// thus loaded once, and yet no function sees what another has done to it.
type templates struct {
	mu    sync.Mutex
	root  template
	files []*template // the one that was last asked for comes last
}

// A templateKey is a file, with or without probes.
type templateKey struct {
	file   string
	probed bool
}

// A template starts when it is first needed.
type template struct {
	key   templateKey
	users int

	once    sync.Once
	process *worker.Template // nil if it cannot be forked
	err     error
}

func (t *template) start(ctx context.Context, config worker.Config) (*worker.Template, error) {
	t.once.Do(func() { t.process, t.err = worker.StartTemplate(ctx, config) })
	return t.process, t.err
}

// hold returns the template of a file, which lasts at least until release is called.
func (ts *templates) hold(key templateKey) (t *template, release func()) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	t = &template{key: key}
	if i := slices.IndexFunc(ts.files, func(t *template) bool { return t.key == key }); i >= 0 {
		t = ts.files[i]
		ts.files = slices.Delete(ts.files, i, i+1)
	}
	t.users++
	ts.files = append(ts.files, t)
	return t, func() {
		if old := ts.release(t); old != nil {
			old.process.Close()
		}
	}
}

// release returns a template to close, if too many are idle. Functions come in the order of their files, so few need wait.
func (ts *templates) release(t *template) (old *template) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	t.users--
	idle := slices.DeleteFunc(slices.Clone(ts.files), func(t *template) bool { return t.users > 0 })
	if len(idle) <= 2*runtime.GOMAXPROCS(0)+2 {
		return nil
	}
	ts.files = slices.DeleteFunc(ts.files, func(t *template) bool { return t == idle[0] })
	return idle[0]
}

func (ts *templates) close() {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	for _, t := range append(ts.files, &ts.root) {
		t.process.Close()
	}
	ts.files = nil
}

// templateFor returns what to fork the runner of a target from, or nil. The error is that of loading the file.
func (l *loader) templateFor(ctx context.Context, t target) (*worker.Template, error) {
	if !l.Forks {
		return nil, nil
	}
	root, _ := l.templates.root.start(ctx, l.configFor(target{Until: started})) // without it, runners start from nothing
	if root == nil || t.Way != Native {
		return root, nil
	}
	t.Until = loaded
	config := l.configFor(t)
	config.Template = func(context.Context) (*worker.Template, error) { return root, nil }
	file, err := l.held[t.Sites != ""].start(ctx, config)
	return cmp.Or(file, root), err
}
