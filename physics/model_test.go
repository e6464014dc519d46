package physics_test

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/jostle/jostle/physics"
)

var (
	modelSequences = flag.Int("model.sequences", 0, "how many random sequences of calls to play; by default a few")
	modelFirst     = flag.Int("model.first", 0, "the seed of the first sequence")
)

// model makes the same calls on a world and on a twin whose speed settings differ.
type model struct {
	*repertoire
	t            *testing.T
	world, twin  fixture
	dice         *dice
	live, gone   handles
	open         ledger
	snapshot     []byte // of the world as it is now
	twinSnapshot []byte
	saved        []byte
	savedOpen    ledger
	history      *physics.History
	ticks        []modelTick // by tick
}

// modelTick is the world as a snapshot had it when a tick was saved.
type modelTick struct {
	snapshot []byte
	open     ledger
	seen     string // by queries
}

// repertoire is what all sequences draw from, and a count of what they did.
type repertoire struct {
	calls            map[string]modelCall
	reads            map[string]modelRead
	moves, readNames []string
	succeeded        map[string]int // by method
	made, halts      int
}

func newRepertoire() *repertoire {
	r := &repertoire{calls: modelCalls(), reads: modelReads(), succeeded: map[string]int{}}
	r.moves, r.readNames = slices.Collect(maps.Keys(r.calls)), slices.Sorted(maps.Keys(r.reads))
	for name, weight := range map[string]int{"Add": 6, "AddJoint": 5, "Step": 20, "rest": 1, "save": 1, "roll back": 1, "copy to twin": 3, "save a tick": 12, "rewind": 4} {
		r.moves = append(r.moves, slices.Repeat([]string{name}, weight)...)
	}
	slices.Sort(r.moves)
	return r
}

// worldMethods lists the exported methods of World.
func worldMethods() (names []string) {
	for method := range reflect.TypeFor[*physics.World]().Methods() {
		names = append(names, method.Name)
	}
	return names
}

func TestTheModelKnowsEveryMethod(t *testing.T) {
	r := newRepertoire()
	for _, name := range worldMethods() {
		if r.calls[name] == nil && r.reads[name] == nil {
			t.Errorf("World.%s is in neither modelCalls nor modelReads", name)
		}
	}
}

func TestAnySequenceOfCallsKeepsTheWorldSound(t *testing.T) {
	const usual = 100
	r, count, played := newRepertoire(), *modelSequences, 0
	if count == 0 {
		count = unlessShort(usual, 10)
	}
	for seed := *modelFirst; seed < *modelFirst+count; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			played++
			r.playSequence(t, uint64(seed))
		})
	}
	t.Logf("%d sequences made %d calls on each of two worlds, and halted %d bodies", played, r.made, r.halts)
	for _, name := range worldMethods() {
		if played >= usual && r.succeeded[name] == 0 {
			t.Errorf("no call of World.%s succeeded", name)
		}
	}
}

func (r *repertoire) playSequence(t *testing.T, seed uint64) {
	var history []string
	defer func() {
		if fault := recover(); fault != nil {
			t.Errorf("panic: %v\n%s", fault, debug.Stack())
		}
		if t.Failed() {
			t.Log("after", strings.Join(history, ", "))
		}
	}()
	m := newModel(t, r, seed)
	for range 80 {
		history = append(history, oneOf(m.dice, r.moves...))
		if m.play(history[len(history)-1]); m.dice.oneIn(2) { // a read builds indices, so not always
			m.read(oneOf(m.dice, r.readNames...))
			m.read(oneOf(m.dice, r.readNames...))
			m.compare("a read", true)
		}
	}
	m.finish()
}

