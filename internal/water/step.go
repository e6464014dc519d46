package water

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

// chunkState is what a step keeps for one chunk.
type chunkState struct {
	bodies []nearBody
	gauge  gauge
}

// nearBody is an awake dynamic body that is in water, or may reach it in this step.
type nearBody struct {
	row            record.Row
	reach, densest float64

	// Set by Apply.
	invMass, invInertia float64 // its own
	wet                 bool
	current             geom.Vec
}

// Find lists the bodies that water may act on in this step.
func (ps *Pools) Find() {
	if ps.active = false; ps.Handles.Len() == 0 {
		return
	}
	chunks := ps.store.Chunks
	ps.chunks, ps.near = buffer.Extended(ps.chunks, chunks.Count), buffer.Sized(ps.near, chunks.Rows)
	ps.store.Workers.Run(chunks.Count, ps.jobs.find)
	for i := range chunks.Count {
		ps.active = ps.active || len(ps.chunks[i].bodies) > 0
	}
}

// IsNear reports whether Find listed a row.
func (ps *Pools) IsNear(row record.Row) bool { return ps.active && ps.near[row] }

func (ps *Pools) findChunk(chunk, _ int) {
	st, bodies := ps.store, ps.chunks[chunk].bodies[:0]
	first, end := st.Chunks.Range(chunk)
	clear(ps.near[first:end])
	proxies, dtSq := st.Proxies.List[st.Proxies.Starts[chunk]:st.Proxies.Starts[chunk+1]], float64(st.Env.Dt*st.Env.Dt)
	for i := 0; i < len(proxies); {
		b := nearBody{row: proxies[i].Row}
		for ; i < len(proxies) && proxies[i].Row == b.row; i++ {
			b.reach = num.Larger(b.reach, proxies[i].Reach)
		}
		if st.Env.InvMass[b.row] == 0 {
			continue
		}
		from := st.Center(b.row)
		to := from.AddScaled(st.Velocity(b.row), st.Env.Dt).AddScaled(st.GravityOn(b.row), dtSq)
		if b.densest = ps.densestIn(geom.AABB{Min: from, Max: from}.Union(geom.AABB{Min: to, Max: to}).Grow(b.reach)); b.densest > 0 {
			bodies, ps.near[b.row] = append(bodies, b), true
		}
	}
	ps.chunks[chunk].bodies = bodies
}

// densestIn returns the greatest density of the pools whose bounds meet a box, or 0.
func (ps *Pools) densestIn(box geom.AABB) (density float64) {
	for shift := range ps.store.Shifts() {
		search := box.Shift(shift)
		ps.tree.Within(&search, func(index int, _ *geom.AABB) bool {
			density = num.Larger(density, ps.basins[index].Density)
			return true
		})
	}
	return density
}

// Apply gives the listed bodies their forces for this step. Those with constraints also gain mass until Finish.
func (ps *Pools) Apply() {
	if ps.active {
		ps.store.Env.HasForces = 1
		ps.store.Workers.Run(ps.store.Chunks.Count, ps.jobs.apply)
	}
}

func (ps *Pools) applyChunk(chunk, _ int) {
	state := &ps.chunks[chunk]
	for i := range state.bodies {
		ps.respond(&state.gauge, &state.bodies[i])
	}
}

// driftShare is the share of the sleep speed, or of the current if that is less, above which a body counts as
// sinking, rising, tilting or being carried along.
const driftShare = 0.1

// Finish gives a chunk's bodies their own masses again. It keeps awake those that drift: drag makes their speed
// steady, so that they would seem to be at rest.
func (ps *Pools) Finish(chunk int) {
	if !ps.active {
		return
	}
	st := ps.store
	down := st.Gravity().Unit()
	for i := range ps.chunks[chunk].bodies {
		b := &ps.chunks[chunk].bodies[i]
		if st.Env.InvMass[b.row], st.Env.InvInertia[b.row] = b.invMass, b.invInertia; !b.wet {
			continue
		}
		velocity, slow, flow := st.Velocity(b.row), st.SleepSpeedAt(st.ScaleFor(2*b.reach)), b.current.Len()
		settling := max(math.Abs(velocity.Dot(down)), math.Abs(st.Env.Spin[b.row])*b.reach)
		if settling > driftShare*slow || velocity.Dot(b.current) > driftShare*min(slow, flow)*flow {
			st.Env.Still[b.row] = 0
		}
	}
}
