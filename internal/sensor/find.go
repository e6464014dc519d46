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
	tr.updateTree()
	for _, index := range tr.log.Shapes() {
		if tr.store.IsPresent(index) && !tr.store.IsAwake(tr.store.Shapes[index].Body) {
			still := tr.store.FixedPath(index)
			tr.search(&still, record.NoProxy, &tr.all)
		}
	}
	tr.chunks = buffer.Extended(tr.chunks, tr.store.Chunks.Count)
	tr.store.Workers.Run(tr.store.Chunks.Count, tr.jobs.senseChunk)
	tr.collect()
	tr.searchCluster()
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

// sensingBounds returns a box around a shape's whole path.
func (tr *Tracker) sensingBounds(p *store.Path) geom.AABB {
	return p.SweptCircle().Bounds().Grow(tr.store.ScaleOf(p.Shape).Touch())
}

// senseChunk makes the searches of a chunk's shapes.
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

func (tr *Tracker) isSensor(p *store.Proxy) bool {
	return p.Flags&store.Filtered != 0 && tr.store.TraitsOf(p.Shape).Sensor
}

// isNearSensor is a cheap test that reads only the proxy. It ignores periodic images.
func (tr *Tracker) isNearSensor(p *store.Proxy) bool {
	for range tr.tree.Overlapping(tr.store.RoughSweptCircle(p).Bounds()) {
		return true
	}
	return false
}

// search finds a sensor's fixed visitors, or any other shape's sensors. If it meets enough shapes of its own size
// to make a heap, it takes back what it found and leaves the search to the cluster.
func (tr *Tracker) search(own *store.Path, proxy record.Proxy, found *findings) {
	isSensor, class, circle := tr.store.TraitsOf(own.Shape).Sensor, tr.store.SensingClass(own.Shape), own.SweptCircle()
	tree, inside, crossed, alike := &tr.tree, len(found.inside), len(found.crossed), 0
	if isSensor {
		tree = &tr.store.Fixed
	}
	for shift := range tr.store.Shifts() {
		tree.AlongFor(&class, circle.From.Add(shift), circle.To.Add(shift), circle.HalfSize(), func(item int) float64 {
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
		found.congested = append(found.congested, tr.clusterMember(own, proxy))
	}
}

// sense tests a sensor against the image of a visitor at a shift. If they end apart and either is fast, it sweeps
// them.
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

func (tr *Tracker) sensorPath(sensor store.ShapeIndex) store.Path {
	if tr.store.IsAwake(tr.store.Shapes[sensor].Body) {
		return tr.store.WrappedPath(&tr.store.Proxies.List[tr.proxyOf[sensor]])
	}
	return tr.store.FixedPath(sensor)
}

// collect adds the tasks' findings to all, in the order of the tasks.
func (tr *Tracker) collect() {
	for i := range tr.chunks {
		found := &tr.chunks[i]
		tr.all.inside, tr.all.crossed = append(tr.all.inside, found.inside...), append(tr.all.crossed, found.crossed...)
		tr.all.congested, tr.all.tests = append(tr.all.congested, found.congested...), tr.all.tests+found.tests
	}
}
