package scan

import (
	"go/build"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang/golang/source"
	"github.com/gridlaw/gridlaw/internal/trial"
)

var importer = sync.OnceValue(func() *Importer {
	context := build.Default
	root, _ := exec.Command("go", "env", "GOROOT").Output()
	context.GOROOT = strings.TrimSpace(string(root))
	return NewImporter(context)
})

// find returns the function of that name in a file, which needs no package clause or imports.
func find(t *testing.T, text, name string) *Func {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "a.go"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	folder, err := source.Read(dir, build.Default)
	if err != nil {
		t.Fatal(err)
	}
	file, err := folder.File("a.go")
	if err != nil || file.Err != nil {
		t.Fatal(err, file.Err)
	}
	for _, f := range importer().Funcs(folder.Unit(file), func(h source.Heading) bool { return h.Name == name }, func(string, bool) string { return "" }) {
		if f.Name == name {
			return f
		}
	}
	return nil
}

var contracts = []trial.Contract{
	{Op: "move", Input: trial.AGrid, Result: trial.Cells},
	{Op: "order", Input: trial.AGrid, Result: trial.Sequence},
	{Op: "count", Input: trial.AGrid, Result: trial.Count},
	{Op: "flood", Input: trial.AGrid, Result: trial.Cells, Args: []trial.Arg{trial.Row, trial.Col, trial.Cell}},
	{Op: "sum", Input: trial.AGrid, Result: trial.Count, Args: []trial.Arg{trial.Row, trial.Col, trial.Row, trial.Col}},
	{Op: "around", Input: trial.ACell, Result: trial.Points, Args: []trial.Arg{trial.Row, trial.Col}},
}

func TestWhatFits(t *testing.T) {
	for _, test := range []struct{ text, name, fits, expr string }{
		{"func f(m [][]int) {}", "f", "move", "f"},
		{"func f(s string, n int) error { return nil }", "f", "", "f"},
		{"func f(m map[int][]int) int { return 0 }", "f", "", "f"},
		{"func f(m [9][9]byte) {}", "f", "", "f"},
		{"const n = 3*3; func f(m *[n][n]byte) {}", "f", "move", "f"},
		{"type row = []px; type px struct{ r, g uint8; next *px }; type m []row; func f(m) m", "f", "move", "f"},
		{"func f(m [][]unknown.Cell) {}", "f", "move", "f"},
		{"func f(m unknown.Matrix) {}", "f", "", "f"},
		{"func f(m [][]int, options ...string) (int, error)", "f", "count", "f"},
		{"func f(src image.Image, dst draw.Image) {}", "f", "move", "f"},
		{"func f(m *image.RGBA, x, y int, c color.Color) {}", "f", "flood", "f"},
		{"type view struct{ image.Image }; func f(m image.Image) *view", "f", "move", "f"},
		{"func f(rows, cols int) iter.Seq2[int, int]", "f", "order", "f"},
		{"var f = func(m []string) []byte { return nil }", "f", "order", "f"},
		{"var f func([][]int); func init() { f = func([][]int) {} }", "f", "move", "f"},

		{"type M [][]int; func (m M) T() M { return m }", "M.T", "move", "M.T"},
		{"type M [][]int; func (m *M) T() { *m = nil }", "M.T", "move", "(*M).T"},
		{"type M[T any] [][]T; func (m M[_]) T() { _ = m }", "M.T", "move", "M[int].T"},
		{"type S struct{}; func (S) f(m [][]int) {}", "S.f", "move", "new(S).f"},
		{
			"type S struct{ n int }; func (s *S) f(m [][]int) int { s.n++; return s.n }", "S.f", "count",
			"func(m [][]int) int { receiver := new(S); return receiver.f(m) }",
		},
		{
			"type S struct{ n int }; func NewS() (*S, error); func (s *S) f([][]int) { s.n++ }", "S.f", "move",
			"func(arg0 [][]int) { receiver, err := NewS(); if err != nil { panic(err) }; receiver.f(arg0) }",
		},
		{"type S struct{ rows int }; func (s S) f(m [][]int) int { return s.g() }; func (s S) g() int { return s.rows }", "S.f", "count",
			"func(m [][]int, rows int) int { return (&S{rows: rows}).f(m) }"},
		{"type S struct{ limit int }; func (s S) f(m [][]int) int { return s.limit }", "S.f", "", ""},
		{
			"type S struct{ w, h int }; func (s S) f(pix []byte) { _ = s.w * s.h }", "S.f", "move",
			"func(pix []byte, w int, h int) { (&S{w: w, h: h}).f(pix) }",
		},
		{
			"func f(wrap bool) func([][]int) [][]int", "f", "",
			"func(arg0 [][]int, wrap bool) [][]int { return f(wrap)(arg0) }",
		},
		{
			"var board [][]int; var rows, cols int; func f() { board[rows-1][cols-1] = 0 }", "f", "move",
			"func(board_ [][]int, rows_ int, cols_ int) { board, rows, cols = board_, rows_, cols_; f() }",
		},
		{"var board [][]int; func f() { board = nil }", "f", "move", "func(board_ *[][]int) { board = *board_; f(); *board_ = board }"},
		{"var board [][]int; var seen map[int]bool; func f() { seen[len(board)] = true }", "f", "", "f"},
		{"type S struct{ n int }; func NewS(path string) *S; func (s *S) f([][]int) { s.n++ }", "S.f", "", ""},
		{
			"type G struct{ w int }; func NewG(w, h int) G; func (g G) f(x, y int) []image.Point { _ = g }", "G.f", "around",
			"func(x int, y int, w int, h int) []image.Point { receiver := NewG(w, h); return receiver.f(x, y) }",
		},
		{
			"type N struct{ t [][]int }; func Constructor(m [][]int) N; func (n *N) Sum(a, b, c, d int) int { _ = n }", "N.Sum", "sum",
			"func(m [][]int, a int, b int, c int, d int) int { receiver := Constructor(m); return receiver.Sum(a, b, c, d) }",
		},
		{
			"type N [][]int; func Constructor(m [][]int) N; func (n N) Sum(a, b, c, d int) int { _ = n }", "N.Sum", "sum",
			"func(m [][]int, a int, b int, c int, d int) int { receiver := Constructor(m); return receiver.Sum(a, b, c, d) }",
		},
		{"type N struct{ t [][]int }; func NewN(m [][]int) N; func (n *N) Turn() { _ = n }", "N.Turn", "move", "(*N).Turn"},
		{
			"type N struct{ t [][]int }; func FromImage(image.Image) *N; func (n *N) Sub(image.Rectangle) *N { return n }", "N.Sub", "", "(*N).Sub",
		},
		{"type S struct{ rows, cols int; m map[int]int }; func (s *S) Get(i, j int) int; func (s *S) T() *S { return s }", "S.T", "move", "(*S).T"},
	} {
		f := find(t, test.text, test.name)
		if f == nil {
			t.Errorf("%s: not found", test.text)
			continue
		}
		var fits []string
		for _, c := range contracts {
			if f.Fitter()(c) {
				fits = append(fits, c.Op)
			}
		}
		expr := ""
		if len(f.Instances) > 0 {
			expr = f.Instances[0].Expr
		}
		if got := strings.Join(fits, " "); got != test.fits || expr != test.expr {
			t.Errorf("%s:\nfits %q as %s\nwant %q as %s", test.text, got, expr, test.fits, test.expr)
		}
	}
}

