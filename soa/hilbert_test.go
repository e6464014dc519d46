package soa

import (
	"testing"

	"pgregory.net/rapid"
)

func TestHilbertStepsToANeighbour(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		left, bottom := int(rapid.Uint16().Draw(t, "x")), int(rapid.Uint16().Draw(t, "y"))
		for i := range 32 * 32 {
			x, y := uint16(left+i%32), uint16(bottom+i/32)
			place := hilbert(x, y)
			before, after := place == 0, place == 1<<32-1
			for _, d := range [][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
				if nx, ny := int(x)+d[0], int(y)+d[1]; min(nx, ny) >= 0 && max(nx, ny) < 1<<16 {
					next := hilbert(uint16(nx), uint16(ny))
					before, after = before || next == place-1, after || next == place+1
				}
			}
			if !before || !after {
				t.Fatalf("the curve jumps at (%d, %d), place %d", x, y, place)
			}
		}
	})
}
