package worker

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/gridlaw/gridlaw/internal/trial"
)

// A Death says how a process ended during a call.
type Death struct {
	trial.Trouble
	Output    string // the end of what it printed
	Blocked   bool   // it timed out asleep, not at work
	CleanExit bool   // it exited by itself, with status 0
}

func (d *Death) Error() string { return "the process " + d.Detail }

// Outcome returns the outcome of the call that died.
func (d *Death) Outcome() trial.Outcome { return trial.Troubled(d.Kind, d.Detail) }

// AsDeath returns the death that err reports, if it does.
func AsDeath(err error) (*Death, bool) {
	var death *Death
	return death, errors.As(err, &death)
}

// causes are the last words of runtimes, the most telling first. A detail may
// quote the groups of its pattern.
var causes = []struct {
	pattern *regexp.Regexp
	kind    trial.Kind
	detail  string
}{
	{regexp.MustCompile(`WARNING: DATA RACE\n.*\n(?:  (?:runtime|internal/|image|slices).*\n.*\n)*  .*\n.*/([^/\n]+:\d+) `), trial.Raced, "has a data race at $1"},
	{regexp.MustCompile(`(?m)^WARNING: DATA RACE$`), trial.Raced, "has a data race"},
	{regexp.MustCompile(`fatal error: (concurrent map .*)`), trial.Raced, "has a data race: $1"},
	{regexp.MustCompile(`fatal error: stack overflow|has overflowed its stack|StackOverflowError|Maximum call stack size exceeded|RecursionError`), trial.OutOfStack, "overflows its stack"},
	{regexp.MustCompile(`fatal error: .*(out of memory|cannot allocate memory)|heap out of memory|OutOfMemoryError|\bMemoryError|std::bad_alloc`), trial.OutOfMemory, "runs out of memory"},
	{regexp.MustCompile(`unexpected fault address`), trial.Faulted, "touches memory outside its grid"},
	{regexp.MustCompile(`fatal error: all goroutines are asleep`), trial.Crashed, "deadlocks: all goroutines are asleep"},
	{regexp.MustCompile(`fatal error: (.{1,200})`), trial.Crashed, "dies of a fatal error: $1"},
	{regexp.MustCompile(`panic: (.{1,200})`), trial.Panicked, "panics in a goroutine: $1"},
}

// diagnose says why a process ended by itself.
func diagnose(status syscall.WaitStatus, output string) trial.Trouble {
	for _, cause := range causes {
		if all := cause.pattern.FindAllStringSubmatchIndex(output, -1); all != nil && status.ExitStatus() != 0 {
			detail := cause.pattern.ExpandString(nil, cause.detail, output, all[len(all)-1])
			return trial.Trouble{Kind: cause.kind, Detail: strings.TrimSpace(string(detail))}
		}
	}
	if status.Signaled() {
		return trial.Trouble{Kind: trial.Crashed, Detail: fmt.Sprintf("dies of signal %d (%[1]v)", status.Signal())}
	}
	return trial.Trouble{Kind: trial.Crashed, Detail: fmt.Sprintf("exits with status %d", status.ExitStatus())}
}

// lastWords returns the last few lines of output, to follow a sentence.
func lastWords(output string) string {
	output = strings.TrimSpace(output)
	if output == "" {
		return ""
	}
	lines := strings.Split(strings.ToValidUTF8(output, ""), "\n")
	return ", after printing:\n" + trial.Excerpt(strings.Join(lines[max(len(lines)-trial.ExcerptLines, 0):], "\n"))
}

// tailSize is how much output is kept.
const tailSize = 64 << 10

// A tail counts what is written to it and keeps the end.
type tail struct {
	total atomic.Int64
	mu    sync.Mutex
	kept  []byte
}

func (t *tail) Write(p []byte) (int, error) {
	t.total.Add(int64(len(p)))
	t.mu.Lock()
	defer t.mu.Unlock()
	t.kept = append(t.kept, p...)
	if len(t.kept) > 2*tailSize {
		t.kept = append(t.kept[:0], t.kept[len(t.kept)-tailSize:]...)
	}
	return len(p), nil
}

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return string(t.kept[max(len(t.kept)-tailSize, 0):])
}
