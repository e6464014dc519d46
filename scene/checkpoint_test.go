package scene

import (
	"bytes"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/jostle/jostle/internal/wire/wiretest"
	"github.com/jostle/jostle/physics"
)

func checkpointOf(t testing.TB, sim *Simulation) []byte {
	t.Helper()
	data, err := sim.AppendCheckpoint(nil)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func resumed(t *testing.T, data []byte, recipes ...Scene) *Simulation {
	t.Helper()
	s, err := Resume("saved", data, recipes...)
	if err != nil {
		t.Fatal(err)
	}
	return start(t, s, Options{Workers: 1})
}

// requireResumes runs a scene straight through, and again by way of a checkpoint every so many steps. It then
// takes the first run back to the middle.
func requireResumes(t *testing.T, s Scene, opts Options, legs, steps int) {
	t.Helper()
	straight, hopping := start(t, s, opts), start(t, s, opts)
	var middle []byte
	for leg := range legs {
		if leg == legs/2 {
			middle = checkpointOf(t, straight)
		}
		hopping = resumed(t, checkpointOf(t, hopping), s)
		advance(t, straight, steps)
		advance(t, hopping, steps)
		if !bytes.Equal(checkpointOf(t, straight), checkpointOf(t, hopping)) {
			t.Fatalf("the resumed run differs at step %d", straight.Steps())
		}
	}
	if straight.Status != nil && straight.Status() != hopping.Status() {
		t.Errorf("the status is %q, want %q", hopping.Status(), straight.Status())
	}
	if err := straight.Restore(middle); err != nil {
		t.Fatal(err)
	}
	advance(t, straight, (legs-legs/2)*steps)
	if !bytes.Equal(checkpointOf(t, straight), checkpointOf(t, hopping)) {
		t.Error("the run that was taken back differs")
	}
}

func TestEverySceneFileResumesToTheSameBits(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*-v1.json")
	if len(paths) < 10 {
		t.Fatalf("found only %q", paths)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			s := load(t, fixture(t, strings.TrimSuffix(filepath.Base(path), "-v1.json")))
			requireResumes(t, s, Options{Seed: 5}, 8, min(s.Steps/8, 40))
		})
	}
}

func TestEveryDemoResumesToTheSameBits(t *testing.T) {
	for _, s := range Demos() {
		t.Run(s.Name, func(t *testing.T) {
			opts, legs, steps := Options{Seed: 3}, 3, 4
			if !s.FixedSize {
				opts.Bodies, steps = 40, 30
			} else if s.Name == "pinball" || s.Name == "platformer" {
				legs, steps = 500, 1 // So that some checkpoints fall between an event and the code that reads it.
			}
			requireResumes(t, s, opts, legs, steps)
		})
	}
}

// What a change has put in or taken out has another handle than it had at the start.
const togglingFile = `{"dt": 0.05, "bodies": [{"name": "puck", "position": [2, 2], "shapes": [{"circle": 0.2}]}],
	"fields": [{"type": "uniform", "name": "wind", "acceleration": [0.1, 0], "disabled": true}],
	"crowd": {"area": [[0, 0], [8, 4]], "cell_size": 0.2,
		"exits": [{"name": "east", "area": [[7.5, 0], [8, 4]]}, {"name": "west", "area": [[0, 0], [0.5, 4]]}],
		"doors": [{"name": "gate", "area": [[6, -1], [6.3, 5]]}], "lines": [{"name": "half", "ends": [[4, 0], [4, 4]]}],
		"sources": [{"name": "lift", "area": [[4, 1], [5, 3]], "rate": 0}], "agents": [{"name": "guest", "count": 6}]},
	"changes": [
		{"time": 0.2, "every": 0.7, "type": "enable", "field": "wind"}, {"time": 0.5, "every": 0.7, "type": "disable", "field": "wind"},
		{"time": 0.3, "every": 1, "type": "shut", "door": "gate"}, {"time": 0.8, "every": 1, "type": "open", "door": "gate"},
		{"time": 0.6, "type": "remove", "exit": "west"}, {"time": 1.9, "type": "shut", "exit": "west"},
		{"time": 1.2, "type": "rate", "source": "lift", "rate": 3}]}`

func TestTimedChangesGoOnFromACheckpoint(t *testing.T) {
	requireResumes(t, load(t, togglingFile), Options{Bodies: 9, Seed: 2}, 10, 7)
}

func TestAChangeThatFailsStaysDue(t *testing.T) {
	sim := open(t, `{"bodies": [{"shapes": [{"circle": 1}]}], "joints": [{"type": "revolute", "name": "j", "b": 0}],
"changes": [{"time": 0, "type": "limit", "joint": "j", "limit": {"min": 1, "max": 0}}]}`)
	for range 2 {
		if err := sim.Step(); err == nil || sim.Steps() != 0 {
			t.Fatalf("got step %d and the error %v", sim.Steps(), err)
		}
	}
}

func TestASnapshotResumesWithItsOwnStep(t *testing.T) {
	for _, text := range []string{
		`{"dt": 0.004, "gravity": [0, -10], "bodies": [{"shapes": [{"circle": 1}]}]}`,
		`{"dt": 0.04, "bodies": [], "crowd": {"area": [[0, 0], [8, 4]], "exits": [{"area": [[7, 0], [8, 4]]}], "agents": [{"count": 6}]}}`,
		fixture(t, "fluids"),
	} {
		sim := open(t, text)
		advance(t, sim, 3)
		twin := resumed(t, sim.appendSnapshot(nil))
		advance(t, sim, 3)
		advance(t, twin, 3)
		if twin.Steps() != 3 || twin.Setup.Dt != sim.Setup.Dt || twin.Hash() != sim.Hash() {
			t.Errorf("after %d steps of %v s the hash is %x, want %x", twin.Steps(), twin.Setup.Dt, twin.Hash(), sim.Hash())
		}
	}
}

