package crowd_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/physics"
)

// town is an open plain with many places, of which it keeps its own list.
type town struct {
	fixture
	*rand.Rand
	lines   [][2]crowd.Vec
	exits   []crowd.Area
	slow    []crowd.Area
	factors []float64
}

func newTown(t testing.TB, seed uint64, places int) *town {
	w := &town{fixture: newCrowdIn(t, physics.Config{Workers: 1 + 2*int(seed%2)}, crowd.Config{}), Rand: rand.New(rand.NewPCG(seed, 1))}
	w.build(places)
	return w
}

func (w *town) point(side float64) crowd.Vec { return v(side*w.Float64(), side*w.Float64()) }

// build adds as many lines, exits and slow zones, mostly small.
func (w *town) build(places int) {
	triangle := func(side float64) crowd.Area {
		at := w.point(100)
		return crowd.Outline(at, at.Add(v(side, 0.2*side)), at.Add(v(0.3*side, side)))
	}
	for i := range places {
		size := 1 + w.Float64()
		if i%40 == 0 {
			size *= 8
		}
		from := w.point(100)
		to := from.AddScaled(w.point(2).Sub(v(1, 1)), 4*size)
		exit, slow, factor := triangle(size/2), triangle(3*size), 0.2+0.7*w.Float64()
		w.must(second(w.AddLine(from, to)))
		w.exit(exit)
		w.must(w.AddSlowZone(slow, factor))
		w.lines, w.exits = append(w.lines, [2]crowd.Vec{from, to}), append(w.exits, exit)
		w.slow, w.factors = append(w.slow, slow), append(w.factors, factor)
	}
}

// crossing is 1 if a path crosses a line forward, -1 if it does backward, and else 0.
func crossing(a, b, from, to crowd.Vec) int {
	left := func(a, b, p crowd.Vec) bool { return b.Sub(a).Cross(p.Sub(a)) > 0 }
	switch {
	case left(a, b, from) == left(a, b, to) || left(from, to, a) == left(from, to, b):
		return 0
	case left(a, b, to):
		return 1
	}
	return -1
}

func reaches(triangle crowd.Area, from, to crowd.Vec) bool {
	p := triangle[0].Outline
	if p[0].Sub(to).LenSq() > 20*20 {
		return false
	}
	return triangle.Contains(to) || crossing(p[0], p[1], from, to) != 0 || crossing(p[1], p[2], from, to) != 0 || crossing(p[2], p[0], from, to) != 0
}

func TestTalliesOfManyPlacesAgreeWithBruteForce(t *testing.T) {
	const places = 300
	w := newTown(t, 0, places)
	exitsOf := map[crowd.Goal][]crowd.Exit{}
	for _, count := range []int{places, 100, 5} {
		var exits []crowd.Exit
		for _, i := range w.Perm(places)[:count] {
			exits = append(exits, crowd.Exit(i))
		}
		goal := w.goal(w.ToExits(exits...))
		exitsOf[goal] = exits
		w.scatter(60, rect(0, 0, 100, 100), crowd.AgentDef{Goal: goal, Speed: 3})
	}
	var forward, back, left [places + 20]int
	for step := range 60 {
		switch step {
		case 15, 30: // into a crowd with as many places elsewhere, and then into one with fewer
			other := newTown(t, uint64(step), places*15/step)
			for range 3 {
				other.add(other.point(100), crowd.AgentDef{Goal: other.goal(other.ToExits(0, 1, 2, 3, 4))})
			}
			other.run(dt)
			w.must(other.Restore(w.AppendSnapshot(nil)))
			w.fixture = other.fixture
		case 45:
			w.build(20)
		}
		before := w.AppendAgents(nil)
		w.run(dt)
		for _, a := range before {
			now, stays := w.Agent(a.Body)
			got, want := crowd.Exit(-1), crowd.Exit(-1)
			if !stays {
				d := w.Departures()[slices.IndexFunc(w.Departures(), func(d crowd.Departure) bool { return d.Body == a.Body })]
				now.Position, got = d.Position, d.Exit
			}
			if i := slices.IndexFunc(exitsOf[a.Goal], func(e crowd.Exit) bool { return reaches(w.exits[e], a.Position, now.Position) }); i >= 0 {
				want = exitsOf[a.Goal][i]
				left[want]++
			}
			if got != want {
				t.Fatalf("step %d: %v left by exit %d, want %d", step, a.Body, got, want)
			}
			for i, line := range w.lines {
				way := crossing(line[0], line[1], a.Position, now.Position)
				forward[i], back[i] = forward[i]+max(way, 0), back[i]+max(-way, 0)
			}
		}
	}
	crossings := 0
	for i := range w.lines {
		flow, out := w.Flow(crowd.Line(i)), w.Evacuated(crowd.Exit(i))
		if crossings += forward[i] + back[i]; flow.Count != forward[i] || flow.Back != back[i] || out.Count != left[i] {
			t.Errorf("line and exit %d count %+v and %+v, want %d, %d back and %d out", i, flow, out, forward[i], back[i], left[i])
		}
	}
	if crossings < 50 || w.Evacuated().Count < 50 {
		t.Errorf("there were %d crossings and %d departures, want at least 50 of each", crossings, w.Evacuated().Count)
	}
}

