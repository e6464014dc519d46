package store

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/soa"
)

// A Frame holds what is needed to take the store back to a moment: the bodies that were awake then, and the first
// state of every other body and shape that has been touched since, until the next frame began. Static and sleeping
// bodies that nothing touches therefore cost nothing.
type Frame struct {
	Bodies []BodyRecord // the awake ones first, in the order of their rows
	Shapes []ShapeRecord
	Awake  int

	values          []float64 // of the columns, body by body
	points, normals []geom.Vec

	bodyHandles, shapeHandles handleRecord
	order                     RowOrder
	substep                   float64
	hitShapes, hookedShapes   int
}

// BodyRecord is a body's index as it was.
type BodyRecord struct {
	Body
	Index      record.BodyIndex
	Generation uint32    // odd if it was alive
	Pose       geom.Pose // of its frame, if it was alive
	mass       geom.Mass
	speedCap   SpeedCap
	values     int // where its own begin
}

// ShapeRecord is a shape's index as it was. Its Outline is in the frame, which Convex reads.
type ShapeRecord struct {
	Shape
	Index      ShapeIndex
	Generation uint32
	Material   Traits
}

// handleRecord is a handle table without its generations, which the records hold.
type handleRecord struct {
	record.HandleTable
	indices int
}

// journal says where touches are recorded, and which indices the newest frame has already.
type journal struct {
	frame                   *Frame // nil unless a history is kept
	stamp                   uint32
	bodyStamps, shapeStamps []uint32
	onSleeper               func(record.BodyIndex)
	touches                 int
}

// BeginFrame fills a frame with the present, and records touches in it from now on. onSleeper is called before a
// sleeping body is first touched.
func (st *Store) BeginFrame(f *Frame, onSleeper func(record.BodyIndex)) {
	j := &st.journal
	if j.stamp++; j.stamp == 0 {
		clear(j.bodyStamps[:cap(j.bodyStamps)])
		clear(j.shapeStamps[:cap(j.shapeStamps)])
		j.stamp++
	}
	j.frame, j.onSleeper, j.touches = f, onSleeper, j.touches+1
	f.Bodies, f.Shapes, f.values, f.points, f.normals = f.Bodies[:0], f.Shapes[:0], f.values[:0], f.points[:0], f.normals[:0]
	f.Awake, f.order, f.substep, f.hitShapes = int(st.Rows.Awake()), st.Order, st.Env.H, st.HitShapes
	f.hookedShapes = st.HookedShapes
	f.bodyHandles.keep(st.BodyHandles.Table())
	f.shapeHandles.keep(st.ShapeHandles.Table())
	for _, index := range st.Env.Body[:f.Awake] {
		st.recordBody(index)
	}
}

// EndFrames stops the recording of touches.
func (st *Store) EndFrames() { st.journal.frame, st.journal.onSleeper = nil, nil }

// TakeJournal lets a store go on with the frames of another that holds the same world.
func (st *Store) TakeJournal(from *Store) { st.journal = from.journal }

// Touches counts the calls that may have changed a body or a shape while frames were kept.
func (st *Store) Touches() int { return st.journal.touches }

// TouchBody must come before any change to a body that may not be awake.
func (st *Store) TouchBody(index record.BodyIndex) {
	if st.journal.frame != nil {
		st.recordBody(index)
	}
}

// TouchShape must come before any change to a shape.
func (st *Store) TouchShape(index ShapeIndex) {
	if st.journal.frame != nil {
		st.recordShape(index)
	}
}

// isFirst stamps an index, and reports whether the newest frame lacked it.
func (j *journal) isFirst(stamps *[]uint32, index int) bool {
	j.touches++
	*stamps = buffer.Extended(*stamps, max(len(*stamps), index+1))
	first := (*stamps)[index] != j.stamp
	(*stamps)[index] = j.stamp
	return first
}

func (st *Store) recordBody(index record.BodyIndex) {
	j, f := &st.journal, st.journal.frame
	if !j.isFirst(&j.bodyStamps, int(index)) {
		return
	}
	f.Bodies = buffer.Extended(f.Bodies, len(f.Bodies)+1)
	r := &f.Bodies[len(f.Bodies)-1]
	*r = BodyRecord{Index: index, Generation: generationAt(&st.BodyHandles, int(index)), values: len(f.values)}
	if int(index) < len(st.Bodies) {
		r.Body = st.Bodies[index]
		r.Flags &^= Jointed // which the joints set again
	}
	if !r.IsAlive() {
		return
	}
	row := st.Row(index)
	r.speedCap = st.Caps.Of(index)
	r.Pose, r.mass, f.values = st.Pose(row), st.GivenMass(index), st.Rows.AppendValues(f.values, row)
	if r.Flags&Asleep != 0 {
		j.onSleeper(index)
	}
}

// IsAlive reports whether the index was that of a body.
func (r *BodyRecord) IsAlive() bool { return r.Generation&1 == 1 }

func (st *Store) recordShape(index ShapeIndex) {
	j, f := &st.journal, st.journal.frame
	if !j.isFirst(&j.shapeStamps, int(index)) {
		return
	}
	r := ShapeRecord{Index: index, Generation: generationAt(&st.ShapeHandles, int(index))}
	if int(index) < len(st.Shapes) {
		r.Shape = st.Shapes[index]
	}
	if r.Exists() {
		convex := st.Convex(&r.Shape)
		r.Material, r.Outline.First = *st.TraitsOf(index), int32(len(f.points))
		f.points, f.normals = append(f.points, convex.Points...), append(f.normals, convex.Normals...)
	}
	f.Shapes = append(f.Shapes, r)
}

// Convex returns the geometry of one of the frame's shapes.
func (f *Frame) Convex(r *ShapeRecord) geom.Convex {
	first, end := r.Outline.First, r.Outline.First+r.Outline.Count
	return geom.Convex{Points: f.points[first:end], Normals: f.normals[first:end], Radius: r.Radius}
}

func generationAt(h *soa.Handles, index int) uint32 {
	t := h.Table()
	if index >= len(t.Generations) {
		return t.Floor
	}
	return t.Generations[index]
}

func (r *handleRecord) keep(t *record.HandleTable) {
	copyLists(&r.HandleTable, t)
	r.indices = len(t.Generations)
}

// copyLists copies all of a table but its generations.
func copyLists(to, from *record.HandleTable) {
	to.Free, to.Retired, to.Aged = append(to.Free[:0], from.Free...), append(to.Retired[:0], from.Retired...), append(to.Aged[:0], from.Aged...)
	to.Alive, to.Floor, to.Tidy = from.Alive, from.Floor, from.Tidy
}
