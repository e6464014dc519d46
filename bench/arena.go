package bench

import (
	"fmt"
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

const (
	arenaWarmup     = 60
	arenaTurnEvery  = 60 // one unit in so many turns in each step
	arenaBulletLife = 20 // steps
)

// arenaLoad is how many shots, rays and queries of an area there are in each step, for so many units.
type arenaLoad struct{ units, shots, rays, areas int }

// scaledTo keeps the load for each unit. It rounds up, so that a small arena makes every kind of call.
func (l arenaLoad) scaledTo(units int) arenaLoad {
	scale := func(count int) int { return int((int64(count)*int64(units) + int64(l.units) - 1) / int64(l.units)) }
	return arenaLoad{units, scale(l.shots), scale(l.rays), scale(l.areas)}
}

// arena is a game server's map seen from above: units wander among walls and sensors, while bullets
// come and go. The bullets are not counted in opts.Bodies.
func arena(load arenaLoad) func(scene.Options) scene.Setup {
	return func(opts scene.Options) scene.Setup {
		return scene.Setup{Populate: func(sim *scene.Simulation) {
			m := &match{world: sim.World, random: splitMix(opts.Seed), load: load.scaledTo(opts.Bodies)}
			m.populate(sim)
			sim.BeforeStep, sim.Status = m.tick, m.status
			sim.Memory = scene.Memory{
				"random": &m.random, "places": &m.places, "units": &m.units, "bullets": &m.bullets,
				"touches": &m.touches, "ray hits": &m.rayHits, "in areas": &m.inAreas,
			}
		}}
	}
}

// match is the game logic of an arena.
type match struct {
	world  *physics.World
	random splitMix
	load   arenaLoad

	places  []physics.Vec  // where the units started; shots and queries start there too
	units   []physics.Body // in no order
	bullets []physics.Body // a ring
	bullet  physics.ShapeDef

	touches, rayHits, inAreas int // since the start
}

func (m *match) populate(sim *scene.Simulation) {
	const spacing, wallShare, unitsPerSensor = 3, 0.1, 100
	root := math.Sqrt(float64(m.load.units))
	side, columns := float64(spacing*root), int(math.Ceil(root))
	pitch := side / float64(columns)
	addRoom(sim, side, side)

	unit, wall, sensor := physics.Circle(0.5), physics.Box(1.2, 1.2), physics.Circle(4).AsSensor()
	for k := range m.load.units {
		at := physics.V(float64(k%columns)+0.5, float64(k/columns)+0.5).Scale(pitch)
		if m.random.uniform(0, 1) < wallShare {
			sim.Add("", physics.BodyDef{Kind: physics.Static, Position: at.AddScaled(physics.V(1.4, 1.4), pitch/spacing)}, wall)
		}
		m.places = append(m.places, at)
		m.units = append(m.units, sim.Add("", physics.BodyDef{Position: at, Velocity: m.anyVelocity(), FixedRotation: true}, unit))
	}
	for _, at := range sample(&m.random, m.places, m.load.units/unitsPerSensor) {
		sim.Add("", physics.BodyDef{Kind: physics.Static, Position: at}, sensor)
	}
	m.bullets, m.bullet = make([]physics.Body, arenaBulletLife*m.load.shots), physics.Circle(0.1)
}

func (m *match) anyVelocity() physics.Vec {
	return physics.V(m.random.uniform(-3, 3), m.random.uniform(-3, 3))
}

func (m *match) anyPlace() physics.Vec { return m.places[m.random.below(len(m.places))] }

// tick looks at what the last step left, and then makes the changes for the next.
func (m *match) tick(taken int) error {
	m.look()
	for _, unit := range sample(&m.random, m.units, len(m.units)/arenaTurnEvery) {
		if err := m.world.SetVelocity(unit, m.anyVelocity()); err != nil {
			return err
		}
	}
	return m.shoot(m.bullets[taken%arenaBulletLife*m.load.shots:][:m.load.shots])
}

func (m *match) look() {
	const rayLength, halfArea = 30, 5
	m.touches += touchesBegun(m.world)
	for range m.load.rays {
		from := m.anyPlace()
		if _, hit := m.world.CastRay(from, from.Add(polar(rayLength, m.random.angle())), physics.Filter{}); hit {
			m.rayHits++
		}
	}
	half := physics.V(halfArea, halfArea)
	for _, at := range sample(&m.random, m.places, m.load.areas) {
		for range m.world.Overlapping(geom.AABB{Min: at.Sub(half), Max: at.Add(half)}, physics.Filter{}) {
			m.inAreas++
		}
	}
}

// shoot replaces the oldest bullets with new ones.
func (m *match) shoot(oldest []physics.Body) (err error) {
	const speed = 40
	for i := 0; i < len(oldest) && err == nil; i++ {
		spent := oldest[i]
		def := physics.BodyDef{Position: m.anyPlace(), Velocity: polar(speed, m.random.angle()), Bullet: true}
		oldest[i], err = m.world.Add(def, m.bullet)
		if err == nil && spent != (physics.Body{}) {
			err = m.world.Remove(spent)
		}
	}
	return err
}

func (m *match) status() string {
	return fmt.Sprintf("%d touches, %d ray hits, %d shapes in areas", m.touches, m.rayHits, m.inAreas)
}

// touchesBegun reads the last step's events, and counts the contacts and the visits to sensors that began.
func touchesBegun(world *physics.World) int {
	events := world.Events()
	return len(events.Began) + len(events.SensorBegan)
}
