package viewer

import (
	"time"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/bridge"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

// maxDragAcceleration, in m/s², bounds a drag: enough to lift a heap, too little to force a body through a wall.
const maxDragAcceleration = 1000

// session is one run of a scene.
type session struct {
	sim    *scene.Simulation
	about  *sceneInfo
	origin geom.Vec // of all that a browser sees, so that single precision will do
	shapes shapePages

	contacts []physics.Interaction // scratch for force chains

	spent []time.Duration // in each stage, since the last frame
	timed int             // steps in spent
}

func newSession(choices []Choice, index int) (*session, error) {
	sim, err := choices[index].Scene.Start(choices[index].Options)
	if err != nil {
		return nil, err
	}
	view := homeView(sim)
	s := &session{sim: sim, about: describe(choices, index, sim, view), origin: view.Center()}
	s.spent = make([]time.Duration, len(s.about.Stages))
	return s, nil
}

func (s *session) step(keys scene.Keys) error {
	s.sim.Keys = keys
	start := time.Now()
	if err := s.sim.Step(); err != nil {
		return err
	}
	stage, rest := 0, time.Since(start)
	for _, spent := range s.sim.World.Timings() {
		s.spent[stage] += spent
		stage, rest = stage+1, rest-spent
	}
	if stage < len(s.spent) { // the fluid's
		s.spent[stage] += rest
	}
	s.timed++
	return nil
}

// sample copies into a frame all that its encoding needs of the world.
func (s *session) sample(f *frame, wanted overlays) {
	world, in := s.sim.World, bridge.Of(s.sim.World).Inspect(s.origin)
	f.reset()
	f.about, f.pages = s.about, s.shapes.update(world, in, s.origin)
	f.bodies, f.activities = in.Bodies(f.bodies, f.activities)
	f.joints = in.AppendJoints(f.joints)
	f.sampleFluid(s.sim.Fluid, s.origin)
	if wanted.Contacts {
		f.contacts = in.AppendContacts(f.contacts)
	}
	if wanted.Loads {
		f.chains = s.appendChains(f.chains)
	}
	if wanted.Islands {
		f.islands = in.Islands(f.islands)
	}

	h, stats := &f.header, world.Stats()
	h.Step, h.Time = s.sim.Steps(), world.Time()
	h.Awake, h.Asleep, h.Contacts, h.Islands = stats.Awake, stats.Asleep, stats.Contacts, stats.Islands
	_, h.Walled = world.Walls()
	h.Regions = regionsOf(s.sim, s.origin)
	h.Cells = in.AppendCellSizes(h.Cells)
	if s.sim.Status != nil {
		h.Status = s.sim.Status()
	}
	if s.timed > 0 {
		for _, spent := range s.spent {
			h.StageMs = append(h.StageMs, 1000*spent.Seconds()/float64(s.timed))
		}
		clear(s.spent)
		s.timed = 0
	}
}

// grab joins a browser's pointer to the dynamic body under it, or else to the nearest shape's.
// It reports whether there was one.
func (s *session) grab(c *client, point geom.Vec, reach float64) bool {
	s.release(c)
	world := s.sim.World
	point = point.Add(s.origin)
	try := func(shape physics.Shape) bool {
		info, _ := world.ShapeInfo(shape)
		body := info.Body
		if kind, ok := world.Kind(body); !ok || kind != physics.Dynamic {
			return false
		}
		mass, _ := world.Mass(body)
		spring := physics.Spring{MaxForce: maxDragAcceleration * world.Config().UnitsPerMeter * mass.Mass}
		joint, err := world.AddJoint(physics.MouseJoint{B: body, Anchor: point, Spring: spring})
		c.mouseJoint = joint
		return err == nil
	}
	for shape := range world.ShapesAt(point, physics.Filter{}) {
		if try(shape) {
			return true
		}
	}
	nearest, ok := world.Closest(point, reach, physics.Filter{})
	return ok && try(nearest.Shape)
}

// drag and release ignore errors: a grab may have missed, and the scene may remove the body at any step.

func (s *session) drag(c *client, point geom.Vec) {
	_ = s.sim.World.SetTargetPoint(c.mouseJoint, point.Add(s.origin))
}

func (s *session) release(c *client) {
	_ = s.sim.World.RemoveJoint(c.mouseJoint)
	c.mouseJoint = physics.Joint{}
}
