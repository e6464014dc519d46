package physics

import (
	"fmt"
	"iter"

	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/joint"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/soa"
)

// Joint is a handle to a joint. It is comparable, and stale once the joint is removed, breaks or
// loses a body. The zero Joint is never alive.
// It means something only in its own world and that world's copies, also after it has been encoded.
type Joint struct{ handle soa.Handle }

// Index returns a small number that no other live joint of the world has, for indexing your own slices.
func (j Joint) Index() int { return int(j.handle.Index) }

func (j Joint) String() string {
	return fmt.Sprintf("joint %d/%d", j.handle.Index, j.handle.Generation)
}

func (j Joint) index() joint.Index { return joint.Index(j.handle.Index) }

// AddJoint joins two bodies. It wakes them, unless both are still as [BodyDef.Asleep] made them, or
// do not move, and the joint has nothing to drive: so a whole mechanism can start asleep.
//
// It refuses a [Motor] with a Speed and no MaxForce, a [Spring] with Damping or MaxForce and no Hertz, and a Target or
// Bungee with no spring, since they would do nothing. The setters take those, as a way to switch off a live joint's motor
// or spring. It also refuses a [PulleyJoint] with neither anchor.
func (w *World) AddJoint(def JointDef) (Joint, error) {
	spec, err := w.checkedSpec(def)
	k := check.Values{Err: err}
	checkComplete(&spec, &k)
	if k.Between("the number of joints", float64(w.joints.Handles.Len()+1), 0, tuning.MaxJoints); k.Err != nil {
		return Joint{}, k.Err
	}
	added := Joint{w.joints.Add(&spec)}
	index := added.index()
	stirred := w.joints.IsDriving(index)
	for _, body := range w.joints.EndsOf(index) {
		b := &w.store.Bodies[body]
		stirred = stirred || b.Kind == store.Dynamic && b.Flags&(store.StartedAsleep|store.Disabled) == 0 || w.store.IsAwake(body) && w.store.IsMoving(w.store.Row(body))
	}
	if stirred {
		w.sleepers.WakeJoint(index)
	}
	return added, nil
}

// RemoveJoint takes a joint out of the world, and wakes its bodies.
func (w *World) RemoveJoint(j Joint) error {
	err := w.findJoint(j)
	if err == nil {
		w.removeJoint(j.index())
	}
	return err
}

func (w *World) removeJoint(index joint.Index) {
	w.sleepers.WakeJoint(index)
	w.joints.Remove(index)
}

func (w *World) removeJointsOf(body record.BodyIndex) {
	for w.store.Bodies[body].Flags&store.Jointed != 0 {
		w.removeJoint(w.joints.OldestOn(body))
	}
}

// Joints returns every joint, in the order of Index. Joints may be removed while it runs.
func (w *World) Joints() iter.Seq[Joint] {
	return func(yield func(Joint) bool) {
		for index := range w.joints.Handles.Indices() {
			if handle, alive := w.joints.Handles.At(uint32(index)); alive && !yield(Joint{handle}) {
				return
			}
		}
	}
}

// JointsOf returns a body's joints, oldest first. A loop over them may change the world, as one over
// [World.Shapes] may.
func (w *World) JointsOf(b Body) iter.Seq[Joint] {
	return func(yield func(Joint) bool) {
		if !w.Alive(b) {
			return
		}
		joints := make([]Joint, 0, 16)
		for end := range w.joints.EndsOn(b.index()) {
			joints = append(joints, w.jointHandle(end.Joint()))
		}
		for _, j := range joints {
			if w.joints.Handles.Alive(j.handle) && !yield(j) {
				return
			}
		}
	}
}

func (w *World) findJoint(j Joint) error {
	if !w.joints.Handles.Alive(j.handle) {
		return fmt.Errorf("physics: %w: %v is not in this world", ErrStale, j)
	}
	return w.changeable()
}

func (w *World) jointHandle(index joint.Index) Joint {
	handle, _ := w.joints.Handles.At(uint32(index))
	return Joint{handle}
}
