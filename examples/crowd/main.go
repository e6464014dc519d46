// Crowd empties a hall through two doors, first with both open and then with one that shuts.
package main

import (
	"errors"
	"fmt"
	"log"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/physics"
)

const people = 120

func main() {
	for _, blocked := range []bool{false, true} {
		west, east, err := evacuate(blocked)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("east door blocked: %-5v  west %3d  east %3d  empty after %.0f s\n", blocked, west.Count, east.Count, max(west.Last, east.Last))
	}
}

// evacuate returns what left by each door.
func evacuate(blocked bool) (west, east crowd.Tally, err error) {
	world, err := physics.NewWorld(physics.Config{})
	if err != nil {
		return west, east, err
	}
	defer world.Close()

	v := physics.V
	hall := crowd.Outline(v(-6, -4), v(6, -4), v(6, -0.6), v(8, -0.6), v(8, 0.6), v(6, 0.6),
		v(6, 4), v(-6, 4), v(-6, 0.6), v(-8, 0.6), v(-8, -0.6), v(-6, -0.6))
	c, err := crowd.New(world, crowd.Config{Area: hall, Seed: 1})
	if err != nil {
		return west, east, err
	}
	westDoor, westErr := c.AddExit(crowd.Rect(v(-8, -0.6), v(-7, 0.6)))
	eastDoor, eastErr := c.AddExit(crowd.Rect(v(7, -0.6), v(8, 0.6)))
	out, err := c.ToExits(westDoor, eastDoor)
	if err = errors.Join(westErr, eastErr, err); err == nil {
		_, err = c.Scatter(people, crowd.Rect(v(-6, -4), v(6, 4)), crowd.AgentDef{Goal: out})
	}

	const dt = 0.05
	for step := 0; err == nil && c.Len() > 0 && c.Time() < 300; step++ {
		if blocked && step == 5/dt { // Those who queue there find the other way by themselves.
			_, err = c.AddObstacle(crowd.Rect(v(6, -0.6), v(6.2, 0.6)))
		}
		err = errors.Join(err, c.Step(dt))
	}
	return c.Evacuated(westDoor), c.Evacuated(eastDoor), err
}
