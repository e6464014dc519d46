package physics

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
)

// maxSweep is the most travel that a shape's contacts anticipate.
func maxSweep(reach float64) float64 { return float64(tuning.LookAheadReaches * reach) }

// sight multiplies maxSweep. The bouncy parts of a jointed set look further, or a large one would bounce before a
// small one had a contact.
func (p *proxy) sight() float64 {
	if p.flags&farSighted != 0 {
		return tuning.FarLookAhead
	}
	return 1
}

// outpaces reports whether a dynamic shape began the step with more travel than it looks along.
func (p *proxy) outpaces() bool {
	limit := maxSweep(p.reach) * p.sight()
	return p.travel().LenSq() > limit*limit
}

// lookAhead returns the part of a shape's travel that its box holds. Nothing can stop a kinematic body,
// so it looks all the way, and wakes whatever lies there.
func (w *World) lookAhead(p *proxy) Vec {
	travel, limit := p.travel(), maxSweep(p.reach)*p.sight()
	if p.flags&driven != 0 {
		limit = math.Inf(1)
		for _, period := range [...]float64{w.period.X, w.period.Y} {
			if period > 0 {
				limit = num.Smaller(limit, period/4)
			}
		}
	}
	if travel.LenSq() > limit*limit {
		return travel.Scale(limit / travel.Len())
	}
	return travel
}

// findPairs reports whether the list of nearby shapes changed.
func (w *World) findPairs() bool {
	w.proxies.boxes = w.finder.Begin(w.proxies.starts, w.renumbered)
	w.prepareForms()
	w.continuous.needs = buffer.Sized(w.continuous.needs, len(w.proxies.list))
	w.workers.Run(w.chunks.Count, w.jobs.bound)
	return w.finder.Update(&w.fixed)
}

// boundChunk works out how far each shape looks in this step.
func (w *World) boundChunk(chunk, _ int) {
	first, end := w.proxies.starts[chunk], w.proxies.starts[chunk+1]
	list, boxes := w.proxies.list[first:end], w.proxies.boxes[first:end]
	c, dt := &w.env.Columns, w.env.Dt
	x := c.X
	y, vx, vy := c.Y[:len(x)], c.VX[:len(x)], c.VY[:len(x)]
	fall := float64(w.env.Gravity * dt * dt) // gravity bends a path by less
	clear(w.continuous.needs[first:end])
	w.continuous.chunks[chunk].needs = 0
	var lone record.Form
	forms, listed, current := w.env.Forms[w.forms.first:], w.forms.listed, w.forms.listed && w.forms.current
	for i := range list {
		p, form := &list[i], &lone
		if listed {
			form = &forms[int(first)+i]
		}
		if !current && (listed || p.flags&round == 0) {
			w.describeProxy(form, p)
		}
		p.center = V(x[p.row], y[p.row])
		travel := V(vx[p.row], vy[p.row]).Scale(dt)
		distance := travel.Len()
		p.travelX, p.travelY = float32(travel.X), float32(travel.Y)
		if travel = p.travel(); distance > maxSweep(p.reach)*p.sight() {
			travel, w.continuous.chunks[chunk].outrun = w.lookAhead(p), true
		}
		margin := num.Smaller(fall, p.reach) + num.Smaller(float64(tuning.Swerve*distance), float64(tuning.SwerveReach*p.reach))
		var box geom.AABB
		if p.flags&round != 0 {
			box = geom.AABB{Min: p.center, Max: p.center}.Grow(p.reach + margin + w.scaleFor(2*p.reach).HalfMargin())
		} else {
			mostTurn := [2]float64{tuning.SwerveReach, tuning.WidestSwing}[num.OneIf(p.flags&driven != 0)]
			margin += float64(num.Smaller(math.Abs(c.Spin[p.row])*dt, mostTurn) * p.reach)
			convex, turn := w.outlineOf(form), w.rotation(p.row)
			box = convex.Bounds(geom.Pose{Position: p.center.Sub(turn.Apply(V(form.LocalX, form.LocalY))), Rotation: turn}).Grow(margin + tuning.Scale(form.Scale).HalfMargin())
		}
		if p.margin = float32(margin); listed {
			w.placeProxy(form, p)
		}
		// Half of the travel, less or plus half of its size, is its negative or positive part.
		half := travel.Scale(0.5)
		extent := V(math.Abs(half.X), math.Abs(half.Y))
		boxes[i] = geom.AABB{Min: box.Min.Add(half.Sub(extent)), Max: box.Max.Add(half.Add(extent))}
	}
	w.finder.Check(chunk)
	w.noteStarts(chunk)
}
