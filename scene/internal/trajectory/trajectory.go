// Package trajectory writes the states of bodies, frame by frame, in formats that other programs read.
// The writers of package scene describe the formats.
package trajectory

import (
	"strconv"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/fluid"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// Frame is a simulation at one step.
type Frame struct {
	World *physics.World
	Crowd *crowd.Crowd // May be nil.
	Fluid *fluid.Fluid // Likewise.
	Names map[physics.Body]string
	Step  int     // Steps taken so far.
	Dt    float64 // Seconds a step.
}

// storeys turns points of the world into places on the plan, if a crowd has several floors.
type storeys struct {
	crowd  *crowd.Crowd
	floors []crowd.FloorDef
}

// follow takes up a frame's crowd. Its floors never change, so they are copied once.
func (s *storeys) follow(f Frame) {
	if s.crowd != f.Crowd {
		*s = storeys{crowd: f.Crowd}
		if f.Crowd != nil {
			s.floors = f.Crowd.Floors()
		}
	}
}

func (s *storeys) several() bool { return len(s.floors) > 1 }

func (s *storeys) locate(p geom.Vec) crowd.Location {
	if !s.several() {
		return crowd.Location{Position: p}
	}
	return s.crowd.Locate(p)
}

// appendNumbers puts a separator before each, and writes the fewest digits that read back exactly.
func appendNumbers(row []byte, separator byte, numbers ...float64) []byte {
	for _, x := range numbers {
		row = strconv.AppendFloat(append(row, separator), x, 'g', -1, 64)
	}
	return row
}
