package ldtk

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/level/internal/draft"
	"github.com/jostle/jostle/level/internal/source"
)

// reader holds a project's definitions by their UIDs, which are unique among all kinds.
type reader struct {
	files    *source.Files
	entities map[int]entityDef
	setNames map[int]string
	classes  map[tileKey]string
}

// tileKey names a tile of a tileset, or a value of an IntGrid layer.
type tileKey struct{ uid, id int }

func newReader(files *source.Files, defs *definitions) *reader {
	r := &reader{files, map[int]entityDef{}, map[int]string{}, map[tileKey]string{}}
	for _, e := range defs.Entities {
		r.entities[e.UID] = e
	}
	for _, layer := range defs.Layers {
		for i, v := range layer.IntGridValues {
			r.classes[tileKey{layer.UID, cmp.Or(v.Value, i+1)}] = v.Identifier
		}
	}
	for _, set := range defs.Tilesets {
		r.setNames[set.UID] = set.Identifier
		for _, tag := range slices.Backward(set.EnumTags) { // so that a tile's first tag stays
			for _, id := range tag.TileIDs {
				r.classes[tileKey{set.UID, id}] = tag.EnumValueID
			}
		}
	}
	return r
}

func checkGridSize(size float64) error {
	if size < 1 || size > source.MaxCoordinate {
		return fmt.Errorf("the grid size is %v, want 1 to %d", size, source.MaxCoordinate)
	}
	return nil
}

func (r *reader) layer(def *layerDef) (draft.Layer, error) {
	layer := draft.Layer{Groups: []*draft.Group{{Name: def.Identifier}}, Offset: geom.V(def.OffsetX, def.OffsetY)}
	if err := r.files.Objects.Spend(int64(1 + len(def.EntityInstances))); err != nil {
		return layer, err
	}
	if def.Type == "Entities" {
		for i := range def.EntityInstances {
			layer.Objects = append(layer.Objects, r.object(&def.EntityInstances[i]))
		}
		return layer, nil
	}
	if err := cmp.Or(checkGridSize(def.GridSize), r.files.SpendGrid(def.Columns, def.Rows)); err != nil {
		return layer, err
	}
	layer.TileSize = geom.V(def.GridSize, def.GridSize)
	cells := cellList{reader: r, size: layer.TileSize, tiles: map[int]*draft.Tile{}}
	var err error
	if def.Type == "IntGrid" {
		cells.uid, cells.set = def.LayerDefUID, &draft.Tileset{}
		err = cells.addValues(def)
	} else {
		cells.uid, cells.set = def.TilesetUID, &draft.Tileset{Group: draft.Group{Name: r.setNames[def.TilesetUID]}}
		err = cells.addTiles(slices.Concat(def.AutoLayerTiles, def.GridTiles))
	}
	layer.Cells = draft.SortCells(cells.cells)
	return layer, err
}

func (r *reader) object(e *entity) draft.Object {
	def := r.entities[e.DefUID]
	o := draft.Object{
		ID: e.IID, Name: e.Identifier, Class: e.Identifier, Properties: propertiesOf(e.FieldInstances),
		Position: geom.V(e.Px[0], e.Px[1]), Size: geom.V(cmp.Or(e.Width, def.Width), cmp.Or(e.Height, def.Height)), Anchor: geom.V(def.PivotX, def.PivotY),
	}
	if e.Pivot != nil {
		o.Anchor = geom.V(e.Pivot[0], e.Pivot[1])
	}
	return o
}

// cellList gathers one layer's cells.
type cellList struct {
	*reader
	uid   int // of what names its tiles
	set   *draft.Tileset
	size  geom.Vec
	tiles map[int]*draft.Tile
	cells []draft.Cell
}

func (l *cellList) add(column, row, id int, flip draft.Flip) error {
	tile := l.tiles[id]
	if tile == nil {
		if err := l.files.Objects.Spend(1); err != nil {
			return err
		}
		tile = &draft.Tile{ID: id, Class: l.classes[tileKey{l.uid, id}], Size: l.size, Set: l.set}
		l.tiles[id] = tile
	}
	l.cells = append(l.cells, draft.Cell{Column: int32(column), Row: int32(row), Tile: tile, Flip: flip})
	return l.files.Tiles.Spend(1)
}

func (l *cellList) addValues(def *layerDef) error {
	values, count := def.IntGridCSV, def.Columns*def.Rows
	if values == nil {
		for _, old := range def.IntGrid {
			if old.CoordID < 0 || old.CoordID >= count {
				return fmt.Errorf("a coordId is %d, and the layer has %d cells", old.CoordID, count)
			}
			if err := l.add(old.CoordID%def.Columns, old.CoordID/def.Columns, old.V+1, draft.Flip{}); err != nil {
				return err
			}
		}
		return nil
	}
	if len(values) != count {
		return fmt.Errorf("its intGridCsv has %d values, and its size says %d", len(values), count)
	}
	for i, value := range values {
		if value == 0 {
			continue
		}
		if err := l.add(i%def.Columns, i/def.Columns, value, draft.Flip{}); err != nil {
			return err
		}
	}
	return nil
}

// addTiles puts each tile in the nearest cell, since a rule may shift it by a few pixels.
func (l *cellList) addTiles(tiles []tileDef) error {
	for _, t := range tiles {
		if max(math.Abs(t.Px[0]), math.Abs(t.Px[1])) > source.MaxCoordinate {
			return fmt.Errorf("a tile is at %v, want at most %d pixels from the origin", t.Px, source.MaxCoordinate)
		}
		column, row := int(math.Round(t.Px[0]/l.size.X)), int(math.Round(t.Px[1]/l.size.Y))
		if err := l.add(column, row, t.T, draft.Flip{X: t.F&1 != 0, Y: t.F&2 != 0}); err != nil {
			return err
		}
	}
	return nil
}
