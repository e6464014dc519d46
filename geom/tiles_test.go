package geom_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/jostle/jostle/geom"
)

const mapSize = 8

func (d dice) tiles() func(column, row int) bool {
	var solid [mapSize][mapSize]bool
	share := 0.3 + 0.65*d.Float64()
	for i := range mapSize * mapSize {
		solid[i/mapSize][i%mapSize] = d.Float64() < share
	}
	return func(column, row int) bool { return solid[row][column] }
}

// winding counts how often loop goes anticlockwise round p.
func winding(loop []geom.Vec, p geom.Vec) int {
	count := 0
	for i, a := range loop {
		b := loop[(i+1)%len(loop)]
		side := b.Sub(a).Cross(p.Sub(a))
		if a.Y <= p.Y && b.Y > p.Y && side > 0 {
			count++
		} else if b.Y <= p.Y && a.Y > p.Y && side < 0 {
			count--
		}
	}
	return count
}

func TestTileOutlinesWindOnceRoundEachSolidTile(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		solid := newDice(t).tiles()
		loops := geom.TileOutlines(mapSize, mapSize, solid)
		for i := range mapSize * mapSize {
			column, row, got, want := i%mapSize, i/mapSize, 0, 0
			for _, loop := range loops {
				got += winding(loop, geom.V(float64(column)+0.5, float64(row)+0.5))
			}
			if solid(column, row) {
				want = 1
			}
			near(t, "winding", float64(got), float64(want), 0)
		}
		for _, loop := range loops {
			for i, p := range loop {
				q, r := loop[(i+1)%len(loop)], loop[(i+2)%len(loop)]
				if q.Sub(p).Cross(r.Sub(q)) == 0 {
					t.Fatalf("%v of %v is no corner", q, loop)
				}
			}
		}
	})
}

func TestTilesThatMeetAtCornersStayApart(t *testing.T) {
	loops := geom.TileOutlines(4, 4, func(column, row int) bool { return (column+row)%2 == 0 })
	near(t, "loops", float64(len(loops)), 8, 0)
	near(t, "loops of no map", float64(len(geom.TileOutlines(-1, 4, nil))), 0, 0)
}
