package physics_test

import (
	"math"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/physics"
)

// view shows a scene mirrored, turned and scaled. Gravity is scaled too, as it is by a change of units.
type view struct {
	mirror, angle, scale float64 // mirror is 1 or -1
	shift                vec
}

func plainView() view { return view{mirror: 1, scale: 1} }

func (d draw) view() view {
	return view{float64(2*d.IntN(2) - 1), d.between(-math.Pi, math.Pi), d.spread(1e-3, 1e3), vec{}}
}

func (w view) way(p vec) vec {
	return geom.Rotation(w.angle).Apply(v(w.mirror*p.X, p.Y)).Scale(w.scale)
}
func (w view) at(p vec) vec { return w.way(p).Add(w.shift) }

// back undoes at.
func (w view) back(p vec) vec {
	p = geom.Rotation(w.angle).Unapply(p.Sub(w.shift)).Scale(1 / w.scale)
	return v(w.mirror*p.X, p.Y)
}

func (w view) body(def bodyDef) bodyDef {
	def.Position, def.Velocity, def.Angle, def.Spin = w.at(def.Position), w.way(def.Velocity), w.angle+w.mirror*def.Angle, w.mirror*def.Spin
	return def
}

func (w view) earth() physics.Config { return physics.Config{Gravity: w.way(v(0, -gravity))} }

// rig is a random machine with no motor that drives.
type rig struct {
	fixture
	draw
	style
	view     view
	parts    []physics.Body
	joints   []physics.Joint
	looped   bool
	iterated bool // some joints are outside the direct solve, so their order shows
	springs  bool // they store energy, which the tests cannot see
}

type mounting int

const (
	dropped mounting = iota
	hung
	onWheels
	overPegs
	mountings
	adrift // with no gravity and nothing to hit
)

func (r *rig) part(at vec, wheel bool) physics.Body {
	length, thickness, s := r.between(0.3, 1), r.between(0.1, 0.3), r.view.scale
	shape := []physics.ShapeDef{
		physics.Box(length*s, thickness*s), physics.Capsule(v(-length/3*s, 0), v(length/3*s, 0), thickness/2*s), physics.Circle(length / 2 * s),
	}[max(r.IntN(3), 2*num.OneIf(wheel))]
	if wheel {
		shape = shape.WithRollingResistance(0.1)
	}
	def := bodyDef{Position: at, Angle: r.between(-3, 3), Mass: r.spread(1, 100)}
	if r.limp {
		def.Mass = 1 + def.Mass/40
	}
	part := r.add(r.view.body(def), shape.WithFilter(physics.Filter{Group: -1}))
	r.parts = append(r.parts, part)
	return part
}

func (r *rig) placeOf(b physics.Body) vec { return r.view.back(r.state(b).Position) }

// link joins two bodies with any kind of joint. A is zero for the world.
func (r *rig) link(a, b physics.Body, at vec, mayRunOff bool) {
	w := r.view
	anchor, axis := w.at(at), w.way(r.direction())
	low, high := r.between(0, 1), r.between(0, 1)
	turns, travel := physics.Between(-low, high), physics.Between(-low*w.scale/2, high*w.scale/2)
	if w.mirror < 0 {
		turns = physics.Between(-high, low)
	}
	if r.chance(0.5) && !r.limp {
		if turns = (physics.Limit{}); mayRunOff {
			travel = physics.Limit{}
		}
	}
	var spring physics.Spring
	if hertz := r.between(1, 8); r.chance(0.3) && r.springs {
		spring = physics.Spring{Hertz: hertz, Damping: 0.5}
	}
	var drag physics.Motor
	if torque := r.between(1, 20); r.chance(0.3) {
		drag.MaxForce = torque * w.scale * w.scale
	}
	far := w.at(r.placeOf(b).AddScaled(r.direction(), 0.1))
	rope := physics.Limit{Max: physics.Some(far.Sub(anchor).Len() + high*w.scale/2)}
	kinds := []physics.JointDef{
		physics.WeldJoint{A: a, B: b, Anchor: anchor, Angular: spring},
		physics.RevoluteJoint{A: a, B: b, Anchor: anchor, Limit: turns, Spring: spring, Motor: drag},
		physics.RevoluteJoint{A: a, B: b, Anchor: anchor, Limit: turns},
		physics.PrismaticJoint{A: a, B: b, Anchor: anchor, Axis: axis, Limit: travel, Spring: spring},
		physics.WheelJoint{A: a, B: b, Anchor: anchor, Axis: axis, Limit: travel, Spring: spring, Motor: drag},
		physics.DistanceJoint{A: a, B: b, AnchorA: anchor, AnchorB: far},
		physics.DistanceJoint{A: a, B: b, AnchorA: anchor, AnchorB: far, Limit: rope},
	}
	if r.limp {
		kinds = kinds[1:3]
	}
	r.joints = append(r.joints, r.join(kinds[r.IntN(len(kinds))]))
	if r.chance(0.1) && r.springs {
		r.iterated = true
		r.join(physics.MotorJoint{A: a, B: b, Anchor: anchor, MaxForce: 5 * w.scale, Linear: physics.Spring{Hertz: 2, Damping: 1}})
	}
}

