package physics_test

import (
	"slices"
	"testing"

	"github.com/jostle/jostle/internal/bridge"
	"github.com/jostle/jostle/internal/inspect"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/physics"
)

func sampled(x, y float32) vec { return v(float64(x), float64(y)) }

func TestInspectedContactsAreThoseOfTheBodies(t *testing.T) {
	config := earth()
	config.DisableSleep = true
	f := newWorld(t, config)
	f.floor()
	bodies := f.pyramid(0, 3, 1)
	bodies = append(bodies, f.at(8, 0.5, physics.Circle(0.5)), f.at(8, 1.5, physics.Circle(0.5)),
		f.at(12, 0.2, physics.Capsule(v(-1, 0), v(1, 0), 0.2)), f.at(12, 0.9, physics.Circle(0.5)),
		f.at(16, 0.25, physics.Box(0.5, 0.5)), f.at(16, 1, physics.Box(2, 1)))
	f.run(0.5)

	origin := v(3, 4)
	var want []vec
	for _, b := range bodies {
		for c := range f.Contacts(b) {
			if c.B.Body.Index() < b.Index() {
				want = append(want, c.Points[:c.PointCount]...)
			}
		}
	}
	got := bridge.Of(f.World).Inspect(origin).AppendContacts(nil)
	if len(got) != len(want) || len(want) < 20 {
		t.Fatalf("%d points, want %d", len(got), len(want))
	}
	for _, point := range want {
		if !slices.ContainsFunc(got, func(c inspect.ContactSample) bool { return sampled(c[0], c[1]).Add(origin).Sub(point).Len() < 0.02 }) {
			t.Errorf("no contact at %v", point)
		}
	}
}

func TestInspectedIslandsLastThroughSleep(t *testing.T) {
	f := newWorld(t, earth())
	f.floor()
	piles := [][]physics.Body{f.pyramid(-10, 3, 1), f.pyramid(10, 2, 1)}
	piles = append(piles, []physics.Body{f.add(bodyDef{Position: v(0, 0.5), NeverSleep: true}, physics.Box(1, 1)), f.at(0, 1.5, physics.Box(1, 1))})
	f.steps(5)
	var islands []record.BodyIndex
	for range 120 {
		f.steps(1)
		islands = bridge.Of(f.World).Inspect(vec{}).Islands(islands)
		for _, pile := range piles {
			for _, b := range pile {
				if got := int(islands[b.Index()]); got != pile[0].Index() {
					t.Fatalf("at %v s %v is in island %d, want %d", f.Time(), b, got, pile[0].Index())
				}
			}
		}
	}
	if !f.Asleep(piles[0][0]) {
		t.Error("the piles never slept")
	}
}

func TestInspectedJointsAndCells(t *testing.T) {
	f := newWorld(t, physics.Config{CellSize: 4})
	post := f.add(bodyDef{Kind: physics.Static, Position: v(-9, 0)}, physics.Circle(0.1))
	bob := f.at(3, 0, physics.Circle(0.5))
	for _, def := range []physics.JointDef{
		physics.DistanceJoint{A: post, B: bob, AnchorA: v(1, 0), AnchorB: v(2, 0)}, physics.FilterJoint{A: post, B: bob},
	} {
		_, err := f.AddJoint(def)
		f.must(err)
	}
	f.steps(1)
	in := bridge.Of(f.World).Inspect(v(0, -1))
	if got := in.AppendJoints(nil); !slices.Equal(got, []inspect.JointSample{{1, 1, 1, 1, 2, 1, 3, 1}}) {
		t.Errorf("the joints are %v", got)
	}
	if cells := in.AppendCellSizes(nil); len(cells) != 1 || cells[0] < 4 || cells[0] > 4.01 {
		t.Errorf("the cells are %v, want one size of 4", cells)
	}
}
