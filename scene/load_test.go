package scene

import (
	"bytes"
	"fmt"
	"maps"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/jostle/jostle/physics"
)

func fixture(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name + "-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func load(t *testing.T, text string) Scene {
	t.Helper()
	s, err := Load("test.json", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func bodiesNamed(sim *Simulation, name string) (states []physics.State) {
	for body := range sim.World.Bodies() {
		if state, _ := sim.World.State(body); sim.Name(body) == name {
			states = append(states, state)
		}
	}
	return states
}

// course returns all that can be seen of a file's first steps.
func course(text string, steps int) (seen []string, err error) {
	s, err := Load("test.json", strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	sim, err := s.Start(Options{Workers: 1})
	if err != nil {
		return nil, err
	}
	defer sim.Close()
	labels := fmt.Sprint(s.About, s.Steps, s.Warmup, sim.Setup.View, sim.Setup.YDown, sim.Setup.Watch, sim.Setup.Help, slices.Sorted(maps.Values(sim.names)))
	if sim.Status != nil {
		labels += sim.Status()
	}
	for step := 0; step <= steps && err == nil; step++ {
		seen = append(seen, labels+string(sim.appendSnapshot(nil)))
		err = sim.Step()
	}
	return seen, err
}

func TestVersion1MeansWhatTheSameCallsDo(t *testing.T) {
	got := start(t, load(t, fixture(t, "pendulum")), Options{})
	want := start(t, Scene{Setup: func(Options) Setup {
		config := physics.Config{Gravity: physics.V(0, -10), Substeps: 4, RestitutionThreshold: physics.Some(1)}
		return Setup{Config: config, Dt: 0.0125, Populate: func(sim *Simulation) {
			ground := sim.Add("ground", physics.BodyDef{Kind: physics.Static, Position: physics.V(0, -1)}, physics.Box(200, 2))
			ball := sim.Add("ball", physics.BodyDef{Position: physics.V(0, 5), Velocity: physics.V(1, 0)}, physics.Circle(0.5))
			sim.Add("", physics.BodyDef{Kind: physics.Static},
				physics.Segment(physics.V(-5, 3), physics.V(-1, 2)), physics.Polygon(physics.V(4, 0), physics.V(6, 0), physics.V(6, 1)))
			sim.AddJoint(physics.RevoluteJoint{A: ground, B: ball, Anchor: physics.V(0, 8)})
		}}
	}}, Options{})
	advance(t, got, 100)
	advance(t, want, 100)
	if !bytes.Equal(got.appendSnapshot(nil), want.appendSnapshot(nil)) {
		t.Error("the file and the calls give different worlds")
	}
}

func TestDefaultsAreTheEngines(t *testing.T) {
	got := start(t, load(t, `{"bodies": [{"shapes": [{"circle": 1}]}]}`), Options{})
	want := start(t, sceneOf(func(sim *Simulation) { sim.Add("", physics.BodyDef{}, physics.Circle(1)) }), Options{})
	if got.Setup.Dt != 1.0/60 || !bytes.Equal(got.appendSnapshot(nil), want.appendSnapshot(nil)) {
		t.Error("a file with no settings differs from a world with none")
	}
}

func TestFilesAreReadHoweverTheyWereSaved(t *testing.T) {
	text := strings.Replace(fixture(t, "pendulum"), "ball", "bälle", 2)
	want, err := course(text, 4)
	if err != nil {
		t.Fatal(err)
	}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	for name, variant := range map[string]string{
		"byte-order mark":        "\ufeff" + text,
		"UTF-16":                 utf16,
		"a Windows-1252 comment": "// Caf\xe9\xa0\x96 \xfc\n" + text,
		"escapes":                strings.Replace(text, "{", `{"$schema": "\/\\\"\ud83d\ude00`+strings.Repeat("[", 40)+`",`, 1),
		"CRLF":                   strings.ReplaceAll(text, "\n", "\r\n"),
		"comments":               `/* a "quote [[[ */ ` + strings.ReplaceAll(text, "\n", " // {\"\n") + "// no line end",
		"trailing commas":        strings.NewReplacer("]", ",]", "}", ",}").Replace(text),
		"other numbers":          strings.NewReplacer(`"substeps": 4`, `"substeps": 4.0`, "200", "2E2").Replace(text),
	} {
		if got, err := course(variant, 4); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: the run differs, with error %v", name, err)
		}
	}
}

func TestChangesComeOnTime(t *testing.T) {
	// In floating point 0.07 / 0.01 is a little over 7.
	sim := start(t, load(t, `{"dt": 0.01, "sleep": false,
		"bodies": [{"name": "a", "mass": 1, "shapes": [{"circle": 1}]}, {"name": "b", "position": [0, 9], "shapes": [{"circle": 1}]}],
		"changes": [
			{"type": "impulse", "time": 0.07, "every": 0.025, "body": "a", "impulse": [1, 0]},
			{"type": "remove", "time": 0, "body": "b"},
			{"type": "velocity", "time": 0.01, "body": "b", "spin": 1},
			{"type": "impulse", "time": 0, "every": 1e-300, "body": "a", "impulse": [0, 1]}]}`), Options{})
	var kicked []int
	for speed := 0.0; sim.Steps() < 18; {
		advance(t, sim, 1)
		if now := bodiesNamed(sim, "a")[0].Velocity.X; now != speed {
			kicked, speed = append(kicked, sim.Steps()-1), now
		}
	}
	if want := []int{7, 10, 12, 15, 17}; !slices.Equal(kicked, want) {
		t.Errorf("kicked after steps %v, want %v", kicked, want)
	}
	if got := bodiesNamed(sim, "a")[0].Velocity.Y; got != 18 || len(bodiesNamed(sim, "b")) != 0 {
		t.Errorf("%v kicks in 18 steps, and b is %v; want one a step, and b gone", got, bodiesNamed(sim, "b"))
	}
}

func TestATeleportCanTakeAJointedSetAlong(t *testing.T) {
	sim := start(t, load(t, fixture(t, "jointed")), Options{})
	advance(t, sim, 1)
	if got := bodiesNamed(sim, "tool")[0].Position; got.Sub(physics.V(42, 0)).Len() > 1e-9 {
		t.Errorf("the tool is at %v, want (42, 0)", got)
	}
}

func TestTilesReadAsTheyAreSeen(t *testing.T) {
	for _, c := range []struct {
		yDown bool
		tower physics.Vec
	}{{false, physics.V(1, 3)}, {true, physics.V(1, 1)}} {
		sim := start(t, load(t, fmt.Sprintf(`{"view": {"y_down": %v},
			"bodies": [{"kind": "static", "shapes": [{"tiles": ["█", ".█"], "tile_size": 2}]}]}`, c.yDown)), Options{})
		solid := func(p physics.Vec) bool { return len(slices.Collect(sim.World.ShapesAt(p, physics.Filter{}))) > 0 }
		if beside := physics.V(3, c.tower.Y); !solid(c.tower) || solid(beside) || !solid(physics.V(3, 4-c.tower.Y)) {
			t.Errorf("y_down %v: the tiles are misplaced", c.yDown)
		}
	}
}

func TestABuildingEmptiesOnceItsDoorOpens(t *testing.T) {
	const plan = "GEOMETRYCOLLECTION (GEOMETRYCOLLECTION (POLYGON ((0 0, 6 0, 6 2, 0 2, 0 0))), " +
		"GEOMETRYCOLLECTION (POLYGON ((5 0, 6 0, 6 2, 5 2, 5 0))), GEOMETRYCOLLECTION (POLYGON ((0 0, 2 0, 2 2, 0 2, 0 0))))"
	sim := start(t, load(t, `{"dt": 0.05, "bodies": [], "changes": [{"type": "open", "time": 6, "door": "d"}], "crowd": {"area": "`+plan+`",
		"agents": [{"count": 2}], "doors": [{"name": "d", "area": [[3, -1], [3.2, 3]], "shut": true}]}}`), Options{Bodies: 6})
	if advance(t, sim, 120); sim.Crowd.Len() != 6 {
		t.Fatalf("behind the shut door: %s", sim.Status())
	}
	if advance(t, sim, 200); !strings.HasPrefix(sim.Status(), "0 walking, 6 out after") {
		t.Errorf("10 s after it opened: %s", sim.Status())
	}
}

func TestFillsKeepApartAndInside(t *testing.T) {
	const ring = `"POLYGON ((0 0, 20 1, 19 20, 10 14, 1 18, 0 0), (5 5, 12 6, 8 10, 5 5))"`
	inside, _ := ParseArea(strings.Trim(ring, `"`))
	for _, keys := range []string{
		`"count": 120, "gap": 0.2, "jitter": true`,
		`"count": 120, "pattern": "hex", "gap": 0.3, "jitter": true, "size_spread": 0.1`,
		`"count": 30, "pattern": "scatter"`,
		`"count": 170, "pattern": "scatter", "gap": 0.05, "jitter": true`,
		`"count": 600, "pattern": "hex", "shrink": true`,
		`"count": 600, "pattern": "scatter", "shrink": true`,
	} {
		s := load(t, `{"bodies": [], "fills": [{"area": `+ring+`, "body": {"shapes": [{"circle": 0.5}]}, `+keys+`}]}`)
		var discs physics.Batch
		start(t, s, Options{}).World.ReadAll(&discs, physics.Positions|physics.Radii)
		if len(discs.Bodies) != s.Bodies {
			t.Errorf("%s: made %d bodies", keys, len(discs.Bodies))
		}
		for i, p := range discs.Positions {
			for k := range 16 {
				if rim := physics.V(math.Cos(float64(k)), math.Sin(float64(k))); !inside.Contains(p.AddScaled(rim, 0.999*discs.Radii[i])) {
					t.Fatalf("%s: the disc at %v sticks out", keys, p)
				}
			}
			for j, q := range discs.Positions[:i] {
				if p.Sub(q).Len() < discs.Radii[i]+discs.Radii[j]-1e-9 {
					t.Fatalf("%s: the discs at %v and %v overlap", keys, p, q)
				}
			}
		}
	}
}

func TestOptionsScaleAndSeedFills(t *testing.T) {
	s := load(t, `{"seed": 5, "bodies": [{"position": [-9, 0], "shapes": [{"circle": 1}]}], "fills": [
		{"area": [[0, 0], [1, 1]], "count": 10, "body": {"name": "a", "shapes": [{"box": [0.1, 0.1]}]}},
		{"area": [[9, 9], [2, 2]], "count": 20, "pattern": "scatter", "body": {"name": "b", "shapes": [{"circle": 0.1}]}},
		{"area": [[0, 2], [1, 9]], "count": 3, "body": {"name": "peg", "kind": "static", "shapes": [{"circle": 0.1}]}}]}`)
	sim := start(t, s, Options{Bodies: 301}) // Which fills the first area exactly.
	if a, b, pegs := len(bodiesNamed(sim, "a")), len(bodiesNamed(sim, "b")), len(bodiesNamed(sim, "peg")); s.Bodies != 31 || a != 100 || b != 200 || pegs != 3 {
		t.Errorf("%d bodies by default, and then %d, %d and %d; want 31, 100, 200 and 3", s.Bodies, a, b, pegs)
	}
	hash := func(seed uint64) uint64 { return start(t, s, Options{Seed: seed}).World.Hash() }
	if hash(0) != hash(5) || hash(5) == hash(6) {
		t.Error("the file's seed must be the default, and another must change the fill")
	}
	if _, err := s.Start(Options{Bodies: 3_000_000}); err == nil || !strings.Contains(err.Error(), "the limit is 2000000") {
		t.Errorf("3,000,000 bodies give %v", err)
	}
}
