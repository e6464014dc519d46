package level_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/level"
	"github.com/jostle/jostle/physics"
)

func csvOf(gids []uint32) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(gids), "[]"), " ", ",")
}

func packed(t testing.TB, compression string, gids []uint32) string {
	var out bytes.Buffer
	text := base64.NewEncoder(base64.StdEncoding, &out)
	var w io.WriteCloser
	switch w = text; compression {
	case "gzip":
		w = gzip.NewWriter(text)
	case "zlib":
		w = zlib.NewWriter(text)
	case "zstd":
		w, _ = zstd.NewWriter(text)
	}
	must(t, binary.Write(w, binary.LittleEndian, gids))
	must(t, w.Close())
	must(t, text.Close())
	return out.String()
}

func TestEveryEncodingGivesTheSameTiles(t *testing.T) {
	random, gids := rand.New(rand.NewPCG(1, 1)), make([]uint32, 7*5)
	var elements string
	for i := range gids {
		if random.IntN(3) > 0 {
			gids[i] = 1 + random.Uint32N(9) | random.Uint32N(16)<<28
		}
		elements += fmt.Sprintf(`<tile gid="%d"/>`, gids[i])
	}
	type form struct{ attributes, xml, keys, json string }
	forms := []form{{``, elements, ``, "[" + csvOf(gids) + "]"}, {`encoding="csv"`, "\n" + csvOf(gids) + "\n", `"encoding": "csv",`, "[" + csvOf(gids) + "]"}}
	for _, c := range []string{"", "gzip", "zlib", "zstd"} {
		text := packed(t, c, gids)
		forms = append(forms, form{`encoding="base64" compression="` + c + `"`, "\n " + text + "\n ", `"encoding": "base64", "compression": "` + c + `",`, `"` + text + `"`})
	}
	from := func(left, top float64) func(x, y float64) bool {
		return func(x, y float64) bool {
			return box(left, top, left+7*16, top+5*16)(x, y) && gids[int((y-top)/16)*7+int((x-left)/16)] != 0
		}
	}
	for _, f := range forms {
		xml := func(data string) string {
			return tmx(7, 5, plainSet+`<layer name="a" width="7" height="5"><data `+f.attributes+`>`+data+`</data></layer>`)
		}
		json := func(data string) string {
			return tmj(7, 5, plainSetJSON+`, "layers": [{"type": "tilelayer", "name": "a", "width": 7, "height": 5, `+f.keys+data+`}]`)
		}
		load(t, solid("a"), "m.tmx", xml(f.xml)).covers(f.attributes, from(0, 0))
		load(t, solid("a"), "m.tmj", json(`"data": `+f.json)).covers(f.keys, from(0, 0))
		load(t, solid("a"), "m.tmx", xml(`<chunk x="-3" y="-2" width="7" height="5">`+f.xml+`</chunk>`)).covers("a chunk of "+f.attributes, from(-48, -32))
		load(t, solid("a"), "m.tmj", json(`"chunks": [{"x": -3, "y": -2, "width": 7, "height": 5, "data": `+f.json+`}]`)).covers("a chunk of "+f.keys, from(-48, -32))
	}
}

func TestChunksMergeAndMayLieFarApart(t *testing.T) {
	chunk := func(x, y int) string {
		return fmt.Sprintf(`<chunk x="%d" y="%d" width="2" height="2">1,2,3,4</chunk>`, x, y)
	}
	l := load(t, solid("a", "empty"), "m.tmx", strings.Replace(tmx(1, 1, plainSet+
		csvLayer("a", chunk(0, 0)+chunk(-2, 0)+chunk(1e6, 1e6)+chunk(-2, -2)+chunk(0, -2))+csvLayer("empty", "")), "<map", `<map infinite="1"`, 1))
	l.covers("four chunks", box(-32, -32, 32, 32))
	equal(t, "the number of boxes", len(l.Layers[0].Shapes), 2)
	equal(t, "the bounds", l.Bounds, geom.AABB{Min: v(-32, -32), Max: v(16e6+32, 16e6+32)})
	tile, _ := l.Layers[0].Tile(-1, -2)
	equal(t, "a tile's ID", tile.ID, 1)
	equal(t, "the number of tiles", len(slices.Collect(l.Layers[0].Tiles())), 20)
	grid, _ := l.placed.Grid("empty")
	must(t, l.world.FillTile(grid, 4, 4, physics.Box(16, 16)))
	l.covers("a filled tile", union(box(-32, -32, 32, 32), box(64, 64, 80, 80)))
}

