package main

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestRunBoxesPrintsTheSecondBoxEvery60Steps(t *testing.T) {
	printed := succeed(t, "run boxes")
	lines := slices.Collect(strings.Lines(printed))
	if len(lines) != 10 {
		t.Fatalf("want 10 lines:\n%s", printed)
	}
	for i, line := range lines {
		if want := fmt.Sprintf("step %4d  box2  position", 60*(i+1)); !strings.HasPrefix(line, want) {
			t.Errorf("line %q, want it to start %q", line, want)
		}
	}
	if printed != succeed(t, "run boxes --seed 1 --workers 3") || printed == succeed(t, "run boxes --seed 2") {
		t.Error("the output must depend on the seed and on nothing else")
	}
}

func TestRunSavesStepZeroAndEveryKSteps(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out.csv")
	for _, c := range []struct{ flags, steps string }{
		{"--steps 2", "step 0 0 1 1 2 2"},
		{"--steps 7 --every 3", "step 0 0 3 3 6 6"},
		{"--steps 0", "step 0 0"},
	} {
		succeed(t, "run pyramid --bodies 2 "+c.flags, "--out", path)
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		rows, err := csv.NewReader(strings.NewReader(string(content))).ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		var steps []string
		for _, row := range rows {
			steps = append(steps, row[0])
		}
		if got := strings.Join(steps, " "); got != c.steps {
			t.Errorf("%s: first column %q, want %q", c.flags, got, c.steps)
		}
	}
}
