package golden

import (
	"maps"
	"reflect"
	"slices"
	"testing"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/fluid"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

const dt = 1.0 / 60

// scene is played twice over, in two legs. A leg knows nothing but the world, so the second can start
// from a snapshot.
//
// A scene is held to the same bits as the engine: wrap a product that is added to as float64(a*b).
type scene struct {
	name   string
	config physics.Config
	crowd  *crowd.Config
	fluid  *fluid.Config
	build  func(*run)
	play   func(*run)
}

// run is a scene's world, and what the current leg has seen of it.
type run struct {
	*physics.World
	people  *crowd.Crowd // or nil
	liquids *fluid.Fluid // or nil
	t       *testing.T
	scene   scene
	digest  digest
	shown   map[string]bool
}

func newRun(t *testing.T, s scene, config physics.Config) *run {
	r := &run{t: t, scene: s}
	r.World = made[*physics.World](r)(physics.NewWorld(config))
	t.Cleanup(r.Close)
	return r
}

func start(t *testing.T, s scene) *run {
	r := newRun(t, s, s.config)
	if s.crowd != nil {
		r.people = made[*crowd.Crowd](r)(crowd.New(r.World, *s.crowd))
	}
	if s.fluid != nil {
		r.liquids = made[*fluid.Fluid](r)(fluid.New(r.World, *s.fluid))
	}
	s.build(r)
	return r
}

// resume restores a snapshot into an empty world with another number of workers.
func resume(t *testing.T, s scene, snapshot []byte) *run {
	r := newRun(t, s, physics.Config{Workers: 2})
	if s.fluid != nil {
		r.liquids = made[*fluid.Fluid](r)(fluid.New(r.World, fluid.Config{Spacing: 1}))
		r.must(r.liquids.Restore(snapshot))
		return r
	}
	if s.crowd == nil {
		r.must(r.Restore(snapshot))
		return r
	}
	r.people = made[*crowd.Crowd](r)(crowd.New(r.World, crowd.Config{}))
	r.must(r.people.Restore(snapshot))
	return r
}

func (r *run) snapshot() []byte {
	if r.liquids != nil {
		return r.liquids.AppendSnapshot(nil)
	}
	if r.people != nil {
		return r.people.AppendSnapshot(nil)
	}
	return r.AppendSnapshot(nil)
}

// leg plays the scene once, and returns the digest of all that it saw and of the state at its end.
func (r *run) leg() string {
	r.digest, r.shown = 0, map[string]bool{}
	r.scene.play(r)
	note(r, r.snapshot())
	for _, feature := range slices.Sorted(maps.Keys(r.shown)) {
		if !r.shown[feature] {
			r.t.Errorf("the leg that ends at %.2f s does not show %s", r.Time(), feature)
		}
	}
	return r.digest.String()
}

// shows fails the leg unless some call for the feature says that it happened.
func (r *run) shows(feature string, happened bool) { r.shown[feature] = r.shown[feature] || happened }

// note adds a value to the digest, and returns it.
func note[T any](r *run, value T) T {
	r.digest.add(reflect.ValueOf(value))
	return value
}

func (r *run) step() physics.Events {
	r.must(r.Step(dt))
	note(r, r.Hash())
	return note(r, r.Events())
}

func (r *run) must(err error) {
	if err != nil {
		r.t.Helper()
		r.t.Fatal(err)
	}
}

// made returns a function that takes a call's results, and returns the first unless the call failed.
func made[T any](r *run) func(T, error) T {
	return func(value T, err error) T {
		r.t.Helper()
		r.must(err)
		return value
	}
}

func (r *run) add(def physics.BodyDef, shapes ...physics.ShapeDef) physics.Body {
	r.t.Helper()
	return made[physics.Body](r)(r.Add(def, shapes...))
}

func (r *run) fix(shapes ...physics.ShapeDef) physics.Body {
	r.t.Helper()
	return r.add(physics.BodyDef{Kind: physics.Static}, shapes...)
}

// tagged returns the first body with the given user data.
func (r *run) tagged(tag uint64) physics.Body {
	for body := range r.Bodies() {
		if data, _ := r.UserData(body); data == tag {
			return body
		}
	}
	r.t.Fatalf("no body has the tag %d", tag)
	return physics.Body{}
}

func (r *run) state(body physics.Body) physics.State {
	state, _ := r.State(body)
	return state
}

func v(x, y float64) physics.Vec { return physics.V(x, y) }

func region(x0, y0, x1, y1 float64) geom.AABB { return geom.AABB{Min: v(x0, y0), Max: v(x1, y1)} }

// lattice returns place i of a grid that is filled row by row.
func lattice(i, columns int, origin physics.Vec, spacing float64) physics.Vec {
	return origin.AddScaled(v(float64(i%columns), float64(i/columns)), spacing)
}

// scatter returns a vector of the given length, whose direction varies widely with i.
func scatter(i int, length float64) physics.Vec {
	return geom.Rotation(float64(2.4 * float64(i))).Apply(v(length, 0))
}
