package physics

import (
	"fmt"
	"iter"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/soa"
)

// Joint is a handle to a joint. It is comparable, and stale once the joint is removed, breaks or
// loses a body. The zero Joint is never alive.
type Joint struct{ handle soa.Handle }

// Index returns a small number that no other live joint of the world has, for indexing your own slices.
func (j Joint) Index() int { return int(j.handle.Index) }

func (j Joint) String() string {
	return fmt.Sprintf("joint %d/%d", j.handle.Index, j.handle.Generation)
}

func (j Joint) index() jointIndex { return jointIndex(j.handle.Index) }

type jointIndex int32

// joints holds a world's joints.
//
// What lasts is handles, list, settings and rings here, and Env.JointMemories and Env.JointImpulses,
// with the body flag jointed. All but rings have an element for each joint index. The plan follows
// from them and the order of the rows, and is made again when World.renumbered is set.
type joints struct {
	handles  soa.Handles
	list     []joint
	settings []jointSettings
	rings    []jointRing // by body; meaningful where it has the flag jointed

	plan  jointPlan
	marks []bool // by end, while loading: it has yet to be linked
}

// joint is a joint's place between its bodies, A then B. Its first cache line is all that a step
// reads of a plain hinge.
type joint struct {
	anchors [2]Vec // in each body's frame
	bodies  [2]record.BodyIndex
	typ     jointType
	collide bool

	next, previous [2]jointEnd // round each body's ring
	axis           Vec         // a unit vector in A's frame
	zero           geom.Rot    // of B relative to A where the joint's angle is 0
}

// theWorld is the body at end A of a joint that has none.
const theWorld record.BodyIndex = -1

// jointEnd is twice a joint's index, plus 1 for its end B.
type jointEnd int32

func (e jointEnd) joint() jointIndex { return jointIndex(e >> 1) }
func (e jointEnd) side() int         { return int(e & 1) }

// jointRing lists the ends on a body, oldest first.
type jointRing struct {
	first jointEnd
	count int32
}