func TestUnsetVariableIsNoFunction(t *testing.T) {
	if f := find(t, "var f func([][]int); func main() { f = nil }", "f"); f != nil {
		t.Errorf("found %+v", f)
	}
}

func TestGenerics(t *testing.T) {
	for params, want := range map[string]string{
		"T any":                         "[int] [float64] [int32] [float32] [uint16] [uint8] [[3]uint8] [complex128]",
		"T cmp.Ordered":                 "[int] [float64] [int32] [float32] [uint16] [uint8] [string]",
		"T ~int8 | ~int64":              "[int64] [int8]",
		"M ~[]R, R ~[]T, T ~int | byte": "[[][]int, []int, int] [[][]uint8, []uint8, uint8]",
		"T px | *image.Gray":            "[px] [*image.Gray]",
		"T draw.Image":                  "[draw.Image]",
		"T interface{ ~int; Foo() }":    "",
	} {
		var got []string
		for _, instance := range find(t, "type px struct{ v int }; func f["+params+"](T) {}", "f").Instances {
			got = append(got, strings.TrimPrefix(instance.Expr, "f"))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("[%s]: got %s, want %s", params, got, want)
		}
	}
}

func TestConstants(t *testing.T) {
	f := find(t, `
const (
	skipped = iota * 7
	seven
)
var limit = 60 * 60
var table [99]int
func init() { table[0] = 555 }
func unrelated() int { return 777 }
func helper(n int) bool { return n > 1<<12 && helper(n-limit) }

// f is documented.
func f(grid [][]int, k int) {
	const marker = math.MinInt32 + 69
	_ = helper(-1500) || k == marker || k == 'x' || k == seven || k == table[k]
	_, _, _, _, _ = 1e9, 0.5, "#", "no number", uint64(math.MaxUint64)
}`, "f")
	want := []int64{math.MinInt32 + 69, -1500, 'x', 7, 1e9, '#', -1, 4096, 99, 3600, 0, 555}
	if !slices.Equal(f.Constants, want) {
		t.Errorf("got %v, want %v", f.Constants, want)
	}
	if f.Line != 13 || f.Doc != "f is documented.\n" || !slices.Equal(f.Params, []string{"grid", "k"}) {
		t.Errorf("line %d, doc %q, parameters %q", f.Line, f.Doc, f.Params)
	}
}
