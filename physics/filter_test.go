package physics_test

import (
	"testing"

	"github.com/jostle/jostle/physics"
)

func TestLayersAndGroups(t *testing.T) {
	type filter = physics.Filter
	for _, c := range []struct {
		a, b filter
		meet bool
	}{
		{filter{}, filter{}, true},
		{filter{Layers: 2}, filter{Layers: 1 << 63}, true},
		{filter{Ignore: 1}, filter{}, false},
		{filter{Ignore: 1}, filter{Layers: 2}, true},
		{filter{Ignore: 2}, filter{Layers: 6}, true},
		{filter{Ignore: 6}, filter{Layers: 6}, false},
		{filter{Group: -1}, filter{Group: -1}, false},
		{filter{Group: -1}, filter{Group: -2}, true},
		{filter{Group: 1, Ignore: 1}, filter{Group: 1}, true},
		{filter{Group: 1, Ignore: 1}, filter{Group: 2}, false},
	} {
		for _, target := range []bodyDef{{NeverSleep: true}, {Asleep: true}, {Kind: physics.Static}, {Kind: physics.Kinematic}} {
			for i, s := range specimens(1)[:4] {
				filters := [2]filter{c.a, c.b}
				f := newWorld(t, physics.Config{})
				f.add(target, s.shape.WithFilter(filters[i/2]))
				b := f.add(bodyDef{Position: v(-2, 0), Velocity: v(5, 0)}, s.shape.WithFilter(filters[1-i/2]))
				f.run(0.4)
				if met := f.state(b).Velocity.X != 5; met != c.meet || !met && target.Asleep && f.Stats().Asleep == 0 {
					t.Errorf("%+v and %+v on a %s, target %+v: met is %v", c.a, c.b, s.name, target, met)
				}
			}
		}
	}
}
