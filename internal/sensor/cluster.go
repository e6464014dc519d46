package sensor

import (
	"github.com/jostle/jostle/broadphase"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// searchCluster makes the searches that met too many shapes of their own size.
func (tr *Tracker) searchCluster() {
	if len(tr.all.congested) == 0 {
		return
	}
	if tr.cluster == nil || tr.period != tr.store.Period {
		tr.cluster, tr.period = broadphase.NewCluster(tr.store.Workers, heapRules{tr}, tr.store.Period), tr.store.Period
	}
	tr.cluster.Reset()
	for i := range tr.all.congested {
		tr.cluster.Add(&tr.all.congested[i])
	}
	for i := range tr.awake { // the cluster takes its boxes from the tree, and must have exact ones
		tr.insert(tr.awake[i].path.Shape, tr.awake[i].bounds)
	}
	tr.cluster.Gather(&tr.tree, &tr.store.Fixed)
	tr.cluster.Search()
	tr.cuts = tr.cluster.Cuts()
	tr.chunks = buffer.Extended(tr.chunks, tr.cluster.Tasks())
	tr.store.Workers.Run(len(tr.chunks), tr.jobs.senseLinks)
	tr.collect()
}

// clusterMember describes a shape that leaves its search to the cluster.
func (tr *Tracker) clusterMember(own *store.Path, proxy record.Proxy) record.Member {
	m := tr.store.Member(own.Shape, proxy, tr.store.SensingClass(own.Shape))
	m.Box = tr.sensingBounds(own)
	return m
}

// senseLinks tests one task's share of the pairs that the cluster found.
func (tr *Tracker) senseLinks(task, _ int) {
	found := &tr.chunks[task]
	found.reset()
	for _, link := range tr.cluster.Links(task) {
		sensor, visitor, image := tr.cluster.Ends(link)
		shift := tr.store.Shift(image)
		if sensor.Class.Is&store.SensorRoles == 0 {
			sensor, visitor, shift = visitor, sensor, shift.Neg()
		}
		own, other := tr.sensorPath(store.ShapeIndex(sensor.Shape)), tr.visitorPath(visitor)
		tr.sense(&own, &other, shift, found)
	}
}

func (tr *Tracker) visitorPath(visitor *record.Member) store.Path {
	if visitor.Proxy == record.NoProxy {
		return tr.store.FixedPath(store.ShapeIndex(visitor.Shape))
	}
	return tr.store.WrappedPath(&tr.store.Proxies.List[visitor.Proxy])
}

// heapRules tells a cluster how the rule for heaps applies to sensors and their visitors.
type heapRules struct{ tracker *Tracker }

// Fixed describes a shape that the cluster found in a tree.
func (r heapRules) Fixed(item int32) record.Member {
	return r.tracker.store.Member(store.ShapeIndex(item), record.NoProxy, r.tracker.store.SensingClass(store.ShapeIndex(item)))
}

// Buries reports whether one shape counts toward a heap over another.
func (r heapRules) Buries(top, under *record.Member, image record.Image) bool {
	return r.tracker.alikeInSize(store.ShapeIndex(top.Shape), store.ShapeIndex(under.Shape)) && r.tracker.store.Buries(top, under, image)
}

// alikeInSize keeps wide sensors from burying what they watch, however many of them overlap.
func (tr *Tracker) alikeInSize(a, b store.ShapeIndex) bool {
	return tr.store.CanBury(a, b) && tr.store.CanBury(b, a)
}
