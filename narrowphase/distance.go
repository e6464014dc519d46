package narrowphase

import "github.com/jostle/jostle/geom"

// Gap is the shortest way between two surfaces, in A's frame.
type Gap struct {
	// OnA and OnB are on the two surfaces. Normal is a unit vector from A toward B, and OnB is
	// OnA + Distance*Normal.
	OnA, OnB, Normal geom.Vec
	// Distance is negative when the shapes overlap. Its size is then the least move that parts them.
	Distance float64
}

// Distance returns the exact gap between a and b, in time linear in their vertices.
func Distance(a, b *geom.Convex, bInA geom.Pose) Gap {
	m := Collide(a, b, bInA, 0)
	p := &m.Points[0]
	if m.Count == 2 && m.Points[1].Separation < p.Separation {
		p = &m.Points[1]
	}
	return Gap{p.OnA, p.OnB, m.Normal, p.Separation}
}
