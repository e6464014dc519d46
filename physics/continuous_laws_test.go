package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/narrowphase"
	"github.com/jostle/jostle/physics"
)

// passage is two bodies whose free paths come close at a known time.
type passage struct {
	config physics.Config
	dt     float64
	steps  int
	defs   [2]bodyDef // the second is dynamic and awake
	shapes [2][]physics.ShapeDef
	scale  float64 // the size of which the pair's tolerances are shares, or more
	about  string
}

func (p *passage) String() string {
	text := fmt.Sprintf("%sdt %.4g, gravity %v", p.about, p.dt, p.config.Gravity.Y)
	for _, def := range p.defs {
		text += fmt.Sprintf("\n%v, asleep %v, at %.5g, velocity %.5g, spin %.4g", def.Kind, def.Asleep, def.Position, def.Velocity, def.Spin)
	}
	return text
}

// solid returns the shapes of a body that is about size long.
func (d draw) solid(size float64, compounds bool) (string, []physics.ShapeDef) {
	r := size / 2
	all := append(specimens(size)[:5], specimen{name: "triangle", shape: regular(3, r)}, specimen{name: "plank", shape: physics.Box(size, size/20)})
	if compounds && d.chance(0.15) {
		return "dumbbell", []physics.ShapeDef{physics.Circle(r/4).At(v(-r, 0), 0), physics.Box(size, r/8), physics.Box(r/2, r/2).At(v(r, 0), 0)}
	}
	kind := all[d.IntN(len(all))]
	return kind.name, []physics.ShapeDef{kind.shape}
}

// passage draws one. At the closest, the bodies are clear by a share of the smaller, which is negative for a hit.
func (d draw) passage(t *testing.T, clearance float64, turning bool) *passage {
	p := &passage{dt: d.spread(1.0/240, 1.0/10), config: physics.Config{RestitutionThreshold: physics.Some(0), HitSpeed: physics.Some(0), SleepSpeed: 1e-9}}
	sizes := [2]float64{d.spread(1e-3, 1e3), 0}
	sizes[1] = min(max(sizes[0]*math.Pow(d.spread(1e-3, 1e3), float64(d.IntN(3))/2), 1e-3), 1e3)
	small, large := min(sizes[0], sizes[1]), max(sizes[0], sizes[1])
	heading, speed := d.direction(), max(d.spread(0.3, 300)*small, large/8)/p.dt
	if d.chance(0.5) {
		p.config.Gravity, speed = v(0, -gravity), max(speed, 30*gravity*p.dt)
	}
	var common vec
	switch target := &p.defs[0]; d.IntN(5) {
	case 0:
		target.Kind = physics.Static
	case 1:
		target.Asleep, target.GravityScale = true, physics.Some(0)
	case 2:
		target.Kind, common = physics.Kinematic, heading.Scale(-speed*float64(d.IntN(2)))
	default:
		common = d.direction().Scale(speed * d.spread(0.1, 30) * float64(d.IntN(2)))
	}
	p.defs[0].Velocity, p.defs[1].Velocity, p.defs[1].Bullet = common, common.AddScaled(heading, speed), d.chance(0.2)
	for i := range p.defs {
		var name string
		name, p.shapes[i] = d.solid(sizes[i], turning)
		p.about += fmt.Sprintf("%s of %.4g; ", name, sizes[i])
		def := &p.defs[i]
		if def.Angle, def.FixedRotation = d.between(0, 7), !turning; turning && def.Kind != physics.Static && !def.Asleep && d.chance(0.5) {
			def.Spin = d.between(-1, 1) * min(2/p.dt, speed/sizes[i])
		}
	}
	if p.scale = small; p.defs[0].Kind == physics.Static {
		p.scale = sizes[1]
	}

	// Set them side by side as they pass, and then run time back.
	side, world := heading.Perp(), p.build(t, true)
	p.defs[1].Position = world.furthest(0, side).Sub(world.furthest(1, side.Neg())).AddScaled(side, clearance*p.scale)
	if clearance < 0 {
		p.defs[1].Position = p.defs[1].Position.Scale(d.between(0, 1))
	}
	lead := 2*large/speed + d.between(0, 2)*p.dt
	p.steps = int(2*lead/p.dt) + 4
	for i := range p.defs {
		def, fall := &p.defs[i], p.fall(i)
		def.Position = def.Position.AddScaled(def.Velocity, -lead).AddScaled(fall, lead*(lead-p.dt/4)/2)
		def.Velocity, def.Angle = def.Velocity.AddScaled(fall, -lead), def.Angle-def.Spin*lead
	}
	return p
}

