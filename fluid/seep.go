package fluid

import (
	"math"

	"github.com/jostle/jostle/internal/num"
)

// Liquid seeps into a gap that is too thin for a particle, and has its pressure there. Without that, a light box that lay
// flush on the bottom would stay there like a suction cup. A gap fills to the level of its lower mouth, so one that ends in the air,
// as under a gate, drains. Levels are compared as the piezometric pressure p - ρ g·x, which is the same throughout still liquid.

type gap struct {
	owner  int32
	mouths [2]mouth
	panels span
}

// mouth is an end of a gap.
type mouth struct {
	particles span // in seepage.particles
	sill      Vec  // its lowest point
}

func (m *mouth) isWet() bool { return m.particles.end > m.particles.first }

// panel is a part of a gap that faces one wall.
type panel struct {
	wall            *solid // the first that it faces
	faces, pressers span   // in seepage
}

// face is a facet in the world. Inward is as long as it.
type face struct{ middle, inward Vec }

// seep gives the bodies the gaps' impulses for a substep.
func (f *Fluid) seep() {
	s, bodies, c := &f.seepage, f.solids.bodies, &f.columns
	if len(s.gaps) == 0 {
		return
	}
	for i := range bodies {
		bodies[i].pressed = Vec{}
	}
	for i := range f.chunks {
		for k := range f.chunks[i].contacts {
			t := &f.chunks[i].contacts[k]
			bodies[t.owner].pressed = bodies[t.owner].pressed.AddScaled(t.gradient, c.H*f.spacing*f.spacing*c.Pressure[t.particle])
		}
	}
	for i := range s.gaps {
		g := &s.gaps[i]
		origin := bodies[g.owner].center
		level, weight := f.levelIn(g, origin)
		for _, p := range s.panels[g.panels.first:g.panels.end] {
			if at, direction, force := f.shortfall(&p, origin, level, weight); force > 0 {
				f.openGap(p.wall, &bodies[g.owner], at, direction, float64(force*c.H))
			}
		}
	}
}

// levelIn returns a gap's piezometric pressure, from an origin, and ρ g.
func (f *Fluid) levelIn(g *gap, origin Vec) (level float64, weight Vec) {
	c, all := &f.columns, f.seepage.particles[g.mouths[0].particles.first:g.mouths[1].particles.end]
	density, tension := 0.0, 0.0
	for _, i := range all {
		density, tension = density+f.liquids[f.kinds[i]].Density, max(tension, f.clock.traits[f.kinds[i]].tension)
	}
	weight = Vec{X: c.GravityX, Y: c.GravityY}.Scale(density / float64(len(all)))
	for _, i := range all {
		level += c.Pressure[i] - weight.Dot(f.position(int(i)).Sub(origin))
	}
	level /= float64(len(all))
	for _, m := range g.mouths {
		if !m.isWet() {
			level = min(level-2*tension/(widestSeep*f.spacing), -weight.Dot(m.sill.Sub(origin))) // a meniscus holds it back
		}
	}
	return level, weight
}

// shortfall returns the force of a gap's pressure on a panel, less what the particles there give. A dead end starves those of pressure.
func (f *Fluid) shortfall(p *panel, origin Vec, level float64, weight Vec) (at, direction Vec, force float64) {
	s := &f.seepage
	faces, moment := s.faces[p.faces.first:p.faces.end], 0.0
	var sum Vec
	for _, face := range faces {
		arm := face.middle.Sub(origin)
		push := face.inward.Scale(max(0, level+weight.Dot(arm)))
		sum, moment = sum.Add(push), moment+arm.Cross(push)
	}
	direction = sum.Unit()
	middle := moment * num.InverseOrZero(sum.Len()) // the lever of the whole pressure
	for _, t := range s.pressers[p.pressers.first:p.pressers.end] {
		push := t.gradient.Scale(-f.spacing * f.spacing * f.columns.Pressure[t.particle])
		sum, moment = sum.Add(push), moment+t.arm.Cross(push)
	}
	if force = sum.Dot(direction); force <= 0 {
		return at, direction, 0
	}
	aside := min(max(sum.Dot(direction.Perp()), -force), force) // which fades with the force, so that nothing jumps
	sum = direction.Scale(force).AddScaled(direction.Perp(), aside)
	direction, force = sum.Unit(), sum.Len()
	first, last := faces[0].middle.Sub(origin), faces[len(faces)-1].middle.Sub(origin)
	low, high := first.Cross(direction), last.Cross(direction)
	lever := min(max(moment/force, min(low, high, middle)), max(low, high, middle))
	return origin.Add(first).AddScaled(direction.Perp(), low-lever), direction, force
}

// openGap pushes a body away from a wall. No particle gives up energy for that, so it may undo what the particles press the gap shut
// with, and beyond that open it only slowly. A gap that changes fast has no time to fill. A very light body in a splash would otherwise
// be flung by the pressure that it had itself raised at the gap's mouth.
func (f *Fluid) openGap(wall *solid, b *solidBody, at, direction Vec, impulse float64) {
	a, onWall := &f.solids.bodies[wall.owner], at
	if len(wall.convex.Points) == 1 { // no pressure turns a ball, and nothing would stop it
		onWall = a.pose.Apply(wall.convex.Points[0])
	}
	if a.isHemmedIn { // and so has this gap too
		impulse /= 2
	}
	if give := a.response(onWall, direction) + b.response(at, direction); give > 0 {
		fastest := math.Sqrt(Vec{X: f.columns.GravityX, Y: f.columns.GravityY}.Len() * f.spacing)
		relative := b.velocityAt(at).Sub(a.velocityAt(onWall))
		opening, stirring := relative.Dot(direction), relative.Len()+float64(math.Abs(b.spin-a.spin)*b.radius)
		impulse *= min(max(2-float64(stirring*num.InverseOrZero(fastest)), 0), 1)
		closing := a.pressed.Add(a.impulse).Scale(a.invMass).AddScaled(b.pressed.Add(b.impulse), -b.invMass).Dot(direction)
		impulse = min(impulse, max(0, min(closing, 0)+fastest-opening)/give+max(0, closing)/(a.invMass+b.invMass))
	}
	b.gather(direction.Scale(impulse), at.Sub(b.center))
	a.gather(direction.Scale(-impulse), onWall.Sub(a.center))
}
