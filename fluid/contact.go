package fluid

import (
	"cmp"
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/physics"
)

// contact is a particle near a shape, which it takes for a flat wall until the next search. The wall adds to its density,
// and so takes its pressure. That keeps it off as a rule, and a least gap is enforced besides.
type contact struct {
	particle, owner         int32
	shape                   *solid
	point, normal           Vec // on the wall, and out of it
	localPoint, localNormal Vec // the same in the body's frame
	gradient                Vec // of the density that the wall adds
	arm                     Vec // from the body's centre to the shape's core, where the pressure acts. It is held with the gradient, or a ball would spin itself
	density, leastGap       float64
	grip                    float64 // the share of the sliding speed that viscosity takes in a substep
	excess                  float64 // of the pressure on the wall over the particle's own: see letBodiesYield
	impulse                 Vec     // on the body, not yet given
	moment                  float64 // of that about the core, since friction acts at the surface
}

// nearest returns the distance of a point from a shape, which is negative inside, the direction out of it, and whether
// that is from a corner.
func nearest(c *geom.Convex, p Vec) (gap float64, normal Vec, isCorner bool) {
	n := len(c.Points)
	face, deepest := 0, math.Inf(-1)
	for i := 0; n > 1 && i < n; i++ {
		if depth := c.Normals[i].Dot(p.Sub(c.Points[i])); depth > deepest {
			face, deepest = i, depth
		}
	}
	if n > 2 && deepest <= 0 {
		return deepest - c.Radius, c.Normals[face], false
	}
	from, edge := p.Sub(c.Points[face]), c.Points[(face+1)%n].Sub(c.Points[face])
	switch along := from.Dot(edge); {
	case along >= edge.LenSq():
		from = from.Sub(edge)
	case along > 0:
		return deepest - c.Radius, c.Normals[face], false
	}
	if distance := from.Len(); distance > 0 {
		return distance - c.Radius, from.Scale(1 / distance), true
	}
	return -c.Radius, geom.V(0, 1), false
}

// touch is a shape that a particle is near.
type touch struct {
	gap    float64
	normal Vec
	shape  *solid
	bend   float64 // the rate at which the normal turns as the particle moves sideways
}

// touches is the nearest few, in order.
type touches struct {
	list  [6]touch
	count int
}

func (t *touches) add(next touch) {
	at := t.count
	for t.count = min(t.count+1, len(t.list)); at > 0 && t.list[at-1].gap > next.gap; at-- {
		if at < len(t.list) {
			t.list[at] = t.list[at-1]
		}
	}
	if at < len(t.list) {
		t.list[at] = next
	}
}

func (f *Fluid) findContacts(c *chunk, group shoreGroup, lanes *[record.Width]touches) {
	s := &f.solids.shapes[group.shape]
	b := &f.solids.bodies[s.owner]
	for i := int(group.first); i < int(group.end); i++ {
		near := &lanes[i%record.Width]
		gap, normal, isCorner := nearest(&s.convex, b.pose.Unapply(f.position(i)))
		if gap < wallReach*f.spacing && !b.gone && s.liquids>>f.kinds[i]&1 != 0 && (s.oneWay == Vec{} || gap > 0 && normal.Dot(s.oneWay) > 0) {
			near.add(touch{gap, b.pose.Rotation.Apply(normal), s, float64(num.OneIf(isCorner)) / (max(gap, leastGap*f.spacing) + s.convex.Radius)})
		}
		if group.isLast && near.count > 0 {
			f.keepContacts(c, i, near)
			near.count = 0
		}
	}
}

