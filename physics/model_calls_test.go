package physics_test

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// dice makes up the arguments of one call on a world. A few of them are bad.
type dice struct {
	*rand.Rand
	*physics.World
	extreme bool
	gone    handles
	spoiled bool // an argument is not finite, so the call must fail
	paused  bool // the call was a step of no length
}

type handles struct {
	bodies []physics.Body
	shapes []physics.Shape
	joints []physics.Joint
	fields []physics.Field
}

func handlesOf(w *physics.World) handles {
	h := handles{bodies: slices.Collect(w.Bodies()), joints: slices.Collect(w.Joints())}
	for _, b := range h.bodies {
		h.shapes = slices.AppendSeq(h.shapes, w.Shapes(b))
	}
	for f := range w.Fields() {
		h.fields = append(h.fields, f)
	}
	return h
}

// note adds the handles that a call ended.
func (h *handles) note(before, after handles) {
	h.bodies, h.shapes = appendMissing(h.bodies, before.bodies, after.bodies), appendMissing(h.shapes, before.shapes, after.shapes)
	h.joints, h.fields = appendMissing(h.joints, before.joints, after.joints), appendMissing(h.fields, before.fields, after.fields)
}

func appendMissing[T comparable](to, before, after []T) []T {
	if len(after) >= len(before) {
		return to
	}
	return append(to, slices.DeleteFunc(before, func(x T) bool { return slices.Contains(after, x) })...)
}

func oneOf[T any](d *dice, choices ...T) T { return choices[d.IntN(len(choices))] }

// pick returns a live handle, or now and then a stale or zero one.
func pick[T any](d *dice, live, gone []T) (handle T) {
	if d.oneIn(16) {
		live = gone
	}
	if len(live) > 0 {
		handle = oneOf(d, live...)
	}
	return handle
}

func (d *dice) oneIn(n int) bool         { return d.IntN(n) == 0 }
func (d *dice) body() physics.Body       { return pick(d, handlesOf(d.World).bodies, d.gone.bodies) }
func (d *dice) shape() physics.Shape     { return pick(d, handlesOf(d.World).shapes, d.gone.shapes) }
func (d *dice) joint() physics.Joint     { return pick(d, handlesOf(d.World).joints, d.gone.joints) }
func (d *dice) field() physics.Field     { return pick(d, handlesOf(d.World).fields, d.gone.fields) }
func (d *dice) signed(x float64) float64 { return d.size(x) * oneOf(d, 1.0, -1) }
func (d *dice) vec(x float64) vec        { return v(d.signed(x), d.signed(x)) }
func (d *dice) velocity() vec            { return d.vec(oneOf(d, 1.0, 5, 5, 200)) }
func (d *dice) kind() physics.Kind {
	return oneOf[physics.Kind](d, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 2, 2, 3)
}

// size returns a number from 0 to most, often a round one so that shapes line up exactly.
func (d *dice) size(most float64) float64 {
	switch {
	case d.oneIn(200):
		d.spoiled = true
		return oneOf(d, math.NaN(), math.Inf(1), math.Inf(-1))
	case d.oneIn(200):
		return -most
	case d.extreme && d.oneIn(16):
		return oneOf(d, 5e-324, 1e-15, 1e-9, 1e-4, 1e4, 1e9, 1e15)
	case d.oneIn(3):
		return most * float64(d.IntN(5)) / 4
	}
	return most * d.Float64()
}

// seldom is size one time in four, and otherwise zero.
func (d *dice) seldom(most float64) float64 {
	if d.oneIn(4) {
		return d.size(most)
	}
	return 0
}

func (d *dice) filter() physics.Filter {
	return physics.Filter{Layers: d.Uint64N(4), Ignore: d.Uint64N(4), Group: d.Int32N(3) - 1}
}

func (d *dice) material() physics.Material {
	return physics.Material{Density: d.size(4), Friction: d.size(1), Restitution: d.seldom(1), RollingResistance: d.seldom(0.2), ConveyorSpeed: d.seldom(2)}
}

