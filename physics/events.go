package physics

import (
	"github.com/jostle/jostle/internal/contact"
	"github.com/jostle/jostle/internal/lazy"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/sensor"
	"github.com/jostle/jostle/internal/store"
)

// Events are what happened in the last step, in an order that is the same on every machine. The slices
// belong to the world and hold until its next step or restore, whatever else you change meanwhile.
// A handle in them may be stale.
type Events struct {
	// Began and Ended list the pairs of shapes that began and ceased to touch. Every begin gets exactly
	// one end, also when a shape is removed, disabled or refiltered. Sleep ends nothing.
	// No pair is in both lists. A [Character] with a Body touches what it stands on or runs into.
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

	// Emitted lists the bodies that emitters made, and Removed those that sinks took or whose lifetimes ended.
	Emitted []Emission
	Removed []Removal

	// Halted lists, in the order of Index, the bodies whose motion ran away: a coordinate or velocity of
	// the centre of mass, the spin or the step's turn passed 1e15 or was not finite. Each is back where the
	// step found it, at rest, and disabled as by [World.SetDisabled] after the step. The rest of its island
	// is put back at rest too, but stays enabled.
	Halted []Body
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
	woke, slept, halted      []Body
	broken                   []Break
	emitted                  []Emission
	removed                  []Removal

	stepped      bool // since the world was made or restored
	joined       bool // the step had inner steps, and has made began and ended itself
	derived      lazy.Guard
	changes      contact.TouchChanges
	began, ended []Touch
	moved        []Body
}

func (e *eventLog) reset(stepped bool) {
	e.hits, e.sensorBegan, e.sensorEnded = e.hits[:0], e.sensorBegan[:0], e.sensorEnded[:0]
	e.woke, e.slept, e.broken = e.woke[:0], e.slept[:0], e.broken[:0]
	e.emitted, e.removed, e.halted = e.emitted[:0], e.removed[:0], e.halted[:0]
	e.stepped, e.joined = stepped, false
	e.derived.Invalidate()
}

// Events returns what happened in the last step.
func (w *World) Events() Events {
	e := &w.events
	e.derived.Ensure(w.deriveEvents)
	return Events{
		Began: e.began, Ended: e.ended, Hits: e.hits, SensorBegan: e.sensorBegan, SensorEnded: e.sensorEnded,
		Woke: e.woke, Slept: e.slept, Moved: e.moved, Broken: e.broken, Emitted: e.emitted, Removed: e.removed,
		Halted: e.halted,
	}
}

// deriveEvents makes the lists that a step leaves until they are asked for.
func (w *World) deriveEvents() {
	e := &w.events
	if e.moved = e.moved[:0]; !e.joined {
		e.began, e.ended = e.began[:0], e.ended[:0]
	}
	if !e.stepped {
		return
	}
	e.moved = w.appendHandles(e.moved, w.store.Proxies.Bodies)
	if !e.joined {
		w.contacts.FindTouchChanges(&e.changes)
		for pair := range e.changes.Begins {
			e.began = append(e.began, w.touch(pair))
		}
		for pair := range e.changes.Ends {
			e.ended = append(e.ended, w.touch(pair))
		}
	}
	w.addCharacterEvents()
}

func (w *World) touch(pair contact.ShapePair) Touch {
	return Touch{w.party(pair.Low()), w.party(pair.High())}
}

func (w *World) reportHits() {
	e := &w.events
	for hit := range w.hits.Confirmed {
		// Each periodic image of a shape has a contact of its own.
		if touch, last := w.touch(hit.Shapes), len(e.hits)-1; last < 0 || e.hits[last].Touch != touch {
			e.hits = append(e.hits, Hit{touch, hit.Point, hit.Normal, hit.Speed})
		}
	}
}

// party describes a shape for an event. It also works for one that was removed before the last step.
func (w *World) party(index store.ShapeIndex) Party {
	s := &w.store.Shapes[index]
	return Party{w.bodyHandle(s.Body), w.shapeHandle(index), w.store.Bodies[s.Body].UserData, s.UserData}
}

// reportWoken moves the bodies woken since the last step into its events.
func (w *World) reportWoken() {
	w.events.woke = w.appendHandles(w.events.woke, w.sleepers.Woken())
	w.sleepers.ForgetWoken()
}

func (w *World) reportOverlaps(began, ended []sensor.Overlap) {
	e := &w.events
	for _, o := range began {
		e.sensorBegan = append(e.sensorBegan, Touch{w.party(o.Sensor()), w.party(o.Visitor())})
	}
	for _, o := range ended {
		e.sensorEnded = append(e.sensorEnded, Touch{w.party(o.Sensor()), w.party(o.Visitor())})
	}
}

func (w *World) appendHandles(list []Body, bodies []record.BodyIndex) []Body {
	for _, index := range bodies {
		list = append(list, w.bodyHandle(index))
	}
	return list
}
