package floorplan

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/scene/internal/textfile"
)

// headerRows is how far down a file its header may be.
const headerRows = 100

var (
	// Matches x, X (m), x/cm, x_m, "x in m", pos_x and x-coordinate, and gives the axis and the unit.
	axisHeader = regexp.MustCompile(`^(?:(?:pos|position|start)[ _.-]?)?([xy])(?:[ _.-]?(?:pos|position|coord|coordinate))?` +
		`(?: ?[/(\[] ?(?:in )?([^)\]]+?) ?[)\]]?| in (\S+)|[ _]([cm]?m|ft))?$`)
	summaryLabel = regexp.MustCompile(`(?i)^(grand total|totals?|sum|mean|average):?$`)
)

// Position has the fields of scene.Position, which describes them.
type Position struct {
	At   geom.Vec
	Line int
}

// ReadPositions reads a table with columns x and y, in the forms that scene.ReadPositions lists.
// Columns that name no unit are in the system's coordinates.
func (s System) ReadPositions(r io.Reader) ([]Position, error) {
	text, err := textfile.Read(r, maxFileBytes)
	if err != nil {
		return nil, err
	}
	t, err := findTable(text)
	if err != nil {
		return nil, err
	}
	if t.inDegrees && s.unit != degrees {
		return nil, fmt.Errorf("the positions are in degrees, but the plan is in %s: use the same coordinates for both", s.name())
	}
	cells, err := t.readCells()
	if err != nil {
		return nil, err
	}
	if len(cells) == 0 {
		return nil, errors.New("there are no positions below the header")
	}
	separator := t.rows.Comma
	if t.frame >= 0 && separator != ';' {
		separator = ',' // A program wrote it, with decimal points.
	}
	values, err := parseNumbers(cells, separator)
	if err != nil {
		return nil, err
	}
	positions := make([]Position, len(values)/2)
	for i := range positions {
		positions[i] = Position{t.inMetres(geom.V(values[2*i], values[2*i+1]), s), cells[2*i].line}
		if s.isMap() && positions[i].At.Len() > 2*maxMapSpan {
			return nil, fmt.Errorf(`line %d is far from the plan, which is in %s: use those coordinates, or name a unit as in "x/m"`, cells[2*i].line, s.name())
		}
	}
	return positions, nil
}

// positionTable is a file that has been read up to and including its header.
type positionTable struct {
	rows      *csv.Reader
	header    []string
	axes      [2]axisColumn
	frame     int // The column of a trajectory's frames, or -1.
	hasUnit   bool
	inDegrees bool
}

type axisColumn struct {
	index    int
	perMetre float64
}

func (t *positionTable) inMetres(p geom.Vec, s System) geom.Vec {
	if !t.hasUnit {
		return s.Point(p)
	}
	p = geom.V(p.X/t.axes[0].perMetre, p.Y/t.axes[1].perMetre)
	// Web Mercator calls its unit a metre too. Its points lie by the plan's origin, and converted ones by zero.
	if s.unit == mercator && p.Sub(s.origin).LenSq() < p.LenSq() {
		return s.Point(p)
	}
	return p
}

// findTable takes the first way to split the text that reveals a header with both x and y, and a row
// that fits below it. If no row fits, it takes the first header, so that the error names that row.
func findTable(text string) (*positionTable, error) {
	spaced := strings.ReplaceAll(text, "\t", " ")
	var first *positionTable
	for _, form := range []struct {
		text         string
		header, rows rune
	}{{text, ',', ','}, {text, ';', ';'}, {text, '\t', '\t'}, {text, '|', '|'}, {text, ' ', '\t'}, {spaced, ' ', ' '}} {
		trial, err := findHeader(form.text, form.header, form.rows)
		if err != nil {
			return nil, err
		} else if trial == nil {
			continue
		}
		t, _ := findHeader(form.text, form.header, form.rows)
		row, _, _ := trial.nextData()
		if len(row) > max(t.axes[0].index, t.axes[1].index) {
			return t, nil
		}
		if first == nil && form.header == form.rows {
			first = t
		}
	}
	if first == nil {
		return nil, errors.New(`no row names the columns x and y: start the table with a header such as "x,y"`)
	}
	return first, nil
}