func TestGroupsGiveOffsetsAndProperties(t *testing.T) {
	text := tmx(2, 1, plainSet+`<imagelayer name="sky"/><group name="g" offsetx="10" offsety="-20">`+property("friction", 0.125)+
		`<group name="h" offsetx="4"><layer name="a" offsety="2" visible="0"><data encoding="csv">0,1</data></layer></group></group>`+csvLayer("a", "1,0"))
	for _, name := range []string{"g", "h", "g/h", "g/h/a"} {
		l := load(t, solid(name), "m.tmx", text)
		l.covers(name, box(30, -18, 46, -2))
		info, _ := l.at(35, -10)
		equal(t, "the friction", info.Material.Friction, 0.125)
	}
	load(t, solid("a"), "m.tmx", text).covers("both layers", union(box(30, -18, 46, -2), box(0, 0, 16, 16)))
	load(t, solid(), "m.tmx", text).covers("no layer", union())
}

// The tile is 32 x 16 and has no symmetry. Each point is taken back through the flips, in the reverse of their order.
func TestFlipsMoveATilesOwnShapes(t *testing.T) {
	const set = `<tileset firstgid="5" tilewidth="32" tileheight="16"><tileoffset x="2" y="-4"/><tile id="1"><objectgroup>
		<object x="4" y="2"><polygon points="0,0 24,0 0,12"/></object></objectgroup></tile></tileset>`
	for flags := range uint32(8) {
		load(t, solid(), "m.tmx", tmx(2, 2, set+csvLayer("a", csvOf([]uint32{0, 0, 0, flags<<29 | 6})))).covers(fmt.Sprint("flags ", flags), func(x, y float64) bool {
			width, height := 32.0, 16.0
			if flags&1 != 0 {
				width, height = height, width
			}
			x, y = x-16-2, y-(32-height)+4
			if flags&2 != 0 {
				y = height - y
			}
			if flags&4 != 0 {
				x = width - x
			}
			if flags&1 != 0 {
				x, y = y, x
			}
			return x > 4 && y > 2 && (x-4)/24+(y-2)/12 < 1
		})
	}
}

func TestTilesThatAreDrawnAtTheGridsSize(t *testing.T) {
	for mode, want := range map[string]func(x, y float64) bool{"stretch": box(0, 0, 8, 16), "preserve-aspect-fit": box(0, 4, 8, 12)} {
		load(t, solid(), "m.tmx", tmx(1, 1, `<tileset firstgid="1" tilerendersize="grid" fillmode="`+mode+`"><tile id="0"><image width="64" height="32"/>
			<objectgroup><object width="32" height="32"/></objectgroup></tile></tileset>`+csvLayer("a", "1"))).covers(mode, want)
	}
}

var propertySet = `<tileset firstgid="1" tilewidth="16" tileheight="16">
	<tile id="1"><objectgroup><object width="16" height="16"/></objectgroup></tile>
	<tile id="2">` + property("Friction", 0) + `</tile><tile id="3">` + property("one_way", true) + `</tile>
	<tile id="4" type="ladder"/><tile id="5">` + property("solid", false) + `</tile><tile id="6">` + property("kind", "dynamic") + `</tile>
	<tile id="7"><objectgroup><object y="8" width="16" height="8">` + property("restitution", 0.5) + `</object></objectgroup></tile></tileset>`

