package physics_test

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/narrowphase"
	"github.com/jostle/jostle/physics"
)

func (d *dice) queryFilter() physics.Filter { return oneOf(d, physics.Filter{}, d.filter()) }

// spot returns a point that is mostly among the bodies, and may be some laps away.
func (d *dice) spot() vec { return d.vec(oneOf(d, 3.0, 3, 3, 18)) }

func (d *dice) dot(at vec) exhibit {
	return d.exhibitOf(geom.Convex{Points: []vec{{}}, Normals: []vec{{}}}, geom.Pose{Position: at, Rotation: geom.Rot{Cos: 1}})
}

// probe places a query's shape. Only a world tells the geometry of a ShapeDef, or that it is bad.
func (d *dice) probe(def physics.ShapeDef, at vec, angle float64) exhibit {
	scratch := newWorld(d.t, physics.Config{})
	b, err := scratch.Add(bodyDef{Kind: physics.Static}, def)
	if err != nil {
		d.spoiled = true
		return exhibit{}
	}
	convex, _ := scratch.Geometry(scratch.firstShape(b))
	return d.exhibitOf(convex, geom.Pose{Position: at, Rotation: geom.Rotation(angle)})
}

// canJudge reports whether brute force has all the images that a query with good arguments may see.
// One with bad arguments must have found nothing.
func (d *dice) canJudge(query string, found int, tame bool) bool {
	if d.spoiled && found > 0 {
		d.t.Fatalf("%s found %d with a bad argument", query, found)
	}
	return !d.spoiled && (tame || d.periods() == vec{})
}

func (d *dice) checkOverlaps(query string, shapes iter.Seq[physics.Shape], own exhibit, filter physics.Filter) string {
	got := unranked(shapes)
	if d.canJudge(query, len(got), own.tame) {
		var want []candidate[physics.Shape]
		for x := range d.visible(filter, true) {
			want = x.appendIfOverlaps(want, own)
		}
		wantFound(d.fixture, query, got, want, everything)
	}
	return fmt.Sprint(got)
}

func readShapesAt(d *dice) string {
	at, filter := d.spot(), d.queryFilter()
	return d.checkOverlaps("ShapesAt", d.ShapesAt(at, filter), d.dot(at), filter)
}

func readOverlapping(d *dice) string {
	area, filter := d.region(), d.queryFilter()
	if size := area.Size(); d.spoiled || !(min(size.X, size.Y) > 1e-6) { // it may be infinite, or no box
		return fmt.Sprint(slices.Collect(d.Overlapping(area, filter)))
	}
	own := d.probe(physics.Box(area.Size().X, area.Size().Y), area.Center(), 0)
	if d.spoiled { // as a shape, but not as an area
		return fmt.Sprint(slices.Collect(d.Overlapping(area, filter)))
	}
	return d.checkOverlaps("Overlapping", d.Overlapping(area, filter), own, filter)
}

func readOverlappingShape(d *dice) string {
	def, at, angle, filter := d.geometry(), d.spot(), d.seldom(3), d.queryFilter()
	return d.checkOverlaps("OverlappingShape", d.OverlappingShape(def, at, angle, filter), d.probe(def, at, angle), filter)
}

// checkCast needs no slack, since brute force does the same arithmetic on each shape.
func (d *dice) checkCast(query string, hits []physics.CastHit, most int, tame bool, filter physics.Filter, cast func(exhibit) (narrowphase.Hit, bool)) string {
	if d.canJudge(query, len(hits), tame) {
		var got []finding[physics.Shape]
		var want []candidate[physics.Shape]
		for _, hit := range hits {
			got = append(got, finding[physics.Shape]{hit.Shape, hit.Fraction})
		}
		for x := range d.visible(filter, false) {
			if hit, ok := cast(x); ok {
				want = append(want, candidate[physics.Shape]{finding[physics.Shape]{x.shape, hit.Fraction}, 0, tame && x.tame})
			}
		}
		wantFound(d.fixture, query, got, want, most)
	}
	return fmt.Sprint(hits)
}

