package physics_test

import (
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/jostle/jostle/physics"
)

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the first only marks the contents of a sync.Pool for dropping
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// novelShape never repeats a size or a material, so that nothing can be shared.
func novelShape(random *rand.Rand) physics.ShapeDef {
	size := 0.2 + 0.5*random.Float64()
	shape := physics.Circle(size)
	switch random.IntN(4) {
	case 0:
		shape = regular(3+random.IntN(9), size)
	case 1:
		shape = physics.Capsule(v(-size, 0), v(size, 0), size/2)
	}
	if random.IntN(6) == 0 {
		shape = shape.AsSensor()
	}
	return shape.WithFriction(random.Float64()).WithDensity(1 + random.Float64()).WithHitEvents()
}

// A leak of one byte in a step would fail.
func TestMemoryIsFlatWhileBodiesComeAndGo(t *testing.T) {
	const warmUp = 20_000 // by when the lists have met their greatest lengths
	steps := warmUp + unlessShort(80_000, 4000)
	f, random := newWorld(t, physics.Config{}), rand.New(rand.NewPCG(1, 2))
	var bodies [16]physics.Body
	var seen struct{ began, sensed, slept, woke, joints int }
	var settled float64
	for step := range steps {
		i, at := random.IntN(len(bodies)), v(0.1*float64(step)+6*random.Float64(), 6*random.Float64())
		if f.Alive(bodies[i]) {
			f.must(f.Remove(bodies[i]))
		}
		def := bodyDef{Position: at, Angle: random.Float64(), Asleep: random.IntN(3) == 0, Bullet: random.IntN(8) == 0}
		switch random.IntN(8) {
		case 0:
			def.Kind = physics.Static
		case 1:
			def.Lifetime, def.Mass = 1, 1+random.Float64()
		case 2:
			def.Asleep, def.Velocity = false, v(0, 5*random.NormFloat64())
		}
		bodies[i] = f.add(def, novelShape(random), novelShape(random).At(v(0.3, 0), 0))
		if other := bodies[random.IntN(len(bodies))]; step%5 == 0 && f.Alive(other) && other != bodies[i] && def.Kind == physics.Dynamic {
			joints := everyJoint(other, bodies[i], at)
			f.join(joints[random.IntN(len(joints))])
			seen.joints++
		}
		f.must(f.Step(0.1)) // long, so that bodies live to fall asleep
		events := f.Events()
		seen.began, seen.sensed = seen.began+len(events.Began), seen.sensed+len(events.SensorBegan)
		seen.slept, seen.woke = seen.slept+len(events.Slept), seen.woke+len(events.Woke)
		if step%8 == 0 {
			f.CastRay(at, at.Add(v(5, 1)), physics.Filter{})
			f.ContactForce(bodies[i])
		}
		if step == warmUp {
			settled = liveHeap()
		}
	}
	if min(seen.began, seen.sensed, seen.slept, seen.woke, seen.joints) < steps/50 {
		t.Errorf("too little happened: %+v", seen)
	}
	grown := liveHeap() - settled
	t.Logf("the heap grew by %.0f bytes", grown)
	f.atMost("the growth of the heap", grown, 64<<10)
	f.atMost("the size of a snapshot", float64(len(f.AppendSnapshot(nil))), 32<<10)
}
