package physics_test

import (
	"bytes"
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/jostle/jostle/internal/pool/pooltest"
	"github.com/jostle/jostle/physics"
)

func (f fixture) pairForce(def physics.PairForceDef) physics.PairForce {
	added, err := f.AddPairForce(def)
	f.must(err)
	return added
}

// ghost is a disc that only pair forces keep from others of its kind.
func ghost(radius float64) physics.ShapeDef {
	return physics.Circle(radius).WithFilter(physics.Filter{Group: -1})
}

// spring holds centres 2 apart, and ends at 3.
var spring = physics.ForceTable{From: 1, To: 3, Forces: []float64{50, -50}}

func TestABadPairForceIsRefusedByName(t *testing.T) {
	f := newWorld(t, physics.Config{Bounds: torus(v(0, 0), v(10, 10))})
	kept := f.pairForce(spring)
	before := f.AppendSnapshot(nil)
	for field, def := range map[string]physics.PairForceDef{
		"Cohesion.Force":          physics.Cohesion{Force: -1, Range: 1},
		"Cohesion.Range":          physics.Cohesion{Force: 1},
		"SoftRepulsion.Stiffness": physics.SoftRepulsion{Stiffness: -1},
		"SoftRepulsion.Range":     physics.SoftRepulsion{Stiffness: 1, Range: math.NaN()},
		"LennardJones.Epsilon":    physics.LennardJones{Sigma: 1},
		"LennardJones.Sigma":      physics.LennardJones{Epsilon: 1},
		"LennardJones.Cutoff":     physics.LennardJones{Epsilon: 1, Sigma: 1, Cutoff: 0.5},
		"half the world's period": physics.LennardJones{Epsilon: 1, Sigma: 3},
		"ForceTable.From":         physics.ForceTable{From: -1, To: 1, Forces: []float64{1, 0}},
		"ForceTable.To":           physics.ForceTable{Forces: []float64{1, 0}},
		"of ForceTable.Forces":    physics.ForceTable{To: 1, Forces: []float64{1}},
		"ForceTable.Forces[1]":    physics.ForceTable{To: 1, Forces: []float64{1, math.Inf(1)}},
		"PairScope.MaxStep":       physics.SoftRepulsion{PairScope: physics.PairScope{MaxStep: -1}, Stiffness: 1},
		"PairForceDef":            nil,
	} {
		for _, err := range []error{errorOf(f.AddPairForce(def)), f.SetPairForce(kept, def)} {
			if !errors.Is(err, physics.ErrInvalid) || !strings.Contains(err.Error(), field) {
				t.Errorf("for %s the error is %v", field, err)
			}
		}
	}
	if !bytes.Equal(before, f.AppendSnapshot(nil)) {
		t.Error("a refused call changed the world")
	}
	for range 63 {
		f.pairForce(spring)
	}
	if _, err := f.AddPairForce(spring); !errors.Is(err, physics.ErrInvalid) {
		t.Errorf("a 65th force gives %v", err)
	}
}

func TestPairForcesChooseTheirInnerSteps(t *testing.T) {
	for _, c := range []struct {
		config          physics.Config
		scope           physics.PairScope
		inner, substeps int
	}{
		{inner: 3, substeps: 12},
		{scope: physics.PairScope{MaxStep: dt / 5}, inner: 5, substeps: 20},
		{scope: physics.PairScope{Layers: 2, With: 2}, inner: 1, substeps: 4},
		{config: physics.Config{Substeps: 7}, inner: 7, substeps: 7},
	} {
		f := newWorld(t, c.config)
		f.add(bodyDef{Mass: 1}, ghost(0.5))
		f.pairForce(physics.LennardJones{PairScope: c.scope, Epsilon: 1, Sigma: 1})
		if f.steps(1); f.Stats().InnerSteps != c.inner || f.Stats().Substeps != c.substeps {
			t.Errorf("%+v gives %+v", c, f.Stats())
		}
	}
}

