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
	fixture
	extremes   int // one valid number in so many is as large or small as is allowed; 0 for none
	live, gone *handles
	spoiled    bool // an argument is bad, so the call must fail
	idle       bool // the call must change nothing
}

type handles struct {
	bodies     []physics.Body
	shapes     []physics.Shape
	joints     []physics.Joint
	fields     []physics.Field
	emitters   []physics.Emitter
	sinks      []physics.Sink
	waters     []physics.Water
	pairForces []physics.PairForce
}

func handlesOf(w *physics.World) handles {
	h := handles{
		bodies: slices.Collect(w.Bodies()), joints: slices.Collect(w.Joints()), fields: slices.Collect(w.Fields()),
		emitters: slices.Collect(w.Emitters()), sinks: slices.Collect(w.Sinks()),
		waters: slices.Collect(w.Waters()), pairForces: slices.Collect(w.PairForces()),
	}
	for _, b := range h.bodies {
		h.shapes = slices.AppendSeq(h.shapes, w.Shapes(b))
	}
	return h
}

// note adds the handles that a call ended.
func (h *handles) note(before, after handles) {
	h.bodies, h.shapes = appendMissing(h.bodies, before.bodies, after.bodies), appendMissing(h.shapes, before.shapes, after.shapes)
	h.joints, h.fields = appendMissing(h.joints, before.joints, after.joints), appendMissing(h.fields, before.fields, after.fields)
	h.emitters, h.sinks = appendMissing(h.emitters, before.emitters, after.emitters), appendMissing(h.sinks, before.sinks, after.sinks)
	h.waters, h.pairForces = appendMissing(h.waters, before.waters, after.waters), appendMissing(h.pairForces, before.pairForces, after.pairForces)
}

func appendMissing[T comparable](to, before, after []T) []T {
	if len(after) >= len(before) {
		return to
	}
	return append(to, slices.DeleteFunc(before, func(x T) bool { return slices.Contains(after, x) })...)
}

func oneOf[T any](d *dice, choices ...T) T { return choices[d.IntN(len(choices))] }

// pick returns a live handle, or now and then a stale or zero one.
func pick[T comparable](d *dice, live, gone []T) (handle T) {
	from := live
	if d.oneIn(16) {
		from = gone
	}
	if len(from) > 0 {
		handle = oneOf(d, from...)
	}
	d.spoiled = d.spoiled || !slices.Contains(live, handle) // a roll back revives some
	return handle
}

// unlessNil returns nil now and then.
func unlessNil[T any](d *dice, pointer *T) *T {
	if d.oneIn(30) {
		d.spoiled = true
		return nil
	}
	return pointer
}

// several returns count values, or now and then one too many.
func several[T any](d *dice, count int, one func() T) (list []T) {
	if d.oneIn(30) {
		d.spoiled, count = true, count+1
	}
	for range count {
		list = append(list, one())
	}
	return list
}

func (d *dice) oneIn(n int) bool         { return d.IntN(n) == 0 }
func (d *dice) body() physics.Body       { return pick(d, d.live.bodies, d.gone.bodies) }
func (d *dice) shape() physics.Shape     { return pick(d, d.live.shapes, d.gone.shapes) }
func (d *dice) joint() physics.Joint     { return pick(d, d.live.joints, d.gone.joints) }
func (d *dice) field() physics.Field     { return pick(d, d.live.fields, d.gone.fields) }
func (d *dice) emitter() physics.Emitter { return pick(d, d.live.emitters, d.gone.emitters) }
func (d *dice) sink() physics.Sink       { return pick(d, d.live.sinks, d.gone.sinks) }
func (d *dice) water() physics.Water     { return pick(d, d.live.waters, d.gone.waters) }
func (d *dice) signed(x float64) float64 { return d.size(x) * oneOf(d, 1.0, -1) }
func (d *dice) vec(x float64) vec        { return v(d.signed(x), d.signed(x)) }
func (d *dice) velocity() vec            { return d.vec(oneOf(d, 1.0, 5, 5, 200)) }

func (d *dice) kind() physics.Kind {
	kind := oneOf[physics.Kind](d, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 2, 2, 3)
	d.spoiled = d.spoiled || kind > physics.Kinematic
	return kind
}

