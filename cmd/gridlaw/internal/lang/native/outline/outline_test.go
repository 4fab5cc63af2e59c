package outline

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gridlaw/gridlaw/internal/trial"
)

func summary(f *Function) string {
	var params []string
	for _, p := range f.Params {
		params = append(params, p.Name)
	}
	return fmt.Sprint(f.Modules, f.Owner, f.OwnerGenerics, f.Name, f.Generics, params, f.Prototype)
}

func TestFunctions(t *testing.T) {
	for _, test := range []struct {
		text string
		rust bool
		want []string
	}{
		{text: "API(x) void __attribute__((cold)) f(int (*a)[3], int, char c = '{') NOTHROW;", want: []string{"[][]f[] [a  c] true"}},
		{text: "/* g() { */ int table[] = {1}; typedef void t(int); void h(void) { if (1) {} }", want: []string{"[][]h[] [] false"}},
		{
			text: "namespace a::b { template <class T, int N = 4> struct M : B { public: M(int r) : r_{r} {} T &operator()(int i, int j) const { } }; }",
			want: []string{"[a::b]M[{T false false} {N true true}]M[] [r] false", "[a::b]M[{T false false} {N true true}]operator()[] [i j] false"},
		},
		{text: "template <class T> M<T> ns::M<T>::turned(map<int, T> m) const {}", want: []string{"[]ns::M[{T false false}]turned[] [m] false"}},
		{
			text: "mod m { impl<'a, T: Into<u8>> Flip for G<'a, T> where T: Copy { fn f<const N: usize>(&mut self, mut g: [u8; N]) -> u8 { '}' } } }",
			rust: true, want: []string{"[m]G<'a, T>[{T false false}]f[{N true false}] [self g] false"},
		},
	} {
		var got []string
		for _, f := range Read(test.text, test.rust).Functions {
			got = append(got, summary(f))
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s\ngot  %q\nwant %q", test.text, got, test.want)
		}
	}
}

func TestPrivateFunctionsAndTheirCallers(t *testing.T) {
	for text, rust := range map[string]bool{
		"static void a() {} static void b() { a(); } void c() { b(); } void d() {}":                          false,
		"namespace { void a() {} } namespace detail { void b() { a(); } } void c() { b(); } void d() {}":     false,
		"class M { void a() {} public: static void c() { b(); } void d() {} protected: void b() { a(); } };": false,
		"fn a() {} impl M { fn b() { a() } pub(crate) fn c() { Self::b() } } pub unsafe fn d() {}":           true,
	} {
		f := Read(text, rust)
		for name, want := range map[string]bool{"a": true, "b": true, "c": false, "d": false} {
			if got := f.At(name, 1).Private; got != want {
				t.Errorf("in %q, %s is private: %v", text, name, got)
			}
		}
		if a := f.At("a", 1); !f.Calls("c", a) || f.Calls("d", a) {
			t.Errorf("in %q, a has the wrong callers", text)
		}
	}
}

func TestConstantsAndDoc(t *testing.T) {
	f := Read(`#define TILE (2 * HALF)
enum { HALF = 0x10 };
static int helper(void) { return 'x'; }
static int unused(void) { return 99; }

// Turns it.
// In place.
void turn(int a[HALF + 1][3]) { if (a[0][0] == -7 || n > 1 << 20 || n == TILE * 3UL) helper(); }`, false)
	turn := f.At("turn", 8)
	values, _ := f.Constants(turn)
	for _, want := range []int64{-7, 1 << 20, 32, 96, 'x'} {
		if !slices.Contains(values, want) || slices.Contains(values, 99) {
			t.Errorf("the constants are %v; want %d, and not 99", values, want)
		}
	}
	if rows, _ := f.Rows(turn.Params[0]); rows != 17 {
		t.Errorf("its array has %d rows, want 17", rows)
	}
	if doc := f.Doc(turn.First); doc != "Turns it.\nIn place." {
		t.Errorf("its comment is %q", doc)
	}
}

func TestBlocks(t *testing.T) {
	const text = `int f() { if (!p) return -1; for (;;) if (a) b(); else c(); switch (m) { case 1: d(); default: e(); } }`
	var got []string
	for _, b := range Read(text, false).Blocks()[1:] {
		first, _, _ := strings.Cut(text[b.From:b.To], " ")
		got = append(got, fmt.Sprint(first, " ", b.Parent, b.Loop, b.Exit == trial.Throws))
	}
	want := []string{
		"return 0 false true", "for 0 false false", "if 2 true false", "b(); 3 false false", "c(); 3 false false",
		"switch 2 false false", "d(); 6 false false", "e(); 6 false false",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

// A walk outlines files that no compiler has accepted.
func TestAnyTextIsRead(t *testing.T) {
	const text = `template <class T> struct M final : B { M(int r) : r_{r} {} T &operator()(int i[N][2]) { do if (a) b; else { } while (1);
		switch (m) { case 1: return; } } }; impl<T> X for Y { fn f<T>(a: u8) { match a { 1 => { }, _ => x } if a { } else if b { } } } const K = 1 << 2;`
	words := strings.Fields(strings.NewReplacer("(", " ( ", ")", " ) ", "<", " < ", ";", " ; ").Replace(text))
	for i := range words {
		for _, part := range [][]string{words[:i], words[i:], slices.Delete(slices.Clone(words), i, i+1)} {
			for _, rust := range []bool{false, true} {
				f := Read(strings.Join(part, " "), rust)
				for _, b := range f.Blocks() {
					if b.From < 0 || b.To > len(f.Text) {
						t.Errorf("%q has a block from %d to %d", f.Text, b.From, b.To)
					}
				}
				for _, fn := range f.Functions {
					f.Constants(fn)
				}
			}
		}
	}
}
