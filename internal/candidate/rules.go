package candidate

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// pairRules implements record.PairRules, by which the finder asks about shapes.
type pairRules struct{ *Pairs }

func (r pairRules) Awake(of record.Proxy) record.Member {
	index := r.store.Proxies.List[of].Shape
	return r.store.Member(index, of, r.store.SolidClass(index))
}

func (r pairRules) Fixed(item int32) record.Member {
	return r.store.Member(store.ShapeIndex(item), record.NoProxy, r.store.SolidClass(store.ShapeIndex(item)))
}

func (r pairRules) Travel(of record.Proxy) geom.Vec { return r.store.Proxies.List[of].Travel() }

func (pairRules) SolidRoles() record.Roles { return store.SolidRoles }

func (r pairRules) CanBury(top, under int32) bool {
	return r.store.CanBury(store.ShapeIndex(top), store.ShapeIndex(under))
}

func (r pairRules) Buries(top, under *record.Member, image record.Image) bool {
	return r.store.Buries(top, under, image) && r.MayCollide(store.ShapeIndex(top.Shape), store.ShapeIndex(under.Shape))
}

func (r pairRules) Colliding(pairs []record.Pair) []record.Pair { return r.colliding(pairs) }
