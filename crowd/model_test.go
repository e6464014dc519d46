package crowd_test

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

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/physics"
)

var (
	modelSequences = flag.Int("model.sequences", 0, "how many random sequences of calls to play; by default a few")
	modelFirst     = flag.Int("model.first", 0, "the seed of the first sequence")
)

// model makes the same calls on a crowd and on a twin with generic kernels and more workers.
type model struct {
	own, twin       fixture
	random          *rand.Rand
	calls           map[string]modelCall
	succeeded       map[string]int
	made            *int
	seen            []physics.Body // every agent that there has been
	snapshot, saved []byte
}

// crowdMethods lists the exported methods of Crowd.
func crowdMethods() (names []string) {
	for method := range reflect.TypeFor[*crowd.Crowd]().Methods() {
		names = append(names, method.Name)
	}
	return names
}

func TestTheModelKnowsEveryMethod(t *testing.T) {
	for _, name := range crowdMethods() {
		if modelCalls()[name] == nil {
			t.Errorf("Crowd.%s is not in modelCalls", name)
		}
	}
}

func TestAnySequenceOfCallsKeepsTheCrowdSound(t *testing.T) {
	const usual = 30
	calls, succeeded, count, played, made := modelCalls(), map[string]int{}, *modelSequences, 0, 0
	if count == 0 {
		count = unlessShort(usual, 4)
	}
	moves := slices.Sorted(maps.Keys(calls))
	moves = slices.Concat(moves, slices.Repeat([]string{"Step", "Step", "Step", "Add", "Scatter"}, 3), []string{"walk", "walk", "save", "copy to twin"})
	for seed := *modelFirst; seed < *modelFirst+count; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			played++
			m := model{random: rand.New(rand.NewPCG(uint64(seed), 0)), calls: calls, succeeded: succeeded, made: &made}
			m.playSequence(t, moves)
		})
	}
	t.Logf("%d sequences made %d calls on each of two crowds", played, made)
	for _, name := range crowdMethods() {
		if played >= usual && succeeded[name] == 0 {
			t.Errorf("no call of Crowd.%s succeeded", name)
		}
	}
}

func (m *model) playSequence(t *testing.T, moves []string) {
	var history []string
	defer func() {
		if fault := recover(); fault != nil {
			t.Errorf("panic: %v\n%s", fault, debug.Stack())
		}
		if t.Failed() {
			t.Log("after", strings.Join(history, ", "))
		}
	}()
	d, settings := &dice{Rand: m.random}, physics.Config{Workers: 1}
	if d.oneIn(4) {
		settings.Bounds = physics.Bounds{Max: v(side, side), MinX: physics.Periodic, MaxX: physics.Periodic}
	}
	room := rect(0, 0, side, side)
	config := crowd.Config{
		Area: oneOf(d, nil, room, with(rect(0, 0, side, side), rect(2, 3, 6, 4))),
		Seed: d.Uint64(), CellSize: oneOf(d, 0.2, 0.2, 0.5), RebuildCells: oneOf(d, 0, 300),
	}
	if settings.Bounds == (physics.Bounds{}) && d.oneIn(3) {
		config.Area, config.Floors = nil, []crowd.FloorDef{{Area: room}, {Area: room, Height: 1}}
		config.Stairs = []crowd.StairsDef{{
			Kind: oneOf(d, crowd.Steps, crowd.EscalatorDown), Upper: 1, Bottom: [2]crowd.Vec{v(3, 5), v(3, 7)}, Top: [2]crowd.Vec{v(6, 5), v(6, 7)},
		}}
	}
	config.Routing = oneOf(d, crowd.Nearest, crowd.Nearest, crowd.Quickest)
	m.own = newCrowdIn(t, settings, config)
	settings.Workers, settings.GenericKernels = 3, true
	m.twin = newCrowdIn(t, settings, config)
	m.compare("the start", false)
	m.saved = m.snapshot
	for _, name := range []string{"AddExit", "ToExits", "ToPoint", "Toward", "AddSource", "AddLine", "AddSlowZone", "AddObstacle"} {
		m.play(name)
	}
	for range 80 {
		history = append(history, oneOf(d, moves...))
		m.play(history[len(history)-1])
	}
	m.play("copy to twin")
}

