package sensor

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

// findings are pairs that overlap as the step ends, and pairs that did on the way. They may repeat.
type findings struct {
	inside, crossed []Overlap
	congested       []record.Member // shapes that left their searches to the cluster
	tests           int             // of one shape against another
	_               [48]byte
}

func (s *findings) reset() {
	s.inside, s.crossed, s.congested, s.tests = s.inside[:0], s.crossed[:0], s.congested[:0], 0
}

// findOverlaps tests every pair of which a shape is awake or changed. A visitor searches the tree of
// sensors, and a sensor searches the fixed shapes. The grid's pairs would not do: they were found
// before the solve, for where the shapes were heading.
func (tr *Tracker) findOverlaps() {
	tr.updateTree()
	for _, index := range tr.log.Shapes() {
		if tr.store.IsPresent(index) && !tr.store.IsAwake(tr.store.Shapes[index].Body) {
			still := tr.store.FixedPath(index)
			tr.search(&still, record.NoProxy, &tr.all)
		}
	}
	if tr.job == nil {
		tr.job = tr.senseChunk
	}
	tr.chunks = buffer.Extended(tr.chunks, tr.store.Chunks.Count)
	tr.store.Workers.Run(tr.store.Chunks.Count, tr.job)
	tr.collect()
	tr.searchCluster()
}

// collect adds what the tasks found to the whole.
func (tr *Tracker) collect() {
	for i := range tr.chunks {
		found := &tr.chunks[i]
		tr.all.inside, tr.all.crossed = append(tr.all.inside, found.inside...), append(tr.all.crossed, found.crossed...)
		tr.all.congested, tr.all.tests = append(tr.all.congested, found.congested...), tr.all.tests+found.tests
	}
}

// updateTree brings the tree up to date. An awake sensor's box holds its whole path.
func (tr *Tracker) updateTree() {
	for _, index := range tr.log.Shapes() {
		if !tr.store.IsPresent(index) {
			tr.tree.Remove(int(index))
		} else if tr.store.TraitsOf(index).Sensor {
			tr.insert(index, tr.store.FixedBounds(index))
		}
	}
	tr.proxyOf = buffer.Extended(tr.proxyOf, len(tr.store.Shapes))
	for i := range tr.store.Proxies.List {
		if p := &tr.store.Proxies.List[i]; tr.isSensor(p) {
			moving := tr.store.WrappedPath(p)
			tr.insert(p.Shape, tr.sensingBounds(&moving))
			tr.proxyOf[p.Shape] = int32(i)
		}
	}
}

func (tr *Tracker) insert(index store.ShapeIndex, box geom.AABB) {
	tr.tree.SetClassed(int(index), box, tr.store.ClassOf(index))
}

func (tr *Tracker) sensingBounds(p *store.Path) geom.AABB {
	return p.SweptCircle().Bounds().Grow(tr.store.ScaleOf(p.Shape).Touch())
}

func (tr *Tracker) isSensor(p *store.Proxy) bool {
	return p.Flags&store.Filtered != 0 && tr.store.TraitsOf(p.Shape).Sensor
}

func (tr *Tracker) senseChunk(chunk, _ int) {
	found := &tr.chunks[chunk]
	found.reset()
	for i := tr.store.Proxies.Starts[chunk]; i < tr.store.Proxies.Starts[chunk+1]; i++ {
		if p := &tr.store.Proxies.List[i]; tr.store.IsPeriodic() || tr.isSensor(p) || tr.isNearSensor(p) {
			moving := tr.store.WrappedPath(p)
			tr.search(&moving, i, found)
		}
	}
}

func (tr *Tracker) isNearSensor(p *store.Proxy) bool {
	for range tr.tree.Overlapping(tr.store.RoughSweptCircle(p).Bounds()) {
		return true
	}
	return false
}

// search finds a sensor's fixed visitors, or any other shape's sensors. One that may be in a heap is left to the cluster.
func (tr *Tracker) search(own *store.Path, of record.Proxy, found *findings) {
	isSensor, class, lane := tr.store.TraitsOf(own.Shape).Sensor, tr.store.SensingClass(own.Shape), own.SweptCircle()
	tree, inside, crossed, alike := &tr.tree, len(found.inside), len(found.crossed), 0
	if isSensor {
		tree = &tr.store.Fixed
	}
	for shift := range tr.store.Shifts() {
		tree.AlongFor(&class, lane.From.Add(shift), lane.To.Add(shift), lane.HalfSize(), func(item int) float64 {
			other := store.ShapeIndex(item)
			switch alike += num.OneIf(tr.alikeInSize(own.Shape, other)); {
			case alike >= record.HeapDepth:
				return 0
			case isSensor:
				tr.sense(own, tr.store.FixedPath(other), shift.Neg(), found)
			default:
				sensor := tr.sensorPath(other)
				tr.sense(&sensor, *own, shift, found)
			}
			return 1
		})
	}
	if alike >= record.HeapDepth {
		found.inside, found.crossed = found.inside[:inside], found.crossed[:crossed]
		found.congested = append(found.congested, tr.sensorMember(own, of))
	}
}

func (tr *Tracker) sensorPath(sensor store.ShapeIndex) store.Path {
	if tr.store.IsAwake(tr.store.Shapes[sensor].Body) {
		return tr.store.WrappedPath(&tr.store.Proxies.List[tr.proxyOf[sensor]])
	}
	return tr.store.FixedPath(sensor)
}

// sense tests a sensor against a visitor that is seen moved by shift.
func (tr *Tracker) sense(sensor *store.Path, visitor store.Path, shift geom.Vec, found *findings) {
	found.tests++
	visitor.Shift(shift)
	pair := overlapOf(sensor.Shape, visitor.Shape)
	if narrowphase.Distance(&sensor.Convex, &visitor.Convex, sensor.End().Relative(visitor.End())).Distance <= 0 {
		found.inside = append(found.inside, pair)
		return
	}
	isFast := func(p *store.Path) bool { return p.Proxy != nil && tr.store.IsFast(p.Proxy) }
	if tr.store.DisableContinuous || !isFast(sensor) && !isFast(&visitor) {
		return
	}
	// A little depth, so that a shape which has just left, or is about to enter, has not crossed.
	depth := num.Smaller(tr.store.PairScale(sensor.Shape, visitor.Shape).Feature(), tuning.GrazeDepth*(measure.Inradius(&sensor.Convex)+measure.Inradius(&visitor.Convex)))
	if _, ok := narrowphase.TimeOfImpact(&sensor.Convex, &visitor.Convex, sensor.Sweep, visitor.Sweep, -depth, 0.5*depth); ok {
		found.crossed = append(found.crossed, pair)
	}
}
