package crowd

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// A gap has a route if and only if the agent fits through it, whatever its angle, its length and its place on the lattice.
func TestLawAPassageIsFoundIfItFits(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for trial := range 300 {
		radius, turn, shift := float64(5+r.IntN(30))/100, geom.Rotation(2*math.Pi*r.Float64()*float64(trial%4)), geom.V(r.Float64(), r.Float64())
		play, length := []float64{-0.004, -0.03, surePlay, surePlay, 0.1, 0.4}[r.IntN(6)], []float64{0.01, 0.3, 2}[r.IntN(3)]
		at := func(x, y float64) Vec { return turn.Apply(geom.V(x, y)).Add(shift) }
		low, high, back := -radius-play/2-1e-9, radius+play/2+1e-9, -2-r.Float64()
		c := open(t, physics.Config{Workers: 1}, Config{PassageRadius: radius, CellSize: []float64{0, 0, 0.25, 1}[r.IntN(4)], Area: Outline(
			at(back, back), at(0, back), at(0, low), at(length, low), at(length, -2), at(4, -2), at(4, 2), at(length, 2), at(length, high), at(0, high), at(0, 2), at(back, 2))})
		goal, err := c.ToPoint(at(3, 1))
		ok(t, err)
		starts := []Vec{at(-1, 1), at(-math.Sqrt(max(0, radius*radius-high*high))-0.001, 0)} // the second is as far into the gap as it can be
		for _, start := range starts {
			body, err := c.Add(start, AgentDef{Goal: goal, Radius: radius, Speed: 1})
			if (err == nil) != (play > 0) {
				t.Fatalf("trial %d: a gap %v long with a play of %v for a radius of %v, in cells of %v, gives %v", trial, length, play, radius, c.CellSize(), err)
			}
			for steps := 0; err == nil; steps++ {
				ok(t, c.Step(0.05))
				if a, _ := c.Agent(body); a.Settled {
					ok(t, c.Remove(body))
					break
				} else if steps > 200 {
					t.Fatalf("trial %d: the agent is stuck at %v in a gap with a play of %v, in cells of %v", trial, a.Position, play, c.CellSize())
				}
			}
		}
	}
}

// However obstacles and exits come and go, a mended field is the one that a new march would give.
func TestLawARepairGivesTheNewField(t *testing.T) {
	for seed := range uint64(12) {
		r := rand.New(rand.NewPCG(seed, 7))
		room := Rect(Vec{}, geom.V(12, 9))
		c := open(t, physics.Config{Workers: 1}, Config{
			Floors: []FloorDef{{Area: room}, {Area: room, Height: 2}}, CellSize: 0.2, RebuildCells: 300,
			Stairs: []StairsDef{
				{Upper: 1, Bottom: [2]Vec{{X: 3, Y: 1}, {X: 3, Y: 3}}, Top: [2]Vec{{X: 7, Y: 2}, {X: 7, Y: 3.5}}},
				{Kind: StairsKind(seed % 4), Upper: 1, Bottom: [2]Vec{{X: 9, Y: 6}, {X: 9, Y: 7}}, Top: [2]Vec{{X: 5, Y: 6}, {X: 5, Y: 7}}},
			},
		})
		west, _ := c.AddExit(Rect(Vec{}, geom.V(1, 9)))
		east, _ := c.AddExit(c.AreaOn(1, Rect(geom.V(11, 0), geom.V(12, 1))))
		goal, _ := c.ToExits(west, east)
		_, err := c.AddSource(SourceDef{Area: room, Agent: AgentDef{Goal: goal}}) // which keeps the field in use
		ok(t, err)
		for change := range 20 {
			corner := geom.V(12*r.Float64(), 9*r.Float64())
			if obstacles := c.floor.obstacles; change == 10 {
				err = c.RemoveExit(east)
			} else if len(obstacles) > 0 && r.IntN(3) == 0 {
				err = c.RemoveObstacle(obstacles[r.IntN(len(obstacles))].id)
			} else {
				_, err = c.AddObstacle(c.AreaOn(Floor(r.IntN(3)), Rect(corner.Sub(geom.V(0.3, 5*r.Float64())), corner.Add(geom.V(r.Float64(), 3)))))
			}
			ok(t, err)
			for c.Rebuilding() && (change%2 == 1 || r.IntN(3) > 0) { // some changes come in the middle of a repair
				ok(t, c.Step(0.05))
			}
			if !c.Rebuilding() {
				wantFresh(t, c, goalSlot(goal))
			}
		}
	}
}