// couple mounts two meshing wheels or a rack and pinion on the machine, or hangs it from a pulley with a counterweight.
func (r *rig) couple(how mounting) {
	w, frame := r.view, r.parts[r.IntN(len(r.parts))]
	at, way := r.placeOf(frame), r.direction().Scale(0.4)
	mount := func(at vec) physics.Body {
		wheel := r.part(at, true)
		r.joints = append(r.joints, r.join(physics.RevoluteJoint{A: frame, B: wheel, Anchor: w.at(at)}))
		return wheel
	}
	var def physics.JointDef
	switch r.IntN(3 - num.OneIf(how == adrift)) {
	case 0:
		first, second := at.Add(way), at.Sub(way)
		def = physics.GearJoint{A: mount(first), B: mount(second), AxleA: w.at(first), AxleB: w.at(second), Ratio: r.spread(0.2, 5) * float64(2*r.IntN(2)-1)}
	case 1:
		rack, travel := r.part(at.Sub(way), false), physics.Between(-w.scale/2, w.scale/2)
		r.joints = append(r.joints, r.join(physics.PrismaticJoint{A: frame, B: rack, Anchor: w.at(at.Sub(way)), Axis: w.way(way.Perp()), Limit: travel}))
		def = physics.RackJoint{A: rack, B: mount(at), Axle: w.at(at), Axis: w.way(way.Perp()), Radius: 0.4 * w.scale * w.mirror}
	default:
		beside := at.Add(v(4, 0))
		def = physics.PulleyJoint{
			A: frame, B: r.part(beside, false), AnchorA: w.at(at.Add(way)), AnchorB: w.at(beside),
			GroundA: w.at(at.Add(v(1, 60))), GroundB: w.at(beside.Add(v(0, 60))), Ratio: r.spread(0.5, 2),
		}
	}
	r.joints = append(r.joints, r.join(def))
}

// build makes a tree of 3 to 12 parts, a third of the time with some loops.
func (r *rig) build(how mounting, mayRunOff bool) {
	w, start := r.view, v(0, 12)
	if how == onWheels {
		start = v(0, 6)
	}
	r.part(start, false)
	if how == hung {
		r.link(physics.Body{}, r.parts[0], start.AddScaled(r.direction(), 0.3), false)
	}
	for range 2 + r.IntN(10) + 3*num.OneIf(r.limp) {
		parent := r.parts[r.IntN(len(r.parts))]
		from, way := r.placeOf(parent), r.direction().Scale(r.between(0.15, 0.22))
		r.link(parent, r.part(from.AddScaled(way, 2), false), from.Add(way), mayRunOff)
	}
	for loops := r.IntN(3) * num.OneIf(r.chance(0.5) && !r.limp); loops > 0; loops-- {
		if a, b := r.parts[r.IntN(len(r.parts))], r.parts[r.IntN(len(r.parts))]; a != b {
			r.looped = true
			r.link(a, b, r.placeOf(a).Add(r.placeOf(b)).Scale(0.5), mayRunOff)
		}
	}
	for i := 0; i < 2 && how == onWheels; i++ {
		at := start.Add(v(float64(3*i)-1.5, -1.5))
		r.joints = append(r.joints, r.join(physics.RevoluteJoint{A: r.parts[0], B: r.part(at, true), Anchor: w.at(at)}))
	}
	if r.coupled {
		r.couple(how)
	}
	static := func(at vec) bodyDef { return w.body(bodyDef{Kind: physics.Static, Position: at}) }
	for i := 0; i < 6 && how == overPegs; i++ {
		r.add(static(v(r.between(-2, 2), r.between(2, 6))), physics.Circle(r.between(0.1, 0.4)*w.scale))
	}
	if how != adrift {
		r.add(static(v(0, -1)), physics.Box(4000*w.scale, 2*w.scale))
	}
}

