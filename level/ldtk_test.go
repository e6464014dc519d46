package level_test

import (
	"strings"
	"testing"

	"github.com/jostle/jostle/level"
	"github.com/jostle/jostle/physics"
)

const (
	ldtkDefs = `"defaultGridSize": 8, "defs": {"entities": [{"uid": 9, "width": 4, "height": 4, "pivotX": 0.5, "pivotY": 0.5}],
		"layers": [{"uid": 1, "intGridValues": [{"value": 1, "identifier": "rock"}, {"value": 5, "identifier": "ladder"}]}],
		"tilesets": [{"uid": 2, "identifier": "Art", "enumTags": [{"enumValueId": "Ice", "tileIds": [7]}]}]}`
	ldtkCave = `{"identifier": "Cave", "pxWid": 24, "pxHei": 16, "fieldInstances": [{"__identifier": "par", "__value": 3}], "layerInstances": [
		{"__identifier": "Things", "__type": "Entities", "__pxTotalOffsetX": 10, "entityInstances": [
			{"__identifier": "Hero", "iid": "a-1", "px": [20, 40], "__pivot": [0.5, 1], "width": 8, "height": 12, "fieldInstances": [{"__identifier": "friction", "__value": null}]},
			{"__identifier": "Crate", "defUid": 9, "px": [60, 60], "fieldInstances": [{"__identifier": "Kind", "__value": "Dynamic"}]}]},
		{"__identifier": "Decor", "__type": "Tiles", "__cWid": 3, "__cHei": 2, "__gridSize": 8, "__tilesetDefUid": 2,
			"gridTiles": [{"px": [8, 0], "t": 3}, {"px": [8, 0], "t": 7, "f": 1}]},
		{"__identifier": "Walls", "__type": "IntGrid", "layerDefUid": 1, "__cWid": 3, "__cHei": 2, "__gridSize": 8, "__pxTotalOffsetY": 2, "intGridCsv": [5,0,0, 1,2,1]}]}`
	ldtkOld = `{"identifier": "Old", "layerInstances": [
		{"__identifier": "Walls", "__type": "IntGrid", "__cWid": 3, "__cHei": 2, "__gridSize": 8, "intGrid": [{"coordId": 4, "v": 0}]}]}`
	ldtkProject = `{` + ldtkDefs + `, "levels": [` + ldtkCave + `, ` + ldtkOld + `]}`
)

func TestLDtkLayersAndEntities(t *testing.T) {
	l := load(t, level.Options{Solid: []string{"Walls"}, Classes: map[string]level.Properties{"ladder": {"sensor": true}}}, "p.ldtk", ldtkProject)
	l.covers("the level", union(box(0, 2, 8, 10), box(0, 10, 24, 18), box(68, 58, 72, 62)))
	ladder, _ := l.at(4, 4)
	equal(t, "the ladder's being a sensor", ladder.Sensor, true)
	equal(t, "the number of the walls' shapes", len(l.Layers[0].Shapes), 2)
	equal(t, "the names", l.Name+" of "+strings.Join(l.Levels, " "), "Cave of Cave Old")
	equal(t, "a field", l.Properties.Number("par", 0), 3)
	hero, _ := l.Object("Hero")
	equal(t, "the hero's pivot, middle and size", [3]physics.Vec{hero.Position, hero.Def.Position, hero.Size}, [3]physics.Vec{v(30, 40), v(30, 34), v(8, 12)})
	crate, _ := l.Object("Crate")
	equal(t, "the crate's kind", crate.Def.Kind, physics.Dynamic)
	decor, _ := l.Layer("Decor")
	if tile, _ := decor.Tile(1, 0); tile.Class != "Ice" || tile.Tileset != "Art" || !tile.FlipX {
		t.Errorf("the top tile is %+v", tile)
	}
	load(t, solid("Decor"), "p.ldtk", ldtkProject).covers("tiles", union(box(8, 0, 16, 8), box(68, 58, 72, 62)))
}

func TestLDtkProjectsMayEndInJSON(t *testing.T) {
	load(t, level.Options{Solid: []string{"Walls"}, Level: "Old"}, "p.json", ldtkProject).covers("the level", box(8, 8, 16, 16))
}

func TestLDtkLevelsWorldsAndSeparateFiles(t *testing.T) {
	const separate = `{"identifier": "Old", "layerInstances": null, "externalRelPath": "p/old.ldtkl"}`
	worlds := `{` + ldtkDefs + `, "levels": [], "worlds": [{"identifier": "A", "levels": [` + ldtkCave + `]}, {"identifier": "B", "levels": [` + separate + `]}]}`
	for _, c := range [][2]string{{ldtkProject, "Old"}, {worlds, "Old"}, {worlds, "B/Old"}, {`{` + ldtkDefs + `, "levels": [` + separate + `]}`, ""}} {
		options := level.Options{Solid: []string{"Walls"}, Level: c[1]}
		load(t, options, "game/p.ldtk", c[0], "game/p/old.ldtkl", ldtkOld).covers(c[1], box(8, 8, 16, 16))
	}
}
