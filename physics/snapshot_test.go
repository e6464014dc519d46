package physics_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/jostle/jostle/internal/pool/pooltest"
	"github.com/jostle/jostle/internal/wire/wiretest"
	"github.com/jostle/jostle/physics"
)

// playground has some of everything that a snapshot holds.
func playground(t reporter, config physics.Config, count int) fixture {
	config.Gravity = v(0, -gravity)
	config.Bounds = physics.Bounds{Max: v(60, 80), MinX: physics.Periodic, MaxX: physics.Periodic, MinY: physics.Wall}
	f := newWorld(t, config)
	random, kinds := rand.New(rand.NewPCG(7, 8)), specimens(0.9)
	for i := range count {
		shape := kinds[max(0, random.IntN(9)-3)].shape.WithRestitution(0.5 * float64(i%2)).WithUserData(uint64(i))
		f.add(bodyDef{Position: v(float64(i%30), 1+float64(i/30)), Velocity: v(-3, 0), UserData: uint64(i)}, shape)
	}
	f.pyramid(36, 4, 1)
	f.add(bodyDef{Position: v(42, 0.5), Asleep: true}, physics.Box(1, 1).WithHitEvents())
	f.add(bodyDef{Position: v(45, 0.5), Mass: 3, LinearDrag: 1, GravityScale: physics.Some(2)}, physics.Circle(0.5))
	f.add(bodyDef{Position: v(45, 1.5), Disabled: true}, physics.Circle(0.5))
	f.add(bodyDef{Position: v(48, 3), Bullet: true, Velocity: v(90, 0)}, physics.Box(1, 0.2), physics.Circle(0.3).At(v(0.5, 0), 0))
	f.add(bodyDef{Kind: physics.Kinematic, Position: v(10, 3), Spin: 1}, physics.Box(5, 0.3))
	f.add(bodyDef{Kind: physics.Static, Position: v(20, 2)},
		physics.Box(4, 0.2).OneWay(v(0, 1)), physics.Box(3, 0.5).At(v(5, -1), 0).WithConveyorSpeed(2), physics.Circle(3).AsSensor())
	spring, motor := physics.Spring{Hertz: 2, Damping: 0.5}, physics.Motor{Speed: 1, MaxForce: 20}
	limit := physics.Limit{Min: physics.Some(-0.5), Max: physics.Some(1.5)}
	var links [10]physics.Body // the first is the world
	for i := 1; i < len(links); i++ {
		links[i] = f.at(48+float64(i), 12, physics.Box(0.8, 0.3).WithDensity(1+99*float64(i/9)))
	}
	for _, def := range []physics.JointDef{
		physics.RevoluteJoint{B: links[1], Anchor: v(48.5, 12), UserData: 5},
		physics.RevoluteJoint{A: links[1], B: links[2], Anchor: v(49.5, 12), Limit: limit, Motor: motor},
		physics.DistanceJoint{A: links[2], B: links[3], AnchorA: v(50, 12), AnchorB: v(51, 12)},
		physics.PrismaticJoint{A: links[3], B: links[4], Anchor: v(51.5, 12), Axis: v(1, 0), Spring: spring, Limit: limit},
		physics.WeldJoint{A: links[4], B: links[5], Anchor: v(52.5, 12), BreakForce: 900},
		physics.WheelJoint{A: links[5], B: links[6], Anchor: v(54, 12), Axis: v(0, 1), Spring: spring, Motor: motor},
		physics.MotorJoint{A: links[6], B: links[7], Anchor: v(55, 12), Linear: spring, MaxForce: 3},
		physics.MouseJoint{B: links[8], Anchor: v(56, 12), Spring: spring},
		physics.FilterJoint{A: links[7], B: links[8]},
		physics.RevoluteJoint{A: links[6], B: links[9], Anchor: v(56.5, 12), Collide: true},
	} {
		_, err := f.AddJoint(def)
		f.must(err)
	}
	_, err := f.AddField(physics.VortexField{Center: v(15, 5), Strength: 3, Radius: 4, Falloff: -1})
	f.must(err)
	f.add(bodyDef{Position: v(52, 0.5), Asleep: true, Lifetime: 1.75}, physics.Circle(0.5))
	f.emitter(physics.EmitterDef{
		Region: region(57, 5, 61, 7), Rate: 7, Limit: 25, Body: bodyDef{Lifetime: 1.5, UserData: 9}, Shape: regular(5, 0.3),
		VelocitySpread: v(4, 1), SizeSpread: 0.3, Seed: 5,
	})
	f.sink(physics.SinkDef{Region: region(55, 0, 58, 2)})
	return f
}

