package physics

import (
	"iter"
	"math"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/joint"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/narrowphase"
)

// convoy is a set of bodies that go through the rest of a step together: at first a body and all that is
// jointed to it, and then also what they meet. Two convoys that meet go on with their common centre of mass,
// so the result is the same in every moving frame. The new paths are swept again, and may meet more.
type convoy struct {
	first, last courseIndex
	mass        float64
	recoil      Vec  // the momentum that it owes for the weight of those that it carries
	anchored    bool // by a joint to something that is not dynamic
	hold        hold
	carrier     record.Row // if that is its hold
	pickups     int        // by carriers
}

type convoyIndex int32

// hold is what has taken over a convoy's motion. Where two convoys meet, the greater wins.
type hold uint8

const (
	unheld hold = iota
	heldByCarrier
	heldByFixed
)

// maxPickups ends the contest for a convoy that is caught between a carrier and something as unyielding.
const maxPickups = 2

// convoys is the state of settling one step's impacts.
type convoys struct {
	queue   impactQueue
	found   sweepResults
	settled int32 // impacts so far

	list     []convoy
	courses  []course
	courseOf []courseIndex // by row, and all 0 between steps
	lanes    laneTrees     // of the diverted shapes, in the index's frame
	changed  []courseIndex // by the impact in hand
}

// divertedAt returns the number of the last impact that changed a body's course, or 0.
func (v *convoys) divertedAt(row record.Row) int32 { return v.courses[v.courseOf[row]].diverted }

func (v *convoys) together(a, b record.Row) bool {
	first, second := v.courseOf[a], v.courseOf[b]
	return first != 0 && second != 0 && v.courses[first].convoy == v.courses[second].convoy
}

func (v *convoys) members(of convoyIndex) iter.Seq2[courseIndex, *course] {
	return func(yield func(courseIndex, *course) bool) {
		for i := v.list[of].first; i != 0 && yield(i, &v.courses[i]); {
			i = v.courses[i].next
		}
	}
}

func (v *convoys) begin(rows int) {
	v.settled, v.list, v.courses = 0, v.list[:0], append(v.courses[:0], course{})
	v.courseOf = buffer.Extended(v.courseOf, rows)
	if v.changed == nil {
		const room = 256 // so that a world in which impacts are few allocates only for the first
		v.list, v.courses, v.changed = buffer.WithRoom(v.list, room), buffer.WithRoom(v.courses, room), buffer.WithRoom(v.changed, room)
	}
}

// convoyOf returns a dynamic body's convoy. If it has none, it makes one of its jointed set.
func (w *World) convoyOf(row record.Row) convoyIndex {
	v := &w.continuous.convoys
	if v.courseOf[row] != 0 {
		return v.courses[v.courseOf[row]].convoy
	}
	index, made := convoyIndex(len(v.list)), convoy{first: courseIndex(len(v.courses))}
	enrol := func(row record.Row) {
		c := w.solvedCourse(row)
		made.last, made.mass = courseIndex(len(v.courses)), made.mass+1/w.store.Env.InvMass[row]
		c.convoy, c.next, v.courseOf[row] = index, made.last+1, made.last
		v.courses = append(v.courses, c)
	}
	enrol(row)
	for i := made.first; i <= made.last; i++ {
		body := w.store.Env.Body[v.courses[i].row]
		if w.store.Bodies[body].Flags&store.Jointed == 0 {
			continue
		}
		for end, j := range w.joints.EndsOn(body) {
			switch other := j.Bodies[1-end.Side()]; {
			case j.Type == joint.FilterType || other != joint.TheWorld && w.store.Bodies[other].Flags&store.Disabled != 0:
			case other == joint.TheWorld || w.store.Bodies[other].Kind != store.Dynamic || !w.store.IsAwake(other):
				made.anchored = true
			case v.courseOf[w.store.Row(other)] == 0:
				enrol(w.store.Row(other))
			}
		}
	}
	v.courses[made.last].next, v.list = 0, append(v.list, made)
	return index
}

