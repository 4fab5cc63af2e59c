// Package lang says what an audit needs of a language. Each language is a
// folder below this one, behind Finder.
package lang

import (
	"context"
	"fmt"
	"strings"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang/mode"
	"github.com/gridlaw/gridlaw/internal/form"
	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// A Finder reads and runs the code of one language. Parse and Open are called
// from several goroutines at once.
type Finder interface {
	// Takes reports, from its name alone, whether a file is in this language. A
	// file that the user named may be one that a walk would pass by, such as a test.
	Takes(path string, named bool) bool
	// Parse returns every function of the files, which are in one folder unless it is Bulk.
	// It runs none of their code. A file that cannot be read or parsed yields one
	// candidate with only File and Err. An error, such as a missing interpreter,
	// stands for all of the files.
	Parse(ctx context.Context, files []string) ([]*Candidate, error)
	// Shortlist is told once, before any Open, which of its candidates may be
	// opened, so that one build can serve many. It builds nothing itself.
	Shortlist(chosen []*Candidate, options Options)
	// Close removes whatever was built.
	Close()
}

// A Bulk finder is slow to start, so its Parse takes the files of many folders.
type Bulk interface {
	// FilesAtOnce returns about how many are worth one call.
	FilesAtOnce() int
}

// A Selective finder saves the work of describing functions that nobody wants.
type Selective interface {
	// Want is called before Parse, which may then leave out a function that wanted
	// refuses. That looks only at Name, File and Doc.
	Want(wanted func(*Candidate) bool)
}

// A Resolver is a Finder that knows other names for code than paths.
type Resolver interface {
	// Resolve returns the folder that an import path stands for, or "" if name
	// does not look like one. It is asked only about what is not on disk, and
	// never sees a trailing "/...".
	Resolve(ctx context.Context, name string) (dir string, err error)
}

// A Guest is a Finder whose files are often only a part of a project in another
// language, and need that project's build. One that a walk finds is audited if it
// builds, and never keeps the other code from being audited.
type Guest interface {
	// IsGuest reports whether only a walk has found a file.
	IsGuest(path string) bool
}

// Unbuilt is the error of a Guest's function that cannot be built or started.
type Unbuilt struct{ Err error }

func (u Unbuilt) Error() string { return u.Err.Error() }
func (u Unbuilt) Unwrap() error { return u.Err }

// Throws is the trial.ErrNoForm of a function without types that rejects every
// input as being of the wrong type. It wants something else, or it is broken.
type Throws struct {
	Err     error
	Subject trial.Subject // in the likeliest form
}

func (t Throws) Error() string { return t.Err.Error() }
func (t Throws) Unwrap() error { return t.Err }

// A Screener is a trial.Function whose probes are slow, and that has a quicker way to rule an operation out.
type Screener interface {
	// Screen returns nil if the function may agree with every probe under c. Otherwise it returns ErrDiffers, or what Bind would.
	Screen(ctx context.Context, c trial.Contract) error
}

// ErrDiffers says that a function disagrees with some probe in every form.
var ErrDiffers = fmt.Errorf("%w in which it gives the right results", trial.ErrNoForm)

// ErrDies is the ErrDiffers of a function that hangs or crashes.
var ErrDies = fmt.Errorf("%w, and ends", ErrDiffers)

// Options say how to build and run audited code.
type Options struct {
	Race   bool
	Memory int64 // for worker.Config; it already allows for the race detector
}

// A Candidate is a function that may be a grid operation.
type Candidate struct {
	// Name is as --func takes it: "rotate", or "Solution.rotate" for a method. A
	// constructor with a query method is named after the method: "NumMatrix.SumRegion".
	Name string
	File string // as given to Parse
	Line int
	Doc  string
	// Params are the names of its parameters.
	Params []string
	// Constants are those in its source, folded.
	Constants []int64
	// Expr names it in Go, within its own package. It is "" in other languages.
	Expr string
	// SeesOnlySquares says that it is private, and that the code which uses it shows only square grids.
	SeesOnlySquares bool
	// Entry says that the user named its file, and that it is no helper of another function there.
	Entry bool
	// Offered says that no Entry of that file is named like an operation, so this one is probed whatever its name.
	Offered bool
	// Helps is set if it is private or named for a piece of a grid. It reports whether a function of its file may call it.
	Helps func(caller string) bool
	// OwnsShape says that it takes only a grid whose cells and sides cannot be at odds, such as one that its own constructor made.
	OwnsShape bool
	// Sizes are those of constants that it uses, such as width and height.
	Sizes []form.Size
	// Op and Domain are what a program run with --exec declares of itself.
	Op     op.Op
	Domain op.Domain

	// Fits reports whether its signature, as parsed, could be called under c. It
	// errs towards yes: Bind has the last word. Nil fits every contract.
	Fits func(c trial.Contract) bool
	// Open builds it if need be and returns it in a process of its own, which
	// release ends. Its subjects should be trial.Isolated. An error, such as the
	// compiler's message, makes it an error subject and stops no other.
	Open func(ctx context.Context) (f trial.Function, release func(), err error)
	// Modes, if set, returns the function in each of its modes, the same each time.
	// Such a candidate has a Mode, a name such as Rotate(90), and fewer Params.
	Modes func() []*Candidate
	Mode  mode.Mode
	// Wrapper, if set, returns the outline of a function of that name that calls it under c.
	Wrapper func(name string, c trial.Contract) string

	// Err says why File could not be parsed.
	Err error
}

// BareName returns the name without the type of a method, and without a mode.
func (c *Candidate) BareName() string {
	name, _, _ := strings.Cut(c.Name, "(")
	return name[strings.LastIndex(name, ".")+1:]
}
