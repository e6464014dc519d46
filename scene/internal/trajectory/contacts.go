package trajectory

import (
	"bufio"
	"io"
	"strconv"

	"github.com/jostle/jostle/physics"
)

// Contacts writes CSV, with a row for each contact that bears a force and each pair that pair forces act on.
type Contacts struct {
	out     *bufio.Writer
	started bool
	list    []physics.Interaction
	row     []byte
}

// NewContacts returns a writer of contacts to w.
func NewContacts(w io.Writer) Contacts { return Contacts{out: bufio.NewWriter(w)} }

// Write writes and flushes a frame. A failed write is remembered, so Flush reports it.
func (c *Contacts) Write(f Frame) error {
	if !c.started {
		c.started = true
		_, _ = c.out.WriteString("step,kind,a,b,x,y,nx,ny,fx,fy,fn,ft,gap,lx,ly\n")
	}
	c.list = f.World.AppendContactForces(c.list[:0])
	c.writeList(f.Step, ",contact,")
	c.list = f.World.AppendPairForces(c.list[:0])
	c.writeList(f.Step, ",pair,")
	return c.out.Flush()
}

func (c *Contacts) writeList(step int, kind string) {
	for i := range c.list {
		e := &c.list[i]
		if e.Force == (physics.Vec{}) {
			continue
		}
		row := append(strconv.AppendInt(c.row[:0], int64(step), 10), kind...)
		row = append(strconv.AppendInt(row, int64(e.A.Body.Index()), 10), ',')
		row = strconv.AppendInt(row, int64(e.B.Body.Index()), 10)
		branch := e.ArmA.Sub(e.ArmB)
		c.row = append(appendNumbers(row, ',', e.Point.X, e.Point.Y, e.Normal.X, e.Normal.Y, e.Force.X, e.Force.Y,
			e.Normal.Dot(e.Force), e.Normal.Cross(e.Force), e.Gap, branch.X, branch.Y), '\n')
		_, _ = c.out.Write(c.row)
	}
}