// findHeader returns nil if the header's separator reveals none.
func findHeader(text string, inHeader, inRows rune) (*positionTable, error) {
	t := &positionTable{rows: csv.NewReader(strings.NewReader(text))}
	t.rows.FieldsPerRecord, t.rows.LazyQuotes = -1, true
	t.rows.Comma, t.rows.TrimLeadingSpace = inHeader, inHeader != '\t'
	for range headerRows {
		row, line, _ := t.next() // Quotes are lazy, so it fails only at the end.
		if row == nil {
			break
		}
		if inHeader == ' ' && row[0] == "#" {
			row = row[1:]
		}
		if found, err := t.useHeader(row); err != nil {
			return nil, fmt.Errorf("line %d: %w", line, err)
		} else if found {
			t.rows.Comma, t.rows.TrimLeadingSpace = inRows, inRows != '\t'
			return t, nil
		}
	}
	return nil, nil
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
	var named [2]string
	var angles [2][]int
	t.frame = -1
	for i, name := range row {
		name = strings.Join(strings.Fields(strings.ToLower(strings.Trim(plain(name), `#'"`))), " ")
		if match := axisHeader.FindStringSubmatch(name); match != nil {
			axis := match[1][0] - 'x'
			columns[axis], named[axis] = append(columns[axis], i), strings.Join(match[2:], "")
		}
		switch name {
		case "lon", "lng", "long", "longitude":
			angles[0] = append(angles[0], i)
		case "lat", "latitude":
			angles[1] = append(angles[1], i)
		case "frame", "fr":
			t.frame = i
		case "id":
			if i == 1 && row[0] == "step" { // As in the CSV of a run.
				t.frame = 0
			}
		}
	}
	if t.inDegrees = columns[0] == nil && columns[1] == nil; t.inDegrees {
		columns = angles
	}
	if columns[0] == nil || columns[1] == nil {
		return false, nil
	}
	for axis, matches := range columns {
		if len(matches) > 1 {
			return false, fmt.Errorf("columns %d and %d could both be %c: rename one", matches[0]+1, matches[1]+1, 'x'+axis)
		}
		perMetre := unitsPerMetre(named[axis])
		if perMetre == 0 {
			return false, fmt.Errorf("column %q is in an unknown unit, want m, cm, mm or ft", row[matches[0]])
		}
		t.axes[axis] = axisColumn{matches[0], perMetre}
	}
	t.header, t.hasUnit = row, named != [2]string{}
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
	case "ft", "feet":
		return 1 / units["ft"].metres
	}
	return 0
}

func filled(cell string) bool { return plain(cell) != "" }

// nextData returns the next row that is not blank, a comment or the header again.
func (t *positionTable) nextData() (row []string, line int, err error) {
	for {
		row, line, err = t.next()
		if err != nil || slices.ContainsFunc(row, filled) && !t.isComment(row) && !slices.Equal(row, t.header) {
			return row, line, err
		}
	}
}

// readCells returns x, then y, of every row. Of a trajectory it returns those of the earliest frame.
func (t *positionTable) readCells() ([]numberCell, error) {
	var cells []numberCell
	earliest := math.Inf(1)
	for {
		row, line, err := t.nextData()
		if errors.Is(err, io.EOF) {
			return cells, nil
		} else if err != nil {
			return nil, err
		}
		if err := t.checkRow(row, line); err != nil {
			return nil, err
		}
		frame, err := t.frameOf(row, line)
		if err != nil {
			return nil, err
		}
		if frame < earliest {
			earliest, cells = frame, cells[:0]
		}
		for axis := 0; axis < len(t.axes) && frame == earliest; axis++ {
			cells = append(cells, numberCell{row[t.axes[axis].index], line, 'x' + rune(axis)})
		}
	}
}

func (t *positionTable) checkRow(row []string, line int) error {
	if label := row[slices.IndexFunc(row, filled)]; summaryLabel.MatchString(plain(label)) {
		return fmt.Errorf("line %d: %q is a summary, not a position: remove the row", line, label)
	}
	if len(row) > len(t.header) && slices.ContainsFunc(row[len(t.header):], filled) {
		return fmt.Errorf("line %d has %d cells, but the header has %d: put quotes round a cell that holds %q",
			line, len(row), len(t.header), t.rows.Comma)
	}
	for axis, column := range t.axes {
		if column.index >= len(row) || !filled(row[column.index]) {
			return fmt.Errorf("line %d has no %c", line, 'x'+axis)
		}
	}
	return nil
}

// frameOf returns 0 for every row of a table that is not a trajectory.
func (t *positionTable) frameOf(row []string, line int) (float64, error) {
	if t.frame < 0 {
		return 0, nil
	}
	if t.frame >= len(row) {
		return 0, fmt.Errorf("line %d has no frame", line)
	}
	frame, err := strconv.ParseFloat(plain(row[t.frame]), 64)
	if err != nil || math.IsNaN(frame) {
		return 0, fmt.Errorf("line %d: the frame is %.30q, want a number", line, row[t.frame])
	}
	return frame, nil
}

// isComment tells "# a remark" from a row whose first cell is a label such as #7 or an error such as #N/A.
func (t *positionTable) isComment(row []string) bool {
	return strings.HasPrefix(row[0], "# ") || row[0] == "#" || strings.HasPrefix(row[0], "#") && len(row) == 1
}
