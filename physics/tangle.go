package physics

import (
	"math"
	"sync/atomic"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/record"
)

// Shapes placed inside each other are tangled until they have nearly parted. Each such contact pushes
// gently, but along a chain the pushes add up, and a hundred bodies made at one point would explode.
// So an island with many tangled contacts may not fly apart faster than its fastest member or driver moves.
const (
	manyTangles = 16
	// tangleAcceleration, in metres a second squared, lets a motor still speed such an island up.
	tangleAcceleration = 1.0
)

// tangles is scratch memory.
type tangles struct {
	islands []tangledIsland // by lowest row
	active  bool
	job     pool.Job
}

type tangledIsland struct {
	limit    atomic.Uint64 // the bits of a squared speed
	count    int32
	fastest  float64 // squared
	mass     float64
	momentum Vec
}

// tangledAfter returns the tangled flag of a contact that overlaps by more than the deep limit.
// margins is the sum of the two shapes': a new overlap of twice that did not come from their motion.
func tangledAfter(before keyBits, overlap, margins float64) keyBits {
	if before&tangled != 0 || before&near == 0 && overlap > 2*margins {
		return tangled
	}
	return 0
}

func (e *edgeWriter) tangle(key *contactKey, flag keyBits) {
	key.bits |= flag
	e.tangled += int(flag / tangled)
}

// measureTangles finds, before the solve, the speed that each tangled island must keep to.
func (w *World) measureTangles() {
	t, c, total := &w.tangles, &w.contacts, 0
	for i := range c.chunks {
		total += c.chunks[i].tangled
	}
	if t.active = total >= manyTangles; !t.active {
		return
	}
	t.islands = buffer.Sized(t.islands, w.chunks.Rows)
	clear(t.islands)
	if t.job == nil {
		t.job = w.measureChunk
	}
	w.workers.Run(w.chunks.Count, t.job)
}

// measureChunk adds a chunk's share to its islands. Counts and maxima do not depend on the order.
func (w *World) measureChunk(chunk, _ int) {
	c, islands := &w.contacts, w.tangles.islands
	first, end := w.chunks.Range(chunk)
	for row := record.Row(first); row < record.Row(end); row++ {
		if w.env.Flying[row] == 0 {
			islands[w.solver.Island(row)].allow(w.speedAhead(record.End(row)))
		}
	}
	var island *tangledIsland
	count := int32(0) // not yet added to it
	for _, e := range c.edgesByChunk[chunk] {
		if next := &islands[w.solver.Island(record.Row(max(e.A, e.B)))]; next != island {
			if count > 0 {
				atomic.AddInt32(&island.count, count)
			}
			island, count = next, 0
		}
		if key := c.keyOf(e); key != nil {
			count += int32(oneIf(key.bits&tangled != 0))
		}
		if driver := min(e.A, e.B); driver < record.Fixed {
			island.allow(w.speedAhead(driver))
		}
	}
	if count > 0 {
		atomic.AddInt32(&island.count, count)
	}
}

// allow raises an island's limit to a squared speed. The bits of such numbers are in their order.
func (t *tangledIsland) allow(speedSq float64) {
	bits := math.Float64bits(speedSq)
	for old := t.limit.Load(); old < bits && !t.limit.CompareAndSwap(old, bits); old = t.limit.Load() {
	}
}

// speedAhead returns the squared speed that a dynamic or driven end could have after this step without being pushed.
func (w *World) speedAhead(end record.End) float64 {
	c, dt, unit := &w.env.Columns, w.env.Dt, w.env.Meter
	speed := 0.0
	if row := record.Row(end); end >= 0 {
		push := w.config.Gravity.Scale(c.GravityScale[row]).AddScaled(V(c.ForceX[row], c.ForceY[row]), c.InvMass[row])
		speed = w.velocity(row).AddScaled(push, dt).Len() + float64(tangleAcceleration*unit*dt)
	} else {
		row = end.DrivenRow()
		speed = w.velocity(row).Len() + w.rimSpeed(row)
	}
	speed = max(speed, 3*unit)
	return speed * speed
}

// rimSpeed returns the most that turning adds to the speed of a body's points.
func (w *World) rimSpeed(row record.Row) float64 {
	b, furthest := w.bodyAt(row), 0.0
	if w.env.Spin[row] == 0 {
		return 0
	}
	for s := range w.shapesOf(b) {
		convex := w.convex(&w.shapes[s])
		furthest = max(furthest, reach(&convex, b.center))
	}
	return float64(furthest * math.Abs(w.env.Spin[row]))
}

// calmTangles applies those speeds after the solve. It scales the velocities about the island's
// centre of mass, which keeps its momentum.
func (w *World) calmTangles() {
	if !w.tangles.active {
		return
	}
	for row, island := range w.tangledRows {
		mass := 1 / w.env.InvMass[row]
		island.mass, island.momentum = island.mass+mass, island.momentum.AddScaled(w.velocity(row), mass)
	}
	for row, island := range w.tangledRows {
		island.fastest = max(island.fastest, w.velocity(row).Sub(island.drift()).LenSq())
	}
	for row, island := range w.tangledRows {
		if limit := math.Float64frombits(island.limit.Load()); island.fastest > limit {
			v := island.drift().AddScaled(w.velocity(row).Sub(island.drift()), math.Sqrt(limit/island.fastest))
			w.env.VX[row], w.env.VY[row] = v.X, v.Y
		}
	}
}

func (t *tangledIsland) drift() Vec { return t.momentum.Scale(1 / t.mass) }

func (w *World) tangledRows(yield func(record.Row, *tangledIsland) bool) {
	for row := range record.Row(w.chunks.Rows) {
		if island := &w.tangles.islands[w.solver.Island(row)]; island.count >= manyTangles && !yield(row, island) {
			return
		}
	}
}
