package sensor

import (
	"math"

	"github.com/jostle/jostle/broadphase"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
)

// findings is what some searches found: the pairs that overlap as the step ends (inside), and those that did so
// only on the way (crossed). Both lists may have repeats.
type findings struct {
	inside, crossed []Overlap
	congested       []record.Member // shapes that left their searches to the cluster
	tests           int             // of one shape against another
	_               [48]byte        // keeps workers off each other's cache lines
}

func (f *findings) reset() {
	f.inside, f.crossed, f.congested, f.tests = f.inside[:0], f.crossed[:0], f.congested[:0], 0
}

// findOverlaps tests every sensor and visitor of which at least one is awake or changed.
func (tr *Tracker) findOverlaps() {
	tr.updateAwake()
	for _, index := range tr.log.Shapes() {
		if tr.store.IsPresent(index) && !tr.store.IsAwake(tr.store.Shapes[index].Body) {
			s := tr.newSearch(tr.store.FixedPath(index), record.NoProxy, &tr.all)
			s.walkFixed()
			s.end()
		}
	}
	tr.chunks = buffer.Extended(tr.chunks, tr.store.Chunks.Count)
	tr.store.Workers.Run(tr.store.Chunks.Count, tr.jobs.senseChunk)
	tr.collect()
	tr.searchCluster()
}

// senseChunk makes the searches of a chunk's shapes.
func (tr *Tracker) senseChunk(chunk, _ int) {
	st, found := tr.store, &tr.chunks[chunk]
	found.reset()
	for _, p := range st.SensorsOf(chunk) {
		s := tr.newSearch(tr.awake[tr.placeOf[p.Shape]].path, record.NoProxy, found)
		s.walkFixed()
		s.end()
	}
	var vicinities *broadphase.Vicinities
	if st.Fixed.Roles()&store.SensorRoles != 0 {
		vicinities = tr.pairs.Vicinities(chunk)
		vicinities.Warm()
	} else if len(tr.awake) == 0 {
		return
	}
	list, x, y, quick := st.Proxies.List, st.Env.X, st.Env.Y, len(tr.awake) == 0 && !st.IsPeriodic()
	padding := 1 + tuning.ContactMargin
	for i, end := st.Proxies.Starts[chunk], st.Proxies.Starts[chunk+1]; i < end; i++ {
		if p := &list[i]; quick { // a circle about the whole move is enough to dismiss most
			at := geom.V(x[p.Row], y[p.Row])
			reach := float64(p.Reach*padding) + math.Abs(at.X-p.Center.X) + math.Abs(at.Y-p.Center.Y)
			if box := (geom.AABB{Min: geom.V(at.X-reach, at.Y-reach), Max: geom.V(at.X+reach, at.Y+reach)}); vicinities.Lacks(i, &box, store.SensorRoles) {
				continue
			}
		}
		tr.findSensors(i, vicinities, found)
	}
}

// findSensors makes the search of an awake solid shape. It reads the shape itself only if a sensor is near.
func (tr *Tracker) findSensors(i record.Proxy, vicinities *broadphase.Vicinities, found *findings) {
	p, periodic := &tr.store.Proxies.List[i], tr.store.IsPeriodic()
	box := tr.roughBounds(i)
	var vicinity *broadphase.Vicinity
	nearFixed := vicinities != nil && periodic
	if vicinities != nil && !periodic {
		vicinity = vicinities.Around(i, &box)
		nearFixed = vicinity.Has(store.SensorRoles) && vicinities.MayMeet(i, &box, store.SensorRoles)
	}
	if !nearFixed && (len(tr.awake) == 0 || !periodic && !tr.isNearAwake(&box)) {
		return
	}
	s := tr.newSearch(tr.store.WrappedPath(p), i, found)
	if nearFixed && (periodic || vicinity.Crowded()) {
		s.walkFixed()
	} else if nearFixed {
		vicinities.Meeting(vicinity, &box, store.SensorRoles, s.meetFixed)
	}
	s.end()
}

// roughBounds returns a box around a shape's path, from its proxy alone.
func (tr *Tracker) roughBounds(i record.Proxy) geom.AABB {
	if p := &tr.store.Proxies.List[i]; p.Flags&store.Round != 0 {
		middle, half := p.Center.Add(tr.store.Center(p.Row)).Scale(0.5), tr.store.Moved(p).Scale(0.5)
		reach := p.Reach + tr.store.ScaleFor(2*p.Reach).HalfMargin()
		half = geom.V(math.Abs(half.X)+reach, math.Abs(half.Y)+reach)
		return geom.AABB{Min: middle.Sub(half), Max: middle.Add(half)}
	}
	return tr.pairs.SweptBoxOf(i).Bounds()
}

// collect adds the tasks' findings to all, in the order of the tasks.
func (tr *Tracker) collect() {
	for i := range tr.chunks {
		found := &tr.chunks[i]
		tr.all.inside, tr.all.crossed = append(tr.all.inside, found.inside...), append(tr.all.crossed, found.crossed...)
		tr.all.congested, tr.all.tests = append(tr.all.congested, found.congested...), tr.all.tests+found.tests
	}
}
