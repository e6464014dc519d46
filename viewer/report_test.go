package viewer

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

// yard has bodies that are awake for different reasons. Its first view is around the origin.
func yard() Choice {
	v := physics.V
	return Choice{Scene: scene.Scene{Name: "yard", Setup: func(scene.Options) scene.Setup {
		return scene.Setup{Config: physics.Config{Gravity: v(0, -10)}, View: geom.AABB{}.Grow(10), Populate: func(sim *scene.Simulation) {
			box := physics.Box(1, 1)
			sim.Add("ground", physics.BodyDef{Kind: physics.Static, Position: v(0, -0.5)}, physics.Box(40, 1))
			sim.Add("Crate", physics.BodyDef{Position: v(0, 0.5), Mass: 3, UserData: 1<<63 + 1, AngularDrag: 0.25},
				box.WithFriction(0.4).WithRollingResistance(0.1).WithFilter(physics.Filter{Layers: 0b101, Ignore: 0b10, Group: -3}))
			sim.Add("crate lid", physics.BodyDef{Position: v(0, 1.5), Mass: 2, NeverSleep: true}, box)
			sim.Add("sleeper", physics.BodyDef{Position: v(3, 0.5)}, box)
			sim.Add("faller", physics.BodyDef{Position: v(6, 90)}, box)
			sim.Add("feather", physics.BodyDef{Position: v(9, 9), GravityScale: physics.Some(0.001)}, box)
			lamp := sim.Add("lamp", physics.BodyDef{Position: v(-5, 5), Mass: 4}, box)
			sim.AddJoint(physics.DistanceJoint{B: lamp, AnchorA: v(-5, 8), AnchorB: v(-5, 5), BreakForce: 500, UserData: 77})
		}}
	}}}
}

func TestTheInspectorTellsTheTruth(t *testing.T) {
	b, _ := pausedAtStart(t, Playlist{Choices: []Choice{yard()}})
	b.advance(0, 90)
	requireLines(t, b.inspect("crate").text(),
		"Body / User data: 9223372036854775809\n", "Body / Mass: 3 kg", "Body / Velocity: 0, 0 m/s", "Settings / Angular drag: 0.25",
		"Contacts / ground: 50 N", "Contacts / crate lid: 20 N", "Contacts / Sum along x, y: 0, 30 N",
		"Shape / Friction: 0.4", "Shape / Rolling resistance: 0.1", "On layers: bits 0, 2", "Ignores layers: bit 1", "Group: -3",
		"connected to crate lid, which has NeverSleep")
	for name, want := range map[string]string{
		"lid": "because it has NeverSleep", "sleeper": "Asleep", "faller": "because it is moving", "feather": "keeps gaining speed", "ground": "static",
		"9223372036854775809": "Mass: 3 kg", "lamp": "Joints / distance joint: 40 N",
	} {
		requireLines(t, b.inspect(name).text(), want)
	}
	requireLines(t, b.inspect("77").text(), "Body A: the world", "Body B: lamp", "Position: 3 m", "Force: 40 N", "Break force: 500")

	for _, c := range []struct {
		x, y float64
		want string
	}{{0, 0.02, "Crate"}, {-5, 7, "joint 0"}, {-9, -0.5, "ground"}, {-5.3, 5.3, "lamp"}, {-5, 5.05, "joint 0"}} {
		b.send(`{"do":"show","joints":true}`, fmt.Sprintf(`{"do":"grab","x":%v,"y":%v,"reach":0.1}`, c.x, c.y), `{"do":"click"}`)
		b.until(func(f seenFrame) bool { return f.Report != nil && f.Report.Title == c.want })
	}
	b.send(`{"do":"grab","x":-9,"y":9}`, `{"do":"click"}`)
	b.until(func(f seenFrame) bool { return f.Report == nil })
}

func TestThePlotReachesBackToBeforeTheSelection(t *testing.T) {
	b, _ := pausedAtStart(t, Playlist{Choices: []Choice{yard()}})
	b.advance(0, 50)
	plot := b.inspect("faller").Speeds
	if len(plot.Points) < 51 {
		plot = b.until(func(f seenFrame) bool { return len(f.Report.Speeds.Points) == 51 }).Report.Speeds
	}
	for _, p := range plot.Points {
		if want := float64(p[0]) * 10 / 60; math.Abs(float64(p[1])-want) > 1e-5 {
			t.Fatalf("the speed at step %v is plotted as %v, want %v", p[0], p[1], want)
		}
	}
}

