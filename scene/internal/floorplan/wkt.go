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
	sridPrefix = regexp.MustCompile(`(?i)^\s*SRID\s*=\s*(-?\d+)\s*;`)
	wktToken   = regexp.MustCompile(`[(),]|[^(),\s\p{Z}]+`)
	wktTag     = regexp.MustCompile(`^(GEOMETRYCOLLECTION|(?:MULTI)?(?:POLYGON|LINESTRING|POINT))?(ZM|Z|M)?$`)
)

// parseWKT reads one geometry in the plane, and does not check its outlines.
func parseWKT(text string) (sf.Geometry, error) {
	start := 0
	if srid := sridPrefix.FindStringSubmatch(text); srid != nil {
		switch srid[1] {
		case "4326", "4258", "4269": // WGS 84, ETRS89, NAD83.
			return sf.Geometry{}, fmt.Errorf("SRID %s is in degrees: project it to metres", srid[1])
		}
		start = len(srid[0])
	}
	var f wktFlattener
	for _, span := range wktToken.FindAllStringIndex(text[start:], -1) {
		if err := f.take(text[start+span[0] : start+span[1]]); err != nil {
			return sf.Geometry{}, fmt.Errorf("%s: %w", placeIn(text, start+span[0]), err)
		}
	}
	switch {
	case f.flat.Len() == 0:
		return sf.Geometry{}, errors.New("it is empty, want WKT such as POLYGON((0 0, 4 0, 4 3, 0 0))")
	case f.depth > 0:
		return sf.Geometry{}, fmt.Errorf("the text ends with %d of its brackets still open", f.depth)
	}
	return sf.UnmarshalWKT(f.flat.String(), sf.NoValidate{})
}

// wktFlattener rewrites the dialects of WKT as the parser wants them: in upper case, with x and y
// alone. It also catches the common slips, since the parser's errors do not say where they are.
type wktFlattener struct {
	flat    strings.Builder
	last    string // The token before this one.
	depth   int    // Open brackets.
	numbers int    // Read so far of this point.
	width   int    // Numbers in each point of this geometry; 0 before its first.
}

func (f *wktFlattener) take(token string) error {
	last := f.last
	f.last = token
	switch {
	case last == ")" && f.depth == 0:
		return fmt.Errorf("%.20q follows the end of the geometry; several go in one GEOMETRYCOLLECTION", token)
	case last == ")" && token != ")" && token != ",":
		return fmt.Errorf("a comma is missing before %.20q", token)
	case token == "(":
		if f.depth++; f.depth > maxBrackets {
			return fmt.Errorf("brackets are nested more than %d deep", maxBrackets)
		}
	case token == ")" || token == ",":
		if last == "(" || last == "," || f.depth == 0 {
			return fmt.Errorf("unexpected %q", token)
		}
		if token == ")" {
			f.depth--
		}
		if err := f.endPoint(); err != nil {
			return err
		}
	case strings.ContainsRune("+-.0123456789", rune(token[0])):
		return f.takeNumber(token)
	default:
		return f.takeWord(token)
	}
	f.flat.WriteString(token)
	return nil
}

func (f *wktFlattener) takeWord(token string) error {
	word := strings.ToUpper(token)
	if tag := wktTag.FindStringSubmatch(word); tag != nil {
		word, f.width = tag[1], 0
	} else if word != "EMPTY" {
		return fmt.Errorf("unexpected %.20q, want a number, POLYGON, MULTIPOLYGON or GEOMETRYCOLLECTION", token)
	}
	f.flat.WriteString(word + " ")
	return nil
}

func (f *wktFlattener) takeNumber(token string) error {
	value, err := strconv.ParseFloat(token, 64)
	if err != nil {
		return fmt.Errorf("%.20q is not a number", token)
	}
	if f.numbers++; f.numbers > 2 {
		return nil
	}
	if !(math.Abs(value) <= maxCoordinate) {
		return fmt.Errorf("%.20s is beyond the limit of %g m", token, maxCoordinate)
	}
	f.flat.WriteString(strconv.FormatFloat(value, 'g', -1, 64) + " ")
	return nil
}

// endPoint holds a geometry's points to one width, so that a missing comma is not taken for Z and M.
func (f *wktFlattener) endPoint() error {
	numbers := f.numbers
	f.numbers = 0
	switch {
	case numbers == 0:
		return nil
	case numbers == 1:
		return errors.New(`a point has one number: write "x y", with decimal points and commas only between points`)
	case numbers > 4:
		return fmt.Errorf("a point has %d numbers: is a comma missing?", numbers)
	case f.width != 0 && numbers != f.width:
		return fmt.Errorf("a point has %d numbers, but the one before has %d: is a comma missing?", numbers, f.width)
	}
	f.width = numbers
	return nil
}

// placeIn names the line and column of a byte offset into text, both counted from 1.
func placeIn(text string, offset int) string {
	before := text[:offset]
	column := utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]) + 1
	return fmt.Sprintf("line %d, column %d", strings.Count(before, "\n")+1, column)
}
