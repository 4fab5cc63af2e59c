package foreign

import (
	"reflect"
	"slices"

	"github.com/gridlaw/gridlaw/internal/form"
	"github.com/gridlaw/gridlaw/internal/trial"
)

// hasOneStride reports whether the function takes two grids and one stride. Plans are then shown a second one.
func (b *binding) hasOneStride() bool {
	var grids, strides, others int
	for _, p := range b.params {
		switch {
		case p.Source != Planned:
		case p.storage() == form.Flat:
			grids++
		case form.NamesStride(p.Name):
			strides++
		default:
			others++
		}
	}
	return grids == 2 && strides == 1 && (others >= 2 || b.phantomSides() != nil)
}

func (b *binding) sharesStride() bool { return b.hasOneStride() && b.packed == "" }

// packings returns each grid that may have no stride. With "", both have one.
func (b *binding) packings() []form.Role {
	if !b.hasOneStride() {
		return []form.Role{""}
	}
	return []form.Role{"", form.Destination, form.Source}
}

var packedNotes = map[form.Role]string{
	form.Destination: "Its one stride serves only the source, so the destination's rows were packed",
	form.Source:      "Its one stride serves only the destination, so the source's rows were packed",
}

// padForOneStride makes a layout that one stride can describe.
func (b *binding) padForOneStride(c *trial.Case) {
	switch b.packed {
	case form.Source:
		c.Layout.Src.Pad = 0
	case form.Destination:
		c.Layout.Dst.Pad = 0
	default:
		c.Layout.Dst.Pad = max(c.Layout.Src.Pad+c.Cols-c.Want.Cols, 0)
	}
}

var strideOf = map[form.Role]form.Role{form.Source: form.SourceStride, form.Destination: form.DestinationStride}

// keepStride passes the stride of the grid that is not packed, whichever of the two the plan put first.
func (b *binding) keepStride(args []reflect.Value) {
	if b.packed == "" {
		return
	}
	phantom := len(b.planned())
	if at := slices.Index(b.plan.Params[:phantom], form.Param{Role: strideOf[b.packed]}); at >= 0 {
		args[at] = args[phantom].Convert(args[at].Type())
	}
}
