package water

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

// Immersion is physics.Immersion, which documents it.
type Immersion struct {
	Area, Share, Mass float64
	Center, Current   geom.Vec
}

// OfBody returns the immersion of a body's solid shapes.
func (ps *Pools) OfBody(row record.Row) Immersion {
	g, _ := ps.gauges.Get().(*gauge)
	defer ps.gauges.Put(g)
	ps.gaugeBody(g, row, ps.store.MassPose(row), geom.Vec{})
	whole := 0.0
	for s := range ps.store.ShapesOf(ps.store.BodyAt(row)) {
		if convex := ps.store.Convex(&ps.store.Shapes[s]); !ps.store.TraitsOf(s).Sensor {
			whole += convex.Mass(1).Mass
		}
	}
	return g.report(whole)
}

// OfShape returns the immersion that a shape on some layers would have at a pose.
func (ps *Pools) OfShape(shape *geom.Convex, pose geom.Pose, layers uint64) Immersion {
	g, _ := ps.gauges.Get().(*gauge)
	defer ps.gauges.Put(g)
	g.reset(ps.store.Wrapped(pose.Position), geom.Vec{})
	ps.gaugeShape(g, shape, geom.Pose{Rotation: pose.Rotation}, layers)
	g.origin = pose.Position
	return g.report(shape.Mass(1).Mass)
}

func (g *gauge) report(wholeArea float64) Immersion {
	mass := g.displaced.total
	if mass == 0 {
		return Immersion{}
	}
	return Immersion{
		Area: g.area.total, Share: min(g.area.total/wholeArea, 1), Mass: mass,
		Center: g.origin.AddScaled(g.displaced.first, 1/mass), Current: g.current(),
	}
}

// current returns the velocity at which a body would feel no drag.
func (m *immersion) current() geom.Vec {
	if m.drag.total == 0 {
		return geom.Vec{}
	}
	return geom.V(m.push.X/m.drag.total, m.push.Y/m.drag.total)
}
