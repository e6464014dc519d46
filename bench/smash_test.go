package bench

import (
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/scene"
)

func TestSmashLayout(t *testing.T) {
	bodies := started(t, startJostle, "smash", scene.Options{}).snapshot().bodies
	wantNear(t, "the ram's mass", bodies[0].mass.Mass, 512, 1e-9)
	wantVec(t, "first box", bodies[1].Position, geom.V(30, -16))
	wantVec(t, "last box", bodies[9600].Position, geom.V(30+0.4*119, 0.4*39))
}

func TestSmashWakesTheWholeBlock(t *testing.T) {
	const boxes = 600
	e := started(t, startJostle, "smash", scene.Options{Bodies: boxes + 1})
	world := e.(jostleEngine).sim.World
	advance(t, e, 60)
	wantNear(t, "sleepers before the impact", float64(world.Stats().Asleep), boxes, 0)
	advance(t, e, 30)
	wantNear(t, "sleepers after it", float64(world.Stats().Asleep), 0, 0)
	momentum := 0.0
	for _, b := range e.snapshot().bodies {
		momentum += b.mass.Mass * b.Velocity.X
	}
	wantNear(t, "momentum", momentum, 512*40, 1e-3)
}
