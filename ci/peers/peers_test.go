// Package peers checks other people's libraries through gridlaw's public API
// alone. They were written independently of the spec, so each agreement checks
// the spec too. docs/findings.md records the results.
package peers

import (
	"fmt"
	"image"
	"image/color"
	"testing"

	"github.com/gridlaw/gridlaw/props"
)

// allRight checks functions that have no known fault.
func allRight(t *testing.T, subjects []props.Subject, options ...props.Option) {
	for _, s := range subjects {
		t.Run(s.Name, func(t *testing.T) {
			t.Parallel()
			props.Check(t, s.Op, s.Func, append(s.Options, options...)...)
		})
	}
}

// A fault is a function that the suite must catch with no hint.
type fault struct {
	name  string
	op    props.Op
	fn    any
	token string // the smallest case

	direct image.Image // the library's result for such a case, with no suite in between
	gives  string      // its greys, which are wrong
}

func allWrong(t *testing.T, faults []fault) {
	for _, f := range faults {
		t.Run(f.name, func(t *testing.T) {
			t.Parallel()
			r, err := props.Verify(t.Context(), f.op, f.fn)
			if t.Logf("\n%s", r); err != nil || r.Verdict != props.Fail {
				t.Fatalf("the fault was missed; error: %v", err)
			}
			if len(r.Findings) != 1 || r.Findings[0].Token != f.token {
				t.Errorf("want one finding, shrunk to %s", f.token)
			}
			if got := fmt.Sprint(greys(f.direct)); got != f.gives {
				t.Errorf("a direct call gives %s, not %s", got, f.gives)
			}
		})
	}
}

func picture(greys [][]uint8) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, len(greys[0]), len(greys)))
	for y, row := range greys {
		for x, grey := range row {
			img.Set(x, y, color.Gray{Y: grey})
		}
	}
	return img
}

func greys(img image.Image) [][]uint8 {
	var rows [][]uint8
	for y := img.Bounds().Min.Y; y < img.Bounds().Max.Y; y++ {
		var row []uint8
		for x := img.Bounds().Min.X; x < img.Bounds().Max.X; x++ {
			row = append(row, color.GrayModel.Convert(img.At(x, y)).(color.Gray).Y)
		}
		rows = append(rows, row)
	}
	return rows
}
