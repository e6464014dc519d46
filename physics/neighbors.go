package physics

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/neighbors"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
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
func (n Near) checked(w *World) (neighbors.Near, error) {
	var k check.Values
	k.Between("Near.Radius", n.Radius, 0, math.Inf(1))
	if n.Count < 0 || n.Count == 0 && n.Radius == 0 {
		k.Fail("Near.Count", fmt.Sprint(n.Count), "a positive number, or 0 with a Radius")
	}
	n.Radius, n.Count = min(cmp.Or(n.Radius, tuning.QueryRange), tuning.QueryRange), min(cmp.Or(n.Count, tuning.MaxBodies), tuning.MaxBodies)
	return neighbors.Near{Radius: n.Radius, Count: n.Count, Options: w.queryOptions(&n.Filter)}, k.Err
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

// appendNeighbors appends the neighbours of a point, other than self.
func (w *World) appendNeighbors(buf []Neighbor, point Vec, self Body, given Near) []Neighbor {
	near, err := given.checked(w)
	if err != nil {
		return buf
	}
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

// appendWithin appends, in order, the nearest near.Count bodies within a radius. Once it has that many, each nearer
// one displaces the farthest, so buf never holds more.
func (w *World) appendWithin(buf []Neighbor, point Vec, self Body, radius float64, near *neighbors.Near) []Neighbor {
	first, sorted := len(buf), false
	w.neighbors.EachWithin(point, radius, &near.Filter, func(index record.BodyIndex, offset Vec) {
		found := Neighbor{w.bodyHandle(index), offset}
		if found.Body == self || near.LeavesOut(index) {
			return
		}
		if len(buf)-first < near.Count {
			buf = append(buf, found)
			return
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
	})
	slices.SortFunc(buf[first:], compareNeighbors)
	return buf
}
