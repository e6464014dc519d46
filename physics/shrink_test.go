package physics_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/jostle/jostle/internal/wire/wiretest"
	"github.com/jostle/jostle/physics"
)

// drifters adds discs that touch nothing, a metre apart in rows of a length that lead up from a corner.
func (f fixture) drifters(count, row int, corner vec) []physics.Body {
	batch := physics.Batch{Positions: make([]vec, count)}
	for i := range count {
		batch.Positions[i] = corner.Add(v(float64(i%row), float64(i/row)))
	}
	f.must(f.AddBatch(bodyDef{Velocity: v(0.1, 0), NeverSleep: true}, physics.Circle(0.3), &batch))
	return batch.Bodies
}

// thin removes the bodies that are not to be kept, and returns them.
func (f fixture) thin(bodies []physics.Body, keep func(i int) bool) (removed []physics.Body) {
	for i, b := range bodies {
		if !keep(i) {
			removed = append(removed, b)
		}
	}
	f.must(f.RemoveBodies(removed))
	return removed
}

func TestAWorldThatShrinksGivesMemoryBack(t *testing.T) {
	const many, few = 50_000, 100
	// Arrays by index reach to the highest that is alive, so survivors with high indices hold more.
	for _, c := range []struct {
		name  string
		keep  func(i int) bool
		share float64
	}{
		{"the first", func(i int) bool { return i < few }, 0.02},
		{"the last", func(i int) bool { return i >= many-few }, 0.25},
		{"scattered", func(i int) bool { return i%(many/few) == 250 }, 0.25},
		{"new ones", func(int) bool { return false }, 0.02},
	} {
		t.Run(c.name, func(t *testing.T) {
			empty := liveHeap()
			f := newWorld(t, physics.Config{})
			bodies := f.drifters(many, 250, vec{})
			f.steps(2)
			full := liveHeap() - empty
			f.thin(bodies, c.keep)
			if f.steps(4); f.Stats().Bodies == 0 {
				f.drifters(few, 10, vec{})
			}
			f.steps(2)
			held, snapshot := liveHeap()-empty, len(f.AppendSnapshot(nil))
			t.Logf("%.0f of %.0f kB, and a snapshot of %d bytes", held/1000, full/1000, snapshot)
			f.near("bodies", float64(f.Stats().Bodies), few, 0)
			f.atMost("the share of the memory that is held", held/full, c.share)
			f.atMost("the bytes of a snapshot for each body", float64(snapshot)/few, 250)
		})
	}
}

func TestAHistoryGivesMemoryBackOnceItsLargeTicksAreDropped(t *testing.T) {
	const many, few, ticks = 50_000, 100, 4
	empty := liveHeap()
	f := newWorld(t, physics.Config{})
	bodies := f.drifters(many, 250, vec{})
	history, err := f.KeepHistory(2 * ticks)
	f.must(err)
	play := func(from, to int64) {
		for tick := from; tick < to; tick++ {
			f.steps(1)
			f.must(history.Save(tick))
		}
	}
	play(0, 2*ticks)
	full, hash := liveHeap()-empty, f.Hash()
	f.thin(bodies, func(i int) bool { return i < few })
	play(2*ticks, 3*ticks)
	if f.must(history.Rewind(2*ticks - 1)); f.Hash() != hash {
		t.Error("the world did not go back to before it shrank")
	}
	f.thin(bodies, func(i int) bool { return i < few })
	play(2*ticks, 6*ticks)
	f.atMost("the share of the memory that is held", (liveHeap()-empty)/full, 0.02)
	f.near("bodies", float64(f.Stats().Bodies), few, 0)
}

func TestStaleHandlesStayStaleWhileAWorldShrinksAndGrows(t *testing.T) {
	f, d := newWorld(t, physics.Config{}), drawFor(1)
	bodies, shapes, joints := map[physics.Body]bool{}, map[physics.Shape]bool{}, map[physics.Joint]bool{}
	for round, keep := range []func(int) bool{
		func(i int) bool { return i < 20 }, func(int) bool { return false }, func(int) bool { return d.chance(0.01) }, func(int) bool { return false },
	} {
		added := f.drifters(2500, 50, v(100*float64(round), 0))
		for i, b := range added {
			j, err := f.AddJoint(physics.FilterJoint{A: b, B: added[(i+1)%len(added)]})
			f.must(err)
			s := slices.Collect(f.Shapes(b))[0]
			if bodies[b] || shapes[s] || joints[j] {
				t.Fatalf("round %d: %v, %v or %v was given out before", round, b, s, j)
			}
			bodies[b], shapes[s], joints[j] = true, true, true
		}
		f.steps(1)
		room := physics.Room(f.World)
		f.thin(added, keep)
		if f.steps(3); physics.Room(f.World) >= room {
			t.Fatalf("round %d: the world did not shrink", round)
		}
		if round%2 == 1 {
			f.must(f.Restore(f.AppendSnapshot(nil)))
		}
		alive := 0
		for b := range bodies {
			if f.Alive(b) {
				alive++
			}
		}
		f.near("handles that are alive", float64(alive), float64(f.Stats().Bodies), 0)
	}
}

