package fluid_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/jostle/jostle/fluid"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// A shape of the default density is a thousandth as dense as water.
func TestAFeatherweightThatIsHeldUnderIsBuoyedAndTheWaterRests(t *testing.T) {
	for name, joint := range map[string]func(ground, b physics.Body) physics.JointDef{
		"weld": func(ground, b physics.Body) physics.JointDef {
			return physics.WeldJoint{A: ground, B: b, Anchor: v(0.5, 0.4)}
		},
		"pin": func(ground, b physics.Body) physics.JointDef {
			return physics.RevoluteJoint{A: ground, B: b, Anchor: v(0.5, 0.4)}
		},
		"rope": func(ground, b physics.Body) physics.JointDef {
			return physics.DistanceJoint{A: ground, B: b, AnchorA: v(0.5, 0), AnchorB: v(0.5, 0.25), Limit: physics.Limit{Max: physics.Some(0.25)}}
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFluid(t, earth(), 0.025)
			ground := f.add(physics.BodyDef{Kind: physics.Static}, physics.Chain(v(0, 9), v(0, 0), v(1, 0), v(1, 9))...)
			b := f.add(physics.BodyDef{Position: v(0.5, 0.4)}, physics.Box(0.4, 0.3).WithDensity(1e-3))
			f.must(second(f.world.AddJoint(joint(ground, b))))
			f.fill(box(0, 0, 1, 0.8))
			f.run(3)
			force, _ := f.ForceOn(b)
			wantNear(t, "the lift over the weight of the water displaced", force.Y/(0.4*0.3*gravity), 1, 0.08)
			f.wantSleepWithin(5)
		})
	}
}

// Jointed bodies that are lighter than the particles on them borrow inertia, and must give back what it takes up.
func TestLightJointedBodiesKeepMomentum(t *testing.T) {
	for _, density := range []float64{1e-3, 0.03, 1} {
		t.Run(fmt.Sprint(density), func(t *testing.T) {
			f := newFluid(t, physics.Config{Workers: 1, DisableSleep: true}, spacing)
			a := f.add(physics.BodyDef{Position: v(1, 0.2)}, physics.Box(0.2, 0.4).WithDensity(density))
			b := f.add(physics.BodyDef{Position: v(1, 0.6)}, physics.Box(0.2, 0.4).WithDensity(density))
			f.must(second(f.world.AddJoint(physics.RevoluteJoint{A: a, B: b, Anchor: v(1, 0.4)})))
			f.must(second(f.Fill(fluid.FillDef{Region: box(0, 0, 0.8, 0.6), Velocity: v(1, 0)})))
			momentum := func() (sum geom.Vec) {
				p := f.Particles()
				for _, body := range []physics.Body{a, b} {
					sum = sum.AddScaled(f.state(body).Velocity, density*0.2*0.4)
				}
				return sum.AddScaled(v(mean(p.VX), mean(p.VY)), float64(f.Len())*spacing*spacing)
			}
			before := momentum()
			f.run(0.5)
			wantNear(t, "the drift of momentum", momentum().Sub(before).Len()/before.Len(), 0, 1e-7)
			if speed := math.Min(f.state(a).Velocity.X, f.state(b).Velocity.X); speed < 0.1 {
				t.Errorf("the slower body moves at %v: the water has not carried it", speed)
			}
		})
	}
}

// The oracle is a wall that is too thick to reach through.
func TestABlowOnAThinWallDoesNotReachTheWaterBehindIt(t *testing.T) {
	const speed = 2
	behind := func(wall physics.ShapeDef, halfWidth float64) float64 {
		f := newFluid(t, physics.Config{Workers: 1}, spacing)
		f.add(physics.BodyDef{Kind: physics.Static}, wall)
		f.must(second(f.Fill(fluid.FillDef{Region: box(-0.6-halfWidth, 0, -halfWidth-2*spacing, 0.6), Velocity: v(speed, 0)})))
		f.fill(box(halfWidth, 0, 0.3+halfWidth, 0.6))
		f.run(0.3)
		var speeds []float64
		for p, i := f.Particles(), 0; i < f.Len(); i++ {
			if p.X[i] > 0 {
				speeds = append(speeds, p.VX[i])
			}
		}
		return mean(speeds)
	}
	want := behind(physics.Box(4*spacing, 10), 2*spacing)
	wantNear(t, "the speed behind a segment", behind(physics.Segment(v(0, -5), v(0, 5)), 0), want, 0.02*speed)
	wantNear(t, "the speed behind a plate", behind(physics.Box(0.4*spacing, 10), 0.2*spacing), want, 0.02*speed)
}

