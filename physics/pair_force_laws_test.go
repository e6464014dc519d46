package physics_test

import (
	"bytes"
	"math"
	"testing"

	"github.com/jostle/jostle/physics"
)

// swarmOfSites is a random scene of circles that only pair forces act on.
type swarmOfSites struct {
	fixture
	forces []physics.PairForceDef
	fixed  bool // it has static circles, which take up momentum
}

func drawSites(t *testing.T, seed uint64, workers int) swarmOfSites {
	d := drawFor(seed)
	side, unit := 7+d.IntN(12), d.spread(0.01, 100)
	config := physics.Config{Workers: workers, DisableSleep: true, Integrator: physics.Integrator(d.IntN(4))}
	if d.chance(0.6) {
		config.Bounds = torus(v(0, 0), v(1.3*unit, 1.3*unit).Scale(float64(side)))
	}
	if d.chance(0.2) {
		config.Substeps = 4
	}
	s := swarmOfSites{fixture: newWorld(t, config), fixed: d.chance(0.3)}
	for i := range side * side {
		def := bodyDef{Position: v(float64(i%side), float64(i/side)).Scale(1.3 * unit), Velocity: d.direction().Scale(unit), Mass: d.between(1, 3)}
		filter := physics.Filter{Layers: 1 << d.IntN(3), Group: -1}
		shapes := []physics.ShapeDef{physics.Circle(unit * d.between(0.3, 0.5)).WithFilter(filter)}
		switch {
		case d.chance(0.02):
			shapes[0] = physics.Circle(1.5 * unit).WithFilter(filter)
		case d.chance(0.1):
			shapes = append(shapes, physics.Circle(0.2*unit).At(v(0.2*unit, 0), 0).WithFilter(filter))
		}
		if s.fixed && d.chance(0.1) {
			def = bodyDef{Kind: physics.Static, Position: def.Position}
		}
		s.add(def, shapes...)
	}
	for range 1 + d.IntN(3) {
		scope := physics.PairScope{Layers: uint64(d.IntN(8)), With: uint64(d.IntN(8))}
		def := []physics.PairForceDef{
			physics.Cohesion{PairScope: scope, Force: unit * d.between(0.1, 1), Range: unit * d.between(0.3, 1)},
			physics.SoftRepulsion{PairScope: scope, Stiffness: d.spread(1, 100), Range: unit * d.between(0, 0.5)},
			physics.LennardJones{PairScope: scope, Epsilon: unit * unit * d.between(0.2, 1), Sigma: unit * d.between(0.8, 1), Cutoff: 3 * unit},
			physics.ForceTable{PairScope: scope, From: 0.5 * unit, To: 1.4 * unit, Forces: []float64{9 * unit, 2 * unit, -unit, 0}, ByGap: d.chance(0.5)},
		}[d.IntN(4)]
		s.forces = append(s.forces, def)
		s.pairForce(def)
	}
	return s
}

// repulsion is what the reference says of a force between two circles.
func repulsion(def physics.PairForceDef, distance, gap float64) (physics.PairScope, float64) {
	switch d := def.(type) {
	case physics.Cohesion:
		return d.PairScope, -d.Force * min(max(1-gap/d.Range, 0), 1)
	case physics.SoftRepulsion:
		return d.PairScope, d.Stiffness * max(d.Range-gap, 0)
	case physics.LennardJones:
		if r := max(distance, 0.6*d.Sigma); r < d.Cutoff {
			return d.PairScope, 24 * d.Epsilon * (2*math.Pow(d.Sigma/r, 12) - math.Pow(d.Sigma/r, 6)) / r
		}
	case physics.ForceTable:
		if d.ByGap {
			distance = gap
		}
		if whole, part := math.Modf(max(distance-d.From, 0) / (d.To - d.From) * float64(len(d.Forces)-1)); distance < d.To {
			return d.PairScope, (1-part)*d.Forces[int(whole)] + part*d.Forces[int(whole)+1]
		}
	}
	return physics.PairScope{}, 0
}

// bruteForces sums over every pair of circles.
func (s swarmOfSites) bruteForces() map[physics.Body]vec {
	type circle struct {
		body   physics.Body
		at     vec
		radius float64
		layers uint64
	}
	var circles []circle
	for b := range s.Bodies() {
		for shape := range s.Shapes(b) {
			convex, _ := s.Geometry(shape)
			info, _ := s.ShapeInfo(shape)
			circles = append(circles, circle{b, s.state(b).Pose().Apply(convex.Points[0]), convex.Radius, info.Filter.Layers})
		}
	}
	on := func(c circle, layers uint64) bool { return layers == 0 || c.layers&layers != 0 }
	sums := map[physics.Body]vec{}
	for _, a := range circles {
		for _, b := range circles {
			offset := s.Offset(a.at, b.at)
			for _, def := range s.forces {
				scope, force := repulsion(def, offset.Len(), offset.Len()-a.radius-b.radius)
				if a.body != b.body && (on(a, scope.Layers) && on(b, scope.With) || on(b, scope.Layers) && on(a, scope.With)) {
					sums[b.body] = sums[b.body].AddScaled(offset.Unit(), force)
				}
			}
		}
	}
	return sums
}

func TestLawPairForcesAreTheSumOverAllPairs(t *testing.T) {
	eachSeed(t, 8, func(t *testing.T, seed uint64) {
		s := drawSites(t, seed, 2)
		s.steps(20)
		var loads physics.Loads
		s.ReadLoads(&loads)
		want := s.bruteForces()
		s.must(s.SetVelocities(loads.Bodies, make([]vec, len(loads.Bodies))))
		const instant = 1e-7
		s.must(s.Step(instant))
		for i, b := range loads.Bodies {
			mass, _ := s.Mass(b)
			s.nearVec("the force that is read", loads.Forces[i], want[b], 1e-9*(1+want[b].Len()))
			s.nearVec("the force that acts", s.state(b).Velocity.Scale(mass.Mass/instant), want[b], 1e-4*(1+want[b].Len()))
		}
	})
}

func TestLawPairForcesKeepEnergyAndMomentum(t *testing.T) {
	eachSeed(t, 8, func(t *testing.T, seed uint64) {
		s := drawSites(t, seed, 1)
		energy, momentum, scale := s.energy()+s.PairEnergy(), s.momentum(), s.energy()
		for range 12 {
			s.steps(10)
			scale = max(scale, s.energy())
			s.near("the energy", s.energy()+s.PairEnergy(), energy, 0.03*scale)
		}
		if !s.fixed {
			s.nearVec("the momentum", s.momentum(), momentum, 1e-10*math.Sqrt(scale))
		}
	})
}

func TestLawPairForcesRepeatTheirBits(t *testing.T) {
	eachSeed(t, 4, func(t *testing.T, seed uint64) {
		one, many := drawSites(t, seed, 1), drawSites(t, seed, 3)
		history, err := many.KeepHistory(2)
		many.must(err)
		one.steps(10)
		many.steps(10)
		many.must(history.Save(0))
		for force := range many.PairForces() {
			many.must(many.RemovePairForce(force))
		}
		many.steps(3)
		many.must(history.Rewind(0))
		restored := newWorld(t, physics.Config{})
		restored.must(restored.Restore(one.AppendSnapshot(nil)))
		one.steps(10)
		for _, other := range []fixture{many.fixture, restored} {
			if other.steps(10); !bytes.Equal(one.AppendSnapshot(nil), other.AppendSnapshot(nil)) {
				t.Error("the worlds differ")
			}
		}
	})
}
