package store

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/narrowphase"
)

// Path is a shape's motion through the step just solved, taken as steady from its first pose to its last.
type Path struct {
	narrowphase.Sweep
	Last   geom.Rot
	Convex geom.Convex
	Shape  ShapeIndex
	Proxy  *Proxy // nil if the shape is fixed
}

// Travel returns how far the centre of mass moves.
func (p *Path) Travel() geom.Vec { return p.To.Sub(p.From) }

func (p *Path) Shift(by geom.Vec) { p.From, p.To = p.From.Add(by), p.To.Add(by) }

func (p *Path) Start() geom.Pose { return p.poseWith(p.From, p.Rotation) }

func (p *Path) End() geom.Pose { return p.poseWith(p.To, p.Last) }

func (p *Path) poseWith(center geom.Vec, rotation geom.Rot) geom.Pose {
	return geom.Pose{Position: center.Sub(rotation.Apply(p.LocalCenter)), Rotation: rotation}
}

func (p *Path) SweptCircle() SweptCircle {
	middle := measure.Center(&p.Convex)
	bulge := float64(middle.Sub(p.LocalCenter).Len() * num.Smaller(p.Turn*p.Turn/8, 2)) // of an arc from its chord
	return SweptCircle{p.Start().Apply(middle), p.End().Apply(middle), measure.Reach(&p.Convex, middle) + bulge}
}

// Avoids reports whether a corridor stays outside one of the shape's sides, which is a cheap proof of a miss.
func (p *Path) Avoids(c SweptCircle) bool {
	if len(p.Convex.Points) < 2 {
		return false
	}
	from, to, clearance := p.Start().Unapply(c.From), p.End().Unapply(c.To), c.Radius+p.Convex.Radius
	if p.Turn != 0 { // a turning frame sees the corridor curve
		first, last, turn := c.From.Sub(p.From), c.To.Sub(p.To), math.Abs(p.Turn)
		furthest := math.Sqrt(num.Larger(first.LenSq(), last.LenSq()))
		clearance += float64(turn * (float64(turn*furthest) + float64(2*last.Sub(first).Len())) / 8)
	}
	for i, normal := range p.Convex.Normals {
		if corner := p.Convex.Points[i]; normal.Dot(from.Sub(corner)) > clearance && normal.Dot(to.Sub(corner)) > clearance {
			return true
		}
	}
	return false
}

func (st *Store) MovingPath(p *Proxy) Path {
	last := st.Rotation(p.Row)
	sweep := narrowphase.Sweep{LocalCenter: st.BodyAt(p.Row).Center, From: p.Center, To: st.Center(p.Row), Rotation: last}
	if turn := st.Env.Turn[p.Row]; turn != 0 && p.Flags&Round == 0 {
		sweep.Rotation, sweep.Turn = last.Mul(geom.Rotation(-turn)), turn
	}
	return Path{sweep, last, st.Convex(&st.Shapes[p.Shape]), p.Shape, p}
}

func (st *Store) FixedPath(s ShapeIndex) Path {
	pose := st.Pose(st.Row(st.Shapes[s].Body))
	sweep := narrowphase.Sweep{From: pose.Position, To: pose.Position, Rotation: pose.Rotation}
	return Path{sweep, pose.Rotation, st.Convex(&st.Shapes[s]), s, nil}
}

// BendOf returns a body's acceleration times the square of the step, if gravity can account for it. Any
// more came from an impact at some unknown time, and the path is then taken as straight.
func (st *Store) BendOf(p *Proxy) geom.Vec {
	const precision = 1e-6 // of a proxy's travel
	dt := st.Env.Dt
	if st.Env.Gravity == 0 || p.Flags&OnKinematic != 0 {
		return geom.Vec{}
	}
	last := st.Velocity(p.Row).Scale(dt)
	bend := num.Wide(float32(last.X), float32(last.Y)).Sub(p.Travel())
	most := float64(st.Env.Gravity*math.Abs(st.Env.GravityScale[p.Row])*dt*dt*(1+precision)) + float64(precision*(math.Abs(last.X)+math.Abs(last.Y)))
	if bend.LenSq() > most*most {
		return geom.Vec{}
	}
	return bend
}

// SagOf bounds how far a bend takes a path from its chord.
func SagOf(bend geom.Vec) float64 { return float64((math.Abs(bend.X) + math.Abs(bend.Y)) / 8) }

// CurvedPath is MovingPath with the bend of a fall.
func (st *Store) CurvedPath(p *Proxy) Path {
	curved := st.MovingPath(p)
	curved.Bend = st.BendOf(p)
	return curved
}

// WrappedPath is a shape's path, moved to end between the periodic sides.
func (st *Store) WrappedPath(p *Proxy) Path {
	moving := st.MovingPath(p)
	if to := moving.To; st.IsPeriodic() {
		to = st.Wrapped(to)
		moving.From, moving.To = moving.From.Add(to.Sub(moving.To)), to
	}
	return moving
}

// SweptCircle holds a shape all along its path: a circle whose centre moves straight.
type SweptCircle struct {
	From, To geom.Vec
	Radius   float64
}

func (c SweptCircle) HalfSize() geom.Vec { return geom.V(c.Radius, c.Radius) }

func (c SweptCircle) Bounds() geom.AABB {
	low, high := geom.V(num.Smaller(c.From.X, c.To.X), num.Smaller(c.From.Y, c.To.Y)), geom.V(num.Larger(c.From.X, c.To.X), num.Larger(c.From.Y, c.To.Y))
	return geom.AABB{Min: low, Max: high}.Grow(c.Radius)
}

// Misses reports whether two corridors' circles stay apart.
func (c SweptCircle) Misses(other SweptCircle) bool {
	offset, radii := other.From.Sub(c.From), c.Radius+other.Radius
	travel := other.To.Sub(c.To).Sub(offset)
	if closing := -offset.Dot(travel); closing > 0 {
		offset = offset.AddScaled(travel, num.Smaller(closing/travel.LenSq(), 1))
	}
	return offset.LenSq() > radii*radii
}

// RoughSweptCircle is wider than path.corridor on a compound body, but reads only the proxy.
func (st *Store) RoughSweptCircle(p *Proxy) SweptCircle {
	return SweptCircle{p.Center, st.Center(p.Row), p.Reach}
}
