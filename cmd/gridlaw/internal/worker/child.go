package worker

import (
	"bufio"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
	"time"
)

// grace is how long the pipes of a dead process stay open. It matters only if
// a daemon escaped with their other ends.
const grace = 2 * time.Second

// A child is a worker's process, from one start to its end.
type child struct {
	cmd      *exec.Cmd
	wait     func() syscall.WaitStatus
	status   syscall.WaitStatus // once it has exited
	family   *family
	watch    *watch
	conn     *Conn
	requests *os.File
	replies  *replies
	exited   chan struct{}
	kill     func()
	undo     []func() // run by close, last first
}

// replies is the pipe from a process.
type replies struct {
	file  *os.File
	ended bool
}

func (r *replies) Read(p []byte) (int, error) {
	n, err := r.file.Read(p)
	r.ended = err != nil
	return n, err
}

func start(config Config, template *Template, output *tail) (_ *child, err error) {
	if len(config.Command) == 0 {
		return nil, errors.New("the command is empty")
	}
	c := &child{exited: make(chan struct{})}
	defer func() {
		if err != nil {
			c.close()
		}
	}()
	c.cmd = exec.Command(config.Command[0], config.Command[1:]...)
	if err := c.setEnvironment(config); err != nil {
		return nil, err
	}
	in, out, err := c.connect()
	if err != nil {
		return nil, err
	}
	defer closeAll(in, out)
	if config.Stdio {
		c.cmd.Stdin, c.cmd.Stdout = in, out
	} else if err := passPipes(c.cmd, in, out); err != nil {
		return nil, err
	}
	printed, printer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer closeAll(printer)
	c.cmd.Stderr = printer
	if !config.Stdio {
		c.cmd.Stdout = printer
	}
	if !template.fork(c, in, out, printer) {
		if err := c.run(); err != nil {
			closeAll(printed)
			return nil, err
		}
	}
	c.kill = sync.OnceFunc(c.family.kill)
	c.watch = &watch{child: c, output: output, memory: config.Memory, retired: make(chan struct{})}
	go c.watch.run()
	go c.await(printed, output)
	c.undo = append(c.undo, func() {
		c.kill()
		<-c.exited
		c.family.release()
	})
	return c, nil
}

// run starts the command.
func (c *child) run() (err error) {
	c.wait = func() syscall.WaitStatus {
		_ = c.cmd.Wait() // the state says it all
		return c.cmd.ProcessState.Sys().(syscall.WaitStatus)
	}
	c.family, err = startFamily(c.cmd)
	return err
}

// setEnvironment gives the process its folder and environment.
func (c *child) setEnvironment(config Config) error {
	env := os.Environ()
	if !config.Inherit {
		dir, remove, err := TempDir()
		if err != nil {
			return err
		}
		c.undo = append(c.undo, remove)
		if c.cmd.Path, err = filepath.Abs(c.cmd.Path); err != nil {
			return err
		}
		c.cmd.Dir, env = dir, minimalEnv(dir)
	}
	c.cmd.Env = slices.Concat(env, config.Env)
	return nil
}

func minimalEnv(dir string) []string {
	// Without a traceback, the cause of a crash stays within the tail of the output.
	env := []string{"GOTRACEBACK=none", "GORACE=halt_on_error=1 atexit_sleep_ms=0"}
	for _, name := range []string{"HOME", "USERPROFILE", "TMPDIR", "TMP", "TEMP"} {
		env = append(env, name+"="+dir)
	}
	for _, name := range []string{"PATH", "LD_LIBRARY_PATH", "SYSTEMROOT", "GODEBUG"} {
		if value, ok := os.LookupEnv(name); ok {
			env = append(env, name+"="+value)
		}
	}
	return env
}

// connect makes the two pipes and returns the process's ends.
func (c *child) connect() (in, out *os.File, err error) {
	if in, c.requests, err = os.Pipe(); err != nil {
		return nil, nil, err
	}
	c.replies = new(replies)
	if c.replies.file, out, err = os.Pipe(); err != nil {
		closeAll(in, c.requests)
		return nil, nil, err
	}
	c.conn = &Conn{Reader: bufio.NewReaderSize(c.replies, 64<<10), child: c}
	c.undo = append(c.undo, func() { closeAll(c.requests, c.replies.file) })
	return in, out, nil
}

// await collects what the process prints until it and its descendants are gone.
func (c *child) await(printed *os.File, output *tail) {
	drained := make(chan struct{})
	go func() {
		defer close(drained)
		_, _ = io.Copy(output, printed)
	}()
	c.status = c.wait()
	c.kill()
	select {
	case <-drained:
	case <-time.After(grace):
	}
	closeAll(printed)
	_ = c.replies.file.SetReadDeadline(time.Now().Add(grace))
	close(c.exited)
}

func (c *child) close() {
	for _, undo := range slices.Backward(c.undo) {
		undo()
	}
}

func closeAll(files ...*os.File) {
	for _, f := range files {
		_ = f.Close()
	}
}

// TempDir makes an empty folder. It goes when remove is called or, except on
// Windows, when this process dies.
func TempDir() (dir string, remove func(), err error) {
	made, err := os.MkdirTemp("", "gridlaw-")
	if err != nil {
		return "", nil, err
	}
	if dir, err = filepath.Abs(made); err != nil {
		return "", nil, errors.Join(err, os.Remove(made))
	}
	dismiss := removeAfterDeath(dir)
	return dir, func() {
		_ = os.RemoveAll(dir)
		dismiss()
	}, nil
}
