package physics_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/jostle/jostle/internal/pool/pooltest"
	"github.com/jostle/jostle/physics"
)

// playroom is a small crowded world that is changed at random, with a model of what its events say.
type playroom struct {
	fixture
	dice     *rand.Rand
	bodies   []physics.Body // some are stale
	shapes   uint64
	touching map[physics.Touch]bool
}

func newPlayroom(t reporter, config physics.Config, seed uint64) *playroom {
	config.Gravity, config.Bounds = v(0, -gravity), physics.Walled(v(0, 0), v(5, 20))
	if config.SleepSpeed = 1; seed%3 == 0 {
		config.Bounds.MinX, config.Bounds.MaxX = physics.Periodic, physics.Periodic
	}
	p := &playroom{fixture: newWorld(t, config), dice: rand.New(rand.NewPCG(seed, 1)), touching: map[physics.Touch]bool{}}
	for range 10 {
		p.spawn()
	}
	return p
}

func (p *playroom) place() vec { return v(0.5+4*p.dice.Float64(), 0.3+2*p.dice.Float64()) }

func (p *playroom) shape() physics.ShapeDef {
	p.shapes++
	shape := specimens(0.8)[max(0, p.dice.IntN(8)-3)].shape.WithUserData(p.shapes).WithHitEvents()
	if p.dice.IntN(10) == 0 {
		return shape.OneWay(v(0, 1))
	}
	return shape
}

func (p *playroom) spawn() {
	def := bodyDef{Position: p.place(), Asleep: p.dice.IntN(4) == 0, AngularDrag: 2, UserData: uint64(100 + len(p.bodies))}
	p.bodies = append(p.bodies, p.add(def, p.shape()))
}

func (p *playroom) change() {
	b := p.bodies[p.dice.IntN(len(p.bodies))]
	shapes := append(slices.Collect(p.Shapes(b)), physics.Shape{})
	var err error
	switch p.dice.IntN(12) {
	case 0:
		err = p.Remove(b)
	case 1, 2:
		p.spawn()
	case 3:
		err = p.Teleport(b, p.place(), p.dice.Float64())
	case 4:
		err = p.SetDisabled(b, p.dice.IntN(2) == 0)
	case 5:
		err = p.SetFilter(shapes[0], physics.Filter{Group: -p.dice.Int32N(2), Ignore: p.dice.Uint64N(4) / 3})
	case 6:
		err = p.SetKind(b, physics.Kind(p.dice.IntN(4)%3))
	case 7:
		_, err = p.AddShape(b, p.shape().At(v(0.3, 0), 0))
	case 8:
		err = p.RemoveShape(shapes[0])
	case 9:
		err = p.SetMaterial(shapes[0], physics.Material{Density: 2, Friction: 1, RollingResistance: 0.1 * float64(p.dice.IntN(2))})
	case 10:
		err = p.Wake(b)
	case 11:
		err = p.ApplyImpulse(b, v(0, 2))
	}
	if !errors.Is(err, physics.ErrStale) {
		p.must(err)
	}
}

// step checks the events against the pairs that have begun, and those against the contacts.
func (p *playroom) step() {
	p.steps(1)
	if p.dice.IntN(20) == 0 {
		defer p.checkEvents() // a change before they are first read must not alter them
		p.change()
		return
	}
	p.checkEvents()
	seen := map[physics.Touch]bool{}
	for b := range p.Bodies() {
		for c := range p.Contacts(b) {
			if c.A.Shape.Index() > c.B.Shape.Index() {
				c.A, c.B = c.B, c.A
			}
			if seen[c.Touch] = true; !p.touching[c.Touch] {
				p.t.Fatalf("%v touch, but never began to", c.Touch)
			}
		}
	}
	p.wantCount("pairs that began and have not ended", len(p.touching), len(seen))
}

