package scan

import (
	"go/ast"
	"go/types"

	"github.com/gridlaw/gridlaw/internal/form"
)

// constantsIn returns the named constants of an expression.
func (s *scanner) constantsIn(e ast.Expr) (all []*types.Const) {
	for n := range ast.Preorder(e) {
		id, _ := n.(*ast.Ident)
		if c, ok := s.info.Uses[id].(*types.Const); ok {
			all = append(all, c)
		}
	}
	return all
}

// sizes returns those that a mapper's constants may have been written for.
func (s *scanner) sizes(roots []types.Object, values []int64) form.Sizes {
	var used []form.Constant
	seen := map[*types.Const]bool{}
	for _, f := range s.reach(roots...) {
		for _, c := range f.named {
			if !seen[c] {
				used, seen[c] = append(used, constantOf(c)), true
			}
		}
	}
	return form.SizesOf(used, s.declared, values)
}

// declaredIn returns the constants of a package.
func declaredIn(scope *types.Scope) (all []form.Constant) {
	for _, name := range scope.Names() {
		if c, ok := scope.Lookup(name).(*types.Const); ok {
			all = append(all, constantOf(c))
		}
	}
	return all
}

func constantOf(c *types.Const) form.Constant {
	n, _ := code(c.Val()) // what is no number is no side either
	return form.Constant{Name: c.Name(), Value: int(n)}
}
