package trajectory

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/jostle/jostle/fluid"
	"github.com/jostle/jostle/geom"
)

// firstParticleID is above the index of any body, and leaves room for ids in 32 bits.
const firstParticleID = 1_000_000_000

// particle is one of a fluid's, as a row shows it.
type particle struct {
	id                 int64
	liquid             fluid.Liquid
	position, velocity geom.Vec
	pressure           float64
}

// readParticles returns a frame's particles in the order of their making. It reuses the memory of into.
func readParticles(into []particle, f Frame) []particle {
	into = into[:0]
	if f.Fluid == nil {
		return into
	}
	p := f.Fluid.Particles()
	for i, id := range p.ID {
		into = append(into, particle{firstParticleID + int64(id), p.Liquid[i], geom.V(p.X[i], p.Y[i]), geom.V(p.VX[i], p.VY[i]), p.Pressure[i]})
	}
	slices.SortFunc(into, func(a, b particle) int { return cmp.Compare(a.id, b.id) })
	return into
}

// writeParticles gives each a row like that of a body which does not turn.
func (c *CSV) writeParticles(f Frame) error {
	c.particles = readParticles(c.particles, f)
	for _, p := range c.particles {
		def, _ := f.Fluid.LiquidDef(p.liquid)
		row := append(strconv.AppendInt(c.row[:0], int64(f.Step), 10), ',')
		row = appendCell(append(strconv.AppendInt(row, p.id, 10), ','), def.Name)
		c.row = append(appendNumbers(row, ',', p.position.X, p.position.Y, 0, p.velocity.X, p.velocity.Y, 0), '\n')
		if _, err := c.out.Write(c.row); err != nil {
			return err
		}
	}
	return nil
}

// readParticles takes up a frame's particles, and grows the cell to hold them.
func (x *XYZ) readParticles(f Frame) {
	x.particles = readParticles(x.particles, f)
	for _, p := range x.particles {
		x.see(f.World.Config().Bounds, geom.AABB{Min: p.position, Max: p.position}.Grow(float64(f.Fluid.Spacing()/2)))
	}
}

// writeParticles gives each a sphere that is one spacing wide, and its pressure as its stress.
func (x *XYZ) writeParticles(f Frame) error {
	for _, p := range x.particles {
		def, _ := f.Fluid.LiquidDef(p.liquid)
		spacing, stress := f.Fluid.Spacing(), 0-p.pressure
		row := strconv.AppendInt(x.row[:0], p.id, 10)
		row = appendNumbers(row, ' ', p.position.X, p.position.Y, 0, p.velocity.X, p.velocity.Y, 0, spacing/2)
		row = append(appendWord(append(row, ' '), cmp.Or(def.Name, "fluid")), " 0 0 0 0 0 0 0"...) // Spin, force and contacts.
		row = appendNumbers(row, ' ', stress, stress, 0, 0, 0, 0, spacing*spacing)
		x.row = append(appendMomentum(row, def.Density*spacing*spacing, p.velocity), '\n')
		if _, err := x.out.Write(x.row); err != nil {
			return err
		}
	}
	return nil
}
