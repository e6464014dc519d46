package main

import (
	"embed"
	"errors"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/level"
	"github.com/jostle/jostle/physics"
)

//go:embed cave.tmx
var assets embed.FS

// A tile is a metre, and y is up.
const (
	dt         = 1.0 / 60
	gravity    = 20
	runSpeed   = 5
	jumpSpeed  = 10
	climbSpeed = 3
	swimSpeed  = 4
	afloat     = 0.8 // the share of the hero that is under water when it floats
	waterDrag  = 4

	ladderReach = 3.0 / 16 // how far a ladder's sensor rises above the plank at its top
)

// input is what the player holds in one tick. x and y are from -1 to 1.
type input struct {
	x, y      float64
	jump, dig bool
}

type game struct {
	world  *physics.World
	cave   *level.Map
	soil   physics.TileGrid
	things map[physics.Body]level.Object

	hero      physics.Character
	ladders   int // how many the hero is at
	ladderTop float64
	climbing  bool
	wet       physics.Immersion
	coins     []string // the names of those that it has taken
	dug       int
}

func newGame() (*game, error) {
	cave, err := level.Load(assets, "cave.tmx", level.Options{
		Solid: []string{"rock", "soil"}, PixelsPerUnit: 16, YUp: true,
		Classes: map[string]level.Properties{"coin": {"sensor": true}, "ladder": {"sensor": true}},
	})
	if err != nil {
		return nil, err
	}
	world, err := physics.NewWorld(physics.Config{Gravity: physics.V(0, -gravity)})
	if err != nil {
		return nil, err
	}
	g := &game{world: world, cave: cave, things: map[physics.Body]level.Object{}}
	if err := errors.Join(g.addCave(), g.addHero()); err != nil {
		world.Close()
		return nil, err
	}
	return g, nil
}

func (g *game) addCave() error {
	placed, err := g.cave.AddTo(g.world)
	if err != nil {
		return err
	}
	g.soil, _ = placed.Grid("soil")
	for i, o := range g.cave.Objects {
		if len(o.Shapes) > 0 {
			g.things[placed.Objects[i]] = o
		}
		if o.Class == "water" {
			half := o.Size.Scale(0.5)
			region := geom.AABB{Min: o.Def.Position.Sub(half), Max: o.Def.Position.Add(half)}
			if _, err := g.world.AddWater(physics.WaterDef{Region: region, Density: 2}); err != nil {
				return err
			}
		}
	}
	return nil
}

// addHero gives the hero a body, so that sensors notice it. Its position is that of its feet.
func (g *game) addHero() (err error) {
	start, ok := g.cave.Object("start")
	if !ok {
		return errors.New(`the map has no object named "start"`)
	}
	g.hero = physics.Character{
		Shape: physics.Capsule(physics.V(0, 0.3), physics.V(0, 1.1), 0.3), Position: start.Position, StepHeight: 0.3, Mass: 0.5, PushForce: 20,
	}
	g.hero.Body, err = g.world.Add(physics.BodyDef{Kind: physics.Kinematic, Position: start.Position}, g.hero.Shape)
	return err
}

func (g *game) tick(in input) error {
	if in.dig && g.hero.Grounded {
		if err := g.dig(); err != nil {
			return err
		}
	}
	g.steer(in)
	if err := g.world.MoveCharacter(&g.hero, dt); err != nil {
		return err
	}
	if err := g.world.Step(dt); err != nil {
		return err
	}
	return g.followSensors()
}

// dig empties the tile under the hero. The grid is that of the soil's layer, so rock stays.
func (g *game) dig() error {
	column, row, _ := g.world.TileAt(g.soil, g.hero.Position.Sub(physics.V(0, 0.5)))
	dug, err := g.world.DigTile(g.soil, column, row)
	if dug {
		g.dug++
	}
	return err
}

func (g *game) swimming() bool { return g.wet.Share > 0.5 }

// steer sets the hero's velocity for climbing, swimming or running.
func (g *game) steer(in input) {
	hero := &g.hero
	g.wet = g.world.ShapeImmersion(hero.Shape, hero.Position, 0)
	hero.DropThrough = in.y < 0
	if g.climbing {
		hero.Velocity = physics.Vec{} // so that it does not hop off the top
	}
	grips := in.y != 0 || g.climbing && in.x == 0
	g.climbing = g.ladders > 0 && grips && !in.jump && (in.y < 0 || hero.Position.Y < g.ladderTop)
	if g.climbing {
		hero.Velocity, hero.Inherited = physics.V(0, climbSpeed*in.y), physics.Vec{}
		return
	}
	hero.Velocity.Y -= float64(gravity * (1 - float64(g.wet.Share/afloat)) * dt)
	if g.swimming() {
		slip := physics.V(in.x, in.y).Scale(swimSpeed).Sub(hero.Velocity)
		hero.Velocity = hero.Velocity.AddScaled(slip, waterDrag*g.wet.Share*dt)
	} else {
		hero.Velocity.X = runSpeed * in.x
	}
	if atSurface := g.swimming() && g.wet.Share < 0.95; in.jump && (hero.Grounded || atSurface) {
		hero.Velocity.Y = jumpSpeed
	}
}

func (g *game) followSensors() error {
	events := g.world.Events()
	for _, touch := range events.SensorEnded {
		if touch.B.Body == g.hero.Body && g.things[touch.A.Body].Class == "ladder" {
			g.ladders--
		}
	}
	for _, touch := range events.SensorBegan {
		if touch.B.Body != g.hero.Body {
			continue
		}
		switch thing := g.things[touch.A.Body]; thing.Class {
		case "ladder":
			g.ladders++
			g.ladderTop = thing.Position.Y - ladderReach
		case "coin":
			g.coins = append(g.coins, thing.Name)
			delete(g.things, touch.A.Body)
			if err := g.world.Remove(touch.A.Body); err != nil {
				return err
			}
		}
	}
	return nil
}
