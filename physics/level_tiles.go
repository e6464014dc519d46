package physics

import (
	"fmt"

	"github.com/jostle/jostle/internal/check"
)

// These bound the time and the memory that Tiles takes.
const maxTiles, maxTileBlocks = 1 << 28, 1 << 22

// Tiles returns a few large boxes that fill the solid tiles of a map. The tile at (column, row) is the
// square whose least corner is (column*size, row*size). Solid is asked once about each.
//
// The boxes are solid throughout, so a query finds a point deep in the ground. For hollow borders,
// give each of [geom.TileOutlines] to [Loop].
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
		low, high := V(float64(b.left), float64(b.bottom)).Scale(size), V(float64(b.right), float64(b.top)).Scale(size)
		pieces[i] = Polygon(low, V(high.X, low.Y), high, V(low.X, high.Y))
	}
	return pieces
}

// tileBlock is a rectangle of tiles, without its right column and top row.
type tileBlock struct{ left, right, bottom, top int }

// mergeTiles joins each row's tiles into runs, and stacks equal runs. A floor is thus one piece.
// It gives up as soon as there are too many.
func mergeTiles(columns, rows int, solid func(column, row int) bool) (blocks []tileBlock) {
	var below, here []int // blocks that reach the last row and this one, from left to right
	for row := range rows {
		next := 0
		for column := 0; column < columns; column++ {
			left := column
			for column < columns && solid(column, row) {
				column++
			}
			if column == left {
				continue
			}
			for next < len(below) && blocks[below[next]].left < left {
				next++
			}
			if next < len(below) && blocks[below[next]].left == left && blocks[below[next]].right == column {
				blocks[below[next]].top++
				here = append(here, below[next])
			} else {
				here = append(here, len(blocks))
				blocks = append(blocks, tileBlock{left, column, row, row + 1})
			}
			if len(blocks) > maxTileBlocks {
				return blocks
			}
		}
		below, here = here, below[:0]
	}
	return blocks
}
