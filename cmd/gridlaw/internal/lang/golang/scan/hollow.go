package scan

import "go/ast"

// hollow empties the functions and the tables of a file that say nothing of those
// which are needed. In a large package, they would take most of the time and memory.
func hollow(file *ast.File, needed map[string]bool) {
	file.Comments = nil
	for _, d := range file.Decls {
		switch d := d.(type) {
		case *ast.FuncDecl:
			// Methods show how their type is indexed, and nothing names init or a renamed main.
			kept := d.Recv != nil || needed[d.Name.Name] || d.Name.Name == "init" || d.Name.Name == "_"
			if !kept && d.Body != nil && !showsShapes(d.Body) {
				d.Body.List = nil
			}
		case *ast.GenDecl:
			for _, spec := range d.Specs {
				spec, ok := spec.(*ast.ValueSpec)
				if !ok || len(spec.Values) != 1 || needed[spec.Names[0].Name] || spec.Names[0].Name == "_" {
					continue
				}
				if table, ok := spec.Values[0].(*ast.CompositeLit); ok && !showsShapes(table) {
					table.Elts = nil
				}
			}
		}
	}
}

// showsShapes reports whether code may add to the view of its file.
func showsShapes(code ast.Node) bool {
	for n := range ast.Preorder(code) {
		if literal, ok := n.(*ast.CompositeLit); ok && firstRow(literal) != nil || hasEqualSides(n) {
			return true
		}
	}
	return false
}
