package physics_test

import (
	"fmt"
	"image/color"
	"iter"
	"maps"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jostle/jostle/physics"
)

// The first two tests are for the race detector, so -short does not shorten them.

func TestManyWorldsStepAtOnce(t *testing.T) {
	const worlds, kinds, steps = 200, 20, 6
	build := func(i, workers int) fixture {
		count := i % kinds
		if count == 0 {
			count = 600 // several chunks, which its workers share
		}
		return playground(t, physics.Config{Workers: workers}, count)
	}
	play := func(f fixture) (hash uint64, touches int) {
		for range steps {
			if err := f.Step(dt); err != nil {
				t.Error(err)
			}
			touches += len(f.Events().Began)
		}
		return f.Hash(), touches
	}
	var hashes [kinds]uint64
	var touches [kinds]int
	for i := range kinds {
		hashes[i], touches[i] = play(build(i, 1))
	}

	awaitWorkers(t, 0)
	start := make(chan struct{})
	var group sync.WaitGroup
	for i := range worlds {
		f := build(i, 3)
		group.Go(func() {
			<-start
			if hash, began := play(f); hash != hashes[i%kinds] || began != touches[i%kinds] {
				t.Errorf("world %d went otherwise than it does alone", i)
			}
		})
	}
	close(start)
	group.Wait()
	awaitWorkers(t, 2*worlds/kinds) // the large worlds did start theirs
}

// inkCount is a canvas that counts what is drawn, in whatever order.
type inkCount map[[2]vec]int

func (s inkCount) Line(from, to vec, _ color.RGBA)             { s[[2]vec{from, to}]++ }
func (s inkCount) Circle(at vec, radius float64, _ color.RGBA) { s[[2]vec{at, v(radius, 0)}]++ }

// reading makes some calls that change nothing, and returns what they gave.
type reading func(w *physics.World) []any

func results(values ...any) []any { return values }

// forSome reads every few of many things, and all of the last ones, which in a playground are the special ones.
func forSome[T any](things iter.Seq[T], read func(T) []any) (all []any) {
	list := slices.Collect(things)
	for i, thing := range list {
		if i%97 == 0 || i >= len(list)-40 {
			all = append(all, read(thing)...)
		}
	}
	return all
}

func forSomeShapes(w *physics.World, read func(physics.Shape) []any) []any {
	return forSome(w.Bodies(), func(b physics.Body) []any { return forSome(w.Shapes(b), read) })
}

func everyReading() []reading {
	all, near, probe := physics.Filter{}, physics.Near{Count: 5}, physics.Box(2, 1)
	return []reading{
		func(w *physics.World) []any { return results(w.Events()) },
		func(w *physics.World) []any { return results(w.AppendSnapshot(nil), w.Hash()) },
		func(w *physics.World) []any {
			return forSome(w.Bodies(), func(b physics.Body) []any {
				return append(results(w.ContactForce(b)), slices.Collect(w.Contacts(b)))
			})
		},
		func(w *physics.World) []any {
			return forSomeShapes(w, func(s physics.Shape) []any {
				return results(results(w.ShapeContactForce(s)), results(w.ShapeInfo(s)), results(w.Geometry(s)), slices.Collect(w.SensorOverlaps(s)))
			})
		},
		func(w *physics.World) []any {
			return results(slices.Collect(w.ShapesAt(v(20, 2), all)), slices.Collect(w.Overlapping(region(-3, 0, 5, 9), all)),
				slices.Collect(w.OverlappingShape(probe, v(36, 1), 1, all)), results(w.Closest(v(40, 30), 50, all)))
		},
		func(w *physics.World) []any {
			return results(results(w.CastRay(v(40, 20), v(10, 9), all)), slices.Collect(w.CastRayAll(v(40, 1), v(90, 5), all)),
				results(w.CastShape(probe, v(36, 20), v(36, 0), 1, all)))
		},
		func(w *physics.World) []any {
			return append(forSome(w.Bodies(), func(b physics.Body) []any { return results(w.AppendNeighbors(nil, b, near)) }),
				w.AppendNeighborsAt(nil, v(59, 3), near), w.Offset(v(1, 1), v(59, 2)))
		},
		func(w *physics.World) []any {
			var list physics.NeighborList
			found := results(w.AllNeighbors(&list, all, near), list.Bodies)
			for i := 0; i < len(list.Bodies); i += 7 {
				found = append(found, list.Of(i))
			}
			return found
		},
		func(w *physics.World) []any {
			var batch physics.Batch
			w.ReadAll(&batch, physics.Positions|physics.Rotations|physics.Radii)
			some := physics.Batch{Bodies: batch.Bodies[:50]}
			return results(w.Read(&some, physics.Velocities|physics.UserData), &batch, &some)
		},
		func(w *physics.World) []any {
			canvas := inkCount{}
			w.Draw(canvas, physics.DrawOptions{View: region(25, 0, 60, 14), Bounds: true, Centers: true, Contacts: true, Joints: true})
			return results(canvas)
		},
		func(w *physics.World) []any {
			return forSome(w.Bodies(), func(b physics.Body) []any {
				return results(w.Alive(b), w.Asleep(b), results(w.State(b)), results(w.Kind(b)), results(w.UserData(b)),
					results(w.Mass(b)), results(w.BodyDef(b)), slices.Collect(w.JointsOf(b)))
			})
		},
		func(w *physics.World) []any {
			return results(w.Config(), w.Time(), w.Stats(), results(w.Walls()), len(maps.Collect(w.Timings())),
				forSome(w.Joints(), func(j physics.Joint) []any { return append(results(w.JointState(j)), results(w.JointDef(j))) }),
				forSome(w.Fields(), func(f physics.Field) []any { return results(w.FieldDef(f)) }),
				forSome(w.Emitters(), func(e physics.Emitter) []any { return results(w.EmitterInfo(e)) }),
				forSome(w.Sinks(), func(s physics.Sink) []any { return results(w.SinkInfo(s)) }))
		},
	}
}

