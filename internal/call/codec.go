package call

import (
	"math"
	"reflect"
	"strconv"
	"strings"
	"unsafe"

	"github.com/gridlaw/gridlaw/internal/trial"
)

// A codec stores codes as cells of one Go type, and reads them back.
type codec struct {
	trial.CellType
	typ      reflect.Type
	pointers bool // the collector must know its type, so it cannot lie in raw memory
	put      func(p unsafe.Pointer, code int64)
	get      func(p unsafe.Pointer) int64
}

// codecOf returns nil for a type that can hold no label.
func codecOf(t reflect.Type) *codec { return codecAt(t, 0) }

func codecAt(t reflect.Type, depth int) *codec {
	var k *codec
	switch kind := t.Kind(); {
	case depth > 4: // a type that contains itself
		return nil
	case isInt(t):
		k = integerCodec(t)
	case kind == reflect.Float32:
		k = floatCodec[float32]()
	case kind == reflect.Float64:
		k = floatCodec[float64]()
	case kind == reflect.Bool:
		k = integers[uint8]()
		k.Class, k.Max = trial.Bool, 1
	case kind == reflect.String:
		k = textCodec(func(code int64) string { return strconv.FormatInt(code, 10) }, func(s string) int64 {
			if code, err := strconv.ParseInt(s, 10, 64); err == nil {
				return code
			}
			return trial.Alien
		})
	case kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Interface:
		k = boxCodec(t, depth)
	default:
		k = compositeCodec(t, depth)
	}
	if k != nil {
		k.typ, k.Name, k.Size = t, t.String(), int(t.Size())
	}
	return k
}

func isInt(t reflect.Type) bool { return reflect.Int <= t.Kind() && t.Kind() <= reflect.Uintptr }

func isNumber(t reflect.Type) bool {
	return isInt(t) || t.Kind() == reflect.Float32 || t.Kind() == reflect.Float64
}

func integerCodec(t reflect.Type) *codec {
	bySize := map[uintptr]func() *codec{1: integers[uint8], 2: integers[uint16], 4: integers[uint32], 8: integers[uint64]}
	if t.Kind() <= reflect.Int64 {
		bySize = map[uintptr]func() *codec{1: integers[int8], 2: integers[int16], 4: integers[int32], 8: integers[int64]}
	}
	return bySize[t.Size()]()
}

func integers[T int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64]() *codec {
	return &codec{
		CellType: trial.IntType("", int(unsafe.Sizeof(T(0))), ^T(0) < 0),
		put:      func(p unsafe.Pointer, code int64) { *(*T)(p) = T(code) },
		get:      func(p unsafe.Pointer) int64 { return int64(*(*T)(p)) },
	}
}

func floatCodec[T float32 | float64]() *codec {
	return &codec{
		CellType: trial.FloatType("", int(unsafe.Sizeof(T(0)))),
		put:      func(p unsafe.Pointer, code int64) { *(*T)(p) = T(trial.FloatOf(code)) },
		get:      func(p unsafe.Pointer) int64 { return trial.FloatCode(float64(*(*T)(p))) },
	}
}

func textCodec(spell func(int64) string, parse func(string) int64) *codec {
	return &codec{
		CellType: trial.CellType{Class: trial.Text, Min: math.MinInt32, Max: math.MaxInt32},
		pointers: true,
		put:      func(p unsafe.Pointer, code int64) { *(*string)(p) = spell(code) },
		get:      func(p unsafe.Pointer) int64 { return parse(*(*string)(p)) },
	}
}

// characterCodec holds the bytes of a row that is a string. They are ASCII, so
// that code which ranges over runes sees the same grid.
func characterCodec() *codec {
	k := codecOf(reflect.TypeFor[byte]())
	k.Name, k.Min, k.Max = "character", '0', 'z'
	return k
}

// spelled returns k with cell n written as alphabet[n], or nil if k's cells
// cannot be characters.
func (k *codec) spelled(alphabet string) *codec {
	if k == nil || alphabet == "" {
		return k
	}
	index := func(char int64) int64 {
		if i := strings.IndexByte(alphabet, byte(char)); i >= 0 && char == int64(byte(char)) {
			return int64(i)
		}
		return trial.Alien
	}
	s := *k
	switch k.Class {
	case trial.Signed, trial.Unsigned:
		s.put = func(p unsafe.Pointer, code int64) { k.put(p, int64(alphabet[code])) }
		s.get = func(p unsafe.Pointer) int64 { return index(k.get(p)) }
	case trial.Text:
		text := textCodec(func(code int64) string { return alphabet[code : code+1] }, func(s string) int64 {
			if len(s) != 1 {
				return trial.Alien
			}
			return index(int64(s[0]))
		})
		s.put, s.get = text.put, text.get
	default:
		return nil
	}
	s.Class, s.Min, s.Max, s.Specials = trial.Signed, 0, int64(len(alphabet)-1), nil
	return &s
}

func (k *codec) at(base unsafe.Pointer, i int) unsafe.Pointer { return unsafe.Add(base, i*k.Size) }

func (k *codec) write(base unsafe.Pointer, codes []int64) {
	for i, code := range codes {
		k.put(k.at(base, i), code)
	}
}

// read appends the codes of n cells.
func (k *codec) read(codes []int64, base unsafe.Pointer, n int) []int64 {
	for i := range n {
		codes = append(codes, k.get(k.at(base, i)))
	}
	return codes
}

// value returns code as a Go value.
func (k *codec) value(code int64) reflect.Value {
	v := reflect.New(k.typ)
	k.put(v.UnsafePointer(), code)
	return v.Elem()
}

// code returns the code of a Go value.
func (k *codec) code(v reflect.Value) int64 { return k.get(addressOf(v)) }

// addressOf returns the address of a copy of v.
func addressOf(v reflect.Value) unsafe.Pointer {
	p := reflect.New(v.Type())
	p.Elem().Set(v)
	return p.UnsafePointer()
}
