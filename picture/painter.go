package picture

import (
	"image"
	"image/draw"
	"slices"
	"strings"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

// Lengths in pixels.
const (
	leastRadius = 0.75 // Thinner shapes are widened to this, so that they stay in sight.
	leastRimmed = 3.5  // Thinner ones, by half, have no rim.
	leastSpoked = 6.5  // Smaller discs do not show how they are turned.
	rimWidth    = 1
	pinRadius   = 2
)

// manyBodies is the number from which neighbours by index share an ink, which shows how a mass mixes.
const manyBodies = 100

// painter draws the frames of one simulation, all from the same place.
type painter struct {
	camera
	canvas
	floor   *image.RGBA // What lies under a crowd, once it has been drawn.
	caption caption
	blobs   blobs

	band  int            // How many unnamed bodies in a row share an ink.
	kinds map[string]int // The ink for each name, less its number.

	layers [layerCount][]physics.Shape
	core   []geom.Vec

	contacts []physics.Interaction
}

// layer is a group of shapes. They are painted in this order.
type layer uint8

const (
	scenery layer = iota
	platforms
	bumpers
	sensors
	movers
	layerCount
)

func newPainter(sim *scene.Simulation, size Size) *painter {
	p := &painter{camera: newCamera(viewOf(sim), size, sim.Setup.YDown), band: 1, kinds: map[string]int{}}
	p.image = image.NewRGBA(image.Rect(0, 0, p.width, p.height))
	if bodies := sim.World.Stats().Bodies; bodies >= manyBodies {
		p.band = bodies/bodyInkCount + 1
	}
	return p
}

// paint returns a picture that holds until the next call. The trails may be nil.
func (p *painter) paint(sim *scene.Simulation, paths *trails) *image.RGBA {
	w := sim.World
	draw.Draw(p.image, p.image.Rect, image.NewUniform(backdropInk.rgba()), image.Point{}, draw.Src)
	if sim.Crowd != nil {
		p.paintFloor(sim.Crowd, w.Config().UnitsPerMeter)
	}
	if paths != nil {
		paths.paint(p.image)
	}
	if sim.Crowd != nil {
		p.paintCrowdPlaces(sim.Crowd)
	}
	p.paintWater(w)
	if sim.Fluid != nil {
		p.blobs.paint(p.image, &p.camera, sim.Fluid, w.Config().Gravity)
	}
	p.sortShapes(w)
	for l, colour := range [...]ink{scenery: sceneryInk, platforms: platformInk, bumpers: bumperInk} {
		for _, shape := range p.layers[l] {
			p.eachCopy(w, shape, func(_ physics.Body, _ geom.Rot, radius float64) { p.addVisible(radius) })
		}
		p.fill(colour, 255)
	}
	if sim.Fluid != nil {
		p.paintOutlets(sim.Fluid)
	}
	for _, shape := range p.layers[sensors] {
		p.eachCopy(w, shape, func(_ physics.Body, _ geom.Rot, radius float64) { p.paintSensor(radius) })
	}
	for _, shape := range p.layers[movers] {
		p.eachCopy(w, shape, func(body physics.Body, turn geom.Rot, radius float64) { p.paintMover(sim, body, turn, radius) })
	}
	if sim.Setup.ForceChains {
		p.paintChains(w)
	}
	p.paintJoints(w)
	if sim.Status != nil {
		p.caption.paint(p.image, sim.Status())
	}
	return p.image
}

// paintWater fills all the pools at once, so that those that abut show no seam.
func (p *painter) paintWater(w *physics.World) {
	bounds := w.Config().Bounds
	period := bounds.Max.Sub(bounds.Min)
	for pool := range w.Waters() {
		def, _ := w.WaterDef(pool)
		for _, y := range periodOffsets(bounds.MinY) {
			for _, x := range periodOffsets(bounds.MinX) {
				p.core = p.core[:0]
				for _, corner := range def.Corners() {
					p.core = append(p.core, p.pixel(corner.Add(geom.V(float64(x*period.X), float64(y*period.Y)))))
				}
				if p.down < 0 {
					slices.Reverse(p.core)
				}
				p.add(p.core, 0)
			}
		}
	}
	p.fill(waterInk, 255)
}

func (p *painter) sortShapes(w *physics.World) {
	for l := range p.layers {
		p.layers[l] = p.layers[l][:0]
	}
	for shape := range w.Overlapping(p.seen(), physics.Filter{}) {
		info, _ := w.ShapeInfo(shape)
		l := scenery
		switch kind, _ := w.Kind(info.Body); {
		case info.Sensor:
			l = sensors
		case kind != physics.Static:
			l = movers
		case info.OneWay != geom.Vec{}:
			l = platforms
		case info.HitEvents:
			l = bumpers
		}
		p.layers[l] = append(p.layers[l], shape)
	}
}

// eachCopy puts a shape's core in p.core, in pixels, and calls visit: once, or in a periodic world for
// each copy in sight.
func (p *painter) eachCopy(w *physics.World, shape physics.Shape, visit func(body physics.Body, turn geom.Rot, radius float64)) {
	info, _ := w.ShapeInfo(shape)
	state, _ := w.State(info.Body)
	convex, _ := w.Geometry(shape)
	radius := float64(convex.Radius * p.scale)
	bounds := w.Config().Bounds
	period := bounds.Max.Sub(bounds.Min)
	for _, y := range periodOffsets(bounds.MinY) {
		for _, x := range periodOffsets(bounds.MinX) {
			pose := state.Pose()
			pose.Position = pose.Position.Add(geom.V(float64(x*period.X), float64(y*period.Y)))
			p.core = p.core[:0]
			for _, point := range convex.Points {
				p.core = append(p.core, p.pixel(pose.Apply(point)))
			}
			if p.down < 0 {
				slices.Reverse(p.core)
			}
			if boxOf(p.core).Grow(radius + leastRadius).Overlaps(p.area()) {
				visit(info.Body, state.Rotation, radius)
			}
		}
	}
}

func periodOffsets(side physics.Side) []float64 {
	if side == physics.Periodic {
		return []float64{0, -1, 1}
	}
	return []float64{0}
}

// depth estimates how far the middle of p.core is from its edge, as twice its area over its perimeter.
// That is exact for a triangle or a regular polygon, and up to double for a long box.
func (p *painter) depth() float64 {
	var area, perimeter float64
	for i, a := range p.core {
		b := p.core[(i+1)%len(p.core)]
		area, perimeter = area+a.Sub(p.core[0]).Cross(b.Sub(a)), perimeter+b.Sub(a).Len()
	}
	if perimeter == 0 {
		return 0
	}
	return area / perimeter
}

// addVisible adds p.core to the canvas, and returns about half of its thickness.
func (p *painter) addVisible(radius float64) float64 {
	depth := p.depth()
	if depth < leastRadius/4 && boxOf(p.core).Size().Len() < leastRadius {
		p.core = p.core[:1] // Its corners may be one point by now.
	}
	p.add(p.core, max(radius, leastRadius-depth))
	return depth + radius
}

// paintSensor draws a small sensor as a token, and a large one as a tint that hides nothing.
func (p *painter) paintSensor(radius float64) {
	if p.addVisible(radius) < float64(max(p.width, p.height))/80 {
		p.fill(sensorInk, 255)
	} else {
		p.fill(sensorInk, 51)
	}
}

func (p *painter) paintMover(sim *scene.Simulation, body physics.Body, turn geom.Rot, radius float64) {
	colour := p.inkOf(sim, body)
	if sim.Setup.ForceChains {
		colour = colour.toward(backdropInk, dimming)
	}
	if p.addVisible(radius) < leastRimmed {
		p.fill(colour, 255)
		return
	}
	p.fill(colour.rim(), 255)
	p.add(p.core, radius-rimWidth)
	p.fill(colour, 255)
	if len(p.core) == 1 && radius >= leastSpoked {
		if mass, _ := sim.World.Mass(body); mass.Inertia > 0 {
			tip := p.core[0].AddScaled(geom.V(turn.Cos, p.down*turn.Sin), radius-rimWidth)
			p.line(p.core[0], tip, 1.2, colour.rim(), 255)
		}
	}
}

// inkOf gives one ink to bodies whose names differ only by a number at the end.
func (p *painter) inkOf(sim *scene.Simulation, body physics.Body) ink {
	inks, choice := bodyInks(), body.Index()/p.band
	if name := strings.TrimRight(sim.Name(body), "0123456789"); name != "" {
		if _, known := p.kinds[name]; !known {
			p.kinds[name] = len(p.kinds)
		}
		choice = p.kinds[name]
	} else if kind, _ := sim.World.Kind(body); kind == physics.Kinematic {
		return drivenInk
	}
	return inks[choice%len(inks)]
}

// paintJoints marks anchors, and draws the line between those that are apart.
func (p *painter) paintJoints(w *physics.World) {
	pin := min(pinRadius, 0.06*w.Config().UnitsPerMeter*p.scale)
	for joint := range w.Joints() {
		def, _ := w.JointDef(joint)
		if _, unseen := def.(physics.FilterJoint); unseen {
			continue
		}
		state, _ := w.JointState(joint)
		a, b := p.pixel(state.AnchorA), p.pixel(state.AnchorB)
		if pulley, ok := def.(physics.PulleyJoint); ok {
			groundA := p.pixel(state.AnchorA.Add(w.Offset(state.AnchorA, pulley.GroundA)))
			groundB := p.pixel(state.AnchorB.Add(w.Offset(state.AnchorB, pulley.GroundB)))
			for _, strand := range [2][2]physics.Vec{{a, groundA}, {b, groundB}} {
				p.line(strand[0], strand[1], 1, markInk, 153)
				p.line(strand[0], strand[0], 2*pin, markInk, 255)
			}
			a, b = groundA, groundB
		}
		if a.Sub(b).Len() > 1 {
			p.line(a, b, 1, markInk, 153)
			p.line(a, a, 2*pin, markInk, 255)
		}
		p.line(b, b, 2*pin, markInk, 255)
	}
}