// meddle makes a change that depends only on the seed, the tick and the state of the world.
func (f fixture) meddle(seed, tick int) {
	random := rand.New(rand.NewPCG(uint64(seed), uint64(tick)))
	bodies := slices.Collect(f.Bodies())[1:] // not the walls
	b, place := bodies[random.IntN(len(bodies))], v(60*random.Float64(), 1+5*random.Float64())
	switch random.IntN(24) {
	case 0, 1:
		f.add(bodyDef{Position: place, UserData: uint64(tick)}, regular(3+random.IntN(6), 0.5))
	case 2, 3:
		f.must(f.Remove(b))
	case 4:
		f.must(f.Teleport(b, place, 1))
	case 5:
		f.must(f.SetKind(b, physics.Kind(random.IntN(3))))
	case 6:
		f.must(f.SetDisabled(b, tick%2 == 0))
	case 7:
		_, err := f.AddShape(b, physics.Circle(0.2).At(v(0.3, 0), 0))
		f.must(err)
	case 8:
		f.must(f.ApplyForceAt(b, v(0, 100), place))
	case 9:
		for s := range f.Shapes(b) {
			f.must(f.SetFilter(s, physics.Filter{Group: -1}))
		}
	}
}

// play runs some ticks, and returns all that a program could see of each.
func (f fixture) play(seed, from, to int) (seen []string) {
	for tick := from; tick < to; tick++ {
		f.steps(1)
		events := f.Events()
		events.Moved = events.Moved[:min(len(events.Moved), 20)]
		f.meddle(seed, tick)
		snapshot := f.AppendSnapshot(nil)
		seen = append(seen, fmt.Sprint(f.Hash(), events, len(snapshot), binary.LittleEndian.Uint32(snapshot[len(snapshot)-4:])))
	}
	return seen
}

func TestRollbackRepeatsBitsHandlesAndEvents(t *testing.T) {
	for seed := range unlessShort(6, 2) {
		count := []int{20, 400}[seed%2]
		f := playground(t, physics.Config{}, count)
		tick := 0
		for _, next := range []int{0, 7, 100, unlessShort(250, 120)} {
			f.play(seed, tick, next)
			saved := f.AppendSnapshot(nil)
			want := f.play(seed, next, next+10)
			other := newWorld(t, physics.Config{Workers: 3, GenericKernels: true, CellSize: 2, Substeps: 1})
			other.pyramid(0, 3, 1)
			other.steps(1)
			for name, again := range map[string]fixture{"the same world": f, "another world": other} {
				again.must(again.Restore(saved))
				if !bytes.Equal(again.AppendSnapshot(nil), saved) {
					t.Fatalf("seed %d, tick %d: %s saves other bytes than it restored", seed, next, name)
				}
				for i, got := range again.play(seed, next, next+10) {
					if got != want[i] {
						t.Fatalf("seed %d: %s differs %d ticks after tick %d:\n%.300s\n%.300s", seed, name, i, next, got, want[i])
					}
				}
			}
			tick = next + 10
		}
	}
}

func TestRestoreRevivesOldHandlesAndEndsNewOnes(t *testing.T) {
	f := newWorld(t, earth())
	f.floor()
	old := f.add(bodyDef{Position: v(0, 0.5), UserData: 42}, physics.Box(1, 1))
	f.steps(100)
	saved := f.AppendSnapshot([]byte("prefix"))[len("prefix"):]
	added := f.at(3, 3, physics.Circle(1))
	f.must(f.Remove(old))
	f.steps(5)
	f.must(f.Restore(saved))
	if data, _ := f.UserData(old); data != 42 || f.Alive(added) || !f.Asleep(old) {
		t.Errorf("old body: data %d, asleep %v; added body alive: %v", data, f.Asleep(old), f.Alive(added))
	}
	contacts := slices.Collect(f.Contacts(old))
	if len(contacts) != 1 || len(f.Events().Ended) != 0 {
		t.Fatalf("%d contacts and %d ends, want 1 and 0", len(contacts), len(f.Events().Ended))
	}
	f.near("the weight on the contact", contacts[0].NormalImpulse/dt, gravity, 1e-3)
	if again := f.at(3, 3, physics.Circle(1)); again != added {
		t.Errorf("adding again gives %v, want %v", again, added)
	}
}

