package scene

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/jostle/jostle/internal/wire/wiretest"
)

func diffText(t *testing.T, a, b []byte) string {
	t.Helper()
	differences, err := Diff(a, b, 2)
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	for _, d := range differences {
		fmt.Fprintln(&text, d)
	}
	return text.String()
}

func TestDiffNamesWhatDiffers(t *testing.T) {
	const bodies = `{"gravity": [0, -10], "dt": 0.02, "steps": 5,
		"bodies": [{"name": "a", "shapes": [{"circle": 1, "friction": 0.25}]}, {"name": "b", "position": [4, 0], "linear_drag": 0.5, "shapes": [{"box": [1, 2]}]}],
		"joints": [{"type": "revolute", "b": "b", "motor": {"speed": 3, "max_force": 9}}],
		"fields": [{"type": "uniform", "name": "f", "acceleration": [7, 0], "disabled": true}],
		"changes": [{"time": 6, "type": "enable", "field": "f"}]}`
	const people = `{"bodies": [], "crowd": {"area": [[0, 0], [4, 4]], "exits": [{"area": [[3, 0], [4, 4]]}], "agents": [{"positions": [[1, 1]], "speed": 1.5, "speed_deviation": 0}]}}`
	const water = `{"bodies": [], "fluids": [{"area": [[0, 0], [1, 1]], "spacing": 0.25, "velocity": [1, 0]}]}`
	for _, c := range []struct{ file, old, new, want string }{
		{bodies, `"steps": 5`, `"steps": 8, "seed": 4, "about": "The same"`, ""},
		{bodies, "-10", "-9", "world: gravity: (0, -10) != (0, -9)\n"},
		{bodies, "0.25", "0.25000000000000006", "body 0/1 \"a\": shapes[0].material.friction: 0.25 != 0.25000000000000006\n"},
		{bodies, "0.5", "0.75", "body 1/1 \"b\": linear_drag: 0.5 != 0.75\n"},
		{bodies, "[1, 2]}]}", `[1, 2]}]}, {"name": "c", "shapes": [{"circle": 1}]}`, "body 2/1 \"c\": exists: false != true\n"},
		{bodies, `"speed": 3`, `"speed": 4`, "joint 0/1: motor.speed: 3 != 4\n"},
		{bodies, "0.02", "0.01", "run: dt: 0.02 != 0.01\n"},
		{bodies, `"time": 6`, `"time": 7`, "run: changes_to_come[0].entry: "},
		{bodies, "[7, 0]", "[8, 0]", "run: scene_file: "},
		{people, "1.5", "1.25", "agent of body 1/1: speed: 1.5 != 1.25\n"},
		{people, "[3, 0]", "[3.5, 0]", "crowd: exits, slow zones and lines (section PLAC"},
		{water, "[1, 0]", "[2, 0]", "particle 0: velocity: (1, 0) != (2, 0)\nparticle 1: velocity: (1, 0) != (2, 0)\n"},
		{water, water, `{"bodies": []}`, "run: has_fluid: true != false\n"},
	} {
		a, b := open(t, c.file), open(t, strings.Replace(c.file, c.old, c.new, 1))
		if got := diffText(t, checkpointOf(t, a), checkpointOf(t, b)); !strings.HasPrefix(got, c.want) || (got == "") != (c.want == "") || strings.Contains(got, "particle 2") {
			t.Errorf("with %s for %s:\n%swant:\n%s", c.new, c.old, got, c.want)
		}
	}
}

func TestDiffSeesTheVariablesOfGoCode(t *testing.T) {
	score := 0
	sim := start(t, sceneOf(func(sim *Simulation) { sim.Memory = Memory{"score": &score} }), Options{})
	before := checkpointOf(t, sim)
	score++
	if got := diffText(t, before, checkpointOf(t, sim)); got != "variable \"score\": value: `0` != `1`\n" {
		t.Errorf("got %q", got)
	}
}

// A changed bit that a restore accepts and keeps is another world, wherever in the snapshot it is.
func TestDiffMissesNoBitOfASnapshot(t *testing.T) {
	for _, text := range []string{
		fixture(t, "machines"), fixture(t, "pairs"), `{"bodies": [], "fluids": [{"area": [[0, 0], [1, 1]], "spacing": 0.5, "drains": [{"region": [[5, 5], [6, 6]]}]}]}`,
		`{"bodies": [], "crowd": {"area": [[0, 0], [3, 1]], "cell_size": 0.25, "exits": [{"area": [[2.5, 0], [3, 1]]}], "agents": [{"count": 2}]}}`,
	} {
		sim := open(t, text)
		advance(t, sim, 5)
		snapshot, tried := sim.appendSnapshot(nil), 0
		for at := 0; at < len(snapshot); at += 1 + len(snapshot)/150 {
			altered := bytes.Clone(snapshot)
			altered[at] ^= 1
			_, twin, err := openSaved(wiretest.Sealed(altered))
			if err != nil {
				continue
			}
			altered = twin.appendSnapshot(nil)
			twin.Close()
			if tried++; (diffText(t, snapshot, altered) == "") != bytes.Equal(snapshot, altered) {
				t.Fatalf("byte %d of %d is missed", at, len(snapshot))
			}
		}
		if tried < 30 {
			t.Errorf("only %d changed snapshots could be restored", tried)
		}
	}
}

func TestALiveWorldDoesNotDifferFromItsRestoredCopy(t *testing.T) {
	for _, name := range []string{"everything", "machines", "taps"} {
		sim := open(t, fixture(t, name))
		advance(t, sim, 9)
		if differences := diffWorlds(sim, resumed(t, sim.appendSnapshot(nil)), 1); len(differences) > 0 {
			t.Errorf("%s: %v", name, differences)
		}
	}
}
