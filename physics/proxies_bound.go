package physics

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
)

// findPairs brings the pairs up to date for this step, and reports whether they changed. It is told about how many
// manifolds there will be, which affects only speed.
func (w *World) findPairs(manifolds int) bool {
	w.boxes = w.finder.Begin(w.store.Proxies.Starts, w.store.Renumbered)
	w.prepareColliders(manifolds)
	w.outran = buffer.Sized(w.outran, w.store.Chunks.Count)
	w.store.Workers.Run(w.store.Chunks.Count, w.jobs.bound)
	return w.finder.Update(&w.store.Fixed)
}

// boundChunk works out how far each shape looks in this step.
func (w *World) boundChunk(chunk, _ int) {
	first, end := w.store.Proxies.Starts[chunk], w.store.Proxies.Starts[chunk+1]
	list, boxes := w.store.Proxies.List[first:end], w.boxes[first:end]
	c, dt := &w.store.Env.Columns, w.store.Env.Dt
	x := c.X
	y, vx, vy := c.Y[:len(x)], c.VX[:len(x)], c.VY[:len(x)]
	fall := float64(w.store.Env.Gravity * dt * dt) // gravity bends a path by less
	outran := false
	var lone record.Form
	forms, listed, current := w.store.Env.Forms, w.colliders.listed, w.colliders.listed && w.colliders.current
	for i := range list {
		p, form := &list[i], &lone
		if listed {
			form = &forms[int(first)+i]
		}
		if !current && (listed || p.Flags&store.Round == 0) {
			w.describeProxy(form, p)
		}
		p.Center = V(x[p.Row], y[p.Row])
		travel := V(vx[p.Row], vy[p.Row]).Scale(dt)
		distance := travel.Len()
		p.TravelX, p.TravelY = float32(travel.X), float32(travel.Y)
		if travel = p.Travel(); distance > store.MaxLookAhead(p.Reach)*p.LookAheadFactor() {
			travel, outran = w.store.LookAhead(p), true
		}
		margin := num.Smaller(fall, p.Reach) + num.Smaller(float64(tuning.Swerve*distance), float64(tuning.SwerveReach*p.Reach))
		var box geom.AABB
		if p.Flags&store.Round != 0 {
			box = geom.AABB{Min: p.Center, Max: p.Center}.Grow(p.Reach + margin + w.store.ScaleFor(2*p.Reach).HalfMargin())
		} else {
			mostTurn := [2]float64{tuning.SwerveReach, tuning.WidestSwing}[num.OneIf(p.Flags&store.Driven != 0)]
			margin += float64(num.Smaller(math.Abs(c.Spin[p.Row])*dt, mostTurn) * p.Reach)
			convex, turn := w.outlineOf(form), w.store.Rotation(p.Row)
			box = convex.Bounds(geom.Pose{Position: p.Center.Sub(turn.Apply(V(form.LocalX, form.LocalY))), Rotation: turn}).Grow(margin + tuning.Scale(form.Scale).HalfMargin())
		}
		if p.Margin = float32(margin); listed {
			w.placeProxy(form, p)
		}
		// Half of the travel, less or plus half of its size, is its negative or positive part.
		half := travel.Scale(0.5)
		extent := V(math.Abs(half.X), math.Abs(half.Y))
		boxes[i] = geom.AABB{Min: box.Min.Add(half.Sub(extent)), Max: box.Max.Add(half.Add(extent))}
	}
	if w.outran[chunk] != outran { // a write would take the cache line from other workers
		w.outran[chunk] = outran
	}
	w.finder.Check(chunk)
	w.store.NoteStarts(chunk)
}
