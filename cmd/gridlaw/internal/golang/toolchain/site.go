package toolchain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/version"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
)

// workerModule holds the worker's own packages. It always lies at the same
// place, which exists only in the overlay, so Go's build cache serves every audit.
const workerModule = "gridlaw.invalid/worker"

// A site is one folder of source as the go command is made to see it.
type site struct {
	*overlay
	toolchain *Toolchain
	dir       string
	root      string        // of its module
	mod       *modfile.File // a copy, which may change
	lang      string        // as the module's own go line has it
	work      string        // the value of GOWORK
	vendored  bool
}

// visit prepares to run the go command in dir, whose files have those imports.
func (t *Toolchain) visit(dir string, imports []string) (_ *site, err error) {
	s := &site{toolchain: t, dir: dir, work: "off", overlay: &overlay{Replace: map[string]string{}}}
	if s.overlay.dir, err = t.tempDir(); err != nil {
		return nil, err
	}
	cached, inCache := t.cachedAt(dir)
	if inCache { // which refuses overlays
		if s.dir, s.root, err = t.copyOut(dir, cached); err != nil {
			return nil, err
		}
	}
	for above := range upward(s.dir) {
		// The go command ignores a go.mod at the top of the temporary folder.
		if above == s.root || above != filepath.Clean(os.TempDir()) && exists(above, "go.mod") {
			s.root = above
			break
		}
	}
	if err := s.readModule(cached.Path, imports); err != nil {
		return nil, err
	}
	if inCache {
		s.dropAbsent()
		return s, nil
	}
	return s, s.joinWorkspace()
}

func (s *site) close() { _ = os.RemoveAll(s.overlay.dir) }

// upward yields dir and each folder above it.
func upward(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(dir) && dir != filepath.Dir(dir) {
			dir = filepath.Dir(dir)
		}
	}
}

func exists(path ...string) bool {
	_, err := os.Stat(filepath.Join(path...))
	return err == nil
}

// readModule reads the go.mod at s.root, or makes one up.
func (s *site) readModule(path string, imports []string) error {
	if s.root == "" {
		s.root, path = s.guessModule(imports)
	}
	name := filepath.Join(s.root, "go.mod")
	text, err := os.ReadFile(name)
	if errors.Is(err, os.ErrNotExist) || s.root == filepath.Clean(os.TempDir()) {
		// Go 1.22 is the last to take a vendor folder that has no list of modules.
		text, err = fmt.Appendf(nil, "module %s\ngo 1.22\n", path), nil
		s.lang, s.vendored = version.Lang(s.toolchain.env.GOVERSION), exists(s.root, "vendor") && !exists(s.root, "vendor", "modules.txt")
		s.add(name, text)
	}
	if err != nil {
		return err
	}
	if s.mod, err = modfile.Parse(name, text, nil); err != nil {
		return err
	}
	if s.mod.Module == nil {
		return fmt.Errorf("%s has no module line: add one", name)
	}
	if s.mod.Go == nil {
		err = s.mod.AddGoStmt("1.16") // as the go command assumes
	}
	s.lang = cmp.Or(s.lang, version.Lang("go"+s.mod.Go.Version))
	s.vendored = s.vendored || len(s.mod.Require) > 0 && exists(s.root, "vendor", "modules.txt")
	return err
}

// guessModule finds the module that code without a go.mod means, from an import
// of one of its own folders or of a vendored one.
func (s *site) guessModule(imports []string) (root, path string) {
	const unnamed = "gridlaw.invalid/audited"
	root, path = s.dir, unnamed
	for above := range upward(s.dir) {
		for _, imported := range imports {
			if exists(s.toolchain.env.GOROOT, "src", imported) {
				continue
			}
			if exists(above, "vendor", imported) && path == unnamed {
				root = above
			}
			parts := strings.Split(imported, "/")
			for i := 1; i < len(parts); i++ {
				prefix := strings.Join(parts[:i], "/")
				if hasGo(filepath.Join(above, filepath.Join(parts[i:]...))) && module.CheckImportPath(prefix) == nil {
					if _, cached := s.toolchain.provider(imported); !cached {
						return above, prefix
					}
				}
			}
		}
		if root != s.dir || exists(above, ".git") {
			break
		}
	}
	return root, path
}

func hasGo(dir string) bool {
	entries, _ := os.ReadDir(dir)
	return slices.ContainsFunc(entries, func(e os.DirEntry) bool { return strings.HasSuffix(e.Name(), ".go") })
}

