package identify

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang"
	"github.com/gridlaw/gridlaw/internal/call"
	"github.com/gridlaw/gridlaw/internal/catalog"
	"github.com/gridlaw/gridlaw/internal/engine"
	"github.com/gridlaw/gridlaw/internal/report"
	"github.com/gridlaw/gridlaw/internal/trial"
	"github.com/gridlaw/gridlaw/spec"
	"github.com/gridlaw/gridlaw/testdata/subjects/faulty"
)

type rows = [][]int

func gridOf(m rows) spec.Grid[int] {
	return spec.Build(len(m), len(m[0]), func(r, c int) int { return m[r][c] })
}

func transposes(m rows) rows          { return spec.Transpose(gridOf(m)).ToRows() }
func rotates(m rows) rows             { return spec.RotateCW(gridOf(m)).ToRows() }
func counts(m rows) int               { return spec.CountRegions(gridOf(m)) }
func givesZero(rows) int              { return 0 }
func reversesList(cells []int, _ int) { slices.Reverse(cells) }

func garbles(m rows) rows {
	return spec.Build(len(m), len(m[0]), func(r, c int) int { return -m[r][c] }).ToRows()
}

// onSquares returns f as it is written by someone who takes the grid to be square.
func onSquares[T any](f func(rows) T) func(rows) T {
	return func(m rows) T {
		return f(spec.Build(len(m), len(m), func(r, c int) int { return m[r][c] }).ToRows())
	}
}

func rotatesInPlace(m rows) rows {
	for r, row := range onSquares(rotates)(m) {
		copy(m[r], row)
	}
	return m
}

func spoilsACorner(m rows) rows {
	out := rotates(m)
	out[0][0] = -1
	return out
}

func spoilsOddHeights(m rows) rows {
	if len(m)%2 == 1 {
		return spoilsACorner(m)
	}
	return rotates(m)
}

// mirrorsToWidth writes to cols-c for cols-1-c, through a setter that ignores a cell outside.
func mirrorsToWidth(m rows) rows {
	return spec.Build(len(m), len(m[0]), func(r, c int) int {
		if c == 0 {
			return 0
		}
		return m[r][len(m[0])-c]
	}).ToRows()
}

// numbersCells gives each cell that is not 0 a number of its own.
func numbersCells(m rows) rows {
	return spec.Build(len(m), len(m[0]), func(r, c int) int { return m[r][c] * (1 + r*len(m[0]) + c) }).ToRows()
}

func rollsForwards(m rows, dr, dc int) rows {
	if dr < 0 || dc < 0 {
		panic("a negative index")
	}
	return spec.Roll(gridOf(m), dr, dc).ToRows()
}

// A process runs a function as if in a process of its own.
type process struct {
	trial.Function
	calls   int  // since the last restart
	crashes bool // on every call
}

type processSubject struct {
	trial.Subject
	*process
}

func (p *process) Bind(ctx context.Context, c trial.Contract) ([]trial.Subject, error) {
	subjects, err := p.Function.Bind(ctx, c)
	for i, s := range subjects {
		subjects[i] = processSubject{s, p}
	}
	return subjects, err
}

func (s processSubject) Restart() { s.calls = 0 }

func (s processSubject) Run(ctx context.Context, cases []trial.Case, limit time.Duration) ([]trial.Outcome, error) {
	s.calls++
	if s.crashes {
		return []trial.Outcome{trial.Troubled(trial.Crashed, "exits")}, nil
	}
	return s.Subject.Run(ctx, cases[:1], limit)
}

func keepsState() trial.Function {
	p := new(process)
	p.Function = call.New(func(m rows) int { return counts(m) + 100*(p.calls-1) })
	return p
}

func readings(t *testing.T, c lang.Candidate, f trial.Function, claims ...Claim) ([]Reading, error) {
	c.Doc += " It takes a grid."
	if claims == nil {
		claims = Claims(&c)
	}
	return Readings(t.Context(), engine.Job{Function: f}, Request{Candidate: &c, Claims: claims})
}

// decision puts a result in a few words.
func decision(found []Reading, err error) string {
	if err != nil {
		return err.Error()
	}
	return fmt.Sprintf("%s: %s, square=%v; %s", found[0].rule, found[0].Op, found[0].Domain.Square, strings.Join(found[0].Notes, "; "))
}