func (p *passage) fall(i int) vec {
	if p.defs[i].Kind != physics.Dynamic {
		return vec{}
	}
	return p.config.Gravity.Scale(p.defs[i].GravityScale.Or(1))
}

// pairWorld is a passage under way.
type pairWorld struct {
	fixture
	bodies [2]physics.Body
	hulls  [2][]geom.Convex
}

// build makes the world. Ghosts pass through each other.
func (p *passage) build(t *testing.T, ghosts bool) *pairWorld {
	w := &pairWorld{fixture: newWorld(t, p.config)}
	for i, def := range p.defs {
		var shapes []physics.ShapeDef
		for _, s := range p.shapes[i] {
			if s = s.WithHitEvents(); ghosts {
				s = s.WithFilter(physics.Filter{Group: -1})
			}
			shapes = append(shapes, s)
		}
		def.NeverSleep = !def.Asleep
		w.bodies[i] = w.add(def, shapes...)
		for s := range w.Shapes(w.bodies[i]) {
			hull, _ := w.Geometry(s)
			w.hulls[i] = append(w.hulls[i], hull)
		}
	}
	return w
}

// furthest returns the point of a body that is furthest in a direction.
func (w *pairWorld) furthest(i int, direction vec) (best vec) {
	most := math.Inf(-1)
	for _, hull := range w.hulls[i] {
		for _, corner := range hull.Points {
			if p := w.state(w.bodies[i]).Pose().Apply(corner).AddScaled(direction, hull.Radius); p.Dot(direction) > most {
				best, most = p, p.Dot(direction)
			}
		}
	}
	return best
}

// gap returns the least distance between the bodies at two poses, and its direction.
func (w *pairWorld) gap(a, b geom.Pose) (least float64, normal vec) {
	least = math.Inf(1)
	for i := range w.hulls[0] {
		for j := range w.hulls[1] {
			if gap := narrowphase.Distance(&w.hulls[0][i], &w.hulls[1][j], a.Relative(b)); gap.Distance < least {
				least, normal = gap.Distance, a.Rotation.Apply(gap.Normal)
			}
		}
	}
	return least, normal
}

// moment is a sample of the free paths.
type moment struct {
	gap    float64
	normal vec
}

// trace steps ghosts through a passage, and samples their paths so finely that the gap cannot change by
// more than half of itself, or 0.2% of the scale, in between. It ends early if the gap falls below floor.
func (p *passage) trace(t *testing.T, floor float64) (moments []moment) {
	w := p.build(t, true)
	for range p.steps {
		var sweeps [2]narrowphase.Sweep
		for i, b := range w.bodies {
			mass, _ := w.Mass(b)
			pose := w.state(b).Pose()
			sweeps[i] = narrowphase.Sweep{
				LocalCenter: mass.Center, From: pose.Apply(mass.Center), Rotation: pose.Rotation,
				Turn: p.defs[i].Spin * p.dt, Bend: p.fall(i).Scale(p.dt * p.dt),
			}
		}
		w.must(w.Step(p.dt))
		pace := sweeps[1].Bend.Sub(sweeps[0].Bend).Len()
		for i, b := range w.bodies {
			sweeps[i].To = w.state(b).Pose().Apply(sweeps[i].LocalCenter)
			pace += math.Abs(sweeps[i].Turn) * w.furthest(i, v(1, 0)).Sub(w.furthest(i, v(-1, 0))).Add(w.furthest(i, v(0, 1)).Sub(w.furthest(i, v(0, -1)))).Len()
		}
		pace += sweeps[1].To.Sub(sweeps[1].From).Sub(sweeps[0].To.Sub(sweeps[0].From)).Len()
		for at := 0.0; at < 1; {
			gap, normal := w.gap(sweeps[0].At(at), sweeps[1].At(at))
			if moments = append(moments, moment{gap, normal}); gap < floor {
				return moments
			}
			at += max(math.Abs(gap)/2, 0.002*p.scale) / pace
		}
	}
	return moments
}

