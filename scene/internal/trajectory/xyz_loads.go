package trajectory

import (
	"cmp"
	"math/bits"
	"strconv"
	"unicode/utf8"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// xyzProperties names the columns as OVITO does. Its stress is in the order xx, yy, zz, xy, xz, yz.
// The last two are for ASE, which finds velocities only by dividing them.
const xyzProperties = "id:I:1:pos:R:3:velo:R:3:radius:R:1:type:S:1:omega:R:3:force:R:3:n_neighb:I:1:stress:R:6:area:R:1:masses:R:1:momenta:R:3"

// appendLoads appends the columns after the radius, for the body at a place in the batch.
func (x *XYZ) appendLoads(row []byte, f *Frame, i int) []byte {
	body, force, stress := x.loads.Bodies[i], x.loads.Forces[i], x.loads.Stresses[i]
	state, _ := f.World.State(body)
	row = appendNumbers(appendType(append(row, ' '), f, body), ' ', 0, 0, state.Spin, force.X, force.Y, 0)
	row = strconv.AppendInt(append(row, ' '), int64(x.loads.Contacts[i]), 10)
	row = appendNumbers(row, ' ', stress.XX, stress.YY, 0, stress.XY, 0, 0, x.loads.Areas[i])
	mass, _ := f.World.Mass(body)
	return appendMomentum(row, cmp.Or(mass.Mass, 1), state.Velocity) // A kinematic body has no mass to divide by.
}

func appendMomentum(row []byte, mass float64, velocity geom.Vec) []byte {
	return appendNumbers(row, ' ', mass, mass*velocity.X, mass*velocity.Y, 0)
}

// appendWord appends a name as one word of ASCII.
func appendWord(row []byte, name string) []byte {
	for _, letter := range name {
		if letter <= ' ' || letter == '"' || letter == '\'' || letter >= utf8.RuneSelf-1 {
			letter = '_'
		}
		row = append(row, byte(letter))
	}
	return row
}

// appendType appends a body's name or, if it has none, its first shape's lowest layer.
func appendType(row []byte, f *Frame, body physics.Body) []byte {
	if name := f.Names[body]; name != "" {
		return appendWord(row, name)
	}
	layer := 0
	for shape := range f.World.Shapes(body) {
		info, _ := f.World.ShapeInfo(shape)
		layer = bits.TrailingZeros64(max(info.Filter.Layers, 1))
		break
	}
	return strconv.AppendInt(append(row, "layer"...), int64(layer), 10)
}
