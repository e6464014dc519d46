package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// writeMaps returns a folder of maps, whose tileset is in the folder above.
func writeMaps(t *testing.T) string {
	folder := filepath.Join(t.TempDir(), "maps")
	if err := os.Mkdir(folder, 0o755); err != nil {
		t.Fatal(err)
	}
	const head = `<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16"><tileset firstgid="1" source="../set.tsx"/>
		<layer name="rock, hard"><data encoding="csv">0,0,0,1,1,1</data></layer>`
	const crate = `width="8" height="8"><properties><property name="kind" value="dynamic"/></properties></object>`
	for name, text := range map[string]string{
		"../set.tsx": `<tileset tilewidth="16" tileheight="16"/>`,
		"bare.tmx":   head + `</map>`,
		"crates.tmx": head + `<objectgroup><object name="crate" x="4" rotation="10" ` + crate + `<object name="crate" x="30" ` + crate + `
			<object x="60" width="9" height="5" rotation="30"><ellipse/></object><object x="80" width="9" height="5"><capsule/></object>
			<object x="99" rotation="20"><polyline points="0,0 9,3"/><properties><property name="oneway" value="true"/></properties></object></objectgroup></map>`,
		"tiled.json": `{"orientation": "orthogonal", "tilewidth": 8, "tileheight": 8, "layers": [{"type": "objectgroup", "name": "things"}]}`,
		"ldtk.json":  `{"defs": {}, "levels": [{"identifier": "A"}]}`,
		"p.ldtk": `{"defs": {}, "levels": [{"identifier": "A"}, {"identifier": "B", "layerInstances": [
			{"__identifier": "Walls", "__type": "IntGrid", "__cWid": 1, "__cHei": 1, "__gridSize": 8, "intGridCsv": [1]}]}]}`,
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func TestMapsAreScenes(t *testing.T) {
	t.Chdir(writeMaps(t))
	const rock = "--solid=rock, hard"
	ran := succeed(t, "run crates.tmx --steps 120", rock)
	if !strings.Contains(ran, "step  120  bodies 6  awake 0") {
		t.Errorf("the crates do not come to rest on the rock:\n%s", ran)
	}
	succeed(t, "save crates.tmx --out saved.json", rock)
	if again := succeed(t, "run saved.json --steps 120"); again != ran {
		t.Errorf("the saved map prints\n%swant\n%s", again, ran)
	}
	if timed := succeed(t, "bench crates.tmx --steps 2 --json", rock); !strings.Contains(timed, `"bodies":2`) {
		t.Errorf("bench prints %s", timed)
	}
	succeed(t, "bench p.ldtk --level B --solid Walls --steps 2")

	view := viewCommand{sceneFlags: sceneFlags{Scene: "bare.tmx", mapFlags: mapFlags{Solid: []string{"rock, hard"}}}}
	if config, err := view.playlist(); err != nil || config.Choices[config.First].Scene.Name != "bare.tmx" {
		t.Errorf("the viewer does not start with the map: %v", err)
	}
}

func TestMistakesWithMaps(t *testing.T) {
	t.Chdir(writeMaps(t))
	for _, c := range []struct{ line, want string }{
		{"run bare.tmx", `bare.tmx: nothing in the map is solid: choose layers with --solid LAYER (it has "rock, hard")`},
		{"save bare.tmx --solid rock", `bare.tmx: there is no layer "rock" to make solid: the map has "rock, hard"`},
		{"run p.ldtk --level C", `p.ldtk: there is no level "C": choose from A, B`},
		{"run tiled.json", `tiled.json: nothing in the map is solid: choose layers with --solid LAYER (it has "things")`},
		{"run ldtk.json --level C", `ldtk.json: there is no level "C": choose from A`},
		{"run gone.tmj", "gone.tmj: cannot read it"},
		{"run boxes --solid rock", "--solid and --level are for maps"},
	} {
		var stdout, stderr bytes.Buffer
		if status := execute(t.Context(), strings.Fields(c.line), &stdout, &stderr); status != exitFailure || !strings.HasPrefix(stderr.String(), "jostle: "+c.want) {
			t.Errorf("jostle %s: status %d, message %q, want %q", c.line, status, &stderr, c.want)
		}
	}
}
