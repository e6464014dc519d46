package physics

import (
	"cmp"
	"slices"
)

// Events are what happened in the last step, in an order that is the same on every machine. The slices
// belong to the world and hold until its next step or restore, whatever else you change meanwhile.
// A handle in them may be stale.
type Events struct {
	// Began and Ended list the pairs of shapes that began and ceased to touch. Every begin gets exactly
	// one end, also when a shape is removed, disabled or refiltered. Sleep ends nothing.
	Began, Ended []Touch

	// Hits lists the impacts above Config.HitSpeed on shapes made WithHitEvents.
	Hits []Hit

	// SensorBegan and SensorEnded list the shapes, B, that entered and left a sensor, A.
	SensorBegan, SensorEnded []Touch

	// Woke lists the bodies woken in the step or since the one before, and Slept those that fell asleep.
	Woke, Slept []Body

	// Moved lists the bodies that were awake: all that a renderer needs to update.
	Moved []Body

	// Broken lists the joints that passed their breaking force or torque, and were removed.
	Broken []Break
}

// Party is one side of an event. It keeps the user data of a body or shape that is gone.
type Party struct {
	Body          Body
	Shape         Shape
	UserData      uint64 // of the body
	ShapeUserData uint64
}

// Touch is a pair of shapes. A pair's end has them in the same order as its begin.
type Touch struct{ A, B Party }

// Hit is an impact.
type Hit struct {
	Touch
	Point  Vec
	Normal Vec     // from A to B
	Speed  float64 // at which they approached, along the normal
}

// eventLog holds the lists behind Events. Began, ended and moved are only made if they are asked for.
type eventLog struct {
	hits                     []Hit
	sensorBegan, sensorEnded []Touch
	woke, slept              []Body
	broken                   []Break

	stepped      bool // since the world was made or restored
	derived      lazy
	began, ended []Touch
	moved        []Body
}

func (e *eventLog) reset(stepped bool) {
	e.hits, e.sensorBegan, e.sensorEnded = e.hits[:0], e.sensorBegan[:0], e.sensorEnded[:0]
	e.woke, e.slept, e.broken = e.woke[:0], e.slept[:0], e.broken[:0]
	e.stepped = stepped
	e.derived.invalidate()
}

// Events returns what happened in the last step.
func (w *World) Events() Events {
	e := &w.events
	e.derived.ensure(w.deriveEvents)
	return Events{
		Began: e.began, Ended: e.ended, Hits: e.hits, SensorBegan: e.sensorBegan, SensorEnded: e.sensorEnded,
		Woke: e.woke, Slept: e.slept, Moved: e.moved, Broken: e.broken,
	}
}

func (w *World) deriveEvents() {
	e, c := &w.events, &w.contacts
	e.began, e.ended, e.moved = e.began[:0], e.ended[:0], e.moved[:0]
	if !e.stepped {
		return
	}
	if c.relinked {
		for f, i := range c.before.records(len(c.before.spans)) {
			if bits := c.before.keys[f][i].bits; !c.inherited[f][i] && bits&parked == 0 && c.before.touching(f, i) {
				e.ended = append(e.ended, w.touch(bits))
			}
		}
	}
	// Which of the two lists an end comes from depends on the grid's margins. Its place must not.
	for f, i := range c.now.records(c.now.linked) {
		switch bits, touching := c.now.keys[f][i].bits, c.now.touching(f, i); {
		case touching && bits&wasTouching == 0:
			e.began = append(e.began, w.touch(bits))
		case !touching && bits&wasTouching != 0:
			e.ended = append(e.ended, w.touch(bits))
		}
	}
	slices.SortFunc(e.ended, compareTouches)
	for _, index := range w.proxies.bodies {
		e.moved = append(e.moved, w.bodyHandle(index))
	}
}

func compareTouches(a, b Touch) int {
	return cmp.Or(a.A.Shape.Index()-b.A.Shape.Index(), a.B.Shape.Index()-b.B.Shape.Index())
}

// touch puts the shape with the lower index first, since the pair's own order follows the rows.
func (w *World) touch(bits keyBits) Touch {
	return Touch{w.party(min(bits.shapeA(), bits.shapeB())), w.party(max(bits.shapeA(), bits.shapeB()))}
}

// party also serves for a shape that was removed before the last step.
func (w *World) party(index shapeIndex) Party {
	s := &w.shapes[index]
	return Party{w.bodyHandle(s.body), w.shapeHandle(index), w.bodies[s.body].userData, s.userData}
}

// reportWoken moves the bodies woken since the last step into its events.
func (w *World) reportWoken() {
	for _, index := range w.sleepers.woken {
		w.events.woke = append(w.events.woke, w.bodyHandle(index))
	}
	w.sleepers.woken = w.sleepers.woken[:0]
}
