package impl

import "slices"

// A RegionCounter counts the regions of a board with no border as its cells
// are added one by one. It takes O(n) memory for n cells. The zero value is an
// empty board whose cells join across edges.
type RegionCounter struct {
	corners bool
	pieceAt map[Point]int
	forest  forest
}

// NewRegionCounter returns an empty board whose cells join across edges or [EightWay].
func NewRegionCounter(conv ...Convention) *RegionCounter {
	return &RegionCounter{corners: slices.Contains(conv, EightWay)}
}

// Add puts cell (r, c) on the board, unless it is there already, and returns
// the number of regions. It takes O(log n) amortised time.
func (rc *RegionCounter) Add(r, c int) int {
	p := Point{r, c}
	if _, ok := rc.pieceAt[p]; ok {
		return rc.Count()
	}
	if rc.pieceAt == nil {
		rc.pieceAt = map[Point]int{}
	}
	piece := rc.forest.add()
	rc.pieceAt[p] = piece
	steps := compass[:4]
	if rc.corners {
		steps = compass[:]
	}
	for _, d := range steps {
		if i, ok := rc.pieceAt[p.plus(d)]; ok {
			rc.forest.join(piece, i)
		}
	}
	return rc.Count()
}

// Count returns the number of regions, in O(1) time.
func (rc *RegionCounter) Count() int { return rc.forest.regions }
