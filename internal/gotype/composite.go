package gotype

import (
	"math/bits"
	"reflect"
	"unsafe"

	"github.com/gridlaw/gridlaw/internal/trial"
)

// boxCodec keeps a code behind a pointer, in a slice of one, or in an empty interface.
func boxCodec(t reflect.Type, depth int) *Codec {
	if t.Kind() == reflect.Interface && t.NumMethod() > 0 {
		return nil
	}
	elem := reflect.TypeFor[int]()
	if t.Kind() != reflect.Interface {
		elem = t.Elem()
	}
	inner := codecAt(elem, depth+1)
	if inner == nil {
		return nil
	}
	k := &Codec{CellType: trial.CellType{Class: trial.Opaque, Min: max(inner.Min, 0), Max: inner.Max}, Pointers: true}
	put := func(p unsafe.Pointer, code int64) {
		box, v := reflect.NewAt(t, p).Elem(), inner.Value(code)
		switch t.Kind() {
		case reflect.Pointer:
			v = v.Addr()
		case reflect.Slice:
			v = reflect.SliceAt(elem, v.Addr().UnsafePointer(), 1)
		}
		box.Set(v.Convert(t))
	}
	get := func(p unsafe.Pointer) int64 {
		switch box := reflect.NewAt(t, p).Elem(); {
		case box.IsNil(), t.Kind() == reflect.Slice && box.Len() != 1:
		case t.Kind() != reflect.Interface:
			return inner.Get(box.UnsafePointer())
		case box.Elem().Type() == elem:
			return box.Elem().Int()
		}
		return trial.Alien
	}
	k.encoding = cellByCell(put, get)
	return k
}

// A part is one field or element of a composite cell.
type part struct {
	*Codec
	offset    int
	mask      int64 // of the digit that it holds
	shift     uint
	firstMask int64 // of the first part's digit
	echo      int64 // how many times it also holds that digit
}

// compositeCodec spreads a code over the parts of a struct, an array or a
// complex number, as digits. Part j also holds j+1 times the first digit, so
// that even label 1 shows when a part is dropped or two are exchanged.
func compositeCodec(t reflect.Type, depth int) *Codec {
	k := &Codec{CellType: trial.CellType{Class: trial.Opaque}}
	var parts composite
	width := 0
	add := func(t reflect.Type, offset uintptr) {
		inner := codecAt(t, depth+1)
		if inner == nil {
			k.Pointers = true // a map, say, which stays nil
			return
		}
		n := bits.Len64(uint64(inner.Max)+1) - 1
		if inner.Min <= 0 {
			p := &part{Codec: inner, offset: int(offset), mask: int64(uint64(1)<<n - 1), shift: uint(width)}
			if len(parts) > 0 {
				p.firstMask, p.echo = parts[0].mask, int64(len(parts)+1)
			}
			parts = append(parts, p)
			width += n
		}
		k.Pointers = k.Pointers || inner.Pointers
	}
	switch t.Kind() {
	case reflect.Struct:
		for i := range t.NumField() {
			if f := t.Field(i); f.Name != "_" && f.Type.Size() > 0 {
				add(f.Type, f.Offset)
			}
		}
	case reflect.Array:
		for i := range uintptr(t.Len()) {
			add(t.Elem(), i*t.Elem().Size())
		}
	case reflect.Complex64:
		add(reflect.TypeFor[float32](), 0)
		add(reflect.TypeFor[float32](), 4)
	case reflect.Complex128:
		add(reflect.TypeFor[float64](), 0)
		add(reflect.TypeFor[float64](), 8)
	}
	if width == 0 {
		return nil
	}
	k.Max = int64(uint64(1)<<min(width, 63) - 1)
	k.encoding = encoding{parts.put, parts.get, parts.write, parts.read}
	return k
}

// held returns what the part holds of a code.
func (p *part) held(code int64) int64 { return (code>>p.shift + p.echo*(code&p.firstMask)) & p.mask }

// join adds what the part holds to the code of the parts before it.
func (p *part) join(code, held int64) int64 {
	digit := (held - p.echo*(code&p.firstMask)) & p.mask
	if code == trial.Alien || held&p.mask != held || digit<<p.shift>>p.shift != digit {
		return trial.Alien
	}
	return code | digit<<p.shift
}

type composite []*part

func (parts composite) put(p unsafe.Pointer, code int64) {
	for _, part := range parts {
		part.put(unsafe.Add(p, part.offset), part.held(code))
	}
}

func (parts composite) get(p unsafe.Pointer) (code int64) {
	for _, part := range parts {
		code = part.join(code, part.get(unsafe.Add(p, part.offset)))
	}
	return code
}

// cachedRun is the most cells that are gone through once for each part.
const cachedRun = 512

func (parts composite) write(p unsafe.Pointer, step int, codes []int64) {
	held := make([]int64, min(len(codes), cachedRun))
	for start := 0; start < len(codes); start += cachedRun {
		run := codes[start:min(start+cachedRun, len(codes))]
		for _, part := range parts {
			for i, code := range run {
				held[i] = part.held(code)
			}
			part.write(unsafe.Add(p, start*step+part.offset), step, held[:len(run)])
		}
	}
}

func (parts composite) read(p unsafe.Pointer, step int, codes []int64) {
	clear(codes)
	held := make([]int64, min(len(codes), cachedRun))
	for start := 0; start < len(codes); start += cachedRun {
		run := codes[start:min(start+cachedRun, len(codes))]
		for _, part := range parts {
			part.read(unsafe.Add(p, start*step+part.offset), step, held[:len(run)])
			for i, code := range run {
				run[i] = part.join(code, held[i])
			}
		}
	}
}
