package level_test

import (
	"fmt"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/jostle/jostle/level"
	"github.com/jostle/jostle/physics"
)

var v = physics.V

// files takes names and texts in turn.
func files(pairs ...string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for pair := range slices.Chunk(pairs, 2) {
		fsys[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return fsys
}

// tmx returns a map of tiles of 16 pixels.
func tmx(columns, rows int, content string) string {
	return fmt.Sprintf(`<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="%d" height="%d" tilewidth="16" tileheight="16">
%s</map>`, columns, rows, content)
}

func tmj(columns, rows int, content string) string {
	return fmt.Sprintf(`{"type": "map", "orientation": "orthogonal", "width": %d, "height": %d, "tilewidth": 16, "tileheight": 16,
%s}`, columns, rows, content)
}

const (
	plainSet     = `<tileset firstgid="1" name="set" tilewidth="16" tileheight="16"/>`
	plainSetJSON = `"tilesets": [{"firstgid": 1, "name": "set", "tilewidth": 16, "tileheight": 16}]`
)

func csvLayer(name, csv string) string {
	return fmt.Sprintf(`<layer name="%s"><data encoding="csv">%s</data></layer>`, name, csv)
}

func property(name string, value any) string {
	return fmt.Sprintf(`<properties><property name="%s" value="%v"/></properties>`, name, value)
}

func solid(layers ...string) level.Options { return level.Options{Solid: layers} }

// loaded is a map in a world.
type loaded struct {
	*level.Map
	t      *testing.T
	world  *physics.World
	placed level.Placed
}

// load loads the first of the files.
func load(t *testing.T, options level.Options, pairs ...string) loaded {
	t.Helper()
	m, err := level.Load(files(pairs...), pairs[0], options)
	must(t, err)
	world, err := physics.NewWorld(physics.Config{Gravity: v(0, 160)})
	must(t, err)
	t.Cleanup(world.Close)
	placed, err := m.AddTo(world)
	must(t, err)
	return loaded{m, t, world, placed}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (l loaded) at(x, y float64) (physics.ShapeInfo, bool) {
	for shape := range l.world.ShapesAt(v(x, y), physics.Filter{}) {
		return l.world.ShapeInfo(shape)
	}
	return physics.ShapeInfo{}, false
}

// covers compares the shapes with a region, on a lattice from -64 to 128 that lies on no edge.
func (l loaded) covers(what string, inside func(x, y float64) bool) {
	l.t.Helper()
	for i := range 96 * 96 {
		x, y := float64(i%96*2)-63.31, float64(i/96*2)-63.57
		if _, got := l.at(x, y); got != inside(x, y) {
			l.t.Fatalf("%s: (%v, %v) is in a shape: %v", what, x, y, got)
		}
	}
}

func box(left, top, right, bottom float64) func(x, y float64) bool {
	return func(x, y float64) bool { return x > left && x < right && y > top && y < bottom }
}

func union(regions ...func(x, y float64) bool) func(x, y float64) bool {
	return func(x, y float64) bool {
		return slices.ContainsFunc(regions, func(inside func(x, y float64) bool) bool { return inside(x, y) })
	}
}

func (l loaded) steps(count int) {
	for range count {
		must(l.t, l.world.Step(1.0/60))
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}
