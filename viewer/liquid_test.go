package viewer

import (
	"math"
	"strings"
	"testing"

	"github.com/jostle/jostle/scene"
)

// slab is 4 by 2 of weightless liquid, far from the origin.
func slab(t *testing.T) Choice {
	s, err := scene.Load("slab", strings.NewReader(`{"bodies": [], "fluids": [{"area": [[500000, 10], [500004, 12]], "spacing": 0.125}]}`))
	must(t, err)
	return Choice{Scene: s}
}

func TestParticlesAreSentFromTheMiddleOfAViewThatHoldsThem(t *testing.T) {
	_, url := serve(t, Playlist{Choices: []Choice{slab(t)}})
	tab := connect(t, url)
	f := tab.next()
	if len(f.particles) != 512 || f.Particles != 512 || f.Spacing != 0.125 || tab.about.Size != [2]float64{4, 2} {
		t.Fatalf("%d particles under %+v, in a view of %v", len(f.particles), f.header, tab.about.Size)
	}
	if stages := tab.about.Stages; stages[len(stages)-1] != "fluid" {
		t.Errorf("the stages are %v", stages)
	}
	for _, p := range f.particles {
		if !(math.Abs(float64(p[0])) < 2 && math.Abs(float64(p[1])) < 1) {
			t.Fatalf("a particle is at %v", p)
		}
	}
}