func TestCoincidentSoftDiscsPart(t *testing.T) {
	f := newWorld(t, physics.Config{})
	f.pairForce(physics.SoftRepulsion{Stiffness: 10})
	a, b := f.at(0, 0, ghost(0.5)), f.at(0, 0, ghost(0.5))
	f.run(1)
	f.atMost("a diameter less their distance", 1-f.state(b).Position.Sub(f.state(a).Position).Len(), 0)
	f.nearVec("the momentum", f.momentum(), v(0, 0), 0)
}

// springChain returns a row of discs that touch nothing, hung by springs from a first one of the given kind.
func springChain(t *testing.T, kind physics.Kind) (f fixture, chain []physics.Body) {
	f = newWorld(t, physics.Config{})
	f.pairForce(spring)
	chain = append(chain, f.add(bodyDef{Kind: kind}, ghost(0.2)))
	for i := 1.0; i < 5; i++ {
		chain = append(chain, f.add(bodyDef{Position: v(2.1*i, 0), Mass: 1, LinearDrag: 5}, ghost(0.2)))
	}
	return f, chain
}

func TestLinkedBodiesSleepAndWakeTogether(t *testing.T) {
	for name, disturb := range map[string]func(f fixture, chain []physics.Body){
		"a push":             func(f fixture, chain []physics.Body) { f.must(f.ApplyImpulse(chain[4], v(1, 0))) },
		"removing the first": func(f fixture, chain []physics.Body) { f.must(f.Remove(chain[0])) },
		"moving the first":   func(f fixture, chain []physics.Body) { f.must(f.Teleport(chain[0], v(-9, 0), 0)) },
		"a new fixed disc": func(f fixture, _ []physics.Body) {
			f.add(bodyDef{Kind: physics.Static, Position: v(4, 2.5)}, ghost(0.2))
		},
		"a new force":     func(f fixture, _ []physics.Body) { f.pairForce(spring) },
		"a disc in range": func(f fixture, _ []physics.Body) { f.at(4, 2.5, ghost(0.2)) },
	} {
		for _, kind := range []physics.Kind{physics.Static, physics.Kinematic} {
			f, chain := springChain(t, kind)
			for range 600 {
				if f.steps(1); f.Asleep(chain[1]) != f.Asleep(chain[4]) {
					t.Fatal("a part of the chain is asleep")
				}
			}
			if f.Stats().Awake != 0 {
				t.Fatal("the chain does not sleep")
			}
			disturb(f, chain)
			if f.steps(1); f.Asleep(chain[1]) || f.Asleep(chain[4]) {
				t.Errorf("%s leaves a chain on a %v disc asleep", name, kind)
			}
		}
	}
}

func TestASlowKinematicDiscTowsWhatItHolds(t *testing.T) {
	f, chain := springChain(t, physics.Kinematic)
	f.run(10)
	f.must(f.SetVelocity(chain[0], v(-0.01, 0)))
	for range 600 {
		if f.steps(1); f.Asleep(chain[4]) {
			t.Fatal("the chain sleeps while it is towed")
		}
	}
	f.near("the last disc's speed", f.state(chain[4]).Velocity.X, -0.01, 1e-4)
}

func TestSleepTakesLinkedBodiesAlong(t *testing.T) {
	f, chain := springChain(t, physics.Static)
	f.must(f.Sleep(chain[1]))
	if f.steps(1); f.Stats().Asleep != 4 {
		t.Errorf("%d bodies sleep, want 4", f.Stats().Asleep)
	}
}

func TestADiscWakesALinkedRowThatStartedAsleep(t *testing.T) {
	f := newWorld(t, physics.Config{})
	f.pairForce(spring)
	for i := range 20 {
		f.add(bodyDef{Position: v(2.2*float64(i), 0), Asleep: i > 0}, ghost(0.2))
	}
	f.steps(1)
	f.near("the sleepers", float64(f.Stats().Asleep), 0, 0)
	f.nearVec("the momentum", f.momentum(), v(0, 0), 1e-14)
}

// wetBed returns a bed of cohesive discs with periodic sides.
func wetBed(t reporter, config physics.Config, side int, bond float64) fixture {
	config.Gravity = v(0, -gravity)
	config.Bounds = physics.Bounds{Max: v(float64(side), 999), MinX: physics.Periodic, MaxX: physics.Periodic, MinY: physics.Wall}
	f, d := newWorld(t, config), drawFor(1)
	for i := range side * side {
		f.add(bodyDef{Position: v(float64(i%side)+d.between(0, 0.1), float64(i/side)+0.5), Mass: 1}, physics.Circle(d.between(0.4, 0.45)))
	}
	if bond > 0 {
		f.pairForce(physics.Cohesion{Force: bond * gravity, Range: 0.05})
	}
	return f
}

