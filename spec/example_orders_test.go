package spec_test

import (
	"fmt"

	"github.com/gridlaw/gridlaw/spec"
)

func ExampleRead() {
	g, _ := spec.FromRows([][]int{
		{1, 2, 3},
		{4, 5, 6},
	})
	fmt.Println(spec.Read(g, spec.Spiral(2, 3)))
	// Output: [1 2 3 6 5 4]
}

func ExampleRowMajor() {
	fmt.Println(spec.RowMajor(2, 2))
	// Output: [{0 0} {0 1} {1 0} {1 1}]
}

func ExampleColMajor() {
	fmt.Println(spec.ColMajor(2, 2))
	// Output: [{0 0} {1 0} {0 1} {1 1}]
}

func ExampleSnake() {
	g, _ := spec.FromRows([][]int{
		{1, 2, 3},
		{4, 5, 6},
		{7, 8, 9},
	})
	fmt.Println(spec.Read(g, spec.Snake(3, 3)))
	// Output: [1 2 3 6 5 4 7 8 9]
}

func ExampleSpiral() {
	g, _ := spec.FromRows([][]int{
		{1, 2, 3},
		{4, 5, 6},
		{7, 8, 9},
	})
	fmt.Println(spec.Read(g, spec.Spiral(3, 3)))
	fmt.Println(spec.Read(g, spec.Spiral(3, 3, spec.CounterClockwise)))
	// Output:
	// [1 2 3 6 9 8 7 4 5]
	// [1 4 7 8 9 6 3 2 5]
}

func ExampleZigzag() {
	g, _ := spec.FromRows([][]int{
		{1, 2, 3},
		{4, 5, 6},
		{7, 8, 9},
	})
	fmt.Println(spec.Read(g, spec.Zigzag(3, 3)))
	fmt.Println(spec.Read(g, spec.Zigzag(3, 3, spec.DownFirst)))
	// Output:
	// [1 2 4 7 5 3 6 8 9]
	// [1 4 2 3 5 7 8 6 9]
}

func ExampleRings() {
	g, _ := spec.FromRows([][]int{
		{1, 2, 3},
		{4, 5, 6},
		{7, 8, 9},
	})
	for _, ring := range spec.Rings(3, 3) {
		fmt.Println(spec.Read(g, ring))
	}
	// Output:
	// [1 2 3 6 9 8 7 4]
	// [5]
}

func ExampleDiagonals() {
	g, _ := spec.FromRows([][]int{
		{1, 2, 3},
		{4, 5, 6},
	})
	for _, line := range spec.Diagonals(2, 3) {
		fmt.Println(spec.Read(g, line))
	}
	// Output:
	// [3]
	// [2 6]
	// [1 5]
	// [4]
}

func ExampleAntiDiagonals() {
	g, _ := spec.FromRows([][]int{
		{1, 2, 3},
		{4, 5, 6},
	})
	for _, line := range spec.AntiDiagonals(2, 3, spec.FromBottom) {
		fmt.Println(spec.Read(g, line))
	}
	// Output:
	// [1]
	// [4 2]
	// [5 3]
	// [6]
}

func ExampleSpiralFill() {
	fmt.Println(spec.SpiralFill(3, 3))
	// Output:
	// 1 2 3
	// 8 9 4
	// 7 6 5
}

func ExampleSnakeFill() {
	fmt.Println(spec.SnakeFill(3, 3))
	// Output:
	// 1 2 3
	// 6 5 4
	// 7 8 9
}

func ExampleFlatIndex() {
	fmt.Println(spec.FlatIndex(1, 2, 3, 4))
	fmt.Println(spec.FlatIndex(0, 4, 3, 4))
	// Output:
	// 6 true
	// -1 false
}

func ExamplePointAt() {
	fmt.Println(spec.PointAt(6, 3, 4))
	// Output: {1 2} true
}

func ExampleNeighbors() {
	fmt.Println(spec.Neighbors(0, 0, 3, 3))
	fmt.Println(spec.Neighbors(0, 0, 3, 3, spec.Wrapping))
	// Output:
	// [{0 1} {1 0}]
	// [{0 1} {0 2} {1 0} {2 0}]
}

func ExampleNeighbors3D() {
	fmt.Println(spec.Neighbors3D(spec.Point3{Layer: 1}, 2, 2, 2))
	// Output: [{0 0 0} {1 0 1} {1 1 0}]
}
