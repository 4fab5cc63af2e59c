package impl

// A forest is a union-find structure over pieces of regions. Pieces come in
// generations, such as the rows of a grid. The root of a region is its first
// piece in the newest generation that it reaches, so older ones can be dropped.
type forest struct {
	pieces  []piece
	old     int // the number of pieces from the generation before
	regions int
	largest int // the most cells in a region, when the forest last aged
}

type piece struct {
	parent int
	cells  int // in the whole region, if the piece is a root
}

// add starts a region of one cell and returns its piece.
func (f *forest) add() int {
	i := len(f.pieces)
	f.pieces = append(f.pieces, piece{i, 1})
	f.regions++
	return i
}

// join merges the regions of two pieces. On noisy grids no processor can guess
// whether they are one already, so it does the same work either way.
func (f *forest) join(i, j int) {
	p := f.pieces
	a, b := rootOf(p, i), rootOf(p, j)
	swap := (a ^ b) & -int(bitOf(uint(a-f.old) > uint(b-f.old))) // old pieces rank last
	a, b = a^swap, b^swap
	apart := int(bitOf(a != b))
	p[b].parent = a
	p[a].cells += p[b].cells & -apart
	f.regions -= apart
}

// rootOf shortens the path as it climbs. It takes two steps before it looks,
// which is nearly always enough.
func rootOf(p []piece, i int) int {
	for {
		up := p[p[i].parent].parent
		if p[up].parent == up {
			return up
		}
		p[i].parent, i = up, up
	}
}

// age drops the old pieces, renumbers the rest from 0 and makes them old. It
// returns how far their numbers fell.
func (f *forest) age() int {
	p, fall := f.pieces, f.old
	largest := f.largest
	for i, kept := range p[fall:] {
		p[i] = piece{kept.parent - fall, kept.cells}
		p[i].parent = p[p[i].parent].parent // an earlier piece, so that is the root
		largest = max(largest, kept.cells)
	}
	f.largest = largest
	f.old = len(p) - fall
	f.pieces = p[:f.old]
	return fall
}
