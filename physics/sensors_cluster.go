package physics

import (
	"github.com/jostle/jostle/broadphase"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
)

// sensorRules applies the rule for heaps to sensors and their visitors.
type sensorRules struct{ w *World }

func (r sensorRules) Fixed(item int32) record.Member {
	return r.w.member(shapeIndex(item), record.NoProxy, r.w.sensingClass(shapeIndex(item)))
}

func (r sensorRules) Buries(top, under *record.Member, image record.Image) bool {
	return r.w.alikeInSize(shapeIndex(top.Shape), shapeIndex(under.Shape)) && r.w.buries(top, under, image)
}

// alikeInSize keeps wide sensors from burying what they watch, however many of them overlap.
func (w *World) alikeInSize(a, b shapeIndex) bool { return w.canBury(a, b) && w.canBury(b, a) }

// sensorMember describes a shape that leaves its search to the cluster.
func (w *World) sensorMember(own *path, of record.Proxy) record.Member {
	m := w.member(own.shape, of, w.sensingClass(own.shape))
	m.Box = w.sensingBounds(own)
	return m
}

// searchCluster makes the searches that met too many shapes of their own size.
func (w *World) searchCluster() {
	s := &w.sensors
	if len(s.all.congested) == 0 {
		return
	}
	if s.cluster == nil || s.period != w.period {
		s.cluster, s.period = broadphase.NewCluster(w.workers, sensorRules{w}, w.period), w.period
		s.linksJob = w.senseLinks
	}
	s.cluster.Reset()
	for i := range s.all.congested {
		s.cluster.Add(&s.all.congested[i])
	}
	s.cluster.Gather(&s.tree, &w.fixed)
	s.cluster.Search()
	s.cuts = s.cluster.Cuts()
	s.chunks = buffer.Extended(s.chunks, s.cluster.Tasks())
	w.workers.Run(len(s.chunks), s.linksJob)
	s.collect()
}

func (w *World) senseLinks(task, _ int) {
	s := &w.sensors
	found := &s.chunks[task]
	found.reset()
	for _, link := range s.cluster.Links(task) {
		sensor, visitor, image := s.cluster.Ends(link)
		shift := w.shift(image)
		if sensor.Class.Is&sensorRoles == 0 {
			sensor, visitor, shift = visitor, sensor, shift.Neg()
		}
		own := w.sensorPath(shapeIndex(sensor.Shape))
		w.sense(&own, w.visitorPath(visitor), shift, found)
	}
}

func (w *World) visitorPath(visitor *record.Member) path {
	if visitor.Proxy == record.NoProxy {
		return w.fixedPath(shapeIndex(visitor.Shape))
	}
	return w.wrappedPath(&w.proxies.list[visitor.Proxy])
}
