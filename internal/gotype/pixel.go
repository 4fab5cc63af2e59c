package gotype

import (
	"image"
	"image/color"
	"image/draw"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/gridlaw/gridlaw/internal/trial"
)

// A PixelFormat is one of the standard image types, and a way to label its pixels.
type PixelFormat struct {
	Type  reflect.Type
	Ratio image.YCbCrSubsampleRatio
	model model
	wide  bool // 16 bits a channel
	// Rare formats are not served by all code that takes any image, so it may refuse them.
	Rare bool
}

// A model is what the bytes of a pixel mean.
type model int

const (
	premultiplied model = iota
	straight
	grey
	paletted // an index into Palette
	luma     // the chroma has planes of its own
	cmyk
	alpha
)

var (
	imageType = reflect.TypeFor[image.Image]()
	yCbCrType = reflect.TypeFor[*image.YCbCr]()
)

var pixelFormats = []PixelFormat{
	{Type: reflect.TypeFor[*image.RGBA](), model: premultiplied},
	{Type: reflect.TypeFor[*image.NRGBA](), model: straight},
	{Type: reflect.TypeFor[*image.Gray](), model: grey},
	{Type: reflect.TypeFor[*image.Gray16](), model: grey, wide: true},
	{Type: reflect.TypeFor[*image.RGBA64](), model: premultiplied, wide: true},
	{Type: reflect.TypeFor[*image.NRGBA64](), model: straight, wide: true},
	{Type: reflect.TypeFor[*image.Paletted](), model: paletted},
	{Type: yCbCrType, model: luma},
	{Type: yCbCrType, model: luma, Rare: true, Ratio: image.YCbCrSubsampleRatio420},
	{Type: yCbCrType, model: luma, Rare: true, Ratio: image.YCbCrSubsampleRatio422},
	{Type: yCbCrType, model: luma, Rare: true, Ratio: image.YCbCrSubsampleRatio440},
	{Type: yCbCrType, model: luma, Rare: true, Ratio: image.YCbCrSubsampleRatio411},
	{Type: yCbCrType, model: luma, Rare: true, Ratio: image.YCbCrSubsampleRatio410},
	{Type: reflect.TypeFor[*image.CMYK](), model: cmyk, Rare: true},
	{Type: reflect.TypeFor[*image.Alpha](), model: alpha},
	{Type: reflect.TypeFor[*image.Alpha16](), model: alpha, wide: true},
}

func (p PixelFormat) name() string {
	if p.Subsampled() {
		return strings.Replace(p.Ratio.String(), "SubsampleRatio", "", 1)
	}
	return p.Type.Elem().Name()
}

// Subsampled reports whether neighbouring pixels share their chroma, so that a label alone does not settle a colour.
func (p PixelFormat) Subsampled() bool { return p.Ratio != image.YCbCrSubsampleRatio444 }

func (p PixelFormat) channels() int {
	if p.model == premultiplied || p.model == straight || p.model == cmyk {
		return 4
	}
	return 1
}

func (p PixelFormat) isGrey() bool { return p.model == grey || p.model == paletted }

// Writable reports whether a function has a way to write to such an image.
func (g Grid) Writable() bool {
	return g.Type == g.Format.Type || g.Format.Type.Implements(reflect.TypeFor[draw.Image]())
}

// Survives reports whether the labels can be told apart in another format. Code
// that takes any image and gives a grey one is for grey images.
func (g Grid) Survives(to PixelFormat) bool {
	from := g.Format
	if from.model == alpha || to.model == alpha {
		return from.model == to.model
	}
	return from.isGrey() || !to.isGrey() || g.Type == from.Type && to.model == grey
}

// ReturnsAs reports whether a result of type t can hold the labels.
func (g Grid) ReturnsAs(t reflect.Type) bool {
	i := slices.IndexFunc(pixelFormats, func(f PixelFormat) bool { return f.Type == t })
	return t.Implements(imageType) && (i < 0 || g.Survives(pixelFormats[i]))
}

// PaletteStep shuffles the palette: entry i is the grey i*PaletteStep, modulo 256.
const PaletteStep = 23

const paletteIndex = 167 // times PaletteStep is 1

