package fluids

import (
	"fmt"
	"math"
	"slices"

	"github.com/jostle/jostle/fluid"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// Slosh lets go of a tilted surface in a tank 1 m wide and 0.5 m deep. By linear theory, ω² = (πg/L) tanh(πh/L).
func Slosh() (Result, error) {
	return run(gravity, func(t *trial) Result {
		t.tank(1)
		t.fill(fluid.FillDef{Region: box(0, 0, 1, 0.6), Inside: func(p physics.Vec) bool { return p.Y < 0.5+float64(0.12*(p.X-0.5)) }})
		grown := geom.Exp(math.Pi)
		period := 2 * math.Pi / math.Sqrt(math.Pi*gravity*(grown-1)/(grown+1))
		curve := Curve{Name: "slosh", Title: "Sloshing", XLabel: "time (s)", YLabel: "centre of mass from the middle (m)"}
		measured := t.swing(4, period, &curve, func() float64 { return mean(t.Particles().X) - 0.5 })
		return Result{[]Row{near("Sloshing: period (s)", measured, period, 0.05*period)}, curve}
	})
}

// DamBreak lets go of a column 1 m wide and 2 m high. The figures are those of Martin and Moyce (1952), figure 3, as
// digitised in PySPH. Their gate took time to lift, so simulations run ahead of them.
func DamBreak() (Result, error) {
	return run(gravity, func(t *trial) Result {
		t.tank(16)
		t.fill(fluid.FillDef{Region: box(0, 0, 1, 2)})
		result := Result{Curve: Curve{Name: "dam-break", Title: "A dam break", XLabel: "T = t sqrt(2g/a)", YLabel: "front / a"}}
		worst, before := 0.0, 1.0
		table := [][2]float64{{1.219, 1.474}, {1.997, 2.292}, {2.547, 2.995}, {3.345, 4.134}, {4.034, 4.944}, {5.091, 6.980}}
		t.pass(1.2, func() {
			front, now, scale := t.front(), t.world.Time(), math.Sqrt(2*gravity)
			if worst = max(worst, t.Stats().Compression); len(table) > 0 && now*scale >= table[0][0] {
				at, z := table[0][0], table[0][1]
				measured, c := front-float64((front-before)*(now-at/scale)/dt), &result.Curve
				c.add(at, measured, z)
				c.Low, c.High, table = append(c.Low, 0.9*z), append(c.High, 1.2*z), table[1:]
				result.Rows = append(result.Rows, Row{fmt.Sprintf("Dam break: front at T = %g", at), measured, 0.9 * z, 1.2 * z})
			}
			before = front
		})
		result.Rows = append(result.Rows, Row{"Dam break: greatest mean compression", worst, 0, 0.01})
		return result
	})
}

// front returns the far side of the leading particle.
func (t *trial) front() float64 { return slices.Max(t.Particles().X) + spacing/2 }

// Cup shakes, spins and drops a closed cup whose walls are 2 mm thick, and counts the particles that are ever outside.
func Cup() (Result, error) {
	const half, wall = 0.2, 0.001
	var result Result
	for _, mass := range []float64{1, 100} {
		part, err := run(gravity, func(t *trial) Result {
			t.add(physics.BodyDef{Kind: physics.Static, Position: v(0, -0.5)}, physics.Box(400, 1))
			var sides []physics.ShapeDef
			for corner := v(half, half); len(sides) < 4; corner = corner.Perp() {
				sides = append(sides, physics.Capsule(corner, corner.Perp(), wall))
			}
			cup := t.add(physics.BodyDef{Position: v(0, 3), Mass: mass, Kind: physics.Kinematic}, sides...)
			t.fill(fluid.FillDef{Region: box(-half, 3-half, half, 3.1)})
			escaped := map[fluid.ID]bool{}
			count := func() {
				state, _ := t.world.State(cup)
				for p, i := t.Particles(), 0; i < len(p.X); i++ {
					if at := state.Pose().Unapply(v(p.X[i], p.Y[i])); max(math.Abs(at.X), math.Abs(at.Y)) > half {
						escaped[p.ID[i]] = true
					}
				}
			}
			t.pass(3, func() {
				count()
				shake := geom.Rotation(25 * t.world.Time())
				t.note(t.world.SetVelocity(cup, v(4*shake.Sin, 3*shake.Cos)))
				t.note(t.world.SetSpin(cup, 15*math.Floor(t.world.Time())))
			})
			t.note(t.world.SetKind(cup, physics.Dynamic))
			t.pass(3, count)
			return Result{Rows: []Row{{fmt.Sprintf("A closed cup of %g kg: particles that got out", mass), float64(len(escaped)), 0, 0}}}
		})
		if result.Rows = append(result.Rows, part.Rows...); err != nil {
			return result, err
		}
	}
	return result, nil
}

// FreeSpace throws two blobs at each other and at three free bodies, with no gravity and no walls.
func FreeSpace() (Result, error) {
	return run(0, func(t *trial) Result {
		bodies := []physics.Body{
			t.add(physics.BodyDef{Position: v(0, 0.1), Spin: 2}, physics.Box(0.1, 0.5).WithDensity(300)),
			t.add(physics.BodyDef{Position: v(0.1, -0.4), Velocity: v(0, 1)}, physics.Circle(0.1).WithDensity(3000)),
			t.add(physics.BodyDef{Position: v(-0.2, 0.6), Velocity: v(0, -1)}, physics.Capsule(v(-0.1, 0), v(0.1, 0), 0.01).WithDensity(50)),
		}
		t.fill(fluid.FillDef{Region: box(-1, -0.3, -0.4, 0.3), Velocity: v(2, 0.2)})
		t.fill(fluid.FillDef{Liquid: t.liquid(fluid.LiquidDef{Density: 800, Viscosity: 0.01}), Region: box(0.5, -0.2, 0.9, 0.4), Velocity: v(-1.5, 0)})
		totals := func() (momentum geom.Vec, energy, scale float64) {
			note := func(mass float64, velocity geom.Vec) {
				momentum, energy, scale = momentum.AddScaled(velocity, mass), energy+float64(mass*velocity.LenSq()/2), scale+float64(mass*velocity.Len())
			}
			for p, i := t.Particles(), 0; i < len(p.X); i++ {
				def, _ := t.LiquidDef(p.Liquid[i])
				note(def.Density*spacing*spacing, v(p.VX[i], p.VY[i]))
			}
			for _, body := range bodies {
				state, _ := t.world.State(body)
				mass, _ := t.world.Mass(body)
				note(mass.Mass, state.Velocity)
				energy += float64(mass.Inertia * state.Spin * state.Spin / 2)
			}
			return momentum, energy, scale
		}
		momentum, energy, scale := totals()
		drift, most := 0.0, 0.0
		curve := Curve{Name: "free-space", Title: "Liquids and bodies collide in free space", XLabel: "time (s)", YLabel: "kinetic energy over that at the start"}
		t.pass(2, func() {
			now, left, _ := totals()
			drift, most = max(drift, now.Sub(momentum).Len()/scale), max(most, left/energy)
			curve.add(t.world.Time(), left/energy, 1)
		})
		return Result{[]Row{{"Free space: relative drift of momentum", drift, 0, 1e-12}, {"Free space: greatest energy over that at the start", most, 0, 1.01}}, curve}
	})
}

// Film lets a viscous layer 0.2 m deep slide on a floor under a steady pull a. Its mean speed settles at a h²/3ν.
func Film() (Result, error) {
	const depth, length, pull, viscosity = 0.2, 3.0, 1.0, 0.1
	return run(gravity, func(t *trial) Result {
		t.add(physics.BodyDef{Kind: physics.Static}, physics.Segment(v(-10, 0), v(10, 0)))
		t.fill(fluid.FillDef{Liquid: t.liquid(fluid.LiquidDef{Density: density, Viscosity: viscosity}), Region: box(0, 0, length, depth)})
		_, err := t.world.AddField(physics.UniformField{Acceleration: v(pull, 0)})
		t.note(err)
		t.pass(0.8, nil)
		var speeds []float64
		for p, i := t.Particles(), 0; i < len(p.X); i++ {
			if math.Abs(p.X[i]-length/2) < 0.2 { // far from its ends, which slump
				speeds = append(speeds, p.VX[i])
			}
		}
		const expected = pull * depth * depth / (3 * viscosity)
		return Result{Rows: []Row{near("A viscous film: mean speed (m/s)", mean(speeds), expected, 0.15*expected)}}
	})
}

// Slot lets a viscous liquid fall between two walls 0.2 m apart. Its mean speed settles at g w²/12ν (Poiseuille).
func Slot() (Result, error) {
	const width, viscosity = 0.2, 0.1
	return run(gravity, func(t *trial) Result {
		t.add(physics.BodyDef{Kind: physics.Static}, physics.Segment(v(0, -9), v(0, 9)), physics.Segment(v(width, -9), v(width, 9)))
		t.fill(fluid.FillDef{Liquid: t.liquid(fluid.LiquidDef{Density: density, Viscosity: viscosity}), Region: box(0, -1, width, 1)})
		t.pass(1, nil)
		var speeds []float64
		for p, i := t.Particles(), 0; i < len(p.X); i++ {
			if math.Abs(p.Y[i]+0.3) < 0.3 { // far from its ends, of which the lower drips
				speeds = append(speeds, -p.VY[i])
			}
		}
		const expected = gravity * width * width / (12 * viscosity)
		return Result{Rows: []Row{near("A viscous liquid in a slot: mean speed (m/s)", mean(speeds), expected, 0.15*expected)}}
	})
}

// Drop lets go of a weightless elliptical drop. It swings with ω² = 6σ/ρR³ (Rayleigh, 1879), and its pressure is σ/R (Laplace).
func Drop() (Result, error) {
	const size, stretch, tension = 0.3, 1.1, 100
	return run(0, func(t *trial) Result {
		t.fill(fluid.FillDef{
			Liquid: t.liquid(fluid.LiquidDef{Density: density, SurfaceTension: tension}), Region: box(-0.4, -0.4, 0.4, 0.4),
			Inside: func(p physics.Vec) bool { return v(p.X/stretch, p.Y*stretch).Len() < size },
		})
		radius := math.Sqrt(float64(t.Len())/math.Pi) * spacing
		period := 2 * math.Pi * math.Sqrt(density*radius*radius*radius/(6*tension))
		var pressures []float64
		elongation := func() (sum float64) {
			for p, i := t.Particles(), 0; i < len(p.X); i++ {
				sum += 2 * (float64(p.X[i]*p.X[i]) - float64(p.Y[i]*p.Y[i])) / (radius * radius * float64(len(p.X)))
			}
			return sum
		}
		curve := Curve{Name: "drop", Title: "A swinging drop", XLabel: "time (s)", YLabel: "elongation"}
		measured := t.swing(4, period, &curve, func() float64 {
			for p, i := t.Particles(), 0; i < len(p.X) && t.world.Time() > 1; i++ {
				if v(p.X[i], p.Y[i]).Len() < radius/2 {
					pressures = append(pressures, p.Pressure[i])
				}
			}
			return elongation()
		})
		return Result{[]Row{
			near("A swinging drop: period (s)", measured, period, 0.05*period), near("A drop: pressure (Pa)", mean(pressures), tension/radius, 0.1*tension/radius),
		}, curve}
	})
}

// swing records something that swings about 0, beside a cosine of the expected period. It returns the mean of its first two periods.
func (t *trial) swing(seconds, period float64, curve *Curve, read func() float64) float64 {
	var crossings []float64
	first := read()
	last := first
	t.pass(seconds, func() {
		now, x := t.world.Time(), read()
		if curve.add(now, x, first*geom.Rotation(2*math.Pi*now/period).Cos); (x > 0) != (last > 0) {
			crossings = append(crossings, now-float64(dt*x/(x-last)))
		}
		last = x
	})
	if len(crossings) < 5 {
		return math.NaN()
	}
	return (crossings[4] - crossings[0]) / 2
}
