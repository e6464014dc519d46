package crowd

import (
	"cmp"
	"math"

	"github.com/jostle/jostle/physics"
)

// StairsKind says what joins two floors.
type StairsKind uint8

// The kinds. An escalator takes people one way only.
const (
	Steps StairsKind = iota
	Ramp
	EscalatorUp
	EscalatorDown
)

// StairsDef describes one straight flight of stairs, a ramp or an escalator. A landing is a small floor of its own.
// The flight takes the ground beneath it out of both floors, and has walls along its sides.
type StairsDef struct {
	Name         string
	Kind         StairsKind
	Lower, Upper Floor

	// Bottom and Top are its ends on the plan, each as two points. The floor must be walkable along the whole of each.
	// A wall there is opened.
	Bottom, Top [2]Vec

	// SpeedUp and SpeedDown are the speeds along the slope of someone who walks 1.34 m/s on the level. Those of others
	// are in proportion. The defaults for steps are Weidmann's 0.61 and 0.694 m/s on the plan, and for a ramp 1.34 m/s.
	// On an escalator they add to the belt's speed, and by default people stand.
	SpeedUp, SpeedDown float64

	// BeltSpeed is that of an escalator, along the slope. The default is 0.5 m/s.
	BeltSpeed float64
}

// footprint returns the flight's outline. Its edge 0 is the bottom, and its edge 2 the top.
func (s *StairsDef) footprint() quad {
	bottom, top := segment{s.Bottom[0], s.Bottom[1]}, segment{s.Top[0], s.Top[1]}
	if bottom.side(top.at(0.5)) < 0 {
		bottom = segment{bottom.b, bottom.a}
	}
	if top.side(bottom.at(0.5)) < 0 {
		top = segment{top.b, top.a}
	}
	return quad{bottom.a, bottom.b, top.a, top.b}
}

// run returns the way from the middle of the bottom to the middle of the top, on the plan.
func (s *StairsDef) run() Vec {
	return segment{s.Top[0], s.Top[1]}.at(0.5).Sub(segment{s.Bottom[0], s.Bottom[1]}.at(0.5))
}

// shortest returns the least distance between the two ends.
func (s *StairsDef) shortest() float64 {
	return math.Sqrt(segment{s.Top[0], s.Top[1]}.gapSq(segment{s.Bottom[0], s.Bottom[1]}))
}

// stretch returns the length of a flight along the slope over its length on the plan.
func (b *building) stretch(s *StairsDef) float64 {
	return Vec{X: 1, Y: (b.floors[s.Upper].Height - b.floors[s.Lower].Height) / s.run().Len()}.Len()
}

