package scene

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

func requireRoundTrip(t *testing.T, sim *Simulation, steps int) {
	t.Helper()
	var first, second strings.Builder
	if err := Save(&first, sim); err != nil {
		t.Fatal(err)
	}
	if err := compileSchema(t)(first.String()); err != nil {
		t.Errorf("the schema refuses a saved file: %v", err)
	}
	twin := start(t, load(t, first.String()), Options{})
	if err := Save(&second, twin); err != nil || first.String() != second.String() {
		t.Errorf("saving again gives other text, with error %v", err)
	}
	before := sim.World.Hash()
	advance(t, sim, steps)
	advance(t, twin, steps)
	if after := sim.World.Hash(); after == before || twin.World.Hash() != after {
		t.Errorf("the hash goes from %x to %x, and that of the saved scene to %x", before, after, twin.World.Hash())
	}
	for body := range sim.World.Bodies() {
		if sim.Name(body) != twin.Name(body) {
			t.Errorf("%q has become %q", sim.Name(body), twin.Name(body))
		}
	}
}

func TestAFileWithEveryKeyRunsTheSameOnceSaved(t *testing.T) {
	for _, opts := range []Options{{}, {Bodies: 40, Seed: 99}} {
		requireRoundTrip(t, start(t, load(t, fixture(t, "everything")), opts), 60)
	}
}

// None of these angles, positions, anchors and directions can be read back from the world exactly.
func TestAGoSceneRunsTheSameOnceSaved(t *testing.T) {
	v, spring, motor, limit := physics.V, physics.Spring{Hertz: 2, Damping: 0.1, MaxForce: 99}, physics.Motor{Speed: 1, MaxForce: 3}, physics.Between(-1, 4)
	sim := start(t, Scene{Setup: func(Options) Setup {
		config := physics.Config{Gravity: v(0, -9.81), Integrator: physics.RK4, Bounds: physics.Bounds{Min: v(0, 0.5), MinY: physics.Wall}}
		return Setup{Config: config, Dt: 1.0 / 90, Populate: func(sim *Simulation) {
			sim.Add("", physics.BodyDef{Kind: physics.Static}, physics.Outline([]physics.Vec{v(0, 0), v(9, 0), v(9, 2), v(4, 1), v(0, 2)}).At(v(0.1, 0.7), 0.3)...)
			var b [9]physics.Body
			for i := range b {
				x := float64(i)
				b[i] = sim.Add([]string{"", "twin", "=one\n"}[min(i%4, 2)], physics.BodyDef{Position: v(0.1+2.3*x, 7.7), Angle: 1.7 * x, Velocity: v(0, 0).Neg(), Spin: x, MaxSpeed: x / 4, MaxSpin: x / 2},
					physics.Box(0.3, 0.7).Rounded(0.1).At(v(0.31, 1e-3), x).OneWay(v(x, 3)).At(v(0, 0.1), 0.2),
					physics.Circle(0.2).At(v(-0.1, 0.3), 1).WithFilter(physics.Filter{Layers: 1 << 63, Ignore: 6, Group: -1}),
					physics.Capsule(v(0, 0), v(0.3, 0.1), 0.05).WithDensity(0).WithFriction(0).WithContactHook())
			}
			sim.AddBatch(physics.BodyDef{Lifetime: 0.2, GravityScale: physics.Some(0)}, physics.Box(1, 1).At(v(0.3, 0), 0),
				&physics.Batch{Positions: []physics.Vec{v(0.1, 12.3)}, Rotations: []geom.Rot{geom.Rotation(2.9)}})
			at, off := v(3.3, 7.1), v(0.01, 0.02)
			for _, def := range []physics.JointDef{
				physics.DistanceJoint{B: b[0], AnchorA: v(0, 9), AnchorB: v(0.1, 8), Spring: spring, Bungee: true, Limit: limit, Motor: motor, BreakForce: 99},
				physics.RevoluteJoint{A: b[0], B: b[1], Anchor: at, Offset: off, Angle: 1, Spring: spring, Target: 1, Limit: limit, Motor: motor, Collide: true},
				physics.PrismaticJoint{A: b[1], B: b[2], Anchor: at, Axis: v(3, 1), Spring: spring, Target: 1, Limit: limit, Motor: motor, BreakTorque: 99},
				physics.WeldJoint{A: b[2], B: b[3], Anchor: at, Offset: off, Linear: spring, Angular: spring, UserData: 1},
				physics.WheelJoint{A: b[3], B: b[4], Anchor: at, Axis: v(1, 3), Spring: spring, Motor: motor},
				physics.MotorJoint{A: b[4], B: b[5], Anchor: at, Velocity: off, MaxForce: 2, Motor: motor, Linear: spring, Angular: spring, Target: 1},
				physics.MouseJoint{B: b[6], Anchor: at, Offset: off},
				physics.FilterJoint{A: b[7], B: b[8]},
				physics.GearJoint{A: b[6], B: b[7], Ratio: -2, Lead: 0.1, BreakTorque: 99},
				physics.GearJoint{A: b[5], B: b[7], Ratio: 0.5, AxleA: at, AxleB: off, Collide: true},
				physics.RackJoint{A: b[5], B: b[8], Axle: at, Axis: v(1, 3), Radius: -0.5, Lead: 0.1},
				physics.PulleyJoint{A: b[6], B: b[8], AnchorA: at, AnchorB: off, GroundA: v(0, 20), GroundB: v(9, 20), Length: physics.Some(40)},
			} {
				sim.AddJoint(def)
			}
		}}
	}}, Options{})
	region := geom.AABB{Min: v(-9, 20), Max: v(9, 21)}
	for _, def := range []physics.FieldDef{
		physics.UniformField{Scope: physics.Scope{Region: region, Ignore: 2}, Acceleration: v(1, 0)},
		physics.RadialField{Center: v(1, 2), Strength: 3, Falloff: 1, Radius: 9, Core: 1},
		physics.VortexField{Strength: 0.1},
		physics.WindField{Velocity: v(1, 0), Drag: 0.1},
	} {
		if _, err := sim.World.AddField(def); err != nil {
			t.Fatal(err)
		}
	}
	_, errEmitter := sim.World.AddEmitter(physics.EmitterDef{Region: region, Rate: 90, Shape: physics.Box(0.1, 0.2), SizeSpread: 0.2, Seed: 4})
	_, errSink := sim.World.AddSink(physics.SinkDef{Region: region.Shift(v(0, -1.1)), Filter: physics.Filter{Ignore: 8}})
	_, errSea := sim.World.AddWater(physics.WaterDef{Region: region.Grow(30), Angle: 0.1, Density: 0.5, Current: v(1, 0), Ignore: 4})
	_, errOil := sim.World.AddWater(physics.WaterDef{Region: region, Density: 2, Drag: physics.Some(0)})
	if err := errors.Join(errEmitter, errSink, errSea, errOil); err != nil {
		t.Fatal(err)
	}
	requireRoundTrip(t, sim, 60)
}