func TestAWetBedSleepsWithItsLoadsInBalance(t *testing.T) {
	f := wetBed(t, physics.Config{}, 12, 3)
	if f.run(15); f.Stats().Awake != 0 {
		t.Fatalf("%d discs are awake", f.Stats().Awake)
	}
	var loads physics.Loads
	f.ReadLoads(&loads)
	var virial, moment float64
	for i, b := range loads.Bodies {
		f.nearVec("the net force", loads.Forces[i], v(0, gravity), 0.05*gravity)
		f.atMost("1 less the contacts", float64(1-loads.Contacts[i]), 0)
		virial, moment = virial-loads.Stresses[i].YY*loads.Areas[i], moment+gravity*f.state(b).Position.Y
	}
	f.near("the summed vertical stress", virial, moment, 0.01*moment)
}

func TestContactForcesInBulkAreThoseOfEachBody(t *testing.T) {
	f := wetBed(t, physics.Config{}, 8, 0)
	for i, s := range specimens(1) {
		f.at(float64(i%4)*2, 9+float64(i/4)*2, s.shape)
	}
	f.run(2)
	var loads physics.Loads
	f.ReadLoads(&loads)
	for i, b := range loads.Bodies {
		want, _, _ := f.ContactForce(b)
		f.nearVec("the force", loads.Forces[i], want, 1e-9*(1+want.Len()))
	}
	for _, c := range f.AppendContactForces(nil) {
		if kind, _ := f.Kind(c.B.Body); kind == physics.Dynamic {
			f.atMost("an arm", max(c.ArmA.Len(), c.ArmB.Len()), 2)
		}
	}
}

func TestPairForcesAndTheirOutputAllocateNothing(t *testing.T) {
	f := wetBed(t, physics.Config{DisableSleep: true}, 18, 3)
	f.add(bodyDef{Kind: physics.Static, Position: v(3, 0)}, physics.Circle(0.3))
	var loads physics.Loads
	var saved []byte
	work := func() {
		f.steps(1)
		f.ReadLoads(&loads)
		saved = f.AppendSnapshot(saved[:0])
	}
	for range 240 {
		work()
	}
	f.near("the allocations", pooltest.AllocsPerRun(20, work), 0, 0)
}

func BenchmarkPairForces(b *testing.B) {
	const side = 100
	liquid := func(def physics.PairForceDef) fixture {
		f, d := newWorld(b, physics.Config{Workers: 1, Bounds: torus(v(0, 0), v(1.12*side, 1.12*side))}), drawFor(1)
		for i := range side * side {
			f.add(bodyDef{Position: v(float64(i%side), float64(i/side)).Scale(1.12), Velocity: d.direction(), Mass: 1}, ghost(0.4))
		}
		f.pairForce(def)
		return f
	}
	for _, c := range []struct {
		name  string
		dt    float64
		world func() fixture
	}{
		{"LennardJones", 0.005, func() fixture { return liquid(physics.LennardJones{Epsilon: 1, Sigma: 1}) }},
		{"DryBed", dt, func() fixture { return wetBed(b, physics.Config{Workers: 1, DisableSleep: true}, side/2, 0) }},
		{"WetBed", dt, func() fixture { return wetBed(b, physics.Config{Workers: 1, DisableSleep: true}, side/2, 3) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			f := c.world()
			for range 400 {
				f.must(f.Step(c.dt))
			}
			b.ReportAllocs()
			for b.Loop() {
				f.must(f.Step(c.dt))
			}
			b.ReportMetric(float64(f.Stats().InnerSteps), "inner-steps")
		})
	}
}

func BenchmarkReadLoads(b *testing.B) {
	f := wetBed(b, physics.Config{}, 50, 0)
	f.run(6)
	var loads physics.Loads
	for b.Loop() {
		f.ReadLoads(&loads)
	}
}
