package worker

import (
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"
	"time"
)

const canFork = true

// A forkRequest is answered with a line that holds the new process's id, or the word "failed".
// That process then waits for one byte on In.
type forkRequest struct {
	// These are paths from which to open its pipes. Its wait status is written to the last.
	In, Out, Printed, Status string

	Dir      string
	Argument string // the last of its command
}

// fork makes a copy of the template, which may be nil, the process of c. It reports whether it could.
func (t *Template) fork(c *child, in, out, printer *os.File) bool {
	if t == nil {
		return false
	}
	status, reporter, err := os.Pipe()
	if err != nil {
		return false
	}
	defer closeAll(reporter)
	path := func(f *os.File) string { return fmt.Sprintf("%s/fd/%d", procDir(os.Getpid()), f.Fd()) }
	pid := t.ask(forkRequest{path(in), path(out), path(printer), path(reporter), c.cmd.Dir, c.cmd.Args[len(c.cmd.Args)-1]})
	if pid == 0 {
		closeAll(status)
		return false
	}
	c.family = familyOf(pid)
	_, _ = c.requests.WriteString("\n") // if it has died, wait says so
	c.wait = func() syscall.WaitStatus {
		defer closeAll(status)
		ending := syscall.WaitStatus(syscall.SIGKILL) // unless its parent lives to say otherwise
		_, _ = fmt.Fscan(status, &ending)
		return ending
	}
	return true
}

// ask returns the id of a new fork, or 0.
func (t *Template) ask(request forkRequest) int {
	t.mu.Lock()
	defer t.mu.Unlock()
	c := t.worker.child
	if c == nil {
		return 0
	}
	// A file in its folder may be state that one fork would leave to the next.
	if files, err := os.ReadDir(c.cmd.Dir); err != nil || len(files) > 0 {
		return 0
	}
	if json.NewEncoder(c.requests).Encode(request) != nil {
		return 0
	}
	_ = c.replies.file.SetReadDeadline(time.Now().Add(startLimit))
	for {
		line, err := c.conn.ReadString('\n')
		if err != nil || line == "failed\n" {
			closeAll(c.requests) // a late answer must not pass for the next
			return 0
		}
		// The audited file can write to this pipe too, and the id is later sent SIGKILL.
		pid, err := strconv.Atoi(strings.TrimSpace(line))
		if err == nil && isForkOf(c.family.leader, pid) {
			return pid
		}
	}
}

// isForkOf reports whether a process leads its own session and descends from the template.
func isForkOf(template, pid int) bool {
	s, ok := readStat(procDir(pid))
	if !ok || s.session != pid {
		return false
	}
	for ok && s.parent != template {
		s, ok = readStat(procDir(s.parent))
	}
	return ok
}
