package impl

import (
	"testing"

	"github.com/gridlaw/gridlaw/impl/internal/move"
)

// Tunings are sizes at which small grids reach every scheme and every edge.
// Tests that use them must not run in parallel.
var Tunings = map[string]move.Tuning{
	"default": move.Tuned,
	"cells":   {Small: 1, Tile: 1, Panel: 1, Chunk: 1, Scratch: 1, Share: 10},
	"tiles":   {Small: 1, Tile: 4500, Panel: 1 << 20, Chunk: 1, Scratch: 1, Share: 1},
	"panels":  {Small: 1, Tile: 100, Panel: 700, Chunk: 1, Scratch: 1, Share: 1},
	"bands":   {Small: 1, Tile: 1500, Panel: 1, Chunk: 1 << 20, Scratch: 1, Share: 1},
}

// Tune puts a tuning in force until the test ends.
func Tune(tb testing.TB, name string) {
	old := move.Tuned
	tb.Cleanup(func() { move.Tuned = old })
	move.Tuned = Tunings[name]
}
