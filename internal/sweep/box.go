package sweep

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// sweptBox holds a shape all along its path: a box that moves straight.
type sweptBox struct {
	start  geom.AABB
	travel geom.Vec
}

func (b sweptBox) bounds() geom.AABB { return measure.Stretched(b.start, b.travel, 1) }

// sweptBoxOf returns the swept box of a shape's solved path. It starts from the box with which the candidate pairs
// were found, which spares reading the shape.
func (sw *Sweeper) sweptBoxOf(i record.Proxy) sweptBox {
	p := &sw.store.Proxies.List[i]
	more := p.Swing(sw.store.Env.Turn[p.Row]) + store.SagOf(sw.store.BendOf(p)) - float64(p.Margin)
	return sweptBox{measure.Stretched(sw.pairs.Boxes[i], sw.store.LookAhead(p), -1).Grow(more), sw.store.Moved(p)}
}

// divertedBox returns the swept box of any path, such as one that an impact has changed.
func divertedBox(p *store.Path) sweptBox {
	more := p.Proxy.Swing(p.Turn) + store.SagOf(p.Bend)
	return sweptBox{p.Convex.Bounds(p.Start()).Grow(more), p.Travel()}
}
