package crowd_test

import (
	"fmt"
	"log"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/physics"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// Fifty people leave a room by a passage one metre wide.
func Example() {
	world, err := physics.NewWorld(physics.Config{})
	check(err)
	defer world.Close()

	v := physics.V
	room := crowd.Outline(v(0, 0), v(8, 0), v(8, 2.5), v(11, 2.5), v(11, 3.5), v(8, 3.5), v(8, 6), v(0, 6))
	people, err := crowd.New(world, crowd.Config{Area: room, Seed: 1})
	check(err)
	exit, err := people.AddExit(crowd.Rect(v(10, 2.5), v(11, 3.5)))
	check(err)
	out, err := people.ToExits(exit)
	check(err)
	_, err = people.Scatter(50, crowd.Rect(v(0, 0), v(8, 6)), crowd.AgentDef{Goal: out})
	check(err)

	for people.Len() > 0 && people.Time() < 60 {
		check(people.Step(0.05))
	}
	left := people.Evacuated()
	fmt.Printf("%d left, about %.0f a second\n", left.Count, left.Rate())
	// Output: 50 left, about 2 a second
}

// A unit walks round a building that is placed in its way, and stops at its point.
func ExampleCrowd_AddObstacle() {
	world, err := physics.NewWorld(physics.Config{})
	check(err)
	defer world.Close()

	v := physics.V
	units, err := crowd.New(world, crowd.Config{Area: crowd.Rect(v(0, 0), v(40, 40)), CellSize: 0.5})
	check(err)
	rally, err := units.ToPoint(v(35, 20))
	check(err)
	scout, err := units.Add(v(5, 20), crowd.AgentDef{Goal: rally, Radius: 0.4, Speed: 4})
	check(err)
	_, err = units.AddObstacle(crowd.Rect(v(15, 10), v(25, 35)))
	check(err)

	for range 300 {
		check(units.Step(0.05))
	}
	unit, _ := units.Agent(scout)
	fmt.Printf("at %.0f, settled: %v\n", unit.Position, unit.Settled)
	// Output: at {35 20}, settled: true
}

// A source feeds a corridor, and a line across it measures the flow.
func ExampleCrowd_AddSource() {
	world, err := physics.NewWorld(physics.Config{})
	check(err)
	defer world.Close()

	v := physics.V
	people, err := crowd.New(world, crowd.Config{Area: crowd.Rect(v(0, 0), v(12, 3))})
	check(err)
	exit, err := people.AddExit(crowd.Rect(v(11, 0), v(12, 3)))
	check(err)
	out, err := people.ToExits(exit)
	check(err)
	_, err = people.AddSource(crowd.SourceDef{Area: crowd.Rect(v(0, 0), v(2, 3)), Rate: 1.5, Agent: crowd.AgentDef{Goal: out}})
	check(err)
	line, err := people.AddLine(v(6, 3), v(6, 0))
	check(err)

	for people.Time() < 120 {
		check(people.Step(0.05))
	}
	fmt.Printf("%.1f people a second\n", people.Flow(line).Rate())
	// Output: 1.5 people a second
}

// A snapshot holds the world too, and opens in any crowd.
func ExampleCrowd_Restore() {
	start := func() (*physics.World, *crowd.Crowd) {
		world, err := physics.NewWorld(physics.Config{})
		check(err)
		people, err := crowd.New(world, crowd.Config{})
		check(err)
		return world, people
	}
	world, people := start()
	defer world.Close()
	east, err := people.Toward(physics.V(1, 0))
	check(err)
	_, err = people.Scatter(20, crowd.Rect(physics.V(0, 0), physics.V(3, 3)), crowd.AgentDef{Goal: east})
	check(err)

	otherWorld, others := start()
	defer otherWorld.Close()
	check(others.Restore(people.AppendSnapshot(nil)))
	for range 100 {
		check(people.Step(0.05))
		check(others.Step(0.05))
	}
	fmt.Println(others.Len(), world.Hash() == otherWorld.Hash())
	// Output: 20 true
}