func TestRules(t *testing.T) {
	const unmatched = "It behaves like no operation"
	type candidate = lang.Candidate
	for _, test := range []struct {
		candidate
		fn   any // a Go function, or a trial.Function
		want string
	}{
		{candidate{Name: "rotate"}, rotates, "agrees-with-name: rotate-cw, square=false; Behaves as rotate-cw"},
		{candidate{Name: "rotate"}, transposes, "agrees-with-another: transpose, square=false; Behaves as transpose"},
		{candidate{Name: "munge"}, transposes, "agrees-with-another: transpose"},
		{candidate{Name: "rotateClockwise"}, transposes, "promised: rotate-cw, square=false; Held to rotate-cw, as its name promises"},
		{candidate{Name: "rotate"}, spoilsACorner, "mostly-agrees: rotate-cw"},
		{candidate{Name: "mirror"}, spoilsOddHeights, "nearly-a-symmetry: rotate-cw"},
		{candidate{Name: "mirror"}, onSquares(transposes), "nearly-a-symmetry: transpose"},
		{candidate{Name: "mirror"}, spoilsACorner, unmatched},
		{candidate{Name: "mirror"}, mirrorsToWidth, "off-by-one: flip-lr, square=false; Held to flip-lr: it gives that one cell out of place"},
		{candidate{Name: "munge"}, mirrorsToWidth, unmatched},
		{candidate{Name: "munge"}, spoilsACorner, unmatched + ". If it is meant"},
		{candidate{Name: "rotate"}, func(lines []string) []string { return lines }, unmatched}, // and not set-zeroes, for want of a zero
		{candidate{Name: "rotate"}, garbles, unmatched + ": as rotate-cw it agrees with 0 of"},
		{candidate{Name: "label"}, faulty.LabelNeverMerges, "mostly-agrees: label-regions"},
		{candidate{Name: "label"}, func(m rows) rows { return gridOf(m).ToRows() }, unmatched},
		{candidate{Name: "label"}, numbersCells, unmatched},
		{candidate{Name: "roll"}, rollsForwards, "right-unless-negative: roll"},
		{candidate{Name: "Solution.roll"}, rollsForwards, "agrees-with-name: roll"},
		{candidate{Name: "roll", File: "1260/Solution.js"}, rollsForwards, "Given no negative amount"},
		{candidate{Name: "Solution.shiftGrid"}, func(m rows, _ int) rows { return garbles(m) }, "promised: shift"},
		{candidate{Name: "countRegions"}, keepsState(), "right-in-new-process: count-regions"},
		{candidate{Name: "rotate"}, &process{Function: call.New(rotates), crashes: true}, "it gives no answers, and keeps hanging or crashing"},
		{candidate{Name: "rotate"}, func(string) {}, "It is named like rotate-cw, but cannot be called: no known calling form"},

		{candidate{Name: "numIslands", Constants: []int64{'L'}}, givesZero, "seems to spell its cells in letters"},
		{candidate{Name: "numIslands", Constants: []int64{'L', '1'}}, givesZero, "promised: count-regions"},
		{candidate{Name: "numIslands"}, givesZero, "promised: count-regions"},

		{candidate{Name: "rotate"}, onSquares(rotates), "right-on-squares: rotate-cw, square=false"},
		{candidate{Name: "rotateSquare"}, onSquares(rotates), "square grids, because its name says so"},
		{candidate{Name: "rotate", Doc: "Turns an n x n image."}, onSquares(rotates), "square grids, because its comment says so"},
		{candidate{Name: "rotate", Doc: "Turns an n x n image, or a rectangle."}, onSquares(rotates), "right-on-squares: rotate-cw, square=false"},
		{candidate{Name: "rotate"}, rotatesInPlace, "square grids, because it works in place"},
		{candidate{Name: "rotateClockwise"}, rotatesInPlace, "right-on-squares: rotate-cw, square=false"},
		{candidate{Name: "snakePattern"}, onSquares(snakes), "square=true; Behaves as snake; Checked only on square grids, because the problem"},
		{candidate{Name: "snake"}, onSquares(snakes), "right-on-squares: snake, square=false"},

		{candidate{Name: "transpose", Params: []string{"m"}}, garbles, "promised: transpose"},
		{candidate{Name: "transpose", Params: []string{"adjList"}}, garbles, unmatched},
		{candidate{Name: "transpose", File: "kosaraju.go"}, garbles, unmatched},
		{candidate{Name: "minPathSum", Params: []string{"grid"}}, givesZero, "promised: min-path-sum"},
		{candidate{Name: "minPathSum", Params: []string{"triangle"}}, givesZero, unmatched},
		{candidate{Name: "shiftGrid", Params: []string{"board", "k"}}, func(m rows, _ int) rows { return garbles(m) }, "promised: shift"},
		{candidate{Name: "shiftGrid", Params: []string{"board", "direction"}}, func(m rows, _ int) rows { return garbles(m) }, unmatched},
		{candidate{Name: "isValidSudoku"}, func(rows) bool { return false }, "promised: sudoku"},
		{candidate{Name: "isValidSudoku", Doc: "Checks a complete solution."}, func(rows) bool { return false }, unmatched},
		{candidate{Name: "isValidSudoku", Doc: "Checks a complete solution."}, func(rows) bool { return true }, "promised: sudoku"},
		{candidate{Name: "rotateCCW", Params: []string{"cells", "n"}}, reversesList, "promised: rotate-ccw"},
		{candidate{Name: "rotateCCW", Params: []string{"nums", "k"}}, reversesList, "agrees-with-another: rotate-180"},
		{candidate{Name: "rotateLeft", Params: []string{"nums", "n"}}, reversesList, "agrees-with-another: rotate-180"},
	} {
		f, ok := test.fn.(trial.Function)
		if !ok {
			f = call.New(test.fn)
		}
		if got := decision(readings(t, test.candidate, f)); !strings.Contains(got, test.want) {
			t.Errorf("%s%v:\n got %s\nwant %s", test.Name, test.Params, got, test.want)
		}
	}
}

