package physics

import (
	"fmt"

	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/soa"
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

// wallsHandle returns the handle of the body that holds the walls, which is a world's first, or zero if there are none.
func (b *Bounds) wallsHandle() soa.Handle {
	if b.MinX == Wall || b.MaxX == Wall || b.MinY == Wall || b.MaxY == Wall {
		return soa.Handle{Index: 0, Generation: 1}
	}
	return soa.Handle{}
}

// Walls returns the static body that holds the walls of the world's Bounds, if there are any.
func (w *World) Walls() (Body, bool) {
	return Body{w.store.Walls}, w.store.BodyHandles.Alive(w.store.Walls)
}