// bodyOrNone is for where the zero Body has a meaning.
func (d *dice) bodyOrNone() physics.Body {
	if spoiled := d.spoiled; !d.oneIn(6) {
		if b := d.body(); b != (physics.Body{}) {
			return b
		}
		d.spoiled = spoiled
	}
	return physics.Body{}
}

func hasFreedom(def physics.JointDef) bool {
	switch def.(type) {
	case physics.DistanceJoint, physics.RevoluteJoint, physics.PrismaticJoint, physics.WheelJoint:
		return true
	}
	return false
}

func hasTargetPoint(def physics.JointDef) bool {
	switch def.(type) {
	case physics.MouseJoint, physics.MotorJoint:
		return true
	}
	return false
}

func (f fixture) jointsThat(fits func(physics.JointDef) bool) []physics.Joint {
	return slices.DeleteFunc(slices.Collect(f.Joints()), func(j physics.Joint) bool {
		def, _ := f.JointDef(j)
		return !fits(def)
	})
}

// jointThat is like joint, but mostly picks one that fits a call, if there is any.
func (d *dice) jointThat(fits func(physics.JointDef) bool) physics.Joint {
	fitting := d.jointsThat(fits)
	if len(fitting) == 0 || d.oneIn(4) {
		return d.joint()
	}
	return oneOf(d, fitting...)
}

// tileGrid mostly lies over a static body.
func (d *dice) tileGrid() physics.TileGrid {
	size := oneOf(d, v(1, 1), v(0.5, -0.5), v(2, 0.25))
	if d.oneIn(4) {
		size = d.vec(2)
	}
	static := slices.DeleteFunc(slices.Clone(d.live.bodies), func(b physics.Body) bool {
		kind, _ := d.Kind(b)
		return kind != physics.Static
	})
	if len(static) == 0 || d.oneIn(6) {
		return physics.TileGrid{Body: d.body(), Size: size}
	}
	return physics.TileGrid{Body: oneOf(d, static...), Size: size}
}

// tile returns one that is near its body's origin, or now and then out of range.
func (d *dice) tile() (grid physics.TileGrid, column, row int) {
	grid, column, row = d.tileGrid(), d.IntN(4)-2, d.IntN(2)-1
	if d.oneIn(30) {
		d.spoiled, column = true, oneOf(d, math.MinInt, math.MaxInt)
	}
	return grid, column, row
}