// keepContacts turns a particle's touches into contacts. A level is often made of many pieces, and must not count more than
// once. So a shape that lies behind a nearer one's wall adds no density, and one that leans only a little from it adds little.
func (f *Fluid) keepContacts(c *chunk, particle int, near *touches) {
	first, p := len(c.contacts), f.position(particle)
	f.findWayOut(near, p)
	sources := &near.list // those that became contacts move to its front
	for _, t := range near.list[:near.count] {
		owner, weight, kept, hider := t.shape.owner, 1.0, true, -1
		for k := first; k < len(c.contacts); k++ {
			nearer := &c.contacts[k]
			if share := t.shareBeside(&sources[k-first], f.spacing); share < weight {
				weight, hider = share, k
			}
			if p.AddScaled(t.normal, -t.gap).Sub(nearer.point).Dot(nearer.normal) >= hair*f.spacing || t.gap > 0 && p.Sub(nearer.point).Dot(nearer.normal) < 0 {
				continue
			}
			// A shape of another body keeps its contact, since that may move out.
			if weight = 0; owner == nearer.owner || !f.solids.bodies[owner].awake {
				kept = f.findRise(&t, p, nearer.normal)
				break
			}
		}
		if !kept {
			continue
		}
		point := p.AddScaled(t.normal, -t.gap)
		pose := &f.solids.bodies[owner].pose
		parting := f.velocity(particle).Sub(f.solids.bodies[owner].velocityAt(point)).Dot(t.normal)
		density, slope := wall(t.gap+float64(parting*f.columns.Lead), f.spacing) // in the middle of the run, as for the links
		gradient := t.normal.Scale(-weight * slope)
		if hider >= 0 && weight > 0 {
			own, nearer := t.shareGradients(&sources[hider-first], f.spacing)
			gradient, c.contacts[hider].gradient = gradient.AddScaled(own, density), c.contacts[hider].gradient.AddScaled(nearer, density)
		}
		sources[len(c.contacts)-first] = t
		c.contacts = append(c.contacts, contact{
			particle: int32(particle), owner: owner, shape: t.shape, point: point, normal: t.normal,
			arm: point.AddScaled(t.normal, -t.shape.convex.Radius).Sub(f.solids.bodies[owner].center), localPoint: pose.Unapply(point), localNormal: pose.Rotation.Unapply(t.normal), gradient: gradient, density: float64(weight * density),
			leastGap: min(leastGap*f.spacing, t.gap+float64(escapeGap*f.spacing)),
		})
		viscosity := f.liquids[f.kinds[particle]].Viscosity
		if f.solids.bodies[owner].kind == physics.Dynamic {
			viscosity = max(viscosity, f.clock.skinViscosity)
		}
		if viscosity > 0 {
			c.contacts[len(c.contacts)-1].grip = min(viscosity*f.columns.H*weight*wallShear(t.gap, f.spacing), 0.5)
		}
	}
	if len(c.contacts) < first+2 {
		return
	}
	// A particle that is crushed must go into the lighter body, and not through a wall, so the heaviest has the last word.
	slices.SortStableFunc(c.contacts[first:], func(a, b contact) int {
		return cmp.Compare(f.solids.bodies[b.owner].invMass, f.solids.bodies[a.owner].invMass)
	})
}

// shareBeside returns how much of its density a touch adds beside a nearer one: the height of its point over that one's wall, as a
// share of the particle's own.
func (t *touch) shareBeside(nearer *touch, spacing float64) float64 {
	return max(0, 1-t.normal.Dot(nearer.normal)*max(t.gap, leastGap*spacing)/max(nearer.gap, leastGap*spacing))
}

// shareGradients returns the gradient of that share, in the parts that come from each wall. They must take pressure like the
// rest of the density's gradient, or a corner would drive an eddy for ever.
func (t *touch) shareGradients(nearer *touch, spacing float64) (own, theirs Vec) {
	far, near, cos := max(t.gap, leastGap*spacing), max(nearer.gap, leastGap*spacing), t.normal.Dot(nearer.normal)
	own = t.normal.Scale(-cos/near).AddScaled(nearer.normal.AddScaled(t.normal, -cos), -t.bend*far/near)
	theirs = nearer.normal.Scale(cos*far/(near*near)).AddScaled(t.normal.AddScaled(nearer.normal, -cos), -nearer.bend*far/near)
	return own, theirs
}

// findWayOut is for a particle inside a shape. If its shortest way out ends in another, as under a crate that was put on the
// floor, it leaves sideways.
func (f *Fluid) findWayOut(near *touches, p Vec) {
	inside := &near.list[0]
	for i := 1; i < near.count && inside.gap < 0; i++ {
		if other := &near.list[i]; other.gap > 0 && other.normal.Dot(inside.normal) < -0.5 && inside.gap+other.gap < 2*leastGap*f.spacing {
			if inside.normal = other.normal.Perp(); inside.normal.Dot(p.Sub(inside.shape.box.Center())) < 0 {
				inside.normal = inside.normal.Neg()
			}
			return
		}
	}
}

// hair, in spacings, is how far one piece of a level may stand out from another and still be flush.
const hair = 1e-3

// findRise is for a touch on a corner that is flush with a wall. If an edge of the shape rises from there, as in a bowl, it
// makes that the touch, since the particle may slide onto it.
func (f *Fluid) findRise(t *touch, p, wallNormal Vec) bool {
	pose, convex := &f.solids.bodies[t.shape.owner].pose, &t.shape.convex
	at, up, n, corner := pose.Unapply(p), pose.Rotation.Unapply(wallNormal), len(convex.Points), 0
	for i, point := range convex.Points {
		if point.Sub(at).LenSq() < convex.Points[corner].Sub(at).LenSq() {
			corner = i
		}
	}
	from := convex.Points[corner]
	edge := convex.Points[(corner+1)%n].Sub(from).Unit()
	if other := convex.Points[(corner+n-1)%n].Sub(from).Unit(); other.Dot(up) > edge.Dot(up) {
		edge = other
	}
	normal := edge.Perp()
	if normal.Dot(at.Sub(from)) < 0 {
		normal = normal.Neg()
	}
	t.gap, t.normal = normal.Dot(at.Sub(from))-convex.Radius, pose.Rotation.Apply(normal)
	return edge.Dot(up) > hair && normal.Dot(up) > 0 && t.gap > 0
}
