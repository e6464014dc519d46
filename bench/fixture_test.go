package bench

import (
	"math"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/scene"
)

func named(t testing.TB, name string) scene.Scene {
	t.Helper()
	for _, s := range Scenes() {
		if s.Name == name {
			return s
		}
	}
	t.Fatalf("no scene %q", name)
	return scene.Scene{}
}

func started(t testing.TB, start func(scene.Scene, scene.Options) (engine, error), name string, opts scene.Options) engine {
	t.Helper()
	e, err := start(named(t, name), opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(e.close)
	return e
}

func advance(t testing.TB, e engine, steps int) {
	for range steps {
		if err := e.step(); err != nil {
			t.Fatal(err)
		}
	}
}

func benchmarkSteps(b *testing.B, e engine) {
	b.ReportAllocs()
	for b.Loop() {
		advance(b, e, 1)
	}
	b.ReportMetric(milliseconds(b.Elapsed())/float64(b.N), "ms/step")
}

func wantAtMost(t *testing.T, what string, got, limit float64) {
	t.Helper()
	if !(got <= limit) {
		t.Errorf("%s is %g, want at most %g", what, got, limit)
	}
}

func wantVec(t *testing.T, what string, got, want geom.Vec) {
	t.Helper()
	if !(got.Sub(want).Len() <= 1e-12) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func wantNear(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %g, want %g ± %g", what, got, want, tolerance)
	}
}
