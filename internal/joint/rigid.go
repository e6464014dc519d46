package joint

import (
	"cmp"

	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// AppendRigid appends the rigid joints on a row's body, if that body is awake and dynamic.
func (js *Set) AppendRigid(list []record.RigidJoint, row record.Row) []record.RigidJoint {
	if int(row) >= js.store.Chunks.Rows || js.store.BodyAt(row).Kind != store.Dynamic {
		return list
	}
	for on, j := range js.EndsOn(js.store.Env.Body[row]) {
		a, b, active := js.solverEnds(j)
		if role := js.roleOf(on.Joint()); active && role.rigid {
			rigid := record.RigidJoint{A: a, B: b, Index: int32(on.Joint()), Kind: role.kind, Size: js.sizeOf(j)}
			if rigid.Limp = role.limp && min(a, b) >= 0 && js.store.Env.JointMemories[on.Joint()].Teleported == 0 &&
				js.hasShortArm(j, 0, a) && js.hasShortArm(j, 1, b); rigid.Limp {
				rigid.Masses = [2]float64{1 / js.store.Env.InvMass[a], 1 / js.store.Env.InvMass[b]}
			}
			list = append(list, rigid)
		}
	}
	return list
}

// hasShortArm reports whether an anchor is within a few radii of gyration of its body's centre of mass. The end of a rod is
// at √3.
func (js *Set) hasShortArm(j *Joint, side int, end record.End) bool {
	const radii = 3
	arm, env := j.anchors[side].Sub(js.store.Bodies[j.Bodies[side]].Center), &js.store.Env
	return env.InvInertia[end] > 0 && arm.LenSq()*env.InvInertia[end] <= radii*radii*env.InvMass[end]
}

// sizeOf returns the width of the larger of a joint's dynamic bodies, going by their first shapes.
func (js *Set) sizeOf(j *Joint) (size float64) {
	for _, index := range j.Bodies {
		if index == TheWorld {
			continue
		}
		if b := &js.store.Bodies[index]; b.Kind == store.Dynamic && b.FirstShape != store.NoShape {
			convex := js.store.Convex(&js.store.Shapes[b.FirstShape])
			size = max(size, 2*measure.Reach(&convex, b.Center))
		}
	}
	return cmp.Or(size, js.store.UnitsPerMeter)
}

// relistIfLimp follows a change to a joint's anchors or to whether it is apart, on which it depends whether it is limp.
func (js *Set) relistIfLimp(index Index) {
	if js.roleOf(index).limp {
		for _, body := range js.EndsOf(index) {
			js.store.Relist(body)
		}
	}
}

// NoteClosed ends a step. The joints that were apart and have closed may be limp again.
func (js *Set) NoteClosed() {
	for chunk := range js.plan.chunks {
		for _, index := range js.plan.chunks[chunk].apart {
			if js.store.Env.JointMemories[index].Teleported == 0 {
				js.relistIfLimp(index)
			}
		}
	}
}
