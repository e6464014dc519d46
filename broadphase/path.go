package broadphase

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

// path is a box moving in a straight line, from fraction 0 to limit.
type path struct {
	from, travel geom.Vec
	half         geom.Vec // padded, so that rounding never loses a box that is only grazed
	pad          float64
	limit        float64
}

// newPath returns false if the path is not finite.
func newPath(from, to, halfSize geom.Vec) (path, bool) {
	half := geom.V(math.Abs(halfSize.X), math.Abs(halfSize.Y))
	pad := float64(4*roundingError(&geom.AABB{Min: from, Max: to})) + float64(4*roundingError(&geom.AABB{Max: half}))
	return path{from: from, travel: to.Sub(from), half: half.Add(geom.V(pad, pad)), pad: pad, limit: 1}, pad <= math.MaxFloat64
}

// meets returns the fractions between which the path overlaps box, and whether there are any.
func (p *path) meets(box *geom.AABB) (enter, leave float64, ok bool) {
	enter, leave = slab(box.Min.X-p.half.X-p.from.X, box.Max.X+p.half.X-p.from.X, p.travel.X, 0, p.limit)
	enter, leave = slab(box.Min.Y-p.half.Y-p.from.Y, box.Max.Y+p.half.Y-p.from.Y, p.travel.Y, enter, leave)
	return enter, leave, enter <= leave
}

// slab narrows a range of fractions to those at which fraction*travel lies between low and high.
func slab(low, high, travel, enter, leave float64) (float64, float64) {
	switch {
	case travel > 0:
		return max(enter, low/travel), min(leave, high/travel)
	case travel < 0:
		return max(enter, high/travel), min(leave, low/travel)
	case low <= 0 && high >= 0:
		return enter, leave
	}
	return 1, 0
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

// strideCells is how many cells of a row a walk takes before it looks at its limit again.
const strideCells = 16

// walk visits the items of a level that the path meets, and reports whether any of the path is left.
func (t *table) walk(l *level, p *path, visit func(item int) float64) bool {
	enter, leave, ok := p.meets(&l.bounds)
	if !ok {
		return true
	}
	if l.Scale > 0 {
		swept := p.swept(enter, leave)
		_, minY, _, maxY := l.clipped(&swept)
		bottom, top := minY>>record.CellShift-1, maxY>>record.CellShift
		// Each row costs the width of the moving box, and the rows share its travel.
		width := float64(min(2*(p.half.X+p.pad), l.bounds.Size().X)/l.largest) + 3
		height := float64(min(2*(p.half.Y+p.pad), l.bounds.Size().Y)/l.largest) + 3
		travel := math.Abs(p.travel.X) * (leave - enter) / l.largest
		if float64(float64(top-bottom+1)*width)+float64(travel*height) <= float64(l.count) {
			return t.walkRows(l, p, bottom, top, visit)
		}
	}
	for _, e := range t.all(l) {
		if _, _, ok := p.meets(&t.boxes[e.Item()]); ok && !p.shorten(visit(e.Item())) {
			return false
		}
	}
	return true
}

// walkRows takes the rows, and the cells of each, in the direction of travel.
func (t *table) walkRows(l *level, p *path, bottom, top int64, visit func(item int) float64) bool {
	for i := int64(0); i <= top-bottom; i++ {
		y := bottom + i
		if p.travel.Y < 0 {
			y = top - i
		}
		// The boxes of a row start in it and end in it or the next.
		strip := l.bounds
		strip.Min.Y, strip.Max.Y = float64(y*cellUnits-1)/l.Scale, float64((y+2)*cellUnits+1)/l.Scale
		left, right := l.columnsMet(p, &strip)
		for limit := p.limit; left <= right; {
			x, count := left, min(right-left+1, strideCells)
			if p.travel.X < 0 {
				right -= count
				x = right + 1
			} else {
				left += count
			}
			if !t.walkCells(l, p, x, y, count, visit) {
				return false
			}
			if p.limit < limit {
				low, high := l.columnsMet(p, &strip)
				left, right, limit = max(left, low), min(right, high), p.limit
			}
		}
		if p.limit < 1 && p.passed(&strip) {
			break
		}
	}
	return true
}

// passed reports whether a strip, and so each that follows it, lies beyond the end of the path.
func (p *path) passed(strip *geom.AABB) bool {
	rest := p.swept(0, p.limit)
	if p.travel.Y < 0 {
		return strip.Max.Y < rest.Min.Y
	}
	return strip.Min.Y > rest.Max.Y
}

// columnsMet returns the columns that can hold a box which the path meets within a strip.
func (l *level) columnsMet(p *path, strip *geom.AABB) (left, right int64) {
	enter, leave, ok := p.meets(strip)
	if !ok {
		return 1, 0
	}
	swept := p.swept(enter, leave)
	minX, _, maxX, _ := l.clipped(&swept)
	return minX>>record.CellShift - 1, maxX >> record.CellShift
}

func (t *table) walkCells(l *level, p *path, x, y, count int64, visit func(item int) float64) bool {
	part, rest := t.row(l, x, y, count)
	for ; len(part)+len(rest) > 0; part, rest = rest, nil {
		for _, e := range part {
			box := &t.boxes[e.Item()]
			if column := l.Units(box.Min.X) >> record.CellShift; column < x || column >= x+count ||
				l.Units(box.Min.Y)>>record.CellShift != y {
				continue
			}
			if _, _, ok := p.meets(box); ok && !p.shorten(visit(e.Item())) {
				return false
			}
		}
	}
	return true
}
