package fluid

import (
	"fmt"
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/bridge"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/kernel"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/physics"
)

// Vec is a point or a direction.
type Vec = geom.Vec

// Config describes a fluid.
type Config struct {
	// Spacing is the distance between particles at rest. Each stands for a square of that side. Halving it costs
	// about eight times the time. It has no default.
	Spacing float64
}

// Fluid is all the liquids of one world. Like the world, it may be changed by one goroutine at a time.
type Fluid struct {
	world   *physics.World
	engine  bridge.Engine
	kernels *kernel.Set
	state

	// Scratch.
	smoothing    smoothing
	grid         grid
	chunks       []chunk
	lists        [][]int32 // by worker
	survey       survey
	seepage      seepage
	chords       []chord
	outlines     outlines
	solids       solids
	clock        clock
	fieldNumbers []float64
	stats        Stats
	jobs         jobs
	staging      state
}

// state is all that a snapshot holds.
type state struct {
	spacing float64
	liquids []LiquidDef
	particles
	outlets
	substepRate  float64 // a second
	peakPressure float64 // the mean pressure's recent greatest
	rest         rest
}

// jobs are the methods that run on the workers, bound once so that a step allocates nothing.
type jobs struct {
	survey, locate, reorder, share, screen, measure, press, push, settle pool.Job
	substep                                                              func()
	step                                                                 func(dt float64) error
}

// New returns a fluid with no particles. A world has at most one. It may not be periodic.
func New(world *physics.World, config Config) (*Fluid, error) {
	var k check.Values
	k.Between("Config.Spacing", config.Spacing, minSpacing, maxSpacing)
	if world == nil {
		k.Fail("the world", "nil", "a world")
	} else if k.Err == nil {
		k.Err = checkBounds(world)
	}
	if k.Err != nil {
		return nil, k.Err
	}
	f := &Fluid{world: world, engine: bridge.Of(world), kernels: kernel.Fastest(), state: state{spacing: config.Spacing, rest: rest{patience: leastPatience}}, smoothing: newSmoothing(config.Spacing)}
	if world.Config().GenericKernels {
		f.kernels = kernel.Portable()
	}
	f.jobs = jobs{f.surveyChunk, f.locateChunk, f.reorderChunk, f.shareChunk, f.screenChunk, f.measureChunk, f.pressChunk, f.pushChunk, f.settleChunk, f.substep, f.step}
	return f, nil
}

func checkBounds(world *physics.World) error {
	var k check.Values
	if b := world.Config().Bounds; b.MinX == physics.Periodic || b.MinY == physics.Periodic {
		k.Fail("the world", "periodic", "one with open or walled sides, for a fluid")
	}
	return k.Err
}

// Spacing returns that of the Config.
func (f *Fluid) Spacing() float64 { return f.spacing }

// Liquid names a kind of particle. Liquids are numbered from 0, in the order of their making.
type Liquid uint8

// LiquidDef describes a liquid. The zero value is a thin one of density 1.
type LiquidDef struct {
	Name string

	// Density is mass over area. The default is 1, as for a shape. Water is 1000 in kilograms and metres.
	Density float64

	// Viscosity is kinematic, in square units a second. In m²/s, oil has 1e-4 and honey 0.01. Particles cannot be much
	// thinner than a tenth of their spacing in m²/s, so anything less gives that.
	Viscosity float64

	// SurfaceTension is a force, or an energy for each unit of the surface's length. Only like particles attract each other.
	SurfaceTension float64

	// Filter says which shapes it meets, as for a shape.
	Filter physics.Filter
}

// AddLiquid makes a kind of particle. There may be 64, whose densities are within a factor of 100.
func (f *Fluid) AddLiquid(def LiquidDef) (Liquid, error) {
	if def.Density == 0 {
		def.Density = 1
	}
	if err := f.checkLiquid(&def); err != nil {
		return 0, err
	}
	f.liquids = append(f.liquids, def)
	return Liquid(len(f.liquids) - 1), nil
}

func (s *state) checkLiquid(def *LiquidDef) error {
	var k check.Values
	low, high := 1/maxValue, maxValue
	for i := range s.liquids {
		low, high = max(low, s.liquids[i].Density/maxDensityRatio), min(high, s.liquids[i].Density*maxDensityRatio)
	}
	k.Between("the number of liquids", float64(len(s.liquids)+1), 1, maxLiquids)
	k.Between("LiquidDef.Density", def.Density, low, high)
	k.Between("LiquidDef.Viscosity", def.Viscosity, 0, maxValue)
	k.Between("LiquidDef.SurfaceTension", def.SurfaceTension, 0, maxValue)
	if filter := def.Filter; filter.Only != 0 || filter.Except != (physics.Body{}) || filter.StartInside {
		k.Fail("LiquidDef.Filter", "a query's", "only Layers, Ignore and Group")
	}
	return k.Err
}

// LiquidDef returns a liquid's definition, or false if there is none of that number.
func (f *Fluid) LiquidDef(liquid Liquid) (LiquidDef, bool) {
	if int(liquid) >= len(f.liquids) {
		return LiquidDef{}, false
	}
	return f.liquids[liquid], true
}

func (s *state) knownLiquid(liquid Liquid) error {
	if int(liquid) >= len(s.liquids) {
		return stale("liquid", int(liquid))
	}
	return nil
}

func stale(what string, number int) error {
	return fmt.Errorf("fluid: %w: there is no %s %d", physics.ErrStale, what, number)
}

func checkVec(k *check.Values, field string, v Vec) {
	k.Between(field, max(math.Abs(v.X), math.Abs(v.Y)), 0, maxValue)
}

func checkBox(k *check.Values, field string, box geom.AABB) {
	checkVec(k, field, box.Min)
	if checkVec(k, field, box.Max); k.Err == nil && !(box.Min.X < box.Max.X && box.Min.Y < box.Max.Y) {
		k.Fail(field, fmt.Sprint(box), "a Min below its Max")
	}
}

// Stats is what the last step did.
type Stats struct {
	Particles int
	Asleep    bool
	Substeps  int // in which pressure was found
	Searches  int // for neighbours
	Neighbors int // entries in the lists of the last search. Each joins four particles to two.
	Contacts  int // between a particle and a shape

	// Compression is the mean share by which the particles were denser than at rest, as the step began.
	Compression float64
}

// Stats returns what the last step did.
func (f *Fluid) Stats() Stats {
	s := f.stats
	s.Particles, s.Asleep = f.count, f.rest.asleep
	return s
}
