package fluid

import "math"

// The fluid is calm while it goes nowhere. Speed would not tell that: a particle that is pressed into a groove can rattle on the
// spot for ever, and a slow creep can go far.

// mark is a position in sixteenths of a spacing, modulo 16 spacings. That tells how far a particle has strayed, in two bytes.
type mark [2]uint8

const ticksPerSpacing = 16

func (f *Fluid) markOf(particle int) mark {
	p := f.position(particle).Scale(ticksPerSpacing / f.spacing)
	return mark{uint8(nearestWhole(p.X)), uint8(nearestWhole(p.Y))}
}

// strayedSq returns the square of a particle's distance from its mark, in spacings.
func (f *Fluid) strayedSq(particle int) float64 {
	now, then := f.markOf(particle), f.marks[particle]
	x, y := int(int8(now[0]-then[0])), int(int8(now[1]-then[1]))
	return float64(x*x+y*y) / (ticksPerSpacing * ticksPerSpacing)
}

// rest is what the fluid's sleep depends on. It sleeps as a whole.
type rest struct {
	seconds      float64 // for which it has been calm
	patience     float64 // the seconds of calm that come before sleep
	asleep       bool
	surroundings uint64 // a hash of all that could disturb it
	loads        []load // of the last step for which it was awake, by the index of the body
}

func (r *rest) isSettled() bool { return r.seconds >= r.patience }

// choosePatience allows for the fluid's slowest motions. A long wave stands still at its turning points, so calm must last a quarter of its
// period. A thick liquid that is out of level by a spacing must have time to creep by some share of one.
func (f *Fluid) choosePatience(depth, gravity float64) {
	patience := leastPatience
	if gravity > 0 {
		length := float64(f.survey.play.count) * f.spacing * f.spacing / depth
		patience = max(patience, length/(2*math.Sqrt(gravity*depth)))
		for i := range f.liquids {
			patience = max(patience, creepTime*f.liquids[i].Viscosity/(gravity*f.spacing))
		}
	}
	f.rest.patience = min(patience, mostPatience)
}

// Wake wakes the fluid, and restarts its time to sleep. A change to its particles, to gravity, to a field or to a shape
// that it touches does so too.
func (f *Fluid) Wake() { f.rest.seconds, f.rest.asleep, f.survey.isCurrent = 0, false, false }

// sleeps reports whether the fluid sleeps through a step. Bodies in a calm fluid fall asleep first, and then it does.
func (f *Fluid) sleeps(dt float64) bool {
	r, still := &f.rest, true
	for i := range f.solids.bodies {
		b := &f.solids.bodies[i]
		still = still && !(b.awake && (b.invMass > 0 || b.fastest() > 0))
	}
	f.timeCalm(dt)
	if !r.isSettled() || !still {
		r.asleep = false
		return false
	}
	surroundings := f.hashSurroundings()
	if r.asleep && surroundings != r.surroundings {
		r.seconds, r.asleep = 0, false
		return false
	}
	if !r.asleep {
		clear(f.columns.VX)
		clear(f.columns.VY)
		f.survey.isCurrent = false
		f.findSolids(dt) // since at rest it reaches fewer shapes
		surroundings = f.hashSurroundings()
	}
	r.seconds, r.asleep, r.surroundings = r.patience, true, surroundings
	return true
}

// timeCalm adds a step to the time for which the fluid has been calm, or starts that time again.
func (f *Fluid) timeCalm(dt float64) {
	r, play, fastest := &f.rest, &f.survey.play, restlessSpeed*f.spacing
	count := float64(play.count)
	isSlow := play.speedsSq < count*fastest*fastest && !f.world.Config().DisableSleep
	for i := range f.solids.bodies {
		isSlow = isSlow && f.solids.bodies[i].fastest() < restlessBodySpeed*f.spacing
	}
	allowed := meanStray + float64(meanDrift*r.seconds/r.patience)
	hasStayed := r.seconds > 0 && play.straysSq < count*allowed*allowed && play.furthestSq < mostStray*mostStray
	down := f.world.Config().Gravity.Unit()
	for i := range r.loads {
		moved := twist{}.addScaled(r.loads[i].moved, 1/f.spacing)
		hasStayed = hasStayed && moved.dot(moved) < mostStray*mostStray && math.Abs(moved.dot(twist{down.X, down.Y, 0})) < mostSinking
	}
	switch {
	case !isSlow:
		r.seconds = 0
	case hasStayed:
		r.seconds += dt
	default:
		r.seconds, play.straysSq, play.furthestSq = min(dt, leastPatience/2), 0, 0
		for i := range r.loads {
			r.loads[i].moved = twist{}
		}
		for i := range f.count {
			f.marks[i] = f.markOf(i)
		}
	}
}

// hashSurroundings hashes the shapes that the fluid touches, gravity, and the fields that reach it.
func (f *Fluid) hashSurroundings() uint64 {
	var hash uint64
	mix := func(values ...float64) {
		for _, x := range values {
			hash = (hash ^ hash>>29 ^ math.Float64bits(x+0)) * 0x9e3779b97f4a7c15
		}
	}
	gravity := f.world.Config().Gravity
	mix(gravity.X, gravity.Y)
	for i := range f.solids.shapes {
		s := &f.solids.shapes[i]
		pose := &f.solids.bodies[s.owner].pose
		mix(pose.Position.X, pose.Position.Y, pose.Rotation.Cos, pose.Rotation.Sin, s.convex.Radius, s.oneWay.X, s.oneWay.Y, float64(s.liquids>>32), float64(uint32(s.liquids)))
		for _, p := range s.convex.Points {
			mix(p.X, p.Y)
		}
	}
	f.fieldNumbers = f.engine.AppendFields(f.fieldNumbers[:0], f.survey.play.box)
	mix(f.fieldNumbers...)
	return hash
}
