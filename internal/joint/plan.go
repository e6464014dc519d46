package joint

import (
	"cmp"
	"math"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// plan lists the joints that a step solves, in the order of their first dynamic rows.
type plan struct {
	edges     []record.Edge
	starts    []int32 // by chunk, and one more; empty if there are no joints
	rigid     []record.RigidJoint
	breakable []Index
}

// Plan lists the joints that a step solves, and returns those that have something rigid in them.
// It visits only awake bodies, so sleeping joints cost nothing.
func (js *Set) Plan() (rigid []record.RigidJoint) {
	p := &js.plan
	p.edges, p.starts, p.rigid, p.breakable = p.edges[:0], p.starts[:0], p.rigid[:0], p.breakable[:0]
	if count := len(js.List); js.Handles.Len() > 0 {
		js.store.Env.JointFrames, js.store.Env.JointRows = buffer.Sized(js.store.Env.JointFrames, count), buffer.Sized(js.store.Env.JointRows, count)
		p.starts = append(p.starts, 0)
		for chunk := range js.store.Chunks.Count {
			for row, end := js.store.Chunks.Range(chunk); row < end; row++ {
				js.planRow(record.Row(row))
			}
			p.starts = append(p.starts, int32(len(p.edges)))
		}
	}
	return p.rigid
}

func (js *Set) planRow(row record.Row) {
	p := &js.plan
	for end, j := range js.EndsOn(js.store.Env.Body[row]) {
		a, enabledA := js.solverEnd(j.Bodies[0])
		b, enabledB := js.solverEnd(j.Bodies[1])
		// As unsigned numbers, the ends that are not dynamic come last.
		if min(uint32(a), uint32(b)) != uint32(row) || !enabledA || !enabledB || j.Type == FilterType {
			continue
		}
		index := end.Joint()
		role := js.roleOf(index)
		p.edges = append(p.edges, record.NewEdge(role.kind, int32(index), a, b))
		if role.rigid {
			p.rigid = append(p.rigid, record.RigidJoint{A: a, B: b, Index: int32(index), Kind: role.kind, Size: js.sizeOf(j)})
		}
		if role.breakable {
			p.breakable = append(p.breakable, index)
		}
	}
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

func (js *Set) solverEnd(body record.BodyIndex) (end record.End, enabled bool) {
	switch {
	case body == TheWorld:
		return record.Fixed, true
	case !js.store.IsAwake(body):
		return record.Fixed, js.store.Bodies[body].Flags&store.Disabled == 0
	case js.store.Bodies[body].Kind == store.Kinematic:
		return record.Kinematic(js.store.Row(body)), true
	default:
		return record.End(js.store.Row(body)), true
	}
}

// Edges returns a chunk's joints as constraints.
func (js *Set) Edges(chunk int) []record.Edge {
	p := &js.plan
	if len(p.starts) == 0 {
		return nil
	}
	return p.edges[p.starts[chunk]:p.starts[chunk+1]]
}

// Overloaded yields the joints that bore more than their breaking force or torque in the last step.
// A loop over them may remove them.
func (js *Set) Overloaded(yield func(Index) bool) {
	for _, index := range js.plan.breakable {
		s := &js.Settings[index]
		force, torque := js.Reaction(index)
		if (s.BreakForce > 0 && force.Len() > s.BreakForce || s.BreakTorque > 0 && math.Abs(torque) > s.BreakTorque) && !yield(index) {
			return
		}
	}
}
