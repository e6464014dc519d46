package physics

import (
	"fmt"
	"iter"
	"math"

	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
)

// Side says what happens at one side of the world's bounds.
type Side uint8

// The kinds of side.
const (
	Open     Side = iota // bodies pass
	Wall                 // solid, and too thick for anything to pass
	Periodic             // bodies come back in at the opposite side, which must be Periodic too
)

// Bounds are the edges of a world. The zero value leaves every side open.
//
// Walls are shapes of one static body, [World.Walls]. On a periodic axis a moving shape must stay
// within a quarter of the period of its body's centre of mass.
type Bounds struct {
	Min, Max               Vec
	MinX, MaxX, MinY, MaxY Side

	Friction    Optional // of the walls; the default is 0.6
	Restitution float64  // of the walls
}

// Walled returns bounds with a wall on every side.
func Walled(min, max Vec) Bounds {
	return Bounds{Min: min, Max: max, MinX: Wall, MaxX: Wall, MinY: Wall, MaxY: Wall}
}

func (b *Bounds) check(k *check.Values) {
	k.Vec("Bounds.Min", b.Min)
	k.Vec("Bounds.Max", b.Max)
	k.NotNegative("Bounds.Friction", b.Friction.Or(0))
	k.Between("Bounds.Restitution", b.Restitution, 0, 1)
	checkAxis := func(axis string, low, high Side, from, to float64) {
		switch {
		case max(low, high) > Periodic:
			k.Fail("a side of Bounds in "+axis, fmt.Sprint(uint8(max(low, high))), "Open, Wall or Periodic")
		case (low == Periodic) != (high == Periodic):
			k.Fail("Bounds in "+axis, "Periodic on one side", "it on both or neither")
		case low != Open && high != Open && !(to-from >= tuning.MinValue):
			k.Fail("Bounds.Max."+axis, fmt.Sprint(to), fmt.Sprintf("more than Min.%s, %v", axis, from))
		}
	}
	checkAxis("X", b.MinX, b.MaxX, b.Min.X, b.Max.X)
	checkAxis("Y", b.MinY, b.MaxY, b.Min.Y, b.Max.Y)
}

// period is 0 on an axis that is not periodic.
func (b *Bounds) period() (period Vec) {
	if b.MinX == Periodic {
		period.X = b.Max.X - b.Min.X
	}
	if b.MinY == Periodic {
		period.Y = b.Max.Y - b.Min.Y
	}
	return period
}

// walls returns a deep box behind each walled side.
func (b *Bounds) walls(unit float64) (walls []ShapeDef) {
	depth := float64(tuning.WallDepth * unit)
	low, high := b.Min.Sub(V(depth, depth)), b.Max.Add(V(depth, depth))
	low, high = V(max(low.X, -tuning.MaxValue), max(low.Y, -tuning.MaxValue)), V(min(high.X, tuning.MaxValue), min(high.Y, tuning.MaxValue))
	add := func(side Side, from, to Vec) {
		if side == Wall {
			box := Polygon(from, V(to.X, from.Y), to, V(from.X, to.Y))
			walls = append(walls, box.WithFriction(b.Friction.value).WithRestitution(b.Restitution))
		}
	}
	add(b.MinX, low, V(b.Min.X, high.Y))
	add(b.MaxX, V(b.Max.X, low.Y), high)
	add(b.MinY, low, V(high.X, b.Min.Y))
	add(b.MaxY, V(low.X, b.Max.Y), high)
	return walls
}

// Walls returns the static body that holds the walls of the world's Bounds, if there are any.
func (w *World) Walls() (Body, bool) { return w.walls, w.bodyHandles.Alive(w.walls.handle) }

func (w *World) isPeriodic() bool { return w.period != Vec{} }

// shift returns how far away an image of a shape is seen.
func (w *World) shift(image record.Image) Vec {
	return V(float64(float64(image.X)*w.period.X), float64(float64(image.Y)*w.period.Y))
}

// shifts lists the offsets of all periodic images, zero first.
func (w *World) shifts() iter.Seq[Vec] {
	return func(yield func(Vec) bool) {
		steps := [...]int8{0, -1, 1}
		for _, y := range steps[:1+2*num.OneIf(w.period.Y != 0)] {
			for _, x := range steps[:1+2*num.OneIf(w.period.X != 0)] {
				if !yield(w.shift(record.Image{X: x, Y: y})) {
					return
				}
			}
		}
	}
}

// wrap brings a moving body back between periodic sides.
func (w *World) wrap(row record.Row) {
	x := wrapAxis(&w.env.X[row], w.config.Bounds.Min.X, w.period.X)
	y := wrapAxis(&w.env.Y[row], w.config.Bounds.Min.Y, w.period.Y)
	if x|y != 0 {
		b := w.bodyAt(row)
		b.laps = (b.laps+x)&3 | (b.laps>>2+y)&3<<2
	}
}

// nearestImage returns the shortest offset that differs from the given one by whole periods.
func (w *World) nearestImage(offset Vec) Vec {
	nearest := func(x, period float64) float64 {
		if period == 0 {
			return x
		}
		return x - float64(period*math.Floor(x/period+0.5))
	}
	return V(nearest(offset.X, w.period.X), nearest(offset.Y, w.period.Y))
}

// wrapAxis returns the number of periods that it took off x, modulo 4.
func wrapAxis(x *float64, low, period float64) uint8 {
	if period == 0 || *x >= low && *x < low+period {
		return 0
	}
	laps := math.Floor((*x - low) / period)
	if !(math.Abs(laps) < 1<<52) {
		*x = low
		return 0
	}
	if *x -= float64(laps * period); *x >= low+period {
		laps++
	}
	if !(*x >= low && *x < low+period) { // by rounding
		*x = low
	}
	return uint8(int64(laps) & 3)
}

func (w *World) wrapChunk(chunk, _ int) {
	first, end := w.chunks.Range(chunk)
	for row := first; row < end; row++ {
		w.wrap(record.Row(row))
	}
}
