//go:build !linux && !darwin

package impl_test

import "testing"

// fenced returns at least n bytes, with no guard pages on this system.
func fenced(_ testing.TB, n int) []byte { return make([]byte, n+8-n%8) }
