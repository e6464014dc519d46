package scene

import (
	"encoding/csv"
	"io"
	"strconv"

	"github.com/jostle/jostle/physics"
)

// CSVWriter writes a trajectory under the header step,id,name,x,y,angle,vx,vy,spin.
// Its numbers read back to the same bits.
type CSVWriter struct {
	out     *csv.Writer
	started bool
}

// NewCSVWriter returns a writer of trajectories to w.
func NewCSVWriter(w io.Writer) *CSVWriter { return &CSVWriter{out: csv.NewWriter(w)} }

// WriteFrame writes and flushes a row for every body that is not static, in handle order.
func (c *CSVWriter) WriteFrame(sim *Simulation) error {
	if !c.started {
		c.started = true
		if err := c.out.Write([]string{"step", "id", "name", "x", "y", "angle", "vx", "vy", "spin"}); err != nil {
			return err
		}
	}
	step := strconv.Itoa(sim.Steps())
	var row []string
	for body := range sim.World.Bodies() {
		if kind, _ := sim.World.Kind(body); kind == physics.Static {
			continue
		}
		s, _ := sim.World.State(body)
		row = append(row[:0], step, strconv.Itoa(body.Index()), sim.Name(body))
		for _, value := range [...]float64{s.Position.X, s.Position.Y, s.Angle(), s.Velocity.X, s.Velocity.Y, s.Spin} {
			row = append(row, strconv.FormatFloat(value, 'g', -1, 64))
		}
		if err := c.out.Write(row); err != nil {
			return err
		}
	}
	c.out.Flush()
	return c.out.Error()
}
