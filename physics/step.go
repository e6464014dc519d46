package physics

import (
	"math"

	"github.com/jostle/jostle/internal/record"
)

// Step advances the world by dt seconds. A steady dt gives the best results. A dt of 0 changes nothing.
func (w *World) Step(dt float64) error {
	var k checker
	if dt != 0 {
		k.between("dt", dt, minDt, maxDt)
	}
	if k.err != nil || dt == 0 {
		return k.err
	}
	w.workers.Hold(true)
	defer w.workers.Hold(false)
	w.begin(dt)

	w.enter(rowsStage)
	w.sortRows()
	w.arrangeRows()

	w.enter(gridStage)
	pairsChanged := w.findPairs()
	for w.wakeTouched() {
		w.arrangeRows()
		w.findPairs()
	}

	w.enter(contactsStage)
	edgesChanged := w.updateContacts(pairsChanged || w.renumbered)
	w.renumbered = false

	w.enter(islandsStage)
	w.plan(edgesChanged)

	w.enter(solverStage)
	w.applyFields()
	w.measureTangles()
	w.solver.Solve()

	w.enter(flightStage)
	w.workers.Run(w.chunks.Count, w.jobs.fly)
	w.haltRunaways()
	w.calmTangles()

	w.enter(continuousStage)
	w.sweepFast()

	w.enter(eventsStage)
	w.finish()
	w.enter(noStage)
	return nil
}

func (w *World) begin(dt float64) {
	w.setParams(dt)
	w.bodyHandles.Age(record.Engine{})
	w.shapeHandles.Age(record.Engine{})
	w.events.reset(true)
	w.touching.awake.invalidate()
}

func (w *World) plan(edgesChanged bool) {
	if edgesChanged {
		w.solver.Plan(w.chunks, w.contacts.edgesByChunk, w.contacts.changedChunks())
	}
	w.order.observe(w.solver.Counters().Crossings, w.chunks.Rows)
}

// flyChunk completes a chunk's motion, and looks at the result while it is in cache.
func (w *World) flyChunk(chunk, _ int) {
	w.solver.Fly(chunk)
	w.land(chunk)
	watch := &w.contacts.chunks[chunk].watch
	if watch.suspect = w.mayHoldRunaway(w.chunks.Range(chunk)); !watch.suspect {
		w.noteMotion(chunk)
	}
}

// noteMotion finds a chunk's fast bodies and its still ones.
func (w *World) noteMotion(chunk int) {
	if !w.config.DisableContinuous {
		w.noteFast(chunk)
	}
	if !w.config.DisableSleep {
		w.contacts.chunks[chunk].drowsy = w.timeStillness(chunk)
	}
}

// finish ends a step. Sleep, breaking joints, emitters, sinks and disabling come last, since they move rows.
func (w *World) finish() {
	w.time, w.env.Forced = w.time+w.env.Dt, 0
	w.allMoved()
	w.updateSensors()
	if w.isPeriodic() {
		w.workers.Run(w.chunks.Count, w.jobs.wrap)
		w.allMoved()
	}
	w.reportHits()
	w.reportWoken()
	w.sleepIslands()
	w.finishJoints()
	w.emitAndRemove()
	w.disableRunaways()
}

const minDt, maxDt = 1e-12, 1e6

func (w *World) setParams(dt float64) {
	config := &w.config
	h := dt / float64(config.Substeps)
	hertz := min(config.ContactHertz, hertzPerSubstepRate/h)
	threshold := config.RestitutionThreshold.value
	w.env.Params = record.Params{
		Substeps: int64(config.Substeps), Dt: dt, H: h, InvH: 1 / h,
		GravityX: config.Gravity.X, GravityY: config.Gravity.Y,
		WarmScale: warmScale(h, w.env.H),

		Contact:  softness(hertz, contactDamping, h),
		Anchored: softness(anchoredStiffening*hertz, contactDamping, h),
		Joint:    softness(jointHertzPerSubstepRate/h, jointDamping, h),

		Gravity: config.Gravity.Len(), Meter: config.meter(),
		Threshold: threshold, RestThreshold: restKicks * config.Gravity.Len() * h, BriskShare: record.Unbounded,
		Horizon: horizon(config.Substeps),

		PeriodX: w.period.X, InvPeriodX: inverseOrZero(w.period.X),
		PeriodY: w.period.Y, InvPeriodY: inverseOrZero(w.period.Y),
	}
	if w.env.ScalePerRadius = 2; !config.followsShapes() {
		w.env.ScalePerRadius, w.env.GivenScale = 0, config.UnitsPerMeter
	}
}

// warmScale is capped, since the impulse of a very short step may be an impact and not a steady force.
func warmScale(h, lastH float64) float64 {
	const most = 4
	if lastH == 0 {
		return 1
	}
	return min(h/lastH, most)
}

// softness returns the coefficients of an implicit spring of the given frequency and damping ratio.
func softness(hertz, damping, h float64) record.Softness {
	omega := 2 * math.Pi * hertz
	stiffness := float64(h * omega * omega)
	response := float64(h * (float64(2*damping*omega) + stiffness))
	leak := 1 / (1 + response)
	return record.Softness{Rate: stiffness * leak, MassScale: response * leak, Leak: leak}
}
