package query

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/soa"
)

// past is how the world at an earlier moment differs from the present fixed shapes.
type past struct {
	bodies indexMap[*store.BodyRecord] // the oldest record of each body that has one
	shapes indexMap[pastShape]         // each shape that has changed or moved since, or was not fixed
}

// pastShape is a shape's index as it was.
type pastShape struct {
	Placed
	traits     *store.Traits
	record     *store.Shape
	generation uint32
}

// indexMap is a map from small indices, which is emptied in the time that it took to fill.
type indexMap[T any] struct {
	places []int32 // by index: its place in values, plus 1
	keys   []int32
	values []T
}

func (m *indexMap[T]) find(key int32) *T {
	if int(key) >= len(m.places) || m.places[key] == 0 {
		return nil
	}
	return &m.values[m.places[key]-1]
}

// add ignores a key that it has.
func (m *indexMap[T]) add(key int32, value T) {
	if m.places = buffer.Extended(m.places, max(len(m.places), int(key)+1)); m.places[key] == 0 {
		m.keys, m.values = append(m.keys, key), append(m.values, value)
		m.places[key] = int32(len(m.values))
	}
}

func (m *indexMap[T]) clear() {
	for _, key := range m.keys {
		m.places[key] = 0
	}
	m.keys, m.values = m.keys[:0], m.values[:0]
}

// has reports whether there is a past, in which a shape is not what the tree of fixed shapes says.
func (p *past) has(s store.ShapeIndex) bool { return p != nil && p.shapes.find(int32(s)) != nil }

func (p *past) of(s store.ShapeIndex) *pastShape { return p.shapes.find(int32(s)) }

// NewPast returns an index that shows what ShowPast gives it.
func NewPast(st *store.Store) *Index {
	qi := &Index{store: st, past: new(past)}
	qi.grid.UseKernels(st.Kernels.Grid())
	return qi
}

// ShowPast makes the index show the moment at which the first of some frames began. The others are all that have
// followed it. It holds until a body or a shape is touched, or a frame begins.
func (qi *Index) ShowPast(st *store.Store, frames []*store.Frame) {
	p := qi.past
	qi.store, qi.items, qi.boxes = st, qi.items[:0], qi.boxes[:0]
	p.bodies.clear()
	p.shapes.clear()
	for i, f := range frames {
		for k := f.Awake * num.OneIf(i > 0); k < len(f.Bodies); k++ {
			p.bodies.add(int32(f.Bodies[k].Index), &f.Bodies[k])
		}
		for k := range f.Shapes {
			r := &f.Shapes[k]
			p.shapes.add(int32(r.Index), pastShape{Placed{Shape: r.Index, Convex: f.Convex(r)}, &r.Material, &r.Shape, r.Generation})
		}
	}
	for _, r := range p.bodies.values {
		if _, alive := st.BodyHandles.At(uint32(r.Index)); r.IsAlive() && (!alive || !r.IsFixed() || !st.IsAsRecorded(r)) {
			qi.addShapesOf(r)
		}
	}
	for i := range p.shapes.values {
		s := &p.shapes.values[i]
		if !s.record.Exists() {
			continue
		}
		if body, _ := qi.bodyThen(s.record.Body); body.Flags&store.Disabled == 0 {
			s.Pose = qi.poseThen(s.record.Body)
			qi.items, qi.boxes = append(qi.items, Entry{Shape: s.Shape}), append(qi.boxes, s.Convex.Bounds(s.Pose).Grow(st.ScaleFor(float64(s.record.Size)).Feature()))
		}
	}
	qi.grid.Build(qi.boxes)
}

// addShapesOf adds the unchanged shapes of a body that has moved. It follows their ring as it was.
func (qi *Index) addShapesOf(r *store.BodyRecord) {
	st := qi.store
	for s := r.FirstShape; s != store.NoShape; {
		if !qi.past.has(s) {
			handle, _ := st.ShapeHandles.At(uint32(s))
			qi.past.shapes.add(int32(s), pastShape{Placed{Shape: s, Convex: st.Convex(&st.Shapes[s])}, st.TraitsOf(s), &st.Shapes[s], handle.Generation})
		}
		if s = qi.past.of(s).record.Next; s == r.FirstShape {
			return
		}
	}
}

// bodyThen returns a body's record and its generation, at the moment that the index shows.
func (qi *Index) bodyThen(index record.BodyIndex) (*store.Body, uint32) {
	if r := qi.past.bodies.find(int32(index)); r != nil {
		return &(*r).Body, (*r).Generation
	}
	return &qi.store.Bodies[index], qi.store.BodyHandle(index).Generation
}

func (qi *Index) poseThen(index record.BodyIndex) geom.Pose {
	if r := qi.past.bodies.find(int32(index)); r != nil {
		return (*r).Pose
	}
	return qi.store.Pose(qi.store.Row(index))
}

// PoseThen returns where a body was, or false if it did not exist.
func (qi *Index) PoseThen(body soa.Handle) (geom.Pose, bool) {
	existed := qi.store.BodyHandles.Alive(body)
	if r := qi.past.bodies.find(int32(body.Index)); r != nil {
		existed = (*r).IsAlive() && (*r).Generation == body.Generation
	}
	if !existed {
		return geom.Pose{}, false
	}
	return qi.poseThen(record.BodyIndex(body.Index)), true
}

// Identity is the handles and user data of a shape and its body.
type Identity struct {
	Body, Shape         soa.Handle
	BodyData, ShapeData uint64
}

// IdentityThen returns what a shape that a query has found was.
func (qi *Index) IdentityThen(index store.ShapeIndex) Identity {
	var s *store.Shape
	handle, _ := qi.store.ShapeHandles.At(uint32(index))
	if then := qi.past.of(index); then != nil {
		s, handle = then.record, soa.Handle{Index: uint32(index), Generation: then.generation}
	} else {
		s = &qi.store.Shapes[index]
	}
	b, generation := qi.bodyThen(s.Body)
	return Identity{soa.Handle{Index: uint32(s.Body), Generation: generation}, handle, b.UserData, s.UserData}
}

// LeavesOut reports whether a shape is on the body that a query is not to find.
func (qi *Index) LeavesOut(o *Options, s store.ShapeIndex) bool {
	if o.HasExcept && qi.past.has(s) {
		return o.LeavesOut(qi.past.of(s).record.Body)
	}
	return o.LeavesOutShape(qi.store, s)
}
