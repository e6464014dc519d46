package scene

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/bridge"
	"github.com/jostle/jostle/physics"
)

// ErrUnsavable is wrapped by the error for a simulation that no scene file describes exactly.
var ErrUnsavable = errors.New("cannot be saved as a scene file")

// Save writes a simulation that has not yet stepped as a scene file, which runs to the same bits. To be
// sure of that it loads what it would write and compares the two worlds, and otherwise writes nothing.
//
// A file cannot hold Go code, so BeforeStep and a custom field are refused, as is a crowd that did not
// come from a file. Status, which changes nothing, is left out. To save a world that is under way, use
// [physics.World.AppendSnapshot].
func Save(w io.Writer, sim *Simulation) error {
	text, err := sim.asFile()
	if err != nil {
		return fmt.Errorf("scene %s %w: %w", sim.scene.Name, ErrUnsavable, err)
	}
	_, err = w.Write(text)
	return err
}

func (s *Simulation) asFile() ([]byte, error) {
	switch {
	case s.err != nil:
		return nil, s.err
	case s.taken > 0 || s.World.Time() > 0:
		return nil, errors.New("it is under way")
	case s.BeforeStep != nil || bridge.Of(s.World).HasCustomField():
		return nil, errors.New("it is driven by Go code")
	case s.Crowd != nil && (s.script == nil || s.script.doc.Crowd == nil):
		return nil, errors.New("its crowd was made by Go code")
	case s.script == nil && s.World.Stats().Bodies > maxFileValues/4:
		return nil, errors.New("it has more bodies than a file may list")
	}
	doc, err := s.describe()
	if err != nil {
		return nil, err
	}
	text := encodeDocument(doc)
	loaded, err := Load("the file", bytes.NewReader(text))
	if err != nil {
		return nil, err
	}
	twin, err := loaded.Start(Options{Workers: 1})
	if err != nil {
		return nil, err
	}
	defer twin.Close()
	if twin.Setup.Dt != s.Setup.Dt || !bytes.Equal(twin.snapshot(), s.snapshot()) {
		return nil, errors.New("the file would not give exactly the same world: " +
			"make bodies and joints with the Simulation's methods, and change or remove none before saving")
	}
	return text, nil
}

func (s *Simulation) snapshot() []byte {
	if s.Crowd != nil {
		return s.Crowd.AppendSnapshot(nil) // It holds the world's.
	}
	return s.World.AppendSnapshot(nil)
}

// describe returns the document that the simulation came from, or else reads one out of its world.
func (s *Simulation) describe() (*document, error) {
	if s.script != nil {
		return s.script.doc, nil
	}
	doc := s.describeSettings()
	refs := s.describeBodies(doc)
	for joint := range s.World.Joints() {
		def, given := s.origins.joints[joint]
		if !given {
			def, _ = s.World.JointDef(joint)
		}
		e, a, b := describeJoint(def)
		if walls, walled := s.World.Walls(); walled && (a == walls || b == walls) {
			return nil, errors.New("a joint holds on to the walls")
		}
		e.A, e.B = refs[a], refs[b]
		doc.Joints = append(doc.Joints, e)
	}
	for field := range s.World.Fields() {
		def, _ := s.World.FieldDef(field)
		doc.Fields = append(doc.Fields, describeField(def))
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
	return doc, nil
}

// describeSettings leaves to their defaults the settings that the scene did.
func (s *Simulation) describeSettings() *document {
	doc, c, setup := new(blank[document](dictionary{})), s.Setup.Config, &s.Setup
	doc.About, doc.Warmup, doc.Steps, doc.Dt = s.scene.About, s.scene.Warmup, s.scene.Steps, setup.Dt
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
	if view := (viewEntry{Region: setup.View, YDown: setup.YDown, Watch: setup.Watch, Help: setup.Help}); view != (viewEntry{}) {
		doc.View = &view
	}
	return doc
}

// describeBodies lists the bodies, and returns how a joint refers to each.
func (s *Simulation) describeBodies(doc *document) map[physics.Body]bodyRef {
	refs, bearers := map[physics.Body]bodyRef{}, map[string]int{}
	for _, name := range s.names {
		bearers[name]++
	}
	walls, _ := s.World.Walls()
	for body := range s.World.Bodies() {
		if body == walls {
			continue
		}
		def, _ := s.World.BodyDef(body)
		if origin, noted := s.origins.bodies[body]; noted {
			def.Position, def.Angle = origin.position, origin.angle
		}
		e := describeBody(def, describeShapes(s.World, body))
		e.Name = s.names[body]
		doc.Bodies = append(doc.Bodies, e)
		if refs[body] = (bodyRef{ordinal: len(doc.Bodies)}); bearers[e.Name] == 1 {
			refs[body] = bodyRef{name: e.Name}
		}
	}
	return refs
}

func describeBody(d physics.BodyDef, shapes []shapeEntry) bodyEntry {
	return bodyEntry{
		Kind: kindWord(d.Kind), Position: d.Position, Angle: d.Angle, Velocity: d.Velocity, Spin: d.Spin,
		Mass: d.Mass, LinearDrag: d.LinearDrag, AngularDrag: d.AngularDrag, GravityScale: d.GravityScale,
		FixedRotation: d.FixedRotation, Bullet: d.Bullet, DropThrough: d.DropThrough, Asleep: d.Asleep,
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
		e = fieldEntry{Type: "wind", Region: d.Region, Ignore: layerList(d.Ignore), Velocity: d.Velocity, Drag: d.Drag}
	}
	return e
}

// origins keep, until the first step, what a world cannot give back exactly: it holds a centre of mass,
// a cosine and a sine, and anchors in each body's frame.
type origins struct {
	bodies map[physics.Body]origin
	joints map[physics.Joint]physics.JointDef
}

type origin struct {
	position geom.Vec
	angle    float64
}

func (s *Simulation) noteOrigin(body physics.Body, o origin) {
	if s.origins.bodies == nil {
		return
	}
	if state, _ := s.World.State(body); o.angle != 0 || state.Position != o.position {
		s.origins.bodies[body] = o
	}
}
