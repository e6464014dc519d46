package physics_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/pool/pooltest"
	"github.com/jostle/jostle/narrowphase"
	"github.com/jostle/jostle/physics"
)

// queryScene is a world of side 20 under random change.
type queryScene struct {
	fixture
	*rand.Rand
	period float64
}

func (q queryScene) point(reach float64) vec {
	return v((2*q.Float64()-1)*reach, (2*q.Float64()-1)*reach)
}

func (q queryScene) shape() physics.ShapeDef {
	s := specimens(0.3 + 2*q.Float64())[q.IntN(6)].shape
	if q.IntN(3) == 0 {
		s = s.At(q.point(0.7), q.Float64())
	}
	if q.IntN(8) == 0 {
		s = s.AsSensor()
	}
	return s.WithFilter(physics.Filter{Layers: 1 << q.IntN(2)})
}

func (q queryScene) spawn() {
	def := bodyDef{Kind: physics.Kind(q.IntN(3)), Position: q.point(10), Angle: 6 * q.Float64(), Asleep: q.IntN(4) == 0}
	if def.Kind != physics.Static && !def.Asleep {
		def.Velocity = q.point(20)
	}
	q.add(def, q.shape())
}

func (q queryScene) change() {
	bodies := slices.Collect(q.Bodies())
	b := bodies[q.IntN(len(bodies))]
	shapes := slices.Collect(q.Shapes(b))
	switch action := q.IntN(10); {
	case action == 0 && len(bodies) > 1:
		q.must(q.Remove(b))
	case action == 1:
		q.must(q.Teleport(b, q.point(10), q.Float64()))
	case action == 2:
		q.must(q.SetDisabled(b, q.IntN(2) == 0))
	case action == 3:
		q.must(q.SetKind(b, physics.Kind(q.IntN(3))))
	case action == 4 && len(shapes) < 3:
		_, err := q.AddShape(b, q.shape())
		q.must(err)
	case action == 5 && len(shapes) > 0:
		q.must(q.RemoveShape(shapes[0]))
	case action == 6:
		q.must(q.ApplyImpulse(b, q.point(1)))
	case action == 7:
		q.steps(1 + q.IntN(2))
	default:
		q.spawn()
	}
}

// everyImage is the brute force: it visits each enabled shape that is not on an ignored layer.
func (q queryScene) everyImage(ignore uint64, visit func(s physics.Shape, sensor bool, c *geom.Convex, pose geom.Pose)) {
	laps := 0
	if q.period != 0 {
		laps = 3
	}
	for b := range q.Bodies() {
		def, _ := q.BodyDef(b)
		for s := range q.Shapes(b) {
			c, _ := q.Geometry(s)
			info, _ := q.ShapeInfo(s)
			for x := -laps; x <= laps && !def.Disabled && info.Filter.Layers&ignore == 0; x++ {
				for y := -laps; y <= laps; y++ {
					pose := q.state(b).Pose()
					pose.Position = pose.Position.AddScaled(v(float64(x), float64(y)), q.period)
					visit(s, info.Sensor, &c, pose)
				}
			}
		}
	}
}

type rankedShape struct {
	rank  float64
	shape physics.Shape
}

