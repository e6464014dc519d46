package record

// Collider is a shape as the narrow phase sees it in one step, in 96 bytes. Reusing a local manifold reads the first 64.
type Collider struct {
	X, Y             float64 // the centre of mass
	Cos, Sin         float64
	Reach            float64 // from the centre of mass; infinite for a fixed shape
	Margin, Scale    float32 // Margin is beside ContactMargin. Scale is infinite for a fixed shape
	TravelX, TravelY float32
	End              End
	MayHaveSeams     bool // it is fixed, or one of several on its body

	LocalX, LocalY float64 // the centre of mass in the body's frame
	Radius         float64
	First, Count   int32 // its corners in Env.Points
}

const (
	// MaxCorners is the largest core that the Collide kernel takes.
	MaxCorners = 8
	// FeatureReach caps FeatureTolerance for shapes far under their scale, as a share of their reach.
	FeatureReach = 0.01
)

// LocalManifold is a manifold in a form that stays true while the bodies move a little: a plane fixed to one
// body, and up to two points fixed to the other. All is relative to the centres of mass. It is 128 bytes.
type LocalManifold struct {
	X, Y, Cos, Sin   float64 // B in A's frame when the manifold was computed
	NormalX, NormalY float64 // out of the plane, in its body's frame
	Offset           float64 // of the plane along the normal, plus Radius
	Radius           float64 // of the points' shape

	// In their body's frame, on the core of their shape. A lone point is there twice.
	Point1X, Point1Y, Point2X, Point2Y float64
	Feature1, Feature2                 int32
	Count                              int32 // 0 for a blank record
	PlaneOnB                           int32 // 0 or 1

	Friction, Restitution float32
	Reusable              bool
	Restored              bool // only the pose, the features and the count are known
	Hidden                bool // on a seam
	OneWay                bool // either shape is a one-way platform
	Swapped               bool // A is the pair's second shape
	Kind                  Kind
	Hooked                bool // the contact hook has a say about the pair
}

// Verdict is what a kernel of the narrow phase makes of a pair.
type Verdict uint8

// The verdicts.
const (
	Clear    Verdict = iota // the shapes will not meet in this step
	Needed                  // they may
	Glancing                // the plane will stop them, but may not be the one that they meet at
	Stale                   // the bodies have moved too far to reuse the local manifold
)
