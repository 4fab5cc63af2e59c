package toolchain

import (
	"cmp"
	"context"
	"go/version"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

var missingImport = regexp.MustCompile(`(?:cannot find module providing|no required module provides) package ([^\s:;]+)|package (\S+) is not in std`)

func wantsNetwork(complaint string) bool { return strings.Contains(complaint, "GOPROXY=off") }

// run runs a go subcommand, and mends its copy of go.mod for as long as that helps.
func (s *site) run(ctx context.Context, verb string, args ...string) ([]byte, error) {
	for {
		out, err := s.runOnce(ctx, verb, args)
		if err == nil || s.fixed() || !s.supply(err.Error()) && !s.shedAbsent(err.Error()) {
			return out, err
		}
	}
}

// supply requires the modules of the cache that go.mod forgot, and reports whether there were any.
func (s *site) supply(complaint string) (supplied bool) {
	for _, m := range missingImport.FindAllStringSubmatch(complaint, -1) {
		found, ok := s.toolchain.provider(m[1], "")
		required := slices.ContainsFunc(s.mod.Require, func(r *modfile.Require) bool { return r.Mod.Path == found.Path })
		if ok && !required && !slices.Contains(s.shed, found.Path) {
			s.mod.AddNewRequire(found.Path, found.Version, false)
			s.raise(s.toolchain.env.GOVERSION) // or the go command would, after reading every go.mod
			supplied = true
		}
	}
	return supplied
}

// shedAbsent drops the required modules that were never downloaded, as those of
// a fresh clone's tests are, and reports whether that changed anything.
func (s *site) shedAbsent(complaint string) (changed bool) {
	if !wantsNetwork(complaint) {
		return false
	}
	for _, r := range s.mod.Require {
		replaced := slices.ContainsFunc(s.mod.Replace, func(p *modfile.Replace) bool { return p.Old.Path == r.Mod.Path })
		if !replaced && !exists(s.toolchain.cacheDir(r.Mod)) {
			s.shed, changed = append(s.shed, r.Mod.Path), true
			_ = s.mod.DropRequire(r.Mod.Path) // it never fails
		}
	}
	return s.raise("go1.17") || changed // from then on, a module that nothing imports is not read
}

// raise moves the go line up to v, and reports whether it was lower.
func (s *site) raise(v string) bool {
	return version.Compare("go"+s.mod.Go.Version, v) < 0 && s.mod.AddGoStmt(strings.TrimPrefix(v, "go")) == nil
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
	env := append([]string{"GO111MODULE=on", "GOFLAGS=-buildvcs=false", "GOWORK=" + s.work}, s.env...)
	env = append(env, "GOGC="+cmp.Or(os.Getenv("GOGC"), "400")) // a fifth of a small build is the collector
	for _, name := range []string{"GOTMPDIR", "TMPDIR", "TMP"} {
		env = append(env, name+"="+s.overlay.dir)
	}
	if version.Compare(s.needs, s.toolchain.env.GOVERSION) <= 0 {
		env = append(env, "GOTOOLCHAIN=local") // a toolchain line only suggests another, which may not be here
	}
	return s.toolchain.run(ctx, s.dir, env, slices.Concat(flags, []string{flag}, args)...)
}
