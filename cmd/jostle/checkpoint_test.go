package main

import (
	"bytes"
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jostle/jostle/physics"
)

// rainFile has a name, a timed change, and bodies whose indices are used again.
const rainFile = `{"gravity": [0, -10], "steps": 90, "view": {"region": [[-5, -5], [5, 5]]},
	"bodies": [{"name": "lid", "kind": "static", "shapes": [{"box": [8, 1]}]}, {"name": "ball", "position": [0, 1], "shapes": [{"circle": 0.5}]}],
	"emitters": [{"region": [[-3, 2], [3, 3]], "rate": 30, "body": {"lifetime": 0.3, "shapes": [{"circle": 0.1}]}}],
	"changes": [{"time": 1, "type": "remove", "body": "lid"}]}`

// inFolderWith makes the test work in a new folder that has some files.
func inFolderWith(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, content := range files {
		putFile(t, name, content)
	}
}

func putFile(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func contentOf(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// requireRefusal runs a command line that must fail with one line, and no results.
func requireRefusal(t *testing.T, line, want string) {
	t.Helper()
	var stdout, stderr bytes.Buffer
	status := execute(t.Context(), strings.Fields(line), &stdout, &stderr)
	if message := stderr.String(); status != exitFailure || stdout.Len() > 0 || strings.Count(message, "\n") != 1 || !strings.Contains(message, want) {
		t.Errorf("jostle %s: status %d, output %q, message %q; want one line about %q", line, status, &stdout, message, want)
	}
}

func requireNoStagingFile(t *testing.T) {
	t.Helper()
	if left, _ := filepath.Glob(".jostle-*"); left != nil {
		t.Errorf("%q are left", left)
	}
}

// onPrint is a standard output that acts whenever a line is printed.
type onPrint func()

func (act onPrint) Write(line []byte) (int, error) {
	act()
	return len(line), nil
}

func TestAnInterruptedRunGoesOnToTheSameFiles(t *testing.T) {
	inFolderWith(t, map[string]string{"rain.json": rainFile})
	for _, ext := range []string{".csv", ".xyz", ".txt", ".png"} {
		flags := func(name string) string {
			return " --every 4 --size 50 --checkpoint " + name + ".saved --out " + name + ext + " --contacts " + name + "-contacts.csv"
		}
		succeed(t, "run rain.json --steps 100"+flags("whole"))
		for _, line := range []string{"run rain.json --steps 100", "run parts.saved"} {
			ctx, interrupt := context.WithCancel(t.Context())
			var stderr strings.Builder
			lines := 0
			status := execute(ctx, strings.Fields(line+flags("parts")), onPrint(func() {
				if lines++; lines == 7 {
					interrupt()
				}
			}), &stderr)
			if interrupt(); status != exitFailure || !strings.Contains(stderr.String(), "is saved, and jostle run parts.saved goes on") {
				t.Fatalf("status %d, message %q", status, &stderr)
			}
		}
		if printed := succeed(t, "run parts.saved"+flags("parts")); !strings.HasPrefix(printed, "step   60") {
			t.Errorf("it went on with %q", printed)
		}
		succeed(t, "diff whole.saved parts.saved")
		if contentOf(t, "whole"+ext) != contentOf(t, "parts"+ext) || contentOf(t, "whole-contacts.csv") != contentOf(t, "parts-contacts.csv") {
			t.Errorf("%s: the files differ from those of one run", ext)
		}
	}
	requireNoStagingFile(t)
}

func TestANewTrajectoryCountsOnFromTheCheckpoint(t *testing.T) {
	inFolderWith(t, map[string]string{"rain.json": rainFile})
	succeed(t, "run rain.json --steps 70 --out whole.csv")
	succeed(t, "run rain.json --steps 50 --checkpoint saved.tmx")
	if err := os.Remove("rain.json"); err != nil {
		t.Fatal(err)
	}
	succeed(t, "run saved.tmx --steps 20 --out rest.csv")
	whole := contentOf(t, "whole.csv")
	header, _, _ := strings.Cut(whole, "\n")
	if rest := contentOf(t, "rest.csv"); rest != header+whole[strings.Index(whole, "\n50,"):] || !strings.Contains(rest, ",ball,") {
		t.Errorf("the rest is:\n%s", rest)
	}
	var stdout, stderr strings.Builder
	if status := execute(t.Context(), []string{"run", "saved.tmx"}, &stdout, &stderr); status != 0 ||
		!strings.HasPrefix(stdout.String(), "step   50") || strings.Contains(stdout.String(), "islands 0") || !strings.Contains(stderr.String(), "has reached its end") {
		t.Errorf("a finished run: status %d, output %q, message %q", status, &stdout, &stderr)
	}
}

func TestAResumedRunLosesNoEarlierFrames(t *testing.T) {
	inFolderWith(t, nil)
	for _, c := range []struct{ out, flags, want string }{
		{"a.gif", "", "finished animation"}, {"a.txt", " --every 2", "a frame every 1 steps"}, {"a.csv", "", "has changed"},
	} {
		succeed(t, "run boxes --steps 5 --size 40 --checkpoint saved --out "+c.out)
		if c.out == "a.csv" {
			putFile(t, c.out, strings.ReplaceAll(contentOf(t, c.out), ",", ";"))
		}
		before := contentOf(t, c.out)
		requireRefusal(t, "run saved --steps 5 --out "+c.out+c.flags, c.want)
		if contentOf(t, c.out) != before {
			t.Errorf("%s has changed", c.out)
		}
	}
	requireNoStagingFile(t)
}

func TestACheckpointThatCannotBeWrittenDoesNotEndTheRun(t *testing.T) {
	inFolderWith(t, nil)
	var stderr strings.Builder
	block := onPrint(func() { _, _ = os.Remove("saved"), os.MkdirAll("saved/in the way", 0o700) })
	status := execute(t.Context(), strings.Fields("run boxes --steps 3 --every 2 --checkpoint saved --checkpoint-every 0s --out a.csv"), block, &stderr)
	if status != exitFailure || !strings.Contains(stderr.String(), "the run goes on") || strings.Count(contentOf(t, "a.csv"), "\n") != 11 {
		t.Errorf("status %d, message %q", status, &stderr)
	}
	requireNoStagingFile(t)
}

func snapshotWith(t *testing.T, velocity physics.Vec) string {
	t.Helper()
	w, err := physics.NewWorld(physics.Config{Workers: 1})
	if err == nil {
		_, err = w.Add(physics.BodyDef{Velocity: velocity}, physics.Circle(1))
	}
	if err != nil {
		t.Fatal(err)
	}
	return string(w.AppendSnapshot(nil))
}

func TestSnapshotsOpenWhateverTheyAreCalled(t *testing.T) {
	released := contentOf(t, "../../physics/testdata/snapshot-v1.bin")
	inFolderWith(t, map[string]string{"plain": released, "a.json": released, "a.ldtk": released, "a.wkt": released})
	want := succeed(t, "run plain --steps 3")
	for _, name := range []string{"a.json", "a.ldtk", "a.wkt"} {
		if got := succeed(t, "run --steps 3 "+name); got != want {
			t.Errorf("%s gives %q, want %q", name, got, want)
		}
	}
	succeed(t, "bench plain --steps 2")
}

func TestDiff(t *testing.T) {
	inFolderWith(t, map[string]string{
		"slow": snapshotWith(t, physics.V(1, 0)), "fast": snapshotWith(t, physics.V(2, 0)),
		"slow.json": `{"bodies": [{"name": "puck", "velocity": [1, 0], "shapes": [{"circle": 1}]}]}`,
	})
	succeed(t, "run slow.json --steps 0 --checkpoint saved")
	if printed := succeed(t, "diff slow saved"); printed != "slow and saved hold the same world\n" {
		t.Errorf("it printed %q", printed)
	}
	var stdout, stderr strings.Builder
	const want = "saved and fast differ\nbody 0/1 \"puck\": velocity: (1, 0) != (2, 0)\n"
	if status := execute(t.Context(), []string{"diff", "saved", "fast"}, &stdout, &stderr); status != 1 || stdout.String() != want || stderr.Len() > 0 {
		t.Errorf("status %d, output %q, message %q", status, &stdout, &stderr)
	}
}

func TestMistakesWithCheckpoints(t *testing.T) {
	inFolderWith(t, map[string]string{"rain.json": rainFile, "snapshot": snapshotWith(t, physics.Vec{})})
	succeed(t, "run rain.json --steps 1 --checkpoint saved")
	saved := contentOf(t, "saved")
	putFile(t, "cut", saved[:len(saved)/2])
	putFile(t, "stub", saved[:5])
	putFile(t, "edited", strings.Replace(saved, "ball", "bell", 1))
	for line, want := range map[string]string{
		"run cut":                            "cut: damaged snapshot: it is cut short",
		"run stub":                           "cut short at 5 bytes",
		"run edited":                         "checksum",
		"diff saved cut":                     "cut: damaged",
		"diff edited saved":                  "edited: damaged",
		"diff saved rain.json":               "rain.json: it is neither",
		"diff gone saved":                    "cannot read gone",
		"run saved --seed 2":                 "already built",
		"run saved --bodies 2":               "already built",
		"crowd saved":                        "jostle run",
		"save saved":                         "under way",
		"run snapshot --checkpoint snapshot": "would overwrite an input",
		"run boxes --checkpoint tank":        "built-in scene",
		"run boxes --checkpoint .":           "not a plain file",
		"run boxes --checkpoint gone/saved":  "cannot write gone/saved",
		"run boxes --checkpoint-every 1s":    "needs --checkpoint",
	} {
		requireRefusal(t, line, want)
	}
	if status := execute(t.Context(), []string{"run", "cut", "--checkpoint", "saved"}, io.Discard, io.Discard); status == 0 || contentOf(t, "saved") != saved {
		t.Error("a failure changed the checkpoint")
	}
}
