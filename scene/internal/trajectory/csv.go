package trajectory

import (
	"bufio"
	"io"
	"strconv"
	"strings"

	"github.com/jostle/jostle/physics"
)

// CSV writes a row of comma-separated values for each body in each frame.
type CSV struct {
	out     *bufio.Writer
	row     []byte
	started bool
	storeys storeys

	particles []particle
}

// NewCSV returns a writer of trajectories to w.
func NewCSV(w io.Writer) CSV { return CSV{out: bufio.NewWriter(w)} }

// Write writes and flushes a frame.
// It reads one body at a time, as a physics.Batch has neither spins nor disabled bodies.
func (c *CSV) Write(f Frame) error {
	c.storeys.follow(f)
	if !c.started {
		c.started = true
		header := "step,id,name,x,y,angle,vx,vy,spin"
		if c.storeys.several() {
			header += ",z,floor"
		}
		if _, err := c.out.WriteString(header + "\n"); err != nil {
			return err
		}
	}
	for body := range f.World.Bodies() {
		if kind, _ := f.World.Kind(body); kind == physics.Static {
			continue
		}
		s, _ := f.World.State(body)
		row := append(strconv.AppendInt(c.row[:0], int64(f.Step), 10), ',')
		row = append(strconv.AppendInt(row, int64(body.Index()), 10), ',')
		row = appendCell(row, f.Names[body])
		at := c.storeys.locate(s.Position)
		row = appendNumbers(row, ',', at.Position.X, at.Position.Y, s.Angle(), s.Velocity.X, s.Velocity.Y, s.Spin)
		if c.storeys.several() {
			row = appendCell(append(appendNumbers(row, ',', at.Height), ','), c.storeys.floors[at.Floor].Name)
		}
		c.row = append(row, '\n')
		if _, err := c.out.Write(c.row); err != nil {
			return err
		}
	}
	if err := c.writeParticles(f); err != nil {
		return err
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
