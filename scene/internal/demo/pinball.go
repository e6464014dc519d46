package demo

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/jostle/jostle/physics"
)

// The table is ten times life size. Its playfield spans x from -3 to 3, and the plunger's lane is on the right.
const (
	pinballRadius = 0.16
	pinballLane   = 3.25 // x of the middle of the lane
	plungerTop    = 1.3
	plungerStroke = 0.7
	flipperSwing  = 0.95 // radians
	flipperSpeed  = 16   // radians a second
)

// kicker is a part of the table that scores and throws the ball back. Its index plus 1 is its shape's user data.
type kicker struct {
	name   string
	at     physics.Vec
	shape  physics.ShapeDef
	speed  float64 // that it adds
	points int
}

func pinballKickers() []kicker {
	bumper, sling := physics.Circle(0.42), points(2.25, 4.1, 2.25, 3.05, 1.55, 2.6)
	return []kicker{
		{"bumper", physics.V(-1, 8.1), bumper, 5, 100},
		{"bumper", physics.V(1, 8.1), bumper, 5, 100},
		{"bumper", physics.V(0, 6.7), bumper, 5, 100},
		{"sling", physics.Vec{}, physics.Polygon(mirrored(-1, sling)...).Rounded(0.08), 3, 10},
		{"sling", physics.Vec{}, physics.Polygon(sling...).Rounded(0.08), 3, 10},
	}
}

// pinballFrame lets the flippers overlap the rails that lead to them.
func pinballFrame() physics.Filter { return physics.Filter{Group: -1} }

type pinballGame struct {
	Builder
	ball     physics.Body
	flippers [2]physics.Joint // left, right
	plunger  physics.Joint
	kickers  []kicker

	score, served int

	pilot  autopilot
	random *rand.PCG
	pull   float64 // how far the autopilot draws the plunger
}

// Pinball is a table with two flippers and a plunger.
func Pinball(opts Options) Setup {
	return Setup{
		Config: physics.Config{Gravity: physics.V(0, -9)},
		Dt:     1.0 / 120,
		Watch:  "ball",
		View:   viewOf(-3.4, -0.2, 3.9, 11.7),
		Help:   "Left and right: flippers. Hold and release space or down: plunger. It plays itself until you do.",
		NewGame: func(b Builder) Game {
			g := &pinballGame{Builder: b, kickers: pinballKickers(), served: 1, random: rand.NewPCG(opts.Seed, 0)}
			g.buildTable()
			g.buildMovingParts()
			return g
		},
	}
}

func (g *pinballGame) buildTable() {
	const wall = 0.06
	outline := append(points(3.5, 0), arc(physics.V(0.25, 8.1), 3.25, 0, math.Pi, 32)...)
	table := rail(wall, append(outline, points(-3, 6.2, -2.45, 5.3, -3, 4.8, -3, 0)...)...)
	table = append(table, rail(wall, points(3, 0, 3, 8.1)...)...)
	table = append(table, rail(wall, points(3, 6.2, 2.45, 5.3, 3, 4.8)...)...)
	for _, side := range []float64{-1, 1} {
		table = append(table, rail(wall, mirrored(side, points(3, 2.75, 1.25, 1.62))...)...)
		for _, x := range []float64{0.4, 1.2} {
			table = append(table, rail(wall, mirrored(side, points(x, 9.4, x, 9.9))...)...)
		}
		table = append(table, physics.Circle(0.1).At(physics.V(float64(side*1.2), 5.5), 0))
	}
	// The gate lets the ball out of the lane, and not back in.
	table = append(table, physics.Segment(physics.V(3, 8.15), physics.V(3.45, 8.55)).OneWay(physics.V(-0.66, 0.75)))
	g.Add("table", staticAt(0, 0), table.WithFriction(0.02).WithFilter(pinballFrame())...)

	for i, k := range g.kickers {
		g.Add(k.name, staticAt(k.at.X, k.at.Y), k.shape.WithFriction(0).WithRestitution(0.5).WithHitEvents().WithUserData(uint64(i+1)))
	}
}

