package physics

import (
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/ration"
	"github.com/jostle/jostle/narrowphase"
)

// sightings are pairs that overlap as the step ends, and pairs that did on the way. They may repeat.
type sightings struct {
	inside, crossed []overlap
	tests           int // of one shape against another
	_               [8]byte
}

func (s *sightings) reset() { s.inside, s.crossed, s.tests = s.inside[:0], s.crossed[:0], 0 }

// findOverlaps tests every pair of which a shape is awake or changed. A visitor searches the tree of
// sensors, and a sensor searches the fixed shapes. The grid's pairs would not do: they were found
// before the solve, for where the shapes were heading.
func (w *World) findOverlaps() {
	s := &w.sensors
	w.fileSensors()
	w.beginRation(&s.ration, len(s.changed))
	kept := len(s.all.inside)
	if w.searchAll(); s.ration.Tighten() {
		s.all.inside, s.all.crossed = s.all.inside[:kept], s.all.crossed[:0]
		w.searchAll()
	}
	s.cuts = s.ration.Cuts()
}

// beginRation is for searches by the awake shapes and some others. It leaves room for a few that find every shape.
func (w *World) beginRation(r *ration.Ration, others int) {
	r.Begin(ration.Allowance(4*(len(w.proxies.list)+others)), ration.Budget+4*w.shapeHandles.Len())
}

func (w *World) searchAll() {
	s := &w.sensors
	for _, index := range s.changed {
		if w.isPresent(index) && !w.isAwake(w.shapes[index].body) {
			still := w.fixedPath(index)
			w.search(&still, &s.all)
		}
	}
	if s.job == nil {
		s.job = w.senseChunk
	}
	s.chunks = buffer.Extended(s.chunks, w.chunks.Count)
	w.workers.Run(w.chunks.Count, s.job)
	for i := range s.chunks {
		found := &s.chunks[i]
		s.all.inside, s.all.crossed = append(s.all.inside, found.inside...), append(s.all.crossed, found.crossed...)
		s.all.tests += found.tests
	}
}

// fileSensors brings the tree up to date. An awake sensor's box holds its whole path.
func (w *World) fileSensors() {
	s := &w.sensors
	for _, index := range s.changed {
		if !w.isPresent(index) {
			s.tree.Remove(int(index))
		} else if w.traitsOf(index).sensor {
			s.tree.Set(int(index), w.fixedBounds(index))
		}
	}
	s.proxyOf = buffer.Extended(s.proxyOf, len(s.listed))
	for i := range w.proxies.list {
		if p := &w.proxies.list[i]; w.isSensor(p) {
			moving := w.wrappedPath(p)
			s.tree.Set(int(p.shape), moving.corridor().bounds().Grow(w.scaleOf(p.shape).touch()))
			s.proxyOf[p.shape] = int32(i)
		}
	}
}

func (w *World) isSensor(p *proxy) bool { return p.flags&picky != 0 && w.traitsOf(p.shape).sensor }

// wrappedPath is a shape's path, moved to end between the periodic sides.
func (w *World) wrappedPath(p *proxy) path {
	moving := w.movingPath(p)
	if to := moving.To; w.isPeriodic() {
		wrapAxis(&to.X, w.config.Bounds.Min.X, w.period.X)
		wrapAxis(&to.Y, w.config.Bounds.Min.Y, w.period.Y)
		moving.From, moving.To = moving.From.Add(to.Sub(moving.To)), to
	}
	return moving
}

func (w *World) senseChunk(chunk, _ int) {
	found := &w.sensors.chunks[chunk]
	found.reset()
	for i := w.proxies.starts[chunk]; i < w.proxies.starts[chunk+1]; i++ {
		if p := &w.proxies.list[i]; w.isPeriodic() || w.isSensor(p) || w.isNearSensor(p) {
			moving := w.wrappedPath(p)
			w.search(&moving, found)
		}
	}
}

func (w *World) isNearSensor(p *proxy) bool {
	for range w.sensors.tree.Overlapping(w.roughCorridor(p).bounds()) {
		return true
	}
	return false
}

// search finds a sensor's fixed visitors, or any other shape's sensors.
func (w *World) search(own *path, found *sightings) {
	isSensor, lane := w.traitsOf(own.shape).sensor, own.corridor()
	tree, share, met := &w.sensors.tree, &w.sensors.ration, 0
	if isSensor {
		tree = &w.fixed
	}
	for shift := range w.shifts() {
		tree.Along(lane.from.Add(shift), lane.to.Add(shift), lane.halfSize(), func(item int) float64 {
			switch other := shapeIndex(item); {
			case share.Overspent() || !share.Admit(&met):
				return 0
			case isSensor && w.senses(own.shape, other):
				w.sense(own, w.fixedPath(other), shift.Neg(), found)
			case !isSensor && w.senses(other, own.shape):
				sensor := w.sensorPath(other)
				w.sense(&sensor, *own, shift, found)
			}
			return 1
		})
	}
}

func (w *World) sensorPath(sensor shapeIndex) path {
	if w.isAwake(w.shapes[sensor].body) {
		return w.wrappedPath(&w.proxies.list[w.sensors.proxyOf[sensor]])
	}
	return w.fixedPath(sensor)
}

// senses reports whether a sensor cares about a shape.
func (w *World) senses(sensor, visitor shapeIndex) bool {
	a, b, other := w.shapes[sensor].body, w.shapes[visitor].body, w.traitsOf(visitor)
	return a != b && !other.sensor && (w.bodies[a].kind != Static || w.bodies[b].kind != Static) &&
		w.traitsOf(sensor).filter.meets(&other.filter)
}

// sense tests a sensor against a visitor that is seen moved by shift.
func (w *World) sense(sensor *path, visitor path, shift Vec, found *sightings) {
	found.tests++
	visitor.shift(shift)
	pair := overlapOf(sensor.shape, visitor.shape)
	if narrowphase.Distance(&sensor.convex, &visitor.convex, sensor.end().Relative(visitor.end())).Distance <= 0 {
		found.inside = append(found.inside, pair)
		return
	}
	isFast := func(p *path) bool { return p.proxy != nil && w.isFast(p.proxy) }
	if w.config.DisableContinuous || !isFast(sensor) && !isFast(&visitor) {
		return
	}
	// A little depth, so that a shape which has just left, or is about to enter, has not crossed.
	depth := smaller(w.pairScale(sensor.shape, visitor.shape).feature(), grazeGirth*(girth(&sensor.convex)+girth(&visitor.convex)))
	if _, ok := narrowphase.TimeOfImpact(&sensor.convex, &visitor.convex, sensor.Sweep, visitor.Sweep, -depth, 0.5*depth); ok {
		found.crossed = append(found.crossed, pair)
	}
}
