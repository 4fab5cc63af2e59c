package call

import (
	"math"
	"reflect"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"slices"

	"github.com/gridlaw/gridlaw/internal/trial"
)

// Extra memory is read from the heap profile, because only that says who
// allocated: other tests may be running in this process. What cannot be told
// for sure is left out, so the figure errs low.

const (
	sampleBytes  = 4096 // between the allocations that the profile notes
	looks        = 5
	watchedBytes = 1 << 26 // the most garbage that the collector is made to keep up with
)

// extra returns the most memory that the function is seen to hold at once on c.
func (k *caller) extra(c trial.Case) int64 {
	before := settledProfile()
	k.withArguments(c, func(in []reflect.Value) { measured(k.fn, in) })
	after := settledProfile()
	var largest, total int64
	for size, blocks := range after {
		if n := blocks.made - before[size].made; n > 0 {
			largest, total = max(largest, size), total+estimate(n, size)
		}
	}
	if total < 2*largest || total < 1<<20 || total > watchedBytes {
		return largest
	}
	// Many small blocks are a copy if most of them are alive at once, and else
	// temporaries. A busy machine can hide that moment, so look more than once.
	for range looks {
		if held := k.held(c); held > total/2 {
			return max(largest, held)
		}
	}
	return largest
}

// held returns the bytes that are alive late in a call, as a collector that
// never rests finds them. It is 0 if the collector could not keep up.
func (k *caller) held(c trial.Case) (held int64) {
	// A copy that outlives its call would die as the next is made, and cancel it
	// out. This call replaces it with one that does not count.
	k.withArguments(c, func(in []reflect.Value) { k.fn.Call(in) })
	k.withArguments(c, func(in []reflect.Value) {
		defer debug.SetGCPercent(debug.SetGCPercent(0))
		before := settledProfile()
		cycles, limited := collections()
		measured(k.fn, in)
		if n, again := collections(); n >= cycles+4 && again == limited {
			for size, blocks := range profile() {
				held += estimate(max(blocks.live-before[size].live, 0), size)
			}
		}
	})
	return held
}

// withArguments lays out c and gives call the arguments. Troubles show in the real call.
func (k *caller) withArguments(c trial.Case, call func(in []reflect.Value)) {
	c.Layout = trial.Layout{}
	s := &scene{Case: c, memory: new(arena)}
	s.protect(func() {
		src, dst := k.placeGrids(s)
		in, _ := k.arguments(c, src, dst)
		call(in)
	})
}

// measured marks the stacks of the allocations that count.
//
//go:noinline
func measured(fn reflect.Value, in []reflect.Value) { fn.Call(in) }

// blocks counts sampled allocations of one size.
type blocks struct{ made, live int64 }

// estimate returns the bytes that n sampled blocks stand for.
func estimate(n, size int64) int64 {
	return int64(float64(n*size) / -math.Expm1(-float64(size)/sampleBytes))
}

// settledProfile is profile up to this moment.
func settledProfile() map[int64]blocks {
	runtime.GC()
	return profile()
}

// profile returns the measured allocations by size, as of a recent collection.
func profile() map[int64]blocks {
	var records []runtime.MemProfileRecord
	n, ok := runtime.MemProfile(nil, true)
	for !ok {
		records = make([]runtime.MemProfileRecord, n+64)
		n, ok = runtime.MemProfile(records, true)
	}
	marker := reflect.ValueOf(measured).Pointer()
	bySize := map[int64]blocks{}
	for _, r := range records[:n] {
		if r.AllocObjects > 0 && slices.ContainsFunc(r.Stack(), func(pc uintptr) bool {
			return pc > marker && pc < marker+512 && runtime.FuncForPC(pc).Entry() == marker
		}) {
			size := r.AllocBytes / r.AllocObjects
			bySize[size] = blocks{bySize[size].made + r.AllocObjects, bySize[size].live + r.InUseObjects()}
		}
	}
	return bySize
}

// collections returns how many cycles are done, and the last in which the runtime limited the collector.
func collections() (done, limited uint64) {
	samples := []metrics.Sample{{Name: "/gc/cycles/total:gc-cycles"}, {Name: "/gc/limiter/last-enabled:gc-cycle"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64(), samples[1].Value.Uint64()
}
