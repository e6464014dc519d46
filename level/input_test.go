package level_test

import (
	"errors"
	"io/fs"
	"math"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/jostle/jostle/level"
	"github.com/jostle/jostle/physics"
)

func TestTextHoweverItWasSaved(t *testing.T) {
	xml, json := objects(`<object name="café"/>`), objectsJSON(`{"name": "café"}`)
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	wideXML, _ := utf16.String(strings.Replace(xml, "UTF-8", "UTF-16", 1))
	wideJSON, _ := utf16.String(json)
	latin, _ := charmap.ISO8859_1.NewEncoder().String(strings.Replace(xml, "UTF-8", "ISO-8859-1", 1))
	for _, text := range []string{"\ufeff" + xml, "\ufeff" + json, strings.ReplaceAll(xml, "\n", "\r\n"), wideXML, wideJSON, latin} {
		equal(t, "the name", load(t, solid(), "m.tmx", text).Objects[0].Name, "café")
	}
}

func TestNamesHoweverTheirAccentsAreComposed(t *testing.T) {
	for _, c := range [][2]string{{"caf\u00e9", "cafe\u0301"}, {"cafe\u0301", "caf\u00e9"}} {
		saved, asked := c[0], c[1]
		text := tmx(1, 1, plainSet+`<group name="g">`+csvLayer(saved, "1")+`</group><objectgroup><object name="`+saved+`"/></objectgroup>`)
		for _, layer := range []string{asked, "g/" + asked} {
			l := load(t, solid(layer), "m.tmx", text)
			_, hasGrid := l.placed.Grid(layer)
			_, hasObject := l.Object(asked)
			equal(t, "the finding of the layer and the object", [2]bool{hasGrid, hasObject}, [2]bool{true, true})
		}
	}
}

type badInput struct {
	name, text string
	options    level.Options
	want       string
}

func badInputs(t testing.TB) []badInput {
	data := func(attributes, text string) string {
		return tmx(2, 1, plainSet+`<layer name="a"><data `+attributes+`>`+text+`</data></layer>`)
	}
	good, zipped := data(`encoding="csv"`, "1,1"), packed(t, "zlib", []uint32{1, 1})
	tiled := func(text, want string) badInput { return badInput{"m.tmx", text, level.Options{}, want} }
	ldtk := func(from, to, want string) badInput {
		return badInput{"p.ldtk", strings.Replace(ldtkProject, from, to, 1), level.Options{}, want}
	}
	return []badInput{
		tiled("", "empty"),
		tiled("\x89PNG\x00", "not text"),
		tiled("{\n\n nonsense", "line 3"),
		tiled(`{"width": "wide"}`, `"width" cannot be a JSON string`),
		tiled(`{"version": 1, "bodies": []}`, "not a Tiled map"),
		tiled(plainSet, `holds a "tileset"`),
		tiled(good[:len(good)-9], "unexpected EOF"),
		tiled(strings.Replace(good, "orthogonal", "isometric", 1), "isometric"),
		tiled(strings.Replace(good, `width="2"`, `width="two"`, 1), `line 2: "two"`),
		tiled(strings.Replace(good, `tilewidth="16"`, `tilewidth="NaN"`, 1), "tilewidth"),
		tiled(data(`encoding="csv"`, "1"), `layer "a": its data has 1 tiles, and its size says 2`),
		tiled(data(`encoding="csv"`, "1,1,1"), "more than the 2 tiles"),
		tiled(data(`encoding="csv"`, "1,-1"), `tile 2 of its data is "-1"`),
		tiled(data(`encoding="hex"`, ""), `"hex"`),
		tiled(data(`encoding="base64" compression="lzma"`, zipped), `"lzma"`),
		tiled(data(`encoding="base64"`, "!"), "base64"),
		tiled(data(`encoding="base64"`, "AAAA"), "3 bytes"),
		tiled(data(`encoding="base64" compression="zlib"`, zipped[:len(zipped)-4]), "zlib data is damaged"),
		tiled(data(`encoding="base64" compression="zstd"`, zipped), "zstd data is damaged"),
		tiled(data(`encoding="csv"`, `<chunk x="2000000000" width="1" height="1">1</chunk>`), "from the origin"),
		tiled(tmx(100_000, 100_000, csvLayer("a", "1")), "limit of 67108864 cells"),
		tiled(tmx(1, 1, csvLayer("a", "7")), "tile 7 is in no tileset"),
		tiled(tmx(1, 1, `<tileset source="gone.tsx"/>`), `tileset "gone.tsx": cannot read it`),
		tiled(tmx(1, 1, `<tileset source="a/../../set.tsx"/>`), "leads out"),
		tiled(tmx(1, 1, `<tileset source="C:\art\set.tsx"/>`), "absolute"),
		tiled(tmx(1, 1, `<tileset source="."/>`), "not a regular file"),
		tiled(tmx(1, 1, `<tileset source="m.tmx"/>`), "want a Tiled tileset"),
		tiled(tmx(1, 1, `<tileset source="loop.tsx"/>`), "refers to itself"),
		tiled(tmx(1, 1, strings.Repeat("<group>", 40)+strings.Repeat("</group>", 40)), "more than 32 groups"),
		tiled(objects(`<object id="4" template="gone.tx"/>`), `object 4: template "gone.tx"`),
		tiled(objects(`<object id="4"><polygon points="0,0 9,9 9,0 0,9"/></object>`), `layer "o": object 4: degenerate`),
		tiled(objects(`<object><polygon points="0,0 9"/></object>`), `a point is "9"`),
		tiled(objects(`<object x="Inf"/>`), "+Inf"),
		tiled(objects(`<object width="-1"/>`), "below 0"),
		tiled(objects(`<object id="4" name="b" width="1" height="1">`+property("restitution", 2)+`</object>`), `object 4 "b": property "restitution" is "2"`),
		tiled(objects(`<object width="1" height="1">`+property("kind", "dynamc")+`</object>`), "static, kinematic or dynamic"),
		tiled(objects(`<object width="1" height="1">`+property("sensor", "maybe")+`</object>`), "true or false"),
		{"m.tmx", good, solid("b"), `no layer "b" to make solid: the map has "a"`},
		{"m.tmx", good, level.Options{Level: "x"}, "only an LDtk project"},
		{"m.tmx", good, level.Options{PixelsPerUnit: math.NaN()}, "PixelsPerUnit is NaN"},
		{"../m.tmx", good, level.Options{}, "not a path"},
		{"p.ldtk", ldtkProject, level.Options{Level: "x"}, "choose from Cave, Old"},
		{"p.ldtkl", ldtkOld, level.Options{}, ".ldtk file"},
		ldtk(`"defs"`, `"other"`, "not an LDtk project"),
		ldtk(`"levels"`, `"other"`, "no levels"),
		ldtk("5,0,0,", "", `level "Cave": layer "Walls": its intGridCsv has 3 values`),
		ldtk(`"__gridSize": 8`, `"__gridSize": 0`, "grid size is 0"),
		ldtk(`"layerInstances"`, `"externalRelPath": "gone.ldtkl", "other"`, `its file "gone.ldtkl": cannot read it`),
	}
}

