package worker

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gridlaw/gridlaw/internal/trial"
)

// The test binary is its own child: it does the deed that each request names,
// and replies with a line.
var deeds = map[string]func() string{
	"pid":   func() string { return strconv.Itoa(os.Getpid()) },
	"env":   func() string { return os.Getenv("WORKER_TEST_SETTING") },
	"dir":   func() string { dir, _ := os.Getwd(); return dir },
	"print": func() string { fmt.Print(strings.Repeat("x", 1<<20)); return "" },
	"work":  func() string { time.Sleep(30 * time.Millisecond); return "" },
	"exit":  func() string { os.Exit(3); return "" },
	"spin":  func() string { return repeat(func() {}) },
	"sleep": func() string { time.Sleep(time.Hour); return "" },
	"flood": func() string { return repeat(func() { fmt.Print(strings.Repeat("x", 4096)) }) },
	"hoard": func() string {
		var kept []string
		return repeat(func() { kept = append(kept, strings.Repeat("x", 1<<20)) })
	},
	"recurse": func() string { debug.SetMaxStack(1 << 20); return strconv.Itoa(recurse(0)) },
	"panic": func() string {
		go panic("boom")
		time.Sleep(time.Hour)
		return ""
	},
}

func repeat(f func()) string {
	for {
		f()
	}
}

func recurse(n int) int {
	if n < 0 {
		return 0
	}
	return 1 + recurse(n+1)
}

func TestMain(m *testing.M) {
	if os.Getenv("WORKER_TEST_CHILD") == "" {
		os.Exit(m.Run())
	}
	in, out := os.Stdin, os.Stdout
	if os.Getenv("WORKER_TEST_CHILD") == "pipes" {
		in, out = inherited("GRIDLAW_IN"), inherited("GRIDLAW_OUT")
	}
	fmt.Fprintln(out, "ready")
	for lines := bufio.NewScanner(in); lines.Scan(); {
		fmt.Fprintln(out, deeds[lines.Text()]())
	}
}

func inherited(name string) *os.File {
	n, _ := strconv.Atoi(os.Getenv(name))
	return os.NewFile(uintptr(n), name)
}

func greet(c *Conn) error {
	_, err := c.ReadString('\n')
	return err
}

func selfConfig(config Config) Config {
	self, _ := os.Executable()
	config.Command, config.Greet, config.Env = []string{self}, greet, []string{"WORKER_TEST_CHILD=pipes"}
	if config.Stdio {
		config.Env = []string{"WORKER_TEST_CHILD=stdio"}
	}
	return config
}

func newWorker(t *testing.T, config Config) *Worker {
	w := New(selfConfig(config))
	t.Cleanup(w.Stop)
	return w
}

// ask sends the requests as one batch and returns the last reply.
func ask(ctx context.Context, w *Worker, limit time.Duration, requests ...string) (reply string, err error) {
	err = w.Do(ctx, limit, func(c *Conn) (err error) {
		c.Send([]byte(strings.Join(requests, "\n") + "\n"))
		for i := 0; i < len(requests) && err == nil; i++ {
			c.Begin(0)
			reply, err = c.ReadString('\n')
		}
		return err
	})
	return strings.TrimSpace(reply), err
}

func mustAsk(t *testing.T, w *Worker, requests ...string) string {
	t.Helper()
	reply, err := ask(t.Context(), w, time.Minute, requests...)
	if err != nil {
		t.Fatal(err)
	}
	return reply
}

func TestDeaths(t *testing.T) {
	for _, test := range []struct {
		deed   string
		limit  time.Duration
		kind   trial.Kind
		detail string
	}{
		{"exit", time.Minute, trial.Crashed, "exits with status 3"},
		{"spin", 50 * time.Millisecond, trial.TimedOut, "does not end"},
		{"sleep", 50 * time.Millisecond, trial.TimedOut, "sleeps or is blocked"},
		{"flood", time.Minute, trial.Flooded, "prints more than 8 MiB"},
		{"hoard", time.Minute, trial.OutOfMemory, "more than 200 MiB"},
		{"recurse", time.Minute, trial.OutOfStack, "overflows its stack"},
		{"panic", time.Minute, trial.Panicked, "panics in a goroutine: boom"},
	} {
		t.Run(test.deed, func(t *testing.T) {
			t.Parallel()
			w := newWorker(t, Config{Memory: 200 << 20})
			first := mustAsk(t, w, "pid")
			_, err := ask(t.Context(), w, test.limit, test.deed)
			if death, ok := AsDeath(err); !ok || death.Kind != test.kind || !strings.Contains(death.Detail, test.detail) {
				t.Fatalf("got %v, want %s: %s", err, test.kind, test.detail)
			}
			if mustAsk(t, w, "pid") == first {
				t.Error("the same process answered after its death")
			}
		})
	}
}

func TestLimitsAreForEachCall(t *testing.T) {
	t.Parallel()
	w := newWorker(t, Config{})
	batch := strings.Fields(strings.Repeat("print work ", 20))
	if _, err := ask(t.Context(), w, 100*time.Millisecond, batch...); err != nil {
		t.Fatal(err)
	}
}

func TestLongBatchOverStdio(t *testing.T) {
	t.Parallel()
	w := newWorker(t, Config{Stdio: true})
	if mustAsk(t, w, strings.Fields(strings.Repeat("pid ", 50_000))...) == "" {
		t.Error("no reply")
	}
}

func TestSurroundings(t *testing.T) {
	t.Setenv("WORKER_TEST_SETTING", "mine")
	here, _ := os.Getwd()
	w := newWorker(t, Config{Inherit: true})
	if dir, env := mustAsk(t, w, "dir"), mustAsk(t, w, "env"); dir != here || env != "mine" {
		t.Errorf("with Inherit: folder %q, variable %q", dir, env)
	}
	w = newWorker(t, Config{})
	dir, env := mustAsk(t, w, "dir"), mustAsk(t, w, "env")
	if files, err := os.ReadDir(dir); err != nil || len(files) > 0 || env != "" {
		t.Errorf("without: files %v (%v), variable %q", files, err, env)
	}
	w.Stop()
	if _, err := os.Stat(dir); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("the folder is still there: %v", err)
	}
}

func TestCancel(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if _, err := ask(ctx, newWorker(t, Config{}), time.Hour, "sleep"); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestFailingToStartIsNoDeath(t *testing.T) {
	self, _ := os.Executable()
	for want, command := range map[string][]string{
		"the command is empty":          nil,
		"cannot start":                  {"gridlaw-no-such-program"},
		"exits with status 2, after pr": {self, "-no-such-flag"},
	} {
		w := New(Config{Command: command, Greet: greet})
		_, err := ask(t.Context(), w, time.Minute, "pid")
		if _, died := AsDeath(err); err == nil || died || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", command, err, want)
		}
	}
}
