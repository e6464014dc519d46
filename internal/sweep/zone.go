package sweep

import (
	"iter"
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/joint"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/narrowphase"
)

// zone is an impact zone: a set of bodies that go through the rest of a step together. It starts as one body and
// all that is jointed to it. Two zones that meet go on with their common centre of mass, so the result is the same
// in every moving frame.
type zone struct {
	first, last courseIndex // a linked list of its members
	mass        float64
	reaction    geom.Vec     // momentum that it gains, opposite to what it gave the bodies that it carries
	anchored    bool         // by a joint to something that is not dynamic
	locks       record.Locks // of any member: along those axes its mass is infinite
	hold        hold
	carrier     record.Row // if heldByCarrier
	pickups     int        // how often a carrier has taken it over
}

type zoneIndex int32

// hold is what has taken over a zone's motion. A carrier is a body that is kinematic, or far larger and heavier.
// Where two zones meet, the greater hold wins.
type hold uint8

const (
	unheld hold = iota
	heldByCarrier
	heldByFixed
)

// maxPickups stops a zone that is caught between a carrier and something as unyielding from changing hands for
// ever.
const maxPickups = 2

// settle changes the courses of the bodies that an impact concerns, and lists them in changed. A fixed shape halts
// a zone, and a carrier picks it up. Two other zones merge: they go on with the one that is held or far heavier, or
// else with their centre of mass.
func (sw *Sweeper) settle(e *impact) {
	zs, own := &sw.settling, &sw.store.Proxies.List[e.own]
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
	if small, bulky := &zs.list[a], &zs.list[b]; other.Reach >= tuning.BulkyReaches*own.Reach && !small.anchored && small.locks == 0 &&
		(bulky.anchored || bulky.mass*sw.store.Env.InvMass[own.Row] >= tuning.CarrierMasses && (small.hold != unheld || bulky.mass >= tuning.CarrierMasses*small.mass)) {
		bulky.reaction = bulky.reaction.Sub(sw.pickUp(a, other, e.when))
		return
	}
	if x, y := &zs.list[a], &zs.list[b]; x.hold > y.hold || x.hold == y.hold && x.mass > y.mass {
		a, b, other = b, a, own
	}
	light, heavy, frame := &zs.list[a], &zs.list[b], sw.pathSince(other, e.when).Sweep
	outweighs := heavy.mass >= tuning.CarrierMasses*light.mass && !light.anchored && light.locks == 0 && (heavy.anchored || math.Abs(frame.Turn) <= tuning.CarrierTurn)
	switch {
	case a == b: // two parts of a jointed set
		sw.moveAsOne(b, e.when)
	case heavy.hold != unheld || outweighs:
		heavy.reaction = heavy.reaction.Sub(sw.moveWith(a, frame, e.when))
		zs.merge(b, a)
	default:
		zs.merge(b, a)
		sw.moveAsOne(b, e.when)
	}
}

// halt stops a zone where it is at a fraction of the step.
func (sw *Sweeper) halt(index zoneIndex, when float64) {
	sw.settling.list[index].hold = heldByFixed
	sw.moveWith(index, narrowphase.Sweep{}, when)
}

// pickUp makes a zone go on with a carrier. The carrier does not join the zone, and so is not stopped if its load
// meets a wall. It returns the momentum that the zone gains.
func (sw *Sweeper) pickUp(index zoneIndex, carrier *store.Proxy, when float64) (gained geom.Vec) {
	c := &sw.settling.list[index]
	if c.pickups >= maxPickups || c.hold == heldByCarrier && c.carrier == carrier.Row {
		return geom.Vec{}
	}
	c.hold, c.carrier, c.pickups = heldByCarrier, carrier.Row, c.pickups+1
	return sw.moveWith(index, sw.pathSince(carrier, when).Sweep, when)
}

