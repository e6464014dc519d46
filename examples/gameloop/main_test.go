package main

import (
	"strings"
	"testing"
)

// play presses a key and runs two seconds in the given number of frames. It returns the last picture.
func play(t *testing.T, key rune, frames int) (*game, string) {
	t.Helper()
	g, err := newGame()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(g.loop.World.Close)
	g.press(key)
	var picture string
	for range frames {
		if picture, err = g.frame(2.005 / float64(frames)); err != nil {
			t.Fatal(err)
		}
	}
	return g, picture
}

func TestTheHeroPushesTheCrateAlikeAtAnyFrameRate(t *testing.T) {
	slow, picture := play(t, 'd', 47)
	fast, _ := play(t, 'd', 288)
	if slow.loop.World.Hash() != fast.loop.World.Hash() {
		t.Error("the frame rate changed the game")
	}
	if crate, _ := slow.loop.World.State(slow.crate); !(crate.Position.X > 8) {
		t.Errorf("the crate is at %v, want it pushed along", crate.Position)
	}
	if column := strings.IndexByte(picture, '@') % (columns + 1); column < 4*8 {
		t.Errorf("the hero is drawn in column %d:\n%s", column, picture)
	}
}
