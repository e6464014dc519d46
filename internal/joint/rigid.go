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
			list = append(list, record.RigidJoint{A: a, B: b, Index: int32(on.Joint()), Kind: role.kind, Size: js.sizeOf(j)})
		}
	}
	return list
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
