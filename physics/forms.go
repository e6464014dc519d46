package physics

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
)

type formIndex int32

// ghostsPerWorker allows for both shapes of every meeting, and for a batch of pairs more.
const ghostsPerWorker = 2 * (roundSize + record.Width)

// prepareWorkers gives each worker room for temporary colliders, after those of the proxies.
func (w *World) prepareWorkers() {
	c, workers, first := &w.contacts, 1, w.pairs.Colliders()
	if w.store.Chunks.Count > 1 {
		workers = w.store.Workers.Workers()
	}
	if len(c.workers) < workers {
		c.workers = make([]collider, workers)
	}
	for i := range c.workers {
		c.workers[i].w, c.workers[i].firstGhost = w, formIndex(first+i*ghostsPerWorker)
	}
	w.store.Env.Forms = buffer.Extended(w.store.Env.Forms, first+len(c.workers)*ghostsPerWorker)
}

// manifoldCount returns the number of records that are not of two discs.
func (w *World) manifoldCount() (count int) {
	for _, spans := range w.contacts.now.spans {
		count += int(spans[store.ManifoldFamily].end - spans[store.ManifoldFamily].first)
	}
	return count
}

func frameOf(f *record.Form) geom.Pose {
	return geom.Pose{Position: V(f.X, f.Y), Rotation: geom.Rot{Cos: f.Cos, Sin: f.Sin}}
}

func scaleOfForms(a, b *record.Form) tuning.Scale {
	return tuning.Scale(num.Smaller(float64(a.Scale), float64(b.Scale)))
}

func travelOf(f *record.Form) Vec { return num.Wide(f.TravelX, f.TravelY) }

// conjure reports whether the shapes of any pair are really near each other, and if so returns their forms.
func (c *collider) conjure(pair record.Pair) (a, b formIndex, near bool) {
	w := c.w
	if !w.pairs.BoxesMeet(pair) {
		return 0, 0, false
	}
	if a = formIndex(pair.A()); w.pairs.Colliders() == 0 {
		a = c.movingGhost(pair.A())
	}
	if pair.Fixed() {
		b = c.fixedGhost(store.ShapeIndex(pair.B()))
	} else {
		b = c.movingGhost(record.Proxy(pair.B()))
	}
	if pair.Image() != (record.Image{}) {
		f, shift := &w.store.Env.Forms[b], w.store.Shift(pair.Image())
		f.X, f.Y = f.X+shift.X, f.Y+shift.Y
	}
	return a, b, true
}

func (c *collider) newGhost() (formIndex, *record.Form) {
	c.nextGhost++
	return c.nextGhost - 1, &c.w.store.Env.Forms[c.nextGhost-1]
}

func (c *collider) movingGhost(of record.Proxy) formIndex {
	index, f := c.newGhost()
	c.w.pairs.DescribeProxy(f, &c.w.store.Proxies.List[of])
	c.w.pairs.PlaceProxy(f, &c.w.store.Proxies.List[of])
	return index
}

func (c *collider) fixedGhost(of store.ShapeIndex) formIndex {
	index, f := c.newGhost()
	env, row := &c.w.store.Env, c.w.store.Row(c.w.store.Shapes[of].Body)
	c.w.pairs.DescribeShape(f, of)
	f.X, f.Y, f.Cos, f.Sin = env.X[row], env.Y[row], env.Cos[row], env.Sin[row]
	f.Reach, f.Scale, f.End, f.Fussy = math.Inf(1), float32(math.Inf(1)), record.Fixed, true
	f.Margin, f.TravelX, f.TravelY = 0, 0, 0
	return index
}