// The shared world is read straight after each step, so the readers race to build whatever is built on demand.
func TestEightGoroutinesReadOneWorld(t *testing.T) {
	const readers, count = 8, 2200 // enough for queries to use the workers
	readings := everyReading()
	shared, twin := playground(t, physics.Config{Workers: 3}, count), playground(t, physics.Config{Workers: 3}, count)
	for round := range readings {
		shared.steps(1)
		twin.steps(1)
		var want [][]any
		for _, read := range readings {
			want = append(want, read(twin.World))
		}
		var group sync.WaitGroup
		start := make(chan struct{})
		for reader := range readers {
			group.Go(func() {
				<-start
				for _, turn := range []int{reader / 2, 4 + reader} { // two start with the same reading
					if i := (round + turn) % len(readings); !reflect.DeepEqual(readings[i](shared.World), want[i]) {
						t.Errorf("in round %d, reading %d differs from that of a lone goroutine", round, i)
					}
				}
			})
		}
		close(start)
		group.Wait()
	}
}

// runningWorkers counts the goroutines that worlds have started.
func runningWorkers() int {
	stacks := make([]byte, 1<<22)
	return strings.Count(string(stacks[:runtime.Stack(stacks, true)]), "pool.(*Pool).start.func")
}

// awaitWorkers is patient, since the runtime does not say when a goroutine has begun or ended, or a cleanup has run.
func awaitWorkers(t *testing.T, want int) {
	t.Helper()
	for tries := 0; runningWorkers() != want; tries++ {
		if tries == 10_000 {
			t.Fatalf("there are %d workers, want %d", runningWorkers(), want)
		}
		runtime.GC()
		time.Sleep(time.Millisecond)
	}
}

func TestNoGoroutineOutlivesAWorld(t *testing.T) {
	busyWorld := func() *physics.World {
		w, err := physics.NewWorld(physics.Config{Workers: 8})
		f := fixture{w, t}
		f.must(err)
		f.pyramid(0, 30, 1)
		f.steps(2)
		awaitWorkers(t, 7)
		return w
	}
	awaitWorkers(t, 0)
	closed := busyWorld()
	closed.Close()
	awaitWorkers(t, 0)
	if err := closed.Step(dt); err != nil || runningWorkers() != 0 {
		t.Errorf("a step after Close gave %v, and left %d workers", err, runningWorkers())
	}
	busyWorld() // and dropped
	awaitWorkers(t, 0)
	runtime.KeepAlive(closed)
}

// BenchmarkWorkers shows what too many workers cost. Compare each count with the default, 0, also with GOMAXPROCS=1.
func BenchmarkWorkers(b *testing.B) {
	for _, base := range []int{45, 200} {
		for _, workers := range []int{0, 8, 64} {
			b.Run(fmt.Sprintf("bodies=%d/workers=%d", base*(base+1)/2, workers), func(b *testing.B) {
				w, err := physics.NewWorld(physics.Config{Gravity: v(0, -gravity), DisableSleep: true, Workers: workers})
				f := fixture{w, b}
				f.must(err)
				defer w.Close()
				f.floor()
				f.pyramid(0, base, 1)
				f.steps(20)
				for b.Loop() {
					f.steps(1)
				}
			})
		}
	}
}
