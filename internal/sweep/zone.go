package sweep

import (
	"iter"
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/joint"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/narrowphase"
)

// zone is a set of bodies that go through the rest of a step together: at first a body and all that is
// jointed to it, and then also what they meet. Two convoys that meet go on with their common centre of mass,
// so the result is the same in every moving frame. The new paths are swept again, and may meet more.
type zone struct {
	first, last courseIndex
	mass        float64
	recoil      geom.Vec // the momentum that it owes for the weight of those that it carries
	anchored    bool     // by a joint to something that is not dynamic
	hold        hold
	carrier     record.Row // if that is its hold
	pickups     int        // by carriers
}

type zoneIndex int32

// hold is what has taken over a convoy's motion. Where two convoys meet, the greater wins.
type hold uint8

const (
	unheld hold = iota
	heldByCarrier
	heldByFixed
)

// maxPickups ends the contest for a convoy that is caught between a carrier and something as unyielding.
const maxPickups = 2

// zones is the state of settling one step's impacts.
type zones struct {
	queue   impactQueue
	found   results
	settled int32 // impacts so far

	list     []zone
	courses  []course
	courseOf []courseIndex // by row, and all 0 between steps
	paths    pathTrees     // of the diverted shapes, in the index's frame
	changed  []courseIndex // by the impact in hand
}

// divertedAt returns the number of the last impact that changed a body's course, or 0.
func (v *zones) divertedAt(row record.Row) int32 { return v.courses[v.courseOf[row]].diverted }

func (v *zones) together(a, b record.Row) bool {
	first, second := v.courseOf[a], v.courseOf[b]
	return first != 0 && second != 0 && v.courses[first].zone == v.courses[second].zone
}

func (v *zones) members(of zoneIndex) iter.Seq2[courseIndex, *course] {
	return func(yield func(courseIndex, *course) bool) {
		for i := v.list[of].first; i != 0 && yield(i, &v.courses[i]); {
			i = v.courses[i].next
		}
	}
}

func (v *zones) begin(rows int) {
	v.settled, v.list, v.courses = 0, v.list[:0], append(v.courses[:0], course{})
	v.courseOf = buffer.Extended(v.courseOf, rows)
	if v.changed == nil {
		const room = 256 // so that a world in which impacts are few allocates only for the first
		v.list, v.courses, v.changed = buffer.WithRoom(v.list, room), buffer.WithRoom(v.courses, room), buffer.WithRoom(v.changed, room)
	}
}

// zoneOf returns a dynamic body's convoy. If it has none, it makes one of its jointed set.
func (sw *Sweeper) zoneOf(row record.Row) zoneIndex {
	v := &sw.zones
	if v.courseOf[row] != 0 {
		return v.courses[v.courseOf[row]].zone
	}
	index, made := zoneIndex(len(v.list)), zone{first: courseIndex(len(v.courses))}
	enrol := func(row record.Row) {
		c := sw.solvedCourse(row)
		made.last, made.mass = courseIndex(len(v.courses)), made.mass+1/sw.store.Env.InvMass[row]
		c.zone, c.next, v.courseOf[row] = index, made.last+1, made.last
		v.courses = append(v.courses, c)
	}
	enrol(row)
	for i := made.first; i <= made.last; i++ {
		body := sw.store.Env.Body[v.courses[i].row]
		if sw.store.Bodies[body].Flags&store.Jointed == 0 {
			continue
		}
		for end, j := range sw.joints.EndsOn(body) {
			switch other := j.Bodies[1-end.Side()]; {
			case j.Type == joint.FilterType || other != joint.TheWorld && sw.store.Bodies[other].Flags&store.Disabled != 0:
			case other == joint.TheWorld || sw.store.Bodies[other].Kind != store.Dynamic || !sw.store.IsAwake(other):
				made.anchored = true
			case v.courseOf[sw.store.Row(other)] == 0:
				enrol(sw.store.Row(other))
			}
		}
	}
	v.courses[made.last].next, v.list = 0, append(v.list, made)
	return index
}

