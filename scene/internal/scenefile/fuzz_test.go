package scenefile_test

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/jostle/jostle/scene"
	"github.com/jostle/jostle/scene/internal/scenefile"
)

var numberInFile = regexp.MustCompile(`-?\b\d[\d.]*(?:e-?\d+)?`)

// withNumbersChanged takes three bytes for each edit: which number of a text, and its new value.
// That keeps the syntax, which nearly every random byte breaks.
func withNumbersChanged(text string, edits []byte) string {
	values := strings.Fields("0 -0 1 -1 2 3 0.5 -0.5 7 40 999 0.01 1e-4 1e-9 1e-15 1e-300 1e6 -1e6 1e12 1e15 -1e15 1e19 1e300 4294967296")
	places := numberInFile.FindAllStringIndex(text, -1)
	changed := make([]string, len(places))
	for ; len(edits) >= 3 && len(places) > 0; edits = edits[3:] {
		changed[(int(edits[0])|int(edits[1])<<8)%len(places)] = values[int(edits[2])%len(values)]
	}
	var out strings.Builder
	done := 0
	for i, place := range places {
		if changed[i] != "" {
			out.WriteString(text[done:place[0]] + changed[i])
			done = place[1]
		}
	}
	return out.String() + text[done:]
}

// FuzzLoad checks that a file is refused with a message of one line, or gives a world that can be saved as a
// file, runs the same on both sets of kernels, and has a snapshot that restores, which no NaN would.
func FuzzLoad(f *testing.F) {
	for _, text := range []string{
		scenefile.Fixture(f, "pendulum"), scenefile.Fixture(f, "everything"), scenefile.Fixture(f, "sleeper"), scenefile.Fixture(f, "building"),
		`{"bodies":[],"fills":[{"area":[[0,0],[9,1],[3,7]],"count":9,"shrink":true,"pattern":"hex","body":{"shapes":[{"box":[1,2]}]}}]}`,
		`{"bodies":[],"fills":[{"area":"POLYGON((0 0,9 0,9 9,0 9,0 0),(3 3,4 3,4 4,3 3))","count":5,"pattern":"scatter","body":{"shapes":[{"circle":0.5}]}}]}`,
		`{"bodies":[{"shapes":[{"tiles":["#"]}]}],"joints":[{"type":"mouse","b":0}],"changes":[{"type":"remove","time":0,"body":0}]}`,
		"\xff\xfe{\x00/* \"",
	} {
		f.Add(text, []byte{})
		f.Add(text, []byte{9, 0, 4})
	}
	f.Fuzz(func(t *testing.T, text string, edits []byte) {
		text = withNumbersChanged(text, edits)
		s, err := scene.Load("fuzz.json", strings.NewReader(text))
		if err == nil && scenefile.IsQuick(text) {
			err = runOnBothKernelSets(t, s)
		}
		if _, placed := errors.AsType[*scene.FileError](err); err != nil && (!placed || strings.Contains(err.Error(), "\n")) {
			t.Fatalf("want a FileError of one line: %q", err)
		}
	})
}

func runOnBothKernelSets(t *testing.T, s scene.Scene) error {
	sim, err := s.Start(scene.Options{Workers: 1})
	if err != nil {
		return err
	}
	defer sim.Close()
	if err := scene.Save(io.Discard, sim); err != nil {
		t.Fatal(err)
	}
	twin, err := s.Start(scene.Options{Workers: 1, GenericKernels: true})
	if err != nil {
		t.Fatal(err)
	}
	defer twin.Close()
	for range 3 {
		if err := sim.Step(); err != nil {
			return err
		}
		if err := twin.Step(); err != nil || !bytes.Equal(snapshot(sim), snapshot(twin)) {
			t.Fatalf("the portable kernels differ, with error %v", err)
		}
	}
	restore := twin.World.Restore
	if twin.Crowd != nil {
		restore = twin.Crowd.Restore
	}
	if err := restore(snapshot(sim)); err != nil {
		t.Fatal(err)
	}
	return nil
}

func snapshot(sim *scene.Simulation) []byte {
	if sim.Crowd != nil {
		return sim.Crowd.AppendSnapshot(nil)
	}
	return sim.World.AppendSnapshot(nil)
}