func TestUnreadableSnapshotsChangeNothing(t *testing.T) {
	f := playground(t, physics.Config{}, 10)
	f.play(1, 0, 60)
	good := f.AppendSnapshot(nil)
	f.play(1, 60, 65)
	before := f.AppendSnapshot(nil)
	refuses := func(snapshot []byte, kind error, cause string) {
		t.Helper()
		if err := f.Restore(snapshot); !errors.Is(err, kind) || !strings.Contains(err.Error(), cause) {
			t.Fatalf("got %v, want %v naming %q", err, kind, cause)
		}
	}
	for length := range good {
		refuses(good[:length], physics.ErrDamagedSnapshot, "cut short")
	}
	for at := 20; at < len(good); at += 7 {
		flipped := slices.Clone(good)
		flipped[at] ^= 1 << (at % 8)
		refuses(flipped, physics.ErrDamagedSnapshot, "checksum")
	}
	refuses(append(slices.Clone(good), 0), physics.ErrDamagedSnapshot, "says that it has")
	refuses([]byte(`{"version": 1}`), physics.ErrDamagedSnapshot, "other kind of data")
	newer := slices.Clone(good)
	binary.LittleEndian.PutUint32(newer[8:], 99)
	refuses(wiretest.Sealed(newer), physics.ErrNewerSnapshot, "version 99")
	if !bytes.Equal(f.AppendSnapshot(nil), before) {
		t.Error("a refused snapshot changed the world")
	}
}

// set prints the fields of a value that are not zero, so that a later release may add fields.
func set[T any](value T) string { return setFields(reflect.ValueOf(value)) }

func setFields(value reflect.Value) string {
	if value.Kind() != reflect.Struct {
		return fmt.Sprint(value)
	}
	var fields []string
	for i := range value.NumField() {
		if !value.Field(i).IsZero() {
			fields = append(fields, value.Type().Field(i).Name+":"+setFields(value.Field(i)))
		}
	}
	return "{" + strings.Join(fields, " ") + "}"
}

// inOrder prints a value as %v does, which is how the fixtures have emitters and sinks. It leaves out the fields that
// came after them, if those are zero.
func inOrder(value reflect.Value) string {
	if value.Kind() != reflect.Struct {
		return fmt.Sprint(value)
	}
	later := []string{"MaxSpeed", "MaxSpin", "Hooked", "Only", "Except", "StartInside", "FixedX", "FixedY"}
	var fields []string
	for i := range value.NumField() {
		if !value.Field(i).IsZero() || !slices.Contains(later, value.Type().Field(i).Name) {
			fields = append(fields, inOrder(value.Field(i)))
		}
	}
	return "{" + strings.Join(fields, " ") + "}"
}

// describe lists what a user can read of a world.
func (f fixture) describe() string {
	var text strings.Builder
	config := f.Config()
	config.Workers = 0
	fmt.Fprintln(&text, set(config), f.Time())
	for field := range f.Fields() {
		def, _ := f.FieldDef(field)
		fmt.Fprintf(&text, "%v %T%v\n", field, def, set(def))
	}
	for emitter := range f.Emitters() {
		info, _ := f.EmitterInfo(emitter)
		fmt.Fprintln(&text, emitter, inOrder(reflect.ValueOf(info)))
	}
	for sink := range f.Sinks() {
		info, _ := f.SinkInfo(sink)
		fmt.Fprintln(&text, sink, inOrder(reflect.ValueOf(info)))
	}
	for j := range f.Joints() {
		def, _ := f.JointDef(j)
		state, _ := f.JointState(j)
		fmt.Fprintf(&text, "%v %T%v %v\n", j, def, set(def), set(state))
	}
	for b := range f.Bodies() {
		def, _ := f.BodyDef(b)
		mass, _ := f.Mass(b)
		fmt.Fprintln(&text, b, set(def), set(mass))
		for s := range f.Shapes(b) {
			info, _ := f.ShapeInfo(s)
			geometry, _ := f.Geometry(s)
			fmt.Fprintln(&text, " ", s, set(info), set(geometry))
		}
		var contacts []string
		for c := range f.Contacts(b) {
			contacts = append(contacts, fmt.Sprintln("  touches", c.A.Shape, c.B.Shape, c.NormalImpulse, c.TangentImpulse))
		}
		slices.Sort(contacts)
		text.WriteString(strings.Join(contacts, ""))
	}
	return text.String()
}

