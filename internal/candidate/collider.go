package candidate

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// colliderList says what Env.Colliders holds. If many shapes have manifolds, it begins with a collider for each proxy,
// which is placed in the same pass as the proxy's box. Otherwise the narrow phase makes temporary ones as it needs
// them. Which way a collider was made never affects a result.
type colliderList struct {
	listed  bool // each proxy has a collider
	current bool // they need only PlaceProxy in this step
	catalog int  // Catalog.Compactions when they were described
}

// followColliders describes the new proxies, if the other colliders can be kept.
func (ps *Pairs) followColliders(changes *record.Changes, manifolds int) {
	l, st := &ps.colliders, ps.store
	wasListed := l.listed
	l.listed = manifolds > len(st.Proxies.List)/4
	l.current, l.catalog = wasListed && l.listed && !changes.All && l.catalog == st.Catalog.Compactions, st.Catalog.Compactions
	st.Env.Points, st.Env.Normals = st.Catalog.Points, st.Catalog.Normals
	if !l.current {
		st.Env.Colliders = buffer.Extended(st.Env.Colliders, ps.Colliders())
		return
	}
	st.Env.Colliders = record.Carry(st.Env.Colliders[:len(changes.Offsets)], changes)
	for _, e := range changes.Edits {
		for i := e.New.First; i < e.New.End; i++ {
			ps.DescribeProxy(&st.Env.Colliders[i], &st.Proxies.List[i])
		}
	}
}

// Colliders returns how many colliders belong to proxies: all of them, or none.
func (ps *Pairs) Colliders() int {
	if ps.colliders.listed {
		return len(ps.store.Proxies.List)
	}
	return 0
}

// DescribeShape fills in what a collider takes from its shape and its body's centre of mass.
func (ps *Pairs) DescribeShape(collider *record.Collider, index store.ShapeIndex) {
	s := &ps.store.Shapes[index]
	center := ps.store.Bodies[s.Body].Center
	collider.LocalX, collider.LocalY, collider.Radius, collider.First, collider.Count = center.X, center.Y, s.Radius, s.Outline.First, s.Outline.Count
	collider.Scale = float32(ps.store.ScaleOf(index))
}

// DescribeProxy is DescribeShape for an awake shape, with its reach and its end.
func (ps *Pairs) DescribeProxy(collider *record.Collider, p *store.Proxy) {
	ps.DescribeShape(collider, p.Shape)
	collider.Reach, collider.End, collider.MayHaveSeams = p.Reach, p.End(), p.Flags&store.HasSiblings != 0
}

// PlaceProxy fills in what changes in each step.
func (ps *Pairs) PlaceProxy(collider *record.Collider, p *store.Proxy) {
	collider.X, collider.Y, collider.Cos, collider.Sin = p.Center.X, p.Center.Y, ps.store.Env.Cos[p.Row], ps.store.Env.Sin[p.Row]
	collider.TravelX, collider.TravelY, collider.Margin = p.TravelX, p.TravelY, p.Margin
}

// OutlineOf returns a view of a collider's geometry in its body's frame.
func (ps *Pairs) OutlineOf(collider *record.Collider) geom.Convex {
	end := collider.First + collider.Count
	return geom.Convex{Points: ps.store.Catalog.Points[collider.First:end], Normals: ps.store.Catalog.Normals[collider.First:end], Radius: collider.Radius}
}
