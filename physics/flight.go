package physics

import (
	"math"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
)

// flight applies fields and the choice of integrator. A world with neither skips it, and the solver's
// vector kernel alone moves the free bodies. Otherwise they are flown here first, and the result
// replaces the kernel's.
//
// The awake dynamic bodies are listed in two groups, each chunk after chunk: the constrained
// ones, and then the free ones. So a custom field gets each group in one call.
type flight struct {
	active bool
	starts [2][]int     // by group, then chunk, and one more
	rows   []record.Row // by place in the list
	all    FieldSample
	flyers []flyer // by place in the list; used for the free bodies only

	substep, stage int // that the job advance is to take
	jobs           struct{ count, gather, push, fly, advance pool.Job }
}

// The groups.
const constrainedBodies, freeBodies = 0, 1

// groupOf returns a row's group. Water must know all the forces on a body, so one near it counts as constrained.
func (w *World) groupOf(row record.Row) int {
	return num.OneIf(w.store.Env.Flying[row] != 0 && !w.water.IsNear(row))
}

// sample returns a view of a range of the list.
func (f *flight) sample(first, end int) FieldSample {
	s := &f.all
	return FieldSample{
		Bodies: s.Bodies[first:end], X: s.X[first:end], Y: s.Y[first:end],
		VX: s.VX[first:end], VY: s.VY[first:end], AX: s.AX[first:end], AY: s.AY[first:end],
	}
}

// part returns the range of the list that holds a chunk's bodies of one group.
func (f *flight) part(group, chunk int) (first, end int) {
	return f.starts[group][chunk], f.starts[group][chunk+1]
}

// applyFields turns fields into forces on the constrained bodies, and flies the free ones. A custom field runs on
// the caller's goroutine, so with one the workers stop after every stage of the integrator.
func (w *World) applyFields() {
	f, chunks := &w.flight, w.store.Chunks.Count
	if f.active = w.fields.handles.Len() > 0 || w.customField != nil || w.config.Integrator != SemiImplicitEuler; !f.active {
		return
	}
	w.store.Env.HasForces = 1
	w.listFlyers()
	if w.customField == nil {
		w.store.Workers.Run(chunks, f.jobs.fly)
		return
	}
	w.store.Workers.Run(chunks, f.jobs.gather)
	w.callCustomField(constrainedBodies, w.time)
	w.store.Workers.Run(chunks, f.jobs.push)
	method := w.config.Integrator
	for f.substep = range w.pace.substeps {
		for f.stage = range method.stages() {
			w.callCustomField(freeBodies, w.time+float64((float64(f.substep)+method.stageTime(f.stage))*w.store.Env.H))
			w.store.Workers.Run(chunks, f.jobs.advance)
		}
	}
}

func (w *World) bindFlight() {
	f := &w.flight
	f.jobs.count, f.jobs.gather, f.jobs.push, f.jobs.fly = w.countFlyers, w.gatherFlyers, w.addFieldForces, w.integrateChunk
	f.jobs.advance = func(chunk, _ int) { w.advanceFlyers(chunk, f.substep, f.stage) }
}

// listFlyers counts each chunk's bodies of each group, and sizes the list.
func (w *World) listFlyers() {
	f, chunks := &w.flight, w.store.Chunks.Count
	f.starts[constrainedBodies], f.starts[freeBodies] = buffer.Sized(f.starts[constrainedBodies], chunks+1), buffer.Sized(f.starts[freeBodies], chunks+1)
	w.store.Workers.Run(chunks, f.jobs.count)
	total := 0
	for _, starts := range f.starts {
		starts[0] = total
		for chunk := range chunks {
			starts[chunk+1] += starts[chunk]
		}
		total = starts[chunks]
	}
	f.rows, f.flyers, f.all.Bodies = buffer.Sized(f.rows, total), buffer.Sized(f.flyers, total), buffer.Sized(f.all.Bodies, total)
	for _, column := range [...]*[]float64{&f.all.X, &f.all.Y, &f.all.VX, &f.all.VY, &f.all.AX, &f.all.AY} {
		*column = buffer.Sized(*column, total)
	}
}

func (w *World) countFlyers(chunk, _ int) {
	var counts [2]int
	for row, end := w.store.Chunks.Range(chunk); row < end; row++ {
		counts[w.groupOf(record.Row(row))] += num.OneIf(w.store.Env.InvMass[row] != 0)
	}
	w.flight.starts[constrainedBodies][chunk+1], w.flight.starts[freeBodies][chunk+1] = counts[constrainedBodies], counts[freeBodies]
}

