package solver

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

// Tension makes a link swing back into line like a spring, which a substep can follow only up to a
// point. These bound that spring, as the square of the radians of its cycle that pass in a substep.
const (
	// steadySwing is the most for each strut at the last step's tension. A link that would be faster
	// is given more inertia for the step (after Andrews, Teichmann and Kry, "Geometric stiffness for
	// real-time constrained multibody dynamics", 2017).
	steadySwing = 0.25
	// mostSwing is the most in a sudden jerk, past which a brace gives way.
	mostSwing = 1.0
)

// strut is a joint in a brace. Its arrays are for A, then B.
type strut struct {
	record.Strut
	bodies     [2]*record.Motion
	ghost      record.Motion // stands for an end that is not dynamic
	invInertia [2]float64    // the true ones, while the columns hold steadied ones
	arms       [2]geom.Vec
	length     float64  // of the gap
	angle      float64  // as the step began
	force      geom.Vec // summed impulses
	torque     float64
}

// braceRow is one rigid coordinate of a strut.
type braceRow struct {
	strut     *strut
	direction geom.Vec   // zero for an angle
	levers    [2]float64 // a positive impulse pushes B along, and A back
	offBy     float64
	impulse   float64 // accumulated in this substep
	change    float64
	rope      bool // it can only pull
	slack     bool // and is left out for now

	first    int32     // the first row that shares a body with this one
	lower    []float64 // its part of L, from column first up to the diagonal
	give     float64   // speed allowed for each unit of impulse
	invPivot float64
}

// steadyBraces lowers the inverse inertias that Load will find, and releaseBraces puts them back.
func (s *solver) steadyBraces() {
	env := s.env
	s.eachBracedEnd(func(st *strut, side int, row record.End) { st.invInertia[side] = env.InvInertia[row] })
	s.eachBracedEnd(func(st *strut, side int, row record.End) {
		memory, frame := &env.JointMemories[st.Index], &env.JointFrames[st.Index]
		arm := [2]geom.Vec{geom.V(frame.ArmAX, frame.ArmAY), geom.V(frame.ArmBX, frame.ArmBY)}[side]
		swing := env.H * env.H * math.Sqrt(geom.V(memory.ForceX, memory.ForceY).LenSq()*arm.LenSq())
		if swing*env.InvInertia[row] > steadySwing {
			env.Spin[row] *= steadySwing / (swing * env.InvInertia[row]) // or the added inertia would bring energy
			env.InvInertia[row] = steadySwing / swing
		}
	})
}

func (s *solver) releaseBraces() {
	s.eachBracedEnd(func(st *strut, side int, row record.End) { s.env.InvInertia[row] = st.invInertia[side] })
}

func (s *solver) eachBracedEnd(visit func(st *strut, side int, row record.End)) {
	for i := range s.braces.struts {
		st := &s.braces.struts[i]
		for side, end := range [2]record.End{st.A, st.B} {
			if end >= 0 {
				visit(st, side, end)
			}
		}
	}
}

// eachStrut yields the struts with their rows.
func (b *brace) eachStrut(yield func(*strut, []braceRow) bool) {
	rest := b.rows
	for i := range b.struts {
		count := rowCount(b.struts[i].Holds)
		if !yield(&b.struts[i], rest[:count]) {
			return
		}
		rest = rest[count:]
	}
}

// prepare takes up the last step's impulses.
func (b *brace) prepare(env *record.Env) {
	for st, rows := range b.eachStrut {
		st.ghost, st.force, st.torque = record.Motion{}, geom.Vec{}, 0
		for side, end := range [2]record.End{st.A, st.B} {
			if st.bodies[side] = &st.ghost; end >= 0 {
				st.bodies[side] = &env.Motions[end]
			} else if end != record.Fixed {
				row := end.DrivenRow()
				st.ghost = record.Motion{VX: env.VX[row], VY: env.VY[row], Spin: env.Spin[row]}
			}
		}
		st.angle = env.JointMemories[st.Index].Angle
		st.aim(env, rows)
		for i := range rows {
			r := &rows[i]
			r.strut, r.impulse = st, float64(env.JointImpulses[st.Index].Braced[i]*env.WarmScale)
			r.push(r.impulse)
		}
	}
	b.factored = false
}