func newModel(t *testing.T, r *repertoire, seed uint64) *model {
	d := &dice{Rand: rand.New(rand.NewPCG(seed, 0))}
	d.extremes = oneOf(d, 0, 0, 0, 0, 30, 8)
	cylinder := physics.Walled(v(-6, -3), v(6, 7))
	cylinder.MinX, cylinder.MaxX = physics.Periodic, physics.Periodic
	config := physics.Config{
		Gravity: v(0, oneOf(d, -gravity, -gravity, 0)), Substeps: oneOf(d, 0, 0, 1, 3), UnitsPerMeter: oneOf(d, 0, 0, 0, 0.1, 10),
		Integrator: oneOf(d, 0, 0, 0, physics.ExplicitEuler, physics.Verlet, physics.RK4), DisableSleep: d.oneIn(8), DisableContinuous: d.oneIn(8),
		Bounds: oneOf(d, physics.Bounds{}, physics.Bounds{}, physics.Walled(v(-5, -3), v(5, 7)), torus(v(-6, -6), v(6, 6)), cylinder),
	}
	m := &model{repertoire: r, t: t, dice: d, world: newWorld(t, config), open: ledger{}}
	config.Workers, config.CellSize, config.GenericKernels = 3, oneOf(d, 0.1, 0.7, 20), true
	m.twin = newWorld(t, config)
	var dust physics.Batch // enough bodies to be sorted and shared between workers
	for i := range oneOf(d, append(make([]int, 98), 300, 1100)...) {
		dust.Positions = append(dust.Positions, v(float64(i%44)*0.21-4.5, float64(i/44)*0.2-2.4))
	}
	for _, f := range [...]fixture{m.world, m.twin} {
		f.must(f.AddBatch(bodyDef{}, physics.Circle(0.1), &dust))
		f.add(bodyDef{Kind: physics.Static, Position: v(0, -3)}, physics.Box(11, 1))
	}
	m.compare("the start", false)
	m.saved, m.savedOpen = m.snapshot, ledger{}
	m.history, _ = m.world.KeepHistory(5)
	for range d.IntN(20) {
		m.play("Add")
	}
	return m
}

func (m *model) play(name string) {
	switch name {
	case "save":
		m.saved, m.savedOpen = m.snapshot, maps.Clone(m.open)
	case "roll back":
		m.snapshot, m.open = m.saved, maps.Clone(m.savedOpen)
		m.call("Restore", func(d *dice) error { d.idle = true; return d.Restore(m.saved) })
	case "save a tick":
		m.world.must(m.history.Save(int64(len(m.ticks))))
		m.ticks = append(m.ticks, modelTick{m.snapshot, maps.Clone(m.open), surveyOf(presentOf(m.world.World), int64(len(m.ticks)))})
	case "rewind":
		if oldest, newest, ok := m.history.Ticks(); ok {
			tick := oldest + m.dice.Int64N(newest-oldest+1)
			past, err := m.history.At(tick)
			m.world.must(err)
			if seen := surveyOf(past, tick); seen != m.ticks[tick].seen {
				m.t.Fatalf("the past shows\n%s, and the world showed\n%s", seen, m.ticks[tick].seen)
			}
			m.snapshot, m.open, m.ticks = m.ticks[tick].snapshot, maps.Clone(m.ticks[tick].open), m.ticks[:tick+1]
			m.call("Restore", func(d *dice) error {
				if d.idle = true; d.World == m.world.World {
					return m.history.Rewind(tick)
				}
				return d.Restore(m.snapshot)
			})
		}
	case "copy to twin":
		m.twin.must(m.twin.Restore(m.snapshot))
		m.compare(name, true)
	case "rest": // long enough for islands to fall asleep
		for range 20 {
			m.call("Step", func(d *dice) error { return d.Step(2 * dt) })
		}
	default:
		for tries := m.dice.IntN(8); tries > 0 && m.neededBefore(name) != ""; tries-- {
			m.play(m.neededBefore(name))
		}
		m.call(name, m.calls[name])
	}
}

// neededBefore names the call that makes what another call changes, if the world has no such thing.
func (m *model) neededBefore(name string) string {
	var adder string
	var count int
	switch name {
	case "SetMotor", "SetLimit", "SetSpring", "SetTarget":
		adder, count = "AddJoint", len(m.world.jointsThat(hasFreedom))
	case "SetTargetPoint":
		adder, count = "AddJoint", len(m.world.jointsThat(hasTargetPoint))
	case "SetJoint", "RemoveJoint":
		adder, count = "AddJoint", len(m.live.joints)
	case "SetField", "RemoveField":
		adder, count = "AddField", len(m.live.fields)
	case "SetEmitter", "RemoveEmitter":
		adder, count = "AddEmitter", len(m.live.emitters)
	case "SetSink", "RemoveSink":
		adder, count = "AddSink", len(m.live.sinks)
	case "SetWater", "RemoveWater":
		adder, count = "AddWater", len(m.live.waters)
	case "SetPairForce", "RemovePairForce":
		adder, count = "AddPairForce", len(m.live.pairForces)
	}
	if count > 0 {
		return ""
	}
	return adder
}

