package physics

import (
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/joint"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
)

// Valid input can still make motion grow without bound: a bead on a spinning rod does, and so do joints that fight each
// other. A body that leaves the range of valid input is a runaway. It is put back before any later stage sees it, and
// disabled as the step ends.

// runaways holds the runaways that a step finds.
type runaways struct {
	suspects []bool             // by chunk: it may hold one
	halted   []record.BodyIndex // in this inner step, ascending
}

// mayHoldRunaway is a cheap test with no false negatives: whether the sum of squares over some rows is past the limit
// for one value, or is NaN.
func (w *World) mayHoldRunaway(first, end int) bool {
	c := &w.store.Env
	x := c.X[first:end]
	y, vx, vy, spin, turn := c.Y[first:][:len(x)], c.VX[first:][:len(x)], c.VY[first:][:len(x)], c.Spin[first:][:len(x)], c.Turn[first:][:len(x)]
	size := 0.0
	for i := range x {
		size += V(x[i], y[i]).LenSq() + V(vx[i], vy[i]).LenSq() + V(spin[i], turn[i]).LenSq()
	}
	return !(size <= tuning.MaxValue*tuning.MaxValue)
}

// isRunaway reports whether a row's position, velocity, spin or turn is out of range. A turn within range always leaves
// a valid rotation.
func (w *World) isRunaway(row record.Row) bool {
	return !check.InRange(w.store.Center(row)) || !check.InRange(w.store.Velocity(row)) || !check.InRange(V(w.store.Env.Spin[row], w.store.Env.Turn[row]))
}

// haltRunaways lists the runaways and puts their islands back. It then calls noteMotion for the chunks that flyChunk
// skipped.
func (w *World) haltRunaways() {
	r := &w.runaways
	r.halted = r.halted[:0]
	for chunk := range w.store.Chunks.Count {
		for row, end := w.store.Chunks.Range(chunk); row < end && r.suspects[chunk]; row++ {
			if w.isRunaway(record.Row(row)) {
				r.halted = append(r.halted, w.store.Env.Body[row])
			}
		}
	}
	if len(r.halted) > 0 {
		w.undoStep(w.runawayIslands(r.halted))
		slices.Sort(r.halted)
		w.events.halted = w.appendHandles(w.events.halted, r.halted)
		slices.SortFunc(w.events.halted, compareBodies)
	}
	for chunk := range w.store.Chunks.Count {
		if r.suspects[chunk] {
			r.suspects[chunk] = false
			w.noteMotion(chunk)
		}
	}
}

func compareBodies(a, b Body) int { return a.Index() - b.Index() }

// runawayIslands marks, by their lowest rows, the islands that hold a runaway or were driven by one.
func (w *World) runawayIslands(halted []record.BodyIndex) []bool {
	spoiled := make([]bool, w.store.Chunks.Rows)
	for _, b := range halted {
		spoiled[w.solver.Island(w.store.Row(b))] = true
	}
	for _, edges := range w.contacts.Edges {
		for _, e := range edges {
			if driver := min(e.A, e.B); driver < record.Fixed && spoiled[driver.KinematicRow()] {
				spoiled[w.solver.Island(record.Row(max(e.A, e.B)))] = true
			}
		}
	}
	return spoiled
}

// undoStep leaves the bodies of some islands where the step found them, at rest and bearing no load.
func (w *World) undoStep(islands []bool) {
	for _, edges := range w.contacts.Edges {
		for _, e := range edges {
			if islands[w.solver.Island(record.Row(max(e.A, e.B)))] {
				w.forgetImpulses(e)
			}
		}
	}
	for row := range record.Row(w.store.Chunks.Rows) {
		if islands[w.solver.Island(row)] {
			w.putBack(row, w.store.StartOf(row))
		}
	}
}

func (w *World) forgetImpulses(e record.Edge) {
	if e.Kind() >= record.DiscContact {
		w.contacts.ForgetImpulses(e)
	} else if e.Kind() != record.Lock {
		w.joints.ForgetImpulses(joint.Index(e.Index()), w.angleBeforeStep(e))
	}
}

// angleBeforeStep returns a joint's angle as the step began, with its whole turns, or 0 if the step's turns are too
// large to subtract.
func (w *World) angleBeforeStep(e record.Edge) float64 {
	if turns := V(w.store.Env.TurnOf(e.A), w.store.Env.TurnOf(e.B)); check.InRange(turns) {
		return w.store.Env.JointMemories[e.Index()].Angle - (turns.Y - turns.X)
	}
	return 0
}

func (w *World) putBack(row record.Row, center Vec) {
	c, rotation := &w.store.Env, w.rotationBeforeStep(row)
	c.X[row], c.Y[row], c.Cos[row], c.Sin[row] = center.X, center.Y, rotation.Cos, rotation.Sin
	c.VX[row], c.VY[row], c.Spin[row], c.Turn[row], c.Still[row] = 0, 0, 0, 0, 0
}

// rotationBeforeStep turns a body back. Whole turns are taken off just as the kernel did, so that their
// rounding cancels. A turn far past the limit destroys a rotation, and the angle is then 0.
func (w *World) rotationBeforeStep(row record.Row) geom.Rot {
	const fullTurn = 2 * math.Pi
	turn := w.store.Env.Turn[row]
	if turn == 0 || math.IsNaN(turn) { // which the kernel skips
		return w.store.Rotation(row)
	}
	turn -= float64(math.Floor(float64(turn*(1/fullTurn))+0.5) * fullTurn)
	if !(math.Abs(turn) <= fullTurn) {
		return geom.Rot{Cos: 1}
	}
	return w.store.Rotation(row).Mul(geom.Rotation(-turn))
}

func (w *World) disableRunaways() {
	for _, b := range w.events.halted {
		_ = w.SetDisabled(b, true) // which fails only if a sink or its lifetime has just taken it
	}
}