func TestBadInputNamesTheFileAndTheCause(t *testing.T) {
	for _, c := range badInputs(t) {
		fsys := files(c.name, c.text, "loop.tx", `<template><tileset source="loop.tsx"/><object/></template>`,
			"loop.tsx", `<tileset><tile><objectgroup><object template="loop.tx"/></objectgroup></tile></tileset>`)
		_, err := level.Load(fsys, c.name, c.options)
		if inFile, ok := errors.AsType[*level.FileError](err); !ok || inFile.File != c.name || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want an error about %q", err, c.want)
		}
	}
	if _, err := level.Load(files(), "m.tmx", level.Options{}); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing map gives %v", err)
	}
}

func TestDataIsNotUnpackedPastItsSize(t *testing.T) {
	const unpacked = 32 << 20
	zeros := make([]uint32, unpacked/4)
	for _, compression := range []string{"gzip", "zlib", "zstd"} {
		fsys := files("m.tmx", tmx(2, 2, `<layer><data encoding="base64" compression="`+compression+`">`+packed(t, compression, zeros)+`</data></layer>`))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := level.Load(fsys, "m.tmx", level.Options{})
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(err.Error(), "more than the 4 tiles") || used > unpacked/2 {
			t.Errorf("%s: got %v after %d bytes", compression, err, used)
		}
	}
}

func FuzzLoad(f *testing.F) {
	for _, c := range badInputs(f) {
		f.Add(c.text, c.name == "p.ldtk")
	}
	f.Add(tmx(4, 2, propertySet+csvLayer("a", "1,2,3,4,5,6,7,8")), false)
	f.Add(objectsJSON(`{"gid": 1, "properties": {"solid": true}}, {"width": 3, "height": 5, "capsule": true}`), false)
	f.Fuzz(func(t *testing.T, text string, isLDtk bool) {
		name := map[bool]string{false: "m.tmx", true: "p.ldtk"}[isLDtk]
		m, err := level.Load(files(name, text), name, level.Options{})
		if err != nil {
			return
		}
		world, err := physics.NewWorld(physics.Config{})
		must(t, err)
		defer world.Close()
		if _, err := m.AddTo(world); err == nil {
			must(t, world.Step(1.0/60))
		}
	})
}
