package store

import (
	"slices"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

// Rewind takes the store back to the moment at which the first of some frames began. The others are all that have
// followed it, in order. It stops every log, and records no more touches until the next BeginFrame.
func (st *Store) Rewind(frames []*Frame) {
	st.EndFrames()
	st.changes.All, st.Env.HasForces = true, 1
	for _, l := range st.logs {
		l.Stop()
	}
	st.misplacedBodies, st.misplacedShapes = st.misplacedBodies[:0], st.misplacedShapes[:0]
	// An index may have a record in several frames, and the oldest must win. A body that is awake in a later frame has a
	// record in an earlier one.
	for i, f := range slices.Backward(frames) {
		for k := f.Awake * num.OneIf(i > 0); k < len(f.Bodies); k++ {
			st.restoreBody(f, &f.Bodies[k])
		}
		for k := range f.Shapes {
			st.restoreShape(f, &f.Shapes[k])
		}
	}
	first := frames[0]
	first.bodyHandles.restore(st.BodyHandles.Table())
	first.shapeHandles.restore(st.ShapeHandles.Table())
	st.Bodies, st.Shapes = buffer.Extended(st.Bodies, max(len(st.Bodies), first.bodyHandles.indices)), buffer.Extended(st.Shapes, max(len(st.Shapes), first.shapeHandles.indices))
	st.Order, st.Env.H, st.HitShapes = first.order, first.substep, first.hitShapes
	st.HookedShapes = first.hookedShapes
	st.Rows.ClearAwake()
	for i := range first.Bodies[:first.Awake] {
		st.Rows.SetAwake(first.Bodies[i].Index, true)
	}
	for _, index := range st.misplacedBodies {
		if _, alive := st.BodyHandles.At(uint32(index)); alive {
			st.misplacedShapes = slices.AppendSeq(st.misplacedShapes, st.ShapesOf(&st.Bodies[index]))
		}
	}
	for _, index := range st.misplacedShapes {
		if st.Shapes[index].Exists() && st.Owner(index).IsFixed() {
			st.indexFixed(index)
		} else {
			st.Fixed.Remove(int(index))
		}
	}
}

func (st *Store) restoreBody(f *Frame, r *BodyRecord) {
	_, alive := st.BodyHandles.At(uint32(r.Index))
	st.Bodies = buffer.Extended(st.Bodies, max(len(st.Bodies), int(r.Index)+1))
	if r.IsAlive() && (r.IsFixed() || alive && st.Bodies[r.Index].IsFixed()) && (!alive || !st.IsAsRecorded(r)) {
		st.misplacedBodies = append(st.misplacedBodies, r.Index)
	}
	setGeneration(st.BodyHandles.Table(), int(r.Index), r.Generation)
	st.Bodies[r.Index] = r.Body
	st.Caps.Set(r.Index, r.speedCap)
	st.NoteLocks(&r.Body)
	switch {
	case alive && !r.IsAlive():
		st.Rows.Remove(r.Index)
	case !alive && r.IsAlive():
		st.Rows.Add(r.Index)
	}
	if r.IsAlive() {
		st.Rows.SetValues(st.Row(r.Index), f.values[r.values:])
		st.GiveMass(r.Index, r.mass)
		st.NoteDragOrGravityScale(st.Row(r.Index))
	}
}

// IsAsRecorded reports whether a live body has the place, the kind and the state of sleep of a record, so that the tree
// of fixed shapes holds it in the same way.
func (st *Store) IsAsRecorded(r *BodyRecord) bool {
	b := &st.Bodies[r.Index]
	return r.IsAlive() && b.Kind == r.Kind && (b.Flags^r.Flags)&(Asleep|Disabled) == 0 && st.Pose(st.Row(r.Index)) == r.Pose
}

func (st *Store) restoreShape(f *Frame, r *ShapeRecord) {
	st.Shapes = buffer.Extended(st.Shapes, max(len(st.Shapes), int(r.Index)+1))
	setGeneration(st.ShapeHandles.Table(), int(r.Index), r.Generation)
	s := r.Shape
	if s.Exists() {
		st.Catalog.compact(st.Shapes)
		convex := f.Convex(r)
		s.Outline, s.Traits = st.Catalog.addOutline(convex.Points, convex.Normals), st.Catalog.addTraits(r.Material)
	}
	st.Shapes[r.Index], st.misplacedShapes = s, append(st.misplacedShapes, r.Index)
}

// setGeneration lengthens a table that tidying has cut. The indices between get their own records.
func setGeneration(t *record.HandleTable, index int, generation uint32) {
	for len(t.Generations) <= index {
		t.Generations = append(t.Generations, 0)
	}
	t.Generations[index] = generation
}

func (r *handleRecord) restore(t *record.HandleTable) {
	copyLists(t, &r.HandleTable)
	t.Generations = t.Generations[:r.indices]
}
