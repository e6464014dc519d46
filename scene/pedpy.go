package scene

import (
	"fmt"
	"io"
	"math"
	"strconv"

	"github.com/jostle/jostle/physics"
)

// PedPyWriter writes a trajectory in the text format of PedPy: two lines of header, then rows of id,
// frame, x, y and z, in metres to a tenth of a millimetre. No two bodies share an id.
type PedPyWriter struct {
	out   io.Writer
	every int
	begun bool
	text  []byte

	tracks []track // By body index.
	nextID int64
}

// track is the id under which a body is written.
type track struct {
	body physics.Body
	id   int64
}

// idOf returns a body's index, or a larger number if that may be taken: a body that reuses the index of
// one that has left is someone else, and PedPy joins all rows of an id into one path.
func (p *PedPyWriter) idOf(body physics.Body) int64 {
	index := body.Index()
	for len(p.tracks) <= index {
		p.tracks = append(p.tracks, track{})
	}
	t := &p.tracks[index]
	if t.body != body {
		*t = track{body, max(int64(index), p.nextID)}
		p.nextID = t.id + 1
	}
	return t.id
}

// NewPedPyWriter returns a writer of trajectories to w, with a frame every so many steps.
func NewPedPyWriter(w io.Writer, every int) *PedPyWriter {
	return &PedPyWriter{out: w, every: max(every, 1)}
}

// WriteFrame writes a row for every body that is not static, in handle order. PedPy needs frames
// evenly spaced, so it writes nothing at a step that lies between two.
func (p *PedPyWriter) WriteFrame(sim *Simulation) error {
	if sim.Steps()%p.every != 0 {
		return nil
	}
	p.text = p.text[:0]
	if !p.begun {
		// No other comment may be added: PedPy searches them all for a unit.
		p.begun = true
		p.text = fmt.Appendf(p.text, "# framerate: %.12g fps\n# id frame x/m y/m z/m\n", 1/(sim.Setup.Dt*float64(p.every)))
	}
	frame, perMetre := int64(sim.Steps()/p.every), sim.World.Config().UnitsPerMeter
	for body := range sim.World.Bodies() {
		if kind, _ := sim.World.Kind(body); kind == physics.Static {
			continue
		}
		s, _ := sim.World.State(body)
		p.text = append(strconv.AppendInt(p.text, p.idOf(body), 10), ' ')
		p.text = append(strconv.AppendInt(p.text, frame, 10), ' ')
		p.text = append(appendMetres(p.text, s.Position.X/perMetre), ' ')
		p.text = append(appendMetres(p.text, s.Position.Y/perMetre), " 0\n"...)
	}
	_, err := p.out.Write(p.text)
	return err
}

// appendMetres is the format %.4f by way of an integer, since a long run writes a hundred million of them.
func appendMetres(text []byte, metres float64) []byte {
	const scale = 10_000
	if !(math.Abs(metres) <= maxCoordinate) {
		return strconv.AppendFloat(text, metres, 'f', 4, 64)
	}
	n := int64(math.Round(metres * scale))
	if n < 0 {
		text, n = append(text, '-'), -n
	}
	text = strconv.AppendInt(text, n/scale, 10)
	mark := len(text)
	text = strconv.AppendInt(text, scale+n%scale, 10) // The leading 1 keeps the zeros, and becomes the point.
	text[mark] = '.'
	return text
}
