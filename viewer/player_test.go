package viewer

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

func isPaused(f seenFrame) bool { return f.Paused }

func TestTabsShareOneWorldAndItsControls(t *testing.T) {
	broken := weightless("broken", func(sim *scene.Simulation) { sim.Add("", physics.BodyDef{}, physics.Circle(-1)) })
	_, url := serve(t, Playlist{Choices: []Choice{weightless("empty", nil), drifter(), broken}, First: 1})
	began := time.Now()
	one, other := connect(t, url), connect(t, url)
	if f := one.until(func(f seenFrame) bool { return f.Step > 20 }); f.Time > time.Since(began).Seconds()+1.0/240 {
		t.Errorf("the world is at %v s, ahead of the clock", f.Time)
	}

	one.send(`{"do":"pause"}`)
	held := other.until(isPaused)
	one.send(`{"do":"step"}`)
	f := other.until(func(f seenFrame) bool { return f.Step != held.Step })
	if x := f.bodies[0].Position.X; f.Step != held.Step+1 || !f.Paused || math.Abs(x-f.Time) > 1e-5 {
		t.Errorf("a step from %d gave step %d, paused %v, x %v at %v s", held.Step, f.Step, f.Paused, x, f.Time)
	}

	one.send(`{"do":"reset"}`)
	if f := other.until(func(f seenFrame) bool { return f.Step == 0 }); f.bodies[0].Position.X != 0 || len(other.shapes) != 1 {
		t.Errorf("after a reset: %+v with shapes %v", f, other.shapes)
	}
	one.send(`{"do":"pick","scene":2}`)
	if f := other.until(func(f seenFrame) bool { return f.Fault != "" }); !strings.Contains(f.Fault, "broken") || other.about.Scene != 1 {
		t.Errorf("a scene that cannot start gave %q and scene %d", f.Fault, other.about.Scene)
	}
	one.send(`{"do":"pick","scene":0}`, `{"do":"resume"}`)
	if f := other.until(func(f seenFrame) bool { return f.Step > 0 }); other.about.Scene != 0 || len(f.bodies)+len(other.shapes) > 0 || f.Fault != "" {
		t.Errorf("the empty scene: %+v", f)
	}
}

func TestAFailedStepPausesAndSaysWhy(t *testing.T) {
	_, url := serve(t, Playlist{Choices: []Choice{weightless("failing", func(sim *scene.Simulation) {
		sim.BeforeStep = func(int) error { return errors.New("out of sand") }
	})}})
	if f := connect(t, url).until(isPaused); !strings.Contains(f.Fault, "out of sand") {
		t.Errorf("the fault is %q", f.Fault)
	}
}

// keyEcho reports as its status the keys that the last step saw.
func keyEcho() Choice {
	return weightless("keys", func(sim *scene.Simulation) {
		sim.Add("", physics.BodyDef{}, physics.Box(1, 1))
		sim.Status = func() string { return fmt.Sprint(sim.Keys) }
	})
}

func TestKeysOfAllTabsCountAndATapIsNotLost(t *testing.T) {
	_, url := serve(t, Playlist{Choices: []Choice{keyEcho()}})
	one, other := connect(t, url), connect(t, url)
	one.send(`{"do":"keys","keys":1}`)
	other.send(`{"do":"keys","keys":16}`)
	one.until(func(f seenFrame) bool { return f.Status == "17" })
	must(t, other.conn.CloseNow())
	one.until(func(f seenFrame) bool { return f.Status == "1" })

	one.send(`{"do":"pause"}`)
	last := one.until(isPaused).Step
	one.send(`{"do":"keys","keys":2}`, `{"do":"keys","keys":0}`)
	for _, want := range []string{"2", "0"} {
		one.send(`{"do":"step"}`)
		if f := one.until(func(f seenFrame) bool { return f.Step > last }); f.Status != want {
			t.Errorf("step %d saw keys %s, want %s", f.Step, f.Status, want)
		}
		last++
	}
}

func TestADragMovesABodyUntilItIsReleased(t *testing.T) {
	_, url := serve(t, Playlist{Choices: []Choice{keyEcho()}})
	b := connect(t, url)
	b.send(`{"do":"grab","x":0.7,"reach":0.1,"grab":7}`)
	b.until(func(seenFrame) bool { return len(b.misses) > 0 })
	b.send(`{"do":"drag","x":9}`, `{"do":"grab","x":0.55,"reach":0.1,"grab":8}`, `{"do":"drag","x":0.55}`)
	b.until(func(f seenFrame) bool { return f.joints == 1 })
	b.send(`{"do":"grab","grab":9}`, `{"do":"drag","x":1,"y":2}`)
	f := b.until(func(f seenFrame) bool { return f.bodies[0].Position.Sub(physics.V(1, 2)).Len() < 0.05 })
	if f.joints != 1 || !slices.Equal(b.misses, []uint32{7}) {
		t.Errorf("%d joints and misses %v, want one joint and [7]", f.joints, b.misses)
	}
	b.send(`{"do":"release"}`)
	b.until(func(f seenFrame) bool { return f.joints == 0 })
}

