package solver

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/articulation"
	"github.com/jostle/jostle/internal/record"
)

// cluster solves impacts that happen at once, by Newton's law: each point that approaches at a speed u
// leaves at e u or faster, and is pushed only if it leaves at just that. Friction follows, within what those
// impulses allow. Neither can add energy.
type cluster struct {
	env     *record.Env
	between bool // two substeps
	strikes []strike
	rows    []impactRow
}

type strike struct {
	*record.Impact
	a, b struck
	load float64
}

// struck is a body in an impact.
type struck struct {
	drive   *record.Drive  // nil if it is static, or between substeps
	motion  *record.Motion // nil unless it is dynamic
	machine *articulation.Machine
	end     record.End
}

// impactRow is one direction in which an impact pushes.
type impactRow struct {
	strike      *strike
	direction   geom.Vec
	arm         int
	armA, armB  float64
	mass        float64
	start, goal float64 // speeds
	least, most float64
	impulse     float64

	step, search float64 // the last sweep's change of impulse, and the direction of the conjugate gradient
}

func (c *cluster) struck(end record.End, m *articulation.Machine) struck {
	b := struck{machine: m, end: end}
	if end >= 0 {
		b.motion = &c.env.Motions[end]
	}
	if end >= 0 && !c.between {
		b.drive = &c.env.Drives[end]
	}
	return b
}

// speed returns that of a point of the body half way through the substep's kick.
func (b *struck) speed(env *record.Env, direction geom.Vec, arm float64) float64 {
	if d := b.drive; d != nil {
		return geom.V(d.FreeX, d.FreeY).AddScaled(geom.V(d.KickX, d.KickY), -0.5).Dot(direction) + float64(d.FreeSpin*arm)
	}
	if m := b.motion; m != nil {
		return geom.V(m.VX, m.VY).Dot(direction) + float64(m.Spin*arm)
	}
	if b.end == record.Fixed {
		return 0
	}
	row := b.end.DrivenRow()
	return geom.V(env.VX[row], env.VY[row]).Dot(direction) + float64(env.Spin[row]*arm)
}

func (b *struck) response(direction geom.Vec, arm float64) float64 {
	switch {
	case b.machine != nil:
		return b.machine.Response(record.Row(b.end), direction, arm)
	case b.motion != nil:
		return b.motion.InvMass + float64(arm*arm*b.motion.InvInertia)
	}
	return 0
}

func (b *struck) push(env *record.Env, impulse geom.Vec, moment float64) {
	if b.machine != nil {
		b.machine.Strike(record.Row(b.end), impulse, moment)
	} else if b.motion != nil {
		env.Jolt(record.Slot(b.end), impulse.Scale(b.motion.InvMass), float64(moment*b.motion.InvInertia))
	}
}

func (c *cluster) speed(r *impactRow) float64 {
	return r.strike.b.speed(c.env, r.direction, r.armB) - r.strike.a.speed(c.env, r.direction, r.armA)
}

// change adds to a row's impulse as much as its bounds allow, and returns how much that is.
func (c *cluster) change(r *impactRow, by float64) float64 {
	total := min(max(r.impulse+by, r.least), r.most)
	if by, r.impulse = total-r.impulse, total; by != 0 {
		r.strike.a.push(c.env, r.direction.Scale(-by), -r.armA*by)
		r.strike.b.push(c.env, r.direction.Scale(by), r.armB*by)
	}
	return by
}

// addRow adds a row for one of a strike's arms, unless joints leave its point no way to move.
func (c *cluster) addRow(s *strike, direction geom.Vec, arm int, least, most float64) {
	r := impactRow{strike: s, direction: direction, arm: arm, armA: s.ArmsA[arm], armB: s.ArmsB[arm], least: least, most: most}
	response := s.a.response(direction, r.armA) + s.b.response(direction, r.armB)
	if s.a.machine != nil && s.a.machine == s.b.machine {
		response *= 2 // which bounds the part that the two points do to each other
	}
	if r.start = c.speed(&r); response > 0 {
		r.mass = 1 / response
		c.rows = append(c.rows, r)
	}
}