// roll returns dice that fall alike for the world and for its twin.
func (m *model) roll() (own, twin *dice) {
	seed := m.dice.Uint64()
	m.made++
	on := func(f fixture) *dice {
		return &dice{Rand: rand.New(rand.NewPCG(seed, 2)), fixture: f, extremes: m.dice.extremes, live: &m.live, gone: &m.gone}
	}
	return on(m.world), on(m.twin)
}

func (m *model) call(name string, call modelCall) {
	var centers map[physics.Body]vec
	if name == "Step" {
		centers = m.centers()
	}
	d, twin := m.roll()
	err, twinErr := call(d), call(twin)
	kinds := []error{physics.ErrInvalid, physics.ErrStale, physics.ErrDegenerate, physics.ErrDamagedSnapshot, physics.ErrNewerSnapshot}
	switch {
	case fmt.Sprint(err) != fmt.Sprint(twinErr):
		m.t.Fatalf("%s returned %v, but on the twin %v", name, err, twinErr)
	case err == nil && d.spoiled:
		m.t.Fatalf("%s accepted a bad argument", name)
	case err == nil:
		m.succeeded[name]++
	case !slices.ContainsFunc(kinds, func(kind error) bool { return errors.Is(err, kind) }):
		m.t.Fatalf("%s returned an error of no known kind: %v", name, err)
	}
	m.compare(name, err != nil || d.idle)
	if name == "Step" && err == nil && !d.idle {
		m.account(centers)
	}
}

func (m *model) read(name string) {
	d, twin := m.roll()
	got, twinGot := m.reads[name](d), m.reads[name](twin)
	if got != twinGot {
		m.t.Fatalf("%s gives\n%s, but on the twin\n%s", name, got, twinGot)
	}
	if d.wantFinite(name, got); !d.spoiled {
		m.succeeded[name]++
	}
}

func (f fixture) wantFinite(what, printed string) {
	if strings.Contains(printed, "NaN") || strings.Contains(printed, "Inf") {
		f.t.Fatalf("%s is not finite: %s", what, printed)
	}
}

// compare checks what must hold after every call.
func (m *model) compare(after string, unchanged bool) {
	snapshot := m.world.AppendSnapshot(make([]byte, 0, len(m.snapshot)+256))
	if unchanged && !bytes.Equal(snapshot, m.snapshot) {
		m.t.Fatalf("%s changed the snapshot", after)
	}
	if m.snapshot, m.twinSnapshot = snapshot, m.twin.AppendSnapshot(m.twinSnapshot[:0]); !bytes.Equal(snapshot, m.twinSnapshot) {
		m.t.Fatalf("after %s the twin's snapshot differs", after)
	}
	live := handlesOf(m.world.World)
	m.gone.note(m.live, live)
	m.live = live
	counted := physics.Stats{Bodies: len(live.bodies), Shapes: len(live.shapes)}
	for _, b := range live.bodies {
		def, _ := m.world.BodyDef(b)
		if !(largest(def.Position, def.Velocity, v(def.Spin, def.Angle)) <= 1e15) {
			m.t.Fatalf("after %s %v is out of range: %+v", after, b, def)
		}
		if turn := m.world.state(b).Rotation; !(math.Abs(v(turn.Cos, turn.Sin).LenSq()-1) < 1e-9) {
			m.t.Fatalf("after %s the rotation of %v is %v", after, b, turn)
		}
		if def.Asleep {
			counted.Asleep++
		} else if def.Kind != physics.Static && !def.Disabled {
			counted.Awake++
		}
	}
	if s := m.world.Stats(); counted != (physics.Stats{Bodies: s.Bodies, Shapes: s.Shapes, Awake: s.Awake, Asleep: s.Asleep}) {
		m.t.Fatalf("after %s the stats are %+v, want %+v", after, s, counted)
	}
}

// largest returns the size of the largest component, or NaN.
func largest(vectors ...vec) (size float64) {
	for _, p := range vectors {
		size = max(size, math.Abs(p.X), math.Abs(p.Y))
	}
	return size
}

// finish empties the world, which must end all that has begun.
func (m *model) finish() {
	m.play("copy to twin")
	m.call("RemoveBodies", func(d *dice) error { return d.RemoveBodies(d.live.bodies) })
	m.call("Step", func(d *dice) error { return d.Step(dt) })
	if len(m.open) > 0 {
		m.t.Fatalf("these never ended: %v", m.open)
	}
}
