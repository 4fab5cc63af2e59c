package identify

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gridlaw/gridlaw/internal/catalog"
	"github.com/gridlaw/gridlaw/internal/engine"
	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/report"
	"github.com/gridlaw/gridlaw/internal/trial"
	"github.com/gridlaw/gridlaw/spec"
)

// An exception protects correct code from a rule.
type exception struct {
	name    string
	applies func(*inquiry, Reading) bool
	doc     string // completes "because ..."
}

// writtenForSquares are the reasons to check a function only on square grids.
var writtenForSquares = []exception{
	{"square-name", nameSaysSquare, "its name says so"},
	{"square-problem", problemIsSquare, "the problem of that name is set on them"},
	{"square-comment", commentSaysSquare, "its comment says so"},
	{"square-in-place", reshapesInPlace, "it works in place"},
}

// usedOnSquares are the reasons that being right on squares alone is only a warning.
var usedOnSquares = []exception{
	{"squares-in-sight", seesOnlySquares, "it is unexported, and the files that use it show only squares"},
	{"square-method", methodKeepsShape, "it is a method that works in place, and leaves its receiver's sides alone"},
	{"refuses-oblongs", refusesOblongs, "it refuses every other shape"},
}

// promiseWaivers are the reasons that a promising name does not bind a function.
var promiseWaivers = []exception{
	{"takes-list", takesList, "it takes a list that may be no grid"},
	{"takes-mode", takesMode, "it takes a mode, which no operation does"},
	{"takes-ragged-rows", takesRaggedRows, "its rows differ in length"},
	{"takes-graph", takesGraph, "it speaks of a graph and agrees with no probe"},
	{"checks-solution", checksSolution, "it speaks of a solution, and says no to every board with a blank"},
	{"shifts-rings", shiftsRings, "only its comment promises a turn, and it moves each cell one place round its ring"},
}

// reason returns the doc of the first exception that applies to r, or "".
func (q *inquiry) reason(exceptions []exception, r Reading) string {
	for _, e := range exceptions {
		if e.applies(q, r) {
			return e.doc
		}
	}
	return ""
}

// nameHas reports whether the function's name has one of the phrases.
func (q *inquiry) nameHas(phrases ...string) bool {
	spaced := func(text string) string { return " " + strings.Join(words(text), " ") + " " }
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(spaced(q.BareName()), spaced(phrase)) })
}

// takes reports whether a parameter has one of the names.
func (q *inquiry) takes(names ...string) bool {
	return slices.ContainsFunc(q.Params, func(p string) bool { return slices.Contains(names, strings.ToLower(p)) })
}

// answersPuzzle reports whether its class or its file is called Solution.
func (q *inquiry) answersPuzzle() bool {
	return slices.Contains(words(q.Name+" "+filepath.Base(q.File)), "solution")
}

func nameSaysSquare(q *inquiry, r Reading) bool {
	return q.nameHas("square") && r.claim.Strength >= Usual
}

func problemIsSquare(q *inquiry, r Reading) bool { return q.nameHas(r.Op.Def().OnSquares...) }

var (
	saysSquare = regexp.MustCompile(`(?i)\bsquare (matri|grid|image|board|array)|\bn ?(x|×|\*|-?by-?) ?n\b`)
	saysMore   = regexp.MustCompile(`(?i)non-?square|not (a )?square|rectang|\b[mr] ?(x|×|\*) ?[nc]\b|\bbug\b`)
)

func commentSaysSquare(q *inquiry, _ Reading) bool {
	return saysSquare.MatchString(q.Doc) && !saysMore.MatchString(q.Doc)
}

func reshapesInPlace(_ *inquiry, r Reading) bool {
	changesInput := slices.ContainsFunc(r.seen, func(o engine.Observation) bool { return has(o, trial.InputChanged) })
	return changesInput && r.Op.Def().Reshapes && (r.claim.Strength < Promised || r.claim.stated)
}