func wantFresh(t *testing.T, c *Crowd, slot goalSlot) {
	t.Helper()
	g, nodes := &c.goals[slot], c.floor.nodes
	c.floor.build(c.floor.walls(&c.space))
	var m march
	m.clear(len(nodes), math.MaxInt32)
	m.start(c.seedsOf(nil, g, g.point, g.fields[0].minClearance))
	m.advance(c.floor, c.tariff(g.fields[0].minClearance), math.MaxInt32)
	for index, want := range m.costs {
		if got := g.fields[0].costs[index]; nodes[index] != c.floor.nodes[index] || math.Abs(float64(got-want)) > 0.02+0.005*float64(min(got, want)) {
			t.Fatalf("at %s the node is %v and costs %v, want %v and %v", c.where(c.floor.position(c.floor.placeOf(index))), nodes[index], got, c.floor.nodes[index], want)
		}
	}
}

// An obstacle in a hall is rounded at once, however large the hall is and however many goals there are or have been.
func TestRoutesAreMendedWhereTheyChange(t *testing.T) {
	const side, used, unused = 100, 10, 10
	c := open(t, physics.Config{}, Config{Area: Rect(Vec{}, geom.V(side, side)), CellSize: 0.25, RebuildCells: 3200})
	var walkers []physics.Body
	for i := range used + unused {
		goal, err := c.ToPoint(geom.V(90, 45+float64(i)))
		ok(t, err)
		body, err := c.Add(geom.V(18, 48+0.4*float64(i)), AgentDef{Goal: goal, Speed: 1.34})
		ok(t, err)
		if walkers = append(walkers, body); i >= used {
			ok(t, c.Remove(body))
		}
	}
	_, err := c.AddObstacle(Rect(geom.V(20, 46), geom.V(21, 54)))
	ok(t, err)
	for slot, flow := range c.fields {
		if slot > used || len(flow.repairs) == 0 {
			t.Errorf("goal %d has a field with %d repairs", slot, len(flow.repairs))
		}
	}
	for c.Rebuilding() {
		ok(t, c.Step(0.05))
	}
	// To march the fields again would take 25 s.
	if c.Time() > 2.5 {
		t.Errorf("the repair took %.1f s", c.Time())
	}
	for c.Time() < 10 {
		ok(t, c.Step(0.05))
	}
	for _, body := range walkers[:used] {
		if a, _ := c.Agent(body); a.Position.X < 22 {
			t.Errorf("a walker is still at %v", a.Position)
		}
	}
}

func TestALongThinPlanCostsWhatIsWalkable(t *testing.T) {
	const length, width = 3000.0, 3.0 // its box has 900 million cells
	c := open(t, physics.Config{}, Config{Area: Outline(Vec{}, geom.V(width*math.Sqrt2, 0), geom.V(length+width*math.Sqrt2, length), geom.V(length, length))})
	if walkable := length * math.Sqrt2 * width / 0.01; float64(c.floor.nodeCount()) > 2.5*walkable {
		t.Errorf("%d nodes stand for %.0f walkable cells", c.floor.nodeCount(), walkable)
	}
	exit, err := c.AddExit(Rect(geom.V(0, length-1), geom.V(2*length, length)))
	ok(t, err)
	goal, _ := c.ToExits(exit)
	_, err = c.Scatter(500, nil, AgentDef{Goal: goal})
	ok(t, err)
	p := geom.V(4, 2)
	if direction, cost, _ := c.floor.downhill(&c.goals[goal].fields[0], p, 0); math.Abs(cost/(length*math.Sqrt2)-1) > 0.01 || direction.Unit().Dot(geom.V(1, 1).Unit()) < 0.99 {
		t.Errorf("from its start the way is %v at a cost of %v", direction.Unit(), cost)
	}
}
