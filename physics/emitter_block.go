package physics

import (
	"sync/atomic"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/query"
	"github.com/jostle/jostle/internal/store"
)

// blockByProxies blocks the sites that some of the step's awake shapes cover. Those shapes all lie in extent.
func (w *World) blockByProxies(proxies []store.Proxy, extent geom.AABB) {
	s := &w.flow.sites
	for shift := range w.store.Shifts() {
		near := false
		s.eachNear(extent.Shift(shift), nil, func(int) bool {
			near = true
			return false
		})
		for i := 0; near && i < len(proxies); i++ {
			at := w.store.Center(w.store.RowNow(proxies[i].Row))
			w.blockByShape(proxies[i].Shape, geom.AABB{Min: at, Max: at}.Grow(proxies[i].Reach), shift)
		}
	}
}

// blockByWoken blocks the sites under bodies that a breaking joint has just woken. Their shapes have no proxies
// yet, and are no longer among the fixed ones.
func (w *World) blockByWoken() {
	for _, index := range w.sleepers.Woken() {
		for shape := range w.store.ShapesOf(&w.store.Bodies[index]) {
			for shift := range w.store.Shifts() {
				w.blockByShape(shape, w.store.ShapeBounds(shape), shift)
			}
		}
	}
}

// blockByShape blocks the sites that the image of a shape at a shift covers. Box holds the shape itself.
func (w *World) blockByShape(shape store.ShapeIndex, box geom.AABB, shift Vec) {
	s := &w.flow.sites
	s.eachNear(box.Shift(shift), w.store.TraitsOf(shape), func(item int) bool {
		if site := &s.list[item]; atomic.LoadUint32(&site.blocked) == 0 {
			if obstacle := w.queries.Place(shape, shift); w.coversSite(&obstacle, w.store.TraitsOf(shape), site) {
				atomic.StoreUint32(&site.blocked, 1)
			}
		}
		return true
	})
}

// claimSite takes a site unless it is blocked or a fixed shape covers it, and then blocks the later sites that it
// covers.
func (w *World) claimSite(item int) bool {
	s := &w.flow.sites
	site, box := &s.list[item], s.boxes[item]
	if site.blocked != 0 {
		return false
	}
	for shift := range w.store.Shifts() {
		for fixed := range w.store.Fixed.Overlapping(box.Shift(shift.Neg())) {
			if obstacle := w.queries.Place(store.ShapeIndex(fixed), shift); w.coversSite(&obstacle, w.store.TraitsOf(obstacle.Shape), site) {
				return false
			}
		}
	}
	own := &w.flow.emitters[site.emitter].Def.Shape.traits
	for shift := range w.store.Shifts() {
		obstacle := query.Placed{Convex: w.siteShape(site), Pose: site.pose}
		obstacle.Pose.Position = obstacle.Pose.Position.Add(shift)
		s.eachNear(box.Shift(shift), own, func(other int) bool {
			if later := &s.list[other]; other > item && later.blocked == 0 && w.coversSite(&obstacle, own, later) {
				later.blocked = 1
			}
			return true
		})
	}
	return true
}

// coversSite reports whether an obstacle leaves no room at a site.
func (w *World) coversSite(obstacle *query.Placed, t *store.Traits, s *site) bool {
	if t.Sensor || !t.Filter.Meets(&w.flow.emitters[s.emitter].Def.Shape.traits.Filter) {
		return false
	}
	convex := w.siteShape(s)
	return obstacle.Gap(&convex, s.pose).Distance <= 0
}
