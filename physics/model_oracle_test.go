package physics_test

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/narrowphase"
	"github.com/jostle/jostle/physics"
)

const (
	// relativeRounding bounds the error of a few operations, as a share of the largest number in them.
	relativeRounding = 1e-14
	// tameSize is the largest coordinate at which rounding is far below the padding of the engine's boxes.
	// The walls of Bounds are past it, but their sides are exact.
	tameSize = 1e6
	// everything is the limit of a query that has none.
	everything = math.MaxInt32
)

// exhibit is a shape as brute force sees it: one of the world's, an image of one, or a query's own.
type exhibit struct {
	physics.ShapeInfo
	shape            physics.Shape
	convex           geom.Convex
	pose             geom.Pose
	static, disabled bool
	extent, size     float64 // its largest coordinate in its own frame, and in the world
	tame             bool    // an index has no excuse for missing it
}

func (f fixture) exhibits() (all []exhibit) {
	walls, _ := f.Walls()
	for b := range f.Bodies() {
		def, _ := f.BodyDef(b)
		mass, _ := f.Mass(b)
		for s := range f.Shapes(b) {
			convex, _ := f.Geometry(s)
			x := f.exhibitOf(convex, f.state(b).Pose())
			x.ShapeInfo, _ = f.ShapeInfo(s)
			x.shape, x.static, x.disabled, x.size = s, def.Kind == physics.Static, def.Disabled, max(x.size, largest(mass.Center))
			box, period := convex.Bounds(x.pose), f.periods()
			// A static shape is not wrapped, and has images only as far as the next copy of the world.
			x.tame = x.tame && x.size <= tameSize && (period.X == 0 || max(-box.Min.X, box.Max.X) <= period.X) &&
				(period.Y == 0 || max(-box.Min.Y, box.Max.Y) <= period.Y)
			x.tame = x.tame || b == walls && x.pose == geom.Pose{Rotation: geom.Rot{Cos: 1}} && mass.Center == vec{} && period == vec{} && x.size < 1e11
			all = append(all, x)
		}
	}
	return all
}

func (f fixture) exhibitOf(convex geom.Convex, pose geom.Pose) exhibit {
	extent := largest(convex.Points...) + convex.Radius
	size, period := largest(pose.Position)+extent, f.periods()
	narrow := period == vec{} || largest(convex.Bounds(pose).Size()) <= largest(period) && size <= 2*largest(period)
	return exhibit{convex: convex, pose: pose, extent: extent, size: size, tame: narrow && size <= tameSize}
}

func (f fixture) periods() (period vec) {
	b := f.Config().Bounds
	if b.MinX == physics.Periodic {
		period.X = b.Max.X - b.Min.X
	}
	if b.MinY == physics.Periodic {
		period.Y = b.Max.Y - b.Min.Y
	}
	return period
}

// images yields a shape in every copy of the world that a tame query can reach.
func (f fixture) images(x exhibit) iter.Seq[exhibit] {
	const laps = 3
	period, home := f.periods(), x.pose.Position
	across, up := laps*min(period.X, 1), laps*min(period.Y, 1)
	return func(yield func(exhibit) bool) {
		for i := -across; i <= across; i++ {
			for j := -up; j <= up; j++ {
				if x.pose.Position = home.Add(v(i*period.X, j*period.Y)); !yield(x) {
					return
				}
			}
		}
	}
}

// visible yields every image of the shapes that a query's filter finds.
func (f fixture) visible(filter physics.Filter, sensors bool) iter.Seq[exhibit] {
	return func(yield func(exhibit) bool) {
		for _, x := range f.exhibits() {
			if !x.disabled && (sensors || !x.Sensor) && filterFinds(filter, x.Filter) {
				f.images(x)(yield)
			}
		}
	}
}

func filtersMeet(a, b physics.Filter) bool {
	if a.Group != 0 && a.Group == b.Group {
		return a.Group > 0
	}
	return cmp.Or(a.Layers, 1)&^b.Ignore != 0 && cmp.Or(b.Layers, 1)&^a.Ignore != 0
}

func filterFinds(query, shape physics.Filter) bool {
	if query.Layers == 0 {
		shape.Ignore = 0
	}
	return filtersMeet(query, shape)
}

func (x *exhibit) distanceTo(other *exhibit) float64 {
	return narrowphase.Distance(&x.convex, &other.convex, x.pose.Relative(other.pose)).Distance
}

// appendIfOverlaps leaves open the case of shapes that only touch, which rounding decides.
func (x *exhibit) appendIfOverlaps(want []candidate[physics.Shape], other exhibit) []candidate[physics.Shape] {
	slack := relativeRounding * (x.size + other.size + 1e3)
	if largest(x.pose.Position.Sub(other.pose.Position)) > 2*(x.extent+other.extent)+slack {
		return want
	}
	if distance := x.distanceTo(&other); distance <= slack {
		return append(want, candidate[physics.Shape]{finding[physics.Shape]{x.shape, 0}, 0, x.tame && other.tame && distance < -slack})
	}
	return want
}

type indexed interface {
	comparable
	Index() int
}

// finding is one result of a query, with the distance or fraction that it is sorted by.
type finding[H indexed] struct {
	handle H
	rank   float64
}

func (a finding[H]) before(b finding[H]) bool {
	return cmp.Or(cmp.Compare(a.rank, b.rank), a.handle.Index()-b.handle.Index()) < 0
}

// candidate is a finding of brute force.
type candidate[H indexed] struct {
	finding[H]
	slack  float64 // by which rounding may change the rank
	needed bool    // else rounding may hide it
}

func unranked(shapes iter.Seq[physics.Shape]) (found []finding[physics.Shape]) {
	for s := range shapes {
		found = append(found, finding[physics.Shape]{s, 0})
	}
	return found
}

// wantFound checks that a query gave, in order, the first so many of what brute force found.
func wantFound[H indexed](f fixture, query string, got []finding[H], want []candidate[H], most int) {
	matches := func(g finding[H], c candidate[H]) bool {
		return g.handle == c.handle && math.Abs(g.rank-c.rank) <= c.slack
	}
	for i, g := range got {
		if i >= most || i > 0 && !got[i-1].before(g) || !slices.ContainsFunc(want, func(c candidate[H]) bool { return matches(g, c) }) {
			f.t.Fatalf("%s is wrong to give %v in\n%v; brute force finds\n%v", query, g, got, want)
		}
	}
	for _, c := range want {
		crowdedOut := len(got) == most && !(finding[H]{c.handle, c.rank + c.slack}).before(got[most-1])
		if c.needed && !crowdedOut && !slices.ContainsFunc(got, func(g finding[H]) bool { return matches(g, c) }) {
			f.t.Fatalf("%s misses %v in\n%v", query, c.finding, got)
		}
	}
}
