//go:build unix

package viewer

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/jostle/jostle/bench"
	"github.com/jostle/jostle/scene"
)

// BenchmarkStreaming steps 100,000 bodies flat out, by turns with and without a client that takes every
// frame over loopback. It reports how much longer the steps took, and how much more processor time the
// whole process used, the client included.
func BenchmarkStreaming(b *testing.B) {
	for _, c := range []struct {
		name, scene string
		workers     int
	}{{"gas/1", "gas", 1}, {"gas/all", "gas", 0}, {"pile/all", "pile", 0}} {
		b.Run(c.name, func(b *testing.B) {
			scenes := bench.Scenes()
			i := slices.IndexFunc(scenes, func(s scene.Scene) bool { return s.Name == c.scene })
			benchmarkStreaming(b, Choice{scenes[i], scene.Options{Bodies: 100_000, Seed: 1, Workers: c.workers}})
		})
	}
}

func benchmarkStreaming(b *testing.B, choice Choice) {
	const burst = 10 // steps
	s, err := newRunner([]Choice{choice}, 0)
	must(b, err)
	defer s.session.sim.Close()
	viewer := &Server{config: Config{Choices: s.choices, idleTimeout: time.Hour}, runner: s}
	server := httptest.NewServer(http.HandlerFunc(viewer.serveStream))
	defer server.Close()
	defer close(s.done)
	go drain(connect(b, server.URL))
	s.handle(<-s.commands)

	var wall, cpu [2]time.Duration // without, then with
	frames := 0
	run := func(streaming int) {
		began, used := time.Now(), processTime(b)
		for range burst {
			s.nextStep, s.clients[0].credit = time.Time{}, streaming
			s.tick()
			frames += streaming - s.clients[0].credit
		}
		wall[streaming] += time.Since(began)
		cpu[streaming] += processTime(b) - used
	}
	for range 6 {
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
