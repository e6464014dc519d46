package physics_test

import (
	"fmt"
	"log"

	"github.com/jostle/jostle/physics"
)

// worldWithGravity, mustAdd, mustDo and advance keep the examples short.
func worldWithGravity() *physics.World {
	world, err := physics.NewWorld(physics.Config{Gravity: physics.V(0, -10)})
	mustDo(err)
	return world
}

func mustAdd(world *physics.World, def physics.BodyDef, shapes ...physics.ShapeDef) physics.Body {
	body, err := world.Add(def, shapes...)
	mustDo(err)
	return body
}

func mustDo(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func advance(world *physics.World, steps int) {
	for range steps {
		mustDo(world.Step(1.0 / 60))
	}
}

// A box slides over the joins of a chain without losing speed.
func ExampleChain() {
	world := worldWithGravity()
	defer world.Close()

	ice := physics.Chain(physics.V(0, 0), physics.V(2, 0), physics.V(4, 0), physics.V(9, 0)).WithFriction(0)
	mustAdd(world, physics.BodyDef{Kind: physics.Static}, ice...)
	box := mustAdd(world, physics.BodyDef{Position: physics.V(1, 0.5), Velocity: physics.V(5, 0)}, physics.Box(1, 1))

	advance(world, 60)
	state, _ := world.State(box)
	fmt.Printf("%.2f m/s\n", state.Velocity.X)
	// Output: 5.00 m/s
}

// A concave outline is solid, so it can be a dynamic body too.
func ExampleOutline() {
	world := worldWithGravity()
	defer world.Close()

	cup := mustAdd(world, physics.BodyDef{}, physics.Outline([]physics.Vec{
		{X: 0, Y: 0}, {X: 3, Y: 0}, {X: 3, Y: 3}, {X: 2, Y: 3}, {X: 2, Y: 1}, {X: 1, Y: 1}, {X: 1, Y: 3}, {X: 0, Y: 3},
	})...)
	mass, _ := world.Mass(cup)
	fmt.Printf("mass %.0f\n", mass.Mass)
	// Output: mass 7
}

func ExampleTiles() {
	world := worldWithGravity()
	defer world.Close()

	level := []string{
		"#......#",
		"#......#",
		"########",
		"########",
	}
	ground := physics.Tiles(8, len(level), 1, func(column, row int) bool {
		return level[len(level)-1-row][column] == '#' // y is up, and text runs down
	})
	mustAdd(world, physics.BodyDef{Kind: physics.Static}, ground...)
	fmt.Println(len(ground), "boxes")
	// Output: 3 boxes
}

// A player jumps up through a platform, lands on it, and drops off it.
func ExampleShapeDef_OneWay() {
	world := worldWithGravity()
	defer world.Close()

	floor := physics.Segment(physics.V(-5, 0), physics.V(5, 0))
	ledge := floor.At(physics.V(0, 2), 0).OneWay(physics.V(0, 1))
	mustAdd(world, physics.BodyDef{Kind: physics.Static}, floor, ledge)
	player := mustAdd(world, physics.BodyDef{Position: physics.V(0, 0.5), Velocity: physics.V(0, 7)}, physics.Box(1, 1))
	report := func() {
		advance(world, 120)
		state, _ := world.State(player)
		fmt.Printf("y = %.1f\n", state.Position.Y)
	}
	report()

	mustDo(world.SetDropThrough(player, true))
	advance(world, 3)
	mustDo(world.SetDropThrough(player, false))
	report()
	// Output:
	// y = 2.5
	// y = 0.5
}

func ExampleShapeDef_WithConveyorSpeed() {
	world := worldWithGravity()
	defer world.Close()

	mustAdd(world, physics.BodyDef{Kind: physics.Static}, physics.Box(20, 1).WithConveyorSpeed(2))
	parcel := mustAdd(world, physics.BodyDef{Position: physics.V(0, 1)}, physics.Box(1, 1))

	advance(world, 60)
	state, _ := world.State(parcel)
	fmt.Printf("%.1f m/s\n", state.Velocity.X)
	// Output: 2.0 m/s
}

func ExampleShapeDef_WithRollingResistance() {
	world := worldWithGravity()
	defer world.Close()

	mustAdd(world, physics.BodyDef{Kind: physics.Static}, physics.Box(20, 1).WithRollingResistance(0.1))
	ball := mustAdd(world, physics.BodyDef{Position: physics.V(0, 1), Velocity: physics.V(2, 0), Spin: -4}, physics.Circle(0.5))

	advance(world, 300)
	state, _ := world.State(ball)
	fmt.Printf("stopped after %.1f m\n", state.Position.X)
	// Output: stopped after 3.0 m
}