// gatherFlyers copies a chunk's bodies into the list.
func (w *World) gatherFlyers(chunk, _ int) {
	f, c, s := &w.flight, &w.store.Env.Columns, &w.flight.all
	next := [2]int{f.starts[constrainedBodies][chunk], f.starts[freeBodies][chunk]}
	first, end := w.store.Chunks.Range(chunk)
	for row := record.Row(first); row < record.Row(end); row++ {
		if c.InvMass[row] == 0 {
			continue
		}
		group := w.groupOf(row)
		i, velocity := next[group], w.store.Velocity(row)
		next[group]++
		if group == freeBodies {
			f.flyers[i] = flyer{
				x: w.store.Center(row), v: velocity, keep: w.config.Integrator.keep(c.LinearDrag[row], w.store.Env.H),
				steady: w.config.Gravity.Scale(c.GravityScale[row]).AddScaled(V(c.ForceX[row], c.ForceY[row]), c.InvMass[row]),
			}
			velocity = w.config.Integrator.start(&f.flyers[i])
		}
		f.rows[i], s.Bodies[i] = row, w.bodyHandle(c.Body[row])
		s.X[i], s.Y[i], s.VX[i], s.VY[i], s.AX[i], s.AY[i] = c.X[row], c.Y[row], velocity.X, velocity.Y, 0, 0
	}
}

func (w *World) callCustomField(group int, time float64) {
	starts := w.flight.starts[group]
	if s := w.flight.sample(starts[0], starts[len(starts)-1]); len(s.X) > 0 {
		s.Time = time
		w.customField(s)
	}
}

// integrateChunk does all of a chunk's work at once, while it is in cache. It serves when there is no custom field.
func (w *World) integrateChunk(chunk, worker int) {
	w.gatherFlyers(chunk, worker)
	w.addFieldForces(chunk, worker)
	for substep := range w.pace.substeps {
		for stage := range w.config.Integrator.stages() {
			w.advanceFlyers(chunk, substep, stage)
		}
	}
}

// acceleration returns a body's acceleration, or zero if a custom field made it huge or not finite.
func (s *FieldSample) acceleration(i int) Vec {
	if math.Abs(s.AX[i])+math.Abs(s.AY[i]) <= tuning.MaxValue*tuning.MaxValue {
		return V(s.AX[i], s.AY[i])
	}
	return Vec{}
}

// addFieldForces gives a chunk's constrained bodies the fields as one force for the whole step.
func (w *World) addFieldForces(chunk, _ int) {
	first, end := w.flight.part(constrainedBodies, chunk)
	s := w.flight.sample(first, end)
	w.addFields(&s, w.store.Env.Dt)
	for i, row := range w.flight.rows[first:end] {
		force := s.acceleration(i).Scale(1 / w.store.Env.InvMass[row])
		w.store.Env.ForceX[row] += force.X
		w.store.Env.ForceY[row] += force.Y
	}
}

// advanceFlyers takes a chunk's free bodies through one stage of the integrator.
func (w *World) advanceFlyers(chunk, substep, stage int) {
	first, end := w.flight.part(freeBodies, chunk)
	s, flyers, method, h := w.flight.sample(first, end), w.flight.flyers[first:end], w.config.Integrator, w.store.Env.H
	w.addFields(&s, h*float64(num.OneIf(method < Verlet)))
	restarts := stage == method.stages()-1 && substep < w.pace.substeps-1
	for i := range flyers {
		f := &flyers[i]
		x, v := method.advance(f, stage, h, V(s.VX[i], s.VY[i]), f.steady.Add(s.acceleration(i)))
		if restarts {
			v = method.start(f)
		}
		s.X[i], s.Y[i], s.VX[i], s.VY[i], s.AX[i], s.AY[i] = x.X, x.Y, v.X, v.Y, 0, 0
	}
}

// storeFlight writes the flown bodies of a chunk to the columns, over what the solver's kernel gave them.
func (w *World) storeFlight(chunk int) {
	if !w.flight.active {
		return
	}
	for i, end := w.flight.part(freeBodies, chunk); i < end; i++ {
		f, row := &w.flight.flyers[i], w.flight.rows[i]
		w.store.Env.X[row], w.store.Env.Y[row], w.store.Env.VX[row], w.store.Env.VY[row] = f.x.X, f.x.Y, f.v.X, f.v.Y
	}
}
