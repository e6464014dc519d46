package fluid

import (
	"cmp"
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

// contact is a particle near a shape, which it takes for a flat wall until the next search. The wall adds to its density,
// and so takes its pressure. That keeps it off as a rule, and a least gap is enforced besides.
type contact struct {
	particle, owner         int32
	shape                   *solid
	side                    sides
	point, normal           Vec // on the wall, and out of it
	localPoint, localNormal Vec // the same in the body's frame
	gradient                Vec // of the density that the wall adds
	density, leastGap       float64
	grip                    float64 // the share of the sliding speed that viscosity takes in a substep
	impulse                 Vec     // on the body, not yet given
}

// nearest returns the distance of a point from a shape, which is negative inside, and the direction out of it.
func nearest(c *geom.Convex, p Vec) (gap float64, normal Vec) {
	n := len(c.Points)
	face, deepest := 0, math.Inf(-1)
	for i := 0; n > 1 && i < n; i++ {
		if depth := c.Normals[i].Dot(p.Sub(c.Points[i])); depth > deepest {
			face, deepest = i, depth
		}
	}
	if n > 2 && deepest <= 0 {
		return deepest - c.Radius, c.Normals[face]
	}
	from, edge := p.Sub(c.Points[face]), c.Points[(face+1)%n].Sub(c.Points[face])
	switch along := from.Dot(edge); {
	case along >= edge.LenSq():
		from = from.Sub(edge)
	case along > 0:
		return deepest - c.Radius, c.Normals[face]
	}
	if distance := from.Len(); distance > 0 {
		return distance - c.Radius, from.Scale(1 / distance)
	}
	return -c.Radius, geom.V(0, 1)
}

// touch is a shape that a particle is near.
type touch struct {
	gap    float64
	normal Vec
	shape  *solid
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

// shoreGroup is some particles, and a shape that they are near. Those of the same particles follow each other.
type shoreGroup struct {
	first, end, shape int32
	isLast            bool // for these particles
}

// findShore notes which of a chunk's groups may meet which shapes before the next sort.
func (f *Fluid) findShore(c *chunk, first, end int) {
	const compact = 6 // spacings. A group that is more spread out, as in spray, is taken apart
	var room [chunkSize / record.Width]geom.AABB
	boxes, whole := room[:(end-first+record.Width-1)/record.Width], noBox()
	c.shapes, c.shore = c.shapes[:0], c.shore[:0]
	if len(f.solids.shapes) == 0 {
		return
	}
	for k := range boxes {
		i := first + k*record.Width
		x, y := (*[record.Width]float64)(f.columns.X[i:]), (*[record.Width]float64)(f.columns.Y[i:])
		last := min(record.Width, end-i) - 1
		b, c, d := min(1, last), min(2, last), last
		boxes[k] = geom.AABB{Min: geom.V(min(x[0], x[b], x[c], x[d]), min(y[0], y[b], y[c], y[d])), Max: geom.V(max(x[0], x[b], x[c], x[d]), max(y[0], y[b], y[c], y[d]))}
		whole = stretched(stretched(whole, boxes[k].Min), boxes[k].Max)
	}
	for i := range f.solids.shapes {
		if f.solids.shapes[i].box.Overlaps(whole) {
			c.shapes = append(c.shapes, int32(i))
		}
	}
	for k := 0; k < len(boxes) && len(c.shapes) > 0; k++ {
		from, to := first+k*record.Width, min(first+(k+1)*record.Width, end)
		if size := boxes[k].Size(); size.X+size.Y <= compact*f.spacing {
			f.noteShore(c, from, to, boxes[k])
			continue
		}
		for i := from; i < to; i++ {
			f.noteShore(c, i, i+1, around(f.position(i), 0))
		}
	}
}

// noteShore notes the shapes that are near some particles, which are in a box.
func (f *Fluid) noteShore(c *chunk, first, end int, box geom.AABB) {
	before := len(c.shore)
	for _, index := range c.shapes {
		s := &f.solids.shapes[index]
		if !s.box.Overlaps(box) {
			continue
		}
		if gap, _ := nearest(&s.convex, f.solids.bodies[s.owner].pose.Unapply(box.Center())); gap < float64(box.Size().Len()/2)+float64((wallReach+skin)*f.spacing) {
			c.shore = append(c.shore, shoreGroup{int32(first), int32(end), index, false})
		}
	}
	if len(c.shore) > before {
		c.shore[len(c.shore)-1].isLast = true
	}
}

func (f *Fluid) findContacts(c *chunk, group shoreGroup, lanes *[record.Width]touches) {
	s := &f.solids.shapes[group.shape]
	b := &f.solids.bodies[s.owner]
	for i := int(group.first); i < int(group.end); i++ {
		near := &lanes[i%record.Width]
		gap, normal := nearest(&s.convex, b.pose.Unapply(f.position(i)))
		if gap < wallReach*f.spacing && !b.gone && s.liquids>>f.kinds[i]&1 != 0 && (s.oneWay == Vec{} || gap > 0 && normal.Dot(s.oneWay) > 0) {
			near.add(touch{gap, b.pose.Rotation.Apply(normal), s})
		}
		if group.isLast {
			f.keepContacts(c, i, near)
			near.count = 0
		}
	}
}

// keepContacts turns a particle's touches into contacts. A level is often made of many pieces, and must not count more than
// once. So a shape that lies behind a nearer one's wall adds no density, and one that leans only a little from it adds little.
func (f *Fluid) keepContacts(c *chunk, particle int, near *touches) {
	first, p := len(c.contacts), f.position(particle)
	for _, t := range near.list[:near.count] {
		owner, weight, kept := t.shape.owner, 1.0, true
		for _, nearer := range c.contacts[first:] {
			weight = min(weight, max(0, 1-t.normal.Dot(nearer.normal)))
			if p.AddScaled(t.normal, -t.gap).Sub(nearer.point).Dot(nearer.normal) >= hair*f.spacing {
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
		localNormal := pose.Rotation.Unapply(t.normal)
		c.contacts = append(c.contacts, contact{
			particle: int32(particle), owner: owner, shape: t.shape, side: t.shape.sideOf(localNormal), point: point, normal: t.normal,
			localPoint: pose.Unapply(point), localNormal: localNormal, gradient: t.normal.Scale(-weight * slope), density: float64(weight * density),
			leastGap: min(leastGap*f.spacing, t.gap+float64(escapeGap*f.spacing)),
			grip:     min(float64(f.liquids[f.kinds[particle]].Viscosity*f.columns.H*weight*slope)*2/f.spacing, 0.5),
		})
	}
	// A particle that is crushed must go into the lighter body, and not through a wall, so the heaviest has the last word.
	slices.SortStableFunc(c.contacts[first:], func(a, b contact) int {
		return cmp.Compare(f.solids.bodies[b.owner].invMass, f.solids.bodies[a.owner].invMass)
	})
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

// addWalls adds a chunk's contacts to the sums that Measure has left.
func (f *Fluid) addWalls(c *chunk) {
	for k := range c.contacts {
		i, gradient := c.contacts[k].particle, c.contacts[k].gradient
		f.columns.Pressure[i] += c.contacts[k].density
		f.columns.SumX[i] += gradient.X
		f.columns.SumY[i] += gradient.Y
	}
}

// followWalls moves a chunk's contacts with their bodies, and notes the strain that the walls add.
func (f *Fluid) followWalls(c *chunk) {
	for k := range c.contacts {
		t := &c.contacts[k]
		relative := f.velocity(int(t.particle))
		if b := &f.solids.bodies[t.owner]; f.solids.moving && b.awake {
			t.point, t.normal = b.pose.Apply(t.localPoint), b.pose.Rotation.Apply(t.localNormal)
			relative = relative.Sub(b.velocityAt(t.point))
		}
		f.columns.Rate[t.particle] += relative.Dot(t.gradient)
	}
}

// pressWalls comes before Move. Each wall takes the pressure of its particles, and pushes them back.
func (f *Fluid) pressWalls(c *chunk) {
	columns, area := &f.columns, float64(f.spacing*f.spacing)
	for k := range c.contacts {
		t := &c.contacts[k]
		push := float64(columns.H * columns.Pressure[t.particle])
		v := f.velocity(int(t.particle)).AddScaled(t.gradient, -push*columns.InvDensity[t.particle])
		columns.VX[t.particle], columns.VY[t.particle], t.impulse = v.X, v.Y, t.impulse.AddScaled(t.gradient, push*area)
	}
}

// meetWalls follows Move. It gives the walls their share of viscosity, and keeps the particles out of them.
func (f *Fluid) meetWalls(c *chunk) {
	columns, area, h := &f.columns, float64(f.spacing*f.spacing), f.columns.H
	for k := range c.contacts {
		t := &c.contacts[k]
		i, b := t.particle, &f.solids.bodies[t.owner]
		p, wall := f.position(int(i)), Vec{}
		if b.awake {
			wall = b.velocityAt(t.point)
		}
		lack := t.leastGap - p.AddScaled(wall, -h).Sub(t.point).Dot(t.normal)
		if lack <= 0 && t.grip == 0 || b.gone {
			continue
		}
		invMass, relative := columns.InvDensity[i]/area, f.velocity(int(i)).Sub(wall)
		tangent := t.normal.Perp()
		impulse := tangent.Scale(t.grip * relative.Dot(tangent) / (invMass + float64(t.grip*b.give(t.point, tangent))))
		if lack > 0 {
			impulse = impulse.AddScaled(t.normal, num.Smaller(relative.Dot(t.normal), 0)/(invMass+b.give(t.point, t.normal)))
			if b.invMass > 0 {
				lack = min(lack, mostShove*f.spacing)
			}
			p = p.AddScaled(t.normal, lack)
		}
		f.setVelocity(i, f.velocity(int(i)).AddScaled(impulse, -invMass))
		columns.X[i], columns.Y[i], t.impulse = p.X, p.Y, t.impulse.Add(impulse)
		if lack > 0 && b.invMass == 0 {
			f.clearWedge(c, k)
		}
	}
}

// clearWedge follows a move out of a wall. In a sharp corner that may have been into the wall before, and the particle
// then goes to where both gaps are kept.
func (f *Fluid) clearWedge(c *chunk, k int) {
	t := &c.contacts[k]
	if k == 0 || c.contacts[k-1].particle != t.particle {
		return
	}
	before, p, along := &c.contacts[k-1], f.position(int(t.particle)), t.normal.Perp()
	lack, slope := before.leastGap-p.Sub(before.point).Dot(before.normal), along.Dot(before.normal)
	if lack > 0 && f.solids.bodies[before.owner].invMass == 0 && lack < math.Abs(slope)*f.spacing/2 {
		p = p.AddScaled(along, lack/slope)
		f.columns.X[t.particle], f.columns.Y[t.particle] = p.X, p.Y
	}
}
