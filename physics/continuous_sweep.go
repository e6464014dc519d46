package physics

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/narrowphase"
)

// sweeper finds where one body's step must end. No result depends on the order of its obstacles.
type sweeper struct {
	w         *World
	own       []path // the body's shapes
	obstacles []obstacle
	_         [64]byte
}

func newSweeper(w *World) sweeper {
	return sweeper{w: w, own: make([]path, 0, 16), obstacles: make([]obstacle, 0, 64)}
}

// obstacle is a shape near the path of one of the body's.
type obstacle struct {
	path
	own   *path
	scale scale // of the two
	girth float64
	gap   float64 // between the two as the step began
}

// precedes breaks ties between obstacles.
func (o *obstacle) precedes(other *obstacle) bool {
	switch {
	case o.shape != other.shape:
		return o.shape < other.shape
	case o.own != other.own:
		return o.own.shape < other.own.shape
	}
	return o.From.X < other.From.X || o.From.X == other.From.X && o.From.Y < other.From.Y // periodic images
}

// sweep appends the stops that a body's motion calls for: its own, and that of a fast body which it hits.
func (s *sweeper) sweep(first record.Proxy, stops []stop) []stop {
	w := s.w
	_, end := w.proxies.siblings(first)
	if end == first+1 && w.isInTheOpen(&w.proxies.list[first]) {
		return stops
	}
	s.own = s.own[:0]
	for i := first; i < end; i++ {
		s.own = append(s.own, w.movingPath(&w.proxies.list[i]))
	}
	if s.gather(true); len(s.obstacles) == 0 {
		return stops
	}
	row, solved := s.own[0].proxy.row, s.own[0].To
	result := stop{row: row, cause: row, fraction: 1, center: solved}
	hit, fraction, inContact := s.firstImpact()
	carried := false
	if hit != nil {
		result.fraction, result.center = fraction, s.own[0].From.AddScaled(solved.Sub(s.own[0].From), fraction)
		switch other := hit.proxy; {
		case other == nil:
		case w.isFast(other) && !other.isBulky(hit.own.proxy.reach): // it waits at the impact too
			center := other.center.AddScaled(w.center(other.row).Sub(other.center), fraction)
			stops = append(stops, stop{other.row, row, fraction, center})
			s.dropMoving()
		default: // it moves on, and takes the body along so that they still touch
			result.center, carried = hit.end().Apply(hit.At(fraction).Unapply(result.center)), true
		}
		s.endAt(&result)
	}
	if inContact || carried {
		s.guardCores(&result, carried)
	}
	if result.fraction < 1 || result.center != solved {
		stops = append(stops, result)
	}
	return stops
}

// isInTheOpen is a quick test that most fast shapes pass: there is plainly nothing near to hit.
func (w *World) isInTheOpen(p *proxy) bool {
	const quickTests = 64
	c, lane := &w.continuous, w.roughCorridor(p)
	if len(c.targets) > fewTargets || w.isPeriodic() {
		return false
	}
	box := lane.bounds()
	for i := range c.boxes {
		if boxesMeet(&c.boxes[i], &box) && !c.few[i].avoids(lane) {
			return false
		}
	}
	tests := 0
	for item := range w.fixed.Overlapping(box) {
		if other := w.fixedPath(shapeIndex(item)); tests == quickTests || !other.avoids(lane) {
			return false
		}
		tests++
	}
	return true
}

// endAt makes the body's paths lead to a stop.
func (s *sweeper) endAt(at *stop) {
	for i := range s.own {
		p := &s.own[i]
		if p.To = at.center; p.Turn != 0 && at.fraction < 1 {
			p.Turn = float64(s.w.env.Turn[at.row] * at.fraction)
			p.last = p.Rotation.Mul(geom.Rotation(p.Turn))
		}
	}
}