func (m *model) play(name string) {
	switch name {
	case "save":
		m.saved = m.snapshot
	case "copy to twin":
		m.twin.must(m.twin.Restore(m.snapshot))
		m.compare(name, true)
	case "walk":
		for range 10 {
			m.play("Step")
		}
	default:
		m.call(name)
	}
}

func (m *model) call(name string) {
	t, seed := m.own.t, m.random.Uint64()
	roll := func(f fixture) *dice {
		return &dice{Rand: rand.New(rand.NewPCG(seed, 1)), fixture: f, seen: m.seen, saved: m.saved}
	}
	d, twin, before, left := roll(m.own), roll(m.twin), m.own.AppendAgents(nil), m.own.Evacuated().Count
	err, twinErr := m.calls[name](d), m.calls[name](twin)
	kinds := []error{
		physics.ErrInvalid, physics.ErrStale, physics.ErrDegenerate, physics.ErrDamagedSnapshot, physics.ErrNewerSnapshot,
		crowd.ErrOutside, crowd.ErrUnreachable, crowd.ErrNoRoom, crowd.ErrTooLarge,
	}
	switch *m.made++; {
	case fmt.Sprint(err) != fmt.Sprint(twinErr) || d.answer != twin.answer:
		t.Fatalf("%s gives %s, %v, but on the twin %s, %v", name, d.answer, err, twin.answer, twinErr)
	case strings.Contains(d.answer, "NaN") || strings.Contains(d.answer, "Inf"):
		t.Fatalf("%s gives %s", name, d.answer)
	case err == nil && d.spoiled && !d.idle:
		t.Fatalf("%s accepted a bad argument", name)
	case err == nil:
		m.succeeded[name]++
	case !slices.ContainsFunc(kinds, func(kind error) bool { return errors.Is(err, kind) }):
		t.Fatalf("%s returned an error of no known kind: %v", name, err)
	case name == "Step" && !d.spoiled:
		t.Fatalf("a sound step failed: %v", err)
	}
	if m.compare(name, err != nil || d.idle); name == "Step" && err == nil && !d.idle {
		m.checkStep(before, left)
	}
}

func (m *model) compare(after string, unchanged bool) {
	t, snapshot := m.own.t, m.own.AppendSnapshot(nil)
	if unchanged && !bytes.Equal(snapshot, m.snapshot) {
		t.Fatalf("%s changed the snapshot", after)
	}
	if m.snapshot = snapshot; !bytes.Equal(snapshot, m.twin.AppendSnapshot(nil)) {
		t.Fatalf("after %s the twin's snapshot differs", after)
	}
	for _, a := range m.own.AppendAgents(nil) {
		if single, ok := m.own.Agent(a.Body); !ok || single != a || !(a.Position.Len()+a.Velocity.Len() <= 3e15) {
			t.Fatalf("after %s an agent is %+v, and alone %+v", after, a, single)
		}
		if !slices.Contains(m.seen, a.Body) {
			m.seen = append(m.seen, a.Body)
		}
	}
}

// checkStep wants the agents that have gone to be just those that departed, and none to be lost in a wall.
func (m *model) checkStep(before []crowd.Agent, left int) {
	c, t := m.own, m.own.t
	departures := c.Departures()
	if !slices.Equal(departures, m.twin.Departures()) || c.Evacuated().Count != left+len(departures) || c.Len() != len(c.AppendAgents(nil)) {
		t.Fatalf("%d had left and now %d; the departures are %v; Len is %d", left, c.Evacuated().Count, departures, c.Len())
	}
	for _, was := range before {
		now, present := c.Agent(was.Body)
		if present == slices.ContainsFunc(departures, func(d crowd.Departure) bool { return d.Body == was.Body }) {
			t.Fatalf("%v is present: %v, and the departures are %v", was.Body, present, departures)
		}
		if present && c.Walkable(was.Position) && !c.Walkable(now.Position) {
			t.Fatalf("%+v has left the walkable area, and is now %+v", was, now)
		}
	}
}

