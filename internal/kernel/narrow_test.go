package kernel_test

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/kernel"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/narrowphase"
)

const (
	narrowPairs = 3*record.Width - 1 // so that the last batch has a repeated lane
	tolerance   = 0.0005
)

// narrowScene is pairs of random shapes: contact i is between colliders 2i and 2i+1.
type narrowScene struct {
	env    *record.Env
	shapes []geom.Convex
	lanes  []record.Lanes
}

// randomShape is a circle, a capsule, a box or a polygon. Every batch then mixes sizes of core.
func randomShape(t testing.TB, random *rand.Rand) geom.Convex {
	t.Helper()
	corners, radius := 1+random.IntN(record.MaxCorners), 0.3*random.Float64()*float64(random.IntN(2))
	points := make([]geom.Vec, corners)
	for i := range points {
		points[i] = geom.Rotation(2 * math.Pi * (float64(i) + 0.8*random.Float64()) / float64(corners)).Apply(geom.V(0.7, 0))
	}
	if corners == 4 && random.IntN(2) == 0 {
		points = []geom.Vec{{X: -0.5, Y: -0.5}, {X: 0.5, Y: -0.5}, {X: 0.5, Y: 0.5}, {X: -0.5, Y: 0.5}}
	}
	if corners == 1 {
		radius += 0.2
	}
	shape, err := geom.NewConvex(points, radius)
	if err != nil {
		t.Fatal(err)
	}
	return shape
}

// newNarrowScene puts half of the shapes square on a lattice, where faces and corners tie.
func newNarrowScene(t testing.TB, seed uint64) *narrowScene {
	t.Helper()
	random := rand.New(rand.NewPCG(seed, 3))
	env := &record.Env{
		LocalManifolds: make([]record.LocalManifold, narrowPairs), Manifolds: make([]record.Manifold, narrowPairs),
		ManifoldImpulses: make([]record.ManifoldImpulse, narrowPairs),
		Params:           record.Params{Horizon: 1.3},
	}
	s := &narrowScene{env: env, lanes: make([]record.Lanes, (narrowPairs+record.Width-1)/record.Width)}
	for range 2 * narrowPairs {
		shape := randomShape(t, random)
		f := record.Collider{
			X: float64(random.IntN(4)) / 2, Y: float64(random.IntN(4)) / 2, Cos: 1, Reach: 1, Scale: 1,
			Radius: shape.Radius, First: int32(len(env.Points)), Count: int32(len(shape.Points)),
		}
		if seed%2 == 0 {
			f.X, f.Y, f.LocalX, f.LocalY = 2*random.Float64(), 2*random.Float64(), 0.2*random.NormFloat64(), 0.2*random.NormFloat64()
			f.Sin, f.Cos = math.Sincos(7 * random.Float64())
			f.TravelX, f.TravelY = float32(0.2*random.NormFloat64()), float32(0.2*random.NormFloat64())
		}
		env.Colliders, s.shapes = append(env.Colliders, f), append(s.shapes, shape)
		env.Points, env.Normals = append(env.Points, shape.Points...), append(env.Normals, shape.Normals...)
	}
	for at := range len(s.lanes) * record.Width {
		i, batch, lane := min(at, narrowPairs-1), &s.lanes[at/record.Width], at%record.Width
		batch.A[lane], batch.B[lane], batch.Index[lane], batch.Count = record.Slot(2*i), record.Slot(2*i+1), int32(i), int32(i%record.Width+1)
	}
	return s
}

func (s *narrowScene) ask(pass kernel.Pass, advance float64) (verdicts []float64) {
	data := slices.Repeat([]float64{advance}, len(s.lanes)*record.Width)
	pass(s.env, s.lanes, data)
	return data[:narrowPairs]
}

func (s *narrowScene) pose(collider int) geom.Pose {
	f := &s.env.Colliders[collider]
	turn := geom.Rot{Cos: f.Cos, Sin: f.Sin}
	return geom.Pose{Position: geom.V(f.X, f.Y).Sub(turn.Apply(geom.V(f.LocalX, f.LocalY))), Rotation: turn}
}

func (s *narrowScene) load() {
	for i := range s.env.ManifoldImpulses {
		s.env.ManifoldImpulses[i] = record.ManifoldImpulse{Normal1: 1, Normal2: 2, Tangent: 3}
	}
}

// support returns how far a shape reaches from its centre of mass along a direction.
func (s *narrowScene) support(collider int, direction geom.Vec) float64 {
	f, most := &s.env.Colliders[collider], math.Inf(-1)
	for _, p := range s.shapes[collider].Points {
		most = max(most, s.pose(collider).Apply(p).Sub(geom.V(f.X, f.Y)).Dot(direction))
	}
	return most + f.Radius
}

