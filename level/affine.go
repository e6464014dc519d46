package level

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/level/internal/draft"
)

// affine takes (a, b) to origin + a x + b y.
type affine struct{ x, y, origin geom.Vec }

func scaling(by geom.Vec) affine { return affine{x: geom.V(by.X, 0), y: geom.V(0, by.Y)} }

func shifting(by geom.Vec) affine { return affine{geom.V(1, 0), geom.V(0, 1), by} }

// turning is clockwise when y is down. Quarter turns are exact.
func turning(degrees float64) affine {
	r := geom.Rotation(radians(degrees))
	x := geom.V(r.Cos, r.Sin)
	if math.Mod(degrees, 90) == 0 {
		x = geom.V(math.Round(x.X), math.Round(x.Y))
	}
	return affine{x: x, y: x.Perp()}
}

func radians(degrees float64) float64 { return float64(math.Mod(degrees, 360) * (math.Pi / 180)) }

// times multiplies x by x and y by y.
func times(a, b geom.Vec) geom.Vec { return geom.V(float64(a.X*b.X), float64(a.Y*b.Y)) }

func (a affine) vector(v geom.Vec) geom.Vec { return a.x.Scale(v.X).AddScaled(a.y, v.Y) }

func (a affine) point(p geom.Vec) geom.Vec { return a.vector(p).Add(a.origin) }

func (a affine) points(all []geom.Vec) (moved []geom.Vec) {
	for _, p := range all {
		moved = append(moved, a.point(p))
	}
	return moved
}

// then returns the map that applies a and then b.
func (a affine) then(b affine) affine { return affine{b.vector(a.x), b.vector(a.y), b.point(a.origin)} }

// keepsCircles reports whether a circle stays a circle.
func (a affine) keepsCircles() bool {
	slack := float64(1e-6 * a.x.LenSq())
	return math.Abs(a.x.LenSq()-a.y.LenSq()) <= slack && math.Abs(a.x.Dot(a.y)) <= slack
}

// drawing takes a tile's pixels to where Tiled draws them in a box of some size, whose bottom left corner is the origin.
func drawing(tile *draft.Tile, flip draft.Flip, box geom.Vec) affine {
	scale := geom.V(box.X/tile.Size.X, box.Y/tile.Size.Y)
	if tile.Set.KeepsRatio {
		scale.X = min(scale.X, scale.Y)
		scale.Y = scale.X
	}
	a := shifting(tile.Size.Scale(-0.5)).then(scaling(scale))
	if flip.Diagonal {
		a, box = a.then(affine{x: geom.V(0, 1), y: geom.V(1, 0)}), geom.V(box.Y, box.X)
	}
	if flip.X {
		a = a.then(scaling(geom.V(-1, 1)))
	}
	if flip.Y {
		a = a.then(scaling(geom.V(1, -1)))
	}
	return a.then(shifting(times(box, geom.V(0.5, -0.5)).Add(times(tile.Set.Offset, scale))))
}
