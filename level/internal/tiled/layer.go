package tiled

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/level/internal/draft"
	"github.com/jostle/jostle/level/internal/source"
)

const maxGroupDepth = 32

func (def *layerDef) kind() string { return cmp.Or(def.XMLName.Local, def.Type) }

// addLayers flattens groups. It skips image layers, and whatever a later Tiled may add.
func (r *reader) addLayers(defs []layerDef, groups []*draft.Group, offset geom.Vec) error {
	for i := range defs {
		def := &defs[i]
		if !slices.Contains([]string{"group", "layer", "tilelayer", "objectgroup"}, def.kind()) {
			continue
		}
		if err := r.addLayer(def, groups, offset.Add(geom.V(def.OffsetX, def.OffsetY))); err != nil {
			return fmt.Errorf("layer %q: %w", def.Name, err)
		}
	}
	return nil
}

func (r *reader) addLayer(def *layerDef, groups []*draft.Group, offset geom.Vec) error {
	if len(groups) > maxGroupDepth {
		return fmt.Errorf("it is in more than %d groups", maxGroupDepth)
	}
	properties, err := def.Properties.values()
	if err := cmp.Or(err, r.files.Objects.Spend(1)); err != nil {
		return err
	}
	layer := draft.Layer{Groups: append(slices.Clip(groups), &draft.Group{Name: def.Name, Class: def.Class, Properties: properties}), Offset: offset}
	switch def.kind() {
	case "group":
		return r.addLayers(def.Layers, layer.Groups, offset)
	case "objectgroup":
		layer.Objects, err = r.objects(def.Objects, r.scope)
	default:
		layer.TileSize = r.out.TileSize
		layer.Cells, err = r.cells(def)
	}
	r.out.Layers = append(r.out.Layers, layer)
	return err
}

// cells reads a finite layer as one chunk.
func (r *reader) cells(def *layerDef) (cells []draft.Cell, err error) {
	chunks := slices.Concat(def.Data.Chunks, def.Chunks)
	if len(chunks) == 0 {
		if r.file.Infinite && len(def.Data.Tiles) == 0 && strings.TrimSpace(def.Data.Text) == "" {
			return nil, nil
		}
		chunks = []chunkDef{{
			X: def.X, Y: def.Y, Width: valueOr(def.Width, r.file.Width), Height: valueOr(def.Height, r.file.Height), payload: def.Data.payload,
		}}
	}
	for i := range chunks {
		c := &chunks[i]
		if c.Data.Encoding != "" {
			c.payload = c.Data.payload
		}
		encoding, compression := cmp.Or(c.Data.Encoding, def.Data.Encoding, def.Encoding), cmp.Or(def.Data.Compression, def.Compression)
		if cells, err = r.appendChunk(cells, c, encoding, compression); err != nil && len(chunks) > 1 {
			return nil, fmt.Errorf("the chunk at (%d, %d): %w", c.X, c.Y, err)
		} else if err != nil {
			return nil, err
		}
	}
	return draft.SortCells(cells), nil
}

func (r *reader) appendChunk(cells []draft.Cell, c *chunkDef, encoding, compression string) ([]draft.Cell, error) {
	if min(c.X, c.Y) < -source.MaxCoordinate || max(c.X, c.Y) > source.MaxCoordinate {
		return nil, fmt.Errorf("it starts at (%d, %d), want at most %d tiles from the origin", c.X, c.Y, source.MaxCoordinate)
	}
	if err := r.files.SpendGrid(c.Width, c.Height); err != nil {
		return nil, err
	}
	gids, err := c.decode(encoding, compression, c.Width*c.Height)
	if err != nil {
		return nil, err
	}
	var count int
	for _, gid := range gids {
		count += int(min(gid&idMask, 1))
	}
	if err := r.files.Tiles.Spend(int64(count)); err != nil {
		return nil, err
	}
	cells = slices.Grow(cells, count)
	for i, gid := range gids {
		if gid&idMask == 0 {
			continue
		}
		cell := draft.Cell{Column: int32(c.X + i%c.Width), Row: int32(c.Y + i/c.Width), Flip: flipOf(gid)}
		if cell.Tile, err = r.tile(r.scope, gid); err != nil {
			return nil, fmt.Errorf("column %d, row %d: %w", cell.Column, cell.Row, err)
		}
		cells = append(cells, cell)
	}
	return cells, nil
}
