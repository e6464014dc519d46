package physics

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/jostle/jostle/broadphase"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/query"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/soa"
)

// sites are the places that emitters try in a step. They are drawn first and put in a grid, and the
// world's shapes then strike out those that they cover. So the grid is as small as the number of new
// bodies, however many old ones there are.
type sites struct {
	list   []site
	boxes  []geom.AABB
	points []Vec // of their outlines
	groups []*siteGroup
	chosen []int
}

// siteGroup is a stretch of the sites. A burst of bodies that pass through each other has one to itself,
// so that neither they nor those that it made before need search it.
type siteGroup struct {
	first int
	burst *store.Filter // that all its sites have, or nil
	grid  broadphase.Grid
}

type site struct {
	pose    geom.Pose
	outline store.Outline // in sites.points
	radius  float64
	emitter int32
	blocked uint32 // workers set it together
}

const (
	sitesPerBody = 4       // so an emitter keeps its rate while a quarter of its region is free
	spareSites   = 12      // and a slow one, too
	maxSites     = 1 << 18 // for one emitter in one step
	maxAllSites  = 1 << 20 // shared evenly by all emitters
	siteCorners  = 8       // a shape with more counts as several sites
	fewGroups    = 8       // past them, only a burst of burstSites gets a group of its own
	burstSites   = 1024
	owedRounding = 1e-9
)

// due returns how many bodies an emitter should make now.
func (e *emitter) due() int {
	due := math.Floor(min(e.owed+owedRounding, maxSites))
	if e.Def.Limit > 0 {
		due = min(due, float64(e.Def.Limit-e.Count))
	}
	return int(max(due, 0)) * num.OneIf(e.Def.Rate > 0)
}

func (w *World) proposeSites() {
	s := &w.flow.sites
	s.list, s.boxes, s.points, s.groups = s.list[:0], s.boxes[:0], s.points[:0], s.groups[:0]
	for index := range soa.Live[int32](&w.flow.emitterHandles) {
		e := &w.flow.emitters[index]
		e.owed += float64(e.Def.Rate * w.store.Env.Dt)
		due := float64(e.due())
		if shape := &e.Def.Shape; due > 0 && shape.traits.Filter.Meets(&shape.traits.Filter) {
			// A rate far above what fits must not cost in proportion.
			size, width := e.Def.Region.Size(), max(2*measure.Inradius(&shape.convex)*(1-e.Def.SizeSpread), measure.Reach(&shape.convex, measure.Center(&shape.convex))/4)
			due = min(due, (size.X/width+1)*(size.Y/width+1))
		}
		if due == 0 {
			continue
		}
		share := min(maxAllSites/w.flow.emitterHandles.Len(), maxSites) * siteCorners / max(len(e.Def.Shape.convex.Points), siteCorners)
		count := min(sitesPerBody*int(due)+spareSites, max(share, 1))
		s.openGroup(&e.Def.Shape.traits.Filter, count)
		for range count {
			w.proposeSite(e, index)
		}
	}
	end := len(s.list)
	for _, group := range slices.Backward(s.groups) {
		group.grid.BuildOn(w.store.Workers, s.boxes[group.first:end])
		end = group.first
	}
}

// openGroup makes the last group one that suits an emitter's sites.
func (s *sites) openGroup(filter *store.Filter, count int) {
	next := len(s.groups)
	if next > 0 && s.groups[next-1].burst != nil && *s.groups[next-1].burst == *filter {
		return
	}
	if filter.Meets(filter) || count < burstSites && next >= fewGroups {
		filter = nil
	}
	if next > 0 && filter == nil && s.groups[next-1].burst == nil {
		return
	}
	if s.groups = buffer.Extended(s.groups, next+1); s.groups[next] == nil {
		s.groups[next] = new(siteGroup)
	}
	s.groups[next].first, s.groups[next].burst = len(s.list), filter
}

// EachInBox visits the sites in a box, until visit returns false. It leaves out groups that an obstacle with
// the given traits, unless they are nil, cannot block.
func (s *sites) eachNear(box geom.AABB, t *store.Traits, visit func(item int) bool) {
	for _, group := range s.groups {
		if t != nil && (t.Sensor || group.burst != nil && !t.Filter.Meets(group.burst)) {
			continue
		}
		for item := range group.grid.Overlapping(box) {
			if !visit(group.first + item) {
				return
			}
		}
	}
}

