package physics

import (
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
)

// Step advances the world by dt seconds. A steady dt gives the best results. A dt of 0 changes nothing.
func (w *World) Step(dt float64) error {
	return w.observed(nil, dt, func(dt float64) error { return w.step(dt, 1, nil) })
}

// step lets a layer above, such as a fluid, act at the start of each of some equal parts of the step.
func (w *World) step(dt float64, parts int, before func()) error {
	k := check.Values{Err: w.changeable()}
	if dt != 0 {
		k.Between("dt", dt, tuning.MinDt, tuning.MaxDt)
	}
	if k.Err != nil || dt == 0 {
		return k.Err
	}
	w.store.Workers.Hold(true)
	defer w.store.Workers.Hold(false)
	w.begin(dt, parts)
	for step := range w.pace.innerSteps {
		if before != nil && step%(w.pace.innerSteps/parts) == 0 {
			w.ballast = w.ballast[:0]
			before()
		}
		w.innerStep(step)
	}
	w.ballast = w.ballast[:0]
	w.finishCharacters()
	return nil
}

// begin does what a step needs only once, however many inner steps it has.
func (w *World) begin(dt float64, parts int) {
	w.store.BeginStep()
	w.joints.Handles.Tidy(nil)
	w.shrink()
	w.events.reset(true)
	w.stopIdleCharacters()
	w.listRides()
	w.clock = stageClock{}
	if w.divideStep(dt, parts); w.pace.innerSteps > 1 {
		w.beginInnerSteps()
	}
}

// innerStep runs every stage once. Most steps have only one inner step.
func (w *World) innerStep(step int) {
	w.enter(rowsStage)
	if w.setParams(); step > 0 {
		w.renewForces()
	}
	w.store.SortRows()
	changes := w.arrange()
	w.capPushes()
	w.contacts.Hook.Begin(w.hook.ask)

	w.enter(gridStage)
	w.pairs.Find(changes, w.contacts.ManifoldCount())
	// Waking a body changes the rows and may bring new pairs, which may wake more.
	for w.followPairs(changes); w.sleepers.WakeTouched() || w.wakeLinked(); w.followPairs(changes) {
		changes = w.arrange()
		w.pairs.FindAgain(changes, w.contacts.ManifoldCount())
	}

	w.enter(contactsStage)
	w.contacts.Begin()
	w.hits.Begin()
	w.store.Workers.Run(w.store.Chunks.Count, w.jobs.constrain)
	w.contacts.End()

	w.enter(islandsStage)
	w.solver.Plan(w.contacts.Edges, w.contacts.EdgesChanged)
	w.store.Order.Observe(w.solver.Counters().Crossings, w.store.Chunks.Rows)

	w.enter(solverStage)
	if w.pairForces.Any() {
		w.pairForces.Apply()
	}
	w.water.Find()
	w.applyFields()
	w.notePeakLoad()
	w.loadBallast()
	w.refine()
	for row := range w.contacts.EmbeddedRows {
		w.solver.LimitEnergy(row)
	}
	w.water.Apply()
	if w.noteOwnTravel(); step > 0 {
		w.joints.AddTotals(step)
	}
	w.solver.Solve()

	w.enter(flightStage)
	w.store.Workers.Run(w.store.Chunks.Count, w.jobs.fly)
	w.swapBallast()
	w.haltRunaways()

	w.enter(continuousStage)
	w.readyForHook()
	w.sweeps.Run(w.runaways.halted)

	w.enter(eventsStage)
	w.finish(step)
	w.enter(noStage)
}

// arrange cuts the awake rows into chunks, and lets the owners that work by row follow what has changed.
func (w *World) arrange() *record.Changes {
	changes := w.store.Arrange()
	w.solver.Follow(w.store.Chunks, changes, w.joints.Follow(changes), w.joints)
	w.sleepers.Prepare()
	w.sweeps.Prepare()
	w.runaways.suspects = buffer.Extended(w.runaways.suspects, w.store.Chunks.Count)
	return changes
}

// followPairs lets the contacts follow the changes and the new pairs. They are the last to need the changes.
// The contact hook then has its say, before anything is woken.
func (w *World) followPairs(changes *record.Changes) {
	w.contacts.Follow(changes)
	w.store.ForgetChanges()
	w.askAboutNearPairs()
}

// constrainChunk makes a chunk's constraints, and notes the hits that they may bring.
func (w *World) constrainChunk(chunk, worker int) {
	w.joints.Prepare(chunk)
	w.contacts.Collide(chunk, worker)
	w.hits.Find(chunk)
}

// flyChunk completes a chunk's motion, and classifies the result while it is in cache. If the chunk may hold a runaway,
// that waits for haltRunaways.
func (w *World) flyChunk(chunk, _ int) {
	w.solver.Fly(chunk)
	w.storeFlight(chunk)
	w.water.Finish(chunk)
	w.joints.StopLocked(chunk)
	w.capMotion(chunk)
	if w.mayHoldRunaway(w.store.Chunks.Range(chunk)) {
		w.runaways.suspects[chunk] = true
	} else {
		w.noteMotion(chunk)
	}
}

// noteMotion finds a chunk's fast shapes, for sweeps, and its still bodies, for sleep.
func (w *World) noteMotion(chunk int) {
	if !w.config.DisableContinuous {
		w.sweeps.Classify(chunk)
	}
	if !w.config.DisableSleep {
		w.sleepers.UpdateTimers(chunk)
	}
}

// finish ends an inner step. Sleep, breaking joints, emitters, sinks and disabling come last, since they move rows.
func (w *World) finish(step int) {
	w.time, w.store.Env.HasForces = w.time+w.store.Env.Dt, 0
	w.reportOverlaps(w.sensors.Update())
	if w.store.IsPeriodic() {
		w.store.WrapAll()
	}
	w.queries.AllMoved()
	w.joints.NoteClosed()
	w.joints.CountTurns()
	w.reportHits()
	w.reportWoken()
	several, last := w.pace.innerSteps > 1, step == w.pace.innerSteps-1
	if several {
		w.noteInnerStep(step)
	}
	if several && last {
		w.contacts.EndTotals()
		w.joints.EndTotals(w.pace.innerSteps)
		w.mergeTouches()
		w.mergeSensorEvents()
	}
	if last {
		w.events.slept = w.appendHandles(w.events.slept, w.sleepers.PutToSleep())
		w.breakJoints()
	}
	w.emitAndRemove()
	w.disableRunaways()
}
