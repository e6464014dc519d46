package viewer

import (
	"bytes"
	"fmt"
	"net"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/jostle/jostle/internal/bridge"
	"github.com/jostle/jostle/internal/pool/pooltest"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

// subjects are a world, a crowd and a fluid. Body 1 of each is dynamic, or an agent.
var subjects = map[string]string{
	"world": `{"gravity": [0, -10], "bodies": [
		{"kind": "static", "shapes": [{"box": [20, 1]}]},
		{"name": "a", "position": [0, 1.2], "shapes": [{"box": [1, 1]}]}, {"name": "b", "position": [0.3, 2.4], "shapes": [{"circle": 0.5}]},
		{"position": [-0.4, 3.5], "spin": 2, "shapes": [{"box": [1, 0.5]}]}],
		"joints": [{"type": "distance", "a": "a", "b": "b"}]}`,
	"crowd": house,
	"fluid": `{"gravity": [0, -10], "bodies": [{"kind": "static", "position": [0, -0.5], "shapes": [{"box": [20, 1]}]}, {"position": [1.2, 0.2], "shapes": [{"box": [0.3, 0.3]}]}],
		"fluids": [{"area": [[0, 0], [1, 1]], "spacing": 0.125}]}`,
}

func start(t testing.TB, choice Choice) *scene.Simulation {
	t.Helper()
	sim, err := choice.Scene.Start(choice.Options)
	must(t, err)
	t.Cleanup(sim.Close)
	return sim
}

// snapshotsOf steps a simulation, and returns its snapshot before each step and after the last.
func snapshotsOf(t testing.TB, sim *scene.Simulation, steps int) [][]byte {
	s := subject{sim.World, sim.Crowd, sim.Fluid}
	snapshots := [][]byte{s.appendSnapshot(nil)}
	for range steps {
		if err := sim.Step(); err != nil {
			t.Error(err)
		}
		snapshots = append(snapshots, s.appendSnapshot(nil))
	}
	return snapshots
}

// runProgram runs a loop that has a viewer, as a user's program would. It then waits in the viewer until the test ends.
func runProgram(t *testing.T, world *physics.World, opts Options, loop func(*Viewer)) (url string, finished <-chan struct{}) {
	viewer, looped, ended := New(world, opts), make(chan struct{}), make(chan struct{})
	t.Cleanup(func() { <-ended })
	url = listen(t, viewer)
	go func() {
		defer close(ended)
		loop(viewer)
		close(looped)
		viewer.Wait()
	}()
	return url, looped
}

func TestLookingNeverChangesTheBits(t *testing.T) {
	const steps = 40
	for name, text := range subjects {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			plain, watched := start(t, load(t, text)), start(t, load(t, text))
			want := snapshotsOf(t, plain, steps)
			var got [][]byte
			var hash uint64
			url, finished := runProgram(t, watched.World, Options{Paused: true, Name: watched.Name}, func(*Viewer) {
				got, hash = snapshotsOf(t, watched, steps), watched.Hash()
			})
			b := connect(t, url)
			b.send(`{"do":"show","joints":true,"contacts":true,"islands":true,"loads":true}`)
			for step := 5; step <= 25; step += 5 {
				b.advance(step-5, step)
				at := b.inspect("body 1").At
				b.send(fmt.Sprintf(`{"do":"grab","x":%v,"y":%v,"reach":0.1}`, at[0], at[1]), `{"do":"click"}`)
				past := b.goTo(step-3, fmt.Sprintf(`{"do":"seek","step":%d}`, step-3))
				if !past.Rewound || (past.Particles > 0) != (name == "fluid") {
					t.Errorf("the past is %+v", past.header)
				}
				b.goTo(step, `{"do":"seek","step":1000}`)
				b.send(fmt.Sprintf(`{"do":"grab","x":%v,"y":%v}`, at[0], at[1])) // A press that never moves is no drag.
			}
			b.goTo(24, `{"do":"back"}`)
			b.send(`{"do":"resume"}`)
			b.until(func(f seenFrame) bool { return f.Finished })
			if <-finished; hash != plain.Hash() || !slices.EqualFunc(got, want, bytes.Equal) {
				t.Error("the viewer changed the run")
			}
			for step := range want {
				if !bytes.Equal(download(t, fmt.Sprint(url, "/snapshot?step=", step)), want[step]) {
					t.Errorf("the timeline's step %d is not the program's", step)
				}
			}
		})
	}
}

func lonelyBox(t testing.TB) (*physics.World, physics.Body) {
	world, err := physics.NewWorld(physics.Config{Workers: 1})
	must(t, err)
	box, err := world.Add(physics.BodyDef{}, physics.Box(1, 1))
	must(t, err)
	return world, box
}

func TestAProgramFeelsADragAndNeverMeetsItsJoint(t *testing.T) {
	world, box := lonelyBox(t)
	url, finished := runProgram(t, world, Options{Paused: true}, func(*Viewer) {
		for range 60 {
			if err := world.Step(1.0 / 60); err != nil || len(slices.Collect(world.Joints())) > 0 {
				t.Errorf("a step left joints, or failed: %v", err)
			}
		}
		if state, _ := world.State(box); state.Position.Sub(physics.V(1, 2)).Len() > 0.01 {
			t.Errorf("the box was dragged to %v", state.Position)
		}
	})
	b := connect(t, url)
	b.send(`{"do":"grab"}`, `{"do":"drag","x":1,"y":2}`)
	b.until(func(f seenFrame) bool { return f.joints == 1 })
	b.send(`{"do":"resume"}`)
	<-finished
}

