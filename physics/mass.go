package physics

import (
	"cmp"
	"fmt"
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
)

// parts are the shapes that a body would have after a change: its own, except without, and then defs.
type parts struct {
	w       *World
	body    *store.Body // nil for a new one
	without store.ShapeIndex
	defs    []ShapeDef
}

type part struct {
	convex  geom.Convex
	density float64
	sensor  bool
}

func (p parts) all(yield func(part) bool) {
	if p.body != nil {
		for s := range p.w.store.ShapesOf(p.body) {
			if t := p.w.store.TraitsOf(s); s != p.without && !yield(part{p.w.store.Convex(&p.w.store.Shapes[s]), t.Density, t.Sensor}) {
				return
			}
		}
	}
	for i := range p.defs {
		if def := &p.defs[i]; !yield(part{def.convex, def.traits.Density, def.traits.Sensor}) {
			return
		}
	}
}

// checkedMass returns the mass that a body of some kind would have with some shapes, or an error if that mass or a
// shape's reach is out of range.
func (w *World) checkedMass(kind Kind, given geom.Mass, shapes parts) (geom.Mass, error) {
	var k check.Values
	var mass geom.Mass
	if kind == Dynamic {
		if mass = given; given.Inertia == 0 {
			mass = totalMass(given.Mass, shapes)
		}
		k.Between("the mass of a body", mass.Mass, tuning.MinMass, tuning.MaxMass)
		if mass.Inertia != 0 {
			k.Between("the inertia of a body", mass.Inertia, tuning.MinInertia, tuning.MaxInertia)
		}
	}
	if kind != Static && w.store.IsPeriodic() {
		limit := min(cmp.Or(w.store.Period.X, math.Inf(1)), cmp.Or(w.store.Period.Y, math.Inf(1))) / 4
		for shape := range shapes.all {
			if r := measure.Reach(&shape.convex, mass.Center); r > limit {
				k.Fail("a moving shape's reach", fmt.Sprint(r), fmt.Sprint("at most a quarter of the period, ", limit))
			}
		}
	}
	return mass, k.Err
}

// totalMass spreads a given mass as the densities say; failing that evenly by area, and failing
// that along the segments.
func totalMass(given float64, shapes parts) geom.Mass {
	total := sumMasses(shapes, byDensity)
	if total.Mass > 0 && given == 0 {
		return total
	}
	for spread := byArea; spread <= byLength && total.Mass == 0; spread++ {
		total = sumMasses(shapes, spread)
	}
	given = cmp.Or(given, 1)
	if total.Mass > 0 {
		total.Inertia *= given / total.Mass
	}
	total.Mass = given
	return total
}

// spread is a way to distribute mass over shapes.
type spread int

const (
	byDensity spread = iota
	byArea
	byLength
)

func sumMasses(shapes parts, how spread) (total geom.Mass) {
	for shape := range shapes.all {
		if shape.sensor {
			continue
		}
		convex := &shape.convex
		var mass geom.Mass
		switch how {
		case byDensity:
			mass = convex.Mass(shape.density)
		case byArea:
			mass = convex.Mass(1)
		case byLength:
			a, b := convex.Points[0], convex.Points[len(convex.Points)-1]
			length := b.Sub(a).Len()
			mass = geom.Mass{Mass: length, Center: a.Add(b).Scale(0.5), Inertia: length * length * length / 12}
		}
		total = combined(total, mass)
	}
	return total
}

// combined joins two masses by the parallel axis theorem.
func combined(a, b geom.Mass) geom.Mass {
	if a.Mass == 0 || b.Mass == 0 {
		if a.Mass == 0 && b.Mass > 0 {
			return b
		}
		return a
	}
	sum, offset := a.Mass+b.Mass, b.Center.Sub(a.Center)
	return geom.Mass{
		Mass:    sum,
		Center:  a.Center.AddScaled(offset, b.Mass/sum),
		Inertia: a.Inertia + b.Inertia + float64(a.Mass*b.Mass/sum*offset.LenSq()),
	}
}

// Mass returns a body's mass, its centre of mass in its own frame, and its inertia about that.
// What cannot be changed by a push is given as zero: all of a static or kinematic body's, and the
// inertia of a body whose rotation is fixed.
func (w *World) Mass(b Body) (geom.Mass, bool) {
	if !w.Alive(b) {
		return geom.Mass{}, false
	}
	row := w.store.Row(b.index())
	return geom.Mass{
		Mass:    num.InverseOrZero(w.store.Env.InvMass[row]),
		Center:  w.store.BodyAt(row).Center,
		Inertia: num.InverseOrZero(w.store.Env.InvInertia[row]),
	}, true
}
