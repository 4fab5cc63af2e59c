// Package serve is the inside of a Go worker: it answers the auditor's requests
// by calling the audited function. It is compiled into the audited package, so
// it imports only the standard library and the packages of internal.WorkerSource.
package serve

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"runtime"
	"runtime/debug"
	"strconv"
	"time"

	"github.com/gridlaw/gridlaw/internal/call"
	"github.com/gridlaw/gridlaw/internal/form"
	"github.com/gridlaw/gridlaw/internal/learn"
	"github.com/gridlaw/gridlaw/internal/probe"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// A Request binds the function to a contract, and may ask for more. A worker
// needs no earlier request to answer it, so it can be replaced at any time.
type Request struct {
	Binding  int      // stands for the contract in this conversation
	Plan     int      // which of its subjects
	Names    []string // of the parameters
	Indexing form.Indexing
	Sizes    form.Sizes
	Contract trial.Contract
	// Cases is the number of frames that follow, a trial.Case each. Each is
	// answered by a Result.
	Cases int
	// Name, if set, asks for a test of Case, as trial.Reproducer does.
	Name string
	Case trial.Case
	Kind trial.Kind
}

// A Reply answers a request that has no cases. An empty one is the greeting.
type Reply struct {
	Signatures []trial.Signature
	Test       string
	Err        string
	NoForm     bool // the error is trial.ErrNoForm
}

// A Result answers a case.
type Result struct {
	Outcome trial.Outcome
	Err     string
}

// Instances are the instantiations of one generic function, or a plain one alone.
// With them come a Func for each door of its grid types, and a nil pointer to
// each type that may stand for an interface.
type Instances []any

// Func is known to the audited package by this name.
type Func = learn.Func

func (all Instances) function() *call.Function {
	var fns []any
	var doors []Func
	var types []reflect.Type
	for _, v := range all {
		if door, ok := v.(Func); ok {
			doors = append(doors, door)
		} else if t := reflect.TypeOf(v); t.Kind() == reflect.Pointer {
			types = append(types, t.Elem())
		} else {
			fns = append(fns, v)
		}
	}
	f := call.New(fns...)
	f.Source.Funcs, f.Types = doors, types
	return f
}

// Main serves the function whose index is in the variable GRIDLAW_FUNCTION, over
// the pipes that GRIDLAW_IN and GRIDLAW_OUT name, until they close. It keeps its
// journal at the path in GRIDLAW_JOURNAL. GRIDLAW_SITES counts its probes.
func Main(functions ...Instances) {
	probe.Reserve(setting("GRIDLAW_SITES"))
	Serve(told(functions[setting("GRIDLAW_FUNCTION")].function()))
}

// told returns f with what a request says of its source.
func told(f *call.Function) func(Request) trial.Function {
	return func(request Request) trial.Function {
		f.Names, f.Indexing, f.Sizes = request.Names, request.Indexing, request.Sizes
		return f
	}
}

func setting(name string) int {
	n, _ := strconv.Atoi(os.Getenv(name)) // the auditor sets them all
	return n
}

// Serve is Main for any function.
func Serve(function func(Request) trial.Function) {
	in := os.NewFile(uintptr(setting("GRIDLAW_IN")), "requests")
	out := os.NewFile(uintptr(setting("GRIDLAW_OUT")), "replies")
	call.Ballast()
	runtime.MemProfileRate = 0 // a call that is measured turns it on
	if err := serve(function, in, outbox{to: out, journal: openJournal(os.Getenv("GRIDLAW_JOURNAL"))}); !errors.Is(err, io.EOF) {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

type server struct {
	function func(Request) trial.Function
	subjects map[int][]trial.Subject
	in       Decoder
	out      outbox

	maxStack   int // Go's own limit
	goroutines int // how many outlive a call
	patience   time.Duration
}

// serve greets, then answers requests until it cannot read or write.
func serve(function func(Request) trial.Function, in io.Reader, out outbox) error {
	s := &server{
		function: function, subjects: map[int][]trial.Subject{},
		in: Decoder{From: bufio.NewReaderSize(in, 64<<10)}, out: out,
		maxStack: debug.SetMaxStack(baseStack), goroutines: runtime.NumGoroutine(), patience: 100 * time.Millisecond,
	}
	defer debug.SetMaxStack(s.maxStack)
	err := s.reply(Reply{})
	for err == nil {
		var request Request
		if err = Read(&s.in, &request); err == nil {
			err = s.answer(request)
		}
	}
	return err
}

func (s *server) reply(r Reply) error {
	_, err := s.out.to.Write(Append(nil, &r))
	return err
}

func (s *server) answer(request Request) error {
	ctx := context.Background()
	subjects := s.subjects[request.Binding]
	if subjects == nil {
		var err error
		if subjects, err = s.function(request).Bind(ctx, request.Contract); err != nil {
			return s.reply(Reply{Err: err.Error(), NoForm: errors.Is(err, trial.ErrNoForm)})
		}
		s.subjects[request.Binding] = subjects
	}
	subject := subjects[request.Plan]
	if request.Cases > 0 {
		return s.run(ctx, subject, request.Cases)
	}
	var reply Reply
	for _, each := range subjects {
		reply.Signatures = append(reply.Signatures, each.Signature())
	}
	if reproducer, ok := subject.(trial.Reproducer); ok && request.Name != "" {
		reply.Test = reproducer.Reproduce(ctx, request.Name, request.Case, request.Kind)
	}
	return s.reply(reply)
}

// The stack of a call may grow with its grid, up to Go's own limit. Honest
// recursion then runs as deep as it would anywhere, and endless recursion on a
// small grid ends in milliseconds.
const (
	baseStack    = 32 << 20
	stackPerCell = 4 << 10
)

// largeCase is the number of cells from which the auditor must know that a call
// has begun, because its allowance of output depends on them.
const largeCase = 1 << 10

func (s *server) run(ctx context.Context, subject trial.Subject, count int) error {
	cases, result := make([]trial.Case, 1), new(Result)
	var frame []byte
	s.out.begin()
	for range count {
		cases[0], *result = trial.Case{}, Result{}
		err := Read(&s.in, &cases[0])
		cells := Cells(cases[0])
		if err == nil && cells >= largeCase {
			err = s.out.flush()
		}
		if err != nil {
			return err
		}
		debug.SetMaxStack(baseStack + stackPerCell*min(cells, (s.maxStack-baseStack)/stackPerCell))
		if outcomes, err := subject.Run(ctx, cases, 0); err != nil {
			result.Err = err.Error()
		} else {
			result.Outcome = outcomes[0]
		}
		s.settle()
		frame = Append(frame[:0], result)
		if err := s.out.post(frame); err != nil {
			return err
		}
	}
	return s.out.flush()
}

// Cells counts the cells of c and of the calls before it.
func Cells(c trial.Case) int {
	n := c.Area()
	for _, earlier := range c.Before {
		n += earlier.Area()
	}
	return n
}

// settle waits for the goroutines of a call to end. One that panics releases
// its caller first, by a deferred Done, and its crash must not be pinned on the
// next case. Goroutines that stay, as a pool's do, get less patience each time.
func (s *server) settle() {
	if runtime.NumGoroutine() <= s.goroutines {
		return
	}
	for start := time.Now(); runtime.NumGoroutine() > s.goroutines; runtime.Gosched() {
		if time.Since(start) >= s.patience {
			s.goroutines, s.patience = runtime.NumGoroutine(), s.patience/2
		}
	}
}
