package physics_test

import (
	"maps"
	"math"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/narrowphase"
	"github.com/jostle/jostle/physics"
)

// jumble is a scene of shapes that lie over each other. They are numbered from 1 in their user data.
type jumble struct {
	bodies []jumbledBody
	shapes int
	period float64 // of both axes, or 0
}

type jumbledBody struct {
	def    bodyDef
	shapes []physics.ShapeDef
}

func (j *jumble) add(def bodyDef, shapes ...physics.ShapeDef) {
	for i := range shapes {
		j.shapes++
		shapes[i] = shapes[i].WithUserData(uint64(j.shapes))
	}
	j.bodies = append(j.bodies, jumbledBody{def, shapes})
}

func (d draw) within(radius float64) vec { return d.direction().Scale(radius * math.Sqrt(d.Float64())) }

func (d draw) filter() physics.Filter {
	layer := uint64(1) << d.IntN(3)
	return []physics.Filter{
		{}, {Group: -1 - d.Int32N(2)}, {Layers: layer, Ignore: layer}, {Layers: layer, Ignore: ^layer}, {Group: 1, Ignore: ^uint64(0)},
	}[d.IntN(5)]
}

// drawJumble lays a few groups over each other.
func drawJumble(d draw) *jumble {
	j := &jumble{period: 100 * float64(d.IntN(3)/2)} // its sides cross at the origin
	for range 2 + d.IntN(5) {
		at, size, count, filter := d.within(3), d.spread(0.2, 2), int(d.spread(10, 3*record.HeapDepth)), d.filter()
		def, spread := bodyDef{Velocity: d.within(100 * d.Float64())}, size*d.spread(0.01, 5)
		shape := specimens(size)[d.IntN(5)].shape
		switch d.IntN(9) {
		case 0:
			def = bodyDef{Kind: physics.Static}
		case 1:
			def.Kind = physics.Kinematic
		case 2:
			def, shape = bodyDef{Kind: physics.Kind(d.IntN(3))}, physics.Circle(size*d.spread(0.5, 4)).AsSensor()
		case 3: // one body
			parts := make([]physics.ShapeDef, count)
			for i := range parts {
				parts[i] = shape.At(d.within(spread), 0).WithFilter(filter)
			}
			def.Position = at
			j.add(def, parts...)
			continue
		case 4: // long planks side by side, whose bounding boxes all overlap
			for i := range count {
				def.Position, def.Angle = at.Add(v(0, 0.07*float64(i))), math.Pi/4
				j.add(def, physics.Box(10, 0.05).WithFilter(filter))
			}
			continue
		case 5:
			count, shape = 1, physics.Box(12, 3)
		case 6:
			def = bodyDef{Asleep: true}
		}
		for range count {
			def.Position, def.Angle = at.Add(d.within(spread)), d.between(0, 7)
			j.add(def, shape.WithFilter(filter))
		}
	}
	d.Shuffle(len(j.bodies), func(a, b int) { j.bodies[a], j.bodies[b] = j.bodies[b], j.bodies[a] })
	return j
}

// build adds the jumble, with a row of far bodies before each of its own.
func (j *jumble) build(t *testing.T, config physics.Config, farEach int) fixture {
	if j.period > 0 {
		config.Bounds = torus(vec{}, v(j.period, j.period))
	}
	f := newWorld(t, config)
	for i, b := range j.bodies {
		for k := range farEach {
			f.at(35+0.06*float64(i), 35+0.06*float64(k), physics.Circle(0.02))
		}
		f.add(b.def, b.shapes...)
	}
	return f
}

// numberPair is two shapes of a jumble, the lower first.
type numberPair [2]uint64

func pairOf(a, b uint64) numberPair { return numberPair{min(a, b), max(a, b)} }

// met returns the pairs that are found or sensed in a step too short for anything to move.
func (f fixture) met() map[numberPair]bool {
	f.must(f.Step(1e-9))
	all := map[numberPair]bool{}
	physics.EachPair(f.World, func(a, b uint64) { all[pairOf(a, b)] = true })
	for _, touch := range f.Events().SensorBegan {
		all[pairOf(touch.A.ShapeUserData, touch.B.ShapeUserData)] = true
	}
	return all
}

