package scenefile

import (
	"cmp"
	"errors"

	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/physics"
)

// Description is a world that Go code has built and not yet stepped, with what a file says besides.
type Description struct {
	Settings
	World   *physics.World
	Names   map[physics.Body]string
	Origins Origins
}

// Encode returns the text of a scene file that builds the world again.
func (s *Description) Encode() ([]byte, error) {
	if s.World.Stats().Bodies > maxFileValues/4 {
		return nil, errors.New("it has more bodies than a file may list")
	}
	doc := s.describeSettings()
	refs := s.describeBodies(doc)
	for joint := range s.World.Joints() {
		def, given := s.Origins.joints[joint]
		if !given {
			def, _ = s.World.JointDef(joint)
		}
		e, a, b := describeJoint(def)
		if walls, walled := s.World.Walls(); walled && (a == walls || b == walls) {
			return nil, errors.New("a joint holds on to the walls")
		}
		e.A, e.B = refs[a], refs[b]
		for _, x := range [...]*float64{&e.Spring.Hertz, &e.Linear.Hertz, &e.Angular.Hertz, &e.Motor.MaxForce, &e.MaxForce} {
			*x = check.Unmarked(*x)
		}
		doc.Joints = append(doc.Joints, e)
	}
	for field := range s.World.Fields() {
		def, _ := s.World.FieldDef(field)
		doc.Fields = append(doc.Fields, describeField(def))
	}
	for pool := range s.World.Waters() {
		d, _ := s.World.WaterDef(pool)
		doc.Water = append(doc.Water, waterEntry{
			Region: d.Region, Angle: d.Angle, Density: d.Density, Drag: d.Drag.Or(0), Current: d.Current, Ignore: layerList(d.Ignore),
		})
	}
	for force := range s.World.PairForces() {
		def, _ := s.World.PairForceDef(force)
		doc.PairForces = append(doc.PairForces, describePairForce(def))
	}
	for sink := range s.World.Sinks() {
		info, _ := s.World.SinkInfo(sink)
		doc.Sinks = append(doc.Sinks, sinkEntry{Region: info.Def.Region, filterKeys: filterKeysOf(info.Def.Filter)})
	}
	for emitter := range s.World.Emitters() {
		info, _ := s.World.EmitterInfo(emitter)
		d := info.Def
		shapes, err := describeDefs(d.Shape)
		if err != nil {
			return nil, err
		}
		doc.Emitters = append(doc.Emitters, emitterEntry{
			Region: d.Region, Rate: d.Rate, Limit: d.Limit, SizeSpread: d.SizeSpread, VelocitySpread: d.VelocitySpread,
			Seed: d.Seed, Body: describeBody(d.Body, shapes),
		})
	}
	return encodeDocument(doc), nil
}

// describeSettings writes only the settings that the scene gave, so that the others keep their defaults.
func (s *Description) describeSettings() *document {
	doc, c := new(blank[document](keyCache{})), s.Config
	doc.About, doc.Warmup, doc.Steps, doc.Dt = s.About, s.Warmup, s.Steps, s.Dt
	now := s.World.Config()
	doc.Gravity, doc.UnitsPerMeter, doc.Substeps = now.Gravity, now.UnitsPerMeter, c.Substeps
	doc.ContactHertz, doc.RestitutionThreshold, doc.SleepSpeed, doc.HitSpeed = c.ContactHertz, c.RestitutionThreshold, c.SleepSpeed, c.HitSpeed
	doc.Integrator, doc.Sleep, doc.Continuous = integratorWord(c.Integrator), !c.DisableSleep, !c.DisableContinuous
	if b := now.Bounds; c.Bounds != (physics.Bounds{}) {
		side := func(side physics.Side) *sideWord {
			if side == physics.Wall {
				return nil
			}
			return new(sideWord(side))
		}
		doc.Bounds = &boundsEntry{
			Min: b.Min, Max: b.Max, Sides: sideWord(physics.Wall),
			MinX: side(b.MinX), MaxX: side(b.MaxX), MinY: side(b.MinY), MaxY: side(b.MaxY),
			Friction: b.Friction.Or(0), Restitution: b.Restitution,
		}
	}
	if view := (viewEntry{Region: s.View, YDown: s.YDown, Watch: s.Watch, Help: s.Help, ForceChains: s.ForceChains}); view != (viewEntry{}) {
		doc.View = &view
	}
	return doc
}

// describeBodies lists the bodies, and returns how a joint refers to each.
func (s *Description) describeBodies(doc *document) map[physics.Body]bodyRef {
	refs, nameCounts := map[physics.Body]bodyRef{}, map[string]int{}
	for _, name := range s.Names {
		nameCounts[name]++
	}
	walls, _ := s.World.Walls()
	for body := range s.World.Bodies() {
		if body == walls {
			continue
		}
		def, _ := s.World.BodyDef(body)
		if origin, noted := s.Origins.bodies[body]; noted {
			def.Position, def.Angle = origin.position, origin.angle
		}
		e := describeBody(def, describeShapes(s.World, body))
		e.Name = s.Names[body]
		doc.Bodies = append(doc.Bodies, e)
		if refs[body] = (bodyRef{ordinal: len(doc.Bodies)}); nameCounts[e.Name] == 1 {
			refs[body] = bodyRef{name: e.Name}
		}
	}
	return refs
}

