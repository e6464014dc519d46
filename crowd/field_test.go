package crowd

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/physics"
)

func open(t *testing.T, settings physics.Config, config Config) *Crowd {
	t.Helper()
	world, err := physics.NewWorld(settings)
	ok(t, err)
	t.Cleanup(world.Close)
	c, err := New(world, config)
	ok(t, err)
	return c
}

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestFieldIsTheDistanceInTheOpen(t *testing.T) {
	c := open(t, physics.Config{}, Config{Area: Rect(geom.V(-10, -10), geom.V(10, 10))})
	goal, err := c.ToPoint(Vec{})
	ok(t, err)
	ok(t, c.provide(goalSlot(goal), defaultRadius))
	way := c.goals[goal].fields[0]
	for angle := 0.0; angle < 2*math.Pi; angle += 0.1 {
		p := geom.Rotation(angle).Apply(geom.V(8, 0))
		direction, cost, _ := c.floor.downhill(&way, p, c.floor.clearance(p))
		if math.Abs(cost-8) > 0.12 || direction.Unit().Dot(p.Unit()) > -0.999 {
			t.Errorf("from %v the way is %v, at a cost of %v", p, direction.Unit(), cost)
		}
	}
}

func TestFloorAgreesWithBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	point := func() Vec { return geom.V(20*r.Float64(), 20*r.Float64()) }
	for _, cell := range []float64{0.1, 0.7, 3} {
		area := Outline(geom.V(0, 1), geom.V(19, 0), geom.V(20, 20), geom.V(9, 12), geom.V(1, 19))
		c := open(t, physics.Config{}, Config{Area: area, CellSize: cell})
		for range 6 {
			p := point()
			_, err := c.AddObstacle(Outline(p, p.AddScaled(point(), 0.2), p.AddScaled(point(), 0.2)))
			ok(t, err)
		}
		ok(t, c.RemoveObstacle(2))
		f, walls, blocks := c.floor, slices.Collect(area.edges), Area{}
		for _, o := range f.obstacles {
			walls, blocks = slices.AppendSeq(walls, o.edges), append(blocks, o.Area...)
		}
		for range 2000 {
			path, nearest := segment{point(), point()}, math.Inf(1)
			for _, w := range walls {
				nearest = min(nearest, math.Sqrt(w.distanceSq(path.a)))
			}
			if f.clearance(path.a) > nearest+1e-5 || f.walkable(path.a) != (area.Contains(path.a) && !blocks.Contains(path.a)) ||
				area.Contains(path.a) && (f.blocked(path) != slices.ContainsFunc(walls, path.crosses) || f.fits(path.a, 0.5) != (nearest >= 0.5)) {
				t.Fatalf("with cells of %v, the floor is wrong about %v", cell, path)
			}
		}
		mended := f.nodes
		if f.build(slices.Collect(area.edges)); !slices.Equal(mended, f.nodes) {
			t.Errorf("with cells of %v, the mended floor differs from a new one", cell)
		}
	}
}

func TestGridAgreesWithBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	periodic := func(x, y float64) physics.Bounds {
		return physics.Bounds{Max: geom.V(x, y), MinX: physics.Periodic, MaxX: physics.Periodic, MinY: physics.Periodic, MaxY: physics.Periodic}
	}
	for _, bounds := range []physics.Bounds{{}, periodic(13, 7), periodic(2, 3), periodic(5000, 900)} {
		c := open(t, physics.Config{Bounds: bounds}, Config{})
		for i := range 300 {
			at := geom.V(20*r.Float64()-10, 20*r.Float64()-10)
			if i == 7 {
				at = at.Scale(1e8)
			}
			_, err := c.Add(at, AgentDef{})
			ok(t, err)
		}
		c.bindWorld()
		c.sortAgents()
		if cells := len(c.grid.Starts); cells > 10*c.Len() {
			t.Errorf("a far agent makes the grid take %d cells", cells)
		}
		for a := range c.all {
			radius, want := 3*r.Float64(), 0
			for b := range c.all {
				want += num.OneIf(c.space.shortest(b.Position.Sub(a.Position)).Len() < radius)
			}
			if got := len(c.grid.within(&c.neighborhoods[0], a.Position, Vec{}, radius)); got != want {
				t.Fatalf("in %+v, %d are within %v of %v, want %d", bounds, got, radius, a.Position, want)
			}
		}
	}
}
