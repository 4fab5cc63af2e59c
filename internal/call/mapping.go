package call

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/gridlaw/gridlaw/internal/gotype"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// A Mapping says what a kernel does to each cell as it moves it.
type Mapping struct {
	from, to reflect.Type
	// matches reports whether the result cell at got is what the input cell at in becomes.
	matches func(in, got unsafe.Pointer) bool
	// text words what the input cell at in becomes.
	text func(in unsafe.Pointer) string
}

// NewMapping describes a kernel that turns each cell v into f(v). Results are
// compared by equal as well as by their bits; equal may be nil.
func NewMapping[In, Out any](f func(In) Out, equal func(want, got Out) bool) *Mapping {
	m := &Mapping{from: reflect.TypeFor[In](), to: reflect.TypeFor[Out]()}
	k := gotype.CodecOf(m.to)
	if equal == nil {
		equal = func(want, got Out) bool { return k.Class == trial.Opaque && reflect.DeepEqual(want, got) }
	}
	m.matches = func(in, got unsafe.Pointer) bool {
		want := f(*(*In)(in))
		code := k.Get(got)
		return code == k.Get(unsafe.Pointer(&want)) && (code != trial.Alien || k.Class == trial.Float) || equal(want, *(*Out)(got))
	}
	m.text = func(in unsafe.Pointer) string { return fmt.Sprint(f(*(*In)(in))) }
	return m
}

// decoder starts to read result cells. Under a Mapping it only notes where they are, for resolve.
func (k *caller) decoder(s *scene) *reading {
	if k.mapping == nil {
		return s.reading(k.out, s.Want.Cells)
	}
	s.mapped = s.mapped[:0]
	return s.reading(k.out.Getting(func(p unsafe.Pointer) int64 {
		s.mapped = append(s.mapped, p)
		return 0
	}), nil)
}

// resolve names each mapped result cell by the input cell that it came from, so
// that the laws and the explanations see an ordinary move. A report shows them mapped.
func (k *caller) resolve(s *scene, v trial.Value) trial.Value {
	if k.mapping == nil || len(s.mapped) != len(v.Cells) {
		return v
	}
	in := k.src.Cell
	scratch := reflect.New(in.Type).UnsafePointer()
	for i, got := range s.mapped {
		from := func(code int64) bool {
			in.Put(scratch, code)
			return k.mapping.matches(scratch, got)
		}
		if i < len(s.Want.Cells) && from(s.Want.Cells[i]) {
			v.Cells[i] = s.Want.Cells[i]
		} else if j := searchSmall(s.Cells, from); j >= 0 {
			v.Cells[i] = s.Cells[j]
		} else {
			v.Cells[i] = v.Alien(func() string { return fmt.Sprint(reflect.NewAt(k.mapping.to, got).Elem()) })
		}
	}
	if !slices.Equal(v.Cells, s.Want.Cells) {
		for _, code := range s.Cells {
			in.Put(scratch, code)
			v.ShowAs(code, k.mapping.text(scratch))
		}
	}
	return v
}

// searchSmall is slices.IndexFunc, unless the search would cost more than it tells.
func searchSmall(cells []int64, is func(int64) bool) int {
	if len(cells) > 256 {
		return -1
	}
	return slices.IndexFunc(cells, is)
}
