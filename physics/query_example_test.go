package physics_test

import (
	"fmt"
	"log"
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// threePosts returns a world with discs of radius 1 at x = 10, 20 and 30, with that as user data.
func threePosts() *physics.World {
	world, err := physics.NewWorld(physics.Config{})
	if err != nil {
		log.Fatal(err)
	}
	for _, x := range []uint64{10, 20, 30} {
		def := physics.BodyDef{Position: physics.V(float64(x), 0), UserData: x}
		if _, err := world.Add(def, physics.Circle(1)); err != nil {
			log.Fatal(err)
		}
	}
	return world
}

func ExampleWorld_ShapesAt() {
	world := threePosts()
	defer world.Close()
	for shape := range world.ShapesAt(physics.V(20.5, 0.5), physics.Filter{}) {
		info, _ := world.ShapeInfo(shape)
		post, _ := world.UserData(info.Body)
		fmt.Println("picked post", post)
	}
	// Output: picked post 20
}

func ExampleWorld_Overlapping() {
	world := threePosts()
	defer world.Close()
	area := geom.AABB{Min: physics.V(0, -5), Max: physics.V(19.5, 5)}
	for shape := range world.Overlapping(area, physics.Filter{}) {
		fmt.Println("selected shape", shape.Index())
	}
	// Output:
	// selected shape 0
	// selected shape 1
}

// A loop over a query may change the world.
func ExampleWorld_OverlappingShape() {
	world := threePosts()
	defer world.Close()
	blast := physics.Circle(6)
	for shape := range world.OverlappingShape(blast, physics.V(25, 0), 0, physics.Filter{}) {
		info, _ := world.ShapeInfo(shape)
		if err := world.Remove(info.Body); err != nil {
			log.Fatal(err)
		}
	}
	for body := range world.Bodies() {
		post, _ := world.UserData(body)
		fmt.Println("left: post", post)
	}
	// Output: left: post 10
}

func ExampleWorld_CastRay() {
	world := threePosts()
	defer world.Close()
	if hit, ok := world.CastRay(physics.V(0, 0), physics.V(100, 0), physics.Filter{}); ok {
		fmt.Printf("hit post %d at x = %.0f\n", hit.UserData, hit.Point.X)
	}
	// Output: hit post 10 at x = 9
}

func ExampleWorld_CastRayAll() {
	world := threePosts()
	defer world.Close()
	for hit := range world.CastRayAll(physics.V(100, 0), physics.V(15, 0), physics.Filter{}) {
		fmt.Println("through post", hit.UserData)
	}
	// Output:
	// through post 30
	// through post 20
}

func ExampleWorld_CastShape() {
	world := threePosts()
	defer world.Close()
	if hit, ok := world.CastShape(physics.Box(2, 2), physics.V(0, 0), physics.V(10, 0), 0, physics.Filter{}); ok {
		fmt.Printf("the box gets %.0f%% of the way\n", 100*hit.Fraction)
	}
	// Output: the box gets 80% of the way
}

func ExampleWorld_Closest() {
	world := threePosts()
	defer world.Close()
	if near, ok := world.Closest(physics.V(23, 4), math.Inf(1), physics.Filter{}); ok {
		fmt.Printf("post %d is %.0f away\n", near.UserData, near.Distance)
	}
	// Output: post 20 is 4 away
}

func ExampleWorld_CastRays() {
	world := threePosts()
	defer world.Close()
	var rays []physics.Ray
	for _, x := range []float64{10, 15, 20} {
		rays = append(rays, physics.Ray{From: physics.V(x, 5), To: physics.V(x, -5)})
	}
	var hits []physics.CastHit // keep it, and casting allocates nothing
	hits = world.CastRays(rays, hits)
	for i, hit := range hits {
		if hit.Shape == (physics.Shape{}) {
			fmt.Println("ray", i, "is clear")
		} else {
			fmt.Printf("ray %d meets post %d after %.1f of its length\n", i, hit.UserData, hit.Fraction)
		}
	}
	// Output:
	// ray 0 meets post 10 after 0.4 of its length
	// ray 1 is clear
	// ray 2 meets post 20 after 0.4 of its length
}

func ExampleWorld_OverlappingEach() {
	world := threePosts()
	defer world.Close()
	areas := []physics.Area{
		{Box: geom.AABB{Min: physics.V(0, -5), Max: physics.V(25, 5)}},
		{Box: geom.AABB{Min: physics.V(25, -5), Max: physics.V(50, 5)}},
	}
	var found physics.Overlaps // keep it, and searching allocates nothing
	world.OverlappingEach(areas, &found)
	for i := range areas {
		fmt.Println("posts in area", i, "=", len(found.Of(i)))
	}
	// Output:
	// posts in area 0 = 2
	// posts in area 1 = 1
}
