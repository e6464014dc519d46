package golden

import (
	"reflect"

	"github.com/jostle/jostle/physics"
)

// joints loads every type of joint, with springs, motors and limits, beside a chain that needs bracing.
var joints = scene{name: "joints", config: physics.Config{Gravity: down}, build: buildJoints, play: playJoints}

func (r *run) join(def physics.JointDef) physics.Joint {
	r.t.Helper()
	return made[physics.Joint](r)(r.AddJoint(def))
}

func buildJoints(r *run) {
	spring, motor, travel := physics.Spring{Hertz: 2, Damping: 0.2}, physics.Motor{Speed: 1, MaxForce: 8}, physics.Between(-0.3, 0.4)
	for i, joint := range []func(a, b physics.Body, at physics.Vec) physics.JointDef{
		func(a, b physics.Body, at physics.Vec) physics.JointDef {
			return physics.DistanceJoint{A: a, B: b, AnchorA: at, AnchorB: at.Add(v(0.8, 0.1))}
		},
		func(a, b physics.Body, at physics.Vec) physics.JointDef {
			return physics.DistanceJoint{A: a, B: b, AnchorA: at, AnchorB: at.Add(v(1, 0)), Spring: spring, Motor: motor, Limit: physics.Between(0.5, 1.1)}
		},
		func(a, b physics.Body, at physics.Vec) physics.JointDef {
			return physics.RevoluteJoint{A: a, B: b, Anchor: at, Spring: spring, Target: 0.5, Motor: motor, Limit: travel}
		},
		func(a, b physics.Body, at physics.Vec) physics.JointDef {
			return physics.PrismaticJoint{A: a, B: b, Anchor: at, Axis: v(2, 1), Spring: spring, Motor: motor, Limit: travel}
		},
		func(a, b physics.Body, at physics.Vec) physics.JointDef {
			return physics.WeldJoint{A: a, B: b, Anchor: at}
		},
		func(a, b physics.Body, at physics.Vec) physics.JointDef {
			return physics.WeldJoint{A: a, B: b, Anchor: at, Linear: spring, Angular: spring}
		},
		func(a, b physics.Body, at physics.Vec) physics.JointDef {
			return physics.WheelJoint{A: a, B: b, Anchor: at.Add(v(1, 0)), Axis: v(0.1, 1), Spring: spring, Motor: motor, Limit: travel}
		},
		func(a, b physics.Body, at physics.Vec) physics.JointDef {
			return physics.MotorJoint{A: a, B: b, Anchor: at, Velocity: v(0.2, 0), MaxForce: 5, Motor: motor, Linear: spring, Angular: spring}
		},
		func(_, b physics.Body, at physics.Vec) physics.JointDef {
			return physics.MouseJoint{B: b, Anchor: at.Add(v(1.2, 0.1))}
		},
	} {
		// Each holds a box to the end of a swinging arm.
		at := v(float64(6*i), 0)
		arm := r.add(physics.BodyDef{Position: at.Add(v(-0.5, 0))}, physics.Box(1, 0.3))
		r.join(physics.RevoluteJoint{B: arm, Anchor: at.Add(v(-1, 0))})
		r.join(joint(arm, r.add(physics.BodyDef{Position: at.Add(v(1, 0)), NeverSleep: true}, physics.Box(0.6, 0.6)), at))
	}

	var link physics.Body
	for i := range 12 {
		at := lattice(i, 12, v(0, 20), 0.5)
		next := r.add(physics.BodyDef{Position: at.Add(v(0.25, 0)), Mass: float64(1 + i/11*200)}, physics.Capsule(v(-0.2, 0), v(0.2, 0), 0.05))
		r.join(physics.RevoluteJoint{A: link, B: next, Anchor: at})
		link = next
	}
}

func playJoints(r *run) {
	at := v(float64(r.Time()*10), -20)
	trapdoor := r.add(physics.BodyDef{Kind: physics.Static, Position: at}, physics.Box(2, 0.2))
	crate := r.add(physics.BodyDef{Position: at.Add(v(0, 0.7))}, physics.Box(1, 1))
	r.join(physics.FilterJoint{A: trapdoor, B: crate})
	load := r.add(physics.BodyDef{Position: at.Add(v(1, -10))}, physics.Box(1, 1))
	r.join(physics.RevoluteJoint{B: load, Anchor: at.Add(v(0, -10)), BreakForce: 15})

	for range 60 {
		r.shows("a joint breaking", len(r.step().Broken) > 0)
		loaded := map[string]bool{}
		for joint := range r.Joints() {
			state, _ := r.JointState(joint)
			def, _ := r.JointDef(joint)
			if note(r, state).Force.Len() > 1 {
				loaded[reflect.TypeOf(def).Name()] = true
			}
		}
		for _, kind := range []string{"Distance", "Revolute", "Prismatic", "Weld", "Wheel", "Motor", "Mouse"} {
			r.shows("a force in a "+kind+"Joint", loaded[kind+"Joint"])
		}
		r.shows("a fall through a FilterJoint", r.state(crate).Position.Y < at.Y-1)
	}
}
