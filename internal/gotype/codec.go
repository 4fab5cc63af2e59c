// Package gotype knows what Go types can be to a grid function: a cell, a grid,
// a list or a point. It is shared by the code that calls a function and the code
// that writes that call down.
package gotype

import (
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"github.com/gridlaw/gridlaw/internal/trial"
)

// A Codec stores codes as cells of one Go type, and reads them back.
type Codec struct {
	trial.CellType
	Type     reflect.Type
	Pointers bool // the collector must know its type, so it cannot lie in raw memory
	Quoted   bool // its cells are integers that stand for characters
	encoding
}

// An encoding handles one cell at a time, or a run of cells that lie step bytes apart.
type encoding struct {
	put   func(p unsafe.Pointer, code int64)
	get   func(p unsafe.Pointer) int64
	write func(p unsafe.Pointer, step int, codes []int64)
	read  func(p unsafe.Pointer, step int, codes []int64)
}

// cellByCell returns the encoding that has no quicker way with a run.
func cellByCell(put func(unsafe.Pointer, int64), get func(unsafe.Pointer) int64) encoding {
	return encoding{
		put: put,
		get: get,
		write: func(p unsafe.Pointer, step int, codes []int64) {
			for i, code := range codes {
				put(unsafe.Add(p, i*step), code)
			}
		},
		read: func(p unsafe.Pointer, step int, codes []int64) {
			for i := range codes {
				codes[i] = get(unsafe.Add(p, i*step))
			}
		},
	}
}

// CodecOf returns nil for a type that can hold no label.
func CodecOf(t reflect.Type) *Codec { return codecAt(t, 0) }

func codecAt(t reflect.Type, depth int) *Codec {
	var k *Codec
	switch kind := t.Kind(); {
	case depth > 4: // a type that contains itself
		return nil
	case IsInt(t):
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
		k.Type, k.Name, k.Size = t, t.String(), int(t.Size())
	}
	return k
}

func integerCodec(t reflect.Type) *Codec {
	bySize := map[uintptr]func() *Codec{1: integers[uint8], 2: integers[uint16], 4: integers[uint32], 8: integers[uint64]}
	if t.Kind() <= reflect.Int64 {
		bySize = map[uintptr]func() *Codec{1: integers[int8], 2: integers[int16], 4: integers[int32], 8: integers[int64]}
	}
	return bySize[t.Size()]()
}

func integers[T int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64]() *Codec {
	return &Codec{
		CellType: trial.IntType("", int(unsafe.Sizeof(T(0))), ^T(0) < 0),
		encoding: encoding{
			put: func(p unsafe.Pointer, code int64) { *(*T)(p) = T(code) },
			get: func(p unsafe.Pointer) int64 { return int64(*(*T)(p)) },
			write: func(p unsafe.Pointer, step int, codes []int64) {
				for i, code := range codes {
					*(*T)(unsafe.Add(p, i*step)) = T(code)
				}
			},
			read: func(p unsafe.Pointer, step int, codes []int64) {
				for i := range codes {
					codes[i] = int64(*(*T)(unsafe.Add(p, i*step)))
				}
			},
		},
	}
}

func floatCodec[T float32 | float64]() *Codec {
	return &Codec{
		CellType: trial.FloatType("", int(unsafe.Sizeof(T(0)))),
		encoding: encoding{
			put: func(p unsafe.Pointer, code int64) { *(*T)(p) = T(trial.FloatOf(code)) },
			get: func(p unsafe.Pointer) int64 { return trial.FloatCode(float64(*(*T)(p))) },
			write: func(p unsafe.Pointer, step int, codes []int64) {
				for i, code := range codes {
					*(*T)(unsafe.Add(p, i*step)) = T(trial.FloatOf(code))
				}
			},
			read: func(p unsafe.Pointer, step int, codes []int64) {
				for i := range codes {
					codes[i] = trial.FloatCode(float64(*(*T)(unsafe.Add(p, i*step))))
				}
			},
		},
	}
}

func textCodec(spell func(int64) string, parse func(string) int64) *Codec {
	return &Codec{
		CellType: trial.CellType{Class: trial.Text, Min: math.MinInt32, Max: math.MaxInt32},
		Pointers: true,
		encoding: cellByCell(
			func(p unsafe.Pointer, code int64) { *(*string)(p) = spell(code) },
			func(p unsafe.Pointer) int64 { return parse(*(*string)(p)) },
		),
	}
}

// characterCodec holds the bytes of a row that is a string. They are ASCII, so
// that code which ranges over runes sees the same grid.
func characterCodec() *Codec {
	k := CodecOf(reflect.TypeFor[byte]())
	k.Name, k.Min, k.Max, k.Quoted = "character", '0', 'z', true
	return k
}

// Spelled returns k with cell n written as alphabet[n], or nil if k's cells
// cannot be characters.
func (k *Codec) Spelled(alphabet string) *Codec {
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
		s.Quoted = true
		s.encoding = cellByCell(
			func(p unsafe.Pointer, code int64) { k.Put(p, int64(alphabet[code])) },
			func(p unsafe.Pointer) int64 { return index(k.Get(p)) },
		)
	case trial.Text:
		text := textCodec(func(code int64) string { return alphabet[code : code+1] }, func(s string) int64 {
			if len(s) != 1 {
				return trial.Alien
			}
			return index(int64(s[0]))
		})
		s.encoding = text.encoding
	default:
		return nil
	}
	s.Class, s.Min, s.Max, s.Specials = trial.Signed, 0, int64(len(alphabet)-1), nil
	return &s
}

// At returns the address of cell i.
func (k *Codec) At(base unsafe.Pointer, i int) unsafe.Pointer { return unsafe.Add(base, i*k.Size) }

// Put stores a code as the cell at p.
func (k *Codec) Put(p unsafe.Pointer, code int64) { k.put(p, code) }

// Get returns the code of the cell at p.
func (k *Codec) Get(p unsafe.Pointer) int64 { return k.get(p) }

// Getting returns k with another way to read a cell.
func (k *Codec) Getting(get func(p unsafe.Pointer) int64) *Codec {
	other := *k
	other.encoding = cellByCell(k.put, get)
	return &other
}

// Write stores codes as consecutive cells.
func (k *Codec) Write(base unsafe.Pointer, codes []int64) { k.write(base, k.Size, codes) }

// Read appends the codes of n cells.
func (k *Codec) Read(codes []int64, base unsafe.Pointer, n int) []int64 {
	codes = slices.Grow(codes, n)[:len(codes)+n]
	k.read(base, k.Size, codes[len(codes)-n:])
	return codes
}

// Value returns code as a Go value.
func (k *Codec) Value(code int64) reflect.Value {
	v := reflect.New(k.Type)
	k.Put(v.UnsafePointer(), code)
	return v.Elem()
}

// Code returns the code of a Go value.
func (k *Codec) Code(v reflect.Value) int64 { return k.Get(AddressOf(v)) }

// AddressOf returns the address of a copy of v.
func AddressOf(v reflect.Value) unsafe.Pointer {
	p := reflect.New(v.Type())
	p.Elem().Set(v)
	return p.UnsafePointer()
}
