package crowd

import (
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
)

// A leaver stands in for an agent that has left. It has no body, but walks on through an imagined passage as wide as
// the exit, and those behind keep their distance from it. Without it, an exit would swallow a queue at full speed.
type leaver struct {
	entry Vec // where it left
	way   Vec // the direction of the passage

	// These are measured from entry, with X along the passage and Y to its left.
	at, velocity     Vec
	right, left, end float64 // the bounds of its centre
	mouth            float64 // where the passage begins. It is 0 unless the exit is wider than its door.

	radius, speed float64
	until         float64 // the time at which it is forgotten, however far it has come
}

// inWorld turns a vector from the passage's axes to the world's.
func (l *leaver) inWorld(v Vec) Vec { return l.way.Scale(v.X).AddScaled(l.way.Perp(), v.Y) }

// addLeaver lets an agent that has entered an exit at a point walk on.
func (c *Crowd) addLeaver(a *agent, exit *zone, at Vec) {
	heading, length := a.heading.toVec().Unit(), c.space.metres(leaveDistance)
	if heading == (Vec{}) || !boxHolds(exit.box.Grow(length), at) { // it began there, or was pushed in or thrown through
		return
	}
	l := leaver{
		entry: at, way: heading, velocity: geom.V(a.wanted.toVec().Len(), 0), right: -length, left: length, end: length,
		radius: a.radius, speed: c.freeSpeed(a, at), until: c.time + leaveTime,
	}
	if c.floor != nil {
		posts, ok := c.floor.opening(exit, at, a.radius)
		door := posts
		if ok {
			door = c.floor.gapIn(posts, a.radius)
		}
		across := door.b.Sub(door.a).Unit()
		if way := across.Perp().Neg(); ok && way.Dot(heading) > oncoming {
			l.way, l.right = way, door.a.Sub(at).Dot(across)+a.radius
			l.left, l.end = max(l.right, door.b.Sub(at).Dot(across)-a.radius), length+max(0, door.a.Sub(at).Dot(way))
			if door != posts {
				l.mouth = l.end - length
			}
		}
	}
	c.leavers = buffer.Append(c.leavers, l, 64)
}

// gatherLeavers makes the leavers' walkers, in the rows after the world's.
func (c *Crowd) gatherLeavers() {
	g := &c.grid
	for i := range c.leavers {
		l, row := &c.leavers[i], c.chunks.Rows+i
		way := toVec32(l.way)
		g.walkers[row] = walker{
			Position: l.entry.Add(l.inWorld(l.at)), HeadingX: way.x, HeadingY: way.y, Radius: float32(l.radius), Role: leaving,
			Clearance: math.MaxUint8, // walls hide it only by the rule of dropLeavers
		}
		g.Keys[row] = g.Key(g.walkers[row].Position)
	}
}

// placeLeavers copies the leavers' walkers to their slots in the grid.
func (c *Crowd) placeLeavers() {
	g := &c.grid
	for i := range c.leavers {
		l, row := &c.leavers[i], c.chunks.Rows+i
		g.sorted[g.Slot(row)], g.notes[g.Slot(row)] = g.walkers[row], note{way: toVec32(l.inWorld(l.at.Neg()))}
	}
}

// dropLeavers drops from an agent's neighbours the leavers that come toward it, and those that left where it cannot see.
// They may be beyond a wall by now, since a plan can end at its exit.
func (c *Crowd) dropLeavers(me *walker, route Vec, s *neighborhood) {
	for i := s.Count - 1; i >= 0; i-- {
		other := &c.grid.sorted[s.Index[i]]
		if other.Role != leaving {
			continue
		}
		entry := me.Position.Add(s.Offset(i)).Add(c.grid.notes[s.Index[i]].way.toVec())
		if route.Dot(headingOf(other)) < oncoming || c.floor != nil && c.floor.blocked(segment{me.Position, entry}) {
			s.drop(i)
		}
	}
}

// moveLeavers takes the leavers through a step, and forgets those that are far enough on. The grid must be current.
func (c *Crowd) moveLeavers(dt float64) {
	for i := range c.leavers {
		l := &c.leavers[i]
		if c.rates.turn == 0 {
			c.steerLeaver(l, &c.grid.walkers[c.chunks.Rows+i], &c.neighborhoods[0])
		}
		to := l.at.AddScaled(l.velocity, dt)
		switch inside, most := min(max(to.Y, l.right), l.left), float64(l.speed*dt/2); {
		case l.at.X >= l.mouth: // one who entered from the side is outside the passage, and moves over at half its speed
			to.Y = min(max(inside, l.at.Y-most), l.at.Y+most)
		case math.Abs(inside-to.Y) > l.radius: // the wall beside the door holds it up
			to.X = min(to.X, max(l.at.X, l.mouth-l.radius))
			fallthrough
		default:
			l.until += float64(dt * (1 - leaveTime/queueTime))
		}
		l.at = to
	}
	c.leavers = slices.DeleteFunc(c.leavers, func(l leaver) bool { return l.at.X >= l.end || c.time >= l.until })
}

// steerLeaver is decide for a leaver. It heeds only the leavers that go its way.
func (c *Crowd) steerLeaver(l *leaver, me *walker, s *neighborhood) {
	lead, radius := c.sight(me, l.way, l.speed)
	c.grid.within(s, me.Position, lead, radius)
	for i := s.Count - 1; i >= 0; i-- {
		if other := &c.grid.sorted[s.Index[i]]; other.Role != leaving || l.way.Dot(headingOf(other)) < sameWay {
			s.drop(i)
		}
	}
	// Where the exit reaches into the room, it has yet to queue for the door.
	route, before := l.way, l.mouth-l.at.X
	if before > 0 {
		route = l.inWorld(geom.V(before, min(max(l.at.Y, l.right), l.left)-l.at.Y)).Unit()
	}
	bent := route.Add(c.avoid(s, l.radius, route, 0)).Unit()
	direction := geom.V(max(0, l.way.Dot(bent)), l.way.Cross(bent))
	if l.at.Y <= l.right && direction.Y < 0 || l.at.Y >= l.left && direction.Y > 0 {
		direction.Y = 0
	}
	l.velocity = direction.Unit().Scale(c.pace(s, l.inWorld(direction.Unit()), 0, l.speed*direction.Len()))
	if !c.hasStoreys() {
		return
	}
	if f := c.floor.flightAt(l.entry); f != nil { // the passage is more of the same stairs
		wanted := l.inWorld(l.velocity).Scale(f.pace(l.way))
		if belt := f.belt.Len(); belt > 0 {
			wanted = wanted.AddScaled(l.way, min(belt, max(0, s.gapAhead(l.way))/beltTimeGap))
		}
		l.velocity = geom.V(l.way.Dot(wanted), l.way.Cross(wanted))
	}
}