func TestPropertiesOfTiles(t *testing.T) {
	options := level.Options{Solid: []string{"a"}, Classes: map[string]level.Properties{"ladder": {"sensor": true}}}
	l := load(t, options, "m.tmx", tmx(8, 2, propertySet+csvLayer("a", "1,2,3,4,5,6,7,8, 2,1,3,4,5,0,0,1073741828")))
	info := func(column, row float64) physics.ShapeInfo { info, _ := l.at(16*column+8, 16*row+9); return info }
	equal(t, "the number of shapes", len(l.Layers[0].Shapes), 7) // plain, ice, ladder, half, and three ledges
	equal(t, "the friction of a plain tile", info(0, 0).Material.Friction, 0.6)
	equal(t, "the friction of ice", info(2, 1).Material.Friction, 0)
	equal(t, "a ledge's side", info(3, 1).OneWay, v(0, -1))
	equal(t, "a flipped ledge's side", info(7, 1).OneWay, v(0, 1))
	equal(t, "the ladder's being a sensor", info(4, 0).Sensor, true)
	equal(t, "what is not solid", info(5, 0), physics.ShapeInfo{})
	equal(t, "the crate", info(6, 0).Body, l.placed.Objects[0])
	equal(t, "the crate's body", l.Objects[0].Def, physics.BodyDef{Position: v(104, 8)})
	equal(t, "a shape's restitution", info(7, 0).Material.Restitution, 0.5)

	// Friction alone does not make a tile solid, and a layer can turn all off.
	load(t, solid(), "m.tmx", tmx(4, 1, propertySet+csvLayer("a", "1,2,3,4"))).covers("no layer", union(box(16, 0, 32, 16), box(48, 0, 64, 16)))
	load(t, solid(), "m.tmx", tmx(2, 1, propertySet+`<layer>`+property("solid", false)+`<data encoding="csv">2,4</data></layer>`)).covers("scenery", union())
}

func TestNothingCatchesOnJoins(t *testing.T) {
	gids := make([]uint32, 60)
	for i := range gids {
		gids[i] = [...]uint32{1, 3, 4, 8 | 1<<30, 2}[i%5]
	}
	for _, shape := range []physics.ShapeDef{physics.Box(12, 12), physics.Circle(6)} {
		l := load(t, solid("a"), "m.tmx", tmx(60, 1, strings.Replace(propertySet, `value="0.5"`, `value="0"`, 1)+csvLayer("a", csvOf(gids))))
		slider, err := l.world.Add(physics.BodyDef{Position: v(8, -6), Velocity: v(200, 0)}, shape.WithFriction(0))
		must(t, err)
		l.steps(240)
		if state, _ := l.world.State(slider); state.Velocity.Sub(v(200, 0)).Len() > 0.2 || math.Abs(state.Position.Y+6) > 0.1 {
			t.Errorf("the slider ends as %+v", state)
		}
	}
}

func TestUnitsAxesAndDigging(t *testing.T) {
	text := strings.Replace(tmx(3, 2, propertySet+csvLayer("a", "1,1,4, 1,1,1")), `tilewidth="16"`, `tilewidth="8"`, 1)
	l := load(t, level.Options{Solid: []string{"a"}, PixelsPerUnit: 0.5, YUp: true}, "m.tmx", text)
	l.covers("the map", box(0, 0, 48, 64))
	info, _ := l.at(40, 60)
	equal(t, "a ledge's side", info.OneWay, v(0, 1))

	before := l.world.AppendSnapshot(nil)
	grid, _ := l.placed.Grid("a")
	column, row, _ := l.world.TileAt(grid, v(20, 10))
	equal(t, "the tile", [2]int{column, row}, [2]int{1, 1})
	_, err := l.world.DigTile(grid, column, row)
	must(t, err)
	l.covers("the map with a hole", union(box(0, 32, 48, 64), box(0, 0, 16, 32), box(32, 0, 48, 32)))
	must(t, l.world.Restore(before))
	l.covers("the restored map", box(0, 0, 48, 64))
	must(t, l.placed.RemoveFrom(l.world))
	l.covers("the removed map", union())
}

func BenchmarkLoad(b *testing.B) {
	random, gids := rand.New(rand.NewPCG(1, 1)), make([]uint32, 300*300)
	for i := range gids {
		gids[i] = random.Uint32N(5)
	}
	fsys := files("m.tmx", tmx(300, 300, plainSet+csvLayer("a", csvOf(gids))))
	for b.Loop() {
		_, err := level.Load(fsys, "m.tmx", solid("a"))
		must(b, err)
	}
}
