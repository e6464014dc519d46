package viewer

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/inspect"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

// mirror decodes a session's frames, with no connection between them.
type mirror struct {
	t       *testing.T
	session *session
	frame   frame
	pages   []*page
	shapes  map[int]seenShape
}

func newMirror(t *testing.T, setup scene.Setup) *mirror {
	sim := start(t, Choice{Scene: scene.Scene{Setup: func(scene.Options) scene.Setup { return setup }}})
	s := newSession(&exhibit{subject: subject{world: sim.World}, sim: sim, Options: Options{View: setup.View}})
	return &mirror{t: t, session: s, shapes: map[int]seenShape{}}
}

func (m *mirror) step() {
	must(m.t, m.session.sim.Step())
	m.session.noteStep(0)
}

func (m *mirror) look(wanted overlays) (f seenFrame, pages int) {
	m.session.sample(&m.frame, m.session.present(), wanted)
	if in := words(appendChangedPages(nil, m.pages, m.frame.pages)); len(in) > 0 {
		in.word()
		pages = in.readPages(m.shapes)
	}
	m.pages = m.frame.pages
	message, err := m.frame.encoded()
	must(m.t, err)
	in := words(message[4:])
	return in.readFrame(m.t), pages
}

// check compares every point that would be drawn with the world's own.
func (m *mirror) check() (pages int) {
	m.t.Helper()
	f, pages := m.look(overlays{})
	world, count := m.session.sim.World, 0
	walls, _ := world.Walls()
	for body := range world.Bodies() {
		state, _ := world.State(body)
		for shape := range world.Shapes(body) {
			if body == walls {
				continue
			}
			count++
			convex, _ := world.Geometry(shape)
			seen := m.shapes[shape.Index()]
			if len(seen.points) != len(convex.Points) || math.Abs(seen.radius-convex.Radius) > 1e-6 {
				m.t.Fatalf("%v is %+v, want %+v", shape, seen, convex)
			}
			for i, p := range convex.Points {
				if miss := f.place(seen, i).Add(m.session.origin).Sub(state.Pose().Apply(p)).Len(); !(miss < 1e-4) {
					m.t.Fatalf("a point of %v is drawn %v away", shape, miss)
				}
			}
		}
	}
	if len(m.shapes) != count {
		m.t.Fatalf("%d shapes are drawn, want %d", len(m.shapes), count)
	}
	return pages
}

func TestWhatIsDrawnFollowsAChangingWorldInMapCoordinates(t *testing.T) {
	site := physics.V(512_345.678, 5_432_109.876)
	m := newMirror(t, scene.Setup{Config: physics.Config{Bounds: physics.Walled(site, site.Add(physics.V(100, 100)))}})
	sim, random := m.session.sim, rand.New(rand.NewPCG(1, 2))
	somewhere := func() geom.Vec { return site.Add(physics.V(5+90*random.Float64(), 5+90*random.Float64())) }
	plan := sim.Add("", physics.BodyDef{Kind: physics.Static}, physics.Box(3, 0.2).At(somewhere(), 1), physics.Circle(1).At(somewhere(), 0))
	var bodies []physics.Body
	for round := range 30 {
		for range 20 {
			size := 0.1 + random.Float64()
			shape := []physics.ShapeDef{
				physics.Circle(size), physics.Box(size, 0.3).At(physics.V(size, 0), 0), physics.Capsule(physics.Vec{}, physics.V(size, 1), 0.1),
			}[random.IntN(3)]
			bodies = append(bodies, sim.Add("", physics.BodyDef{Position: somewhere(), Angle: 7 * random.Float64(), Spin: 3}, shape))
		}
		for range 8 {
			i := random.IntN(len(bodies))
			must(t, sim.World.Remove(bodies[i]))
			bodies = slices.Delete(bodies, i, i+1)
		}
		m.step()
		if random.IntN(3) == 0 {
			m.check()
		} else if round%2 == 0 {
			m.session.sample(&frame{}, m.session.present(), overlays{}) // for another tab
		}
	}
	m.check()

	m.step()
	if pages := m.check(); pages != 0 {
		t.Errorf("motion alone sent %d pages", pages)
	}
	must(t, sim.World.Remove(bodies[0]))
	if pages := m.check(); pages != 1 || len(m.pages) < 3 {
		t.Errorf("one removal sent %d of %d pages", pages, len(m.pages))
	}
	must(t, sim.World.Teleport(plan, physics.V(0.01, 0), 0))
	m.check()
}

