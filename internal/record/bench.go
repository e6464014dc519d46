package record

// BenchNotes is what a built-in scene tells the benchmarks about itself.
type BenchNotes struct {
	// Uniform is set if every dynamic body has this restitution and drag (per second), so that an
	// engine without materials can imitate the scene.
	Uniform                 bool
	Restitution, LinearDrag float64

	// Progress, if set, returns the mean distance that the crowd's agents have come toward their goals.
	Progress func() float64
}
