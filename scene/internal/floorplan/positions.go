package floorplan

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/scene/internal/textfile"
)

// headerRows is how far down a file its header may be.
const headerRows = 100

var (
	// Matches x, X (m), x/cm, x_m, "x in m", pos_x and x-coordinate, and gives the axis and the unit.
	axisHeader = regexp.MustCompile(`^(?:(?:pos|position|start)[ _.-]?)?([xy])(?:[ _.-]?(?:pos|position|coord|coordinate))?` +
		`(?: ?[/(\[] ?(?:in )?([^)\]]+?) ?[)\]]?| in (\S+)|[ _]([cm]?m))?$`)
	summaryLabel = regexp.MustCompile(`(?i)^(grand total|totals?|sum|mean|average):?$`)
)

// Position has the fields of scene.Position, which describes them.
type Position struct {
	At   geom.Vec
	Line int
}

// ReadPositions reads a table with columns x and y, in the forms that scene.ReadPositions lists.
func ReadPositions(r io.Reader) ([]Position, error) {
	text, err := textfile.Read(r, maxFileBytes)
	if err != nil {
		return nil, err
	}
	t, err := findTable(text)
	if err != nil {
		return nil, err
	}
	cells, err := t.readCells()
	if err != nil {
		return nil, err
	}
	if len(cells) == 0 {
		return nil, errors.New("there are no positions below the header")
	}
	values, err := parseNumbers(cells, t.rows.Comma)
	if err != nil {
		return nil, err
	}
	positions := make([]Position, len(values)/2)
	for i := range positions {
		at := geom.V(values[2*i]/t.axes[0].perMetre, values[2*i+1]/t.axes[1].perMetre)
		positions[i] = Position{at, cells[2*i].line}
	}
	return positions, nil
}

// positionTable is a file that has been read up to and including its header.
type positionTable struct {
	rows   *csv.Reader
	header []string
	axes   [2]axisColumn
}

type axisColumn struct {
	index    int
	perMetre float64
}

// findTable takes the first separator that reveals a row with both x and y.
func findTable(text string) (*positionTable, error) {
	for _, separator := range ",;\t| " {
		t := &positionTable{rows: csv.NewReader(strings.NewReader(text))}
		t.rows.Comma, t.rows.FieldsPerRecord, t.rows.LazyQuotes = separator, -1, true
		t.rows.TrimLeadingSpace = separator != '\t'
		for range headerRows {
			row, line, err := t.next()
			if err != nil {
				break
			}
			if separator == ' ' && row[0] == "#" {
				row = row[1:]
			}
			if found, err := t.useHeader(row); err != nil {
				return nil, fmt.Errorf("line %d: %w", line, err)
			} else if found {
				return t, nil
			}
		}
	}
	return nil, errors.New(`no row names the columns x and y: start the table with a header such as "x,y"`)
}

// next returns the cells of a row, trimmed, and the line where it starts.
func (t *positionTable) next() (row []string, line int, err error) {
	if row, err = t.rows.Read(); err != nil {
		return nil, 0, err
	}
	for i := range row {
		row[i] = strings.TrimSpace(row[i])
	}
	line, _ = t.rows.FieldPos(0)
	return row, line, nil
}

func (t *positionTable) useHeader(row []string) (found bool, err error) {
	var columns [2][]int
	var units [2]string
	for i, name := range row {
		name = strings.Join(strings.Fields(strings.ToLower(strings.Trim(plain(name), `#'"`))), " ")
		if match := axisHeader.FindStringSubmatch(name); match != nil {
			axis := match[1][0] - 'x'
			columns[axis], units[axis] = append(columns[axis], i), strings.Join(match[2:], "")
		}
	}
	if columns[0] == nil || columns[1] == nil {
		return false, nil
	}
	for axis, matches := range columns {
		if len(matches) > 1 {
			return false, fmt.Errorf("columns %d and %d could both be %c: rename one", matches[0]+1, matches[1]+1, 'x'+axis)
		}
		perMetre := unitsPerMetre(units[axis])
		if perMetre == 0 {
			return false, fmt.Errorf("column %q is in an unknown unit, want m, cm or mm", row[matches[0]])
		}
		t.axes[axis] = axisColumn{matches[0], perMetre}
	}
	t.header = row
	return true, nil
}

// unitsPerMetre returns 0 for an unknown unit.
func unitsPerMetre(unit string) float64 {
	switch unit {
	case "", "m", "metre", "metres", "meter", "meters":
		return 1
	case "cm":
		return 100
	case "mm":
		return 1000
	}
	return 0
}

// readCells returns x, then y, of every row.
func (t *positionTable) readCells() ([]numberCell, error) {
	var cells []numberCell
	filled := func(cell string) bool { return plain(cell) != "" }
	for {
		row, line, err := t.next()
		if errors.Is(err, io.EOF) {
			return cells, nil
		} else if err != nil {
			return nil, err
		}
		first := slices.IndexFunc(row, filled)
		switch {
		case first < 0 || t.isComment(row) || slices.Equal(row, t.header):
			continue
		case summaryLabel.MatchString(plain(row[first])):
			return nil, fmt.Errorf("line %d: %q is a summary, not a position: remove the row", line, row[first])
		case len(row) > len(t.header) && slices.ContainsFunc(row[len(t.header):], filled):
			return nil, fmt.Errorf("line %d has %d cells, but the header has %d: put quotes round a cell that holds %q",
				line, len(row), len(t.header), t.rows.Comma)
		}
		for axis, column := range t.axes {
			if column.index >= len(row) || !filled(row[column.index]) {
				return nil, fmt.Errorf("line %d has no %c", line, 'x'+axis)
			}
			cells = append(cells, numberCell{row[column.index], line, 'x' + rune(axis)})
		}
	}
}

// isComment tells "# a remark" from a row whose first cell is a label such as #7 or an error such as #N/A.
func (t *positionTable) isComment(row []string) bool {
	return strings.HasPrefix(row[0], "# ") || row[0] == "#" || strings.HasPrefix(row[0], "#") && len(row) == 1
}
