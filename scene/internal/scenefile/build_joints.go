package scenefile

import (
	"cmp"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/physics"
)

type namedJoint struct {
	handle physics.Joint
	typ    jointType
}

// JointName returns the name that the file gives a joint, or "".
func (s *Instance) JointName(joint physics.Joint) string {
	if s.jointNames == nil {
		s.jointNames = map[physics.Joint]string{}
		for name, joints := range s.joints { // A joint has one name, so the order does not matter.
			for _, j := range joints {
				s.jointNames[j.handle] = name
			}
		}
	}
	return s.jointNames[joint]
}

// jointEnd returns the one body that a joint's key refers to, and its position.
func (s *Instance) jointEnd(e *jointEntry, key string, ref bodyRef) (physics.Body, *geom.Vec, error) {
	if ref == (bodyRef{}) {
		return physics.Body{}, &geom.Vec{}, nil
	}
	bodies, err := s.findBodies(e.location, key, ref)
	if err != nil {
		return physics.Body{}, nil, err
	}
	if len(bodies) != 1 {
		return physics.Body{}, nil, e.errorf(key, "%d bodies are named %q, want one", len(bodies), excerpt(ref.name))
	}
	state, _ := s.world.State(bodies[0])
	return bodies[0], &state.Position, nil
}

func (s *Instance) addJoint(e *jointEntry) error {
	a, atA, errA := s.jointEnd(e, "a", e.A)
	b, atB, errB := s.jointEnd(e, "b", e.B)
	if err := cmp.Or(errA, errB); err != nil {
		return err
	}
	if a == b {
		return e.errorf("b", `it is the same body as "a"`)
	}
	joint, err := s.world.AddJoint(e.def(a, b, *cmp.Or(e.AnchorA, atA), *cmp.Or(e.Anchor, e.AnchorB, atB)))
	s.joints.add(e.Name, namedJoint{joint, e.Type})
	return err
}

// def lets a spring start switched off, as released files may have it.
func (e springEntry) def() physics.Spring {
	e.Hertz = check.Off(e.Hertz, true)
	return physics.Spring(e)
}

// def does the same for a motor.
func (e motorEntry) def() physics.Motor {
	e.MaxForce = check.Off(e.MaxForce, true)
	return physics.Motor(e)
}

// def takes the anchor on a only for a distance joint, a gear or a pulley.
func (e *jointEntry) def(a, b physics.Body, anchorA, anchor geom.Vec) physics.JointDef {
	spring, limit, motor := e.Spring.def(), physics.Limit(e.Limit), e.Motor.def()
	linear, angular := e.Linear.def(), e.Angular.def()
	switch e.Type {
	case "distance":
		return physics.DistanceJoint{
			A: a, B: b, AnchorA: anchorA, AnchorB: anchor, Length: e.Length, Spring: spring, Bungee: e.Bungee, Limit: limit, Motor: motor,
			Collide: e.Collide, BreakForce: e.BreakForce, BreakTorque: e.BreakTorque, UserData: e.UserData,
		}
	case "revolute":
		return physics.RevoluteJoint{
			A: a, B: b, Anchor: anchor, Offset: e.Offset, Angle: e.Angle, Spring: spring, Target: e.Target, Limit: limit, Motor: motor,
			Collide: e.Collide, BreakForce: e.BreakForce, BreakTorque: e.BreakTorque, UserData: e.UserData,
		}
	case "prismatic", "wheel":
		slider := physics.PrismaticJoint{
			A: a, B: b, Anchor: anchor, Offset: e.Offset, Axis: e.Axis, Angle: e.Angle, Spring: spring, Target: e.Target, Limit: limit, Motor: motor,
			Collide: e.Collide, BreakForce: e.BreakForce, BreakTorque: e.BreakTorque, UserData: e.UserData,
		}
		if e.Type == "wheel" {
			return physics.WheelJoint(slider)
		}
		return slider
	case "weld":
		return physics.WeldJoint{
			A: a, B: b, Anchor: anchor, Offset: e.Offset, Angle: e.Angle, Linear: linear, Angular: angular,
			Collide: e.Collide, BreakForce: e.BreakForce, BreakTorque: e.BreakTorque, UserData: e.UserData,
		}
	case "motor":
		return physics.MotorJoint{
			A: a, B: b, Anchor: anchor, Offset: e.Offset, Angle: e.Angle, Velocity: e.Velocity, MaxForce: check.Off(e.MaxForce, true), Motor: motor,
			Linear: linear, Angular: angular, Target: e.Target,
			Collide: e.Collide, BreakForce: e.BreakForce, BreakTorque: e.BreakTorque, UserData: e.UserData,
		}
	case "mouse":
		return physics.MouseJoint{B: b, Anchor: anchor, Offset: e.Offset, Spring: spring, BreakForce: e.BreakForce, UserData: e.UserData}
	case "gear":
		return physics.GearJoint{
			A: a, B: b, Ratio: e.Ratio, AxleA: anchorA, AxleB: anchor, Lead: e.Lead,
			Collide: e.Collide, BreakForce: e.BreakForce, BreakTorque: e.BreakTorque, UserData: e.UserData,
		}
	case "rack":
		return physics.RackJoint{
			A: a, B: b, Axle: anchor, Axis: e.Axis, Radius: e.Radius, Lead: e.Lead,
			Collide: e.Collide, BreakForce: e.BreakForce, BreakTorque: e.BreakTorque, UserData: e.UserData,
		}
	case "pulley":
		anchorA.X = check.Off(anchorA.X, anchorA == anchor) // a saved world may have both at the origin
		return physics.PulleyJoint{
			A: a, B: b, AnchorA: anchorA, AnchorB: anchor, GroundA: e.GroundA, GroundB: e.GroundB, Ratio: e.Ratio, Length: e.Length,
			Collide: e.Collide, BreakForce: e.BreakForce, UserData: e.UserData,
		}
	case "filter":
		return physics.FilterJoint{A: a, B: b, UserData: e.UserData}
	}
	return nil // which AddJoint refuses
}
