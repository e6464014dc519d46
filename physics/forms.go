package physics

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
)

// colliderList says what Env.Forms holds. If most shapes have manifolds, it begins with a collider for each proxy, which
// is placed in the same pass as the proxy's box. Otherwise the narrow phase makes them as it needs them. Which way a
// collider was made never affects a result.
type colliderList struct {
	listed  bool
	current bool // they are right, but for what changes in each step
	catalog int  // its compactions when they were described
}

// prepareColliders is for when the proxies have been listed.
func (w *World) prepareColliders(manifolds int) {
	f, st := &w.colliders, w.store
	f.current = f.listed && !st.Renumbered && f.catalog == st.Catalog.Compactions
	f.listed, f.catalog = manifolds > len(st.Proxies.List)/4, st.Catalog.Compactions
	st.Env.Forms = buffer.Extended(st.Env.Forms, w.listedColliders())
	st.Env.Points, st.Env.Normals = st.Catalog.Points, st.Catalog.Normals
}

// listedColliders returns how many colliders belong to proxies: all of them, or none.
func (w *World) listedColliders() int {
	if w.colliders.listed {
		return len(w.store.Proxies.List)
	}
	return 0
}

type formIndex int32

// ghostsPerWorker allows for both shapes of every meeting, and for a batch of pairs more.
const ghostsPerWorker = 2 * (roundSize + record.Width)

// prepareWorkers gives each worker room for temporary colliders, after those of the proxies.
func (w *World) prepareWorkers() {
	c, workers, first := &w.contacts, 1, w.listedColliders()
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

// describeShape fills in what a form has from its shape and its body's mass.
func (w *World) describeShape(f *record.Form, index store.ShapeIndex) {
	s := &w.store.Shapes[index]
	center := w.store.Bodies[s.Body].Center
	f.LocalX, f.LocalY, f.Radius, f.First, f.Count = center.X, center.Y, s.Radius, s.Outline.First, s.Outline.Count
	f.Scale, f.Fussy = float32(w.store.ScaleOf(index)), s.Next != index
}

func (w *World) describeProxy(f *record.Form, p *store.Proxy) {
	w.describeShape(f, p.Shape)
	f.Reach, f.End = p.Reach, p.End()
}

// placeProxy fills in what changes in each step.
func (w *World) placeProxy(f *record.Form, p *store.Proxy) {
	f.X, f.Y, f.Cos, f.Sin = p.Center.X, p.Center.Y, w.store.Env.Cos[p.Row], w.store.Env.Sin[p.Row]
	f.TravelX, f.TravelY, f.Margin = p.TravelX, p.TravelY, p.Margin
}

func (w *World) outlineOf(f *record.Form) geom.Convex {
	end := f.First + f.Count
	return geom.Convex{Points: w.store.Catalog.Points[f.First:end], Normals: w.store.Catalog.Normals[f.First:end], Radius: f.Radius}
}

func frameOf(f *record.Form) geom.Pose {
	return geom.Pose{Position: V(f.X, f.Y), Rotation: geom.Rot{Cos: f.Cos, Sin: f.Sin}}
}

func scaleOfForms(a, b *record.Form) tuning.Scale {
	return tuning.Scale(num.Smaller(float64(a.Scale), float64(b.Scale)))
}

func travelOf(f *record.Form) Vec { return num.Wide(f.TravelX, f.TravelY) }

// boxesOfPairMeet reports whether a pair's shapes are really near each other, and not only within the grid's margins.
func (w *World) boxesOfPairMeet(pair record.Pair) bool {
	var box geom.AABB
	if pair.Fixed() {
		box, _ = w.store.Fixed.Box(int(pair.B()))
	} else {
		box = w.boxes[pair.B()]
	}
	if pair.Image() != (record.Image{}) {
		box = box.Shift(w.store.Shift(pair.Image()))
	}
	return measure.BoxesMeet(&box, &w.boxes[pair.A()])
}

// conjure reports whether the shapes of any pair are really near each other, and if so returns their forms.
func (c *collider) conjure(pair record.Pair) (a, b formIndex, near bool) {
	w := c.w
	if !w.boxesOfPairMeet(pair) {
		return 0, 0, false
	}
	if a = formIndex(pair.A()); w.listedColliders() == 0 {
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
	c.w.describeProxy(f, &c.w.store.Proxies.List[of])
	c.w.placeProxy(f, &c.w.store.Proxies.List[of])
	return index
}

func (c *collider) fixedGhost(of store.ShapeIndex) formIndex {
	index, f := c.newGhost()
	env, row := &c.w.store.Env, c.w.store.Row(c.w.store.Shapes[of].Body)
	c.w.describeShape(f, of)
	f.X, f.Y, f.Cos, f.Sin = env.X[row], env.Y[row], env.Cos[row], env.Sin[row]
	f.Reach, f.Scale, f.End, f.Fussy = math.Inf(1), float32(math.Inf(1)), record.Fixed, true
	f.Margin, f.TravelX, f.TravelY = 0, 0, 0
	return index
}
