package trajectory

import (
	"fmt"
	"io"
	"math"
	"strconv"

	"github.com/jostle/jostle/physics"
)

// PedPy writes the text format of PedPy.
type PedPy struct {
	out   io.Writer
	every int
	begun bool
	text  []byte

	storeys storeys

	tracks []track // By body index.
	nextID int64
}

// track is the id under which a body is written.
type track struct {
	Body physics.Body
	ID   int64
}

// idOf returns a body's index, or a larger number if that may be taken: a body that reuses the index of
// one that has left is someone else, and PedPy joins all rows of an id into one path.
func (p *PedPy) idOf(body physics.Body) int64 {
	index := body.Index()
	for len(p.tracks) <= index {
		p.tracks = append(p.tracks, track{})
	}
	t := &p.tracks[index]
	if t.Body != body {
		*t = track{body, max(int64(index), p.nextID)}
		p.nextID = t.ID + 1
	}
	return t.ID
}

// NewPedPy returns a writer of trajectories to w, with a frame every so many steps.
func NewPedPy(w io.Writer, every int) PedPy {
	return PedPy{out: w, every: max(every, 1)}
}

// Write writes a frame, unless its step lies between two of the evenly spaced ones.
func (p *PedPy) Write(f Frame) error {
	if f.Step%p.every != 0 {
		return nil
	}
	p.text = p.text[:0]
	p.storeys.follow(f)
	if !p.begun {
		// No other comment may be added: PedPy searches them all for a unit.
		p.begun = true
		p.text = fmt.Appendf(p.text, "# framerate: %.12g fps\n# id frame x/m y/m z/m\n", 1/(f.Dt*float64(p.every)))
	}
	frame, perMetre := int64(f.Step/p.every), f.World.Config().UnitsPerMeter
	for body := range f.World.Bodies() {
		if kind, _ := f.World.Kind(body); kind == physics.Static {
			continue
		}
		s, _ := f.World.State(body)
		p.text = append(strconv.AppendInt(p.text, p.idOf(body), 10), ' ')
		p.text = append(strconv.AppendInt(p.text, frame, 10), ' ')
		at := p.storeys.locate(s.Position)
		p.text = append(appendMetres(p.text, at.Position.X/perMetre), ' ')
		p.text = append(appendMetres(p.text, at.Position.Y/perMetre), ' ')
		if p.storeys.several() {
			p.text = append(appendMetres(p.text, at.Height/perMetre), '\n')
		} else {
			p.text = append(p.text, "0\n"...)
		}
	}
	_, err := p.out.Write(p.text)
	return err
}

// appendMetres is the format %.4f by way of an integer, since a long run writes a hundred million of them.
func appendMetres(text []byte, metres float64) []byte {
	const (
		scale   = 10_000
		largest = 1e9 // Up to here the scaled value is exact enough as a float64.
	)
	if !(math.Abs(metres) <= largest) {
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