func (q queryScene) compareWithBruteForce() {
	filter := physics.Filter{Ignore: uint64(q.IntN(3))}
	from, to, half, angle := q.point(14), q.point(35), v(4*q.Float64(), 4*q.Float64()), q.Float64()
	box, _ := geom.NewConvex([]vec{half.Neg(), v(half.X, -half.Y), half, v(-half.X, half.Y)}, 0)
	dot := geom.Convex{Points: []vec{{}}, Normals: []vec{{}}}
	level, turned := geom.Pose{Position: from, Rotation: geom.Rot{Cos: 1}}, geom.Pose{Position: from, Rotation: geom.Rotation(angle)}

	var atPoint, inArea, inShape, onRay, onCast, nearest []rankedShape
	q.everyImage(filter.Ignore, func(s physics.Shape, sensor bool, c *geom.Convex, pose geom.Pose) {
		note := func(list *[]rankedShape, rank float64, found bool) {
			if found {
				*list = append(*list, rankedShape{rank, s})
			}
		}
		distance := narrowphase.Distance(c, &dot, pose.Relative(level)).Distance
		note(&atPoint, 0, distance <= 0)
		note(&inArea, 0, distance < 6 && narrowphase.Distance(c, &box, pose.Relative(level)).Distance <= 0)
		note(&inShape, 0, distance < 6 && narrowphase.Distance(c, &box, pose.Relative(turned)).Distance <= 0)
		note(&nearest, distance, !sensor)
		hit, ok := castRayAt(c, pose, from, to)
		note(&onRay, hit.Fraction, ok && !sensor)
		hit, ok = narrowphase.CastShape(c, &box, pose.Relative(turned), pose.Rotation.Unapply(to.Sub(from)), 0)
		note(&onCast, hit.Fraction, ok && !sensor)
	})
	check := func(what string, got, want []rankedShape, most int) {
		slices.SortFunc(want, func(a, b rankedShape) int {
			return cmp.Or(cmp.Compare(a.rank, b.rank), a.shape.Index()-b.shape.Index())
		})
		if want = slices.Compact(want); !slices.Equal(got, want[:min(most, len(want))]) {
			q.t.Fatalf("%s finds %v, want the first %d of %v", what, got, most, want)
		}
	}
	unranked := func(shapes []physics.Shape) (list []rankedShape) {
		for _, s := range shapes {
			list = append(list, rankedShape{0, s})
		}
		return list
	}
	first := func(hit physics.CastHit, ok bool) []rankedShape {
		if !ok {
			return nil
		}
		return []rankedShape{{hit.Fraction, hit.Shape}}
	}
	const all = math.MaxInt32
	probe := physics.Box(2*half.X, 2*half.Y)
	check("ShapesAt", unranked(slices.Collect(q.ShapesAt(from, filter))), atPoint, all)
	check("Overlapping", unranked(slices.Collect(q.Overlapping(geom.AABB{Min: from.Sub(half), Max: from.Add(half)}, filter))), inArea, all)
	check("OverlappingShape", unranked(slices.Collect(q.OverlappingShape(probe, from, angle, filter))), inShape, all)
	check("CastRay", first(q.CastRay(from, to, filter)), onRay, 1)
	check("CastShape", first(q.CastShape(probe, from, to, angle, filter)), onCast, 1)
	near, ok := q.Closest(from, math.Inf(1), filter)
	check("Closest", first(physics.CastHit{Party: near.Party, Fraction: near.Distance}, ok), nearest, 1)
	var hits []rankedShape
	for hit := range q.CastRayAll(from, to, filter) {
		hits = append(hits, rankedShape{hit.Fraction, hit.Shape})
	}
	check("CastRayAll", hits, onRay, all)
}

func TestQueriesAgreeWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		q := queryScene{Rand: rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 1))}
		var config physics.Config
		if q.IntN(4) == 0 {
			config.Bounds, q.period = torus(v(-10, -10), v(10, 10)), 20
		}
		q.fixture = newWorld(t, config)
		for range 1 + q.IntN(50) {
			q.spawn()
		}
		saved := q.AppendSnapshot(nil)
		for range unlessShort(20, 2) {
			if q.change(); q.IntN(10) == 0 {
				q.must(q.Restore(saved))
			}
			q.compareWithBruteForce()
		}
	})
}

func TestQuerySeesBodyWrappedByItsNewCentre(t *testing.T) {
	f := newWorld(t, physics.Config{Bounds: torus(v(0, 0), v(20, 20))})
	b := f.at(19.9, 5, physics.Circle(0.5))
	for range 2 {
		if found := slices.Collect(f.ShapesAt(v(19.9, 5), physics.Filter{})); len(found) != 1 {
			t.Fatalf("found %v, want the one disc", found)
		}
		f.must(f.SetMass(b, geom.Mass{Mass: 1, Inertia: 1, Center: v(0.4, 0)}))
	}
}

func TestQueryLoopMayRemoveWhatItFinds(t *testing.T) {
	f := newWorld(t, physics.Config{})
	for i := range 200 {
		f.add(bodyDef{Kind: physics.Kind(i % 3), Position: v(float64(i), 0)}, physics.Circle(0.2), physics.Box(0.3, 0.3))
	}
	inf, removed := math.Inf(1), 0
	for s := range f.Overlapping(geom.AABB{Min: v(-inf, -inf), Max: v(inf, inf)}, physics.Filter{}) {
		info, _ := f.ShapeInfo(s)
		f.must(f.Remove(info.Body))
		removed++
	}
	f.near("bodies removed", float64(removed), 200, 0)
}

func TestQueriesMeetTheWallsOfBounds(t *testing.T) {
	f := newWorld(t, physics.Config{Bounds: physics.Walled(v(0, 0), v(10, 10))})
	ray, _ := f.CastRay(v(5, 5), v(25, 15), physics.Filter{})
	f.nearVec("the ray's end", ray.Point, v(10, 7.5), 1e-9)
	cast, _ := f.CastShape(physics.Box(2, 2), v(5, 5), v(5, -5), 0, physics.Filter{})
	f.near("the cast's fraction", cast.Fraction, 0.4, 1e-6)
	near, _ := f.Closest(v(2, 5), 3, physics.Filter{})
	f.nearVec("the closest point", near.Point, v(0, 5), 1e-9)
	line := slices.Collect(f.Overlapping(geom.AABB{Min: v(-1, 5), Max: v(11, 5)}, physics.Filter{}))
	f.near("walls on a level line", float64(len(line)), 2, 0)
	if _, ok := f.Closest(v(2, 5), 1.9, physics.Filter{}); ok {
		t.Error("Closest looked too far")
	}
}

