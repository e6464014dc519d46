package physics_test

import (
	"fmt"
	"log"

	"github.com/jostle/jostle/physics"
)

// When a peer's hash is not ours, we restore its snapshot beside our world and see what went astray.
func ExampleDiff() {
	check := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	ours, err := physics.NewWorld(physics.Config{})
	check(err)
	defer ours.Close()
	puck, err := ours.Add(physics.BodyDef{UserData: 42}, physics.Circle(0.5))
	check(err)

	theirs, err := physics.NewWorld(physics.Config{Workers: 1})
	check(err)
	defer theirs.Close()
	check(theirs.Restore(ours.AppendSnapshot(nil)))
	fmt.Println(len(physics.Diff(ours, theirs, 5)), "differences")

	check(theirs.SetVelocity(puck, physics.V(3, 0)))
	for _, d := range physics.Diff(ours, theirs, 5) {
		id, _ := ours.UserData(d.Body)
		fmt.Println(id, d)
	}
	// Output:
	// 0 differences
	// 42 body 0/1: velocity: (0, 0) != (3, 0)
}