func seesOnlySquares(q *inquiry, _ Reading) bool { return q.SeesOnlySquares }

// methodKeepsShape is false if an oblong came out with new sides or with the
// right cells, since the method was then meant for oblongs.
func methodKeepsShape(q *inquiry, r Reading) bool {
	triedOblong := slices.ContainsFunc(r.seen, func(o engine.Observation) bool {
		return o.Case.Rows != o.Case.Cols && o.Got != nil && (o.Got.SameShape(o.Case.Want) || slices.Equal(o.Got.Cells, o.Case.Want.Cells))
	})
	return strings.Contains(q.Name, ".") && r.Signature.InPlace && r.Op.Def().Reshapes && !triedOblong
}

func refusesOblongs(q *inquiry, r Reading) bool {
	return q.refusesAll(keep(r.seen, func(o engine.Observation) bool { return o.Case.Rows != o.Case.Cols }))
}

func takesList(q *inquiry, r Reading) bool {
	listAndNumber := r.Signature.Flat && !r.Signature.Sides
	numberIsSide := q.takes("n", "size", "side", "dim", "width", "order") && !q.nameHas(catalog.ListWords...) && !r.claim.stated
	return listAndNumber && !numberIsSide
}

func takesMode(q *inquiry, _ Reading) bool { return q.takes("dir", "direction", "axis", "mode") }

func takesRaggedRows(q *inquiry, _ Reading) bool { return q.takes(catalog.RaggedWords...) }

func takesGraph(q *inquiry, r Reading) bool {
	texts := append([]string{q.Doc, filepath.Base(q.File)}, q.Params...)
	return r.Agreed == 0 && slices.ContainsFunc(texts, catalog.GraphWords.MatchString)
}

var saysSolution = regexp.MustCompile(`(?i)solution|solved|complete`)

func checksSolution(q *inquiry, r Reading) bool {
	acceptsBlank := func(o engine.Observation) bool {
		return slices.Contains(o.Case.Cells, 0) && !slices.Equal(cellsOf(o), []int64{0})
	}
	return r.Op.Def().Result == trial.Truth && saysSolution.MatchString(q.BareName()+" "+q.Doc) && !slices.ContainsFunc(r.seen, acceptsBlank)
}

func shiftsRings(_ *inquiry, r Reading) bool {
	if def := r.Op.Def(); !r.claim.stated || !isSymmetry(def) || !def.Reshapes {
		return false
	}
	shiftsBy := func(steps int) bool {
		return !slices.ContainsFunc(r.seen, func(o engine.Observation) bool {
			c := o.Case
			shifted := spec.RotateRings(op.GridOf(trial.Value{Rows: c.Rows, Cols: c.Cols, Cells: c.Cells}), steps)
			return c.Rows == c.Cols && !slices.Equal(cellsOf(o), slices.Concat(shifted.ToRows()...))
		})
	}
	return shiftsBy(1) || shiftsBy(-1)
}

// smallGrid is the most cells that any problem needs to show what it is.
const smallGrid = 500

// Excuse returns a Mismatch if a fault found under r may be a difference of purpose,
// and otherwise nil. A count of distinct islands passes every probe that has no two alike.
func (r Reading) Excuse(f report.Finding) error {
	def := r.Op.Def()
	scalar := def.Result == trial.Count || def.Result == trial.Truth
	weakEvidence := !r.claim.named() && !r.claim.described && !labelled(def) && (scalar || r.claim.twisted)
	ordinaryCase := f.Limits == "" && f.Case.Area() <= smallGrid
	if excused := weakEvidence && ordinaryCase || r.unsaid && r.mayBeMeant(f); !excused {
		return nil
	}
	return Mismatch(fmt.Sprintf("It agrees with %s on the probes but not on a %d×%d grid, and its name does not say that it should. %s",
		r.Op, f.Case.Rows, f.Case.Cols, pinAdvice))
}
