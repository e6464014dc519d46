package physics_test

import (
	"fmt"
	"image/color"
	"log"

	"github.com/jostle/jostle/physics"
)

// svg is a Canvas that prints SVG elements.
type svg struct{}

func (svg) Line(from, to physics.Vec, ink color.RGBA) {
	fmt.Printf("<path d='M%g %gL%g %g' stroke='#%x'/>\n", from.X, from.Y, to.X, to.Y, []byte{ink.R, ink.G, ink.B})
}

func (svg) Circle(center physics.Vec, radius float64, ink color.RGBA) {
	fmt.Printf("<circle cx='%g' cy='%g' r='%g' stroke='#%x'/>\n", center.X, center.Y, radius, []byte{ink.R, ink.G, ink.B})
}

func ExampleWorld_Draw() {
	world, err := physics.NewWorld(physics.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer world.Close()
	if _, err := world.Add(physics.BodyDef{Position: physics.V(5, 5)}, physics.Circle(2)); err != nil {
		log.Fatal(err)
	}
	world.Draw(svg{}, physics.DrawOptions{})
	// Output:
	// <circle cx='5' cy='5' r='2' stroke='#f0a050'/>
	// <path d='M5 5L7 5' stroke='#f0a050'/>
}
