package fluid

import (
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/physics"
)

// load is what the fluid does to a body, as a force and a torque.
type load struct {
	body  physics.Body
	now   twist // the mean over the step
	calm  twist // the mean since the fluid grew calm, in which its last ringing cancels
	moved twist // how far the body has gone in that time, and its rim has turned
}

func findLoad(loads []load, body physics.Body) (load, bool) {
	if at, found := slices.BinarySearchFunc(loads, body.Index(), func(l load, index int) int { return l.body.Index() - index }); found && loads[at].body == body {
		return loads[at], true
	}
	return load{}, false
}

// beginLoads makes a load for each body of the step, with what the last step knew of it.
func (f *Fluid) beginLoads() {
	r, loads := &f.rest, f.solids.spareLoads[:0]
	for i := range f.solids.bodies {
		b := &f.solids.bodies[i]
		b.start = geom.Pose{Position: b.center, Rotation: b.pose.Rotation}
		last, _ := findLoad(r.loads, b.body)
		loads = append(loads, load{body: b.body, calm: last.calm, moved: last.moved})
	}
	r.loads, f.solids.spareLoads = loads, r.loads
}

// finishLoads follows the step's last substep.
func (f *Fluid) finishLoads() {
	share := f.clock.dt / max(f.clock.dt, min(f.rest.seconds, leastPatience))
	f.readBodies()
	for i := range f.rest.loads {
		l := &f.rest.loads[i]
		l.calm = l.calm.addScaled(l.now.addScaled(l.calm, -1), share)
		b := &f.solids.bodies[i]
		shift, turn := b.center.Sub(b.start.Position), b.start.Rotation.Apply(Vec{X: 1}).Cross(b.pose.Rotation.Apply(Vec{X: b.radius}))
		l.moved = l.moved.addScaled(twist{shift.X, shift.Y, turn}, 1)
	}
}

// pushBodies gives the bodies the impulses that their contacts have gathered.
func (f *Fluid) pushBodies() {
	for i := range f.chunks {
		for k := range f.chunks[i].contacts {
			c := &f.chunks[i].contacts[k]
			if c.impulse == (Vec{}) {
				continue
			}
			b := &f.solids.bodies[c.owner]
			b.gather(c.impulse, c.arm)
			b.angularImpulse, c.impulse, c.moment = b.angularImpulse+c.moment, Vec{}, 0
		}
	}
	for i := range f.solids.bodies {
		b, l := &f.solids.bodies[i], &f.rest.loads[i]
		if b.invMass > 0 && !b.gone {
			f.engine.Nudge(record.BodyIndex(b.body.Index()), b.impulse, b.angularImpulse, b.invMass, b.invInertia)
		}
		l.now = l.now.addScaled(twist{b.impulse.X, b.impulse.Y, b.angularImpulse}, 1/f.clock.dt)
		b.impulse, b.angularImpulse = Vec{}, 0
	}
}

// ForceOn returns the mean force of the fluid on a body, static or not, in the last step. While the fluid sleeps it is the
// mean over the calm before that. The torque is about the body's centre of mass.
func (f *Fluid) ForceOn(body physics.Body) (force Vec, torque float64) {
	l, _ := findLoad(f.rest.loads, body)
	if f.rest.asleep {
		l.now = l.calm
	}
	return Vec{X: l.now[0], Y: l.now[1]}, l.now[2]
}
