package bench

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"math"
	"slices"
	"time"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

// ErrUnsuited is wrapped by the error for a scene that the naive loop cannot imitate.
var ErrUnsuited = errors.New("the naive loop handles only discs and upright boxes, one to a body and all of one material")

// NaiveSteps cuts a run down to what the naive loop finishes in about ten seconds, or to one step.
// A run that it cuts has no warm-up: the loop's cost hardly depends on the state of the scene.
func NaiveSteps(bodies, warmup, steps int) (naiveWarmup, naiveSteps int) {
	const pairTests = 5e9
	n := float64(max(bodies, 1))
	affordable := 2 * pairTests / (n * n)
	if float64(warmup)+float64(steps) <= affordable {
		return warmup, steps
	}
	return 0, min(steps, int(min(max(affordable, 1), maxSteps)))
}

// naiveEngine puts a naiveWorld under the stopwatch.
type naiveEngine struct {
	world naiveWorld
	dt    float64
	took  [3]time.Duration // By the stages of the last step.
}

// suitsNaive reports whether a built-in scene needs nothing that the naive loop lacks, such as joints or sleep.
func suitsNaive(name string) bool {
	return slices.Contains([]string{"boxes", "gas", "pile", "deep", "pyramid"}, name)
}

// naiveMaterial is the one material that the naive loop gives to every body.
type naiveMaterial struct{ restitution, drag float64 }

// sharedMaterial returns the material of a world's dynamic bodies, or false if they differ.
func sharedMaterial(world *physics.World) (shared naiveMaterial, ok bool) {
	for body := range world.Bodies() {
		def, _ := world.BodyDef(body)
		if def.Kind != physics.Dynamic {
			continue
		}
		for shape := range world.Shapes(body) {
			info, _ := world.ShapeInfo(shape)
			material := naiveMaterial{info.Material.Restitution, def.LinearDrag}
			if ok && material != shared {
				return naiveMaterial{}, false
			}
			shared, ok = material, true
		}
	}
	return shared, ok
}

// startNaive copies the scene from a real world, so that both engines start from the same numbers.
func startNaive(s scene.Scene, opts scene.Options) (engine, error) {
	sim, err := s.Start(opts)
	if err != nil {
		return nil, err
	}
	defer sim.Close()

	unsuited := fmt.Errorf("scene %s: %w", s.Name, ErrUnsuited)
	setup := sim.Setup
	material, shared := sharedMaterial(sim.World)
	if !suitsNaive(s.Name) || !shared || sim.BeforeStep != nil {
		return nil, unsuited
	}
	source := jostleEngine{sim: sim}.snapshot().bodies
	e := &naiveEngine{dt: setup.Dt, world: naiveWorld{
		bodies:      make([]naiveBody, len(source)),
		gravity:     setup.Config.Gravity,
		bounds:      setup.Config.Bounds,
		restitution: material.restitution,
		damping:     geom.Exp(float64(-material.drag * setup.Dt)),
	}}
	for i, b := range source {
		var ok bool
		if e.world.bodies[i], ok = toNaive(b); !ok {
			return nil, unsuited
		}
	}
	return e, nil
}

func toNaive(b bodySnapshot) (naiveBody, bool) {
	if len(b.shapes) != 1 {
		return naiveBody{}, false
	}
	shape := &b.shapes[0]
	box := shape.Bounds(geom.Pose{Rotation: b.Rotation})
	body := naiveBody{position: b.Position.Add(box.Center()), half: box.Size().Scale(0.5), disc: len(shape.Points) == 1}
	if b.dynamic {
		body.velocity, body.mass = b.Velocity, b.mass.Mass
	}
	upright := len(shape.Points) == 4 && shape.Radius == 0
	for _, normal := range shape.Normals {
		n := b.Rotation.Apply(normal)
		upright = upright && (n.X == 0 || n.Y == 0)
	}
	return body, body.disc || upright
}

func (e *naiveEngine) step() error {
	start := time.Now()
	e.world.move(e.dt)
	moved := time.Now()
	e.world.collide()
	collided := time.Now()
	e.world.confine()
	e.took = [...]time.Duration{moved.Sub(start), collided.Sub(moved), time.Since(collided)}
	return nil
}

func (e *naiveEngine) timings(yield func(string, time.Duration) bool) {
	for i, name := range [...]string{"move", "collide", "confine"} {
		if !yield(name, e.took[i]) {
			return
		}
	}
}

func (e *naiveEngine) describe(result *Result) {
	digest := fnv.New64a()
	var bytes []byte
	for _, b := range e.world.bodies {
		bytes = bytes[:0]
		for _, value := range [...]float64{b.position.X, b.position.Y, b.velocity.X, b.velocity.Y} {
			bytes = binary.LittleEndian.AppendUint64(bytes, math.Float64bits(value))
		}
		digest.Write(bytes)
	}
	result.Engine, result.Kernels, result.Workers = "naive", "generic", 1
	result.Hash = fmt.Sprintf("%016x", digest.Sum64())
}

func (e *naiveEngine) snapshot() snapshot {
	s := snapshot{bounds: e.world.bounds, bodies: make([]bodySnapshot, len(e.world.bodies))}
	for i, b := range e.world.bodies {
		s.bodies[i] = bodySnapshot{
			State:   physics.State{Position: b.position, Rotation: geom.Rot{Cos: 1}, Velocity: b.velocity},
			dynamic: b.mass > 0,
			mass:    geom.Mass{Mass: b.mass},
			shapes:  []geom.Convex{b.shape()},
		}
	}
	return s
}

func (b *naiveBody) shape() geom.Convex {
	x, y := b.half.X, b.half.Y
	if b.disc {
		return geom.Convex{Points: make([]geom.Vec, 1), Normals: make([]geom.Vec, 1), Radius: x}
	}
	return geom.Convex{
		Points:  []geom.Vec{geom.V(-x, -y), geom.V(x, -y), geom.V(x, y), geom.V(-x, y)},
		Normals: []geom.Vec{geom.V(0, -1), geom.V(1, 0), geom.V(0, 1), geom.V(-1, 0)},
	}
}

func (e *naiveEngine) close() {}
