package fluid

import (
	"math"

	"github.com/jostle/jostle/internal/check"
)

// Step advances the fluid and its world by dt seconds, of which the most is 1. It chooses its own substeps. A dt of 0
// changes nothing.
func (f *Fluid) Step(dt float64) error { return f.engine.Observed(f, dt, f.jobs.step) }

func (f *Fluid) step(dt float64) error {
	var k check.Values
	if dt != 0 {
		k.Between("dt", dt, minDt, maxDt)
	}
	if k.Err != nil || dt == 0 {
		return k.Err
	}
	if err := f.world.Step(0); err != nil { // which says whether the world may change now
		return err
	}
	if err := checkBounds(f.world); err != nil { // a snapshot may have replaced them
		return err
	}
	f.stats = Stats{Compression: f.stats.Compression}
	err := f.advance(dt)
	f.emit(dt)
	f.drain()
	return err
}

func (f *Fluid) advance(dt float64) error {
	if f.count == 0 {
		f.rest.loads, f.stats.Compression = f.rest.loads[:0], 0
		return f.world.Step(dt)
	}
	if f.findSolids(dt); f.sleeps(dt) {
		return f.world.Step(dt)
	}
	f.wakeBodies(dt)
	f.begin(dt)
	defer f.finish()
	if f.solids.moving {
		return f.engine.StepInParts(dt, f.stats.Substeps, f.jobs.substep)
	}
	workers := f.engine.Workers()
	workers.Hold(true)
	for range f.stats.Substeps {
		f.substep()
	}
	workers.Hold(false)
	return f.world.Step(dt)
}

func (f *Fluid) begin(dt float64) {
	f.divideStep(dt)
	box := f.survey.play.box
	if f.survey.play.count == 0 {
		box = f.survey.box
	}
	f.layGrid(box.Grow(math.Sqrt(f.survey.play.fastestSq) * dt))
	for len(f.lists) < f.engine.Workers().Workers() {
		f.lists = append(f.lists, make([]int32, 0, usualCandidates))
	}
	f.beginLoads()
	f.survey.isCurrent = false
}

func (f *Fluid) finish() {
	if f.clock.taken > 0 {
		f.finishLoads()
		f.sortLayers()
	}
	f.resize(f.count)
}

// substep moves the particles once. The links serve for a run of substeps.
func (f *Fluid) substep() {
	c, workers, fastestBody := &f.clock, f.engine.Workers(), f.readBodies()
	h := f.columns.H
	if c.taken == c.runEnd || c.bodyTravel+float64(fastestBody*h) > travelPerRun*f.spacing { // the second if a body was struck
		f.beginRun(fastestBody)
	} else {
		workers.Run(len(f.chunks), f.jobs.press)
	}
	if f.seep(); f.solids.yielding {
		f.letBodiesYield()
	}
	workers.Run(len(f.chunks), f.jobs.push)
	c.taken, c.bodyTravel = c.taken+1, c.bodyTravel+float64(fastestBody*h)
	if f.solids.moving || c.taken == c.runEnd {
		f.pushBodies()
	}
}

// beginRun chooses the length of a run, and works out its links. Neighbours are searched for again only if they may have changed.
func (f *Fluid) beginRun(fastestBody float64) {
	c, s, h := &f.clock, &f.stats, f.columns.H
	fastestSq, anySq := f.survey.play.fastestSq, f.survey.fastestSq
	if c.taken != c.runEnd {
		f.engine.Workers().Run(len(f.chunks), f.jobs.settle)
	}
	if c.taken > 0 {
		fastestSq, anySq = 0, 0
		for i := range f.chunks {
			fastestSq, anySq = max(fastestSq, f.chunks[i].fastestSq), max(anySq, f.chunks[i].anyFastestSq)
		}
	}
	fastest, anyFastest, left := math.Sqrt(fastestSq)+fastestBody, max(math.Sqrt(anySq), fastestBody), s.Substeps-c.taken
	longest := int(max(1, min(c.longestRun, travelPerRun*f.spacing/fastest)/h))
	runs := (left + longest - 1) / longest
	length := (left + runs - 1) / runs

	// A speed may have peaked between two looks at it, hence the leeway.
	const leeway = 1.5
	elapsed := float64(float64(c.taken-c.runStart) * h)
	c.drift += float64(2 * leeway * max(anyFastest, c.anyFastest) * elapsed)
	if c.taken == 0 {
		elapsed = float64(float64(length) * h) // as the last step is likely to have ended
	}
	f.columns.Relief, f.columns.Lead = reliefRate*elapsed, float64(length-1)*h/2
	f.scaleVelocities(anyFastest, float64(c.dampedSubsteps(length, left))*h)
	c.runStart, c.runEnd, c.bodyTravel, c.anyFastest = c.taken, c.taken+length, 0, anyFastest
	if c.isSorted = c.taken == 0 || c.drift >= c.skin*f.spacing; c.isSorted {
		if c.drift, c.skin = 0, 0; 2*leeway*anyFastest*float64(length)*h < skin*f.spacing {
			c.skin = skin
		}
		listReach := (float64((reach+c.skin)*f.spacing) + f.grid.coarseness) * f.columns.LengthScale
		f.columns.ListReachSq = float32(listReach * listReach)
		f.sort()
		s.Searches++
	}
	f.measure()
	f.findGaps()
	compression := 0.0
	s.Neighbors, s.Contacts = 0, 0
	for i := range f.chunks {
		chunk := &f.chunks[i]
		compression, s.Neighbors, s.Contacts = compression+chunk.compression, s.Neighbors+len(chunk.env.Links), s.Contacts+len(chunk.contacts)
	}
	s.Compression = compression / float64(f.count)
}

// squeeze finds the rate of the strain.
func (f *Fluid) squeeze(c *chunk, first, end int) {
	f.kernels.Squeeze(&c.env, first, end)
	f.followWalls(c)
}

func (f *Fluid) pressChunk(chunk, _ int) {
	c := &f.chunks[chunk]
	first, end := f.groupRange(chunk)
	f.squeeze(c, first, end)
	f.kernels.Press(&c.env, first, end)
}

func (f *Fluid) pushChunk(chunk, worker int) {
	c := &f.chunks[chunk]
	first, end := f.groupRange(chunk)
	f.kernels.Push(&c.env, first, end)
	f.pressWalls(c)
	f.kernels.Move(&c.env, first, end)
	if f.meetWalls(c); f.clock.taken+1 == f.clock.runEnd {
		f.settleChunk(chunk, worker)
	}
}