func palette() color.Palette {
	p := make(color.Palette, 256)
	for i := range p {
		p[i] = color.Gray{Y: uint8(i * PaletteStep)}
	}
	return p
}

// Codes from these on are not opaque. Code 0 is transparent, so that a pixel left unset reads as 0.
const (
	translucentBlack  = 1 << 24
	translucentColour = 2 << 24
)

var translucentColours = []color.NRGBA{{200, 100, 50, 128}, {40, 250, 130, 64}, {255, 255, 255, 200}}

// The luma of label n is firstLuma + n*lumaStep, which puts the first labels where chroma has room.
const (
	firstLuma = 64
	lumaStep  = 5
	lumaLabel = 205 // times lumaStep is 1
)

// channelsOf spreads a code over the channels, so that even label 1 fills them all.
func (p PixelFormat) channelsOf(code int64) [4]byte {
	n := byte(code)
	ch := [4]byte{n, byte(code>>8) + 2*n, byte(code>>16) + 3*n, 255}
	switch {
	case p.model == paletted:
		return [4]byte{n * paletteIndex}
	case p.model == luma:
		return [4]byte{firstLuma + n*lumaStep}
	case p.model == cmyk && code < 256:
		ch[3] = n % 64
	case p.model == cmyk:
		ch[3] = 0 // black would merge neighbouring codes
	case code >= translucentColour && p.model == straight:
		c := translucentColours[n]
		return [4]byte{c.R, c.G, c.B, c.A}
	case code >= translucentColour:
		c := color.RGBAModel.Convert(translucentColours[n]).(color.RGBA)
		return [4]byte{c.R, c.G, c.B, c.A}
	case code == 0 || code > translucentBlack:
		return [4]byte{3: n}
	}
	return ch
}

// opaqueCode undoes channelsOf for an ordinary label.
func (p PixelFormat) opaqueCode(ch [4]byte) int64 {
	switch n := ch[0]; {
	case p.model == paletted:
		return int64(n * PaletteStep)
	case p.model == luma:
		return int64((n - firstLuma) * lumaLabel)
	case p.channels() == 1:
		return int64(n)
	default:
		return int64(n) | int64(ch[1]-2*n)<<8 | int64(ch[2]-3*n)<<16
	}
}

// widen gives a low byte that differs from the high one, so that losing it
// shows, and yet every way of narrowing to 8 bits gives the high byte back.
func (p PixelFormat) widen(high byte) uint16 {
	if !p.wide || high == 0 || high == 255 {
		return uint16(high) * 0x101
	}
	return uint16(high)*0x101 + 1
}

// bytesOf returns a pixel as it lies in memory.
func (p PixelFormat) bytesOf(code int64) (pix [8]byte) {
	ch := p.channelsOf(code)
	for i, high := range ch[:p.channels()] {
		if p.wide {
			pix[2*i], pix[2*i+1] = high, byte(p.widen(high))
		} else {
			pix[i] = high
		}
	}
	return pix
}

// codec reads back only opaque labels, as guard cells are. Results are read by their colours.
func (p PixelFormat) codec() *Codec {
	step := 1
	if p.wide {
		step = 2
	}
	size := p.channels() * step
	k := &Codec{Type: reflect.ArrayOf(size, reflect.TypeFor[byte]())}
	k.CellType = trial.CellType{Name: p.name(), Class: trial.Opaque, Size: size, Max: 255, Extra: p.Rare}
	if p.channels() == 4 {
		k.Max = translucentBlack - 1
	}
	if p.model == premultiplied || p.model == straight {
		k.Specials = []int64{translucentBlack, translucentBlack + 1, translucentBlack + 128}
		for i := range translucentColours {
			k.Specials = append(k.Specials, translucentColour+int64(i))
		}
	}
	put := func(at unsafe.Pointer, code int64) {
		pix := p.bytesOf(code)
		copy(unsafe.Slice((*byte)(at), size), pix[:])
	}
	get := func(at unsafe.Pointer) int64 {
		var pix [8]byte
		var high [4]byte
		copy(pix[:], unsafe.Slice((*byte)(at), size))
		for i := range high {
			high[i] = pix[i*step]
		}
		if code := p.opaqueCode(high); p.bytesOf(code) == pix {
			return code
		}
		return trial.Alien
	}
	k.encoding = cellByCell(put, get)
	return k
}
