package impl_test

import (
	"fmt"

	"github.com/gridlaw/gridlaw/impl"
)

func ExampleGrid() {
	g, _ := impl.Wrap([]int{1, 2, 3, 4, 5, 6}, 2, 3)
	g.Set(0, 1, 20)
	fmt.Println(g.Rows(), g.Cols(), g.At(1, 0), g.Cells())
	// Output: 2 3 4 [1 20 3 4 5 6]
}

func ExampleGrid_View() {
	g, _ := impl.Wrap([]int{1, 2, 3, 4, 5, 6}, 2, 3)
	v := g.View()
	g.Set(1, 2, 60)
	fmt.Println(v.At(1, 2))
	// Output: 60
}

func ExampleView_Transposed() {
	g, _ := impl.Wrap([]int{1, 2, 3, 4, 5, 6}, 2, 3)
	v := g.View().Transposed()
	fmt.Println(v.At(0, 0), v.At(0, 1))
	// Output: 1 4
}

func ExampleView_AntiTransposed() {
	g, _ := impl.Wrap([]int{1, 2, 3, 4, 5, 6}, 2, 3)
	v := g.View().AntiTransposed()
	fmt.Println(v.At(0, 0), v.At(0, 1))
	// Output: 6 3
}

func ExampleView_RotatedCW() {
	g, _ := impl.Wrap([]int{1, 2, 3, 4, 5, 6}, 2, 3)
	v := g.View().RotatedCW()
	fmt.Println(v.At(0, 0), v.At(0, 1))
	// Output: 4 1
}

func ExampleView_RotatedCCW() {
	g, _ := impl.Wrap([]int{1, 2, 3, 4, 5, 6}, 2, 3)
	v := g.View().RotatedCCW()
	fmt.Println(v.At(0, 0), v.At(0, 1))
	// Output: 3 6
}

func ExampleView_Rotated180() {
	g, _ := impl.Wrap([]int{1, 2, 3, 4, 5, 6}, 2, 3)
	v := g.View().Rotated180()
	fmt.Println(v.At(0, 0), v.At(0, 1))
	// Output: 6 5
}

func ExampleView_FlippedLR() {
	g, _ := impl.Wrap([]int{1, 2, 3, 4, 5, 6}, 2, 3)
	v := g.View().FlippedLR()
	fmt.Println(v.At(0, 0), v.At(0, 1))
	// Output: 3 2
}

func ExampleView_FlippedUD() {
	g, _ := impl.Wrap([]int{1, 2, 3, 4, 5, 6}, 2, 3)
	v := g.View().FlippedUD()
	fmt.Println(v.At(0, 0), v.At(0, 1))
	// Output: 4 5
}

func ExampleView_FlipLR() {
	cells := []byte("abc..def")
	v, _ := impl.WrapStrided(cells, 2, 3, 5)
	v.FlipLR()
	fmt.Println(string(cells))
	// Output: cba..fed
}

func ExampleView_Rotate180() {
	cells := []byte("abc..def")
	v, _ := impl.WrapStrided(cells, 2, 3, 5)
	v.Rotate180()
	fmt.Println(string(cells))
	// Output: fed..cba
}

func ExampleView_FlipUD() {
	cells := []byte("abc..def")
	v, _ := impl.WrapStrided(cells, 2, 3, 5)
	v.FlipUD()
	fmt.Println(string(cells))
	// Output: def..abc
}

func ExampleView_Roll() {
	cells := []byte("abc..def")
	v, _ := impl.WrapStrided(cells, 2, 3, 5)
	v.Roll(0, 1)
	fmt.Println(string(cells))
	// Output: cab..fde
}

func ExampleView_Shift() {
	cells := []byte("abc..def")
	v, _ := impl.WrapStrided(cells, 2, 3, 5)
	v.Shift(1)
	fmt.Println(string(cells))
	// Output: fab..cde
}

func ExampleView_RotateRings() {
	cells := []byte("abc..def")
	v, _ := impl.WrapStrided(cells, 2, 3, 5)
	v.RotateRings(1)
	fmt.Println(string(cells))
	// Output: dab..efc
}