func TestReleasedSnapshotsResume(t *testing.T) {
	for _, path := range []string{"../physics/testdata/snapshot-v1.bin", "../physics/testdata/snapshot-v2.bin", "../crowd/testdata/version1.snapshot"} {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		sim := resumed(t, data)
		before := sim.Hash()
		if advance(t, sim, 5); sim.Hash() == before || (sim.Crowd != nil) != strings.Contains(path, "crowd") {
			t.Errorf("%s stands still, or has lost its crowd", path)
		}
	}
}

func TestGoCodeMustSayWhatItRemembers(t *testing.T) {
	var hidden struct{ count int }
	hidden.count++
	step := func(int) error { return nil }
	for want, populate := range map[string]func(*Simulation){
		"Simulation.Memory": func(sim *Simulation) { sim.BeforeStep = step },
		"Go code":           func(sim *Simulation) { sim.World.SetContactHook(func(*physics.PendingContact) {}) },
		"driven":            func(sim *Simulation) { sim.World.SetCustomField(func(physics.FieldSample) {}) },
		"export its fields": func(sim *Simulation) { sim.Memory = Memory{"hidden": &hidden} },
		"not a pointer":     func(sim *Simulation) { sim.Memory = Memory{"count": hidden.count} },
	} {
		if _, err := start(t, sceneOf(populate), Options{}).AppendCheckpoint(nil); !errors.Is(err, ErrUnresumable) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a refusal about %q", err, want)
		}
	}
	own := sceneOf(func(sim *Simulation) { sim.BeforeStep, sim.Memory = step, Memory{} })
	if _, err := Resume("saved", checkpointOf(t, start(t, own, Options{}))); !errors.Is(err, ErrUnresumable) || !strings.Contains(err.Error(), `"test"`) {
		t.Errorf("without the scene's code: %v", err)
	}
}

func TestRestoreRefusesAnotherScene(t *testing.T) {
	sim := open(t, togglingFile)
	before := checkpointOf(t, sim)
	for _, other := range []*Simulation{
		open(t, `{"bodies": []}`), open(t, strings.Replace(togglingFile, "1.9", "2.9", 1)), start(t, load(t, togglingFile), Options{Bodies: 9}),
	} {
		if err := sim.Restore(checkpointOf(t, other)); !errors.Is(err, errOtherScene) || !bytes.Equal(checkpointOf(t, sim), before) {
			t.Errorf("got %v, or the simulation changed", err)
		}
	}
}

func TestDamagedCheckpointsAreRefused(t *testing.T) {
	data := checkpointOf(t, open(t, fixture(t, "control")))
	for at := range data {
		altered := bytes.Clone(data)
		altered[at] ^= 0x10
		for _, damaged := range [][]byte{data[:at], altered} {
			if _, err := Resume("saved", damaged); !errors.Is(err, physics.ErrDamagedSnapshot) || !strings.HasPrefix(err.Error(), "saved: ") {
				t.Fatalf("damaged at byte %d: %v", at, err)
			}
		}
	}
	data[len(checkpointMagic)]++
	if _, err := Resume("saved", wiretest.Sealed(data)); !errors.Is(err, physics.ErrNewerSnapshot) {
		t.Errorf("a newer version: %v", err)
	}
}

func TestReleasedCheckpointsResume(t *testing.T) {
	released := func(name string) *Simulation {
		return resumed(t, []byte(readDoc(t, "testdata/"+name+"-v1.checkpoint")))
	}
	// A wind of 2 m/s² has blown since step 2, and a change ends it at step 7.
	sim := released("changes")
	advance(t, sim, 10)
	if puck := bodiesNamed(sim, "puck"); sim.Steps() != 14 || len(puck) != 1 || math.Abs(puck[0].Velocity.X-1) > 1e-9 {
		t.Errorf("at step %d the puck is %+v", sim.Steps(), puck)
	}
	for name, want := range map[string]string{"pinball": "score 110, ball 1", "platformer": "coins 3 of 19"} {
		sim := released(name)
		if advance(t, sim, 1); sim.Status() != want {
			t.Errorf("%s has %q, want %q", name, sim.Status(), want)
		}
	}
}

func FuzzResume(f *testing.F) {
	for _, name := range []string{"changes", "pinball", "platformer"} {
		data, err := os.ReadFile("testdata/" + name + "-v1.checkpoint")
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		data = wiretest.Sealed(data)
		s, err := Resume("saved", data)
		if err != nil {
			return
		}
		if differences, _ := Diff(data, data, 1); len(differences) > 0 {
			t.Errorf("it differs from itself: %v", differences)
		}
		if sim, err := s.Start(Options{Workers: 1}); err == nil {
			_ = sim.Step() // It may fail, but not panic.
			sim.Close()
		}
	})
}

func TestJointsKeepTheirNames(t *testing.T) {
	sim := resumed(t, checkpointOf(t, open(t, `{"bodies": [{"shapes": [{"circle": 1}]}], "joints": [{"type": "revolute", "name": "axle", "b": 0}]}`)))
	if joints := slices.Collect(sim.World.Joints()); len(joints) != 1 || sim.JointName(joints[0]) != "axle" {
		t.Errorf("the joints are %v, and the name is lost", joints)
	}
}