func TestCollideFindsTheTrueDistance(t *testing.T) {
	for seed := range uint64(3000) {
		s := newNarrowScene(t, seed)
		s.ask(kernel.Fastest().Collide, 0)
		for i, m := range s.env.Manifolds {
			a, b, normal := 2*i, 2*i+1, geom.V(m.NormalX, m.NormalY)
			want := narrowphase.Distance(&s.shapes[a], &s.shapes[b], s.pose(a).Relative(s.pose(b))).Distance
			// Deep in each other, the corner that is deepest may lie beyond the ends of the face.
			apart := want+s.shapes[a].Radius+s.shapes[b].Radius > 0
			between := geom.V(s.env.Colliders[b].X-s.env.Colliders[a].X, s.env.Colliders[b].Y-s.env.Colliders[a].Y)
			alongNormal := between.Dot(normal) - s.support(a, normal) - s.support(b, normal.Neg())
			switch {
			case !(math.Abs(normal.Len()-1) < 1e-12):
				t.Fatalf("seed %d, pair %d: the normal is %v", seed, i, normal)
			case apart && !(math.Abs(m.Gap()-want) <= 1.01*tolerance):
				t.Fatalf("seed %d, pair %d: the gap is %v, want %v", seed, i, m.Gap(), want)
			case !apart && !(math.Abs(alongNormal-want) <= 1.01*tolerance):
				t.Fatalf("seed %d, pair %d: they are %v apart along the normal, want %v", seed, i, alongNormal, want)
			case !(math.Abs(float64(m.ArmA1-m.ArmB1)-between.Cross(normal)) < 1e-5):
				t.Fatalf("seed %d, pair %d: the arms %v and %v do not meet at one point", seed, i, m.ArmA1, m.ArmB1)
			}
		}
	}
}

func TestCollideAgreesWithTheGeneralRoutine(t *testing.T) {
	for seed := uint64(0); seed < 3000; seed += 2 {
		s := newNarrowScene(t, seed)
		s.ask(kernel.Fastest().Collide, 0)
		for i, m := range s.env.Manifolds {
			frame, center := s.pose(2*i), geom.V(s.env.Colliders[2*i].X, s.env.Colliders[2*i].Y)
			want := narrowphase.Collide(&s.shapes[2*i], &s.shapes[2*i+1], frame.Relative(s.pose(2*i+1)), tolerance)
			normal := frame.Rotation.Apply(want.Normal)
			if int(s.env.LocalManifolds[i].Count) != want.Count || !(normal.Sub(geom.V(m.NormalX, m.NormalY)).Len() < 1e-6) {
				t.Fatalf("seed %d, pair %d: got %+v, want %+v", seed, i, m, want)
			}
			for k, p := range want.Points[:want.Count] {
				gap, arm := float64([]float32{m.Gap1, m.Gap2}[k]), float64([]float32{m.ArmA1, m.ArmA2}[k])
				if !(math.Abs(gap-p.Separation)+math.Abs(arm-frame.Apply(p.OnA).Sub(center).Cross(normal)) < 1e-5) {
					t.Fatalf("seed %d, pair %d, point %d: got %+v, want %+v", seed, i, k, m, want)
				}
			}
		}
	}
}

func TestAnUnmovedPairKeepsItsFaceAndItsImpulses(t *testing.T) {
	for seed := range uint64(200) {
		s, set := newNarrowScene(t, seed), kernel.Fastest()
		verdicts := s.ask(set.Collide, 0)
		first := slices.Clone(s.env.Manifolds)
		if again := s.ask(set.Reuse, 0); !slices.Equal(again, verdicts) || !slices.Equal(s.env.Manifolds, first) {
			t.Fatalf("seed %d: reusing the local manifolds changed the manifolds", seed)
		}
		s.load()
		s.ask(set.Collide, 0)
		for i, got := range s.env.ManifoldImpulses {
			if want := (record.ManifoldImpulse{Normal1: 1, Normal2: 2 * float32(s.env.LocalManifolds[i].Count-1), Tangent: 3}); got != want {
				t.Fatalf("seed %d, pair %d: the impulses are %+v, want %+v", seed, i, got, want)
			}
			s.env.Colliders[2*i].X += 0.02
		}
		if verdicts = s.ask(set.Reuse, 0); slices.Min(verdicts) != float64(record.Stale) {
			t.Fatalf("seed %d: after a move of 2 cm the verdicts are %v", seed, verdicts)
		}
	}
}

func TestNarrowKernelsMatchPortable(t *testing.T) {
	for seed := range uint64(1000) {
		var results [2][]uint64
		for side, set := range []*kernel.Set{kernel.Portable(), kernel.Fastest()} {
			s := newNarrowScene(t, seed)
			for round, pass := range []kernel.Pass{set.Collide, set.Reuse, set.Collide} {
				s.load()
				for _, verdict := range s.ask(pass, float64(round)/20) {
					results[side] = append(results[side], uint64(verdict))
				}
				results[side] = append(results[side], bitsOf(s.env)...)
			}
		}
		if !slices.Equal(results[0], results[1]) {
			t.Fatalf("seed %d: the kernel sets differ", seed)
		}
	}
}

// bitsOf lists all that the narrow kernels write.
func bitsOf(env *record.Env) (bits []uint64) {
	written := record.Env{LocalManifolds: env.LocalManifolds, Manifolds: env.Manifolds, ManifoldImpulses: env.ManifoldImpulses}
	eachFloat(reflect.ValueOf(written), "", func(_ string, x reflect.Value) { bits = append(bits, math.Float64bits(x.Float())) })
	for _, f := range env.LocalManifolds {
		bits = append(bits, uint64(f.Feature1), uint64(f.Feature2), uint64(f.Count), uint64(f.PlaneOnB))
	}
	return bits
}
