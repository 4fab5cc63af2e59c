package worker

import (
	"os"
	"strconv"
	"testing"
)

func TestOnlyASessionBelowTheTemplateIsAFork(t *testing.T) {
	template, stranger := newWorker(t, Config{}), newWorker(t, Config{})
	pidOf := func(w *Worker, deed string) int {
		pid, err := strconv.Atoi(mustAsk(t, w, deed))
		if err != nil {
			t.Fatal(err)
		}
		return pid
	}
	leader, fork := pidOf(template, "pid"), pidOf(template, "spawn-session")
	if !isForkOf(leader, fork) || !isForkOf(os.Getpid(), fork) {
		t.Error("a child or a grandchild that leads a session is refused")
	}
	for name, pid := range map[string]int{
		"a negative number":         -1,
		"zero":                      0,
		"init":                      1,
		"no process":                1 << 30,
		"the auditor":               os.Getpid(),
		"the template":              leader,
		"a child in its session":    pidOf(template, "spawn"),
		"a child with only a group": pidOf(template, "spawn-group"),
		"another worker":            pidOf(stranger, "pid"),
		"another worker's fork":     pidOf(stranger, "spawn-session"),
	} {
		if isForkOf(leader, pid) {
			t.Errorf("%s passes for a fork", name)
		}
	}
}