// From rest, a lone agent's speed after a step is in proportion to its free speed.
func TestManySlowZonesAgreeWithBruteForce(t *testing.T) {
	w, plain, other := newTown(t, 0, 300), newTown(t, 0, 0), newTown(t, 1, 300)
	for _, place := range []*town{w, plain} {
		east := place.goal(place.Toward(v(1, 0)))
		for i := range 900 {
			place.add(v(float64(i%30), float64(i/30)).Scale(3.4), crowd.AgentDef{Goal: east, Speed: 1})
		}
	}
	other.run(dt)
	w.must(other.Restore(w.AppendSnapshot(nil)))
	before, slowed := w.AppendAgents(nil), 0
	for _, place := range []*town{w, plain, other} {
		place.must(place.Step(0.1)) // long enough that every agent decides
	}
	for _, a := range before {
		want := 1.0
		for i, zone := range w.slow {
			if zone.Contains(a.Position) {
				want = min(want, w.factors[i])
			}
		}
		if want < 1 {
			slowed++
		}
		for _, place := range []*town{w, other} {
			wantNear(t, "the share of its speed", place.agent(a.Body).Velocity.Len()/plain.agent(a.Body).Velocity.Len(), want, 1e-5)
		}
	}
	if slowed < 200 {
		t.Errorf("%d agents were slowed, want at least 200", slowed)
	}
}

func TestACrowdGoesOnAlikeWhenItsWorldShrinks(t *testing.T) {
	f := newCrowd(t, crowd.Config{Area: rect(0, 0, 12, 8)})
	out := f.leaveBy(rect(11, 3, 12, 5))
	f.must(second(f.AddLine(v(6, 8), v(6, 0))))
	var dust physics.Batch
	for i := range 3000 {
		dust.Positions = append(dust.Positions, v(20+float64(i%50), float64(i/50)))
	}
	f.scatter(20, nil, crowd.AgentDef{Goal: out})
	f.must(f.world.AddBatch(physics.BodyDef{NeverSleep: true}, physics.Circle(0.3), &dust))
	f.scatter(20, nil, crowd.AgentDef{Goal: out}) // these have high indices
	f.run(2 * dt)
	f.must(f.world.RemoveBodies(dust.Bodies))

	const steps = 30
	tick := func(f fixture, step int) []byte {
		if step%4 == 3 {
			f.scatter(2, nil, crowd.AgentDef{Goal: out})
		}
		f.run(dt)
		return f.AppendSnapshot(nil)
	}
	saved := [][]byte{f.AppendSnapshot(nil)}
	for step := range steps {
		saved = append(saved, tick(f, step))
	}
	if first, last := len(saved[0]), len(saved[steps]); first-last < 16*len(dust.Bodies) || f.Evacuated().Count == 0 {
		t.Errorf("the snapshot went from %d to %d bytes, and %d agents left", first, last, f.Evacuated().Count)
	}
	for from := range 5 {
		for _, again := range []fixture{f, newCrowd(t, crowd.Config{})} {
			again.must(again.Restore(saved[from]))
			for step := from; step < steps; step++ {
				if !bytes.Equal(tick(again, step), saved[step+1]) {
					t.Fatalf("a crowd that was restored at step %d differs after step %d", from, step)
				}
			}
		}
	}
}

func TestSomeoneWhoStartsInAnExitWaitsOutTheirDelay(t *testing.T) {
	f := newCrowd(t, crowd.Config{Area: rect(0, 0, 6, 4)})
	f.add(v(5, 2), crowd.AgentDef{Goal: f.leaveBy(rect(4, 0, 6, 4)), Delay: 7})
	wantNear(t, "the time", f.evacuate(10), 7, 2*dt)
}
