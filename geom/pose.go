package geom

// Rot is a rotation, kept as a cosine and a sine so that using it needs no trigonometry.
// The zero value is not a rotation: no turn at all is Rot{Cos: 1}.
type Rot struct{ Cos, Sin float64 }

// Apply returns v rotated by r.
func (r Rot) Apply(v Vec) Vec {
	return Vec{float64(r.Cos*v.X) - float64(r.Sin*v.Y), float64(r.Sin*v.X) + float64(r.Cos*v.Y)}
}

// Unapply returns v rotated by the inverse of r.
func (r Rot) Unapply(v Vec) Vec {
	return Vec{float64(r.Cos*v.X) + float64(r.Sin*v.Y), float64(r.Cos*v.Y) - float64(r.Sin*v.X)}
}

// Mul returns the rotation by the sum of the two angles.
func (r Rot) Mul(s Rot) Rot {
	return Rot{float64(r.Cos*s.Cos) - float64(r.Sin*s.Sin), float64(r.Sin*s.Cos) + float64(r.Cos*s.Sin)}
}

// Relative returns the rotation that leads from r to s.
func (r Rot) Relative(s Rot) Rot {
	return Rot{float64(r.Cos*s.Cos) + float64(r.Sin*s.Sin), float64(r.Cos*s.Sin) - float64(r.Sin*s.Cos)}
}

// Pose places a local frame in an outer one: rotate, then translate.
type Pose struct {
	Position Vec
	Rotation Rot
}

// Apply takes a local point to the outer frame.
func (p Pose) Apply(local Vec) Vec { return p.Rotation.Apply(local).Add(p.Position) }

// Unapply takes a point of the outer frame to the local one.
func (p Pose) Unapply(outer Vec) Vec { return p.Rotation.Unapply(outer.Sub(p.Position)) }

// Relative returns q as seen from p's frame.
func (p Pose) Relative(q Pose) Pose {
	return Pose{p.Unapply(q.Position), p.Rotation.Relative(q.Rotation)}
}
