// Package memo remembers the results of functions that are asked the same again and again.
package memo

import "sync"

// Of returns f with its results kept for good. Goroutines may share it.
func Of[K comparable, V any](f func(K) V) func(K) V {
	var results sync.Map
	return func(key K) V {
		result, known := results.Load(key)
		if !known {
			result, _ = results.LoadOrStore(key, f(key))
		}
		return result.(V)
	}
}
