package physics_test

import (
	"bytes"
	"testing"

	"github.com/jostle/jostle/physics"
)

// ragDoll adds a trunk and four limbs of two parts. One elbow is made with its anchors apart by an offset.
func (f fixture) ragDoll(at, offset vec) (parts []physics.Body, joints []physics.Joint) {
	apart := physics.Filter{Group: -1}
	parts = append(parts, f.add(bodyDef{Position: at}, physics.Circle(0.2).WithFilter(apart)))
	for limb, way := range []vec{v(0.8, 0.6), v(-0.8, 0.6), v(0.6, -0.8), v(-0.6, -0.8)} {
		parent := parts[0]
		for i := range 2 {
			from := at.AddScaled(way, 0.2+0.4*float64(i))
			part := f.add(bodyDef{Position: from.AddScaled(way, 0.2)}, physics.Capsule(way.Scale(-0.15), way.Scale(0.15), 0.06).WithFilter(apart))
			def := physics.RevoluteJoint{A: parent, B: part, Anchor: from, Limit: physics.Between(-1, 1), Motor: physics.Motor{MaxForce: 0.005}}
			if limb == 0 && i == 1 {
				def.Offset = offset
			}
			j, err := f.AddJoint(def)
			f.must(err)
			parts, joints, parent = append(parts, part), append(joints, j), part
		}
	}
	return parts, joints
}

func TestLawAPartedRagDollClosesAndIsIteratedAgain(t *testing.T) {
	eachSeed(t, 12, func(t *testing.T, seed uint64) {
		d, config := drawFor(seed), physics.Config{DisableSleep: true}
		if seed%4 >= 2 {
			config.Gravity = v(0, -gravity)
		}
		f := newWorld(t, config)
		f.floor()
		var offset vec
		if seed%2 == 0 {
			offset = d.direction().Scale(d.between(0.05, 0.15))
		}
		parts, joints := f.ragDoll(v(0, 3), offset)
		if seed%2 == 1 {
			f.steps(3)
			f.near("sets solved directly at first", float64(physics.Articulations(f.World)), 0, 0)
			part := parts[d.IntN(len(parts))]
			f.must(f.Teleport(part, f.state(part).Position.AddScaled(d.direction(), d.between(0.3, 1.5)), d.between(-0.5, 0.5)))
		}
		// One twin is restored before every step, and the other once.
		always, once, onceAt := newWorld(t, config), newWorld(t, config), d.IntN(12)
		for step := range 120 {
			saved := f.AppendSnapshot(nil)
			always.must(always.Restore(saved))
			if step == onceAt {
				once.must(once.Restore(saved))
			}
			f.steps(1)
			always.steps(1)
			once.steps(1)
			if want := f.AppendSnapshot(nil); !bytes.Equal(always.AppendSnapshot(nil), want) || step >= onceAt && !bytes.Equal(once.AppendSnapshot(nil), want) {
				t.Fatalf("step %d: a restored world differs", step)
			}
			if step == 0 {
				f.near("sets solved directly while it is apart", float64(physics.Articulations(f.World)), 1, 0)
			}
		}
		f.near("sets solved directly at last", float64(physics.Articulations(f.World)), 0, 0)
		for _, j := range joints {
			state, _ := f.JointState(j)
			f.nearVec("an anchor", state.AnchorB, state.AnchorA, 0.01)
		}
	})
}
