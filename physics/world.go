package physics

import (
	"runtime"

	"github.com/jostle/jostle/broadphase"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/bridge"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/kernel"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/soa"
	"github.com/jostle/jostle/solver"
)

// World is a set of bodies and the rules that move them. Make one with [NewWorld].
// Worlds share nothing, so each can be stepped on a goroutine of its own.
type World struct {
	bridgeAnchor

	config Config // with its defaults filled in
	period Vec
	walls  Body

	// What there is.
	bodyHandles, shapeHandles soa.Handles
	bodies                    []body  // by record.BodyIndex
	shapes                    []shape // by shapeIndex
	catalog                   catalog
	givenMasses               []geom.Mass // by body, where it has the flag massGiven
	joints                    joints
	table                     *soa.Bodies
	env                       record.Env
	fixed                     broadphase.Tree // the shapes that do not move

	fields      fields
	customField func(FieldSample)
	flow        flow

	// What earlier steps left for the next.
	time     float64
	pace     pace
	order    rowOrder
	contacts contacts
	sleepers sleepers
	sensors  sensors

	// What can be worked out again from the above.
	chunks     record.Chunks
	proxies    proxies
	forms      forms
	renumbered bool // the awake shapes, their order or their traits changed since the last step
	finder     *broadphase.Finder
	solver     *solver.Solver
	hitShapes  int // that report hits
	continuous continuous
	events     eventLog
	touching   touchIndex
	queries    queryIndex
	offCenter  offCenter
	flight     flight
	blasted    []shapeIndex // scratch
	inner      innerSteps

	kernels *kernel.Set
	workers *pool.Pool
	jobs    jobs
	staging *staging // made by the first restore
	clock   stageClock
}

// jobs are the methods that run on the workers, bound once so that a step allocates nothing.
type jobs struct {
	countProxies, fillProxies, bound, countPairs, indexOld, collide pool.Job
	findTouched, fly, markRestless, wrap                            pool.Job
}

// NewWorld returns an empty world.
func NewWorld(config Config) (*World, error) {
	if err := config.check(); err != nil {
		return nil, err
	}
	config = config.withoutNominal().withDefaults()
	w := &World{
		config: config, period: config.Bounds.period(),
		kernels: kernel.Fastest(), workers: pool.New(config.Workers, stageNames()...), renumbered: true,
	}
	w.bridgeAnchor = bridge.AnchorFor(engine{w})
	if config.GenericKernels {
		w.kernels = kernel.Portable()
	}
	w.table = soa.NewBodies(&w.env.Columns, w.workers)
	w.finder = w.newFinder(w.period)
	w.solver = solver.New(&w.env, w.kernels, w.workers)
	w.jobs = jobs{
		countProxies: w.countProxies, fillProxies: w.fillProxies, bound: w.boundChunk,
		countPairs: w.countPairs, indexOld: w.indexOldContacts, collide: w.collideChunk,
		findTouched: w.findTouched, fly: w.flyChunk, markRestless: w.markRestless, wrap: w.wrapChunk,
	}
	if walls := config.Bounds.walls(config.UnitsPerMeter); len(walls) > 0 {
		var err error
		if w.walls, err = w.Add(BodyDef{Kind: Static}, walls...); err != nil {
			return nil, err
		}
	}
	runtime.AddCleanup(w, (*pool.Pool).Close, w.workers)
	return w, nil
}

// Close stops the world's workers and waits for them. The world stays usable, on the caller's
// goroutine alone. A world that is dropped without Close stops them when it is collected.
func (w *World) Close() { w.workers.Close() }

// Config returns the world's settings, with the defaults filled in. Those that the world chooses as it goes
// have their values for bodies of a metre at 60 steps a second, and [World.Stats] says what it really chose.
// A world that is made from the result chooses them too, unless you change them.
func (w *World) Config() Config { return w.config.withNominal() }

// Time returns the simulated seconds since the world was made.
func (w *World) Time() float64 { return w.time }

// SetGravity changes gravity, which wakes every body.
func (w *World) SetGravity(gravity Vec) error {
	var k check.Values
	if k.Vec("gravity", gravity); k.Err == nil && gravity != w.config.Gravity {
		w.config.Gravity = gravity
		w.wakeAll()
	}
	return k.Err
}
