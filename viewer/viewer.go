package viewer

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

// DefaultMemory is the timeline's budget in bytes, unless another is given.
const DefaultMemory = 256 << 20

// Options say how a world is shown. The zero value will do.
//
// The functions are called inside Step, Sync or Wait, on the same goroutine, and only while a tab is open. They must not
// change the world. A handle that they get may be stale, since the page can show the past.
type Options struct {
	Title string // Names the page.
	Help  string // One line on how to play.

	Name      func(physics.Body) string  // Names a body, or returns "".
	JointName func(physics.Joint) string // Names a joint, or returns "".
	Status    func() string              // Returns one short line to show, such as a score.

	View  geom.AABB    // The first view. The zero box fits the world.
	YDown bool         // Shows y growing downward.
	Watch physics.Body // Is selected at the start, and kept in view.

	// Paused holds the first Step until someone opens the page and presses Play.
	Paused bool

	// Memory is the timeline's budget in bytes. 0 is [DefaultMemory], and a negative number records nothing.
	Memory int

	// Addr is where [Serve] listens, as HOST:PORT. The default is 127.0.0.1:7654, or a free port if that is taken.
	Addr string

	// HostName is accepted in requests, besides localhost and the address that they came in on.
	HostName string

	// Profiles, if set, is given the requests for /debug/pprof/ below the page, which links to it.
	Profiles http.Handler
}

// Viewer is the page and all that it talks to, as an http.Handler. Its tabs share one world.
//
// Show, Sync and Wait read the world, so call them where you could call Step. The other methods are for any goroutine.
type Viewer struct {
	hub     *hub
	program *program // nil if the viewer plays scenes
	choices int      // how many, if it does

	hostName string
	profiles http.Handler
	patience time.Duration // for which a silent browser stays connected, and keeps a body that it drags

	closed  context.Context
	close   context.CancelFunc
	workers sync.WaitGroup // that Close waits for
}

func newViewer(hostName string, profiles http.Handler) *Viewer {
	v := &Viewer{hostName: hostName, profiles: profiles, patience: 15 * time.Second}
	v.closed, v.close = context.WithCancel(context.Background())
	v.hub = newHub(v.closed.Done())
	return v
}

// New returns a viewer of a world, for a server of your own. Mount it at any path that ends in a slash:
//
//	http.Handle("/debug/world/", viewer.New(world, viewer.Options{}))
//
// Call it between steps. A world has one viewer, so this takes the place of any other.
func New(world *physics.World, opts Options) *Viewer {
	v := newViewer(opts.HostName, opts.Profiles)
	v.program = &program{hub: v.hub}
	v.Show(world, opts)
	return v
}

// Show turns to another world, such as the next level, and clears the timeline. The viewer keeps its first Addr, HostName
// and Profiles. Like Sync and Wait, it does nothing in a viewer from [Play].
func (v *Viewer) Show(world *physics.World, opts Options) {
	if opts.Profiles = v.profiles; v.program != nil {
		v.program.attach(world, opts)
	}
}

// Sync brings the page up to date without a step, and never waits. A program that stops stepping for a while, as in a menu,
// can call it in each frame so that the page still answers.
func (v *Viewer) Sync() {
	if v.program != nil {
		v.program.sync()
	}
}

// Wait is for a program that has taken its last step. It keeps the page working, and returns only after Close.
func (v *Viewer) Wait() {
	if v.program != nil {
		v.program.finish()
	}
}

// Keys returns the controls that are held down in any tab: the arrows or W, A, S and D, and the space bar. A tap that is
// shorter than a step counts for one step. Once this has been called, a touch screen gets buttons for them.
func (v *Viewer) Keys() scene.Keys {
	v.hub.keys.used.Store(true)
	return v.hub.keys.read()
}

// Close drops every tab, stops listening and lets a paused program go on.
func (v *Viewer) Close() {
	v.close()
	v.hub.wanted.Store(true) // so that the next step lets go of the viewer
	v.workers.Wait()
}
