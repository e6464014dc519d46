package fluid

import (
	"math"

	"github.com/jostle/jostle/geom"
)

// Particles reach further than a thin wall is thick, so a wave on one side would strike the liquid on the other. Where a
// wall is wet on both sides, the particles beside it therefore show their neighbours its normal, and the kernel Screen cuts the
// links through it. The cut fades out toward the wall's ends. Density then depends on the place along the wall, and that gradient
// must take pressure like any other, or it would drive an eddy round each end for ever.

// screen is a shape that particles can reach through, in its body's frame.
type screen struct {
	origin, normal        Vec // the origin is on the front face of its core, level with one end
	length, width, radius float64
	wetSides              sides
}

// sides is a set of a screen's faces.
type sides uint8

const front, back, bothSides sides = 1, 2, 3

// screenOf finds the direction in which a shape is thinnest. A circle screens nothing.
func screenOf(c *geom.Convex, spacing float64) (s screen) {
	thinnest := (reach - 2*leastGap) * spacing
	for i := 0; len(c.Points) > 1 && i < len(c.Points); i++ {
		width := 0.0
		for k := 0; k < len(c.Points) && width < thinnest; k++ {
			width = max(width, c.Normals[i].Dot(c.Points[i].Sub(c.Points[k]))+float64(2*c.Radius))
		}
		if width < thinnest {
			thinnest, s.origin, s.normal = width, c.Points[i], c.Normals[i]
		}
	}
	if s.normal == (Vec{}) {
		return s
	}
	low, high, along := 0.0, 0.0, s.normal.Perp()
	for _, p := range c.Points {
		low, high = min(low, p.Sub(s.origin).Dot(along)), max(high, p.Sub(s.origin).Dot(along))
	}
	s.origin, s.length, s.width, s.radius = s.origin.AddScaled(along, low), high-low, thinnest, c.Radius
	return s
}

// sideOf returns the face that has a normal, or none for an end or a thick shape.
func (s *screen) sideOf(normal Vec) sides {
	switch along := normal.Dot(s.normal); {
	case along > math.Sqrt2/2:
		return front
	case along < -math.Sqrt2/2:
		return back
	}
	return 0
}

// strength returns the multiple of its normal that the screen shows at a point, from -1 behind it to 1 in front, and the gradient of that.
func (s *screen) strength(p Vec, spacing float64) (strength float64, gradient Vec) {
	along, height := p.Sub(s.origin).Dot(s.normal.Perp()), p.Sub(s.origin).Dot(s.normal)
	byEnd, endSlope := ramp(min(along, s.length-along), min(screenFade*spacing, s.length/2))
	byGap, gapSlope := ramp(float64(reach*spacing)-s.width-max(height-s.radius, -height-s.width+s.radius), spacing)
	side := math.Copysign(1, height)
	gradient = s.normal.Perp().Scale(math.Copysign(endSlope, s.length-float64(2*along))*byGap*side).AddScaled(s.normal, -gapSlope*byEnd)
	return float64(side * byEnd * byGap), gradient
}

// ramp rises smoothly from 0 to 1 as x goes from 0 to a length.
func ramp(x, length float64) (value, slope float64) {
	x = min(max(x/length, 0), 1)
	return float64(x * x * (3 - float64(2*x))), 6 * x * (1 - x) / length
}

// raiseScreens comes between the finding of contacts and Measure.
func (f *Fluid) raiseScreens() {
	s := &f.solids
	for i := range s.shapes {
		s.shapes[i].screen.wetSides = 0
	}
	s.isScreened = false
	for i := range f.chunks {
		for k := range f.chunks[i].contacts {
			t := &f.chunks[i].contacts[k]
			t.shape.screen.wetSides |= t.shape.screen.sideOf(t.localNormal)
			s.isScreened = s.isScreened || t.shape.screen.wetSides == bothSides
		}
	}
	if c := &f.columns; s.isScreened {
		c.Shared.WallX, c.Shared.WallY = sized(c.Shared.WallX, len(c.X)), sized(c.Shared.WallY, len(c.X))
		c.HiddenX, c.HiddenY = sized(c.HiddenX, len(c.X)), sized(c.HiddenY, len(c.X))
		f.engine.Workers().Run(len(f.chunks), f.jobs.screen)
	}
}

// screenChunk sums the normals that the screens show at each particle.
func (f *Fluid) screenChunk(chunk, _ int) {
	c, shared := &f.chunks[chunk], &f.columns.Shared
	first, end := f.groupRange(chunk)
	clear(shared.WallX[first:end])
	clear(shared.WallY[first:end])
	for _, index := range c.shapes {
		shape := &f.solids.shapes[index]
		if shape.screen.wetSides != bothSides {
			continue
		}
		s, pose, box := &shape.screen, &f.solids.bodies[shape.owner].pose, shape.box.Grow((reach-wallReach)*f.spacing)
		for i := first; i < min(end, f.count); i++ {
			if !holds(&box, f.position(i)) || shape.liquids>>f.kinds[i]&1 == 0 {
				continue
			}
			strength, _ := s.strength(pose.Unapply(f.position(i)), f.spacing)
			wall := pose.Rotation.Apply(s.normal).Scale(strength)
			shared.WallX[i], shared.WallY[i] = shared.WallX[i]+float32(wall.X), shared.WallY[i]+float32(wall.Y)
		}
	}
}

// addFading follows Screen. A contact's gradient takes twice its particle's own, since the pressure across the wall's end is the same.
func (f *Fluid) addFading(c *chunk) {
	for k := range c.contacts {
		t := &c.contacts[k]
		s, pose := &t.shape.screen, &f.solids.bodies[t.owner].pose
		if s.wetSides != bothSides {
			continue
		}
		_, gradient := s.strength(pose.Unapply(f.position(int(t.particle))), f.spacing)
		hidden := Vec{X: f.columns.HiddenX[t.particle], Y: f.columns.HiddenY[t.particle]}.Dot(pose.Rotation.Apply(s.normal))
		t.gradient = t.gradient.AddScaled(pose.Rotation.Apply(gradient), 2*hidden)
	}
}
