package physics

import (
	"iter"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/query"
	"github.com/jostle/jostle/internal/store"
)

// Past is the world at one of a [History]'s ticks, for queries. They find what the world's own queries found then, also
// bodies that have since been removed, and they change nothing in the world.
//
// It holds as long as the history holds its tick, and after that finds nothing. Unlike the world's, its queries may not run
// on several goroutines at once.
type Past struct {
	history *History
	tick    int64
}

// At returns the world as it was at a tick. The error wraps [ErrNoTick].
func (h *History) At(tick int64) (Past, error) {
	if _, err := h.find(tick); err != nil {
		return Past{}, err
	}
	return Past{h, tick}, nil
}

// pastView is the index of the tick that was last asked about.
type pastView struct {
	index   *query.Index
	tick    int64
	store   *store.Store
	touches int // the store's, when it was made
}

// index returns an index of the tick, or nil if that is gone. Making one costs what has moved since.
func (p Past) index() *query.Index {
	h := p.history
	if h == nil {
		return nil
	}
	at, found := h.placeOf(p.tick)
	if !found {
		return nil
	}
	view, st := &h.past, h.world.store
	if view.index == nil {
		view.index = query.NewPast(st)
	}
	if now := (pastView{view.index, p.tick, st, st.Touches()}); *view != now {
		*view = now
		view.index.ShowPast(st, h.since(at))
	}
	return view.index
}

func optionsThen(index *query.Index, f *Filter) query.Options {
	_, existed := index.PoseThen(f.Except.handle)
	return query.Options{Filter: *f.inner(), Except: f.Except.index(), HasExcept: existed, StartInside: f.StartInside}
}

func partyThen(index *query.Index, s store.ShapeIndex) Party {
	id := index.IdentityThen(s)
	return Party{Body{id.Body}, Shape{id.Shape}, id.BodyData, id.ShapeData}
}

func hitThen(index *query.Index, first query.First) (CastHit, bool) {
	if first.Shape == store.NoShape {
		return CastHit{}, false
	}
	return CastHit{partyThen(index, first.Shape), first.Point, first.Normal, first.Fraction}, true
}

// Pose returns where a body was, or false if it did not exist.
func (p Past) Pose(b Body) (geom.Pose, bool) {
	if index := p.index(); index != nil {
		return index.PoseThen(b.handle)
	}
	return geom.Pose{}, false
}

// CastRay is [World.CastRay] at the tick.
func (p Past) CastRay(from, to Vec, filter Filter) (CastHit, bool) {
	index := p.index()
	if index == nil || !check.InRange(from) || !check.InRange(to) {
		return CastHit{}, false
	}
	options := optionsThen(index, &filter)
	return hitThen(index, index.CastRay(from, to, &options))
}

// CastShape is [World.CastShape] at the tick.
func (p Past) CastShape(def ShapeDef, from, to Vec, angle float64, filter Filter) (CastHit, bool) {
	index := p.index()
	pose, ok := def.posed(from, angle)
	if index == nil || !ok || !check.InRange(to) {
		return CastHit{}, false
	}
	options := optionsThen(index, &filter)
	return hitThen(index, index.CastShape(&def.convex, pose, to.Sub(from), &options))
}

// Overlapping is [World.Overlapping] at the tick. It yields each shape with its body and their user data, which the world
// may no longer know.
func (p Past) Overlapping(area geom.AABB, filter Filter) iter.Seq[Party] {
	return func(yield func(Party) bool) { p.eachInArea(area, filter, yield) }
}

// OverlappingShape is [World.OverlappingShape] at the tick.
func (p Past) OverlappingShape(def ShapeDef, position Vec, angle float64, filter Filter) iter.Seq[Party] {
	return func(yield func(Party) bool) { p.eachInShape(def, position, angle, filter, yield) }
}

func (p Past) eachInArea(area geom.AABB, filter Filter, yield func(Party) bool) {
	index := p.index()
	if area, ok := clippedArea(area); ok && index != nil {
		found, options := p.history.world.borrowFindings(), optionsThen(index, &filter)
		found.indices = index.AppendInArea(found.indices, area, &options)
		p.eachFound(index, found, yield)
	}
}

func (p Past) eachInShape(def ShapeDef, position Vec, angle float64, filter Filter, yield func(Party) bool) {
	index := p.index()
	if pose, ok := def.posed(position, angle); ok && index != nil {
		found, options := p.history.world.borrowFindings(), optionsThen(index, &filter)
		found.indices = index.AppendInShape(found.indices, &def.convex, pose, &options)
		p.eachFound(index, found, yield)
	}
}

// eachFound names all that was found before it yields any, since the loop may change the world. It returns the findings.
func (p Past) eachFound(index *query.Index, found *findings, yield func(Party) bool) {
	defer p.history.world.findings.Put(found)
	num.SortFew(found.indices)
	for _, s := range slices.Compact(found.indices) {
		found.hits = append(found.hits, CastHit{Party: partyThen(index, s)})
	}
	for i := 0; i < len(found.hits) && yield(found.hits[i].Party); i++ {
	}
}
