package contact

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
)

type colliderIndex int32

// temporariesPerWorker allows for both shapes of every meeting, and for a batch of pairs more.
const temporariesPerWorker = 2 * (roundSize + record.Width)

// prepareWorkers gives each worker room for temporary colliders, after those of the proxies.
func (t *Table) prepareWorkers() {
	workers, first := 1, t.pairs.Colliders()
	if t.store.Chunks.Count > 1 {
		workers = t.store.Workers.Workers()
	}
	if len(t.workers) < workers {
		t.workers = make([]narrowPhase, workers)
	}
	for i := range t.workers {
		t.workers[i].table, t.workers[i].firstTemporary = t, colliderIndex(first+i*temporariesPerWorker)
	}
	t.store.Env.Colliders = buffer.Extended(t.store.Env.Colliders, first+len(t.workers)*temporariesPerWorker)
}

func frameOf(f *record.Collider) geom.Pose {
	return geom.Pose{Position: geom.V(f.X, f.Y), Rotation: geom.Rot{Cos: f.Cos, Sin: f.Sin}}
}

func scaleOf(a, b *record.Collider) tuning.Scale {
	return tuning.Scale(num.Smaller(float64(a.Scale), float64(b.Scale)))
}

func travelOf(f *record.Collider) geom.Vec { return num.Wide(f.TravelX, f.TravelY) }

// collidersOf reports whether the shapes of any pair are really near each other, and if so returns their forms.
func (c *narrowPhase) collidersOf(pair record.Pair) (a, b colliderIndex, near bool) {
	t := c.table
	if !t.pairs.BoxesMeet(pair) {
		return 0, 0, false
	}
	if a = colliderIndex(pair.A()); t.pairs.Colliders() == 0 {
		a = c.movingCollider(pair.A())
	}
	if pair.Fixed() {
		b = c.fixedCollider(store.ShapeIndex(pair.B()))
	} else {
		b = c.movingCollider(record.Proxy(pair.B()))
	}
	if pair.Image() != (record.Image{}) {
		f, shift := &t.store.Env.Colliders[b], t.store.Shift(pair.Image())
		f.X, f.Y = f.X+shift.X, f.Y+shift.Y
	}
	return a, b, true
}

func (c *narrowPhase) newTemporary() (colliderIndex, *record.Collider) {
	c.nextTemporary++
	return c.nextTemporary - 1, &c.table.store.Env.Colliders[c.nextTemporary-1]
}

func (c *narrowPhase) movingCollider(of record.Proxy) colliderIndex {
	index, f := c.newTemporary()
	c.table.pairs.DescribeProxy(f, &c.table.store.Proxies.List[of])
	c.table.pairs.PlaceProxy(f, &c.table.store.Proxies.List[of])
	return index
}

func (c *narrowPhase) fixedCollider(of store.ShapeIndex) colliderIndex {
	index, f := c.newTemporary()
	env, row := &c.table.store.Env, c.table.store.Row(c.table.store.Shapes[of].Body)
	c.table.pairs.DescribeShape(f, of)
	f.X, f.Y, f.Cos, f.Sin = env.X[row], env.Y[row], env.Cos[row], env.Sin[row]
	f.Reach, f.Scale, f.End, f.MayHaveSeams = math.Inf(1), float32(math.Inf(1)), record.Fixed, true
	f.Margin, f.TravelX, f.TravelY = 0, 0, 0
	return index
}
