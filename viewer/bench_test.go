//go:build unix

package viewer

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/jostle/jostle/bench"
	"github.com/jostle/jostle/internal/bridge"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

// BenchmarkStreaming steps a world flat out, by turns with and without a client that takes every
// frame over loopback while the timeline records. It reports how much longer the steps took, and how much more processor time the
// whole process used, the client included.
func BenchmarkStreaming(b *testing.B) {
	for _, c := range []struct {
		name, scene     string
		bodies, workers int
	}{{"gas/1", "gas", 100_000, 1}, {"gas/all", "gas", 100_000, 0}, {"pile/all", "pile", 100_000, 0}, {"small pile/1", "pile", 5000, 1}} {
		b.Run(c.name, func(b *testing.B) {
			scenes := bench.Scenes()
			i := slices.IndexFunc(scenes, func(s scene.Scene) bool { return s.Name == c.scene })
			benchmarkStreaming(b, Choice{Scene: scenes[i], Options: scene.Options{Bodies: c.bodies, Seed: 1, Workers: c.workers}})
		})
	}
}

func benchmarkStreaming(b *testing.B, choice Choice) {
	const burst = 20 // steps
	p, viewer, err := newPlayer(Playlist{Choices: []Choice{choice}})
	must(b, err)
	defer p.exhibit.sim.Close()
	url := listen(b, viewer)
	viewer.patience = time.Hour
	go drain(connect(b, url))
	h := viewer.hub
	eventually(b, "the client has joined", h.wanted.Load)
	tab := h.clients[0]

	var wall, cpu [2]time.Duration // without, then with
	frames := 0
	run := func(streaming int) {
		began, used := time.Now(), processTime(b)
		for range burst {
			if streaming == 0 {
				must(b, p.exhibit.sim.Step())
				p.exhibit.steps++
				continue
			}
			h.nextStep, tab.credit = time.Time{}, 1
			p.turn()
			frames += 1 - tab.credit
		}
		wall[streaming] += time.Since(began)
		cpu[streaming] += processTime(b) - used
	}
	for range 15 { // until the timeline has taken its memory
		run(1)
	}
	wall, cpu, frames = [2]time.Duration{}, [2]time.Duration{}, 0
	for b.Loop() {
		for _, streaming := range [...]int{0, 1, 1, 0} { // This order cancels a drift in the cost of a step.
			run(streaming)
		}
	}
	steps := float64(2 * burst * b.N)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(1000*wall[0].Seconds()/steps, "ms/step")
	b.ReportMetric(float64(frames)/steps, "frames/step")
	b.ReportMetric(100*(wall[1].Seconds()/wall[0].Seconds()-1), "%slower")
	b.ReportMetric(100*(cpu[1].Seconds()/cpu[0].Seconds()-1), "%more-cpu")
}

// BenchmarkUnwatched measures what a viewer with no tab adds to a step. One world is stepped by turns with and
// without it. One body has the shortest step that there is, and so gives the largest share.
func BenchmarkUnwatched(b *testing.B) {
	for _, bodies := range []int{1, 30, 1000} {
		b.Run(fmt.Sprint(bodies, " bodies"), func(b *testing.B) {
			world, err := physics.NewWorld(physics.Config{Gravity: physics.V(0, -10), Bounds: physics.Walled(physics.V(0, 0), physics.V(50, 50)), DisableSleep: true, Workers: 1})
			must(b, err)
			for i := range bodies {
				_, err := world.Add(physics.BodyDef{Position: physics.V(float64(i%40)+1, float64(i/40)+0.5)}, physics.Box(0.9, 1))
				must(b, err)
			}
			viewer := New(world, Options{})
			defer viewer.Close()
			_, err = viewer.Listen(anyAddr)
			must(b, err)
			engine, burst := bridge.Of(world), 1+100/bodies
			observers := [...]bridge.Observer{nil, engine.Observer()}
			var ratios, plain []float64
			for b.Loop() {
				var spent [2]time.Duration
				for _, with := range [...]int{0, 1, 1, 0} {
					engine.SetObserver(observers[with])
					began := time.Now()
					for range burst {
						_ = world.Step(1.0 / 60) // The step is in range.
					}
					spent[with] += time.Since(began)
				}
				ratios, plain = append(ratios, float64(spent[1])/float64(spent[0])), append(plain, float64(spent[0])/float64(2*burst))
			}
			slices.Sort(ratios) // Medians, since the difference is far less than the machine's noise.
			slices.Sort(plain)
			b.ReportMetric(plain[len(plain)/2], "ns/op")
			b.ReportMetric(100*(ratios[len(ratios)/2]-1), "%slower")
		})
	}
}

func drain(b *tab) {
	buffer := make([]byte, 1<<18)
	for {
		_, message, err := b.conn.Reader(b.t.Context())
		for err == nil {
			_, err = message.Read(buffer)
		}
		if !errors.Is(err, io.EOF) {
			return
		}
	}
}

func processTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	must(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
