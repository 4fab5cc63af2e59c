package call

import (
	"fmt"
	"strings"

	"github.com/gridlaw/gridlaw/internal/trial"
)

// Forms lists the signatures that an operation accepts.
func Forms(c trial.Contract) []string {
	var forms []string
	args := arguments(c)
	add := func(params string, results ...string) {
		for _, result := range results {
			forms = append(forms, strings.TrimSpace(fmt.Sprintf("func(%s%s) %s", params, args, result)))
		}
	}
	const nested, flat, square = "grid [][]T", "cells []T, rows, cols int", "cells []T, n int"
	const twoBuffers = "dst, src []T, rows, cols int"
	switch {
	case c.Input == trial.ACell && c.Result == trial.Points:
		return []string{"func(r, c, rows, cols int) [][2]int", "func(r, c, rows, cols int) iter.Seq2[int, int]"}
	case c.Input == trial.ACell:
		return []string{"func(r, c, rows, cols int) (int, bool)", "func(r, c, rows, cols int) int", "func(i, rows, cols int) (r, c int, ok bool)"}
	case c.Input == trial.AShape:
		add("rows, cols int", "[][]T")
		add("n int", "[][]T")
		add(nested, "")
		add(flat, "")
	case c.Result == trial.Cells || c.Result == trial.Numbers:
		add(nested, "[][]T", "")
		add(flat, "[]T", "")
		add(square, "")
		add(twoBuffers, "")
		add("dst []T, dstStride int, src []T, srcStride, rows, cols int", "")
		if c.Result == trial.Cells {
			add("img image.Image", "image.Image")
			add("img *image.RGBA", "")
			add("dst draw.Image, src image.Image", "")
		}
	case c.Result == trial.Sequence || c.Result == trial.Groups:
		add(nested, "[]T", "iter.Seq[T]")
		if c.Result == trial.Groups {
			add(nested, "[][]T")
		}
		add(flat, "[]T")
		add(twoBuffers, "")
		add("rows, cols int", "iter.Seq2[int, int]", "[][2]int")
	default:
		result := map[trial.Result]string{trial.Count: "int", trial.Truth: "bool"}[c.Result]
		add(nested, result)
		add(flat, result)
		add(square, result)
		if args != "" {
			forms = append(forms, fmt.Sprintf("func(%s) Q, where Q has a method func(%s) %s", nested, args[2:], result))
		}
	}
	return forms
}

// arguments spells the operation's own parameters, each after a comma.
func arguments(c trial.Contract) string {
	var s strings.Builder
	for _, role := range c.Args {
		if role == trial.Cell {
			s.WriteString(", v T")
		} else {
			fmt.Fprintf(&s, ", %s int", role)
		}
	}
	return s.String()
}

// wrapper shows how to fit any function to the first form.
func wrapper(c trial.Contract) string {
	return strings.ReplaceAll(Forms(c)[0], "T", "int") + " { return fromYours(yourFunction(toYours(...))) }"
}
