package broadphase

import "github.com/jostle/jostle/geom"

// Searchable reports whether Along may be called. Its work is then in proportion to what lies near the path.
func (f *Finder) Searchable() bool { return f.cache == pairsAndTable && len(f.cluster.members) == 0 }

// Along is like [Grid.Along] for the proxies' boxes in the last Update, each grown by a share of its longer side. It may
// visit others that are nearly met.
func (f *Finder) Along(from, to, halfSize geom.Vec, share float64, visit func(proxy int) (limit float64)) {
	p, ok := newPath(from, to, halfSize)
	o := &f.overlay
	ok = f.table.walkPadded(&p, share, ok, func(a int) float64 {
		if a < len(o.marks) && o.marks[a] != 0 {
			return 1
		}
		return visit(a)
	})
	o.table.walkPadded(&p, share, ok && len(o.proxies) > 0, func(i int) float64 { return visit(int(o.proxies[i])) })
}

// walkPadded walks every level, if ok, and reports whether any of the path is left.
func (t *table) walkPadded(p *path, share float64, ok bool, visit func(item int) float64) bool {
	half := p.half
	for rank := len(t.levels) - 1; ok && rank >= 0; rank-- {
		l := &t.levels[rank]
		pad := float64(share * min(l.largest, largestCell))
		p.half = half.Add(geom.V(pad, pad))
		ok = t.walk(l, p, visit)
	}
	p.half = half
	return ok
}