// joinWorkspace uses the go.work that lists this module, if there is one. It
// uses a copy, beside which the go command may write its go.work.sum.
func (s *site) joinWorkspace() error {
	name := os.Getenv("GOWORK")
	for above := range upward(s.dir) {
		if name == "" && exists(above, "go.work") {
			name = filepath.Join(above, "go.work")
		}
	}
	if name == "" || name == "off" {
		return nil
	}
	text, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	work, err := modfile.ParseWork(name, text, nil)
	if err != nil {
		return err
	}
	member := false
	anchor := func(line *modfile.Line, path string) string {
		if !filepath.IsAbs(path) {
			path = filepath.Join(filepath.Dir(name), path)
		}
		if resolved, err := filepath.EvalSymlinks(path); err == nil {
			path = resolved
		}
		line.Token[len(line.Token)-1] = modfile.AutoQuote(path)
		return path
	}
	for _, use := range work.Use {
		member = anchor(use.Syntax, use.Path) == s.root || member
	}
	for _, r := range work.Replace {
		if r.New.Version == "" {
			anchor(r.Syntax, r.New.Path)
		}
	}
	if !member {
		return nil
	}
	if s.vendored = exists(filepath.Dir(name), "vendor", "modules.txt"); s.vendored {
		s.work = name
		return nil
	}
	sums, _ := os.ReadFile(name + ".sum") // it is optional
	s.write("go.work.sum", sums)
	s.work = s.write("go.work", modfile.Format(work.Syntax))
	return nil
}

// fixed reports whether the site must make do with the modules that it has.
func (s *site) fixed() bool { return s.vendored || s.work != "off" }

// installWorker makes the worker's packages importable, and returns their common path.
func (s *site) installWorker() (string, error) {
	if s.fixed() {
		path := s.mod.Module.Mod.Path + "/gridlaw_worker"
		return path, s.addWorker(filepath.Join(s.root, "gridlaw_worker"), path)
	}
	dir := filepath.Join(filepath.VolumeName(s.root)+string(filepath.Separator), "gridlaw-worker")
	s.add(filepath.Join(dir, "go.mod"), []byte("module "+workerModule+"\ngo 1.17\n"))
	return workerModule, errors.Join(
		s.addWorker(dir, workerModule),
		s.mod.AddRequire(workerModule, "v0.0.0"),
		s.mod.AddReplace(workerModule, "", dir, ""),
	)
}

var missingImport = regexp.MustCompile(`(?:cannot find module providing|no required module provides) package ([^\s:;]+)|package (\S+) is not in std`)

// run runs a go subcommand. A module that go.mod forgot is supplied from the cache.
func (s *site) run(ctx context.Context, verb string, args ...string) ([]byte, error) {
	for {
		out, err := s.runOnce(ctx, verb, args)
		if err == nil || s.fixed() {
			return out, err
		}
		supplied := false
		for _, m := range missingImport.FindAllStringSubmatch(err.Error(), -1) {
			if found, ok := s.toolchain.provider(m[1]); ok && !s.requires(found.Path) {
				s.mod.AddNewRequire(found.Path, found.Version, false)
				supplied = true
			}
		}
		if !supplied {
			return nil, err
		}
		// With the newest go line, modules that nothing imports need not be in the cache.
		if err := s.mod.AddGoStmt(strings.TrimPrefix(s.toolchain.env.GOVERSION, "go")); err != nil {
			return nil, err
		}
	}
}

func (s *site) requires(path string) bool {
	return slices.ContainsFunc(s.mod.Require, func(r *modfile.Require) bool { return r.Mod.Path == path })
}

func (s *site) runOnce(ctx context.Context, verb string, args []string) ([]byte, error) {
	flags := []string{verb, "-tags=" + strings.Join(s.toolchain.Context().BuildTags, ",")}
	if s.vendored {
		flags = append(flags, "-mod=vendor")
	} else if !s.fixed() {
		sums, _ := os.ReadFile(filepath.Join(s.root, "go.sum")) // what it lacks comes from the cache
		s.write("go.sum", sums)
		s.mod.Cleanup()
		flags = append(flags, "-mod=mod", "-modfile="+s.write("go.mod", modfile.Format(s.mod.Syntax)))
	}
	flag, err := s.flag()
	if err != nil {
		return nil, err
	}
	env := []string{"GO111MODULE=on", "GOFLAGS=-buildvcs=false", "GOWORK=" + s.work}
	for _, name := range []string{"GOTMPDIR", "TMPDIR", "TMP"} {
		env = append(env, name+"="+s.overlay.dir)
	}
	return run(ctx, s.dir, env, slices.Concat(flags, []string{flag}, args)...)
}
