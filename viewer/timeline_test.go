package viewer

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

// pausedAtStart serves a scene that waits at step 0.
func pausedAtStart(t *testing.T, list Playlist) (b *tab, url string) {
	viewer, url := serve(t, list)
	viewer.hub.handle(nil, command{Do: verbPause})
	b = connect(t, url)
	b.next()
	return b, url
}

func TestThePastLooksAsItDid(t *testing.T) {
	for name, text := range subjects {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b, _ := pausedAtStart(t, Playlist{Choices: []Choice{load(t, text)}})
			b.send(`{"do":"show","islands":true,"loads":true,"contacts":true}`)
			then := b.advance(0, 30)
			said := b.inspect("body 1").text()
			b.advance(30, 45)
			b.goTo(31, `{"do":"seek","step":31}`)
			again := b.goTo(30, `{"do":"back"}`)
			if !slices.Equal(again.bodies, then.bodies) || !slices.Equal(again.particles, then.particles) || again.summary != then.summary ||
				again.chains != then.chains || (again.contacts > 0) != (then.contacts > 0) || !reflect.DeepEqual(again.Regions, then.Regions) {
				t.Errorf("step 30 was\n%+v\nand is now\n%+v", then, again)
			}
			if again.Report.text() != said {
				t.Errorf("the inspector said\n%s\nand now says\n%s", said, again.Report.text())
			}
			if f := b.goTo(31, `{"do":"step"}`); !f.Rewound {
				t.Error("a step in the past left it")
			}
			b.send(`{"do":"resume"}`)
			b.until(func(f seenFrame) bool { return f.Step > 45 && !f.Rewound })
		})
	}
}

func TestASavedMomentOfASceneGoesOnWithTheSameBits(t *testing.T) {
	for _, choice := range []Choice{{Scene: demo("pinball")}, load(t, subjects["crowd"]), load(t, subjects["fluid"])} {
		b, url := pausedAtStart(t, Playlist{Choices: []Choice{choice}})
		b.advance(0, 20)
		saved, err := scene.Resume("saved", download(t, url+"/snapshot?step=12"), scene.Demos()...)
		must(t, err)
		resumed, straight := start(t, Choice{Scene: saved}), start(t, choice)
		if got, want := snapshotsOf(t, resumed, 8), snapshotsOf(t, straight, 20); !bytes.Equal(got[8], want[20]) || resumed.Steps() != 20 {
			t.Errorf("%s: the saved moment went on otherwise, to step %d", choice.Scene.Name, resumed.Steps())
		}
	}
}

func TestHitsBreaksAndHaltsAreMarked(t *testing.T) {
	b, _ := pausedAtStart(t, Playlist{Choices: []Choice{weightless("eventful", func(sim *scene.Simulation) {
		sim.Add("wall", physics.BodyDef{Kind: physics.Static}, physics.Box(1, 4).WithHitEvents())
		ball := sim.Add("ball", physics.BodyDef{Position: physics.V(1.2, 0), Velocity: physics.V(-10, 0)}, physics.Circle(0.5))
		load := sim.Add("load", physics.BodyDef{Position: physics.V(9, 9)}, physics.Circle(0.5))
		sim.AddJoint(physics.WeldJoint{B: load, Anchor: physics.V(9, 9), BreakForce: 10})
		sim.BeforeStep = func(taken int) error {
			switch taken {
			case 11:
				return sim.World.ApplyForce(load, physics.V(100, 0))
			case 17:
				return errors.Join(sim.World.Teleport(ball, physics.V(1e12, 0), 0), sim.World.SetMass(ball, geom.Mass{Mass: 1e-9, Inertia: 1}), sim.World.ApplyForce(ball, physics.V(1e12, 0)))
			}
			return nil
		}
	})}})
	marks := b.advance(0, 25).Timeline.Marks
	if len(marks) != 3 || marks[0][1] != int(hitIncident) || marks[1] != (mark{12, int(breakIncident)}) || marks[2] != (mark{18, int(haltIncident)}) {
		t.Fatalf("the marks are %v", marks)
	}
	for i, want := range slices.Backward([]string{"wall and ball met at 10 m/s", "load broke from the world under", "ball ran away"}) {
		requireLines(t, fmt.Sprint(b.goTo(marks[i][0], `{"do":"lastMark"}`).Incidents), want)
	}
	b.goTo(12, `{"do":"nextMark"}`)
}

