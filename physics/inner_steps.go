package physics

import (
	"cmp"
	"slices"

	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// innerSteps makes a step that is cut into several look like one: forces last through all of them, a pair
// has touched if it did in any, and its impulses are their sum.
type innerSteps struct {
	forces  []heldForce
	touches []touchChange
	sensed  []sensorChange
}

type heldForce struct {
	body   Body
	force  Vec
	torque float64
}

// touchChange is a begin or an end in one inner step.
type touchChange struct {
	pair  shapePair
	step  int32
	began bool
}

type contactTotal struct {
	identity        keyBits
	normal, tangent float32
	family          store.Family
	listed          bool // it has a record as the step ends
}

type sensorChange struct {
	Touch
	began bool
}

func (w *World) beginInnerSteps() {
	s, c := &w.inner, &w.store.Env
	s.forces, s.touches, s.sensed = s.forces[:0], s.touches[:0], s.sensed[:0]
	w.beginTotals()
	for row := record.Row(0); row < w.store.Rows.Awake() && c.Forced > 0; row++ {
		if force := V(c.ForceX[row], c.ForceY[row]); force != (Vec{}) || c.Torque[row] != 0 {
			s.forces = append(s.forces, heldForce{w.bodyHandle(c.Body[row]), force, c.Torque[row]})
		}
	}
}

// renewForces puts back what the last inner step cleared.
func (w *World) renewForces() {
	c := &w.store.Env
	for _, f := range w.inner.forces {
		if w.Alive(f.body) && w.store.IsAwake(f.body.index()) {
			row := w.store.Row(f.body.index())
			c.ForceX[row], c.ForceY[row], c.Torque[row], c.Forced = f.force.X, f.force.Y, f.torque, 1
		}
	}
}

func (k keyBits) canonical() keyBits { return min(k&identity, k.reversed()) }

// noteInnerStep takes down the touches of one inner step.
func (w *World) noteInnerStep(step int) {
	s, e := &w.inner, &w.events
	w.findPairChanges(&e.changes)
	for pair := range e.changes.begins {
		s.touches = append(s.touches, touchChange{pair, int32(step), true})
	}
	for pair := range e.changes.ends {
		s.touches = append(s.touches, touchChange{pair, int32(step), false})
	}
	w.addTotals()
	// Within one inner step, a shape that crosses a sensor begins and then ends.
	for _, touch := range e.sensorBegan {
		s.sensed = append(s.sensed, sensorChange{touch, true})
	}
	for _, touch := range e.sensorEnded {
		s.sensed = append(s.sensed, sensorChange{touch, false})
	}
	e.sensorBegan, e.sensorEnded = e.sensorBegan[:0], e.sensorEnded[:0]
}

// innerTotals sums the impulses of a step that has several inner steps.
type innerTotals struct {
	totals  []contactTotal
	totalOf map[keyBits]int32 // by canonical identity; never ranged over
}

// beginTotals starts the sums of a step that has several inner steps.
func (w *World) beginTotals() {
	s := &w.contacts.inner
	if s.totals = s.totals[:0]; s.totalOf == nil {
		s.totalOf = map[keyBits]int32{}
	}
	clear(s.totalOf)
}

// addTotals adds the impulses of the inner step just solved.
func (w *World) addTotals() {
	s, now := &w.contacts.inner, &w.contacts.now
	for f, i := range now.records(now.linked) {
		if !now.touching(f, i) {
			continue
		}
		key := now.keys[f][i].bits.canonical()
		at, known := s.totalOf[key]
		if !known {
			at = int32(len(s.totals))
			s.totalOf[key], s.totals = at, append(s.totals, contactTotal{identity: key})
		}
		normal, tangent := now.totals(f, i)
		t := &s.totals[at]
		t.normal, t.tangent, t.family = t.normal+*normal, t.tangent+*tangent, f
	}
}

func (b *book) totals(f store.Family, i int32) (normal, tangent *float32) {
	if f == store.DiscFamily {
		return &b.discImpulses[i].TotalNormal, &b.discImpulses[i].TotalTangent
	}
	return &b.manifoldImpulses[i].TotalNormal, &b.manifoldImpulses[i].TotalTangent
}

// endTotals gives the records the totals of the whole step. A pair that has touched and parted gets a
// record in the annex, so that its end comes in the next step, as it does when a step is whole.
func (w *World) endTotals() {
	s, now := &w.contacts.inner, &w.contacts.now
	for f, i := range now.records(now.linked) {
		key := &now.keys[f][i]
		if at, known := s.totalOf[key.bits.canonical()]; known && (f == store.DiscFamily && now.keepsDisc(i) || f == store.ManifoldFamily && now.keepsManifold(i)) {
			t := &s.totals[at]
			normal, tangent := now.totals(f, i)
			if *normal, *tangent, t.listed = t.normal, t.tangent, true; t.normal == 0 {
				key.bits |= near
			}
		}
	}
	for _, t := range s.totals {
		if !t.listed {
			now.openAnnex()
			now.extend(&parkedContact{
				bits: t.identity | near, family: t.family, impulse: record.ManifoldImpulse{TotalNormal: t.normal, TotalTangent: t.tangent},
			})
			w.store.Renumbered = true
		}
	}
}

// joinTouches makes the step's begins and ends. A pair has begun if its first change is a begin, and has
// ended if it touched in no inner step.
func (w *World) joinTouches() {
	all, e := w.inner.touches, &w.events
	slices.SortFunc(all, func(a, b touchChange) int { return cmp.Or(cmp.Compare(a.pair, b.pair), cmp.Compare(a.step, b.step)) })
	e.began, e.ended, e.joined = e.began[:0], e.ended[:0], true
	for i, change := range all {
		switch {
		case i > 0 && all[i-1].pair == change.pair:
		case change.began:
			e.began = append(e.began, w.touch(change.pair))
		case change.step == 0 && (i == len(all)-1 || all[i+1].pair != change.pair):
			e.ended = append(e.ended, w.touch(change.pair))
		}
	}
}

// joinSensed reports a begin if a pair was apart as the step began, and an end if it is as the step ends.
func (w *World) joinSensed() {
	all, e := w.inner.sensed, &w.events
	slices.SortStableFunc(all, func(a, b sensorChange) int {
		return cmp.Or(a.A.Shape.Index()-b.A.Shape.Index(), a.B.Shape.Index()-b.B.Shape.Index())
	})
	same := func(i, j int) bool {
		return uint(j) < uint(len(all)) && all[i].A.Shape.Index() == all[j].A.Shape.Index() && all[i].B.Shape.Index() == all[j].B.Shape.Index()
	}
	for i, change := range all {
		if change.began && !same(i, i-1) {
			e.sensorBegan = append(e.sensorBegan, change.Touch)
		} else if !change.began && !same(i, i+1) {
			e.sensorEnded = append(e.sensorEnded, change.Touch)
		}
	}
}
