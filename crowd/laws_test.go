package crowd_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

var (
	lawSeeds = flag.Int("laws.seeds", 0, "how many random buildings to empty; by default a few")
	lawFirst = flag.Int("laws.first", 0, "the seed of the first building")
)

// architect draws a building: on each floor a grid of rooms, with doors, pillars and rows of seats. Stairs and exits are
// in its outer walls. The whole plan is turned and moved.
type architect struct {
	*rand.Rand
	pose          geom.Pose
	columns, rows int
	room          crowd.Vec // the size of one
	config        crowd.Config
	doors         []door
	exits         []crowd.Area
}

type door struct {
	floor crowd.Floor
	a, b  crowd.Vec
}

func (a *architect) between(low, high float64) float64 { return low + (high-low)*a.Float64() }

func (a *architect) at(x, y float64) crowd.Vec { return a.pose.Apply(v(x, y)) }

func (a *architect) box(left, low, right, high float64) crowd.Area {
	return crowd.Outline(a.at(left, low), a.at(right, low), a.at(right, high), a.at(left, high))
}

// drawFloor gives every room a door to the west or to the south, so that all are connected.
func (a *architect) drawFloor(floor crowd.Floor, outline crowd.Area) crowd.Area {
	thick := oneOf(&dice{Rand: a.Rand}, 0.02, 0.1, 0.3)
	// wall runs from a room's corner along x, or along y if it is upright.
	wall := func(x, y, length float64, upright, open bool) {
		part := func(from, to float64) crowd.Area {
			if upright {
				return a.box(x, y+from, x+thick, y+to)
			}
			return a.box(x+from, y, x+to, y+thick)
		}
		start := thick * float64(min(1, int(y))) // upright walls stand on the others
		if !upright {
			start = 0
		}
		if !open {
			outline = with(outline, part(start, length))
			return
		}
		width := a.between(0.75, 1.6)
		from := a.between(0.5, length-width-0.2)
		gap := part(from, from+width)[0].Outline
		outline = with(outline, part(start, from), part(from+width, length))
		a.doors = append(a.doors, door{floor, gap[0], gap[map[bool]int{true: 3, false: 1}[upright]]})
	}
	for k := range a.columns * a.rows {
		i, j := k%a.columns, k/a.columns
		x, y, west := float64(i)*a.room.X, float64(j)*a.room.Y, j == 0 || i > 0 && a.IntN(2) == 0
		if i > 0 {
			wall(x, y, a.room.Y, true, west || a.IntN(3) == 0)
		}
		if j > 0 {
			wall(x, y, a.room.X, false, !west || a.IntN(3) == 0)
		}
		switch a.IntN(3) {
		case 0:
			px, py := x+a.between(1.4, a.room.X-2), y+a.between(1.4, a.room.Y-2)
			outline = with(outline, crowd.Outline(a.at(px, py), a.at(px+0.7, py+0.2), a.at(px+0.3, py+0.8)))
		case 1:
			for seat, gap := y+1.4, a.between(0.3, 0.6); seat < y+a.room.Y-1.5; seat += 0.4 + gap {
				outline = with(outline, a.box(x+1.4, seat, x+a.room.X-1.1, seat+0.4))
			}
		}
	}
	return outline
}

// drawBuilding gives the ground floor a short passage out of its west wall and its south wall. An exit begins anywhere in each.
func (a *architect) drawBuilding(floors int) {
	right, top := float64(a.columns)*a.room.X, float64(a.rows)*a.room.Y
	for floor := range crowd.Floor(floors) {
		outline := a.box(0, 0, right, top)
		if floor == 0 {
			west, south := 1+a.between(0.8, 1.5), 1+a.between(0.8, 1.5)
			outline = crowd.Outline(a.at(0, 0), a.at(1, 0), a.at(1, -2), a.at(south, -2), a.at(south, 0), a.at(right, 0), a.at(right, top),
				a.at(0, top), a.at(0, west+1), a.at(-2, west+1), a.at(-2, 2), a.at(0, 2))
			a.exits = []crowd.Area{a.box(-2, 2, -1.5*float64(a.IntN(2)), west+1), a.box(1, -2, south, -a.between(0, 1.5))}[:1+a.IntN(2)]
			a.doors = append(a.doors, door{0, a.at(0.01, 2), a.at(0.01, west+1)}, door{0, a.at(1, 0.01), a.at(south, 0.01)})
		}
		a.config.Floors = append(a.config.Floors, crowd.FloorDef{Area: a.drawFloor(floor, outline), Height: 3 * float64(floor)})
	}
	for upper := crowd.Floor(1); int(upper) < floors; upper++ {
		width, landing := a.between(1, 1.6), crowd.Floor(len(a.config.Floors))
		edge := func(x, y float64) [2]crowd.Vec { return [2]crowd.Vec{a.at(right+x, y), a.at(right+x, y+width)} }
		a.config.Floors = append(a.config.Floors, crowd.FloorDef{Area: a.box(right+2.6, 0.5, right+2.6+width, 0.6+2*width), Height: 3*float64(upper) - 1.5})
		a.config.Stairs = append(a.config.Stairs,
			crowd.StairsDef{Lower: upper - 1, Upper: landing, Bottom: edge(0, 0.5), Top: edge(2.6, 0.5)},
			crowd.StairsDef{Lower: landing, Upper: upper, Bottom: edge(2.6, 0.6+width), Top: edge(0, 0.6+width)})
	}
}

