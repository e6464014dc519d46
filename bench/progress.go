package bench

import (
	"reflect"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

// progressMeter returns the mean distance that a crowd's agents have come toward their goals.
type progressMeter func() float64

// withProgressMeter returns a scene that sets *meter when it starts, if it is one of this package's crowds.
// They are recognised by their Setup, so that a caller's own scene of the same name runs as it is.
func withProgressMeter(s scene.Scene, meter *progressMeter) scene.Scene {
	switch reflect.ValueOf(s.Setup).Pointer() {
	case reflect.ValueOf(counterflow).Pointer():
		s.Setup = func(opts scene.Options) scene.Setup { return meteredCounterflow(opts, meter) }
	case reflect.ValueOf(horde).Pointer():
		s.Setup = func(opts scene.Options) scene.Setup { return meteredHorde(opts, meter) }
	}
	return s
}

// origins holds where each agent started, by the index of its body.
type origins []physics.Vec

func (o *origins) note(body physics.Body, at physics.Vec) {
	*o = buffer.Extended(*o, max(len(*o), body.Index()+1))
	(*o)[body.Index()] = at
}

// meter takes the agents' present positions as their origins. It measures how far they have come
// from there, in the direction that toward gives for each.
func (o *origins) meter(people *crowd.Crowd, toward func(goal crowd.Goal, origin physics.Vec) physics.Vec) progressMeter {
	for _, a := range people.AppendAgents(nil) {
		o.note(a.Body, a.Position)
	}
	return func() float64 {
		sum := 0.0
		for _, a := range people.AppendAgents(nil) {
			origin := (*o)[a.Body.Index()]
			sum += a.Position.Sub(origin).Dot(toward(a.Goal, origin).Unit())
		}
		return sum / float64(max(people.Len(), 1))
	}
}
