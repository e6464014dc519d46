package physics

import (
	"fmt"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/soa"
)

// Columns names slices of a [Batch]. Combine them with |.
type Columns uint8

// The slices that can be read.
const (
	Positions Columns = 1 << iota
	Rotations
	Velocities
	Radii
	UserData
)

// ReadAll sets a batch's Bodies to every dynamic and kinematic body that is not disabled, in the order
// of Index, and fills the given columns for them. Like a query, it may run on many goroutines.
func (w *World) ReadAll(batch *Batch, columns Columns) {
	if batch == nil {
		return
	}
	batch.Bodies = buffer.Sized(batch.Bodies, w.store.BodyHandles.Len())[:0]
	for index := range soa.Live[record.BodyIndex](&w.store.BodyHandles) {
		if w.store.Bodies[index].IsMobile() {
			batch.Bodies = append(batch.Bodies, w.bodyHandle(index))
		}
	}
	w.fillBatch(batch, columns)
}

// Read fills the given columns of a batch for its Bodies, and empties the others.
// If a handle is stale it changes nothing.
func (w *World) Read(batch *Batch, columns Columns) error {
	if batch == nil {
		return fmt.Errorf("physics: %w: the Batch is nil", ErrInvalid)
	}
	err := w.findAll(batch.Bodies)
	if err == nil {
		w.fillBatch(batch, columns)
	}
	return err
}

// fillBatch takes one column at a time: short loops let the processor overlap their cache misses.
func (w *World) fillBatch(batch *Batch, columns Columns) {
	bodies := batch.Bodies
	length := func(column Columns) int { return len(bodies) * num.OneIf(columns&column != 0) }
	batch.Positions = buffer.Sized(batch.Positions, length(Positions))
	for i := range batch.Positions {
		index := bodies[i].index()
		row := w.store.Row(index)
		if batch.Positions[i] = w.store.Center(row); w.store.Bodies[index].Center != (Vec{}) {
			batch.Positions[i] = w.store.Pose(row).Position
		}
	}
	batch.Rotations = buffer.Sized(batch.Rotations, length(Rotations))
	for i := range batch.Rotations {
		batch.Rotations[i] = w.store.Rotation(w.store.Row(bodies[i].index()))
	}
	batch.Velocities = buffer.Sized(batch.Velocities, length(Velocities))
	for i := range batch.Velocities {
		batch.Velocities[i] = w.store.Velocity(w.store.Row(bodies[i].index()))
	}
	batch.Radii = buffer.Sized(batch.Radii, length(Radii))
	for i := range batch.Radii {
		radius := 0.0
		for s := range w.store.ShapesOf(&w.store.Bodies[bodies[i].index()]) {
			convex := w.store.Convex(&w.store.Shapes[s])
			radius = max(radius, measure.Reach(&convex, Vec{}))
		}
		batch.Radii[i] = radius
	}
	batch.UserData = buffer.Sized(batch.UserData, length(UserData))
	for i := range batch.UserData {
		batch.UserData[i] = w.store.Bodies[bodies[i].index()].UserData
	}
}
