package fluid_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"math"
	"runtime"
	"testing"

	"github.com/jostle/jostle/fluid"
	"github.com/jostle/jostle/internal/pool/pooltest"
	"github.com/jostle/jostle/physics"
)

// mill has some of everything that a snapshot holds.
func mill(t testing.TB, config physics.Config, width float64) fixture {
	config.Gravity = v(0, -gravity)
	f := pool(t, config, width, 0.4)
	oil, err := f.AddLiquid(fluid.LiquidDef{Name: "oil", Density: 0.8, Viscosity: 0.01, SurfaceTension: 0.005})
	f.must(err)
	f.must(second(f.AddEmitter(fluid.EmitterDef{Liquid: oil, Position: v(0.3, 0.9), Velocity: v(0.5, -2), Width: 0.1})))
	f.must(second(f.AddSink(box(0, 0, 0.1, 0.1))))
	f.add(physics.BodyDef{Position: v(0.5, 0.6)}, physics.Box(0.3, 0.1).WithDensity(0.5))
	return f
}

func TestTheSameBitsForAnyWorkersKernelsAndRestores(t *testing.T) {
	f, other := mill(t, physics.Config{Workers: 1}, 5), mill(t, physics.Config{Workers: 3, GenericKernels: true}, 5)
	copied := newFluid(t, physics.Config{Workers: 2}, 1)
	for round := range 6 {
		copied.must(copied.Restore(f.AppendSnapshot(nil)))
		for _, each := range []fixture{f, other, copied} {
			each.run(0.1)
		}
		if want := f.AppendSnapshot(nil); !bytes.Equal(other.AppendSnapshot(nil), want) || !bytes.Equal(copied.AppendSnapshot(nil), want) {
			t.Fatalf("they differ in round %d", round)
		}
	}
}

// Each number of a snapshot is given wild values. It must be refused, or give a fluid that steps and stays finite.
func TestAForgedSnapshotIsRefusedOrWorks(t *testing.T) {
	f := mill(t, physics.Config{Workers: 1}, 0.6)
	f.RemoveIn(box(0.15, 0, 0.45, 1))
	f.RemoveIn(box(0, 0.1, 1, 0.3))
	f.run(0.05)
	good, refused, accepted := f.AppendSnapshot(nil), 0, 0
	for at := 20; at < bytes.Index(good, []byte("WRLD"))-8; at += 1 + 36*min(1, max(0, min(at-200, bytes.Index(good, []byte("OUTL"))-at))) {
		for _, bits := range []uint64{math.Float64bits(-1e24), math.Float64bits(1e11)} {
			forged := bytes.Clone(good)
			binary.LittleEndian.PutUint64(forged[at:], bits)
			binary.LittleEndian.PutUint32(forged[len(forged)-4:], crc32.Checksum(forged[:len(forged)-4], crc32.MakeTable(crc32.Castagnoli)))
			if err := f.Restore(forged); errors.Is(err, physics.ErrDamagedSnapshot) {
				refused++
				continue
			}
			f.must(f.Step(1e-3))
			f.must(f.Restore(f.AppendSnapshot(nil)))
			accepted++
		}
	}
	if f.must(f.Restore(good)); refused == 0 || accepted == 0 {
		t.Errorf("%d were refused and %d accepted", refused, accepted)
	}
}

func TestASteadyStepAllocatesNothing(t *testing.T) {
	f := pool(t, physics.Config{Gravity: v(0, -gravity), DisableSleep: true, Workers: 2}, 4, 0.5)
	f.add(physics.BodyDef{Position: v(2, 0.5)}, physics.Box(0.5, 0.2).WithDensity(0.5))
	f.run(3)
	saved := make([]byte, 0, 1<<20)
	if allocations := pooltest.AllocsPerRun(1, func() {
		f.run(0.5)
		saved = f.AppendSnapshot(saved[:0])
	}); allocations != 0 {
		t.Errorf("there are %v allocations in 30 steps", allocations)
	}
}

// BenchmarkTank times water 2 m deep at rest, at 5,000 particles and at ten times that, and weighs it.
func BenchmarkTank(b *testing.B) {
	for name, width := range map[string]float64{"5000": 1, "50000": 10} {
		b.Run(name, func(b *testing.B) {
			heap := func() float64 {
				var stats runtime.MemStats
				runtime.GC()
				runtime.ReadMemStats(&stats)
				return float64(stats.HeapAlloc)
			}
			f := newFluid(b, physics.Config{Gravity: v(0, -9.81), DisableSleep: true}, 0.02)
			f.add(physics.BodyDef{Kind: physics.Static}, physics.Chain(v(0, 9), v(0, 0), v(width, 0), v(width, 9))...)
			f.run(dt)
			before := heap()
			f.fill(box(0, 0, width, 2))
			f.run(2)
			for b.Loop() {
				f.run(dt)
			}
			b.ReportMetric((heap()-before)/float64(f.Len()), "B/particle")
		})
	}
}
