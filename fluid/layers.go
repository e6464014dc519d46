package fluid

import (
	"math"

	"github.com/jostle/jostle/internal/record"
)

// Particles that have come to rest under pressure lock together like a weak gel. That would hold a light liquid under a
// slightly heavier one for ever. So a stagnant particle may change places with a heavier one just above it, about as often as a
// drop of its size would rise by a spacing. They keep their velocities, so momentum is kept and energy only falls.

// sortLayers follows a step's last substep, while its lists hold.
func (f *Fluid) sortLayers() {
	gravity, densest := f.world.Config().Gravity, 0.0
	for i := range f.liquids {
		densest = max(densest, f.liquids[i].Density)
	}
	if len(f.liquids) < 2 || gravity == (Vec{}) {
		return
	}
	var mostRise [maxLiquids]float64
	for i := range f.liquids {
		mostRise[i] = f.riseSpeed(&f.liquids[i], &LiquidDef{Density: densest})
	}
	for chunk := range f.chunks {
		lists, listed := &f.chunks[chunk].env, 0
		first, end := f.chunkRange(chunk)
		for i := first; i < end; i++ {
			count := int(lists.Counts[(i-first)/record.Width])
			if needed := f.luck(i) * f.spacing / f.clock.dt; needed < mostRise[f.kinds[i]] {
				f.rise(i, lists.Neighbors[listed:][:count], lists.Links[listed:][:count], needed)
			}
			if i%record.Width == record.Width-1 {
				listed += count
			}
		}
	}
}

// luck returns a number from 0 to 1 that differs for each particle and step.
func (f *Fluid) luck(i int) float64 {
	hash := (uint64(f.ids[i]) + math.Float64bits(f.world.Time())) * 0x9e3779b97f4a7c15
	return float64((hash^hash>>32)*0x9e3779b97f4a7c15>>40) / (1 << 24)
}

// riseSpeed returns that of a drop as wide as the spacing, as inertia or viscosity limits it. Surface tension may hold it back.
func (f *Fluid) riseSpeed(light, heavy *LiquidDef) float64 {
	const inertial, stokes = 0.3, 1.0 / 18
	lift := (heavy.Density - light.Density) * f.world.Config().Gravity.Len() * f.spacing * f.spacing
	if lift <= light.SurfaceTension+heavy.SurfaceTension {
		return 0
	}
	return min(inertial*math.Sqrt(lift/(heavy.Density*f.spacing)), stokes*lift/max(light.Density*light.Viscosity, heavy.Density*heavy.Viscosity))
}

// rise swaps a particle with one above it, through which it would rise at more than a needed speed. No wall is between two that have a link.
func (f *Fluid) rise(i int, couples []int32, links []record.Link, needed float64) {
	const above, near = 0.25, 1.7 // spacings
	c, up, light := &f.columns, f.world.Config().Gravity.Unit().Neg(), &f.liquids[f.kinds[i]]
	for k, couple := range couples {
		for half, link := range links[k][i%record.Width] {
			j := 2*int(couple) + half
			if link == 0 || j >= f.count || c.InvDensity[j] >= c.InvDensity[i] || c.Pressure[i] == 0 {
				continue
			}
			heavy, offset := &f.liquids[f.kinds[j]], f.position(j).Sub(f.position(i))
			if speed := f.riseSpeed(light, heavy); speed > needed && max(f.velocity(i).Len(), f.velocity(j).Len()) < speed && heavy.Filter == light.Filter &&
				offset.Dot(up) > above*f.spacing && offset.Len() < near*f.spacing {
				for _, column := range [...][]float64{c.VX, c.VY, c.InvDensity} {
					column[i], column[j] = column[j], column[i]
				}
				f.ids[i], f.ids[j], f.kinds[i], f.kinds[j] = f.ids[j], f.ids[i], f.kinds[j], f.kinds[i]
				f.rest.seconds = min(f.rest.seconds, f.clock.dt)
				return
			}
		}
	}
}
