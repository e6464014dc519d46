// Particles runs a fountain in the wind, and writes a picture of it: go run ./examples/particles > fountain.png
package main

import (
	"errors"
	"image"
	"image/color"
	"image/png"
	"io"
	"log"
	"os"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

const (
	rate     = 400 // drops a second
	lifetime = 4   // seconds
)

func main() {
	if _, err := run(os.Stdout); err != nil {
		log.Fatal(err)
	}
}

// run writes the picture, and returns the drops that are in it.
func run(out io.Writer) (drops physics.Batch, err error) {
	v := physics.V
	w, err := physics.NewWorld(physics.Config{Gravity: v(0, -10), Bounds: physics.Bounds{MinY: physics.Wall}})
	if err != nil {
		return drops, err
	}
	defer w.Close()

	_, windErr := w.AddField(physics.WindField{Velocity: v(6, 0), Drag: 0.3})
	_, err = w.AddEmitter(physics.EmitterDef{
		Region:         geom.AABB{Min: v(4, 0.2), Max: v(6, 1.2)},
		Rate:           rate,
		Body:           physics.BodyDef{Velocity: v(0, 17), Lifetime: lifetime},
		Shape:          physics.Circle(0.04).WithRestitution(0.4),
		VelocitySpread: v(1.5, 1.5),
	})
	err = errors.Join(windErr, err)
	for step := 0; err == nil && step < 5*60; step++ {
		err = w.Step(1.0 / 60)
	}
	if err != nil {
		return drops, err
	}

	// One call reads every body into slices, as a renderer wants them. Keep the batch, and it allocates nothing.
	w.ReadAll(&drops, physics.Positions|physics.Velocities)
	return drops, png.Encode(out, draw(&drops))
}

// draw shows 20 m by 15, with fast drops brighter.
func draw(drops *physics.Batch) image.Image {
	const scale = 40 // pixels to a metre
	picture := image.NewGray(image.Rect(0, 0, 20*scale, 15*scale))
	for i, at := range drops.Positions {
		x, y := int(at.X*scale), picture.Rect.Dy()-int(at.Y*scale)
		shade := color.Gray{Y: uint8(110 + min(145, 10*drops.Velocities[i].Len()))}
		for pixel := range 9 {
			picture.SetGray(x+pixel%3-1, y+pixel/3-1, shade)
		}
	}
	return picture
}
