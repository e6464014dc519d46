package physics_test

import (
	"errors"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/jostle/jostle/physics"
)

func TestTilesCoverEachSolidTileOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const columns, rows, size = 7, 6, 16.0
		solid := rapid.SliceOfN(rapid.Bool(), columns*rows, columns*rows).Draw(t, "solid")
		f := newWorld(t, physics.Config{})
		level := f.add(static, physics.Tiles(columns, rows, size, func(c, r int) bool { return solid[r*columns+c] })...)
		for i, want := range solid {
			covers := 0
			for s := range f.Shapes(level) {
				if c, _ := f.Geometry(s); c.Contains(v(float64(i%columns)+0.5, float64(i/columns)+0.5).Scale(size)) {
					covers++
				}
			}
			if covers > 1 || (covers == 1) != want {
				t.Fatalf("tile %d, solid %v, is in %d pieces", i, want, covers)
			}
		}
	})
}

func TestTilesMergeARoomIntoFourWalls(t *testing.T) {
	if room := physics.Tiles(30, 20, 1, func(c, r int) bool { return c < 2 || c > 27 || r < 3 || r > 18 }); len(room) != 4 {
		t.Errorf("%d pieces, want 4", len(room))
	}
}

func TestAnOutlineWeighsItsAreaAndHoldsWhatIsInItsHole(t *testing.T) {
	square := func(r float64) []vec { return []vec{v(-r, -r), v(r, -r), v(r, r), v(-r, r)} }
	f := newWorld(t, earth())
	f.floor()
	frame := f.at(0, 3, physics.Outline(square(3), square(2))...)
	f.add(static, physics.Loop(square(2)...).At(v(10, 3), 0)...)
	inFrame, inLoop := f.at(0, 3, physics.Circle(0.5)), f.at(10, 3, physics.Circle(0.5))
	f.run(2)
	mass, _ := f.Mass(frame)
	f.near("the mass", mass.Mass, 36-16, 1e-9)
	f.nearVec("the ball in the frame", f.state(inFrame).Position, v(0, 1.5), 0.005)
	f.nearVec("the ball in the loop", f.state(inLoop).Position, v(10, 1.5), 0.005)
}

func TestPiecesShareTheirSettings(t *testing.T) {
	f, filter := newWorld(t, earth()), physics.Filter{Layers: 4}
	chain := physics.Chain(v(0, 0), v(1, 0), v(1, 0), v(2, 1))
	count := 0
	for s := range f.Shapes(f.add(static, chain.WithFriction(0.1).WithFilter(filter)...)) {
		count++
		if info, _ := f.ShapeInfo(s); info.Material.Friction != 0.1 || info.Filter != filter {
			t.Errorf("a piece is %+v", info)
		}
	}
	f.near("the number of pieces", float64(count), 2, 0)
}

func TestBadPiecesAreReportedWhenAdded(t *testing.T) {
	all := func(int, int) bool { return true }
	for name, c := range map[string]struct {
		pieces physics.Pieces
		want   error
	}{
		"empty chain":    {physics.Chain(), physics.ErrDegenerate},
		"one point":      {physics.Chain(v(1, 1), v(1, 1)).At(v(1, 0), 1), physics.ErrDegenerate},
		"NaN in a chain": {physics.Chain(v(0, 0), v(math.NaN(), 1)), physics.ErrInvalid},
		"flat loop":      {physics.Loop(v(0, 0), v(1, 1)), physics.ErrDegenerate},
		"crossed":        {physics.Outline([]vec{v(0, 0), v(2, 2), v(2, 0), v(0, 1)}).WithFriction(1), physics.ErrDegenerate},
		"negative rows":  {physics.Tiles(1, -1, 1, all), physics.ErrInvalid},
		"too many tiles": {physics.Tiles(1<<20, 1<<20, 1, all), physics.ErrInvalid},
		"no size":        {physics.Tiles(1, 1, 0, all), physics.ErrDegenerate},
		"no tiles":       {physics.Tiles(1, 1, 1, nil), physics.ErrInvalid},
		"no change":      {physics.Tiles(1, 1, 1, all).Map(nil), physics.ErrInvalid},
		"no direction":   {physics.Pieces{physics.Box(1, 1).OneWay(vec{})}, physics.ErrInvalid},
	} {
		f := newWorld(t, earth())
		if _, err := f.Add(static, c.pieces...); !errors.Is(err, c.want) || f.Stats().Bodies != 0 {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}
