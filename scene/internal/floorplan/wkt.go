package floorplan

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	sf "github.com/peterstace/simplefeatures/geom"
)

const (
	// maxCoordinate, in metres, is beyond any map projection and still leaves a float64 finer than a micron.
	maxCoordinate = 1e9
	// maxBrackets bounds the parser's recursion. The nested form needs 5.
	maxBrackets = 32
)

var (
	sridPrefix    = regexp.MustCompile(`(?i)^\s*SRID\s*=\s*(-?\d+)\s*;`)
	noBreakSpaces = strings.NewReplacer("\u00a0", " ", "\xa0", " ") // In UTF-8 and in Windows-1252.
	notANumber    = regexp.MustCompile(`(?i)^[+-]?nan$`)
	wktToken      = regexp.MustCompile(`[(),]|[^(),\s\p{Z}]+`)
	wktTag        = regexp.MustCompile(`^(GEOMETRYCOLLECTION|(?:MULTI)?(?:POLYGON|LINESTRING|POINT))?(ZM|Z|M)?$`)
)

// parseWKT reads one geometry in the plane, and does not check its outlines.
func parseWKT(text string) (d drawing, err error) {
	text = noBreakSpaces.Replace(text)
	start := 0
	if prefix := sridPrefix.FindStringSubmatch(text); prefix != nil {
		srid, _ := strconv.Atoi(prefix[1])           // Too many digits give a code that nothing has.
		d.srid, start = max(srid, 0), len(prefix[0]) // PostGIS writes 0 or -1 for none.
	}
	var n wktNormalizer
	for _, span := range wktToken.FindAllStringIndex(text[start:], -1) {
		if err := n.take(text[start+span[0] : start+span[1]]); err != nil {
			return d, fmt.Errorf("%s: %w", placeIn(text, start+span[0]), err)
		}
	}
	switch {
	case n.out.Len() == 0:
		return d, errors.New("it is empty, want WKT such as POLYGON((0 0, 4 0, 4 3, 0 0))")
	case n.depth > 0:
		return d, fmt.Errorf("the text ends with %d of its brackets still open", n.depth)
	}
	d.whole, err = sf.UnmarshalWKT(n.out.String(), sf.NoValidate{})
	return d, err
}

// wktNormalizer rewrites the dialects of WKT into the one that simplefeatures parses: upper case, with x
// and y alone, and with numbers such as +4 and 08 in their plain form. It also limits the depth of
// brackets and reports common mistakes, since that parser has no limit and its errors have no position.
type wktNormalizer struct {
	out     strings.Builder
	last    string // The token before this one.
	depth   int    // Open brackets.
	numbers int    // Read so far of this point.
	width   int    // Numbers in each point of this geometry; 0 before its first.
}

func (n *wktNormalizer) take(token string) error {
	last := n.last
	n.last = token
	switch {
	case last == ")" && n.depth == 0:
		return fmt.Errorf("%.20q follows the end of the geometry; several go in one GEOMETRYCOLLECTION", token)
	case last == ")" && token != ")" && token != ",":
		return fmt.Errorf("a comma is missing before %.20q", token)
	case token == "(":
		if n.depth++; n.depth > maxBrackets {
			return fmt.Errorf("brackets are nested more than %d deep", maxBrackets)
		}
	case token == ")" || token == ",":
		if last == "(" || last == "," || n.depth == 0 {
			return fmt.Errorf("unexpected %q", token)
		}
		if token == ")" {
			n.depth--
		}
		if err := n.endPoint(); err != nil {
			return err
		}
	case n.numbers >= 2 && notANumber.MatchString(token): // A height that is not known.
		n.numbers++
		return nil
	case strings.ContainsRune("+-.0123456789", rune(token[0])):
		return n.takeNumber(token)
	default:
		return n.takeWord(token)
	}
	n.out.WriteString(token)
	return nil
}

func (n *wktNormalizer) takeWord(token string) error {
	word := strings.ToUpper(token)
	if tag := wktTag.FindStringSubmatch(word); tag != nil {
		word, n.width = tag[1], 0
	} else if word != "EMPTY" {
		return fmt.Errorf("unexpected %.20q, want a number, POLYGON, MULTIPOLYGON or GEOMETRYCOLLECTION", token)
	}
	n.out.WriteString(word + " ")
	return nil
}

func (n *wktNormalizer) takeNumber(token string) error {
	value, err := strconv.ParseFloat(token, 64)
	if err != nil {
		return fmt.Errorf("%.20q is not a number", token)
	}
	if n.numbers++; n.numbers > 2 {
		return nil
	}
	if !(math.Abs(value) <= maxCoordinate) {
		return fmt.Errorf("%.20s is beyond the limit of %g m", token, maxCoordinate)
	}
	n.out.WriteString(strconv.FormatFloat(value, 'g', -1, 64) + " ")
	return nil
}

// endPoint holds a geometry's points to one width, so that a missing comma is not taken for Z and M.
func (n *wktNormalizer) endPoint() error {
	numbers := n.numbers
	n.numbers = 0
	switch {
	case numbers == 0:
		return nil
	case numbers == 1:
		return errors.New(`a point has one number: write "x y", with decimal points and commas only between points`)
	case numbers > 4:
		return fmt.Errorf("a point has %d numbers: is a comma missing?", numbers)
	case n.width != 0 && numbers != n.width:
		return fmt.Errorf("a point has %d numbers, but the one before has %d: is a comma missing?", numbers, n.width)
	}
	n.width = numbers
	return nil
}

// placeIn names the line and column of a byte offset into text, both counted from 1.
func placeIn(text string, offset int) string {
	before := text[:offset]
	column := utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]) + 1
	return fmt.Sprintf("line %d, column %d", strings.Count(before, "\n")+1, column)
}