func TestAnAgentShowsItsRoute(t *testing.T) {
	b, _ := pausedAtStart(t, Playlist{Choices: []Choice{load(t, house)}})
	b.advance(0, 2)
	r := b.inspect("body 1")
	requireLines(t, r.text(), "Agent / Floor: upper", "Agent / State: walking", "leave by exit 0", "because it is an agent", "Inertia: infinite")
	route := slices.IndexFunc(r.Drawn, func(drawn region) bool { return drawn.Kind == routeKind })
	if r.Kind != "agent" || route < 0 || len(r.Drawn[route].Loops) != 3 {
		t.Errorf("it is %q, with %s", r.Kind, describeRegions(r.Drawn))
	}
}

func TestEveryKindOfJointAndARemovedBodyCanBeInspected(t *testing.T) {
	v := physics.V
	b, _ := pausedAtStart(t, Playlist{Choices: []Choice{weightless("joints", func(sim *scene.Simulation) {
		sim.Add("brief", physics.BodyDef{Position: v(9, 9), Lifetime: 0.01}, physics.Circle(0.1))
		a, b := sim.Add("", physics.BodyDef{}, physics.Circle(0.1)), sim.Add("", physics.BodyDef{Position: v(1, 0)}, physics.Circle(0.1))
		for _, def := range []physics.JointDef{
			physics.RevoluteJoint{A: a, B: b, Limit: physics.Between(0, 1), Motor: physics.Motor{MaxForce: 2}}, physics.PrismaticJoint{A: a, B: b, Axis: v(1, 0)},
			physics.WeldJoint{A: a, B: b}, physics.WheelJoint{A: a, B: b, Axis: v(0, 1)}, physics.MotorJoint{A: a, B: b}, physics.MouseJoint{B: b},
			physics.GearJoint{A: a, B: b, Ratio: 2, AxleB: v(1, 0)}, physics.RackJoint{A: a, B: b, Axle: v(1, 0), Axis: v(0, 1), Radius: 1},
			physics.PulleyJoint{A: a, B: b, AnchorB: v(1, 0), GroundA: v(0, 1), GroundB: v(1, 1)}, physics.FilterJoint{A: a, B: b},
		} {
			sim.AddJoint(def)
		}
	})}})
	requireLines(t, b.inspect("joint 0").text(), "Limit min: 0", "Limit max: 1", "Motor max force: 2")
	for i, kind := range []string{"prismatic", "weld", "wheel", "motor", "mouse", "gear", "rack", "pulley", "filter"} {
		if r := b.inspect(fmt.Sprint("joint ", i+1)); r.Kind != kind+" joint" {
			t.Errorf("a %s joint is called %q", kind, r.Kind)
		}
	}
	b.inspect("brief")
	if r := b.advance(0, 5).Report; r.At != nil || r.Body != -1 || len(r.Sections) > 0 {
		t.Errorf("a body that has gone is %+v", r)
	}
	if r := b.goTo(1, `{"do":"seek","step":1}`).Report; r.At == nil || r.Title != "brief" {
		t.Errorf("in the past it is %+v", r)
	}
}

func TestAFloatingBodyIsNotSaidToTouchNothing(t *testing.T) {
	for want, liquid := range map[string]string{
		"Fluid along x, y": `"fluids": [{"area": [[-1, 0], [1, 1]], "spacing": 0.125}]`,
		"Under water":      `"water": [{"region": [[-1, 0], [1, 1]], "density": 2}]`,
	} {
		b, _ := pausedAtStart(t, Playlist{Choices: []Choice{load(t, `{"gravity": [0, -10], "bounds": {"min": [-1, 0], "max": [1, 3]},
			"bodies": [{"name": "raft", "position": [0, 0.9], "shapes": [{"box": [0.5, 0.3]}]}], `+liquid+"}")}})
		b.advance(0, 5)
		if text := b.inspect("raft").text(); !strings.Contains(text, want) || strings.Contains(text, "touches nothing") {
			t.Errorf("want %q in place of nothing, in\n%s", want, text)
		}
	}
}

func TestOnlyAWorldInMetresIsLabelledSo(t *testing.T) {
	for settings, want := range map[string]string{
		`"gravity": [0, -10]`:                        "Position: 2, 3 m\n",
		`"gravity": [0, 1000]`:                       "Position: 2, 3\n",
		`"view": {"y_down": true}`:                   "Position: 2, 3\n",
		`"gravity": [0, -10], "units_per_meter": 50`: "Position: 2, 3\n",
		`"view": {"y_down": true}, "crowd": {"agents": [{"positions": [[9, 9]]}]}`: "Position: 2, 3 m\n",
	} {
		b, _ := pausedAtStart(t, Playlist{Choices: []Choice{load(t, `{"bodies": [{"name": "post", "kind": "static", "position": [2, 3], "shapes": [{"circle": 1}]}], `+settings+"}")}})
		requireLines(t, b.inspect("post").text(), want)
	}
}
