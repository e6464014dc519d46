// Package tuning holds the tolerances, defaults and limits that shape the rigid-body engine's behaviour, each with its
// reason. A constant that serves only one algorithm stands beside it.
package tuning

// These are shares of a shape's scale, which is its size unless Config.UnitsPerMeter is set.
const (
	// ContactMargin is the gap below which two resting shapes get a constraint. More costs idle
	// constraints; less lets a jostled body overlap for a step before it is noticed.
	ContactMargin = 0.02
	// TouchGap is the gap below which shapes begin to count as touching. They stop at ContactMargin.
	TouchGap = 0.005
	// FeatureTolerance is how much better one face must be than another to take over a manifold.
	FeatureTolerance = 0.0005
	// DeepOverlap is the overlap past which even a bouncing contact is pushed out.
	DeepOverlap = 0.02
	// crackWidth is the widest gap, or highest step, between two pieces of a level that counts as a seam.
	crackWidth = 0.0025

	// ReuseDistance is how far two shapes may move, one relative to the other, before their manifold
	// is computed again (Box2D's contact recycling). It is the most that a lever arm can be off by.
	// ReuseReach caps it, as a share of the smaller shape's reach.
	ReuseDistance = 0.02
	ReuseReach    = 0.05
)

// Speeds in scales a second. Each gives way to the speed of a fall through half a scale, if that is more.
const (
	// PushSizes is the most at which a contact undoes an overlap.
	PushSizes = 3.0
	// BriskSizes is to a small shape what a metre a second is to an ordinary one.
	BriskSizes = 10.0
)

// A contact bounces only while its load is under NegligibleLoad of the impulse that would stop it, and its
// speed could undo its overlap in SubstepsToPart.
const (
	NegligibleLoad = 0.1
	SubstepsToPart = 4
)

// ImpactSlack is the gap, as a share of the scale, within which a point joins an impact beside it.
const ImpactSlack = 0.002

// These are in metres and seconds. Small shapes get lower speeds: see record.Params.BriskSpeed.
const (
	EarthGravity = 10.0

	DefaultRestitutionThreshold = 1.0
	DefaultHitSpeed             = 1.0
	DefaultSleepSpeed           = 0.05

	// WallDepth is the thickness of the walls of Bounds, and their length past an open side.
	WallDepth = 1e9
)

// These have no length in them.
const (
	DefaultFriction = 0.6

	// TimeToSleep is how many seconds an island must be still.
	TimeToSleep = 0.5

	// ContactDamping is a contact's damping ratio: far above 1, so that an overlap closes without ringing.
	ContactDamping = 13.0
	// HertzPerSubstepRate caps contact stiffness at this share of the substep rate. Above it stacks ring.
	HertzPerSubstepRate = 1.0 / 6
	// AnchoredStiffening multiplies the frequency of contacts with static and kinematic bodies.
	AnchoredStiffening = 2.0
	// RestKicks is the speed, in substeps' worth of gravity, below which a lossy contact stops bouncing.
	RestKicks = 1.5

	// LookAheadReaches caps the travel that contacts anticipate, in multiples of a shape's reach, so that
	// cost does not grow with speed.
	LookAheadReaches = 2.0
	FarLookAhead     = 8.0
	// Swerve is the share of its travel that a shape also looks to every side, in case it is deflected
	// within the step. SwerveReach caps that, as a share of its reach.
	Swerve      = 0.5
	SwerveReach = 0.25
	// SeamDepthReach is how deep in a seam a shape can be, as a share of its reach, and still slide on.
	SeamDepthReach = 0.25
)

// The division of a step: see physics/pace.go.
const (
	// InnerStepFall is the g dt² of an inner step, as a share of the typical body's size: 10 cm at 60 Hz.
	InnerStepFall = 1.0 / 36
	MaxInnerSteps = 64
	// BodiesPerPressedContact is how many awake bodies there may be to a contact, for fields and applied forces to count as gravity does.
	BodiesPerPressedContact = 8

	// SubstepRate is the substeps in a second under gravity. SubstepSlack lets a step be a little longer
	// than its nominal length without taking another.
	SubstepRate      = 240.0
	SubstepSlack     = 0.25
	LeastSubsteps    = 4
	MaxPlainSubsteps = 64

	// LargeIslandReview is how many steps may pass before the strain in a large island is looked at.
	LargeIslandReview = 8
)

// Pair forces.
const (
	// PairStepRadians is the most of a pair's vibration that an inner step covers, so a collision takes 16 of them.
	// For Lennard-Jones that is 0.0066 in reduced units.
	PairStepRadians = 0.2
	// CohesionStiffnessShare is how much of cohesion's slope counts. It makes nothing vibrate, so a longer step will do.
	CohesionStiffnessShare = 1.0 / 16
	// MaxPairSteps is the most inner steps that pair forces ask for.
	MaxPairSteps = 1024
	// LennardJonesCore is the distance, in σ, within which the force is constant. The energy there is 1,750 ε.
	LennardJonesCore = 0.6
)