// placedShape is what brute force needs of a shape.
type placedShape struct {
	physics.ShapeInfo
	kind   physics.Kind
	asleep bool
	convex geom.Convex
	pose   geom.Pose
	center vec
}

func (f fixture) placedShapes(period float64) (all []placedShape) {
	for b := range f.Bodies() {
		for s := range f.Shapes(b) {
			p := placedShape{pose: f.state(b).Pose(), asleep: f.Asleep(b)}
			p.ShapeInfo, _ = f.ShapeInfo(s)
			p.kind, _ = f.Kind(b)
			p.convex, _ = f.Geometry(s)
			if at := &p.pose.Position; period > 0 {
				*at = v(math.Remainder(at.X, period), math.Remainder(at.Y, period))
			}
			p.center = p.convex.Bounds(p.pose).Center()
			all = append(all, p)
		}
	}
	return all
}

func (p *placedShape) isAwake() bool { return p.kind != physics.Static && !p.asleep }

func (p *placedShape) canMeet(q *placedShape) bool {
	a, b := p.Filter, q.Filter
	passes := max(a.Layers, 1)&^b.Ignore != 0 && max(b.Layers, 1)&^a.Ignore != 0
	if a.Group != 0 && a.Group == b.Group {
		passes = a.Group > 0
	}
	if p.Sensor || q.Sensor {
		return passes && p.Body != q.Body && p.Sensor != q.Sensor && (p.kind != physics.Static || q.kind != physics.Static)
	}
	return passes && p.Body != q.Body && (p.kind == physics.Dynamic || q.kind == physics.Dynamic)
}

// Only a pair of two shapes whose centres are each under many that they can meet may go unreported.
func TestNoPairIsLostOutsideAHeap(t *testing.T) {
	eachSeed(t, 60, func(t *testing.T, seed uint64) {
		d := drawFor(seed)
		j := drawJumble(d)
		f := j.build(t, physics.Config{Workers: 1 + d.IntN(3), CellSize: float64(d.IntN(2)) * d.spread(0.1, 10)}, 0)
		met := f.met()
		shapes := f.placedShapes(j.period)
		var overlapping [][2]int
		covers := make([]int, len(shapes))
		for a := range shapes {
			for b := range shapes {
				p, q := &shapes[a], &shapes[b]
				if !p.canMeet(q) {
					if met[pairOf(p.UserData, q.UserData)] {
						t.Fatalf("%+v met %+v", p.ShapeInfo, q.ShapeInfo)
					}
					continue
				}
				gap := narrowphase.Distance(&p.convex, &q.convex, p.pose.Relative(q.pose)).Distance
				if gap < -1e-3 && a < b && (p.isAwake() || q.isAwake() || p.Sensor || q.Sensor) {
					overlapping = append(overlapping, [2]int{a, b})
				}
				if gap < 0.02 && q.convex.Bounds(q.pose).Grow(0.05).Overlaps(geom.AABB{Min: p.center, Max: p.center}) {
					covers[a]++
				}
			}
		}
		for _, pair := range overlapping {
			p, q := &shapes[pair[0]], &shapes[pair[1]]
			if depth := min(covers[pair[0]], covers[pair[1]]); !met[pairOf(p.UserData, q.UserData)] && (depth < record.HeapDepth || f.Stats().CutSearches == 0) {
				t.Fatalf("lost %+v and %+v, one of them %d deep; %+v", p.ShapeInfo, q.ShapeInfo, depth, f.Stats())
			}
		}
	})
}

func TestWhatAHeapLosesDependsOnNothingElse(t *testing.T) {
	eachSeed(t, 30, func(t *testing.T, seed uint64) {
		d := drawFor(seed)
		j := drawJumble(d)
		alone := j.build(t, physics.Config{}, 0)
		among := j.build(t, physics.Config{Workers: 3, CellSize: d.spread(0.1, 10), GenericKernels: true}, 1+d.IntN(20))
		if want, got := alone.met(), among.met(); !maps.Equal(got, want) {
			t.Errorf("%d pairs met among far bodies, and %d alone", len(got), len(want))
		}
		among.wantCount("cut searches", among.Stats().CutSearches, alone.Stats().CutSearches)
	})
}
