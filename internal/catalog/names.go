package catalog

import (
	"regexp"
	"strings"

	"github.com/gridlaw/gridlaw/internal/op"
)

// usualNames are what people call each operation: names that promise it, names
// that hint at it, and any that are set on squares. Names are separated by commas,
// and their words by spaces. The audit folds spellings and plurals, so each is given once.
//
// A name promises only if a function that bears it and does something else is
// almost surely broken. "flip horizontal" does not: some mean the axis.
var usualNames = map[string][3]string{
	"transpose":      {"transpose", "flip diagonal, flip main diagonal, swap rows columns"},
	"anti-transpose": {"anti transpose, transverse, transpose anti diagonal, transpose secondary diagonal", "flip diagonal, flip anti diagonal"},
	"flip-lr":        {"flip lr, flip h, hflip, flip left right", "flip, flip horizontal, reverse horizontal, invert horizontal, flip x, flip y, flop, flip rows, flip columns, reverse rows, reverse columns"},
	"flip-ud":        {"flip ud, flip v, vflip, flip up down, flip top bottom", "flip, flip vertical, reverse vertical, invert vertical, flip x, flip y, upside down, flip rows, flip columns, reverse rows, reverse columns"},
	"rotate-cw":      {"rotate cw, rotate right, rotate 270 ccw", "rotate, rotate 270, quarter turn, cw 90, ccw 270"},
	"rotate-ccw":     {"rotate ccw, rotate left, rotate 270 cw", "rotate, rotate 270, quarter turn, ccw 90, cw 270"},
	"rotate-180":     {"rotate 180", "half turn, flip both, flip hv, flip horizontal vertical, flip horizontal and vertical"},
	"orient":         {"", "orient, orientation, fix orientation, exif orientation, exif transpose, auto orient"},
	"roll":           {"", "roll, circ shift, circular shift, cyclic shift, periodic shift, cshift, wrap shift, wrap scroll, circular scroll, cyclic scroll"},
	"shift":          {"shift grid", "shift"},
	"rotate-rings":   {"", "rotate grid, rotate, rotate rings, rotate layers, cyclic rotate"},
	"crop":           {"", "crop, sub matrix, sub grid, sub image, sub rect, sub block, sub region, window, slice, extract, extract region, cut"},
	"row-major":      {"", "row major, flatten, ravel"},
	"col-major":      {"", "col major"},
	"spiral":         {"spiral order, spiral traversal", "spiral, snail"},
	"snake":          {"snake order, snake traversal, boustrophedon", "snake, snake pattern, serpentine, zigzag, led index, led number, pixel index, " + mapperNames, "snake pattern"},
	"diagonals":      {"", "diagonals"},
	"anti-diagonals": {"", "anti diagonals, diagonals"},
	"zigzag":         {"", "find diagonal order, zigzag, zigzag scan, diagonals"},
	"rings":          {"", "rings, layers, concentric rings"},
	"spiral-fill":    {"spiral fill, spiral order, generate spiral", "generate matrix, spiral, snail"},
	"snake-fill":     {"snake fill", "snake, generate snake, zigzag fill", "snake pattern"},
	"flat-index":     {"", "flat index, index, ravel index, unravel index, pixel index, " + mapperNames},
	"neighbors":      {"", "neighbors, adjacent"},
	"set-zeroes":     {"set zeroes", "set zero, zero matrix, zero striping"},
	"life":           {"game of life", "life, conway, next generation, evolve"},
	"flood-fill":     {"", "flood fill, paint fill, bucket fill, flood, fill, contiguous, select contiguous, connected, connected cells, magic wand"},
	"sudoku":         {"is valid sudoku, valid sudoku", "check sudoku, sudoku"},
	"queens":         {"", "queens, valid queens, queens are safe", "queens"},
	"search-sorted":  {"search matrix, search sorted", "search, find target, saddleback"},
	"range-sum":      {"sum region", "range sum, rect sum, sub matrix sum, prefix sum"},
	"count-regions":  {"num islands, count islands", "count regions, num regions, count components, connected components, count blobs, count clusters, num blobs, num clusters"},
	"largest-region": {"max area of island", "largest region, largest island, max island, biggest island, largest component, max region"},
	"label-regions":  {"", "label, label regions, label components, label connected components, label islands, label blobs, connected components, components, connected, regions, islands, blobs, clusters, groups, split groups, connected regions, ccl"},
	"prefix-sums":    {"prefix sum 2d", "prefix sum, summed area, integral, cumulative sum, cum sum, cumulative total, sum table, partial sum"},
	"distance":       {"", "update matrix, distance, distance transform, nearest zero"},
	"shortest-path":  {"shortest path binary matrix", "shortest path, min steps, maze", "shortest path binary matrix"},
	"cheapest-path":  {"cheapest path, min path sum", "dijkstra, min cost, min cost path, shortest path", "min cost path"},
	"min-path-sum":   {"min path sum", "min path, min cost, min cost path", "min cost path"},
}

