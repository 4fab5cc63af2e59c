package impl_test

import (
	"fmt"
	"slices"

	"github.com/gridlaw/gridlaw/impl"
)

func ExampleSetZeroes() {
	g, _ := impl.Wrap([]int{
		1, 2, 3,
		4, 0, 6,
		7, 8, 9,
	}, 3, 3)
	impl.SetZeroes(g)
	for row := range slices.Chunk(g.Cells(), g.Cols()) {
		fmt.Println(row)
	}
	// Output:
	// [1 0 3]
	// [0 0 0]
	// [7 0 9]
}

func ExampleLife() {
	g, _ := impl.Wrap([]int{
		0, 1, 0,
		0, 1, 0,
		0, 1, 0,
	}, 3, 3)
	impl.Life(g)
	for row := range slices.Chunk(g.Cells(), g.Cols()) {
		fmt.Println(row)
	}
	// Output:
	// [0 0 0]
	// [1 1 1]
	// [0 0 0]
}

func ExampleLifeInCells() {
	g, _ := impl.Wrap([]int{
		0, 1, 0,
		0, 1, 0,
		0, 1, 0,
	}, 3, 3)
	impl.LifeInCells(g, impl.Wrapping)
	for row := range slices.Chunk(g.Cells(), g.Cols()) {
		fmt.Println(row)
	}
	// Output:
	// [1 1 1]
	// [1 1 1]
	// [1 1 1]
}

func ExampleLifeStream() {
	rows := [][]int{{0, 1, 0}, {0, 1, 0}, {0, 1, 0}}
	for row, err := range impl.LifeStream(slices.Values(rows)) {
		fmt.Println(row, err)
	}
	// Output:
	// [0 0 0] <nil>
	// [1 1 1] <nil>
	// [0 0 0] <nil>
}

func ExampleLifeSparse() {
	blinker := []impl.Point{{Row: 0, Col: -1}, {Row: 0, Col: 0}, {Row: 0, Col: 1}}
	fmt.Println(impl.LifeSparse(blinker))
	// Output: [{-1 0} {0 0} {1 0}]
}

func ExampleFloodFill() {
	g, _ := impl.Wrap([]int{
		1, 1, 2,
		1, 2, 1,
	}, 2, 3)
	impl.FloodFill(g, 0, 0, 9)
	for row := range slices.Chunk(g.Cells(), g.Cols()) {
		fmt.Println(row)
	}
	// Output:
	// [9 9 2]
	// [9 2 1]
}