func (c *cluster) resolve() {
	c.rows = c.rows[:0]
	for i := range c.strikes {
		s := &c.strikes[i]
		for point, closing := range s.Closing {
			if closing != record.NotClosing {
				c.addRow(s, s.Normal, point, 0, record.Unbounded)
			}
		}
	}
	for i := range c.rows {
		r := &c.rows[i]
		r.goal = float64(-r.strike.Restitution*r.start) - r.strike.Leeway[r.arm]
	}
	c.solve()
	for i := range c.rows {
		r := &c.rows[i]
		r.strike.load += r.impulse
		addTo(r.strike.TotalNormal, r.impulse)
	}

	c.rows = c.rows[:0]
	for i := range c.strikes {
		if s := &c.strikes[i]; s.Friction*s.load > 0 {
			c.addRow(s, s.Normal.Perp(), 2, -s.Friction*s.load, s.Friction*s.load)
		}
	}
	for i := range c.rows {
		c.rows[i].goal = c.rows[i].strike.Conveyor
	}
	c.solve()
	for i := range c.rows {
		r := &c.rows[i]
		addTo(r.strike.TotalTangent, r.impulse)
	}
}

// resolveLone is resolve for the commonest cluster, one point between two loose bodies, which needs no iteration.
func resolveLone(env *record.Env, impact *record.Impact) {
	a, b, driveA, driveB := &env.Motions[impact.A], &env.Motions[impact.B], &env.Drives[impact.A], &env.Drives[impact.B]
	row := func(direction geom.Vec, arm int, restitution, goal, least, most float64) (impulse float64) {
		armA, armB := impact.ArmsA[arm], impact.ArmsB[arm]
		velocity := geom.V(driveB.FreeX-driveA.FreeX, driveB.FreeY-driveA.FreeY).AddScaled(geom.V(driveB.KickX-driveA.KickX, driveB.KickY-driveA.KickY), -0.5)
		speed := velocity.Dot(direction) + float64(driveB.FreeSpin*armB) - float64(driveA.FreeSpin*armA)
		response := a.InvMass + b.InvMass + float64(armA*armA*a.InvInertia) + float64(armB*armB*b.InvInertia)
		impulse = min(max((goal-float64((1+restitution)*speed))/response, least), most)
		env.Jolt(record.Slot(impact.A), direction.Scale(-impulse*a.InvMass), float64(-impulse*armA*a.InvInertia))
		env.Jolt(record.Slot(impact.B), direction.Scale(impulse*b.InvMass), float64(impulse*armB*b.InvInertia))
		return impulse
	}
	load := row(impact.Normal, 0, impact.Restitution, -impact.Leeway[0], 0, record.Unbounded)
	addTo(impact.TotalNormal, load)
	if most := float64(impact.Friction * load); most > 0 {
		addTo(impact.TotalTangent, row(impact.Normal.Perp(), 2, 0, impact.Conveyor, -most, most))
	}
}

func addTo(totals []float64, impulse float64) {
	for i := range totals {
		totals[i] += impulse
	}
}

// solve runs Gauss-Seidel sweeps, sped up as by Silcowitz-Hansen, Niebe and Erleben, "A nonsmooth nonlinear
// conjugate gradient method for interactive contact force problems", 2010. A large cluster gets few.
func (c *cluster) solve() {
	const work, leastSweeps, tolerance = 512, 4, 1e-16
	if len(c.rows) == 0 {
		return
	}
	if r := &c.rows[0]; len(c.rows) == 1 && (r.strike.a.machine == nil || r.strike.a.machine != r.strike.b.machine) {
		c.change(r, float64((r.goal-r.start)*r.mass))
		return
	}
	var first, last float64
	for sweep := range max(work/len(c.rows), leastSweeps) {
		progress := 0.0
		for i := range c.rows {
			r := &c.rows[i]
			r.step = c.change(r, float64((r.goal-c.speed(r))*r.mass))
			progress += r.step * r.step / r.mass
		}
		if sweep == 0 {
			first = progress
		}
		if !(progress > tolerance*first) {
			break
		}
		share := 0.0
		if progress < last {
			share = progress / last
		}
		for i := range c.rows {
			r := &c.rows[i]
			r.search = c.change(r, float64(share*r.search)) + r.step
		}
		last = progress
	}
	c.rescale()
}

// rescale scales all the impulses so that the law holds for their sum, Σ impulse (speed - goal) = 0. Then
// however far the sweeps got, energy is not gained, and with a restitution of 1 it is kept exactly.
func (c *cluster) rescale() {
	var wanted, got float64
	for i := range c.rows {
		r := &c.rows[i]
		wanted += float64(r.impulse * (r.goal - r.start))
		got += float64(r.impulse * (c.speed(r) - r.start))
	}
	if excess := math.Max(wanted, 0)/got - 1; got > 0 && (excess < 0 || c.rows[0].least == 0) {
		for i := range c.rows {
			c.change(&c.rows[i], float64(excess*c.rows[i].impulse))
		}
	}
}
