package record

// The tolerances that kernels use, as shares of a contact's scale. physics/tuning.go explains the first four.
const (
	ContactMargin    = 0.02
	TouchGap         = 0.005
	FeatureTolerance = 0.0005
	DeepOverlap      = 0.02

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
