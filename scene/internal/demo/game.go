package demo

// Game is the logic of a demo that can be played.
type Game interface {
	// BeforeStep applies the keys that are held down, before a step of dt seconds.
	BeforeStep(held Keys, dt float64) error
	// Status returns one short line, such as the score.
	Status() string
	// Memory returns pointers to the variables that change as it is played, as a scene.Memory.
	Memory() map[string]any
}

// Keys is a set of a player's controls, with the bits of scene.Keys.
type Keys uint8

const (
	keyLeft Keys = 1 << iota
	keyRight
	keyUp
	keyDown
	keyAction
)

// autopilot plays a game until a key is pressed, so that the demo shows something by itself.
type autopilot struct{ off bool }

func (p *autopilot) keys(held Keys, play func() Keys) Keys {
	if p.off = p.off || held != 0; p.off {
		return held
	}
	return play()
}