// moveAsOne makes a zone's members go on with their centre of mass, unless a joint anchors them.
func (sw *Sweeper) moveAsOne(index zoneIndex, when float64) {
	zs := &sw.settling
	if zs.list[index].anchored {
		sw.halt(index, when)
		return
	}
	var mean narrowphase.Sweep
	for _, c := range zs.members(index) {
		c.advance(when)
		share := 1 / (sw.store.Env.InvMass[c.row] * zs.list[index].mass)
		mean.To, mean.Bend = mean.To.AddScaled(c.To.Sub(c.From), share), mean.Bend.AddScaled(c.Bend, share)
	}
	mean.To, mean.Bend = zs.list[index].locks.Free(mean.To), zs.list[index].locks.Free(mean.Bend)
	sw.moveWith(index, mean, when)
}

// moveWith makes a zone's members keep their places in a moving frame, from a fraction of the step on. It returns
// the momentum that they gain.
func (sw *Sweeper) moveWith(index zoneIndex, frame narrowphase.Sweep, when float64) (gained geom.Vec) {
	zs := &sw.settling
	for i, c := range zs.members(index) {
		c.advance(when)
		gained = gained.AddScaled(sw.follow(c, &frame), 1/sw.store.Env.InvMass[c.row])
		c.diverted, zs.changed = zs.settled, append(zs.changed, i)
	}
	return gained
}

// zoneOf returns a dynamic body's zone. If it has none, it makes one of the body and all that is jointed to it.
func (sw *Sweeper) zoneOf(row record.Row) zoneIndex {
	zs := &sw.settling
	if zs.courseOf[row] != 0 {
		return zs.courses[zs.courseOf[row]].zone
	}
	index, created := zoneIndex(len(zs.list)), zone{first: courseIndex(len(zs.courses))}
	addMember := func(row record.Row) {
		c := sw.solvedCourse(row)
		created.last, created.mass = courseIndex(len(zs.courses)), created.mass+1/sw.store.Env.InvMass[row]
		created.locks |= sw.store.LocksAt(row)
		c.zone, c.next, zs.courseOf[row] = index, created.last+1, created.last
		zs.courses = append(zs.courses, c)
	}
	addMember(row)
	for i := created.first; i <= created.last; i++ {
		body := sw.store.Env.Body[zs.courses[i].row]
		if sw.store.Bodies[body].Flags&store.Jointed == 0 {
			continue
		}
		for end, j := range sw.joints.EndsOn(body) {
			created.anchored = created.anchored || j.Type == joint.PulleyType
			switch other := j.Bodies[1-end.Side()]; {
			case j.Type == joint.FilterType || other != joint.TheWorld && sw.store.Bodies[other].Flags&store.Disabled != 0:
			case other == joint.TheWorld || sw.store.Bodies[other].Kind != store.Dynamic || !sw.store.IsAwake(other):
				created.anchored = true
			case zs.courseOf[sw.store.Row(other)] == 0:
				addMember(sw.store.Row(other))
			}
		}
	}
	zs.courses[created.last].next, zs.list = 0, append(zs.list, created)
	return index
}

// merge moves the members of one zone to another.
func (zs *settlement) merge(into, from zoneIndex) {
	for _, c := range zs.members(from) {
		c.zone = into
	}
	a, b := &zs.list[into], &zs.list[from]
	zs.courses[a.last].next, a.reaction = b.first, a.reaction.Add(b.reaction)
	a.locks |= b.locks
	a.last, a.mass, a.anchored, a.pickups = b.last, a.mass+b.mass, a.anchored || b.anchored, max(a.pickups, b.pickups)
}

// together reports whether two bodies are in one zone.
func (zs *settlement) together(a, b record.Row) bool {
	first, second := zs.courseOf[a], zs.courseOf[b]
	return first != 0 && second != 0 && zs.courses[first].zone == zs.courses[second].zone
}

func (zs *settlement) members(of zoneIndex) iter.Seq2[courseIndex, *course] {
	return func(yield func(courseIndex, *course) bool) {
		for i := zs.list[of].first; i != 0 && yield(i, &zs.courses[i]); {
			i = zs.courses[i].next
		}
	}
}
