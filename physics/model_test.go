package physics_test

import (
	"bytes"
	"errors"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/jostle/jostle/physics"
)

// model makes the same calls on a world and on a twin whose speed settings differ.
type model struct {
	t           *rapid.T
	world, twin fixture
	dice        *dice
	extreme     bool // valid arguments may be as large or small as is allowed
	gone        handles
	open        ledger
	snapshot    []byte // of the world as it is now
	saved       []byte
	savedOpen   ledger
}

// ledger holds the pairs that have begun and not ended.
type ledger map[ledgerEntry]bool

type ledgerEntry struct {
	a, b   physics.Shape
	sensor bool
}

func TestAnySequenceOfCallsKeepsTheWorldSound(t *testing.T) {
	calls := modelCalls()
	names := slices.Sorted(maps.Keys(calls))
	for name, weight := range map[string]int{"Add": 6, "AddJoint": 3, "Step": 16, "rest": 1, "save": 1, "roll back": 1, "copy to twin": 3} {
		names = append(names, slices.Repeat([]string{name}, weight)...)
	}
	slices.Sort(names)
	rapid.Check(t, func(t *rapid.T) {
		// Two numbers, since rapid favours small ones and would repeat itself.
		m := newModel(t, rapid.Uint64().Draw(t, "seed")^rapid.Uint64().Draw(t, "more")*0x9e3779b97f4a7c15)
		for range unlessShort(70, 20) {
			name := oneOf(m.dice, names...)
			t.Log(name)
			m.play(name, calls[name], m.dice.Uint64())
		}
		m.finish()
	})
}

func newModel(t *rapid.T, seed uint64) *model {
	d := &dice{Rand: rand.New(rand.NewPCG(seed, 0))}
	config := physics.Config{
		Gravity: v(0, oneOf(d, -gravity, -gravity, 0)), Substeps: oneOf(d, 0, 0, 1, 3),
		Integrator: oneOf(d, 0, 0, physics.Verlet, physics.RK4), DisableSleep: d.oneIn(8), DisableContinuous: d.oneIn(8),
		Bounds: oneOf(d, physics.Bounds{}, physics.Walled(v(-5, -3), v(5, 7)), torus(v(-6, -6), v(6, 6))),
	}
	m := &model{t: t, dice: d, world: newWorld(t, config), extreme: d.oneIn(4), open: ledger{}}
	config.Workers, config.CellSize, config.GenericKernels = 3, oneOf(d, 0.1, 0.7, 20), true
	m.twin = newWorld(t, config)
	var dust physics.Batch // enough bodies to be sorted and shared between workers
	for i := range oneOf(d, append(make([]int, 99), 1100)...) {
		dust.Positions = append(dust.Positions, v(float64(i%44)*0.21-4.5, float64(i/44)*0.2-2.4))
	}
	for _, f := range [...]fixture{m.world, m.twin} {
		f.must(f.AddBatch(bodyDef{}, physics.Circle(0.1), &dust))
		f.add(bodyDef{Kind: physics.Static, Position: v(0, -3)}, physics.Box(11, 1))
	}
	m.snapshot = m.world.AppendSnapshot(nil)
	m.saved, m.savedOpen = m.snapshot, ledger{}
	calls := modelCalls()
	for range d.IntN(20) {
		m.play("Add", calls["Add"], d.Uint64())
	}
	return m
}

func (m *model) play(name string, call modelCall, seed uint64) {
	switch name {
	case "save":
		m.saved, m.savedOpen = m.snapshot, maps.Clone(m.open)
	case "roll back":
		m.world.must(m.world.Restore(m.saved))
		m.twin.must(m.twin.Restore(m.saved))
		m.snapshot, m.open = m.saved, maps.Clone(m.savedOpen)
		m.compare(name, true)
	case "copy to twin":
		m.twin.must(m.twin.Restore(m.snapshot))
		m.compare(name, true)
	case "rest": // long enough for islands to fall asleep
		for range 20 {
			m.call("Step", func(d *dice) error { return d.Step(2 * dt) }, 0)
		}
	default:
		m.call(name, call, seed)
	}
}

