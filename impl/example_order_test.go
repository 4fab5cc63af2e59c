package impl_test

import (
	"fmt"

	"github.com/gridlaw/gridlaw/impl"
)

func ExampleRowMajor() {
	for r, c := range impl.RowMajor(2, 3) {
		fmt.Printf("(%d,%d) ", r, c)
	}
	// Output: (0,0) (0,1) (0,2) (1,0) (1,1) (1,2)
}

func ExampleColMajor() {
	for r, c := range impl.ColMajor(2, 3) {
		fmt.Printf("(%d,%d) ", r, c)
	}
	// Output: (0,0) (1,0) (0,1) (1,1) (0,2) (1,2)
}

func ExampleSnake() {
	for r, c := range impl.Snake(2, 3) {
		fmt.Printf("(%d,%d) ", r, c)
	}
	// Output: (0,0) (0,1) (0,2) (1,2) (1,1) (1,0)
}

func ExampleSpiral() {
	for r, c := range impl.Spiral(2, 3, impl.CounterClockwise) {
		fmt.Printf("(%d,%d) ", r, c)
	}
	// Output: (0,0) (1,0) (1,1) (1,2) (0,2) (0,1)
}

func ExampleDiagonals() {
	for r, c := range impl.Diagonals(2, 3) {
		fmt.Printf("(%d,%d) ", r, c)
	}
	// Output: (0,2) (0,1) (1,2) (0,0) (1,1) (1,0)
}

func ExampleAntiDiagonals() {
	for r, c := range impl.AntiDiagonals(2, 3, impl.FromBottom) {
		fmt.Printf("(%d,%d) ", r, c)
	}
	// Output: (0,0) (1,0) (0,1) (1,1) (0,2) (1,2)
}

func ExampleZigzag() {
	for r, c := range impl.Zigzag(2, 3) {
		fmt.Printf("(%d,%d) ", r, c)
	}
	// Output: (0,0) (0,1) (1,0) (1,1) (0,2) (1,2)
}

func ExampleRings() {
	for layer, p := range impl.Rings(3, 4) {
		if layer == 1 {
			fmt.Println(p)
		}
	}
	// Output:
	// {1 1}
	// {1 2}
}

func ExampleAppendRowMajor() {
	g, _ := impl.Wrap([]int{
		1, 2, 3,
		4, 5, 6,
	}, 2, 3)
	fmt.Println(impl.AppendRowMajor(nil, g))
	// Output: [1 2 3 4 5 6]
}

func ExampleAppendColMajor() {
	g, _ := impl.Wrap([]int{
		1, 2, 3,
		4, 5, 6,
	}, 2, 3)
	fmt.Println(impl.AppendColMajor(nil, g))
	// Output: [1 4 2 5 3 6]
}

func ExampleAppendSnake() {
	g, _ := impl.Wrap([]int{
		1, 2, 3,
		4, 5, 6,
	}, 2, 3)
	fmt.Println(impl.AppendSnake(nil, g))
	// Output: [1 2 3 6 5 4]
}

func ExampleAppendSpiral() {
	g, _ := impl.Wrap([]int{
		1, 2, 3,
		4, 5, 6,
	}, 2, 3)
	fmt.Println(impl.AppendSpiral(nil, g, impl.CounterClockwise))
	// Output: [1 4 5 6 3 2]
}

func ExampleAppendDiagonals() {
	g, _ := impl.Wrap([]int{
		1, 2, 3,
		4, 5, 6,
	}, 2, 3)
	fmt.Println(impl.AppendDiagonals(nil, g))
	// Output: [3 2 6 1 5 4]
}

func ExampleAppendAntiDiagonals() {
	g, _ := impl.Wrap([]int{
		1, 2, 3,
		4, 5, 6,
	}, 2, 3)
	fmt.Println(impl.AppendAntiDiagonals(nil, g, impl.FromBottom))
	// Output: [1 4 2 5 3 6]
}

func ExampleAppendZigzag() {
	g, _ := impl.Wrap([]int{
		1, 2, 3,
		4, 5, 6,
	}, 2, 3)
	fmt.Println(impl.AppendZigzag(nil, g))
	// Output: [1 2 4 5 3 6]
}

func ExampleAppendRings() {
	g, _ := impl.Wrap([]int{
		1, 2, 3,
		4, 5, 6,
		7, 8, 9,
	}, 3, 3)
	fmt.Println(impl.AppendRings(nil, g))
	// Output: [[1 2 3 6 9 8 7 4] [5]]
}

func ExampleSpiralFill() {
	g, _ := impl.Wrap(make([]int, 9), 3, 3)
	impl.SpiralFill(g)
	fmt.Println(g.Cells())
	// Output: [1 2 3 8 9 4 7 6 5]
}

func ExampleSnakeFill() {
	g, _ := impl.Wrap(make([]int, 9), 3, 3)
	impl.SnakeFill(g)
	fmt.Println(g.Cells())
	// Output: [1 2 3 6 5 4 7 8 9]
}

func ExampleFlatIndex() {
	fmt.Println(impl.FlatIndex(1, 2, 3, 4))
	fmt.Println(impl.FlatIndex(1, 4, 3, 4))
	// Output:
	// 6 true
	// -1 false
}

func ExamplePointAt() {
	fmt.Println(impl.PointAt(6, 3, 4))
	// Output: {1 2} true
}

func ExampleNeighbors() {
	for r, c := range impl.Neighbors(0, 0, 3, 3, impl.Wrapping) {
		fmt.Printf("(%d,%d) ", r, c)
	}
	// Output: (2,0) (0,2) (0,1) (1,0)
}