// fair is a playground with a custom field and a Stepper. At some ticks thousands of bodies arrive or leave.
type fair struct {
	fixture
	stepper *physics.Stepper
}

func newFair(f fixture) fair {
	f.SetCustomField(func(s physics.FieldSample) {
		for i := range s.Bodies {
			s.AX[i] += 0.01*s.Y[i] + 0.1*s.Time
		}
	})
	return fair{f, &physics.Stepper{World: f.World}}
}

const fairFills, fairEmpties, fairRefills, fairEnds = 50, 53, 60, 66

// tick returns all that a program could see of it.
func (f fair) tick(seed, tick int) string {
	const guest = 1 << 40
	switch tick {
	case fairFills, fairRefills:
		count := 3000
		if tick == fairRefills {
			count = 120
		}
		for i := range count {
			def := bodyDef{Position: v(0.5*float64(i%120), 30+0.5*float64(i/120)), Asleep: i%7 == 0, UserData: guest + uint64(i)}
			f.add(def, physics.Circle(0.2))
		}
	case fairEmpties:
		bodies := slices.Collect(f.Bodies())
		f.thin(bodies, func(i int) bool {
			data, _ := f.UserData(bodies[i])
			return data < guest || seed%2 == 1 && data%97 == 0
		})
	}
	f.frame(f.stepper, dt)
	var drawn vec
	for b := range f.Bodies() {
		drawn = drawn.Add(drawnAt(f.stepper, b))
	}
	hit, _ := f.CastRay(v(1, 20), v(40, 0), physics.Filter{})
	events := f.Events()
	events.Moved = events.Moved[:min(len(events.Moved), 200)]
	seen := fmt.Sprint(f.Hash(), events, drawn, hit)
	f.meddle(seed, tick)
	return seen
}

func TestLawShrinkingChangesNoResult(t *testing.T) {
	eachSeed(t, 2, func(t *testing.T, seed uint64) {
		f := newFair(playground(t, physics.Config{}, 40))
		f.ragDoll(v(30, 6), vec{})
		var want []string
		var saved [][]byte
		shrankAt := 0
		for tick := range fairEnds {
			room := physics.Room(f.World)
			saved, want = append(saved, f.AppendSnapshot(nil)), append(want, f.tick(int(seed), tick))
			if physics.Room(f.World) < room {
				shrankAt = tick
			}
		}
		if shrankAt < fairEmpties || shrankAt >= fairRefills {
			t.Fatalf("the world shrank at tick %d", shrankAt)
		}
		// A new world that is restored at shrankAt or later has never been large, and does not shrink.
		for from := fairEmpties; from <= shrankAt+2; from++ {
			for name, again := range map[string]fair{"the same world": f, "a new world": newFair(newWorld(t, physics.Config{Workers: 3}))} {
				again.must(again.Restore(saved[from]))
				for tick := from; tick < fairEnds; tick++ {
					if !bytes.Equal(again.AppendSnapshot(nil), saved[tick]) {
						t.Fatalf("%s, restored at tick %d, saves other bytes at tick %d", name, from, tick)
					}
					if got := again.tick(int(seed), tick); got != want[tick] {
						t.Fatalf("%s, restored at tick %d, differs at tick %d:\n%.300s\n%.300s", name, from, tick, got, want[tick])
					}
				}
			}
		}
	})
}

func TestDamagedTidiedTablesAreRefusedOrHarmless(t *testing.T) {
	f := newWorld(t, physics.Config{})
	bodies := f.drifters(1100, 50, vec{})
	for i := range len(bodies) - 1 {
		_, err := f.AddJoint(physics.FilterJoint{A: bodies[i], B: bodies[i+1]})
		f.must(err)
	}
	f.thin(bodies, func(i int) bool { return i%500 < 2 })
	f.steps(3)
	fields := wiretest.World(f.AppendSnapshot(nil))
	for _, name := range strings.Fields("BODY.bodyFreeRunFirst SHAP.shapeFreeRunFirst JOIN.jointFreeRunFirst") {
		if fields.Fields[name] == nil {
			t.Errorf("the snapshot has no %s", name)
		}
	}
	fields.Names = slices.DeleteFunc(fields.Names, func(name string) bool {
		return !strings.Contains(name, "Run") && !strings.Contains(name, "Tid") && !strings.Contains(name, "Floor")
	})
	fields.DamageEachField(t, func(t *testing.T, snapshot []byte) bool { return fixture{f.World, t}.tryForgery(snapshot) })
}
