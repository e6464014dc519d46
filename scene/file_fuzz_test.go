package scene

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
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

// isQuick leaves out the files that are sound, but take seconds to build or to step.
func (d *document) isQuick() bool {
	for _, t := range d.tallies() {
		if *t.count > 300 {
			return false
		}
	}
	for _, e := range d.Fills {
		// Shrinking to fit a long sliver takes all of maxFillWork, and the test builds a file three times.
		if area, err := e.Area.polygons(); err == nil && e.Shrink && boundsOf(area).Size().Len() > 1e4 {
			return false
		}
	}
	for _, e := range d.Emitters {
		if e.Rate*d.Dt > 100 {
			return false
		}
	}
	if d.Crowd == nil {
		return true
	}
	floor, _ := new(script).floor(&d.Crowd.Area)
	if len(floor) > 0 {
		size, cell := boundsOf(floor).Size(), cmp.Or(d.Crowd.CellSize, defaultCrowdCell*d.UnitsPerMeter)
		if cells := (size.X/cell + 2) * (size.Y/cell + 2); cells > 1e5 && cells <= 1<<24 {
			return false
		}
	}
	return !slices.ContainsFunc(d.Crowd.Sources, func(e sourceEntry) bool { return e.Rate*d.Dt > 100 })
}

// FuzzLoad checks that a file is refused with a message of one line, or gives a world that can be saved as a
// file, runs the same on both sets of kernels, and has a snapshot that restores, which no NaN would.
func FuzzLoad(f *testing.F) {
	for _, text := range []string{
		fixture(f, "pendulum"), fixture(f, "everything"), fixture(f, "sleeper"),
		`{"bodies":[],"fills":[{"area":[[0,0],[9,1],[3,7]],"count":9,"shrink":true,"pattern":"hex","body":{"shapes":[{"box":[1,2]}]}}]}`,
		`{"bodies":[],"fills":[{"area":"POLYGON((0 0,9 0,9 9,0 9,0 0),(3 3,4 3,4 4,3 3))","count":5,"pattern":"scatter","body":{"shapes":[{"circle":0.5}]}}]}`,
		`{"bodies":[{"shapes":[{"tiles":["#"]}]}],"joints":[{"type":"mouse","b":0}],"changes":[{"type":"remove","time":0,"body":0}]}`,
		"\xff\xfe{\x00/* \"",
	} {
		f.Add(text, []byte{})
		f.Add(text, []byte{9, 0, 4})
	}
	f.Fuzz(func(t *testing.T, text string, edits []byte) {
		s, err := Load("fuzz.json", strings.NewReader(withNumbersChanged(text, edits)))
		if err == nil && s.Setup(Options{}).file.doc.isQuick() {
			err = runOnBothKernelSets(t, s)
		}
		if _, placed := errors.AsType[*FileError](err); err != nil && (!placed || strings.Contains(err.Error(), "\n")) {
			t.Fatalf("want a FileError of one line: %q", err)
		}
	})
}

func runOnBothKernelSets(t *testing.T, s Scene) error {
	sim, err := s.Start(Options{Workers: 1})
	if err != nil {
		return err
	}
	defer sim.Close()
	if err := Save(io.Discard, sim); err != nil {
		t.Fatal(err)
	}
	twin := start(t, s, Options{Workers: 1, GenericKernels: true})
	for range 3 {
		if err := sim.Step(); err != nil {
			return err
		}
		if err := twin.Step(); err != nil || !bytes.Equal(sim.snapshot(), twin.snapshot()) {
			t.Fatalf("the portable kernels differ, with error %v", err)
		}
	}
	restore := twin.World.Restore
	if twin.Crowd != nil {
		restore = twin.Crowd.Restore
	}
	if err := restore(sim.snapshot()); err != nil {
		t.Fatal(err)
	}
	return nil
}
