package fluid

import (
	"cmp"
	"math"
	"slices"

	"github.com/jostle/jostle/broadphase"
	"github.com/jostle/jostle/narrowphase"
	"github.com/jostle/jostle/physics"
)

// Liquid seeps into a gap that is too thin for a particle, and has its pressure there. Without that, a light box that lay
// flush on the bottom would stay there like a suction cup. So two faces that nearly touch, with liquid at both ends of the
// gap, are pushed apart by the lesser of the pressures at its ends. Where two gaps meet, as between loose boxes, they
// are one channel, and each takes the pressure of its outer end. A gap that ends in the air, as under a gate, has none.

// seepage is the gaps of one run.
type seepage struct {
	gaps      []wetGap
	mouths    []mouth
	particles []int32

	tree  broadphase.Tree
	near  []int
	slits []slit   // of one shape
	wet   []uint64 // a dynamic body above a particle that touches it, in order
}

// slit is where a face nearly touches another, or a floor of flush tiles.
type slit struct {
	owner  int32 // of the other face
	normal Vec
	ends   [2]Vec // in the order of normal.Perp()
}

type wetGap struct {
	a, b    int32 // the bodies
	middle  Vec
	normal  Vec // from a to b
	length  float64
	inside  int     // the particles in it lie from this place in seepage.particles up to ends[0]
	ends    [3]int  // those at its two ends lie between these places in seepage.particles
	isInner [2]bool // that end meets another gap
}

func (g *wetGap) isWet(side int) bool { return g.ends[side] < g.ends[side+1] }

// feels reports whether an end's pressure counts.
func (g *wetGap) feels(side int) bool { return !g.isInner[side] || g.isInner[1-side] }

// mouth is an end of a gap whose other end is wet.
type mouth struct {
	at        Vec
	gap, side int
}

// findGaps looks at the pairs of shapes whose boxes meet, of which one is dynamic and wet.
func (f *Fluid) findGaps() {
	s, shapes, bodies := &f.seepage, f.solids.shapes, f.solids.bodies
	s.gaps, s.mouths, s.particles, s.wet = s.gaps[:0], s.mouths[:0], s.particles[:0], s.wet[:0]
	for i := range f.chunks {
		for k := range f.chunks[i].contacts {
			if c := &f.chunks[i].contacts[k]; bodies[c.owner].kind == physics.Dynamic {
				s.wet = append(s.wet, uint64(c.owner)<<32|uint64(c.particle))
			}
		}
	}
	slices.Sort(s.wet)
	s.wet = slices.Compact(s.wet)
	for i := range shapes {
		if f.clock.taken == 0 || bodies[shapes[i].owner].awake {
			s.tree.Set(i, shapes[i].box)
		}
	}
	for i := range shapes {
		b := &shapes[i]
		first, _ := slices.BinarySearch(s.wet, uint64(b.owner)<<32)
		end, _ := slices.BinarySearch(s.wet, uint64(b.owner+1)<<32)
		if s.near = s.near[:0]; first == end || len(b.convex.Points) < 2 {
			continue
		}
		for k := range s.tree.Overlapping(b.box) {
			if k < len(shapes) && shapes[k].owner != b.owner && (k < i || bodies[shapes[k].owner].kind != physics.Dynamic) {
				s.near = append(s.near, k)
			}
		}
		slices.Sort(s.near) // since the tree's order depends on its history
		s.slits = s.slits[:0]
		for _, k := range s.near {
			f.addSlit(&shapes[k], b)
		}
		for _, slit := range s.slits {
			f.addGap(slit, b, s.wet[first:end])
		}
	}
	s.joinGaps(widestSeep * f.spacing)
}

// joinGaps marks the ends that are within some distance of another gap's, and drops the gaps that end in the air.
func (s *seepage) joinGaps(distance float64) {
	slices.SortStableFunc(s.mouths, func(a, b mouth) int { return cmp.Compare(a.at.X, b.at.X) })
	for i, a := range s.mouths {
		for k := i + 1; k < len(s.mouths) && s.mouths[k].at.X < a.at.X+distance; k++ {
			if b := s.mouths[k]; b.gap != a.gap && b.at.Sub(a.at).Len() < distance {
				s.gaps[a.gap].isInner[a.side], s.gaps[b.gap].isInner[b.side] = true, true
			}
		}
	}
	s.gaps = slices.DeleteFunc(s.gaps, func(g wetGap) bool { return g.feels(0) && !g.isWet(0) || g.feels(1) && !g.isWet(1) })
}

