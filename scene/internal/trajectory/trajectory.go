// Package trajectory writes the states of bodies, frame by frame, in formats that other programs read.
// The writers of package scene describe the formats.
package trajectory

import (
	"strconv"

	"github.com/jostle/jostle/physics"
)

// Frame is a simulation at one step.
type Frame struct {
	World *physics.World
	Names map[physics.Body]string
	Step  int     // Steps taken so far.
	Dt    float64 // Seconds a step.
}

// appendNumbers puts a separator before each, and writes the fewest digits that read back exactly.
func appendNumbers(row []byte, separator byte, numbers ...float64) []byte {
	for _, x := range numbers {
		row = strconv.AppendFloat(append(row, separator), x, 'g', -1, 64)
	}
	return row
}
