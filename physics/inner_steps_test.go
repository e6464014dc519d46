package physics_test

import (
	"testing"

	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/physics"
)

// A step of small bodies is cut into inner steps, and must look like one step from outside.

const die = 0.005

func (f fixture) wantInnerSteps() {
	f.t.Helper()
	if f.Stats().InnerSteps < 2 {
		f.t.Errorf("the step was not cut: %+v", f.Stats())
	}
}

func TestForcesLastThroughInnerSteps(t *testing.T) {
	f := newWorld(t, earth())
	b := f.add(bodyDef{Mass: 2}, physics.Box(die, die))
	f.must(f.ApplyForce(b, v(6, 0)))
	f.steps(1)
	f.wantInnerSteps()
	f.steps(1)
	f.nearVec("the velocity", f.state(b).Velocity, v(3*dt, -2*gravity*dt), 1e-12)
	f.near("the time", f.Time(), 2*dt, 1e-12)
}

func TestForcesAreReportedOverAllInnerSteps(t *testing.T) {
	f := newWorld(t, wakeful())
	f.floor()
	resting := f.add(bodyDef{Position: v(0, die/2), Mass: 2}, physics.Box(die, die))
	hung := f.join(physics.RevoluteJoint{B: f.add(bodyDef{Position: v(1, 1), Mass: 3}, physics.Box(die, die)), Anchor: v(1, 1+die)})
	f.run(1)
	f.wantInnerSteps()
	force, _, _ := f.ContactForce(resting)
	f.nearVec("the contact's force", force, v(0, 2*gravity), 0.01)
	f.nearVec("the joint's force", f.joint(hung).Force, v(0, 3*gravity), 0.01)
}

// A bead may bounce within one inner step and be far away by the last.
func TestEveryTouchInAnInnerStepBeginsAndEndsOnce(t *testing.T) {
	f := newWorld(t, earth())
	f.floor()
	f.add(bodyDef{Kind: physics.Static, Position: v(0, 0.1)}, physics.Box(1, die).AsSensor())
	bead := f.at(0, 0.2, physics.Circle(die/2).WithRestitution(1).WithHitEvents())
	var touching, sensed, began, hits, crossings, bounces int
	for f.Time() < 2.1 {
		before := f.state(bead).Velocity.Y
		f.steps(1)
		e := f.Events()
		bounces += num.OneIf(before < 0 && f.state(bead).Velocity.Y > 0)
		touching, sensed = touching+len(e.Began)-len(e.Ended), sensed+len(e.SensorBegan)-len(e.SensorEnded)
		began, hits, crossings = began+len(e.Began), hits+len(e.Hits), crossings+len(e.SensorBegan)
		if touching != num.OneIf(touching > 0) || sensed != num.OneIf(sensed > 0) {
			t.Fatalf("at %v s, %d touches and %d overlaps are open", f.Time(), touching, sensed)
		}
	}
	f.wantInnerSteps()
	// A fall takes 0.2 s, so it lands 5 times, and passes half its height twice for each.
	if bounces != 5 || began != 5 || hits != 5 || crossings != 10 {
		t.Errorf("%d bounces, %d begins, %d hits and %d crossings", bounces, began, hits, crossings)
	}
}

func TestASnapshotKeepsTheDivisionOfSteps(t *testing.T) {
	f, copied := newWorld(t, earth()), newWorld(t, physics.Config{Substeps: 2})
	f.floor()
	f.tower(0, 5, die)
	f.at(0, 5.5*die, physics.Box(die, die).WithDensity(300))
	for range 40 {
		f.must(copied.Restore(f.AppendSnapshot(nil)))
		f.steps(1)
		if copied.steps(1); f.Hash() != copied.Hash() {
			t.Fatalf("the copy differs at %v s", f.Time())
		}
		if f.Time() < 0.1 && (f.Stats().InnerSteps < 2 || f.Stats().RefinedBodies == 0) {
			t.Fatalf("the step was not cut and refined: %+v", f.Stats())
		}
	}
}

// A rope stops a falling die within one inner step. The oracle is the die's change of momentum.
func TestLawAJointsForceIsItsMeanOverAllInnerSteps(t *testing.T) {
	for slack := 0.002; slack < 0.2; slack *= 1.3 {
		drop := func(breakForce float64) (peak float64, broke bool) {
			f := newWorld(t, wakeful())
			b := f.add(bodyDef{Mass: 2}, physics.Box(die, die))
			rope := f.join(physics.DistanceJoint{B: b, AnchorA: v(0, 0.1), Limit: physics.Limit{Max: physics.Some(0.1 + slack)}, BreakForce: breakForce})
			for f.Time() < 0.3 {
				before := f.state(b).Velocity.Y
				if f.steps(1); len(f.Events().Broken) > 0 {
					return peak, true
				}
				want := 2 * (gravity + (f.state(b).Velocity.Y-before)/dt)
				f.near("the rope's force", f.joint(rope).Force.Y, want, 1e-4)
				peak = max(peak, want)
			}
			f.wantInnerSteps()
			return peak, false
		}
		peak, _ := drop(0)
		for _, share := range []float64{0.99, 1.01} {
			if _, broke := drop(share * peak); broke != (share < 1) {
				t.Errorf("with a slack of %v and %v of the greatest force as its limit, that the rope broke is %v", slack, share, broke)
			}
		}
	}
}
