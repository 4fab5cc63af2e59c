package kernel

import (
	"testing"
	"unsafe"
)

func TestPlainFindsEveryPointer(t *testing.T) {
	type nested struct {
		N int
		A [2]struct{ S []int }
	}
	for name, plain := range map[string]bool{
		"byte": Plain[byte](), "[3]byte": Plain[[3]byte](), "uintptr": Plain[uintptr](),
		"complex128": Plain[complex128](), "struct": Plain[[2]struct{ x, y float64 }](),
	} {
		if !plain {
			t.Errorf("%s has no pointer, but would miss the kernels", name)
		}
	}
	for name, plain := range map[string]bool{
		"*int": Plain[*int](), "unsafe.Pointer": Plain[unsafe.Pointer](), "string": Plain[string](),
		"map": Plain[map[int]int](), "chan": Plain[chan int](), "func": Plain[func()](),
		"any": Plain[any](), "[1]*int": Plain[[1]*int](), "nested": Plain[nested](),
	} {
		if plain {
			t.Errorf("%s has a pointer, but would be moved as bytes", name)
		}
	}
}
