package physics

import (
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/store"
)

// tileSliver is the share of a tile below which an overlap or a remainder is taken for rounding.
const tileSliver = 1e-4

// tileCut is what digging a tile does to one shape.
type tileCut struct {
	shape store.ShapeIndex
	hole  geom.AABB  // in the world
	rest  []ShapeDef // empty if the whole shape goes
}

// planCuts finds and checks all the cuts for a tile, so that an error changes nothing.
func (w *World) planCuts(grid TileGrid, column, row int) ([]tileCut, error) {
	if err := w.checkTile(grid, column, row); err != nil {
		return nil, err
	}
	cell, pose := grid.cell(column, row), w.store.Pose(w.store.Row(grid.Body.index()))
	sliver := float64(tileSliver * min(math.Abs(grid.Size.X), math.Abs(grid.Size.Y)))
	var cuts []tileCut
	for s := range w.store.FixedIn(placedBox(cell.Grow(sliver), pose)) {
		shape := &w.store.Shapes[s]
		if shape.Body != grid.Body.index() {
			continue
		}
		convex := w.store.Convex(shape)
		bounds := convex.Bounds(geom.Pose{Rotation: geom.Rot{Cos: 1}})
		if !isSquareToAxes(&convex) {
			// A line on a border belongs to the tile that starts there.
			if middle := bounds.Center().AddScaled(grid.Size, tileSliver); cell.Contains(geom.AABB{Min: middle, Max: middle}) {
				cuts = append(cuts, tileCut{shape: s})
			}
			continue
		}
		hole := measure.Intersection(bounds, cell)
		if size := hole.Size(); size.X <= sliver || size.Y <= sliver {
			continue
		}
		cut := tileCut{s, placedBox(hole, pose), boxesAround(hole, bounds, sliver)}
		for i := range cut.rest {
			piece := &cut.rest[i]
			piece.traits, piece.userData = *w.store.TraitsOf(s), shape.UserData
			if err := piece.check(); err != nil {
				return nil, err
			}
		}
		cuts = append(cuts, cut)
	}
	if err := w.checkRoom(cuts); err != nil {
		return nil, err
	}
	slices.SortFunc(cuts, func(a, b tileCut) int { return int(a.shape - b.shape) })
	return cuts, nil
}

func (w *World) applyCut(body Body, cut *tileCut) error {
	if len(cut.rest) == 0 || w.store.TraitsOf(cut.shape).Sensor { // Nothing rests on a sensor.
		err := w.RemoveShape(w.shapeHandle(cut.shape))
		for i := 0; i < len(cut.rest) && err == nil; i++ {
			_, err = w.AddShape(body, cut.rest[i])
		}
		return err
	}
	w.sleepers.WakeWithin(cut.hole)
	pieces := make([]store.ShapeIndex, 0, 4)
	for i := range cut.rest {
		added := w.attach(body.index(), &cut.rest[i])
		w.store.Reindex(added)
		pieces = append(pieces, added)
	}
	w.contacts.HandOver(cut.shape, pieces)
	w.detach(cut.shape)
	return nil
}

// boxesAround returns what is left of a box without a hole. The pieces above and below keep the whole width, so that
// a floor stays one piece.
func boxesAround(hole, box geom.AABB, sliver float64) []ShapeDef {
	rest := make([]ShapeDef, 0, 4)
	for _, piece := range [...]geom.AABB{
		{Min: box.Min, Max: V(box.Max.X, hole.Min.Y)},
		{Min: V(box.Min.X, hole.Min.Y), Max: V(hole.Min.X, hole.Max.Y)},
		{Min: V(hole.Max.X, hole.Min.Y), Max: V(box.Max.X, hole.Max.Y)},
		{Min: V(box.Min.X, hole.Max.Y), Max: box.Max},
	} {
		if size := piece.Size(); size.X > sliver && size.Y > sliver {
			rest = append(rest, boxBetween(piece.Min, piece.Max))
		}
	}
	return rest
}

// isSquareToAxes reports whether a shape is a sharp rectangle with level and upright sides.
func isSquareToAxes(c *geom.Convex) bool {
	return len(c.Points) == 4 && c.Radius == 0 &&
		!slices.ContainsFunc(c.Normals, func(n Vec) bool { return min(math.Abs(n.X), math.Abs(n.Y)) > 1e-9 })
}

// placedBox returns the bounds in the world of a box in a body's frame.
func placedBox(box geom.AABB, pose geom.Pose) geom.AABB {
	corners := geom.Convex{Points: []Vec{box.Min, V(box.Max.X, box.Min.Y), box.Max, V(box.Min.X, box.Max.Y)}}
	return corners.Bounds(pose)
}