// counters let a test see a world without asking for frames.
type counters struct{ steps atomic.Int64 }

func (c *counters) scene(bodies int) Choice {
	return weightless("counted", func(sim *scene.Simulation) {
		for i := range bodies {
			sim.Add("", physics.BodyDef{Position: physics.V(float64(2*i), 0), Asleep: true}, physics.Box(1, 1))
		}
		sim.BeforeStep = func(int) error {
			c.steps.Add(1)
			return nil
		}
	})
}

func TestABrowserThatDoesNotReadCannotStallTheWorld(t *testing.T) {
	var c counters
	_, url := serve(t, Playlist{Choices: []Choice{c.scene(20_000)}})
	stuck := connect(t, url)
	// Frames of 320 kB soon fill the socket's buffers.
	eventually(t, "the world has run on", func() bool {
		stuck.send(`{"do":"ready"}`)
		return c.steps.Load() > 120
	})
	b := connect(t, url)
	first := b.next()
	if first.Step < 120 || len(b.shapes) != 20_000 {
		t.Errorf("a new tab starts at step %d with %d shapes", first.Step, len(b.shapes))
	}
	b.until(func(f seenFrame) bool { return f.Step > first.Step })
}

func TestWorkIsDoneOnlyForBrowsersThatWantIt(t *testing.T) {
	var c counters
	p, _, err := newPlayer(Playlist{Choices: []Choice{c.scene(1)}})
	must(t, err)
	defer p.exhibit.sim.Close()
	h, slow := p.hub, newClient()
	expect := func(when string, steps int64, frames int, each ...verb) {
		t.Helper()
		c.steps.Store(0)
		for range 5 {
			for _, do := range each {
				h.handle(slow, command{Do: do})
			}
			h.nextStep, h.nextFrame = time.Time{}, time.Time{}
			p.turn()
		}
		if _, timed := h.nextDuty(); c.steps.Load() != steps || len(slow.deliveries) != frames || h.frameWanted() || timed != (len(h.clients) > 0) {
			t.Errorf("%s: %d steps and %d frames queued, want %d and %d", when, c.steps.Load(), len(slow.deliveries), steps, frames)
		}
	}
	expect("with no browser", 0, 0)
	h.join(slow)
	expect("with one that asks for nothing", 5, 0)
	expect("with one that asks and does not take", 5, window, verbReady)
	for range window {
		(<-slow.deliveries).frame.release()
	}
	h.handle(slow, command{Do: verbPause})
	expect("paused", 0, 1, verbReady)
	h.handle(slow, command{Do: verbResume})
	h.leave(slow)
	expect("once it has left", 0, 1)
}

func TestPlayMeetsAFailedChangeAgain(t *testing.T) {
	_, url := serve(t, Playlist{Choices: []Choice{load(t, `{
		"bodies": [{"shapes": [{"circle": 1}]}], "joints": [{"type": "revolute", "name": "j", "b": 0}],
		"changes": [{"time": 0.05, "type": "limit", "joint": "j", "limit": {"min": 1, "max": 0}}]}`)}})
	b := connect(t, url)
	failed := b.until(isPaused)
	b.send(`{"do":"resume"}`, `{"do":"find"}`)
	b.until(func(f seenFrame) bool { return f.Found != nil })
	b.send(`{"do":"show"}`)
	if again := b.until(isPaused); failed.Fault == "" || again.Fault != failed.Fault || again.Step != failed.Step {
		t.Errorf("%q at step %d, and then %q at step %d", failed.Fault, failed.Step, again.Fault, again.Step)
	}
}

func TestTheStagesAddUpToTheWholeStep(t *testing.T) {
	choice := load(t, `{"bodies": [], "crowd": {"agents": [{"positions": [[1, 1]]}]}}`)
	p, _, err := newPlayer(Playlist{Choices: []Choice{choice}})
	must(t, err)
	defer p.exhibit.sim.Close()
	must(t, p.exhibit.sim.Step())
	s, f := newSession(p.exhibit), new(frame)
	s.noteStep(time.Hour)
	s.sample(f, s.present(), overlays{})
	total := 0.0
	for _, ms := range f.header.StageMs {
		total += ms
	}
	if stages := s.about.Stages; math.Abs(total-3.6e6) > 1e-3 || len(stages) != len(f.header.StageMs) || stages[len(stages)-1] != "steering" {
		t.Errorf("an hour was divided into %v as %v", stages, f.header.StageMs)
	}
}
