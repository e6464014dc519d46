package scene

import (
	"io"
	"strings"
	"testing"

	"github.com/jostle/jostle/internal/pool/pooltest"
)

func TestXYZFrames(t *testing.T) {
	const bodies = `"dt": 0.5, "bodies": [{"kind": "static", "position": [9, 9], "shapes": [{"circle": 1}]},
		{"position": [2, 3], "velocity": [0, 4], "shapes": [{"circle": 0.5}]}]}`
	const properties = ` Properties=id:I:1:pos:R:3:velo:R:3:radius:R:1:type:S:1:omega:R:3:force:R:3:n_neighb:I:1:stress:R:6:area:R:1:masses:R:1:momenta:R:3 Time=`
	const loads = " layer0 0 0 0 0 0 0 0 0 0 0 0 0 0 0.7853981633974483 0.7853981633974483 0 3.141592653589793 0\n"
	for settings, want := range map[string]string{
		`{`: "1\n" + `Lattice="1 0 0 0 1 0 0 0 1" Origin="1.5 2.5 -0.5" pbc="F F F"` + properties + "0\n1 2 3 0 0 4 0 0.5" + loads +
			"1\n" + `Lattice="1 0 0 0 3 0 0 0 1" Origin="1.5 2.5 -0.5" pbc="F F F"` + properties + "0.5\n1 2 5 0 0 4 0 0.5" + loads,
		`{"bounds": {"min": [-1, 0], "max": [19, 30], "min_x": "periodic", "max_x": "periodic"},`: "" +
			"1\n" + `Lattice="20 0 0 0 30 0 0 0 1" Origin="-1 0 -0.5" pbc="T F F"` + properties + "0\n2 2 3 0 0 4 0 0.5" + loads +
			"1\n" + `Lattice="20 0 0 0 30 0 0 0 1" Origin="-1 0 -0.5" pbc="T F F"` + properties + "0.5\n2 2 5 0 0 4 0 0.5" + loads,
	} {
		sim := start(t, load(t, settings+bodies), Options{})
		var file strings.Builder
		writer := NewXYZWriter(&file)
		for range 2 {
			if err := writer.WriteFrame(sim); err != nil {
				t.Fatal(err)
			}
			advance(t, sim, 1)
		}
		if file.String() != want {
			t.Errorf("got\n%swant\n%s", &file, want)
		}
	}
}

func TestAFrameAllocatesNothingForItsBodies(t *testing.T) {
	sim := start(t, load(t, `{"bodies": [], "fills": [{"area": [[0, 0], [99, 99]], "count": 500, "body": {"name": "a,b", "shapes": [{"circle": 1}]}}]}`), Options{})
	for _, write := range []func(*Simulation) error{NewCSVWriter(io.Discard).WriteFrame, NewXYZWriter(io.Discard).WriteFrame, NewContactsWriter(io.Discard).WriteFrame} {
		if allocations := pooltest.AllocsPerRun(3, func() { _ = write(sim) }); allocations > 20 {
			t.Errorf("%v allocations for 500 bodies", allocations)
		}
	}
}

// ASE has no column of velocities. It divides momenta by masses, so a mass of 0 would give it NaN.
func TestXYZGivesASEItsVelocities(t *testing.T) {
	sim := open(t, `{"bodies": [
		{"position": [5, 0], "velocity": [1, 2], "mass": 3, "shapes": [{"circle": 0.5}]},
		{"kind": "kinematic", "position": [9, 0], "velocity": [-4, 0], "shapes": [{"circle": 0.5}]}],
		"fluids": [{"area": [[0, 0], [0.5, 0.5]], "spacing": 0.5, "density": 1000, "velocity": [0, 7]}]}`)
	var file strings.Builder
	if err := NewXYZWriter(&file).WriteFrame(sim); err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(file.String(), "\n")
	for i, want := range []string{":masses:R:1:momenta:R:3 Time=0", " 3 3 6 0", " 1 -4 0 0", " 250 0 1750 0"} {
		if !strings.HasSuffix(lines[i+1], want) {
			t.Errorf("the line %q does not end in %q", lines[i+1], want)
		}
	}
}