func liveBytes() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// Bodies come and go, so that the parts of a snapshot change their lengths.
func TestTheTimelineKeepsToItsBudgetAndLosesNoByte(t *testing.T) {
	const budget, steps = 2 << 20, 400
	world, _ := lonelyBox(t)
	for i := range 1000 {
		_, err := world.Add(physics.BodyDef{Kind: physics.Static, Position: physics.V(float64(i), -5)}, physics.Box(1, 1+float64(i%7)))
		must(t, err)
	}
	var snapshots [][]byte
	for step := range steps {
		_, err := world.Add(physics.BodyDef{Position: physics.V(float64(step), 5), Velocity: physics.V(0, 1), Lifetime: 0.1 + math.Mod(float64(step), 7)/50}, physics.Circle(0.3))
		must(t, errors.Join(err, world.Step(0.01)))
		snapshots = append(snapshots, world.AppendSnapshot(nil))
	}
	before, past := liveBytes(), timeline{budget: budget}
	for step, snapshot := range snapshots {
		if past.add(moment{summary: summary{Step: step}}, snapshot); past.describe().Bytes > budget {
			t.Fatalf("step %d: %d bytes", step, past.describe().Bytes)
		}
	}
	if held := liveBytes() - before; held > budget+budget/20 {
		t.Errorf("it holds %d bytes of the heap", held)
	}
	for _, m := range past.moments {
		if !bytes.Equal(past.store.appendTo(nil, m.stored), snapshots[m.Step]) {
			t.Fatalf("step %d came back altered", m.Step)
		}
	}
	if kept, unshared := len(past.moments), budget/len(snapshots[steps-1]); kept < 4*unshared || kept == steps || past.newest().Step != steps-1 {
		t.Errorf("it kept %d moments, where whole snapshots would give %d", kept, unshared)
	}

	tiny := timeline{budget: len(snapshots[0]) / 2}
	if tiny.add(moment{}, snapshots[0]); !tiny.describe().Overflows || tiny.describe().Bytes > 0 {
		t.Errorf("a moment that is too large gave %+v", tiny.describe())
	}
}

func TestTheControlsWorkWithoutATimeline(t *testing.T) {
	for _, memory := range []int{-1, 100} {
		b, _ := pausedAtStart(t, Playlist{Choices: []Choice{drifter()}, Memory: memory})
		b.advance(0, 3)
		b.send(`{"do":"back"}`, `{"do":"seek"}`, `{"do":"lastMark"}`)
		if f := b.advance(3, 4); f.Rewound || f.Timeline.Moments > 0 || f.Timeline.Overflows != (memory > 0) {
			t.Errorf("with %d bytes: %+v", memory, f.header)
		}
	}
}

// A small budget makes the shown moment fall off the timeline now and then.
func TestAnySequenceOfCommandsShowsTrueMoments(t *testing.T) {
	p, _, err := newPlayer(Playlist{Choices: []Choice{drifter()}, Memory: 150 << 10})
	must(t, err)
	defer func() { p.exhibit.sim.Close() }()
	h, c, random := p.hub, newClient(), rand.New(rand.NewPCG(1, 2))
	h.join(c)
	verbs := []verb{verbPause, verbResume, verbResume, verbStep, verbBack, verbSeek, verbLastMark, verbNextMark, verbGrab, verbClick, verbFind, verbShow}
	rewound, dropped := 0, 0
	for range 3000 {
		if do := verbs[random.IntN(len(verbs))]; random.IntN(500) == 0 {
			h.handle(c, command{Do: verbReset})
		} else if random.IntN(3) == 0 {
			h.handle(c, command{Do: do, Step: random.IntN(p.exhibit.steps+9) - 4, Reach: 9, Text: "0"})
		}
		h.handle(c, command{Do: verbReady})
		h.nextStep, h.nextFrame = time.Now().Add(-time.Duration(random.IntN(20))*time.Millisecond), time.Time{}
		for p.turn(); len(c.deliveries) > 0; {
			f := (<-c.deliveries).frame
			head := &f.header
			if x := float64(f.bodies[0].X); math.Abs(x-float64(head.Step)/240) > 1e-5 || head.Fault != "" || head.Rewound != (head.Step < head.Timeline.Last) {
				t.Fatalf("the body is at %v under %+v", x, head)
			}
			rewound, dropped = rewound+num.OneIf(head.Rewound), max(dropped, head.Timeline.First)
			f.release()
		}
	}
	if rewound < 100 || dropped < 100 {
		t.Errorf("only %d frames were of the past, and %d moments dropped", rewound, dropped)
	}
}

func TestALargeWorldIsRecordedLessOften(t *testing.T) {
	world, _ := lonelyBox(t)
	batch := physics.Batch{Positions: make([]geom.Vec, 60_000)}
	must(t, world.AddBatch(physics.BodyDef{Disabled: true}, physics.Circle(1), &batch))
	s := newSession(&exhibit{subject: subject{world: world}})
	s.record()
	stride := strideFor(len(s.snapshot))
	for s.steps < 2*stride+1 {
		s.steps++
		s.noteStep(0)
	}
	if past := &s.timeline; stride < 2 || len(past.moments) != 3 || past.at(stride+1).Step != stride || past.after(stride).Step != 2*stride {
		t.Errorf("snapshots of %d bytes gave %+v", len(s.snapshot), past.describe())
	}
}
