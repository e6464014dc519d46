package main

import (
	"bytes"
	"image"
	"image/png"
	"testing"
)

func TestTheFountainIsSteadyAndLeansDownwind(t *testing.T) {
	var file bytes.Buffer
	drops, err := run(&file)
	if err != nil {
		t.Fatal(err)
	}
	if n := len(drops.Positions); n < rate*lifetime*98/100 || n > rate*lifetime*102/100 {
		t.Errorf("%d drops, want %d", n, rate*lifetime)
	}
	picture, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	var upwind, downwind int // lit pixels on either side of the nozzle
	gray := picture.(*image.Gray)
	for i, shade := range gray.Pix {
		if shade != 0 && i%gray.Stride < gray.Stride/4 {
			upwind++
		} else if shade != 0 {
			downwind++
		}
	}
	if upwind == 0 || downwind < 3*upwind {
		t.Errorf("%d pixels are lit upwind and %d downwind", upwind, downwind)
	}
}