func TestSaveRefusesWhatItWouldLose(t *testing.T) {
	for want, spoil := range map[string]func(*Simulation, physics.Body) error{
		"under way": func(sim *Simulation, _ physics.Body) error { return sim.Step() },
		"driven by Go": func(sim *Simulation, _ physics.Body) error {
			sim.BeforeStep = func(int) error { return nil }
			return nil
		},
		"Go code": func(sim *Simulation, _ physics.Body) error {
			sim.World.SetCustomField(func(physics.FieldSample) {})
			return nil
		},
		"its crowd": func(sim *Simulation, _ physics.Body) (err error) {
			sim.Crowd, err = crowd.New(sim.World, crowd.Config{})
			return err
		},
		"exactly the same": func(sim *Simulation, b physics.Body) error { return sim.World.ApplyForce(b, physics.V(1, 0)) },
		"remove none":      func(sim *Simulation, b physics.Body) error { return sim.World.Remove(b) },
	} {
		var body physics.Body
		sim := start(t, sceneOf(func(sim *Simulation) { body = sim.Add("", physics.BodyDef{}, physics.Circle(1)) }), Options{})
		if err := spoil(sim, body); err != nil {
			t.Fatal(err)
		}
		var file bytes.Buffer
		if err := Save(&file, sim); !errors.Is(err, ErrUnsavable) || !strings.Contains(err.Error(), want) || file.Len() > 0 {
			t.Errorf("wrote %d bytes with error %v, want none and %q", file.Len(), err, want)
		}
	}
}

// Go code may no longer make these, but released files hold them.
func TestAFileMayStartAMotorASpringOrAWindSwitchedOff(t *testing.T) {
	sim := start(t, load(t, `{
		"gravity": [0, -10],
		"bodies": [{"shapes": [{"box": [1, 1]}]}],
		"joints": [
			{"type": "revolute", "b": 0, "anchor": [1, 0], "motor": {"speed": 2, "max_force": 0}, "spring": {"damping": 1}},
			{"type": "motor", "b": 0, "velocity": [1, 0], "linear": {"max_force": 1}}
		],
		"fields": [{"type": "wind", "velocity": [1, 0], "drag": 0}]
	}`), Options{})
	var saved strings.Builder
	if err := Save(&saved, sim); err != nil || strings.Contains(saved.String(), "-0") || !strings.Contains(saved.String(), `"speed": 2`) {
		t.Errorf("it is saved as %s, with error %v", &saved, err)
	}
	requireRoundTrip(t, sim, 10)
}

func TestAFileOfMachinesRunsTheSameOnceSaved(t *testing.T) {
	requireRoundTrip(t, start(t, load(t, fixture(t, "machines")), Options{}), 30)
}
