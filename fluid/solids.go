package fluid

import (
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/physics"
)

// solids is the shapes that the particles can meet in a step, and their bodies.
type solids struct {
	shapes     []solid
	bodies     []solidBody // by Index
	arena      geom.AABB   // around every shape near the fluid, or all the plane if there is none
	moving     bool        // some body is awake, so the world must step with every substep
	yielding   bool        // some body is dynamic
	isScreened bool        // some thin wall is wet on both sides

	spareLoads []load
	pressers   []presser
	found      []foundShape
	areas      []physics.Area
	overlaps   physics.Overlaps
	corners    []Vec // copies of the shapes' geometry, since the world may move its own
}

type foundShape struct {
	shape   physics.Shape
	body    physics.Body
	liquids uint64 // a bit for each that meets it
	isNear  bool   // it is to be among the solids
}

type solid struct {
	foundShape
	convex geom.Convex
	oneWay Vec // in its body's frame
	owner  int32
	screen screen
	facets span      // once its body has an outline
	pitch  float64   // the most that a facet is long
	box    geom.AABB // as of the last search, grown by the walls' reach
}

// solidBody is a body as it was at the start of a substep.
type solidBody struct {
	body                physics.Body
	pose                geom.Pose
	center, velocity    Vec
	spin                float64
	localCenter         Vec
	start               geom.Pose // of the centre, as the step began
	invMass, invInertia float64
	radius              float64 // of its shapes here, about the centre
	kind                physics.Kind
	awake, gone         bool
	shapes, facets      span // in solids.shapes, and in the outlines if it has one
	isWet, isHemmedIn   bool // in this run a particle touches it; and it is dynamic and near another body too
	contacts            int
	impulse             Vec // that the fluid has yet to give it
	pressed             Vec // the particles' impulse in this substep, were it not to yield
	yielding            yielding
	ballast             ballast
	angularImpulse      float64
}

func (b *solidBody) velocityAt(p Vec) Vec {
	return b.velocity.AddScaled(p.Sub(b.center).Perp(), b.spin)
}

func (b *solidBody) fastest() float64 { return b.velocity.Len() + float64(math.Abs(b.spin)*b.radius) }

// response returns the speed along a normal that a point gains from a unit impulse there.
func (b *solidBody) response(point, normal Vec) float64 {
	arm := point.Sub(b.center).Cross(normal)
	return b.invMass + float64(arm*arm*b.invInertia)
}

// give is response if all the body's contacts push at once (mass splitting: Tonge and others, 2012).
func (b *solidBody) give(point, normal Vec) float64 {
	return float64(float64(b.contacts) * b.response(point, normal))
}

func (b *solidBody) gather(impulse, arm Vec) {
	b.impulse, b.angularImpulse = b.impulse.Add(impulse), b.angularImpulse+arm.Cross(impulse)
}

func (f *Fluid) readBody(b *solidBody) {
	state, alive := f.world.State(b.body)
	if b.gone = !alive; alive {
		b.pose, b.velocity, b.spin = state.Pose(), state.Velocity, state.Spin
		b.center = b.pose.Apply(b.localCenter)
	}
}

// readBodies follows a substep of the world, and returns the greatest speed on any body.
func (f *Fluid) readBodies() (fastest float64) {
	for i := range f.solids.bodies {
		if b := &f.solids.bodies[i]; b.awake {
			f.readBody(b)
			fastest = max(fastest, b.fastest())
		}
	}
	f.repayBallast()
	return fastest
}

// lookOut is how far from the fluid a body is looked for, in spacings: further than most come in a step.
const lookOut = 32

// findSolids lists the shapes that some particle may come near in a step.
func (f *Fluid) findSolids(dt float64) {
	s := &f.solids
	f.takeSurvey()
	travel := func(speedSq float64) float64 {
		const leeway = 1.5 // for what is gained within the step
		return float64(leeway*dt*(math.Sqrt(speedSq)+float64(f.world.Config().Gravity.Len()*dt))) + float64((wallReach+1)*f.spacing)
	}
	f.listShapes(f.survey.box.Grow(travel(f.survey.fastestSq) + float64(lookOut*f.spacing)))
	arena := noBox()
	for _, found := range s.found {
		box, _ := f.world.ShapeBounds(found.shape)
		arena = arena.Union(box)
	}
	if arena = arena.Grow(lookOut * f.spacing); len(s.found) == 0 {
		arena = around(Vec{}, math.Inf(1))
	}
	if arena != s.arena && (!arena.Contains(f.survey.box) || !s.arena.Contains(f.survey.box)) {
		f.survey.isCurrent = false
	}
	s.arena = arena
	f.takeSurvey()

	var b solidBody
	s.areas = s.areas[:0]
	for i := range s.found {
		found := &s.found[i]
		if b.body != found.body {
			b = f.describeBody(found.body)
		}
		box, _ := f.world.ShapeBounds(found.shape)
		b.radius = b.reachOf(box)
		if !f.anyIn(box.Grow(travel(f.survey.play.fastestSq) + float64(b.fastest()*dt))) {
			continue
		}
		if found.isNear = true; b.kind == physics.Dynamic {
			s.areas = append(s.areas, physics.Area{Box: box.Grow(widestSeep * f.spacing), Filter: physics.Filter{Layers: math.MaxUint64}})
		}
	}
	f.markFootings()

	s.shapes, s.bodies, s.corners = s.shapes[:0], s.bodies[:0], s.corners[:0]
	for _, found := range s.found {
		if !found.isNear {
			continue
		}
		if len(s.bodies) == 0 || s.bodies[len(s.bodies)-1].body != found.body {
			s.bodies = append(s.bodies, f.describeBody(found.body))
			s.bodies[len(s.bodies)-1].shapes.first = int32(len(s.shapes))
		}
		b := &s.bodies[len(s.bodies)-1]
		box, _ := f.world.ShapeBounds(found.shape)
		b.radius = max(b.radius, b.reachOf(box))
		s.shapes = append(s.shapes, f.copyShape(found, len(s.bodies)-1))
		b.shapes.end = int32(len(s.shapes))
	}
}

