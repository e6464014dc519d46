package fluid

import "math"

// rest is what the fluid's sleep depends on. It sleeps as a whole.
type rest struct {
	seconds      float64 // for which it has been calm
	asleep       bool
	surroundings uint64 // a hash of all that could disturb it
	loads        []load // of the last step for which it was awake, by the index of the body
}

// Wake wakes the fluid, and restarts its time to sleep. A change to its particles, to gravity, to a field or to a shape
// that it touches does so too.
func (f *Fluid) Wake() { f.rest.seconds, f.rest.asleep, f.survey.isCurrent = 0, false, false }

// sleeps reports whether the fluid sleeps through a step. Bodies in a calm fluid fall asleep first, and then it does.
func (f *Fluid) sleeps(dt float64) bool {
	r, play := &f.rest, &f.survey.play
	slow := func(speedSq, limit float64) bool { return speedSq < limit*limit*f.spacing*f.spacing }
	calm := play.count > 0 && slow(play.speedsSq/float64(play.count), sleepSpeed) && slow(play.restlessSq, restlessSpeed) && !f.world.Config().DisableSleep
	still := true
	for i := range f.solids.bodies {
		b := &f.solids.bodies[i]
		calm, still = calm && slow(b.fastest()*b.fastest(), restlessSpeed), still && !(b.awake && (b.invMass > 0 || b.fastest() > 0))
	}
	for i := range r.loads {
		calm = calm && math.Abs(r.loads[i].sunk) < sleepDrift*f.spacing
	}
	if r.seconds += dt; !calm {
		r.seconds = 0
	}
	if r.seconds < sleepTime || !still {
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
	r.seconds, r.asleep, r.surroundings = sleepTime, true, surroundings
	return true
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
