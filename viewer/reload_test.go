package viewer

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jostle/jostle/scene"
)

// editedScene plays a scene whose file holds only the name of the file that has its text, as a map names a tileset.
type editedScene struct {
	*player
	t      *testing.T
	folder string
}

func playEdited(t *testing.T, text string) editedScene {
	e := editedScene{t: t, folder: t.TempDir()}
	e.write("index", "a")
	e.write("a", text)
	first, err := e.read()
	must(t, err)
	e.player, _, err = newPlayer(Playlist{Choices: []Choice{first, drifter()}})
	must(t, err)
	t.Cleanup(func() { e.exhibit.sim.Close() })
	return e
}

func (e editedScene) path(name string) string { return filepath.Join(e.folder, name) }

func (e editedScene) write(name, text string) {
	must(e.t, os.WriteFile(e.path(name), []byte(text), 0o600))
}

func (e editedScene) read() (Choice, error) {
	name, indexErr := os.ReadFile(e.path("index"))
	text, textErr := os.ReadFile(e.path(string(name)))
	s, err := scene.Load(string(name), strings.NewReader(string(text)))
	return Choice{Scene: s, Files: []string{e.path("index"), e.path(string(name))}, Reload: e.read}, errors.Join(indexErr, textErr, err)
}

// notice polls twice, which is what a save takes.
func (e editedScene) notice() {
	for range 2 {
		e.watches[0].polledAt = time.Time{}
		e.turn()
	}
}

// balls is a scene with a ball for each name.
func balls(names ...string) string {
	var bodies []string
	for i, name := range names {
		bodies = append(bodies, fmt.Sprintf(`{"name": %q, "position": [%d, 0], "shapes": [{"circle": 0.4}]}`, name, i))
	}
	return `{"bodies": [` + strings.Join(bodies, ",") + "]}"
}

func TestEverySaveIsNoticed(t *testing.T) {
	e := playEdited(t, balls("v1"))
	expect := func(when, name string, mistake bool) {
		t.Helper()
		e.notice()
		for body := range e.exhibit.world.Bodies() {
			if got := e.exhibit.Name(body); got != name || (e.hub.mistake != "") != mistake {
				t.Fatalf("%s: it shows %s, want %s; the mistake is %q", when, got, name, e.hub.mistake)
			}
		}
	}
	old, err := os.Stat(e.path("a"))
	must(t, err)
	e.write("a~", balls("v2"))
	must(t, errors.Join(os.Chtimes(e.path("a~"), old.ModTime(), old.ModTime()), os.Rename(e.path("a~"), e.path("a"))))
	expect("replaced by a file of the same size and time", "v2", false)

	e.write("a", "")
	if expect("truncated", "v2", true); strings.Contains(e.hub.mistake, "1 |") {
		t.Errorf("an empty line is quoted in %q", e.hub.mistake)
	}
	e.write("index", "new")
	expect("with a new part missing", "v2", true)
	e.write("new", "{")
	expect("with a mistake in the new part", "v2", true)
	e.write("new", balls("v3"))
	expect("with that fixed", "v3", false)

	shown := e.exhibit
	e.write("a", balls("v4"))
	if e.notice(); e.exhibit != shown {
		t.Error("a file that is no longer a part started the scene again")
	}
}

func TestASelectionOutlastsASave(t *testing.T) {
	fill := func(count int) string {
		return fmt.Sprintf(`{"bodies": [], "fills": [{"area": [[0, 0], [9, 9]], "count": %d, "body": {"name": "sand", "shapes": [{"circle": 0.1}]}}]}`, count)
	}
	for _, c := range []struct {
		what, before, after string
		selected, want      int // indices, or -1
	}{
		{"with no name", balls("a", ""), balls("a", "", "b"), 1, 1},
		{"moved down the file", balls("a", "b"), balls("a", "", "b"), 1, 2},
		{"one of many with its name", fill(5), fill(10), 3, 3},
		{"named as another but for case", balls("b", "B"), balls("b", "", "B"), 1, 2},
		{"named as another's index", balls("a", "0"), balls("a", "", "0"), 1, 2},
		{"deleted", balls("a", "b", "c"), balls("a", "c"), 1, -1},
	} {
		e, tab := playEdited(t, c.before), newClient()
		e.hub.join(tab)
		e.turn()
		for body := range e.exhibit.world.Bodies() {
			if body.Index() == c.selected {
				tab.choose(thing{body: body})
			}
		}
		e.write("a", c.after)
		if e.notice(); (tab.selected == thing{}) != (c.want < 0) || c.want >= 0 && tab.selected.body.Index() != c.want {
			t.Errorf("a body %s became %v, want index %d", c.what, tab.selected.body, c.want)
		}
	}
}

func TestAnotherSceneDoesNotInheritAHandle(t *testing.T) {
	e, tab := playEdited(t, balls("")), newClient()
	e.hub.join(tab)
	e.turn()
	for body := range e.exhibit.world.Bodies() {
		tab.choose(thing{body: body})
	}
	e.hub.handle(tab, command{Do: verbPick, Scene: 1})
	if e.turn(); tab.selected != (thing{}) {
		t.Errorf("%v is selected", tab.selected.body)
	}
}
