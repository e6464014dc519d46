package trajectory

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"math"
	"strconv"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// XYZ writes extended XYZ, with a sphere for each body.
type XYZ struct {
	out   *bufio.Writer
	batch physics.Batch
	loads physics.Loads
	row   []byte
	seen  geom.AABB // Around every sphere so far.

	storeys storeys
	heights []float64

	particles []particle
}

// NewXYZ returns a writer of trajectories to w.
func NewXYZ(w io.Writer) XYZ { return XYZ{out: bufio.NewWriter(w)} }

// Write writes and flushes a frame.
func (x *XYZ) Write(f Frame) error {
	b := &x.batch
	f.World.ReadAll(b, physics.Positions|physics.Velocities|physics.Radii)
	f.World.ReadLoads(&x.loads)
	low, high := x.lift(f)
	bounds := f.World.Config().Bounds
	x.readParticles(f)
	cell := x.cell(bounds)
	pbc := func(side physics.Side) string {
		if side == physics.Periodic {
			return "T"
		}
		return "F"
	}
	_, err := fmt.Fprintf(x.out,
		"%d\n"+`Lattice="%v 0 0 0 %v 0 0 0 %v" Origin="%v %v %v" pbc="%s %s F" Properties=`+xyzProperties+` Time=%v`+"\n",
		len(b.Bodies)+len(x.particles), cell.Size().X, cell.Size().Y, high-low+1, cell.Min.X, cell.Min.Y, low-0.5,
		pbc(bounds.MinX), pbc(bounds.MinY), float64(f.Step)*f.Dt)
	for i := 0; i < len(b.Bodies) && err == nil; i++ {
		row := strconv.AppendInt(x.row[:0], int64(b.Bodies[i].Index()), 10)
		row = appendNumbers(row, ' ', b.Positions[i].X, b.Positions[i].Y, x.heights[i], b.Velocities[i].X, b.Velocities[i].Y, 0, b.Radii[i])
		x.row = append(x.appendLoads(row, &f, i), '\n')
		_, err = x.out.Write(x.row)
	}
	if err == nil {
		err = x.writeParticles(f)
	}
	if err != nil {
		return err
	}
	return x.out.Flush()
}

// lift moves the batch's positions to the plan and finds their heights. It returns those of the lowest and the highest floor.
func (x *XYZ) lift(f Frame) (low, high float64) {
	x.storeys.follow(f)
	x.heights = x.heights[:0]
	for i, p := range x.batch.Positions {
		at := x.storeys.locate(p)
		x.batch.Positions[i], x.heights = at.Position, append(x.heights, at.Height)
	}
	if !x.storeys.several() {
		return 0, 0
	}
	low, high = math.Inf(1), math.Inf(-1)
	for _, floor := range x.storeys.floors {
		low, high = min(low, floor.Height), max(high, floor.Height)
	}
	return low, high
}

// cell returns the world's bounds. At an open side it grows to hold the bodies, and never shrinks.
func (x *XYZ) cell(bounds physics.Bounds) geom.AABB {
	if x.seen == (geom.AABB{}) {
		x.seen = geom.AABB{Min: bounds.Min, Max: bounds.Max}
	}
	for i, p := range x.batch.Positions {
		x.see(bounds, geom.AABB{Min: p, Max: p}.Grow(x.batch.Radii[i]))
	}
	cell := x.seen
	cell.Min.X, cell.Max.X = cellSides(cell.Min.X, cell.Max.X, bounds.Min.X, bounds.Max.X, bounds.MinX, bounds.MaxX)
	cell.Min.Y, cell.Max.Y = cellSides(cell.Min.Y, cell.Max.Y, bounds.Min.Y, bounds.Max.Y, bounds.MinY, bounds.MaxY)
	return cell
}

func (x *XYZ) see(bounds physics.Bounds, sphere geom.AABB) {
	x.seen = cmp.Or(x.seen, geom.AABB{Min: bounds.Min, Max: bounds.Max}, sphere).Union(sphere)
}

func cellSides(low, high, lowBound, highBound float64, lowSide, highSide physics.Side) (float64, float64) {
	if lowSide != physics.Open {
		low = lowBound
	}
	if highSide != physics.Open {
		high = highBound
	}
	if high <= low { // A cell with no volume cannot be inverted.
		high = low + 1
	}
	return low, high
}
