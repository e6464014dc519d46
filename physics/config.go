package physics

import (
	"cmp"
	"runtime"

	"github.com/jostle/jostle/geom"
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

	// UnitsPerMeter scales the engine's tolerances, which suit bodies of about 0.1 to 10 metres.
	// Set it to the size of a typical body in your units: 100 for pixels, say, or 0.002 for grains
	// of 2 mm in metres. Everything that you pass and get stays in your units. The default is 1.
	UnitsPerMeter float64

	// Substeps is how often contacts are solved in a step. The default is 4.
	Substeps int

	// ContactHertz is the stiffness of contacts, as the frequency of a spring: overlap under load
	// falls with its square. The default is 40. At most a sixth of the substep rate is used.
	ContactHertz float64

	// RestitutionThreshold is the speed below which impacts do not bounce. The default is 1 m/s.
	RestitutionThreshold Optional

	Bounds Bounds

	// Integrator moves the bodies that touch nothing.
	Integrator Integrator

	// DisableSleep keeps bodies at rest awake.
	DisableSleep bool

	// SleepSpeed is the speed below which an island falls asleep after half a second. The default is 0.05 m/s.
	SleepSpeed float64

	// HitSpeed is the speed above which an impact is a [Hit]. The default is 1 m/s.
	HitSpeed Optional

	// DisableContinuous lets fast bodies pass through thin ones, and saves the time that stopping them takes.
	DisableContinuous bool

	// The rest changes only speed, never a result.

	// Workers is the number of goroutines that share a step, the caller's included.
	// The default is GOMAXPROCS. A small world uses only the caller's.
	Workers int

	// CellSize is the side of the grid's smallest cell. By default it follows the shapes.
	CellSize float64

	// GenericKernels selects the portable Go kernels even where there are faster ones.
	GenericKernels bool
}

func (c *Config) check() error {
	var k checker
	k.vec("Config.Gravity", c.Gravity)
	if c.UnitsPerMeter != 0 {
		k.between("Config.UnitsPerMeter", c.UnitsPerMeter, 1e-6, 1e6)
	}
	k.between("Config.Substeps", float64(c.Substeps), 0, maxSubsteps)
	k.zeroOrPositive("Config.ContactHertz", c.ContactHertz)
	k.notNegative("Config.RestitutionThreshold", c.RestitutionThreshold.Or(0))
	k.zeroOrPositive("Config.SleepSpeed", c.SleepSpeed)
	k.notNegative("Config.HitSpeed", c.HitSpeed.Or(0))
	k.between("Config.Workers", float64(c.Workers), 0, maxWorkers)
	k.zeroOrPositive("Config.CellSize", c.CellSize)
	if c.Integrator > RK4 {
		k.fail("Config.Integrator", c.Integrator.String(), "SemiImplicitEuler, ExplicitEuler, Verlet or RK4")
	}
	c.Bounds.check(&k)
	return k.err
}

func (c Config) withDefaults() Config {
	c.UnitsPerMeter = cmp.Or(c.UnitsPerMeter, 1)
	c.Substeps = cmp.Or(c.Substeps, defaultSubsteps)
	c.ContactHertz = cmp.Or(c.ContactHertz, defaultContactHertz)
	c.RestitutionThreshold = Some(c.RestitutionThreshold.Or(defaultRestitutionThreshold * c.UnitsPerMeter))
	c.SleepSpeed = cmp.Or(c.SleepSpeed, defaultSleepSpeed*c.UnitsPerMeter)
	c.HitSpeed = Some(c.HitSpeed.Or(defaultHitSpeed * c.UnitsPerMeter))
	c.Bounds.Friction = Some(c.Bounds.Friction.Or(defaultFriction))
	c.Workers = cmp.Or(c.Workers, min(runtime.GOMAXPROCS(0), maxWorkers))
	return c
}
