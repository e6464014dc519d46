package bench

import (
	"fmt"
	"testing"

	"github.com/jostle/jostle/scene"
)

// Queries that found nothing would be timed as fast.
func TestArenaQueriesFindThings(t *testing.T) {
	const units, steps = 2000, 20
	play := func(name string) (hitsPerStep, shapesPerStep float64) {
		e := started(t, startJostle, name, scene.Options{Bodies: units, Seed: 1})
		advance(t, e, steps)
		var touches, hits, shapes float64
		status := e.(jostleEngine).sim.Status()
		if _, err := fmt.Sscanf(status, "%g touches, %g ray hits, %g shapes in areas", &touches, &hits, &shapes); err != nil || touches == 0 {
			t.Fatalf("%s: the status is %q, with error %v", name, status, err)
		}
		return hits / steps, shapes / steps
	}
	// A ray of 30 m passes four units or walls on average, so that few rays miss them all.
	hits, _ := play("rays")
	wantNear(t, "the share of rays that hit", hits/(units/2), 0.95, 0.049)
	// An area of 10 x 10 m meets about 13 units and a wall, and fewer at the edge of the map.
	_, shapes := play("areas")
	wantNear(t, "the shapes in an area", shapes/(units/4), 13, 3)
}

func TestBulletsComeAndGo(t *testing.T) {
	e := started(t, startJostle, "arena200", scene.Options{Seed: 1})
	advance(t, e, 3*arenaBulletLife+1)
	world, bullets := e.(jostleEngine).sim.World, 0
	for body := range world.Bodies() {
		if def, _ := world.BodyDef(body); def.Bullet {
			bullets++
		}
	}
	wantNear(t, "the number of bullets", float64(bullets), 4*arenaBulletLife, 0)
}
