package physics

import (
	"fmt"

	"github.com/jostle/jostle/internal/contact"
	"github.com/jostle/jostle/internal/tuning"
)

// PendingContact is two shapes that touch or are about to, as a contact hook sees them. A is the shape that was made
// [ShapeDef.WithContactHook], or the one with the lower Index if both were.
type PendingContact struct {
	Touch
	Point    Vec     // midway between the surfaces
	Normal   Vec     // from A to B
	Gap      float64 // negative for an overlap
	Velocity Vec     // of B relative to A, at Point

	// The hook may change the rest, for this step only. They start as the two materials give them. A number that a
	// [Material] could not have is ignored.

	Friction, Restitution float64
	SurfaceSpeed          float64 // at which friction carries B clockwise round A, as [Material.ConveyorSpeed] does

	// Veto lets the shapes pass through each other, however fast, with no begin or hit and without waking either.
	Veto bool
}

// SetContactHook sets a function that can veto or change the contacts of shapes made [ShapeDef.WithContactHook]. Nil
// removes it. A snapshot does not hold it, and a restore keeps it.
//
// Step calls it on the caller's goroutine, in an order that is the same on every machine, for each such pair that may
// touch and has an awake body. That is once in a step, or in each of its inner steps. A call does not mean that the
// shapes will meet: [World.Events] says which did. Sleep keeps the last answer, so wake a body if its answer changes.
//
// The hook must not keep its argument, and may read the world but not change it. Step, Restore, KeepHistory and the calls
// that change bodies, shapes, joints, fields, water, emitters or sinks return ErrInvalid there. Events, contacts and
// snapshots mean nothing until the step is over.
func (w *World) SetContactHook(hook func(*PendingContact)) {
	if w.hook.user, w.hook.ask = hook, nil; hook != nil {
		w.hook.ask = w.askHook
	}
}

// contactHook is the user's hook, and the state of a call to it.
type contactHook struct {
	user    func(*PendingContact)
	ask     func(contact.Question) contact.Answer // askHook, bound once; nil if user is
	pending PendingContact                        // here so that it is not allocated
	running bool
}

// askHook puts a question to the user.
func (w *World) askHook(q contact.Question) contact.Answer {
	h, answer := &w.hook, q.Usual
	if h.user == nil { // it has removed itself
		return answer
	}
	c := &h.pending
	*c = PendingContact{
		Touch: Touch{w.party(q.A), w.party(q.B)}, Point: q.Point, Normal: q.Normal, Gap: q.Gap, Velocity: q.Velocity,
		Friction: answer.Friction, Restitution: answer.Restitution, SurfaceSpeed: answer.SurfaceSpeed,
	}
	h.running = true
	defer func() { h.running = false }() // so that a world whose hook panicked can be restored
	h.user(c)
	w.events.derived.Invalidate()

	if c.Friction >= 0 && c.Friction <= tuning.MaxValue {
		answer.Friction = c.Friction
	}
	if c.Restitution >= 0 && c.Restitution <= 1 {
		answer.Restitution = c.Restitution
	}
	if c.SurfaceSpeed >= -tuning.MaxValue && c.SurfaceSpeed <= tuning.MaxValue {
		answer.SurfaceSpeed = c.SurfaceSpeed
	}
	answer.Veto = c.Veto
	return answer
}

// askAboutNearPairs follows each search for pairs.
func (w *World) askAboutNearPairs() {
	if w.readyForHook() {
		w.contacts.Hook.AskNear()
	}
}

// readyForHook reports whether this step has a hook to call, and if so lets its queries see the bodies as they are now.
func (w *World) readyForHook() bool {
	if w.contacts.Hook.Active() {
		w.queries.AllMoved()
	}
	return w.contacts.Hook.Active()
}

// changeable returns an error inside the contact hook, where a change would spoil the step.
func (w *World) changeable() error {
	if w.hook.running {
		return fmt.Errorf("physics: %w: a contact hook may not change the world: note the change, and make it after Step", ErrInvalid)
	}
	return nil
}
