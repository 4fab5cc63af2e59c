package spec

// Number is the constraint on cells that are counted or added.
type Number interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 |
		~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr |
		~float32 | ~float64
}

// digits reads a grid of digits from 0 to most. A digit is a number or its
// character, and '.' is 0. The characters are 46 and up, so no cell has two
// readings.
func digits[T Number](g Grid[T], most int) Grid[int] {
	return Build(g.rows, g.cols, func(r, c int) int {
		v := g.at(Point{r, c})
		for d := range most + 1 {
			if v == T(d) || v == T('0'+d) {
				return d
			}
		}
		if v != '.' {
			refuse("cell (%d,%d) is %v: use the numbers 0 to %d, or the characters '0' to '%[4]d' and '.'", r, c, v, most)
		}
		return 0
	})
}

// bits reads a grid of 0s and 1s.
func bits[T Number](g Grid[T]) Grid[int] { return digits(g, 1) }
