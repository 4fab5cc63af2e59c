package main

import (
	"cmp"
	"flag"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"time"
)

var (
	shapeCount = flag.Int("shapes", 300, "how many random shapes the cliffs table tries")
	cellSize   = flag.Int("size", 4, "the cliffs table's cell size: 1, 2, 3, 4 or 8 `bytes`")
)

func init() { tables["cliffs"] = cliffs }

// cliffs transposes random shapes from 1 to 64 MB, and shows the slowest.
func cliffs() error {
	if !slices.Contains([]int{1, 2, 3, 4, 8}, *cellSize) || *shapeCount < 1 || !wanted("impl") {
		return fmt.Errorf("it needs impl, a -size of 1, 2, 3, 4 or 8, and at least one shape")
	}
	defer func(old time.Duration) { *spend = old }(*spend)
	*spend /= 15
	rng := rand.New(rand.NewPCG(1, 1))
	var lines []line
	share := 0.0
	for i := range *shapeCount {
		j := randomJob(rng, i)
		if !selected(j.String()) {
			continue
		}
		_, scores, err := j.measure([]string{"impl"})
		if err != nil {
			return err
		}
		bound := max(1<<20, j.bytes()/10)
		if scores["impl"].extra > bound {
			return fmt.Errorf("%v took %d extra bytes, over its bound of %d", j, scores["impl"].extra, bound)
		}
		share = max(share, float64(scores["impl"].extra)/float64(bound))
		lines = append(lines, line{j.String(), scores})
	}
	if len(lines) == 0 {
		return fmt.Errorf("no shape's name contains %q: change -case", *match)
	}
	slices.SortFunc(lines, func(a, b line) int { return cmp.Compare(b.scores["impl"].ratio, a.scores["impl"].ratio) })
	table := [][]string{{"slowest shapes", "impl"}}
	for _, l := range lines[:min(8, len(lines))] {
		table = append(table, []string{l.name, cell("impl", l.scores)})
	}
	printTable(table)
	fmt.Printf("\n%d shapes: median %s× copy; at most %.0f%% of the memory bound.\n", len(lines), figure(lines[len(lines)/2].scores["impl"].ratio), 100*share)
	return nil
}

// randomJob draws the area and the aspect evenly on a logarithmic scale. Of
// every five shapes, one has prime sides, one has powers of two and one is square.
func randomJob(rng *rand.Rand, i int) job {
	area := 1e6 * math.Pow(64, rng.Float64()) / float64(*cellSize)
	short := int(2 * math.Pow(math.Sqrt(area)/2, rng.Float64()))
	long := int(area) / short
	switch i % 5 {
	case 0:
		short, long = primeBelow(short), primeBelow(long)
	case 1:
		short = 1 << math.Ilogb(float64(short))
		long = 1 << math.Ilogb(max(area, 2e6/float64(*cellSize))/float64(short))
	case 2:
		short = int(math.Sqrt(area))
		long = short
	}
	if rng.IntN(2) == 0 {
		short, long = long, short
	}
	return job{transpose, *cellSize, short, long}
}

func primeBelow(n int) int {
	for !big.NewInt(int64(n)).ProbablyPrime(0) {
		n--
	}
	return n
}
