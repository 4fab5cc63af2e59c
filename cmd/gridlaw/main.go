// Gridlaw finds out whether 2-D grid code is right.
//
// Run "gridlaw help" for the commands. The exit status is 0 if all passed, 1
// for a fault, and 2 if there was no fault but something could not be checked,
// nothing was found to check, or the call was wrong.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/gridlaw/gridlaw/internal/report"
)

// An exitStatus ends the program with no further message. Any other error
// from a command is printed, and gives exitUnchecked.
type exitStatus int

const (
	exitFault     exitStatus = 1
	exitUnchecked exitStatus = 2
)

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

func main() { os.Exit(execute()) }

func execute() int {
	runtime.MemProfileRate = 0 // a check turns it on while it measures
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the program at once

	err := rootCommand().ExecuteContext(ctx)
	var status exitStatus
	if err == nil || errors.As(err, &status) {
		return int(status)
	}
	printError(os.Stderr, err)
	return int(exitUnchecked)
}

func printError(w io.Writer, err error) {
	if err == nil {
		return
	}
	for _, line := range report.CleanLines("gridlaw: " + err.Error()) {
		fmt.Fprintln(w, report.Inert(line))
	}
}

func rootCommand() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "gridlaw",
		Short: "Find out whether 2-D grid code is right",
		Long: `Gridlaw finds out whether 2-D grid code is right. It checks a function against
a reference and a set of laws, shrinks each failure, and names the mistake.

Exit status: 0 all passed; 1 a fault; 2 no fault, but something could not be
checked, nothing was found to check, or the call was wrong.`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w\nRun '%s --help' for usage", err, cmd.CommandPath())
	})
	root.AddCommand(verifyCommand(), auditCommand(), fuzzCommand(), genCommand(), opsCommand(), applyCommand(), vectorsCommand())
	return root
}

// version returns the version of the module, which Go derives from the commit
// when it builds in a clone.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
