package narrowphase

import (
	"math"

	"github.com/jostle/jostle/geom"
)

// Sweep is a body's steady motion over the times 0 to 1.
type Sweep struct {
	// LocalCenter is the centre of mass in the body's frame. It moves From one place To another.
	LocalCenter, From, To geom.Vec
	// Rotation is the body's at time 0. It then turns by Turn radians, which may be many revolutions.
	Rotation geom.Rot
	Turn     float64
	// Bend is the centre's acceleration, such as gravity times the square of the duration. It makes
	// the path a parabola with the same ends. Zero is a straight path.
	Bend geom.Vec
}

// center returns the place of the centre of mass at time t.
func (s *Sweep) center(t float64) geom.Vec {
	return s.From.AddScaled(s.To.Sub(s.From).AddScaled(s.Bend, float64((t-1)/2)), t)
}

// At returns the pose of the body's frame at time t.
func (s Sweep) At(t float64) geom.Pose {
	rotation := s.Rotation
	if s.Turn != 0 {
		rotation = rotation.Mul(geom.Rotation(float64(s.Turn * t)))
	}
	return geom.Pose{Position: s.center(t).Sub(rotation.Apply(s.LocalCenter)), Rotation: rotation}
}

// TimeOfImpact returns the first time at which the [Distance] between two moving shapes falls to
// target, which may be slightly negative. The hit is on A, in the world's frame, and the distance
// then is between target and target+tolerance. Shapes that start at or below target hit at time 0.
//
// It never steps past an impact. If it has not settled the matter in 64 steps, which takes a long
// graze by spinning shapes, it reports a hit at the time up to which it has shown them to be clear.
func TimeOfImpact(a, b *geom.Convex, sweepA, sweepB Sweep, target, tolerance float64) (Hit, bool) {
	if len(a.Points) == 0 || len(b.Points) == 0 {
		return Hit{}, false
	}
	// Work about A's start, so that a pair far from the origin keeps its precision.
	origin := sweepA.From
	moverA, moverB := newMover(a, sweepA, origin), newMover(b, sweepB, origin)
	scale := moverA.reach + moverB.reach + moverA.travel.Len() + moverB.travel.Len() + moverB.sweep.From.Len()
	slack := float64(rounding * scale)
	tolerance = max(tolerance, slack)
	coreTarget := target + a.Radius + b.Radius

	// This is Mirtich's conservative advancement, with bounds of second order.
	var hit Hit
	for step := 0; ; step++ {
		moverA.moveTo(hit.Fraction)
		moverB.moveTo(hit.Fraction)
		gap := Distance(a, b, moverA.pose.Relative(moverB.pose))
		hit.Point = moverA.pose.Apply(gap.OnA).Add(origin)
		// Sharp shapes that touch exactly have no one normal, so the normal of the approach stands.
		room := gap.Distance - target
		if step == 0 || room > tolerance || math.Abs(gap.Distance+a.Radius+b.Radius) > slack {
			hit.Normal = moverA.pose.Rotation.Apply(gap.Normal)
		}
		if room <= 0 || (step > 0 && room <= tolerance) || step == maxAdvances {
			return hit, true
		}
		hit.Fraction += safeTime(&moverA, &moverB, hit.Normal, room, coreTarget)
		if !(hit.Fraction <= 1) {
			return Hit{}, false
		}
	}
}

// mover is a shape part of the way through its sweep.
type mover struct {
	shape  *geom.Convex
	sweep  Sweep
	travel geom.Vec // the present velocity of its centre
	reach  float64  // of the core from the centre of mass
	center geom.Vec
	pose   geom.Pose
}

func newMover(shape *geom.Convex, sweep Sweep, origin geom.Vec) mover {
	sweep.From, sweep.To = sweep.From.Sub(origin), sweep.To.Sub(origin)
	return mover{shape: shape, sweep: sweep, travel: sweep.To.Sub(sweep.From), reach: reach(shape, sweep.LocalCenter)}
}

func (m *mover) moveTo(t float64) {
	m.center, m.pose = m.sweep.center(t), m.sweep.At(t)
	m.travel = m.sweep.To.Sub(m.sweep.From).AddScaled(m.sweep.Bend, t-0.5)
}

// safeTime returns a time for which the cores surely stay coreTarget apart. They have room to spare
// now, along normal. The gap along any axis is a lower bound on the distance, so it takes the best
// of three axes: the normal held still, turning with A, and turning with B.
func safeTime(a, b *mover, normal geom.Vec, room, coreTarget float64) float64 {
	rate, pull := normal.Dot(b.travel.Sub(a.travel)), max(normal.Dot(a.sweep.Bend.Sub(b.sweep.Bend)), 0)
	spin := float64(math.Abs(a.sweep.Turn)*a.reach) + float64(math.Abs(b.sweep.Turn)*b.reach)
	steady := timeToFall(room, rate-spin, pull)
	if spin == 0 || steady > 1 {
		return steady
	}
	betweenOrbits := normal.Dot(b.center.Sub(a.center)) - a.reach - b.reach - coreTarget
	return max(steady, timeToFall(betweenOrbits, rate, pull),
		timeAbove(a, b, normal, coreTarget), timeAbove(b, a, normal.Neg(), coreTarget))
}

// timeAbove returns a time for which every vertex of other stays coreTarget above the line that
// supports base's core in the direction up and is carried along with base.
func timeAbove(base, other *mover, up geom.Vec, coreTarget float64) float64 {
	localUp := base.pose.Rotation.Unapply(up)
	top, _ := lowest(base.shape.Points, localUp.Neg())
	floor := localUp.Dot(base.shape.Points[top].Sub(base.sweep.LocalCenter)) + coreTarget

	// The height of other's centre, its rate of change, and a bound on the change in that rate.
	offset, velocity, turn := other.center.Sub(base.center), other.travel.Sub(base.travel), base.sweep.Turn
	bend := other.sweep.Bend.Sub(base.sweep.Bend).Len()
	farthest := max(offset.Len(), other.sweep.To.Sub(base.sweep.To).Len()) + float64(bend/8)
	height := up.Dot(offset) - floor
	rate := up.Dot(velocity) + float64(turn*up.Cross(offset))
	pull := float64(turn*turn*farthest) + float64(2*math.Abs(turn)*(velocity.Len()+bend)) + bend

	spin := other.sweep.Turn - turn
	up = other.pose.Rotation.Unapply(up)
	safe := math.Inf(1)
	for _, p := range other.shape.Points {
		arm := p.Sub(other.sweep.LocalCenter)
		length := arm.Len()
		vertex := timeToFall(height+up.Dot(arm), rate+float64(spin*arm.Cross(up)), pull+float64(spin*spin*length))
		// However fast it spins, a vertex is never lower than the bottom of its orbit.
		safe = min(safe, max(vertex, timeToFall(height-length, rate, pull)))
	}
	return safe
}

// timeToFall returns when height + rate·t - pull·t²/2 first reaches zero. Pull is not negative.
func timeToFall(height, rate, pull float64) float64 {
	if height <= 0 {
		return 0
	}
	root := math.Sqrt(float64(rate*rate) + float64(2*pull*height))
	switch {
	case rate < 0:
		return 2 * height / (root - rate)
	case pull == 0:
		return math.Inf(1)
	}
	return (root + rate) / pull
}
