package viewer

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/inspect"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/physics"
)

// overlays are what a tab shows on demand.
type overlays struct {
	Joints   bool `json:"joints"`
	Contacts bool `json:"contacts"`
	Islands  bool `json:"islands"`
	Loads    bool `json:"loads"` // force chains
}

// sampleOverlays reads the present from the last step's caches. A replica has none, so the past comes from its contacts.
func (s *session) sampleOverlays(f *frame, v *sight, wanted overlays) {
	past := v.past != nil
	if wanted.Loads || past && (wanted.Contacts || wanted.Islands) {
		s.contacts = v.world.AppendContactForces(s.contacts[:0])
	}
	if wanted.Loads {
		f.chains = appendChains(f.chains, s.contacts, s.origin)
	}
	if wanted.Contacts && past {
		f.contacts = appendAwakeContacts(f.contacts, s.contacts, f.activities, s.origin)
	} else if wanted.Contacts {
		f.contacts = v.in.AppendContacts(f.contacts)
	}
	if wanted.Islands && past {
		f.islands = islandsOf(f.islands, v.world, s.contacts, f.activities)
	} else if wanted.Islands {
		f.islands = v.in.Islands(f.islands)
	}
}

func appendAwakeContacts(samples []inspect.ContactSample, contacts []physics.Interaction, activities []inspect.Activity, origin geom.Vec) []inspect.ContactSample {
	for i := range contacts {
		if c := &contacts[i]; activities[c.A.Body.Index()] == inspect.Moving {
			p := c.Point.Sub(origin)
			samples = append(samples, inspect.ContactSample{float32(p.X), float32(p.Y), float32(c.Normal.X), float32(c.Normal.Y)})
		}
	}
	return samples
}

// islandsOf returns for each body index the lowest that contacts and joints connect it to. It reuses its first argument.
func islandsOf(lowest []record.BodyIndex, world *physics.World, contacts []physics.Interaction, activities []inspect.Activity) []record.BodyIndex {
	lowest = buffer.Sized(lowest, len(activities))
	for i := range lowest {
		lowest[i] = record.BodyIndex(i)
	}
	root := func(i record.BodyIndex) record.BodyIndex {
		for ; lowest[i] != i; i = lowest[i] {
			lowest[i] = lowest[lowest[i]]
		}
		return i
	}
	join := func(a, b physics.Body) {
		if a != (physics.Body{}) && min(activities[a.Index()], activities[b.Index()]) >= inspect.Sleeping {
			i, j := root(record.BodyIndex(a.Index())), root(record.BodyIndex(b.Index()))
			lowest[max(i, j)] = min(i, j)
		}
	}
	for i := range contacts {
		join(contacts[i].A.Body, contacts[i].B.Body)
	}
	for joint := range world.Joints() {
		state, _ := world.JointState(joint)
		join(state.A, state.B)
	}
	for i := range lowest {
		lowest[i] = lowest[lowest[i]]
	}
	return lowest
}
