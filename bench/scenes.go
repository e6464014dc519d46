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
		{Name: "dam", About: "A column of water 2 m high collapses in a tank six times as wide", Bodies: 5000, Steps: 120, Setup: waterColumn(6)},
		{Name: "tank", About: "Water stands 2 m deep in a tank, and stays awake", Bodies: 5000, Steps: 120, Setup: waterColumn(1)},
		{Name: "pyramid", About: "One pyramid of boxes, 100 high", Bodies: 5050, Warmup: 1, Steps: 499, Setup: pyramid},
		{Name: "pyramids", About: "400 pyramids of 55 boxes: many islands", Bodies: 22_000, Warmup: 1, Steps: 199, Setup: pyramids},
		{Name: "smash", About: "A heavy box flies into a block of sleeping ones", Bodies: 9601, Warmup: 1, Steps: 299, Setup: smash},
		{Name: "junkyard", About: "A kinematic block ploughs through pentagons on tiles", Bodies: 8000, Warmup: 1, Steps: 799, Setup: junkyard},
		{Name: "tumbler", About: "Small boxes in a drum that a motor turns", Bodies: 2026, Warmup: 1, Steps: 749, Setup: tumbler},
		{Name: "net", About: "A hanging net of 19,800 hinges", Bodies: 9993, Warmup: 1, Steps: 499, Setup: net},
		{Name: "spinner", About: "A driven bar stirs mixed shapes in a round tank", Bodies: 6077, Warmup: 1, Steps: 499, Setup: spinner},
		{Name: "compounds", About: "Darts of two triangles each fall into a barrel", Bodies: 3000, Warmup: 1, Steps: 499, Setup: compounds},
		{Name: "washer", About: "Small boxes in a kinematic drum with paddles", Bodies: 8100, Warmup: 1, Steps: 499, Setup: washer},
		{Name: "rain", About: "Rag dolls are dropped onto tiles, and replaced", Bodies: 11_000, Steps: 1000, Setup: rain},
		{Name: "sleepy", About: "A level of sleeping stacks, of which a few are knocked", Bodies: 50_000, Warmup: sleepyWarmup, Steps: 1000, Setup: sleepy},
		{Name: "heap30", About: "A handful of mixed shapes fall and stay awake", Bodies: 30, Steps: 6000, Setup: heap},
		{Name: "heap300", About: "A small heap of mixed shapes that stay awake", Bodies: 300, Steps: 1500, Setup: heap},
		{Name: "heap20k", About: "A large heap of mixed shapes as it lands", Bodies: 20_000, Steps: 240, Setup: heap},
		arenaScene("arena200", "A small match: units, walls, sensors, bullets and queries", 3000, arenaLoad{units: 200, shots: 4, rays: 20, areas: 20}),
		arenaScene("arena2k", "Units wander among walls and sensors, with 10 shots a step", 600, arenaLoad{units: 2000, shots: 10}),
		arenaScene("calm20k", "A large arena without bullets", 200, arenaLoad{units: 20_000}),
		arenaScene("arena20k", "A large arena with 50 shots a step", 200, arenaLoad{units: 20_000, shots: 50}),
		arenaScene("rays", "A large arena with 10,000 rays a step", 60, arenaLoad{units: 20_000, rays: 10_000}),
		arenaScene("areas", "A large arena with 5,000 queries of an area a step", 60, arenaLoad{units: 20_000, areas: 5000}),
	}
}

func arenaScene(name, about string, steps int, load arenaLoad) scene.Scene {
	return scene.Scene{Name: name, About: about, Bodies: load.units, Warmup: arenaWarmup, Steps: steps, Setup: arena(load)}
}
