package picture

import (
	"bytes"
	"image"
	"image/gif"
	"testing"

	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

func TestDrawFollowsItsOptions(t *testing.T) {
	world, err := physics.NewWorld(physics.Config{})
	check(t, err)
	defer world.Close()
	_, err = world.Add(physics.BodyDef{Kind: physics.Static, Position: v(0, 3)}, physics.Box(2, 2))
	check(t, err)
	for yDown, row := range map[bool]int{false: 20, true: 80} {
		picture := Draw(world, Options{Size: Size{Width: 100}, View: around(v(0, 0)), YDown: yDown})
		if inkAt(picture, 50, row) != sceneryInk || inkAt(picture, 50, 100-row) != backdropInk {
			t.Errorf("YDown %v: the box is not in row %d", yDown, row)
		}
	}
	for size, want := range map[Size]image.Point{{}: {960, 960}, {-1, -1}: {16, 16}, {1 << 30, 1}: {4096, 16}} {
		if got := Draw(world, Options{Size: size, View: around(v(0, 0))}).Rect.Size(); got != want {
			t.Errorf("the size %v gives %v, want %v", size, got, want)
		}
	}
}

func TestAWorldOfOnesOwnCanBeAnimated(t *testing.T) {
	world, err := physics.NewWorld(physics.Config{})
	check(t, err)
	defer world.Close()
	_, err = world.Add(physics.BodyDef{Velocity: v(1, 0)}, physics.Circle(1))
	check(t, err)
	var file bytes.Buffer
	sim, animation := &scene.Simulation{World: world, Setup: scene.Setup{Dt: 0.1}}, NewGIF(&file, Size{Width: 50}, false)
	for range 3 {
		check(t, animation.WriteFrame(sim))
		check(t, sim.Step())
	}
	check(t, animation.Finish(sim))
	read, err := gif.DecodeAll(&file)
	check(t, err)
	if len(read.Image) != 4 {
		t.Errorf("%d frames, want 4", len(read.Image))
	}
}
