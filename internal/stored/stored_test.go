package stored

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

type sample struct {
	Format int `json:"format"`
}

func TestFailedWriteLosesNothing(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "file.json")
	if err := Write(path, sample{1}); err != nil {
		t.Fatal(err)
	}
	if Write(path, func() {}) == nil || Write(dir, sample{1}) == nil {
		t.Error("a function was written, or a folder was replaced")
	}
	var got sample
	if data, err := Read(path); err != nil || Decode(data, 1, &got) != nil || got.Format != 1 {
		t.Errorf("the file now holds %q, %v", data, err)
	}
	if files, _ := os.ReadDir(dir); len(files) != 1 {
		t.Errorf("the folder holds %v", files)
	}
}

func TestWriteKeepsLinkAndMode(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix links and modes")
	}
	target, link := filepath.Join(t.TempDir(), "target"), filepath.Join(t.TempDir(), "link")
	if os.WriteFile(target, nil, 0o600) != nil || os.Symlink(target, link) != nil || Write(link, sample{1}) != nil {
		t.Fatal("cannot write through a link")
	}
	if info, err := os.Stat(target); err != nil || info.Size() == 0 || info.Mode().Perm() != 0o600 {
		t.Errorf("the target is %v, %v", info, err)
	}
}
