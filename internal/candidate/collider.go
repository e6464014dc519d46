package candidate

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// colliderList says what Env.Forms holds. If most shapes have manifolds, it begins with a collider for each proxy, which
// is placed in the same pass as the proxy's box. Otherwise the narrow phase makes them as it needs them. Which way a
// collider was made never affects a result.
type colliderList struct {
	listed  bool
	current bool // they are right, but for what changes in each step
	catalog int  // its compactions when they were described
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

// DescribeShape fills in what a form has from its shape and its body's mass.
func (ps *Pairs) DescribeShape(f *record.Collider, index store.ShapeIndex) {
	s := &ps.store.Shapes[index]
	center := ps.store.Bodies[s.Body].Center
	f.LocalX, f.LocalY, f.Radius, f.First, f.Count = center.X, center.Y, s.Radius, s.Outline.First, s.Outline.Count
	f.Scale, f.MayHaveSeams = float32(ps.store.ScaleOf(index)), s.Next != index
}

func (ps *Pairs) DescribeProxy(f *record.Collider, p *store.Proxy) {
	ps.DescribeShape(f, p.Shape)
	f.Reach, f.End = p.Reach, p.End()
}

// PlaceProxy fills in what changes in each step.
func (ps *Pairs) PlaceProxy(f *record.Collider, p *store.Proxy) {
	f.X, f.Y, f.Cos, f.Sin = p.Center.X, p.Center.Y, ps.store.Env.Cos[p.Row], ps.store.Env.Sin[p.Row]
	f.TravelX, f.TravelY, f.Margin = p.TravelX, p.TravelY, p.Margin
}

func (ps *Pairs) OutlineOf(f *record.Collider) geom.Convex {
	end := f.First + f.Count
	return geom.Convex{Points: ps.store.Catalog.Points[f.First:end], Normals: ps.store.Catalog.Normals[f.First:end], Radius: f.Radius}
}
