package tuning

// Scale is the length of which a shape's tolerances are shares: its own size, or Config.UnitsPerMeter
// if that is set. So a scene gives the same picture in any units.
type Scale float64

// Margin is the gap below which resting shapes get a constraint.
func (s Scale) Margin() float64 { return float64(ContactMargin * s) }

// Touch is the gap below which shapes begin to touch.
func (s Scale) Touch() float64 { return float64(TouchGap * s) }

// Feature is the difference below which two faces or corners are equally near.
func (s Scale) Feature() float64 { return float64(FeatureTolerance * s) }

// Crack is the widest gap between two pieces of a level that counts as a seam.
func (s Scale) Crack() float64 { return float64(crackWidth * s) }

// Deep is the overlap past which even a bouncing contact is pushed out.
func (s Scale) Deep() float64 { return float64(DeepOverlap * s) }

// HalfMargin is what each of two moving shapes adds to its box: half of the margin, and enough more
// that rounding never hides a pair whose test would pass.
func (s Scale) HalfMargin() float64 { return float64((ContactMargin/2 + FeatureTolerance) * s) }
