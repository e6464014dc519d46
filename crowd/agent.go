package crowd

import (
	"cmp"
	"math"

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
}

// Add makes an agent, which is named by its body. It may overlap others or graze a wall, but its centre
// must be walkable and have a route to its goal.
func (c *Crowd) Add(position Vec, def AgentDef) (physics.Body, error) {
	if err := c.checkPlace("the start", position); err != nil {
		return physics.Body{}, err
	}
	if c.floor != nil && !c.floor.fits(position, touchDistance) { // which could push it out either way
		return physics.Body{}, failure(ErrOutside, "the start at %s is on a wall", formatPoint(position))
	}
	def, planned, err := c.prepare(def)
	if err == nil {
		err = c.checkRoute(planned, "the start", position)
	}
	if err != nil {
		return physics.Body{}, err
	}
	c.commit(planned)
	return c.add(position, &def)
}

// resolve fills in a definition's defaults and checks it, for a crowd with so many goals.
func (s *space) resolve(def AgentDef, goals int) (AgentDef, error) {
	def.Radius = cmp.Or(def.Radius, s.metres(defaultRadius))
	if def.Speed == 0 {
		def.Speed, def.SpeedDeviation = s.metres(defaultSpeed), cmp.Or(def.SpeedDeviation, s.metres(defaultDeviation))
	}
	return def, cmp.Or(
		checkIndex("goal", int(def.Goal), goals),
		checkRange("AgentDef.Radius", def.Radius, s.metres(minRadius), s.metres(maxRadius)),
		checkRange("AgentDef.Speed", def.Speed, 0, s.metres(maxSpeed)),
		checkRange("AgentDef.SpeedDeviation", def.SpeedDeviation, 0, s.metres(maxSpeed)),
		checkRange("AgentDef.Delay", def.Delay, 0, maxValue),
		checkRange("AgentDef.Push", def.Push, 0, 1),
		checkRange("AgentDef.Mass", cmp.Or(def.Mass, 1), 1/maxValue, maxValue))
}

// prepare resolves a definition, and plans the flow fields that its agents need.
func (c *Crowd) prepare(def AgentDef) (AgentDef, []plannedField, error) {
	def, err := c.space.resolve(def, len(c.goals))
	if err != nil {
		return def, nil, err
	}
	planned, err := c.plan(def.Goal, def.Radius)
	return def, planned, err
}

// add makes an agent from a resolved definition, with no check of its place.
func (c *Crowd) add(position Vec, def *AgentDef) (physics.Body, error) {
	if c.shape.radius != def.Radius {
		c.shape.radius, c.shape.def = def.Radius, physics.Circle(def.Radius).WithFriction(0)
	}
	body, err := c.world.Add(physics.BodyDef{
		Position: position, Mass: def.Mass, UserData: def.UserData,
		FixedRotation: true, NeverSleep: true, GravityScale: physics.Some(0),
	}, c.shape.def)
	if err != nil {
		return body, err
	}
	const slowest = 0.25 // of the mean
	speed := max(def.Speed+float64(def.SpeedDeviation*normal(c.random.next())), slowest*def.Speed)
	a := agent{body: body, radius: def.Radius, speed: speed, start: c.time + def.Delay, push: float32(math.Abs(def.Push))} // never -0: see clamp
	a.setGoal(def.Goal, &c.goals[def.Goal])
	c.insert(a)
	c.widest = max(c.widest, def.Radius)
	return body, nil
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
	if err = cmp.Or(err, c.checkGoal(id)); err != nil {
		return err
	}
	planned, err := c.plan(id, a.radius)
	if err == nil {
		c.commit(planned)
		a.setGoal(id, &c.goals[id])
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
	return Agent{a.body, s.Position, s.Velocity, a.radius, a.speed, Goal(a.goal), a.settled}, true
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
