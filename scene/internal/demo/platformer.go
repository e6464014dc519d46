package demo

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

const (
	heroSpeed        = 5.5
	heroAcceleration = 45 // the most that its run speeds up or slows, a second
	heroJump         = 11
	heroGravity      = 25
	coyoteTime       = 0.1 // seconds after leaving a ledge in which a jump still works

	ferryMiddle, ferryReach = 18, 1.8
	ferryPace               = 1.2 // radians a second
)

type platformerGame struct {
	Builder
	hero  physics.Character
	ferry physics.Body

	run              float64 // the hero's speed, which an obstacle does not take away, so that it pushes with all its force
	airborne         float64 // seconds since the hero stood, or at least coyoteTime after a jump
	held             Keys    // in the step before
	coins, collected int

	pilot autopilot
	route []waypoint // what the autopilot has still to do
}

// waypoint is a place on the autopilot's tour. It is reached when the hero stands at X.
type waypoint struct {
	X     float64
	Key   Keys    // pressed on the way
	Ferry float64 // unless 0, the hero first waits until the ferry is near this x
}

func platformerTour() []waypoint {
	const near, far = ferryMiddle - ferryReach, ferryMiddle + ferryReach
	return []waypoint{
		{X: 14.7}, {X: near, Ferry: near}, {X: 22, Ferry: far}, {X: 28.5},
		{X: 28.5, Key: keyUp}, {X: 28.5, Key: keyUp}, {X: 27}, {X: 23.5, Key: keyUp},
		{X: 21}, {X: 17.5, Key: keyUp}, {X: 15}, {X: 11.5, Key: keyUp}, {X: 9}, {X: 5.5, Key: keyUp},
		{X: 4}, {X: 4, Key: keyDown},
	}
}

// Platformer is a level for a character that runs and jumps.
func Platformer(Options) Setup {
	return Setup{
		Config: physics.Config{
			Gravity: physics.V(0, -heroGravity),
			Bounds:  physics.Bounds{Max: physics.V(30, 0), MinX: physics.Wall, MaxX: physics.Wall},
		},
		Watch: "hero",
		View:  viewOf(-0.2, -2, 30.2, 12),
		Help:  "Left and right: run. Up or space: jump. Down: drop through. It plays itself until you do.",
		NewGame: func(b Builder) Game {
			g := &platformerGame{Builder: b, route: platformerTour()}
			g.build()
			return g
		},
	}
}

func (g *platformerGame) build() {
	g.Add("ground", staticAt(0, 0), physics.Outline(points(
		0, 1, 3, 1, 3, 1.25, 3.6, 1.25, 3.6, 1.5, 4.2, 1.5, 4.2, 1.75, 4.8, 1.75, 4.8, 2, // steps
		7, 2, 9.5, 1, 15, 1, 15, -1, 21, -1, 21, 1, // a slope and a pit
		23.5, 1, 26.5, 2.5, 30, 2.5, 30, -9, 0, -9,
	))...)
	ledge := physics.Box(3.2, 0.1).Rounded(0.05).OneWay(physics.V(0, 1))
	for i, at := range points(28.3, 4.3, 28.3, 6.2, 22.5, 7.2, 16.5, 7.9, 10.5, 7.2, 4.5, 6.2) {
		g.Add("ledge"+strconv.Itoa(i+1), staticAt(at.X, at.Y), ledge)
	}
	g.ferry = g.Add("ferry", physics.BodyDef{Kind: physics.Kinematic, Position: ferryAt(0)},
		physics.Box(2.2, 0.2).Rounded(0.05).OneWay(physics.V(0, 1)))

	g.hero = physics.Character{
		Shape:      physics.Capsule(physics.V(0, 0.32), physics.V(0, 0.95), 0.32),
		Position:   physics.V(1, 1.01),
		StepHeight: 0.3, SnapDistance: physics.Some(0.3), PushForce: 900, Mass: 60,
	}
	g.hero.Body = g.Add("hero", physics.BodyDef{Kind: physics.Kinematic, Position: g.hero.Position}, g.hero.Shape)
	for i, at := range points(11, 1.45, 12.2, 1.45, 12.2, 2.35) {
		g.Add("crate"+strconv.Itoa(i+1), physics.BodyDef{Position: at, Mass: 12}, physics.Box(0.9, 0.9).WithFriction(0.3))
	}
	for _, at := range points(3.9, 2.4, 5.9, 2.8, 8.3, 2.3, 17, 1.8, 18, 1.8, 19, 1.8, 23, 1.8, 25, 2.6, 27, 3.3,
		28.5, 5.2, 28.5, 7.1, 25.2, 9.1, 22.5, 8.1, 19.2, 10.1, 16.5, 8.8, 13.2, 10.6, 10.5, 8.1, 7.2, 9.9, 4.5, 7.1) {
		g.coins++
		g.Add("coin"+strconv.Itoa(g.coins), staticAt(at.X, at.Y), physics.Circle(0.22).AsSensor())
	}
}

func ferryAt(seconds float64) physics.Vec {
	return physics.V(ferryMiddle-float64(ferryReach*geom.Rotation(ferryPace*seconds).Cos), 0.85)
}

func (g *platformerGame) Status() string { return fmt.Sprintf("coins %d of %d", g.collected, g.coins) }

func (g *platformerGame) Memory() map[string]any {
	return map[string]any{
		"hero": &g.hero, "run": &g.run, "airborne": &g.airborne, "held": &g.held, "collected": &g.collected, "played": &g.pilot.off, "route": &g.route,
	}
}

func (g *platformerGame) BeforeStep(held Keys, dt float64) error {
	w := g.World
	g.steer(g.pilot.keys(held, g.play), dt)
	return errors.Join(g.collect(), w.DriveTo(g.ferry, ferryAt(w.Time()+dt), 0, dt), w.MoveCharacter(&g.hero, dt))
}

func (g *platformerGame) steer(keys Keys, dt float64) {
	const jump = keyUp | keyAction
	hero := &g.hero
	wish := 0.0
	if keys&keyLeft != 0 {
		wish -= heroSpeed
	}
	if keys&keyRight != 0 {
		wish += heroSpeed
	}
	most := float64(heroAcceleration * dt)
	g.run += min(max(wish-g.run, -most), most)
	hero.Velocity = physics.V(g.run, hero.Velocity.Y-float64(heroGravity*dt))
	if g.airborne += dt; hero.Grounded {
		g.airborne = 0
	}
	if keys&^g.held&jump != 0 && g.airborne < coyoteTime {
		hero.Velocity.Y, g.airborne = heroJump, coyoteTime
	}
	hero.DropThrough, g.held = keys&keyDown != 0, keys
}

func (g *platformerGame) collect() error {
	for _, touch := range g.World.Events().SensorBegan {
		if touch.B.Body == g.hero.Body {
			g.collected++
			if err := g.World.Remove(touch.A.Body); err != nil {
				return err
			}
		}
	}
	return nil
}

func (g *platformerGame) play() Keys {
	if len(g.route) == 0 {
		return 0
	}
	next := &g.route[0]
	if next.Ferry != 0 && math.Abs(ferryAt(g.World.Time()).X-next.Ferry) > 0.1 {
		return 0
	}
	keys, ahead := next.Key, next.X-g.hero.Position.X
	next.Key, next.Ferry = 0, 0
	switch {
	case ahead > 0.3:
		keys |= keyRight
	case ahead < -0.3:
		keys |= keyLeft
	case keys == 0 && g.hero.Grounded:
		g.route = g.route[1:]
	}
	return keys
}
