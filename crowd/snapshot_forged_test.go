package crowd_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/internal/wire/wiretest"
	"github.com/jostle/jostle/physics"
)

// richSnapshot has every field of one floor with nearest routes, and towerSnapshot has the others.
func richSnapshot(t testing.TB) []byte {
	f := station(t, 1, 12, 8)
	f.must(f.MoveGoal(2, v(6, 7)))
	f.add(v(1.5, 7), crowd.AgentDef{Goal: 1}) // who will have just left
	f.run(1)
	f.play(0, 12)
	return f.AppendSnapshot(nil)
}

func towerSnapshot(t testing.TB) []byte {
	f := tower(t, 1, 12, crowd.Quickest)
	f.run(8)
	return f.AppendSnapshot(nil)
}

// tryForgery checks that a snapshot is either refused with no effect, or gives a crowd that works: one that
// saves what it read, stays finite, runs the same on both sets of kernels, and can be saved again.
func (f fixture) tryForgery(snapshot []byte) (accepted bool) {
	before := f.AppendSnapshot(nil)
	if err := f.Restore(snapshot); err != nil {
		if !errors.Is(err, physics.ErrDamagedSnapshot) && !errors.Is(err, physics.ErrNewerSnapshot) || !bytes.Equal(f.AppendSnapshot(nil), before) {
			f.t.Fatalf("the refusal is of no known kind, or changed the crowd: %v", err)
		}
		return false
	}
	twin := newCrowdIn(f.t, physics.Config{Workers: 1, GenericKernels: true}, crowd.Config{})
	twin.must(twin.Restore(f.AppendSnapshot(nil)))
	for round := range 3 {
		if !bytes.Equal(f.AppendSnapshot(nil), twin.AppendSnapshot(nil)) || f.use(round) != twin.use(round) {
			f.t.Fatalf("in round %d a copy on the portable kernels differs", round)
		}
	}
	f.must(twin.Restore(f.AppendSnapshot(nil)))
	return true
}

// use changes and steps a crowd, for long enough that every agent decides, and describes the result.
// A call may fail, as when a source's agents are too large for a periodic world.
func (f fixture) use(round int) string {
	var faults [3]error
	if agents := f.AppendAgents(nil); round == 1 && len(agents) > 0 {
		faults = [...]error{f.RemoveObstacle(1), f.SetGoal(agents[0].Body, 1), f.MoveGoal(2, v(6, 1))}
	}
	stepped := f.Step(0.1)
	for _, a := range f.AppendAgents(nil) {
		if sum := a.Position.X + a.Position.Y + a.Velocity.X + a.Velocity.Y; sum-sum != 0 {
			f.t.Fatalf("in round %d an agent is %+v", round, a)
		}
	}
	return fmt.Sprint(faults, stepped, f.world.Hash(), f.Departures(), f.Flow(0), f.Evacuated(), f.Len())
}

func TestEachFieldOfASnapshotIsChecked(t *testing.T) {
	host := newCrowdIn(t, physics.Config{Workers: 1}, crowd.Config{})
	for names, snapshot := range map[string][]byte{
		"FLOR.obstacleX PLAC.factor PLAC.fromX AIMS.exit ROUT.cost ROUT.node ROUT.repair SRCS.rate AGNT.push WALK.entryX": richSnapshot(t),
		"BLDG.belt AIMS.lineX AIMS.share ROUT.delay POPS.radiiMax TRIP.until TRIP.inLine":                                 towerSnapshot(t),
	} {
		fields := wiretest.Crowd(snapshot)
		for name := range strings.FieldsSeq(names) {
			if fields.Fields[name] == nil {
				t.Errorf("the snapshot has no %s", name)
			}
		}
		fields.DamageEachField(t, func(t *testing.T, snapshot []byte) bool {
			return fixture{host.Crowd, host.world, t}.tryForgery(snapshot)
		})
	}
}

func TestSnapshotsThatContradictThemselvesAreRefused(t *testing.T) {
	good := richSnapshot(t)
	fields, f := wiretest.Crowd(good).Fields, newCrowd(t, crowd.Config{})
	for _, c := range []struct {
		field string
		value float64
		cause string
	}{
		{"CONF.unit", 2, "units to the metre"},
		{"CLCK.widest", 0.1, "range"},
		{"FLOR.cell", 0.1, "does not fit the floor"},
		{"FLOR.generation", 2, "never alive"},
		{"PLAC.factor", 0, "range"},
		{"AIMS.within", 1, "kind"},
		{"ROUT.node", 1e6, "off the field"},
		{"ROUT.nodeCost", 1e6, "heap"},
		{"ROUT.rebuilt", 0, "rebuild"},
		{"SRCS.radius", 0, "source"},
		{"AGNT.push", 2, "agent"},
		{"AGNT.speed", math.Copysign(0, -1), "agent"},
		{"AGNT.body", 30, "out of order"},
	} {
		field := fields[c.field][0]
		wantError(t, f.Restore(field.With(good, field.Bits(c.value))), physics.ErrDamagedSnapshot, c.cause)
	}
	if !f.tryForgery(good) {
		t.Error("the true snapshot was refused")
	}
}

func TestAPushOfNegativeZeroIsNone(t *testing.T) {
	run := func(push float64) []crowd.Agent {
		f := newCrowd(t, crowd.Config{})
		goal := f.goal(f.Toward(v(1, 0)))
		for i := range 6 {
			f.add(v(0.1*float64(i), 0), crowd.AgentDef{Goal: goal, Push: push})
		}
		f.run(1)
		f.must(f.Restore(f.AppendSnapshot(nil)))
		return f.AppendAgents(nil)
	}
	if !slices.Equal(run(0), run(math.Copysign(0, -1))) {
		t.Error("the sign of zero changes the walk")
	}
}

// FuzzRestore changes a snapshot both byte by byte and field by field.
func FuzzRestore(fuzz *testing.F) {
	fuzz.Add(richSnapshot(fuzz), []byte("edits"))
	fuzz.Add(towerSnapshot(fuzz), []byte("edits"))
	const p = physics.Periodic
	for _, c := range []struct {
		bounds physics.Bounds
		area   crowd.Area
	}{{}, {physics.Bounds{Max: v(8, 3), MinX: p, MaxX: p}, rect(0, 0, 8, 3)}} {
		f := newCrowdIn(fuzz, physics.Config{Workers: 1, Bounds: c.bounds}, crowd.Config{Area: c.area, CellSize: 0.5})
		for _, goal := range []crowd.Goal{f.leaveBy(rect(7, 0, 8, 1)), f.goal(f.ToPoint(v(2, 2))), f.goal(f.Toward(v(-1, 0)))} {
			f.scatter(3, rect(0, 0, 4, 3), crowd.AgentDef{Goal: goal})
		}
		f.must(second(f.AddLine(v(0, 0), v(0, 3))))
		f.run(2)
		fuzz.Add(f.AppendSnapshot(nil), []byte("edits"))
	}
	fuzz.Fuzz(func(t *testing.T, snapshot, edits []byte) {
		host := newCrowdIn(t, physics.Config{Workers: 1}, crowd.Config{})
		host.add(v(1, 1), crowd.AgentDef{Goal: host.goal(host.ToPoint(v(2, 2)))})
		host.tryForgery(wiretest.Crowd(snapshot).Forged(edits))
	})
}
