package scene

import (
	"bufio"
	"io"
	"strconv"
	"strings"

	"github.com/jostle/jostle/physics"
)

// CSVWriter writes a trajectory under the header step,id,name,x,y,angle,vx,vy,spin. Its numbers read
// back to the same bits. A name that a spreadsheet would take for a formula gets an apostrophe in front.
type CSVWriter struct {
	out     *bufio.Writer
	row     []byte
	started bool
}

// NewCSVWriter returns a writer of trajectories to w.
func NewCSVWriter(w io.Writer) *CSVWriter { return &CSVWriter{out: bufio.NewWriter(w)} }

// WriteFrame writes and flushes a row for every body that is not static, in handle order.
// It reads one body at a time, as a physics.Batch has neither spins nor disabled bodies.
func (c *CSVWriter) WriteFrame(sim *Simulation) error {
	if !c.started {
		c.started = true
		if _, err := c.out.WriteString("step,id,name,x,y,angle,vx,vy,spin\n"); err != nil {
			return err
		}
	}
	for body := range sim.World.Bodies() {
		if kind, _ := sim.World.Kind(body); kind == physics.Static {
			continue
		}
		s, _ := sim.World.State(body)
		row := append(strconv.AppendInt(c.row[:0], int64(sim.Steps()), 10), ',')
		row = append(strconv.AppendInt(row, int64(body.Index()), 10), ',')
		row = appendCell(row, sim.Name(body))
		c.row = append(appendNumbers(row, ',', s.Position.X, s.Position.Y, s.Angle(), s.Velocity.X, s.Velocity.Y, s.Spin), '\n')
		if _, err := c.out.Write(c.row); err != nil {
			return err
		}
	}
	return c.out.Flush()
}

// appendCell appends text that stays text. Semicolons and tabs are quoted too, since some spreadsheets
// would start a new cell there.
func appendCell(row []byte, text string) []byte {
	quoted := strings.ContainsAny(text, ",;\"\t\r\n")
	if quoted {
		row = append(row, '"')
	}
	if start := strings.TrimLeft(text, " \t\r\n"); start != "" && strings.IndexByte("=+-@", start[0]) >= 0 {
		row = append(row, '\'')
	}
	if row = append(row, strings.ReplaceAll(text, `"`, `""`)...); quoted {
		row = append(row, '"')
	}
	return row
}

// appendNumbers puts a separator before each, and writes the fewest digits that read back exactly.
func appendNumbers(row []byte, separator byte, numbers ...float64) []byte {
	for _, x := range numbers {
		row = strconv.AppendFloat(append(row, separator), x, 'g', -1, 64)
	}
	return row
}
