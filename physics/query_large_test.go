package physics_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/pool/pooltest"
	"github.com/jostle/jostle/physics"
)

// largeScene has over 4,000 small awake shapes in a square of side 28, with bullets, sleepers, sensors and static shapes.
func largeScene(t *testing.T, seed uint64, workers int) queryScene {
	const side = 72
	q := queryScene{fixture: newWorld(t, physics.Config{Workers: workers}), Rand: rand.New(rand.NewPCG(seed, 2))}
	kinds := specimens(0.15)
	for i := range side * side {
		def := bodyDef{Position: v(float64(i%side-side/2), float64(i/side-side/2)).Scale(0.39), Angle: 6 * q.Float64()}
		shape := kinds[max(0, q.IntN(12)-7)].shape.WithFilter(physics.Filter{Layers: 1 << q.IntN(2)})
		switch pick := q.IntN(200); {
		case pick < 8:
			def.Kind = physics.Static
		case pick < 16:
			def.Asleep = true
		case pick < 17:
			def.Bullet, def.Velocity = true, q.point(100)
		case pick < 19:
			def.Spin, shape = 30, shape.At(v(0.05, 0), 0)
		case pick < 23:
			def.Velocity, shape = q.point(10), shape.AsSensor()
		case pick < 27: // it soon sleeps, which moves rows after the step has found its pairs
		default:
			def.Velocity, def.NeverSleep = q.point(0.3), true
		}
		q.add(def, shape)
	}
	return q
}

// findsEveryShape asks for a small area at a corner of each shape, which a box that is out of date would miss.
func (q queryScene) findsEveryShape() {
	q.everyImage(0, func(s physics.Shape, _ bool, c *geom.Convex, pose geom.Pose) {
		at := pose.Apply(c.Points[q.IntN(len(c.Points))])
		if len(c.Points) == 1 {
			at = at.AddScaled(q.point(1).Unit(), c.Radius)
		}
		if !slices.Contains(slices.Collect(q.Overlapping(geom.AABB{Min: at, Max: at}.Grow(1e-6), physics.Filter{})), s) {
			q.t.Fatalf("%v is not found at %v", s, at)
		}
	})
}

func TestQueriesOfALargeWorldAgreeWithBruteForce(t *testing.T) {
	eachSeed(t, 2, func(t *testing.T, seed uint64) {
		q := largeScene(t, seed, 1+2*int(seed%2))
		var partial, whole int // builds of the index
		for round := range 12 {
			q.steps(1 + 25*(round%6/5))
			awake, before := q.Stats().Awake, physics.Indexed(q.World)
			if awake <= 4000 {
				t.Fatalf("only %d bodies are awake", awake)
			}
			for range 5 * q.IntN(2) {
				q.change()
			}
			q.compareWithBruteForce()
			if physics.Indexed(q.World)-before < awake/2 {
				partial++
			} else {
				whole++
			}
			if round%3 == 2 { // many queries, so that the next step's are given a grid of their own
				q.change()
				q.findsEveryShape()
			}
		}
		if partial < 3 || whole < 3 {
			t.Errorf("%d rounds indexed a few shapes and %d all, want at least 3 of each", partial, whole)
		}
	})
}

func TestTenRaysIndexFewShapes(t *testing.T) {
	q := largeScene(t, 7, 1)
	for step := range 12 {
		before := physics.Indexed(q.World)
		q.steps(1)
		for range 10 {
			q.CastRay(q.point(14), q.point(14), physics.Filter{})
		}
		if step > 0 { // the first has no earlier queries to go by
			q.atMost("the number of shapes indexed", float64(physics.Indexed(q.World)-before), float64(q.Stats().Shapes)/8)
		}
	}
}

// manyQueries makes rays and areas, of which a few are empty or not valid.
func (q queryScene) manyQueries(count int) (rays []physics.Ray, areas []physics.Area) {
	for range count {
		from, filter := q.point(16), physics.Filter{Ignore: uint64(q.IntN(3))}
		to := from.Add(q.point(1).Add(v(0.8, 0.8)))
		if q.IntN(50) == 0 {
			to.X = math.NaN()
		}
		rays = append(rays, physics.Ray{From: from, To: to, Filter: filter})
		areas = append(areas, physics.Area{Box: geom.AABB{Min: from, Max: to}, Filter: filter})
	}
	return rays, areas
}

func TestBulkQueriesEqualSingleOnes(t *testing.T) {
	for _, workers := range []int{1, 3} {
		q := largeScene(t, 3, workers)
		var hits []physics.CastHit
		var found physics.Overlaps
		for _, count := range []int{1000, 0, 1, 5, 128, 129, 700} {
			q.steps(1)
			q.change()
			rays, areas := q.manyQueries(count)
			if hits = q.CastRays(rays, hits); len(hits) != count {
				t.Fatalf("%d rays give %d hits", count, len(hits))
			}
			q.OverlappingEach(areas, &found)
			for i, ray := range rays {
				want, met := q.CastRay(ray.From, ray.To, ray.Filter)
				if !met {
					want = physics.CastHit{Fraction: 1}
				}
				if hits[i] != want {
					t.Fatalf("on %d workers ray %d of %d gives %+v, want %+v", workers, i, count, hits[i], want)
				}
				if want := slices.Collect(q.Overlapping(areas[i].Box, areas[i].Filter)); !slices.Equal(found.Of(i), want) {
					t.Fatalf("on %d workers area %d of %d holds %v, want %v", workers, i, count, found.Of(i), want)
				}
			}
		}
	}
}

func TestBulkQueriesDoNotAllocate(t *testing.T) {
	for _, workers := range []int{1, 3} {
		q := queryScene{fixture: newWorld(t, physics.Config{Workers: workers}), Rand: rand.New(rand.NewPCG(1, 2))}
		q.discField(20)
		rays, areas := q.manyQueries(600)
		var hits []physics.CastHit
		var found physics.Overlaps
		frame := func() {
			_ = q.Step(dt)
			hits = q.CastRays(rays, hits)
			q.OverlappingEach(areas, &found)
		}
		frame()
		q.near("allocations", pooltest.AllocsPerRun(10, frame), 0, 0)
	}
}
