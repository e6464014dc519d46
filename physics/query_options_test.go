package physics_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

func optionsScene(t *testing.T, periodic bool) queryScene {
	var config physics.Config
	if periodic {
		config.Bounds = torus(v(-10, -10), v(10, 10))
	}
	q := queryScene{fixture: newWorld(t, config), Rand: rand.New(rand.NewPCG(14, 3))}
	for range 120 {
		q.spawn()
	}
	return q
}

// answers puts one question to every query.
func (q queryScene) answers(from, to vec, filter physics.Filter) (hits []physics.CastHit, shapes []physics.Shape, bodies []physics.Body) {
	probe, area := physics.Box(1, 0.5), geom.AABB{Min: from, Max: from}.Grow(2)
	ray, _ := q.CastRay(from, to, filter)
	cast, _ := q.CastShape(probe, from, to, 1, filter)
	hits = append(q.CastRays([]physics.Ray{{From: from, To: to, Filter: filter}}, nil), ray, cast)
	hits = slices.AppendSeq(hits, q.CastRayAll(from, to, filter))

	var found physics.Overlaps
	q.OverlappingEach([]physics.Area{{Box: area, Filter: filter}}, &found)
	closest, _ := q.Closest(from, 30, filter)
	shapes = slices.AppendSeq(append(found.Of(0), closest.Shape), q.ShapesAt(from, filter))
	shapes = slices.AppendSeq(slices.AppendSeq(shapes, q.Overlapping(area, filter)), q.OverlappingShape(probe, from, 1, filter))

	near := physics.Near{Count: 3, Filter: filter}
	for _, n := range q.AppendNeighborsAt(nil, from, near) {
		bodies = append(bodies, n.Body)
	}
	var list physics.NeighborList
	q.must(q.AllNeighbors(&list, filter, near))
	for i := range list.Bodies {
		for _, j := range list.Of(i) {
			bodies = append(bodies, list.Bodies[j])
		}
	}
	return hits, shapes, bodies
}

func TestExceptAndOnlyAreLikeDisablingAndIgnoring(t *testing.T) {
	for _, periodic := range []bool{false, true} {
		q := optionsScene(t, periodic)
		for i, b := range slices.Collect(q.Bodies()) {
			from, to, layer := q.state(b).Position.Add(q.point(1)), q.point(12), uint64(1+i%2)
			hits, shapes, bodies := q.answers(from, to, physics.Filter{Except: b, Only: layer, StartInside: i%3 == 0})
			q.must(q.SetDisabled(b, true))
			wantHits, wantShapes, wantBodies := q.answers(from, to, physics.Filter{Ignore: ^layer, StartInside: i%3 == 0})
			q.must(q.SetDisabled(b, false))
			if !slices.Equal(hits, wantHits) || !slices.Equal(shapes, wantShapes) || !slices.Equal(bodies, wantBodies) {
				t.Fatalf("without %v, found %v %v %v, want %v %v %v", b, hits, shapes, bodies, wantHits, wantShapes, wantBodies)
			}
		}
	}
}

func TestRaysAgainstEachShapeAgreeWithCastRayAll(t *testing.T) {
	for _, periodic := range []bool{false, true} {
		q := optionsScene(t, periodic)
		for i := range 100 {
			from, to, filter := q.point(10), q.point(35), physics.Filter{StartInside: i%2 == 0, Only: uint64(i % 3)}
			all := slices.Collect(q.CastRayAll(from, to, filter))
			for b := range q.Bodies() {
				s, want := q.firstShape(b), physics.CastHit{}
				if at := slices.IndexFunc(all, func(h physics.CastHit) bool { return h.Shape == s }); at >= 0 {
					want = all[at]
				}
				info, _ := q.ShapeInfo(s)
				if got, _ := q.CastRayAgainst(s, from, to, filter); got != want && !info.Sensor {
					t.Fatalf("the ray at %v gives %v, want %v", s, got, want)
				}
			}
		}
	}
}

func TestCastsThatStartInside(t *testing.T) {
	f, inside := newWorld(t, physics.Config{}), physics.Filter{StartInside: true}
	f.at(0, 0, physics.Circle(3).AsSensor())
	box, from := f.at(0, 0, physics.Box(2, 2)), v(0.2, 0.7)
	f.at(0, 5, physics.Box(2, 2))
	for _, to := range []vec{from, v(0.2, 9)} {
		ray, _ := f.CastRay(from, to, inside)
		cast, _ := f.CastShape(physics.Circle(0.1), from, to, 0, inside)
		for _, hit := range []physics.CastHit{ray, cast, slices.Collect(f.CastRayAll(from, to, inside))[0]} {
			if hit.Body != box || hit.Fraction != 0 || hit.Normal.Sub(v(0, 1)).Len() > 1e-12 {
				t.Errorf("the hit is %v, want the box at once, with the way out up", hit)
			}
		}
	}
	stale := box
	f.must(f.Remove(box))
	f.steps(3)
	box = f.at(0, -5, physics.Box(2, 2))
	if hit, _ := f.CastRay(v(0, -9), v(0, 0), physics.Filter{Except: stale}); hit.Body != box || box.Index() != stale.Index() {
		t.Errorf("with %v left out the ray hit %v, want %v", stale, hit.Body, box)
	}
}

func TestQueryOptionsInExplosionsShapesAndSinks(t *testing.T) {
	f := newWorld(t, physics.Config{})
	thrower, other := f.at(1, 0, physics.Circle(0.5)), f.at(-1, 0, physics.Circle(0.5))
	f.must(f.Explode(physics.Explosion{Radius: 5, Impulse: 1, Filter: physics.Filter{Except: thrower}}))
	if f.state(thrower).Velocity.X != 0 || f.state(other).Velocity.X >= 0 {
		t.Errorf("the blast should push only the other body")
	}
	for _, filter := range []physics.Filter{{Only: 1}, {Except: other}, {StartInside: true}} {
		_, errAdd := f.Add(bodyDef{}, physics.Circle(1).WithFilter(filter))
		_, errSink := f.AddSink(physics.SinkDef{Region: region(0, 0, 1, 1), Filter: filter})
		for _, err := range []error{errAdd, errSink, f.SetFilter(f.firstShape(other), filter)} {
			if !errors.Is(err, physics.ErrInvalid) {
				t.Errorf("%+v gives %v, want ErrInvalid", filter, err)
			}
		}
	}
}
