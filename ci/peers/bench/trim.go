//go:build linux && (eigen || fftw || opencv)

package main

// #include <malloc.h>
import "C"

func init() { trimNative = func() { C.malloc_trim(0) } }
