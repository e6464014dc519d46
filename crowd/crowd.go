package crowd

import (
	"cmp"
	"math"
	"sync/atomic"

	"github.com/jostle/jostle/internal/bridge"
	"github.com/jostle/jostle/internal/kernel"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/physics"
)

// Config describes a crowd. The zero value is an open plain, on which agents go straight to their goals.
type Config struct {
	// Area is where agents can walk. Its polygons must not overlap. Every edge becomes a wall in the
	// world, unless it lies on a periodic side.
	Area Area

	// Floors, in place of Area, are the floors of a building, and Stairs join them. They lie side by side in the
	// world: see [Crowd.PointOn] and [Crowd.Locate].
	Floors []FloorDef
	Stairs []StairsDef

	// Seed picks the random numbers: places, free speeds and wavering.
	Seed uint64

	// Routing says whether agents take the shortest way, which is the default, or the quickest.
	Routing Routing

	// TimeGap is the headway that agents keep, from 0.1 to 5 s. A longer one lowers the flow through doors.
	// The default fits the experiments in docs/validation.md.
	TimeGap float64

	// CellSize is the grain of the flow fields. The default is 0.1 m, or up to 0.2 m if the floor is too large for that.
	// The walkable area may hold 2^25 cells. Each costs about 5 bytes, and 4 more for each flow field.
	CellSize float64

	// PassageRadius, if set, lowers the cell until every passage that is 5 cm wider than an agent of this
	// radius is found. Without it, a passage is sure to be found if it is 1.5 cells wider than an agent.
	PassageRadius float64

	// RebuildCells is how many cells of outdated flow fields a step works out again. The default is 20,000.
	RebuildCells int
}

// Crowd is the agents of one world, with their goals and the floor that they walk on.
// Like the world, it may be changed by one goroutine at a time.
type Crowd struct {
	world       *physics.World
	searches    kernel.Searches
	gridKernels kernel.Grid
	state

	departures []Departure // of the last step

	// Scratch.
	shape struct { // the last one made, since making one allocates
		radius float64
		def    physics.ShapeDef
	}
	places         placeIndex
	plan           plan
	seeds          []seed
	zonesUnpainted bool // congestion.zones is out of date
	emitted        []disc
	byRow          []slot
	wanted         []vec32            // by row: the velocity that the agent wants
	startBodies    []record.BodyIndex // by row as the step began: the agent's body, or noBody
	startRows      []int32            // by the index of the body: its row as the step began, if startBodies agrees
	startPositions []Vec              // by the index of the body: where an agent with no walker began the step
	grid           grid
	rates          rates
	chunks         record.Chunks
	perChunk       []chunkState
	neighborhoods  []neighborhood // by worker
	columns        *record.Columns
	workers        *pool.Pool
	jobs           jobs
	ownStep        func(dt float64) error // step, bound once
	staging        state

	rebuildDue  atomic.Bool // no worker has yet taken on this step's rebuild of flow fields
	anyFinished atomic.Bool // some agent waits for moveOn
}

// state is all that a snapshot holds.
type state struct {
	space        space
	rebuildCells int
	routing      Routing
	timeGap      float64
	noiseSeed    uint64
	random       random
	time         float64
	steps        uint64

	floor          *floor // nil on an open plain
	lastObstacle   Obstacle
	exits          []exit
	slowZones      []slowZone
	lines          []line
	sources        []source
	issued         issued
	byRemovedExits Tally
	goals          []goal     // by slot
	goalOrder      []goalSlot // those in use, by rising Goal
	congestion     congestion
	rebuild        rebuild

	roster
	leavers []leaver
	widest  float64 // the largest radius that there has been
}

// jobs are the methods that run on the workers, bound once so that a step allocates nothing.
type jobs struct{ boundChunk, gather, placeWalkers, reorderChunk, steer, traceChunk pool.Job }

