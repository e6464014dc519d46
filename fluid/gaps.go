package fluid

import (
	"math"
	"slices"

	"github.com/jostle/jostle/broadphase"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/narrowphase"
	"github.com/jostle/jostle/physics"
)

// A gap is a stretch of a wet body's outline that another body shuts off from the particles. Each facet looks straight out.
// It is in a gap if it sees the other body close by, or if it lies between two that do and the wall that they all see is
// unbroken. That is a pocket, as behind a ball in a corner. The space behind a piston or a plug is none.

// seepage is the gaps of one run.
type seepage struct {
	gaps      []gap
	panels    []panel
	faces     []face
	pressers  []*contact
	particles []int32

	// Scratch.
	tree   broadphase.Tree
	near   []int
	sights []sight  // by facet
	wet    []wetted // a list for each facet
	walk   []int32
}

// sight is what a facet sees.
type sight struct {
	depth         float64 // infinite if it sees nothing
	point, normal Vec     // on the other body
	shape         *solid
	firstWet      int32 // in seepage.wet, or -1
	previous      int32 // facet
	isShut        bool  // it is in a gap
}

type wetted struct {
	contact *contact
	next    int32
}

// findGaps follows Measure.
func (f *Fluid) findGaps() {
	s, shapes, bodies := &f.seepage, f.solids.shapes, f.solids.bodies
	s.gaps, s.panels, s.faces, s.pressers, s.particles, s.wet = s.gaps[:0], s.panels[:0], s.faces[:0], s.pressers[:0], s.particles[:0], s.wet[:0]
	if !f.solids.yielding {
		return
	}
	if f.clock.taken == 0 {
		f.outlines.facets = f.outlines.facets[:0]
	}
	for i := range shapes {
		if f.clock.taken == 0 || bodies[shapes[i].owner].awake {
			s.tree.Set(i, shapes[i].box)
		}
	}
	for i := range bodies {
		bodies[i].isWet = false
	}
	for i := range f.chunks {
		for k := range f.chunks[i].contacts {
			bodies[f.chunks[i].contacts[k].owner].isWet = true
		}
	}
	for i := range bodies {
		b := &bodies[i]
		if b.isHemmedIn = b.kind == physics.Dynamic && b.isWet && f.isNearAnother(b); b.isHemmedIn {
			f.castSights(b)
		}
	}
	for i := range f.chunks {
		for k := range f.chunks[i].contacts {
			if t := &f.chunks[i].contacts[k]; bodies[t.owner].isHemmedIn {
				under := &s.sights[f.outlines.facetUnder(t, f.spacing)]
				s.wet, under.firstWet = append(s.wet, wetted{t, under.firstWet}), int32(len(s.wet))
			}
		}
	}
	for i := range bodies {
		if bodies[i].isHemmedIn {
			f.closePockets(bodies[i].facets)
			f.addGaps(int32(i))
		}
	}
}

// shapesAround lists those of other bodies whose boxes meet a shape's.
func (f *Fluid) shapesAround(shape *solid) []int {
	s, shapes := &f.seepage, f.solids.shapes
	s.near = s.near[:0]
	for k := range s.tree.Overlapping(shape.box.Grow((widestSeep - 2*wallReach) * f.spacing)) {
		if k < len(shapes) && shapes[k].owner != shape.owner && shapes[k].liquids&shape.liquids != 0 && shapes[k].oneWay == (Vec{}) {
			s.near = append(s.near, k)
		}
	}
	slices.Sort(s.near) // since the tree's order depends on what earlier steps left in it
	return s.near
}

func (f *Fluid) isNearAnother(b *solidBody) bool {
	shapes := f.solids.shapes
	for i := b.shapes.first; i < b.shapes.end; i++ {
		for _, k := range f.shapesAround(&shapes[i]) {
			if narrowphase.Distance(&shapes[i].convex, &shapes[k].convex, b.pose.Relative(f.solids.bodies[shapes[k].owner].pose)).Distance < widestSeep*f.spacing {
				return true
			}
		}
	}
	return false
}

// castSights fills in the sights of a body's facets.
func (f *Fluid) castSights(b *solidBody) {
	if b.facets == (span{}) {
		f.cutOutline(b)
	}
	s, shapes, facets := &f.seepage, f.solids.shapes, f.outlines.facets
	s.sights = buffer.Extended(s.sights, len(facets))
	for k := b.facets.first; k < b.facets.end; k++ {
		s.sights[k] = sight{depth: math.Inf(1), firstWet: -1, previous: noFacet}
	}
	overlap, furthest := float64(f.spacing/2), float64(2*b.radius)+float64(widestSeep*f.spacing)
	for i := b.shapes.first; i < b.shapes.end; i++ {
		for _, index := range f.shapesAround(&shapes[i]) {
			other := &shapes[index]
			pose := f.solids.bodies[other.owner].pose
			relative := pose.Relative(b.pose)
			for k := shapes[i].facets.first; k < shapes[i].facets.end; k++ {
				from, out := relative.Apply(facets[k].middle), relative.Rotation.Apply(facets[k].normal)
				hit, ok := narrowphase.CastRay(&other.convex, from.AddScaled(out, -overlap), from.AddScaled(out, furthest))
				if depth, seen := float64(hit.Fraction*(overlap+furthest))-overlap, &s.sights[k]; ok && depth < seen.depth && !facets[k].isBuried {
					seen.depth, seen.point, seen.normal, seen.shape = depth, pose.Apply(hit.Point), pose.Rotation.Apply(hit.Normal), other
					seen.isShut = depth < widestSeep*f.spacing
				}
			}
		}
	}
	for k := b.facets.first; k < b.facets.end; k++ {
		if next := facets[k].next; next != noFacet && !facets[k].isBuried {
			s.sights[next].previous = k
		}
	}
}

