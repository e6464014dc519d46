package scene

import (
	"maps"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// script is a scene file at work in one simulation: it builds the world, and then makes the timed changes.
type script struct {
	*source
	doc *document
	sim *Simulation

	listed   []physics.Body // Those of doc.Bodies.
	bodies   names[physics.Body]
	joints   names[namedJoint]
	fields   names[toggle]
	sinks    names[toggle]
	emitters names[physics.Emitter]
	people   people
	timers   timers
}

// toggle puts something in the world or takes it out.
type toggle func(on bool) error

// newToggle makes a toggle of a pair of calls that add and remove something.
func newToggle[Handle any](add func() (Handle, error), remove func(Handle) error) toggle {
	var handle Handle
	present := false
	return func(on bool) (err error) {
		if on && !present {
			handle, err = add()
		} else if !on && present {
			err = remove(handle)
		}
		present = on
		return err
	}
}

// names finds what entries have made. Entries may share a name.
type names[T any] map[string][]T

func (n *names[T]) add(name string, items ...T) {
	if *n == nil {
		*n = names[T]{}
	}
	if name != "" {
		(*n)[name] = append((*n)[name], items...)
	}
}

// find returns all that has the name that a key of an entry gives.
func (n names[T]) find(entry place, key, what, name string) ([]T, error) {
	items, known := n[name]
	if !known {
		return nil, entry.fault(key, "no %s is named %q%s", what, brief(name), suggest(name, slices.Sorted(maps.Keys(n))))
	}
	return items, nil
}

// each calls do for every entry, and blames a failure on that entry.
func each[Entry any, P interface {
	*Entry
	blame(error) error
}](entries []Entry, do func(P) error) error {
	for i := range entries {
		if err := do(&entries[i]); err != nil {
			return P(&entries[i]).blame(err)
		}
	}
	return nil
}

// inTurn runs the stages until one fails.
func inTurn(stages ...func() error) error {
	for _, stage := range stages {
		if err := stage(); err != nil {
			return err
		}
	}
	return nil
}

// build fills the world. The order gives out the handles, so it is part of the format.
func (s *script) build() error {
	d := s.doc
	return inTurn(
		s.checkStep,
		func() error { return each(d.Bodies, s.addBody) },
		s.addFills,
		func() error { return each(d.Joints, s.addJoint) },
		func() error { return each(d.Fields, s.addField) },
		func() error { return each(d.Emitters, s.addEmitter) },
		func() error { return each(d.Sinks, s.addSink) },
		s.addCrowd,
		func() error { return each(d.Changes, s.addChange) },
		s.checkWatch,
	)
}

// checkStep has an empty world try the time step.
func (s *script) checkStep() error {
	world, err := physics.NewWorld(physics.Config{Substeps: s.doc.Substeps, Workers: 1})
	if err != nil {
		return s.doc.blame(err)
	}
	defer world.Close()
	return s.doc.blame(world.Step(s.doc.Dt))
}

func (s *script) checkWatch() (err error) {
	if view := s.doc.View; view != nil && view.Watch != "" {
		_, err = s.bodies.find(view.place, "watch", "body", view.Watch)
	}
	return err
}

func (e *bodyEntry) def() physics.BodyDef {
	return physics.BodyDef{
		Kind: physics.Kind(e.Kind), Position: e.Position, Angle: e.Angle, Velocity: e.Velocity, Spin: e.Spin,
		Mass: e.Mass, LinearDrag: e.LinearDrag, AngularDrag: e.AngularDrag, GravityScale: e.GravityScale,
		FixedRotation: e.FixedRotation, Bullet: e.Bullet, DropThrough: e.DropThrough, Asleep: e.Asleep,
		NeverSleep: e.NeverSleep, Disabled: e.Disabled, Lifetime: e.Lifetime, UserData: e.UserData,
	}
}

func (s *script) addBody(e *bodyEntry) error {
	shapes, err := s.shapeDefs(e.Shapes)
	if err != nil {
		return err
	}
	body, err := s.place(e, e.def(), shapes)
	s.listed = append(s.listed, body)
	return err
}

// place adds a body that is, or is a copy of, an entry.
func (s *script) place(e *bodyEntry, def physics.BodyDef, shapes []physics.ShapeDef) (physics.Body, error) {
	world := s.sim.World
	body, err := world.Add(def, shapes...)
	if err != nil {
		return body, s.blameBody(e, err)
	}
	s.nameBodies(e.Name, body)
	if e.Inertia == 0 && e.CenterOfMass == (geom.Vec{}) {
		return body, nil
	}
	if e.Mass == 0 || e.Inertia == 0 {
		return body, e.fault("", `"inertia" needs "mass", and "center_of_mass" needs both`)
	}
	err = world.SetMass(body, geom.Mass{Mass: e.Mass, Center: e.CenterOfMass, Inertia: e.Inertia})
	if err == nil && def.Spin != 0 { // Moving the centre has changed its velocity.
		err = world.SetVelocity(body, def.Velocity)
	}
	return body, e.blame(err)
}

func (s *script) nameBodies(name string, bodies ...physics.Body) {
	if name == "" {
		return
	}
	s.bodies.add(name, bodies...)
	for _, body := range bodies {
		s.sim.names[body] = name
	}
}

// blameBody finds out whether the engine refused one of a body's shapes, or the body itself.
func (s *script) blameBody(e *bodyEntry, err error) error {
	if _, inShape := s.convexEntries(e.Shapes); inShape != nil {
		return inShape
	}
	return e.blame(err)
}

// findBodies returns the bodies that a key of an entry refers to.
func (s *script) findBodies(entry place, key string, ref bodyRef) ([]physics.Body, error) {
	switch {
	case ref.name != "":
		return s.bodies.find(entry, key, "body", ref.name)
	case ref.ordinal > len(s.listed):
		return nil, entry.fault(key, `there is no body %d: "bodies" lists %d, counted from 0`, ref.ordinal-1, len(s.listed))
	default:
		return s.listed[ref.ordinal-1 : ref.ordinal], nil
	}
}

func (e *fieldEntry) def() physics.FieldDef {
	scope := physics.Scope{Region: e.Region, Ignore: layerBits(e.Ignore)}
	radial := physics.RadialField{Scope: scope, Center: e.Center, Strength: e.Strength, Falloff: e.Falloff, Radius: e.Radius, Core: e.Core}
	switch e.Type {
	case "uniform":
		return physics.UniformField{Scope: scope, Acceleration: e.Acceleration}
	case "radial":
		return radial
	case "vortex":
		return physics.VortexField(radial)
	default:
		return physics.WindField{Scope: scope, Velocity: e.Velocity, Drag: e.Drag}
	}
}

func (s *script) addField(e *fieldEntry) error {
	world := s.sim.World
	set := newToggle(func() (physics.Field, error) { return world.AddField(e.def()) }, world.RemoveField)
	s.fields.add(e.Name, set)
	return set(!e.Disabled)
}

func (s *script) addSink(e *sinkEntry) error {
	world, def := s.sim.World, physics.SinkDef{Region: e.Region, Filter: e.filter()}
	set := newToggle(func() (physics.Sink, error) { return world.AddSink(def) }, world.RemoveSink)
	s.sinks.add(e.Name, set)
	return set(!e.Disabled)
}

func (s *script) addEmitter(e *emitterEntry) error {
	body := &e.Body
	shapes, err := s.shapeDefs(body.Shapes)
	switch {
	case err != nil:
		return err
	case len(shapes) != 1:
		return body.fault("shapes", "an emitter's body has %d convex shapes, want 1", len(shapes))
	case body.Name != "" || body.Inertia != 0 || body.CenterOfMass != geom.Vec{}:
		return body.fault("", `an emitter's body has no "name", "inertia" or "center_of_mass"`)
	}
	emitter, err := s.sim.World.AddEmitter(physics.EmitterDef{
		Region: e.Region, Rate: e.Rate, Limit: e.Limit, Body: body.def(), Shape: shapes[0],
		VelocitySpread: e.VelocitySpread, SizeSpread: e.SizeSpread, Seed: e.Seed + s.doc.Seed - 1,
	})
	if err != nil {
		return s.blameBody(body, err)
	}
	s.emitters.add(e.Name, emitter)
	return nil
}
