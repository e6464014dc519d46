package physics_test

import (
	"bytes"
	"fmt"
	"math"
	"testing"

	"github.com/jostle/jostle/physics"
)

// grains is some discs in a world.
type grains struct {
	fixture
	bodies []physics.Body
	radii  []float64
}

// addGrains adds a loose hexagonal block, whose radii are from a share of the given one up to all of it.
func addGrains(f fixture, d draw, side int, radius, least, restitution float64) grains {
	g := grains{fixture: f}
	for i := range side * side {
		r := radius * d.between(least, 1)
		at := v(float64(i%side)+0.5*float64(i/side%2)+0.5, 0.87*float64(i/side)+0.5).Scale(2.02 * radius)
		g.bodies, g.radii = append(g.bodies, f.add(bodyDef{Position: at}, physics.Circle(r).WithRestitution(restitution))), append(g.radii, r)
	}
	return g
}

// packing returns the deepest overlap, in radii, and how many pairs are within a fiftieth of a radius.
func (g grains) packing() (overlap float64, contacts int) {
	at := g.positions(g.bodies)
	for i := range at {
		for k := range i {
			depth := (g.radii[i] + g.radii[k] - at[i].Sub(at[k]).Len()) / min(g.radii[i], g.radii[k])
			if overlap = max(overlap, depth); depth > -0.02 {
				contacts++
			}
		}
	}
	return overlap, contacts
}

func TestAPowderKeepsItsPackingWithoutGravity(t *testing.T) {
	const radius = 0.0005
	force := 1000 * gravity * math.Pi * radius * radius
	cohesion := physics.Cohesion{Force: force, Range: 0.1 * radius}
	for name, c := range map[string]struct {
		config physics.Config
		def    physics.PairForceDef
	}{
		"no gravity":     {def: cohesion},
		"little gravity": {physics.Config{Gravity: v(0, -1e-4)}, cohesion},
		"given substeps": {physics.Config{Substeps: 1000}, cohesion},
		"a flat table":   {def: physics.ForceTable{To: 0.1 * radius, Forces: []float64{-force, -force}, ByGap: true}},
	} {
		t.Run(name, func(t *testing.T) {
			g := addGrains(newWorld(t, c.config), drawFor(1), 6, radius, 1, 0)
			g.pairForce(c.def)
			g.runAt(0.01, 0.03)
			overlap, contacts := g.packing()
			g.atMost("the overlap", overlap, 0.01)
			g.near("the contacts", float64(contacts), 85, 0)
		})
	}
}

func TestCohesionFadesToNothing(t *testing.T) {
	f := newWorld(t, physics.Config{})
	a, b := f.at(0, 0, physics.Circle(0.5)), f.at(1, 0, physics.Circle(0.5))
	wet := f.pairForce(physics.Cohesion{Force: 10, Range: 0.05})
	f.steps(10)
	f.must(f.SetPairForce(wet, physics.Cohesion{Range: 0.05}))
	f.must(f.Restore(f.AppendSnapshot(nil)))
	f.steps(1)
	f.must(f.SetVelocities([]physics.Body{a, b}, []vec{{}, {X: 0.1}}))
	f.steps(10)
	f.nearVec("the velocity", f.state(b).Velocity, v(0.1, 0), 1e-9)
	f.near("the energy", f.PairEnergy(), 0, 0)
}

// clump is a random block of cohesive grains, and the step to take.
type clump struct {
	grains
	step, fallTime float64 // cohesion draws a grain through half its radius in fallTime
}

// drawClump multiplies every length by a scale, and keeps every time.
func drawClump(t *testing.T, seed uint64, scale float64) clump {
	d := drawFor(seed)
	radius, fallTime := scale*d.spread(2e-5, 1), d.spread(1e-6, 0.1)
	step := fallTime * d.spread(0.1, 150)
	pull, config := radius/(fallTime*fallTime), physics.Config{Workers: 1, DisableSleep: true}
	if d.chance(0.5) {
		config.Gravity = v(0, -pull*d.spread(1e-8, 0.1))
		config.Bounds = physics.Bounds{Max: v(20, 20).Scale(radius), MinY: physics.Wall}
	}
	g := addGrains(newWorld(t, config), d, 3+d.IntN(4), radius, d.between(0.93, 1), []float64{0, 0, 0.5}[d.IntN(3)])
	force, reach := pull*math.Pi*radius*radius, radius*d.between(0.2, 0.5)
	if d.chance(0.3) {
		g.pairForce(physics.ForceTable{To: reach, Forces: []float64{-force, -force, 0}, ByGap: true})
	} else {
		g.pairForce(physics.Cohesion{Force: force, Range: reach})
	}
	return clump{g, step, fallTime}
}

// settle returns the clump's radius of gyration, in radii, once it has drawn together.
func (c clump) settle() float64 {
	c.runAt(c.step, max(c.step, 100*c.fallTime))
	var mean vec
	var square float64
	for _, at := range c.positions(c.bodies) {
		mean, square = mean.Add(at), square+at.LenSq()
	}
	count := float64(len(c.bodies))
	return math.Sqrt(square/count-mean.LenSq()/(count*count)) / c.radii[0]
}