func ifFound[T any](result T, found bool) []T {
	if !found {
		return nil
	}
	return []T{result}
}

func (d *dice) checkRay(query string, most int, cast func(from, to vec, filter physics.Filter) []physics.CastHit) string {
	from, to, filter := d.spot(), d.spot(), d.queryFilter()
	return d.checkCast(query, cast(from, to, filter), most, d.dot(from).tame && d.dot(to).tame, filter, func(x exhibit) (narrowphase.Hit, bool) {
		return castRayAt(&x.convex, x.pose, from, to)
	})
}

func readCastRay(d *dice) string {
	return d.checkRay("CastRay", 1, func(from, to vec, filter physics.Filter) []physics.CastHit {
		return ifFound(d.CastRay(from, to, filter))
	})
}

func readCastRayAll(d *dice) string {
	return d.checkRay("CastRayAll", everything, func(from, to vec, filter physics.Filter) []physics.CastHit {
		return slices.Collect(d.CastRayAll(from, to, filter))
	})
}

func readCastShape(d *dice) string {
	def, from, to, angle, filter := d.geometry(), d.spot(), d.spot(), d.seldom(3), d.queryFilter()
	own, hits := d.probe(def, from, angle), ifFound(d.CastShape(def, from, to, angle, filter))
	return d.checkCast("CastShape", hits, 1, own.tame && d.dot(to).tame, filter, func(x exhibit) (narrowphase.Hit, bool) {
		return narrowphase.CastShape(&x.convex, &own.convex, x.pose.Relative(own.pose), x.pose.Rotation.Unapply(to.Sub(from)), 0)
	})
}

func readClosest(d *dice) string {
	at, within, filter := d.spot(), oneOf(d, 0, 0.5, 3, math.Inf(1), math.Inf(1), -1, math.NaN()), d.queryFilter()
	own, nearest := d.dot(at), ifFound(d.Closest(at, within, filter))
	if d.spoiled = d.spoiled || !(within >= 0); d.canJudge("Closest", len(nearest), own.tame) {
		var got []finding[physics.Shape]
		var want []candidate[physics.Shape]
		for _, n := range nearest {
			got = append(got, finding[physics.Shape]{n.Shape, n.Distance})
		}
		for x := range d.visible(filter, false) {
			if distance := x.distanceTo(&own); distance <= within {
				want = append(want, candidate[physics.Shape]{finding[physics.Shape]{x.shape, distance}, 0, x.tame && own.tame})
			}
		}
		wantFound(d.fixture, "Closest", got, want, 1)
	}
	return fmt.Sprint(nearest)
}

func (d *dice) nearness() physics.Near {
	near := physics.Near{Radius: oneOf(d, 0, 0, 0.75, 3, 7, math.Inf(1)), Count: oneOf(d, 0, 0, 1, 5, 70), Filter: d.queryFilter()}
	if d.oneIn(20) {
		near = oneOf(d, physics.Near{Radius: math.NaN()}, physics.Near{Radius: -1}, physics.Near{Radius: 1, Count: -1})
	}
	d.spoiled = d.spoiled || !(near.Radius >= 0) || near.Count < 0 || near.Radius == 0 && near.Count == 0
	return near
}

// neighborly returns the first shape of each body that could be a neighbour under a filter.
func (f fixture) neighborly(filter physics.Filter) []exhibit {
	firsts := slices.CompactFunc(f.exhibits(), func(a, b exhibit) bool { return a.Body == b.Body })
	return slices.DeleteFunc(firsts, func(x exhibit) bool { return x.static || x.disabled || !filterFinds(filter, x.Filter) })
}