// closePockets shuts the facets of a body's pockets.
func (f *Fluid) closePockets(all span) {
	s, facets, widestSq := &f.seepage, f.outlines.facets, widestBreak*f.spacing*widestBreak*f.spacing
	for first := all.first; first < all.end; first++ {
		if !s.sights[first].isShut {
			continue
		}
		s.walk = s.walk[:0]
		for last, k := first, facets[first].next; k != noFacet && len(s.walk) < len(facets); last, k = k, facets[k].next {
			seen := &s.sights[k]
			if math.IsInf(seen.depth, 1) || seen.point.Sub(s.sights[last].point).LenSq() > widestSq {
				break
			}
			if seen.isShut {
				for _, inner := range s.walk {
					s.sights[inner].isShut = true
				}
				break
			}
			s.walk = append(s.walk, k)
		}
	}
}

// addGaps adds each stretch of a body's shut facets that has liquid at one end at least.
func (f *Fluid) addGaps(owner int32) {
	s, facets, all := &f.seepage, f.outlines.facets, f.solids.bodies[owner].facets
	for first := all.first; first < all.end; first++ {
		if before := s.sights[first].previous; !s.sights[first].isShut || before != noFacet && s.sights[before].isShut {
			continue
		}
		s.walk = append(s.walk[:0], first)
		for k := facets[first].next; k != noFacet && s.sights[k].isShut && s.sights[k].previous == s.walk[len(s.walk)-1]; k = facets[k].next {
			s.walk = append(s.walk, k)
		}
		length, narrowest := 0.0, math.Inf(1)
		for _, k := range s.walk {
			length, narrowest = length+facets[k].length, min(narrowest, s.sights[k].depth)
		}
		if length < leastSlenderness*narrowest {
			continue
		}
		g := gap{owner: owner, mouths: [2]mouth{
			f.mouthAt(owner, first, func(k int32) int32 { return s.sights[k].previous }),
			f.mouthAt(owner, s.walk[len(s.walk)-1], func(k int32) int32 { return facets[k].next }),
		}}
		if g.mouths[0].isWet() || g.mouths[1].isWet() {
			g.panels = f.addPanels(owner, s.walk)
			s.gaps = append(s.gaps, g)
		}
	}
}

// mouthAt describes the end of a gap, from its last facet and the way on from there.
func (f *Fluid) mouthAt(owner, last int32, onward func(int32) int32) mouth {
	const lips = 3 // facets
	s := &f.seepage
	m := mouth{sill: s.sights[last].point, particles: span{first: int32(len(s.particles))}}
	if own := f.solids.bodies[owner].pose.Apply(f.outlines.facets[last].middle); own.Sub(m.sill).Dot(f.world.Config().Gravity) > 0 {
		m.sill = own
	}
	for k, taken := onward(last), 0; taken < lips && k != noFacet && !s.sights[k].isShut; k, taken = onward(k), taken+1 {
		if w := s.sights[k].firstWet; w >= 0 {
			f.addGauge(s.wet[w].contact, s.sights[last].normal)
			break
		}
	}
	m.particles.end = int32(len(s.particles))
	return m
}

// addGauge adds the particles whose pressure is taken for that at a contact beside a wall. They lie a little way off, since
// those on a shape have a fifth more than the liquid, and the next layer has less.
func (f *Fluid) addGauge(t *contact, wallNormal Vec) {
	s, away := &f.seepage, t.normal.Add(wallNormal)
	first, center := len(s.particles), t.particle
	s.particles = f.appendNeighbors(s.particles, center)
	for range 2 {
		for _, j := range s.particles[first:] {
			if f.position(int(j)).Sub(f.position(int(center))).Dot(away) > 0 {
				center = j
			}
		}
		s.particles = f.appendNeighbors(s.particles[:first], center)
	}
	s.particles = s.particles[:first+len(slices.DeleteFunc(s.particles[first:], f.touchesWall))]
}

// addPanels cuts a gap where the other body, or the direction of its wall, changes.
func (f *Fluid) addPanels(owner int32, gap []int32) span {
	const alike = 0.8 // the cosine between two walls
	s, bodies, first := &f.seepage, f.solids.bodies, len(f.seepage.panels)
	var wall Vec
	for _, k := range gap {
		seen, own, pose := &s.sights[k], &f.outlines.facets[k], &bodies[owner].pose
		if len(s.panels) == first || seen.normal.Dot(wall) < alike || s.panels[len(s.panels)-1].wall.owner != seen.shape.owner {
			wall = seen.normal
			s.panels = append(s.panels, panel{wall: seen.shape, faces: span{first: int32(len(s.faces))}, pressers: span{first: int32(len(s.pressers))}})
		}
		s.faces = append(s.faces, face{pose.Apply(own.middle), pose.Rotation.Apply(own.normal).Scale(-own.length)})
		for w := seen.firstWet; w >= 0; w = s.wet[w].next {
			s.pressers = append(s.pressers, s.wet[w].contact)
		}
		p := &s.panels[len(s.panels)-1]
		p.faces.end, p.pressers.end = int32(len(s.faces)), int32(len(s.pressers))
	}
	return span{int32(first), int32(len(s.panels))}
}