func (g *pinballGame) buildMovingParts() {
	for i, name := range []string{"left flipper", "right flipper"} {
		side := float64(2*i - 1)
		pivot, swing := physics.V(float64(side*1.2), 1.5), float64(-side*flipperSwing)
		blade := physics.Polygon(mirrored(side, points(0, 0.06, 0, -0.06, -0.92, 0))...).Rounded(0.07)
		flipper := g.Add(name, physics.BodyDef{Position: pivot, Angle: float64(side * 0.5), Mass: 2}, blade.WithFilter(pinballFrame()))
		g.flippers[i] = g.AddJoint(physics.RevoluteJoint{B: flipper, Anchor: pivot, Limit: physics.Between(min(swing, 0), max(swing, 0))})
	}

	at := physics.V(pinballLane, plungerTop-0.25)
	plunger := g.Add("plunger", physics.BodyDef{Position: at, Mass: 2, GravityScale: physics.Some(0)}, physics.Box(0.3, 0.5))
	g.plunger = g.AddJoint(physics.PrismaticJoint{
		B: plunger, Anchor: at, Axis: physics.V(0, 1),
		Spring: physics.Spring{Hertz: 4.5}, Limit: physics.Between(-plungerStroke, 0),
	})
	g.ball = g.Add("ball", physics.BodyDef{Position: physics.V(pinballLane, plungerTop+pinballRadius), Mass: 0.1},
		physics.Circle(pinballRadius).WithFriction(0.2).WithRestitution(0.25))
}

func (g *pinballGame) Status() string { return fmt.Sprintf("score %d, ball %d", g.score, g.served) }

func (g *pinballGame) Memory() map[string]any {
	return map[string]any{"score": &g.score, "served": &g.served, "played": &g.pilot.off, "random": g.random, "pull": &g.pull}
}

func (g *pinballGame) BeforeStep(held Keys, _ float64) error {
	keys := g.pilot.keys(held, g.play)
	var draw physics.Motor
	if keys&(keyAction|keyDown) != 0 {
		draw = physics.Motor{Speed: -1.2, MaxForce: 2000}
	}
	return errors.Join(
		g.flip(0, keys&keyLeft != 0),
		g.flip(1, keys&keyRight == 0),
		g.World.SetMotor(g.plunger, draw),
		g.kick(),
		g.serve(),
	)
}

func (g *pinballGame) flip(flipper int, anticlockwise bool) error {
	motor := physics.Motor{Speed: -flipperSpeed, MaxForce: 500}
	if anticlockwise {
		motor.Speed = flipperSpeed
	}
	return g.World.SetMotor(g.flippers[flipper], motor)
}

func (g *pinballGame) kick() error {
	for _, hit := range g.World.Events().Hits {
		away, id := hit.Normal, hit.A.ShapeUserData
		if hit.A.Body == g.ball {
			away, id = away.Neg(), hit.B.ShapeUserData
		}
		if id == 0 {
			continue
		}
		k := g.kickers[id-1]
		g.score += k.points
		ball, _ := g.World.State(g.ball)
		if err := g.World.SetVelocity(g.ball, ball.Velocity.AddScaled(away, k.speed)); err != nil {
			return err
		}
	}
	return nil
}

// serve puts a ball that has drained back above the plunger.
func (g *pinballGame) serve() error {
	w := g.World
	if ball, _ := w.State(g.ball); ball.Position.Y > -0.5 {
		return nil
	}
	g.served++
	return errors.Join(w.Teleport(g.ball, physics.V(pinballLane, plungerTop+0.5), 0), w.SetVelocity(g.ball, physics.Vec{}), w.SetSpin(g.ball, 0))
}

// play shoots a ball that rests on the plunger, and flips at one that is over a flipper.
func (g *pinballGame) play() Keys {
	ball, _ := g.World.State(g.ball)
	plunger, _ := g.World.JointState(g.plunger)
	at := ball.Position
	switch {
	case at.X > 3:
		if g.pull == 0 && at.Y < plungerTop+2*pinballRadius && ball.Velocity.Len() < 0.1 {
			g.pull = 0.55 + float64(0.14*rand.New(g.random).Float64())
		}
		if g.pull > 0 && plunger.Position > -g.pull {
			return keyAction
		}
		g.pull = 0
	case at.Y < 1 || at.Y > 1.9 || math.Abs(at.X) > 0.85:
	case at.X < 0:
		return keyLeft
	default:
		return keyRight
	}
	return 0
}
