package call

import (
	"fmt"
	"path/filepath"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"unsafe"

	"github.com/gridlaw/gridlaw/internal/form"
	"github.com/gridlaw/gridlaw/internal/learn"
	"github.com/gridlaw/gridlaw/internal/probe"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// A scene is one call: its case, its memory, and what went wrong.
type scene struct {
	trial.Case
	trial.Outcome
	memory    *arena
	revocable bool             // its memory can be taken away
	foreign   bool             // the function is in another language, and checks no bounds
	crashed   bool             // the runtime raised its panic
	kept      *reflect.Value   // the grid that the last call left, to be used again and replaced
	mapped    []unsafe.Pointer // result cells that wait for a Mapping

	readable bool // its result stays in memory, in dst or out
	dst      *placed
	out      []reflect.Value
}

func (s *scene) trouble(kind trial.Kind, format string, args ...any) {
	if !slices.ContainsFunc(s.Troubles, func(t trial.Trouble) bool { return t.Kind == kind }) {
		s.Troubles = append(s.Troubles, trial.Trouble{Kind: kind, Detail: fmt.Sprintf(format, args...)})
	}
}

// run is playAll, with a trace if c asks for one.
func (k *caller) run(c trial.Case, memory *arena, watched bool) (o trial.Outcome) {
	if c.Tracing.Steps == 0 {
		return k.playAll(c, memory, watched)
	}
	trace := probe.Trace(c.Tracing, func() { o = k.playAll(c, memory, watched) })
	o.Trace = trace
	return o
}

// playAll makes the earlier calls of c and then c itself.
func (k *caller) playAll(c trial.Case, memory *arena, watched bool) trial.Outcome {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	var extra int64
	if c.Measure {
		extra = k.extra(c)
	}
	revocable := watched && c.Area() <= revocableCells
	earlier, last := make([]scene, len(c.Before)), &memory.scene
	for i, before := range c.Before {
		k.stage(&earlier[i], before, memory, revocable)
	}
	k.stage(last, c, memory, revocable)
	for i := range earlier {
		s := &earlier[i]
		s.protect(func() {
			if s.readable && !k.read(s, s.dst, s.out).Equal(s.Value) {
				last.trouble(trial.ResultReused, "overwrites the result of an earlier call")
			}
		})
	}
	if memory.release() && !slices.ContainsFunc(last.Troubles, func(t trial.Trouble) bool { return t.Kind == trial.OutOfStack }) {
		return trial.Troubled(interrupted, "")
	}
	last.Extra = extra
	return last.Outcome
}

// stage plays c in s.
func (k *caller) stage(s *scene, c trial.Case, memory *arena, revocable bool) {
	*s = scene{Case: c, memory: memory, revocable: revocable, foreign: k.foreign != nil}
	if s.foreign {
		k.foreign.Begin(k.Plan, &s.Case)
	}
	s.protect(func() { k.play(s) })
	k.excuseWindow(s)
}

// play lays out the case, calls the function and inspects what it left.
func (k *caller) play(s *scene) {
	if k.IsMapper() {
		k.playMapper(s)
		return
	}
	src, dst := k.placeGrids(s)
	in, asked := k.arguments(s.Case, src, dst)
	s.memory.clock.start()
	defer func() { s.Time = s.memory.clock.used() }()

	if k.errorSaysNo {
		s.Value = verdictOf(traced(k.fn, in)[0])
		k.inspect(s, src, dst, nil)
		return
	}
	out, ok := s.invoke(k.fn, in)
	if ok && k.query != nil {
		out, ok = k.ask(s, k.query.On(out[0]), asked)
	}
	if !ok {
		k.excuseRareFormat(s)
		if k.Input == trial.ACell && k.Result == trial.Count && !s.Contains(s.Args[0], s.Args[1]) {
			s.Value, s.Troubles = trial.List(-1), nil // an error is a fair way to say that a cell has no index
		}
		return
	}
	out, count := k.splitCount(out)
	lazy := len(out) > 0 && out[0].Kind() == reflect.Func
	if lazy {
		probe.Resume()
		defer probe.Pause()
	}
	s.Value = k.read(s, dst, out)
	s.Value.Floats = k.Computes && k.out.Class == trial.Float && !k.HasPixels()
	k.checkCount(s, count)
	if s.kept != nil && dst != nil {
		*s.kept = dst.value
		if k.Place == form.Returned {
			*s.kept = out[0]
		}
	}
	if !lazy { // an iterator may be single-use
		s.readable, s.dst, s.out = true, dst, out
	}
	k.inspect(s, src, dst, out)
}

// read returns the result of a call, which it returned in out or left in dst.
func (k *caller) read(s *scene, dst *placed, out []reflect.Value) trial.Value {
	if k.Place == form.Returned {
		return k.resolve(s, k.Upright(k.result(s, out), s.Case))
	}
	left := dst.read(k.decoder(s))
	left.Flat = k.Storage == form.Flat
	return k.resolve(s, k.Upright(left, s.Case))
}

// verdictOf reads an error as false, which a report shows with its message.
func verdictOf(err reflect.Value) trial.Value {
	if err.IsNil() {
		return trial.List(1)
	}
	no := trial.List(0)
	no.Texts = map[int64]string{0: fmt.Sprintf("the error %q", trial.Excerpt(fmt.Sprint(err)))}
	return no
}

// traced calls fn with the probes on. They are off while grids are built and read, which may run the subject's code too.
func traced(fn reflect.Value, in []reflect.Value) []reflect.Value {
	probe.Resume()
	defer probe.Pause()
	return fn.Call(in)
}

// invoke calls fn and strips a trailing error.
func (s *scene) invoke(fn reflect.Value, in []reflect.Value) ([]reflect.Value, bool) {
	out := traced(fn, in)
	if n := len(out) - 1; n >= 0 && out[n].Type() == reflect.TypeFor[error]() {
		if err := out[n].Interface(); err != nil {
			s.trouble(trial.Refused, "returns an error: %s", trial.Excerpt(fmt.Sprint(err)))
			return nil, false
		}
		out = out[:n]
	}
	return out, true
}

// ask puts the case's question to a built object twice, since a query must not change it.
func (k *caller) ask(s *scene, method reflect.Value, in []reflect.Value) ([]reflect.Value, bool) {
	first, ok := s.invoke(method, in)
	if !ok {
		return nil, false
	}
	second, ok := s.invoke(method, in)
	if ok && !k.result(s, first).Equal(k.result(s, second)) {
		s.trouble(trial.ResultReused, "gives another answer when it is asked again")
	}
	return first, ok
}

// inspect looks for changes to memory that the function should have left alone.
func (k *caller) inspect(s *scene, src, dst *placed, out []reflect.Value) {
	if src == nil {
		return
	}
	src.check()
	if dst != src {
		dst.check()
	}
	// A function that returns its own argument has worked in place.
	returned := len(out) > 0 && src.is != nil && src.is(out[0])
	if k.InPlace || s.Layout.Alias || returned || s.Cells == nil || trial.SameCodes(src.read(s.reading(k.src.Cell, src.cells)).Cells, src.cells) {
		return
	}
	kind := trial.InputChanged
	if k.Has(form.Destination) || k.Storage == form.Image {
		kind = trial.SourceChanged
	}
	s.trouble(kind, "changes its input")
}

// protect turns a panic into trouble.
func (s *scene) protect(do func()) {
	returned := false
	defer func() {
		if returned {
			return
		}
		s.Value, s.Troubles, s.readable = trial.Value{}, nil, false
		probe.Panicking()
		switch p := recover().(type) {
		case trial.Trouble:
			s.Troubles = []trial.Trouble{p}
		case declined:
			s.trouble(trial.Declined, "%s", p)
		case learn.Malformed:
			s.trouble(trial.Malformed, "%s", p)
		case interface{ Addr() uintptr }:
			if s.revocable && deeplyNested() {
				s.trouble(trial.OutOfStack, "recurses without end%s", panicSite())
				break
			}
			s.trouble(trial.Faulted, "touches memory outside its grid%s", panicSite())
		default:
			_, s.crashed = p.(runtime.Error)
			at := panicSite()
			s.trouble(trial.Panicked, "panics%s: %s", at, trial.Excerpt(fmt.Sprint(p)))
			s.Troubles[0].Line = at.line
		}
	}()
	do()
	returned = true
}

// A site is a line of source, which prints as " at a.go:7", or as nothing if it is not known.
type site struct {
	file string
	line int
}

func (s site) String() string {
	if s.line == 0 {
		return ""
	}
	return fmt.Sprintf(" at %s:%d", s.file, s.line)
}

// panicSite returns the line that panicked, leaving out the runtime's own.
func panicSite() site {
	pcs := make([]uintptr, 16)
	frames := runtime.CallersFrames(pcs[:runtime.Callers(3, pcs)])
	for {
		frame, more := frames.Next()
		if !strings.HasPrefix(frame.Function, "runtime.") && !strings.HasPrefix(frame.Function, "internal/") {
			return site{filepath.Base(frame.File), frame.Line}
		}
		if !more {
			return site{}
		}
	}
}
