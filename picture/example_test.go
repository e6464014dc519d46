package picture_test

import (
	"fmt"
	"log"

	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/picture"
)

func ExampleDraw() {
	world, err := physics.NewWorld(physics.Config{Gravity: physics.V(0, -10)})
	if err != nil {
		log.Fatal(err)
	}
	defer world.Close()
	if _, err := world.Add(physics.BodyDef{}, physics.Circle(1)); err != nil {
		log.Fatal(err)
	}

	img := picture.Draw(world, picture.Options{Size: picture.Size{Width: 320, Height: 240}})

	// The view fits the bodies, so the disc is in the middle. png.Encode would save the image.
	fmt.Println(img.Bounds().Size(), img.At(150, 110) != img.At(0, 0))
	// Output: (320,240) true
}
