package physics

import (
	"runtime"
	"sync"

	"github.com/jostle/jostle/internal/bridge"
	"github.com/jostle/jostle/internal/candidate"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/contact"
	"github.com/jostle/jostle/internal/joint"
	"github.com/jostle/jostle/internal/kernel"
	"github.com/jostle/jostle/internal/neighbors"
	"github.com/jostle/jostle/internal/pairforce"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/query"
	"github.com/jostle/jostle/internal/sensor"
	"github.com/jostle/jostle/internal/sleep"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/sweep"
	"github.com/jostle/jostle/internal/water"
	"github.com/jostle/jostle/solver"
)

// World is a set of bodies and the rules that move them. Make one with [NewWorld].
// Worlds share nothing, so each can be stepped on a goroutine of its own.
type World struct {
	bridgeAnchor

	config Config // with its defaults filled in

	// The owners of the engine's state. Each uses only those before it.
	store      *store.Store
	joints     *joint.Set
	pairs      *candidate.Pairs
	contacts   *contact.Table
	hits       *contact.Hits
	solver     *solver.Solver
	pairForces *pairforce.Set
	sleepers   *sleep.Sleepers
	sweeps     *sweep.Sweeper
	sensors    *sensor.Tracker
	queries    *query.Index
	neighbors  *neighbors.Finder
	water      *water.Pools

	// What this package owns.
	time        float64
	pace        pace
	inner       innerSteps
	runaways    runaways
	ballast     []ballast
	events      eventLog
	fields      fields
	customField func(FieldSample)
	hook        contactHook
	caps        speedCaps
	flight      flight
	flow        flow
	characters  characters
	clock       stageClock
	history     *History
	observation observation

	// Scratch.
	largest  int       // the most bodies, shapes and joints that its arrays have held
	findings sync.Pool // of *findings
	bulk     bulkQuery
	blasted  []store.ShapeIndex
	staging  *staging // made by the first restore
	pressing pressing
	jobs     struct{ constrain, fly pool.Job } // bound once, so that a step allocates nothing
}

// NewWorld returns an empty world.
func NewWorld(config Config) (*World, error) {
	if err := config.check(); err != nil {
		return nil, err
	}
	config = config.withoutNominal().withDefaults()
	kernels := kernel.Fastest()
	if config.GenericKernels {
		kernels = kernel.Portable()
	}
	w := &World{config: config}
	w.assemble(store.New(config.settings(), pool.New(config.Workers, stageNames()...), kernels))
	w.bridgeAnchor = bridge.AnchorFor(engine{w})
	w.bindJobs()
	if walls := config.Bounds.walls(config.UnitsPerMeter); len(walls) > 0 {
		if _, err := w.Add(BodyDef{Kind: Static}, walls...); err != nil {
			return nil, err
		}
	}
	runtime.AddCleanup(w, (*pool.Pool).Close, w.store.Workers)
	return w, nil
}

func (w *World) bindJobs() {
	w.jobs.constrain, w.jobs.fly, w.flow.scanJob = w.constrainChunk, w.flyChunk, w.scanChunk
	w.caps.jobs.cut, w.caps.jobs.note = w.capPushesIn, w.noteOwnTravelIn
	w.pressing.job = w.notePeakLoadIn
	w.bindFlight()
}

// assemble makes the owners of the world's state, each from those below it.
func (w *World) assemble(st *store.Store) {
	w.store = st
	w.joints = joint.New(st)
	w.pairs = candidate.New(st, w.joints, w.config.CellSize)
	w.contacts = contact.New(st, w.joints, w.pairs)
	w.hits = contact.NewHits(w.contacts)
	w.solver = solver.New(&st.Env, st.Kernels, st.Workers)
	w.pairForces = pairforce.New(st)
	w.sleepers = sleep.New(st, w.joints, w.pairs, w.contacts, w.solver, w.pairForces)
	w.sweeps = sweep.New(st, w.joints, w.pairs, w.contacts)
	w.sensors = sensor.New(st, w.pairs)
	w.queries = query.New(st, w.pairs)
	w.neighbors = neighbors.NewFinder(st, w.queries)
	w.water = water.New(st)
	w.characters = characters{}
	st.Subscribe(&w.characters.pushers.log)
}

// Close stops the world's workers and waits for them. The world stays usable, on the caller's
// goroutine alone. A world that is dropped without Close stops them when it is collected.
func (w *World) Close() { w.store.Workers.Close() }

// Config returns the world's settings, with the defaults filled in. Those that the world chooses as it goes
// have their values for bodies of a metre at 60 steps a second, and [World.Stats] says what it really chose.
// A world that is made from the result chooses them too, unless you change them.
func (w *World) Config() Config { return w.config.withNominal() }

// Time returns the simulated seconds since the world was made.
func (w *World) Time() float64 { return w.time }

// SetGravity changes gravity, which wakes every body.
func (w *World) SetGravity(gravity Vec) error {
	k := check.Values{Err: w.changeable()}
	if k.Vec("gravity", gravity); k.Err == nil && gravity != w.config.Gravity {
		w.config.Gravity = gravity
		w.sleepers.WakeAll()
	}
	return k.Err
}
