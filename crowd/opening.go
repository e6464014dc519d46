package crowd

import "math"

// opening returns the doorway of an exit that a body has entered near a point: the line between the two walls at which
// that stretch of the exit's edge ends, from right to left going in. It reports false if the edge is too long to matter
// as a door, or meets no wall.
func (f *floor) opening(exit *zone, at Vec, radius float64) (segment, bool) {
	var loop []Vec
	corner, least, start := 0, math.Inf(1), at
	for points := range exit.loops {
		for i, p := range points {
			q := segment{p, points[(i+1)%len(points)]}.nearest(at)
			if d := q.Sub(at).LenSq(); d < least && f.fits(q, radius/2) {
				loop, corner, least, start = points, i, d, q
			}
		}
	}
	if loop == nil {
		return segment{}, false
	}
	next := (corner + 1) % len(loop)
	right, okRight := f.post(loop, start, corner, len(loop)-1, radius/2)
	left, okLeft := f.post(loop, start, next, 1, radius/2)
	edge := segment{loop[corner], loop[next]}
	if exit.Contains(edge.at(0.5).AddScaled(edge.b.Sub(edge.a).Unit().Perp(), radius/1000)) {
		right, left = left, right
	}
	return segment{right, left}, okRight && okLeft && left.Sub(right).Len() > radius
}

// gapIn trims a doorway to the gap in a wall that runs along it, as where an exit is drawn generously over a door. If that
// wall has no gap for a body, the exit itself is the door.
func (f *floor) gapIn(door segment, radius float64) segment {
	span := door.b.Sub(door.a)
	through, steps := span.Unit().Perp().Scale(radius/10), int(math.Ceil(span.Len()/(radius/4)))
	first, last := steps, 0
	for i := 1; i < steps; i++ {
		p := door.at(float64(i) / float64(steps))
		if ahead := p.Sub(through); f.walkable(ahead) && !f.blocked(segment{p.Add(through), ahead}) {
			first, last = min(first, i), i
		}
	}
	if last-first < 8 { // steps to a body's width
		return door
	}
	gap := door
	if first > 1 {
		gap.a = door.at((float64(first) - 0.5) / float64(steps))
	}
	if last < steps-1 {
		gap.b = door.at((float64(last) + 0.5) / float64(steps))
	}
	return gap
}

// post follows a loop in strides from p, to a corner and then on by turn corners at a time. It returns the first point
// of a wall that comes within a stride.
func (f *floor) post(loop []Vec, p Vec, corner, turn int, stride float64) (Vec, bool) {
	const strides = 80 // 6 m for an adult
	for range strides {
		if !f.fits(p, stride) {
			var room [32]segment
			post, least := p, math.Inf(1)
			for _, w := range f.wallsIn(disc{p, stride}, room[:0]) {
				if d := w.distanceSq(p); d < least {
					post, least = w.nearest(p), d
				}
			}
			return post, true
		}
		if to := loop[corner].Sub(p); to.Len() > stride {
			p = p.AddScaled(to.Unit(), stride)
		} else {
			p, corner = loop[corner], (corner+turn)%len(loop)
		}
	}
	return p, false
}
