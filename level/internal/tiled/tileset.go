package tiled

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/level/internal/draft"
	"github.com/jostle/jostle/level/internal/source"
)

// idMask leaves out a global ID's four flags. The lowest of those is only for hexagons.
const idMask = 1<<28 - 1

func flipOf(gid uint32) draft.Flip {
	return draft.Flip{X: gid&(1<<31) != 0, Y: gid&(1<<30) != 0, Diagonal: gid&(1<<29) != 0}
}

type tileset struct {
	draft.Tileset
	tileSize geom.Vec
	tiles    map[uint32]*draft.Tile // those that are described, and others once they are used
}

// scope is the file in which a reference or a global ID is written. A template numbers tiles in its own way.
type scope struct {
	file string
	sets []numberedSet // by first
}

type numberedSet struct {
	first uint32
	*tileset
}

func (r *reader) scopeOf(file string, defs ...tilesetDef) (scope, error) {
	s := scope{file: file}
	for i := range defs {
		set, err := r.tileset(&defs[i], file)
		if err != nil {
			return s, fmt.Errorf("tileset %q: %w", cmp.Or(defs[i].Source, defs[i].Name), err)
		}
		s.sets = append(s.sets, numberedSet{max(defs[i].FirstGID, 1), set})
	}
	slices.SortStableFunc(s.sets, func(a, b numberedSet) int { return cmp.Compare(a.first, b.first) })
	return s, nil
}

func (r *reader) tile(s scope, gid uint32) (*draft.Tile, error) {
	gid &= idMask
	after := sort.Search(len(s.sets), func(i int) bool { return s.sets[i].first > gid })
	if after == 0 {
		return nil, fmt.Errorf("tile %d is in no tileset", gid)
	}
	return r.tileOf(s.sets[after-1].tileset, gid-s.sets[after-1].first)
}

func (r *reader) tileOf(set *tileset, id uint32) (*draft.Tile, error) {
	if tile := set.tiles[id]; tile != nil {
		return tile, nil
	}
	tile := &draft.Tile{ID: int(id & idMask), Size: set.tileSize, Set: &set.Tileset}
	set.tiles[id] = tile
	return tile, r.files.Objects.Spend(1)
}

func (r *reader) tileset(def *tilesetDef, from string) (*tileset, error) {
	// The tileset that is built into the editor has no file, and no collision shapes.
	if def.Source == "" || strings.HasPrefix(strings.TrimPrefix(def.Source, "qrc"), ":/") {
		return r.newTileset(def, from)
	}
	return external(r.files, r.tilesets, from, def.Source, func(file source.File) (*tileset, error) {
		var def tilesetDef
		if err := file.Decode(&def); err != nil {
			return nil, err
		}
		if err := expect("tileset", def.XMLName, def.Type); err != nil {
			return nil, err
		}
		return r.newTileset(&def, file.Name)
	})
}

func (r *reader) newTileset(def *tilesetDef, file string) (*tileset, error) {
	properties, err := def.Properties.values()
	anchor, errAnchor := anchorOf(def.ObjectAlignment)
	if err := cmp.Or(err, errAnchor); err != nil {
		return nil, err
	}
	set := &tileset{
		Tileset: draft.Tileset{
			Group:  draft.Group{Name: def.Name, Class: def.Class, Properties: properties},
			Offset: geom.V(def.TileOffset.X, def.TileOffset.Y), Anchor: anchor,
			FitsGrid: def.TileRenderSize == "grid", KeepsRatio: def.FillMode == "preserve-aspect-fit",
		},
		tileSize: geom.V(cmp.Or(def.TileWidth, r.file.TileWidth), cmp.Or(def.TileHeight, r.file.TileHeight)),
		tiles:    map[uint32]*draft.Tile{},
	}
	for _, tile := range def.allTiles() {
		if err := r.describeTile(set, &tile, file); err != nil {
			return nil, fmt.Errorf("tile %d: %w", tile.ID, err)
		}
	}
	return set, nil
}

func (r *reader) describeTile(set *tileset, def *tileDef, file string) error {
	tile, err := r.tileOf(set, def.ID)
	if err != nil {
		return err
	}
	tile.Class = cmp.Or(def.Type, def.Class)
	tile.Size = geom.V(cmp.Or(def.Width, def.ImageWidth, def.Image.Width, set.tileSize.X), cmp.Or(def.Height, def.ImageHeight, def.Image.Height, set.tileSize.Y))
	if tile.Properties, err = def.Properties.values(); err != nil {
		return err
	}
	tile.Shapes, err = r.objects(def.ObjectGroup.Objects, scope{file: file})
	tile.Shapes = slices.DeleteFunc(tile.Shapes, func(o draft.Object) bool { return o.Form == draft.Point || o.Form == draft.Text })
	return err
}

func anchorOf(alignment string) (geom.Vec, error) {
	if alignment == "" || alignment == "unspecified" {
		alignment = "bottomleft"
	}
	i := slices.Index([]string{"topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"}, alignment)
	if i < 0 {
		return geom.Vec{}, fmt.Errorf("objectalignment is %q, want one such as topleft, center or bottom", alignment)
	}
	return geom.V(float64(i%3), float64(i/3)).Scale(0.5), nil
}