// side is that of the square in which most things happen.
const side = 8.0

// dice makes up the arguments of one call. A few of them are bad.
type dice struct {
	*rand.Rand
	fixture
	seen    []physics.Body
	saved   []byte
	spoiled bool   // an argument is bad, so a call that would change something must fail
	idle    bool   // the call must change nothing
	answer  string // what it returned
}

func oneOf[T any](d *dice, choices ...T) T { return choices[d.IntN(len(choices))] }

func (d *dice) oneIn(n int) bool { return d.IntN(n) == 0 }

// size returns a number from 0 to most, often a round one so that things line up exactly.
func (d *dice) size(most float64) float64 {
	switch {
	case d.oneIn(150):
		d.spoiled = true
		return oneOf(d, math.NaN(), math.Inf(1), math.Inf(-1), 1e300)
	case d.oneIn(60):
		return oneOf(d, -most, 5e-324, 1e-9, 1e4, 1e12)
	case d.oneIn(3):
		return most * float64(d.IntN(9)) / 8
	}
	return most * d.Float64()
}

// seldom is size one time in four, and otherwise zero.
func (d *dice) seldom(most float64) float64 {
	if d.oneIn(4) {
		return d.size(most)
	}
	return 0
}

func (d *dice) point() crowd.Vec {
	p := v(d.size(side), d.size(side))
	if len(d.Floors()) > 1 && !d.spoiled && d.oneIn(3) {
		return d.PointOn(crowd.Floor(1+d.IntN(2)), p)
	}
	return p
}

func (d *dice) distribution(most float64) crowd.Distribution {
	return oneOf(d, func() crowd.Distribution { return crowd.Distribution{} }, func() crowd.Distribution { return crowd.Distribution{Mean: d.size(most)} },
		func() crowd.Distribution { return crowd.Distribution{Kind: crowd.Uniform, Min: 0.8 * most, Max: most} },
		func() crowd.Distribution {
			return crowd.Distribution{Kind: crowd.DistributionKind(2 + d.IntN(4)), Mean: d.size(most), Deviation: d.seldom(most / 20), Max: d.seldom(most)}
		})()
}

// number is for a goal, an exit or their like, which may not exist.
func (d *dice) number() int { return oneOf(d, 0, 0, 0, 1, 1, 1, 2, 2, 3, 4, -1, 1<<16) }

func (d *dice) body() physics.Body {
	if len(d.seen) == 0 || d.oneIn(20) {
		return physics.Body{}
	}
	return oneOf(d, d.seen...)
}

func (d *dice) area() crowd.Area {
	switch d.IntN(12) {
	case 0:
		return oneOf(d, nil, crowd.Area{{}}, crowd.Outline(v(1, 1), v(2, 2)))
	case 1, 2:
		return crowd.Outline(d.point(), d.point(), d.point(), d.point())
	}
	corner := d.point()
	return crowd.Rect(corner, corner.Add(v(d.size(3), d.size(3))))
}

func (d *dice) agentDef() crowd.AgentDef {
	if d.oneIn(6) {
		return crowd.AgentDef{Goal: crowd.Goal(d.number()), Speeds: d.distribution(3), Radii: d.distribution(0.2), Delays: d.distribution(1)}
	}
	return crowd.AgentDef{
		Goal: crowd.Goal(d.number()), Radius: d.seldom(0.4), Speed: d.seldom(8), SpeedDeviation: d.seldom(1),
		Delay: d.seldom(1), Push: d.seldom(1), Mass: d.seldom(80), UserData: d.Uint64(),
	}
}

type modelCall func(*dice) error

