package main

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jostle/jostle/scene"
)

func TestEveryBuiltInSceneRunsTheSameOnceSaved(t *testing.T) {
	hashOf := func(args ...string) string {
		var result struct{ Hash string }
		if err := json.Unmarshal([]byte(succeed(t, "bench --json --warmup 0 --steps 30", args...)), &result); err != nil || result.Hash == "" {
			t.Fatalf("%v: no hash, with error %v", args, err)
		}
		return result.Hash
	}
	for _, s := range builtInScenes() {
		args, opts := []string{s.Name, "--seed=3"}, scene.Options{}
		if !s.FixedSize {
			args, opts.Bodies = append(args, "--bodies=60"), 60
		}
		sim, err := s.Start(opts)
		if err != nil {
			t.Fatal(err)
		}
		sim.Close()

		path := filepath.Join(t.TempDir(), "saved.json")
		var stderr bytes.Buffer
		if execute(t.Context(), append([]string{"save", "--out", path}, args...), io.Discard, &stderr) != 0 {
			if hooked := sim.BeforeStep != nil || sim.Crowd != nil || sim.Fluid != nil; !hooked || !strings.Contains(stderr.String(), "Go code") {
				t.Errorf("%s: %s", s.Name, &stderr)
			}
		} else if got, want := hashOf(path), hashOf(args...); got != want {
			t.Errorf("%s runs to %s, and once saved to %s", s.Name, want, got)
		}
	}
}

func TestAFailureLeavesTheOutputAsItWas(t *testing.T) {
	t.Chdir(t.TempDir())
	files := map[string]string{
		"old.xyz":   "precious",
		"typo.json": "{\n\"bodys\": []}",
		"late.json": `{"bodies": [{"kind": "static", "shapes": []}], "changes": [{"type": "velocity", "time": 0.1, "body": 0, "spin": 1}]}`,
	}
	for name, text := range files {
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	interrupted, interrupt := context.WithCancel(t.Context())
	interrupt()
	for line, want := range map[string]string{
		"run typo.json":            `typo.json: line 2: unknown key "bodys": did you mean "bodies"?`,
		"run late.json":            "step 7: late.json: line 1: changes[0]",
		"run none.json":            "cannot read none.json",
		"run plan.wkt":             "jostle crowd",
		"save junkyard --bodies 9": "driven by Go code",
		"run boxes":                "interrupted",
		"save boxes":               "interrupted",
	} {
		ctx := t.Context()
		if want == "interrupted" {
			ctx = interrupted
		}
		var stderr bytes.Buffer
		if status := execute(ctx, strings.Fields(line+" --out old.xyz"), io.Discard, &stderr); status == 0 || !strings.Contains(stderr.String(), want) {
			t.Errorf("%s: status %d and message %q, want %q", line, status, &stderr, want)
		}
		left, _ := os.ReadDir(".")
		if content, _ := os.ReadFile("old.xyz"); string(content) != "precious" || len(left) != len(files) {
			t.Errorf("%s: left %q among %v", line, content, left)
		}
	}
}

func TestTheProgressBarShowsAndMakesWay(t *testing.T) {
	var terminal strings.Builder
	bar := console{progress: &terminal}.startProgress(200)
	bar.drawn = time.Time{} // Long ago.
	if bar.show(50); !strings.Contains(terminal.String(), "50/200") {
		t.Errorf("the bar is %q", &terminal)
	}
	if bar.clear(); !strings.HasSuffix(terminal.String(), " \r") {
		t.Errorf("the line is not wiped: %q", &terminal)
	}
}
