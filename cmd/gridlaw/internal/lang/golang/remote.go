package golang

import (
	"context"
	"crypto/rand"
	"errors"
	"os"
	"slices"
	"strconv"
	"time"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/worker"
	"github.com/gridlaw/gridlaw/internal/serve"
	"github.com/gridlaw/gridlaw/internal/trial"
)

const (
	// askLimit is the CPU time for starting, and for a request that makes no call.
	askLimit = 10 * time.Second
	// batchBytes is the size after which a batch takes no more cases.
	batchBytes = 1 << 20
)

// A remote is one function of a worker program. It is a trial.Traceable.
type remote struct {
	function *function
	program  *program
	memory   int64
	note     string // on what its build left out
	bindings int

	plain, traced *process // the second is nil until its sites are asked for
}

// A process serves one function.
type process struct {
	worker  *worker.Worker
	decoder serve.Decoder
	journal string // a path, beside the program
}

func (r *remote) newProcess(executable string, sites int, env ...string) *process {
	p := &process{journal: executable + "." + rand.Text()}
	p.worker = worker.New(worker.Config{
		Command: []string{executable},
		Env: append([]string{
			"GRIDLAW_FUNCTION=" + strconv.Itoa(slices.Index(r.program.functions, r.function)),
			"GRIDLAW_JOURNAL=" + p.journal, "GRIDLAW_SITES=" + strconv.Itoa(sites),
		}, env...),
		Memory:     r.memory,
		StartLimit: askLimit,
		Greet: func(conn *worker.Conn) error {
			p.decoder.From = conn
			return serve.Read(&p.decoder, new(serve.Reply))
		},
	})
	return p
}

// Sites implements trial.Traceable.
func (r *remote) Sites(ctx context.Context) ([]trial.Site, error) {
	t, err := r.program.twin(ctx)
	if err != nil {
		return nil, err
	}
	if r.traced == nil {
		r.traced = r.newProcess(t.path, len(t.sites), t.env...)
	}
	return t.sites, r.traced.worker.Start(ctx)
}

func (r *remote) stop() {
	r.plain.worker.Stop()
	if r.traced != nil {
		r.traced.worker.Stop()
	}
}

func (r *remote) ask(ctx context.Context, request serve.Request) (reply serve.Reply, err error) {
	err = r.plain.worker.Do(ctx, askLimit, func(conn *worker.Conn) error {
		conn.Send(serve.Append(nil, &request))
		return serve.Read(&r.plain.decoder, &reply)
	})
	return reply, err
}

// Bind implements trial.Function.
func (r *remote) Bind(ctx context.Context, c trial.Contract) ([]trial.Subject, error) {
	r.bindings++
	request := serve.Request{Binding: r.bindings, Names: r.function.Params, Indexing: r.function.Indexing, Sizes: r.function.Sizes, Contract: c}
	reply, err := r.ask(ctx, request)
	switch {
	case err != nil:
		return nil, err
	case reply.NoForm:
		return nil, noForm(reply.Err)
	case reply.Err != "":
		return nil, errors.New(reply.Err)
	}
	subjects := make([]trial.Subject, len(reply.Signatures))
	for request.Plan = range subjects {
		signature := reply.Signatures[request.Plan]
		signature.Reduced = r.note
		subjects[request.Plan] = &subject{r, request, signature}
	}
	return subjects, nil
}

// noForm is trial.ErrNoForm in the worker's words.
type noForm string

func (e noForm) Error() string { return string(e) }
func (e noForm) Unwrap() error { return trial.ErrNoForm }

// A subject is a remote under one contract. It is a trial.Isolated and a trial.Reproducer.
type subject struct {
	remote    *remote
	request   serve.Request
	signature trial.Signature
}

func (s *subject) Signature() trial.Signature { return s.signature }
func (s *subject) Restart()                   { s.remote.plain.worker.Stop() }

func (s *subject) Reproduce(ctx context.Context, name string, c trial.Case, kind trial.Kind) string {
	request := s.request
	request.Name, request.Case, request.Kind = name, c, kind
	for _, instance := range s.remote.function.Instances {
		if instance.Cell == c.Type && name == s.remote.function.Instances[0].Expr {
			request.Name = instance.Expr
		}
	}
	reply, _ := s.remote.ask(ctx, request) // a finding stands without its test
	return reply.Test
}

func (s *subject) Run(ctx context.Context, cases []trial.Case, limit time.Duration) ([]trial.Outcome, error) {
	if len(cases) == 0 {
		return nil, nil
	}
	var frames []byte
	request, lean := s.request, new(trial.Case)
	for ; request.Cases < len(cases) && len(frames) < batchBytes; request.Cases++ {
		*lean = cases[request.Cases]
		if !s.signature.NeedsWant {
			*lean = withoutAnswers(*lean)
		}
		frames = serve.Append(frames, lean)
	}
	outcomes := make([]trial.Outcome, 0, request.Cases)
	p := s.remote.plain
	if cases[0].Tracing.Steps > 0 {
		p = s.remote.traced
	}
	err := p.worker.Do(ctx, limit, func(conn *worker.Conn) error {
		conn.Send(serve.Append(nil, &request))
		conn.Send(frames)
		result := new(serve.Result)
		for _, c := range cases[:request.Cases] {
			conn.Begin(serve.Cells(c))
			*result, p.decoder.Likely = serve.Result{}, c.Want.Cells
			if err := serve.Read(&p.decoder, result); err != nil {
				return err
			}
			if result.Err != "" {
				return errors.New(result.Err)
			}
			outcomes = append(outcomes, result.Outcome)
		}
		return nil
	})
	death, died := worker.AsDeath(err)
	if !died {
		return outcomes, err
	}
	journal, _ := os.ReadFile(p.journal) // a worker that has none sends each result at once
	for _, result := range serve.Unsent(journal, len(outcomes)) {
		if result.Err != "" {
			return outcomes, errors.New(result.Err)
		}
		outcomes = append(outcomes, result.Outcome)
	}
	return append(outcomes[:min(len(outcomes), request.Cases-1)], death.Outcome()), nil
}

// withoutAnswers keeps only the shape of what c wants, which is all that a call needs.
func withoutAnswers(c trial.Case) trial.Case {
	c.Want.Cells, c.Before = nil, slices.Clone(c.Before)
	for i, earlier := range c.Before {
		c.Before[i] = withoutAnswers(earlier)
	}
	return c
}
