package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/jostle/jostle/physics"
)

func (f fixture) hitsOver(seconds float64) (hits []physics.Hit) {
	for range int(seconds / dt) {
		f.steps(1)
		hits = append(hits, f.Events().Hits...)
	}
	return hits
}

func TestADropIsOneHit(t *testing.T) {
	for _, s := range specimens(1) {
		t.Run(s.name, func(t *testing.T) {
			for height := 1.0; height < 3; height += 0.07 {
				f := newWorld(t, earth())
				f.floor()
				f.at(3, s.half+height, s.shape.WithHitEvents())
				hits := f.hitsOver(1.2)
				f.wantCount(fmt.Sprint("hits from ", height), len(hits), 1)
				f.nearVec("the point", hits[0].Point, v(3, 0), 0.01)
				f.nearVec("the normal", hits[0].Normal, v(0, 1), 1e-6)
				f.near("the speed", hits[0].Speed, math.Sqrt(2*gravity*height), 0.03)
			}
		})
	}
}

func TestEachBounceIsOneHit(t *testing.T) {
	for height := 1.8; height < 2.2; height += 0.03 {
		f := newWorld(t, earth())
		f.floor()
		f.at(0, 0.5+height, physics.Circle(0.5).WithRestitution(0.6).WithHitEvents())
		hits := f.hitsOver(4)
		f.wantCount(fmt.Sprint("hits above 1 m/s from ", height), len(hits), 4)
		for i, hit := range hits {
			f.near("the speed", hit.Speed, math.Sqrt(2*gravity*height)*math.Pow(0.6, float64(i)), 1.5*gravity*dt)
		}
	}
}

// The discs' paths are 0.6 apart, so they meet along (0.8, 0.6).
func TestAGlancingHit(t *testing.T) {
	disc := physics.Circle(0.5).WithFriction(0)
	for _, target := range []bodyDef{{}, {Asleep: true}, {Kind: physics.Static}, {Kind: physics.Kinematic, NeverSleep: true}} {
		for x := -2.0; x < -1.8; x += 0.017 {
			f := newWorld(t, physics.Config{})
			f.add(bodyDef{Position: v(x, -0.6), Velocity: v(10, 0)}, disc)
			f.add(target, disc.WithHitEvents())
			hits := f.hitsOver(0.5)
			f.wantCount(fmt.Sprint("hits on a ", target.Kind, " disc from ", x), len(hits), 1)
			f.nearVec("the point", hits[0].Point, v(-0.4, -0.3), 0.02)
			f.nearVec("the normal", hits[0].Normal, v(0.8, 0.6), 0.03)
			f.near("the speed", hits[0].Speed, 8, 0.2)
		}
	}
}

func TestWhatIsNoHit(t *testing.T) {
	disc := physics.Circle(0.5)
	for name, c := range map[string]struct {
		shape    physics.ShapeDef
		y, speed float64
	}{"not asked for": {disc, 0, 5}, "slow": {disc.WithHitEvents(), 0, 0.9}, "a near miss": {disc.WithHitEvents(), 1.01, 10}} {
		f := newWorld(t, physics.Config{})
		f.at(0, 0, disc)
		f.add(bodyDef{Position: v(-1.5, c.y), Velocity: v(c.speed, 0)}, c.shape)
		f.wantCount(name, len(f.hitsOver(1)), 0)
	}
}
