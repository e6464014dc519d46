package physics

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/tuning"
)

// negligibleSkins is a distance, in skins, that only rounding leaves. It starts no climb and wakes no body.
const negligibleSkins = 1e-6

// trace is the most of a tilted Up that rounding leaves in a level direction.
const trace = 1e-9

// mover is a character in the course of one move, with its defaults filled in. It moves by shape casts, and keeps a
// gap, the skin, from everything.
type mover struct {
	*Character
	*CharacterMemory
	world        *World
	dt           float64
	up, right    Vec // zero if it is seen from above
	size         float64
	skin         float64
	snap         float64
	minGroundCos float64   // the least Normal.Dot(up) of ground: the cosine of MaxSlope
	footHeight   float64   // the height, from Position, of level ground that it stands on
	bounds       geom.AABB // of the shape and its skin, about the origin

	scale     tuning.Scale
	forceLeft float64
	placed    bool // it is new or was teleported, so nothing says on which side of a wall it belongs

	ground, support characterHit // if Grounded, once the move has found it, and the place that it rides
	riding          bool         // the move has come to what its carrier will do in the step
	carry           Vec          // which is this
	carried         bool         // nothing but other characters held it back from that
	displaced       bool         // it has seen another character away from the place that that one holds
	climbed         float64      // up steps that are dynamic bodies
	rank, lastRank  uint8        // see characterBody.rank

	region geom.AABB // in which the world's list of obstacles is complete
}

// newMover begins a move. If the world has no fixed unit of length, the tolerances follow the character's size.
func (w *World) newMover(c *Character, dt float64) mover {
	size, unit := float64(measure.Size(&c.Shape.convex)), w.config.UnitsPerMeter
	if w.store.FollowsShapes() {
		unit = size / min(max(size, tuning.SmallCharacter), tuning.LargeCharacter)
	}
	m := mover{
		Character: c, CharacterMemory: &c.Memory, world: w, size: size, region: measure.Nowhere(),
		scale: tuning.Scale(unit), dt: dt, forceLeft: c.PushForce,
		skin: float64(tuning.CharacterSkin * unit), snap: c.SnapDistance.Or(float64(tuning.DefaultSnapDistance * unit)),
	}
	if m.up = c.Up.Unit(); m.up == (Vec{}) {
		m.up = w.config.Gravity.Neg().Unit()
	}
	m.right = clockwise(m.up)
	// A slope of exactly MaxSlope is ground, and a wall never is.
	if m.minGroundCos = math.Sqrt2/2 - trace; c.MaxSlope.set {
		m.minGroundCos = max(geom.Rotation(c.MaxSlope.value).Cos-trace, trace)
	}
	m.bounds = c.Shape.convex.Bounds(measure.Unturned(Vec{})).Grow(m.skin)
	m.footHeight = math.Inf(1)
	for _, p := range c.Shape.convex.Points {
		m.footHeight = min(m.footHeight, p.Dot(m.up)-c.Shape.convex.Radius-m.skin)
	}
	return m
}

// move makes the whole move. It sees the world as it is before the step, and only at the end adds what its ground and
// other kinematic bodies will do in that step.
func (m *mover) move() {
	m.recall()
	held := m.heldPlace()
	m.correctRide()
	pushed := m.depenetrate()
	if m.up == (Vec{}) {
		m.glide()
	} else {
		m.walkOrFly(pushed)
	}
	if m.Grounded {
		m.weigh()
		m.planRide()
	}
	if m.shove(); m.Grounded {
		m.ride()
	} else {
		m.Velocity, m.laden = m.Velocity.Sub(m.Inherited), Body{}
	}
	if m.keepApart(held); !m.Squeezed {
		m.core = measure.Center(&m.Shape.convex)
	}
}

// recall begins a move by dropping what the game's changes have made untrue. Until the move ends, the Velocity of a
// character in the air includes what it has inherited.
func (m *mover) recall() {
	clear(m.Surfaces())
	m.hitCount = 0
	m.core = m.core.Add(m.last.Sub(m.Position))
	if !m.moved || !m.Shape.convex.Contains(m.core) {
		m.placed, m.core = !m.moved || m.last != m.Position, measure.Center(&m.Shape.convex)
	}
	if m.moved && m.world.store.NearestImage(m.last.Sub(m.Position)).Len() > 2*m.size && m.placed {
		m.Inherited, m.Ground.Velocity, m.sliding = Vec{}, Vec{}, Vec{}
	}
	if m.Grounded {
		m.Inherited = Vec{}
	} else {
		m.Velocity, m.Ground, m.carrier = m.Velocity.Add(m.Inherited), Surface{}, Party{}
	}
	if m.up == (Vec{}) {
		m.leaveGround()
		m.sliding = Vec{}
	}
	if own := m.world.characters.find(m.Body.index()); own != nil && m.Body != (Body{}) {
		m.lastRank = own.rank
	}
}

// walkOrFly moves a character that has an up by its own velocity.
func (m *mover) walkOrFly(pushed bool) {
	m.takeOff()
	if !m.Grounded && (pushed || m.touchesPusher()) {
		m.land()
	}
	seconds := m.dt
	if !m.Grounded {
		seconds = m.fly()
	}
	if m.Grounded {
		m.walk(seconds)
	}
}

// glide moves a character that is seen from above. What is left of its travel is turned along each thing that it
// meets, and never along the turn before, so that it makes no move against its velocity and cannot shake.
func (m *mover) glide() {
	var last Vec
	wish, velocity := m.Velocity.Scale(m.dt), m.Velocity
	for i, travel := 0, wish; i < tuning.MaxSlides && travel.LenSq() > m.negligible()*m.negligible(); i++ {
		o, hit := m.advance(travel, castRule{})
		if !hit {
			return
		}
		m.Velocity = velocity
		m.push(&o)
		// An obstacle that recedes is followed at its own speed.
		receding := o.Normal.Scale(min(o.Velocity.Dot(o.Normal), 0))
		wish, m.Velocity = wish.Scale(1-o.fraction), clipped(velocity.Sub(receding), o.Normal).Add(receding)
		if travel = clipped(wish, o.Normal); travel.Dot(last) < 0 {
			m.Velocity = Vec{} // into a crease
			return
		}
		last = o.Normal
	}
}

func (m *mover) negligible() float64 { return float64(negligibleSkins * m.skin) }

func clockwise(v Vec) Vec { return V(v.Y, -v.X) }
