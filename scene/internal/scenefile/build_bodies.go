package scenefile

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

func (e *bodyEntry) def() physics.BodyDef {
	return physics.BodyDef{
		Kind: physics.Kind(e.Kind), Position: e.Position, Angle: e.Angle, Velocity: e.Velocity, Spin: e.Spin,
		Mass: e.Mass, LinearDrag: e.LinearDrag, AngularDrag: e.AngularDrag, GravityScale: e.GravityScale,
		MaxSpeed: e.MaxSpeed, MaxSpin: e.MaxSpin,
		FixedRotation: e.FixedRotation, FixedX: e.FixedX, FixedY: e.FixedY, Bullet: e.Bullet, DropThrough: e.DropThrough, Asleep: e.Asleep,
		NeverSleep: e.NeverSleep, Disabled: e.Disabled, Lifetime: e.Lifetime, UserData: e.UserData,
	}
}

func (s *Instance) addBody(e *bodyEntry) error {
	shapes, err := s.shapeDefs(e.Shapes)
	if err != nil {
		return err
	}
	body, err := s.addCopy(e, e.def(), shapes)
	s.listed = append(s.listed, body)
	return err
}

// addCopy adds a body that is, or is a copy of, an entry.
func (s *Instance) addCopy(e *bodyEntry, def physics.BodyDef, shapes []physics.ShapeDef) (physics.Body, error) {
	world := s.world
	body, err := world.Add(def, shapes...)
	if err != nil {
		return body, s.wrapBodyError(e, err)
	}
	s.nameBodies(e.Name, body)
	if e.Inertia == 0 && e.CenterOfMass == (geom.Vec{}) {
		return body, nil
	}
	if e.Mass == 0 || e.Inertia == 0 {
		return body, e.errorf("", `"inertia" needs "mass", and "center_of_mass" needs both`)
	}
	err = world.SetMass(body, geom.Mass{Mass: e.Mass, Center: e.CenterOfMass, Inertia: e.Inertia})
	if err == nil && def.Spin != 0 { // Moving the centre has changed its velocity.
		err = world.SetVelocity(body, def.Velocity)
	}
	return body, e.wrap(err)
}

func (s *Instance) nameBodies(name string, bodies ...physics.Body) {
	if name == "" {
		return
	}
	s.bodies.add(name, bodies...)
	for _, body := range bodies {
		s.bodyNames[body] = name
	}
}

// wrapBodyError finds out whether the engine refused one of a body's shapes, or the body itself.
func (s *Instance) wrapBodyError(e *bodyEntry, err error) error {
	if _, inShape := s.convexEntries(e.Shapes); inShape != nil {
		return inShape
	}
	return e.wrap(err)
}

// findBodies returns the bodies that a key of an entry refers to.
func (s *Instance) findBodies(entry location, key string, ref bodyRef) ([]physics.Body, error) {
	switch {
	case ref.name != "":
		return s.bodies.find(entry, key, "body", ref.name)
	case ref.ordinal > len(s.listed):
		return nil, entry.errorf(key, `there is no body %d: "bodies" lists %d, counted from 0`, ref.ordinal-1, len(s.listed))
	default:
		return s.listed[ref.ordinal-1 : ref.ordinal], nil
	}
}
