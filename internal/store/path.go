package store

import (
	"math"

	"github.com/jostle/jostle/geom"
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

// Shift moves the whole path.
func (p *Path) Shift(by geom.Vec) { p.From, p.To = p.From.Add(by), p.To.Add(by) }

// Start returns the pose of the body's frame as the step began.
func (p *Path) Start() geom.Pose { return p.poseWith(p.From, p.Rotation) }

// End returns the pose of the body's frame as the step ends.
func (p *Path) End() geom.Pose { return p.poseWith(p.To, p.Last) }

func (p *Path) poseWith(center geom.Vec, rotation geom.Rot) geom.Pose {
	return geom.Pose{Position: center.Sub(rotation.Apply(p.LocalCenter)), Rotation: rotation}
}

// MovingPath returns the straight path of an awake shape. It must follow the solve.
func (st *Store) MovingPath(p *Proxy) Path {
	last := st.Rotation(p.Row)
	sweep := narrowphase.Sweep{LocalCenter: st.BodyAt(p.Row).Center, From: p.Center, To: st.Center(p.Row), Rotation: last}
	if turn := st.Env.Turn[p.Row]; turn != 0 && p.Flags&Round == 0 {
		sweep.Rotation, sweep.Turn = last.Mul(geom.Rotation(-turn)), turn
	}
	return Path{sweep, last, st.Convex(&st.Shapes[p.Shape]), p.Shape, p}
}

// FixedPath returns the path of a shape that stays where it is.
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