func (p *playroom) checkEvents() {
	events := p.Events()
	for _, touch := range events.Began {
		if p.touching[touch] {
			p.t.Fatalf("%v began twice", touch)
		}
		if b := touch.B; b.UserData < 100 || p.bodies[b.UserData-100] != b.Body || b.ShapeUserData == 0 {
			p.t.Fatalf("%v has the wrong user data", touch)
		}
		p.touching[touch] = true
	}
	for _, touch := range events.Ended {
		if !p.touching[touch] {
			p.t.Fatalf("%v ended without a begin", touch)
		}
		delete(p.touching, touch)
	}
}

func (p *playroom) play(each func()) {
	for range 12 {
		for range p.dice.IntN(4) {
			p.change()
		}
		for range []int{1, 1, 3, 50}[p.dice.IntN(4)] {
			p.step()
			each()
		}
	}
}

func TestEveryBeginGetsOneEnd(t *testing.T) {
	slept := 0
	rapid.Check(t, func(t *rapid.T) {
		p := newPlayroom(t, physics.Config{}, rapid.Uint64().Draw(t, "seed"))
		p.play(func() { slept += len(p.Events().Slept) })
		for _, b := range p.bodies {
			if p.Alive(b) {
				p.must(p.Remove(b))
			}
		}
		p.steps(1)
		p.checkEvents()
		p.wantCount("pairs that never ended", len(p.touching), 0)
	})
	if slept == 0 {
		t.Error("nothing ever slept")
	}
}

func TestEachChangeEndsATouchOnce(t *testing.T) {
	for name, change := range map[string]func(f fixture, b physics.Body) error{
		"removed":    func(f fixture, b physics.Body) error { return f.Remove(b) },
		"teleported": func(f fixture, b physics.Body) error { return f.Teleport(b, v(0, 50), 0) },
		"disabled":   func(f fixture, b physics.Body) error { return f.SetDisabled(b, true) },
		"refiltered": func(f fixture, b physics.Body) error { return f.SetFilter(f.firstShape(b), physics.Filter{Ignore: 1}) },
		"static":     func(f fixture, b physics.Body) error { return f.SetKind(b, physics.Static) },
		"kinematic":  func(f fixture, b physics.Body) error { return f.SetKind(b, physics.Kinematic) },
	} {
		for _, wait := range []int{3, 60} {
			f := newWorld(t, earth())
			f.floor()
			b := f.add(bodyDef{Position: v(0, 0.5), UserData: 7}, physics.Box(1, 1).WithUserData(8))
			f.steps(1)
			began := slices.Clone(f.Events().Began)
			f.steps(wait)
			f.must(change(f, b))
			f.add(bodyDef{Position: v(50, 50), UserData: 9}, physics.Circle(1)) // must not take its place
			f.steps(1)
			if ended := f.Events().Ended; len(ended) != 1 || !slices.Equal(ended, began) || ended[0].B.UserData != 7 || ended[0].B.ShapeUserData != 8 {
				t.Errorf("%s after %d steps: %v ended, want %v", name, wait, ended, began)
			}
			f.steps(1)
			f.wantCount("later ends", len(f.Events().Ended), 0)
		}
	}
}

func TestRemovingTwiceWhileReadingIsHarmless(t *testing.T) {
	f := newWorld(t, earth())
	f.floor()
	f.column(bodyDef{}, physics.Box(1, 1), 4)
	f.steps(1)
	before, stale := slices.Clone(f.Events().Began), 0
	for _, touch := range f.Events().Began {
		for _, b := range []physics.Body{touch.A.Body, touch.B.Body} {
			if err := f.Remove(b); errors.Is(err, physics.ErrStale) {
				stale++
			}
		}
	}
	f.wantCount("stale removals", stale, 3)
	if !slices.Equal(before, f.Events().Began) {
		t.Error("the events changed")
	}
	f.steps(1)
	f.wantCount("ends", len(f.Events().Ended), 4)
}

