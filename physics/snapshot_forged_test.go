package physics_test

import (
	"bytes"
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/jostle/jostle/internal/wire/wiretest"
	"github.com/jostle/jostle/physics"
)

// forged returns a snapshot in which the first field of a name has another value.
func forged(snapshot []byte, name string, value float64) []byte {
	f := wiretest.World(snapshot).Fields[name][0]
	return f.With(snapshot, f.Bits(value))
}

// withSortUnderWay adds what only a world of many thousands would have.
func withSortUnderWay(snapshot []byte) []byte {
	return forged(forged(forged(snapshot, "LAYT.sortCell", 1), "LAYT.sortDone", 3), "LAYT.sortPieces", 2)
}

// richSnapshot has every field of the format.
func richSnapshot(t reporter) []byte {
	f := playground(t, physics.Config{}, 6)
	f.add(bodyDef{Position: v(32, 0.5), NeverSleep: true}, physics.Circle(0.5))
	f.at(32, 1.5, physics.Circle(0.5))
	f.water(physics.WaterDef{Region: region(27, 0, 34, 1), Angle: 0.1, Density: 0.5, Current: v(1, 0)})
	f.add(bodyDef{Position: v(29, 0.5), NeverSleep: true}, physics.Box(2, 1))
	f.at(29, 1.4, regular(12, 0.4))
	f.add(bodyDef{Position: v(20, 0.25), NeverSleep: true}, physics.Box(1, 0.5))
	f.add(bodyDef{Position: v(8, 60), MaxSpeed: 2, MaxSpin: 1}, physics.Circle(0.5).WithContactHook())
	sleeper := f.add(bodyDef{Position: v(5, 60), Asleep: true}, physics.Circle(0.5))
	a, b, _ := f.atwood(1, 1, 1)
	f.join(physics.GearJoint{A: a, B: b, Ratio: -2, AxleA: v(-2, 0), AxleB: v(2, 0)})
	f.must(f.SetFixedAxes(a, true, false))
	f.pairForce(physics.Cohesion{PairScope: physics.PairScope{Layers: 1 << 41, With: 1 << 40, MaxStep: 1}, Force: 0.1, Range: 0.05})
	f.pairForce(physics.ForceTable{PairScope: physics.PairScope{Layers: 1 << 40, With: 1 << 40}, From: 1, To: 2, Forces: []float64{1, 0}})
	f.steps(60)
	for doomed := range slices.Chunk(f.pyramid(-100, 3, 0.1), 2) { // for handles that are free, aged and retired
		f.steps(1)
		f.must(f.RemoveBodies(doomed))
	}
	f.must(f.Wake(sleeper))
	return withSortUnderWay(f.AppendSnapshot(nil))
}

// tryForgery checks that a snapshot is either refused with no effect, or gives a world that works: one that
// saves what it read, stays finite, runs the same on both sets of kernels, and can be saved again.
func (f fixture) tryForgery(snapshot []byte) (accepted bool) {
	before := f.AppendSnapshot(nil)
	if err := f.Restore(snapshot); err != nil {
		if !errors.Is(err, physics.ErrDamagedSnapshot) && !errors.Is(err, physics.ErrNewerSnapshot) || !bytes.Equal(f.AppendSnapshot(nil), before) {
			f.t.Fatalf("the refusal is of no known kind, or changed the world: %v", err)
		}
		return false
	}
	twin := newWorld(f.t, physics.Config{GenericKernels: true})
	twin.must(twin.Restore(f.AppendSnapshot(nil)))
	for round := range 3 {
		if !bytes.Equal(f.AppendSnapshot(nil), twin.AppendSnapshot(nil)) || !reflect.DeepEqual(f.use(round), twin.use(round)) {
			f.t.Fatalf("in round %d a copy on the portable kernels differs", round)
		}
	}
	f.must(twin.Restore(f.AppendSnapshot(nil)))
	return true
}

// noticed is what a program sees of a world. With a NaN in it, it equals nothing.
type noticed struct {
	joints   []physics.JointState
	contacts []physics.Contact
	shapes   []physics.Shape
	counts   [5]int
	hash     uint64
}

// use reads, changes and steps a world.
func (f fixture) use(round int) (seen noticed) {
	for e := range f.Emitters() {
		info, _ := f.EmitterInfo(e)
		info.Def.Rate = min(info.Def.Rate, 600) // more is sound, but slow
		f.must(f.SetEmitter(e, info.Def))
	}
	for j := range f.Joints() {
		state, _ := f.JointState(j)
		seen.joints = append(seen.joints, state)
	}
	seen.shapes = slices.Collect(f.Overlapping(region(0, 0, 40, 2), physics.Filter{}))
	for b := range f.Bodies() {
		seen.contacts = slices.AppendSeq(seen.contacts, f.Contacts(b))
		for s := range f.Shapes(b) {
			seen.shapes = slices.AppendSeq(seen.shapes, f.SensorOverlaps(s))
		}
		switch {
		case round == 1:
			f.must(f.Wake(b))
		case round == 2 && b.Index()%3 == 1:
			f.must(f.Remove(b))
		}
	}
	f.steps(1)
	for b := range f.Bodies() {
		s := f.state(b)
		if sum := s.Position.X + s.Position.Y + s.Velocity.X + s.Velocity.Y + s.Spin + s.Angle(); sum-sum != 0 {
			f.t.Fatalf("in round %d %v is at %+v", round, b, s)
		}
	}
	events := f.Events()
	seen.counts, seen.hash = [...]int{len(events.Began), len(events.Ended), len(events.Hits), len(events.SensorEnded), len(events.Woke)}, f.Hash()
	return seen
}

