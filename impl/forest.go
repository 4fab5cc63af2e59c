package impl

// A forest is a union-find structure over pieces of regions. A root is always
// the newest piece of its region, so old pieces can be dropped.
type forest struct {
	pieces  []piece
	regions int
	largest int
}

type piece struct {
	parent int
	cells  int // in the whole region, if the piece is a root
}

// add starts a region of so many cells and returns its piece.
func (f *forest) add(cells int) int {
	i := len(f.pieces)
	f.pieces = append(f.pieces, piece{i, cells})
	f.regions++
	f.largest = max(f.largest, cells)
	return i
}

// join merges the region of piece i into that of the newest piece.
func (f *forest) join(i int) {
	p, newest := f.pieces, len(f.pieces)-1
	for p[i].parent != i {
		up := p[p[i].parent].parent
		p[i].parent, i = up, up
	}
	if i != newest {
		p[i].parent = newest
		p[newest].cells += p[i].cells
		f.regions--
		f.largest = max(f.largest, p[newest].cells)
	}
}

// drop forgets the n oldest pieces and renumbers the rest from 0.
func (f *forest) drop(n int) {
	kept := f.pieces[n:]
	for i, p := range kept {
		f.pieces[i] = piece{p.parent - n, p.cells}
	}
	f.pieces = f.pieces[:len(kept)]
}