// aim works out a strut's rows from how far its bodies have moved in the step.
func (st *strut) aim(env *record.Env, rows []braceRow) {
	frame, a, b := &env.JointFrames[st.Index], st.bodies[0], st.bodies[1]
	startA, startB, turnA := geom.V(frame.ArmAX, frame.ArmAY), geom.V(frame.ArmBX, frame.ArmBY), geom.Rotation(a.Turn)
	armA, armB := turnA.Apply(startA), geom.Rotation(b.Turn).Apply(startB)
	gap := geom.V(frame.GapX, frame.GapY).Add(geom.V(b.DX-a.DX, b.DY-a.DY)).Add(armB.Sub(startB)).Sub(armA.Sub(startA))
	st.arms = [2]geom.Vec{armA, armB}
	line := func(r *braceRow, direction geom.Vec, offBy float64) {
		r.direction, r.levers, r.offBy = direction, [2]float64{armA.Cross(direction), armB.Cross(direction)}, offBy
	}
	switch {
	case st.Holds&record.HoldsPoint != 0:
		line(&rows[0], geom.V(1, 0), gap.X)
		line(&rows[1], geom.V(0, 1), gap.Y)
	case st.Holds&record.HoldsLine != 0:
		armA = armA.Add(gap)
		across := turnA.Apply(geom.V(frame.AxisX, frame.AxisY)).Perp()
		line(&rows[0], across, across.Dot(gap))
	case st.Holds&(record.HoldsLength|record.HoldsRope) != 0:
		wanted := env.JointRows[st.Index].Linear.Target
		if rows[0].rope = st.Holds == record.HoldsRope; rows[0].rope {
			wanted = env.JointRows[st.Index].Linear.Upper
		}
		st.length = gap.Len()
		line(&rows[0], gap.Unit(), st.length-wanted)
	}
	if st.Holds&record.HoldsAngle != 0 {
		r := &rows[len(rows)-1]
		r.levers, r.offBy = [2]float64{1, 1}, st.angle+(b.Turn-a.Turn)-env.JointRows[st.Index].Angular.Target
	}
}

func (r *braceRow) speed() float64 {
	a, b := r.strut.bodies[0], r.strut.bodies[1]
	return r.direction.Dot(geom.V(b.VX-a.VX, b.VY-a.VY)) + float64(b.Spin*r.levers[1]) - float64(a.Spin*r.levers[0])
}

func (r *braceRow) push(impulse float64) {
	for side, m := range r.strut.bodies {
		impulse = -impulse
		linear := r.direction.Scale(impulse * m.InvMass)
		m.VX, m.VY, m.Spin = m.VX+linear.X, m.VY+linear.Y, m.Spin+float64(impulse*r.levers[side]*m.InvInertia)
	}
}

// wrench returns the sum of rows' impulses, and its moment about each body.
func wrench(rows []braceRow) (linear geom.Vec, moments [2]float64) {
	for i := range rows {
		r := &rows[i]
		linear = linear.AddScaled(r.direction, r.impulse)
		moments[0] += float64(r.levers[0] * r.impulse)
		moments[1] += float64(r.levers[1] * r.impulse)
	}
	return linear, moments
}

// relax aims the rows after a move, turns the warm start with them as the kernels do, and takes back
// the speed that undid errors.
func (b *brace) relax(env *record.Env) {
	for st, rows := range b.eachStrut {
		g := &st.ghost
		g.DX, g.DY, g.Turn = g.DX+float64(g.VX*env.H), g.DY+float64(g.VY*env.H), g.Turn+float64(g.Spin*env.H)
		before, momentsBefore := wrench(rows)
		st.aim(env, rows)
		after, momentsAfter := wrench(rows)
		for side, end := range [2]record.End{st.A, st.B} {
			if end >= 0 {
				d, m, sign := &env.Drives[end], st.bodies[side], float64(1-2*side)
				change := after.Sub(before).Scale(sign * m.InvMass)
				d.FreeX, d.FreeY = d.FreeX+change.X, d.FreeY+change.Y
				d.FreeSpin += float64(sign * (momentsAfter[side] - momentsBefore[side]) * m.InvInertia)
			}
		}
	}
	b.factored = false
	b.settle(env, 0)
	for st, rows := range b.eachStrut {
		linear, _ := wrench(rows)
		if st.force = st.force.Add(linear); st.Holds&record.HoldsAngle != 0 {
			st.torque += rows[len(rows)-1].impulse
		}
	}
}

func (b *brace) solve(env *record.Env) { b.settle(env, env.Joint.Rate/env.Joint.MassScale) }

// store follows the kernels' own, and adds to the reactions that they found.
func (b *brace) store(env *record.Env) {
	for st, rows := range b.eachStrut {
		for i := range rows {
			env.JointImpulses[st.Index].Braced[i] = rows[i].impulse
		}
		m := &env.JointMemories[st.Index]
		m.ForceX, m.ForceY, m.Torque = m.ForceX+st.force.X/env.Dt, m.ForceY+st.force.Y/env.Dt, m.Torque+st.torque/env.Dt
	}
}

// bearable returns the share of the impulses, with their changes, that no link would swing too fast under.
func (b *brace) bearable(h float64) float64 {
	worst := 0.0 // squared, and without h
	for st, rows := range b.eachStrut {
		var pull geom.Vec
		for i := range rows {
			pull = pull.AddScaled(rows[i].direction, rows[i].impulse+rows[i].change)
		}
		tension := pull.LenSq()
		for side, m := range st.bodies {
			worst = max(worst, tension*st.arms[side].LenSq()*m.InvInertia*m.InvInertia)
		}
		if st.length > 0 {
			sideways := (st.bodies[0].InvMass + st.bodies[1].InvMass) / st.length
			worst = max(worst, tension*sideways*sideways)
		}
	}
	return min(1, mostSwing/(h*math.Sqrt(worst)))
}
