package physics

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
)

// TileGrid lays a grid over a static body, such as one made of [Tiles], so that single tiles can be dug and filled.
// It is a plain value. The tiles are the body's shapes, so snapshots hold them and [World.Restore] brings them back.
type TileGrid struct {
	Body Body

	// Size is the step from one column and row to the next, in the body's frame. Tile (0, 0) lies between the body's
	// origin and Size. A negative part makes the columns or the rows run the other way.
	Size Vec
}

// cell returns a tile's rectangle, in the body's frame.
func (g TileGrid) cell(column, row int) geom.AABB {
	x, y := float64(column), float64(row)
	from, to := V(float64(x*g.Size.X), float64(y*g.Size.Y)), V(float64((x+1)*g.Size.X), float64((y+1)*g.Size.Y))
	return geom.AABB{Min: from, Max: from}.Union(geom.AABB{Min: to, Max: to})
}

func (g TileGrid) check(k *check.Values) {
	k.Size("the width of TileGrid.Size", math.Abs(g.Size.X))
	k.Size("the height of TileGrid.Size", math.Abs(g.Size.Y))
}

// TileAt returns the tile that holds a point of the world, whether it is solid or not. It returns false if the grid
// is not valid, or the point is over 2^28 tiles away.
func (w *World) TileAt(grid TileGrid, point Vec) (column, row int, ok bool) {
	state, alive := w.State(grid.Body)
	var k check.Values
	if grid.check(&k); k.Err != nil || !alive {
		return 0, 0, false
	}
	local := state.Pose().Unapply(point)
	x, y := math.Floor(local.X/grid.Size.X), math.Floor(local.Y/grid.Size.Y)
	if !(math.Abs(x) <= maxTiles && math.Abs(y) <= maxTiles) {
		return 0, 0, false
	}
	return int(x), int(y), true
}

// DigTile empties a tile, and reports whether anything was there. The tile is cut out of each box that is square to the
// grid, and the pieces that are left are new shapes with the box's properties. Any other shape is removed if the middle
// of its bounds is in the tile. Only what touches the tile wakes.
func (w *World) DigTile(grid TileGrid, column, row int) (bool, error) {
	cuts, err := w.planCuts(grid, column, row)
	for i := 0; i < len(cuts) && err == nil; i++ {
		err = w.applyCut(grid.Body, &cuts[i])
	}
	return len(cuts) > 0, err
}

// FillTile digs a tile and puts a shape there, with its origin at the tile's centre. A [Box] of the tile's size fills it.
func (w *World) FillTile(grid TileGrid, column, row int, shape ShapeDef) error {
	if err := w.checkTile(grid, column, row); err != nil {
		return err
	}
	shape = shape.At(grid.cell(column, row).Center(), 0)
	if err := shape.check(); err != nil {
		return err
	}
	_, err := w.DigTile(grid, column, row)
	if err == nil {
		_, err = w.AddShape(grid.Body, shape)
	}
	return err
}

func (w *World) checkTile(grid TileGrid, column, row int) error {
	at, err := w.findBody(grid.Body)
	if err != nil {
		return err
	}
	var k check.Values
	if b := w.store.BodyAt(at); b.Kind != store.Static {
		k.Fail("the kind of TileGrid.Body", Kind(b.Kind).String(), "Static")
	} else if b.Flags&store.Disabled != 0 {
		k.Fail("TileGrid.Body", "disabled", "a body that is not")
	}
	grid.check(&k)
	k.Between("a tile's column", float64(column), -maxTiles, maxTiles)
	k.Between("a tile's row", float64(row), -maxTiles, maxTiles)
	return k.Err
}

// checkRoom makes sure that cuts leave room for one more shape, with which FillTile ends.
func (w *World) checkRoom(cuts []tileCut) error {
	k, count := check.Values{}, w.store.ShapeHandles.Len()+1
	for i := range cuts {
		count += len(cuts[i].rest)
	}
	k.Between("the number of shapes", float64(count), 0, tuning.MaxShapes)
	return k.Err
}