func TestLawCohesiveClumpsKeepTheirSize(t *testing.T) {
	eachSeed(t, 12, func(t *testing.T, seed uint64) {
		c := drawClump(t, seed, 1)
		size := c.settle()
		overlap, contacts := c.packing()
		c.atMost("the overlap", overlap, 0.03)
		c.atMost("the grains less the contacts", float64(len(c.bodies)-contacts), 1)
		c.atMost("the speed, in radii a fall", c.topSpeed()*c.fallTime/c.radii[0], 0.05)
		c.near("the size of a scaled clump", drawClump(t, seed, 1.0/64).settle(), size, 0.01*size)
	})
}

// pressers are the ways to give every grain an acceleration. Each returns what must be done before a step.
var pressers = map[string]func(g grains, a vec) func(){
	"a field": func(g grains, a vec) func() {
		g.must(errorOf(g.AddField(physics.UniformField{Acceleration: a})))
		return func() {}
	},
	"a custom field": func(g grains, a vec) func() {
		g.SetCustomField(func(s physics.FieldSample) {
			for i := range s.AX {
				s.AX[i], s.AY[i] = s.AX[i]+a.X, s.AY[i]+a.Y
			}
		})
		return func() {}
	},
	"applied forces": func(g grains, a vec) func() {
		var forces []vec
		for _, r := range g.radii {
			forces = append(forces, a.Scale(math.Pi*r*r))
		}
		return func() { g.must(g.ApplyForces(g.bodies, forces)) }
	},
}

// pressBed lets a presser, or gravity if that is nil, settle a random bed. It returns the mean height in radii.
func pressBed(t *testing.T, seed uint64, presser func(grains, vec) func()) (g grains, height float64) {
	d := drawFor(seed)
	radius, step, side := d.spread(1e-4, 1), d.spread(1.0/240, 0.1), 4+d.IntN(4)
	fallTime := step / d.spread(0.1, 8)
	a := v(0, -radius/(fallTime*fallTime))
	config := physics.Config{Workers: 1, Gravity: a.Scale([]float64{0, 1e-4}[d.IntN(2)]), DisableSleep: true}
	if presser == nil {
		config.Gravity = a
	}
	config.Bounds = physics.Bounds{Max: v(float64(side)+0.5, 99).Scale(2.02 * radius), MinX: physics.Wall, MaxX: physics.Wall, MinY: physics.Wall}
	g, before := addGrains(newWorld(t, config), d, side, radius, 0.95, []float64{0, 0.3}[d.IntN(2)]), func() {}
	if presser != nil {
		before = presser(g, a)
	}
	for range int(max(100*fallTime/step, 30)) {
		before()
		g.must(g.Step(step))
	}
	for _, at := range g.positions(g.bodies) {
		height += at.Y / radius / float64(len(g.bodies))
	}
	return g, height
}

func TestLawForcesPressABedAsGravityDoes(t *testing.T) {
	eachSeed(t, 8, func(t *testing.T, seed uint64) {
		weighed, want := pressBed(t, seed, nil)
		for name, presser := range pressers {
			g, height := pressBed(t, seed, presser)
			overlap, _ := g.packing()
			g.atMost("the overlap under "+name, overlap, 0.05)
			g.near("the height under "+name, height, want, 0.03*want)
			g.near("the inner steps under "+name, float64(g.Stats().InnerSteps), float64(weighed.Stats().InnerSteps), 1)
		}
	})
}

func TestOneGrainAmongManyBearsItsOwnForce(t *testing.T) {
	const radius = 0.0005
	for _, a := range []float64{10, 1000, 1e4} {
		t.Run(fmt.Sprint(a), func(t *testing.T) {
			f := newWorld(t, physics.Config{Bounds: physics.Bounds{Max: v(1, 1), MinY: physics.Wall}, DisableSleep: true})
			for i := range 20 {
				f.at(0.01*float64(i), 0.5, physics.Circle(radius))
			}
			grain := f.at(0.5, radius, physics.Circle(radius))
			for range 120 {
				f.must(f.ApplyForces([]physics.Body{grain}, []vec{{Y: -a * math.Pi * radius * radius}}))
				f.steps(1)
			}
			f.near("the height", f.state(grain).Position.Y, radius, 0.02*radius)
		})
	}
}

func TestAFieldAsksNoInnerStepsOfBodiesInFlight(t *testing.T) {
	f := newWorld(t, physics.Config{})
	g := addGrains(f, drawFor(1), 4, 0.0005, 0.9, 0)
	pressers["a field"](g, v(0, -gravity))
	f.steps(3) // the first has inner steps, since the grains are close
	f.near("the inner steps", float64(f.Stats().InnerSteps), 1, 0)
}

func TestAPressedBedRepeatsItsBits(t *testing.T) {
	g, _ := pressBed(t, 1, pressers["a field"])
	restored := newWorld(t, physics.Config{Workers: 3})
	restored.must(restored.Restore(g.AppendSnapshot(nil)))
	g.steps(5)
	if restored.steps(5); !bytes.Equal(g.AppendSnapshot(nil), restored.AppendSnapshot(nil)) {
		t.Error("the worlds differ")
	}
}
