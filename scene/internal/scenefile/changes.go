package scenefile

import (
	"errors"
	"math"
	"reflect"
	"slices"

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

func (s *Instance) stepsUntil(seconds float64) float64 {
	return math.Ceil(seconds/s.doc.Dt - stepSlack)
}

// ApplyChanges makes the timed changes that are due after so many steps, in the order of the file.
// One that fails stays due, as do those after it.
func (s *Instance) ApplyChanges(taken int) error {
	now, all := float64(taken), &s.timers
	if now < all.due {
		return nil
	}
	next := math.Inf(1)
	for i := range all.list {
		t := &all.list[i]
		if e := t.entry; t.due <= now {
			if err := t.apply(); err != nil {
				return s.fileError(e.wrap(err))
			}
			if t.due = math.Inf(1); e.Every > 0 {
				every := max(e.Every, s.doc.Dt)
				repeats := math.Floor((float64((now+stepSlack)*s.doc.Dt)-e.Time)/every) + 1
				t.due = s.stepsUntil(e.Time + float64(repeats*every))
			}
		}
		next = min(next, t.due)
	}
	all.due = next
	return nil
}

func (s *Instance) addChange(e *changeEntry) error {
	apply, err := s.change(e)
	s.timers.list = append(s.timers.list, timer{e, apply, s.stepsUntil(e.Time)})
	return err
}

// toAll returns a function that changes every item. It skips those that have been removed by then.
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

// change returns the function that makes a change. Names are looked up now, so that a wrong one fails at the start.
func (s *Instance) change(e *changeEntry) (func() error, error) {
	world := s.world
	flip := func(toggles names[toggle], key, name string) (func() error, error) {
		found, err := toggles.find(e.location, key, key, name)
		return toAll(found, func(set toggle) error { return set(e.Type == "enable" || e.Type == "shut") }), err
	}
	switch {
	case e.Type == "gravity":
		return func() error { return world.SetGravity(e.Gravity) }, nil
	case e.Type == "explosion":
		blast := physics.Explosion{Center: e.Center, Radius: e.Radius, Impulse: e.Strength, Filter: physics.Filter{Ignore: layerBits(e.Ignore)}}
		return func() error { return world.Explode(blast) }, nil
	case e.Nozzle != "":
		return s.nozzleChange(e)
	case e.Type == "velocity" && e.Velocity == nil && e.Spin == physics.Optional{}:
		return nil, e.errorf("", `the key "velocity" or "spin" is missing`)
	case e.Body != bodyRef{}:
		bodies, err := s.findBodies(e.location, "body", e.Body)
		return toAll(bodies, func(body physics.Body) error { return s.changeBody(e, body) }), err
	case e.Joint != "":
		return s.jointChange(e)
	case e.Field != "":
		return flip(s.fields, "field", e.Field)
	case e.Water != "":
		return flip(s.pools, "water", e.Water)
	case e.Pair != "":
		return flip(s.pairForces, "pair_force", e.Pair)
	case e.Sink != "":
		return flip(s.sinks, "sink", e.Sink)
	case e.Drain != "":
		return flip(s.drains, "drain", e.Drain)
	case e.Door != "":
		return flip(s.crowdParts.doors, "door", e.Door)
	case e.Emitter != "":
		emitters, err := s.emitters.find(e.location, "emitter", "emitter", e.Emitter)
		return toAll(emitters, func(emitter physics.Emitter) error {
			info, _ := world.EmitterInfo(emitter)
			info.Def.Rate = e.Rate
			return world.SetEmitter(emitter, info.Def)
		}), err
	case e.Source != "" || e.Exit != "" || e.SlowZone != "":
		return s.placeChange(e)
	case e.Goal != "":
		return s.goalChange(e)
	}
	return nil, e.errorf("", "the name of what it changes is empty")
}

func (s *Instance) changeBody(e *changeEntry, body physics.Body) error {
	world := s.world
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

func (s *Instance) jointChange(e *changeEntry) (func() error, error) {
	joints, err := s.joints.find(e.location, "joint", "joint", e.Joint)
	if i := slices.IndexFunc(joints, func(j namedJoint) bool { return !j.typ.takes(e.Type) }); i >= 0 {
		err = e.errorf("joint", "a %s joint takes no change of the type %q", joints[i].typ, e.Type)
	}
	world := s.world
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
	case change == "remove", change == "target" && (t == "distance" || t == "pulley"):
		return true
	case change == "move_target":
		return t == "mouse" || t == "motor"
	}
	return slices.Contains(keyNames(keyCache{}.keys(reflect.TypeFor[jointEntry]()), string(t), ""), string(change))
}
