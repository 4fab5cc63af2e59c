package worker

import (
	"context"
	"sync"
	"time"
)

// A Template is a process that has done the set-up which many workers share. Each
// of them starts as a fork of it, and is from then on supervised like any other.
//
// The process greets with the line "ready" if it is safe to fork. It then reads a
// forkRequest on each line, and ends when there are no more.
type Template struct {
	mu     sync.Mutex
	worker *Worker
}

// StartTemplate returns nil if the process starts but cannot be forked, or this system forks none.
func StartTemplate(ctx context.Context, config Config) (*Template, error) {
	if !canFork {
		return nil, nil
	}
	var greeting string
	config.Greet = func(conn *Conn) (err error) {
		greeting, err = conn.ReadString('\n')
		return err
	}
	w := New(config)
	if err := w.Start(ctx); err != nil || greeting != "ready\n" || w.child == nil {
		w.Stop()
		return nil, err
	}
	close(w.child.watch.retired) // it would count its forks as its own
	return &Template{worker: w}, nil
}

// Close ends the template, which may be nil, and any fork that is left.
func (t *Template) Close() {
	if t == nil {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if c := t.worker.child; c != nil {
		closeAll(c.requests)
		select {
		case <-c.exited: // having waited for its forks, whose CPU time thus counts as the audit's
		case <-time.After(100 * time.Millisecond):
		}
	}
	t.worker.Stop()
}