// reachOf returns a distance from the centre that covers a box.
func (b *solidBody) reachOf(box geom.AABB) float64 {
	return box.Center().Sub(b.center).Len() + float64(box.Size().Len()/2)
}

// markFootings marks the static shapes in the areas around wet bodies. Pressure seeps onto a tile under one, however far that is from a particle.
func (f *Fluid) markFootings() {
	s := &f.solids
	f.world.OverlappingEach(s.areas, &s.overlaps)
	for i := range s.areas {
		for _, shape := range s.overlaps.Of(i) {
			info, _ := f.world.ShapeInfo(shape)
			if kind, _ := f.world.Kind(info.Body); kind != physics.Static {
				continue
			}
			if at, ok := slices.BinarySearchFunc(s.found, foundShape{shape: shape, body: info.Body}, byBody); ok {
				s.found[at].isNear = true
			}
		}
	}
}

func byBody(a, b foundShape) int {
	if a.body != b.body {
		return a.body.Index() - b.body.Index()
	}
	return a.shape.Index() - b.shape.Index()
}

// listShapes finds the solid shapes in an area that some liquid meets, in the order of their bodies.
func (f *Fluid) listShapes(area geom.AABB) {
	s, found := &f.solids, f.solids.found[:0]
	s.areas = s.areas[:0]
	for i := range f.liquids {
		s.areas = append(s.areas, physics.Area{Box: area, Filter: f.liquids[i].queryFilter()})
	}
	f.world.OverlappingEach(s.areas, &s.overlaps)
	for i := range f.liquids {
		for _, shape := range s.overlaps.Of(i) {
			if info, _ := f.world.ShapeInfo(shape); !info.Sensor {
				found = append(found, foundShape{shape: shape, body: info.Body, liquids: 1 << i})
			}
		}
	}
	slices.SortFunc(found, byBody)
	kept := found[:0]
	for _, shape := range found {
		if last := len(kept) - 1; last >= 0 && kept[last].shape == shape.shape {
			kept[last].liquids |= shape.liquids
		} else {
			kept = append(kept, shape)
		}
	}
	s.found = kept
}

func (f *Fluid) describeBody(body physics.Body) solidBody {
	b := solidBody{body: body}
	mass, _ := f.world.Mass(b.body)
	index := record.BodyIndex(b.body.Index())
	b.localCenter = mass.Center
	b.invMass, b.invInertia = f.engine.InverseMass(index)
	b.kind, _ = f.world.Kind(b.body)
	b.ballast = ballast{ownInvMass: b.invMass, ownInvInertia: b.invInertia}
	b.awake = b.kind != physics.Static && !f.world.Asleep(b.body)
	f.readBody(&b)
	return b
}

func (f *Fluid) copyShape(found foundShape, owner int) solid {
	s, convex := &f.solids, f.engine.Convex(found.shape.Index())
	info, _ := f.world.ShapeInfo(found.shape)
	first, n := len(s.corners), len(convex.Points)
	s.corners = append(append(s.corners, convex.Points...), convex.Normals...)
	convex.Points, convex.Normals = s.corners[first:][:n], s.corners[first+n:][:n]
	return solid{foundShape: found, convex: convex, oneWay: info.OneWay, screen: screenOf(&convex, f.spacing), owner: int32(owner)}
}

// wakeBodies keeps the bodies in a restless fluid awake. In a calm one they may fall asleep, and a little later they do so
// even if they tremble.
func (f *Fluid) wakeBodies(dt float64) {
	s := &f.solids
	s.moving, s.yielding = false, false
	for i := range s.bodies {
		b := &s.bodies[i]
		if b.kind == physics.Dynamic && !f.rest.isSettled() {
			b.awake = f.world.Wake(b.body) == nil
		} else if b.kind == physics.Dynamic && f.rest.seconds >= f.rest.patience+leastPatience {
			f.engine.Lull(record.BodyIndex(b.body.Index()), dt)
		}
		if !b.awake {
			b.invMass, b.invInertia = 0, 0
		}
		s.yielding = s.yielding || b.ballast.ownInvMass > 0
		s.moving = s.moving || b.awake && (b.kind == physics.Dynamic || b.fastest() > 0)
	}
}
