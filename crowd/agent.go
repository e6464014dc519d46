package crowd

import (
	"cmp"
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// AgentDef describes an agent, or many. The zero value is an average adult who stands still.
type AgentDef struct {
	Goal Goal

	// Radius is from 0.01 to 2 m. The default is 0.15 m.
	Radius float64

	// Speed is the mean of the speed at which an agent walks when it is free to, and SpeedDeviation
	// the standard deviation between agents. If Speed is zero they default to 1.34 and 0.2 m/s.
	Speed, SpeedDeviation float64

	// Delay is how many seconds the agent stands before it starts.
	Delay float64

	// Speeds and Radii, if set, take the place of Speed and Radius, and each agent draws its own. [AgeGroup.Speeds] has
	// presets. Delays, a reaction time, adds to Delay.
	Speeds, Radii, Delays Distribution

	// Push is the share of its free speed that it keeps up when there is no gap ahead, from 0 to 1.
	Push float64

	// Mass and UserData are its body's. The default mass is that of any disc, at density 1.
	Mass     float64
	UserData uint64
}

// Agent is an agent as it is now.
type Agent struct {
	Body               physics.Body
	Position, Velocity Vec
	Radius             float64
	Speed              float64 // when it is free
	Goal               Goal    // after a waypoint, the next goal
	Settled            bool    // it has stopped at or around its point
	Waiting            bool    // it is in its delay, a timed wait or the line of a counter
}

// Add makes an agent, which is named by its body. It may overlap others or graze a wall, but its centre
// must be walkable and have a route to its goal.
func (c *Crowd) Add(position Vec, def AgentDef) (physics.Body, error) {
	if err := c.checkPlace("the start", position); err != nil {
		return physics.Body{}, err
	}
	if c.floor != nil && !c.floor.fits(position, touchDistance) { // which could push it out either way
		return physics.Body{}, failure(ErrOutside, "the start at %s is on a wall", c.where(position))
	}
	def, slot, err := c.prepare(def)
	if err != nil {
		return physics.Body{}, err
	}
	r := c.random
	p := def.draw(&r)
	check := func(care rigour) error {
		c.plan.reset()
		if err := c.planFor(slot, p.radius, care); err != nil {
			return err
		}
		if l := c.lacking(position, p.radius); l != nil {
			return c.noRoute(l, "the start", position)
		}
		return nil
	}
	// A field that is being mended may lack a route for a moment.
	if err = check(checkedFields); err != nil && c.Rebuilding() {
		err = check(currentFields)
	}
	if err != nil {
		return physics.Body{}, err
	}
	body, err := c.addBody(position, &def, p)
	if err == nil {
		c.random = r
		c.commit()
		c.enrol(body, &def, p, slot)
	}
	return body, err
}

// prepare resolves a definition and finds its goal, and starts a plan.
func (c *Crowd) prepare(def AgentDef) (AgentDef, goalSlot, error) {
	c.plan.reset()
	slot, stale := c.slotOf(def.Goal)
	def, err := c.space.resolve(def)
	return def, slot, cmp.Or(stale, err)
}

// addBody makes the body of an agent, with no check of its place.
func (c *Crowd) addBody(position Vec, def *AgentDef, p person) (physics.Body, error) {
	if c.shape.radius != p.radius {
		c.shape.radius, c.shape.def = p.radius, physics.Circle(p.radius).WithFriction(0)
	}
	return c.world.Add(physics.BodyDef{
		Position: position, Mass: def.Mass, UserData: def.UserData,
		FixedRotation: true, NeverSleep: true, GravityScale: physics.Some(0),
	}, c.shape.def)
}

// enrol makes a body an agent.
func (c *Crowd) enrol(body physics.Body, def *AgentDef, p person, slot goalSlot) {
	a := agent{body: body, radius: p.radius, speed: p.speed, start: c.time + p.delay, push: float32(math.Abs(def.Push))} // never -0: see clamp
	if c.floor != nil {
		a.clearance = c.floor.clearanceFor(p.radius)
	}
	c.takeUp(&a, slot)
	c.insert(a)
	c.widest = max(c.widest, p.radius)
}

// freeSpeed returns the speed at which an agent would walk at a point if it were alone, on the level.
func (c *Crowd) freeSpeed(a *agent, p Vec) float64 {
	free := a.speed
	c.places.slowZones.each(geom.AABB{Min: p, Max: p}, func(i int) {
		if z := &c.slowZones[i]; z.holds(p) {
			free = min(free, a.speed*z.factor)
		}
	})
	return free
}

func (c *Crowd) find(body physics.Body) (*agent, error) {
	if a := c.ofBody(body.Index()); a != nil && a.body == body && c.world.Alive(body) {
		return a, nil
	}
	return nil, failure(physics.ErrStale, "%v is not an agent of this crowd", body)
}

// Remove takes an agent out of the crowd and the world. Removing its body from the world does the
// same, but Len then counts it until the next step.
func (c *Crowd) Remove(body physics.Body) error {
	if _, err := c.find(body); err != nil {
		return err
	}
	c.forget(body)
	return c.world.Remove(body)
}

// SetGoal sends an agent somewhere else. If there is no route from where it is, it waits for one.
func (c *Crowd) SetGoal(body physics.Body, id Goal) error {
	a, err := c.find(body)
	slot, stale := c.slotOf(id)
	if err = cmp.Or(err, stale); err != nil {
		return err
	}
	c.plan.reset()
	if err = c.planFor(slot, a.radius, checkedFields); err != nil && c.Rebuilding() {
		c.plan.reset()
		err = c.planFor(slot, a.radius, currentFields)
	}
	if err == nil {
		c.commit()
		c.takeUp(a, slot)
	}
	return err
}

// Len returns the number of agents.
func (c *Crowd) Len() int { return c.count }

// Agent returns an agent, or false if the body is not one.
func (c *Crowd) Agent(body physics.Body) (Agent, bool) {
	if a := c.ofBody(body.Index()); a != nil && a.body == body {
		return c.describe(a)
	}
	return Agent{}, false
}

func (c *Crowd) describe(a *agent) (Agent, bool) {
	s, ok := c.world.State(a.body)
	if !ok {
		return Agent{}, false
	}
	g := &c.goals[a.goal]
	return Agent{a.body, s.Position, s.Velocity, a.radius, a.speed, g.id, a.settled, c.time < a.start || g.kind == pause || a.place != 0}, true
}

// all yields the agents whose bodies are alive, in the order of Body.Index.
func (c *Crowd) all(yield func(Agent) bool) {
	for stored := range c.byIndex {
		if a, ok := c.describe(stored); ok && !yield(a) {
			return
		}
	}
}

// AppendAgents appends every agent to buf, in the order of Body.Index. It allocates nothing if buf has room.
func (c *Crowd) AppendAgents(buf []Agent) []Agent {
	for a := range c.all {
		buf = append(buf, a)
	}
	return buf
}
