package scan

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
)

// A view is what one file shows of the shapes of its grids.
type view struct {
	squares, oblongs []types.Type // of its literals
	equalSides       bool         // it makes or demands a grid whose sides are the same
}

// views returns, for each unexported function, the view of each file that uses it.
func (s *scanner) views(files []*ast.File) map[types.Object][]*view {
	all := map[types.Object][]*view{}
	for _, file := range files {
		v, used := new(view), map[types.Object]bool{}
		ast.Inspect(file, func(n ast.Node) bool {
			v.equalSides = v.equalSides || hasEqualSides(n)
			switch n := n.(type) {
			case *ast.CompositeLit:
				v.addLiteral(n, s.info.TypeOf(n))
			case *ast.Ident:
				if fn, ok := s.info.Uses[n].(*types.Func); ok && !fn.Exported() {
					used[fn.Origin()] = true
				}
			}
			return true
		})
		for fn := range used {
			all[fn] = append(all[fn], v)
		}
	}
	return all
}

func (v *view) addLiteral(grid *ast.CompositeLit, t types.Type) {
	switch row := firstRow(grid); {
	case row == nil || t == nil || !isGrid(t):
	case len(row.Elts) == len(grid.Elts):
		v.squares = append(v.squares, t)
	default:
		v.oblongs = append(v.oblongs, t)
	}
}

// firstRow returns nil unless a literal has several elements, and the first is a literal too.
func firstRow(grid *ast.CompositeLit) *ast.CompositeLit {
	if len(grid.Elts) < 2 {
		return nil
	}
	row, _ := grid.Elts[0].(*ast.CompositeLit)
	return row
}

func hasEqualSides(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.CallExpr:
		return makesSquare(n)
	case *ast.BinaryExpr:
		return demandsSquare(n)
	}
	return false
}

var (
	gridMaker = regexp.MustCompile(`(?i)^image\.Rect$|(new|make)\w*(grid|matrix|board|image)`)
	width     = regexp.MustCompile(`(?i)(\bDx\(\)|width|\bw|cols)\W*$`)
	height    = regexp.MustCompile(`(?i)(\bDy\(\)|height|\bh|rows)\W*$`)
)

// makesSquare matches image.Rect(0, 0, n, n), NewGrid(n, n) and make([]T, n*n).
func makesSquare(call *ast.CallExpr) bool {
	n := len(call.Args)
	if n == 2 && types.ExprString(call.Fun) == "make" {
		area, ok := call.Args[1].(*ast.BinaryExpr)
		return ok && area.Op == token.MUL && sameSide(area.X, area.Y)
	}
	return n >= 2 && sameSide(call.Args[n-2], call.Args[n-1]) && gridMaker.MatchString(types.ExprString(call.Fun))
}

// demandsSquare matches width != n || height != n.
func demandsSquare(e *ast.BinaryExpr) bool {
	a, okA := e.X.(*ast.BinaryExpr)
	b, okB := e.Y.(*ast.BinaryExpr)
	if !okA || !okB || e.Op != token.LOR || a.Op != token.NEQ || b.Op != token.NEQ || !sameSide(a.Y, b.Y) {
		return false
	}
	first, second := types.ExprString(a.X), types.ExprString(b.X)
	return width.MatchString(first) && height.MatchString(second) || height.MatchString(first) && width.MatchString(second)
}

// longestSide keeps long expressions, which are slow to print, from being compared.
const longestSide = 80

func sameSide(a, b ast.Expr) bool {
	return a.End()-a.Pos() <= longestSide && types.ExprString(a) == types.ExprString(b) && types.ExprString(a) != "0"
}

// onlySquares reports whether the views show square grids of a type that f takes, and no others.
func onlySquares(f *Func, views []*view) bool {
	taken := func(t types.Type) bool {
		return slices.ContainsFunc(fixedParams(f.Instances[0].signature), func(p *types.Var) bool {
			return types.Identical(p.Type().Underlying(), t.Underlying())
		})
	}
	return slices.ContainsFunc(views, func(v *view) bool { return v.equalSides || slices.ContainsFunc(v.squares, taken) }) &&
		!slices.ContainsFunc(views, func(v *view) bool { return slices.ContainsFunc(v.oblongs, taken) })
}
