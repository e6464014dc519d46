// Package fluids holds package fluid against theory and experiment. All runs have a gravity of 9.81, water of density
// 1,000 at a spacing of 2 cm, and steps of 1/60 s.
package fluids

import (
	"cmp"
	"math"

	"github.com/jostle/jostle/fluid"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

const (
	gravity = 9.81
	density = 1000
	spacing = 0.02
	dt      = 1.0 / 60
)

// Row is one measurement, and the range that passes.
type Row struct {
	What                string
	Measured, Low, High float64
}

// Holds reports whether the measurement is in range.
func (r Row) Holds() bool { return r.Measured >= r.Low && r.Measured <= r.High }

func near(what string, measured, expected, within float64) Row {
	return Row{what, measured, float64(expected) - float64(within), float64(expected) + float64(within)}
}

// Curve is a measured series beside what is expected. Low and High may be nil.
type Curve struct {
	Name, Title, XLabel, YLabel      string
	X, Measured, Expected, Low, High []float64
}

func (c *Curve) add(x, measured, expected float64) {
	c.X, c.Measured, c.Expected = append(c.X, x), append(c.Measured, measured), append(c.Expected, expected)
}

// Result is what an experiment found.
type Result struct {
	Rows  []Row
	Curve Curve // its Name is empty if there is none
}

// Experiment is a named run.
type Experiment struct {
	Name string
	Run  func() (Result, error)
}

// All lists the experiments.
func All() []Experiment {
	return []Experiment{{"tank", Tank}, {"floats", Floats}, {"slosh", Slosh}, {"dam", DamBreak}, {"cup", Cup}, {"free", FreeSpace},
		{"layers", Layers}, {"film", Film}, {"slot", Slot}, {"puddle", Puddle}, {"drop", Drop}}
}

// trial is one run. It keeps its first error, and does nothing after that.
type trial struct {
	*fluid.Fluid
	world *physics.World
	water fluid.Liquid
	err   error
}

// run gives an experiment a world that never sleeps, with water defined.
func run(down float64, experiment func(*trial) Result) (Result, error) {
	world, err := physics.NewWorld(physics.Config{Gravity: v(0, -down), DisableSleep: true})
	if err != nil {
		return Result{}, err
	}
	defer world.Close()
	f, err := fluid.New(world, fluid.Config{Spacing: spacing})
	if err != nil {
		return Result{}, err
	}
	t := &trial{Fluid: f, world: world}
	t.water = t.liquid(fluid.LiquidDef{Density: density})
	result := experiment(t)
	return result, t.err
}

func v(x, y float64) geom.Vec { return geom.V(x, y) }

func box(left, low, right, high float64) geom.AABB {
	return geom.AABB{Min: v(left, low), Max: v(right, high)}
}

func (t *trial) note(err error) { t.err = cmp.Or(t.err, err) }

func (t *trial) liquid(def fluid.LiquidDef) fluid.Liquid {
	liquid, err := t.AddLiquid(def)
	t.note(err)
	return liquid
}

func (t *trial) add(def physics.BodyDef, shapes ...physics.ShapeDef) physics.Body {
	body, err := t.world.Add(def, shapes...)
	t.note(err)
	return body
}

// tank makes thin walls from x = 0 to a width, and returns the floor.
func (t *trial) tank(width float64) physics.Body {
	const high = 6
	static := physics.BodyDef{Kind: physics.Static}
	t.add(static, physics.Segment(v(0, 0), v(0, high)), physics.Segment(v(width, 0), v(width, high)))
	return t.add(static, physics.Segment(v(0, 0), v(width, 0)))
}

func (t *trial) fill(def fluid.FillDef) {
	_, err := t.Fill(def)
	t.note(err)
}

// pass steps for some seconds, and calls each after every step if it is not nil.
func (t *trial) pass(seconds float64, each func()) {
	for range int(math.Round(seconds / dt)) {
		if t.err != nil {
			return
		}
		if t.note(t.Step(dt)); each != nil {
			each()
		}
	}
}

func mean(xs []float64) (sum float64) {
	for _, x := range xs {
		sum += x
	}
	return sum / float64(len(xs))
}

func (t *trial) rmsSpeed() float64 {
	p, sum := t.Particles(), 0.0
	for i := range p.VX {
		sum += v(p.VX[i], p.VY[i]).LenSq()
	}
	return math.Sqrt(sum / float64(len(p.VX)))
}
