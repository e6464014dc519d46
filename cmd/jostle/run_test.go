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

func TestRunWarnsOfHaltedBodies(t *testing.T) {
	const body = `{"position": [%d, 0], "velocity": [1e15, 0], "shapes": [{"circle": 1}]}`
	path := filepath.Join(t.TempDir(), "far.json")
	content := fmt.Sprintf(`{"dt": 0.4, "bodies": [`+body+", "+body+"]}", 0, int64(-4e14))
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	for steps, want := range map[string]string{
		"2": "",
		"3": "jostle: 1 body ran out of range and was halted, in step 3\n",
		"9": "jostle: 2 bodies ran out of range and were halted, the first in step 3\n",
	} {
		var stdout, stderr strings.Builder
		if status := execute(t.Context(), []string{"run", path, "--steps", steps}, &stdout, &stderr); status != 0 || stderr.String() != want {
			t.Errorf("after %s steps: status %d, message %q, want %q", steps, status, &stderr, want)
		}
	}
}

func TestRunWarnsOfAHeap(t *testing.T) {
	const warning = "jostle: shapes lay in a heap, deep inside each other, and some of the pairs among them were left out"
	for _, c := range []struct{ filter, steps, want string }{
		{"", "1", warning + ", in step 1\n"},
		{"", "2", warning + ", in 2 steps from step 1 on\n"},
		{`, "group": -1`, "2", ""},
	} {
		body, path := `{"shapes": [{"circle": 1`+c.filter+`}]}`, filepath.Join(t.TempDir(), "heap.json")
		if err := os.WriteFile(path, []byte(`{"bodies": [`+strings.Repeat(body+", ", 99)+body+"]}"), 0o600); err != nil {
			t.Fatal(err)
		}
		var stdout, stderr strings.Builder
		if status := execute(t.Context(), []string{"run", path, "--steps", c.steps}, &stdout, &stderr); status != 0 || stderr.String() != c.want {
			t.Errorf("%+v: status %d, message %q", c, status, &stderr)
		}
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

func TestRunSavesContactsAndDrawsForceChains(t *testing.T) {
	dir := t.TempDir()
	contacts, plain, chains := filepath.Join(dir, "c.csv"), filepath.Join(dir, "plain.png"), filepath.Join(dir, "chains.png")
	const run = "run pile --bodies 100 --steps 120 --every 120 --size 200"
	succeed(t, run, "--out", plain)
	succeed(t, run, "--out", chains, "--force-chains", "--contacts", contacts)
	read := func(path string) string {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	if rows := strings.Count(read(contacts), "\n120,contact,"); rows < 100 || read(plain) == read(chains) {
		t.Errorf("there are %d contacts, or the pictures are the same", rows)
	}
}
