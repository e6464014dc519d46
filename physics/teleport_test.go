package physics_test

import (
	"errors"
	"math"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// A machine that is moved whole goes on as its twin does, seen from the new place.
func TestLawAJointedSetIsTeleportedAsOne(t *testing.T) {
	eachSeed(t, 20, func(t *testing.T, seed uint64) {
		var rigs [2]*rig
		for i := range rigs {
			rigs[i] = newRig(t, seed, plainView(), physics.Config{DisableSleep: true})
			rigs[i].build(adrift, false)
			rigs[i].stir(1)
			rigs[i].run(0.5)
		}
		twin, r := rigs[0], rigs[1]
		held, bystander := r.parts[r.IntN(len(r.parts))], r.at(-500, 0, physics.Circle(1))
		r.join(physics.FilterJoint{A: held, B: bystander})
		from, angle := r.state(held).Pose(), r.between(-3, 3)
		to := geom.Pose{Position: r.direction().Scale(r.between(30, 50)), Rotation: geom.Rotation(angle)}
		r.must(r.TeleportJointed(held, to.Position, angle))
		for _, tolerance := range []float64{1e-9, 0.002} {
			for i, part := range r.parts {
				r.nearVec("a part", r.state(part).Position, to.Apply(from.Unapply(twin.state(twin.parts[i]).Position)), tolerance)
			}
			r.run(0.2)
			twin.run(0.2)
		}
		r.nearVec("a body beyond a filter joint", r.state(bystander).Position, v(-500, 0), 0)
	})
}

func TestARefusedTeleportMovesNothing(t *testing.T) {
	f := newWorld(t, earth())
	c := f.chain("bars", vec{}, v(1, 0), 3, 1)
	before := f.Hash()
	if err := f.TeleportJointed(c.ball, v(math.NaN(), 0), 0); !errors.Is(err, physics.ErrInvalid) || f.Hash() != before {
		t.Errorf("got %v, and the hash went from %x to %x", err, before, f.Hash())
	}
}
