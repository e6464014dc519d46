package physics

import (
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/joint"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/soa"
)

// inspector reads a world between steps, in the order in which it is stored, so that a live picture
// costs little.
type inspector struct {
	w      *World
	origin Vec
}

func (in inspector) place(p Vec) (x, y float32) {
	return float32(p.X - in.origin.X), float32(p.Y - in.origin.Y)
}

// Bodies returns a sample of every body, in no lasting order, and the activity of each body index.
// It reuses its arguments.
func (in inspector) Bodies(samples []record.BodySample, activities []record.Activity) ([]record.BodySample, []record.Activity) {
	w, c := in.w, &in.w.store.Env.Columns
	n := len(c.Body)
	samples = buffer.Sized(samples, n)
	x, y, cos, sin, vx, vy := c.X[:n], c.Y[:n], c.Cos[:n], c.Sin[:n], c.VX[:n], c.VY[:n]
	for row, body := range c.Body {
		s := &samples[row]
		s.X, s.Y = in.place(V(x[row], y[row]))
		s.Cos, s.Sin, s.SpeedSq, s.Body = float32(cos[row]), float32(sin[row]), float32(V(vx[row], vy[row]).LenSq()), body
	}

	activities = buffer.Sized(activities, w.store.BodyHandles.Indices())
	clear(activities)
	for index := range soa.Live[record.BodyIndex](&w.store.BodyHandles) {
		b := &w.store.Bodies[index]
		activities[index] = b.Activity()
		if b.Center != (Vec{}) {
			row := w.store.Row(index)
			samples[row].X, samples[row].Y = in.place(w.store.Pose(row).Position)
		}
	}
	return samples, activities
}

// Islands returns, for each body index, the lowest index in its island as of the last step.
// It reuses its argument.
func (in inspector) Islands(islands []record.BodyIndex) []record.BodyIndex {
	w := in.w
	islands = buffer.Sized(islands, w.store.BodyHandles.Indices())
	for i := range islands {
		islands[i] = record.BodyIndex(i)
	}
	// Sleep and removals move rows, but the proxies remember those that the solver saw.
	if solved := w.store.Proxies.Bodies; len(solved) > 0 && int(slices.Max(solved)) < len(islands) { // not so after some restores
		for row, body := range solved {
			lowest := &islands[solved[w.solver.Island(record.Row(row))]]
			*lowest = min(*lowest, body)
		}
		for row, body := range solved {
			islands[body] = islands[solved[w.solver.Island(record.Row(row))]]
		}
	}
	sleepers := w.store.Env.Body[w.store.Rows.Awake():]
	const unvisited = -1
	for _, body := range sleepers {
		if w.store.Bodies[body].Flags&store.Asleep != 0 {
			islands[body] = unvisited
		}
	}
	for i := range islands {
		for body := record.BodyIndex(i); islands[body] == unvisited; body = w.sleepers.NextInIsland(body) {
			islands[body] = record.BodyIndex(i)
		}
	}
	return islands
}

// ShapeGenerations returns a view of a number for each shape index, which changes when a shape comes
// or goes there. A shape's geometry never changes.
func (in inspector) ShapeGenerations() []uint32 {
	return in.w.store.ShapeHandles.Table().Generations
}

// Shape returns the body of the shape at an index, and a view of its geometry. The view has no points
// if there is no shape, or it is a wall of the world's Bounds.
func (in inspector) Shape(index int) (body record.BodyIndex, convex geom.Convex, sensor bool) {
	w, s := in.w, store.ShapeIndex(index)
	if !w.store.Shapes[s].Exists() || w.isWall(s) {
		return 0, geom.Convex{}, false
	}
	return w.store.Shapes[s].Body, w.store.Convex(&w.store.Shapes[s]), w.store.TraitsOf(s).Sensor
}

// Place returns the frame and the activity of the body at an index, which is Absent if there is none.
func (in inspector) Place(body record.BodyIndex) (geom.Pose, record.Activity) {
	if _, alive := in.w.store.BodyHandles.At(uint32(body)); !alive {
		return geom.Pose{}, record.Absent
	}
	return in.w.store.Pose(in.w.store.Row(body)), in.w.store.Bodies[body].Activity()
}

// AppendJoints appends every joint that holds something.
func (in inspector) AppendJoints(samples []record.JointSample) []record.JointSample {
	w := in.w
	for index := range soa.Live[joint.Index](&w.joints.Handles) {
		j := &w.joints.List[index]
		if j.Type == joint.FilterType {
			continue
		}
		centerA, armA, _ := w.joints.Anchor(j, 0)
		centerB, armB, _ := w.joints.Anchor(j, 1)
		a := centerA.Add(armA)
		b := a.Add(w.joints.Gap(centerA, armA, centerB, armB))
		path := [...]Vec{centerA, a, b, b.Sub(armB)}
		hidden := false
		for side, body := range j.Bodies {
			if body == joint.TheWorld {
				continue
			}
			hidden = hidden || w.store.Bodies[body].Flags&store.Disabled != 0
			if w.store.Bodies[body].Kind == store.Static {
				path[3*side] = path[1+side]
			}
		}
		if !hidden {
			var sample record.JointSample
			for i, p := range path {
				sample[2*i], sample[2*i+1] = in.place(p)
			}
			samples = append(samples, sample)
		}
	}
	return samples
}

// AppendContacts appends the points at which awake bodies touched in the last step. They come from the
// contact records, with no new collision test.
func (in inspector) AppendContacts(samples []record.ContactSample) []record.ContactSample {
	add := func(point, normal Vec) {
		x, y := in.place(point)
		samples = append(samples, record.ContactSample{x, y, float32(normal.X), float32(normal.Y)})
	}
	in.w.contacts.EachPoint(add)
	return samples
}

// AppendCellSizes appends the side of a cell in each level of the grid, finest first.
func (in inspector) AppendCellSizes(sizes []float64) []float64 {
	return in.w.pairs.AppendCellSizes(sizes)
}
