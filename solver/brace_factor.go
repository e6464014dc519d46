package solver

import "github.com/jostle/jostle/internal/record"

const (
	// leastGive softens each row by this share of its response, so that rows which repeat each other
	// still have one answer.
	leastGive = 1e-9
	// ropeRounds bounds the attempts to find out which ropes are taut.
	ropeRounds = 3
	// ropeSlack is the share of its length by which a rope can be short and count as taut.
	ropeSlack = 1e-3
)

// settle gives every row the speed that undoes its error at the given rate.
func (b *brace) settle(env *record.Env, rate float64) {
	for i := range b.rows {
		if r := &b.rows[i]; r.rope {
			b.setSlack(r, r.impulse == 0 && r.offBy+float64(r.speed()*env.H) < -ropeSlack*r.strut.length)
		}
	}
	for round := 1; ; round++ {
		if !b.factored {
			b.factor(env.Joint.Leak / (env.Joint.MassScale * b.mass))
		}
		for i := range b.rows {
			r := &b.rows[i]
			r.change = -r.speed() - float64(rate*r.offBy)
			if r.rope && r.offBy < -ropeSlack*r.strut.length {
				r.change = -r.speed() - float64(r.offBy*env.InvH)
			}
			if rate > 0 {
				r.change -= float64(r.give * r.impulse)
			}
		}
		b.substitute()
		if !b.releaseRopes() {
			break
		}
		if round == ropeRounds {
			return // The kernels will hold it for a substep.
		}
	}
	share := b.bearable(env.H)
	for i := range b.rows {
		r := &b.rows[i]
		total := float64((r.impulse + r.change) * share)
		r.push(total - r.impulse)
		r.impulse = total
	}
}

func (b *brace) setSlack(r *braceRow, slack bool) {
	b.factored = b.factored && r.slack == slack
	r.slack = slack
}

// releaseRopes leaves out the ropes that would push, and reports whether there were any.
func (b *brace) releaseRopes() bool {
	for i := range b.rows {
		if r := &b.rows[i]; r.rope && r.impulse+r.change > 0 {
			r.push(-r.impulse)
			r.impulse = 0
			b.setSlack(r, true)
		}
	}
	return !b.factored
}

// response returns the speed along one row that a unit impulse along another gives.
func (r *braceRow) response(other *braceRow) (speed float64) {
	for side, m := range r.strut.bodies {
		for otherSide, n := range other.strut.bodies {
			if m == n {
				term := float64(r.direction.Dot(other.direction)*m.InvMass) + float64(r.levers[side]*other.levers[otherSide]*m.InvInertia)
				if side != otherSide {
					term = -term
				}
				speed += term
			}
		}
	}
	return speed
}

// factor writes the rows' responses as L D L', in skyline form. A row that is slack, or that can move
// nothing, gets an infinite pivot and so drops out.
//
// Linear rows give as much as a joint would that held a body of the whole brace's mass. That is
// next to nothing under its own weight, and keeps the tension in a chain that is too short within reason.
func (b *brace) factor(give float64) {
	b.factored = true
	for i := range b.rows {
		r := &b.rows[i]
		before, lower := b.rows[r.first:i], r.lower
		for j := range before {
			sum, above := r.response(&before[j]), before[j].lower
			shared := min(j, len(above))
			above = above[len(above)-shared:]
			for k, x := range lower[j-shared : j] {
				sum -= float64(x * above[k])
			}
			lower[j] = sum
		}
		own := r.response(r)
		r.give = float64(leastGive*own) + float64(give*r.direction.LenSq())
		pivot := own + r.give
		for j, x := range lower {
			lower[j] = x * before[j].invPivot
			pivot -= float64(x * lower[j])
		}
		if r.invPivot = 0; own > 0 && !r.slack {
			r.invPivot = 1 / max(pivot, r.give)
		}
	}
}

// substitute turns each row's change from a speed into the impulse that gives it.
func (b *brace) substitute() {
	for i := range b.rows {
		r := &b.rows[i]
		sum, before := r.change, b.rows[r.first:i]
		for j, x := range r.lower {
			sum -= float64(x * before[j].change)
		}
		r.change = sum
	}
	for i := range b.rows {
		b.rows[i].change = float64(b.rows[i].change * b.rows[i].invPivot)
	}
	for i := len(b.rows) - 1; i > 0; i-- {
		r := &b.rows[i]
		before := b.rows[r.first:i]
		for j, x := range r.lower {
			before[j].change -= float64(x * r.change)
		}
	}
}
