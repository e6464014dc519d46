package joint

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/soa"
)

// Set holds a world's joints. Env.JointMemories and Env.JointImpulses, and the body flag Jointed, are its state too.
type Set struct {
	store *store.Store

	Handles   soa.Handles
	List      []Joint    // by Index
	Settings  []Settings // by Index
	couplings []coupling // by Index, as far as the last gear, rack or pulley
	rings     []ring     // by body; meaningful where it has the flag Jointed

	plan   plan // derived from the above and the order of the rows
	totals totals
	marks  []bool // by End, while loading: it has yet to be linked
}

// New returns an empty set of joints between a store's bodies.
func New(st *store.Store) *Set { return &Set{store: st} }

// Joint is a joint's place between its bodies, A then B. Its first cache line is all that a step
// reads of a plain hinge.
type Joint struct {
	anchors [2]geom.Vec // in each body's frame
	Bodies  [2]record.BodyIndex
	Type    Type
	collide bool
	driving bool // as IsDriving said when its rows were set

	next, previous [2]End   // round each body's ring
	axis           geom.Vec // a unit vector in A's frame
	zero           geom.Rot // of B relative to A where the joint's angle is 0
}

// Index is the index part of a joint's handle.
type Index int32

// TheWorld is the body at end A of a joint that has none.
const TheWorld record.BodyIndex = -1

// Add makes a joint from a spec that has been checked.
func (js *Set) Add(spec *Spec) soa.Handle {
	handle, env := js.Handles.New(), &js.store.Env
	index, count := Index(handle.Index), js.Handles.Indices()
	js.List, js.Settings = buffer.Extended(js.List, count), buffer.Extended(js.Settings, count)
	env.JointMemories, env.JointImpulses = buffer.Extended(env.JointMemories, count), buffer.Extended(env.JointImpulses, count)
	env.JointMemories[index], env.JointImpulses[index] = record.JointMemory{}, record.JointImpulses{}
	js.List[index] = Joint{Bodies: [2]record.BodyIndex{record.BodyIndex(spec.A.Index), record.BodyIndex(spec.B.Index)}, Type: spec.Type}
	if spec.A == (soa.Handle{}) {
		js.List[index].Bodies[0] = TheWorld
	}
	env.JointRows = buffer.Extended(env.JointRows, count)
	js.place(index, spec)
	for end, body := range js.EndsOf(index) {
		js.link(end, body)
		js.store.Relist(body)
	}
	return handle
}

// Remove takes a joint off its bodies.
func (js *Set) Remove(index Index) {
	for end, body := range js.EndsOf(index) {
		js.unlink(end, body)
		js.store.Relist(body)
	}
	handle, _ := js.Handles.At(uint32(index))
	js.Handles.Free(handle)
}

// Replace gives a joint a checked spec with the same type and bodies.
func (js *Set) Replace(index Index, spec *Spec) {
	before, collided := js.roleOf(index), js.List[index].collide
	js.place(index, spec)
	js.changed(index, before, collided)
	js.relistIfLimp(index)
}

// SetSettings changes a joint's settings to others that have been checked.
func (js *Set) SetSettings(index Index, settings *Settings) {
	before := js.roleOf(index)
	js.Settings[index] = settings.unmarked()
	js.changed(index, before, js.List[index].collide)
}

// changed has the joint's bodies listed again if its part in a step is no longer the same.
func (js *Set) changed(index Index, before role, collided bool) {
	js.setRows(index)
	now := js.roleOf(index)
	newRole := now != before
	if now.limp = before.limp; now != before {
		js.store.Env.JointImpulses[index] = record.JointImpulses{}
	}
	if newRole || js.List[index].collide != collided {
		for _, body := range js.EndsOf(index) {
			js.store.Relist(body)
		}
	}
}

// MoveTargetPoint puts A's anchor at a point of the world, and reports whether that is a change.
func (js *Set) MoveTargetPoint(index Index, point geom.Vec) bool {
	j := &js.List[index]
	before := j.anchors[0]
	if anchor := js.localAnchor(j.Bodies[0], point); anchor != before {
		j.anchors[0] = anchor
	}
	return j.anchors[0] != before
}

// NoteTeleport makes a body's joints draw their other ends after it, instead of meeting half way.
func (js *Set) NoteTeleport(body record.BodyIndex) {
	for end := range js.EndsOn(body) {
		js.store.Env.JointMemories[end.Joint()].Teleported = float64(2*end.Side() - 1)
		js.relistIfLimp(end.Joint())
	}
}

// ForgetImpulses empties what a joint carries to the next step, and sets its angle.
func (js *Set) ForgetImpulses(index Index, angle float64) {
	js.store.Env.JointMemories[index], js.store.Env.JointImpulses[index] = record.JointMemory{Angle: angle}, record.JointImpulses{}
}
