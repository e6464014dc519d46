package physics_test

import (
	"bytes"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/pool/pooltest"
	"github.com/jostle/jostle/physics"
)

// sight is the queries that a world and its past have in common.
type sight interface {
	CastRay(from, to vec, filter physics.Filter) (physics.CastHit, bool)
	CastShape(def physics.ShapeDef, from, to vec, angle float64, filter physics.Filter) (physics.CastHit, bool)
	Overlapping(area geom.AABB, filter physics.Filter) iter.Seq[physics.Party]
	OverlappingShape(def physics.ShapeDef, position vec, angle float64, filter physics.Filter) iter.Seq[physics.Party]
}

type present struct{ *physics.World }

func presentOf(w *physics.World) sight { return present{w} }

func onlyShapes(shapes iter.Seq[physics.Shape]) iter.Seq[physics.Party] {
	return func(yield func(physics.Party) bool) {
		for s := range shapes {
			if !yield(physics.Party{Shape: s}) {
				return
			}
		}
	}
}

func (p present) Overlapping(area geom.AABB, filter physics.Filter) iter.Seq[physics.Party] {
	return onlyShapes(p.World.Overlapping(area, filter))
}

func (p present) OverlappingShape(def physics.ShapeDef, position vec, angle float64, filter physics.Filter) iter.Seq[physics.Party] {
	return onlyShapes(p.World.OverlappingShape(def, position, angle, filter))
}

// surveyOf writes down what some seeded queries find near the origin.
func surveyOf(s sight, seed int64) string {
	var out strings.Builder
	d := drawFor(uint64(seed))
	for range 6 {
		from, to := d.direction().Scale(d.between(0, 6)), d.direction().Scale(d.between(0, 6))
		filter := physics.Filter{StartInside: d.chance(0.3), Only: uint64(d.IntN(3))}
		ray, _ := s.CastRay(from, to, filter)
		cast, _ := s.CastShape(physics.Box(0.5, 0.3), from, to, 1, filter)
		fmt.Fprintln(&out, ray, cast)
		for p := range s.Overlapping(geom.AABB{Min: from, Max: from}.Grow(2), filter) {
			fmt.Fprint(&out, p.Shape)
		}
		for p := range s.OverlappingShape(physics.Circle(2), to, 0, filter) {
			fmt.Fprint(&out, p.Shape)
		}
	}
	return out.String()
}

// match is players who wander over a map of static tiles and sleeping crates, and shoot.
type match struct {
	*physics.World
	players []physics.Body
	side    float64
}

func newMatch(tb testing.TB, players, tiles int) *match {
	w, err := physics.NewWorld(physics.Config{Workers: 1})
	if err != nil {
		tb.Fatal(err)
	}
	m, d, columns := &match{World: w}, drawFor(1), int(math.Sqrt(float64(tiles)))
	m.side = 2 * float64(columns)
	add := func(def bodyDef, shape physics.ShapeDef) physics.Body {
		b, err := w.Add(def, shape)
		if err != nil {
			tb.Fatal(err)
		}
		return b
	}
	corner := func(k int) vec { return v(2*float64(k%columns)-m.side/2, 2*float64(k/columns)-m.side/2) }
	for k := range tiles {
		if k%20 == 0 {
			add(bodyDef{Position: corner(k), Asleep: true, LinearDrag: 5, AngularDrag: 5}, physics.Box(0.6, 0.6))
		} else {
			add(bodyDef{Kind: physics.Static, Position: corner(k)}, physics.Box(0.6, 0.6))
		}
	}
	for _, k := range d.Perm(tiles)[:players] {
		m.players = append(m.players, add(bodyDef{Position: corner(k).Add(v(1, 1)), FixedRotation: true}, physics.Circle(0.4)))
	}
	return m
}

// play takes a tick, with inputs that depend only on its number.
func (m *match) play(tb testing.TB, tick int64) {
	for i, b := range m.players {
		if err := m.SetVelocity(b, geom.Rotation(float64(int64(i)*7+(tick+int64(i))/30)).Apply(v(4, 0))); err != nil {
			tb.Fatal(err)
		}
	}
	if err := m.Step(dt); err != nil {
		tb.Fatal(err)
	}
}

func (m *match) record(tb testing.TB, h *physics.History, first, end int64) {
	for tick := first; tick < end; tick++ {
		if m.play(tb, tick); h.Save(tick+1) != nil {
			tb.Fatal("a tick was refused")
		}
	}
}

func keep(tb testing.TB, w *physics.World, ticks int) *physics.History {
	h, err := w.KeepHistory(ticks)
	if err != nil {
		tb.Fatal(err)
	}
	return h
}

func TestAWorldThatIsRewoundAndQueriedEndsAsOneThatIsNot(t *testing.T) {
	plain, rolled := newMatch(t, 60, 400), newMatch(t, 60, 400)
	h, d := keep(t, rolled.World, 16), drawFor(2)
	var seen []string
	for tick := range int64(200) {
		plain.play(t, tick)
		rolled.record(t, h, tick, tick+1)
		seen = append(seen, surveyOf(presentOf(plain.World), tick+1))
		back := max(tick+1-d.Int64N(16), 1)
		if past, err := h.At(back); err != nil || surveyOf(past, back) != seen[back-1] {
			t.Fatalf("at tick %d, tick %d looks otherwise than it did: %v", tick, back, err)
		}
		if err := h.Rewind(back); err != nil {
			t.Fatal(err)
		}
		rolled.record(t, h, back, tick+1)
	}
	if !bytes.Equal(plain.AppendSnapshot(nil), rolled.AppendSnapshot(nil)) {
		t.Error("the two worlds differ")
	}
}

