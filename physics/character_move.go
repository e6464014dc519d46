package physics

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/tuning"
)

// negligibleSkins is a distance, in skins, that only rounding leaves. It starts no climb and wakes no body.
const negligibleSkins = 1e-6

// mover is a character in the course of one move, with its defaults filled in. It moves by shape casts, and keeps a
// gap, the skin, from everything.
type mover struct {
	*Character
	world        *World
	dt           float64
	up, right    Vec
	skin         float64
	snap         float64
	minGroundCos float64   // the least Normal.Dot(up) of ground: the cosine of MaxSlope
	footHeight   float64   // the height, from Position, of level ground that it stands on
	bounds       geom.AABB // of the shape and its skin, about the origin

	scale     tuning.Scale
	forceLeft float64
	ground    characterHit // if Grounded, once the move has found it
}

// newMover begins a move. If the world has no fixed unit of length, the tolerances follow the character's size.
func (w *World) newMover(c *Character, dt float64) mover {
	size, unit := float64(measure.Size(&c.Shape.convex)), w.config.UnitsPerMeter
	if w.store.FollowsShapes() {
		unit = size / min(max(size, tuning.SmallCharacter), tuning.LargeCharacter)
	}
	m := mover{
		Character: c, world: w, scale: tuning.Scale(unit), dt: dt, forceLeft: c.PushForce,
		skin: float64(tuning.CharacterSkin * unit), snap: c.SnapDistance.Or(float64(tuning.DefaultSnapDistance * unit)),
	}
	for _, up := range [...]Vec{c.Up, w.config.Gravity.Neg(), {Y: 1}} {
		if m.up = up.Unit(); m.up != (Vec{}) {
			break
		}
	}
	m.right = clockwise(m.up)
	const rounding = 1e-9 // a slope of exactly MaxSlope is ground, and a wall never is
	m.minGroundCos = max(geom.Rotation(c.MaxSlope.Or(math.Pi/4)).Cos-rounding, rounding)
	m.bounds = c.Shape.convex.Bounds(measure.Unturned(Vec{})).Grow(m.skin)
	m.footHeight = math.Inf(1)
	for _, p := range c.Shape.convex.Points {
		m.footHeight = min(m.footHeight, p.Dot(m.up)-c.Shape.convex.Radius-m.skin)
	}
	return m
}

// move makes the whole move. It sees the world as it is before the step, and only at the end adds what the ground
// will do in that step.
func (m *mover) move() {
	m.hitCount = 0
	m.correctRide()
	pushed := m.depenetrate()
	m.takeOff()
	if pushed && !m.Grounded {
		m.land()
	}
	seconds := m.dt
	if !m.Grounded {
		seconds = m.fly()
	}
	if m.Grounded {
		m.walk(seconds)
	}
	if m.Grounded {
		m.ride()
	}
}

func clockwise(v Vec) Vec { return V(v.Y, -v.X) }