func TestBadQueriesFindNothing(t *testing.T) {
	for _, bounds := range []physics.Bounds{{}, torus(v(-5, -5), v(5, 5))} {
		f := newWorld(t, physics.Config{Bounds: bounds})
		f.at(0, 0, physics.Circle(1))
		var none physics.Filter
		found := 0
		count := func(_ physics.CastHit, ok bool) {
			if ok {
				found++
			}
		}
		for _, x := range []float64{math.NaN(), math.Inf(1), -1e300} {
			bad := v(x, 0)
			found += len(slices.Collect(f.ShapesAt(bad, none))) + len(slices.Collect(f.CastRayAll(v(3, 0), bad, none)))
			found += len(slices.Collect(f.OverlappingShape(physics.Circle(1), vec{}, x, none)))
			count(f.CastRay(bad, vec{}, none))
			count(f.CastShape(physics.Circle(1), v(3, 0), bad, 0, none))
			_, ok := f.Closest(bad, 1, none)
			count(physics.CastHit{}, ok)
		}
		for _, def := range []physics.ShapeDef{{}, physics.Circle(-1), physics.Polygon()} {
			found += len(slices.Collect(f.OverlappingShape(def, vec{}, 0, none)))
			count(f.CastShape(def, v(3, 0), vec{}, 0, none))
		}
		count(f.CastRay(v(0, 3), v(1e15, 3), none)) // a clear lane, without end on the torus
		f.near("results", float64(found), 0, 0)
	}
}

// discField adds a square of drifting discs, a metre apart.
func (f fixture) discField(side int) {
	disc := physics.Circle(0.3)
	for i := range side * side {
		f.add(bodyDef{Position: v(float64(i%side), float64(i/side)), Velocity: v(0.1, 0)}, disc)
	}
}

func TestManyGoroutinesQueryBetweenSteps(t *testing.T) {
	const side = 70 // enough for the workers to share the build
	f := newWorld(t, physics.Config{Workers: 2})
	f.discField(side)
	for range 3 {
		f.steps(1)
		var group sync.WaitGroup
		for row := range 8 {
			group.Go(func() {
				hits := slices.Collect(f.CastRayAll(v(-1, float64(row)), v(side, float64(row)), physics.Filter{}))
				f.near("discs in a row", float64(len(hits)), side, 0)
			})
		}
		group.Wait()
	}
}

func TestQueriesDoNotAllocate(t *testing.T) {
	if info, ok := debug.ReadBuildInfo(); ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("the race detector makes a sync.Pool drop what it holds")
	}
	f := newWorld(t, physics.Config{})
	f.discField(20)
	probe, found := physics.Box(3, 3), 0
	var none physics.Filter
	f.near("allocations", pooltest.AllocsPerRun(20, func() {
		_ = f.Step(dt)
		for range f.ShapesAt(v(3, 3), none) {
			found++
		}
		for range f.Overlapping(geom.AABB{Max: v(15, 15)}, none) {
			found++
		}
		for range f.OverlappingShape(probe, v(5, 5), 1, none) {
			found++
		}
		for range f.CastRayAll(v(-1, 0), v(30, 30), none) {
			found++
		}
		f.CastRay(v(-1, 0), v(30, 30), none)
		f.CastShape(probe, v(-5, 0), v(30, 30), 1, none)
		f.Closest(v(-9, 4), 100, none)
	}), 0, 0)
}

func BenchmarkQueries(b *testing.B) {
	f := newWorld(b, physics.Config{Workers: 2})
	f.discField(316)
	f.steps(2)
	var none physics.Filter
	b.Run("first after a step", func(b *testing.B) {
		for b.Loop() {
			b.StopTimer()
			f.steps(1)
			b.StartTimer()
			f.CastRay(v(50.5, 50.5), v(90, 70), none)
		}
	})
	b.Run("ray", func(b *testing.B) {
		for b.Loop() {
			f.CastRay(v(50.5, 50.5), v(90, 70), none)
		}
	})
	b.Run("area", func(b *testing.B) {
		for b.Loop() {
			for s := range f.Overlapping(geom.AABB{Min: v(50, 50), Max: v(53, 53)}, none) {
				_ = s
			}
		}
	})
}

// castRayAt casts a ray at one shape. A circle needs no rotation, and is spared its rounding.
func castRayAt(c *geom.Convex, pose geom.Pose, from, to vec) (narrowphase.Hit, bool) {
	if len(c.Points) > 1 {
		return narrowphase.CastRay(c, pose.Unapply(from), pose.Unapply(to))
	}
	center, origin := pose.Apply(c.Points[0]), []vec{{}}
	hit, ok := narrowphase.CastRay(&geom.Convex{Points: origin, Normals: origin, Radius: c.Radius}, from.Sub(center), to.Sub(center))
	hit.Point, hit.Normal = pose.Unapply(hit.Point.Add(center)), pose.Rotation.Unapply(hit.Normal)
	return hit, ok
}
