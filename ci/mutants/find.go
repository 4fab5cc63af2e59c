package main

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// A mutant is one operator, changed.
type mutant struct {
	id     int // from 1
	file   string
	line   int
	to     token.Token
	viable bool   // it compiles
	name   string // its file, declaration and change, which survive a move to another line
}

// A place is the file, line and column of an operator.
type place = token.Position

// changes are what each of gremlins' default mutators does to an operator.
var changes = map[string]map[token.Token]token.Token{
	"ARITHMETIC_BASE":       {token.ADD: token.SUB, token.SUB: token.ADD, token.MUL: token.QUO, token.QUO: token.MUL, token.REM: token.MUL},
	"CONDITIONALS_NEGATION": {token.EQL: token.NEQ, token.NEQ: token.EQL, token.LSS: token.GEQ, token.GEQ: token.LSS, token.GTR: token.LEQ, token.LEQ: token.GTR},
	"CONDITIONALS_BOUNDARY": {token.LSS: token.LEQ, token.LEQ: token.LSS, token.GTR: token.GEQ, token.GEQ: token.GTR},
	"INCREMENT_DECREMENT":   {token.INC: token.DEC, token.DEC: token.INC},
	"INVERT_NEGATIVES":      {}, // ARITHMETIC_BASE makes each of these too
}

func relative(path string) string {
	root, _ := os.Getwd() // if this fails, so does Rel
	rel, _ := filepath.Rel(root, path)
	return rel
}

// find returns the mutators that gremlins applies at each place, and a digest of
// the sources. Gremlins gets a copy without tests, so it spends nothing on coverage.
func find(pkgs []*packages.Package, dir string) (map[place][]string, string, error) {
	digest := sha256.New()
	for _, pkg := range pkgs {
		portable := slices.DeleteFunc(slices.Clone(pkg.IgnoredFiles), func(path string) bool { return strings.HasSuffix(path, "_test.go") })
		for _, path := range slices.Concat(pkg.GoFiles, portable) {
			source, err := os.ReadFile(path)
			if err == nil {
				err = write(filepath.Join(dir, relative(path)), source)
			}
			if err != nil {
				return nil, "", err
			}
			digest.Write(source)
		}
	}
	module := pkgs[0].Module
	if err := write(filepath.Join(dir, "go.mod"), fmt.Appendf(nil, "module %s\n\ngo %s\n", module.Path, module.GoVersion)); err != nil {
		return nil, "", err
	}
	// The tag only spares the copy its dependency: gremlins reads every file regardless.
	cmd := exec.Command("gremlins", "unleash", "--dry-run", "--workers=1", "--tags=purego", "--output=found.json")
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		return nil, "", fmt.Errorf("gremlins: %w\n%s", err, out)
	}
	var found struct {
		Files []struct {
			Name      string `json:"file_name"`
			Mutations []struct {
				Type         string
				Line, Column int
			}
		}
	}
	data, err := os.ReadFile(filepath.Join(dir, "found.json"))
	err = cmp.Or(err, json.Unmarshal(data, &found))
	mutators := map[place][]string{}
	for _, file := range found.Files {
		for _, m := range file.Mutations {
			if changes[m.Type] == nil {
				return nil, "", fmt.Errorf("gremlins' mutator %s is not supported: turn it off in gremlins' configuration", m.Type)
			}
			at := place{Filename: file.Name, Line: m.Line, Column: m.Column}
			mutators[at] = append(mutators[at], m.Type)
		}
	}
	return mutators, fmt.Sprintf("%.6x", digest.Sum(nil)), err
}

func write(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o644)
}