// absorb moves the members of one convoy to another.
func (v *convoys) absorb(into, from convoyIndex) {
	for _, c := range v.members(from) {
		c.convoy = into
	}
	a, b := &v.list[into], &v.list[from]
	v.courses[a.last].next, a.recoil = b.first, a.recoil.Add(b.recoil)
	a.last, a.mass, a.anchored, a.pickups = b.last, a.mass+b.mass, a.anchored || b.anchored, max(a.pickups, b.pickups)
}

// settle changes the courses of those that an impact concerns, and lists them.
func (w *World) settle(e *encounter) {
	v, own := &w.continuous.convoys, &w.store.Proxies.List[e.own]
	a := w.convoyOf(own.Row)
	if e.other == noProxy {
		w.halt(a, e.when)
		return
	}
	other := &w.store.Proxies.List[e.other]
	if other.Flags&store.Driven != 0 {
		w.pickUp(a, other, e.when)
		return
	}
	b := w.convoyOf(other.Row)
	if small, bulky := &v.list[a], &v.list[b]; other.Reach >= tuning.BulkyReaches*own.Reach && !small.anchored &&
		(bulky.anchored || bulky.mass*w.store.Env.InvMass[own.Row] >= tuning.CarrierMasses && (small.hold != unheld || bulky.mass >= tuning.CarrierMasses*small.mass)) {
		bulky.recoil = bulky.recoil.Sub(w.pickUp(a, other, e.when))
		return
	}
	if x, y := &v.list[a], &v.list[b]; x.hold > y.hold || x.hold == y.hold && x.mass > y.mass {
		a, b, other = b, a, own
	}
	light, heavy, frame := &v.list[a], &v.list[b], w.pathSince(other, e.when).Sweep
	outweighs := heavy.mass >= tuning.CarrierMasses*light.mass && !light.anchored && (heavy.anchored || math.Abs(frame.Turn) <= tuning.CarrierTurn)
	switch {
	case a == b: // two parts of a jointed set
		w.unite(b, e.when)
	case heavy.hold != unheld || outweighs:
		heavy.recoil = heavy.recoil.Sub(w.lead(a, frame, e.when))
		v.absorb(b, a)
	default:
		v.absorb(b, a)
		w.unite(b, e.when)
	}
}

// pickUp makes a convoy go on with a body that is kinematic, or far larger and heavier. That does not join it, and
// so loses no time when what it carries meets a wall. It returns the momentum that the convoy gains.
func (w *World) pickUp(index convoyIndex, carrier *store.Proxy, when float64) (gained Vec) {
	c := &w.continuous.convoys.list[index]
	if c.pickups >= maxPickups || c.hold == heldByCarrier && c.carrier == carrier.Row {
		return Vec{}
	}
	c.hold, c.carrier, c.pickups = heldByCarrier, carrier.Row, c.pickups+1
	return w.lead(index, w.pathSince(carrier, when).Sweep, when)
}

func (w *World) halt(index convoyIndex, when float64) {
	w.continuous.convoys.list[index].hold = heldByFixed
	w.lead(index, narrowphase.Sweep{}, when)
}

// unite makes a convoy's members go on with their centre of mass, unless a joint holds them to the spot.
func (w *World) unite(index convoyIndex, when float64) {
	v := &w.continuous.convoys
	if v.list[index].anchored {
		w.halt(index, when)
		return
	}
	var mean narrowphase.Sweep
	for _, c := range v.members(index) {
		c.advance(when)
		share := 1 / (w.store.Env.InvMass[c.row] * v.list[index].mass)
		mean.To, mean.Bend = mean.To.AddScaled(c.To.Sub(c.From), share), mean.Bend.AddScaled(c.Bend, share)
	}
	w.lead(index, mean, when)
}

// lead makes a convoy's members keep their places in a moving frame, from a fraction of the step on.
// It returns the momentum that they gain.
func (w *World) lead(index convoyIndex, frame narrowphase.Sweep, when float64) (gained Vec) {
	v := &w.continuous.convoys
	for i, c := range v.members(index) {
		c.advance(when)
		gained = gained.AddScaled(w.follow(c, &frame), 1/w.store.Env.InvMass[c.row])
		c.diverted, v.changed = v.settled, append(v.changed, i)
	}
	return gained
}