// gather lists the fixed obstacles along the body's paths, and the moving ones if asked.
func (s *sweeper) gather(moving bool) {
	w, c := s.w, &s.w.continuous
	s.obstacles = s.obstacles[:0]
	for i := range s.own {
		own := &s.own[i]
		lane, fixed, others := own.corridor(), 0, 0
		for shift := range w.shifts() {
			seen := corridor{lane.from.Sub(shift), lane.to.Sub(shift), lane.radius}
			w.fixed.Along(seen.from, seen.to, seen.halfSize(), func(item int) float64 {
				if !c.ration.Admit(&fixed) {
					return 0
				}
				s.consider(own, lane, w.fixedPath(shapeIndex(item)), shift)
				return 1
			})
			if !moving {
				continue
			}
			visit := func(item int) float64 {
				if !c.ration.Admit(&others) {
					return 0
				}
				if p := &w.proxies.list[c.targets[item]]; p.row != own.proxy.row && (c.round == fired || p.isBulky(own.proxy.reach)) {
					s.consider(own, lane, w.targetPath(item), shift)
				}
				return 1
			}
			if len(c.targets) > fewTargets {
				c.grid.AlongOn(record.Engine{}, &c.ration, seen.from, seen.to, seen.halfSize(), visit)
				continue
			}
			for item := range c.boxes {
				if c.boxes[item].Overlaps(seen.bounds()) {
					visit(item)
				}
			}
		}
	}
}

func (s *sweeper) consider(own *path, lane corridor, other path, shift Vec) {
	if other.shift(shift); !other.avoids(lane) && s.w.mayCollide(own.shape, other.shape) {
		s.obstacles = append(s.obstacles, obstacle{path: other, own: own, scale: s.w.pairScale(own.shape, other.shape), girth: girth(&other.convex)})
	}
}

func (s *sweeper) dropMoving() {
	kept := s.obstacles[:0]
	for i := range s.obstacles {
		if s.obstacles[i].proxy == nil {
			kept = append(kept, s.obstacles[i])
		}
	}
	s.obstacles = kept
}

// firstImpact returns the obstacle that the body meets first, if any, and whether it began in contact.
func (s *sweeper) firstImpact() (first *obstacle, fraction float64, inContact bool) {
	sunk := 0.0
	for i := range s.obstacles {
		o := &s.obstacles[i]
		o.gap = narrowphase.Distance(&o.convex, &o.own.convex, o.start().Relative(o.own.start())).Distance
		if o.gap <= o.scale.touch() && !s.isOneWay(o) {
			inContact, sunk = true, larger(sunk, -o.gap)
		}
	}
	fraction = 1
	for i := range s.obstacles {
		o := &s.obstacles[i]
		if when, ok := s.impact(o, sunk); ok && (when < fraction || when == fraction && first != nil && o.precedes(first)) {
			first, fraction = o, when
		}
	}
	return first, fraction, inContact
}

// impact returns when to stop the body for one obstacle. Sunk is how deep it began in any.
func (s *sweeper) impact(o *obstacle, sunk float64) (float64, bool) {
	tol, inner := o.scale, o.own.proxy.innerRadius()
	graze := smaller(tol.margin(), float64(grazeGirth*(inner+o.girth)))
	if o.gap <= tol.touch() {
		// The solver had this contact, but not the corners that turned toward it later. It has to
		// sink well in to count, and once it has, only its core is guarded: so it never stalls.
		depth := larger(graze, float64(fastGirth*inner))
		if depth < tol.touch() || o.gap < -0.5*depth || s.isOneWay(o) {
			return 0, false
		}
		hit, ok := o.reaches(-depth, 0.1*depth)
		return hit.Fraction, ok
	}
	// What slides along a floor enters each tile as deep as it lay in the last, and that is no impact.
	depth := graze + smaller(sunk, inner)
	deep, ok := o.reaches(-depth, 0.1*depth)
	if !ok {
		return 0, false
	}
	hit, ok := o.reaches(0.25*tol.touch(), 0.25*tol.touch())
	if !ok {
		hit = deep
	}
	return hit.Fraction, s.isSolid(&o.path, o.own, hit.Normal, hit.Fraction) && s.isSolid(o.own, &o.path, hit.Normal.Neg(), hit.Fraction)
}

