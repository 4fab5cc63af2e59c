package call

import (
	"fmt"
	"path/filepath"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"time"
	"unsafe"

	"github.com/gridlaw/gridlaw/internal/trial"
)

// A scene is one call: its case, its memory, and what went wrong.
type scene struct {
	trial.Case
	trial.Outcome
	leash  *leash
	tiny   bool               // its memory can be taken away
	kept   *reflect.Value     // the grid that the last call left, to be used again and replaced
	source *picture           // whose labels a destination image holds
	mapped []unsafe.Pointer   // result cells that wait for a Mapping
	reread func() trial.Value // reads the result again, if it stays in memory
}

func (s *scene) trouble(kind trial.Kind, format string, args ...any) {
	if !slices.ContainsFunc(s.Troubles, func(t trial.Trouble) bool { return t.Kind == kind }) {
		s.Troubles = append(s.Troubles, trial.Trouble{Kind: kind, Detail: fmt.Sprintf(format, args...)})
	}
}

// procs is held while GOMAXPROCS is changed, so that parallel tests restore it.
var procs = make(chan struct{}, 1)

// holdProcs gives up in the end, since a call that never ends may hold them.
func holdProcs() bool {
	select {
	case procs <- struct{}{}:
		return true
	case <-time.After(100 * time.Millisecond):
		return false
	}
}

// run makes the earlier calls of c and then c itself.
func (f *form) run(c trial.Case, l *leash, watched bool) trial.Outcome {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	if c.Procs > 0 && holdProcs() {
		defer func() { <-procs }()
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(c.Procs))
	}
	var extra int64
	if c.Measure {
		extra = f.extra(c)
	}
	var scenes []*scene
	for _, each := range append(slices.Clip(c.Before), c) {
		s := &scene{Case: each, leash: l, tiny: watched && c.Area() <= leashCells}
		s.protect(func() { f.play(s) })
		scenes = append(scenes, s)
	}
	last := scenes[len(scenes)-1]
	for _, s := range scenes[:len(scenes)-1] {
		s.protect(func() {
			if s.reread != nil && !s.reread().Equal(s.Value) {
				last.trouble(trial.ResultReused, "overwrites the result of an earlier call")
			}
		})
	}
	if l.release() && !slices.ContainsFunc(last.Troubles, func(t trial.Trouble) bool { return t.Kind == trial.OutOfStack }) {
		return trial.Troubled(interrupted, "")
	}
	last.Extra = extra
	return last.Outcome
}

// play lays out the case, calls the function and inspects what it left.
func (f *form) play(s *scene) {
	src, dst := f.place(s)
	in := f.arguments(s, src, dst)
	start := time.Now()
	defer func() { s.Time = time.Since(start) }()

	out, ok := s.invoke(f.fn, in)
	if ok && f.question != nil {
		out, ok = f.ask(s, out[0])
	}
	if !ok {
		return
	}
	read := func() trial.Value {
		if len(out) == 0 {
			return f.resolve(s, f.inPlaceResult(s, dst))
		}
		return f.resolve(s, f.result(s, out))
	}
	s.Value = read()
	if s.kept != nil && dst != nil {
		*s.kept = append(out, dst.args[0])[0]
	}
	if len(out) == 0 || out[0].Kind() != reflect.Func { // an iterator may be single-use
		s.reread = read
	}
	f.inspect(s, src, dst, out)
}

// invoke calls fn and strips a trailing error.
func (s *scene) invoke(fn reflect.Value, in []reflect.Value) ([]reflect.Value, bool) {
	out := fn.Call(in)
	if n := len(results(fn.Type())); n < len(out) {
		if err := out[n].Interface(); err != nil {
			s.trouble(trial.Refused, "returns an error: %v", err)
			return nil, false
		}
		out = out[:n]
	}
	return out, true
}

// ask puts the case's question to a built object twice, since a query must not change it.
func (f *form) ask(s *scene, built reflect.Value) ([]reflect.Value, bool) {
	method := f.question(built)
	first, ok := s.invoke(method, f.ownArguments(s))
	if !ok {
		return nil, false
	}
	second, ok := s.invoke(method, f.ownArguments(s))
	if ok && !f.result(s, first).Equal(f.result(s, second)) {
		s.trouble(trial.ResultReused, "gives another answer when it is asked again")
	}
	return first, ok
}

// inspect looks for changes to memory that the function should have left alone.
func (f *form) inspect(s *scene, src, dst *placed, out []reflect.Value) {
	if src == nil {
		return
	}
	src.check()
	if dst != src {
		dst.check()
	}
	// A function that returns its own argument has worked in place.
	returned := len(out) > 0 && src.is != nil && src.is(out[0])
	if f.readOnly == "" || s.Layout.Alias && f.dst != nil || returned || s.Cells == nil {
		return
	}
	if left := src.read(f.src.codec()); !slices.Equal(left.Cells, s.Cells) {
		s.trouble(f.readOnly, "changes its input")
	}
}

// protect turns a panic into trouble.
func (s *scene) protect(do func()) {
	returned := false
	defer func() {
		if returned {
			return
		}
		s.Value, s.Troubles, s.reread = trial.Value{}, nil, nil
		switch p := recover().(type) {
		case interface{ Addr() uintptr }:
			if s.tiny && deeplyNested() {
				s.trouble(trial.OutOfStack, "recurses without end%s", panicSite())
				break
			}
			s.trouble(trial.Faulted, "touches memory outside its grid%s", panicSite())
		default:
			s.trouble(trial.Panicked, "panics%s: %.300s", panicSite(), fmt.Sprint(p))
		}
	}()
	do()
	returned = true
}

// panicSite names the line that panicked, leaving out the runtime's own.
func panicSite() string {
	pcs := make([]uintptr, 16)
	frames := runtime.CallersFrames(pcs[:runtime.Callers(3, pcs)])
	for {
		frame, more := frames.Next()
		if !strings.HasPrefix(frame.Function, "runtime.") && !strings.HasPrefix(frame.Function, "internal/") {
			return fmt.Sprintf(" at %s:%d", filepath.Base(frame.File), frame.Line)
		}
		if !more {
			return ""
		}
	}
}