func TestEachFieldOfASnapshotIsChecked(t *testing.T) {
	fields, host := wiretest.World(richSnapshot(t)), newWorld(t, physics.Config{})
	for _, name := range strings.Fields(`BODY.bodyFree BODY.bodyAged BODY.retiredData BODY.centerX BODY.mass SHAP.retiredBody
		JOIN.hertz CONT.discKey CONT.key SLEP.woken SLEP.key SENS.sensor FELD.kind FLOW.rate FLOW.sinkMass FLOW.expiry CTRL.hooked CTRL.maxSpin CTRL.emitsHooked WATR.density LAYT.faceX LAYT.impulse`) {
		if fields.Fields[name] == nil {
			t.Errorf("the snapshot has no %s", name)
		}
	}
	fields.DamageEachField(t, func(t *testing.T, snapshot []byte) bool { return fixture{host.World, t}.tryForgery(snapshot) })
}

func TestSnapshotsThatContradictThemselvesAreRefused(t *testing.T) {
	good := richSnapshot(t)
	fields, f := wiretest.World(good).Fields, newWorld(t, physics.Config{})
	first := func(name string) uint64 { return fields[name][0].Get(good) }
	with := func(name string, at int, bits uint64) []byte { return fields[name][at].With(good, bits) }
	const shapeBits = 28
	circle := 0 // its one corner has no normal
	for fields["SHAP.normalX"][circle].Get(good)|fields["SHAP.normalY"][circle].Get(good) != 0 {
		circle++
	}
	for _, c := range []struct {
		what     string
		snapshot []byte
		cause    string
	}{
		{"no substeps", forged(good, "CONF.substeps", 0), "setting"},
		{"a time before the start", forged(good, "CONF.time", -1), "range"},
		{"sleepers where sleep is off", forged(good, "CONF.sleepOff", 1), "flags"},
		{"a period of one box", forged(good, "CONF.maxX", 1), "period"},
		{"walls that move", forged(good, "BODY.vx", 1), "state"},
		{"a lap of an axis that is not periodic", forged(good, "BODY.laps", 4), "flags"},
		{"a handle that died and was not freed", forged(good, "FELD.fieldGeneration", 2), "neither in use nor free"},
		{"a circle with a normal", with("SHAP.normalX", circle, math.Float64bits(1)), "convex"},
		{"a hinge that is a bungee", forged(good, "JOIN.switches", 16), "another type"},
		{"a contact twice", with("CONT.key", 1, first("CONT.key")), "twice"},
		{"a contact both awake and asleep", with("CONT.discKey", 0, first("SLEP.key")), "twice"},
		{"a contact with a shape long gone", with("CONT.key", 0, first("SHAP.shapeAged")<<shapeBits), "contact"},
		{"a sleeper with the contact of others", with("SLEP.key", 0, first("CONT.discKey")), "others"},
		{"an island that forks", with("SLEP.next", 1, first("SLEP.next")), "ring"},
		{"a woken body long gone", with("SLEP.woken", 0, first("BODY.bodyAged")), "long gone"},
		{"a wall that senses", forged(good, "SENS.sensor", 0), "no sensor"},
		{"a body in two rows", with("LAYT.row", 1, first("LAYT.row")), "row"},
		{"a sort with no cell", forged(good, "LAYT.sortCell", 0), "sort"},
		{"a sort with too many pieces", forged(good, "LAYT.sortPieces", 4), "sort"},
		{"a corner that the shape lacks", forged(good, "LAYT.feature1", 12), "manifold"},
		{"a face at a pose that is no rotation", forged(good, "LAYT.faceCos", 2), "pose"},
	} {
		if err := f.Restore(c.snapshot); !errors.Is(err, physics.ErrDamagedSnapshot) || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%s: got %v, want an error about %q", c.what, err, c.cause)
		}
	}
	if !f.tryForgery(good) {
		t.Error("the true snapshot was refused")
	}
}

func TestASnapshotMayHaveAsManyCornersAsAPolygon(t *testing.T) {
	f := newWorld(t, physics.Config{})
	f.at(0, 0, regular(2048, 9))
	good := f.AppendSnapshot(nil)
	f.must(f.Restore(good))
	if err := f.Restore(forged(good, "SHAP.corners", 2049)); err == nil || !strings.Contains(err.Error(), "too many corners") {
		t.Errorf("2,049 corners give %v", err)
	}
}

// FuzzRestore changes a snapshot both byte by byte and field by field.
func FuzzRestore(fuzz *testing.F) {
	seeds := [][]byte{richSnapshot(fuzz), newWorld(fuzz, physics.Config{}).AppendSnapshot(nil)}
	f := newWorld(fuzz, earth())
	f.floor()
	f.pyramid(0, 2, 1)
	for i, kind := range specimens(1) {
		f.at(3+0.9*float64(i), 0.5, kind.shape.WithRollingResistance(0.1*float64(i%2)))
	}
	for _, steps := range []int{3, 90} {
		f.steps(steps)
		seeds = append(seeds, f.AppendSnapshot(nil))
	}
	f = newWorld(fuzz, physics.Config{Bounds: torus(v(0, 0), v(17, 17)), Integrator: physics.Verlet})
	for i := range 260 { // enough for two chunks
		f.add(bodyDef{Position: v(float64(i%17), float64(i/17)), Velocity: v(float64(i%3), float64(i%5))}, physics.Circle(0.45).WithRestitution(1))
	}
	f.steps(5)
	for _, seed := range append(seeds, withSortUnderWay(f.AppendSnapshot(nil))) {
		fuzz.Add(seed, []byte("edits"))
	}
	fuzz.Fuzz(func(t *testing.T, snapshot, edits []byte) {
		host := newWorld(t, earth())
		host.pyramid(0, 2, 1)
		host.tryForgery(wiretest.World(snapshot).Forged(edits))
	})
}
