package since

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gridlaw/gridlaw/internal/slow"
)

// listing reads files from text in which "-- name" starts each.
func listing(text string) map[string]string {
	files := map[string]string{}
	for _, part := range strings.Split("\n"+text, "\n-- ")[1:] {
		name, body, _ := strings.Cut(part, "\n")
		files[name] = body + "\n"
	}
	return files
}

func write(t *testing.T, name, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

var dependencies = []struct {
	name, source, files string
	// A change to one of matters affects the source, and a change to any other file does not.
	matters string
	doubts  bool   // or else every change does
	env     string // NAME=VALUE
}{
	{name: "go module", source: "m/a/a.go", matters: "m/a/b.go m/a/k.s m/a/k.h m/b/b.go m/c/c.go m/go.mod m/go.sum m/vendor/x.org/v/v.go lib/l.go lib/go.mod m/c/t/table.bin", files: `
-- m/go.mod
module my/app
replace x.org/old v1.0.0 => ../lib // a fork
-- m/go.sum
-- m/a/a.go
package a
import ("fmt"; other "my/app/b"; "x.org/v"; _ "x.org/old")
-- m/a/b.go
-- m/a/k.s
-- m/a/k.h
-- m/a/a_test.go
package a
import "my/app/d"
-- m/a/README.md
-- m/a/sub/s.go
-- m/b/b.go
import "my/app/c"
-- m/c/c.go
-- m/c/t/table.bin
-- m/d/d.go
-- m/d/table.bin
-- m/vendor/x.org/v/v.go
-- m/vendor/x.org/w/w.go
-- lib/go.mod
module fork
-- lib/l.go
-- other/go.mod
-- other/o.go`},
	{name: "go workspace", source: "a/a.go", matters: "go.work a/go.mod b/go.mod b/b.go c/go.mod", files: `
-- go.work
use (
./a
./b
./c
)
-- a/go.mod
-- a/a.go
import "x.org/bee"
-- b/go.mod
module x.org/bee
-- b/b.go
-- c/go.mod
-- c/c.go`},
	{name: "go without a module", source: "a/a.go", matters: "b/b.go a/notes.md a/x/x.py", files: `
-- a/a.go
import "x.org/app/b"
//go:embed *
-- a/notes.md
-- a/x/x.py
-- b/b.go
-- c/c.go`},
	{name: "python", source: "src/p/a.py", matters: "src/p/__init__.py src/p/b.py src/p/c.py src/q/__init__.py src/q/d.py src/q/e.py lib/f.py lib/g.pyx lib/é.py uv.lock data/t.csv tools/odd name.csv", files: `
-- src/p/a.py
from . import b
from.c import x
from q import (  # (both)
    d as dee,
    e,
)
def f():
    import os, \
        g; import é
    open("../../tools/odd name.csv")
-- src/p/__init__.py
-- src/p/b.py
try: import f
-- src/p/c.py
-- src/p/other.py
-- src/q/__init__.py
-- src/q/d.py
-- src/q/e.py
-- src/q/z.py
-- lib/f.py
-- lib/g.pyx
-- lib/é.py
-- tools/b.py
-- tools/f.go
-- tools/odd name.csv
-- other/o.py
-- other/other.csv
-- uv.lock
-- data/t.csv`},
	{name: "python star", source: "a.py", matters: "p/__init__.py p/b.py", files: "-- a.py\nfrom p import *\n-- p/__init__.py\n__all__ = ['b']\n-- p/b.py\n-- c.py"},
	{name: "python importlib", source: "a/a.py", doubts: true, files: "-- a/a.py\nimportlib.import_module(name)\n-- b/b.py\n-- b/b.txt"},
	{name: "typescript", source: "app/a.ts", matters: "app/b.ts app/c/index.js app/d.cjs app/tsconfig.json base/shared.json lib/util.ts package-lock.json", files: `
-- app/a.ts
import fs from "node:fs";
import path from 'path';
import {
  b } from "./b.js";
export * from "./c";
import u from "@u";
-- app/b.ts
const d = await import(/* later */ "./d.cjs");
-- app/c/index.js
-- app/d.cjs
-- app/e.ts
-- app/tsconfig.json
{"extends": "../base/shared.json", "compilerOptions": {"paths": {"@u": ["../lib/util.ts"]}}}
-- base/shared.json
{}
-- base/index.js
-- lib/util.ts
-- lib/more.ts
-- package-lock.json`},
	{name: "data folder", source: "a/a.py", matters: "tables/t.json tables/old/t.json", files: "-- a/a.py\nglob('../tables/**')\n-- tables/make.py\n-- tables/t.json\n-- tables/old/t.json\n-- b/b.py\n-- b/b.json"},
	{name: "hidden alias", source: "app/a.ts", matters: "app/tsconfig.json one/u.ts two/u/index.ts", files: `
-- app/a.ts
import u from "@/u";
-- app/tsconfig.json
{"compilerOptions": {"paths": {"@/*": ["../one/*", "../two/*"]}}}
-- one/u.ts
-- two/u/index.ts
-- two/v.ts`},
	{name: "conditional exports", source: "p/a.js", matters: "p/package.json p/new.js p/old.js", files: `
-- p/a.js
require("self");
-- p/package.json
{"name": "self", "exports": {"module": "./bundled.js", "module-sync": "./new.js", "default": "./old.js"}}
-- p/bundled.js
-- p/new.js
-- p/old.js`},
	{name: "main of a folder", source: "a/a.js", matters: "p/package.json lib/i.js", files: "-- a/a.js\nrequire('../p')\n-- p/package.json\n{\"main\": \"../lib/i\"}\n-- lib/i.js\n-- lib/j.js"},
	{name: "computed require", source: "a/a.js", doubts: true, files: "-- a/a.js\nrequire('../b/' + name)\n-- b/b.js"},
	{name: "missing package", source: "a/a.js", doubts: true, files: "-- a/a.js\nrequire('gone')\n-- b/b.js"},
	{name: "c", source: "p/k/a.c", matters: "p/k/b.c p/src/c.cpp x/include/lib/a.h x/t.inc p/CMakeLists.txt", files: `
-- p/k/a.c
#include <stdio.h>
 # include <lib/a.h>
-- p/k/b.c
-- p/k/unused.h
-- p/src/c.cpp
-- p/CMakeLists.txt
-- x/include/lib/a.h
#include "../../t.inc"
-- x/t.inc
-- y/a.h
-- y/y.c`},
	{name: "compile commands", source: "a/a.c", matters: "a/build/compile_commands.json b/b.c b/b.h", files: "-- a/a.c\n-- a/build/compile_commands.json\n-- a/build/gen/g.py\n-- b/b.c\n-- b/b.h"},
	{name: "include of any name", source: "a/a.c", matters: "i/Core i/k.def i/b.h", files: "-- a/a.c\n#include <Core>\n-- i/Core\n#include <k.def>\n-- i/k.def\n#include <b.h>\n-- i/b.h\n-- i/c.h"},
	{name: "forced include", source: "a/a.c", env: "CFLAGS=-O2 -include '/x y/i/b.h'", matters: "i/b.h", files: "-- a/a.c\n-- i/b.h\n-- i/c.h"},
	{name: "linked library", source: "a/a.c", env: "LDLIBS=-lmine", doubts: true, files: "-- a/a.c\n-- b/b.c"},
	{name: "computed include", source: "a/a.c", doubts: true, files: "-- a/a.c\n#include HEADER\n-- b/b.h"},
	{name: "cargo", source: "a/src/x.rs", matters: "a/Cargo.toml a/src/lib.rs b/src/lib.rs b/Cargo.toml c/src/lib.rs Cargo.lock", files: `
-- a/Cargo.toml
b = { path = "../b" }
-- a/src/x.rs
-- a/src/lib.rs
-- b/Cargo.toml
c.path = '../c'
-- b/src/lib.rs
-- c/src/lib.rs
-- d/Cargo.toml
-- d/src/lib.rs
-- Cargo.lock`},
	{name: "cargo patch", source: "a/src/lib.rs", matters: "a/Cargo.toml .cargo/config.toml b/src/lib.rs", files: "-- .cargo/config.toml\nb = { path = 'b' }\n-- a/Cargo.toml\n-- a/src/lib.rs\n-- b/src/lib.rs\n-- c/src/lib.rs"},
	{name: "rust with a linked library", source: "a/a.rs", env: "LDLIBS=-lmine", doubts: true, files: "-- a/a.rs\n-- b/b.c"},
	{name: "loose rust", source: "a/a.rs", matters: "a/b.rs a/b/c.rs x/y.rs", files: "-- a/a.rs\nmod b;\ninclude!(\"../x/y.rs\");\n-- a/b.rs\npub mod c;\n-- a/b/c.rs\n-- a/z.rs\n-- x/y.rs"},
	{name: "build script", source: "a/src/lib.rs", doubts: true, files: "-- a/Cargo.toml\n-- a/build.rs\n-- a/src/lib.rs\n-- b/b.c"},
}

func TestEachChangeInTurn(t *testing.T) {
	for _, test := range dependencies {
		t.Run(test.name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			for _, name := range []string{"LDFLAGS", "LDLIBS"} {
				t.Setenv(name, "")
			}
			if name, value, ok := strings.Cut(test.env, "="); ok {
				t.Setenv(name, value)
			}
			files := listing(test.files)
			for name, text := range files {
				write(t, name, text)
			}
			affectedBy := func(edited string) bool {
				states := map[string]state{}
				for name := range files {
					states[name] = same
				}
				if edited != "" {
					states[edited] = changed
				}
				return len(newChanges(newTree(".", states)).Causes([]string{test.source}, nil)) > 0
			}
			if affectedBy("") {
				t.Error("it is affected by no change at all")
			}
			for name := range files {
				want := test.doubts || name == test.source || strings.Contains(" "+test.matters+" ", " "+name+" ")
				if affectedBy(name) != want {
					t.Errorf("a change to %s affects it: %v, want %v", name, !want, want)
				}
			}
		})
	}
}