// size returns a number from 0 to most, often a round one so that shapes line up exactly.
func (d *dice) size(most float64) float64 {
	switch {
	case d.oneIn(200):
		d.spoiled = true
		return oneOf(d, math.NaN(), math.NaN(), math.Inf(1), math.Inf(-1), 1e300)
	case d.oneIn(200):
		return -most
	case d.extremes > 0 && d.oneIn(d.extremes):
		return oneOf(d, 5e-324, 1e-15, 1e-9, 1e-4, 1e4, 1e9, 1e15, 1e15)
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

func (d *dice) geometry() physics.ShapeDef {
	switch d.IntN(9) {
	case 0:
		return physics.Capsule(d.vec(1), d.vec(1), d.size(0.5))
	case 1:
		return physics.Polygon(d.vec(1), d.vec(1), d.vec(1), d.vec(1)).Rounded(d.seldom(0.2))
	case 2:
		return physics.Segment(d.vec(1), d.vec(1))
	case 3, 4:
		return physics.Box(d.size(2), d.size(2))
	case 5:
		return regular(3+d.IntN(10), d.size(1))
	}
	return physics.Circle(d.size(1))
}

func (d *dice) shapeDef() physics.ShapeDef {
	s := d.geometry()
	if d.oneIn(4) {
		s = s.WithContactHook()
	}
	switch d.IntN(14) {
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
	case 7:
		return s.WithRollingResistance(d.seldom(0.2)).WithConveyorSpeed(d.seldom(2)).WithUserData(d.Uint64())
	}
	return s
}

func (d *dice) bodyDef() bodyDef {
	def := bodyDef{
		Kind: d.kind(), Position: d.vec(3), Angle: d.seldom(3), Mass: d.seldom(10), LinearDrag: d.seldom(2), AngularDrag: d.seldom(2),
		FixedRotation: d.oneIn(6), Bullet: d.oneIn(6), Asleep: d.oneIn(6), NeverSleep: d.oneIn(20), Disabled: d.oneIn(20), UserData: d.Uint64(),
		FixedX: d.oneIn(10), FixedY: d.oneIn(10),
	}
	if d.oneIn(8) {
		def.GravityScale = physics.Some(d.signed(2))
	}
	if d.oneIn(8) {
		def.Lifetime = d.size(1)
	}
	if d.oneIn(4) {
		def.Velocity, def.Spin = d.velocity(), d.seldom(20)
	}
	return def
}

// spring is mostly absent or complete, as is motor, since AddJoint refuses a part that could do nothing.
func (d *dice) spring() physics.Spring {
	if !d.oneIn(3) {
		return physics.Spring{}
	}
	return physics.Spring{Hertz: d.size(10), Damping: d.size(1), MaxForce: d.seldom(100)}
}

func (d *dice) motor() physics.Motor {
	if !d.oneIn(3) {
		return physics.Motor{}
	}
	return physics.Motor{Speed: d.signed(3), MaxForce: d.size(100)}
}

func (d *dice) limit() (limit physics.Limit) {
	if d.oneIn(3) {
		limit = physics.Between(-d.seldom(1), d.size(4))
	}
	return limit
}

func (d *dice) jointDef() physics.JointDef {
	b := d.body()
	if d.oneIn(6) {
		return physics.MouseJoint{B: b, Anchor: d.vec(3)}
	}
	switch a := d.bodyOrNone(); d.IntN(11) {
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
		return physics.FilterJoint{A: a, B: b}
	case 7:
		return physics.GearJoint{A: a, B: b, Ratio: d.signed(3), AxleB: v(d.seldom(3), 0), Lead: d.seldom(1), BreakTorque: d.seldom(50)}
	case 8:
		return physics.RackJoint{A: a, B: b, Axle: d.vec(3), Axis: d.vec(1), Radius: d.signed(1), Lead: d.seldom(1)}
	case 9:
		return physics.PulleyJoint{A: a, B: b, AnchorA: d.vec(3), AnchorB: d.vec(3), GroundA: d.vec(3), GroundB: d.vec(3), Ratio: d.seldom(3)}
	}
	d.spoiled = true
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
	d.spoiled = true
	return oneOf[physics.FieldDef](d, nil, (*physics.WindField)(nil))
}

func (d *dice) waterDef() physics.WaterDef {
	def := physics.WaterDef{Region: d.region(), Angle: d.seldom(3), Density: d.size(5), Current: d.vec(2)}
	if d.oneIn(2) {
		def.Drag = physics.Some(d.size(10))
	}
	return def
}

func (d *dice) pairForce() physics.PairForce { return pick(d, d.live.pairForces, d.gone.pairForces) }

// pairForceDef always sets MaxStep, since a stiff force on a speck would otherwise take a thousand inner steps.
func (d *dice) pairForceDef() physics.PairForceDef {
	scope := physics.PairScope{Layers: oneOf[uint64](d, 0, 0, 1, 2), With: oneOf[uint64](d, 0, 0, 3), MaxStep: oneOf(d, 0.01, 1)}
	if d.extremes > 0 { // as would a step of days
		scope.MaxStep = 1e6
	}
	switch d.IntN(9) {
	case 0, 1:
		return physics.Cohesion{PairScope: scope, Force: d.size(10), Range: d.size(0.5)}
	case 2, 3:
		return physics.SoftRepulsion{PairScope: scope, Stiffness: d.size(10), Range: d.size(1)}
	case 4, 5:
		return physics.LennardJones{PairScope: scope, Epsilon: d.size(0.01), Sigma: d.size(0.5)}
	case 6, 7:
		return physics.ForceTable{PairScope: scope, To: d.size(2), Forces: []float64{d.signed(5), d.signed(5), 0}, ByGap: d.oneIn(2)}
	}
	d.spoiled = true
	return oneOf[physics.PairForceDef](d, nil, (*physics.Cohesion)(nil))
}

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
