package level_test

import (
	"errors"
	"math"
	"reflect"
	"testing"

	"github.com/jostle/jostle/level"
	"github.com/jostle/jostle/physics"
)

func objects(xml string) string {
	return tmx(8, 8, plainSet+`<objectgroup name="o">`+xml+`</objectgroup>`)
}

func objectsJSON(json string) string {
	return tmj(8, 8, plainSetJSON+`, "layers": [{"type": "objectgroup", "name": "o", "objects": [`+json+`]}]`)
}

func TestEveryFormInBothFormats(t *testing.T) {
	const points = `[{"x": 0, "y": 0}, {"x": 40, "y": 0}, {"x": 40, "y": 10}, {"x": 10, "y": 10}, {"x": 10, "y": 20}, {"x": 0, "y": 20}]`
	for _, c := range []struct {
		form      level.Form
		xml, json string
		inside    func(x, y float64) bool // from the object's position, before it is turned
	}{
		{level.Rectangle, `width="40" height="20">`, `"width": 40, "height": 20`, box(0, 0, 40, 20)},
		{level.Ellipse, `width="40" height="40"><ellipse/>`, `"width": 40, "height": 40, "ellipse": true`,
			func(x, y float64) bool { return math.Hypot(x-20, y-20) < 20 }},
		{level.Capsule, `width="20" height="50"><capsule/>`, `"width": 20, "height": 50, "capsule": true`,
			func(x, y float64) bool { return math.Hypot(x-10, y-min(max(y, 10), 40)) < 10 }},
		{level.Polygon, `><polygon points="0,0 40,0 40,10 10,10 10,20 0,20"/>`, `"polygon": ` + points, union(box(0, 0, 40, 10), box(0, 0, 10, 20))},
		{level.TileObject, `gid="1" width="40" height="20">`, `"gid": 1, "width": 40, "height": 20`, box(0, -20, 40, 0)},
		{level.Point, `><point/>`, `"point": true`, union()},
		{level.Text, `width="40" height="20"><text>Hi</text>`, `"width": 40, "height": 20, "text": {"text": "Hi"}`, union()},
	} {
		want := func(x, y float64) bool {
			sin, cos := math.Sincos(math.Pi / 6)
			return c.inside((x-30)*cos+(y-20)*sin, (y-20)*cos-(x-30)*sin)
		}
		xml := objects(`<object x="30" y="20" rotation="30" ` + c.xml + `</object>`)
		for _, text := range []string{xml, objectsJSON(`{"x": 30, "y": 20, "rotation": 30, ` + c.json + `}`)} {
			l := load(t, solid("o"), "m.tmx", text)
			l.covers(text, want)
			equal(t, "the form", l.Objects[0].Form, c.form)
			equal(t, "the position", l.Objects[0].Position, v(30, 20))
		}
		load(t, level.Options{Solid: []string{"o"}, YUp: true}, "m.tmx", xml).covers("with y up, "+xml, func(x, y float64) bool { return want(x, 128-y) })
	}
}

func TestEllipsesAndLines(t *testing.T) {
	l := load(t, solid(), "m.tmx", objects(`<object width="80" height="20"><ellipse/></object>
		<object x="10" y="50"><polyline points="0,0 10,0 10,0 30,20"/></object><object x="50" y="90" width="20"/>`))
	for i := range 50 {
		sin, cos := math.Sincos(float64(i))
		_, inner := l.at(40+40*0.995*cos, 10+10*0.995*sin)
		if _, outer := l.at(40+40*1.001*cos, 10+10*1.001*sin); !inner || outer {
			t.Fatalf("the ellipse is over 0.5%% out at angle %d", i)
		}
	}
	for _, want := range []physics.Vec{v(15, 50), v(30, 60), v(60, 90)} {
		if hit, _ := l.world.CastRay(v(want.X, 30), v(want.X, 100), physics.Filter{}); hit.Point.Sub(want).Len() > 1e-9 {
			t.Errorf("a ray hits %v, want %v", hit.Point, want)
		}
	}
}

func TestWhichObjectsGetBodies(t *testing.T) {
	object := func(name, content string) string {
		return `<object name="` + name + `" x="8" y="8" width="4" height="6">` + content + `</object>`
	}
	l := load(t, solid(), "m.tmx", objects(object("", "")+object("spawn", "")+object("ice", property("friction", 0))+
		object("crate", property("bodyType", "Dynamic"))+object("lift", property("kind", "kinematic"))+object("exit", property("sensor", true))+
		object("goblin", `<properties><property name="kind" value="archer"/><property name="solid" type="bool" value="false"/></properties>`)))
	for name, want := range map[string]bool{"": true, "spawn": false, "ice": true, "crate": true, "lift": true, "exit": true, "goblin": false, "none": false} {
		_, got := l.placed.Body(name)
		equal(t, "whether there is a body for "+name, got, want)
	}
	crate, _ := l.placed.Body("crate")
	mass, _ := l.world.Mass(crate)
	equal(t, "the crate's mass", mass.Mass, 24)
	lift, _ := l.Object("lift")
	equal(t, "the lift", lift.Def, physics.BodyDef{Kind: physics.Kinematic, Position: v(10, 11)})
	spawn, _ := l.Object("spawn")
	equal(t, "the middle of the spawn", spawn.Def.Position, v(10, 11))

	bodies := l.world.Stats().Bodies
	l.Objects[4].Def.Mass = -1
	if _, err := l.AddTo(l.world); !errors.Is(err, physics.ErrInvalid) || l.world.Stats().Bodies != bodies {
		t.Errorf("a bad body gives %v, and leaves %d bodies of %d", err, l.world.Stats().Bodies, bodies)
	}
}

