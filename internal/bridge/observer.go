package bridge

// Observer is told of every step, on the goroutine that takes it. It may hold that goroutine up.
type Observer interface {
	// BeforeStep is given the layer that takes the step, or nil if the world does.
	BeforeStep(Layer)
	AfterStep(dt float64, err error)
}

// Layer is a crowd or a fluid: something that steps a world, and whose snapshot includes the world's.
type Layer interface {
	AppendSnapshot(buf []byte) []byte
	Restore(snapshot []byte) error
}
