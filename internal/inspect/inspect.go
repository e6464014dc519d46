package inspect

import (
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/candidate"
	"github.com/jostle/jostle/internal/contact"
	"github.com/jostle/jostle/internal/joint"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/sleep"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/soa"
	"github.com/jostle/jostle/solver"
)

// Inspector reads a world between steps.
type Inspector struct {
	Store    *store.Store
	Joints   *joint.Set
	Pairs    *candidate.Pairs
	Contacts *contact.Table
	Solver   *solver.Solver
	Sleepers *sleep.Sleepers
	Origin   geom.Vec // of all samples, so that single precision will do
	Dt       float64  // of the last step

	// Redrawn changes whenever a shape may have got another look and kept its generation.
	Redrawn uint64
}

// Bodies returns a sample of every body, in no lasting order, and the activity of each body index.
// It reuses its arguments.
func (in *Inspector) Bodies(samples []BodySample, activities []Activity) ([]BodySample, []Activity) {
	st, c := in.Store, &in.Store.Env.Columns
	n := len(c.Body)
	samples = buffer.Sized(samples, n)
	x, y, cos, sin, vx, vy := c.X[:n], c.Y[:n], c.Cos[:n], c.Sin[:n], c.VX[:n], c.VY[:n]
	for row, body := range c.Body {
		s := &samples[row]
		s.X, s.Y = in.relative(geom.V(x[row], y[row]))
		s.Cos, s.Sin, s.SpeedSq, s.Body = float32(cos[row]), float32(sin[row]), float32(geom.V(vx[row], vy[row]).LenSq()), body
	}

	activities = buffer.Sized(activities, st.BodyHandles.Indices())
	clear(activities)
	for index := range soa.Live[record.BodyIndex](&st.BodyHandles) {
		b := &st.Bodies[index]
		activities[index] = activityOf(b)
		if b.Center != (geom.Vec{}) {
			row := st.Row(index)
			samples[row].X, samples[row].Y = in.relative(st.Pose(row).Position)
		}
	}
	return samples, activities
}

// Islands returns, for each body index, the lowest index in its island as of the last step.
// It reuses its argument.
func (in *Inspector) Islands(islands []record.BodyIndex) []record.BodyIndex {
	st := in.Store
	islands = buffer.Sized(islands, st.BodyHandles.Indices())
	for i := range islands {
		islands[i] = record.BodyIndex(i)
	}
	// Sleep and removals move rows, but the proxies remember those that the solver saw.
	if solved := st.Proxies.Bodies; len(solved) > 0 && int(slices.Max(solved)) < len(islands) { // a restore can leave them stale
		for row, body := range solved {
			lowest := &islands[solved[in.Solver.Island(record.Row(row))]]
			*lowest = min(*lowest, body)
		}
		for row, body := range solved {
			islands[body] = islands[solved[in.Solver.Island(record.Row(row))]]
		}
	}
	sleepers := st.Env.Body[st.Rows.Awake():]
	const unvisited = -1
	for _, body := range sleepers {
		if st.Bodies[body].Flags&store.Asleep != 0 {
			islands[body] = unvisited
		}
	}
	for i := range islands {
		for body := record.BodyIndex(i); islands[body] == unvisited; body = in.Sleepers.NextInIsland(body) {
			islands[body] = record.BodyIndex(i)
		}
	}
	return islands
}

// ShapeGenerations returns a view of a number for each shape index, which changes when a shape comes
// or goes there. See also Redrawn.
func (in *Inspector) ShapeGenerations() []uint32 {
	return in.Store.ShapeHandles.Table().Generations
}

// Shape returns the body of the shape at an index, and a view of its geometry. The view has no points
// if there is no shape, or it is a wall of the world's Bounds.
func (in *Inspector) Shape(index int) (body record.BodyIndex, convex geom.Convex, sensor bool) {
	st, s := in.Store, store.ShapeIndex(index)
	if !st.Shapes[s].Exists() || st.IsWall(s) {
		return 0, geom.Convex{}, false
	}
	return st.Shapes[s].Body, st.Convex(&st.Shapes[s]), st.TraitsOf(s).Sensor
}

// Place returns the frame and the activity of the body at an index, which is Absent if there is none.
func (in *Inspector) Place(body record.BodyIndex) (geom.Pose, Activity) {
	if _, alive := in.Store.BodyHandles.At(uint32(body)); !alive {
		return geom.Pose{}, Absent
	}
	return in.Store.Pose(in.Store.Row(body)), activityOf(&in.Store.Bodies[body])
}

// Stillness returns for how many seconds an awake body has been slow enough to sleep, and whether a steady acceleration
// keeps it awake all the same.
func (in *Inspector) Stillness(body record.BodyIndex) (seconds float64, accelerating bool) {
	seconds = in.Store.Env.Still[in.Store.Row(body)]
	return seconds, seconds > 0 && in.Sleepers.Accelerates(body)
}

// AppendJoints appends every joint but filter joints and those on a disabled body.
func (in *Inspector) AppendJoints(samples []JointSample) []JointSample {
	st := in.Store
	for index := range soa.Live[joint.Index](&in.Joints.Handles) {
		j := &in.Joints.List[index]
		if j.Type == joint.FilterType {
			continue
		}
		centerA, armA, _ := in.Joints.Anchor(j, 0)
		centerB, armB, _ := in.Joints.Anchor(j, 1)
		a := centerA.Add(armA)
		b := a.Add(in.Joints.Gap(centerA, armA, centerB, armB))
		path := [...]geom.Vec{centerA, a, b, b.Sub(armB)}
		hidden := false
		for side, body := range j.Bodies {
			if body == joint.TheWorld {
				continue
			}
			hidden = hidden || st.Bodies[body].Flags&store.Disabled != 0
			if st.Bodies[body].Kind == store.Static {
				path[3*side] = path[1+side]
			}
		}
		if j.Type == joint.PulleyType {
			strands := in.Joints.Strands(index)
			path = [...]geom.Vec{a, a.Sub(strands[0]), b.Sub(strands[1]), b}
		}
		if !hidden {
			var sample JointSample
			for i, p := range path {
				sample[2*i], sample[2*i+1] = in.relative(p)
			}
			samples = append(samples, sample)
		}
	}
	return samples
}

// AppendContacts appends the points at which awake bodies touched in the last step. They come from the
// contact records, with no new collision test.
func (in *Inspector) AppendContacts(samples []ContactSample) []ContactSample {
	add := func(point, normal geom.Vec) {
		x, y := in.relative(point)
		samples = append(samples, ContactSample{x, y, float32(normal.X), float32(normal.Y)})
	}
	in.Contacts.EachPoint(add)
	return samples
}

// AppendCellSizes appends the side of a cell in each level of the grid, finest first.
func (in *Inspector) AppendCellSizes(sizes []float64) []float64 {
	return in.Pairs.AppendCellSizes(sizes)
}

// relative returns a point as an offset from Origin.
func (in *Inspector) relative(p geom.Vec) (x, y float32) {
	return float32(p.X - in.Origin.X), float32(p.Y - in.Origin.Y)
}

func activityOf(b *store.Body) Activity {
	switch {
	case b.Flags&store.Disabled != 0:
		return Absent
	case b.Kind == store.Static:
		return Stationary
	case b.Kind == store.Kinematic:
		return Steered
	case b.Flags&store.Asleep != 0:
		return Sleeping
	}
	return Moving
}
