// Gameloop is a small game in the terminal: a fixed-rate Stepper, input, a character and drawing.
// Type a or d to run, s to stop, w to jump or q to quit, and then Enter.
package main

import (
	"bufio"
	"fmt"
	"image/color"
	"log"
	"math"
	"os"
	"strings"
	"time"

	"github.com/jostle/jostle/physics"
)

func main() {
	g, err := newGame()
	if err != nil {
		log.Fatal(err)
	}
	defer g.loop.World.Close()

	keys := make(chan rune)
	go func() {
		defer close(keys)
		for input := bufio.NewReader(os.Stdin); ; {
			key, _, err := input.ReadRune()
			if err != nil || key == 'q' {
				return
			}
			keys <- key
		}
	}()
	frames, last := time.Tick(time.Second/30), time.Now()
	for {
		select {
		case key, open := <-keys:
			if !open {
				return
			}
			g.press(key)
		case now := <-frames:
			picture, err := g.frame(now.Sub(last).Seconds())
			if err != nil {
				log.Fatal(err)
			}
			last = now
			fmt.Print("\x1b[H\x1b[J", picture, "a d: run, s: stop, w: jump, q: quit; then Enter\n")
		}
	}
}

type game struct {
	loop  physics.Stepper
	hero  physics.Character
	crate physics.Body
	run   float64 // metres a second
	jump  bool
}

func newGame() (*game, error) {
	v := physics.V
	w, err := physics.NewWorld(physics.Config{Gravity: v(0, -20), Bounds: physics.Walled(v(0, 0), v(width, height))})
	if err != nil {
		return nil, err
	}
	g := &game{hero: physics.Character{Shape: physics.Capsule(v(0, 0.4), v(0, 1.4), 0.4), Position: v(2, 0.1), PushForce: 100}}
	g.loop = physics.Stepper{World: w, Before: g.beforeStep}
	if _, err = w.Add(physics.BodyDef{Kind: physics.Static}, physics.Polygon(v(12, 0), v(width, 0), v(width, 2))); err != nil {
		return nil, err
	}
	if g.crate, err = w.Add(physics.BodyDef{Position: v(6, 3)}, physics.Box(1.2, 1.2)); err != nil {
		return nil, err
	}
	g.hero.Body, err = w.Add(physics.BodyDef{Kind: physics.Kinematic, Position: g.hero.Position}, g.hero.Shape)
	return g, err
}

// press only notes a key. A frame may take no step or several, so input is applied in beforeStep.
func (g *game) press(key rune) {
	switch key {
	case 'a':
		g.run = -4
	case 'd':
		g.run = 4
	case 's':
		g.run = 0
	case 'w':
		g.jump = true
	}
}

func (g *game) beforeStep(dt float64) error {
	g.hero.Velocity = physics.V(g.run, g.hero.Velocity.Y).AddScaled(g.loop.World.Config().Gravity, dt)
	if g.jump && g.hero.Grounded {
		g.hero.Velocity.Y = 9
	}
	g.jump = false
	return g.loop.World.MoveCharacter(&g.hero, dt)
}

// frame takes the steps that are due, and draws the world.
func (g *game) frame(seconds float64) (string, error) {
	if _, err := g.loop.Advance(seconds); err != nil {
		return "", err
	}
	s := screen([]byte(strings.Repeat(strings.Repeat(" ", columns)+"\n", rows)))
	g.loop.World.Draw(s, physics.DrawOptions{})
	pose, _ := g.loop.Pose(g.hero.Body) // Between steps, so that a sprite moves smoothly.
	s.plot(pose.Apply(physics.V(0, 1.2)), '@')
	return string(s), nil
}

// The room in metres, and in characters, which are twice as tall as they are wide.
const (
	width, height = 18, 6
	columns, rows = 4*width + 1, 2*height + 1
)

// screen is lines of text, and a physics.Canvas.
type screen []byte

func (s screen) plot(at physics.Vec, mark byte) {
	if x, y := int(math.Round(4*at.X)), int(math.Round(2*(height-at.Y))); x >= 0 && x < columns && y >= 0 && y < rows {
		s[y*(columns+1)+x] = mark
	}
}

func (s screen) Line(from, to physics.Vec, _ color.RGBA) {
	along := to.Sub(from)
	for d := 0.0; d <= along.Len(); d += 0.1 {
		s.plot(from.AddScaled(along.Unit(), d), '#')
	}
}

func (s screen) Circle(center physics.Vec, _ float64, _ color.RGBA) { s.plot(center, 'o') }
