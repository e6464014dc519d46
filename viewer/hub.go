package viewer

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

// hub is where the tabs and the goroutine that steps the world meet. A tab's goroutine only notes what it asks for, by the
// methods in this file. The stepping goroutine does it between steps, by those in attend.go, and never waits for a tab.
type hub struct {
	wanted atomic.Bool   // The stepping goroutine must call in. While it need not, it takes no lock.
	visits atomic.Uint64 // grows whenever it does
	pokes  chan struct{} // wakes it
	done   <-chan struct{}
	keys   keyboard

	mu       sync.Mutex
	exhibit  *exhibit // for the stepping goroutine alone
	session  *session // nil until a tab has seen the exhibit
	clients  []*client
	leftAt   time.Time // when the last tab did
	revision uint64    // grows with every change that a tab should see
	edited   bool      // The program may have changed the world since its last step and the last frame.
	transport

	paced   bool   // The world runs in real time, and only while a tab is open.
	picked  int    // the scene that a tab asks for, or noPick
	failure string // why the last step or pick failed
	mistake string // in the scene's file as it was last saved

	pulls     []physics.Joint // of the step under way
	began     time.Time       // when it did
	nextFrame time.Time
	spare     chan *frame
}

const (
	noPick    = -1
	sameScene = -2
)

func newHub(done <-chan struct{}) *hub {
	return &hub{pokes: make(chan struct{}, 1), done: done, spare: make(chan *frame, window+1), picked: noPick, revision: 1}
}

func (h *hub) isClosed() bool {
	select {
	case <-h.done:
		return true
	default:
		return false
	}
}

func (h *hub) poke() {
	select {
	case h.pokes <- struct{}{}:
	default:
	}
}

func (h *hub) join(c *client) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.clients) == 0 {
		h.nextStep = time.Now()
	}
	h.clients, h.awaitsTab = append(h.clients, c), false
	h.wanted.Store(true)
	h.poke()
}

func (h *hub) leave(c *client) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.clients, h.leftAt = slices.DeleteFunc(h.clients, func(other *client) bool { return other == c }), time.Now()
	h.pressKeys(c, 0)
	h.poke()
}

func (h *hub) pressKeys(c *client, keys scene.Keys) {
	pressed, held := keys&^c.keys, scene.Keys(0)
	c.keys = keys
	for _, other := range h.clients {
		held |= other.keys
	}
	h.keys.set(held, pressed)
}

func (h *hub) handle(from *client, c command) {
	h.mu.Lock()
	defer h.mu.Unlock()
	defer h.poke()
	switch c.Do {
	case verbAlive:
		return
	case verbReady:
		from.credit = min(from.credit+1, window)
		return
	case verbKeys:
		h.pressKeys(from, c.Keys)
		return
	case verbReset:
		h.picked = sameScene
	case verbPick:
		h.picked = c.Scene
	case verbShow:
		from.wants = c.overlays
	case verbGrab, verbDrag, verbRelease, verbClick:
		from.pointer.handle(c)
	case verbSelect:
		from.choose(c.Thing)
	case verbFind:
		from.search = search{text: c.Text, pending: true}
	case verbResume, verbStep:
		h.failure = ""
		fallthrough
	default:
		var past *timeline
		if h.session != nil {
			past = &h.session.timeline
		}
		h.transport.handle(c, past)
	}
	h.revision++
}

// snapshotAt returns a copy of a moment's snapshot, or nil if the timeline has none of that step.
func (h *hub) snapshotAt(step int) []byte {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.session == nil {
		return nil
	}
	past := &h.session.timeline
	if m := past.at(step); m != nil && m.Step == step {
		return past.store.appendTo(nil, m.stored)
	}
	return nil
}
