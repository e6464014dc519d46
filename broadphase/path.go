package broadphase

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
)

// path is a box moving in a straight line, from fraction 0 to limit.
type path struct {
	from, travel geom.Vec
	perTravel    geom.Vec // the inverse of each component, and finite
	half         geom.Vec // padded, so that rounding never loses a box that is only grazed
	pad          float64
	limit        float64
}

// newPath returns false if the path is not finite.
func newPath(from, to, halfSize geom.Vec) (path, bool) {
	half := geom.V(math.Abs(halfSize.X), math.Abs(halfSize.Y))
	pad := float64(4*roundingError(&geom.AABB{Min: from, Max: to})) + float64(4*roundingError(&geom.AABB{Max: half}))
	travel := to.Sub(from)
	return path{from, travel, geom.V(inverse(travel.X), inverse(travel.Y)), half.Add(geom.V(pad, pad)), pad, 1}, pad <= math.MaxFloat64
}

func inverse(x float64) float64 {
	if math.Abs(x) < smallestCell {
		return 1 / smallestCell
	}
	return 1 / x
}

// meets returns the fractions between which the path overlaps box, and whether there are any.
func (p *path) meets(box *geom.AABB) (enter, leave float64, ok bool) {
	x0, x1 := (box.Min.X-p.half.X-p.from.X)*p.perTravel.X, (box.Max.X+p.half.X-p.from.X)*p.perTravel.X
	y0, y1 := (box.Min.Y-p.half.Y-p.from.Y)*p.perTravel.Y, (box.Max.Y+p.half.Y-p.from.Y)*p.perTravel.Y
	if p.perTravel.X < 0 {
		x0, x1 = x1, x0
	}
	if p.perTravel.Y < 0 {
		y0, y1 = y1, y0
	}
	if num.OneIf(x0 <= y1)&num.OneIf(y0 <= x1)&num.OneIf(x0 <= p.limit)&num.OneIf(y0 <= p.limit)&num.OneIf(x1 >= 0)&num.OneIf(y1 >= 0) == 0 {
		return math.Inf(1), 0, false
	}
	return -min(-x0, -y0, 0), min(x1, y1, p.limit), true
}

// shorten applies what a visit returned, and reports whether any of the path is left.
func (p *path) shorten(limit float64) bool {
	if limit < p.limit {
		p.limit = limit
	}
	return p.limit > 0
}

// swept returns the bounds of the path between two fractions.
func (p *path) swept(enter, leave float64) geom.AABB {
	a, b := p.from.AddScaled(p.travel, enter), p.from.AddScaled(p.travel, leave)
	reach := p.half.Add(geom.V(p.pad, p.pad))
	return geom.AABB{
		Min: geom.V(min(a.X, b.X), min(a.Y, b.Y)).Sub(reach),
		Max: geom.V(max(a.X, b.X), max(a.Y, b.Y)).Add(reach),
	}
}

// A walk searches by the bounds of one leg of its path at a time. A leg covers legCells along its two axes together, or
// more if the moving box is large.
const legCells = 3

// walk visits the items of a level that the path meets, and reports whether any of the path is left.
func (t *table) walk(l *level, p *path, visit func(item int) float64) bool {
	length, width := math.Abs(p.travel.X)+math.Abs(p.travel.Y), p.half.X+p.half.Y
	leg := (float64(legCells*l.largest) + float64(2*width)) / length
	if !(leg < p.limit) {
		return t.walkLeg(l, p, 0, math.Inf(1), visit)
	}
	enter, leave, ok := p.meets(&l.bounds)
	if !ok {
		return true
	}
	if side := float64(2*width)/l.largest + legCells; !((leave-enter)/leg*side*side <= float64(l.count)) || leave+float64(leg/2) == leave {
		for _, e := range t.all(l) {
			if _, _, ok := p.meets(&t.boxes[e.Item()]); ok && !p.shorten(visit(e.Item())) {
				return false
			}
		}
		return true
	}
	for ; enter <= leave && enter <= p.limit; enter += leg {
		if !t.walkLeg(l, p, enter, enter+leg, visit) {
			return false
		}
	}
	return true
}

// walkLeg visits the items that the path enters from one fraction up to another.
func (t *table) walkLeg(l *level, p *path, first, end float64, visit func(item int) float64) bool {
	bounds, tests := p.swept(first, num.Smaller(end, p.limit)), 0
	return t.levelRegion(l, &bounds, false, &tests, func(item int) bool {
		enter, _, ok := p.meets(&t.boxes[item])
		return !ok || enter < first || enter >= end || p.shorten(visit(item))
	})
}
