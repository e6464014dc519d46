package bench

import (
	"cmp"
	"math"
	"slices"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

const crowdDt = 0.05

// addCrowd gives a simulation its crowd, or fails it and returns nil.
func addCrowd(sim *scene.Simulation, config crowd.Config) *crowd.Crowd {
	var err error
	sim.Crowd, err = crowd.New(sim.World, config)
	sim.Fail(err)
	return sim.Crowd
}

// counterflow is the scene "crowd": two streams, interleaved like a checkerboard, pass through each other.
func counterflow(opts scene.Options) scene.Setup {
	const jitter, speed = 0.3, 1.34
	return scene.Setup{Dt: crowdDt, Populate: func(sim *scene.Simulation) {
		people := addCrowd(sim, crowd.Config{Seed: opts.Seed})
		if people == nil {
			return
		}
		east, errEast := people.Toward(physics.V(1, 0))
		west, errWest := people.Toward(physics.V(-1, 0))
		err, grid, random := cmp.Or(errEast, errWest), wideLattice(opts.Bodies), splitMix(opts.Seed)
		for k := 0; k < opts.Bodies && err == nil; k++ {
			i, j := k%grid.columns, k/grid.columns
			at := physics.V(float64(i)+0.5+random.uniform(-jitter, jitter), float64(j)+0.5+random.uniform(-jitter, jitter))
			_, err = people.Add(at, crowd.AgentDef{Goal: [...]crowd.Goal{east, west}[(i+j)%2], Speed: speed})
		}
		sim.Fail(err)
		sim.Memory = scene.Memory{} // so that a resumed run has its status
		sim.Status = new(origins).status(people, func(goal crowd.Goal, _ physics.Vec) physics.Vec {
			if goal == east {
				return physics.V(1, 0)
			}
			return physics.V(-1, 0)
		})
	}}
}

// The map of "horde" is square, with a building in the middle of each block and streets between them.
const (
	hordeGoals     = 20
	hordeBlock     = 25.0 // metres
	hordePerBlock  = 160  // units
	hordeGoalSpeed = 2.0
	hordeTurnover  = 100 // one unit in so many is replaced in each tick
)

// army is the game logic of "horde".
type army struct {
	people *crowd.Crowd
	world  *physics.World
	random splitMix
	blocks int // along a side

	goals  [hordeGoals]crowd.Goal
	points [hordeGoals]physics.Vec
	speeds [hordeGoals]float64 // along x

	units     []physics.Body
	origins   origins
	replaced  int
	neighbors physics.NeighborList
}

// horde is a game server's load: units chase goals that patrol the streets, die, respawn and look around.
func horde(opts scene.Options) scene.Setup {
	return scene.Setup{Dt: crowdDt, Populate: func(sim *scene.Simulation) {
		a := &army{world: sim.World, random: splitMix(opts.Seed)}
		a.blocks = max(2, int(math.Ceil(math.Sqrt(float64(opts.Bodies)/hordePerBlock))))
		if a.people = addCrowd(sim, crowd.Config{Area: a.town(), CellSize: 2, Seed: opts.Seed}); a.people == nil {
			return
		}
		sim.Fail(a.deploy(opts.Bodies))
		sim.BeforeStep = a.tick
		sim.Memory = scene.Memory{
			"random": &a.random, "points": &a.points, "speeds": &a.speeds, "units": &a.units, "origins": &a.origins, "replaced": &a.replaced,
		}
		sim.Status = a.origins.status(a.people, func(goal crowd.Goal, origin physics.Vec) physics.Vec {
			return a.points[slices.Index(a.goals[:], goal)].Sub(origin)
		})
	}}
}

func (a *army) side() float64 { return float64(float64(a.blocks) * hordeBlock) }

func (a *army) town() crowd.Area {
	town := crowd.Rect(physics.Vec{}, physics.V(a.side(), a.side()))
	for k := range a.blocks * a.blocks {
		center := physics.V(float64(k%a.blocks)+0.5, float64(k/a.blocks)+0.5).Scale(hordeBlock)
		half := physics.V(a.random.uniform(3, 7), a.random.uniform(3, 7))
		town[0].Holes = append(town[0].Holes, crowd.Rect(center.Sub(half), center.Add(half))[0].Outline)
	}
	return town
}

func (a *army) unit(goal crowd.Goal) crowd.AgentDef {
	return crowd.AgentDef{Goal: goal, Radius: 0.3, Speed: 3, SpeedDeviation: 0.3}
}

func (a *army) anyGoal() crowd.Goal { return a.goals[a.random.next()%hordeGoals] }

func (a *army) deploy(units int) (err error) {
	for i := 0; i < hordeGoals && err == nil; i++ {
		street := 1 + a.random.next()%uint64(a.blocks-1)
		a.points[i], a.speeds[i] = physics.V(a.random.uniform(1, a.side()-1), float64(float64(street)*hordeBlock)), hordeGoalSpeed
		a.goals[i], err = a.people.ToPoint(a.points[i])
	}
	if err == nil {
		a.units, err = a.people.Scatter(units, nil, a.unit(a.goals[0]))
	}
	for i := 0; i < len(a.units) && err == nil; i++ {
		err = a.people.SetGoal(a.units[i], a.anyGoal())
	}
	return err
}

func (a *army) tick(taken int) (err error) {
	for i := range a.goals {
		if x := a.points[i].X + float64(a.speeds[i]*crowdDt); x < 1 || x > a.side()-1 {
			a.speeds[i] = -a.speeds[i]
		}
		a.points[i].X += float64(a.speeds[i] * crowdDt)
		err = cmp.Or(err, a.people.MoveGoal(a.goals[i], a.points[i]))
	}
	// The oldest units give their places, which are all over the map, to new ones with other goals.
	for due := int64(taken+1) * int64(len(a.units)) / hordeTurnover; int64(a.replaced) < due && err == nil; a.replaced++ {
		unit := &a.units[a.replaced%len(a.units)]
		state, _ := a.world.State(*unit)
		if err = a.people.Remove(*unit); err == nil {
			*unit, err = a.people.Add(state.Position, a.unit(a.anyGoal()))
			a.origins.note(*unit, state.Position)
		}
	}
	return cmp.Or(err, a.world.AllNeighbors(&a.neighbors, physics.Filter{}, physics.Near{Radius: 3, Count: 8}))
}
