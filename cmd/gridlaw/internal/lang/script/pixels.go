package script

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/protocol"
	"github.com/gridlaw/gridlaw/internal/form"
	"github.com/gridlaw/gridlaw/internal/trial"
)

var sampleTypes = []trial.CellType{trial.IntType("uint8", 1, false)}

// pictureChannels are tried where nothing gives their number.
var pictureChannels = []int{3, 4}

var namesImageData = regexp.MustCompile(`(?i)\b(image|img)_?data\b`)

// pictures returns the holders of pixels that know their own sides.
func (fn *function) pictures() (all []container) {
	add := func(h holder) {
		h.proof, h.orders = storedOnly, []bool{false}
		all = append(all, container{types: sampleTypes, holder: &h})
	}
	if fn.ImageData && strings.Contains(fn.source, "data") {
		view := protocol.View{Rows: "height", Cols: "width", Cells: "data"}
		counts := []int{4, 3, 1}
		if namesImageData.MatchString(fn.text + fn.annotations()) {
			counts = counts[:1] // or code that forgets the channels would pass on grey
		}
		for _, channels := range counts {
			add(holder{field: "data", store: store{layout: oneList, as: protocol.ByteArray}, view: view, channels: channels})
		}
		add(holder{field: "data", store: store{layout: oneList, as: protocol.Bytes}, view: view, channels: 4})
	}
	if len(fn.Params) > 0 && slices.Contains(fn.Objects, fn.Params[0]) {
		return all // it would do nothing to lists, in silence
	}
	for _, channels := range pictureChannels {
		if fn.mayUseArrays {
			add(holder{store: store{layout: pixelLines, as: protocol.Array, cellType: "uint8"}, channels: channels})
		}
		add(holder{store: store{layout: pixelLines}, channels: channels})
	}
	return all
}

// withPixels returns the classes that store whatever they are given, with pixels for their cells.
func withPixels(learnt []container) (all []container) {
	for _, c := range learnt {
		h := *c.holder
		takesAnyCells := h.proof == storedOnly && h.field == "" && !h.turned && c.types[0].Class == trial.Signed && c.types[0].Max > 1
		if !takesAnyCells || h.orders[0] {
			continue
		}
		if h.store.layout == lines {
			h.store.layout = pixelLines
		}
		for _, channels := range pictureChannels {
			spread := h
			spread.channels, spread.orders = channels, []bool{false}
			c.types, c.holder = sampleTypes, &spread
			all = append(all, c)
		}
	}
	return all
}

// pictureClasses returns the ways to keep pixels in a class that, told its sides, makes room for their samples.
func (l *learner) pictureClasses() (all []container) {
	sized := container{types: sampleTypes}
	for _, m := range l.makers() {
		for _, roles := range m.arrangements() {
			h := holder{class: l.class, maker: m, roles: roles, proof: storedOnly, orders: []bool{false}}
			if h.makerTakes(form.Source) || !h.makerTakes(form.Cols) {
				continue
			}
			empty, _ := l.members(sized, h, nil) // it has none if the maker refuses
			g := sized.labelled()[0]
			h.view = empty.view(g.Rows, g.Cols)
			for _, path := range empty.lists() {
				v, _ := empty.shapeOf(path)
				h.field, h.view.Cells, h.channels = path, path, len(v.Cells)/g.Span()
				h.store = store{layout: oneList, as: empty[path].As, cellType: empty[path].Type}
				holdsSamples := v.Flat && len(v.Cells)%g.Span() == 0 && slices.Contains(pictureChannels, h.channels)
				if holdsSamples && axisOf(h.view.Rows) > 0 && h.obeys(l.c.Grid) {
					found := h
					all = append(all, container{types: sampleTypes, holder: &found})
				}
			}
		}
	}
	return all
}

// byteContainers returns the ways to keep flat samples, other than a list.
func byteContainers() (all []container) {
	for _, as := range []protocol.Kind{protocol.ByteArray, protocol.Bytes} {
		all = append(all, container{types: sampleTypes, holder: &holder{store: store{layout: oneList, as: as}}})
	}
	return all
}

// cellTypes returns the types that the engine sees. Those of the container are of samples, if there are pixels.
func (k *caller) cellTypes() (types []trial.CellType) {
	if !k.HasPixels() {
		return k.types
	}
	for _, p := range k.EachChannelCount() {
		t, _ := p.CellType(sampleTypes[0])
		types = append(types, t)
	}
	return types
}

// forCase returns the caller with as many channels as the case has.
func (k *caller) forCase(c trial.Case) *caller {
	if !k.Has(form.Channels) || c.Type == "" {
		return k
	}
	fitted := *k
	fitted.Plan = k.EachChannelCount()[slices.IndexFunc(k.cellTypes(), func(t trial.CellType) bool { return t.Name == c.Type })]
	return &fitted
}

// upright reads a stored result, and keeps the shape that lines of pixels have.
func (k *caller) upright(stored trial.Value, c trial.Case) trial.Value {
	v := k.Upright(stored, c)
	if k.HasPixels() && k.Storage == form.Nested && !stored.Flat && stored.Rows > 0 && len(v.Cells)%stored.Rows == 0 {
		v.Rows, v.Cols, v.Flat = stored.Rows, len(v.Cells)/stored.Rows, false
	}
	return v
}
