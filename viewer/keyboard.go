package viewer

import (
	"sync"
	"sync/atomic"

	"github.com/jostle/jostle/scene"
)

// keyboard is the player's controls in all tabs. It has a lock of its own, since Options.Status may read it.
type keyboard struct {
	used atomic.Bool // Something reads it.

	mu     sync.Mutex
	held   scene.Keys
	tapped scene.Keys // pressed since the last read
	seen   scene.Keys // taps that were read, and count until the step ends
}

func (k *keyboard) set(held, pressed scene.Keys) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.held, k.tapped = held, k.tapped|pressed
}

func (k *keyboard) read() scene.Keys {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.seen, k.tapped = k.seen|k.tapped, 0
	return k.held | k.seen
}

func (k *keyboard) endStep() {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.seen = 0
}

func (k *keyboard) dropTaps() {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.seen, k.tapped = 0, 0
}
