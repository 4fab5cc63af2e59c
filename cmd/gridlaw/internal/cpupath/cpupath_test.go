package cpupath

import (
	"sync"
	"testing"

	"golang.org/x/sys/cpu"
)

func TestEachHolderSeesItsOwnPath(t *testing.T) {
	var holders sync.WaitGroup
	for _, path := range []Path{avx2, portable, avx2, portable} {
		holders.Go(func() {
			for range 1000 {
				release := path.Hold()
				if want := hasAVX2 && path == avx2; cpu.X86.HasAVX2 != want {
					t.Errorf("on the %s path HasAVX2 is %t", path.Name, !want)
				}
				release()
			}
		})
	}
	holders.Wait()
	if cpu.X86.HasAVX2 != hasAVX2 {
		t.Error("the last release did not restore the CPU's features")
	}
}
