package physics_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/jostle/jostle/physics"
)

// growth times the steps of a scene at a size and at ten times that, on one worker. Both the time and the heap should
// grow about tenfold. The slowest step includes the first ones, which the mean leaves out.
func growth(b *testing.B, size int, build func(f fixture, size int)) {
	for _, size := range []int{size, 10 * size} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			empty := liveHeap()
			f := newWorld(b, physics.Config{})
			build(f, size)
			var slowest time.Duration
			step := func() {
				start := time.Now()
				f.steps(1)
				slowest = max(slowest, time.Since(start))
			}
			for range 4 {
				step()
			}
			for b.Loop() {
				step()
			}
			b.ReportMetric(1000*b.Elapsed().Seconds()/float64(b.N), "ms/step")
			b.ReportMetric(1000*slowest.Seconds(), "slowest-ms")
			b.ReportMetric((liveHeap()-empty)/1e6, "heap-MB")
			b.ReportMetric(float64(len(f.AppendSnapshot(nil)))/1e3, "snapshot-kB")
		})
	}
}

func sideOf(count int) int { return int(math.Ceil(math.Sqrt(float64(count)))) }

// Units are 2 m apart, and each has a sensor of radius 10.
func BenchmarkGrowthSensors(b *testing.B) {
	growth(b, 2000, func(f fixture, count int) {
		d, side, unit, sight := drawFor(1), sideOf(count), physics.Circle(0.4), physics.Circle(10).AsSensor()
		for i := range count {
			f.add(bodyDef{Position: v(float64(i%side), float64(i/side)).Scale(2), Velocity: d.direction(), NeverSleep: true}, unit, sight)
		}
	})
}

// Sparks leave one point, in a negative group.
func BenchmarkGrowthSparks(b *testing.B) {
	growth(b, 2000, func(f fixture, count int) {
		d, spark := drawFor(1), physics.Circle(0.05).WithFilter(physics.Filter{Group: -1})
		for range count {
			f.add(bodyDef{Velocity: d.direction().Scale(d.between(1, 10))}, spark)
		}
	})
}

// One body of many tiles is alone.
func BenchmarkGrowthTiledBody(b *testing.B) {
	for _, c := range []struct {
		name string
		def  bodyDef
	}{{"slow", bodyDef{Velocity: v(1, 0)}}, {"fast", bodyDef{Velocity: v(20, 0)}}, {"turning", bodyDef{Spin: 0.5}}} {
		b.Run(c.name, func(b *testing.B) {
			growth(b, 3025, func(f fixture, count int) {
				side, tiles := sideOf(count), make([]physics.ShapeDef, count)
				for i := range tiles {
					tiles[i] = physics.Box(0.5, 0.5).At(v(float64(i%side-side/2), float64(i/side-side/2)).Scale(0.5), 0)
				}
				f.add(c.def, tiles...)
			})
		})
	}
}

// There is a sink for every 30 bodies. They lie between the rows, so that no body is taken.
func BenchmarkGrowthSinks(b *testing.B) {
	growth(b, 30_000, func(f fixture, count int) {
		d, side := drawFor(1), sideOf(count)
		f.drifters(count, side, vec{})
		for range count / 30 {
			x, y := d.between(0, float64(side)), float64(d.IntN(side))
			f.sink(physics.SinkDef{Region: region(x, y+0.25, x+1, y+0.75)})
		}
	})
}

// A hundred bodies are left in a world that held many.
func BenchmarkGrowthOnceLarge(b *testing.B) {
	for _, name := range []string{"first", "scattered"} {
		b.Run(name, func(b *testing.B) {
			growth(b, 200_000, func(f fixture, count int) {
				bodies := f.drifters(count, sideOf(count), vec{})
				f.steps(1)
				f.thin(bodies, func(i int) bool { return name == "first" && i < 100 || name == "scattered" && (i+1)%(count/100) == 0 })
			})
		})
	}
}
