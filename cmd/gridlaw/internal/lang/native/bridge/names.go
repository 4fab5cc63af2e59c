package bridge

import (
	"regexp"
	"strings"
)

// bare returns a name in lower case, without underscores or the m_ of a member.
func bare(name string) string {
	return strings.ToLower(strings.ReplaceAll(strings.TrimPrefix(name, "m_"), "_", ""))
}

const (
	rowWords = `(?:n|num|no)?(?:rows|row(?:count|num|size))|(?:n|num)row|height|h`
	colWords = `(?:n|num|no)?(?:cols|columns|col(?:umn)?(?:count|num|size))|(?:n|num)col|width|w`
	newWords = `^(?:out|output|new|ret|return|res|result|dst|dest)`
)

// The names of sides, in a struct or after a word that says whose they are.
var (
	rowsName   = regexp.MustCompile(`^(?:get|m)?(?:` + rowWords + `|row|r|nr|ny|size1|ysize|sizey)$`)
	colsName   = regexp.MustCompile(`^(?:get|m)?(?:` + colWords + `|col|c|nc|nx|size2|xsize|sizex)$`)
	letterName = regexp.MustCompile(`^[mn]$`)
	sideName   = regexp.MustCompile(`^(?:get)?(?:n|side|dim|order)$`)
	sideWord   = regexp.MustCompile(`^(?:(` + rowWords + `|ny)|` + colWords + `|nx)$`)
	sourceSide = regexp.MustCompile(`^(?:src|source|in|input|matrix|mat|grid|board|image|img)(?:(` + rowWords + `)|` + colWords + `)$`)
	resultSide = regexp.MustCompile(newWords + `(?:(` + rowWords + `)|` + colWords + `)$|^(?:(` + rowWords + `)|` + colWords + `)out$`)
	pixelSide  = regexp.MustCompile(`width|^w$`)
)

// The names of other parameters and members.
var (
	strideName    = regexp.MustCompile(`stride|pitch|linesize|rowbytes|bytesper(?:row|line)|^(?:step|widthstep|tda|ld.?)$`)
	channelsName  = regexp.MustCompile(`^(?:n|num)?(?:channels?|components|comps?)$|^(?:bpp|bytesperpixel|pixelsize|ch|nch|cn)$`)
	cellsName     = regexp.MustCompile(`cell|data|pix|elem|value|grid|board|mat|buf|item|entries|store|storage`)
	lengthName    = regexp.MustCompile(`^(?:size|len|length)$`)
	outLengthName = regexp.MustCompile(newWords + `(?:size|len|length|count|n)$|^(?:size|len|length|count|n)(?:out)$|^(?:size|len|length|count)$`)
	rowLengths    = regexp.MustCompile(`col(?:umn)?s?sizes?$`)
	cellSizeName  = regexp.MustCompile(`^(?:size|sz|es|esz|esize|bytes|(?:item|cell|elt|type)(?:size|bytes))$`)
	scaleName     = regexp.MustCompile(`^alpha$`)
	getterName    = regexp.MustCompile(`^(?:operator\(\)|at|get|cell|elem|element|value|pixel|item|coeff|coeffref|(?:get|at)(?:at|cell|value|element|elem|pixel))$`)
	setterName    = regexp.MustCompile(`^(?:set|put)(?:at|cell|value|element|elem|pixel)?$`)
)

// An axis is what a number counts.
type axis int

const (
	noAxis axis = iota
	rowAxis
	colAxis
)

// sideNames are those that the proposer knows.
var sideNames = map[axis]string{rowAxis: "rows", colAxis: "cols"}

func axisOf(name string) axis {
	switch name = bare(name); {
	case rowsName.MatchString(name):
		return rowAxis
	case colsName.MatchString(name):
		return colAxis
	}
	return noAxis
}

// axisIn is axisOf for a pattern whose groups match only the words for rows.
func axisIn(pattern *regexp.Regexp, name string) axis {
	m := pattern.FindStringSubmatch(bare(name))
	switch {
	case m == nil:
		return noAxis
	case strings.Join(m[1:], "") != "":
		return rowAxis
	}
	return colAxis
}

// NamesAccessor reports whether a function of that name gives or sets one cell or one side.
func NamesAccessor(name string) bool {
	return getterName.MatchString(bare(name)) || setterName.MatchString(bare(name)) || axisOf(name) != noAxis
}