func snakes(m rows) []int { return spec.Read(gridOf(m), spec.Snake(len(m), len(m[0]))) }

func TestAPinnedFunctionIsProbedOnlyForItsConventions(t *testing.T) {
	pin := func(id string) Claim {
		o, err := catalog.Lookup(id)
		if err != nil {
			t.Fatal(err)
		}
		return Claim{Op: o, Strength: Pinned}
	}
	if got := decision(readings(t, lang.Candidate{}, nil, pin("transpose"))); got != "pinned: transpose, square=false; " {
		t.Errorf("with no convention: %s", got)
	}
	eightWay := call.New(func(m rows) int { return spec.CountRegions(gridOf(m), spec.EightWay) })
	if got := decision(readings(t, lang.Candidate{}, eightWay, pin("count-regions"))); !strings.HasSuffix(got, "Comes nearest to count-regions (eight-way)") {
		t.Errorf("with conventions: %s", got)
	}
}

type unbuildable struct{ error }

func (u unbuildable) Bind(context.Context, trial.Contract) ([]trial.Subject, error) {
	return nil, u.error
}

func TestAFunctionThatCannotRunIsAnError(t *testing.T) {
	want := errors.New("it does not build")
	if _, err := readings(t, lang.Candidate{Name: "rotate"}, unbuildable{want}); !errors.Is(err, want) {
		t.Errorf("got %v, want %v", err, want)
	}
}

func TestOnlyAnUnnamedCountIsExcused(t *testing.T) {
	small, large := trial.Case{Rows: 4, Cols: 4}, trial.Case{Rows: 40, Cols: 40}
	for _, test := range []struct {
		name    string
		fn      any
		fault   trial.Case
		excused bool
	}{
		{"numDistinctIslands", counts, small, true},
		{"numDistinctIslands", counts, large, false},
		{"numIslands", counts, small, false},
		{"munge", transposes, small, false},
	} {
		found, err := readings(t, lang.Candidate{Name: test.name}, call.New(test.fn))
		if err != nil {
			t.Fatal(err)
		}
		excuse := found[0].Excuse(report.Finding{Case: test.fault})
		if errors.As(excuse, new(Mismatch)) != test.excused {
			t.Errorf("%s on %d cells: the excuse is %v", test.name, test.fault.Area(), excuse)
		}
	}
}