// Everyone who is placed has a route and gets out. No door passes more than the 1.9 people a metre and second of experiment,
// and the 20% by which the model may differ. A door of under a metre passes two files at the most, as one of a metre does.
func TestLawEveryoneArrivesAndNoDoorBeatsItsCapacity(t *testing.T) {
	count := *lawSeeds
	if count == 0 {
		count = unlessShort(8, 2)
	}
	for seed := *lawFirst; seed < *lawFirst+count; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			emptyRandomBuilding(t, uint64(seed))
		})
	}
}

func emptyRandomBuilding(t *testing.T, seed uint64) {
	a := architect{Rand: rand.New(rand.NewPCG(seed, 8))}
	a.columns, a.rows, a.room = 1+a.IntN(3), 1+a.IntN(2), v(a.between(4, 7), a.between(4, 7))
	a.pose = geom.Pose{Position: v(a.between(-1e5, 1e5), a.between(-1e5, 1e5)), Rotation: geom.Rotation(float64(a.IntN(2)) * a.between(0, 7))}
	a.config = crowd.Config{Seed: seed, Routing: crowd.Routing(a.IntN(2)), PassageRadius: 0.15, CellSize: 0.1 * float64(1+a.IntN(3))}
	floors := 1 + a.IntN(3)
	a.drawBuilding(floors)
	f := newCrowdIn(t, physics.Config{Workers: 1}, a.config)
	var exits []crowd.Exit
	for _, area := range a.exits {
		exits = append(exits, f.exit(area))
	}
	goals := []crowd.Goal{f.goal(f.ToExits(exits...)), f.goal(f.ToExits(exits[len(exits)-1]))}
	people := int(a.between(0.5, 2.5) * float64(floors*a.columns*a.rows) * a.room.X * a.room.Y / 2)
	f.scatter(people, nil, crowd.AgentDef{Goal: goals[0], Radius: 0.15 + 0.05*float64(a.IntN(2))})
	f.scatter(people/2*a.IntN(2), nil, crowd.AgentDef{
		Goal: goals[1], Speeds: crowd.AgeGroup(a.IntN(4)).Speeds(), Radii: crowd.Distribution{Kind: crowd.Uniform, Min: 0.22, Max: 0.24},
		Delays: crowd.Distribution{Kind: crowd.Uniform, Max: a.between(1, 60)},
	})
	for _, d := range a.doors {
		f.must(second(f.AddLine(f.PointOn(d.floor, d.a), f.PointOn(d.floor, d.b))))
	}
	const window, slowest = 20.0, 0.2 // seconds; people a second
	passed, limit := make([]int, len(a.doors)), 200+float64(f.Len())/slowest
	for f.Len() > 0 {
		f.run(window)
		for i, d := range a.doors {
			tally := f.Flow(crowd.Line(i))
			net, width := tally.Count-tally.Back, max(d.b.Sub(d.a).Len(), 1)
			if flow := (math.Abs(float64(net-passed[i])) - 3*width) / window; flow > 1.2*1.9*width { // less those who start in it
				t.Errorf("by %.0f s, door %d, %.2f m wide, passes %.2f a second", f.Time(), i, d.b.Sub(d.a).Len(), flow)
			}
			passed[i] = net
		}
		for _, agent := range f.AppendAgents(nil) {
			if !f.Walkable(agent.Position) || f.Time() > limit {
				at := f.Locate(agent.Position)
				t.Fatalf("at %.0f s, %d are left, one of radius %.2f at %.2f on floor %d", f.Time(), f.Len(), agent.Radius, a.pose.Unapply(at.Position), at.Floor)
			}
		}
	}
}
