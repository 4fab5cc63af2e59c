package catalog

import (
	"github.com/gridlaw/gridlaw/internal/op"
	"github.com/gridlaw/gridlaw/internal/trial"
	"github.com/gridlaw/gridlaw/spec"
)

const (
	costOfTurn = "O(R·C); 1 MiB for a square, else the larger of that and a tenth of the grid"
	costOfSwap = "O(R·C); none"
)

var moves = []*op.Def{
	symmetry(spec.Transpose, identityAfter(2), op.Def{
		ID: "transpose", Name: "Transpose", Does: "transposes",
		Definition: "(r, c) goes to (c, r)", Cost: costOfTurn,
	}),
	symmetry(spec.AntiTranspose, identityAfter(2), op.Def{
		ID: "anti-transpose", Name: "AntiTranspose", Does: "reflects in the other diagonal",
		Definition: "(r, c) goes to (C−1−c, R−1−r)", Cost: costOfTurn,
	}),
	symmetry(spec.FlipLR, identityAfter(2), op.Def{
		ID: "flip-lr", Name: "FlipLR", Does: "flips left to right",
		Definition: "(r, c) goes to (r, C−1−c)", Cost: costOfSwap,
	}),
	symmetry(spec.FlipUD, identityAfter(2), op.Def{
		ID: "flip-ud", Name: "FlipUD", Does: "flips upside down",
		Definition: "(r, c) goes to (R−1−r, c)", Cost: costOfSwap,
	}),
	symmetry(spec.RotateCW, identityAfter(4), op.Def{
		ID: "rotate-cw", Name: "RotateCW", Does: "rotates clockwise",
		Definition: "(r, c) goes to (c, R−1−r)", Cost: costOfTurn,
	}),
	symmetry(spec.RotateCCW, identityAfter(4), op.Def{
		ID: "rotate-ccw", Name: "RotateCCW", Does: "rotates counter-clockwise",
		Definition: "(r, c) goes to (C−1−c, r)", Cost: costOfTurn,
	}),
	symmetry(spec.Rotate180, identityAfter(2), op.Def{
		ID: "rotate-180", Name: "Rotate180", Does: "rotates by half a turn",
		Definition: "(r, c) goes to (R−1−r, C−1−c)", Cost: costOfSwap,
	}),
	move(func(in op.Call) grid { return spec.Orient(in.Grid, arg(in, 0)) }, op.Def{
		ID: "orient", Name: "Orient", Does: "applies an EXIF orientation",
		Definition: "the move that shows an image with EXIF orientation tag 1 to 8 upright", Cost: costOfTurn,
		Args:     []op.Arg{{Name: "tag", Role: trial.Number, Only: &op.Range{Min: 1, Max: 8}}},
		Reshapes: true,
		Laws:     []op.Law{identityAfter(4), blockwise},
	}),
	move(func(in op.Call) grid { return spec.Roll(in.Grid, arg(in, 0), arg(in, 1)) }, op.Def{
		ID: "roll", Name: "Roll", Does: "rolls the rows and columns",
		Definition: "(r, c) goes to ((r+dr) mod R, (c+dc) mod C), for any sign and size", Cost: costOfSwap,
		Args: []op.Arg{{Name: "dr", Role: trial.Number}, {Name: "dc", Role: trial.Number}},
		Laws: []op.Law{stepsAdd},
		Slips: []op.Slip{
			slipMove("rolls the opposite way", func(in op.Call) grid { return spec.Roll(in.Grid, -arg(in, 0), -arg(in, 1)) }),
			slipMove("exchanges dr and dc", func(in op.Call) grid { return spec.Roll(in.Grid, arg(in, 1), arg(in, 0)) }),
		},
	}),
	move(func(in op.Call) grid { return spec.Shift(in.Grid, arg(in, 0)) }, op.Def{
		ID: "shift", Name: "Shift", Does: "shifts the cells along the rows",
		Definition: "flat index i goes to (i+k) mod R·C", Cost: costOfSwap,
		Args: []op.Arg{{Name: "k", Role: trial.Number}},
		Laws: []op.Law{stepsAdd},
		Slips: []op.Slip{
			slipMove("shifts the opposite way", func(in op.Call) grid { return spec.Shift(in.Grid, -arg(in, 0)) }),
			slipMove("shifts each row by itself, instead of carrying cells into the next", func(in op.Call) grid { return spec.Roll(in.Grid, 0, arg(in, 0)) }),
		},
	}),
	move(func(in op.Call) grid { return spec.RotateRings(in.Grid, arg(in, 0), in.Conv...) }, op.Def{
		ID: "rotate-rings", Name: "RotateRings", Does: "rotates each ring",
		Definition: "each ring's cells advance k places; a leftover single row or column stays", Cost: costOfSwap,
		Args:    []op.Arg{{Name: "k", Role: trial.Number}},
		Choices: []op.Choice{turning},
		Laws:    []op.Law{stepsAdd},
	}),
}

// move completes the definition of a move with all that moves share.
func move(moved func(op.Call) grid, def op.Def) *op.Def {
	def.Family, def.Input, def.Result, def.Content = op.Move, trial.AGrid, trial.Cells, blind
	def.Spec = func(in op.Call) trial.Value { return op.Take(moved(in)) }
	def.Laws = append([]op.Law{keepsValues, ignoresValues}, def.Laws...)
	return &def
}

// symmetry defines one of the square's symmetries.
func symmetry(turn func(grid) grid, repeats op.Law, def op.Def) *op.Def {
	def.Reshapes = turn(labels(1, 2)).Rows() == 2
	def.Laws = []op.Law{repeats, blockwise}
	return move(func(in op.Call) grid { return turn(in.Grid) }, def)
}

func slipMove(does string, moved func(op.Call) grid) op.Slip {
	return op.Slip{Does: does, Spec: func(in op.Call) trial.Value { return op.ValueOf(moved(in)) }}
}
