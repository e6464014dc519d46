package water

import (
	"cmp"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/record"
)

// immersion is the sums over what is under water. Points are relative to an origin, which for a body is its centre
// of mass.
type immersion struct {
	area      moments
	displaced moments    // weighted by density
	drag      moments    // weighted by density times drag
	push      geom.Vec   // the force of the current on a body at rest
	twist     float64    // and its torque
	waterline [3]float64 // the integrals of density times 1, x and x² along the surface, with x across gravity
}

// gauge measures immersion. It is scratch memory for one goroutine.
type gauge struct {
	immersion
	clipper
	origin, across geom.Vec
	met            []meeting
}

// meeting is a pool, or one of its periodic images, as a shape sees it.
type meeting struct {
	*basin
	order  int
	bounds geom.AABB
	sides  [4]halfPlane
	count  int // of the sides that may cut the shape
}

func (g *gauge) reset(origin, across geom.Vec) {
	g.immersion, g.origin, g.across = immersion{}, origin, across
}

// gaugeBody measures a body's solid shapes, as they would be with its centre of mass at some pose.
func (ps *Pools) gaugeBody(g *gauge, row record.Row, at geom.Pose, across geom.Vec) {
	g.reset(at.Position, across)
	body := ps.store.BodyAt(row)
	pose := geom.Pose{Position: at.Rotation.Apply(body.Center).Neg(), Rotation: at.Rotation}
	for s := range ps.store.ShapesOf(body) {
		if traits := ps.store.TraitsOf(s); !traits.Sensor {
			convex := ps.store.Convex(&ps.store.Shapes[s])
			ps.gaugeShape(g, &convex, pose, traits.Filter.Layers)
		}
	}
}

// gaugeShape adds a shape, whose pose is relative to the gauge's origin.
func (ps *Pools) gaugeShape(g *gauge, shape *geom.Convex, pose geom.Pose, layers uint64) {
	if shape.Radius == 0 && len(shape.Points) < 3 {
		return
	}
	if ps.meet(g, shape.Bounds(pose), cmp.Or(layers, 1)); len(g.met) == 0 {
		return
	}
	if first := &g.met[0]; first.count == 0 {
		mass := shape.Mass(1)
		g.addArea(moments{total: mass.Mass, second: mass.Inertia}.shifted(pose.Apply(mass.Center)), first.basin)
		return
	}
	whole := g.trace(shape, pose)
	for i := range g.met {
		g.stack = g.stack[:len(whole)]
		g.addPiece(g.within(whole, &g.met[i]), &g.met[i], g.met[:i])
		if g.met[i].count == 0 {
			break // it has taken all that was left
		}
	}
}

// meet lists the pools that reach a box about the gauge's origin, densest first.
func (ps *Pools) meet(g *gauge, box geom.AABB, layers uint64) {
	g.met = g.met[:0]
	center, half := box.Center(), box.Size().Scale(0.5)
	for shift := range ps.store.Shifts() {
		origin := g.origin.Add(shift)
		search := box.Shift(origin)
		ps.tree.Within(&search, func(index int, bounds *geom.AABB) bool {
			m := meeting{basin: &ps.basins[index], order: index, bounds: bounds.Shift(origin.Neg())}
			if layers&^m.Ignore == 0 {
				return true
			}
			for i, normal := range m.normals {
				side := halfPlane{normal, normal.Dot(m.corners[i].Sub(origin))}
				if side.height(center)+half.Dot(geom.V(max(normal.X, -normal.X), max(normal.Y, -normal.Y))) >= 0 {
					m.sides[m.count] = side
					m.count++
				}
			}
			g.met = append(g.met, m)
			return true
		})
	}
	slices.SortStableFunc(g.met, func(a, b meeting) int { return cmp.Or(cmp.Compare(b.Density, a.Density), a.order-b.order) })
}

// within returns the part of a piece that is in a pool.
func (g *gauge) within(piece outline, m *meeting) outline {
	for _, side := range m.sides[:m.count] {
		piece = g.clip(piece, side)
	}
	return piece
}

// addPiece adds a piece that lies in one pool, less what lies in some others.
func (g *gauge) addPiece(piece outline, in *meeting, others []meeting) {
	if len(piece) == 0 {
		return
	}
	for i := range others {
		other, height := &others[i], len(g.stack)
		if common := measure.Intersection(in.bounds, other.bounds).Size(); common.X <= 0 || common.Y <= 0 {
			continue
		}
		overlaps := len(g.within(piece, other)) > 0
		if g.stack = g.stack[:height]; !overlaps {
			continue
		}
		for _, side := range other.sides[:other.count] { // what is outside a convex pool is a convex piece for each side
			g.addPiece(g.clip(piece, side.opposite()), in, others[i+1:])
			piece = g.clip(piece, side)
		}
		g.stack = g.stack[:height]
		return
	}
	g.addArea(g.moments(piece), in.basin)
	g.addWaterline(piece, in.Density)
}

func (g *gauge) addArea(area moments, in *basin) {
	if area.total <= 0 {
		return
	}
	drag := float64(in.Density * in.Drag)
	g.area.add(area, 1)
	g.displaced.add(area, in.Density)
	g.drag.add(area, drag)
	g.push = g.push.AddScaled(in.Current, float64(drag*area.total))
	g.twist += float64(drag * area.first.Cross(in.Current))
}

// addWaterline adds a piece's cuts. Those on its underside count against, so a cut between like pools cancels.
func (g *gauge) addWaterline(piece outline, density float64) {
	for i, e := range piece {
		if e.kind == cut {
			a, b := g.across.Dot(e.from), g.across.Dot(piece.end(i))
			weight := float64(density * (a - b))
			g.waterline[0] += weight
			g.waterline[1] += float64(weight * (a + b) / 2)
			g.waterline[2] += weight * (float64(a*a) + float64(a*b) + float64(b*b)) / 3
		}
	}
}
