package viewer

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

func coloursSpeedsInView(t *testing.T, b browser) {
	viewer, url := serve(t, Playlist{Choices: []Choice{weightless("strays", func(sim *scene.Simulation) {
		for i := range 4 {
			sim.Add("", physics.BodyDef{Position: physics.V(0, float64(i)), Velocity: physics.V(float64(i+1), 0)}, physics.Circle(0.4))
		}
		sim.Add("", physics.BodyDef{Position: physics.V(0, -500), Velocity: physics.V(0, -300)}, physics.Circle(0.4))
	})}})
	viewer.hub.handle(nil, command{Do: verbPause})
	b.visit(url)
	for _, c := range [][2]string{{"speed", "Speed05 m/s"}, {"island", "share a colour"}, {"sleep", "awakeasleep"}, {"body", "made first"}} {
		b.press(c[0], "Play")
		b.awaitText("#legend", c[1])
	}
}

func (b browser) touch(kind input.DispatchTouchEventType, buttons ...string) {
	b.t.Helper()
	fingers := []*input.TouchPoint{}
	for i, button := range buttons {
		at := b.box(button).Center()
		fingers = append(fingers, &input.TouchPoint{X: at.X, Y: at.Y, ID: new(float64(i))})
	}
	_, err := chromedp.Call(b.ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: fingers})
	must(b.t, err)
}

func fitsNarrowWindowsAndTouch(t *testing.T, b browser) {
	defer b.do(chromedp.EmulateViewport(width, height))
	game := keyEcho()
	setup := game.Scene.Setup
	game.Scene.Setup = func(opts scene.Options) scene.Setup {
		s, populate := setup(opts), setup(opts).Populate
		s.Help, s.Populate = demo("pinball").Setup(opts).Help, func(sim *scene.Simulation) {
			populate(sim)
			sim.BeforeStep = func(int) error { return nil }
		}
		return s
	}
	_, url := serve(t, Playlist{Choices: []Choice{game}})
	b.visit(url)
	for _, wide := range []int64{700, 390} {
		b.do(chromedp.EmulateViewport(wide, 700, chromedp.EmulateTouch))
		b.await("pad.offsetHeight && stages.children.length && innerWidth === " + fmt.Sprint(wide))
		canvas := b.box("#world")
		for _, part := range []string{"#status", "#help", "#legend", "#pad", "#timeline", "#stages"} {
			if box := b.box(part); box.Size().Y == 0 || box.Max.X > float64(wide) || box.Grow(-0.5).Overlaps(canvas) {
				t.Errorf("at %d px, %s is at %v and the scene at %v", wide, part, box, canvas)
			}
		}
		if canvas.Size().Y < 250 || evaluate[bool](b, "document.documentElement.scrollWidth > innerWidth") {
			t.Errorf("at %d px the page is too wide, or the scene has only %v", wide, canvas.Size())
		}
	}
	b.touch(input.DispatchTouchEventTypeTouchStart, "[aria-label=Right]", "[data-key='16']")
	b.awaitText("#status", fmt.Sprint(scene.KeyRight|scene.KeyAction))
	b.touch(input.DispatchTouchEventTypeTouchEnd)
	b.awaitText("#status", "0")
}

// stallable is a connection whose writes can be held up, as if its server had hung.
type stallable struct {
	net.Conn
	stalled *atomic.Bool
}

func (s stallable) Write(data []byte) (int, error) {
	for s.stalled.Load() {
		time.Sleep(time.Millisecond)
	}
	return s.Conn.Write(data)
}

type stallingListener struct {
	net.Listener
	stalled *atomic.Bool
}

func (l stallingListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	return stallable{conn, l.stalled}, err
}

func saysThatTheServerHangs(t *testing.T, b browser) {
	viewer, _ := serve(t, Playlist{Choices: []Choice{drifter()}})
	var stalled atomic.Bool
	routes := http.NewServeMux()
	routes.Handle("/under/a/prefix/", viewer)
	server := httptest.NewUnstartedServer(routes)
	server.Listener = stallingListener{server.Listener, &stalled}
	server.Start()
	defer server.Close()
	defer stalled.Store(false)
	b.beforePages("setInterval = act => window.beat = act") // so that the test need not wait for the seconds to pass
	b.visit(server.URL + "/under/a/prefix/")
	b.awaitText("#counts", "real time")
	stalled.Store(true)
	b.await("beat(), fault.textContent.includes('does not answer')")
	if counts := b.text("#counts"); strings.Contains(counts, "real time") {
		t.Errorf("it still shows a pace: %s", counts)
	}
	stalled.Store(false)
	b.await("!fault.textContent")
}

func saysThatASceneIsTooLarge(t *testing.T, b browser) {
	var c counters
	_, url := serve(t, Playlist{Choices: []Choice{c.scene(1100), c.scene(900)}})
	b.beforePages(`{
		const gl = WebGL2RenderingContext.prototype, ask = gl.getParameter;
		gl.getParameter = function (name) { return name === this.MAX_TEXTURE_SIZE ? 2 : ask.call(this, name); };
	}`)
	b.visit(url)
	b.awaitText("#fault", "too many shapes")
	b.pick(1, "counted")
	b.await("!fault.textContent")
}
