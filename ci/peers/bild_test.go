package peers

import (
	"image"
	"image/color"
	"testing"

	"github.com/anthonynsimon/bild/paint"
	"github.com/anthonynsimon/bild/transform"

	"github.com/gridlaw/gridlaw/props"
)

func bildRotate(degrees float64) func(image.Image) *image.RGBA {
	return func(img image.Image) *image.RGBA {
		return transform.Rotate(img, degrees, &transform.RotationOptions{ResizeBounds: true})
	}
}

func bildFill(img image.Image, r, c int, colour color.Color) *image.RGBA {
	return paint.FloodFill(img, img.Bounds().Min.Add(image.Pt(c, r)), colour, 0)
}

// pixel returns an image that is the one pixel (x, y), of grey 1.
func pixel(x, y int) image.Image {
	img := image.NewRGBA(image.Rect(x, y, x+1, y+1))
	img.Set(x, y, color.Gray{Y: 1})
	return img
}

func TestBild(t *testing.T) {
	leftColumn := picture([][]uint8{{1, 2}, {3, 4}}).SubImage(image.Rect(0, 0, 1, 2))
	allWrong(t, []fault{
		{
			name: "FlipH", op: props.FlipLR, fn: transform.FlipH, token: "2x1:1,2+src.pad=1",
			direct: transform.FlipH(leftColumn), gives: "[[1] [2]]", // not [[1] [3]]
		},
		{
			name: "FlipV", op: props.FlipUD, fn: transform.FlipV, token: "2x1:1,2+src.pad=1",
			direct: transform.FlipV(leftColumn), gives: "[[2] [1]]", // not [[3] [1]]
		},
		{
			name: "Rotate(90)", op: props.RotateCW, fn: bildRotate(90), token: "1x2:1,2",
			direct: bildRotate(90)(picture([][]uint8{{1, 2}})), gives: "[[0] [0]]", // not [[1] [2]]
		},
		{
			name: "Rotate(180)", op: props.Rotate180, fn: bildRotate(180), token: "1x1:1+src.x=1",
			direct: bildRotate(180)(pixel(1, 0)), gives: "[[0]]", // not [[1]]
		},
		{
			name: "Rotate(270)", op: props.RotateCCW, fn: bildRotate(270), token: "2x1:1,2",
			direct: bildRotate(270)(picture([][]uint8{{1}, {2}})), gives: "[[0 0]]", // not [[1 2]]
		},
		{
			name: "FloodFill", op: props.FloodFill, fn: bildFill, token: "2x2:0,1,1,0+args=0,0,1",
			direct: paint.FloodFill(picture([][]uint8{{0, 1}, {1, 0}}), image.Pt(0, 0), color.Gray{Y: 1}, 0),
			gives:  "[[1 1] [1 1]]", // not [[1 1] [1 0]]
		},
	})
}

// Each report says within which limits the function was right. They must hold.
func TestBildWithinItsLimits(t *testing.T) {
	allRight(t, []props.Subject{
		{Name: "FlipH", Op: props.FlipLR, Func: transform.FlipH},
		{Name: "FlipV", Op: props.FlipUD, Func: transform.FlipV},
		{Name: "Rotate(180)", Op: props.Rotate180, Func: bildRotate(180)},
	}, props.Quick(), props.Within(props.Domain{Dense: true}))
}

// The fill leaks through a corner, but is not a fill with eight neighbours either.
func TestBildFillIsNotEightWay(t *testing.T) {
	allWrong(t, []fault{{
		name: "FloodFill", op: props.FloodFill.With(props.EightWay), fn: bildFill, token: "2x3:0,0,1,1,0,0+args=0,2,0",
		direct: paint.FloodFill(picture([][]uint8{{0, 0, 1}, {1, 0, 0}}), image.Pt(2, 0), color.Gray{}, 0),
		gives:  "[[0 0 0] [0 0 0]]", // not [[0 0 0] [1 0 0]]
	}})
}