// absorb moves the members of one convoy to another.
func (v *zones) absorb(into, from zoneIndex) {
	for _, c := range v.members(from) {
		c.zone = into
	}
	a, b := &v.list[into], &v.list[from]
	v.courses[a.last].next, a.recoil = b.first, a.recoil.Add(b.recoil)
	a.last, a.mass, a.anchored, a.pickups = b.last, a.mass+b.mass, a.anchored || b.anchored, max(a.pickups, b.pickups)
}

// settle changes the courses of those that an impact concerns, and lists them.
func (sw *Sweeper) settle(e *impact) {
	v, own := &sw.zones, &sw.store.Proxies.List[e.own]
	a := sw.zoneOf(own.Row)
	if e.other == noProxy {
		sw.halt(a, e.when)
		return
	}
	other := &sw.store.Proxies.List[e.other]
	if other.Flags&store.OnKinematic != 0 {
		sw.pickUp(a, other, e.when)
		return
	}
	b := sw.zoneOf(other.Row)
	if small, bulky := &v.list[a], &v.list[b]; other.Reach >= tuning.BulkyReaches*own.Reach && !small.anchored &&
		(bulky.anchored || bulky.mass*sw.store.Env.InvMass[own.Row] >= tuning.CarrierMasses && (small.hold != unheld || bulky.mass >= tuning.CarrierMasses*small.mass)) {
		bulky.recoil = bulky.recoil.Sub(sw.pickUp(a, other, e.when))
		return
	}
	if x, y := &v.list[a], &v.list[b]; x.hold > y.hold || x.hold == y.hold && x.mass > y.mass {
		a, b, other = b, a, own
	}
	light, heavy, frame := &v.list[a], &v.list[b], sw.pathSince(other, e.when).Sweep
	outweighs := heavy.mass >= tuning.CarrierMasses*light.mass && !light.anchored && (heavy.anchored || math.Abs(frame.Turn) <= tuning.CarrierTurn)
	switch {
	case a == b: // two parts of a jointed set
		sw.unite(b, e.when)
	case heavy.hold != unheld || outweighs:
		heavy.recoil = heavy.recoil.Sub(sw.lead(a, frame, e.when))
		v.absorb(b, a)
	default:
		v.absorb(b, a)
		sw.unite(b, e.when)
	}
}

// pickUp makes a convoy go on with a body that is kinematic, or far larger and heavier. That does not join it, and
// so loses no time when what it carries meets a wall. It returns the momentum that the convoy gains.
func (sw *Sweeper) pickUp(index zoneIndex, carrier *store.Proxy, when float64) (gained geom.Vec) {
	c := &sw.zones.list[index]
	if c.pickups >= maxPickups || c.hold == heldByCarrier && c.carrier == carrier.Row {
		return geom.Vec{}
	}
	c.hold, c.carrier, c.pickups = heldByCarrier, carrier.Row, c.pickups+1
	return sw.lead(index, sw.pathSince(carrier, when).Sweep, when)
}

func (sw *Sweeper) halt(index zoneIndex, when float64) {
	sw.zones.list[index].hold = heldByFixed
	sw.lead(index, narrowphase.Sweep{}, when)
}

// unite makes a convoy's members go on with their centre of mass, unless a joint holds them to the spot.
func (sw *Sweeper) unite(index zoneIndex, when float64) {
	v := &sw.zones
	if v.list[index].anchored {
		sw.halt(index, when)
		return
	}
	var mean narrowphase.Sweep
	for _, c := range v.members(index) {
		c.advance(when)
		share := 1 / (sw.store.Env.InvMass[c.row] * v.list[index].mass)
		mean.To, mean.Bend = mean.To.AddScaled(c.To.Sub(c.From), share), mean.Bend.AddScaled(c.Bend, share)
	}
	sw.lead(index, mean, when)
}

// lead makes a convoy's members keep their places in a moving frame, from a fraction of the step on.
// It returns the momentum that they gain.
func (sw *Sweeper) lead(index zoneIndex, frame narrowphase.Sweep, when float64) (gained geom.Vec) {
	v := &sw.zones
	for i, c := range v.members(index) {
		c.advance(when)
		gained = gained.AddScaled(sw.follow(c, &frame), 1/sw.store.Env.InvMass[c.row])
		c.diverted, v.changed = v.settled, append(v.changed, i)
	}
	return gained
}
