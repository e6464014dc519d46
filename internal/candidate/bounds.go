package candidate

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
)

// boundChunk gives each of a chunk's proxies its centre, travel, margin and exact box. The box holds the shape along
// its look-ahead. The margin allows for what may bend that path: gravity, a push from a contact, and rotation.
func (ps *Pairs) boundChunk(chunk, _ int) {
	if ps.editsOnly != nil && len(ps.editsOnly.EditsIn(ps.store.Chunks, chunk)) == 0 {
		ps.finder.Recheck(chunk)
		return
	}
	first, end := ps.store.Proxies.Starts[chunk], ps.store.Proxies.Starts[chunk+1]
	list, boxes := ps.store.Proxies.List[first:end], ps.Boxes[first:end]
	c, dt := &ps.store.Env.Columns, ps.store.Env.Dt
	x := c.X
	y, vx, vy := c.Y[:len(x)], c.VX[:len(x)], c.VY[:len(x)]
	fall := float64(ps.store.Env.Load * dt * dt) // the load bends a path by less
	outran := false
	var unlisted record.Collider
	colliders, listed, current := ps.store.Env.Colliders, ps.colliders.listed, ps.colliders.current
	for i := range list {
		p, collider := &list[i], &unlisted
		if listed {
			collider = &colliders[int(first)+i]
		}
		if !current && (listed || p.Flags&store.Round == 0) {
			ps.DescribeProxy(collider, p)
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
			convex, turn := ps.OutlineOf(collider), ps.store.Rotation(p.Row)
			box = convex.Bounds(geom.Pose{Position: p.Center.Sub(turn.Apply(geom.V(collider.LocalX, collider.LocalY))), Rotation: turn}).Grow(margin + tuning.Scale(collider.Scale).HalfMargin())
		}
		if p.Margin = float32(margin); listed {
			ps.PlaceProxy(collider, p)
		}
		boxes[i] = measure.Stretched(box, travel)
	}
	if ps.outran[chunk] != outran { // a write would take the cache line from other workers
		ps.outran[chunk] = outran
	}
	ps.finder.Check(chunk)
	ps.store.NoteStarts(chunk)
}

// BoxesMeet reports whether a pair's exact boxes overlap, and not only the finder's fat ones.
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
