package worker

import (
	"context"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/gridlaw/gridlaw/internal/trial"
)

func init() {
	spawn := func(attr *syscall.SysProcAttr) func() string {
		return func() string {
			cmd := exec.Command("sleep", "60")
			cmd.SysProcAttr = attr
			if err := cmd.Start(); err != nil {
				return err.Error()
			}
			return strconv.Itoa(cmd.Process.Pid)
		}
	}
	deeds["spawn"] = spawn(nil)
	deeds["spawn-group"] = spawn(&syscall.SysProcAttr{Setpgid: true})
	deeds["spawn-session"] = spawn(&syscall.SysProcAttr{Setsid: true})
	deeds["signal"] = func() string { return syscall.Kill(os.Getpid(), syscall.SIGKILL).Error() }
	deeds["delegate"] = func() string { return exec.Command("sh", "-c", "while :; do :; done").Run().Error() }
	deeds["supervise"] = func() string {
		w := New(selfConfig(Config{}))
		dir, _ := ask(context.Background(), w, time.Minute, "dir")
		grandchild, _ := ask(context.Background(), w, time.Minute, "spawn")
		w.child.conn.Send([]byte("sleep\n"))
		return grandchild + " " + strconv.Itoa(w.child.cmd.Process.Pid) + " " + dir
	}
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for range 2000 {
		if done() {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
	t.Errorf("%s is still there", what)
}

func awaitEnd(t *testing.T, pid string) {
	t.Helper()
	if _, err := strconv.Atoi(pid); err != nil {
		t.Fatal(err)
	}
	eventually(t, "process "+pid, func() bool {
		s, ok := readStat("/proc/" + pid)
		return !ok || s.state == "Z"
	})
}

func TestStopEndsDescendants(t *testing.T) {
	w := newWorker(t, Config{})
	pids := []string{mustAsk(t, w, "spawn"), mustAsk(t, w, "spawn-group"), mustAsk(t, w, "spawn-session")}
	w.Stop()
	for _, pid := range pids {
		awaitEnd(t, pid)
	}
}

func TestKilledSupervisorLeavesNothing(t *testing.T) {
	w := newWorker(t, Config{Inherit: true})
	left := strings.SplitN(mustAsk(t, w, "supervise"), " ", 3)
	if err := w.child.cmd.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	awaitEnd(t, left[0])
	awaitEnd(t, left[1])
	eventually(t, left[2], func() bool {
		_, err := os.Stat(left[2])
		return err != nil
	})
}

func TestUnixDeaths(t *testing.T) {
	for deed, want := range map[string]trial.Trouble{
		"signal":   {Kind: trial.Crashed, Detail: "dies of signal 9 (killed)"},
		"delegate": {Kind: trial.TimedOut, Detail: "does not end within 200ms of CPU time"},
	} {
		_, err := ask(t.Context(), newWorker(t, Config{}), 200*time.Millisecond, deed)
		if death, ok := AsDeath(err); !ok || death.Trouble != want {
			t.Errorf("%s: got %v, want %v", deed, err, want)
		}
	}
}

func TestWaitingForTheCPUIsNotSleeping(t *testing.T) {
	w := newWorker(t, Config{})
	mustAsk(t, w, "pid")
	f := &family{spent: map[int]time.Duration{w.child.cmd.Process.Pid: 0}}
	eventually(t, "a runnable thread", func() bool { return !f.starved() })
	w.child.conn.Send([]byte("spin\n"))
	eventually(t, "sleep", f.starved)
}
