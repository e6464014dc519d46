package store

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/wire"
)

// loading is what a store that reads a snapshot needs for its checks.
type loading struct {
	loadedRows []record.BodyIndex
	marks      []bool
	points     []geom.Vec // of one outline: its points, then its normals

	// By index: alive or retired. Only those can be named, since no record outlasts its subject by a step.
	knownBodies, knownShapes []bool
	// Trusted is set while sections are read that this store wrote itself, for which those two are not at hand.
	Trusted bool
}

func markKnown(known []bool, t *record.HandleTable) []bool {
	known = buffer.Sized(known, len(t.Generations))
	for index, generation := range t.Generations {
		known[index] = generation&1 == 1
	}
	for _, index := range t.Retired {
		known[index] = true
	}
	return known
}

// readKnown reads the index of a body or a shape.
func (st *Store) readKnown(in *wire.Reader, known []bool) int {
	if st.Trusted {
		return int(in.U32())
	}
	index := in.Index(len(known))
	in.Require(!in.OK() || known[index], "it names a body or a shape that is long gone")
	return index
}

// ReadBody reads the index of a body that the loaded snapshot knows.
func (st *Store) ReadBody(in *wire.Reader) record.BodyIndex {
	return record.BodyIndex(st.readKnown(in, st.knownBodies))
}

// ReadShape reads the index of a shape that the loaded snapshot knows.
func (st *Store) ReadShape(in *wire.Reader) ShapeIndex {
	return ShapeIndex(st.readKnown(in, st.knownShapes))
}

// KnowsShape reports whether the loaded snapshot may name a shape.
func (st *Store) KnowsShape(s ShapeIndex) bool {
	return st.Trusted || int(s) < len(st.Shapes) && st.knownShapes[s]
}

// Adopt exchanges contents with a store that has loaded a snapshot, and works out the rest again. It stops every log.
func (st *Store) Adopt(loaded *Store) {
	st.MayHaveLocks = st.MayHaveLocks || loaded.MayHaveLocks
	st.Settings, st.Env.H, st.Order, st.HitShapes = loaded.Settings, loaded.Env.H, loaded.Order, loaded.HitShapes
	st.HookedShapes = loaded.HookedShapes
	buffer.Swap(&st.BodyHandles, &loaded.BodyHandles)
	buffer.Swap(&st.ShapeHandles, &loaded.ShapeHandles)
	buffer.Swap(&st.Bodies, &loaded.Bodies)
	buffer.Swap(&st.givenMasses, &loaded.givenMasses)
	buffer.Swap(&st.Caps, &loaded.Caps)
	buffer.Swap(&st.Shapes, &loaded.Shapes)
	buffer.Swap(&st.Catalog, &loaded.Catalog)
	st.Rows.Exchange(loaded.Rows)
	for index := range ShapeIndex(max(len(st.Shapes), len(loaded.Shapes))) {
		if int(index) < len(st.Shapes) && st.Shapes[index].Exists() && st.Owner(index).IsFixed() {
			st.indexFixed(index)
		} else {
			st.Fixed.Remove(int(index))
		}
	}
	st.changes.All, st.Env.HasForces = true, 1
	for row := range record.Row(len(st.Env.Body)) {
		st.NoteDragOrGravityScale(row)
	}
	for _, l := range st.logs {
		l.Stop()
	}
}
