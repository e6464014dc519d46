package physics_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

func (f fixture) solidTiles(columns, rows int) physics.TileGrid {
	tiles := physics.Tiles(columns, rows, 1, func(int, int) bool { return true })
	return physics.TileGrid{Body: f.add(bodyDef{Kind: physics.Static}, tiles...), Size: v(1, 1)}
}

func (f fixture) dig(grid physics.TileGrid, column, row int) bool {
	dug, err := f.DigTile(grid, column, row)
	f.must(err)
	return dug
}

func TestDiggingAndFillingFollowAGridOfBooleans(t *testing.T) {
	const side, size = 12, 0.3
	f, random := newWorld(t, earth()), rand.New(rand.NewPCG(1, 2))
	var solid [side][side]bool
	for i := range side * side {
		solid[i/side][i%side] = random.IntN(8) > 0
	}
	pose := geom.Pose{Position: v(3, -7), Rotation: geom.Rotation(0.4)}
	tiles := physics.Tiles(side, side, size, func(c, r int) bool { return solid[c][r] }).WithFriction(0.25)
	grid := physics.TileGrid{Body: f.add(bodyDef{Kind: physics.Static, Position: pose.Position, Angle: 0.4}, tiles...), Size: v(size, size)}
	for range 300 {
		c, r := random.IntN(side), random.IntN(side)
		fill := random.IntN(3) == 0
		if fill {
			f.must(f.FillTile(grid, c, r, physics.Box(size, size).WithFriction(0.25)))
		} else if dug := f.dig(grid, c, r); dug != solid[c][r] {
			t.Fatalf("digging (%d, %d) returned %v", c, r, dug)
		}
		solid[c][r] = fill
		for i := range side * side {
			c, r := i/side, i%side
			point := pose.Apply(v(float64(c)+0.01+0.98*random.Float64(), float64(r)+0.01+0.98*random.Float64()).Scale(size))
			found := slices.Collect(f.ShapesAt(point, physics.Filter{}))
			if len(found) > 1 || len(found) == 1 != solid[c][r] {
				t.Fatalf("tile (%d, %d) has %d shapes, and solid is %v", c, r, len(found), solid[c][r])
			}
			if column, row, ok := f.TileAt(grid, point); !ok || column != c || row != r {
				t.Fatalf("tile (%d, %d) is found at (%d, %d)", c, r, column, row)
			}
		}
	}
	for shape := range f.Shapes(grid.Body) {
		info, _ := f.ShapeInfo(shape)
		f.near("a piece's friction", info.Material.Friction, 0.25, 0)
	}
}

func TestDiggingWakesOnlyWhatTouchesTheTile(t *testing.T) {
	f := newWorld(t, earth())
	grid := f.solidTiles(20, 4)
	var crates []physics.Body
	for i := range 10 {
		crates = append(crates, f.at(2*float64(i)+0.5, 4.4, physics.Box(0.8, 0.8)))
	}
	awake := func() []physics.Body { return slices.DeleteFunc(slices.Clone(crates), f.Asleep) }
	f.run(2)
	f.dig(grid, 4, 1)
	f.dig(grid, 13, 3)
	f.must(f.FillTile(grid, 15, 4, physics.Box(1, 1)))
	if f.steps(1); len(awake()) > 0 {
		t.Fatalf("changes that touch nothing woke %v", awake())
	}
	f.dig(grid, 8, 3)
	if f.steps(1); !slices.Equal(awake(), crates[4:5]) {
		t.Fatalf("%v woke, want only %v", awake(), crates[4])
	}
	f.run(2)
	f.near("the height of the crate that fell", f.state(crates[4]).Position.Y, 3.4, 0.01)

	// The others rest on the new pieces, and wake as if nothing had happened.
	for _, crate := range crates {
		contacts := slices.Collect(f.Contacts(crate))
		if len(contacts) != 1 {
			t.Fatalf("%v has %d contacts, want 1", crate, len(contacts))
		}
		f.must(f.Wake(crate))
	}
	if f.steps(1); len(f.Events().Began)+len(f.Events().Ended) > 0 {
		t.Errorf("waking began %v and ended %v", f.Events().Began, f.Events().Ended)
	}
	f.atMost("the speed after waking", f.topSpeed(), 1e-3)
}

func TestDiggingRollsBack(t *testing.T) {
	f := newWorld(t, earth())
	grid := f.solidTiles(30, 6)
	for i := range 20 {
		f.at(1.4*float64(i)+1, 6.4, [...]physics.ShapeDef{physics.Box(0.8, 0.8), physics.Circle(0.4)}[i%2])
	}
	f.run(2)
	play := func(from int, after func()) {
		for tick := from; tick < 40; tick++ {
			random := rand.New(rand.NewPCG(3, uint64(tick)))
			f.dig(grid, random.IntN(30), 2+random.IntN(4))
			f.must(f.FillTile(grid, random.IntN(30), random.IntN(3), physics.Box(1, 1)))
			after()
			f.steps(3)
		}
	}
	var saved [][]byte
	play(0, func() { saved = append(saved, f.AppendSnapshot(nil)) })
	want := f.AppendSnapshot(nil)
	for tick := 0; tick < len(saved); tick += 3 {
		f.must(f.Restore(saved[tick]))
		f.steps(3)
		if play(tick+1, func() {}); !bytes.Equal(f.AppendSnapshot(nil), want) {
			t.Fatalf("a replay from tick %d ends in another world", tick)
		}
	}
}

