package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/jostle/jostle/scene"
)

// driveTo holds a key until the truck has come so far from the middle, and then waits for things to settle.
func driveTo(t *testing.T, g *game, key scene.Keys, x float64) {
	t.Helper()
	for range 600 {
		if state, alive := g.world.State(g.truck.body); !alive || state.Position.X/x >= 1 {
			break
		}
		g.step(key)
	}
	for range 180 {
		g.step(0)
	}
}

func TestTheGameCanBeWonLostAndPlayedAgain(t *testing.T) {
	g := newGame()
	defer g.world.Close()
	expect := func(want string) {
		t.Helper()
		if !strings.HasPrefix(g.status(), want) {
			t.Fatalf("the status is %q, want %q", g.status(), want)
		}
	}
	for range 2 {
		driveTo(t, g, scene.KeyRight, 9.3)
		expect("2 of 4")
		driveTo(t, g, scene.KeyLeft, -9.3)
		expect("You cleared")
		driveTo(t, g, scene.KeyRight, 30)
		expect("The truck is in the sea")
		g.step(scene.KeyAction)
		expect("0 of 4")
	}
}

// The page names a file at the end of the paragraph before each listing. A reader runs the program after each main.go.
func TestThePageBuildsAtEachStageAndEndsAsThisProgram(t *testing.T) {
	page, err := os.ReadFile("../../docs/tutorial.md")
	if err != nil {
		t.Fatal(err)
	}
	own := []string{"world.go", "truck.go", "game.go", "main.go"}
	listings := regexp.MustCompile("(?s)`(\\w+\\.go)`:\n\n```go\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	if want := strings.Count(string(page), "```go"); len(listings) != want {
		t.Fatalf("only %d of the %d listings have a name", len(listings), want)
	}
	written, overlay := map[string]string{}, map[string]string{}
	for _, name := range own {
		overlay[name] = "" // The reader has yet to write it.
	}
	for i, listing := range listings {
		name, text := listing[1], listing[2]
		written[name], overlay[name] = text, writeTemp(t, name, []byte(text))
		if name != "main.go" || i == len(listings)-1 {
			continue
		}
		files, _ := json.Marshal(map[string]map[string]string{"Replace": overlay})
		// Listing the export data compiles the package, and spares the time of linking it.
		if out, err := exec.CommandContext(t.Context(), "go", "list", "-export", "-overlay", writeTemp(t, "overlay.json", files), ".").CombinedOutput(); err != nil {
			t.Errorf("after listing %d: %v\n%s", i+1, err, out)
		}
	}
	for _, name := range own {
		if text, err := os.ReadFile(name); err != nil || string(text) != written[name] {
			t.Errorf("%s is not as the page leaves it (%v)", name, err)
		}
	}
}

func writeTemp(t *testing.T, name string, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
