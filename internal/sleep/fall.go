package sleep

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
)

// PutToSleep puts to sleep every island whose bodies have all been still for long enough. It returns those bodies,
// in a slice that the next call reuses.
func (sl *Sleepers) PutToSleep() (slept []record.BodyIndex) {
	sl.applyLulls()
	ready, constrained := 0, false
	for i := range sl.chunks {
		rows := sl.chunks[i].ready
		ready, constrained = ready+len(rows), constrained || slices.ContainsFunc(rows, func(row record.Row) bool { return sl.store.Env.Flying[row] == 0 })
	}
	if ready == 0 {
		return nil
	}
	sl.keptAwake = buffer.Sized(sl.keptAwake, sl.store.Chunks.Rows)
	if sl.round++; sl.round == 0 {
		clear(sl.keptAwake[:cap(sl.keptAwake)])
		sl.round++
	}
	if constrained {
		sl.store.Workers.Run(sl.store.Chunks.Count, sl.jobs.markKeptAwake)
	}
	if sl.pairForces.Any() {
		sl.groupIslands()
	}

	sl.slept, sl.roots, sl.sleptIn = sl.slept[:0], sl.roots[:0], buffer.Sized(sl.sleptIn, len(sl.chunks))
	for chunk := range sl.store.Chunks.Count {
		before := len(sl.slept)
		for _, row := range sl.chunks[chunk].ready {
			if island := sl.groupOf(row); sl.keptAwake[island] != sl.round && sl.canSleep(row) {
				sl.slept, sl.roots = append(sl.slept, sl.store.Env.Body[row]), append(sl.roots, sl.store.Env.Body[island])
			}
		}
		sl.sleptIn[chunk] = len(sl.slept) > before
	}
	for i, index := range sl.slept {
		sl.fallAsleep(index, sl.roots[i])
	}
	if len(sl.slept) > 0 {
		sl.contacts.Park(sl.sleptIn)
	}
	return sl.slept
}

// markKeptAwake marks the islands that one of a chunk's bodies or constraints keeps awake.
func (sl *Sleepers) markKeptAwake(chunk, _ int) {
	mark := func(row record.Row) {
		if island := &sl.keptAwake[sl.solver.Island(row)]; atomic.LoadUint32(island) != sl.round {
			atomic.StoreUint32(island, sl.round)
		}
	}
	first, end := sl.store.Chunks.Range(chunk)
	for row := record.Row(first); row < record.Row(end); row++ {
		if sl.store.Env.Flying[row] == 0 && !sl.canSleep(row) {
			mark(row)
		}
	}
	for _, e := range sl.contacts.Edges[chunk] {
		// An end below record.Fixed is a kinematic body, and keeps awake what it touches while it moves.
		if driver := min(e.A, e.B); driver < record.Fixed && sl.store.IsMoving(driver.KinematicRow()) ||
			e.Kind() == record.SurfaceContact && sl.isCarried(e) {
			mark(record.Row(max(e.A, e.B)))
		}
	}
}

// canSleep reports whether a body would sleep if the rest of its island could.
func (sl *Sleepers) canSleep(row record.Row) bool {
	if sl.store.Env.Still[row] < tuning.TimeToSleep || sl.trends[sl.store.Env.Body[row]].seconds >= steadyTime {
		return false
	}
	b := sl.store.BodyAt(row)
	return b.Flags&store.NeverSleep == 0 && (b.Kind == store.Dynamic || !sl.store.IsMoving(row))
}

// carriedShare is the share of a conveyor's speed, or of the sleep speed if that is less, above which
// a body counts as carried along.
const carriedShare = 0.1

// isCarried reports whether a surface contact is a conveyor that moves its load, however slowly.
// A load that is blocked may sleep, since whatever frees it will wake it.
func (sl *Sleepers) isCarried(e record.Edge) bool {
	m, conveyor := &sl.store.Env.Manifolds[e.Index()], float64(sl.store.Env.Surfaces[e.Index()].Conveyor)
	if conveyor == 0 || sl.store.Env.ManifoldImpulses[e.Index()].TotalNormal == 0 {
		return false
	}
	tangent := geom.V(m.NormalX, m.NormalY).Perp()
	speed := func(end record.End, arm float32) float64 {
		if end <= record.Fixed {
			return 0
		}
		return sl.store.Velocity(record.Row(end)).Dot(tangent) + float64(sl.store.Env.Spin[end]*float64(arm))
	}
	slide := speed(e.B, m.SlideArmB) - speed(e.A, m.SlideArmA)
	return math.Abs(slide) > carriedShare*min(math.Abs(conveyor), sl.store.SleepSpeedAt(tuning.Scale(m.Scale)))
}

// fallAsleep puts a body to sleep in the island of root, which is the body itself or one that is already asleep.
func (sl *Sleepers) fallAsleep(index, root record.BodyIndex) {
	sl.count++
	sl.next = buffer.Extended(sl.next, len(sl.store.Bodies))
	sl.next[index] = index
	sl.next[index], sl.next[root] = sl.next[root], index

	row := sl.store.Row(index)
	sl.store.Env.VX[row], sl.store.Env.VY[row], sl.store.Env.Spin[row] = 0, 0, 0
	sl.store.Bodies[index].Flags |= store.Asleep
	sl.store.SetAwake(index, false)
	sl.store.ReindexBody(index)
	sl.forgetKinematicManifolds(index)
}

// forgetKinematicManifolds is for a body that falls asleep or wakes. Only a kinematic one does so while what
// it touches stays awake.
func (sl *Sleepers) forgetKinematicManifolds(index record.BodyIndex) {
	if sl.store.Bodies[index].Kind == store.Kinematic {
		sl.contacts.ForgetManifolds(index)
	}
}

// StartAsleep puts a new body to sleep as an island of its own. It has no contacts yet, so when it wakes it
// searches for the sleepers that it touches.
func (sl *Sleepers) StartAsleep(index record.BodyIndex) {
	sl.store.Bodies[index].Flags |= store.StartedAsleep
	sl.fallAsleep(index, index)
}
