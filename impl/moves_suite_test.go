package impl_test

import (
	"testing"

	"github.com/gridlaw/gridlaw/fuzz"
	"github.com/gridlaw/gridlaw/impl"
	"github.com/gridlaw/gridlaw/props"
)

// The suite checks impl at the real sizes elsewhere. Here it meets tiny tiles
// and panels, so that its small grids cross every branch of every scheme.
var smallGrids = props.Within(props.Domain{MaxRows: 100, MaxCols: 100})

// flatOrient returns Orient as a function of the suite's flat form.
func flatOrient[T any](cells []T, rows, cols, tag int) error {
	g, err := impl.Wrap(cells, rows, cols)
	if err != nil {
		return err
	}
	return g.Orient(tag)
}

// Orient's tags are the eight symmetries, which are all that tuning affects.
var flatOrients = []any{flatOrient[uint32], flatOrient[uint8], flatOrient[uint16], flatOrient[[3]byte], flatOrient[float64], flatOrient[string]}

func TestSuitePassesTinyTiles(t *testing.T) {
	for _, name := range []string{"cells", "panels", "bands"} {
		t.Run(name, func(t *testing.T) {
			impl.Tune(t, name)
			props.Check(t, props.Orient, flatOrients, props.Quick(), props.Strict(), smallGrids)
		})
	}
}

func FuzzTinyPanels(f *testing.F) {
	impl.Tune(f, "panels")
	fuzz.Check(f, props.Orient, flatOrients, smallGrids)
}

func FuzzTinyBands(f *testing.F) {
	impl.Tune(f, "bands")
	fuzz.Check(f, props.Orient, flatOrients, smallGrids)
}
