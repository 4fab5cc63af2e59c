package identify

import (
	"slices"
	"strings"
	"testing"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang"
	"github.com/gridlaw/gridlaw/internal/catalog"
	"github.com/gridlaw/gridlaw/internal/trial"
)

func TestWords(t *testing.T) {
	for name, want := range map[string]string{
		"rotateCounterClockwise": "rotate ccw",
		"rotate_anti_clockwise":  "rotate ccw",
		"RotateCCWInto":          "rotate ccw into",
		"rot90":                  "rotate 90",
		"fliplr":                 "flip lr",
		"floodfill":              "flood fill",
		"ZigZagTraversal":        "zigzag traverse",
		"getNeighbours8":         "get neighbor 8",
		"flipV2":                 "flip 2",
		"prefix_sum_2d_fast":     "prefix sum 2d fast",
		"rotate3dGrid":           "rotate 3d grid",
		"set_zeros":              "set zeroes",
		"0054.Spiral-Matrix":     "0054 spiral matrix",
		"dcircshift":             "circ shift",
		"slayer":                 "slayer",
		"lcd_fliph":              "lcd flip h",
		"rotten":                 "rotten",
		"旋转":                     "旋转",
	} {
		if got := strings.Join(words(name), " "); got != want {
			t.Errorf("words(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestClaims(t *testing.T) {
	for _, test := range []struct {
		name, file, doc string
		op              string
		want            Strength
	}{
		{name: "spiralOrder", op: "spiral", want: Promised},
		{name: "Solution.spiral_order_v2", op: "spiral", want: Promised},
		{name: "spiralOrderCCW", op: "spiral (counter-clockwise)", want: Promised},
		{name: "spiralOrderPeels", op: "spiral", want: Suggested},
		{name: "spiralBorder", op: "spiral", want: Mentioned},
		{name: "rotate", op: "rotate-cw", want: Usual},
		{name: "Rotate90", op: "rotate-ccw", want: Usual},
		{name: "rotateMatrix90DegreesClockwise", op: "rotate-cw", want: Promised},
		{name: "rotateCounterClockwise", op: "rotate-cw", want: Mentioned},
		{name: "rotate270CW", op: "rotate-ccw", want: Promised},
		{name: "rotate270CW", op: "rotate-cw", want: Mentioned},
		{name: "rotate180", op: "rotate-cw", want: Mentioned},
		{name: "rotate45", op: "rotate-cw", want: Mentioned},
		{name: "rotateOuterRing", op: "rotate-cw", want: Mentioned},
		{name: "antiTranspose", op: "transpose", want: Mentioned},
		{name: "TransposeWx8_C", op: "transpose", want: Mentioned},
		{name: "transpose_16xh", op: "transpose", want: Mentioned},
		{name: "transposeNxN", op: "transpose", want: Suggested},
		{name: "dge_submatrix", op: "crop", want: Suggested},
		{name: "submatrixSum", op: "range-sum", want: Usual},
		{name: "Transverse", op: "anti-transpose", want: Promised},
		{name: "transposeTiledByRows", op: "transpose", want: Suggested},
		{name: "conjugateTranspose", op: "transpose", want: Mentioned},
		{name: "FlipH", op: "flip-lr", want: Promised},
		{name: "flipud", op: "flip-ud", want: Promised},
		{name: "flipHorizontal", op: "flip-lr", want: Usual},
		{name: "flipAndInvertImage", op: "flip-lr", want: Mentioned},
		{name: "generateMatrix", op: "spiral-fill", want: Usual},
		{name: "findDiagonalOrder", op: "zigzag", want: Usual},
		{name: "setZeroes", op: "set-zeroes", want: Promised},
		{name: "setZero", op: "set-zeroes", want: Usual},
		{name: "gameOfLife", op: "life", want: Promised},
		{name: "Life.Step", op: "life", want: Usual},
		{name: "Board.Tick", op: "life", want: Suggested},
		{name: "nextGen", file: "life/rules.go", op: "life", want: Usual},
		{name: "Clock.Tick", op: "life", want: Silent},
		{name: "Board.NextPlayer", op: "life", want: Silent},
		{name: "Dense.T", op: "transpose", want: Usual},
		{name: "T.Invert", op: "transpose", want: Silent},
		{name: "Domatcopy", op: "transpose", want: Usual},
		{name: "trans", op: "transpose", want: Usual},
		{name: "MirrorRows", op: "flip-ud", want: Usual},
		{name: "Reflected", file: "life/util.go", op: "flip-lr", want: Usual},
		{name: "Reflected", file: "life/util.go", op: "life", want: Mentioned},
		{name: "flipHorizontallyAndVertically", op: "rotate-180", want: Usual},
		{name: "floodFill", op: "flood-fill", want: Usual},
		{name: "isValidSudoku", op: "sudoku", want: Promised},
		{name: "solveSudoku", op: "sudoku", want: Mentioned},
		{name: "searchMatrix", op: "search-sorted", want: Promised},
		{name: "NumMatrix.SumRegion", op: "range-sum", want: Promised},
		{name: "numIslandsBFS", op: "count-regions", want: Promised},
		{name: "numDistinctIslands", op: "count-regions", want: Mentioned},
		{name: "islandPerimeter", op: "count-regions", want: Silent},
		{name: "maxAreaOfIsland", op: "largest-region", want: Promised},
		{name: "updateMatrix", op: "distance", want: Usual},
		{name: "shortestPathBinaryMatrix", op: "shortest-path", want: Promised},
		{name: "minPathSum", op: "min-path-sum", want: Promised},
		{name: "minFallingPathSum", op: "min-path-sum", want: Mentioned},
		{name: "shiftGrid", op: "shift", want: Promised},
		{name: "rotateGrid", op: "rotate-rings", want: Usual},
		{name: "solve", file: "0054.Spiral Matrix/main.go", op: "spiral", want: Suggested},
		{name: "solve", doc: "Returns the cells in spiral order. Fast.", op: "spiral", want: Suggested},
		{name: "lap", file: "spiral.go", op: "spiral", want: Mentioned},
		{name: "lap", doc: "One turn. Part of the spiral.", op: "spiral", want: Mentioned},
	} {
		all := Claims(&lang.Candidate{Name: test.name, File: test.file, Doc: test.doc})
		i := slices.IndexFunc(all, func(c Claim) bool { return c.Op.String() == test.op })
		if i < 0 || all[i].Strength != test.want {
			t.Errorf("%+v: got %v", test, all[max(i, 0)])
		}
	}
}

func TestEveryUsualNameClaimsItsOperation(t *testing.T) {
	for _, def := range catalog.All() {
		for _, name := range slices.Concat(def.Promises, def.Hints, []string{def.Name}) {
			fits := func(c trial.Contract) bool { return c.Op == def.ID }
			if c := Claims(&lang.Candidate{Name: name, Fits: fits})[0]; c.Strength < Usual {
				t.Errorf("%q claims %s only with strength %d", name, def.ID, c.Strength)
			}
		}
	}
}

func TestWhichNamesAreListedIfTheyCannotBeCalled(t *testing.T) {
	for signature, listed := range map[string]bool{
		"Rotate m": true, "IsRotateSupported m": false, "Rotation2D angle": false,
		"Slice m ranges": true, "Slice m": false, "GetMatrix m at size": true, "GetMatrix m": false,
	} {
		names := strings.Fields(signature)
		if claims := NameClaims(&lang.Candidate{Name: names[0], Params: names[1:]}); len(claims) > 0 != listed {
			t.Errorf("%s: got %v", signature, claims)
		}
	}
}