func TestTemplatesAndExternalTilesets(t *testing.T) {
	l := load(t, solid(),
		"maps/m.tmx", tmx(8, 8, plainSet+`<tileset firstgid="9" source="..\art\set.tsj"/><objectgroup>
			<object template="../parts/door.tx" x="20" y="20"/>
			<object template="../parts/door.tx" name="wide" x="60" y="60" width="64" height="32" gid="2147483659">`+property("friction", 1)+`</object>
			<object template="../parts/ramp.tj" x="0" y="100" rotation="0"/></objectgroup>`),
		"art/set.tsj", `{"type": "tileset", "name": "art", "tilewidth": 16, "tileheight": 16, "objectalignment": "center", "tiles": [{"id": 2, "type": "gate",
			"properties": [{"name": "key", "value": "red"}], "objectgroup": {"objects": [{"width": 4, "height": 16}]}}]}`,
		"parts/door.tx", `<template><tileset firstgid="1" source="../art/set.tsj"/><object name="door" gid="3" width="32" height="32">`+property("friction", 0)+`</object></template>`,
		"parts/ramp.tj", `{"type": "template", "object": {"width": 10, "height": 6, "rotation": 45}}`)
	l.covers("the objects", union(box(4, 4, 12, 36), box(76, 44, 92, 76), box(0, 100, 10, 106)))
	door, _ := l.Object("door")
	wide, _ := l.Object("wide")
	equal(t, "the class", door.Class+" "+door.Properties.Text("key")+" "+door.Tile.Tileset, "gate red art")
	equal(t, "the frictions", [2]float64{door.Properties.Number("friction", 9), wide.Properties.Number("friction", 9)}, [2]float64{0, 1})
}

func TestASizeWithNoAreaLeavesTheTemplates(t *testing.T) {
	for _, size := range []string{``, `width="0" height="0"`, `width="30"`} {
		load(t, solid(), "m.tmx", objects(`<object template="wall.tx" x="2" y="4" `+size+`/>`),
			"wall.tx", `<template><object width="10" height="6"/></template>`).covers(size, box(2, 4, 12, 10))
	}
}

func TestListsInClassesAndClassesInLists(t *testing.T) {
	want := level.Properties{"bag": map[string]any{"coins": []any{5.0}}, "foes": []any{map[string]any{"hp": 3.0}}}
	for _, text := range []string{
		objects(`<object><properties>
			<property name="bag" type="class"><properties><property name="coins" type="list"><item type="int" value="5"/></property></properties></property>
			<property name="foes" type="list"><item type="class"><properties><property name="hp" type="int" value="3"/></properties></item></property>
			</properties></object>`),
		objectsJSON(`{"properties": [{"name": "bag", "type": "class", "value": {"coins": [{"type": "int", "value": 5}]}},
			{"name": "foes", "type": "list", "value": [{"type": "class", "value": {"hp": 3}}]}]}`),
		objectsJSON(`{"properties": {"bag": {"coins": [5]}, "foes": [{"hp": 3}]}}`),
	} {
		if got := load(t, solid(), "m.tmx", text).Objects[0].Properties; !reflect.DeepEqual(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestPropertiesAreTheSameInEveryFormat(t *testing.T) {
	want := level.Properties{"n": 2.0, "on": true, "lines": "a\nb", "stats": map[string]any{"hp": 3.0}, "list": []any{1.0, []any{"x"}}}
	for _, text := range []string{
		objects(`<object><properties><property name="n" type="int" value="2"/><property name="on" type="bool" value="true"/><property name="lines">a` + "\n" + `b</property>
			<property name="stats" type="class"><properties><property name="hp" type="float" value="3"/></properties></property>
			<property name="list" type="list"><item type="int" value="1"/><item type="list"><item value="x"/></item></property></properties></object>`),
		objectsJSON(`{"properties": [{"name": "n", "type": "int", "value": 2}, {"name": "on", "type": "bool", "value": true}, {"name": "lines", "value": "a\nb"},
			{"name": "stats", "type": "class", "value": {"hp": 3}},
			{"name": "list", "type": "list", "value": [{"type": "int", "value": 1}, {"type": "list", "value": [{"value": "x"}]}]}]}`),
	} {
		if got := load(t, solid(), "m.tmx", text).Objects[0].Properties; !reflect.DeepEqual(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestOldJSON(t *testing.T) {
	l := load(t, solid(), "m.json", tmj(3, 1, `"properties": {"par": 4}, "layers": [{"type": "tilelayer", "data": [1, 2, 3]}], "tilesets": [{"firstgid": 1,
		"tiles": {"0": {"objectgroup": {"objects": [{"width": 8, "height": 8}]}}}, "tileproperties": {"2": {"solid": "true"}}}]`))
	l.covers("the tiles", union(box(0, 0, 8, 8), box(32, 0, 48, 16)))
	equal(t, "a property", l.Properties.Number("par", 0), 4)
}