func (d *dice) shapeDef() (s physics.ShapeDef) {
	switch d.IntN(8) {
	case 0:
		s = physics.Capsule(d.vec(1), d.vec(1), d.size(0.5))
	case 1:
		s = physics.Polygon(d.vec(1), d.vec(1), d.vec(1), d.vec(1)).Rounded(d.seldom(0.2))
	case 2:
		s = physics.Segment(d.vec(1), d.vec(1))
	case 3, 4:
		s = physics.Box(d.size(2), d.size(2))
	default:
		s = physics.Circle(d.size(1))
	}
	switch d.IntN(12) {
	case 0:
		return s.At(d.vec(1), d.signed(3))
	case 1, 2:
		return s.AsSensor()
	case 3:
		return s.OneWay(v(0, 1))
	case 4:
		return s.WithFilter(d.filter())
	case 5:
		return s.WithRestitution(d.size(1)).WithHitEvents()
	case 6:
		return s.WithDensity(d.size(100)).WithFriction(d.size(1))
	}
	return s
}

func (d *dice) bodyDef() bodyDef {
	def := bodyDef{
		Kind: d.kind(), Position: d.vec(3), Angle: d.seldom(3), Mass: d.seldom(10), LinearDrag: d.seldom(2), AngularDrag: d.seldom(2),
		FixedRotation: d.oneIn(6), Bullet: d.oneIn(6), Asleep: d.oneIn(6), NeverSleep: d.oneIn(20), Disabled: d.oneIn(20), UserData: d.Uint64(),
	}
	if d.oneIn(8) {
		def.Lifetime = d.size(1)
	}
	if d.oneIn(4) {
		def.Velocity, def.Spin = d.velocity(), d.seldom(20)
	}
	return def
}

func (d *dice) spring() physics.Spring {
	return physics.Spring{Hertz: d.seldom(10), Damping: d.size(1), MaxForce: d.seldom(100)}
}

func (d *dice) motor() physics.Motor {
	return physics.Motor{Speed: d.signed(3), MaxForce: d.seldom(100)}
}

func (d *dice) limit() (limit physics.Limit) {
	if d.oneIn(3) {
		limit = physics.Between(-d.seldom(1), d.size(4))
	}
	return limit
}

func (d *dice) jointDef(a, b physics.Body) physics.JointDef {
	switch d.IntN(9) {
	case 0:
		return physics.DistanceJoint{A: a, B: b, AnchorA: d.vec(3), AnchorB: d.vec(3), Spring: d.spring(), Limit: d.limit(), Motor: d.motor()}
	case 1:
		return physics.RevoluteJoint{A: a, B: b, Anchor: d.vec(3), Spring: d.spring(), Limit: d.limit(), Motor: d.motor(), BreakForce: d.seldom(50)}
	case 2:
		return physics.PrismaticJoint{A: a, B: b, Anchor: d.vec(3), Axis: d.vec(1), Spring: d.spring(), Limit: d.limit(), Motor: d.motor()}
	case 3:
		return physics.WeldJoint{A: a, B: b, Anchor: d.vec(3), Linear: d.spring(), Collide: d.oneIn(2), BreakTorque: d.seldom(50)}
	case 4:
		return physics.WheelJoint{A: a, B: b, Anchor: d.vec(3), Axis: d.vec(1), Spring: d.spring(), Motor: d.motor()}
	case 5:
		return physics.MotorJoint{A: a, B: b, Anchor: d.vec(3), Velocity: d.vec(1), MaxForce: d.size(50), Linear: d.spring()}
	case 6:
		return physics.MouseJoint{B: b, Anchor: d.vec(3)}
	case 7:
		return physics.FilterJoint{A: a, B: b}
	}
	return oneOf[physics.JointDef](d, nil, (*physics.WeldJoint)(nil))
}

func (d *dice) fieldDef() physics.FieldDef {
	switch d.IntN(5) {
	case 0:
		return physics.UniformField{Scope: physics.Scope{Region: d.region()}, Acceleration: d.vec(10)}
	case 1:
		return physics.RadialField{Center: d.vec(3), Strength: d.signed(10), Falloff: d.IntN(6) - 1, Radius: d.seldom(3), Core: d.size(1)}
	case 2:
		return physics.VortexField{Center: d.vec(3), Strength: d.signed(10), Radius: d.size(3)}
	case 3:
		return physics.WindField{Velocity: d.vec(3), Drag: d.size(5)}
	}
	return oneOf[physics.FieldDef](d, nil, (*physics.WindField)(nil))
}

