package level

import (
	"cmp"
	"fmt"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/tiling"
	"github.com/jostle/jostle/level/internal/draft"
)

// tileBuilder makes the shapes of one layer's tiles.
type tileBuilder struct {
	*builder
	layer  *Layer
	draft  *draft.Layer
	traits traits

	stamps   map[look]stamp
	blocks   map[surface]int // as in a stamp
	surfaces []surface
	merger   tiling.Merger
}

func (b *builder) addTiles(layer *Layer, d *draft.Layer, t traits) error {
	if len(d.Cells) == 0 {
		return nil
	}
	tiles := tileBuilder{builder: b, layer: layer, draft: d, traits: t, stamps: map[look]stamp{}, blocks: map[surface]int{}}
	left, right := d.Cells[0].Column, d.Cells[0].Column
	for _, c := range d.Cells {
		left, right = min(left, c.Column), max(right, c.Column)
		if t.presence == absent {
			continue
		}
		if err := tiles.add(c); err != nil {
			return fmt.Errorf("column %d, row %d: %w", c.Column, c.Row, err)
		}
	}
	extent := []geom.Vec{tiles.corner(int(left), int(d.Cells[0].Row)), tiles.corner(int(right)+1, int(d.Cells[len(d.Cells)-1].Row)+1)}
	b.out.Bounds = b.out.Bounds.Union(hullOf(shifting(d.Offset).then(b.toWorld).points(extent)))
	return cmp.Or(checkLengths("its furthest corner", extent...), tiles.addBlocks())
}

// corner returns a cell's top left corner, in pixels from the layer's origin.
func (t *tileBuilder) corner(column, row int) geom.Vec {
	return times(geom.V(float64(column), float64(row)), t.draft.TileSize)
}

func (t *tileBuilder) add(c draft.Cell) error {
	s, err := t.stamp(look{c.Tile, c.Flip})
	if err != nil {
		return err
	}
	column, row := int(c.Column), int(c.Row)
	if s.isBody {
		return t.addAsObject(c)
	}
	for _, p := range s.parts {
		if t.layer.Shapes, err = t.appendShapes(t.layer.Shapes, p.pieces, shifting(t.corner(column, row)).then(t.scale), p.surface); err != nil {
			return err
		}
	}
	if s.block == 0 {
		return nil
	}
	t.merger.Add(column, row, s.block)
	return t.budgets.Shapes.Afford(int64(t.merger.Len()))
}

func (t *tileBuilder) stamp(l look) (stamp, error) {
	if s, known := t.stamps[l]; known {
		return s, nil
	}
	s, filled, err := t.stampOf(l, t.draft.TileSize, t.traits)
	if filled != nil {
		if t.blocks[*filled] == 0 {
			t.surfaces = append(t.surfaces, *filled)
			t.blocks[*filled] = len(t.surfaces)
		}
		s.block = t.blocks[*filled]
	}
	t.stamps[l] = s
	return s, err
}

// addAsObject gives a tile a body of its own.
func (t *tileBuilder) addAsObject(c draft.Cell) error {
	if err := t.budgets.Objects.Spend(1); err != nil {
		return err
	}
	o := draft.Object{
		Form: draft.TileObject, Tile: c.Tile, Flip: c.Flip, Anchor: geom.V(0, 1),
		Position: t.corner(int(c.Column), int(c.Row)+1), Size: drawnSize(c.Tile, t.draft.TileSize),
	}
	if err := t.addObject(&o, t.draft.Offset, t.layer.Path, t.traits); err != nil {
		return err
	}
	t.out.Objects[len(t.out.Objects)-1].Tile = tileOf(c)
	return nil
}

// addBlocks makes a box of each block. One-way blocks are cut into layers, so that each tile's solid side is one.
func (t *tileBuilder) addBlocks() (err error) {
	for _, block := range t.merger.Finish() {
		s := t.surfaces[block.Kind-1]
		columns, rows := block.EndColumn-block.Column, block.EndRow-block.Row
		if s.oneWay.X != 0 {
			columns = 1
		} else if s.oneWay.Y != 0 {
			rows = 1
		}
		for row := block.Row; row < block.EndRow; row += rows {
			for column := block.Column; column < block.EndColumn; column += columns {
				box := piece{points: cornersOf(geom.AABB{Min: t.corner(column, row), Max: t.corner(column+columns, row+rows)})}
				if t.layer.Shapes, err = t.appendShapes(t.layer.Shapes, []piece{box}, t.scale, s); err != nil {
					return err
				}
			}
		}
	}
	return nil
}
