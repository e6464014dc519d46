package physics

import (
	"math"
	"slices"

	"github.com/jostle/jostle/broadphase"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/soa"
)

// sites holds the places at which emitters try to make bodies in a step. They are drawn at random and put in a
// grid, and the world's shapes then block those that they cover. So the grid's size follows the number of new
// bodies, however many old ones there are.
type sites struct {
	list   []site
	boxes  []geom.AABB
	points []Vec // of their outlines
	groups []*siteGroup
	chosen []int
}

// siteGroup is a range of the sites, with a grid. Bodies that pass through each other, such as sparks, get a group
// of their own, so that neither they nor the earlier ones of their kind need search it.
type siteGroup struct {
	first  int
	filter *store.Filter // that all its sites have, and that does not meet itself; or nil
	grid   broadphase.Grid
}

// site is a place for one new body, with its shape at the size that was drawn.
type site struct {
	pose    geom.Pose
	outline store.Outline // in sites.points
	radius  float64
	emitter int32
	blocked uint32 // atomic: 1 if something covers it
}

const (
	sitesPerBody  = 4       // so an emitter keeps its rate while a quarter of its region is free
	spareSites    = 12      // so that a slow emitter, with one body due, has enough tries
	maxSites      = 1 << 18 // for one emitter in one step
	maxAllSites   = 1 << 20 // shared evenly by all emitters
	siteCorners   = 8       // a shape with more counts as several sites
	fewGroups     = 8       // past them, only an emitter with ownGroupSites gets a group of its own
	ownGroupSites = 1024
	owedRounding  = 1e-9
)

// proposeSites draws this step's sites for every emitter, and builds their grids.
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

// due returns how many bodies an emitter should make now.
func (e *emitter) due() int {
	due := math.Floor(min(e.owed+owedRounding, maxSites))
	if e.Def.Limit > 0 {
		due = min(due, float64(e.Def.Limit-e.Count))
	}
	return int(max(due, 0)) * num.OneIf(e.Def.Rate > 0)
}

// openGroup makes the last group one that suits an emitter's sites.
func (s *sites) openGroup(filter *store.Filter, count int) {
	next := len(s.groups)
	if next > 0 && s.groups[next-1].filter != nil && *s.groups[next-1].filter == *filter {
		return
	}
	if filter.Meets(filter) || count < ownGroupSites && next >= fewGroups {
		filter = nil
	}
	if next > 0 && filter == nil && s.groups[next-1].filter == nil {
		return
	}
	if s.groups = buffer.Extended(s.groups, next+1); s.groups[next] == nil {
		s.groups[next] = new(siteGroup)
	}
	s.groups[next].first, s.groups[next].filter = len(s.list), filter
}

// proposeSite draws one site.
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

// eachNear visits the sites in a box, until visit returns false. If t is not nil, it leaves out the groups that a
// shape with those traits cannot block.
func (s *sites) eachNear(box geom.AABB, t *store.Traits, visit func(item int) bool) {
	for _, group := range s.groups {
		if t != nil && (t.Sensor || group.filter != nil && !t.Filter.Meets(group.filter)) {
			continue
		}
		for item := range group.grid.Overlapping(box) {
			if !visit(group.first + item) {
				return
			}
		}
	}
}
