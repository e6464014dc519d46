package physics

import (
	"image/color"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/joint"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/query"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/soa"
)

// Canvas is what [World.Draw] draws on, in world coordinates. Its methods must not change the world.
type Canvas interface {
	Line(from, to Vec, ink color.RGBA)
	Circle(center Vec, radius float64, ink color.RGBA) // its outline
}

// DrawOptions say what [World.Draw] shows besides the outlines of shapes.
type DrawOptions struct {
	// View is the area to draw. What lies outside is left out, and lines are cut at its edge.
	// The default takes in every shape. A periodic world is drawn up to a period from its middle.
	View geom.AABB

	Bounds   bool // each shape's bounding box
	Centers  bool // each dynamic body's centre of mass, as its axes
	Contacts bool // points of contact, with their normals
	Joints   bool
}

// rgb is a colour, as 0xRRGGBB.
type rgb uint32

const (
	dynamicColor   rgb = 0xf0a050
	kinematicColor rgb = 0x6090f0
	staticColor    rgb = 0x70c070
	asleepColor    rgb = 0x909090
	sensorColor    rgb = 0xe0e040
	boundsColor    rgb = 0xb070d0
	centerColor    rgb = 0xf070c0
	contactColor   rgb = 0xf04040
	jointColor     rgb = 0x40d0d0
	waterColor     rgb = 0x3080d0
)

// markSize is the radius, in metres, of the marks for points.
const markSize = 0.04

// Draw shows the world as the engine sees it, for debugging. Shapes are orange if dynamic, blue if
// kinematic, green if static, grey if asleep and yellow if sensors. Water is dark blue.
// The order of drawing is unspecified.
func (w *World) Draw(canvas Canvas, options DrawOptions) {
	if canvas == nil {
		return
	}
	if options.View == (geom.AABB{}) {
		options.View = w.wholeView()
	}
	p := pen{canvas, measure.Intersection(options.View, geom.AABB{}.Grow(tuning.QueryRange)), float64(markSize * w.config.UnitsPerMeter)}
	w.queries.EachNear(p.view, &store.Filter{}, func(s query.Placed) { w.drawShape(p, &s, options.Bounds) })
	for shift := range w.store.ImagesAround(p.view.Center()) {
		w.drawWater(p, shift)
		if options.Centers {
			w.drawCenters(p, shift)
		}
		if options.Contacts {
			w.drawContacts(p, shift)
		}
		if options.Joints {
			w.drawJoints(p, shift)
		}
	}
}

// wholeView takes in the closed sides of Bounds, the water, and all shapes but their walls.
func (w *World) wholeView() geom.AABB {
	view := geom.AABB{Min: w.config.Bounds.Min, Max: w.config.Bounds.Max}
	for i := range w.store.Shapes {
		if s := store.ShapeIndex(i); w.store.Shapes[s].Exists() && !w.store.IsWall(s) {
			view = view.Union(w.store.ShapeBounds(s))
		}
	}
	for index := range soa.Live[int32](&w.water.Handles) {
		def := w.water.Def(uint32(index))
		view = view.Union(def.Bounds())
	}
	return view.Grow(w.config.UnitsPerMeter)
}

func (w *World) drawShape(p pen, s *query.Placed, bounds bool) {
	b := w.store.Owner(s.Shape)
	colour := [...]rgb{Dynamic: dynamicColor, Static: staticColor, Kinematic: kinematicColor}[b.Kind]
	if w.store.TraitsOf(s.Shape).Sensor {
		colour = sensorColor
	} else if b.Flags&store.Asleep != 0 {
		colour = asleepColor
	}
	if w.store.IsWall(s.Shape) { // draw only its inner face, and none of its periodic images
		if s.Pose != w.store.Pose(w.store.Row(record.BodyIndex(w.store.Walls.Index))) {
			return
		}
		p.view, bounds = measure.Intersection(p.view, w.interior().Grow(tuning.FeatureTolerance*w.config.UnitsPerMeter)), false
	}
	p.outline(&s.Convex, s.Pose, colour)
	if bounds {
		p.box(s.Convex.Bounds(s.Pose), boundsColor)
	}
}

// interior returns the space between the walls of Bounds.
func (w *World) interior() geom.AABB {
	b := &w.config.Bounds
	edge := func(side Side, wall, open float64) float64 {
		if side == Wall {
			return wall
		}
		return open
	}
	return geom.AABB{
		Min: V(edge(b.MinX, b.Min.X, -tuning.MaxValue), edge(b.MinY, b.Min.Y, -tuning.MaxValue)),
		Max: V(edge(b.MaxX, b.Max.X, tuning.MaxValue), edge(b.MaxY, b.Max.Y, tuning.MaxValue)),
	}
}

func (w *World) drawCenters(p pen, shift Vec) {
	for b := range w.Bodies() {
		row := w.store.Row(b.index())
		if body := w.store.BodyAt(row); body.Kind == store.Dynamic && body.Flags&store.Disabled == 0 {
			center, axis := w.store.Center(row).Add(shift), w.store.Rotation(row).Apply(V(4*p.mark, 0))
			p.line(center, center.Add(axis), centerColor)
			p.line(center, center.AddScaled(axis.Perp(), 0.5), centerColor)
		}
	}
}

func (w *World) drawContacts(p pen, shift Vec) {
	for b := range w.Bodies() {
		if w.store.Bodies[b.index()].Kind != store.Dynamic {
			continue
		}
		for contact := range w.Contacts(b) {
			if other := contact.B.Body; w.store.Bodies[other.index()].Kind == store.Dynamic && other.Index() < b.Index() {
				continue // drawn from the other side
			}
			for _, point := range contact.Points[:contact.PointCount] {
				point = point.Add(shift)
				p.circle(point, p.mark, contactColor)
				p.line(point, point.AddScaled(contact.Normal, -4*p.mark), contactColor)
			}
		}
	}
}

// drawJoints draws from one body's centre of mass through the anchors to the other's.
func (w *World) drawJoints(p pen, shift Vec) {
	end := func(b Body, anchor Vec) {
		p.circle(anchor, 2*p.mark, jointColor)
		if w.Alive(b) && w.store.Bodies[b.index()].Kind != store.Static {
			p.line(anchor, anchor.Add(w.store.NearestImage(w.store.Center(w.store.Row(b.index())).Sub(anchor))), jointColor)
		}
	}
	for j := range w.Joints() {
		state, _ := w.JointState(j)
		a, b := state.AnchorA.Add(shift), state.AnchorB.Add(shift)
		end(state.A, a)
		end(state.B, b)
		if w.joints.List[j.index()].Type == joint.PulleyType {
			strands := w.joints.Strands(j.index())
			groundA, groundB := a.Sub(strands[0]), b.Sub(strands[1])
			p.line(a, groundA, jointColor)
			p.line(b, groundB, jointColor)
			a, b = groundA, groundB
		}
		p.line(a, b, jointColor)
	}
}
