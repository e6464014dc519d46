package candidate

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
)

// Find brings the pairs up to date for this step, and reports whether they changed. It is told about how many
// manifolds there will be, which affects only speed.
func (ps *Pairs) Find(manifolds int) bool {
	ps.Boxes = ps.finder.Begin(ps.store.Proxies.Starts, ps.store.Renumbered)
	ps.prepareColliders(manifolds)
	ps.outran = buffer.Sized(ps.outran, ps.store.Chunks.Count)
	ps.store.Workers.Run(ps.store.Chunks.Count, ps.bound)
	return ps.finder.Update(&ps.store.Fixed)
}

// boundChunk works out how far each shape looks in this step.
func (ps *Pairs) boundChunk(chunk, _ int) {
	first, end := ps.store.Proxies.Starts[chunk], ps.store.Proxies.Starts[chunk+1]
	list, boxes := ps.store.Proxies.List[first:end], ps.Boxes[first:end]
	c, dt := &ps.store.Env.Columns, ps.store.Env.Dt
	x := c.X
	y, vx, vy := c.Y[:len(x)], c.VX[:len(x)], c.VY[:len(x)]
	fall := float64(ps.store.Env.Gravity * dt * dt) // gravity bends a path by less
	outran := false
	var lone record.Collider
	forms, listed, current := ps.store.Env.Colliders, ps.colliders.listed, ps.colliders.listed && ps.colliders.current
	for i := range list {
		p, form := &list[i], &lone
		if listed {
			form = &forms[int(first)+i]
		}
		if !current && (listed || p.Flags&store.Round == 0) {
			ps.DescribeProxy(form, p)
		}
		p.Center = geom.V(x[p.Row], y[p.Row])
		travel := geom.V(vx[p.Row], vy[p.Row]).Scale(dt)
		distance := travel.Len()
		p.TravelX, p.TravelY = float32(travel.X), float32(travel.Y)
		if travel = p.Travel(); distance > store.MaxLookAhead(p.Reach)*p.LookAheadFactor() {
			travel, outran = ps.store.LookAhead(p), true
		}
		margin := num.Smaller(fall, p.Reach) + num.Smaller(float64(tuning.Swerve*distance), float64(tuning.SwerveReach*p.Reach))
		var box geom.AABB
		if p.Flags&store.Round != 0 {
			box = geom.AABB{Min: p.Center, Max: p.Center}.Grow(p.Reach + margin + ps.store.ScaleFor(2*p.Reach).HalfMargin())
		} else {
			mostTurn := [2]float64{tuning.SwerveReach, tuning.WidestSwing}[num.OneIf(p.Flags&store.OnKinematic != 0)]
			margin += float64(num.Smaller(math.Abs(c.Spin[p.Row])*dt, mostTurn) * p.Reach)
			convex, turn := ps.OutlineOf(form), ps.store.Rotation(p.Row)
			box = convex.Bounds(geom.Pose{Position: p.Center.Sub(turn.Apply(geom.V(form.LocalX, form.LocalY))), Rotation: turn}).Grow(margin + tuning.Scale(form.Scale).HalfMargin())
		}
		if p.Margin = float32(margin); listed {
			ps.PlaceProxy(form, p)
		}
		// Half of the travel, less or plus half of its size, is its negative or positive part.
		half := travel.Scale(0.5)
		extent := geom.V(math.Abs(half.X), math.Abs(half.Y))
		boxes[i] = geom.AABB{Min: box.Min.Add(half.Sub(extent)), Max: box.Max.Add(half.Add(extent))}
	}
	if ps.outran[chunk] != outran { // a write would take the cache line from other workers
		ps.outran[chunk] = outran
	}
	ps.finder.Check(chunk)
	ps.store.NoteStarts(chunk)
}

// BoxesMeet reports whether a pair's shapes are really near each other, and not only within the grid's margins.
func (ps *Pairs) BoxesMeet(pair record.Pair) bool {
	var box geom.AABB
	if pair.Fixed() {
		box, _ = ps.store.Fixed.Box(int(pair.B()))
	} else {
		box = ps.Boxes[pair.B()]
	}
	if pair.Image() != (record.Image{}) {
		box = box.Shift(ps.store.Shift(pair.Image()))
	}
	return measure.BoxesMeet(&box, &ps.Boxes[pair.A()])
}
