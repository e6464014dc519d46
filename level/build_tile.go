package level

import (
	"cmp"
	"fmt"
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/level/internal/draft"
)

// part is some pieces with one surface.
type part struct {
	pieces []piece
	surface
}

// partsOf returns a tile's collision shapes, or its whole rectangle if it has none, from its top left corner.
func (b *builder) partsOf(tile *draft.Tile, above traits) ([]part, error) {
	if err := checkLengths("the size or offset of its tile", tile.Size, tile.Set.Offset); err != nil {
		return nil, err
	} else if min(tile.Size.X, tile.Size.Y) < 1 {
		return nil, fmt.Errorf("the size of its tile is %v x %v, want 1 or more", tile.Size.X, tile.Size.Y)
	}
	if len(tile.Shapes) == 0 {
		return []part{{[]piece{{points: cornersOf(geom.AABB{Max: tile.Size})}}, above.surface}}, nil
	}
	var parts []part
	for i := range tile.Shapes {
		shape := &tile.Shapes[i]
		t, _, err := b.inherit(above, nil, shape.Class, shape.Properties)
		if err = cmp.Or(err, b.budgets.Corners.Spend(1)); err == nil && t.presence != absent {
			var pieces []piece
			if pieces, err = b.piecesInTile(shape); len(pieces) > 0 {
				t.oneWay = turning(shape.Degrees).vector(t.oneWay)
				parts = append(parts, part{pieces, t.surface})
			}
		}
		if err != nil {
			return nil, fmt.Errorf("collision shape %s of tile %d in tileset %q: %w", shape.ID, tile.ID, tile.Set.Name, err)
		}
	}
	return parts, nil
}

func (b *builder) piecesInTile(shape *draft.Object) ([]piece, error) {
	if pieces, known := b.pieces[shape]; known {
		return pieces, nil
	}
	if err := cmp.Or(checkObject(shape), b.budgets.Corners.Spend(int64(len(shape.Points)))); err != nil {
		return nil, err
	}
	pieces, err := piecesOf(shape)
	for i := range pieces {
		pieces[i] = pieces[i].moved(turning(shape.Degrees).then(shifting(shape.Position)))
	}
	b.pieces[shape] = pieces
	return pieces, err
}

// look is a tile as a layer may show it.
type look struct {
	tile *draft.Tile
	flip draft.Flip
}

// stamp is what a look puts in each of its cells.
type stamp struct {
	parts  []part // from the cell's top left corner, in pixels
	block  int    // if it fills the cell: 1 + the index of its surface in the layer
	isBody bool   // it has a kind of its own
}

// stampOf works out a look's stamp. A part that fills the cell is returned as filled, and not among its parts.
func (b *builder) stampOf(l look, cell geom.Vec, layer traits) (s stamp, filled *surface, err error) {
	set := l.tile.Set
	properties, err := b.budgets.Merge(b.defaultsOf(set.Class), set.Properties, b.defaultsOf(l.tile.Class), l.tile.Properties)
	if err != nil {
		return s, nil, err
	}
	t, err := layer.with(properties)
	if err != nil {
		return s, nil, fmt.Errorf("tile %d in tileset %q: %w", l.tile.ID, set.Name, err)
	}
	if t.presence == absent || t.presence == unsaid && len(l.tile.Shapes) == 0 {
		return s, nil, nil
	}
	if t.kind != layer.kind {
		return stamp{isBody: true}, nil, nil
	}
	parts, err := b.partsOf(l.tile, t)
	if err != nil {
		return s, nil, err
	}
	toCell := drawing(l.tile, l.flip, drawnSize(l.tile, cell)).then(shifting(geom.V(0, cell.Y)))
	for _, p := range parts {
		moved := part{surface: p.surface}
		moved.oneWay = toCell.vector(p.oneWay).Unit()
		for _, piece := range p.pieces {
			moved.pieces = append(moved.pieces, piece.moved(toCell))
		}
		if filled == nil && (len(l.tile.Shapes) == 0 || fills(moved.pieces, cell)) {
			filled = &moved.surface
		} else {
			s.parts = append(s.parts, moved)
		}
	}
	return s, filled, nil
}

func drawnSize(tile *draft.Tile, cell geom.Vec) geom.Vec {
	if tile.Set.FitsGrid {
		return cell
	}
	return tile.Size
}

// fills reports whether pieces are just a cell's rectangle.
func fills(pieces []piece, cell geom.Vec) bool {
	if len(pieces) != 1 || len(pieces[0].points) != 4 {
		return false
	}
	for _, corner := range cornersOf(geom.AABB{Max: cell}) {
		nearest := math.Inf(1)
		for _, p := range pieces[0].points {
			nearest = min(nearest, p.Sub(corner).Len())
		}
		if nearest > 1e-3 {
			return false
		}
	}
	return true
}