func (w *World) proposeSite(e *emitter, index int32) {
	s, def := &w.flow.sites, &e.Def
	half := def.Region.Size().Scale(0.5)
	at := def.Region.Center().Add(V(float64(half.X*e.random(index)), float64(half.Y*e.random(index))))
	at = w.store.Wrapped(at)
	first, count := len(s.points), len(def.Shape.convex.Points)
	s.points = buffer.Extended(s.points, first+count)
	convex := scaled(&def.Shape.convex, 1+float64(def.SizeSpread*e.random(index)), s.points[first:])
	pose := geom.Pose{Position: at, Rotation: geom.Rotation(def.Body.Angle)}
	s.list = append(s.list, site{pose: pose, outline: store.Outline{First: int32(first), Count: int32(count)}, radius: convex.Radius, emitter: index})
	s.boxes = append(s.boxes, convex.Bounds(pose).Grow(w.store.ScaleFor(float64(measure.Size(&convex))).Feature()))
}

func (w *World) siteShape(s *site) geom.Convex {
	points := w.flow.sites.points[s.outline.First:][:s.outline.Count]
	return geom.Convex{Points: points, Normals: w.flow.emitters[s.emitter].Def.Shape.convex.Normals, Radius: s.radius}
}

// coversSite reports whether an obstacle leaves no room at a site.
func (w *World) coversSite(obstacle *query.Placed, t *store.Traits, s *site) bool {
	if t.Sensor || !t.Filter.Meets(&w.flow.emitters[s.emitter].Def.Shape.traits.Filter) {
		return false
	}
	convex := w.siteShape(s)
	return obstacle.Gap(&convex, s.pose).Distance <= 0
}

// blockByProxies strikes out the sites under some of the step's moving shapes, which lie in extent.
func (w *World) blockByProxies(proxies []store.Proxy, extent geom.AABB) {
	s := &w.flow.sites
	for shift := range w.store.Shifts() {
		near := false
		s.eachNear(extent.Shift(shift), nil, func(int) bool {
			near = true
			return false
		})
		for i := 0; near && i < len(proxies); i++ {
			at := w.store.Center(w.rowNow(proxies[i].Row))
			w.blockByShape(proxies[i].Shape, geom.AABB{Min: at, Max: at}.Grow(proxies[i].Reach), shift)
		}
	}
}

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

func (w *World) blockByWoken() {
	for _, index := range w.sleepers.Woken() { // by a joint that broke just now: neither proxies nor fixed
		for shape := range w.store.ShapesOf(&w.store.Bodies[index]) {
			for shift := range w.store.Shifts() {
				w.blockByShape(shape, w.store.ShapeBounds(shape), shift)
			}
		}
	}
}

// claim takes a site unless something is there, and then strikes out the later ones that it covers.
func (w *World) claim(item int) bool {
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

func (w *World) emit() {
	f, s := &w.flow, &w.flow.sites
	s.chosen = s.chosen[:0]
	if len(s.list) > 0 {
		w.blockByWoken()
	}
	room := min(tuning.MaxBodies-w.store.BodyHandles.Len(), tuning.MaxShapes-w.store.ShapeHandles.Len())
	for item := range s.list {
		if e := &f.emitters[s.list[item].emitter]; len(s.chosen) < room && e.due() > 0 && w.claim(item) {
			s.chosen = append(s.chosen, item)
			e.Count++
			e.owed--
		}
	}
	for i := range f.emitters {
		f.emitters[i].owed = min(f.emitters[i].owed, 1) // the next goes as soon as there is room, and no flood follows
	}
	for _, item := range s.chosen {
		w.makeAt(&s.list[item])
	}
}

func (w *World) makeAt(s *site) {
	e := &w.flow.emitters[s.emitter]
	def, shapes, spread := e.Def.Body, [...]ShapeDef{e.Def.Shape}, e.Def.VelocitySpread
	def.Position, shapes[0].convex = s.pose.Position, w.siteShape(s)
	def.Velocity = check.CappedVec(def.Velocity.Add(V(float64(spread.X*e.random(s.emitter)), float64(spread.Y*e.random(s.emitter)))))
	mass, _ := w.weighSole(&def, shapes[0]) // checkEmitter has tried the extremes
	handle, _ := w.flow.emitterHandles.At(uint32(s.emitter))
	w.events.emitted = append(w.events.emitted, Emission{w.add(&def, shapes[:], mass), def.UserData, Emitter{handle}})
}
