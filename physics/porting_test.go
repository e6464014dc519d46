package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/jostle/jostle/physics"
)

// These tests follow the recipes that docs/from-box2d.md gives for porting from Chipmunk.

const allCategories = math.MaxUint32

// chipmunkFilter is the page's function, word for word.
func chipmunkFilter(group int32, categories, mask uint32) physics.Filter {
	if categories == 0 {
		mask = 0 // a shape in no category meets nothing, but Layers 0 means the first layer
	}
	return physics.Filter{Group: -group, Layers: uint64(categories), Ignore: ^uint64(mask)}
}

func TestPortedFiltersCollideAsInChipmunk(t *testing.T) {
	type filter struct {
		group            int32
		categories, mask uint32
	}
	var filters []filter
	for _, group := range []int32{0, 1, 2} {
		for _, categories := range []uint32{0, 1, 2, 6, allCategories} {
			for _, mask := range []uint32{0, 1, 4, allCategories} {
				filters = append(filters, filter{group, categories, mask})
			}
		}
	}
	for _, g := range filters {
		w := newWorld(t, physics.Config{Gravity: physics.V(0, -10)})
		w.add(bodyDef{Kind: physics.Static}, physics.Box(200, 1).WithFilter(chipmunkFilter(g.group, g.categories, g.mask)))
		var balls []physics.Body
		for i, b := range filters {
			balls = append(balls, w.at(float64(2*i-60), 1.1, physics.Circle(0.5).WithFilter(chipmunkFilter(b.group, b.categories, b.mask))))
		}
		w.run(0.5)
		for i, b := range filters {
			want := (g.group == 0 || g.group != b.group) && g.categories&b.mask != 0 && b.categories&g.mask != 0
			if landed := w.state(balls[i]).Position.Y > 0.9; landed != want {
				t.Errorf("ball %+v landed on ground %+v: %v, want %v", b, g, landed, want)
			}
		}
	}
}

func TestPortedSpaceDampingKeepsItsShareEachSecond(t *testing.T) {
	for _, damping := range []float64{0.1, 0.5, 0.9} {
		w := newWorld(t, physics.Config{})
		drag := -math.Log(damping)
		ball := w.add(bodyDef{Velocity: physics.V(10, 0), Spin: 5, LinearDrag: drag, AngularDrag: drag}, physics.Circle(0.5))
		w.run(1)
		w.near("speed", w.state(ball).Velocity.X, 10*damping, 1e-9)
		w.near("spin", w.state(ball).Spin, 5*damping, 1e-9)
	}
}

func TestPortedSpringsFollowTheirStiffnessAndDamping(t *testing.T) {
	const rest, stretch, massB = 3.0, 1.0, 2.0
	for _, spring := range []struct{ k, c, massA float64 }{{50, 0, 0}, {50, 3, 0}, {50, 3, 6}, {200, 20, 1}} {
		t.Run(fmt.Sprintf("%+v", spring), func(t *testing.T) {
			// Short substeps leave out the integrator's error of phase, which is no part of the recipe.
			w := newWorld(t, physics.Config{DisableSleep: true, Substeps: 64})
			k, c, m := spring.k, spring.c, massB
			var a physics.Body
			if spring.massA > 0 {
				a = w.add(bodyDef{Mass: spring.massA}, physics.Circle(0.1))
				m = spring.massA * massB / (spring.massA + massB)
			}
			end := physics.V(rest+stretch, 0)
			joint, err := w.AddJoint(physics.DistanceJoint{
				A: a, B: w.add(bodyDef{Position: end, Mass: massB}, physics.Circle(0.1)), AnchorB: end, Length: physics.Some(rest),
				Spring: physics.Spring{Hertz: math.Sqrt(k/m) / (2 * math.Pi), Damping: c / (2 * math.Sqrt(k*m))},
			})
			w.must(err)

			// The solution of m x'' + c x' + k x = 0, from rest.
			decay := c / (2 * m)
			omega := math.Sqrt(k/m - decay*decay)
			for range 120 {
				w.steps(1)
				now := w.Time()
				want := stretch * math.Exp(-decay*now) * (math.Cos(omega*now) + decay/omega*math.Sin(omega*now))
				state, _ := w.JointState(joint)
				w.near("stretch", state.Position-rest, want, 0.01*stretch)
			}
		})
	}
}
