// Package impl works on 2-D grids in place, at close to the speed of memory.
//
// [Wrap] makes a [Grid] of any slice, row after row, without copying it. Its
// moves (transposes, turns, flips and rolls) work for any rectangle and any
// cell type. A [View] looks at a grid through a window, flipped or turned,
// and copies nothing. [OrientImage] moves the standard image types.
//
// Functions walk a grid in an order ([Spiral], [AppendSpiral]), update it
// ([Life], [FloodFill]) or answer a query ([CountRegions], [NewSums]). Each
// operation has the name that it has in package spec, and takes any
// [Convention] last.
//
// Cell (r, c) is row r, column c, of a grid with R rows and C columns.
//
// Each function documents its time and extra memory. The bounds leave out the
// few temporary cells that a swap needs, which matter only if a single cell
// is hundreds of kilobytes. Nothing here starts a goroutine.
//
// On amd64 with AVX2, cells without pointers move through assembly. Other
// cells and CPUs, and any build with the purego tag, use portable Go.
package impl
