package scene

import (
	"strings"

	"github.com/jostle/jostle/scene/internal/demo"
)

// Demos returns the built-in demonstrations.
func Demos() []Scene {
	return []Scene{
		{Name: "boxes", About: "Five boxes bounce in a window, in pixels with y down", Bodies: 5, FixedSize: true, Steps: 600, Setup: demoSetup(demo.Boxes)},
		{Name: "pinball", About: "A pinball table to play", Bodies: 4, FixedSize: true, Steps: 1800, Setup: demoSetup(demo.Pinball)},
		{Name: "platformer", About: "A level to play: slopes, steps, ledges, a ferry, crates and coins", Bodies: 3, FixedSize: true, Steps: 450, Setup: demoSetup(demo.Platformer)},
		{Name: "hourglass", About: "Sand runs through an hourglass", Bodies: 3000, Steps: 900, Setup: demoSetup(demo.Hourglass)},
		{Name: "galton", About: "Balls fall through pegs into a bell curve", Bodies: 1000, Steps: 3000, Setup: demoSetup(demo.Galton)},
		{Name: "bridge", About: "A car drives over a bridge of planks", Bodies: demo.BridgeBodies, FixedSize: true, Steps: 600, Setup: demoSetup(demo.Bridge)},
		{Name: "evacuation", About: "A crowd leaves a floor of seven rooms", Bodies: 300, Steps: 2000, Setup: fileDemo("evacuation", demo.EvacuationFile)},
		{Name: "dambreak", About: "A wall of water sweeps away a stack of crates", Bodies: 6, FixedSize: true, Steps: 600, Setup: fileDemo("dambreak", demo.DamBreakFile)},
		{Name: "waterwheel", About: "Water from a flume turns a wheel, and drains away", Bodies: 1, FixedSize: true, Steps: 900, Setup: fileDemo("waterwheel", demo.WaterWheelFile)},
	}
}

// demoSetup makes a demo into the Setup of a scene.
func demoSetup(setup func(demo.Options) demo.Setup) func(Options) Setup {
	return func(opts Options) Setup {
		d := setup(demo.Options{Bodies: opts.Bodies, Seed: opts.Seed})
		return Setup{
			Config: d.Config, Dt: d.Dt, Watch: d.Watch, View: d.View, YDown: d.YDown, Help: d.Help,
			Populate: func(sim *Simulation) {
				builder := demo.Builder{Adder: sim, World: sim.World}
				if d.NewGame == nil {
					d.Populate(builder)
					return
				}
				game := d.NewGame(builder)
				sim.BeforeStep = func(int) error { return game.BeforeStep(demo.Keys(sim.Keys), sim.Setup.Dt) }
				sim.Status, sim.Memory = game.Status, game.Memory()
			},
		}
	}
}

// fileDemo makes the text of a scene file into the Setup of a scene.
func fileDemo(name, text string) func(Options) Setup {
	return func(opts Options) Setup {
		loaded, err := Load(name, strings.NewReader(text))
		if err != nil {
			return Setup{Populate: func(sim *Simulation) { sim.Fail(err) }}
		}
		return loaded.Setup(opts)
	}
}
