package physics

// JointDef describes a joint: a [DistanceJoint], [RevoluteJoint], [PrismaticJoint], [WeldJoint],
// [WheelJoint], [MotorJoint], [MouseJoint], [GearJoint], [RackJoint], [PulleyJoint] or [FilterJoint], by value.
//
// Anchors and axes are in world coordinates, with the bodies where they are now. A zero Body as A is
// the world itself. Positions, angles and speeds are those of B relative to A.
//
// Offset and Angle say where a joint already stands: B's anchor is at Anchor plus Offset, and the
// joint's angle is Angle. Leave them zero to join the bodies as they lie.
type JointDef interface{ isJointDef() }

// Spring is a damped spring. Its stiffness is given as a frequency, so that it suits any mass.
type Spring struct {
	Hertz    float64 // 0 is no spring, and a new joint then needs the rest to be 0 too
	Damping  float64 // as a ratio: 0 rings on, and 1 just does not overshoot
	MaxForce float64 // a torque for an angle; 0 is unlimited
}

// Motor seeks a speed. With a speed of zero it is friction.
type Motor struct {
	Speed    float64 // radians a second for an angle
	MaxForce float64 // a torque for an angle; 0 is no motor, and a new joint then needs a Speed of 0
}

// Limit bounds a position, a length or an angle. Angles may be of any number of turns.
type Limit struct{ Min, Max Optional }

// Between returns a Limit with both bounds.
func Between(low, high float64) Limit { return Limit{Some(low), Some(high)} }

// DistanceJoint acts along the line between two anchors. It is a rigid rod unless it has a spring,
// a limit or a motor. With only Limit.Max it is a rope.
type DistanceJoint struct {
	A, B             Body
	AnchorA, AnchorB Vec
	Length           Optional // of the rod, or of the spring at rest; by default the anchors' distance
	Spring           Spring
	Bungee           bool // the spring pulls and never pushes
	Limit            Limit
	Motor            Motor

	Collide                 bool    // lets A and B collide
	BreakForce, BreakTorque float64 // past either the joint breaks; 0 is never
	UserData                uint64
}

// RevoluteJoint is a hinge.
type RevoluteJoint struct {
	A, B           Body
	Anchor, Offset Vec
	Angle          float64
	Spring         Spring
	Target         float64 // the angle that the spring seeks
	Limit          Limit
	Motor          Motor

	Collide                 bool    // lets A and B collide
	BreakForce, BreakTorque float64 // past either the joint breaks; 0 is never
	UserData                uint64
}

// PrismaticJoint lets B slide along an axis of A, and not turn.
type PrismaticJoint struct {
	A, B           Body
	Anchor, Offset Vec
	Axis           Vec // of any length but zero
	Angle          float64
	Spring         Spring
	Target         float64 // the position that the spring seeks
	Limit          Limit
	Motor          Motor

	Collide                 bool    // lets A and B collide
	BreakForce, BreakTorque float64 // past either the joint breaks; 0 is never
	UserData                uint64
}

// WeldJoint holds two bodies together.
type WeldJoint struct {
	A, B            Body
	Anchor, Offset  Vec
	Angle           float64
	Linear, Angular Spring // each is rigid without one

	Collide                 bool    // lets A and B collide
	BreakForce, BreakTorque float64 // past either the joint breaks; 0 is never
	UserData                uint64
}

// WheelJoint lets a wheel, B, turn freely and slide along an axis of A.
type WheelJoint struct {
	A, B           Body
	Anchor, Offset Vec
	Axis           Vec // of the suspension, of any length but zero
	Angle          float64
	Spring         Spring  // along the axis
	Target         float64 // the position that the spring seeks
	Limit          Limit   // along the axis
	Motor          Motor   // turns the wheel

	Collide                 bool    // lets A and B collide
	BreakForce, BreakTorque float64 // past either the joint breaks; 0 is never
	UserData                uint64
}

// MotorJoint steers B relative to A with bounded forces, so that it still yields to what it hits.
// With only MaxForce and Motor.MaxForce it is friction for a world seen from above.
type MotorJoint struct {
	A, B           Body
	Anchor, Offset Vec
	Angle          float64

	Velocity Vec     // that B's anchor seeks, in world axes
	MaxForce float64 // with which it does; 0 is not at all, and a new joint then needs a Velocity of 0
	Motor    Motor   // turns B

	Linear  Spring // draws B's anchor to A's, which [World.SetTargetPoint] moves
	Angular Spring // draws the angle to Target
	Target  float64

	Collide                 bool    // lets A and B collide
	BreakForce, BreakTorque float64 // past either the joint breaks; 0 is never
	UserData                uint64
}

// MouseJoint drags a point of a body toward a target, which [World.SetTargetPoint] moves.
// It keeps the body awake.
type MouseJoint struct {
	B              Body
	Anchor, Offset Vec    // the target starts at Anchor
	Spring         Spring // with no Hertz: 5, and a Damping of 0.7

	BreakForce float64 // past it the joint breaks; 0 is never
	UserData   uint64
}

// GearJoint makes B turn Ratio times for each turn of A. It does not hold the wheels in place: hinges do that.
type GearJoint struct {
	A, B  Body
	Ratio float64 // negative for wheels that mesh, and positive for a belt or a ring gear; from 1e-4 to 1e4 in size

	// If the axles differ, turns are counted against the line between them, as real teeth count them. That is right on
	// a frame that turns, and for a planet wheel. If they are equal, as by default, turns are counted against the world.
	AxleA, AxleB Vec

	Lead float64 // the angle by which B is already ahead, and which the joint takes back

	Collide                 bool    // lets A and B collide
	BreakForce, BreakTorque float64 // past either the joint breaks; 0 is never
	UserData                uint64
}

// RackJoint is a rack and pinion: B rolls along an axis of A without slipping. Other joints must hold them in place.
type RackJoint struct {
	A, B   Body
	Axle   Vec     // of the pinion, B
	Axis   Vec     // of the rack, of any length but zero
	Radius float64 // of the pinion: positive if it is on the side of Axis.Perp(), as a wheel on a floor along +x with y up
	Lead   float64 // the distance by which B is already ahead, and which the joint takes back

	Collide                 bool    // lets A and B collide
	BreakForce, BreakTorque float64 // past either the joint breaks; 0 is never
	UserData                uint64
}

// PulleyJoint is a rope from A over two points of the world to B. It keeps lengthA + Ratio*lengthB at Length or
// less, where each length is from a ground point to its anchor. So the rope may go slack.
type PulleyJoint struct {
	A, B             Body
	AnchorA, AnchorB Vec
	GroundA, GroundB Vec
	Ratio            float64  // how many times harder B is pulled than A, from 1e-4 to 1e4; 0 means 1
	Length           Optional // by default the rope is just taut

	Collide    bool    // lets A and B collide
	BreakForce float64 // on B; past it the joint breaks; 0 is never
	UserData   uint64
}

// FilterJoint only keeps two bodies from colliding.
type FilterJoint struct {
	A, B     Body
	UserData uint64
}

func (DistanceJoint) isJointDef()  {}
func (RevoluteJoint) isJointDef()  {}
func (PrismaticJoint) isJointDef() {}
func (WeldJoint) isJointDef()      {}
func (WheelJoint) isJointDef()     {}
func (MotorJoint) isJointDef()     {}
func (MouseJoint) isJointDef()     {}
func (GearJoint) isJointDef()      {}
func (RackJoint) isJointDef()      {}
func (PulleyJoint) isJointDef()    {}
func (FilterJoint) isJointDef()    {}
