package physics

import (
	"cmp"
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
)

// pushers lists the awake kinematic bodies that are not characters. The index of shapes cannot say which are about to
// arrive, since their velocities may change at any time. It is a cache, made by the first move after a step.
type pushers struct {
	log    store.Log
	bodies []pusher
	shapes []pusherShape // scratch
}

type pusher struct {
	body  record.BodyIndex
	reach float64 // from its origin
}

// pusherShape is an obstacle with its motion in the step, relative to the character's carrier.
type pusherShape struct {
	obstacle
	start          geom.Pose
	center, travel Vec
	turn           float64
}

// listPushers returns the pushers, and perhaps bodies that have since ceased to be.
func (w *World) listPushers() []pusher {
	st, p := w.store, &w.characters.pushers
	stale := !p.log.Running()
	for _, s := range p.log.Shapes() {
		stale = stale || w.mayPush(st.Shapes[s].Body)
	}
	if p.log.Restart(); !stale {
		return p.bodies
	}
	p.bodies = p.bodies[:0]
	for _, index := range st.Env.Body[:st.Rows.Awake()] {
		if !w.mayPush(index) || st.Bodies[index].FirstShape == store.NoShape {
			continue
		}
		reach := 0.0
		for s := range st.ShapesOf(&st.Bodies[index]) {
			convex := st.Convex(&st.Shapes[s])
			reach = max(reach, measure.Reach(&convex, Vec{}))
		}
		p.bodies = append(p.bodies, pusher{index, reach})
	}
	return p.bodies
}

func (w *World) mayPush(index record.BodyIndex) bool {
	return w.store.Bodies[index].Kind == store.Kinematic && w.characters.find(index) == nil
}

// pushersTravel bounds how far a point of any pusher that can reach the character moves in the step.
func (m *mover) pushersTravel() (most float64) {
	st, own := m.world.store, measure.Reach(&m.Shape.convex, Vec{})+m.skin
	for _, p := range m.world.listPushers() {
		if _, alive := st.BodyHandles.At(uint32(p.body)); !alive {
			continue
		}
		row := st.Row(p.body)
		velocity, spin := st.Velocity(row), st.Env.Spin[row]
		if velocity == (Vec{}) && spin == 0 {
			continue
		}
		reach := p.reach + st.Bodies[p.body].Center.Len()
		travel := velocity.Scale(m.dt).Sub(m.carry).Len()
		if far := own + reach + travel; st.NearestImage(st.Center(row).Sub(m.Position)).LenSq() > far*far {
			continue
		}
		if body := m.world.bodyHandle(p.body); body != m.carrier.Body && body != m.Body && m.world.mayPush(p.body) {
			most = max(most, travel+float64(math.Abs(spin)*m.dt*reach), m.negligible())
		}
	}
	return most
}

// touchesPusher reports whether a pusher is at the character's skin, where the last move may have left it.
func (m *mover) touchesPusher() (touches bool) {
	m.eachAlong(m.bounds.Shift(m.Position).Grow(m.skin), Vec{}, func(o *obstacle) float64 {
		touches = touches || o.role == pusherRole && m.gapTo(o, m.Position).Distance < 2*m.skin
		return 1
	})
	return touches
}

// shove keeps a character clear of what kinematic bodies are about to do in the step. It follows them in parts too
// short for one to get past its middle.
func (m *mover) shove() {
	most := m.pushersTravel()
	if most == 0 {
		return
	}
	shapes := m.pusherShapes(m.bounds.Shift(m.Position).Grow(2 * most))
	gap := 0.0
	for time := 0.0; time < 1 && len(shapes) > 0; {
		time = min(time+max(max(gap, tuning.ShoveSizes*m.size)/most, 1.0/tuning.MaxShoves), 1)
		for i := range shapes {
			shapes[i].moveTo(time)
		}
		if gap = m.leavePushers(shapes); gap < -m.skin {
			m.Squeezed = true
			return
		}
	}
}

// pusherShapes lists the shapes of pushers in a box.
func (m *mover) pusherShapes(box geom.AABB) []pusherShape {
	st, p := m.world.store, &m.world.characters.pushers
	p.shapes = p.shapes[:0]
	m.eachAlong(box, Vec{}, func(o *obstacle) float64 {
		if row := st.Row(o.body.index()); o.role == pusherRole && o.body != m.carrier.Body {
			p.shapes = append(p.shapes, pusherShape{
				obstacle: *o, start: o.Pose, center: o.Pose.Apply(st.BodyAt(row).Center),
				travel: st.Velocity(row).Scale(m.dt).Sub(m.carry), turn: float64(st.Env.Spin[row] * m.dt),
			})
		}
		return 1
	})
	return p.shapes
}

// moveTo puts the shape where it will be at a fraction of the step.
func (s *pusherShape) moveTo(time float64) {
	turn := geom.Rotation(float64(s.turn * time))
	s.Pose.Position = s.center.AddScaled(s.travel, time).Add(turn.Apply(s.start.Position.Sub(s.center)))
	s.Pose.Rotation = turn.Mul(s.start.Rotation)
}

// leavePushers pushes a character out of some shapes, the deepest first, and returns the least gap that is left.
func (m *mover) leavePushers(shapes []pusherShape) float64 {
	for i := 0; ; i++ {
		deepest, gap := &shapes[0], m.measureGap(&shapes[0].obstacle, m.Position)
		for j := 1; j < len(shapes); j++ {
			g := m.measureGap(&shapes[j].obstacle, m.Position)
			if cmp.Or(cmp.Compare(g.Distance, gap.Distance), cmp.Compare(shapes[j].Shape, deepest.Shape)) < 0 {
				deepest, gap = &shapes[j], g
			}
		}
		if gap.Distance >= m.skin-m.negligible() || i == tuning.MaxSlides {
			return gap.Distance
		}
		o := characterHit{Surface: Surface{Point: gap.OnA, Normal: gap.Normal}}
		m.completeHit(&o, &deepest.obstacle, m.Position)
		m.recordSurface(&o)
		m.rank = 1
		// The carrier stays solid. Other pushers are among the shapes.
		m.slide(gap.Normal.Scale(m.skin-gap.Distance), castRule{passes: m.yielding() | fellowRole | pusherRole, keepsCarrier: true})
	}
}
