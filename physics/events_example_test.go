package physics_test

import (
	"fmt"

	"github.com/jostle/jostle/physics"
)

// A body at rest falls asleep, and wakes when its support goes.
func ExampleWorld_Asleep() {
	world := worldWithGravity()
	defer world.Close()

	shelf := mustAdd(world, physics.BodyDef{Kind: physics.Static}, physics.Box(4, 1))
	crate := mustAdd(world, physics.BodyDef{Position: physics.V(0, 1)}, physics.Box(1, 1))

	advance(world, 60)
	fmt.Println(world.Asleep(crate))
	mustDo(world.Remove(shelf))
	fmt.Println(world.Asleep(crate))
	// Output:
	// true
	// false
}

// A ghost falls through a grate that holds anything else.
func ExampleFilter() {
	const grates = 1 << 1
	world := worldWithGravity()
	defer world.Close()

	mustAdd(world, physics.BodyDef{Kind: physics.Static}, physics.Box(9, 1).WithFilter(physics.Filter{Layers: grates}))
	knight := mustAdd(world, physics.BodyDef{Position: physics.V(-2, 1)}, physics.Box(1, 1))
	ghost := mustAdd(world, physics.BodyDef{Position: physics.V(2, 1)}, physics.Box(1, 1).WithFilter(physics.Filter{Ignore: grates}))

	advance(world, 60)
	above, _ := world.State(knight)
	below, _ := world.State(ghost)
	fmt.Printf("knight at %.0f, ghost at %.0f\n", above.Position.Y, below.Position.Y)
	// Output: knight at 1, ghost at -4
}

// An egg is removed when it lands. Its end still says what it was.
func ExampleWorld_Events() {
	const ground, egg = 0, 1
	names := []string{ground: "ground", egg: "egg"}
	world := worldWithGravity()
	defer world.Close()

	mustAdd(world, physics.BodyDef{Kind: physics.Static, UserData: ground}, physics.Box(9, 1))
	mustAdd(world, physics.BodyDef{Position: physics.V(0, 3), UserData: egg}, physics.Circle(0.2))

	for range 60 {
		mustDo(world.Step(1.0 / 60))
		events := world.Events()
		for _, touch := range events.Began {
			fmt.Println("began:", names[touch.A.UserData], names[touch.B.UserData])
			for _, party := range []physics.Party{touch.A, touch.B} {
				if party.UserData == egg {
					mustDo(world.Remove(party.Body))
				}
			}
		}
		for _, touch := range events.Ended {
			fmt.Println("ended:", names[touch.A.UserData], names[touch.B.UserData])
		}
	}
	// Output:
	// began: ground egg
	// ended: ground egg
}

func ExampleHit() {
	world := worldWithGravity()
	defer world.Close()

	mustAdd(world, physics.BodyDef{Kind: physics.Static}, physics.Box(9, 1))
	mustAdd(world, physics.BodyDef{Position: physics.V(2, 6)}, physics.Circle(0.5).WithHitEvents())

	for range 120 {
		mustDo(world.Step(1.0 / 60))
		for _, hit := range world.Events().Hits {
			fmt.Printf("%.0f m/s at (%.1f, %.1f)\n", hit.Speed, hit.Point.X, hit.Point.Y)
		}
	}
	// Output: 10 m/s at (2.0, 0.5)
}

// A pressure plate weighs what stands on it.
func ExampleWorld_Contacts() {
	world := worldWithGravity()
	defer world.Close()

	plate := mustAdd(world, physics.BodyDef{Kind: physics.Static}, physics.Box(4, 1))
	mustAdd(world, physics.BodyDef{Position: physics.V(0, 1), Mass: 8}, physics.Box(1, 1))

	advance(world, 60)
	for contact := range world.Contacts(plate) {
		fmt.Printf("%.0f N\n", contact.NormalImpulse*60)
	}
	// Output: 80 N
}

// A lift follows an animation and carries its load.
func ExampleWorld_DriveTo() {
	world := worldWithGravity()
	defer world.Close()

	lift := mustAdd(world, physics.BodyDef{Kind: physics.Kinematic}, physics.Box(4, 1))
	crate := mustAdd(world, physics.BodyDef{Position: physics.V(0, 1)}, physics.Box(1, 1))

	for tick := 1; tick <= 120; tick++ {
		mustDo(world.DriveTo(lift, physics.V(0, float64(tick)/60), 0, 1.0/60))
		mustDo(world.Step(1.0 / 60))
	}
	state, _ := world.State(crate)
	fmt.Printf("y = %.1f\n", state.Position.Y)
	// Output: y = 3.0
}

// A piece of the ceiling comes loose.
func ExampleWorld_SetKind() {
	world := worldWithGravity()
	defer world.Close()

	rock := mustAdd(world, physics.BodyDef{Kind: physics.Static, Position: physics.V(0, 9)}, physics.Box(1, 1))
	mustDo(world.SetKind(rock, physics.Dynamic))

	advance(world, 60)
	state, _ := world.State(rock)
	fmt.Printf("y = %.0f\n", state.Position.Y)
	// Output: y = 4
}
