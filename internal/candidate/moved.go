package candidate

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// After the solve, nearly every shape is still in or close to the box with which its pairs were found. So the grid of
// those boxes can answer a few searches without a new index of all. The shapes that it cannot answer for are strays.

// strayThickness is how far a shape may leave its box before it is a stray, as a share of its thickness. That is at
// most half of its box's side.
const strayThickness = 0.5

// Searchable reports whether Along may be called, until the next search for pairs.
func (ps *Pairs) Searchable() bool { return ps.finder.Searchable() }

// Along visits the proxies whose paths a moving box may meet. It may visit a stray or leave it out. The arguments are
// those of [broadphase.Grid.Along].
func (ps *Pairs) Along(from, to, halfSize geom.Vec, visit func(proxy int) (limit float64)) {
	ps.finder.Along(from, to, halfSize, strayThickness/2, visit)
}

// IsStray reports whether a shape that has moved by so much, and whose outline has swung or sagged by some more, is a stray.
func (ps *Pairs) IsStray(p *store.Proxy, moved geom.Vec, more float64) bool {
	room := float64(p.Margin) + float64(strayThickness*p.Thickness()) - more
	return !(room > 0 && moved.LenSq() < room*room) && Leaves(moved, ps.store.LookAhead(p), room)
}

// Leaves reports whether a move ends further than some room from the box that holds a look-ahead.
func Leaves(moved, ahead geom.Vec, room float64) bool {
	return room < 0 || moved.X > num.Larger(ahead.X, 0)+room || moved.X < num.Smaller(ahead.X, 0)-room ||
		moved.Y > num.Larger(ahead.Y, 0)+room || moved.Y < num.Smaller(ahead.Y, 0)-room
}

// SweptBox holds a shape all along its path: a box that moves straight.
type SweptBox struct {
	Start  geom.AABB
	Travel geom.Vec
}

// Bounds returns the box around the whole path.
func (b SweptBox) Bounds() geom.AABB { return measure.Stretched(b.Start, b.Travel) }

// Deviation bounds how far a shape's outline has strayed, by turning and falling, from a straight move.
func (ps *Pairs) Deviation(p *store.Proxy) float64 {
	more := p.Swing(ps.store.Env.Turn[p.Row])
	if ps.store.Env.Gravity != 0 {
		more += store.SagOf(ps.store.BendOf(p))
	}
	return more
}

// SweptBoxOf returns the swept box of a shape's solved path. It starts from the box with which the pairs were found,
// which spares reading the shape.
func (ps *Pairs) SweptBoxOf(i record.Proxy) SweptBox {
	p := &ps.store.Proxies.List[i]
	ahead, box, more := ps.store.LookAhead(p).Scale(0.5), &ps.Boxes[i], ps.Deviation(p)-float64(p.Margin)
	inward := geom.V(math.Abs(ahead.X)-more, math.Abs(ahead.Y)-more)
	return SweptBox{geom.AABB{Min: box.Min.Sub(ahead).Add(inward), Max: box.Max.Sub(ahead).Sub(inward)}, ps.store.Moved(p)}
}