func TestNothingCatchesOnRefilledTiles(t *testing.T) {
	f := newWorld(t, earth())
	grid := f.solidTiles(30, 2)
	for column := 3; column < 30; column += 2 {
		f.must(f.FillTile(grid, column, 1, physics.Box(1, 1)))
	}
	box := f.add(bodyDef{Position: v(1, 2.5), Velocity: v(8, 0)}, physics.Box(1, 1).WithFriction(0))
	f.run(3)
	f.nearVec("the velocity", f.state(box).Velocity, v(8, 0), 1e-3)
}

func TestSlopesAreDugWhole(t *testing.T) {
	f := newWorld(t, earth())
	grid := physics.TileGrid{Body: f.add(bodyDef{Kind: physics.Static}), Size: v(1, -1)}
	f.must(f.FillTile(grid, 2, 3, physics.Polygon(v(-0.5, -0.5), v(0.5, -0.5), v(0.5, 0.5))))
	if len(slices.Collect(f.ShapesAt(v(2.9, -3.9), physics.Filter{}))) != 1 {
		t.Error("the slope is not in its tile")
	}
	if f.dig(grid, 3, 3) || f.dig(grid, 2, 4) || !f.dig(grid, 2, 3) || f.dig(grid, 2, 3) {
		t.Error("the slope is not dug by its own tile alone, and once")
	}
}

func TestBadTilesChangeNothing(t *testing.T) {
	f := newWorld(t, earth())
	grid, box := f.solidTiles(3, 3), physics.Box(1, 1)
	moving, disabled := f.at(9, 9, box), f.add(bodyDef{Kind: physics.Static, Disabled: true}, box)
	before := f.AppendSnapshot(nil)
	for i, c := range []struct{ got, want error }{
		{f.FillTile(physics.TileGrid{Size: v(1, 1)}, 1, 1, box), physics.ErrStale},
		{f.FillTile(physics.TileGrid{Body: grid.Body}, 1, 1, box), physics.ErrDegenerate},
		{f.FillTile(physics.TileGrid{Body: moving, Size: v(1, 1)}, 0, 0, box), physics.ErrInvalid},
		{f.FillTile(physics.TileGrid{Body: disabled, Size: v(1, 1)}, 0, 0, box), physics.ErrInvalid},
		{f.FillTile(grid, 1<<30, 1, box), physics.ErrInvalid},
		{f.FillTile(grid, 1, 1, physics.ShapeDef{}), physics.ErrDegenerate},
		{f.FillTile(grid, 1, 1, box.WithFriction(-1)), physics.ErrInvalid},
	} {
		if !errors.Is(c.got, c.want) {
			t.Errorf("case %d: got %v, want %v", i, c.got, c.want)
		}
	}
	if !bytes.Equal(f.AppendSnapshot(nil), before) {
		t.Error("the world changed")
	}
}

// BenchmarkTiles changes one tile of a map of caves, in which 300 crates sleep. Rebuild is the way without a TileGrid.
func BenchmarkTiles(b *testing.B) {
	for _, side := range []int{300, 1000} {
		f, random := newWorld(b, earth()), rand.New(rand.NewPCG(1, 1))
		solid := make([]bool, side*side)
		for i := range solid {
			solid[i] = i/side == side-1 || random.IntN(10) > 1
		}
		build := func() physics.Body {
			return f.add(bodyDef{Kind: physics.Static}, physics.Tiles(side, side, 1, func(c, r int) bool { return solid[r*side+c] })...)
		}
		grid, box := physics.TileGrid{Body: build(), Size: v(1, 1)}, physics.Box(1, 1)
		for i := range 300 {
			f.at(float64(i)+0.5, float64(side)+0.4, physics.Box(0.8, 0.8))
		}
		f.run(2)
		fresh := f.AppendSnapshot(nil)
		for _, c := range []struct {
			name   string
			change func(column, row int)
		}{
			{"dig", func(c, r int) { f.dig(grid, c, r) }},
			{"fill", func(c, r int) { f.must(f.FillTile(grid, c, r, box)) }},
			{"dig and step", func(c, r int) { f.dig(grid, c, r); f.steps(1) }},
			{"rebuild", func(int, int) { f.must(f.Remove(grid.Body)); grid.Body = build() }},
		} {
			b.Run(fmt.Sprint(side, "/", c.name), func(b *testing.B) {
				for i := 0; b.Loop(); i++ {
					if i%5000 == 0 { // before the map is dug away
						b.StopTimer()
						f.must(f.Restore(fresh))
						f.steps(1)
						b.StartTimer()
					}
					c.change(random.IntN(side), random.IntN(side-1))
				}
			})
		}
	}
}