func TestLawANearMissChangesNothing(t *testing.T) {
	eachSeed(t, 300, func(t *testing.T, seed uint64) {
		for d := drawFor(seed); ; {
			p := d.passage(t, d.spread(0.012, 0.3), true)
			if moments := p.trace(t, 0.01*p.scale); moments[len(moments)-1].gap < 0.01*p.scale {
				continue
			}
			w := p.build(t, false)
			starts, lag := [2]vec{w.centerOf(w.bodies[0]), w.centerOf(w.bodies[1])}, 0.0
			for range p.steps {
				w.must(w.Step(p.dt))
				lag += p.dt * p.dt / float64(w.Stats().Substeps) // each substep adds its gravity before it moves
			}
			for i, b := range w.bodies {
				launch, fall, time := p.defs[i].Velocity, p.fall(i), w.Time()
				speed := p.defs[1].Velocity.Len() + p.defs[0].Velocity.Len()
				w.nearVec("a velocity", w.state(b).Velocity, launch.AddScaled(fall, time), 1e-12*speed)
				w.nearVec("a place", w.centerOf(b), starts[i].AddScaled(launch, time).AddScaled(fall, (time*time+lag)/2), 1e-9*speed)
			}
			if t.Failed() {
				t.Log(p)
			}
			return
		}
	})
}

func TestLawBodiesWhosePathsMeetHit(t *testing.T) {
	eachSeed(t, 300, func(t *testing.T, seed uint64) {
		for d := drawFor(seed); ; {
			p := d.passage(t, -0.05, true)
			restitution := d.between(0, 1) * float64(d.IntN(2))
			for i, s := range p.shapes[1] {
				p.shapes[1][i] = s.WithRestitution(restitution)
			}
			if moments := p.trace(t, -0.03*p.scale); moments[len(moments)-1].gap > -0.03*p.scale || moments[0].gap < 0.1*p.scale {
				continue
			}
			w, hits := p.build(t, false), 0
			momentum, mass := w.momentum(), w.totalMass()
			for range p.steps {
				w.must(w.Step(p.dt))
				hits += len(w.Events().Hits)
			}
			if hits == 0 {
				t.Error("there was no hit")
			}
			if p.defs[0].Kind == physics.Dynamic && !p.defs[0].Asleep {
				want := momentum.AddScaled(p.config.Gravity, mass*w.Time())
				w.nearVec("the momentum", w.momentum(), want, 1e-6*mass*(p.defs[0].Velocity.Len()+p.defs[1].Velocity.Len()))
			}
			if t.Failed() {
				t.Log(restitution, p)
			}
			return
		}
	})
}

// Without friction or turning, theory gives the outcome from the normal at which the free paths first touch.
// It has no size, step, handedness or common velocity in it.
func TestLawAnImpactHasTheOutcomeOfTheory(t *testing.T) {
	eachSeed(t, 300, func(t *testing.T, seed uint64) {
		for d := drawFor(seed); ; {
			p, restitution := d.passage(t, -0.05, false), d.between(0.2, 1)*float64(min(d.IntN(4), 1))
			if p.fall(0) != p.fall(1) {
				continue
			}
			p.shapes[1][0] = p.shapes[1][0].WithRestitution(restitution).WithFriction(0)
			moments := p.trace(t, -0.03*p.scale)
			approach := p.defs[1].Velocity.Sub(p.defs[0].Velocity)
			normal, clean := firstTouch(moments, p.scale)
			if !clean || normal.Dot(approach.Unit()) > -0.2 {
				continue
			}
			w := p.build(t, false)
			for range p.steps {
				w.must(w.Step(p.dt))
			}
			got := w.state(w.bodies[1]).Velocity.Sub(w.state(w.bodies[0]).Velocity)
			if w.nearVec("the relative velocity", got, approach.AddScaled(normal, -(1+restitution)*approach.Dot(normal)), 0.1*approach.Len()); t.Failed() {
				t.Log(restitution, normal, p)
			}
			return
		}
	})
}

// firstTouch returns the normal at which a trace first touches, unless the tolerances would leave that in doubt.
func firstTouch(moments []moment, scale float64) (normal vec, clean bool) {
	for _, m := range moments {
		if m.gap > 0 {
			normal = m.normal
		}
	}
	for _, m := range moments {
		if math.Abs(m.gap) < 0.02*scale && m.normal.Dot(normal) < math.Cos(0.05) { // which a bounce doubles
			return normal, false
		}
	}
	return normal, moments[0].gap > 0.1*scale && moments[len(moments)-1].gap < 0
}