// answering is for a call that makes something.
func answering[T any](call func(*dice) (T, error)) modelCall {
	return func(d *dice) error {
		result, err := call(d)
		d.answer = fmt.Sprint(result)
		return err
	}
}

// reading is for one that changes nothing.
func reading(read func(*dice) string) modelCall {
	return func(d *dice) error {
		d.idle, d.answer = true, read(d)
		return nil
	}
}

// modelCalls lists the calls on a crowd by the name of the method, and those on its world in lower case.
func modelCalls() map[string]modelCall {
	return map[string]modelCall{
		"Add": answering(func(d *dice) (physics.Body, error) { return d.Add(d.point(), d.agentDef()) }),
		"Scatter": answering(func(d *dice) ([]physics.Body, error) {
			if d.oneIn(30) { // enough to be shared between workers
				return d.Scatter(280, rect(0, 0, side, side), crowd.AgentDef{Goal: crowd.Goal(d.number()), Radius: 0.1})
			}
			return d.Scatter(oneOf(d, 0, 3, 3, 12, -1), d.area(), d.agentDef())
		}),
		"AddSource": answering(func(d *dice) (crowd.Source, error) {
			return d.AddSource(crowd.SourceDef{Area: d.area(), Rate: d.size(20), Limit: oneOf(d, 5, 20, 20, -1), Agent: d.agentDef()})
		}),
		"Toward":  answering(func(d *dice) (crowd.Goal, error) { return d.Toward(d.point().Sub(v(side/2, side/2))) }),
		"ToPoint": answering(func(d *dice) (crowd.Goal, error) { return d.ToPoint(d.point()) }),
		"Via":     answering(func(d *dice) (crowd.Goal, error) { return d.Via(d.point(), d.size(1), crowd.Goal(d.number())) }),
		"ToExits": answering(func(d *dice) (crowd.Goal, error) {
			return d.ToExits([]crowd.Exit{0, crowd.Exit(d.number())}[:oneOf(d, 0, 1, 1, 1, 2, 2)]...)
		}),
		"Wait": answering(func(d *dice) (crowd.Goal, error) { return d.Wait(d.distribution(1), crowd.Goal(d.number())) }),
		"Queue": answering(func(d *dice) (crowd.Goal, error) {
			return d.Queue(crowd.QueueDef{Line: []crowd.Vec{d.point(), d.point()}, Spacing: d.seldom(1), Service: d.distribution(1)}, crowd.Goal(d.number()))
		}),
		"Split": answering(func(d *dice) (crowd.Goal, error) {
			return d.Split(crowd.Share{Goal: crowd.Goal(d.number()), Share: d.size(1)}, crowd.Share{Goal: crowd.Goal(d.number()), Share: d.size(1)})
		}),
		"AddExit":     answering(func(d *dice) (crowd.Exit, error) { return d.AddExit(d.area()) }),
		"AddObstacle": answering(func(d *dice) (crowd.Obstacle, error) { return d.AddObstacle(d.area()) }),
		"AddLine":     answering(func(d *dice) (crowd.Line, error) { return d.AddLine(d.point(), d.point()) }),

		"AddSlowZone":    func(d *dice) error { return d.AddSlowZone(d.area(), d.size(1)) },
		"RemoveObstacle": func(d *dice) error { return d.RemoveObstacle(crowd.Obstacle(d.number())) },
		"RemoveGoal":     func(d *dice) error { return d.RemoveGoal(crowd.Goal(d.number())) },
		"RemoveExit":     func(d *dice) error { return d.RemoveExit(crowd.Exit(d.number())) },
		"RemoveLine":     func(d *dice) error { return d.RemoveLine(crowd.Line(d.number())) },
		"RemoveSlowZone": func(d *dice) error { return d.RemoveSlowZone(crowd.SlowZone(d.number())) },
		"RemoveSource":   func(d *dice) error { return d.RemoveSource(crowd.Source(d.number())) },
		"MoveGoal":       func(d *dice) error { return d.MoveGoal(crowd.Goal(d.number()), d.point()) },
		"SetGoal":        func(d *dice) error { return d.SetGoal(d.body(), crowd.Goal(d.number())) },
		"SetRate":        func(d *dice) error { return d.SetRate(crowd.Source(d.number()), d.size(20)) },
		"Remove":         func(d *dice) error { return d.Remove(d.body()) },
		"Step": func(d *dice) error {
			seconds := dt
			if d.oneIn(4) {
				seconds = oneOf(d, 0, 1e-6, 0.016, 0.2, 1, -1, 2, math.NaN())
			}
			d.idle, d.spoiled = seconds == 0, !(seconds >= 0 && seconds <= 1)
			return d.Step(seconds)
		},
		"Restore": func(d *dice) error {
			snapshot := slices.Clone(d.saved)
			if d.spoiled = !d.oneIn(4); d.spoiled {
				snapshot[d.IntN(len(snapshot))]++
			}
			return d.Restore(snapshot)
		},

		"Len":            reading(func(d *dice) string { return fmt.Sprint(d.Len()) }),
		"CellSize":       reading(func(d *dice) string { return fmt.Sprint(d.CellSize()) }),
		"Floors":         reading(func(d *dice) string { return fmt.Sprint(d.Floors()) }),
		"Stairs":         reading(func(d *dice) string { return fmt.Sprint(d.Stairs()) }),
		"SlowZones":      reading(func(d *dice) string { return fmt.Sprint(maps.Collect(d.SlowZones())) }),
		"Lines":          reading(func(d *dice) string { return fmt.Sprint(maps.Collect(d.Lines())) }),
		"Sources":        reading(func(d *dice) string { return fmt.Sprint(maps.Collect(d.Sources())) }),
		"Route":          reading(func(d *dice) string { return fmt.Sprint(d.Route(d.body())) }),
		"PointOn":        reading(func(d *dice) string { return fmt.Sprint(d.Walkable(d.PointOn(crowd.Floor(d.number()), d.point()))) }),
		"AreaOn":         reading(func(d *dice) string { return fmt.Sprint(d.Density(d.AreaOn(crowd.Floor(d.number()), d.area()))) }),
		"Locate":         reading(func(d *dice) string { return fmt.Sprint(d.Locate(d.point()).Floor) }),
		"OpenSources":    reading(func(d *dice) string { return fmt.Sprint(d.OpenSources()) }),
		"Time":           reading(func(d *dice) string { return fmt.Sprint(d.Time()) }),
		"Rebuilding":     reading(func(d *dice) string { return fmt.Sprint(d.Rebuilding()) }),
		"Agent":          reading(func(d *dice) string { return fmt.Sprint(d.Agent(d.body())) }),
		"AppendAgents":   reading(func(d *dice) string { return fmt.Sprint(d.AppendAgents(nil)) }),
		"AppendSnapshot": reading(func(d *dice) string { return fmt.Sprint(len(d.AppendSnapshot([]byte("head")))) }),
		"Walkable":       reading(func(d *dice) string { return fmt.Sprint(d.Walkable(d.point())) }),
		"ExitAt":         reading(func(d *dice) string { return fmt.Sprint(d.ExitAt(d.point())) }),
		"Evacuated":      reading(func(d *dice) string { return fmt.Sprint(d.Evacuated(crowd.Exit(d.number()))) }),
		"Exits": reading(func(d *dice) (answer string) {
			next := crowd.Exit(0)
			for exit, area := range d.Exits() {
				if exit < next || len(area) == 0 {
					d.t.Fatalf("got exit %d with the area %v, want one from %d on", exit, area, next)
				}
				answer, next = answer+fmt.Sprint(area), exit+1
				clear(area[0].Outline) // It is a copy, so the snapshot must not change.
			}
			return answer
		}),
		"Departures": reading(func(d *dice) string {
			if !slices.IsSortedFunc(d.Departures(), func(a, b crowd.Departure) int { return a.Body.Index() - b.Body.Index() }) {
				d.t.Fatalf("the departures are out of order: %v", d.Departures())
			}
			return "" // a twin that was just restored has none
		}),
		"Flow": reading(func(d *dice) string {
			tally := d.Flow(crowd.Line(d.number()))
			return fmt.Sprint(tally, tally.Rate())
		}),
		"Density": reading(func(d *dice) string {
			inside := 0.0
			for _, a := range d.AppendAgents(nil) {
				if p := a.Position; p.X > 1.01 && p.X < 5.01 && p.Y > 2.01 && p.Y < 7.01 {
					inside++
				}
			}
			wantNear(d.t, "the density", d.Density(rect(1.01, 2.01, 5.01, 7.01)), inside/20, 1e-12)
			return fmt.Sprint(d.Density(d.area()))
		}),

		"remove a body":  func(d *dice) error { return d.world.Remove(d.body()) },
		"disable a body": func(d *dice) error { return d.world.SetDisabled(d.body(), d.oneIn(2)) },
		"push a body":    func(d *dice) error { return d.world.ApplyForce(d.body(), v(oneOf(d, 1, -100, 1e6, 1e15), 1)) },
		"add a crate": answering(func(d *dice) (physics.Body, error) {
			return d.world.Add(physics.BodyDef{Position: d.point(), Velocity: d.point()}, physics.Box(1, 0.5))
		}),
	}
}

