// Package bench holds the benchmark scenes, the naive loop that they are compared with, and the
// code that times both.
//
// A timing counts only with the quality that it kept, so every [Result] also has figures for
// energy, speed and overlap. They are computed from the final poses, not from an engine's contacts.
package bench

import "github.com/jostle/jostle/scene"

// Scenes returns the benchmark scenes. They are in metres, with steps of 1/60 s, or 0.05 s for crowds.
func Scenes() []scene.Scene {
	return []scene.Scene{
		{Name: "gas", About: "Elastic discs in a closed box, without gravity", Bodies: 100_000, Warmup: 60, Steps: 60, Setup: gas},
		{Name: "pile", About: "Discs settled 50 deep in a bin: one island", Bodies: 100_000, Warmup: 240, Steps: 60, Setup: pile},
		{Name: "deep", About: "A deep bin of discs that is still settling", Bodies: 100_000, Warmup: 480, Steps: 60, Setup: deep},
		{Name: "crowd", About: "Two interleaved streams of pedestrians pass through each other", Bodies: 100_000, Warmup: 40, Steps: 60, Setup: counterflow},
		{Name: "horde", About: "A game's units chase 20 moving goals through a town", Bodies: 50_000, Warmup: 100, Steps: 200, Setup: horde},
		{Name: "pyramid", About: "One pyramid of boxes, 100 high", Bodies: 5050, Warmup: 1, Steps: 499, Setup: pyramid},
		{Name: "pyramids", About: "400 pyramids of 55 boxes: many islands", Bodies: 22_000, Warmup: 1, Steps: 199, Setup: pyramids},
		{Name: "smash", About: "A heavy box flies into a block of sleeping ones", Bodies: 9601, Warmup: 1, Steps: 299, Setup: smash},
		{Name: "junkyard", About: "A kinematic block ploughs through pentagons on tiles", Bodies: 8000, Warmup: 1, Steps: 799, Setup: junkyard},
		{Name: "tumbler", About: "Small boxes in a drum that a motor turns", Bodies: 2026, Warmup: 1, Steps: 749, Setup: tumbler},
		{Name: "net", About: "A hanging net of 19,800 hinges", Bodies: 9993, Warmup: 1, Steps: 499, Setup: net},
		{Name: "spinner", About: "A driven bar stirs mixed shapes in a round tank", Bodies: 6077, Warmup: 1, Steps: 499, Setup: spinner},
	}
}
