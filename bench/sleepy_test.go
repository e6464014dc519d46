package bench

import (
	"testing"

	"github.com/jostle/jostle/scene"
)

func TestSleepyWakesOnlyWhatIsKnocked(t *testing.T) {
	e := started(t, startJostle, "sleepy", scene.Options{Bodies: 1500, Seed: 1})
	world := e.(jostleEngine).sim.World
	advance(t, e, sleepyWarmup)
	wantNear(t, "bodies awake after the warm-up", float64(world.Stats().Awake), 0, 0)
	advance(t, e, 6)
	wantNear(t, "bodies awake after two knocks", float64(world.Stats().Awake), 10, 0)
}
