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

// colliderIndex is an index in Env.Colliders. The proxies' colliders come first, if they are listed, and then each
// worker's temporary ones: for fixed shapes, periodic images and unlisted proxies. A temporary collider lasts a round.
type colliderIndex int32

// temporariesPerWorker allows for both shapes of every near pair in a round, and for one batch of rebuild.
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

// collidersOf reports whether the exact boxes of a pair overlap, and if so returns its colliders. It makes temporary
// ones as needed.
func (np *narrowPhase) collidersOf(pair record.Pair) (a, b colliderIndex, near bool) {
	t := np.table
	if !t.pairs.BoxesMeet(pair) {
		return 0, 0, false
	}
	if a = colliderIndex(pair.A()); t.pairs.Colliders() == 0 {
		a = np.movingCollider(pair.A())
	}
	if pair.Fixed() {
		b = np.fixedCollider(store.ShapeIndex(pair.B()))
	} else {
		b = np.movingCollider(record.Proxy(pair.B()))
	}
	if pair.Image() != (record.Image{}) {
		collider, shift := &t.store.Env.Colliders[b], t.store.Shift(pair.Image())
		collider.X, collider.Y = collider.X+shift.X, collider.Y+shift.Y
	}
	return a, b, true
}

func (np *narrowPhase) newTemporary() (colliderIndex, *record.Collider) {
	np.nextTemporary++
	return np.nextTemporary - 1, &np.table.store.Env.Colliders[np.nextTemporary-1]
}

func (np *narrowPhase) movingCollider(of record.Proxy) colliderIndex {
	index, collider := np.newTemporary()
	np.table.pairs.DescribeProxy(collider, &np.table.store.Proxies.List[of])
	np.table.pairs.PlaceProxy(collider, &np.table.store.Proxies.List[of])
	return index
}

func (np *narrowPhase) fixedCollider(of store.ShapeIndex) colliderIndex {
	index, collider := np.newTemporary()
	env, row := &np.table.store.Env, np.table.store.Row(np.table.store.Shapes[of].Body)
	np.table.pairs.DescribeShape(collider, of)
	collider.X, collider.Y, collider.Cos, collider.Sin = env.X[row], env.Y[row], env.Cos[row], env.Sin[row]
	collider.Reach, collider.Scale, collider.End, collider.MayHaveSeams = math.Inf(1), float32(math.Inf(1)), record.Fixed, true
	collider.Margin, collider.TravelX, collider.TravelY = 0, 0, 0
	return index
}

func frameOf(collider *record.Collider) geom.Pose {
	return geom.Pose{Position: geom.V(collider.X, collider.Y), Rotation: geom.Rot{Cos: collider.Cos, Sin: collider.Sin}}
}

// scaleOf returns the length from which a contact's tolerances are derived: that of the smaller shape.
func scaleOf(a, b *record.Collider) tuning.Scale {
	return tuning.Scale(num.Smaller(float64(a.Scale), float64(b.Scale)))
}

func travelOf(collider *record.Collider) geom.Vec {
	return num.Wide(collider.TravelX, collider.TravelY)
}
