package sensor

import (
	"github.com/jostle/jostle/broadphase"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// search is one shape's search for its sensors or, if it is a sensor, for its fixed visitors. Which shapes it takes
// up does not depend on where it found them.
type search struct {
	*Tracker
	own      store.Path
	proxy    record.Proxy
	class    record.Class
	circle   store.SweptCircle
	bounds   geom.AABB // of its path
	found    *findings
	isSensor bool

	inside, crossed int // the lengths of the findings as it began
	alike           int // shapes of its own size that it has met
}

func (tr *Tracker) newSearch(own store.Path, proxy record.Proxy, found *findings) search {
	s := search{
		Tracker: tr, own: own, proxy: proxy, class: tr.store.SensingClass(own.Shape), circle: own.SweptCircle(), found: found,
		inside: len(found.inside), crossed: len(found.crossed),
	}
	s.isSensor, s.bounds = s.class.Is&store.SensorRoles != 0, s.circle.Bounds()
	if proxy != record.NoProxy && !tr.store.IsPeriodic() {
		s.bounds = measure.Intersection(s.bounds, tr.roughBounds(proxy))
	}
	return s
}

// walk visits the items of a tree that the shape may meet.
func (s *search) walk(tree *broadphase.Tree, visit func(item int, shift geom.Vec)) {
	for shift := range s.store.Shifts() {
		tree.AlongFor(&s.class, s.circle.From.Add(shift), s.circle.To.Add(shift), s.circle.HalfSize(), func(item int) float64 {
			visit(item, shift)
			return float64(num.OneIf(s.alike < record.HeapDepth))
		})
	}
}

func (s *search) walkFixed() {
	s.walk(&s.store.Fixed, func(item int, shift geom.Vec) {
		box, _ := s.store.Fixed.Box(item)
		s.meetFixedImage(store.ShapeIndex(item), &box, shift)
	})
}

func (s *search) meetFixed(item int32, box *geom.AABB) {
	if class := s.store.Fixed.Class(int(item)); s.class.Meets(class) {
		s.meetFixedImage(store.ShapeIndex(item), box, geom.Vec{})
	}
}

func (s *search) meetFixedImage(other store.ShapeIndex, box *geom.AABB, shift geom.Vec) {
	if !s.takesUp(other, box, shift) {
		return
	}
	if path := s.store.FixedPath(other); s.isSensor {
		s.sense(&s.own, &path, shift.Neg(), s.found)
	} else {
		s.sense(&path, &s.own, shift, s.found)
	}
}

// takesUp reports whether the shape's image at a shift passes through another's box, unless it has met too many.
func (s *search) takesUp(other store.ShapeIndex, box *geom.AABB, shift geom.Vec) bool {
	if bounds := s.bounds.Shift(shift); !measure.BoxesMeet(&bounds, box) || s.circle.PassesBy(box.Shift(shift.Neg())) {
		return false
	}
	s.alike += num.OneIf(s.alikeInSize(s.own.Shape, other))
	return s.alike < record.HeapDepth
}

// end meets the awake sensors. If the search has met enough shapes of its own size to make a heap, it then takes back what
// it found, and is left to the cluster.
func (s *search) end() {
	if !s.isSensor && len(s.awake) > 0 {
		s.meetAwake()
	}
	if found := s.found; s.alike >= record.HeapDepth {
		found.inside, found.crossed = found.inside[:s.inside], found.crossed[:s.crossed]
		found.congested = append(found.congested, s.clusterMember(&s.own, s.proxy))
	}
}

func (s *search) meetAwake() {
	meet := func(item int, shift geom.Vec) {
		if sensor := &s.awake[s.placeOf[item]]; s.takesUp(store.ShapeIndex(item), &sensor.bounds, shift) {
			s.sense(&sensor.path, &s.own, shift, s.found)
		}
	}
	if s.store.IsPeriodic() || s.own.Travel().Len() > 4*s.circle.Radius {
		s.walk(&s.tree, meet)
		return
	}
	s.tree.Meeting(&s.class, s.bounds, func(item int32) bool {
		meet(int(item), geom.Vec{})
		return s.alike < record.HeapDepth
	})
}
