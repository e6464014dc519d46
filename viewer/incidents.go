package viewer

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/jostle/jostle/physics"
)

// incidentKind is a bit. The graver kinds are the higher ones.
type incidentKind uint8

const (
	hitIncident incidentKind = 1 << iota
	breakIncident
	haltIncident
)

type incident struct {
	kind   incidentKind
	a, b   physics.Body
	joint  physics.Joint
	amount float64 // a hit's speed, or the force that broke a joint
}

// incidents are the hits, breaks and halts of some steps.
type incidents struct {
	kinds   incidentKind
	count   int
	gravest [3]incident // in falling order
}

// add reports whether a step had a break or a halt, which are rare enough to be worth a moment of their own.
func (n *incidents) add(events physics.Events) (rare bool) {
	for _, hit := range events.Hits {
		n.note(incident{kind: hitIncident, a: hit.A.Body, b: hit.B.Body, amount: hit.Speed})
	}
	for _, broken := range events.Broken {
		n.note(incident{kind: breakIncident, a: broken.A, b: broken.B, joint: broken.Joint, amount: broken.Force.Len()})
	}
	for _, body := range events.Halted {
		n.note(incident{kind: haltIncident, b: body})
	}
	return len(events.Broken)+len(events.Halted) > 0
}

func (n *incidents) note(i incident) {
	n.kinds, n.count = n.kinds|i.kind, n.count+1
	lesser := func(other incident) bool {
		return cmp.Or(cmp.Compare(other.kind, i.kind), cmp.Compare(other.amount, i.amount)) < 0
	}
	if at := slices.IndexFunc(n.gravest[:], lesser); at >= 0 {
		copy(n.gravest[at+1:], n.gravest[at:])
		n.gravest[at] = i
	}
}

// describe gives a row for each of the gravest, which links to a body.
func (n *incidents) describe(v *sight) (rows []row) {
	for _, i := range n.gravest[:min(n.count, len(n.gravest))] {
		a, b := v.session.labelOf(thing{body: i.a}), v.session.labelOf(thing{body: i.b})
		r := row{Link: thing{body: i.b}}
		switch i.kind {
		case hitIncident:
			r.Label, r.Value = "hit", fmt.Sprintf("%s and %s met at %s", a, b, v.speed(i.amount))
			if kind, _ := v.world.Kind(i.b); kind != physics.Dynamic {
				r.Link.body = i.a
			}
		case breakIncident:
			r.Label, r.Value = "break", fmt.Sprintf("%s broke from %s under %s", b, a, v.force(i.amount))
			if name := v.session.nameOf(thing{joint: i.joint}); name != "" {
				r.Value = name + ": " + r.Value
			}
		case haltIncident:
			r.Label, r.Value = "halt", b+" ran away and was halted"
		}
		rows = append(rows, r)
	}
	if more := n.count - len(rows); more > 0 {
		rows = append(rows, row{Label: "more", Value: fmt.Sprintf("and %d more", more)})
	}
	return rows
}