// resolveStairs checks a flight and fills in its defaults.
func (b *building) resolveStairs(index int, in *space) error {
	s, what := &b.stairs[index], b.nameOf(Floor(len(b.floors)+index))
	err := cmp.Or(checkIndex("floor", int(s.Lower), len(b.floors)), checkIndex("floor", int(s.Upper), len(b.floors)),
		checkRange("the Kind of "+what, float64(s.Kind), 0, float64(EscalatorDown)))
	for _, p := range [...]Vec{s.Bottom[0], s.Bottom[1], s.Top[0], s.Top[1]} {
		err = cmp.Or(err, checkVec("a corner of "+what, p))
	}
	if err != nil {
		return err
	}
	q, lower, upper := s.footprint(), b.floors[s.Lower].Height, b.floors[s.Upper].Height
	for k := range q {
		if !(q.edge(k).side(q[(k+2)%len(q)]) > 0) {
			return failure(physics.ErrDegenerate, "the bottom and the top of %s must be opposite sides of a convex shape", what)
		}
	}
	const steepest = 3 // stretch, which is 70 degrees
	switch stretch := b.stretch(s); {
	case s.Lower == s.Upper || upper < lower:
		return failure(physics.ErrInvalid, "%s must lead up from one floor to another, not from %s at height %g to %s at %g",
			what, b.nameOf(s.Lower), lower, b.nameOf(s.Upper), upper)
	case !(stretch <= steepest):
		return failure(physics.ErrInvalid, "%s would rise %g in a run of %.3g, which is steeper than 70 degrees", what, upper-lower, s.run().Len())
	case s.Kind >= EscalatorUp:
		s.BeltSpeed = cmp.Or(s.BeltSpeed, in.metres(defaultBeltSpeed))
	case s.BeltSpeed != 0:
		return failure(physics.ErrInvalid, "%s has a BeltSpeed, and is no escalator", what)
	case s.Kind == Ramp:
		s.SpeedUp, s.SpeedDown = cmp.Or(s.SpeedUp, in.metres(defaultSpeed)), cmp.Or(s.SpeedDown, in.metres(defaultSpeed))
	default:
		s.SpeedUp, s.SpeedDown = cmp.Or(s.SpeedUp, in.metres(defaultSpeedUp*stretch)), cmp.Or(s.SpeedDown, in.metres(defaultSpeedDown*stretch))
	}
	speed := func(field string, value float64) error {
		return checkRange("the "+field+" of "+what, cmp.Or(value, in.unit), in.metres(minStairsSpeed), in.metres(maxStairsSpeed))
	}
	return cmp.Or(speed("SpeedUp", s.SpeedUp), speed("SpeedDown", s.SpeedDown), speed("BeltSpeed", s.BeltSpeed))
}

// flight is stairs as they lie in the world. Speeds and lengths are those on the plan.
type flight struct {
	bottom, top segment
	low, high   float64 // the heights there
	uphill      Vec
	stretch     float64 // the length along the slope over that on the plan
	up, down    float64 // multiply the speed of those who walk
	belt        Vec     // a velocity
	beltPace    float64 // its length over the default free speed
}

func (b *building) newFlight(s *StairsDef, outline quad) *flight {
	f := &flight{
		bottom: outline.edge(0), top: outline.edge(2), low: b.floors[s.Lower].Height, high: b.floors[s.Upper].Height,
		uphill: s.run().Unit(), stretch: b.stretch(s),
	}
	level := defaultSpeed * b.unit * f.stretch
	f.up, f.down, f.belt, f.beltPace = s.SpeedUp/level, s.SpeedDown/level, f.uphill.Scale(s.BeltSpeed/f.stretch), s.BeltSpeed/level
	switch s.Kind {
	case EscalatorUp:
		f.down = f.up
	case EscalatorDown:
		f.up, f.belt = f.down, f.belt.Neg()
	case Steps, Ramp:
	}
	return f
}

func (f *flight) heightAt(p Vec) float64 {
	below, above := max(0, f.bottom.depth(p)), max(0, f.top.depth(p))
	if below == 0 {
		return f.low
	}
	return f.low + float64((f.high-f.low)*(below/(below+above)))
}

// pace returns what multiplies the speed of someone who walks in a direction.
func (f *flight) pace(direction Vec) float64 {
	if direction.Dot(f.uphill) > 0 {
		return f.up
	}
	return f.down
}

// flightAt returns the flight at a point, or nil.
func (f *floor) flightAt(p Vec) *flight { return f.storeys[f.tileAt(p).storey].flight }

// climb turns the velocity that an agent would want on the level into that on stairs. The whole speed is scaled, so stairs
// also pass fewer people. A belt carries those on it for as long as there is room ahead.
func (c *Crowd) climb(a *agent, me *walker, s *neighborhood) {
	f := c.floor.flightAt(me.Position)
	if f == nil {
		return
	}
	wanted := a.wanted.toVec().Scale(f.pace(a.heading.toVec()))
	if belt := f.belt.Len(); belt > 0 {
		along := f.belt.Unit()
		c.look(me, along, belt, s)
		c.avoid(s, float64(me.Radius), along, 0)
		wanted = wanted.AddScaled(along, min(belt, max(0, s.gapAhead(along))/beltTimeGap))
	}
	a.wanted = toVec32(wanted)
}