func newRig(t *testing.T, seed uint64, w view, config physics.Config) *rig {
	return &rig{fixture: newWorld(t, config), draw: drawFor(seed), view: w}
}

// style is a family of rigs.
type style struct {
	limp    bool // it is a rag doll: a tree of limited hinges between parts of like mass
	coupled bool // it has gears, a rack or a pulley
}

// eachRig tries a law on machines, on some with couplings, and then on rag dolls, which are iterated.
func eachRig(t *testing.T, quick int, law func(t *testing.T, seed uint64, style style)) {
	eachSeed(t, quick, func(t *testing.T, seed uint64) { law(t, seed, style{}) })
	t.Run("couplings", func(t *testing.T) {
		eachSeed(t, quick/4, func(t *testing.T, seed uint64) { law(t, seed, style{coupled: true}) })
	})
	t.Run("rag dolls", func(t *testing.T) {
		eachSeed(t, quick, func(t *testing.T, seed uint64) { law(t, seed, style{limp: true}) })
	})
}

// widestGap returns how far the joint that is most open is from where it should be.
func (r *rig) widestGap() (widest float64) {
	for _, j := range r.joints {
		s := r.joint(j)
		gap, outside := s.AnchorB.Sub(s.AnchorA), func(l physics.Limit) float64 {
			return max(l.Min.Or(math.Inf(-1))-s.Position, s.Position-l.Max.Or(math.Inf(1)), 0)
		}
		def, _ := r.JointDef(j)
		switch d := def.(type) {
		case physics.PrismaticJoint:
			widest = max(widest, math.Abs(gap.Cross(d.Axis)), outside(d.Limit))
		case physics.WheelJoint:
			widest = max(widest, math.Abs(gap.Cross(d.Axis)), outside(d.Limit))
		case physics.DistanceJoint:
			if d.Limit == (physics.Limit{}) {
				d.Limit = physics.Limit{Min: d.Length, Max: d.Length}
			}
			widest = max(widest, outside(d.Limit))
		case physics.GearJoint:
			widest = max(widest, math.Abs(s.Position)*gap.Len()/2)
		case physics.RackJoint:
			widest = max(widest, math.Abs(s.Position))
		case physics.PulleyJoint:
			widest = max(widest, outside(physics.Limit{Max: d.Length}))
		default:
			widest = max(widest, gap.Len())
		}
	}
	return widest / r.view.scale
}

var anyStep = [...]float64{1.0 / 60, 1.0 / 240, 1.0 / 60, 1.0 / 30, 1.0 / 60, 1.0 / 20, 1.0 / 10}

func TestLawMachinesGainNoEnergy(t *testing.T) {
	eachRig(t, 56, func(t *testing.T, seed uint64, style style) {
		r, step := newRig(t, seed, plainView(), earth()), anyStep[seed%7]
		r.style = style
		r.springs = seed%3 == 0
		r.build(mounting(seed%uint64(mountings)), seed%5 == 0)
		start, least := r.height(), r.height()
		var gain, regain, gap float64
		for range int(20 / step) {
			travel := r.topSpeed() * step
			r.must(r.Step(step))
			// A sweep stops each part on the chord of its path, which on a swing lies up to an eighth of the travel inside.
			height, chord := r.height(), travel/8*float64(min(r.Stats().Sweeps, 1))
			least, gap = min(least, height), max(gap, r.widestGap()-chord)
			gain, regain = max(gain, height-start), max(regain, height-least)
		}
		r.atMost("the height gained", gain, 0.02)
		if !r.springs {
			r.atMost("the height regained", regain, 0.25)
		}
		r.atMost("the widest gap in a joint", gap, 0.1)
	})
}

// With drag, every way of moving loses energy, so whatever still moves is being driven.
func TestLawMachinesComeToRest(t *testing.T) {
	eachRig(t, 40, func(t *testing.T, seed uint64, style style) {
		r, step := newRig(t, seed, plainView(), earth()), anyStep[seed%7]
		r.style = style
		r.springs = seed%3 == 0
		r.build(mounting(seed%uint64(mountings)), false)
		for _, b := range r.parts {
			r.must(r.SetDrag(b, 1, 1))
		}
		for r.must(r.Step(step)); r.Time() < 90 && r.Stats().Awake > 0; {
			r.must(r.Step(step))
		}
		r.wantAsleep(r.parts...)
		stretch := 0.001
		if r.limp { // an iterated joint is a stiff spring, which the doll's weight stretches
			stretch = 0.01
		}
		r.atMost("the widest gap in a joint", r.widestGap(), stretch)
	})
}

