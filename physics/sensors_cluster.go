package physics

import (
	"github.com/jostle/jostle/broadphase"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// sensorRules applies the rule for heaps to sensors and their visitors.
type sensorRules struct{ w *World }

func (r sensorRules) Fixed(item int32) record.Member {
	return r.w.store.Member(store.ShapeIndex(item), record.NoProxy, r.w.store.SensingClass(store.ShapeIndex(item)))
}

func (r sensorRules) Buries(top, under *record.Member, image record.Image) bool {
	return r.w.alikeInSize(store.ShapeIndex(top.Shape), store.ShapeIndex(under.Shape)) && r.w.store.Buries(top, under, image)
}

// alikeInSize keeps wide sensors from burying what they watch, however many of them overlap.
func (w *World) alikeInSize(a, b store.ShapeIndex) bool {
	return w.store.CanBury(a, b) && w.store.CanBury(b, a)
}

// sensorMember describes a shape that leaves its search to the cluster.
func (w *World) sensorMember(own *store.Path, of record.Proxy) record.Member {
	m := w.store.Member(own.Shape, of, w.store.SensingClass(own.Shape))
	m.Box = w.sensingBounds(own)
	return m
}

// searchCluster makes the searches that met too many shapes of their own size.
func (w *World) searchCluster() {
	s := &w.sensors
	if len(s.all.congested) == 0 {
		return
	}
	if s.cluster == nil || s.period != w.store.Period {
		s.cluster, s.period = broadphase.NewCluster(w.store.Workers, sensorRules{w}, w.store.Period), w.store.Period
		s.linksJob = w.senseLinks
	}
	s.cluster.Reset()
	for i := range s.all.congested {
		s.cluster.Add(&s.all.congested[i])
	}
	s.cluster.Gather(&s.tree, &w.store.Fixed)
	s.cluster.Search()
	s.cuts = s.cluster.Cuts()
	s.chunks = buffer.Extended(s.chunks, s.cluster.Tasks())
	w.store.Workers.Run(len(s.chunks), s.linksJob)
	s.collect()
}

func (w *World) senseLinks(task, _ int) {
	s := &w.sensors
	found := &s.chunks[task]
	found.reset()
	for _, link := range s.cluster.Links(task) {
		sensor, visitor, image := s.cluster.Ends(link)
		shift := w.store.Shift(image)
		if sensor.Class.Is&store.SensorRoles == 0 {
			sensor, visitor, shift = visitor, sensor, shift.Neg()
		}
		own := w.sensorPath(store.ShapeIndex(sensor.Shape))
		w.sense(&own, w.visitorPath(visitor), shift, found)
	}
}

func (w *World) visitorPath(visitor *record.Member) store.Path {
	if visitor.Proxy == record.NoProxy {
		return w.store.FixedPath(store.ShapeIndex(visitor.Shape))
	}
	return w.store.WrappedPath(&w.store.Proxies.List[visitor.Proxy])
}
