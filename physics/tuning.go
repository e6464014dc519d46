package physics

import "github.com/jostle/jostle/internal/record"

// These are shares of a shape's scale, which is its size unless Config.UnitsPerMeter is set.
const (
	// contactMargin is the gap below which two resting shapes get a constraint. More costs idle
	// constraints; less lets a jostled body overlap for a step before it is noticed.
	contactMargin = record.ContactMargin
	// touchGap is the gap below which shapes begin to count as touching. They stop at contactMargin.
	touchGap = record.TouchGap
	// featureTolerance is how much better one face must be than another to take over a manifold.
	featureTolerance = record.FeatureTolerance
	// deepOverlap is the overlap past which even a bouncing contact is pushed out.
	deepOverlap = record.DeepOverlap
	// crackWidth is the widest gap, or highest step, between two pieces of a level that counts as a seam.
	crackWidth = 0.0025
)

// These are in metres and seconds. Small shapes get lower speeds: see record.Params.BriskSpeed.
const (
	earthGravity = 10.0

	defaultRestitutionThreshold = 1.0
	defaultHitSpeed             = 1.0
	defaultSleepSpeed           = 0.05

	// wallDepth is the thickness of the walls of Bounds, and their length past an open side.
	wallDepth = 1e9
)

// These have no length in them.
const (
	defaultFriction = 0.6

	// timeToSleep is how many seconds an island must be still.
	timeToSleep = 0.5

	// contactDamping is a contact's damping ratio: far above 1, so that an overlap closes without ringing.
	contactDamping = 13.0
	// hertzPerSubstepRate caps contact stiffness at this share of the substep rate. Above it stacks ring.
	hertzPerSubstepRate = 1.0 / 6
	// anchoredStiffening multiplies the frequency of contacts with static and kinematic bodies.
	anchoredStiffening = 2.0
	// restKicks is the speed, in substeps' worth of gravity, below which a lossy contact stops bouncing.
	restKicks = 1.5

	// sweepReaches caps the travel that contacts anticipate, in multiples of a shape's reach, so that
	// cost does not grow with speed.
	sweepReaches, farSight = 2.0, 8.0
	// swerve is the share of its travel that a shape also looks to every side, in case it is deflected
	// within the step. swerveReach caps that, as a share of its reach.
	swerve      = 0.5
	swerveReach = 0.25
	// seamDepthReach is how deep in a seam a shape can be, as a share of its reach, and still slide on.
	seamDepthReach = 0.25
)

// The division of a step: see pace.go.
const (
	// innerStepFall is the g dt² of an inner step, as a share of the typical body's size: 10 cm at 60 Hz.
	innerStepFall = 1.0 / 36
	maxInnerSteps = 64

	// substepRate is the substeps in a second under gravity. substepSlack lets a step be a little longer
	// than its nominal length without taking another.
	substepRate, substepSlack = 240.0, 0.25
	leastSubsteps             = 4
	maxPlainSubsteps          = 64

	// largeIslandReview is how many steps may pass before the strain in a large island is looked at.
	largeIslandReview = 8
)

// Limits on input. They keep every product in a step finite.
const (
	maxValue    = 1e15
	minValue    = 1e-15
	maxSubsteps = 1024
	maxWorkers  = 1024
	maxCorners  = 2048 // of a polygon: as many as an outline may have
	maxShapes   = 1 << 24
	maxBodies   = 1 << 24
)

// Continuous collision. A shape's girth is the radius of the largest circle inside it.
const (
	// fastGirth is the travel in a step, as a share of its girth, above which a shape is swept.
	fastGirth = 0.5
	// crushedGirth is the depth in a fixed shape, as a share of its girth, above which a slow one is too.
	crushedGirth = 0.25
	// coreGirth is the radius of the core that is kept out of obstacles, as a share of the girth.
	coreGirth = 0.25
	// grazeGirth caps the overlap that a sweep lets pass, otherwise contactMargin, as a share of both girths.
	grazeGirth = 0.25
	// strayGirth is how far a shape may leave its box, as a share of its girth, and still rely on the grid's pairs.
	strayGirth = 0.25
	// sinkGirth is how far a body that an impact has diverted may sink into a dynamic one, as a share of the thinner's girth.
	sinkGirth = 0.5
	// bulkyReaches is how many times larger a dynamic shape must be for another's core to be kept out of it.
	bulkyReaches = 4.0
	// carrierMasses is how many times heavier a body must be to keep its path at an impact, and carrierTurn
	// the most radians through which a free one then takes the other round.
	carrierMasses, carrierTurn = 16.0, 0.1
	// widestSwing is the furthest that turning can move a point of a shape, in reaches.
	widestSwing = 2.0
	// trueNormal is the least cosine between a contact's normal and that of the fast impact that it stands for.
	trueNormal = 0.9995
)

// Joints.
const (
	// jointHertzPerSubstepRate is the stiffness of a rigid joint in a mesh, as a share of the substep rate,
	// and jointDamping its damping ratio. A substep h is stable under any load while (2π hertz h)² < 2.
	jointHertzPerSubstepRate = 0.225
	jointDamping             = 2.0

	defaultMouseHertz   = 5.0
	defaultMouseDamping = 0.7

	maxJoints = 1 << 24
)

// Characters. Lengths are in metres for one whose size is between these two, and otherwise in proportion.
const (
	smallCharacter, largeCharacter = 0.25, 4.0

	// characterSkin is the gap that a character keeps from everything. It passes what would only come
	// within the outer half of that, which is why it never catches on a seam.
	characterSkin = 0.01
	// grazeSkins is how far past its goal, in skins, a move is followed to tell a graze from a hit.
	grazeSkins = 20
	// maxSlides bounds the surfaces that one move follows, and the pushes that undo its overlaps.
	maxSlides = 8
	// oneWayCosine is how squarely a character must meet the solid side of a one-way platform.
	oneWayCosine = 0.7

	defaultSnapDistance = 0.25
)
