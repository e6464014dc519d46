package physics

import (
	"cmp"
	"slices"

	"github.com/jostle/jostle/internal/contact"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
)

// characterTouches holds what the bodies of characters touch. Contacts cannot say, since a character stays clear of
// everything. A pair touches while either it has a contact or it is listed here. Each list is sorted.
type characterTouches struct {
	now, before  []characterTouch    // the last step, and the one before
	began, ended []contact.ShapePair // in the last step, and have no contact
}

type characterTouch struct {
	pair contact.ShapePair
	skin float64
}

func hasTouch(list []characterTouch, pair contact.ShapePair) bool {
	_, found := slices.BinarySearchFunc(list, pair, func(t characterTouch, p contact.ShapePair) int { return cmp.Compare(t.pair, p) })
	return found
}

func sortTouches(list []characterTouch) []characterTouch {
	slices.SortFunc(list, func(a, b characterTouch) int {
		if a.pair != b.pair {
			return cmp.Compare(a.pair, b.pair)
		}
		return cmp.Compare(a.skin, b.skin)
	})
	return slices.CompactFunc(list, func(a, b characterTouch) bool { return a.pair == b.pair })
}

// updateCharacterTouches lists what the moves before a step met, and what was touched before and is still near.
func (w *World) updateCharacterTouches() {
	t := &w.characters.touches
	t.now, t.before, t.began, t.ended = t.before[:0], t.now, t.began[:0], t.ended[:0]
	for i := range w.characters.bodies {
		b := &w.characters.bodies[i]
		own := w.firstSolid(b.body)
		for _, other := range b.met[:b.metCount] {
			if own != store.NoShape && w.mayTouch(own, other) {
				t.now = append(t.now, characterTouch{contact.PairOf(own, other), b.skin})
			}
		}
	}
	t.now = sortTouches(t.now)
	met := len(t.now)
	for _, touch := range t.now {
		if !hasTouch(t.before, touch.pair) && !w.hasContact(touch.pair) {
			t.began = append(t.began, touch.pair)
		}
	}
	for _, touch := range t.before {
		switch a, b := touch.pair.Low(), touch.pair.High(); {
		case hasTouch(t.now[:met], touch.pair):
		case w.mayTouch(a, b) && w.isNear(a, b, touch.skin):
			t.now = append(t.now, touch)
		case !w.hasContact(touch.pair):
			t.ended = append(t.ended, touch.pair)
		}
	}
	if len(t.now) > met {
		t.now = sortTouches(t.now)
	}
}

// firstSolid returns the shape that stands for a character on its body, or store.NoShape.
func (w *World) firstSolid(body record.BodyIndex) store.ShapeIndex {
	if _, alive := w.store.BodyHandles.At(uint32(body)); alive {
		for s := range w.store.ShapesOf(&w.store.Bodies[body]) {
			if !w.store.TraitsOf(s).Sensor {
				return s
			}
		}
	}
	return store.NoShape
}

func (w *World) mayTouch(a, b store.ShapeIndex) bool {
	st := w.store
	return st.IsPresent(a) && st.IsPresent(b) && st.Shapes[a].Body != st.Shapes[b].Body && st.TraitsOf(a).Filter.Meets(&st.TraitsOf(b).Filter)
}

// isNear reports whether two shapes still touch. A character that follows what it pushes is a step behind it.
func (w *World) isNear(a, b store.ShapeIndex, skin float64) bool {
	st, m := w.store, w.nearestManifold(a, b)
	speedA, speedB := st.Velocity(st.Row(st.Shapes[a].Body)).Dot(m.Normal()), st.Velocity(st.Row(st.Shapes[b].Body)).Dot(m.Normal())
	shared := max(min(speedA, speedB), -max(speedA, speedB), 0)
	return m.Gap() <= float64(tuning.TouchSkins*skin)+float64(2*shared*w.pace.dt)
}

// hasContact reports whether the solver has a pair as touching.
func (w *World) hasContact(pair contact.ShapePair) bool {
	if w.store.Owner(pair.Low()).Kind != store.Dynamic && w.store.Owner(pair.High()).Kind != store.Dynamic {
		return false
	}
	return w.listsContact(w.store.Shapes[pair.Low()].Body, pair)
}

// listsContact reports whether a pair is among the contacts of one of its bodies.
func (w *World) listsContact(body record.BodyIndex, pair contact.ShapePair) (found bool) {
	w.contacts.EachOf(body, func(s contact.Summary) bool {
		found = contact.PairOf(s.Shapes()) == pair
		return !found
	})
	return found
}

// addCharacterEvents turns the begins and ends of contacts into those of all touches.
func (w *World) addCharacterEvents() {
	t, e := &w.characters.touches, &w.events
	if len(t.now)+len(t.before) == 0 {
		return
	}
	e.began = slices.DeleteFunc(e.began, func(touch Touch) bool { return hasTouch(t.before, touch.pair()) })
	for _, pair := range t.began {
		if _, handedOver := slices.BinarySearchFunc(e.ended, pair, Touch.compareTo); !handedOver {
			e.began = append(e.began, w.touch(pair))
		}
	}
	e.ended = slices.DeleteFunc(e.ended, func(touch Touch) bool { return hasTouch(t.now, touch.pair()) })
	for _, pair := range t.ended {
		e.ended = append(e.ended, w.touch(pair))
	}
	order := func(a, b Touch) int { return a.compareTo(b.pair()) }
	slices.SortFunc(e.began, order)
	slices.SortFunc(e.ended, order)
	e.ended = slices.Compact(e.ended)
}

func (t Touch) pair() contact.ShapePair {
	return contact.PairOf(store.ShapeIndex(t.A.Shape.Index()), store.ShapeIndex(t.B.Shape.Index()))
}

func (t Touch) compareTo(pair contact.ShapePair) int { return cmp.Compare(t.pair(), pair) }

// eachCharacterContact yields the touches of a body that have no contact.
func (w *World) eachCharacterContact(body record.BodyIndex, yield func(Contact) bool) {
	for _, touch := range w.characters.touches.now {
		a, b := touch.pair.Low(), touch.pair.High()
		if w.store.Shapes[a].Body != body && w.store.Shapes[b].Body != body || w.listsContact(body, touch.pair) {
			continue
		}
		if c, ok := w.describeTouch(body, a, b); ok && !yield(c) {
			return
		}
	}
}
