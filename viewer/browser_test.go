package viewer

import (
	"math"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

// TestBrowser shares one browser among its parts, since starting it takes longer than most of them.
func TestBrowser(t *testing.T) {
	b := openBrowser(t)
	for _, part := range []struct {
		name string
		run  func(*testing.T, browser)
	}{
		{"scenes", drawsAndPlaysScenes}, {"program", debugsAnotherProgram}, {"reload", reloadsASavedFile}, {"speeds", coloursSpeedsInView},
		{"narrow", fitsNarrowWindowsAndTouch}, {"hung", saysThatTheServerHangs}, {"textures", saysThatASceneIsTooLarge},
	} {
		t.Run(part.name, func(t *testing.T) { part.run(t, browser{t, b.ctx}) })
	}
}

func demo(name string) scene.Scene {
	demos := scene.Demos()
	return demos[slices.IndexFunc(demos, func(s scene.Scene) bool { return s.Name == name })]
}

func drawsAndPlaysScenes(t *testing.T, b browser) {
	const markup = "<img src=x><b>bold</b>"
	site := physics.V(500_000, 5_000_000) // where single precision has steps of half a metre
	lone := func(name string, def physics.BodyDef, shape physics.ShapeDef) Choice {
		def.Position = def.Position.Add(site)
		room := physics.Walled(site, site.Add(physics.V(10, 10)))
		room.Restitution = 1
		return Choice{Scene: scene.Scene{Name: name, About: markup, Setup: func(scene.Options) scene.Setup {
			return scene.Setup{Config: physics.Config{Bounds: room}, Populate: func(sim *scene.Simulation) { sim.Add("", def, shape) }}
		}}}
	}
	var flipper atomic.Int64 // the left one's angle, in degrees
	_, url := serve(t, Playlist{Choices: []Choice{
		lone(markup, physics.BodyDef{Position: physics.V(5, 5), Velocity: physics.V(3, 1.1)}, physics.Circle(1.5)),
		lone("box", physics.BodyDef{Position: physics.V(3.2, 3.2), FixedRotation: true}, physics.Box(4, 2)),
		{Scene: spyOn(demo("pinball"), "left flipper", &flipper)},
		withRegions(),
		slab(t),
	}})
	b.visit(url)

	// A disc is drawn, and moves.
	eventually(t, "the world runs", func() bool { return b.step() > 0 || b.text("#fault") != "" })
	if fault := b.text("#fault"); fault != "" {
		t.Fatal(fault)
	}
	disc := b.look(1)
	size := disc.bounds.Size()
	if fill := float64(disc.pixels) / float64(size.X*size.Y); size.X < 50 || math.Abs(float64(size.X-size.Y)) > 2 || math.Abs(fill-math.Pi/4) > 0.04 {
		t.Fatalf("the disc is drawn as %+v", disc)
	}
	eventually(t, "the disc moves", func() bool { return b.look(1).middle.Sub(disc.middle).Len() > 10 })
	if b.text("#about") != markup || b.text("option") != markup || evaluate[bool](b, "!!document.querySelector('img[src=x]')") {
		t.Error("a name was not kept as text")
	}

	// Pause holds it, and a step moves it.
	b.press("pause", "Play")
	held, step := b.look(1), b.step()
	for range 3 {
		if now := b.look(1); now != held || b.step() != step {
			t.Fatalf("while paused, the disc went from %+v to %+v", held, now)
		}
	}
	b.press("step", "Play")
	eventually(t, "a step is taken", func() bool { return b.step() == step+1 })
	if b.look(1) == held {
		t.Error("a step did not move the disc")
	}
	b.press("back", "Play")
	b.awaitText("#era", "1 step ago")
	b.press("step", "Play")
	b.await("!era.textContent")

	// The picker keeps the focus when Escape closes it, but not the keys.
	for _, key := range []string{kb.ArrowDown, "p"} {
		evaluate[bool](b, "scene.focus(), true")
		b.do(chromedp.KeyEvent(key))
	}
	b.awaitText("#pause", "Pause")
	if picked := evaluate[int](b, "scene.selectedIndex"); picked != 0 || b.step() <= step {
		t.Fatalf("keys picked scene %d", picked)
	}

	// A drag moves a box, and one on the background pans.
	b.pick(1, "box")
	box := b.look(1)
	if size := box.bounds.Size(); math.Abs(float64(size.X-2*size.Y)) > 3 || float64(box.pixels) < 0.95*float64(size.X*size.Y) || size.Y < 30 {
		t.Fatalf("the box is drawn as %+v", box)
	}
	target := box.middle.Add(physics.V(60, -90))
	release := b.drag(box.middle, target)
	eventually(t, "the box is at the pointer", func() bool { return b.look(1).middle.Sub(target).Len() < 2 })
	release()
	b.press("reset", "Pause")
	eventually(t, "the box is back", func() bool { return b.look(1) == box })
	empty := box.middle.Add(physics.V(0, -120))
	release = b.drag(empty, empty.Add(physics.V(40, 0)))
	eventually(t, "the view has panned", func() bool { return b.look(1).middle.Sub(box.middle.Add(physics.V(40, 0))).Len() < 1 })
	release()

	// A key raises a flipper. The table plays itself until any key is pressed.
	b.pick(2, "pinball")
	b.key(input.DispatchKeyEventTypeKeyDown, "ArrowUp")
	b.key(input.DispatchKeyEventTypeKeyUp, "ArrowUp")
	step = b.step()
	eventually(t, "the flipper is down", func() bool { return b.step() > step+60 && flipper.Load() < -20 })
	down := b.look(0.48)
	b.key(input.DispatchKeyEventTypeKeyDown, "ArrowLeft")
	eventually(t, "the flipper is up", func() bool { return flipper.Load() > 20 && b.look(0.48).middle.Y < down.middle.Y-2 })
	b.key(input.DispatchKeyEventTypeKeyUp, "ArrowLeft")
	eventually(t, "the flipper is down again", func() bool { return flipper.Load() < -20 })

	// The sink is twice as wide as it is high, and has its lower left corner in the middle of the view.
	b.pick(3, "regions")
	eventually(t, "the regions are drawn", func() bool { return evaluate[int](b, "regions.firstChild.children.length") == 5 })
	b.look(1) // which waits for the page to settle
	sink := evaluate[[3]float64](b, `(r => [r.x - world.clientWidth / 2, r.y + r.height - world.clientHeight / 2, r.width - 2 * r.height])(
		regions.querySelector('path.sink').getBBox())`)
	if max(math.Abs(sink[0]), math.Abs(sink[1]), math.Abs(sink[2])) > 0.5 {
		t.Errorf("the sink's left, bottom and width are off by %v pixels", sink)
	}

	// A liquid has no gaps between its particles.
	b.pick(4, "slab")
	eventually(t, "the particles are counted", func() bool { return b.row("#counts", "Particles") == "512" })
	liquid := b.look(1)
	if size := liquid.bounds.Size(); size.Y < 100 || math.Abs(float64(size.X)/float64(size.Y)-2) > 0.1 || float64(liquid.pixels) < 0.96*float64(size.X*size.Y) {
		t.Errorf("the slab is drawn as %+v", liquid)
	}
}

// spyOn returns a scene that reports a named body's angle in degrees.
func spyOn(s scene.Scene, name string, angle *atomic.Int64) scene.Scene {
	describe := s.Setup
	s.Setup = func(opts scene.Options) scene.Setup {
		setup := describe(opts)
		populate := setup.Populate
		setup.Populate = func(sim *scene.Simulation) {
			populate(sim)
			drive := sim.BeforeStep
			sim.BeforeStep = func(taken int) error {
				for body := range sim.World.Bodies() {
					if state, _ := sim.World.State(body); sim.Name(body) == name {
						angle.Store(int64(state.Angle() * 180 / math.Pi))
					}
				}
				return drive(taken)
			}
		}
		return setup
	}
	return s
}
