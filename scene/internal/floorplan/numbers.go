package floorplan

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// The numbers that are well formed under each decimal mark. Thousands may be grouped by the other
// mark, a space or an apostrophe.
var (
	withDecimalPoint = regexp.MustCompile(`^[+-]?(?:(?:\d+|[1-9]\d{0,2}(?:[, ']\d{3})+)(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?$`)
	withDecimalComma = regexp.MustCompile(`^[+-]?(?:(?:\d+|[1-9]\d{0,2}(?:[. ']\d{3})+)(?:,\d*)?|,\d+)(?:[eE][+-]?\d+)?$`)
)

// typography replaces the signs that spreadsheets put in numbers and headers.
var typography = strings.NewReplacer(
	"\u2212", "-", "\u00a0", " ", "\u202f", " ", "\u2009", " ", "\u2019", "'",
	"\xa0", " ", "\x92", "'", // The no-break space and the apostrophe of Windows-1252.
)

// plain returns a cell with its spaces, minus signs and apostrophes in ASCII, and no spaces around it.
func plain(cell string) string { return strings.TrimSpace(typography.Replace(cell)) }

// numberCell is a cell of a table that should hold a number.
type numberCell struct {
	text   string
	line   int
	column rune
}

func (c numberCell) errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %c is %.30q, %s", c.line, c.column, c.text, fmt.Sprintf(format, args...))
}

// readings holds what a cell means with a decimal point and with a decimal comma.
type readings struct {
	point, comma     float64
	byPoint, byComma bool // Whether it is well formed that way.
}

// parseNumbers reads a table's cells together, since 1,234 and 1.234 mean nothing alone. The cells
// that allow only one decimal mark settle the others. Failing any, the separator decides:
// points go with commas between the cells, and commas with semicolons.
func parseNumbers(cells []numberCell, separator rune) ([]float64, error) {
	all := make([]readings, len(cells))
	var points, commas bool
	for i, cell := range cells {
		text, r := plain(cell.text), &all[i]
		r.point, r.byPoint = parseNumber(text, withDecimalPoint, '.')
		r.comma, r.byComma = parseNumber(text, withDecimalComma, ',')
		if !r.byPoint && !r.byComma {
			return nil, cell.errorf("want a number")
		}
		points, commas = points || !r.byComma, commas || !r.byPoint
	}
	unsettled := !points && !commas
	values := make([]float64, len(cells))
	for i, r := range all {
		switch {
		case !r.byComma, r.byPoint && r.point == r.comma:
			values[i] = r.point
		case !r.byPoint, commas && !points:
			values[i] = r.comma
		case points && !commas, unsettled && separator == ',' && strings.Contains(cells[i].text, "."):
			values[i] = r.point
		case unsettled && separator == ';' && strings.Contains(cells[i].text, ","):
			values[i] = r.comma
		default:
			return nil, cells[i].errorf("which could be %g or %g: use one decimal mark, no thousands separator and four decimals",
				min(r.point, r.comma), max(r.point, r.comma))
		}
	}
	return values, nil
}

func parseNumber(text string, form *regexp.Regexp, mark rune) (float64, bool) {
	if !form.MatchString(text) {
		return 0, false
	}
	value, err := strconv.ParseFloat(strings.Map(func(r rune) rune {
		if r == mark {
			return '.'
		}
		if strings.ContainsRune("., '", r) {
			return -1
		}
		return r
	}, text), 64)
	return value, err == nil
}