func TestCodeOutsideTheCheckout(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range listing(`-- go.work
use ./repo
use ./other
-- other/go.mod
module x.org/other
-- other/o.py
-- repo/go.mod
-- repo/a/a.go
import "x.org/other"
-- repo/b/b.go
import "fmt"
-- repo/a/a.py
import o
-- repo/b/b.py
import os`) {
		write(t, name, text)
	}
	t.Chdir("repo")
	t.Setenv("PYTHONPATH", "../other")
	sources, states := []string{"a/a.go", "a/a.py", "b/b.go", "b/b.py"}, map[string]state{"go.mod": same}
	for _, name := range sources {
		states[name] = same
	}
	want := map[string]string{"a/a.go": "../other", "a/a.py": "../other/o.py"}
	if got := newChanges(newTree(".", states)).Causes(sources, nil); !maps.Equal(got, want) {
		t.Errorf("the causes are %v, want %v", got, want)
	}
}

func TestWorkingTree(t *testing.T) {
	if !slow.Enabled() {
		t.Skip("makes many repositories")
	}
	for _, program := range []string{"git", "sh"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip("needs " + program)
		}
	}
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	const start = `
		commit() { git add -A; git -c user.name=a -c user.email=a@example.com commit -qm c; }
		git init -q; mkdir a lib real sub; echo gen.py >.gitignore
		echo 'import b, gen, linked.c, alias, sub.d, new' >a/a.py
		touch lib/b.py lib/z.py lib/target.py real/c.py real/z.py sub/d.py lib/known.json
		ln -s real linked; ln -s target.py lib/alias.py
		(cd sub; git init -q; commit); commit 2>/dev/null; git tag base
	`
	for change, want := range map[string]string{
		"": "",
		"echo >>lib/z.py; echo >>real/z.py; touch lib/b.py README.md":                   "",
		"mkdir a/__pycache__; echo __pycache__ >>.gitignore; touch a/__pycache__/b.pyc": "",
		"echo >>lib/b.py":                  "lib/b.py",
		"echo >>lib/b.py; git add -A":      "lib/b.py",
		"echo >>lib/b.py; commit":          "lib/b.py",
		"rm lib/b.py":                      "lib/b.py",
		"git mv lib/b.py lib/y.py; commit": "lib/b.py",
		"touch lib/new.py":                 "lib/new.py",
		"touch lib/gen.py":                 "lib/gen.py",
		"git update-index --assume-unchanged lib/b.py; echo >>lib/b.py": "lib/b.py",
		"touch 'a/-\"é\n*.csv'":    "a/-\"é\n*.csv",
		"echo >>real/c.py":         "linked/c.py",
		"echo >>lib/target.py":     "lib/target.py",
		"ln -sf z.py lib/alias.py": "lib/alias.py",
		"ln -sfn lib linked":       "linked",
		"echo >>sub/d.py":          "sub",
		"echo >>lib/known.json":    "lib/known.json",
	} {
		t.Run(change, func(t *testing.T) {
			t.Chdir(t.TempDir())
			if out, err := exec.Command("sh", "-ec", start+change).CombinedOutput(); err != nil {
				t.Fatalf("%v\n%s", err, out)
			}
			t.Chdir("a")
			changes, err := Read(t.Context(), "base")
			if err != nil {
				t.Fatal(err)
			}
			if got := changes.Causes([]string{"a.py"}, []string{"../lib/known.json", "absent"})["a.py"]; got != want {
				t.Errorf("it is affected by %q, want %q", got, want)
			}
		})
	}
}
