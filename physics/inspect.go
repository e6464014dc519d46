package physics

import (
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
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
	w, c := in.w, &in.w.env.Columns
	n := len(c.Body)
	samples = buffer.Sized(samples, n)
	x, y, cos, sin, vx, vy := c.X[:n], c.Y[:n], c.Cos[:n], c.Sin[:n], c.VX[:n], c.VY[:n]
	for row, body := range c.Body {
		s := &samples[row]
		s.X, s.Y = in.place(V(x[row], y[row]))
		s.Cos, s.Sin, s.SpeedSq, s.Body = float32(cos[row]), float32(sin[row]), float32(V(vx[row], vy[row]).LenSq()), body
	}

	activities = buffer.Sized(activities, w.bodyHandles.Indices())
	clear(activities)
	for index := range liveIndices[record.BodyIndex](w.bodyHandles.Table()) {
		b := &w.bodies[index]
		activities[index] = b.activity()
		if b.center != (Vec{}) {
			row := w.table.Row(index)
			samples[row].X, samples[row].Y = in.place(w.pose(row).Position)
		}
	}
	return samples, activities
}

func (b *body) activity() record.Activity {
	switch {
	case b.flags&disabled != 0:
		return record.Absent
	case b.kind == Static:
		return record.Stationary
	case b.kind == Kinematic:
		return record.Steered
	case b.flags&asleep != 0:
		return record.Sleeping
	}
	return record.Moving
}

// Islands returns, for each body index, the lowest index in its island as of the last step.
// It reuses its argument.
func (in inspector) Islands(islands []record.BodyIndex) []record.BodyIndex {
	w := in.w
	islands = buffer.Sized(islands, w.bodyHandles.Indices())
	for i := range islands {
		islands[i] = record.BodyIndex(i)
	}
	// Sleep and removals move rows, but the proxies remember those that the solver saw.
	if solved := w.proxies.bodies; len(solved) > 0 && int(slices.Max(solved)) < len(islands) { // not so after some restores
		for row, body := range solved {
			lowest := &islands[solved[w.solver.Island(record.Row(row))]]
			*lowest = min(*lowest, body)
		}
		for row, body := range solved {
			islands[body] = islands[solved[w.solver.Island(record.Row(row))]]
		}
	}
	sleepers := w.env.Body[w.table.Awake():]
	const unvisited = -1
	for _, body := range sleepers {
		if w.bodies[body].flags&asleep != 0 {
			islands[body] = unvisited
		}
	}
	for i := range islands {
		for body := record.BodyIndex(i); islands[body] == unvisited; body = w.sleepers.links[body].next {
			islands[body] = record.BodyIndex(i)
		}
	}
	return islands
}

// ShapeGenerations returns a view of a number for each shape index, which changes when a shape comes
// or goes there. A shape's geometry never changes.
func (in inspector) ShapeGenerations() []uint32 {
	return in.w.shapeHandles.Table().Generations
}

// Shape returns the body of the shape at an index, and a view of its geometry. The view has no points
// if there is no shape, or it is a wall of the world's Bounds.
func (in inspector) Shape(index int) (body record.BodyIndex, convex geom.Convex, sensor bool) {
	w, s := in.w, shapeIndex(index)
	if w.shapes[s].outline.count == 0 || w.isWall(s) {
		return 0, geom.Convex{}, false
	}
	return w.shapes[s].body, w.convex(&w.shapes[s]), w.traitsOf(s).sensor
}

// Place returns the frame and the activity of the body at an index, which is Absent if there is none.
func (in inspector) Place(body record.BodyIndex) (geom.Pose, record.Activity) {
	if _, alive := in.w.bodyHandles.At(uint32(body)); !alive {
		return geom.Pose{}, record.Absent
	}
	return in.w.pose(in.w.table.Row(body)), in.w.bodies[body].activity()
}

// AppendJoints appends every joint that holds something.
func (in inspector) AppendJoints(samples []record.JointSample) []record.JointSample {
	w := in.w
	for index := range liveIndices[jointIndex](w.joints.handles.Table()) {
		j := &w.joints.list[index]
		if j.typ == filterJoint {
			continue
		}
		centerA, armA, _ := w.anchor(j, 0)
		centerB, armB, _ := w.anchor(j, 1)
		a := centerA.Add(armA)
		b := a.Add(w.gap(centerA, armA, centerB, armB))
		path := [...]Vec{centerA, a, b, b.Sub(armB)}
		hidden := false
		for side, body := range j.bodies {
			if body == theWorld {
				continue
			}
			hidden = hidden || w.bodies[body].flags&disabled != 0
			if w.bodies[body].kind == Static {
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
	w, now := in.w, &in.w.contacts.now
	add := func(point, normal Vec) {
		x, y := in.place(point)
		samples = append(samples, record.ContactSample{x, y, float32(normal.X), float32(normal.Y)})
	}
	for f, i := range now.records(now.linked) {
		bits := now.keys[f][i].bits
		a, b := &w.shapes[bits.shapeA()], &w.shapes[bits.shapeB()]
		if bits&parked != 0 || !now.touching(f, i) || a.outline.count == 0 || b.outline.count == 0 {
			continue
		}
		if f == discs {
			center := w.center(w.table.Row(a.body))
			normal := w.nearestImage(w.center(w.table.Row(b.body)).Sub(center)).Unit()
			add(center.AddScaled(normal, a.radius), normal)
			continue
		}
		face := &now.faces[i]
		if face.Hidden || face.Restored {
			continue
		}
		if face.Swapped != (face.PlaneOnB != 0) {
			a, b = b, a
		}
		plane, points := w.table.Row(a.body), w.table.Row(b.body)
		normal, own := w.rotation(plane).Apply(V(face.NormalX, face.NormalY)), pointsOf(face)
		var gaps [2]float64 // but for a common constant
		for k, p := range own[:face.Count] {
			gaps[k] = w.rotation(points).Apply(p).Dot(normal)
		}
		for k, p := range own[:face.Count] {
			if face.Count == 1 || gaps[k] < gaps[1-k]+min(w.scaleFor(float64(a.size)), w.scaleFor(float64(b.size))).Margin() {
				add(w.center(points).Add(w.rotation(points).Apply(p)).AddScaled(normal, -face.Radius), normal)
			}
		}
	}
	return samples
}

// AppendCellSizes appends the side of a cell in each level of the grid, finest first.
func (in inspector) AppendCellSizes(sizes []float64) []float64 {
	return in.w.finder.AppendCellSizes(sizes)
}