func TestWokeSleptAndMoved(t *testing.T) {
	f := newWorld(t, earth())
	f.floor()
	b := f.at(0, 0.5, physics.Box(1, 1))
	var log []string
	for step := 1; step <= 100; step++ {
		if step == 50 {
			f.must(f.ApplyImpulse(b, v(0.01, 0)))
		}
		wasAsleep := f.Asleep(b)
		f.steps(1)
		e := f.Events()
		if slices.Contains(e.Moved, b) == wasAsleep {
			t.Fatalf("in step %d, %v moved", step, e.Moved)
		}
		if len(e.Woke)+len(e.Slept) > 0 {
			log = append(log, fmt.Sprintf("%.1f s: %d woke, %d slept", float64(step)*dt, len(e.Woke), len(e.Slept)))
		}
	}
	if want := []string{"0.5 s: 0 woke, 1 slept", "0.8 s: 1 woke, 0 slept", "1.3 s: 0 woke, 1 slept"}; !slices.Equal(log, want) {
		t.Errorf("got %q, want %q", log, want)
	}
}

func TestEventsDoNotDependOnWorkersOrCells(t *testing.T) {
	record := func(config physics.Config) (log []physics.Events) {
		p := newPlayroom(t, config, 1)
		for i := range 1200 { // enough for several chunks
			p.bodies = append(p.bodies, p.add(bodyDef{
				Position: v(0.5+float64(i%5), 0.5+float64(i/5)*0.08), UserData: uint64(100 + len(p.bodies)),
			}, specimens(0.07)[i%2].shape.WithUserData(1).WithHitEvents()))
		}
		for step := range unlessShort(80, 20) {
			if p.steps(1); step%3 == 0 {
				p.change()
			}
			p.checkEvents()
			e := p.Events()
			log = append(log, physics.Events{
				Began: slices.Clone(e.Began), Ended: slices.Clone(e.Ended), Hits: slices.Clone(e.Hits),
				Woke: slices.Clone(e.Woke), Slept: slices.Clone(e.Slept), Moved: slices.Clone(e.Moved),
			})
		}
		return log
	}
	same := func(a, b physics.Events) bool {
		return slices.Equal(a.Began, b.Began) && slices.Equal(a.Ended, b.Ended) && slices.Equal(a.Hits, b.Hits) &&
			slices.Equal(a.Woke, b.Woke) && slices.Equal(a.Slept, b.Slept) && slices.Equal(a.Moved, b.Moved)
	}
	want := record(physics.Config{})
	for _, config := range []physics.Config{{Workers: 3, CellSize: 0.03}, {Workers: 2, CellSize: 0.7}} {
		if !slices.EqualFunc(record(config), want, same) {
			t.Errorf("the events differ with %d workers and cells of %v", config.Workers, config.CellSize)
		}
	}
}

func TestReadingEventsAllocatesNothing(t *testing.T) {
	f := newWorld(t, earth())
	f.floor()
	stack := f.pyramid(0, 4, 1)
	ball := f.at(9, 0.5, physics.Circle(0.5).WithHitEvents())
	var seen [5]int
	cycle := func() {
		if err := errors.Join(f.Wake(stack[0]), f.SetVelocity(ball, v(0, 2))); err != nil {
			t.Fatal(err)
		}
		for range 90 {
			if err := f.Step(dt); err != nil {
				t.Fatal(err)
			}
			e := f.Events()
			for range f.Contacts(ball) {
				seen[0]++
			}
			seen[1], seen[2], seen[3], seen[4] = seen[1]+len(e.Began), seen[2]+len(e.Ended), seen[3]+len(e.Hits), seen[4]+len(e.Slept)
		}
	}
	for range 4 {
		cycle()
	}
	if allocations := pooltest.AllocsPerRun(3, cycle); allocations != 0 || slices.Contains(seen[:], 0) {
		t.Errorf("%v allocations in a cycle that saw %v", allocations, seen)
	}
}
