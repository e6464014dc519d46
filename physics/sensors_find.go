package physics

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/narrowphase"
)

// sightings are pairs that overlap as the step ends, and pairs that did on the way. They may repeat.
type sightings struct {
	inside, crossed []overlap
	congested       []record.Member // shapes that left their searches to the cluster
	tests           int             // of one shape against another
	_               [48]byte
}

func (s *sightings) reset() {
	s.inside, s.crossed, s.congested, s.tests = s.inside[:0], s.crossed[:0], s.congested[:0], 0
}

// findOverlaps tests every pair of which a shape is awake or changed. A visitor searches the tree of
// sensors, and a sensor searches the fixed shapes. The grid's pairs would not do: they were found
// before the solve, for where the shapes were heading.
func (w *World) findOverlaps() {
	s := &w.sensors
	w.fileSensors()
	for _, index := range s.changed {
		if w.isPresent(index) && !w.isAwake(w.shapes[index].body) {
			still := w.fixedPath(index)
			w.search(&still, record.NoProxy, &s.all)
		}
	}
	if s.job == nil {
		s.job = w.senseChunk
	}
	s.chunks = buffer.Extended(s.chunks, w.chunks.Count)
	w.workers.Run(w.chunks.Count, s.job)
	s.collect()
	w.searchCluster()
}

// collect adds what the tasks found to the whole.
func (s *sensors) collect() {
	for i := range s.chunks {
		found := &s.chunks[i]
		s.all.inside, s.all.crossed = append(s.all.inside, found.inside...), append(s.all.crossed, found.crossed...)
		s.all.congested, s.all.tests = append(s.all.congested, found.congested...), s.all.tests+found.tests
	}
}

// fileSensors brings the tree up to date. An awake sensor's box holds its whole path.
func (w *World) fileSensors() {
	s := &w.sensors
	for _, index := range s.changed {
		if !w.isPresent(index) {
			s.tree.Remove(int(index))
		} else if w.traitsOf(index).sensor {
			w.fileSensor(index, w.fixedBounds(index))
		}
	}
	s.proxyOf = buffer.Extended(s.proxyOf, len(s.listed))
	for i := range w.proxies.list {
		if p := &w.proxies.list[i]; w.isSensor(p) {
			moving := w.wrappedPath(p)
			w.fileSensor(p.shape, w.sensingBounds(&moving))
			s.proxyOf[p.shape] = int32(i)
		}
	}
}

func (w *World) fileSensor(index shapeIndex, box geom.AABB) {
	w.sensors.tree.SetClassed(int(index), box, w.classOf(index))
}

func (w *World) sensingBounds(p *path) geom.AABB {
	return p.corridor().bounds().Grow(w.scaleOf(p.shape).Touch())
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
			w.search(&moving, i, found)
		}
	}
}

func (w *World) isNearSensor(p *proxy) bool {
	for range w.sensors.tree.Overlapping(w.roughCorridor(p).bounds()) {
		return true
	}
	return false
}

// search finds a sensor's fixed visitors, or any other shape's sensors. One that may be in a heap is left to the cluster.
func (w *World) search(own *path, of record.Proxy, found *sightings) {
	isSensor, class, lane := w.traitsOf(own.shape).sensor, w.sensingClass(own.shape), own.corridor()
	tree, inside, crossed, alike := &w.sensors.tree, len(found.inside), len(found.crossed), 0
	if isSensor {
		tree = &w.fixed
	}
	for shift := range w.shifts() {
		tree.AlongFor(&class, lane.from.Add(shift), lane.to.Add(shift), lane.halfSize(), func(item int) float64 {
			other := shapeIndex(item)
			switch alike += num.OneIf(w.alikeInSize(own.shape, other)); {
			case alike >= record.HeapDepth:
				return 0
			case isSensor:
				w.sense(own, w.fixedPath(other), shift.Neg(), found)
			default:
				sensor := w.sensorPath(other)
				w.sense(&sensor, *own, shift, found)
			}
			return 1
		})
	}
	if alike >= record.HeapDepth {
		found.inside, found.crossed = found.inside[:inside], found.crossed[:crossed]
		found.congested = append(found.congested, w.sensorMember(own, of))
	}
}

func (w *World) sensorPath(sensor shapeIndex) path {
	if w.isAwake(w.shapes[sensor].body) {
		return w.wrappedPath(&w.proxies.list[w.sensors.proxyOf[sensor]])
	}
	return w.fixedPath(sensor)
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
	depth := num.Smaller(w.pairScale(sensor.shape, visitor.shape).Feature(), tuning.GrazeDepth*(measure.Inradius(&sensor.convex)+measure.Inradius(&visitor.convex)))
	if _, ok := narrowphase.TimeOfImpact(&sensor.convex, &visitor.convex, sensor.Sweep, visitor.Sweep, -depth, 0.5*depth); ok {
		found.crossed = append(found.crossed, pair)
	}
}
