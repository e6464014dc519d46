package viewer

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/http/httptest"
	"strings"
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

func serve(t testing.TB, list Playlist) (*Viewer, string) {
	t.Helper()
	viewer, err := Play(list)
	must(t, err)
	return viewer, listen(t, viewer)
}

func listen(t testing.TB, viewer *Viewer) (url string) {
	viewer.patience = deadline
	server := httptest.NewServer(viewer)
	t.Cleanup(func() {
		viewer.Close()
		server.Close()
	})
	return server.URL
}

// load makes a choice from the text of a scene file.
func load(t testing.TB, text string) Choice {
	t.Helper()
	s, err := scene.Load("test.json", strings.NewReader(text))
	must(t, err)
	return Choice{Scene: s, Options: scene.Options{Workers: 1}}
}

func download(t testing.TB, url string) []byte {
	t.Helper()
	response, err := http.Get(url)
	must(t, err)
	defer func() { must(t, response.Body.Close()) }()
	content, err := io.ReadAll(response.Body)
	if must(t, err); response.StatusCode != http.StatusOK {
		t.Fatalf("%s: %s, %s", url, response.Status, content)
	}
	return content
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
	idle   int

	heard func(bytes int) // is told of each message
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
	notes
	bodies           []seenBody
	particles        []particleSample
	joints, contacts int
	chains           int
}

func connect(t testing.TB, url string) *tab {
	t.Helper()
	return dial(t, url, nil)
}

func dial(t testing.TB, url string, opts *websocket.DialOptions) *tab {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), deadline)
	t.Cleanup(cancel)
	conn, _, err := websocket.Dial(ctx, url+"/stream", opts)
	must(t, err)
	conn.SetReadLimit(-1)
	t.Cleanup(func() { _ = conn.CloseNow() })
	return &tab{t: t, ctx: ctx, conn: conn, heard: func(int) {}}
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
	var told notes
	var long words
	length := 0
	for {
		kind, data, err := b.conn.Read(b.ctx)
		must(b.t, err)
		b.heard(len(data))
		if kind == websocket.MessageText {
			m := message{Notes: &told}
			if must(b.t, json.Unmarshal(data, &m)); m.About != nil {
				b.about, b.shapes = *m.About, map[int]seenShape{}
			}
			if length = max(length, m.Long); m.Idle != nil {
				b.idle = *m.Idle
			}
			continue
		}
		if long = append(long, data...); len(long) < length {
			continue
		}
		if in := long; in.word() == pagesMessage {
			b.pages += in.readPages(b.shapes)
		} else {
			f := in.readFrame(b.t)
			if f.notes = told; told.Missed != 0 {
				b.misses = append(b.misses, told.Missed)
			}
			return f
		}
		long, length = nil, 0
	}
}

// goTo sends a command, and returns the paused frame of the step that it should lead to.
func (b *tab) goTo(step int, command string) seenFrame {
	b.t.Helper()
	b.send(command)
	return b.until(func(f seenFrame) bool { return f.Paused && f.Step == step })
}

// advance takes single steps in a paused world, up to a given one.
func (b *tab) advance(from, to int) seenFrame {
	b.t.Helper()
	for range to - from - 1 {
		b.send(`{"do":"step"}`)
	}
	return b.goTo(to, `{"do":"step"}`)
}

// inspect finds something by name or number, and selects it.
func (b *tab) inspect(text string) *report {
	b.t.Helper()
	b.send(fmt.Sprintf(`{"do":"find","text":%q}`, text))
	found := b.until(func(f seenFrame) bool { return f.Found != nil }).Found
	if len(found.Rows) == 0 {
		b.t.Fatalf("%q was not found", text)
	}
	wanted := found.Rows[0].Link
	handle, _ := wanted.MarshalText()
	b.send(fmt.Sprintf(`{"do":"select","thing":%q}`, handle))
	return b.until(func(f seenFrame) bool { return f.Report != nil && f.Report.Thing == wanted }).Report
}

// text has a line for each row, such as "Body / Mass: 2 kg".
func (r *report) text() (text string) {
	for _, s := range r.Sections {
		for _, row := range s.Rows {
			text += fmt.Sprintf("%s / %s: %s\n", s.Title, row.Label, row.Value)
		}
	}
	return text
}

func requireLines(t testing.TB, text string, wanted ...string) {
	t.Helper()
	for _, line := range wanted {
		if !strings.Contains(text, line) {
			t.Errorf("%q is not in\n%s", line, text)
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
