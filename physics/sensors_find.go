package physics

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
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
	for _, index := range s.log.Shapes() {
		if w.store.IsPresent(index) && !w.store.IsAwake(w.store.Shapes[index].Body) {
			still := w.store.FixedPath(index)
			w.search(&still, record.NoProxy, &s.all)
		}
	}
	if s.job == nil {
		s.job = w.senseChunk
	}
	s.chunks = buffer.Extended(s.chunks, w.store.Chunks.Count)
	w.store.Workers.Run(w.store.Chunks.Count, s.job)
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
	for _, index := range s.log.Shapes() {
		if !w.store.IsPresent(index) {
			s.tree.Remove(int(index))
		} else if w.store.TraitsOf(index).Sensor {
			w.fileSensor(index, w.store.FixedBounds(index))
		}
	}
	s.proxyOf = buffer.Extended(s.proxyOf, len(w.store.Shapes))
	for i := range w.store.Proxies.List {
		if p := &w.store.Proxies.List[i]; w.isSensor(p) {
			moving := w.store.WrappedPath(p)
			w.fileSensor(p.Shape, w.sensingBounds(&moving))
			s.proxyOf[p.Shape] = int32(i)
		}
	}
}

func (w *World) fileSensor(index store.ShapeIndex, box geom.AABB) {
	w.sensors.tree.SetClassed(int(index), box, w.store.ClassOf(index))
}

func (w *World) sensingBounds(p *store.Path) geom.AABB {
	return p.SweptCircle().Bounds().Grow(w.store.ScaleOf(p.Shape).Touch())
}

func (w *World) isSensor(p *store.Proxy) bool {
	return p.Flags&store.Filtered != 0 && w.store.TraitsOf(p.Shape).Sensor
}

func (w *World) senseChunk(chunk, _ int) {
	found := &w.sensors.chunks[chunk]
	found.reset()
	for i := w.store.Proxies.Starts[chunk]; i < w.store.Proxies.Starts[chunk+1]; i++ {
		if p := &w.store.Proxies.List[i]; w.store.IsPeriodic() || w.isSensor(p) || w.isNearSensor(p) {
			moving := w.store.WrappedPath(p)
			w.search(&moving, i, found)
		}
	}
}

func (w *World) isNearSensor(p *store.Proxy) bool {
	for range w.sensors.tree.Overlapping(w.store.RoughSweptCircle(p).Bounds()) {
		return true
	}
	return false
}

// search finds a sensor's fixed visitors, or any other shape's sensors. One that may be in a heap is left to the cluster.
func (w *World) search(own *store.Path, of record.Proxy, found *sightings) {
	isSensor, class, lane := w.store.TraitsOf(own.Shape).Sensor, w.store.SensingClass(own.Shape), own.SweptCircle()
	tree, inside, crossed, alike := &w.sensors.tree, len(found.inside), len(found.crossed), 0
	if isSensor {
		tree = &w.store.Fixed
	}
	for shift := range w.store.Shifts() {
		tree.AlongFor(&class, lane.From.Add(shift), lane.To.Add(shift), lane.HalfSize(), func(item int) float64 {
			other := store.ShapeIndex(item)
			switch alike += num.OneIf(w.alikeInSize(own.Shape, other)); {
			case alike >= record.HeapDepth:
				return 0
			case isSensor:
				w.sense(own, w.store.FixedPath(other), shift.Neg(), found)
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

func (w *World) sensorPath(sensor store.ShapeIndex) store.Path {
	if w.store.IsAwake(w.store.Shapes[sensor].Body) {
		return w.store.WrappedPath(&w.store.Proxies.List[w.sensors.proxyOf[sensor]])
	}
	return w.store.FixedPath(sensor)
}

// sense tests a sensor against a visitor that is seen moved by shift.
func (w *World) sense(sensor *store.Path, visitor store.Path, shift Vec, found *sightings) {
	found.tests++
	visitor.Shift(shift)
	pair := overlapOf(sensor.Shape, visitor.Shape)
	if narrowphase.Distance(&sensor.Convex, &visitor.Convex, sensor.End().Relative(visitor.End())).Distance <= 0 {
		found.inside = append(found.inside, pair)
		return
	}
	isFast := func(p *store.Path) bool { return p.Proxy != nil && w.store.IsFast(p.Proxy) }
	if w.config.DisableContinuous || !isFast(sensor) && !isFast(&visitor) {
		return
	}
	// A little depth, so that a shape which has just left, or is about to enter, has not crossed.
	depth := num.Smaller(w.store.PairScale(sensor.Shape, visitor.Shape).Feature(), tuning.GrazeDepth*(measure.Inradius(&sensor.Convex)+measure.Inradius(&visitor.Convex)))
	if _, ok := narrowphase.TimeOfImpact(&sensor.Convex, &visitor.Convex, sensor.Sweep, visitor.Sweep, -depth, 0.5*depth); ok {
		found.crossed = append(found.crossed, pair)
	}
}
