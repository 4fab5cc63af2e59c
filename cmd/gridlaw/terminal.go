package main

import (
	"io"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/progress"
)

// terminalWidth returns the columns of w, or 0 if it is no terminal that
// understands escape sequences.
func terminalWidth(w io.Writer) int {
	f, ok := w.(*os.File)
	if !ok || !term.IsTerminal(int(f.Fd())) || os.Getenv("TERM") == "dumb" {
		return 0
	}
	if columns, _, err := term.GetSize(int(f.Fd())); err == nil && columns > 0 {
		return columns
	}
	return 80
}

// colorful reports whether the command's output should be in colour.
func colorful(cmd *cobra.Command) bool {
	return os.Getenv("NO_COLOR") == "" && terminalWidth(cmd.OutOrStdout()) > 0
}

// newBar returns a progress bar, which is nil unless standard error is a terminal.
func newBar(cmd *cobra.Command) *progress.Bar {
	if columns := terminalWidth(cmd.ErrOrStderr()); columns > 0 {
		return progress.New(cmd.ErrOrStderr(), columns)
	}
	return nil
}
