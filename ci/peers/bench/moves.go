package main

import (
	"fmt"
	"math"
	"slices"
)

func init() {
	large := [][3]int{
		{4, 1024, 1024}, {4, 4096, 4096}, {4, 4000, 4000}, {8, 4000, 4000},
		{1, 4096, 4096}, {1, 4000, 4000}, {2, 4000, 4000}, {3, 4000, 4000},
		{4, 3000, 4000}, {4, 1080, 1920}, {4, 4093, 4099}, {4, 1e6, 4}, {4, 4, 1e6},
		{1, 3000, 4000}, {2, 3000, 4000}, {3, 3000, 4000}, {8, 3000, 4000},
	}
	var small, flat [][3]int
	for _, size := range []int{1, 2, 3, 4, 8} {
		small = append(small, [3]int{size, 8, 8}, [3]int{size, 64, 64}, [3]int{size, 256, 256})
		flat = append(flat, [3]int{size, 4000, 4000})
	}
	tables["transpose"] = func() error { return moveTable(large, transpose) }
	tables["rotate"] = func() error { return moveTable(large, rotateCW) }
	tables["flips"] = func() error { return moveTable(flat, flipLR, flipUD, rotate180) }
	tables["small"] = func() error { return moveTable(small, transpose, rotateCW) }
}

// columns names the libraries in the order shown, whether or not they are installed.
var columns = []string{"impl", "textbook", "Eigen", "FFTW", "OpenCV", "gonum", "imaging"}

// A line is one job's scores.
type line struct {
	name   string
	scores map[string]score
}

// bestPeer returns the lowest ratio of any other library that works in place,
// or +Inf.
func (l line) bestPeer() float64 {
	best := math.Inf(1)
	for name, s := range l.scores {
		if slices.Contains(columns[1:], name) && !s.copying {
			best = min(best, s.ratio)
		}
	}
	return best
}

// moveTable races every library at each move on each {size, rows, cols}.
func moveTable(shapes [][3]int, moves ...move) error {
	shown := slices.DeleteFunc(slices.Clone(columns), func(name string) bool { return !wanted(name) })
	if libraries["base"] != nil {
		shown = slices.Insert(shown, 0, "base")
	}
	shown = slices.Insert(shown, 0, "pass")
	table := [][]string{append([]string{"case", "copy, µs"}, shown...)}
	var lines []line
	for _, m := range moves {
		for _, s := range shapes {
			j := job{m, s[0], s[1], s[2]}
			name := j.String()
			if len(moves) > 1 {
				name = string(m) + " " + name
			}
			if !selected(name) {
				continue
			}
			seconds, scores, err := j.measure(shown)
			if err != nil {
				return err
			}
			row := []string{name, figure(seconds * 1e6)}
			for _, library := range shown {
				row = append(row, cell(library, scores))
			}
			table, lines = append(table, row), append(lines, line{name, scores})
		}
	}
	printTable(table)
	fmt.Println("\nMultiples of copy's time (peak extra MiB, if 0.01 or more). A pass reads and writes each byte once, in place. † needs a second copy of the grid; – cannot do the job.")
	summarize(lines)
	if *plotFile != "" && slices.Equal(moves, []move{transpose}) {
		return plot(*plotFile, lines)
	}
	return nil
}

func cell(library string, scores map[string]score) string {
	s, ok := scores[library]
	switch {
	case !ok && libraries[library] == nil:
		return "missing"
	case !ok:
		return "–"
	}
	text := figure(s.ratio)
	if s.copying {
		text += "†"
	}
	if s.extra >= 10<<10 {
		text += " (" + mebibytes(s.extra) + ")"
	}
	return text
}

// summarize compares impl with the fastest in-place peer of each case.
func summarize(lines []line) {
	var logs, n float64
	worst, worstName := math.Inf(1), ""
	for _, l := range lines {
		if gain := l.bestPeer() / l.scores["impl"].ratio; !math.IsInf(gain, 1) {
			logs, n = logs+math.Log(gain), n+1
			if gain < worst {
				worst, worstName = gain, l.name
			}
		}
	}
	if n > 0 {
		fmt.Printf("impl's speed over the fastest in-place peer: geometric mean %.2f×, least %.2f× (%s).\n", math.Exp(logs/n), worst, worstName)
	}
}