func TestWithNoTabAStepDoesNoWorkForTheViewer(t *testing.T) {
	for name, text := range subjects {
		plain, sim := start(t, load(t, text)), start(t, load(t, text)) // which take the same steps, so their buffers grow alike
		step := func() { must(t, sim.Step()) }
		snapshotsOf(t, plain, 5)
		snapshotsOf(t, sim, 5)
		without := pooltest.AllocsPerRun(5, func() { must(t, plain.Step()) })
		viewer := New(sim.World, Options{Status: func() string { panic("called with no tab") }})
		if with := pooltest.AllocsPerRun(5, step); with > without || viewer.hub.visits.Load() > 0 || viewer.program.exhibit.steps != 6 {
			t.Errorf("%s: %v allocations for %v, and %d visits in %d steps", name, with, without, viewer.hub.visits.Load(), viewer.program.exhibit.steps)
		}
		viewer.Close()
		if step(); bridge.Of(sim.World).Observer() != nil {
			t.Errorf("%s: the world still has its closed viewer", name)
		}
	}
}

func TestAProgramReadsKeysAndChangesItsWorld(t *testing.T) {
	first, _ := lonelyBox(t)
	second, box := lonelyBox(t)
	var stage atomic.Int32
	url, finished := runProgram(t, first, Options{Title: "first"}, func(v *Viewer) {
		syncUntil := func(wanted int32) {
			for stage.Load() < wanted && !v.hub.isClosed() {
				v.Sync()
			}
		}
		for v.Keys() != scene.KeyAction && !v.hub.isClosed() {
			_ = first.Step(0.01)
		}
		v.Show(second, Options{Title: "second", Watch: box})
		syncUntil(1)
		if err := second.SetGeometry(slices.Collect(second.Shapes(box))[0], physics.Circle(2)); err != nil || bridge.Of(first).Observer() != nil {
			t.Errorf("the first world is still watched, or %v", err)
		}
		syncUntil(2)
	})
	b := connect(t, url)
	b.until(func(f seenFrame) bool { return f.Playable && b.about.Title == "first" })
	b.send(`{"do":"keys","keys":16}`, `{"do":"keys","keys":0}`)
	if f := b.until(func(seenFrame) bool { return b.about.Title == "second" }); f.Step != 0 || !f.Watched || f.Report.Thing.body != box {
		t.Errorf("the second world starts as %+v", f)
	}
	stage.Store(1)
	b.until(func(seenFrame) bool { return b.shapes[0].radius == 2 })
	stage.Store(2)
	<-finished
}

func TestTheFirstViewWaitsForSomethingToShow(t *testing.T) {
	world, err := physics.NewWorld(physics.Config{})
	must(t, err)
	url, _ := runProgram(t, world, Options{Paused: true}, func(*Viewer) {
		_ = world.Step(0.01)
		_, _ = world.Add(physics.BodyDef{Position: physics.V(70, 70)}, physics.Circle(1))
		_ = world.Step(0.01)
	})
	b := connect(t, url)
	b.next()
	if b.advance(0, 2); b.about.Origin != [2]float64{70, 70} {
		t.Errorf("the view is around %v", b.about.Origin)
	}
}

func TestServeListensAndSaysWhyItCannot(t *testing.T) {
	world, _ := lonelyBox(t)
	viewer := New(world, Options{})
	url, err := viewer.Listen(anyAddr)
	must(t, err)
	download(t, url)
	addr := strings.Trim(strings.TrimPrefix(url, "http:"), "/")
	second, err := Serve(world, Options{Addr: addr, Paused: true})
	if err == nil || !strings.Contains(err.Error(), addr) {
		t.Errorf("a port that is taken gave %v", err)
	}
	must(t, world.Step(0.01)) // Nobody could press Play, so it must not wait.
	second.Wait()
	viewer.Close()
	listener, err := net.Listen("tcp", addr)
	must(t, err)
	must(t, listener.Close())
}

func TestSaveHasWhatTheProgramChangedWithoutAStep(t *testing.T) {
	for name, show := range map[string]func(*Viewer){
		"Sync": (*Viewer).Sync,
		"Wait": func(v *Viewer) { v.hub.finish(); v.hub.attend() }, // What Wait does before it sleeps.
	} {
		world, _ := lonelyBox(t)
		viewer, tab := New(world, Options{}), newClient()
		viewer.hub.join(tab)
		must(t, world.Step(0.01))
		first := world.AppendSnapshot(nil)
		must(t, world.Step(0.01))
		_, err := world.Add(physics.BodyDef{Position: physics.V(3, 0)}, physics.Circle(1))
		must(t, err)
		viewer.hub.handle(tab, command{Do: verbReady})
		show(viewer)
		if !bytes.Equal(viewer.hub.snapshotAt(2), world.AppendSnapshot(nil)) || !bytes.Equal(viewer.hub.snapshotAt(1), first) {
			t.Errorf("after %s the timeline does not hold what the page has shown", name)
		}
		viewer.Close()
	}
}
