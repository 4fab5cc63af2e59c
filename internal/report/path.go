package report

import (
	"os"
	"path/filepath"
)

// Relative returns the path of a subject's file from dir, with forward slashes,
// so that it does not depend on the working directory. It reports false if the
// subject's File is no file on disk.
func Relative(dir, file string) (string, bool) {
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
		return "", false
	}
	rel, err := filepath.Rel(resolve(dir), filepath.Join(resolve(filepath.Dir(file)), filepath.Base(file)))
	return filepath.ToSlash(rel), err == nil
}

// resolve makes dir absolute and follows links in as much of it as exists.
func resolve(dir string) string {
	if !filepath.IsAbs(dir) {
		// From a linked folder, ".." leads to the parent of the real one.
		if wd, err := os.Getwd(); err == nil {
			dir = filepath.Join(resolve(wd), dir)
		}
	}
	if target, err := filepath.EvalSymlinks(dir); err == nil {
		return target
	}
	if parent := filepath.Dir(dir); parent != dir {
		return filepath.Join(resolve(parent), filepath.Base(dir))
	}
	return dir
}
