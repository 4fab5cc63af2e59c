package peers

import (
	"math/cmplx"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/gridlaw/gridlaw/props"
)

// dense describes mat.Dense. It reads any Matrix, such as the view that T returns.
var dense = props.Adapter[mat.Matrix, float64]{
	Build:  func(cells []float64, rows, cols int) mat.Matrix { return mat.NewDense(rows, cols, cells) },
	Shape:  mat.Matrix.Dims,
	At:     mat.Matrix.At,
	Window: func(m mat.Matrix, r, c, rows, cols int) mat.Matrix { return m.(*mat.Dense).Slice(r, r+rows, c, c+cols) },
}

var complexDense = props.Adapter[mat.CMatrix, complex128]{
	Build: func(cells []complex128, rows, cols int) mat.CMatrix { return mat.NewCDense(rows, cols, cells) },
	Shape: mat.CMatrix.Dims,
	At:    mat.CMatrix.At,
	Window: func(m mat.CMatrix, r, c, rows, cols int) mat.CMatrix {
		return m.(*mat.CDense).Slice(r, r+rows, c, c+cols)
	},
}

// reversal is the permutation that reverses n lines.
func reversal(n int) []int {
	p := make([]int, n)
	for i := range p {
		p[i] = n - 1 - i
	}
	return p
}

func TestGonum(t *testing.T) {
	const factor = -2.5
	allRight(t, []props.Subject{
		{Name: "T", Op: props.Transpose, Func: mat.Matrix.T},
		{Name: "DenseCopyOf(T)", Op: props.Transpose, Func: func(m mat.Matrix) mat.Matrix { return mat.DenseCopyOf(m.T()) }},
		{Name: "Copy(T)", Op: props.Transpose, Func: func(dst, src mat.Matrix) { dst.(*mat.Dense).Copy(src.T()) }},
		{
			Name: "Scale(T)", Op: props.Transpose, Func: func(dst, src mat.Matrix) { dst.(*mat.Dense).Scale(factor, src.T()) },
			Options: []props.Option{props.Mapped(func(v float64) float64 { return factor * v }, nil)},
		},
		{Name: "PermuteRows", Op: props.FlipUD, Func: func(m mat.Matrix) {
			rows, _ := m.Dims()
			m.(*mat.Dense).PermuteRows(reversal(rows), false)
		}},
		{Name: "PermuteCols", Op: props.FlipLR, Func: func(m mat.Matrix) {
			_, cols := m.Dims()
			m.(*mat.Dense).PermuteCols(reversal(cols), false)
		}},
	}, props.Through(dense), notEmpty)
	allRight(t, []props.Subject{
		{Name: "CDense.T", Op: props.Transpose, Func: mat.CMatrix.T},
		{Name: "CDense.H", Op: props.Transpose, Func: mat.CMatrix.H, Options: []props.Option{props.Mapped(cmplx.Conj, nil)}},
	}, props.Through(complexDense), notEmpty, props.Quick())
}

// notEmpty is gonum's documented domain: NewDense refuses a side of 0.
var notEmpty = props.Within(props.Domain{MinRows: 1, MinCols: 1})
