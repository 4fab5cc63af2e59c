package main

import (
	"bytes"
	"os"
	"testing"

	"github.com/spf13/cobra"
	"golang.org/x/term"
)

func TestColorAndBarNeedATerminal(t *testing.T) {
	cmd := &cobra.Command{}
	cmd.SetOut(new(bytes.Buffer))
	cmd.SetErr(new(bytes.Buffer))
	t.Setenv("TERM", "xterm")
	t.Setenv("NO_COLOR", "")
	if colorful(cmd) || newBar(cmd) != nil {
		t.Error("a buffer gets colour or a bar")
	}

	tty, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	if err != nil || !term.IsTerminal(int(tty.Fd())) {
		t.Skip("no terminal to try:", err)
	}
	defer func() { _ = tty.Close() }()
	cmd.SetOut(tty)
	cmd.SetErr(tty)
	bar := newBar(cmd)
	defer bar.Close()
	if !colorful(cmd) || bar == nil {
		t.Error("a terminal gets no colour or no bar")
	}
	if t.Setenv("NO_COLOR", "1"); colorful(cmd) {
		t.Error("NO_COLOR is ignored")
	}
}
