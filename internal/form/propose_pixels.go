package form

import (
	"cmp"
	"slices"

	"github.com/gridlaw/gridlaw/internal/trial"
)

// fixedPixels are tried on a function that is not told its channels. The
// narrowest comes first, since the engine measures a wrong function on the
// first that is wide enough for it.
var fixedPixels = []Pixels{
	{Packing: NV21}, {Packing: I420},
	{Packing: Interleaved, Channels: 2},
	{Packing: Interleaved, Channels: 3}, {Packing: Planar, Channels: 3},
	{Packing: Interleaved, Channels: 4},
	{Packing: Interleaved, Channels: 6},
	{Packing: Interleaved, Channels: 8},
}

// givenChannels are all tried on a function that is told its channels.
var givenChannels = []int{3, 4, 1, 2}

// EachChannelCount returns p once for each cell type that it is tried with.
func (p Plan) EachChannelCount() []Plan {
	if !p.Has(Channels) {
		return []Plan{p}
	}
	var plans []Plan
	for _, p.Pixels.Channels = range givenChannels {
		plans = append(plans, p)
	}
	return plans
}

// MovesCells reports whether the operation leaves each cell as it is.
func (p Plan) MovesCells() bool { return MovesCells(p.Contract) }

// MovesCells reports whether an operation could be done to pixels that it cannot read.
func MovesCells(c trial.Contract) bool {
	return c.Input == trial.AGrid && c.Result == trial.Cells && c.Alphabet == "" && !slices.Contains(c.Args, trial.Cell)
}

// withPixels returns the plans that keep a cell in one element, and then those
// that spread it. Names that promise channels or chroma leave out the former.
func (f Function) withPixels(plans []Plan) []Plan {
	var single, given, spread []Plan
	for _, p := range plans {
		if p.Has(Channels) {
			given = append(given, f.withGivenChannels(p)...)
		} else {
			single = append(single, p)
		}
	}
	if given != nil && slices.ContainsFunc(f.Params.List, func(p Parameter) bool { return isNamed(p.Name, depths) }) {
		return given
	}
	for _, inPixels := range []bool{false, true} {
		for _, x := range fixedPixels {
			x.PixelStrides = inPixels
			for _, p := range single {
				if p.takes(x) && f.mayBeNamedFor(x) {
					spread = append(spread, f.spread(p, x))
				}
			}
		}
	}
	if slices.ContainsFunc(spread, func(p Plan) bool { return p.Pixels.isFrame() }) && f.namesFrame() {
		single = nil
	}
	plans = slices.Concat(single, spread, given)
	if len(plans) > 0 && plans[0].Copies { // then the widest that agrees is the right one
		slices.SortStableFunc(plans, func(a, b Plan) int { return cmp.Compare(b.Pixels.size(), a.Pixels.size()) })
	}
	return plans
}

func (f Function) withGivenChannels(p Plan) (plans []Plan) {
	name := f.nameOf(p, Channels)
	for _, packing := range []Packing{Interleaved, Planar} {
		for _, bits := range []bool{false, true} {
			for _, inPixels := range []bool{false, true} {
				x := Pixels{Packing: packing, Channels: givenChannels[0], PixelStrides: inPixels, Bits: bits}
				if p.takes(x) && (!bits || packing == Interleaved && likeBits.MatchString(name)) {
					plans = append(plans, f.spread(p, x))
				}
			}
		}
	}
	return plans
}

// takes reports whether p's grids can hold such pixels.
func (p Plan) takes(x Pixels) bool {
	switch {
	case p.Storage != Flat, p.ColumnMajor, p.Built > 0, p.Size != Size{}, p.Computes && x.Packing != Interleaved:
		return false
	case p.Has(SourceStride):
		return x.Packing == Interleaved
	case x.isFrame() && len(p.Args) > 0: // an odd distance would split the blocks
		return false
	}
	return !x.PixelStrides
}

func (f Function) spread(p Plan, x Pixels) Plan {
	p.Pixels = x
	p.Guessed = p.Guessed || x.Packing == Planar
	if x.Packing == Interleaved && isRowLength(f.nameOf(p, Cols)) {
		p.Params = slices.Clone(p.Params)
		p.Params[slices.Index(p.Params, Param{Role: Cols})].Role = RowLength
	}
	return p
}

// nameOf returns the plain name of the parameter in that role, or "".
func (f Function) nameOf(p Plan, role Role) string {
	if i := slices.Index(p.Params, Param{Role: role}); i >= 0 && p.Built == 0 {
		return plain(f.Params.List[i].Name)
	}
	return ""
}

var (
	channelsName  = compile(`^(n|num|nb)?(channels?|chans?|components|comps?|bands)(count)?$|^(bpp|cn|nch)$|^(bytes|bits|samples)per(pixel|px|cell)$|^(pixel|pix|px|elem|element)(size|bytes|stride)$`)
	likeChannels  = compile(`^(|step|stride|ch)$`)
	mayBeChannels = compile(`^(c|nc|d|depth)$`) // or the third side of a volume
	likeBits      = compile(`bpp|bits|depth`)
	rowLengthName = compile(`stride|pitch|(row|line)(size|len|bytes)|bytesper(row|line)|widthinbytes`)

	frameName    = compile(`(?i)nv21|nv12|i420|yv12|yuv_?420_?(sp|p)?`)
	nv21Name     = compile(`(?i)nv21|nv12|420_?sp`)
	i420Name     = compile(`(?i)i420|yv12|420_?p($|[^l])`)
	onePlaneName = compile(`(?i:lum|gr[ae]y|plane|chroma|(^|_)y(_|$))|UV|VU|Y($|[^a-z])`)
)

// namesFrame reports whether the function's name promises a whole 4:2:0 frame.
func (f Function) namesFrame() bool {
	return frameName.MatchString(f.Name) && !onePlaneName.MatchString(frameName.ReplaceAllString(f.Name, "_"))
}

// mayBeNamedFor keeps a function that is named for one kind of frame from being given the other.
func (f Function) mayBeNamedFor(x Pixels) bool {
	nv21, i420 := nv21Name.MatchString(f.Name), i420Name.MatchString(f.Name)
	return !x.isFrame() || nv21 == i420 || nv21 == (x.Packing == NV21)
}
