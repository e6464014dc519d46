package bench

import (
	"bytes"
	"testing"

	"github.com/jostle/jostle/scene"
)

func TestEverySceneResumesToTheSameBits(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	// run returns the checkpoint and the status after some steps.
	run := func(s scene.Scene, bodies, steps int) (checkpoint []byte, status string) {
		sim, err := s.Start(scene.Options{Bodies: bodies, Seed: 2, Workers: 1})
		must(err)
		defer sim.Close()
		if sim.BeforeStep == nil {
			steps /= 20
		}
		for range steps {
			must(sim.Step())
		}
		checkpoint, err = sim.AppendCheckpoint(nil)
		must(err)
		if sim.Status != nil {
			status = sim.Status()
		}
		return checkpoint, status
	}
	for _, s := range Scenes() {
		const bodies, first, second = 120, 100, 40
		half, _ := run(s, bodies, first)
		resumed, err := scene.Resume("saved", half, Scenes()...)
		must(err)
		got, gotStatus := run(resumed, 0, second)
		if want, wantStatus := run(s, bodies, first+second); !bytes.Equal(got, want) || gotStatus != wantStatus {
			t.Errorf("%s: the resumed run differs; its status is %q, want %q", s.Name, gotStatus, wantStatus)
		}
	}
}
