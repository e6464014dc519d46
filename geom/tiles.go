package geom

// TileOutlines traces the borders of the solid tiles of a map. The tile at (column, row) is the unit
// square with that least corner. Solid is asked only about tiles of the map, some more than once.
//
// Each outline is closed, without repeating its first point, and has only corners for points. It
// keeps the solid on its left, so outer loops are anticlockwise and holes clockwise. Where two tiles
// meet only at a corner, the outline turns to stay with the tile it is on.
func TileOutlines(columns, rows int, solid func(column, row int) bool) [][]Vec {
	if solid == nil || columns <= 0 {
		return nil
	}
	tiles := tileMap{columns, rows, solid, map[cell]bool{}}
	var outlines [][]Vec
	for row := range rows {
		for column := range columns {
			// Every loop has an underside, and the scan meets it at its left end.
			if c := (cell{column, row}); tiles.isSolid(c) && !tiles.isSolid(cell{column, row - 1}) && !tiles.traced[c] {
				outlines = append(outlines, tiles.trace(c))
			}
		}
	}
	return outlines
}

// cell is a tile, or a step from one tile to the next.
type cell struct{ x, y int }

func (c cell) plus(d cell) cell { return cell{c.x + d.x, c.y + d.y} }

type tileMap struct {
	columns, rows int
	solid         func(column, row int) bool
	traced        map[cell]bool // tiles whose underside is in an outline
}

func (m *tileMap) isSolid(c cell) bool {
	return c.x >= 0 && c.x < m.columns && c.y >= 0 && c.y < m.rows && m.solid(c.x, c.y)
}

// trace walks from the underside of a tile, with empty space on its right, until it is back.
func (m *tileMap) trace(tile cell) []Vec {
	var outline []Vec
	east := cell{1, 0}
	for heading := east; heading != east || !m.traced[tile]; {
		if heading == east {
			m.traced[tile] = true
		}
		ahead, right := tile.plus(heading), cell{heading.y, -heading.x}
		diagonal := heading.plus(right)
		corner := Vec{float64(tile.x + max(diagonal.x, 0)), float64(tile.y + max(diagonal.y, 0))}
		switch {
		case !m.isSolid(ahead):
			outline, heading = append(outline, corner), cell{-heading.y, heading.x}
		case m.isSolid(ahead.plus(right)):
			outline, heading, tile = append(outline, corner), right, ahead.plus(right)
		default:
			tile = ahead
		}
	}
	return outline
}
