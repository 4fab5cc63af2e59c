package main

import (
	"flag"
	"fmt"
	"html"
	"math"
	"os"
	"strings"
)

var plotFile = flag.String("plot", "", "also draw the transpose table in this SVG `file`")

// plot draws each library's ratio as a dot on a logarithmic axis.
func plot(file string, lines []line) error {
	const left, top, rowHeight, octave, octaves = 150, 70, 22, 58, 11
	colors := []string{"#d55e00", "#777777", "#0072b2", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"}
	bottom := top + rowHeight*len(lines)
	x := func(ratio float64) float64 { return left + octave*min(octaves, max(0, math.Log2(ratio)+1)) }
	var svg strings.Builder
	add := func(format string, args ...any) { fmt.Fprintf(&svg, format+"\n", args...) }
	add(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="13">`, left+octave*octaves+30, bottom+20)
	add(`<rect width="100%%" height="100%%" fill="white"/>`)
	add(`<text x="%d" y="20" font-weight="bold">Transpose: multiples of copy's time (left is faster; hollow needs a second grid)</text>`, left)
	for ratio := 0.5; ratio < 1<<octaves; ratio *= 2 {
		add(`<path d="M%.0f %dV%d" stroke="#ddd"/><text x="%[1]f" y="%[4]d" text-anchor="middle">%g</text>`, x(ratio), top-12, bottom-8, bottom+8, ratio)
	}
	for i, l := range lines {
		y := top + rowHeight*i
		add(`<path d="M%d %dh%d" stroke="#eee"/><text x="%d" y="%d" text-anchor="end">%s</text>`, left, y, octave*octaves, left-10, y+4, html.EscapeString(l.name))
	}
	for k, name := range columns {
		dot := func(x float64, y int, fill string) {
			add(`<circle cx="%.1f" cy="%d" r="5" fill="%s" stroke="%s" stroke-width="1.5"/>`, x, y, fill, colors[k])
		}
		dot(float64(left+5+90*k), 40, colors[k])
		add(`<text x="%d" y="44">%s</text>`, left+16+90*k, name)
		for i, l := range lines {
			if s, ok := l.scores[name]; ok && s.copying {
				dot(x(s.ratio), top+rowHeight*i, "none")
			} else if ok {
				dot(x(s.ratio), top+rowHeight*i, colors[k])
			}
		}
	}
	add(`</svg>`)
	return os.WriteFile(file, []byte(svg.String()), 0o644)
}
