package serve

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
	"reflect"
	"slices"
)

// A frame is a 4-byte length and one value. Numbers are varints, a slice, a map
// or a string follows its length, and a struct is a bit for each field that is
// not zero, then those fields. Both ends are built from this source, so a frame
// names nothing.

const (
	maxCells = 64 << 20
	maxFrame = 11 * maxCells // room for that many of any value
)

var errFrame = errors.New("the worker's message is garbled or too large")

// Append adds the frame of *v to b.
func Append[T any](b []byte, v *T) []byte {
	start := len(b)
	b = encode(append(b, 0, 0, 0, 0), reflect.ValueOf(v).Elem())
	binary.LittleEndian.PutUint32(b[start:], uint32(min(len(b)-start-4, maxFrame+1)))
	return b
}

func encode(b []byte, v reflect.Value) []byte {
	switch v.Kind() {
	case reflect.Bool:
		return b // it is written only if it is true
	case reflect.Float64:
		return binary.AppendUvarint(b, math.Float64bits(v.Float()))
	case reflect.String:
		return append(binary.AppendUvarint(b, uint64(v.Len())), v.String()...)
	case reflect.Slice:
		b = binary.AppendUvarint(b, uint64(v.Len()))
		if cells, ok := v.Addr().Interface().(*[]int64); ok {
			return appendCells(b, *cells)
		}
		for i := range v.Len() {
			b = encode(b, v.Index(i))
		}
		return b
	case reflect.Map:
		b = binary.AppendUvarint(b, uint64(v.Len()))
		for entry := v.MapRange(); entry.Next(); {
			b = encode(encode(b, entry.Key()), entry.Value())
		}
		return b
	case reflect.Struct:
		at := len(b)
		b = append(b, make([]byte, (v.NumField()+7)/8)...)
		for i := range v.NumField() {
			if field := v.Field(i); !field.IsZero() {
				b[at+i/8] |= 1 << (i % 8)
				b = encode(b, field)
			}
		}
		return b
	}
	if v.CanUint() {
		return binary.AppendUvarint(b, v.Uint())
	}
	return binary.AppendVarint(b, v.Int())
}

// A Decoder reads frames.
type Decoder struct {
	From io.Reader
	// Likely are cells that the next frame may hold. They are then not stored again.
	Likely []int64

	buffer, rest []byte
	short        bool
}

// Read stores the next frame in *v, which must be zero.
func Read[T any](d *Decoder, v *T) error {
	if err := d.fill(4); err != nil {
		return err
	}
	size := binary.LittleEndian.Uint32(d.rest)
	if size > maxFrame {
		return errFrame
	}
	if err := d.fill(int(size)); err != nil {
		return err
	}
	d.short = false
	d.decode(reflect.ValueOf(v).Elem())
	if d.short || len(d.rest) > 0 {
		return errFrame
	}
	return nil
}

func (d *Decoder) fill(n int) error {
	d.buffer = slices.Grow(d.buffer[:0], n)[:n]
	d.rest = d.buffer
	_, err := io.ReadFull(d.From, d.buffer)
	return err
}

func (d *Decoder) decode(v reflect.Value) {
	switch v.Kind() {
	case reflect.Bool:
		v.SetBool(true)
	case reflect.Float64:
		v.SetFloat(math.Float64frombits(d.unsigned()))
	case reflect.String:
		v.SetString(string(d.take(d.length())))
	case reflect.Slice:
		if cells, ok := v.Addr().Interface().(*[]int64); ok {
			*cells = d.cells()
			return
		}
		n := d.length()
		v.Set(reflect.MakeSlice(v.Type(), n, n))
		for i := range n {
			d.decode(v.Index(i))
		}
	case reflect.Map:
		v.Set(reflect.MakeMap(v.Type()))
		for range d.length() {
			key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
			d.decode(key)
			d.decode(value)
			v.SetMapIndex(key, value)
		}
	case reflect.Struct:
		present := d.take((v.NumField() + 7) / 8)
		for i := range min(v.NumField(), 8*len(present)) {
			if present[i/8]&(1<<(i%8)) != 0 {
				d.decode(v.Field(i))
			}
		}
	default:
		if v.CanUint() {
			v.SetUint(d.unsigned())
		} else {
			v.SetInt(d.signed())
		}
	}
}

func (d *Decoder) take(n int) []byte {
	if n > len(d.rest) {
		d.short, n = true, 0
	}
	taken := d.rest[:n]
	d.rest = d.rest[n:]
	return taken
}

// length reads a count of things, each of which takes at least a byte.
func (d *Decoder) length() int {
	n := d.unsigned()
	if n > uint64(len(d.rest)) {
		d.short, n = true, 0
	}
	return int(n)
}

func (d *Decoder) unsigned() uint64 {
	x, n := binary.Uvarint(d.rest)
	if n <= 0 {
		d.short, n = true, 0
	}
	d.rest = d.rest[n:]
	return x
}

func (d *Decoder) signed() int64 {
	x := d.unsigned()
	return int64(x>>1) ^ -int64(x&1)
}
