package physics

import (
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
)

// sampleSize is how many awake bodies stand for all.
const sampleSize = 31

// pressing is scratch memory for measuring what presses bodies together. Fields and applied forces do so as gravity does,
// so whatever follows from gravity's size follows from theirs. Nothing here outlasts a step.
type pressing struct {
	rows    []record.Row // a sample of the awake dynamic bodies that have shapes
	bodies  [sampleSize]Body
	columns [6][sampleSize]float64 // of a FieldSample
	near    []store.ShapeIndex

	greatestSq []float64 // by chunk: the square of the greatest acceleration that forces give a constrained body
	job        pool.Job
}

// typicalLoad returns two medians over a sample of the awake bodies: the acceleration that fields and applied forces give them,
// and their fall, which is that or gravity divided by size, in 1/s². With medians, a few small or hard-driven bodies
// among many do not slow the whole world.
func (w *World) typicalLoad() (acceleration, fall float64) {
	gravity, forced := w.config.Gravity.Len(), w.forcesPress()
	if gravity == 0 && !forced {
		return 0, 0
	}
	rows := w.sampleRows()
	if len(rows) == 0 {
		return 0, 0
	}
	var accelerations, falls [sampleSize]float64
	if forced {
		sample := w.sampleForces(rows)
		for i := range rows {
			accelerations[i] = sample.acceleration(i).Len()
		}
	}
	for i, row := range rows {
		falls[i] = max(gravity*math.Abs(w.store.Env.GravityScale[row]), accelerations[i]) / w.sizeOfBody(row)
	}
	return median(accelerations[:len(rows)]), median(falls[:len(rows)])
}

func median(values []float64) float64 {
	slices.Sort(values)
	return values[(len(values)-1)/2]
}

// forcesPress reports whether there are fields or applied forces, and enough contacts for them to matter. Bodies in
// free flight, such as a swarm in orbit, need no finer steps however hard they are pulled.
func (w *World) forcesPress() bool {
	if w.pace.steered || w.store.Env.HasForces == 0 && w.fields.handles.Len() == 0 && w.customField == nil {
		return false
	}
	if w.time > 0 {
		return w.contacts.TouchesExceed(int(w.store.Rows.Awake()) / tuning.BodiesPerPressedContact)
	}
	// No contacts are known before the first step, and one coarse step would jumble a bed that has been laid out.
	rows, near := w.sampleRows(), 0
	for _, row := range rows {
		near += num.OneIf(w.hasNeighbor(row))
	}
	return near > len(rows)/tuning.BodiesPerPressedContact
}

// hasNeighbor reports whether a body's first shape may collide with one that is within its size of its centre, along each axis.
func (w *World) hasNeighbor(row record.Row) bool {
	own, center := w.store.BodyAt(row).FirstShape, w.store.Center(row)
	w.pressing.near = w.appendInArea(w.pressing.near[:0], geom.AABB{Min: center, Max: center}.Grow(w.sizeOfBody(row)), Filter{})
	return slices.ContainsFunc(w.pressing.near, func(other store.ShapeIndex) bool { return w.pairs.MayCollide(own, other) })
}

func (w *World) sampleRows() []record.Row {
	rows, awake := buffer.Sized(w.pressing.rows, sampleSize)[:0], int(w.store.Rows.Awake())
	for i, count := 0, min(awake, sampleSize); i < count; i++ {
		if row := record.Row(int64(2*i+1) * int64(awake) / int64(2*count)); w.sizeOfBody(row) > 0 && w.store.Env.InvMass[row] > 0 {
			rows = append(rows, row)
		}
	}
	w.pressing.rows = rows
	return rows
}

// sampleForces returns the accelerations that applied forces and fields give some bodies as a step begins.
func (w *World) sampleForces(rows []record.Row) FieldSample {
	c, columns, n := &w.store.Env.Columns, &w.pressing.columns, len(rows)
	s := FieldSample{
		Time: w.time, Bodies: w.pressing.bodies[:n], X: columns[0][:n], Y: columns[1][:n],
		VX: columns[2][:n], VY: columns[3][:n], AX: columns[4][:n], AY: columns[5][:n],
	}
	for i, row := range rows {
		s.Bodies[i] = w.bodyHandle(c.Body[row])
		s.X[i], s.Y[i], s.VX[i], s.VY[i], s.AX[i], s.AY[i] = c.X[row], c.Y[row], c.VX[row], c.VY[row], 0, 0
	}
	if w.customField != nil {
		w.customField(s)
	}
	w.addFields(&s, w.pace.dt)
	for i, row := range rows {
		s.AX[i] += float64(c.ForceX[row] * c.InvMass[row])
		s.AY[i] += float64(c.ForceY[row] * c.InvMass[row])
	}
	return s
}

// notePeakLoad raises Params.PeakLoad to what the forces of this inner step give any constrained body.
func (w *World) notePeakLoad() {
	env, p := &w.store.Env, &w.pressing
	if env.HasForces == 0 || w.pace.steered {
		return
	}
	p.greatestSq = buffer.Sized(p.greatestSq, w.store.Chunks.Count)
	w.store.Workers.Run(w.store.Chunks.Count, p.job)
	for _, square := range p.greatestSq {
		env.PeakLoad = max(env.PeakLoad, math.Sqrt(square))
	}
}

func (w *World) notePeakLoadIn(chunk, _ int) {
	c, greatest := &w.store.Env, 0.0
	for row, end := w.store.Chunks.Range(chunk); row < end; row++ {
		if c.Flying[row] == 0 {
			greatest = num.Larger(V(c.ForceX[row], c.ForceY[row]).Scale(c.InvMass[row]).LenSq(), greatest)
		}
	}
	w.pressing.greatestSq[chunk] = greatest
}