func (f fixture) wantSleepWithin(seconds float64) {
	f.t.Helper()
	for end := f.world.Time() + seconds; !f.Stats().Asleep; f.run(dt) {
		if f.world.Time() > end {
			f.t.Fatalf("after %v s a particle still moves at %v", seconds, f.fastest())
		}
	}
}

func TestAHeavyPistonComesToRestOnTheWater(t *testing.T) {
	for _, load := range []float64{0.5, 5, 20} { // the water's mass is 0.8
		f := pool(t, earth(), 1, 0.8)
		piston := f.add(physics.BodyDef{Position: v(0.5, 1), Mass: load, FixedRotation: true, FixedX: true}, physics.Box(0.99, 0.2))
		f.wantSleepWithin(20)
		wantNear(t, "the water's depth", f.state(piston).Position.Y-0.1, 0.8, 0.01)
	}
}

func TestALightCupOfWaterOnTheFloorSleeps(t *testing.T) {
	f := newFluid(t, earth(), spacing)
	f.add(physics.BodyDef{Kind: physics.Static}, physics.Segment(v(-2, 0), v(2, 0)))
	side := func(a, b geom.Vec) physics.ShapeDef { return physics.Capsule(a, b, 0.02) }
	f.add(physics.BodyDef{Position: v(0, 0.02), Mass: 0.003}, side(v(-0.3, 0), v(0.3, 0)), side(v(-0.3, 0), v(-0.3, 0.8)), side(v(0.3, 0), v(0.3, 0.8)))
	f.fill(box(-0.28, 0.04, 0.28, 0.6))
	f.wantSleepWithin(8)
}

func TestABodyThatIsMadeOnTheBottomPushesNoWaterThroughIt(t *testing.T) {
	for _, kind := range []physics.Kind{physics.Static, physics.Dynamic} {
		f := pool(t, earth(), 2, 1)
		f.run(0.5)
		block := f.add(physics.BodyDef{Kind: kind, Position: v(1, 0.25)}, physics.Box(0.8, 0.5).WithDensity(2))
		f.run(2)
		for p, i := f.Particles(), 0; i < f.Len(); i++ {
			if at := f.state(block).Pose().Unapply(v(p.X[i], p.Y[i])); p.Y[i] < 0 || math.Abs(at.X) < 0.4 && math.Abs(at.Y) < 0.25 {
				t.Fatalf("beside a %v block, a particle is at (%v, %v)", kind, p.X[i], p.Y[i])
			}
		}
	}
}

// Loose boxes float side by side. Were they pressed together, the lower two would stay under the others.
func TestASubmergedBlockOfLooseBoxesComesApart(t *testing.T) {
	f := newFluid(t, earth(), spacing)
	f.add(physics.BodyDef{Kind: physics.Static}, physics.Chain(v(0, 9), v(0, 0), v(3, 0), v(3, 9))...)
	var crates []physics.Body
	for _, at := range []geom.Vec{v(1.35, 0.35), v(1.65, 0.35), v(1.35, 0.65), v(1.65, 0.65)} {
		crates = append(crates, f.add(physics.BodyDef{Position: at}, physics.Box(0.3, 0.3).WithDensity(0.5)))
	}
	f.fill(box(0, 0, 3, 1.2))
	f.run(8)
	for _, crate := range crates {
		wantNear(t, "a box's height", f.state(crate).Position.Y, (3*1.2-4*0.09/2)/3, 0.08)
	}
}