// New returns an empty crowd, and adds the walls of its area to the world. A world has at most one crowd.
func New(world *physics.World, config Config) (*Crowd, error) {
	if world == nil {
		return nil, failure(physics.ErrInvalid, "the world is nil")
	}
	c := &Crowd{world: world, state: state{
		space: spaceOf(world.Config()), rebuildCells: cmp.Or(config.RebuildCells, defaultRebuildCells),
		noiseSeed: hash(config.Seed), random: random(hash(^config.Seed)), goals: []goal{{}}, goalOrder: []goalSlot{0},
		routing: config.Routing, timeGap: cmp.Or(config.TimeGap, defaultTimeGap),
	}}
	kernels := kernel.Fastest()
	if world.Config().GenericKernels {
		kernels = kernel.Portable()
	}
	c.searches, c.gridKernels = kernels.Searches(), kernels.Grid()
	c.jobs = jobs{c.boundChunk, c.gather, c.placeWalkers, c.reorderChunk, c.steer, c.traceChunk}
	c.ownStep = c.step
	metre := c.space.unit
	err := cmp.Or(c.space.checkCell(cmp.Or(config.CellSize, metre)), checkRange("Config.RebuildCells", float64(c.rebuildCells), 1, math.MaxInt32),
		checkRange("Config.PassageRadius", cmp.Or(config.PassageRadius, metre), c.space.metres(minRadius), c.space.metres(maxRadius)),
		checkRange("Config.Routing", float64(c.routing), 0, float64(Quickest)), checkRange("Config.TimeGap", c.timeGap, minTimeGap, maxTimeGap))
	if err == nil && len(config.Area)+len(config.Floors)+len(config.Stairs) > 0 {
		err = c.layFloor(&config)
	}
	if err != nil {
		return nil, err
	}
	return c, nil
}

func (s *space) checkCell(cell float64) error {
	return checkRange("Config.CellSize", cell, s.metres(clearanceUnit), s.metres(100))
}

// layFloor checks the building, builds its floor and adds its walls to the world.
func (c *Crowd) layFloor(config *Config) error {
	floors := config.Floors
	if len(config.Area) > 0 && len(floors) > 0 {
		return failure(physics.ErrInvalid, "Config.Floors takes the place of Config.Area, so only one may be set")
	} else if len(config.Area) > 0 {
		floors = []FloorDef{{Area: config.Area}}
	}
	b, err := newBuilding(floors, config.Stairs, &c.space)
	if err = cmp.Or(err, checkOpenWorld(c.world.Config().Bounds, len(floors))); err == nil {
		c.floor, err = newFloor(b, b.chooseCell(config.CellSize, config.PassageRadius))
	}
	if err != nil {
		return err
	}
	walls := c.floor.walls(&c.space)
	c.floor.build(walls)
	_, err = c.addWalls(walls)
	return err
}

// Time returns the seconds that have been stepped.
func (c *Crowd) Time() float64 { return c.time }

// Step steers the agents, steps the world by dt seconds, takes the agents that have reached their exits
// and measures. The model is calibrated at 0.05 s; longer steps than 0.1 s make it coarse, and the
// limit is 1 s. A dt of 0 changes nothing.
func (c *Crowd) Step(dt float64) error { return bridge.Of(c.world).Observed(c, dt, c.ownStep) }

func (c *Crowd) step(dt float64) error {
	if dt == 0 {
		return nil
	}
	if err := checkRange("dt", dt, 1e-6, 1); err != nil {
		return err
	}
	c.rates = c.ratesFor(dt)

	c.indexPlaces()
	c.tendFields(dt)
	c.runCounters(dt)
	c.bindWorld()
	c.workers.Hold(true)
	c.sortAgents()
	c.workers.Run(c.chunks.Count, c.jobs.steer)
	c.moveLeavers(dt)
	err := cmp.Or(c.moveOn(), c.emit(dt))
	c.workers.Hold(false)
	if err = cmp.Or(err, c.world.Step(dt)); err != nil {
		return err
	}
	c.time += dt
	c.steps++
	return c.applyEvents(dt)
}
