package joint

import (
	"math"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// plan lists the joints that a step solves. Each is in the chunk of its first dynamic row, in the order of those rows.
// Only awake bodies are visited, so sleeping joints cost nothing.
type plan struct {
	chunks []chunkPlan
	rows   []record.Row // whose joints may have changed
}

type chunkPlan struct {
	edges     []record.Edge
	gears     []record.Edge // those of the edges that are gears or racks
	locked    []record.Row
	breakable []Index
	apart     []Index // as the step began
	outdated  bool
}

// Follow lists again the joints of the chunks that changes affect. It returns the rows whose joints may be different
// now, some of them more than once, and some past the last.
func (js *Set) Follow(changes *record.Changes) []record.Row {
	p, st := &js.plan, js.store
	p.chunks, p.rows = buffer.Extended(p.chunks, st.Chunks.Count), p.rows[:0]
	st.Env.JointFrames, st.Env.JointRows = buffer.Sized(st.Env.JointFrames, len(js.List)), buffer.Extended(st.Env.JointRows, len(js.List))
	st.Env.Couplings = buffer.Sized(st.Env.Couplings, len(js.couplings))
	if changes.All {
		for chunk := range p.chunks {
			js.planChunk(chunk)
			for _, e := range p.chunks[chunk].edges {
				p.rows = append(p.rows, record.Row(max(e.A, e.B)))
			}
		}
	} else if js.Handles.Indices() > 0 || st.MayHaveLocks {
		js.findAffectedRows(changes)
		for chunk := range p.chunks {
			if p.chunks[chunk].outdated {
				js.planChunk(chunk)
			}
		}
	}
	return p.rows
}

// findAffectedRows lists the edited rows, and the rows of the awake bodies that are jointed to one that changed, since
// an edge holds the rows of both its ends. It marks their chunks as outdated if they had joints or may have now.
func (js *Set) findAffectedRows(changes *record.Changes) {
	p, st := &js.plan, js.store
	affect := func(row record.Row, jointed bool) {
		chunk := &p.chunks[st.Chunks.Of(row)]
		p.rows, chunk.outdated = append(p.rows, row), chunk.outdated || jointed || len(chunk.edges) > 0
	}
	affectNeighbors := func(body record.BodyIndex) {
		for end, j := range js.EndsOn(body) {
			if other := j.Bodies[1-end.Side()]; other != TheWorld && st.IsAwake(other) {
				affect(st.Row(other), true)
			}
		}
	}
	for _, e := range changes.Edits {
		for row := e.FirstRow; row < e.EndRow; row++ {
			jointed := int(row) < st.Chunks.Rows && st.BodyAt(row).Flags&store.Jointed != 0
			if affect(row, jointed || js.LocksOf(row) != 0); jointed {
				affectNeighbors(st.Env.Body[row])
			}
		}
	}
	for _, body := range changes.Inactive {
		affectNeighbors(body)
	}
}

// planChunk lists the joints whose lowest dynamic row is in a chunk.
func (js *Set) planChunk(chunk int) {
	p := &js.plan.chunks[chunk]
	p.edges, p.gears, p.locked, p.breakable, p.outdated = p.edges[:0], p.gears[:0], p.locked[:0], p.breakable[:0], false
	if p.edges == nil && js.Handles.Len() > 0 { // a sort may bring joints to any chunk
		p.edges = buffer.Sized(p.edges, min(js.Handles.Len(), js.store.Chunks.Size/4))[:0]
	}
	for row, end := js.store.Chunks.Range(chunk); row < end && (js.Handles.Len() > 0 || js.store.MayHaveLocks); row++ {
		if js.LocksOf(record.Row(row)) != 0 {
			p.edges, p.locked = append(p.edges, record.NewEdge(record.Lock, 0, record.Fixed, record.End(row))), append(p.locked, record.Row(row))
		}
		for on, j := range js.EndsOn(js.store.Env.Body[row]) {
			// As unsigned numbers, the ends that are not dynamic come last.
			if a, b, active := js.solverEnds(j); active && min(uint32(a), uint32(b)) == uint32(row) {
				role := js.roleOf(on.Joint())
				if role.kind != record.Hinge {
					js.setRows(on.Joint())
				}
				if p.edges = append(p.edges, record.NewEdge(role.kind, int32(on.Joint()), a, b)); role.breakable {
					p.breakable = append(p.breakable, on.Joint())
				}
				if role.kind == record.Gear {
					p.gears = append(p.gears, p.edges[len(p.edges)-1])
				}
			}
		}
	}
}

// Edges returns a chunk's joints as constraints.
func (js *Set) Edges(chunk int) []record.Edge { return js.plan.chunks[chunk].edges }

// Overloaded yields the joints that bore more than their breaking force or torque in the last step.
// A loop over them may remove them.
func (js *Set) Overloaded(yield func(Index) bool) {
	for chunk := range js.plan.chunks {
		for _, index := range js.plan.chunks[chunk].breakable {
			s := &js.Settings[index]
			force, torque := js.Reaction(index)
			if (s.BreakForce > 0 && force.Len() > s.BreakForce || s.BreakTorque > 0 && math.Abs(torque) > s.BreakTorque) && !yield(index) {
				return
			}
		}
	}
}

// solverEnds returns a joint's ends as the solver knows them, and false if the joint does nothing.
func (js *Set) solverEnds(j *Joint) (a, b record.End, active bool) {
	a, enabledA := js.solverEnd(j.Bodies[0])
	b, enabledB := js.solverEnd(j.Bodies[1])
	return a, b, enabledA && enabledB && descriptions[j.Type].kind != noConstraint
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