// AddJoint joins two bodies. It wakes them, unless both are still as [BodyDef.Asleep] made them, or
// do not move, and the joint has nothing to drive: so a whole machine can start asleep.
func (w *World) AddJoint(def JointDef) (Joint, error) {
	spec, err := w.checkedSpec(def)
	k := check.Values{Err: err}
	if k.Between("the number of joints", float64(w.joints.handles.Len()+1), 0, tuning.MaxJoints); k.Err != nil {
		return Joint{}, k.Err
	}
	js := &w.joints
	added := Joint{js.handles.New()}
	index, count := added.index(), js.handles.Indices()
	js.list, js.settings = buffer.Extended(js.list, count), buffer.Extended(js.settings, count)
	w.store.Env.JointMemories, w.store.Env.JointImpulses = buffer.Extended(w.store.Env.JointMemories, count), buffer.Extended(w.store.Env.JointImpulses, count)
	w.store.Env.JointMemories[index], w.store.Env.JointImpulses[index] = record.JointMemory{}, record.JointImpulses{}
	js.list[index] = joint{bodies: [2]record.BodyIndex{spec.a.index(), spec.b.index()}, typ: spec.typ}
	if spec.a == (Body{}) {
		js.list[index].bodies[0] = theWorld
	}
	w.placeJoint(index, &spec)

	stirred := w.isDriving(index)
	for end, body := range w.endsOf(index) {
		w.linkJoint(end, body)
		w.store.Relist(body)
		b := &w.store.Bodies[body]
		stirred = stirred || b.Kind == store.Dynamic && b.Flags&(store.StartedAsleep|store.Disabled) == 0 || w.store.IsAwake(body) && w.store.IsMoving(w.store.Row(body))
	}
	if stirred {
		w.wakeJoint(index)
	}
	w.store.Renumbered = true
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

func (w *World) removeJoint(index jointIndex) {
	w.wakeJoint(index)
	for end, body := range w.endsOf(index) {
		w.unlinkJoint(end, body)
		w.store.Relist(body)
	}
	w.joints.handles.Free(w.jointHandle(index).handle)
	w.store.Renumbered = true
}

func (w *World) removeJointsOf(body record.BodyIndex) {
	for w.store.Bodies[body].Flags&store.Jointed != 0 {
		w.removeJoint(w.joints.rings[body].first.joint())
	}
}

// Joints returns every joint, in the order of Index. Joints may be removed while it runs.
func (w *World) Joints() iter.Seq[Joint] {
	return func(yield func(Joint) bool) {
		for index := range w.joints.handles.Indices() {
			if handle, alive := w.joints.handles.At(uint32(index)); alive && !yield(Joint{handle}) {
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
		for end := range w.endsOn(b.index()) {
			joints = append(joints, w.jointHandle(end.joint()))
		}
		for _, j := range joints {
			if w.joints.handles.Alive(j.handle) && !yield(j) {
				return
			}
		}
	}
}

func (w *World) findJoint(j Joint) error {
	if !w.joints.handles.Alive(j.handle) {
		return fmt.Errorf("physics: %w: %v is not in this world", ErrStale, j)
	}
	return nil
}

func (w *World) jointHandle(index jointIndex) Joint {
	handle, _ := w.joints.handles.At(uint32(index))
	return Joint{handle}
}

func (w *World) wakeJoint(index jointIndex) {
	for _, body := range w.endsOf(index) {
		if w.store.Bodies[body].Kind == store.Dynamic {
			w.wake(body)
		}
	}
}

// endsOf yields the ends of a joint that are on bodies.
func (w *World) endsOf(index jointIndex) iter.Seq2[jointEnd, record.BodyIndex] {
	return func(yield func(jointEnd, record.BodyIndex) bool) {
		for side, body := range w.joints.list[index].bodies {
			if body != theWorld && !yield(jointEnd(2*int(index)+side), body) {
				return
			}
		}
	}
}

// endsOn yields the ends on a body, each with its joint.
func (w *World) endsOn(body record.BodyIndex) iter.Seq2[jointEnd, *joint] {
	return func(yield func(jointEnd, *joint) bool) {
		if w.store.Bodies[body].Flags&store.Jointed == 0 {
			return
		}
		for ring := w.joints.rings[body]; ring.count > 0; ring.count-- {
			j := &w.joints.list[ring.first.joint()]
			if !yield(ring.first, j) {
				return
			}
			ring.first = j.next[ring.first.side()]
		}
	}
}

func (js *joints) next(e jointEnd) *jointEnd     { return &js.list[e.joint()].next[e.side()] }
func (js *joints) previous(e jointEnd) *jointEnd { return &js.list[e.joint()].previous[e.side()] }
func (js *joints) chain(first, second jointEnd) {
	*js.next(first), *js.previous(second) = second, first
}

func (w *World) linkJoint(end jointEnd, body record.BodyIndex) {
	js := &w.joints
	js.rings = buffer.Extended(js.rings, len(w.store.Bodies))
	ring := &js.rings[body]
	if w.store.Bodies[body].Flags&store.Jointed == 0 {
		w.store.Bodies[body].Flags |= store.Jointed
		*ring = jointRing{first: end}
	} else {
		js.chain(*js.previous(ring.first), end)
	}
	js.chain(end, ring.first)
	ring.count++
}

func (w *World) unlinkJoint(end jointEnd, body record.BodyIndex) {
	js, ring := &w.joints, &w.joints.rings[body]
	if ring.first == end {
		ring.first = *js.next(end)
	}
	js.chain(*js.previous(end), *js.next(end))
	if ring.count--; ring.count == 0 {
		w.store.Bodies[body].Flags &^= store.Jointed
	}
}

// jointedTo yields the bodies that a body's joints can pull on.
func (w *World) jointedTo(body record.BodyIndex) iter.Seq[record.BodyIndex] {
	return func(yield func(record.BodyIndex) bool) {
		for end, j := range w.endsOn(body) {
			if other := j.bodies[1-end.side()]; other != theWorld && j.typ != filterJoint && !yield(other) {
				return
			}
		}
	}
}

// jointForbids reports whether a joint keeps two jointed bodies from colliding.
func (w *World) jointForbids(a, b record.BodyIndex) bool {
	if w.joints.rings[b].count < w.joints.rings[a].count {
		a, b = b, a
	}
	for end, j := range w.endsOn(a) {
		if j.bodies[1-end.side()] == b && !j.collide {
			return true
		}
	}
	return false
}
