//go:build unix

package worker

import (
	"os"
	"os/exec"
	"strconv"
	"syscall"
	"time"
)

// A family is a process and its descendants, in a session of their own: Ctrl-C
// reaches only the auditor, and they cannot read the terminal.
type family struct {
	leader  int
	release func()
	spent   map[int]time.Duration // each member's CPU time at the last look
	census
}

// startFamily starts cmd as the head of a family.
func startFamily(cmd *exec.Cmd) (*family, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return familyOf(cmd.Process.Pid), nil
}

// familyOf returns the family of a process that leads a new session.
func familyOf(pid int) *family {
	return &family{
		leader:  pid,
		release: afterDeath(`kill -s KILL -- "-$1"`, strconv.Itoa(pid)),
		spent:   map[int]time.Duration{pid: 0},
	}
}

func (f *family) kill() {
	members := f.members()
	_ = syscall.Kill(-f.leader, syscall.SIGKILL)
	for _, pid := range members {
		_ = syscall.Kill(pid, syscall.SIGKILL)
	}
}

// charge returns the CPU time that a member has used since the last look.
func (f *family) charge(pid int, total time.Duration) time.Duration {
	before, known := f.spent[pid]
	f.spent[pid] = total
	if !known {
		return 0 // it may have been spent before this call
	}
	return max(total-before, 0)
}

func passPipes(cmd *exec.Cmd, in, out *os.File) error {
	cmd.ExtraFiles = []*os.File{in, out}
	cmd.Env = append(cmd.Env, "GRIDLAW_IN=3", "GRIDLAW_OUT=4")
	return nil
}

// removeAfterDeath tries twice, since a dying process may still be writing.
func removeAfterDeath(dir string) (dismiss func()) {
	return afterDeath(`rm -rf -- "$1" || { sleep 1; rm -rf -- "$1"; }`, dir)
}

// afterDeath has a shell run script if this process dies, even of SIGKILL,
// before dismiss is called. The shell waits for the end of a pipe that only this
// process holds. Where there is no shell, only an orderly exit cleans up.
func afterDeath(script, arg string) (dismiss func()) {
	cmd := exec.Command("/bin/sh", "-c", "read -r line; "+script, "gridlaw-cleanup", arg)
	cmd.Dir, cmd.SysProcAttr = "/", &syscall.SysProcAttr{Setsid: true}
	if _, err := cmd.StdinPipe(); err != nil || cmd.Start() != nil {
		return func() {}
	}
	return func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	}
}
