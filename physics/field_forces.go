package physics

import (
	"cmp"
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
)

// FieldSample is the bodies at which a field is wanted, as slices of one length. It is valid only
// during the call.
type FieldSample struct {
	Time   float64 // simulated seconds
	Bodies []Body
	X, Y   []float64 // centres of mass: read only
	VX, VY []float64 // read only
	AX, AY []float64 // add your acceleration to these
}

// SetCustomField makes every step call a field of your own, or with nil stop. It runs on the goroutine
// that calls Step: once for the bodies that touch something or are near water, and for the others as often as the
// [Integrator] needs. If many bodies touch, a step first calls it for a few, to choose its inner steps.
// It must not use the world. It wakes nothing, and is not part of a snapshot:
// Restore leaves it in place. An acceleration that is not finite counts as zero.
func (w *World) SetCustomField(field func(FieldSample)) { w.customField = field }

// addFields adds the built-in fields to a sample. Wind acts as it would over the given seconds, so that no drag is
// too strong for the step.
func (w *World) addFields(s *FieldSample, seconds float64) { w.addFieldsOn(s, seconds, 0) }

func (w *World) addFieldsOn(s *FieldSample, seconds float64, layers uint64) {
	if len(s.X) == 0 || w.fields.handles.Len() == 0 {
		return
	}
	var bounds geom.AABB
	if w.fields.handles.Len() > 1 { // a chunk is compact, so most small fields miss it
		bounds = boundsOf(s.X, s.Y)
	}
	for index := range w.fields.list {
		f := &w.fields.list[index]
		if _, alive := w.fields.handles.At(uint32(index)); alive &&
			(w.fields.handles.Len() == 1 || w.store.IsPeriodic() || bounds.Overlaps(f.extent())) {
			w.addField(f, s, seconds, layers)
		}
	}
}

func boundsOf(x, y []float64) geom.AABB {
	box := geom.AABB{Min: V(x[0], y[0]), Max: V(x[0], y[0])}
	for i := range x {
		box = geom.AABB{Min: V(num.Smaller(x[i], box.Min.X), num.Smaller(y[i], box.Min.Y)), Max: V(num.Larger(x[i], box.Max.X), num.Larger(y[i], box.Max.Y))}
	}
	return box
}

// layersAt returns the layers of a sample's body, or the given ones if the sample is not of bodies.
func (w *World) layersAt(s *FieldSample, i int, layers uint64) uint64 {
	if s.Bodies == nil {
		return layers
	}
	return w.layersOf(s.Bodies[i])
}

func (w *World) addField(f *field, s *FieldSample, seconds float64, layers uint64) {
	bounded, drag := f.Region != geom.AABB{}, 0.0
	if f.kind == windField {
		drag = w.steppedDrag(f.Strength, seconds)
	}
	for i := range s.X {
		p := V(s.X[i], s.Y[i])
		if bounded && !f.Region.Contains(geom.AABB{Min: p, Max: p}) || f.Ignore != 0 && w.layersAt(s, i, layers)&^f.Ignore == 0 {
			continue
		}
		a := f.Center
		switch f.kind {
		case uniformField:
		case radialField:
			a = w.radial(&f.RadialField, p)
		case vortexField:
			a = w.radial(&f.RadialField, p).Perp()
		case windField:
			a = f.Center.Sub(V(s.VX[i], s.VY[i])).Scale(drag)
		}
		s.AX[i] += a.X
		s.AY[i] += a.Y
	}
}

// steppedDrag returns the rate k that, held for t seconds, decays a velocity as the true drag does: 1 - kt =
// exp(-drag t). Integrators of higher order pass 0 seconds, and resolve the decay themselves, up to the substep
// rate.
func (w *World) steppedDrag(drag, seconds float64) float64 {
	switch {
	case seconds == 0:
		return min(drag, w.store.Env.InvH)
	case drag*seconds < 1e-6:
		return drag
	}
	return (1 - geom.Exp(-drag*seconds)) / seconds
}

// layersOf returns the layers of a body's first shape, or the default layer.
func (w *World) layersOf(b Body) uint64 {
	if first := w.store.Bodies[b.index()].FirstShape; first != store.NoShape {
		return cmp.Or(w.store.TraitsOf(first).Filter.Layers, 1)
	}
	return 1
}

// radial returns a radial field's acceleration at a point.
func (w *World) radial(f *RadialField, at Vec) Vec {
	offset := at.Sub(f.Center)
	if w.store.IsPeriodic() {
		offset = w.store.NearestImage(offset)
	}
	distance := offset.Len()
	if f.Radius > 0 && distance > f.Radius {
		return Vec{}
	}
	// Dividing the offset by one more power of the distance also makes it a direction.
	divisor, distance := 1.0, num.Larger(distance, num.Larger(f.Core, tuning.MinValue))
	for range f.Falloff + 1 {
		divisor *= distance
	}
	return offset.Scale(math.Copysign(num.Smaller(math.Abs(f.Strength/divisor), tuning.MaxValue/distance), f.Strength))
}
