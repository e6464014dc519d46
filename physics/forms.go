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

// forms manages record.Env.Forms. It begins with each worker's ghosts, which are made for one contact:
// of a fixed shape, of a periodic image, or of any shape in a world that has few manifolds. In other
// worlds the form of every proxy follows. Which way a form was made never affects a result.
type forms struct {
	colliders []collider // by worker
	first     formIndex  // that of proxy 0
	listed    bool       // the proxies have forms
	current   bool       // which are right but for what changes in each step
	catalog   int        // its compactions when they were described
}

type formIndex int32

// ghostsPerWorker allows for both shapes of every meeting, and for a batch of pairs more.
const ghostsPerWorker = 2 * (roundSize + record.Width)

// prepareForms is for when the proxies have been listed.
func (w *World) prepareForms() {
	f, workers, pairs := &w.forms, 1, 0
	if w.store.Chunks.Count > 1 {
		workers = w.store.Workers.Workers()
	}
	if len(f.colliders) < workers {
		f.colliders, f.first, f.listed = make([]collider, workers), formIndex(workers*ghostsPerWorker), false
		for i := range f.colliders {
			f.colliders[i].w, f.colliders[i].firstGhost = w, formIndex(i*ghostsPerWorker)
		}
	}
	for _, spans := range w.contacts.now.spans {
		pairs += int(spans[store.ManifoldFamily].end - spans[store.ManifoldFamily].first)
	}
	f.current = f.listed && !w.store.Renumbered && f.catalog == w.store.Catalog.Compactions
	f.listed, f.catalog = pairs > len(w.store.Proxies.List)/4, w.store.Catalog.Compactions
	w.store.Env.Forms = buffer.Sized(w.store.Env.Forms, int(f.first)+len(w.store.Proxies.List)*num.OneIf(f.listed))
	w.store.Env.Points, w.store.Env.Normals = w.store.Catalog.Points, w.store.Catalog.Normals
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
	if a = w.forms.first + formIndex(pair.A()); !w.forms.listed {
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