// ShortNames hint at an operation only as the whole of a function's name, in any case.
var ShortNames = map[string]*regexp.Regexp{
	"transpose":     regexp.MustCompile(`(?i)^_*((safe)?t|(\w*mat|\w*matrix)_?transp|(mat|matrix)?_?transp?|(cblas_|mkl_)?[sdcz]?[oi]matcopy\w*)$`),
	"prefix-sums":   regexp.MustCompile(`(?i)^((build|make|compute)_?sat|sat_?(2d|build|table))$`),
	"count-regions": regexp.MustCompile(`(?i)^islands$`),
	"crop":          regexp.MustCompile(`(?i)^get_?(matrix|block|region|area|rect)$`),
}

// An Everyday name says too little to claim an operation, but for where it stands.
type Everyday struct {
	Words    []string // one of these is in the name, and nothing else of note
	Holders  []string // on a type or a parameter so named, it suggests the operation
	Others   []string // on a type so named, it means something else
	Settings []string // in a type, file, folder or comment that says so, it is a usual name
}

// EverydayNames are those of each operation that has any.
var EverydayNames = map[string]Everyday{
	"life": {
		Words:    strings.Fields("tick step next iterate iteration evolve advance update generation generate state"),
		Holders:  strings.Fields("board grid universe world field game cell automaton colony"),
		Others:   strings.Fields("iterator iter cursor scanner reader"),
		Settings: strings.Fields("life conway gol"),
	},
}

// mapperNames say that a function turns a position into an index or back, and not in which order.
const mapperNames = "xy, xy index, coordinate index, coord index, pos index, position index, point index"

// Signs that a function solves a neighbouring problem, whatever its name promises.
var (
	// Twists are words that turn an operation into another problem, or into one
	// part of itself: numDistinctIslands, rotateOuterRing.
	Twists = strings.Fields(`
	and or with without except then not by if only per each all other
	distinct closed enclosed sub falling unique perimeter after k kth nth time twice size
	reverse inverse invert undo conjugate hermitian sparse graph high outward center centre iii iv 3d hex
	outer inner ring layer border boundary edge row col box upper lower half partial single one two first last helper util
	solve solver solved complete full max min sum product count knight obstacle key wrap
	30 45 60 180 270 360 angle`)
	// StripName matches a name with one side in it, whose function does one strip of a grid: TransposeWx8.
	StripName = regexp.MustCompile(`([WHMN]|_[whmn])x\d|\dx([WHMN]([^a-z]|$)|[whmn](_|$))`)
	// ListWords are in the name of a move along a list: rotateLeft(nums, k).
	ListWords = []string{"left", "right"}
	// RaggedWords name a parameter whose rows differ in length: minPathSum(triangle).
	RaggedWords = []string{"triangle"}
	// GraphWords match text about lists of neighbours: transpose(graph).
	GraphWords = regexp.MustCompile(`(?i)\b(graph|adj|adjacency|edges|kosaraju|scc)(s?\b|_|list)`)
)

// Signs of whether a function is grid code at all. Each word is in its plainest form.
var (
	// GridWords speak of a grid.
	GridWords = strings.Fields("grid matrix board image picture pixel bitmap raster tensor maze cell tile row col width height stride 2d ndarray island universe")
	// OtherStructures speak of something else.
	OtherStructures = strings.Fields("graph vertex edge node tree root heap queue stack linked cipher text log note chord vector quaternion")
	// VagueWords hint at an operation, but are as usual in code that has no grid.
	VagueWords = strings.Fields("index fill search find target distance shift layer ring roll flatten orient orientation adjacent diagonal life min cost path step generate window extract cut group maze xy")
)

// Signs of what the modes of a function choose.
var (
	// SymmetryWords, in its name, say that they choose a flip or a turn.
	SymmetryWords = strings.Fields("rotate flip transpose transform orient reorient symmetry")
	// ModeWords, in the name of a parameter, of its type or of its value, say so too.
	ModeWords = strings.Fields("rotate flip transpose orient orientation symmetry cw ccw degree")
	// ConventionWords, in a parameter's name, say that they choose a convention.
	ConventionWords = strings.Fields("cw ccw wrap diagonal eight connectivity")
)

// CellLetters are what puzzles write for a cell in place of a digit, such as 'L' for land.
const CellLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ#*lox"

func named(defs []*op.Def) []*op.Def {
	list := func(s string) []string {
		if s == "" {
			return nil
		}
		return strings.Split(s, ", ")
	}
	for _, def := range defs {
		names := usualNames[def.ID]
		def.Promises, def.Hints, def.OnSquares = list(names[0]), list(names[1]), list(names[2])
	}
	return defs
}