// reaches returns when the gap first falls to target.
func (o *obstacle) reaches(target, tolerance float64) (narrowphase.Hit, bool) {
	return narrowphase.TimeOfImpact(&o.convex, &o.own.convex, o.Sweep, o.own.Sweep, target, tolerance)
}

// isOneWay reports whether the pair's contact, once it has one, decides if it is solid.
func (s *sweeper) isOneWay(o *obstacle) bool {
	return s.w.traitsOf(o.shape).oneWay != Vec{} || s.w.traitsOf(o.own.shape).oneWay != Vec{}
}

// isSolid reports whether a shape stops a visitor that arrives where it has the given outward normal.
func (s *sweeper) isSolid(platform, visitor *path, normal Vec, when float64) bool {
	up := s.w.traitsOf(platform.shape).oneWay
	if up == (Vec{}) {
		return true
	}
	w, frame := s.w, platform.At(when)
	if normal = frame.Rotation.Unapply(normal); w.bodies[w.shapes[visitor.shape].body].flags&dropThrough != 0 || normal.Dot(up) < minUpward {
		return false
	}
	// At a corner, only to what comes more from above than from the side.
	travel := frame.Rotation.Unapply(visitor.To.Sub(visitor.From).Sub(platform.To.Sub(platform.From)))
	return isFaceNormal(&platform.convex, normal) || -travel.Dot(up) >= math.Abs(travel.Cross(up))
}

// guardCores keeps the middle of each of the body's shapes out of the obstacles, whatever pushes it.
// It takes back only the motion into them, so a crushed body still slides. Fixed shapes have the last word.
func (s *sweeper) guardCores(result *stop, diverted bool) {
	const (
		maxPushes = 6
		maxTurn   = 0.25 // of an obstacle in whose frame a path still looks straight
	)
	if push := s.corePush(func(o *obstacle) bool { return o.proxy != nil && math.Abs(o.Turn) < maxTurn }); push != (Vec{}) {
		result.center, diverted = result.center.Add(push), true
	}
	for range maxPushes {
		if diverted {
			s.endAt(result)
			s.gather(false)
		}
		push := s.corePush(func(o *obstacle) bool { return o.proxy == nil })
		if push == (Vec{}) {
			return
		}
		result.center, diverted = result.center.Add(push), true
	}
	result.center, result.fraction = s.own[0].From, 0 // wedged
}

// corePush returns the move that undoes the first entry of a core into one of the chosen obstacles.
func (s *sweeper) corePush(chosen func(*obstacle) bool) (push Vec) {
	var origin [1]Vec
	point := geom.Convex{Points: origin[:], Normals: origin[:]}
	var first *obstacle
	var fraction float64
	for i := range s.obstacles {
		o := &s.obstacles[i]
		if !chosen(o) || s.isOneWay(o) {
			continue
		}
		inner, middle := o.own.proxy.innerRadius(), core(&o.own.convex)
		tol := o.scale
		hair := float64(0.002 * tol.feature()) // keeps a core clear of rounding
		skin := larger(float64(coreGirth*inner), hair)
		if inner < tol.touch() { // so thin that its core rests inside a floor
			skin -= smaller(tol.margin(), float64(grazeGirth*o.girth))
		}
		from, to := o.start().Unapply(o.own.start().Apply(middle)), o.end().Unapply(o.own.end().Apply(middle))
		travel := to.Sub(from)
		hit, ok := narrowphase.CastShape(&o.convex, &point, geom.Pose{Position: from, Rotation: geom.Rot{Cos: 1}}, travel, skin)
		if ok && (first == nil || hit.Fraction < fraction || hit.Fraction == fraction && o.precedes(first)) {
			excess := float64(travel.Dot(hit.Normal) * (hit.Fraction - 1))
			first, fraction, push = o, hit.Fraction, o.last.Apply(hit.Normal).Scale(excess+hair)
		}
	}
	return push
}