func (d *dice) emitter() physics.Emitter { return pick(d, slices.Collect(d.Emitters()), nil) }
func (d *dice) sink() physics.Sink       { return pick(d, slices.Collect(d.Sinks()), nil) }

func (d *dice) region() geom.AABB {
	corner := d.vec(3)
	return geom.AABB{Min: corner, Max: corner.Add(v(d.size(3), d.size(3)))}
}

func (d *dice) emitterDef() physics.EmitterDef {
	return physics.EmitterDef{
		Region: d.region(), Rate: d.size(60), Limit: 10, Body: bodyDef{Velocity: d.velocity(), Lifetime: d.seldom(0.5)},
		Shape: d.shapeDef(), VelocitySpread: v(d.size(1), 0), SizeSpread: d.size(0.5), Seed: d.Uint64(),
	}
}

type modelCall func(*dice) error

func errorOf[T any](_ T, err error) error { return err }

// modelCalls lists every call that changes a world.
func modelCalls() map[string]modelCall {
	return map[string]modelCall{
		"Add": func(d *dice) error {
			shapes := make([]physics.ShapeDef, oneOf(d, 1, 1, 1, 1, 1, 2, 3, 0))
			for i := range shapes {
				shapes[i] = d.shapeDef()
			}
			return errorOf(d.Add(d.bodyDef(), shapes...))
		},
		"AddBatch": func(d *dice) error {
			return d.AddBatch(d.bodyDef(), d.shapeDef(), &physics.Batch{Positions: []vec{d.vec(3), d.vec(3), d.vec(3)}})
		},
		"Step": func(d *dice) error {
			seconds := dt
			if d.oneIn(4) {
				seconds = d.size(0.05)
			}
			d.paused = seconds == 0
			return d.Step(seconds)
		},
		"Restore": func(d *dice) error {
			damaged := d.AppendSnapshot(nil)
			damaged[len(damaged)-1-d.IntN(100)]++
			return d.Restore(damaged)
		},
		"MoveCharacter": func(d *dice) error {
			c := physics.Character{Shape: d.shapeDef(), Position: d.vec(3), Velocity: d.velocity(), StepHeight: d.seldom(1), PushForce: d.size(100), Mass: d.size(5)}
			if d.oneIn(2) {
				c.Body = d.body()
			}
			return d.MoveCharacter(&c, dt)
		},
		"SetMass": func(d *dice) error {
			if d.oneIn(2) {
				return d.SetMass(d.body(), geom.Mass{Mass: d.size(10)})
			}
			return d.SetMass(d.body(), geom.Mass{Mass: d.size(10), Center: d.vec(1), Inertia: d.size(5)})
		},
		"SetJoint": func(d *dice) error {
			j := d.joint()
			if def, ok := d.JointDef(j); ok && d.oneIn(2) {
				return d.SetJoint(j, def)
			}
			return d.SetJoint(j, d.jointDef(d.body(), d.body()))
		},
		"Explode": func(d *dice) error {
			return d.Explode(physics.Explosion{Center: d.vec(3), Radius: d.size(4), Impulse: d.signed(10)})
		},
		"AddEmitter":    func(d *dice) error { return errorOf(d.AddEmitter(d.emitterDef())) },
		"SetEmitter":    func(d *dice) error { return d.SetEmitter(d.emitter(), d.emitterDef()) },
		"RemoveEmitter": func(d *dice) error { return d.RemoveEmitter(d.emitter()) },
		"AddSink": func(d *dice) error {
			return errorOf(d.AddSink(physics.SinkDef{Region: d.region(), Filter: d.filter()}))
		},
		"SetSink":          func(d *dice) error { return d.SetSink(d.sink(), physics.SinkDef{Region: d.region()}) },
		"RemoveSink":       func(d *dice) error { return d.RemoveSink(d.sink()) },
		"Remove":           func(d *dice) error { return d.Remove(d.body()) },
		"RemoveBodies":     func(d *dice) error { return d.RemoveBodies([]physics.Body{d.body(), d.body()}) },
		"AddShape":         func(d *dice) error { return errorOf(d.AddShape(d.body(), d.shapeDef())) },
		"RemoveShape":      func(d *dice) error { return d.RemoveShape(d.shape()) },
		"SetMaterial":      func(d *dice) error { return d.SetMaterial(d.shape(), d.material()) },
		"SetFilter":        func(d *dice) error { return d.SetFilter(d.shape(), d.filter()) },
		"Teleport":         func(d *dice) error { return d.Teleport(d.body(), d.vec(3), d.seldom(3)) },
		"DriveTo":          func(d *dice) error { return d.DriveTo(d.body(), d.vec(3), d.signed(3), d.size(1)) },
		"SetKind":          func(d *dice) error { return d.SetKind(d.body(), oneOf(d, d.kind(), physics.Static, physics.Kinematic)) },
		"SetDisabled":      func(d *dice) error { return d.SetDisabled(d.body(), d.oneIn(2)) },
		"SetFixedRotation": func(d *dice) error { return d.SetFixedRotation(d.body(), d.oneIn(2)) },
		"SetBullet":        func(d *dice) error { return d.SetBullet(d.body(), d.oneIn(2)) },
		"SetNeverSleep":    func(d *dice) error { return d.SetNeverSleep(d.body(), d.oneIn(4)) },
		"SetDropThrough":   func(d *dice) error { return d.SetDropThrough(d.body(), d.oneIn(2)) },
		"SetDrag":          func(d *dice) error { return d.SetDrag(d.body(), d.size(5), d.size(5)) },
		"SetGravityScale":  func(d *dice) error { return d.SetGravityScale(d.body(), d.signed(2)) },
		"SetUserData":      func(d *dice) error { return d.SetUserData(d.body(), d.Uint64()) },
		"SetGravity":       func(d *dice) error { return d.SetGravity(v(d.seldom(3), -d.size(20))) },
		"Wake":             func(d *dice) error { return d.Wake(d.body()) },
		"SetVelocity":      func(d *dice) error { return d.SetVelocity(d.body(), d.velocity()) },
		"SetVelocities": func(d *dice) error {
			return d.SetVelocities([]physics.Body{d.body(), d.body()}, []vec{d.velocity(), {}})
		},
		"SetSpin":    func(d *dice) error { return d.SetSpin(d.body(), d.signed(30)) },
		"ApplyForce": func(d *dice) error { return d.ApplyForce(d.body(), d.vec(100)) },
		"ApplyForces": func(d *dice) error {
			return d.ApplyForces([]physics.Body{d.body(), d.body()}, []vec{d.vec(100), d.vec(1)})
		},
		"ApplyForceAt":        func(d *dice) error { return d.ApplyForceAt(d.body(), d.vec(100), d.vec(3)) },
		"ApplyTorque":         func(d *dice) error { return d.ApplyTorque(d.body(), d.signed(100)) },
		"ApplyImpulse":        func(d *dice) error { return d.ApplyImpulse(d.body(), d.vec(5)) },
		"ApplyImpulseAt":      func(d *dice) error { return d.ApplyImpulseAt(d.body(), d.vec(5), d.vec(3)) },
		"ApplyAngularImpulse": func(d *dice) error { return d.ApplyAngularImpulse(d.body(), d.signed(5)) },
		"AddJoint":            func(d *dice) error { return errorOf(d.AddJoint(d.jointDef(d.body(), d.body()))) },
		"RemoveJoint":         func(d *dice) error { return d.RemoveJoint(d.joint()) },
		"SetMotor":            func(d *dice) error { return d.SetMotor(d.joint(), d.motor()) },
		"SetLimit":            func(d *dice) error { return d.SetLimit(d.joint(), d.limit()) },
		"SetSpring":           func(d *dice) error { return d.SetSpring(d.joint(), d.spring()) },
		"SetTarget":           func(d *dice) error { return d.SetTarget(d.joint(), d.signed(3)) },
		"SetTargetPoint":      func(d *dice) error { return d.SetTargetPoint(d.joint(), d.vec(3)) },
		"AddField":            func(d *dice) error { return errorOf(d.AddField(d.fieldDef())) },
		"SetField":            func(d *dice) error { return d.SetField(d.field(), d.fieldDef()) },
		"RemoveField":         func(d *dice) error { return d.RemoveField(d.field()) },
	}
}