func (f fixture) angularMomentum() (total float64) {
	for b := range f.Bodies() {
		m, _ := f.Mass(b)
		s := f.state(b)
		total += m.Mass*s.Pose().Apply(m.Center).Cross(s.Velocity) + m.Inertia*s.Spin
	}
	return total
}

func (r *rig) stir(speed float64) {
	for _, b := range r.parts {
		r.must(r.SetVelocity(b, r.view.way(r.direction().Scale(speed))))
		r.must(r.SetSpin(b, r.view.mirror*r.between(-speed, speed)))
	}
}

func TestLawMachinesKeepMomentum(t *testing.T) {
	eachRig(t, 40, func(t *testing.T, seed uint64, style style) {
		r := newRig(t, seed, plainView(), physics.Config{DisableSleep: true})
		r.style = style
		r.build(adrift, seed%5 == 0)
		r.stir(3)
		momentum, angular, energy, mass := r.momentum(), r.angularMomentum(), r.energy(), r.totalMass()
		r.run(5)
		r.nearVec("momentum", r.momentum(), momentum, 1e-8*mass)
		r.near("angular momentum", r.angularMomentum(), angular, 0.01*mass)
		r.atMost("energy", r.energy(), energy)
	})
}

// Machines are chaotic, so these are compared while they swing, and for a second only.
func TestLawMachinesLookAlikeInEveryView(t *testing.T) {
	eachSeed(t, 40, func(t *testing.T, seed uint64) {
		farTolerance := 0.0
		play := func(w view, withFarBodies bool) (places []vec) {
			r := newRig(t, seed, w, w.earth())
			if withFarBodies {
				r.add(w.body(bodyDef{Position: v(500, 0.001)}), physics.Box(0.002*w.scale, 0.002*w.scale))
				r.add(w.body(bodyDef{Position: v(-900, 50)}), physics.Box(100*w.scale, 100*w.scale))
			}
			r.springs, r.coupled = true, seed%4 == 3
			r.build(hung, false)
			r.run(1)
			farTolerance = 0.02 * float64(num.OneIf(r.iterated))
			for _, b := range r.parts {
				places = append(places, r.placeOf(b))
			}
			return places
		}
		f, want := fixture{t: t}, play(plainView(), false)
		for i, got := range play(drawFor(^seed).view(), false) {
			f.nearVec("a part in another view", got, want[i], 0.02)
		}
		for i, got := range play(plainView(), true) {
			f.nearVec("a part with bodies far away", got, want[i], farTolerance)
		}
	})
}

func TestLawATeleportedPartPullsTheRestAfterIt(t *testing.T) {
	eachRig(t, 40, func(t *testing.T, seed uint64, style style) {
		r, how := newRig(t, seed, plainView(), earth()), []mounting{adrift, dropped, hung}[seed%3]
		r.style = style
		if how == adrift {
			r.must(r.SetGravity(vec{}))
		}
		r.build(how, false)
		r.run(3)
		moved, way := r.parts[r.IntN(len(r.parts))], r.direction().Scale(r.between(30, 50))
		way.Y = math.Abs(way.Y) * float64(num.OneIf(how != dropped))
		target := r.state(moved).Position.Add(way).Add(v(0, 1))
		r.must(r.Teleport(moved, target, r.between(-3, 3)))
		var speed, pace float64
		for range 480 {
			before := r.positions(r.parts)
			r.steps(1)
			speed, pace = max(speed, r.topSpeed()), max(pace, r.furthestFrom(before, r.parts)/dt)
		}
		r.atMost("the top speed", speed, 30)
		r.atMost("the furthest move in a step, over the step", pace, 30+18) // and the speed of mending
		if !r.looped {                                                      // a loop that is turned inside out can jam short of closing
			r.atMost("the widest gap in a joint", r.widestGap(), 0.02)
		}
		if how == adrift {
			r.nearVec("the teleported part", r.state(moved).Position, target, 0.2*way.Len())
		}
	})
}
