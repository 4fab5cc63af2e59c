// Package internal carries the source of the packages that are compiled into a
// worker, so that the command and the library share one copy of that code.
// Only the command imports it.
package internal

import "embed"

// WorkerSource holds them, a folder each.
//
//go:embed trial/*.go memo/*.go form/*.go gotype/*.go learn/*.go repro/*.go probe/*.go call/*.go serve/*.go foreign/*.go
var WorkerSource embed.FS
