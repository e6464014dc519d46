package bench

import (
	"fmt"

	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

// sleepyWarmup is the number of steps in which "sleepy" is left to fall asleep.
const sleepyWarmup = 90

// sleepy is a large level: shelves of up to 250 stacks of boxes. Once they sleep, the top of one is knocked
// in every fifth step, and the events are read in every step.
func sleepy(opts scene.Options) scene.Setup {
	const height, perShelf, pitch, shelfPitch, knockEvery = 5, 250, 4, 10, 5
	stacks := (opts.Bodies + height - 1) / height
	columns := min(stacks, perShelf)
	return scene.Setup{
		Config: physics.Config{Gravity: physics.V(0, -gravity)},
		Populate: func(sim *scene.Simulation) {
			box, shelf := physics.Box(1, 1), physics.Box(float64(pitch*(columns+1)), 1)
			tops := make([]physics.Body, stacks)
			for s := range tops {
				x, y := float64(pitch*(s%columns)), float64(shelfPitch*(s/columns))
				if s%columns == 0 {
					sim.Add("", physics.BodyDef{Kind: physics.Static, Position: physics.V(float64(pitch*columns/2), y-0.5)}, shelf)
				}
				for k := range min(height, opts.Bodies-height*s) {
					tops[s] = sim.Add("", physics.BodyDef{Position: physics.V(x, y+0.5+float64(k))}, box)
				}
			}

			random, touches := splitMix(opts.Seed), 0
			sim.Memory = scene.Memory{"random": &random, "touches": &touches}
			sim.Status = func() string { return fmt.Sprintf("%d touches", touches) }
			sim.BeforeStep = func(taken int) error {
				if taken < sleepyWarmup {
					return nil
				}
				touches += touchesBegun(sim.World)
				if (taken-sleepyWarmup)%knockEvery != 0 {
					return nil
				}
				return sim.World.SetVelocity(tops[random.below(stacks)], physics.V(1, 3))
			}
		},
	}
}
