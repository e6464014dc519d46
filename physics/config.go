package physics

import (
	"cmp"
	"runtime"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
)

// Vec is a point or a direction.
type Vec = geom.Vec

// V returns the vector (x, y).
func V(x, y float64) Vec { return Vec{X: x, Y: y} }

// Optional is a number for which zero is meaningful but is not the default. Its zero value is unset.
type Optional struct {
	value float64
	set   bool
}

// Some returns an Optional that is set.
func Some(value float64) Optional { return Optional{value, true} }

// Or returns the number, or fallback if it is unset.
func (o Optional) Or(fallback float64) float64 {
	if o.set {
		return o.value
	}
	return fallback
}

// Config describes a world. The zero value is an endless world in metres with no gravity.
type Config struct {
	Gravity Vec

	// UnitsPerMeter fixes the engine's tolerances, as for bodies of this size in your units. At 1, the default,
	// they follow the size of each shape, which suits any units. Crowds take it as the length of a metre.
	UnitsPerMeter float64

	// Substeps fixes how often contacts are solved in a step, for every body. By default the world takes
	// as many as its bodies' sizes and loads need, and at least 4. Pair forces are evaluated in each that is given.
	Substeps int

	// ContactHertz fixes the stiffness of contacts, as the frequency of a spring: overlap under load
	// falls with its square. By default it is a sixth of the rate of substeps, and it is never more.
	ContactHertz float64

	// RestitutionThreshold is the speed below which impacts do not bounce. The default is 1 m/s, and
	// less for shapes under 10 cm.
	RestitutionThreshold Optional

	Bounds Bounds

	// Integrator moves the bodies that touch nothing.
	Integrator Integrator

	// DisableSleep keeps bodies at rest awake.
	DisableSleep bool

	// SleepSpeed is the speed below which an island falls asleep after half a second, unless it
	// is still accelerating. The default is 0.05 m/s, and less for shapes under 10 cm or,
	// with no gravity, under 1 m.
	SleepSpeed float64

	// HitSpeed is the speed above which an impact is a [Hit]. The default is 1 m/s.
	HitSpeed Optional

	// DisableContinuous lets fast bodies pass through thin ones, and saves the time that stopping them takes.
	DisableContinuous bool

	// The rest changes only speed, never a result.

	// Workers is the number of goroutines that share a step, the caller's included.
	// The default is one for each core that the program may use. A small world uses only the
	// caller's, and fewer take part while the machine is too busy for them to help.
	Workers int

	// CellSize is the side of the grid's smallest cell. By default it follows the shapes.
	CellSize float64

	// GenericKernels selects the portable Go kernels even where there are faster ones.
	GenericKernels bool

	filled nominalSettings
}

// nominalSettings are numbers that stand in for the settings which a world chooses as it goes, where
// one is wanted: they are what it chooses for bodies of a metre at 60 steps a second. Zero is a setting that is given.
type nominalSettings struct {
	substeps                     int
	hertz, threshold, sleepSpeed float64
}

// withNominal fills in the settings that are chosen, and notes which it filled.
func (c Config) withNominal() Config {
	f := &c.filled
	if c.Substeps == 0 {
		c.Substeps, f.substeps = tuning.LeastSubsteps, tuning.LeastSubsteps
	}
	if c.ContactHertz == 0 {
		f.hertz = tuning.HertzPerSubstepRate * tuning.SubstepRate
		c.ContactHertz = f.hertz
	}
	if !c.RestitutionThreshold.set {
		f.threshold = tuning.DefaultRestitutionThreshold * c.UnitsPerMeter
		c.RestitutionThreshold = Some(f.threshold)
	}
	if c.SleepSpeed == 0 {
		f.sleepSpeed = tuning.DefaultSleepSpeed * c.UnitsPerMeter
		c.SleepSpeed = f.sleepSpeed
	}
	return c
}

// withoutNominal undoes withNominal, but for the settings that have been changed since.
func (c Config) withoutNominal() Config {
	f := c.filled
	if c.filled = (nominalSettings{}); c.Substeps == f.substeps {
		c.Substeps = 0
	}
	if c.ContactHertz == f.hertz {
		c.ContactHertz = 0
	}
	if f.threshold > 0 && c.RestitutionThreshold == Some(f.threshold) {
		c.RestitutionThreshold = Optional{}
	}
	if c.SleepSpeed == f.sleepSpeed {
		c.SleepSpeed = 0
	}
	return c
}

func (c *Config) check() error {
	var k check.Values
	k.Vec("Config.Gravity", c.Gravity)
	if c.UnitsPerMeter != 0 {
		k.Between("Config.UnitsPerMeter", c.UnitsPerMeter, 1e-6, 1e6)
	}
	k.Between("Config.Substeps", float64(c.Substeps), 0, tuning.MaxSubsteps)
	k.ZeroOrPositive("Config.ContactHertz", c.ContactHertz)
	k.NotNegative("Config.RestitutionThreshold", c.RestitutionThreshold.Or(0))
	k.ZeroOrPositive("Config.SleepSpeed", c.SleepSpeed)
	k.NotNegative("Config.HitSpeed", c.HitSpeed.Or(0))
	k.Between("Config.Workers", float64(c.Workers), 0, tuning.MaxWorkers)
	k.ZeroOrPositive("Config.CellSize", c.CellSize)
	if c.Integrator > RK4 {
		k.Fail("Config.Integrator", c.Integrator.String(), "SemiImplicitEuler, ExplicitEuler, Verlet or RK4")
	}
	c.Bounds.check(&k)
	return k.Err
}

func (c Config) withDefaults() Config {
	c.UnitsPerMeter = cmp.Or(c.UnitsPerMeter, 1)
	c.HitSpeed = Some(c.HitSpeed.Or(tuning.DefaultHitSpeed * c.UnitsPerMeter))
	c.Bounds.Friction = Some(c.Bounds.Friction.Or(tuning.DefaultFriction))
	c.Workers = cmp.Or(c.Workers, min(runtime.GOMAXPROCS(0), runtime.NumCPU(), tuning.MaxWorkers))
	return c
}

// settings returns what the stages read of a Config that has its defaults.
func (c *Config) settings() store.Settings {
	return store.Settings{
		UnitsPerMeter: c.UnitsPerMeter, Period: c.Bounds.period(), Origin: c.Bounds.Min, Walls: c.Bounds.wallsHandle(),
		SleepSpeed: c.SleepSpeed, HitSpeed: c.HitSpeed.value,
		DisableSleep: c.DisableSleep, DisableContinuous: c.DisableContinuous,
	}
}

// meter guesses how many units make a metre, for the default speeds. Gravity far above Earth's
// means smaller units, such as pixels.
func (c *Config) meter() float64 {
	if c.UnitsPerMeter == 1 {
		return max(1, c.Gravity.Len()/tuning.EarthGravity)
	}
	return c.UnitsPerMeter
}
