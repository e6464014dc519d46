package viewer

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"math"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/inspect"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

// deadline is for what should happen at once, on a machine that may be very busy.
const deadline = 2 * time.Minute

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for end := time.Now().Add(deadline); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(end) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// weightless is a scene without gravity, whose origin is the world's.
func weightless(name string, populate func(*scene.Simulation)) Choice {
	return Choice{Options: scene.Options{Workers: 1}, Scene: scene.Scene{Name: name, Setup: func(scene.Options) scene.Setup {
		return scene.Setup{Dt: 1.0 / 240, View: geom.AABB{}.Grow(5), Populate: populate}
	}}}
}

// drifter has one disc that moves along x at 1 m/s.
func drifter() Choice {
	return weightless("drifter", func(sim *scene.Simulation) {
		sim.Add("", physics.BodyDef{Velocity: physics.V(1, 0)}, physics.Circle(0.5))
	})
}

func serve(t testing.TB, config Config) (*Server, string) {
	t.Helper()
	viewer, err := New(config)
	must(t, err)
	server := httptest.NewServer(viewer)
	t.Cleanup(func() {
		viewer.Close()
		server.Close()
	})
	return viewer, server.URL
}

// tab does what the page does, without drawing.
type tab struct {
	t    testing.TB
	ctx  context.Context
	conn *websocket.Conn

	about  sceneInfo
	shapes map[int]seenShape // by index
	pages  int               // received
	misses []uint32
}

type seenShape struct {
	flags, body uint32
	radius      float64
	points      []geom.Vec
}

type seenBody struct {
	geom.Pose
	activity inspect.Activity
	speed    float64
	island   uint8
}

type seenFrame struct {
	header
	bodies           []seenBody
	particles        []particleSample
	joints, contacts int
	chains           int
}

func connect(t testing.TB, url string) *tab {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), deadline)
	t.Cleanup(cancel)
	conn, _, err := websocket.Dial(ctx, url+"/stream", nil)
	must(t, err)
	conn.SetReadLimit(-1)
	t.Cleanup(func() { _ = conn.CloseNow() })
	return &tab{t: t, ctx: ctx, conn: conn}
}

func (b *tab) send(messages ...string) {
	b.t.Helper()
	for _, m := range messages {
		must(b.t, b.conn.Write(b.ctx, websocket.MessageText, []byte(m)))
	}
}

// until takes frames until one satisfies a condition.
func (b *tab) until(holds func(seenFrame) bool) seenFrame {
	b.t.Helper()
	for {
		if f := b.next(); holds(f) {
			return f
		}
	}
}

func (b *tab) next() seenFrame {
	b.t.Helper()
	b.send(`{"do":"ready"}`)
	for {
		kind, message, err := b.conn.Read(b.ctx)
		must(b.t, err)
		in := words(message)
		switch {
		case kind == websocket.MessageText:
			var text struct {
				sceneInfo
				Missed *uint32
			}
			if must(b.t, json.Unmarshal(message, &text)); text.Missed != nil {
				b.misses = append(b.misses, *text.Missed)
			} else {
				b.about, b.shapes = text.sceneInfo, map[int]seenShape{}
			}
		case in.word() == pagesMessage:
			b.pages += in.readPages(b.shapes)
		default:
			return in.readFrame(b.t)
		}
	}
}

type words []byte

func (w *words) word() uint32 {
	word := binary.LittleEndian.Uint32(*w)
	*w = (*w)[4:]
	return word
}

func (w *words) float() float64 { return float64(math.Float32frombits(w.word())) }

func (w *words) readPages(shapes map[int]seenShape) (pages int) {
	for ; len(*w) > 0; pages++ {
		first := pageSize * int(w.word())
		for i := first; i < first+pageSize; i++ {
			delete(shapes, i)
			if head := w.word(); head != 0 {
				s := seenShape{flags: head &^ 0xffff, body: w.word(), radius: w.float()}
				for range head & 0xffff {
					s.points = append(s.points, physics.V(w.float(), w.float()))
				}
				shapes[i] = s
			}
		}
	}
	return pages
}

func (w *words) readFrame(t testing.TB) seenFrame {
	f := seenFrame{bodies: make([]seenBody, w.word()), joints: int(w.word()), contacts: int(w.word()), chains: int(w.word())}
	f.particles = make([]particleSample, w.word())
	for i := range f.bodies {
		position, tan, look := physics.V(w.float(), w.float()), w.float(), w.word()
		angle := 2 * math.Atan(tan)
		if look&mirroredFlag != 0 {
			angle = math.Pi - angle
		}
		f.bodies[i] = seenBody{
			geom.Pose{Position: position, Rotation: geom.Rotation(angle)}, inspect.Activity(look & 7),
			math.Sqrt(float64(math.Float32frombits(look &^ 0xffff))), uint8(look >> 8),
		}
	}
	*w = (*w)[32*f.joints+16*f.contacts+32*f.chains:]
	for i := range f.particles {
		f.particles[i] = particleSample{float32(w.float()), float32(w.float()), float32(w.float()), float32(w.float())}
	}
	must(t, json.Unmarshal(*w, &f.header))
	return f
}

// place returns where the page would draw a point of a shape, from the scene's origin.
func (f seenFrame) place(s seenShape, point int) geom.Vec {
	if s.flags&placedFlag != 0 {
		return s.points[point]
	}
	return f.bodies[s.body].Apply(s.points[point])
}
