package physics

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/soa"
)

// Near says which bodies count as neighbours. Distance is between centres of mass, the shortest way
// round a periodic world. Static bodies, disabled ones and those with no shape never count.
// Give a Radius, a Count or both.
type Near struct {
	Radius float64 // the greatest distance; 0 means no limit
	Count  int     // how many of the nearest; 0 means no limit
	Filter Filter  // applied to a body's first shape
}

// checked returns the search with its limits filled in.
func (n Near) checked() (Near, error) {
	var k check.Values
	k.Between("Near.Radius", n.Radius, 0, math.Inf(1))
	if n.Count < 0 || n.Count == 0 && n.Radius == 0 {
		k.Fail("Near.Count", fmt.Sprint(n.Count), "a positive number, or 0 with a Radius")
	}
	n.Radius, n.Count = min(cmp.Or(n.Radius, tuning.QueryRange), tuning.QueryRange), min(cmp.Or(n.Count, tuning.MaxBodies), tuning.MaxBodies)
	return n, k.Err
}

// Neighbor is a body near a place.
type Neighbor struct {
	Body   Body
	Offset Vec // from the place to its centre of mass
}

func compareNeighbors(a, b Neighbor) int {
	return cmp.Or(cmp.Compare(a.Offset.LenSq(), b.Offset.LenSq()), a.Body.Index()-b.Body.Index())
}

// AppendNeighbors appends the neighbours of a body to buf: nearest first, and of equals the lowest Index.
// It is a query like [World.ShapesAt], and allocates nothing if buf has room.
func (w *World) AppendNeighbors(buf []Neighbor, b Body, near Near) []Neighbor {
	if !w.Alive(b) {
		return buf
	}
	return w.appendNeighbors(buf, w.store.Center(w.store.Row(b.index())), b, near)
}

// AppendNeighborsAt is like AppendNeighbors, for a point.
func (w *World) AppendNeighborsAt(buf []Neighbor, point Vec, near Near) []Neighbor {
	if !check.InRange(point) {
		return buf
	}
	return w.appendNeighbors(buf, point, Body{}, near)
}

// Offset returns the shortest way from one point to another, which may cross a periodic side.
func (w *World) Offset(from, to Vec) Vec { return w.store.NearestImage(to.Sub(from)) }

func (w *World) appendNeighbors(buf []Neighbor, point Vec, self Body, near Near) []Neighbor {
	near, err := near.checked()
	if err != nil {
		return buf
	}
	w.offCenter.log.Ensure(w.measureOffCenter)
	radius, first := near.Radius, len(buf)
	if near.Count < tuning.MaxBodies { // widening keeps the cost in proportion to the answer
		radius = min(radius, w.config.UnitsPerMeter*math.Sqrt(float64(near.Count)))
	}
	for growth := 2.0; ; growth++ {
		buf = w.appendWithin(buf[:first], point, self, radius, &near)
		if len(buf)-first == near.Count || radius == near.Radius {
			return buf
		}
		radius = min(growth*radius, near.Radius)
	}
}

func (w *World) appendWithin(buf []Neighbor, point Vec, self Body, radius float64, near *Near) []Neighbor {
	first, sorted := len(buf), false
	box := geom.AABB{Min: point, Max: point}.Grow(radius + w.offCenter.most)
	for shift := range w.store.ImagesAround(point) {
		w.queries.EachInBox(box.Shift(shift.Neg()), func(s store.ShapeIndex) bool {
			index := w.store.Shapes[s].Body
			if b := &w.store.Bodies[index]; b.FirstShape != s || b.Kind == store.Static || !near.Filter.inner().Finds(&w.store.TraitsOf(s).Filter) {
				return true
			}
			direct := w.store.Center(w.store.Row(index)).Sub(point)
			found := Neighbor{w.bodyHandle(index), w.store.NearestImage(direct)}
			image := found.Offset.Sub(direct).Sub(shift) // zero but for rounding, if this is the nearest image
			if found.Body == self || !(found.Offset.LenSq() <= radius*radius) ||
				2*math.Abs(image.X) > w.store.Period.X || 2*math.Abs(image.Y) > w.store.Period.Y {
				return true
			}
			if len(buf)-first < near.Count {
				buf = append(buf, found)
				return true
			}
			kept := buf[first:]
			if !sorted {
				slices.SortFunc(kept, compareNeighbors)
				sorted = true
			}
			if at, _ := slices.BinarySearchFunc(kept, found, compareNeighbors); at < len(kept) {
				copy(kept[at+1:], kept[at:])
				kept[at] = found
			}
			return true
		})
	}
	slices.SortFunc(buf[first:], compareNeighbors)
	return buf
}

// offCenter bounds how far any moving body's centre of mass lies outside its first shape, by which
// the query index finds it. It is zero unless there are compound bodies.
type offCenter struct {
	log  store.Log
	most float64
}

func (w *World) measureOffCenter() {
	o := &w.offCenter
	if o.log.Running() {
		for _, s := range o.log.Shapes() {
			w.includeOffCenter(w.store.Owner(s))
		}
	} else {
		o.most = 0
		for index := range soa.Live[record.BodyIndex](&w.store.BodyHandles) {
			w.includeOffCenter(&w.store.Bodies[index])
		}
	}
	o.log.Restart()
}

func (w *World) includeOffCenter(b *store.Body) {
	if b.Kind == store.Static || b.FirstShape == store.NoShape {
		return
	}
	if convex := w.store.Convex(&w.store.Shapes[b.FirstShape]); !convex.Contains(b.Center) {
		w.offCenter.most = max(w.offCenter.most, convex.Points[0].Sub(b.Center).Len())
	}
}