func (m *model) call(name string, call modelCall, seed uint64) {
	roll := func(f fixture) *dice {
		return &dice{Rand: rand.New(rand.NewPCG(seed, 2)), World: f.World, extreme: m.extreme, gone: m.gone}
	}
	live := handlesOf(m.world.World)
	d := roll(m.world)
	err, twinErr := call(d), call(roll(m.twin))
	switch {
	case (err == nil) != (twinErr == nil):
		m.t.Fatalf("%s returned %v, but on the twin %v", name, err, twinErr)
	case err == nil && d.spoiled:
		m.t.Fatalf("%s accepted a number that is not finite", name)
	case err != nil && !slices.ContainsFunc([]error{physics.ErrInvalid, physics.ErrStale, physics.ErrDegenerate, physics.ErrDamagedSnapshot},
		func(kind error) bool { return errors.Is(err, kind) }):
		m.t.Fatalf("%s returned an error of no known kind: %v", name, err)
	}
	m.gone.note(live, handlesOf(m.world.World))
	m.compare(name, err != nil || d.paused)
	if name == "Step" && err == nil && !d.paused {
		m.account()
	}
}

// compare checks the worlds against each other, and for numbers that are not finite.
func (m *model) compare(after string, unchanged bool) {
	snapshot := m.world.AppendSnapshot(nil)
	if unchanged && !bytes.Equal(snapshot, m.snapshot) {
		m.t.Fatalf("%s changed the snapshot", after)
	}
	for b := range m.world.Bodies() {
		s := m.world.state(b)
		if sum := s.Position.Len() + s.Velocity.Len() + s.Spin + s.Rotation.Cos + s.Rotation.Sin; math.IsNaN(sum - sum) {
			m.t.Fatalf("after %s %v is at %+v", after, b, s)
		}
	}
	b := m.anyBody()
	if own, twin := slices.Collect(m.world.Contacts(b)), slices.Collect(m.twin.Contacts(b)); !slices.Equal(own, twin) {
		m.t.Fatalf("after %s the contacts of %v are\n%+v, but in the twin\n%+v", after, b, own, twin)
	}
	if m.snapshot = snapshot; !bytes.Equal(snapshot, m.twin.AppendSnapshot(nil)) {
		m.t.Fatalf("after %s the twin's snapshot differs", after)
	}
}

// account enters a step's events in the ledger.
func (m *model) account() {
	e, twin := m.world.Events(), m.twin.Events()
	if !slices.Equal(e.Began, twin.Began) || !slices.Equal(e.Ended, twin.Ended) || !slices.Equal(e.Hits, twin.Hits) ||
		!slices.Equal(e.SensorBegan, twin.SensorBegan) || !slices.Equal(e.SensorEnded, twin.SensorEnded) ||
		!slices.Equal(e.Woke, twin.Woke) || !slices.Equal(e.Slept, twin.Slept) || !slices.Equal(e.Moved, twin.Moved) ||
		!slices.Equal(e.Broken, twin.Broken) || !slices.Equal(e.Emitted, twin.Emitted) || !slices.Equal(e.Removed, twin.Removed) {
		m.t.Fatalf("the events are\n%+v, but the twin's are\n%+v", e, twin)
	}
	enter := func(touches []physics.Touch, sensor, begins bool) {
		for _, touch := range touches {
			entry := ledgerEntry{touch.A.Shape, touch.B.Shape, sensor}
			if m.open[entry] == begins {
				m.t.Fatalf("%+v is out of turn: it begins %v", entry, begins)
			}
			if m.open[entry] = true; !begins {
				delete(m.open, entry)
			}
		}
	}
	enter(e.Began, false, true)
	enter(e.Ended, false, false)
	enter(e.SensorBegan, true, true)
	enter(e.SensorEnded, true, false)
	for c := range m.world.Contacts(m.anyBody()) {
		if !m.open[ledgerEntry{a: c.A.Shape, b: c.B.Shape}] && !m.open[ledgerEntry{a: c.B.Shape, b: c.A.Shape}] {
			m.t.Fatalf("%+v never began", c)
		}
	}
}

func (m *model) anyBody() physics.Body {
	return oneOf(m.dice, append(slices.Collect(m.world.Bodies()), physics.Body{})...)
}

// finish empties the world, which must end all that has begun.
func (m *model) finish() {
	m.play("copy to twin", nil, 0)
	m.call("RemoveBodies", func(d *dice) error { return d.RemoveBodies(slices.Collect(d.Bodies())) }, 0)
	m.call("Step", func(d *dice) error { return d.Step(dt) }, 0)
	if len(m.open) > 0 {
		m.t.Fatalf("these never ended: %v", m.open)
	}
}
