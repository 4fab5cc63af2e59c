package catalog

import (
	"strings"

	"github.com/gridlaw/gridlaw/internal/op"
)

// usualNames are what people call each operation: names that promise it, then
// names that hint at it. Names are separated by commas, and their words by spaces.
var usualNames = map[string][2]string{
	"transpose":      {"", "transpose, transposed"},
	"anti-transpose": {"anti transpose, antitranspose, transverse", ""},
	"flip-lr":        {"flip lr, fliplr, flip left right", "flip, mirror, flip h, flip horizontal, reflect"},
	"flip-ud":        {"flip ud, flipud, flip top bottom", "flip, mirror, flip v, flip vertical, reflect"},
	"rotate-cw":      {"rotate cw, rotate clockwise", "rotate, rot, turn"},
	"rotate-ccw":     {"rotate ccw, rotate counter clockwise, rotate counterclockwise, rotate anticlockwise", "rotate, rot, turn"},
	"rotate-180":     {"rotate 180", "rotate, half turn"},
	"orient":         {"", "orient, orientation, exif"},
	"roll":           {"", "roll"},
	"shift":          {"shift grid", "shift"},
	"rotate-rings":   {"rotate rings", "rotate grid, rotate layers"},
	"row-major":      {"row major", "flatten"},
	"col-major":      {"col major, column major", ""},
	"spiral":         {"spiral order", "spiral"},
	"snake":          {"", "snake, boustrophedon, zigzag"},
	"diagonals":      {"", "diagonal, diagonals"},
	"anti-diagonals": {"", "diagonal, diagonals"},
	"zigzag":         {"", "zigzag, zig zag, diagonal order"},
	"rings":          {"", "rings, layers"},
	"spiral-fill":    {"spiral fill", "generate matrix, spiral"},
	"snake-fill":     {"snake fill", "snake"},
	"flat-index":     {"flat index", "index"},
	"neighbors":      {"", "neighbors, neighbours, adjacent"},
	"set-zeroes":     {"set zeroes, set zeros", "zero matrix"},
	"life":           {"game of life", "life, next generation, step"},
	"flood-fill":     {"flood fill, floodfill", "fill"},
	"sudoku":         {"valid sudoku", "sudoku"},
	"queens":         {"", "queens"},
	"search-sorted":  {"search matrix", "search"},
	"range-sum":      {"range sum, sum region", "num matrix"},
	"count-regions":  {"num islands, count regions", "islands, regions, components"},
	"largest-region": {"max area of island, largest region", "largest island, max area"},
	"distance":       {"", "update matrix, distance"},
	"shortest-path":  {"shortest path binary matrix", "shortest path"},
	"cheapest-path":  {"cheapest path", "dijkstra, min cost"},
	"min-path-sum":   {"min path sum", "min path, min cost"},
}

func named(defs []*op.Def) []*op.Def {
	list := func(s string) []string {
		if s == "" {
			return nil
		}
		return strings.Split(s, ", ")
	}
	for _, def := range defs {
		names := usualNames[def.ID]
		def.Promises, def.Hints = list(names[0]), list(names[1])
	}
	return defs
}
