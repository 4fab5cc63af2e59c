// Package worker supervises one child process that runs audited code, in any
// language. It starts the process on demand, holds each call to limits of time,
// memory and output, says how the process died, and leaves nothing behind.
//
// It guards against accidents, not against malice: the process has the user's
// rights.
package worker

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"
)

// DefaultMemory is the resident size, in bytes, at which a process is stopped.
const DefaultMemory = 2 << 30

// startLimit is the CPU time that a process may spend before it has greeted.
const startLimit = 30 * time.Second

// A Config says how to start a process.
type Config struct {
	Command []string
	Env     []string // further variables, as NAME=value
	// Inherit keeps the caller's folder and environment. Otherwise the process
	// gets an empty folder, which is also its home, and little more than PATH.
	Inherit bool
	// Stdio makes it talk over standard input and output. Otherwise its standard
	// input is empty, and the variables GRIDLAW_IN and GRIDLAW_OUT give the
	// numbers of two more pipes: descriptors 3 and 4, or handles on Windows.
	Stdio  bool
	Memory int64 // 0 means DefaultMemory
	// Greet runs after each start, outside the limit of any call. It must wait
	// until the process is ready, or start-up is charged to the first call.
	Greet func(*Conn) error
	// StartLimit is the CPU time allowed for Greet; 0 means 30 s.
	StartLimit time.Duration
	// Template, if set, is asked before each start for a process to fork in place of running Command. It may give nil.
	Template func(context.Context) (*Template, error)
}

// A Worker is a process that is started again whenever it is needed. It is for
// one goroutine at a time.
type Worker struct {
	config Config
	child  *child
	output *tail
}

// New returns a worker and starts nothing.
func New(config Config) *Worker {
	config.Memory = cmp.Or(config.Memory, DefaultMemory)
	config.StartLimit = cmp.Or(config.StartLimit, startLimit)
	return &Worker{config: config, output: new(tail)}
}

// Start starts and greets the process, unless it is running. Its error is never
// a *Death, because a process that cannot start has shown no fault.
func (w *Worker) Start(ctx context.Context) error {
	if err := ctx.Err(); err != nil || w.child != nil {
		return err
	}
	w.output = new(tail)
	var template *Template
	if w.config.Template != nil {
		var err error
		if template, err = w.config.Template(ctx); err != nil {
			return err
		}
	}
	c, err := start(w.config, template, w.output)
	if err != nil {
		return fmt.Errorf("cannot start: %w", err)
	}
	w.child = c
	if w.config.Greet == nil {
		return nil
	}
	err = w.Do(ctx, w.config.StartLimit, w.config.Greet)
	if death, ok := AsDeath(err); ok {
		return errors.New("while starting, it " + death.Detail + lastWords(death.Output))
	}
	return err
}

// Do starts the process if need be, and watches it while talk sends a request
// and reads the reply. Each call may use limit of CPU time; see Conn.Begin.
//
// If the process dies or breaks a limit, the error is a *Death. After any error
// the process is gone, and the next Do starts another.
func (w *Worker) Do(ctx context.Context, limit time.Duration, talk func(*Conn) error) error {
	if err := w.Start(ctx); err != nil {
		return err
	}
	c := w.child
	c.conn.Begin(0)
	c.watch.arm(limit)
	release := context.AfterFunc(ctx, c.kill)
	err := talk(c.conn)
	lost := err != nil && c.replies.ended
	if lost {
		<-c.exited // the watch ends a process that only closed its pipe
	}
	release()
	breach := c.watch.disarm()
	if err == nil && breach == nil && ctx.Err() == nil {
		return nil
	}
	w.Stop()
	switch output := w.Output(); {
	case ctx.Err() != nil:
		return ctx.Err()
	case err == nil: // it answered just as it was stopped
		return nil
	case breach != nil:
		breach.Output = output
		return breach
	case lost:
		return &Death{Trouble: diagnose(c.status, output), Output: output, CleanExit: c.status.ExitStatus() == 0}
	}
	return err
}

// Stop ends the process and its descendants, and removes its folder. The worker
// stays usable, so Stop serves both to restart and to close.
func (w *Worker) Stop() {
	if w.child != nil {
		w.child.close()
		w.child = nil
	}
}

// Output returns the end of what the latest process printed, beside its replies.
// It is complete once the process has gone.
func (w *Worker) Output() string { return w.output.String() }

// A Conn reads a process's replies and sends it requests.
type Conn struct {
	*bufio.Reader
	child *child
	sent  chan struct{} // closed when the latest request has been written
}

// Send queues a request, which must not change afterwards. It does not wait, so
// a long batch cannot deadlock with its own replies. A request that cannot be
// written shows as an error in reading.
func (c *Conn) Send(request []byte) {
	earlier, sent := c.sent, make(chan struct{})
	c.sent = sent
	go func() {
		defer close(sent)
		if earlier != nil {
			<-earlier
		}
		_, _ = c.child.requests.Write(request)
	}()
}

// Begin says that the reply about to be read is that of a new call, on so many
// cells. It resets the limits of time and output, and costs almost nothing.
func (c *Conn) Begin(cells int) { c.child.watch.begin(cells) }
