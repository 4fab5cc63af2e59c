package call

import (
	"reflect"
	"slices"
	"testing"

	"github.com/gridlaw/gridlaw/internal/gotype"
)

// A reading takes the expected cells for its own while they agree, so it must see any one that does not.
func TestAReadingGivesWhatIsInMemory(t *testing.T) {
	const n = 1300 // more than two runs of scratch
	for _, cell := range []reflect.Type{reflect.TypeFor[int32](), reflect.TypeFor[float64](), reflect.TypeFor[[3]byte](), reflect.TypeFor[string]()} {
		codec := gotype.CodecOf(cell)
		codes := make([]int64, n)
		for i := range codes {
			codes[i] = int64(i * 7)
		}
		memory := reflect.MakeSlice(reflect.SliceOf(cell), n, n).UnsafePointer()
		codec.Write(memory, codes)

		guesses := [][]int64{nil, codes, codes[:n-1], append(slices.Clone(codes), 1)}
		for _, i := range []int{0, 99, 100, 611, 612, n - 1} {
			oneOff := slices.Clone(codes)
			oneOff[i]++
			guesses = append(guesses, oneOff)
		}
		for i, guess := range guesses {
			expected := slices.Clone(guess)
			r := (&scene{memory: new(arena)}).reading(codec, expected)
			r.add(memory, 100)
			r.add(codec.At(memory, 100), n-100)
			if !slices.Equal(r.codes, codes) || !slices.Equal(expected, guess) {
				t.Errorf("%v, guess %d: the codes are wrong, or the expected ones were changed", cell, i)
			}
		}
		for i, code := range codes {
			if got := codec.Get(codec.At(memory, i)); got != code {
				t.Fatalf("%v: cell %d is %d when read alone, want %d", cell, i, got, code)
			}
		}
	}
}