func TestRewindingGoesBackAcrossAShrinking(t *testing.T) {
	m := newMatch(t, 5, 6000)
	h := keep(t, m.World, 16)
	m.record(t, h, 0, 2)
	want := m.AppendSnapshot(nil)
	doomed := slices.DeleteFunc(slices.Collect(m.Bodies()), func(b physics.Body) bool { return slices.Contains(m.players, b) })
	if err := m.RemoveBodies(append(doomed, m.players[2:]...)); err != nil {
		t.Fatal(err)
	}
	m.players = m.players[:2]
	m.record(t, h, 2, 5)
	third := m.AppendSnapshot(nil)
	m.record(t, h, 5, 9)
	for _, back := range []struct {
		tick int64
		want []byte
	}{{5, third}, {2, want}} {
		if err := h.Rewind(back.tick); err != nil || !bytes.Equal(m.AppendSnapshot(nil), back.want) {
			t.Errorf("the world is not as it was at tick %d: %v", back.tick, err)
		}
	}
	m.play(t, 2)
}

func TestAHistoryRefusesWhatItDoesNotHold(t *testing.T) {
	m := newMatch(t, 2, 16)
	h := keep(t, m.World, 4)
	m.record(t, h, 0, 10)
	before := m.AppendSnapshot(nil)
	past, _ := h.At(7)
	for _, tick := range []int64{6, 11, -1} {
		if _, err := h.At(tick); !errors.Is(err, physics.ErrNoTick) || !errors.Is(h.Rewind(tick), physics.ErrNoTick) {
			t.Errorf("tick %d gives %v", tick, err)
		}
	}
	if h.Save(10) == nil || !bytes.Equal(before, m.AppendSnapshot(nil)) {
		t.Error("a tick was saved twice, or a refusal changed the world")
	}
	if err := m.Restore(before); err != nil {
		t.Fatal(err)
	}
	_, _, holds := h.Ticks()
	if _, found := past.Pose(m.players[0]); holds || found {
		t.Error("the history outlived a restore")
	}
	if keep(t, m.World, 1); h.Save(20) == nil || new(physics.History).Save(1) == nil {
		t.Error("a history that is not the world's can save")
	}
}

func TestRewindingAllocatesNothingAndKeepsNoLevel(t *testing.T) {
	m := newMatch(t, 20, 10_000)
	m.record(t, keep(t, m.World, 1), 0, 30)
	before := liveHeap()
	h := keep(t, m.World, 32)
	m.record(t, h, 30, 70)
	if each, snapshot := (liveHeap()-before)/32, len(m.AppendSnapshot(nil)); each > float64(snapshot)/50 {
		t.Errorf("a tick takes %.0f bytes, and a snapshot %d", each, snapshot)
	}
	rollBack := func() {
		past, _ := h.At(65)
		past.CastRay(vec{}, v(30, 5), physics.Filter{})
		if err := h.Rewind(62); err != nil {
			t.Fatal(err)
		}
		m.record(t, h, 62, 70)
	}
	for range 4 {
		rollBack()
	}
	if allocs := pooltest.AllocsPerRun(5, rollBack); allocs != 0 {
		t.Errorf("%v allocations, want 0", allocs)
	}
}

// The ratio is of going back 8 ticks and replaying them, with a save after each, to 8 plain steps. The two take turns.
func BenchmarkRewindEightTicks(b *testing.B) {
	plain, rolled := newMatch(b, 200, 19_000), newMatch(b, 200, 19_000)
	h := keep(b, rolled.World, 16)
	rolled.record(b, h, 0, 8)
	var stepping, rolling time.Duration
	for tick := int64(8); b.Loop(); tick += 8 {
		began := time.Now()
		for t := tick - 8; t < tick; t++ {
			plain.play(b, t)
		}
		stepping += time.Since(began)
		if tick > 8 {
			rolled.record(b, h, tick-8, tick)
		}
		began = time.Now()
		if err := h.Rewind(max(tick-8, 1)); err != nil {
			b.Fatal(err)
		}
		rolled.record(b, h, max(tick-8, 1), tick)
		rolling += time.Since(began)
	}
	b.ReportMetric(rolling.Seconds()*1000/float64(b.N), "ms/rollback")
	b.ReportMetric(float64(rolling)/float64(stepping), "ratio")
}

// Each ray is against another tick than the last, which is the worst case.
func BenchmarkRayIntoThePast(b *testing.B) {
	m := newMatch(b, 200, 19_000)
	h := keep(b, m.World, 16)
	m.record(b, h, 0, 16)
	for i := int64(0); b.Loop(); i++ {
		past, _ := h.At(8 + i%2)
		past.CastRay(v(1, 1), v(30, 1), physics.Filter{})
	}
}

func TestRewindUndoesTheTeleportOfADisabledJointedBody(t *testing.T) {
	f := newWorld(t, physics.Config{})
	a, b := f.at(0, 0, physics.Circle(0.5)), f.at(2, 0, physics.Circle(0.5))
	f.join(physics.WeldJoint{A: a, B: b})
	f.must(f.SetDisabled(b, true))
	history, err := f.KeepHistory(2)
	f.must(err)
	f.must(history.Save(0))
	f.must(f.TeleportJointed(a, v(5, 5), 0))
	f.must(history.Rewind(0))
	f.nearVec("its position", f.state(b).Position, v(2, 0), 0)
}
