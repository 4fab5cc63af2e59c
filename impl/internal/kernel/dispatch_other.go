//go:build !amd64 || purego

package kernel

func tuned() *table { return &portable }