// Limits on input. They keep every product in a step finite.
const (
	MaxValue = 1e15
	// MaxStateSize bounds the sum of a body's numbers in a snapshot, far above what valid calls can lead to.
	MaxStateSize = 1e40
	// QueryRange is how far from the origin a query reaches at most, so that its sums stay finite.
	QueryRange  = 1e30
	MinValue    = 1e-15
	MaxSubsteps = 1024
	MaxWorkers  = 1024
	MaxCorners  = 2048 // of a polygon: as many as an outline may have
	MaxShapes   = 1 << 24
	MaxBodies   = 1 << 24
	MaxJoints   = 1 << 24
	MinDt       = 1e-12
	MaxDt       = 1e6
	MinMass     = 1e-18 // within which impulses fit the solver's single-precision records
	MaxMass     = 1e18
	MinInertia  = 1e-30
	MaxInertia  = 1e30
)

// Continuous collision. A shape's inradius is the radius of the largest circle inside it.
const (
	// FastTravel is the travel in a step, as a share of its inradius, above which a shape is swept.
	FastTravel = 0.5
	// CrushedDepth is the depth in a fixed shape, as a share of its inradius, above which a slow one is too.
	CrushedDepth = 0.25
	// CoreRadius is the radius of the core that is kept out of obstacles, as a share of the inradius.
	CoreRadius = 0.25
	// GrazeDepth caps the overlap that a sweep lets pass, otherwise ContactMargin, as a share of both inradii.
	GrazeDepth = 0.25
	// EscapeTravel is how far a shape may leave its box, as a share of its inradius, and still rely on the grid's pairs.
	EscapeTravel = 0.25
	// SinkDepth is how far a body that an impact has diverted may sink into a dynamic one, as a share of the thinner's inradius.
	SinkDepth = 0.5
	// BulkyReaches is how many times larger a dynamic shape must be for another's core to be kept out of it.
	BulkyReaches = 4.0
	// CarrierMasses is how many times heavier a body must be to keep its path at an impact, and CarrierTurn
	// the most radians through which a free one then takes the other round.
	CarrierMasses = 16.0
	CarrierTurn   = 0.1
	// WidestSwing is the furthest that turning can move a point of a shape, in reaches.
	WidestSwing = 2.0
	// TrueNormal is the least cosine between a contact's normal and that of the fast impact that it stands for.
	TrueNormal = 0.9995
)

// Joints.
const (
	// JointHertzPerSubstepRate is the stiffness of a rigid joint in a mesh, as a share of the substep rate,
	// and JointDamping its damping ratio. A substep h is stable under any load while (2π hertz h)² < 2.
	JointHertzPerSubstepRate = 0.225
	JointDamping             = 2.0

	DefaultMouseHertz   = 5.0
	DefaultMouseDamping = 0.7
)

// Characters. Lengths are in metres for one whose size is between these two, and otherwise in proportion.
const (
	SmallCharacter = 0.25
	LargeCharacter = 4.0

	// CharacterSkin is the gap that a character keeps from everything. It passes what would only come
	// within the outer half of that, which is why it never catches on a seam.
	CharacterSkin = 0.01
	// GrazeSkins is how far past its goal, in skins, a move is followed to tell a graze from a hit.
	GrazeSkins = 20
	// MaxSlides bounds the surfaces that one move follows, and the pushes that undo its overlaps.
	MaxSlides = 8
	// OneWayCosine is how squarely a character must meet the solid side of a one-way platform.
	OneWayCosine = 0.7

	DefaultSnapDistance = 0.25

	// LightShare is the share of a character's mass under which a loose body is too light to carry or shove it.
	LightShare = 0.25

	// SupportSizes is how far below, in its sizes, a character on something light looks for what carries them both.
	SupportSizes = 4

	// MaxLoad is the most that a character weighs on a body, in that body's weights: more would press it into the
	// floor. MaxLitterLoad is for one narrower than the character, which would shoot out from under it.
	MaxLoad       = 100.0
	MaxLitterLoad = 4.0

	// A kinematic body's motion is followed in at most MaxShoves parts, each of ShoveSizes of a character's size.
	ShoveSizes = 0.25
	MaxShoves  = 256

	// TouchSkins is the gap, in skins, at which a character ceases to touch what it has met.
	TouchSkins = 2
)

// Seams and one-way platforms.
const (
	// MaxSiblings bounds the search for a neighbouring piece among a moving body's own shapes, in each direction.
	MaxSiblings = 1024
	// MaxNearPieces and MaxMeetingPieces bound it in a heap: among the fixed shapes near a point, and among any that meet there.
	MaxNearPieces    = 1024
	MaxMeetingPieces = 32
	// MinUpward is the least cosine between a one-way platform's up and the normal of a contact that it keeps.
	MinUpward = 0.1
)

// MaxRatio is the largest ratio of a gear or a pulley, and its inverse the least.
const MaxRatio = 1e4
