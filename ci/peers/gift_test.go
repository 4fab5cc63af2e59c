package peers

import (
	"image"
	"image/color"
	"image/draw"
	"testing"

	"github.com/disintegration/gift"

	"github.com/gridlaw/gridlaw/props"
)

func drawn(f gift.Filter) func(dst draw.Image, src image.Image) { return gift.New(f).Draw }

func giftRotate(degrees float32) gift.Filter {
	return gift.Rotate(degrees, color.Transparent, gift.NearestNeighborInterpolation)
}

func TestGift(t *testing.T) {
	allRight(t, []props.Subject{
		{Name: "FlipHorizontal", Op: props.FlipLR, Func: drawn(gift.FlipHorizontal())},
		{Name: "FlipVertical", Op: props.FlipUD, Func: drawn(gift.FlipVertical())},
		{Name: "Transpose", Op: props.Transpose, Func: drawn(gift.Transpose())},
		{Name: "Rotate90", Op: props.RotateCCW, Func: drawn(gift.Rotate90())},
		{Name: "Rotate180", Op: props.Rotate180, Func: drawn(gift.Rotate180())},
		{Name: "Rotate270", Op: props.RotateCW, Func: drawn(gift.Rotate270())},
	})
	allRight(t, []props.Subject{
		{
			Name: "Transverse, dense", Op: props.AntiTranspose, Func: drawn(gift.Transverse()),
			Options: []props.Option{props.Within(props.Domain{Dense: true})},
		},
		{Name: "Rotate(90)", Op: props.RotateCCW, Func: drawn(giftRotate(90))},
		{Name: "Rotate(180)", Op: props.Rotate180, Func: drawn(giftRotate(180))},
		{Name: "Rotate(270)", Op: props.RotateCW, Func: drawn(giftRotate(270))},
	}, props.Quick())
}

func TestGiftTransverse(t *testing.T) {
	dst := image.NewRGBA(image.Rect(1, 0, 2, 1))
	gift.New(gift.Transverse()).Draw(dst, picture([][]uint8{{1}}))
	allWrong(t, []fault{{
		name: "Draw", op: props.AntiTranspose, fn: drawn(gift.Transverse()), token: "1x1:1+dst.x=1",
		direct: dst, gives: "[[0]]", // not [[1]]
	}})
}
