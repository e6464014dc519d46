package viewer_test

import (
	"log"
	"net/http"
	"time"

	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
	"github.com/jostle/jostle/viewer"
)

func Example() {
	world, _ := physics.NewWorld(physics.Config{Gravity: physics.V(0, -10), Bounds: physics.Walled(physics.V(0, 0), physics.V(8, 6))})
	_, _ = world.Add(physics.BodyDef{Position: physics.V(4, 5)}, physics.Circle(0.5).WithRestitution(0.8))

	_, _ = viewer.Serve(world, viewer.Options{}) // It prints the page's address.

	for range time.Tick(time.Second / 60) {
		if err := world.Step(1.0 / 60); err != nil {
			log.Fatal(err)
		}
	}
}

// The page can be a small game's screen and keyboard.
func ExampleViewer_Keys() {
	world, _ := physics.NewWorld(physics.Config{Gravity: physics.V(0, -10), Bounds: physics.Walled(physics.V(0, 0), physics.V(8, 6))})
	ball, _ := world.Add(physics.BodyDef{Position: physics.V(4, 1)}, physics.Circle(0.5))
	view, err := viewer.Serve(world, viewer.Options{Help: "Up: fly.", Watch: ball})
	if err != nil {
		log.Fatal(err)
	}
	for range time.Tick(time.Second / 60) {
		if view.Keys()&scene.KeyUp != 0 {
			_ = world.ApplyForce(ball, physics.V(0, 15))
		}
		_ = world.Step(1.0 / 60)
	}
}

// A run that would be over in a moment can wait for the page, and be replayed there.
func ExampleViewer_Wait() {
	world, _ := physics.NewWorld(physics.Config{Gravity: physics.V(0, -10), Bounds: physics.Walled(physics.V(0, 0), physics.V(8, 6))})
	_, _ = world.Add(physics.BodyDef{Position: physics.V(4, 5), Spin: 3}, physics.Box(1, 1))
	view, _ := viewer.Serve(world, viewer.Options{Paused: true})
	for range 600 {
		_ = world.Step(1.0 / 60)
	}
	view.Wait()
}

func ExampleNew() {
	world, _ := physics.NewWorld(physics.Config{})
	http.Handle("/debug/world/", viewer.New(world, viewer.Options{}))
	go func() { log.Print(http.ListenAndServe("localhost:6060", nil)) }()
	for range time.Tick(time.Second / 60) {
		_ = world.Step(1.0 / 60)
	}
}
