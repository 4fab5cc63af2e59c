//go:build !purego

package kernel

import (
	"testing"

	"golang.org/x/sys/cpu"
)

func TestDispatchFollowsTheCPUFlag(t *testing.T) {
	defer func(had bool) { cpu.X86.HasAVX2 = had }(cpu.X86.HasAVX2)
	for _, want := range []struct {
		avx2      bool
		blockSide int
	}{{false, Word}, {true, vector}, {false, Word}} {
		cpu.X86.HasAVX2 = want.avx2 // safe on any CPU, since no routine runs
		if got := HasAssembly(); got != want.avx2 {
			t.Errorf("with AVX2 %t, HasAssembly() = %t", want.avx2, got)
		}
		if got := BlockSide[byte](); got != want.blockSide {
			t.Errorf("with AVX2 %t, BlockSide[byte]() = %d, want %d", want.avx2, got, want.blockSide)
		}
	}
}
