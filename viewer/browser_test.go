package viewer

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

// browser is a headless Chromium with the viewer open.
type browser struct {
	t   *testing.T
	ctx context.Context
}

func findBrowser(t *testing.T) string {
	required := os.Getenv("JOSTLE_REQUIRE_BROWSER") != ""
	if testing.Short() && !required {
		t.Skip("the browser test is not short")
	}
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if required {
		t.Fatal("JOSTLE_REQUIRE_BROWSER is set, and there is no chromium on PATH")
	}
	t.Skip("no chromium on PATH: the page was not tested")
	return ""
}

func openBrowser(t *testing.T, path, url string) browser {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(t.Context()), 4*deadline)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("use-angle", "swiftshader"), chromedp.Flag("enable-unsafe-swiftshader", true), // WebGL with no GPU
	)...)
	t.Cleanup(cancel) // which kills the browser and waits for it
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	b := browser{t, ctx}
	b.do(chromedp.EmulateViewport(780, 460), chromedp.Navigate(url))
	return b
}

func (b browser) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	must(b.t, chromedp.Do(b.ctx, actions...))
}

func evaluate[T any](b browser, script string) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	must(b.t, err)
	return value
}

func (b browser) text(selector string) string {
	return evaluate[string](b, fmt.Sprintf("document.querySelector(%q)?.textContent ?? ''", selector))
}

// press clicks a button, and waits until the pause button has a label.
func (b browser) press(id, label string) {
	b.t.Helper()
	evaluate[bool](b, fmt.Sprintf("document.getElementById(%q).click(), true", id))
	eventually(b.t, "the button says "+label, func() bool { return b.text("#pause") == label })
}

func (b browser) pick(choice int, name string) {
	b.t.Helper()
	evaluate[bool](b, fmt.Sprintf("scene.selectedIndex = %d, scene.dispatchEvent(new Event('change'))", choice))
	eventually(b.t, "the scene is "+name, func() bool { return strings.HasPrefix(b.text("title"), name) })
}

func (b browser) step() int {
	step, _ := strconv.Atoi(strings.ReplaceAll(b.text("#counts dd:nth-of-type(5)"), ",", "")) // 0 before the first frame
	return step
}

func (b browser) key(kind input.DispatchKeyEventType, code string) {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kind, Key: code, Code: code})
	must(b.t, err)
}

func (b browser) drag(from, to geom.Vec) (release func()) {
	b.t.Helper()
	b.do(chromedp.MouseEvent(chromedp.MousePressed, from.X, from.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent(chromedp.MouseMoved, to.X, to.Y, chromedp.ButtonLeft))
	return func() { b.do(chromedp.MouseEvent(chromedp.MouseReleased, to.X, to.Y, chromedp.ButtonLeft)) }
}

// blot is the vivid pixels of the canvas, which are those of dynamic bodies.
type blot struct {
	bounds image.Rectangle
	middle geom.Vec
	pixels int
}

// look takes a screenshot of what the page has last been sent, and finds the blot in the canvas's lower
// left share, or in all of it.
func (b browser) look(share float64) (found blot) {
	b.t.Helper()
	box := evaluate[[4]float64](b, `new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame)).then(() => {
		const r = world.getBoundingClientRect();
		return [r.left, r.bottom, r.width, r.height];
	})`)
	shot, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
	must(b.t, err)
	picture, err := png.Decode(bytes.NewReader(shot))
	must(b.t, err)
	for y := int(box[1] - share*box[3]); y < int(box[1]); y++ {
		for x := int(box[0]); x < int(box[0]+share*box[2]); x++ {
			red, green, blue, _ := picture.At(x, y).RGBA()
			if high := max(red, green, blue); high > 0xa000 && high-min(red, green, blue) > 0x4800 {
				found.bounds, found.pixels = found.bounds.Union(image.Rect(x, y, x+1, y+1)), found.pixels+1
				found.middle = found.middle.Add(physics.V(float64(x)+0.5, float64(y)+0.5))
			}
		}
	}
	found.middle = found.middle.Scale(1 / float64(max(found.pixels, 1)))
	return found
}

func TestBrowser(t *testing.T) {
	path := findBrowser(t)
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
	demos := scene.Demos()
	pinball := demos[slices.IndexFunc(demos, func(s scene.Scene) bool { return s.Name == "pinball" })]
	var flipper atomic.Int64 // the left one's angle, in degrees
	_, url := serve(t, Config{idleTimeout: deadline, Choices: []Choice{
		lone(markup, physics.BodyDef{Position: physics.V(5, 5), Velocity: physics.V(3, 1.1)}, physics.Circle(1.5)),
		lone("box", physics.BodyDef{Position: physics.V(3.2, 3.2), FixedRotation: true}, physics.Box(4, 2)),
		{Scene: spyOn(pinball, "left flipper", &flipper)},
		withRegions(),
		slab(t),
	}})
	b := openBrowser(t, path, url)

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
	b.press("pause", "Pause")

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
	eventually(t, "the regions are drawn", func() bool { return evaluate[int](b, "regions.children.length") == 5 })
	sink := evaluate[[3]float64](b, `(r => [r.x - world.clientWidth / 2, r.y + r.height - world.clientHeight / 2, r.width - 2 * r.height])(
		regions.querySelector('.sink').getBBox())`)
	if max(math.Abs(sink[0]), math.Abs(sink[1]), math.Abs(sink[2])) > 0.5 {
		t.Errorf("the sink's left, bottom and width are off by %v pixels", sink)
	}

	// A liquid has no gaps between its particles.
	b.pick(4, "slab")
	eventually(t, "the particles are counted", func() bool { return b.text("#counts dd:last-of-type") == "512" })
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