func TestAnotherLayoutOpensWhole(t *testing.T) {
	f := playground(t, physics.Config{}, 300)
	f.play(3, 0, 150)
	saved := f.AppendSnapshot(nil)
	saved[bytes.LastIndex(saved, []byte("LAYT"))+12] += 100
	other := newWorld(t, physics.Config{})
	other.must(other.Restore(wiretest.Sealed(saved)))
	if other.describe() != f.describe() {
		t.Fatal("the rebuilt world reads differently")
	}
	f.steps(1)
	other.steps(1)
	bodies := slices.Collect(f.Bodies())
	f.atMost("the difference after a step", other.furthestFrom(f.positions(bodies), bodies), 0.02)
}

var newFixture = flag.Bool("snapshot-fixture", false, "write testdata/snapshot-vN for a new format version")

// The fixtures are files from released formats. Never write one again: add one for each new version.
func TestEveryReleasedFormatOpens(t *testing.T) {
	if *newFixture {
		f := playground(t, physics.Config{}, 12)
		f.play(4, 0, 120)
		saved := f.AppendSnapshot(nil)
		name := fmt.Sprint("testdata/snapshot-v", binary.LittleEndian.Uint32(saved[8:]))
		f.must(errors.Join(os.WriteFile(name+".bin", saved, 0o600), os.WriteFile(name+".txt", []byte(f.describe()), 0o600)))
	}
	for _, name := range []string{"testdata/snapshot-v1", "testdata/snapshot-v2"} {
		f := newWorld(t, physics.Config{})
		saved, err := os.ReadFile(name + ".bin")
		f.must(err)
		want, err := os.ReadFile(name + ".txt")
		f.must(err)
		f.must(f.Restore(saved))
		if f.describe() != string(want) {
			t.Errorf("%s.bin does not read as %s.txt says", name, name)
		}
		f.steps(10)
	}
}

func TestRollbackAllocatesNothing(t *testing.T) {
	f := playground(t, physics.Config{}, 300)
	f.steps(100)
	var saved []byte
	rollback := func() {
		saved = f.AppendSnapshot(saved[:0])
		f.steps(1)
		if err := f.Restore(saved); err != nil {
			t.Fatal(err)
		}
	}
	for range 8 {
		rollback()
	}
	if allocs := pooltest.AllocsPerRun(10, rollback); allocs != 0 {
		t.Errorf("%v allocations, want 0", allocs)
	}
}

// BenchmarkRollback sets a snapshot and a restore of 1,035 stacked, awake boxes beside their step.
func BenchmarkRollback(b *testing.B) {
	f := newWorld(b, wakeful())
	f.floor()
	f.pyramid(0, 45, 1)
	f.steps(120)
	saved := f.AppendSnapshot(nil)
	for _, work := range []struct {
		name string
		do   func() error
	}{
		{"step", func() error { return f.Step(dt) }},
		{"snapshot+restore", func() error { saved = f.AppendSnapshot(saved[:0]); return f.Restore(saved) }},
		{"restore+step", func() error { return errors.Join(f.Restore(saved), f.Step(dt)) }},
	} {
		b.Run(work.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if err := work.do(); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(len(saved)), "snapshot-bytes")
		})
	}
}

func ExampleWorld_Restore() {
	w, _ := physics.NewWorld(physics.Config{Gravity: physics.V(0, -10)})
	defer w.Close()
	ball, _ := w.Add(physics.BodyDef{}, physics.Circle(0.5))

	saved := w.AppendSnapshot(nil)
	_ = w.Step(1.0 / 60)
	first := w.Hash()

	_ = w.Remove(ball)
	if err := w.Restore(saved); err != nil {
		fmt.Println(err)
	}
	_ = w.Step(1.0 / 60)
	fmt.Println(w.Alive(ball), w.Hash() == first)
	// Output: true true
}
