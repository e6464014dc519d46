package scenefile

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/physics"
)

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
		return physics.WindField{Scope: scope, Velocity: e.Velocity, Drag: check.Off(e.Drag, true)}
	}
}

func (s *Instance) addField(e *fieldEntry) error {
	world := s.world
	set := newToggle(s, func() (physics.Field, error) { return world.AddField(e.def()) }, world.RemoveField)
	s.fields.add(e.Name, set)
	return set(!e.Disabled)
}

func (s *Instance) addWater(e *waterEntry) error {
	world := s.world
	def := physics.WaterDef{
		Region: e.Region, Angle: e.Angle, Density: e.Density, Drag: physics.Some(e.Drag), Current: e.Current, Ignore: layerBits(e.Ignore),
	}
	set := newToggle(s, func() (physics.Water, error) { return world.AddWater(def) }, world.RemoveWater)
	s.pools.add(e.Name, set)
	return set(!e.Disabled)
}

func (s *Instance) addSink(e *sinkEntry) error {
	world, def := s.world, physics.SinkDef{Region: e.Region, Filter: e.filter()}
	set := newToggle(s, func() (physics.Sink, error) { return world.AddSink(def) }, world.RemoveSink)
	s.sinks.add(e.Name, set)
	return set(!e.Disabled)
}

func (s *Instance) addEmitter(e *emitterEntry) error {
	body := &e.Body
	shapes, err := s.shapeDefs(body.Shapes)
	switch {
	case err != nil:
		return err
	case len(shapes) != 1:
		return body.errorf("shapes", "an emitter's body has %d convex shapes, want 1", len(shapes))
	case body.Name != "" || body.Inertia != 0 || body.CenterOfMass != geom.Vec{}:
		return body.errorf("", `an emitter's body has no "name", "inertia" or "center_of_mass"`)
	}
	emitter, err := s.world.AddEmitter(physics.EmitterDef{
		Region: e.Region, Rate: e.Rate, Limit: e.Limit, Body: body.def(), Shape: shapes[0],
		VelocitySpread: e.VelocitySpread, SizeSpread: e.SizeSpread, Seed: e.Seed + s.doc.Seed - 1,
	})
	if err != nil {
		return s.wrapBodyError(body, err)
	}
	s.emitters.add(e.Name, emitter)
	return nil
}
