//go:build !linux

package worker

import "os"

// Only Linux lets one process open the pipes of another.
const canFork = false

func (*Template) fork(*child, *os.File, *os.File, *os.File) bool { return false }
