package scene

import (
	"encoding/csv"
	"math"
	"strconv"
	"strings"
	"testing"
)

// twoWetDiscs stand on each other. Each weighs 10, and they cohere with 4.
const twoWetDiscs = `{"gravity": [0, -10], "pair_forces": [{"type": "cohesion", "force": 4, "range": 0.1}], "bodies": [
	{"kind": "static", "position": [0, -1], "shapes": [{"box": [9, 2]}]},
	{"position": [0, 0.5], "mass": 1, "name": "wet sand", "shapes": [{"circle": 0.5}]},
	{"position": [0, 1.5], "mass": 1, "shapes": [{"circle": 0.5, "layers": [3]}]}]}`

// requireRow compares fields, and numbers to within 0.02.
func requireRow(t *testing.T, got []string, want string) {
	t.Helper()
	wanted := strings.Fields(want)
	same := len(got) == len(wanted)
	for i := 0; i < len(got) && same; i++ {
		x, errX := strconv.ParseFloat(got[i], 64)
		y, errY := strconv.ParseFloat(wanted[i], 64)
		same = got[i] == wanted[i] || errX == nil && errY == nil && math.Abs(x-y) < 0.02
	}
	if !same {
		t.Errorf("got  %v\nwant %v", got, wanted)
	}
}

func TestContactsAndLoadsOfTwoWetDiscs(t *testing.T) {
	sim := start(t, load(t, twoWetDiscs), Options{})
	advance(t, sim, 60)
	var contacts, xyz strings.Builder
	for _, err := range []error{NewContactsWriter(&contacts).WriteFrame(sim), NewXYZWriter(&xyz).WriteFrame(sim)} {
		if err != nil {
			t.Fatal(err)
		}
	}
	rows, err := csv.NewReader(strings.NewReader(contacts.String())).ReadAll()
	if err != nil || len(rows) != 4 {
		t.Fatal(rows, err)
	}
	requireRow(t, rows[0], "step kind a b x y nx ny fx fy fn ft gap lx ly")
	requireRow(t, rows[1], "60 contact 1 0  0 0  0 -1  0 -20  20 0  0  0 -0.5")
	requireRow(t, rows[2], "60 contact 1 2  0 1  0 1   0 14   14 0  0  0 1")
	requireRow(t, rows[3], "60 pair    1 2  0 1  0 1   0 -4   -4 0  0  0 1")
	lines := strings.Split(xyz.String(), "\n")
	requireRow(t, strings.Fields(lines[2]), "1  0 0.5 0  0 0 0  0.5 wet_sand  0 0 0  0 10 0  2  0 -19.09 0 0 0 0  0.785  1  0 0 0")
	requireRow(t, strings.Fields(lines[3]), "2  0 1.5 0  0 0 0  0.5 layer3    0 0 0  0 10 0  1  0 -6.36 0 0 0 0   0.785  1  0 0 0")
}

func TestPairForcesAreSaved(t *testing.T) {
	requireRoundTrip(t, start(t, load(t, `{"view": {"force_chains": true}, "pair_forces": [
		{"type": "cohesion", "force": 2, "range": 0.3, "layers": [0], "with": [0, 2], "max_step": 0.01},
		{"type": "soft_repulsion", "stiffness": 5},
		{"type": "lennard_jones", "epsilon": 0.1, "sigma": 1},
		{"type": "table", "from": -0.1, "to": 0.5, "forces": [1, -1, 0], "by_gap": true}],
		"bodies": [{"shapes": [{"circle": 0.5}]}, {"position": [1.1, 0], "shapes": [{"circle": 0.5}]}]}`), Options{}), 30)
}
