package scene

import (
	"errors"
	"math"
	"reflect"
	"slices"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/physics"
)

// timer makes one change when it is due.
type timer struct {
	entry *changeEntry
	apply func() error
	due   float64 // Steps taken by then; infinite once it is done.
}

type timers struct {
	list []timer
	due  float64 // None is due sooner.
}

// stepSlack keeps rounding from putting off a change whose time is a whole number of steps.
const stepSlack = 1e-6

func (s *script) stepsUntil(seconds float64) float64 { return math.Ceil(seconds/s.doc.Dt - stepSlack) }

// makeChanges makes those that are due, in the order of the file.
func (s *script) makeChanges(taken int) error {
	now, all := float64(taken), &s.timers
	if now < all.due {
		return nil
	}
	all.due = math.Inf(1)
	for i := range all.list {
		t := &all.list[i]
		if e := t.entry; t.due <= now {
			if err := t.apply(); err != nil {
				return s.explain(e.blame(err))
			}
			if t.due = math.Inf(1); e.Every > 0 {
				every := max(e.Every, s.doc.Dt)
				repeats := math.Floor((float64((now+stepSlack)*s.doc.Dt)-e.Time)/every) + 1
				t.due = s.stepsUntil(e.Time + float64(repeats*every))
			}
		}
		all.due = min(all.due, t.due)
	}
	return nil
}

func (s *script) addChange(e *changeEntry) error {
	apply, err := s.change(e)
	s.timers.list = append(s.timers.list, timer{e, apply, s.stepsUntil(e.Time)})
	return err
}

// toAll returns a change of all that has a name. It passes over what has gone by then.
func toAll[T any](items []T, change func(T) error) func() error {
	return func() error {
		for _, item := range items {
			if err := change(item); err != nil && !errors.Is(err, physics.ErrStale) {
				return err
			}
		}
		return nil
	}
}

// change looks up an entry's names now, so that a mistake does not wait for its time.
func (s *script) change(e *changeEntry) (func() error, error) {
	world := s.sim.World
	flip := func(toggles names[toggle], key, name string) (func() error, error) {
		found, err := toggles.find(e.place, key, key, name)
		return toAll(found, func(set toggle) error { return set(e.Type == "enable" || e.Type == "shut") }), err
	}
	switch {
	case e.Type == "gravity":
		return func() error { return world.SetGravity(e.Gravity) }, nil
	case e.Type == "explosion":
		blast := physics.Explosion{Center: e.Center, Radius: e.Radius, Impulse: e.Strength, Filter: physics.Filter{Ignore: layerBits(e.Ignore)}}
		return func() error { return world.Explode(blast) }, nil
	case e.Type == "velocity" && e.Velocity == nil && e.Spin == physics.Optional{}:
		return nil, e.fault("", `the key "velocity" or "spin" is missing`)
	case e.Body != bodyRef{}:
		bodies, err := s.findBodies(e.place, "body", e.Body)
		return toAll(bodies, func(body physics.Body) error { return s.changeBody(e, body) }), err
	case e.Joint != "":
		return s.jointChange(e)
	case e.Field != "":
		return flip(s.fields, "field", e.Field)
	case e.Sink != "":
		return flip(s.sinks, "sink", e.Sink)
	case e.Door != "":
		return flip(s.people.doors, "door", e.Door)
	case e.Emitter != "":
		emitters, err := s.emitters.find(e.place, "emitter", "emitter", e.Emitter)
		return toAll(emitters, func(emitter physics.Emitter) error {
			info, _ := world.EmitterInfo(emitter)
			info.Def.Rate = e.Rate
			return world.SetEmitter(emitter, info.Def)
		}), err
	case e.Source != "":
		sources, err := s.people.sources.find(e.place, "source", "source", e.Source)
		return toAll(sources, func(source crowd.Source) error { return s.sim.Crowd.SetRate(source, e.Rate) }), err
	case e.Goal != "":
		return s.goalChange(e)
	}
	return nil, e.fault("", "the name of what it changes is empty")
}

func (s *script) changeBody(e *changeEntry, body physics.Body) error {
	world := s.sim.World
	state, _ := world.State(body)
	switch e.Type {
	case "remove":
		return world.Remove(body)
	case "disable", "enable":
		return world.SetDisabled(body, e.Type == "disable")
	case "impulse":
		return world.ApplyImpulse(body, e.Impulse)
	case "teleport":
		if e.Jointed {
			return world.TeleportJointed(body, e.Position, e.Angle.Or(state.Angle()))
		}
		return world.Teleport(body, e.Position, e.Angle.Or(state.Angle()))
	case "kind":
		return world.SetKind(body, physics.Kind(e.Kind))
	}
	if e.Velocity != nil {
		if err := world.SetVelocity(body, *e.Velocity); err != nil {
			return err
		}
	}
	return world.SetSpin(body, e.Spin.Or(state.Spin))
}

func (s *script) jointChange(e *changeEntry) (func() error, error) {
	joints, err := s.joints.find(e.place, "joint", "joint", e.Joint)
	if i := slices.IndexFunc(joints, func(j namedJoint) bool { return !j.typ.takes(e.Type) }); i >= 0 {
		err = e.fault("joint", "a %s joint takes no change of the type %q", joints[i].typ, e.Type)
	}
	world := s.sim.World
	return toAll(joints, func(j namedJoint) error {
		switch e.Type {
		case "remove":
			return world.RemoveJoint(j.handle)
		case "motor":
			return world.SetMotor(j.handle, physics.Motor(e.Motor))
		case "limit":
			return world.SetLimit(j.handle, physics.Limit(e.Limit))
		case "spring":
			return world.SetSpring(j.handle, physics.Spring(e.Spring))
		case "target":
			return world.SetTarget(j.handle, e.Target)
		default:
			return world.SetTargetPoint(j.handle, e.Position)
		}
	}), err
}

// takes reports whether a joint has what a change sets. Most changes are named after its key.
func (t jointType) takes(change changeType) bool {
	switch {
	case change == "remove", change == "target" && t == "distance":
		return true
	case change == "move_target":
		return t == "mouse" || t == "motor"
	}
	return slices.Contains(keyNames(dictionary{}.keys(reflect.TypeFor[jointEntry]()), string(t), ""), string(change))
}

func (s *script) goalChange(e *changeEntry) (func() error, error) {
	goal, err := s.findGoal(e.place, "goal", e.Goal)
	if err != nil {
		return nil, err
	}
	c := s.sim.Crowd
	if e.Type == "move_goal" {
		if typ := s.people.goals[e.Goal][0].entry.Type; typ != "point" && typ != "waypoint" {
			return nil, e.fault("goal", "only a point or a waypoint can move")
		}
		return func() error { return c.MoveGoal(goal, e.Position) }, nil
	}
	if e.Agents != "" {
		_, err = s.bodies.find(e.place, "agents", "agent", e.Agents)
	}
	return func() error {
		for _, agent := range c.AppendAgents(nil) {
			if e.Agents == "" || s.sim.Name(agent.Body) == e.Agents {
				if err := c.SetGoal(agent.Body, goal); err != nil {
					return err
				}
			}
		}
		return nil
	}, err
}
