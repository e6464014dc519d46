package physics_test

import (
	"slices"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// contactForce returns the sum of what a body's contacts do to it.
func (f fixture) contactForce(b physics.Body) (force vec) {
	for c := range f.Contacts(b) {
		if c.A.Body != b {
			f.t.Errorf("a contact of %v has %v as A", b, c.A.Body)
		}
		force = force.AddScaled(c.Normal, -c.NormalImpulse/dt).AddScaled(c.Normal.Perp(), -c.TangentImpulse/dt)
	}
	return force
}

func TestContactImpulsesCarryTheWeight(t *testing.T) {
	for name, build := range map[string]func(fixture) []physics.Body{
		"boxes on a slope": func(f fixture) []physics.Body {
			f.must(f.SetGravity(geom.Rotation(0.2).Apply(v(0, -gravity))))
			return f.pyramid(0, 3, 1)
		},
		"discs": func(f fixture) []physics.Body { return f.column(bodyDef{}, physics.Circle(0.5), 3) },
	} {
		f := newWorld(t, earth())
		floor := f.floor()
		bodies := build(f)
		check := func(when string) {
			var total vec
			for _, b := range bodies {
				mass, _ := f.Mass(b)
				weight := f.Config().Gravity.Scale(mass.Mass)
				f.nearVec(name+when+": the force on one", f.contactForce(b), weight.Neg(), 0.01*weight.Len())
				total = total.Add(weight)
			}
			f.nearVec(name+when+": the force on the floor", f.contactForce(floor), total, 0.01*total.Len())
		}
		f.run(0.45)
		check(" awake")
		f.run(1)
		f.wantCount("asleep", f.countAsleep(bodies), len(bodies))
		check(" asleep")
		f.must(f.Wake(bodies[0]))
		check(" just woken")
	}
}

func TestContactsSayWhereTheyAre(t *testing.T) {
	f := newWorld(t, earth())
	floor := f.floor()
	b := f.at(3, 0.5, physics.Box(2, 1))
	f.wantCount("contacts before a step", len(slices.Collect(f.Contacts(b))), 0)
	f.steps(10)
	c := slices.Collect(f.Contacts(b))[0]
	f.wantCount("points", c.PointCount, 2)
	f.nearVec("the normal", c.Normal, v(0, -1), 1e-6)
	f.nearVec("the middle", c.Points[0].Add(c.Points[1]).Scale(0.5), v(3, 0), 0.001)
	f.near("the width", c.Points[0].Sub(c.Points[1]).Len(), 2, 0.001)
	f.must(f.Remove(floor))
	f.wantCount("contacts with what is gone", len(slices.Collect(f.Contacts(b)))+len(slices.Collect(f.Contacts(floor))), 0)
}

func TestAFloorRoundAPeriodicAxisIsOneContact(t *testing.T) {
	config := earth()
	config.Bounds = torus(v(0, 0), v(6, 6))
	config.Bounds.MinY, config.Bounds.MaxY = physics.Wall, physics.Open
	f := newWorld(t, config)
	b := f.add(bodyDef{Position: v(1, 1), Velocity: v(5, 0)}, physics.Box(1, 1).WithFriction(0).WithHitEvents())
	var began, ended, hits int
	for range 300 {
		f.steps(1)
		e := f.Events()
		began, ended, hits = began+len(e.Began), ended+len(e.Ended), hits+len(e.Hits)
	}
	if contacts := len(slices.Collect(f.Contacts(b))); began != 1 || ended != 0 || hits != 1 || contacts != 1 {
		t.Errorf("%d begins, %d ends, %d hits and %d contacts", began, ended, hits, contacts)
	}
	f.nearVec("the force", f.contactForce(b), v(0, gravity), 0.1)
}
