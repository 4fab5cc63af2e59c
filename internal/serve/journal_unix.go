//go:build unix

package serve

import (
	"os"
	"syscall"
)

// openJournal maps a new journal at path, or returns nil.
func openJournal(path string) []byte {
	if os.WriteFile(path, make([]byte, journalSize), 0o600) != nil {
		return nil
	}
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return nil
	}
	journal, _ := syscall.Mmap(int(file.Fd()), 0, journalSize, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_SHARED)
	_ = file.Close()
	return journal
}
