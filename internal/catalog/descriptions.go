package catalog

import "regexp"

// A Description is how prose may speak of an operation without using its name.
// It is matched against words in their plainest form, and only says where to look.
type Description struct {
	All    []*regexp.Regexp // each of these is said
	Unless *regexp.Regexp   // this makes another problem of it
}

func anyOf(words string) *regexp.Regexp { return regexp.MustCompile(`\b(` + words + `)\b`) }

// described takes each list of words as alternatives.
func described(unless string, all ...string) Description {
	d := Description{Unless: anyOf(unless + `|only|unless|except\w*|if|when|ignor\w+|skip\w*|variant`)}
	for _, words := range all {
		d.All = append(d.All, anyOf(words))
	}
	return d
}

const (
	// partly says that a move is done piece by piece, or does more than move.
	partly      = `(each|every|per|within|into) (\w+ ){0,4}(\d+ tile|block|panel|strip|glyph|group)|transparen\w+|key\w*|blend\w*|clip\w*|clamp\w*|scal\w+|add|accumulat\w+|conjugat\w+|triangle|ring`
	regionWords = `island|region|blob|patch|patche|component|cluster|lake|pond|pool|puddle|clump|group|object|spot|speck|connected|contiguou|landmasse?`
	someRegions = `least|than|distinct|unique|shape|closed|enclosed|border|boundary|edge of|rim|hole|threshold|same|equal|min|perimeter|not|no`
)

var (
	turnsOrFlips = described(partly, `rotate|flip|transpose|transverse|revers\w+|upside|upright|sideway|cw|ccw|180|270|portrait|landscape|bottom (up|to top)|top down|(row|col) major|(swap|exchang)\w* (\w+ ){0,2}(row|col|axe|axi)|(row|col) become`)
	wrapsRound   = described(partly+`|vacated|blank\w*|fill\w*`, `scroll\w*|roll\w*|shift\w*|pan|slide|wrap|cyclic\w*|circular\w*|periodic\w*`)
)

// Descriptions are those of each operation that behaviour alone can tell. Any copy would pass for a crop or a flattening.
var Descriptions = map[string]Description{
	"transpose": turnsOrFlips, "anti-transpose": turnsOrFlips, "flip-lr": turnsOrFlips, "flip-ud": turnsOrFlips,
	"rotate-cw": turnsOrFlips, "rotate-ccw": turnsOrFlips, "rotate-180": turnsOrFlips,
	"roll": wrapsRound, "shift": wrapsRound,
	"spiral":         described(`outward|centre|center`, `spiral|snail|inward|outside in|coil\w*|peel\w*`),
	"snake":          described(partly, `snake|serpentine|boustrophedon|zigzag|alternat\w+|back and forth`),
	"zigzag":         described(partly, `zigzag|diagonal`),
	"set-zeroes":     described(`negative`, `zero\w*|0|clear\w*|blank\w*`, `row|line`, `col`),
	"life":           described(`high ?life|seed|night|maze|cave|age|brian|b 3 s 1\d*|b ([^3]|3\d)\d* s`, `life|conway|b 3 s 23`),
	"flood-fill":     described(`toleran\w+|within|similar|threshold|boundary|limit\w*|radiu|most`, `flood\w*|bucket|fill\w*|(re)?paint\w*|recolou?r\w*|replac\w+`, `flood\w*|bucket|connected|contiguou|region|area|reachable|seed`),
	"count-regions":  described(someRegions+`|larg\w+|small\w+|big\w*|size|area`, `count\w*|num|how many|tally`, regionWords),
	"largest-region": described(someRegions+`|second`, `largest|biggest|max`, regionWords),
	"label-regions":  described(someRegions, `label\w*`, regionWords),
	"prefix-sums":    described(`saturat\w+|clamp\w*|modul\w+|squared|tilted|weight\w*`, `cumulative|cum|running|prefix|summed|integral|accumulat\w+|sat|inclusive|sum of`),
}