func describeBody(d physics.BodyDef, shapes []shapeEntry) bodyEntry {
	return bodyEntry{
		Kind: kindWord(d.Kind), Position: d.Position, Angle: d.Angle, Velocity: d.Velocity, Spin: d.Spin,
		Mass: d.Mass, LinearDrag: d.LinearDrag, AngularDrag: d.AngularDrag, GravityScale: d.GravityScale,
		MaxSpeed: d.MaxSpeed, MaxSpin: d.MaxSpin,
		FixedRotation: d.FixedRotation, FixedX: d.FixedX, FixedY: d.FixedY, Bullet: d.Bullet, DropThrough: d.DropThrough, Asleep: d.Asleep,
		NeverSleep: d.NeverSleep, Disabled: d.Disabled, Lifetime: d.Lifetime, UserData: d.UserData, Shapes: shapes,
	}
}

func describeField(def physics.FieldDef) (e fieldEntry) {
	switch d := def.(type) {
	case physics.UniformField:
		e = fieldEntry{Type: "uniform", Region: d.Region, Ignore: layerList(d.Ignore), Acceleration: d.Acceleration}
	case physics.RadialField:
		e = fieldEntry{
			Type: "radial", Region: d.Region, Ignore: layerList(d.Ignore),
			Center: d.Center, Strength: d.Strength, Falloff: d.Falloff, Radius: d.Radius, Core: d.Core,
		}
	case physics.VortexField:
		e = describeField(physics.RadialField(d))
		e.Type = "vortex"
	case physics.WindField:
		e = fieldEntry{Type: "wind", Region: d.Region, Ignore: layerList(d.Ignore), Velocity: d.Velocity, Drag: check.Unmarked(d.Drag)}
	}
	return e
}

// describeJoint undoes jointEntry.def. The caller turns the bodies into references.
func describeJoint(def physics.JointDef) (e jointEntry, a, b physics.Body) {
	switch d := def.(type) {
	case physics.DistanceJoint:
		return jointEntry{
			Type: "distance", AnchorA: &d.AnchorA, AnchorB: &d.AnchorB, Length: d.Length, Bungee: d.Bungee,
			Spring: springEntry(d.Spring), Limit: limitEntry(d.Limit), Motor: motorEntry(d.Motor),
			Collide: d.Collide, BreakForce: d.BreakForce, BreakTorque: d.BreakTorque, UserData: d.UserData,
		}, d.A, d.B
	case physics.RevoluteJoint:
		return jointEntry{
			Type: "revolute", Anchor: &d.Anchor, Offset: d.Offset, Angle: d.Angle, Target: d.Target,
			Spring: springEntry(d.Spring), Limit: limitEntry(d.Limit), Motor: motorEntry(d.Motor),
			Collide: d.Collide, BreakForce: d.BreakForce, BreakTorque: d.BreakTorque, UserData: d.UserData,
		}, d.A, d.B
	case physics.PrismaticJoint:
		return jointEntry{
			Type: "prismatic", Anchor: &d.Anchor, Offset: d.Offset, Axis: d.Axis, Angle: d.Angle, Target: d.Target,
			Spring: springEntry(d.Spring), Limit: limitEntry(d.Limit), Motor: motorEntry(d.Motor),
			Collide: d.Collide, BreakForce: d.BreakForce, BreakTorque: d.BreakTorque, UserData: d.UserData,
		}, d.A, d.B
	case physics.WheelJoint:
		e, a, b = describeJoint(physics.PrismaticJoint(d))
		e.Type = "wheel"
	case physics.WeldJoint:
		return jointEntry{
			Type: "weld", Anchor: &d.Anchor, Offset: d.Offset, Angle: d.Angle, Linear: springEntry(d.Linear), Angular: springEntry(d.Angular),
			Collide: d.Collide, BreakForce: d.BreakForce, BreakTorque: d.BreakTorque, UserData: d.UserData,
		}, d.A, d.B
	case physics.MotorJoint:
		return jointEntry{
			Type: "motor", Anchor: &d.Anchor, Offset: d.Offset, Angle: d.Angle, Velocity: d.Velocity, MaxForce: d.MaxForce,
			Motor: motorEntry(d.Motor), Linear: springEntry(d.Linear), Angular: springEntry(d.Angular), Target: d.Target,
			Collide: d.Collide, BreakForce: d.BreakForce, BreakTorque: d.BreakTorque, UserData: d.UserData,
		}, d.A, d.B
	case physics.MouseJoint:
		e = jointEntry{Type: "mouse", Anchor: &d.Anchor, Offset: d.Offset, Spring: springEntry(d.Spring), BreakForce: d.BreakForce, UserData: d.UserData}
		b = d.B
	case physics.GearJoint:
		return jointEntry{
			Type: "gear", Ratio: d.Ratio, AnchorA: &d.AxleA, AnchorB: &d.AxleB, Lead: d.Lead,
			Collide: d.Collide, BreakForce: d.BreakForce, BreakTorque: d.BreakTorque, UserData: d.UserData,
		}, d.A, d.B
	case physics.RackJoint:
		return jointEntry{
			Type: "rack", Anchor: &d.Axle, Axis: d.Axis, Radius: d.Radius, Lead: d.Lead,
			Collide: d.Collide, BreakForce: d.BreakForce, BreakTorque: d.BreakTorque, UserData: d.UserData,
		}, d.A, d.B
	case physics.PulleyJoint:
		return jointEntry{
			Type: "pulley", AnchorA: &d.AnchorA, AnchorB: &d.AnchorB, GroundA: d.GroundA, GroundB: d.GroundB, Ratio: cmp.Or(d.Ratio, 1), Length: d.Length,
			Collide: d.Collide, BreakForce: d.BreakForce, UserData: d.UserData,
		}, d.A, d.B
	case physics.FilterJoint:
		e, a, b = jointEntry{Type: "filter", UserData: d.UserData}, d.A, d.B
	}
	return e, a, b
}
