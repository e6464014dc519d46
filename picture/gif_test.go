package picture

import (
	"bytes"
	"image"
	"image/draw"
	"image/gif"
	"slices"
	"testing"

	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

func TestAnimationsPlayInRealTimeAndEndAsTheStillDoes(t *testing.T) {
	for _, c := range []struct {
		dt           float64
		steps, every int // every is 0 to leave it to the GIF
		frames       int
	}{
		{1.0 / 60, 120, 0, 61},
		{1.0 / 60, 120, 7, 19}, // and the end
		{0.01, 200, 1, 101},
		{0.01, 0, 1, 1},
	} {
		sim := start(t, scene.Setup{Dt: c.dt, View: around(v(0, 0)), Populate: holding(physics.BodyDef{Position: v(-3, 0), Velocity: v(3, 1), Spin: 1}, physics.Box(2, 2))})
		var file bytes.Buffer
		g := NewGIF(&file, Size{Width: 100}, c.every > 0)
		for step := range c.steps {
			if step%max(c.every, 1) == 0 {
				check(t, g.WriteFrame(sim))
			}
			check(t, sim.Step())
		}
		streamed := file.Len()
		check(t, g.Finish(sim))
		if c.steps > 0 && streamed < file.Len()*8/10 {
			t.Errorf("%+v: only %d of %d bytes were written before the end", c, streamed, file.Len())
		}

		animation, err := gif.DecodeAll(&file)
		check(t, err)
		if len(animation.Image) != c.frames || slices.Min(animation.Delay) < leastDelay {
			t.Errorf("%+v: the delays are %v", c, animation.Delay)
		}
		screen, played := image.NewRGBA(image.Rect(0, 0, 100, 100)), -lastDelay
		for i, frame := range animation.Image {
			draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
			played += animation.Delay[i]
		}
		near(t, "the length in hundredths", float64(played), 100*c.dt*float64(c.steps), 1)
		want := still(t, sim, 0)
		for i := range 100 * 100 {
			if a, b := inkAt(screen, i%100, i/100).rgba(), inkAt(want, i%100, i/100).rgba(); max(a.R, b.R)-min(a.R, b.R) > 24 {
				t.Fatalf("%+v: pixel %d is %v, want %v", c, i, a, b)
			}
		}
	}
}

func TestThePaletteFitsAGIF(t *testing.T) {
	if palette := gifPalette(); len(palette) != transparent+1 {
		t.Errorf("%d colours", len(palette))
	}
}
