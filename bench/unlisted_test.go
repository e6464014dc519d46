package bench

import (
	"math"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

// unlisted returns scenes unlike those of [Scenes]. They show whether a gain on those is general.
func unlisted() []scene.Scene {
	return []scene.Scene{
		{Name: "heap", Bodies: 5000, Warmup: 1, Steps: 499, Setup: mixedHeap},
		{Name: "ragdolls", Bodies: 5000, Warmup: 1, Steps: 499, Setup: ragdolls},
		{Name: "flow", Bodies: 10_000, Warmup: 300, Steps: 300, Setup: flow},
		{Name: "grains", Bodies: 10_000, Warmup: 1, Steps: 399, Setup: grains},
	}
}

// BenchmarkUnlisted runs each scene from its start in every iteration, since its cost changes as it
// goes. The number of workers follows -cpu, and -v adds the time of each stage.
func BenchmarkUnlisted(b *testing.B) {
	for _, s := range unlisted() {
		b.Run(s.Name, func(b *testing.B) {
			var last Result
			var sum float64
			for b.Loop() {
				last = runWhole(b, s, s.Bodies)
				sum += last.MsPerStep
			}
			b.ReportMetric(sum/float64(b.N), "ms/step")
			b.ReportMetric(float64(last.Bodies), "bodies")
			b.ReportMetric(last.MeanOverlap, "mean-overlap")
			b.ReportMetric(0, "ns/op") // Hides a time that includes setting up.
			if testing.Verbose() {
				for _, phase := range last.Phases {
					b.ReportMetric(last.PhasesMs[phase], phase+"-ms")
				}
			}
		})
	}
}

// A scene that lost its bodies would be timed as fast.
func TestUnlistedScenesKeepTheirBodies(t *testing.T) {
	const bodies = 100
	for _, s := range unlisted() {
		t.Run(s.Name, func(t *testing.T) {
			r := runWhole(t, s, bodies)
			wantNear(t, "the number of bodies", float64(r.Bodies), bodies, bodies/2)
			wantAtMost(t, "RMS speed, which a fall without end would raise", r.RMSSpeed, map[bool]float64{false: 2, true: 12}[s.Name == "flow"])
		})
	}
}

func runWhole(t testing.TB, s scene.Scene, bodies int) Result {
	t.Helper()
	result, err := Run(t.Context(), s, Options{Options: scene.Options{Bodies: bodies, Seed: 1}, Warmup: s.Warmup, Steps: s.Steps})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// openBin has a floor at y = 0, and walls at x = 0 and width.
func openBin(width, height float64) physics.Config {
	return physics.Config{
		Gravity: physics.V(0, -gravity),
		Bounds:  physics.Bounds{Max: physics.V(width, height), MinX: physics.Wall, MaxX: physics.Wall, MinY: physics.Wall},
	}
}

// mixedHeap drops discs, capsules and polygons, from 0.25 to 2 across, into a bin.
func mixedHeap(opts scene.Options) scene.Setup {
	const smallest, largest, gap = 0.125, 1.0, 0.05 // The first two are bounding radii.
	width := 1.5 * math.Sqrt(float64(opts.Bodies))
	return scene.Setup{
		Config: openBin(width+2*largest, 2*width),
		Populate: func(sim *scene.Simulation) {
			random := splitMix(opts.Seed)
			x, y := 0.0, largest
			for range opts.Bodies {
				radius := smallest * geom.Exp(random.uniform(0, geom.Log(largest/smallest)))
				if x > width {
					x, y = 0, y+2*largest
				}
				def := physics.BodyDef{Position: physics.V(x+radius, y), Angle: random.uniform(0, 2*math.Pi)}
				sim.Add("", def, randomShape(&random, radius))
				x += radius + radius + gap
			}
		},
	}
}

// randomShape is a disc, a capsule, or a polygon of 3 to 8 corners that is rounded half the time.
func randomShape(random *splitMix, radius float64) physics.ShapeDef {
	kind := int(random.next() % 8)
	switch kind {
	case 0:
		return physics.Circle(radius)
	case 1:
		return physics.Capsule(physics.V(-0.6*radius, 0), physics.V(0.6*radius, 0), 0.4*radius)
	}
	rounding := float64(0.2 * radius * float64(random.next()%2))
	corners := make([]physics.Vec, kind+1)
	for i := range corners {
		turns := (float64(i) + random.uniform(-0.25, 0.25)) / float64(len(corners))
		corners[i] = geom.Rotation(2 * math.Pi * turns).Apply(physics.V(radius-rounding, 0))
	}
	return physics.Polygon(corners...).Rounded(rounding)
}

// ragdolls drops figures of ten capsules, on hinges with limits and friction, onto hills of segments.
func ragdolls(opts scene.Options) scene.Setup {
	const pitch, segment = 2.5, 0.5
	// A limb is hinged, at its start, to an earlier one.
	limbs := [...]struct {
		parent   int
		from, to physics.Vec
	}{
		{-1, physics.V(0, 0), physics.V(0, 0.55)}, {0, physics.V(0, 0.65), physics.V(0, 0.8)},
		{0, physics.V(-0.1, 0.5), physics.V(-0.45, 0.5)}, {2, physics.V(-0.45, 0.5), physics.V(-0.8, 0.5)},
		{0, physics.V(0.1, 0.5), physics.V(0.45, 0.5)}, {4, physics.V(0.45, 0.5), physics.V(0.8, 0.5)},
		{0, physics.V(-0.1, 0), physics.V(-0.15, -0.45)}, {6, physics.V(-0.15, -0.45), physics.V(-0.15, -0.9)},
		{0, physics.V(0.1, 0), physics.V(0.15, -0.45)}, {8, physics.V(0.15, -0.45), physics.V(0.15, -0.9)},
	}
	figures := opts.Bodies / len(limbs)
	grid := latticeOf(figures, (figures+9)/10)
	width := float64(pitch * float64(grid.columns+1))
	return scene.Setup{
		Config: physics.Config{Gravity: physics.V(0, -gravity)},
		Populate: func(sim *scene.Simulation) {
			ground := []physics.Vec{physics.V(0, 40)}
			for x := 0.0; x <= width; x += segment {
				ground = append(ground, physics.V(x, geom.Rotation(x/2).Sin))
			}
			sim.Add("hills", physics.BodyDef{Kind: physics.Static}, physics.Chain(append(ground, physics.V(width, 40))...)...)

			random := splitMix(opts.Seed)
			for k := range figures {
				hips := geom.Pose{
					Position: physics.V(float64(k%grid.columns+1), float64(k/grid.columns+1)).Scale(pitch),
					Rotation: geom.Rotation(random.uniform(0, 2*math.Pi)),
				}
				velocity := physics.V(random.uniform(-2, 2), 0)
				var bodies [len(limbs)]physics.Body
				for i, limb := range limbs {
					from, to := hips.Apply(limb.from), hips.Apply(limb.to)
					bone := physics.Capsule(physics.Vec{}, to.Sub(from), 0.08).WithFilter(physics.Filter{Group: int32(-1 - k)})
					bodies[i] = sim.Add("", physics.BodyDef{Position: from, Velocity: velocity}, bone)
					if limb.parent >= 0 {
						sim.AddJoint(physics.RevoluteJoint{
							A: bodies[limb.parent], B: bodies[i], Anchor: from, Limit: physics.Between(-1, 1), Motor: physics.Motor{MaxForce: 0.02},
						})
					}
				}
			}
		},
	}
}

// flow pours discs and boxes through rows of pegs into a sink, so that bodies come and go in every step.
// Its count of bodies is roughly that in flight.
func flow(opts scene.Options) scene.Setup {
	const height, pegRows, pegPitch, secondsInFlight, bodiesPerMeter = 20, 6, 2, 3.2, 50
	width := float64(opts.Bodies) / bodiesPerMeter
	return scene.Setup{
		Config: openBin(width, height+3),
		Populate: func(sim *scene.Simulation) {
			var pegs []physics.ShapeDef
			for j := range pegRows {
				for x := float64(j % 2); x <= width; x += pegPitch {
					pegs = append(pegs, physics.Circle(0.25).At(physics.V(x, float64(4+pegPitch*j)), 0))
				}
			}
			sim.Add("pegs", physics.BodyDef{Kind: physics.Static}, pegs...)
			for i, shape := range []physics.ShapeDef{physics.Circle(0.1), physics.Box(0.18, 0.18)} {
				_, err := sim.World.AddEmitter(physics.EmitterDef{
					Region: geom.AABB{Min: physics.V(0.2, height), Max: physics.V(width-0.2, height+2)},
					Rate:   float64(opts.Bodies) / secondsInFlight / 2,
					Body:   physics.BodyDef{Velocity: physics.V(0, -2)}, Shape: shape.WithFriction(0.2),
					VelocitySpread: physics.V(1, 1), SizeSpread: 0.2, Seed: opts.Seed + uint64(i),
				})
				sim.Fail(err)
			}
			_, err := sim.World.AddSink(physics.SinkDef{Region: geom.AABB{Max: physics.V(width, 1)}})
			sim.Fail(err)
		},
	}
}

// grains lets a block of discs with rolling resistance slump into a heap.
func grains(opts scene.Options) scene.Setup {
	const pitch = 0.25
	grid := wideLattice(opts.Bodies)
	return scene.Setup{
		Config: openBin(3*pitch*float64(grid.columns), 2*pitch*float64(grid.rows)),
		Populate: func(sim *scene.Simulation) {
			random := splitMix(opts.Seed)
			discs := physics.Batch{Positions: make([]physics.Vec, opts.Bodies), Radii: make([]float64, opts.Bodies)}
			for k := range opts.Bodies {
				i, j := k%grid.columns, k/grid.columns
				discs.Positions[k] = physics.V(float64(grid.columns+i)+random.uniform(-0.02, 0.02), float64(j)+0.5).Scale(pitch)
				discs.Radii[k] = random.uniform(0.08, 0.12)
			}
			sim.AddBatch(physics.BodyDef{}, physics.Circle(0.1).WithRollingResistance(0.1), &discs)
		},
	}
}