func TestAHaltedAgentStaysOneAndTheOthersWalkOn(t *testing.T) {
	c := newCrowd(t, crowd.Config{Area: rect(0, 0, 10, 4)})
	out := c.leaveBy(rect(9, 0, 10, 4))
	victim := c.add(v(1, 1), crowd.AgentDef{Goal: out, Mass: 1e-3})
	c.add(v(1, 3), crowd.AgentDef{Goal: out})
	c.must(c.world.ApplyForce(victim, v(1e15, 0)))
	c.must(c.Step(dt))
	if halted := c.world.Events().Halted; !slices.Equal(halted, []physics.Body{victim}) {
		t.Fatalf("halted %v, want %v", halted, victim)
	}
	c.run(20)
	if a := c.agent(victim); a.Position != v(1, 1) || c.Len() != 1 || c.Evacuated().Count != 1 {
		t.Errorf("it is %+v, with %d agents there and %d gone", a, c.Len(), c.Evacuated().Count)
	}
	c.must(c.world.SetDisabled(victim, false))
	c.evacuate(40)
}

func TestNoAgentIsLeftOnAWall(t *testing.T) {
	for _, at := range []crowd.Vec{v(3, 2), v(3, 4), v(2, 3), v(4, 3)} {
		c := newCrowd(t, crowd.Config{Area: rect(2, 2, 4, 4)})
		wantError(t, second(c.Add(at, crowd.AgentDef{})), crowd.ErrOutside, "the start")

		c = newCrowd(t, crowd.Config{Area: rect(0, 0, 6, 6)})
		body := c.add(at, crowd.AgentDef{})
		c.obstacle(rect(2, 2, 4, 4))
		if c.run(1); !c.Walkable(c.agent(body).Position) {
			t.Errorf("an agent at %v was pushed into a new obstacle", at)
		}
	}
}

func TestAnObstacleMayReachAPeriodicSideButNotPassIt(t *testing.T) {
	ring := physics.Bounds{Min: v(1, 0), Max: v(9, 4), MinX: physics.Periodic, MaxX: physics.Periodic}
	c := newCrowdIn(t, physics.Config{Bounds: ring}, crowd.Config{Area: rect(1, 0, 9, 4)})
	c.obstacle(rect(8, 1, 9, 2))
	wantError(t, second(c.AddObstacle(rect(8, 1, 10, 2))), physics.ErrInvalid, "periodic side")
	wantError(t, second(c.AddObstacle(rect(0, 1, 2, 2))), physics.ErrInvalid, "periodic side")
}
