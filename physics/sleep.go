package physics

import (
	"fmt"
	"slices"

	"github.com/jostle/jostle/internal/query"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// Asleep reports whether a body is asleep.
func (w *World) Asleep(b Body) bool {
	return w.Alive(b) && w.store.Bodies[b.index()].Flags&store.Asleep != 0
}

// Wake wakes a body with its island, and restarts its time to sleep. Pushing a body, changing it, or
// taking away what it rests on does so too.
func (w *World) Wake(b Body) error {
	_, err := w.findBody(b)
	if err == nil {
		w.sleepers.Wake(b.index())
	}
	return err
}

// Sleep stops a body and puts it to sleep at once, even in the air. Its island goes with it: the dynamic bodies that it
// touches, is jointed to or has a pair force with, and so on. [Events.Slept] does not list them. They wake as any sleeper does.
//
// It is an error if one of them cannot sleep: it is static or disabled, has NeverSleep, or is jointed to a
// kinematic body that moves, or the world has DisableSleep.
func (w *World) Sleep(b Body) error {
	if _, err := w.findBody(b); err != nil || w.Asleep(b) {
		return err
	}
	island := w.islandOf(b.index())
	for _, index := range island {
		if reason := w.whyAwake(index); reason != "" {
			return fmt.Errorf("physics: %w: %v cannot sleep, since %v %s", ErrInvalid, b, w.bodyHandle(index), reason)
		}
	}
	w.sleepers.Force(island)
	if w.flow.sinkHandles.Len() > 0 {
		w.flow.newSleepers = w.appendHandles(w.flow.newSleepers, island)
	}
	return nil
}

// whyAwake says what keeps a body from sleeping, if anything does.
func (w *World) whyAwake(index record.BodyIndex) string {
	switch b := &w.store.Bodies[index]; {
	case w.config.DisableSleep:
		return "is in a world with DisableSleep"
	case !b.IsMobile():
		return "is static or disabled"
	case b.Flags&store.NeverSleep != 0:
		return "has NeverSleep"
	case b.Kind == store.Dynamic && b.Flags&store.Jointed != 0:
		for other := range w.joints.Neighbors(index) {
			if w.store.Bodies[other].Kind == store.Kinematic && w.store.IsAwake(other) && w.store.IsMoving(w.store.Row(other)) {
				return "is jointed to a kinematic body that moves"
			}
		}
	}
	return ""
}

// islandOf returns, in the order of Index, a body and the awake ones that must sleep with it. It goes by where
// the shapes are now, since the islands of the last step may be out of date.
func (w *World) islandOf(first record.BodyIndex) []record.BodyIndex {
	st, island, listed := w.store, []record.BodyIndex{first}, map[record.BodyIndex]bool{first: true}
	canJoin := func(index record.BodyIndex) bool {
		return st.Bodies[index].Kind == store.Dynamic && st.IsAwake(index) && !listed[index]
	}
	join := func(index record.BodyIndex) { island, listed[index] = append(island, index), true }
	for i := 0; i < len(island) && st.Bodies[first].Kind == store.Dynamic && st.IsAwake(first); i++ {
		b := &st.Bodies[island[i]]
		for own := range st.ShapesOf(b) {
			w.queries.EachNear(st.FixedBounds(own).Grow(w.pairForces.Margin(own)), &store.Filter{}, func(near query.Placed) {
				if owner := st.Shapes[near.Shape].Body; canJoin(owner) && w.sleepers.Joins(own, near.Shape) {
					join(owner)
				}
			})
		}
		if b.Flags&store.Jointed == 0 {
			continue
		}
		for other := range w.joints.Neighbors(island[i]) {
			if canJoin(other) {
				join(other)
			}
		}
	}
	slices.Sort(island)
	return island
}