func TestGeometryFollowsARestore(t *testing.T) {
	m := newMirror(t, scene.Setup{})
	sim := m.session.sim
	saved := sim.World.AppendSnapshot(nil)
	sim.Add("", physics.BodyDef{}, physics.Circle(1))
	m.step()
	m.check()
	must(t, sim.World.Restore(saved))
	sim.Add("", physics.BodyDef{}, physics.Box(1, 2))
	m.check()
	must(t, sim.World.Restore(sim.World.AppendSnapshot(nil)))
	if pages := m.check(); pages != 0 {
		t.Errorf("a restore that changed nothing sent %d pages", pages)
	}
}

func TestFramesTellHowToColourEachBody(t *testing.T) {
	m := newMirror(t, scene.Setup{Populate: func(sim *scene.Simulation) {
		for i, def := range []physics.BodyDef{
			{Kind: physics.Static}, {Kind: physics.Kinematic}, {Asleep: true}, {Disabled: true}, {Velocity: physics.V(3, 4)},
		} {
			def.Position.X = float64(10 * i)
			sim.Add("", def, physics.Circle(1))
		}
		sim.Add("", physics.BodyDef{Position: physics.V(42, 0), Velocity: physics.V(3, 4)}, physics.Circle(1), physics.Box(1, 1).AsSensor())
	}})
	m.step()
	f, _ := m.look(overlays{Contacts: true, Islands: true})
	for i, want := range []inspect.Activity{inspect.Stationary, inspect.Steered, inspect.Sleeping, inspect.Absent, inspect.Moving} {
		if f.bodies[i].activity != want {
			t.Errorf("body %d has activity %d, want %d", i, f.bodies[i].activity, want)
		}
	}
	if b := f.bodies; math.Abs(b[4].speed-5) > 0.05 || b[4].island != b[5].island || b[4].island == b[2].island {
		t.Errorf("speeds or islands are wrong: %+v", f)
	}
	if f.contacts != 1 || m.shapes[6].flags != sensorFlag || m.shapes[5].flags != 0 || len(f.StageMs) != len(m.session.about.Stages) {
		t.Errorf("%d contacts, shapes %v, stages %v", f.contacts, m.shapes, f.StageMs)
	}
	if f, _ := m.look(overlays{}); f.contacts != 0 {
		t.Error("contacts were sent unasked")
	}
}

func TestForceChainsAreSentOnDemand(t *testing.T) {
	m := newMirror(t, scene.Setup{Config: physics.Config{Gravity: physics.V(0, -10)}, Populate: func(sim *scene.Simulation) {
		for i, kind := range []physics.Kind{physics.Static, physics.Dynamic, physics.Dynamic} {
			sim.Add("", physics.BodyDef{Kind: kind, Position: physics.V(0, float64(i))}, physics.Box(1, 1))
		}
	}})
	for range 60 {
		m.step()
	}
	if f, _ := m.look(overlays{}); f.chains != 0 {
		t.Error("force chains were sent unasked")
	}
	if f, _ := m.look(overlays{Loads: true}); f.chains != 2 || f.Asleep != 2 {
		t.Errorf("%d sleepers have %d links", f.Asleep, f.chains)
	}
	if links := m.frame.chains; math.Abs(float64(links[0][4]/links[1][4])-2) > 0.01 {
		t.Errorf("the lower link does not bear twice the upper's load: %v", links)
	}
}
