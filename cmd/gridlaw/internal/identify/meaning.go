package identify

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gridlaw/gridlaw/cmd/gridlaw/internal/lang/mode"
	"github.com/gridlaw/gridlaw/internal/catalog"
)

// A meaning is the operation that a mode's value stands for, under the usual
// convention and under the opposite one: 90 turns clockwise, or else the other way.
type meaning [2]string

var (
	clockwise        = meaning{"rotate-cw", "rotate-cw"}
	counterClockwise = meaning{"rotate-ccw", "rotate-ccw"}
	leftRight        = meaning{"flip-lr", "flip-ud"}
	upDown           = meaning{"flip-ud", "flip-lr"}
	turnsBy          = [4]meaning{{"identity", "identity"}, {"rotate-cw", "rotate-ccw"}, {"rotate-180", "rotate-180"}, {"rotate-ccw", "rotate-cw"}}
)

// The meanings of words, as the value of a function that turns and of one that flips.
var (
	turnWords = map[string]meaning{
		"0": turnsBy[0], "none": turnsBy[0], "360": turnsBy[0], "90": turnsBy[1], "270": turnsBy[3],
		"180": turnsBy[2], "half": turnsBy[2], "180 cw": turnsBy[2], "180 ccw": turnsBy[2],
		"cw": clockwise, "90 cw": clockwise, "270 ccw": clockwise, "right": turnsBy[1], "90 right": turnsBy[1],
		"ccw": counterClockwise, "90 ccw": counterClockwise, "270 cw": counterClockwise, "left": turnsBy[3], "90 left": turnsBy[3],
	}
	flipWords = map[string]meaning{
		"horizontal": leftRight, "h": leftRight, "x": leftRight, "lr": {"flip-lr", "flip-lr"}, "left right": {"flip-lr", "flip-lr"},
		"vertical": upDown, "v": upDown, "y": upDown, "ud": {"flip-ud", "flip-ud"}, "bottom top": {"flip-ud", "flip-ud"},
		"both": turnsBy[2], "horizontal vertical": turnsBy[2], "h v": turnsBy[2], "x y": turnsBy[2], "none": turnsBy[0],
	}
)

// labelFiller are the words of a constant's name that only say which type it has.
var labelFiller = strings.Fields("rotate flip by r d degree angle dir direction axis mode type is")

// meaningOf returns what the values of m say that a function of that name does, or the zero meaning.
func meaningOf(function []string, m mode.Mode) meaning {
	if len(m) == 1 && m[0].Unit != mode.NoUnit {
		return meaningOfNumber(function, m[0])
	}
	var said []string
	for _, v := range m {
		switch {
		case v.Expr == "true":
			said = append(said, words(v.Param)...)
		case v.Expr != "false":
			said = append(said, withoutPrefix(words(v.Label()))...)
		case len(m) == 1: // not clockwise is counter-clockwise, but not horizontal may be no flip at all
			opposite := map[string]string{"cw": "ccw", "ccw": "cw"}
			said = append(said, opposite[gist(words(v.Param))])
		}
		if strings.HasPrefix(v.Label(), "-") || isBareNumber(v) {
			return meaning{}
		}
	}
	verbs := said
	if !containsAny(said, []string{"rotate", "flip"}) {
		verbs = function
	}
	switch turns, flips := slices.Contains(verbs, "rotate"), slices.Contains(verbs, "flip"); {
	case turns && !flips:
		return turnWords[gist(said)]
	case flips && !turns:
		return flipWords[gist(said)]
	}
	return meaning{}
}

// withoutPrefix drops the library's name from a constant such as LCD_ROTATE_90.
func withoutPrefix(label []string) []string {
	if len(label) < 3 || label[1] != "rotate" && label[1] != "flip" {
		return label
	}
	first := label[0]
	if twists[first] || slices.Contains(catalog.SymmetryWords, first) || turnWords[first] != (meaning{}) || flipWords[first] != (meaning{}) || first == "no" {
		return label
	}
	return label[1:]
}

func isBareNumber(v mode.Value) bool {
	_, err := strconv.Atoi(v.Expr)
	return err == nil
}

// gist returns the words that tell one value from another, sorted.
func gist(label []string) string {
	telling := keep(label, func(word string) bool { return !slices.Contains(labelFiller, word) })
	slices.Sort(telling)
	return strings.Join(telling, " ")
}

func meaningOfNumber(function []string, v mode.Value) meaning {
	switch {
	case v.Unit == mode.Axes && slices.Contains(function, "transpose"):
		return map[string]meaning{"[1,0]": {"transpose", "transpose"}, "[0,1]": turnsBy[0]}[v.Expr]
	case v.Unit == mode.Axis && slices.Contains(function, "flip"):
		return map[string]meaning{"0": upDown, "1": leftRight}[v.Expr]
	case v.Unit == mode.Axis, v.Unit == mode.Axes, !slices.Contains(function, "rotate"):
		return meaning{}
	}
	turn := turnsBy[(v.Quarters()%4+4)%4]
	switch {
	case slices.Contains(function, "cw"):
		turn[1] = turn[0]
	case slices.Contains(function, "ccw"):
		turn[0] = turn[1]
	}
	return turn
}

// rivals reports whether one convention settles both m and other.
func (m meaning) rivals(other meaning) bool {
	return m[0] != m[1] && (m == other || m == meaning{other[1], other[0]})
}