// addSlit adds the slit between two shapes, if there is one, or lengthens that of a flush tile.
func (f *Fluid) addSlit(a, b *solid) {
	s, pose := &f.seepage, f.solids.bodies[a.owner].pose
	m := narrowphase.Collide(&a.convex, &b.convex, pose.Relative(f.solids.bodies[b.owner].pose), hair*f.spacing)
	if m.Count < 2 || a.liquids&b.liquids == 0 || max(m.Points[0].Separation, m.Points[1].Separation) >= widestSeep*f.spacing ||
		min(m.Points[0].Separation, m.Points[1].Separation) < -f.spacing {
		return
	}
	ends, normal := [2]Vec{pose.Apply(m.Points[0].OnB), pose.Apply(m.Points[1].OnB)}, pose.Rotation.Apply(m.Normal)
	along, bodies := normal.Perp(), f.solids.bodies
	if ends[0].Dot(along) > ends[1].Dot(along) {
		ends[0], ends[1] = ends[1], ends[0]
	}
	for i := range s.slits {
		other := &s.slits[i]
		if other.normal.Dot(normal) > 1-hair && (other.owner == a.owner || bodies[other.owner].kind == physics.Static && bodies[a.owner].kind == physics.Static) {
			for side, sign := range [...]float64{-1, 1} {
				if sign*ends[side].Sub(other.ends[side]).Dot(along) > 0 {
					other.ends[side] = ends[side]
				}
			}
			return
		}
	}
	s.slits = append(s.slits, slit{a.owner, normal, ends})
}

// addGap adds a slit, with the particles in it and at its ends. Wet is the particles on b's body.
func (f *Fluid) addGap(slit slit, b *solid, wet []uint64) {
	s, ends, normal := &f.seepage, slit.ends, slit.normal
	length, middle := ends[1].Sub(ends[0]).Len(), ends[0].Add(ends[1]).Scale(0.5)
	inside := len(s.particles)
	for _, key := range wet {
		if at := f.position(int(uint32(key))).Sub(middle); 2*math.Abs(at.Cross(normal)) < length && math.Abs(at.Dot(normal)) < widestSeep*f.spacing {
			s.particles = append(s.particles, int32(uint32(key)))
		}
	}
	gap := wetGap{a: slit.owner, b: b.owner, middle: middle, normal: normal, length: length, inside: inside, ends: [3]int{len(s.particles)}}
	for side, sign := range [...]float64{-1, 1} {
		along, nearest := normal.Perp().Scale(sign), math.Inf(1)
		offset := func(key uint64) (float64, bool) {
			at := f.position(int(uint32(key))).Sub(middle)
			return at.Dot(along), 2*at.Dot(along) > length && math.Abs(at.Dot(normal)) < seepReach*f.spacing
		}
		for _, key := range wet {
			if distance, ok := offset(key); ok {
				nearest = min(nearest, distance)
			}
		}
		for _, key := range wet {
			if distance, ok := offset(key); ok && distance < nearest+f.spacing {
				s.particles = append(s.particles, int32(uint32(key)))
			}
		}
		gap.ends[side+1] = len(s.particles)
	}
	for side, at := range ends {
		if gap.isWet(1 - side) {
			s.mouths = append(s.mouths, mouth{at, len(s.gaps), side})
		}
	}
	s.gaps = append(s.gaps, gap)
}

// seep gives the bodies the gaps' impulses for a substep. No particle gives up energy for them, so they may undo what the
// particles press the gap shut with, and beyond that open it only slowly.
func (f *Fluid) seep() {
	s, bodies, h := &f.seepage, f.solids.bodies, f.columns.H
	if len(s.gaps) == 0 {
		return
	}
	for i := range bodies {
		bodies[i].pressed = Vec{}
	}
	for i := range f.chunks {
		for k := range f.chunks[i].contacts {
			c := &f.chunks[i].contacts[k]
			bodies[c.owner].pressed = bodies[c.owner].pressed.AddScaled(c.gradient, h*f.spacing*f.spacing*f.columns.Pressure[c.particle])
		}
	}
	fastest := math.Sqrt(f.world.Config().Gravity.Len() * f.spacing)
	for _, gap := range s.gaps {
		least := math.Inf(1)
		for side := range 2 {
			particles, sum := s.particles[gap.ends[side]:gap.ends[side+1]], 0.0
			for _, i := range particles {
				sum += f.columns.Pressure[i]
			}
			if gap.feels(side) {
				least = min(least, sum/float64(len(particles)))
			}
		}
		force := float64(gap.length * least) // less what the particles in it give, which a dead end starves of pressure
		for _, i := range s.particles[gap.inside:gap.ends[0]] {
			force -= float64(f.spacing * f.columns.Pressure[i])
		}
		a, b, normal := &bodies[gap.a], &bodies[gap.b], gap.normal
		give, size := a.response(gap.middle, normal)+b.response(gap.middle, normal), float64(max(force, 0)*h)
		if give > 0 {
			opening := b.velocityAt(gap.middle).Sub(a.velocityAt(gap.middle)).Dot(normal)
			closing := a.pressed.Add(a.impulse).Scale(a.invMass).AddScaled(b.pressed.Add(b.impulse), -b.invMass).Dot(normal)
			size = min(size, max(0, min(closing, 0)+fastest-opening)/give+max(0, closing)/(a.invMass+b.invMass))
		}
		b.gather(normal.Scale(size), gap.middle.Sub(b.center))
		a.gather(normal.Scale(-size), gap.middle.Sub(a.center))
	}
}
