package level_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/jostle/jostle/level"
	"github.com/jostle/jostle/physics"
)

// A game would use an embed.FS, or os.DirFS.
var assets = fstest.MapFS{"cave.tmx": {Data: []byte(`
<map orientation="orthogonal" width="3" height="3" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="rock" tilewidth="16" tileheight="16"/>
 <layer name="ground"><data encoding="csv">0,0,0, 1,1,1, 1,1,1</data></layer>
 <objectgroup><object name="start" x="24" y="8"><point/></object></objectgroup>
</map>`)}}

func Example() {
	m, err := level.Load(assets, "cave.tmx", level.Options{Solid: []string{"ground"}, PixelsPerUnit: 16, YUp: true})
	if err != nil {
		log.Fatal(err)
	}
	world, _ := physics.NewWorld(physics.Config{Gravity: physics.V(0, -10)})
	defer world.Close()
	placed, _ := m.AddTo(world)

	start, _ := m.Object("start")
	ball, _ := world.Add(physics.BodyDef{Position: start.Position}, physics.Circle(0.3))
	settle := func() {
		for range 120 {
			_ = world.Step(1.0 / 60)
		}
		state, _ := world.State(ball)
		fmt.Printf("the ball rests at %.1f\n", state.Position.Y)
	}
	settle()
	grid, _ := placed.Grid("ground")
	_, _ = world.DigTile(grid, 1, 1)
	settle()
	// Output:
	// the ball rests at 2.3
	// the ball rests at 1.3
}