// checkNeighbors ranks by squared distance. size is the largest number from which the place was worked out.
func (d *dice) checkNeighbors(query string, found []physics.Neighbor, at vec, size float64, self physics.Body, near physics.Near) string {
	if !d.canJudge(query, len(found), true) {
		return ""
	}
	var got []finding[physics.Body]
	var want []candidate[physics.Body]
	for _, n := range found {
		got = append(got, finding[physics.Body]{n.Body, n.Offset.LenSq()})
	}
	radius := cmp.Or(near.Radius, math.Inf(1))
	for _, x := range d.neighborly(near.Filter) {
		distance, slack := d.shortest(d.centerOf(x.Body).Sub(at)).Len(), relativeRounding*(size+x.size+1e3)
		if x.Body != self && distance-slack <= radius {
			needed := distance+slack < radius && max(size, x.size) <= tameSize
			want = append(want, candidate[physics.Body]{finding[physics.Body]{x.Body, distance * distance}, slack * (2*distance + slack), needed})
		}
	}
	wantFound(d.fixture, query, got, want, cmp.Or(near.Count, everything))
	return fmt.Sprint(found)
}

func (f fixture) shortest(offset vec) vec {
	period := f.periods()
	return v(math.Remainder(offset.X, cmp.Or(period.X, math.Inf(1))), math.Remainder(offset.Y, cmp.Or(period.Y, math.Inf(1))))
}

func (d *dice) neighborsOf(b physics.Body, near physics.Near) []physics.Neighbor {
	var at vec
	mass, alive := d.Mass(b)
	if alive {
		at = d.centerOf(b)
	}
	found := d.AppendNeighbors(nil, b, near)
	d.checkNeighbors("AppendNeighbors", found, at, largest(at, mass.Center), b, near)
	return found
}

func readNeighborsAt(d *dice) string {
	at, near := d.spot(), d.nearness()
	return d.checkNeighbors("AppendNeighborsAt", d.AppendNeighborsAt(nil, at, near), at, largest(at), physics.Body{}, near)
}

func readAllNeighbors(d *dice) string {
	var list physics.NeighborList
	seekers, near := d.queryFilter(), d.nearness()
	if err := d.AllNeighbors(unlessNil(d, &list), seekers, near); !d.wantAccepted("AllNeighbors", err == nil) {
		return ""
	}
	seeking, members := map[physics.Body]bool{}, map[physics.Body]bool{}
	for _, x := range d.neighborly(seekers) {
		seeking[x.Body], members[x.Body] = true, true
	}
	for _, x := range d.neighborly(near.Filter) {
		members[x.Body] = true
	}
	d.wantCount("bodies in the list", len(list.Bodies), len(members))
	byIndex := func(a, b physics.Body) int { return a.Index() - b.Index() }
	var lists [][]int32
	for i := 0; i < len(list.Bodies); i += 1 + len(list.Bodies)/16 {
		b, got := list.Bodies[i], listed(&list, i)
		var want []physics.Body
		if seeking[b] {
			want = bodiesOf(d.neighborsOf(b, near))
		}
		if near.Count == 0 {
			slices.SortFunc(got, byIndex)
			slices.SortFunc(want, byIndex)
		}
		if !members[b] || !slices.Equal(got, want) {
			d.t.Fatalf("AllNeighbors with %+v gives %v the neighbours %v, want %v", near, b, got, want)
		}
		lists = append(lists, list.Of(i))
	}
	return fmt.Sprint(list.Bodies, lists)
}

func readCastRays(d *dice) string {
	return d.checkRay("CastRays", 1, func(from, to vec, filter physics.Filter) []physics.CastHit {
		hit := d.CastRays([]physics.Ray{{From: to, To: from}, {From: from, To: to, Filter: filter}}, nil)[1]
		return ifFound(hit, hit.Shape != physics.Shape{})
	})
}

func readOverlappingEach(d *dice) string {
	areas := []physics.Area{{Box: d.region(), Filter: d.queryFilter()}, {Box: d.region(), Filter: d.queryFilter()}}
	var found physics.Overlaps
	d.OverlappingEach(areas, &found)
	for i, area := range areas {
		if want := slices.Collect(d.Overlapping(area.Box, area.Filter)); !slices.Equal(found.Of(i), want) {
			d.t.Errorf("OverlappingEach finds %v, and Overlapping %v", found.Of(i), want)
		}
	}
	return fmt.Sprint(found.Of(0), found.Of(1))
}
