package viewer

import (
	"cmp"
	"fmt"
	"math"

	"github.com/jostle/jostle/fluid"
	"github.com/jostle/jostle/geom"
)

// particleSample is x, y, speed and the number of its liquid.
type particleSample [4]float32

// sampleFluid copies the particles of a fluid, which may be nil, relative to an origin.
func (f *frame) sampleFluid(liquids *fluid.Fluid, origin geom.Vec) {
	f.particles = f.particles[:0]
	if liquids == nil {
		return
	}
	p := liquids.Particles()
	for i, liquid := range p.Liquid {
		speed := math.Sqrt(p.VX[i]*p.VX[i] + p.VY[i]*p.VY[i])
		f.particles = append(f.particles, particleSample{float32(p.X[i] - origin.X), float32(p.Y[i] - origin.Y), float32(speed), float32(liquid)})
	}
	f.header.Particles, f.header.Spacing = len(f.particles), liquids.Spacing()
	for number := fluid.Liquid(0); ; number++ {
		def, known := liquids.LiquidDef(number)
		if !known {
			return
		}
		f.header.Liquids = append(f.header.Liquids, cmp.Or(def.Name, fmt.Sprint("liquid ", number)))
	}
}

// addFluid takes in the particles and the nozzles of a fluid, which may be nil.
func (e *extent) addFluid(liquids *fluid.Fluid) {
	if liquids == nil {
		return
	}
	p := liquids.Particles()
	for i := range p.X {
		at := geom.V(p.X[i], p.Y[i])
		e.add(geom.AABB{Min: at, Max: at}.Grow(liquids.Spacing() / 2))
	}
	for _, nozzle := range liquids.Emitters() {
		e.add(geom.AABB{Min: nozzle.Position, Max: nozzle.Position}.Grow(max(nozzle.Width, liquids.Spacing())))
	}
}
