package physics

import (
	"fmt"

	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/tiling"
)

// These bound the time and the memory that Tiles takes.
const maxTiles, maxTileBlocks = 1 << 28, 1 << 22

// Tiles returns a few large boxes that fill the solid tiles of a map. The tile at (column, row) is the
// square whose least corner is (column*size, row*size). Solid is asked once about each.
//
// The boxes are solid throughout, so a query finds a point deep in the ground. For hollow borders,
// give each of [geom.TileOutlines] to [Loop]. To change the map later, see [TileGrid].
func Tiles(columns, rows int, size float64, solid func(column, row int) bool) Pieces {
	var k check.Values
	k.Between("the number of columns", float64(columns), 0, maxTiles)
	k.Between("the number of rows", float64(rows), 0, maxTiles)
	k.Between("the number of tiles", float64(columns)*float64(rows), 0, maxTiles)
	if k.Size("a tile's size", size); solid == nil {
		k.Fail("the function given to Tiles", "nil", "a function")
	}
	if k.Err != nil {
		return Pieces{{err: k.Err}}
	}
	blocks := mergeTiles(columns, rows, solid)
	if len(blocks) > maxTileBlocks {
		k.Fail("the number of boxes that the tiles make", fmt.Sprint("over ", maxTileBlocks), "no more")
		return Pieces{{err: k.Err}}
	}
	pieces := make(Pieces, len(blocks))
	for i, b := range blocks {
		pieces[i] = boxBetween(V(float64(b.Column), float64(b.Row)).Scale(size), V(float64(b.EndColumn), float64(b.EndRow)).Scale(size))
	}
	return pieces
}

// mergeTiles gives up soon after there are too many blocks.
func mergeTiles(columns, rows int, solid func(column, row int) bool) []tiling.Block {
	var merger tiling.Merger
	for row := range rows {
		for column := 0; column < columns && merger.Len() <= maxTileBlocks; column++ {
			if solid(column, row) {
				merger.Add(column, row, 0)
			}
		}
	}
	return merger.Finish()
}

// boxBetween returns the rectangle with two opposite corners.
func boxBetween(low, high Vec) ShapeDef {
	return Polygon(low, V(high.X, low.Y), high, V(low.X, high.Y))
}
