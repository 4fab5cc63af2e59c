package native

import (
	"regexp"
	"slices"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang/native/bridge"
	"github.com/gridlaw/gridlaw/internal/foreign"
)

// mostOffered is the most functions of one file that are probed whatever their names.
const mostOffered = 12

// markEntries finds what a file that the user named is for: its functions on grids that no other such function calls.
func markEntries(all []*function, isNamed func(name string) bool) {
	onGrids := slices.DeleteFunc(slices.Clone(all), func(fn *function) bool {
		return fn.source == nil || len(fn.calls) == 0 || bridge.NamesAccessor(fn.bare) || !slices.ContainsFunc(fn.calls[0].Args, bridge.Arg.IsGrid)
	})
	called := map[string]bool{}
	for _, fn := range onGrids {
		for name := range fn.source.Tokens() {
			if name != fn.bare && fn.bare != "main" {
				called[name] = true
			}
		}
	}
	var entries []*function
	for _, fn := range onGrids {
		if fn.entry = !called[fn.bare]; fn.entry {
			entries = append(entries, fn)
		}
	}
	if len(entries) > mostOffered || slices.ContainsFunc(entries, func(fn *function) bool { return isNamed(fn.bare) }) {
		return
	}
	for _, fn := range entries {
		fn.offered = !fn.source.Prototype && !touchesWorld.MatchString(fn.file.text.Reach(fn.source))
	}
}

var pieceName = regexp.MustCompile(`(?i)tile($|[^ds])|block($|[^es])|strip($|[^es])|kernel|micro|panel|leaf|base|helper|impl|\dx|x\d`)

func (fn *function) mayBeHelper() bool {
	return fn.source != nil && (fn.source.Private || pieceName.MatchString(fn.bare))
}

// touchesWorld matches the use of files, processes and sockets, which nobody has asked to have probed.
var touchesWorld = regexp.MustCompile(`\b(f?open\w*|creat|f?write|remove|unlink|rename|mkdir|system|popen|fork|exec\w*|socket|send\w*|ioctl|mmap)\s*\(|\b([io]?fstream|filesystem|File|Command|fs|net)\b`)

// measuresRows matches a question for the length of a container.
var measuresRows = regexp.MustCompile(`\.\s*(size|len)\s*\(`)

// ownsShape is as in lang.Candidate. A struct that is filled field by field may be meant to have a border.
func (fn *function) ownsShape() bool {
	open := fn.open()
	if len(open) != 1 || fn.source == nil {
		return false
	}
	grid := fn.calls[0].Args[open[0]]
	return grid.Passing == foreign.Object && grid.Object.New != nil || grid.Passing == foreign.Lists && measuresRows.MatchString(fn.source.Body())
}
