package identify

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gridlaw/gridlaw/internal/catalog"
	"github.com/gridlaw/gridlaw/internal/memo"
)

// filler words say how a function is written or what it is given, not what it does.
var filler = set(strings.Fields(`
	get compute calculate calc make do is the a an of in to into for my new find print run apply perform
	matrix grid board image plane array table data element 2d square rectangle rectangular
	order traverse walk degree 90 place inplace copy generic int float byte flat strided
	fast faster naive simple optimized optimised optimal recursive iterative dfs bfs dp uf union
	version ii impl solution approach method alt f fn func main answer go step next`))

var twists = set(catalog.Twists)

// synonyms maps a word to the one that stands for it in the lists of names.
var synonyms = pairs(`
	rot:rotate rotation:rotate rotated:rotate rotating:rotate turn:rotate
	transposed:transpose transposition:transpose transposing:transpose flipped:flip mirror:flip mirrored:flip reflect:flip
	xpose:transpose fliph:flip+h flipv:flip+v flipx:flip+x flipy:flip+y xflip:flip+x yflip:flip+y
	hmirror:flip+horizontal vmirror:flip+vertical horz:horizontal hori:horizontal
	flipping:flip mirroring:flip reflected:flip reflection:flip
	clockwise:cw counterclockwise:ccw anticlockwise:ccw acw:ccw
	horizontally:horizontal horiz:horizontal vertically:vertical vert:vertical
	spirally:spiral diag:diagonal diagonally:diagonal column:col zeroes:zeroes zeros:zeroes colour:color
	neighbour:neighbor nbr:neighbor traversal:traverse traversing:traverse
	mat:matrix img:image arr:array deg:degree gen:generate validate:valid validator:valid
	maximum:max minimum:min number:num idx:index
	wrapping:wrap wrapped:wrap torus:wrap toroidal:wrap moore:eight`)

func set(words []string) map[string]bool {
	members := map[string]bool{}
	for _, word := range words {
		members[word] = true
	}
	return members
}

func pairs(list string) map[string]string {
	table := map[string]string{}
	for pair := range strings.FieldsSeq(list) {
		from, to, _ := strings.Cut(pair, ":")
		table[from] = strings.ReplaceAll(to, "+", " ")
	}
	return table
}

// vocabulary holds the words of the usual names, to cut up one such as "floodfill".
var vocabulary = sync.OnceValue(func() map[string]bool {
	var names []string
	for _, def := range catalog.All() {
		names = slices.Concat(names, def.Promises, def.Hints)
	}
	return set(strings.Fields(strings.Join(names, " ")))
})

var (
	acronymEnd = regexp.MustCompile(`([A-Z])([A-Z][a-z])`)
	version    = regexp.MustCompile(`(V|_v)([0-9])`)
	dimensions = regexp.MustCompile(`([23]d)([^a-z])`)
	token      = regexp.MustCompile(`[23]D|[23]d\b|[A-Z]+[a-z]*|[a-z]+|[0-9]+|[\pL]+`)
	compounds  = strings.NewReplacer(" counter cw ", " ccw ", " anti cw ", " ccw ", " zig zag ", " zigzag ")
)

// words cuts a name or a sentence into lower-case words in their plainest form.
func words(text string) []string {
	var all []string
	for run := range strings.FieldsSeq(text) {
		all = append(all, cut(run)...)
	}
	joined := strings.ReplaceAll(" "+strings.Join(all, " ")+" ", " clock wise ", " cw ")
	return strings.Fields(compounds.Replace(joined))
}

// cut returns the words of a text with no space in it. A large tree says the same over and over.
var cut = memo.Of(func(text string) (all []string) {
	text = version.ReplaceAllString(acronymEnd.ReplaceAllString(text, "$1 $2"), " $2")
	text = dimensions.ReplaceAllString(text, "$1 $2")
	for _, t := range token.FindAllString(text, -1) {
		t = strings.ToLower(t)
		if parts := segment(t); parts != nil {
			all = append(all, parts...)
		} else if parts := afterPrecision(t); parts != nil {
			all = append(all, parts...)
		} else {
			all = append(all, normalize(t))
		}
	}
	return all
})

func normalize(word string) string {
	if len(word) > 3 && synonyms[word] == "" && !strings.HasSuffix(word, "ss") {
		word = strings.TrimSuffix(word, "s")
	}
	if same, ok := synonyms[word]; ok {
		return same
	}
	return word
}

// afterPrecision cuts up a name in the style of BLAS, whose first letter gives the cell
// type: dtranspose. The rest must be long, or a slayer would be a layer.
func afterPrecision(run string) []string {
	if len(run) < len("dflipud") || run[0] != 's' && run[0] != 'd' {
		return nil
	}
	return segment(run[1:])
}

// longestRun bounds the work of segment.
const longestRun = 32

// segment cuts a run of letters into known words, or returns nil.
func segment(run string) []string {
	known := func(word string) bool { return len(word) > 1 && (vocabulary()[word] || filler[word]) }
	if word := normalize(run); known(word) || twists[word] || len(run) > longestRun {
		return []string{word}
	}
	for i := len(run) - 1; i > 1; i-- {
		if head := normalize(run[:i]); known(head) {
			if rest := segment(run[i:]); rest != nil {
				return append([]string{head}, rest...)
			}
		}
	}
	return nil
}

// isFiller reports whether a word of a name says nothing of what the function does.
// Most numbers tell versions or cell widths apart.
func isFiller(word string) bool {
	isNumber := strings.Trim(word, "0123456789") == ""
	return filler[word] || isNumber && !twists[word]
}
