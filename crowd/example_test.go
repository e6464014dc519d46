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
