package physics

import "github.com/jostle/jostle/internal/tuning"

// takeOff starts a jump, or a drop through a one-way platform.
func (m *mover) takeOff() {
	if !m.Grounded {
		return
	}
	index, err := m.world.findShape(m.Ground.Shape)
	if m.Velocity.Dot(m.up) > trace*m.Velocity.Len() {
		m.leaveGround()
	} else if m.DropThrough && err == nil && m.world.store.TraitsOf(index).OneWay != (Vec{}) {
		m.leaveGround()
		m.advance(m.up.Scale(-3*m.skin), castRule{}) // once below its top, it is not held again
	}
}

// fly moves a character through the air, and returns the seconds that are left if it lands.
func (m *mover) fly() (seconds float64) {
	// A game sets the run afresh for every move. That must not cancel a slide.
	if speed := m.sliding.Len(); speed > 0 {
		m.Velocity = m.sliding.Add(clipped(m.Velocity.Sub(m.sliding), m.sliding.Scale(1/speed)))
	}
	m.sliding, seconds = Vec{}, m.dt
	var last Vec
	travel := m.Velocity.Scale(m.dt)
	for range tuning.MaxSlides {
		o, hit := m.advance(travel, castRule{})
		if !hit {
			break
		}
		travel, seconds = travel.Scale(1-o.fraction), float64(seconds*(1-o.fraction))
		switch {
		case o.isGround && m.fallsOnto(&o):
			m.stand(&o, m.Position)
			return seconds
		case o.isGround: // a jump that brushes an edge or a slope loses nothing
			travel = clipped(travel, o.Normal)
		default:
			travel = m.deflect(travel, &o)
		}
		if travel.Dot(last) < 0 {
			break // into a crease
		}
		last = o.Normal
	}
	// While it rises, ground that rises faster is not yet where it seems. The next move meets that.
	if m.Velocity.Dot(m.up) <= 0 {
		if slope, steep := m.land(); steep {
			m.deflect(Vec{}, &slope) // a fast slide only grazes its slope
		}
	}
	return 0
}

// deflect turns a travel and the velocity aside from a wall, a ceiling or a steep slope. It returns the new travel.
func (m *mover) deflect(travel Vec, o *characterHit) Vec {
	m.push(o)
	steep := o.Normal.Dot(m.up) > trace
	away := m.right.Scale(o.Normal.Dot(m.right)).Unit()
	// An obstacle that recedes is followed at its own speed.
	receding := o.Normal.Scale(min(o.Velocity.Dot(o.Normal), 0))
	velocity := m.Velocity.Sub(receding)
	// To a run, a steep slope is a wall, or running would climb it. So is a steep overhang, or running
	// would drive the character down.
	if o.Normal.Dot(away) > -o.Normal.Dot(m.up) {
		travel, velocity = clipped(travel, away), clipped(velocity, away)
		m.Inherited = m.Inherited.AddScaled(away, max(receding.Dot(away)-m.Inherited.Dot(away), 0))
	}
	if steep && velocity.Dot(o.Normal) < 0 {
		fall := m.up.Scale(min(velocity.Dot(m.up), 0))
		m.sliding = away.Scale(min(clipped(velocity, o.Normal).Dot(away), -fall.Dot(o.Normal)/o.Normal.Dot(away)))
	}
	m.Velocity = clipped(velocity, o.Normal).Add(receding)
	return clipped(travel, o.Normal)
}

// land grounds a character that is right on the ground and not leaving it. If it is on
// something too steep, it returns that.
func (m *mover) land() (slope characterHit, steep bool) {
	o, position, found := m.probeGround(m.scale.Feature())
	if found && o.isGround && m.fallsOnto(&o) {
		m.stand(&o, position)
	}
	return o, found && !o.isGround
}

// fallsOnto reports whether the character is not rising relative to a surface. A light one cannot catch it up.
func (m *mover) fallsOnto(o *characterHit) bool {
	if o.role == lightRole {
		return m.Velocity.Dot(m.up) <= 0
	}
	return m.Velocity.Sub(o.Velocity).Dot(m.up) <= 0
}
