package viewer

import (
	"iter"
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/inspect"
	"github.com/jostle/jostle/physics"
)

// maxDragAcceleration, in m/s², bounds a drag: enough to lift a heap, too little to force a body through a wall.
const maxDragAcceleration = 1000

// pointer is a tab's mouse or finger. A press changes nothing in the world: only a drag does. Its points are from the origin.
type pointer struct {
	press   *command // that has yet to be looked into
	clicked bool     // and not yet acted on
	down    bool
	dragged bool // since the press
	target  geom.Vec

	over   thing        // what a click selects
	held   physics.Body // what a drag pulls
	grip   geom.Vec     // where, in its frame
	missed uint32       // the number of a press that held nothing, until the tab has been told
}

func (p *pointer) handle(c command) {
	switch c.Do {
	case verbGrab:
		*p = pointer{press: &c, down: true}
	case verbDrag:
		p.dragged, p.target = p.down, geom.V(c.X, c.Y)
	default:
		p.down, p.dragged, p.clicked = false, false, c.Do == verbClick
	}
}

// resolve finds out what the pointer was pressed on, and selects it after a click.
func (p *pointer) resolve(c *client, shown func() *sight) {
	if press := p.press; press != nil {
		v := shown()
		at := geom.V(press.X, press.Y).Add(v.session.origin)
		body := bodyAt(v.world, at, press.Reach)
		p.press, p.over = nil, thing{body: body}
		if c.wants.Joints {
			if joint, found := jointAt(v.world, at, press.Reach, body == physics.Body{}); found {
				p.over = thing{joint: joint}
			}
		}
		if kind, alive := v.world.Kind(body); alive && kind == physics.Dynamic && v.past == nil {
			state, _ := v.world.State(body)
			p.held, p.grip = body, state.Pose().Unapply(at)
		} else {
			p.missed = press.Grab
		}
	}
	if p.clicked {
		p.clicked = false
		c.choose(p.over)
	}
}

// bodyAt returns the body at a point or within reach of it. It prefers a dynamic one, and a solid to a sensor.
func bodyAt(world *physics.World, at geom.Vec, reach float64) (body physics.Body) {
	best := -1
	consider := func(shapes iter.Seq[physics.Shape]) {
		for shape := range shapes {
			info, _ := world.ShapeInfo(shape)
			rank := 0
			if kind, _ := world.Kind(info.Body); kind == physics.Dynamic {
				rank = 2
			} else if !info.Sensor {
				rank = 1
			}
			if rank > best {
				body, best = info.Body, rank
			}
		}
	}
	consider(world.ShapesAt(at, physics.Filter{}))
	if nearest, found := world.Closest(at, reach, physics.Filter{}); found {
		consider(func(yield func(physics.Shape) bool) { yield(nearest.Shape) })
	}
	consider(world.OverlappingShape(physics.Circle(reach), at, 0, physics.Filter{}))
	return body
}

// jointAt returns the joint with the nearest anchor within reach. In the open, the line between its anchors counts too.
func jointAt(world *physics.World, at geom.Vec, reach float64, inTheOpen bool) (nearest physics.Joint, found bool) {
	for joint := range world.Joints() {
		s, _ := world.JointState(joint)
		fromA, span := at.Sub(s.AnchorA), s.AnchorB.Sub(s.AnchorA)
		distance := min(fromA.Len(), fromA.Sub(span).Len())
		if share := fromA.Dot(span) / span.LenSq(); inTheOpen && share > 0 && share < 1 {
			distance = math.Abs(fromA.Cross(span.Unit()))
		}
		if def, _ := world.JointDef(joint); distance <= reach && !isFilter(def) {
			nearest, found, reach = joint, true, distance
		}
	}
	return nearest, found
}

func isFilter(def physics.JointDef) bool {
	_, is := def.(physics.FilterJoint)
	return is
}

// anchor returns where the pointer holds a body that it drags. The program may have removed the body at any step.
func (p *pointer) anchor(world *physics.World) (at geom.Vec, pulling bool) {
	state, alive := world.State(p.held)
	return state.Pose().Apply(p.grip), alive && p.dragged
}

// pull appends a new joint that draws the dragged body to the pointer, if there is one.
func (p *pointer) pull(joints []physics.Joint, s *session) []physics.Joint {
	at, pulling := p.anchor(s.world)
	if !pulling {
		return joints
	}
	mass, _ := s.world.Mass(p.held)
	spring := physics.Spring{MaxForce: maxDragAcceleration * s.about.Meter * mass.Mass}
	joint, err := s.world.AddJoint(physics.MouseJoint{B: p.held, Anchor: at, Spring: spring})
	if err != nil { // The body is no longer one that can be pulled.
		return joints
	}
	_ = s.world.SetTargetPoint(joint, p.target.Add(s.origin)) // If that is out of range, the body is held where it is.
	return append(joints, joint)
}

// appendLeash draws a drag as a joint.
func (p *pointer) appendLeash(joints []inspect.JointSample, v *sight) []inspect.JointSample {
	at, pulling := p.anchor(v.world)
	if !pulling || v.past != nil {
		return joints
	}
	at = at.Sub(v.session.origin)
	x, y, toX, toY := float32(at.X), float32(at.Y), float32(p.target.X), float32(p.target.Y)
	return append(joints, inspect.JointSample{toX, toY, toX, toY, x, y, x, y})
}
