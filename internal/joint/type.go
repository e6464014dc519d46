package joint

import "github.com/jostle/jostle/internal/record"

// Type says which definition made a joint. Snapshots hold these numbers, so a new type goes last.
type Type uint8

// The types of joint.
const (
	DistanceType Type = iota
	RevoluteType
	PrismaticType
	WeldType
	WheelType
	MotorType
	MouseType
	FilterType
	GearType
	RackType
	PulleyType
	typeCount
)

// description is all that the engine knows of a type. Every type is one of a few kinds of constraint, each of which
// leaves a position and an angle free. A spring, a limit and a motor can act on either, or it can be locked.
type description struct {
	name string
	kind record.Kind // whose kernels solve it
	// These lock the position and the angle, while no spring, limit or motor acts on them.
	locksPosition, locksAngle bool
	// What its definition can set.
	linear, angular Part
	extras          extra
}

// descriptions never changes.
var descriptions = [typeCount]description{
	DistanceType:  {name: "DistanceJoint", kind: record.Distance, locksPosition: true, linear: allParts, extras: breaks | bungee},
	RevoluteType:  {name: "RevoluteJoint", kind: record.Pivot, locksPosition: true, angular: allParts, extras: breaks},
	PrismaticType: {name: "PrismaticJoint", kind: record.Slider, locksAngle: true, linear: allParts, extras: breaks},
	WeldType: {
		name: "WeldJoint", kind: record.Pivot, locksPosition: true, locksAngle: true,
		linear: SpringPart, angular: SpringPart, extras: breaks,
	},
	WheelType: {name: "WheelJoint", kind: record.Slider, linear: SpringPart | TargetPart | LimitPart, angular: MotorPart, extras: breaks},
	MotorType: {
		name: "MotorJoint", kind: record.Servo,
		linear: SpringPart | motorForcePart, angular: SpringPart | TargetPart | MotorPart, extras: breaks | velocity,
	},
	MouseType:  {name: "MouseJoint", kind: record.Servo, linear: SpringPart, extras: breakForce},
	FilterType: {name: "FilterJoint", kind: noConstraint},
	GearType:   {name: "GearJoint", kind: record.Gear, locksPosition: true, extras: breaks},
	RackType:   {name: "RackJoint", kind: record.Gear, locksPosition: true, extras: breaks},
	PulleyType: {name: "PulleyJoint", kind: record.Pulley, linear: TargetPart, extras: breakForce},
}

// noConstraint is the kind of a joint that the solver never sees.
const noConstraint = record.KindCount

// Part is a set of the fields of a Freedom, with a bit for each number in the order of a snapshot.
type Part uint8

// The parts of a Freedom.
const (
	SpringPart     Part = 7
	TargetPart     Part = 1 << 3
	LimitPart      Part = 3 << 4
	MotorPart      Part = 3 << 6
	motorForcePart Part = 1 << 7 // a motor with no speed of its own
	allParts            = SpringPart | TargetPart | LimitPart | MotorPart
)

func (p Part) has(other Part) bool { return p&other == other }

// extra is a set of the other fields of Settings. Those that are numbers are in the order of a snapshot.
type extra uint8

const (
	velocity    extra = 3
	breakForce  extra = 1 << 2
	breakTorque extra = 1 << 3
	bungee      extra = 1 << 4
	breaks            = breakForce | breakTorque
)

// String returns the name of the type's definition in package physics.
func (t Type) String() string { return descriptions[t].name }

// Slides reports whether B's anchor moves along an axis of A.
func (t Type) Slides() bool { return descriptions[t].kind == record.Slider }

// IsCoupling reports whether it is a gear, a rack or a pulley.
func (t Type) IsCoupling() bool { return t.isGear() || t == PulleyType }

func (t Type) isGear() bool { return descriptions[t].kind == record.Gear }

// HasTargetPoint reports whether A's anchor is only a point to which B's is drawn, so that it can be moved freely.
func (t Type) HasTargetPoint() bool { return descriptions[t].kind == record.Servo }

// FreedomWith returns the position or the angle of some settings, whichever has a part in this type.
// It returns nil if neither does, or both.
func (t Type) FreedomWith(part Part, s *Settings) *Freedom {
	switch linear, angular := descriptions[t].linear.has(part), descriptions[t].angular.has(part); {
	case linear == angular:
		return nil
	case linear:
		return &s.Linear
	}
	return &s.Angular
}

// role is how the solver takes a joint with its present settings.
type role struct {
	kind                      record.Kind
	locksPosition, locksAngle bool
	rigid                     bool // it has a lock, limit or motor that an articulation may solve
	limp                      bool // see record.RigidJoint
	breakable                 bool
}

func (js *Set) roleOf(index Index) role {
	s, d := &js.Settings[index], &descriptions[js.List[index].Type]
	r := role{
		kind: d.kind, locksPosition: d.locksPosition && s.Linear.isFree(), locksAngle: d.locksAngle && s.Angular.isFree(),
		breakable: s.BreakForce > 0 || s.BreakTorque > 0,
	}
	if r.kind == record.Pivot && r.locksPosition && !d.locksAngle && s.Angular.isFree() {
		r.kind = record.Hinge // the same, with less to do
	}
	r.limp = r.kind == record.Pivot && !d.locksAngle && s.Angular.Limit.HasMin && s.Angular.Limit.HasMax && !s.Angular.Motor.drives()
	r.rigid = r.kind == record.Slider || r.kind == record.Pulley || r.locksPosition ||
		r.kind == record.Distance && (s.Linear.Limit != Limit{} || s.Linear.Motor.MaxForce > 0)
	return r
}
