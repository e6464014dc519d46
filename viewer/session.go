package viewer

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/bridge"
	"github.com/jostle/jostle/internal/inspect"
	"github.com/jostle/jostle/physics"
)

// strideFor returns the steps from one moment to the next, for snapshots of so many bytes. Past 4 MB it grows as the square
// of the size. A large world has no time to spare, and at every step the budget would hold only a blink of it.
func strideFor(bytes int) int {
	size := float64(bytes) / (4 << 20)
	return max(1, int(math.Ceil(size*size)))
}

// session is what the viewer keeps about an exhibit while tabs look at it.
type session struct {
	*exhibit
	about  *sceneInfo
	origin geom.Vec // of all that a browser sees, so that single precision will do
	shapes shapePages

	// What about was made from.
	described subject
	bounds    physics.Bounds
	blank     bool

	timeline   timeline
	recordedAt int       // the step of the last snapshot, which may not have fitted
	pending    incidents // since then
	snapshot   []byte    // scratch; as long as the last
	replica    subject   // shows the past
	replicaAt  int       // the step that it holds

	contacts []physics.Interaction // scratch

	spent []time.Duration // in each stage, since the last frame
	timed int             // steps in spent
}

func newSession(e *exhibit) *session {
	s := &session{exhibit: e, described: e.subject, bounds: e.world.Config().Bounds, recordedAt: -1, replicaAt: -1}
	s.about, s.blank = describe(e)
	s.origin, s.spent = geom.V(s.about.Origin[0], s.about.Origin[1]), make([]time.Duration, len(s.about.Stages))
	s.timeline.budget = max(0, cmp.Or(e.Memory, DefaultMemory))
	return s
}

// isOutdated reports whether the first view or the kind of snapshot no longer fits.
func (s *session) isOutdated() bool {
	if s.described != s.subject || s.bounds != s.world.Config().Bounds {
		return true
	}
	if s.blank {
		_, stillBlank := homeView(s.subject, s.View)
		return !stillBlank
	}
	return false
}

func (s *session) noteStep(took time.Duration) {
	stage := 0
	for _, spent := range s.world.Timings() {
		s.spent[stage] += spent
		stage, took = stage+1, took-spent
	}
	s.spent[stage] += max(took, 0)
	s.timed++

	rare := false
	if bridge.Of(s.world).HadIncidents() {
		rare = s.pending.add(s.world.Events())
	}
	if rare || s.steps-s.recordedAt >= strideFor(len(s.snapshot)) {
		s.record()
	}
}

// record puts the present on the timeline, unless it is there.
func (s *session) record() {
	if s.recordedAt == s.steps || s.timeline.budget == 0 || s.timeline.overflows {
		return
	}
	s.snapshot = s.appendState(s.snapshot[:0])
	s.timeline.add(moment{summary: s.summarize(), dt: s.dt, incidents: s.pending}, s.snapshot)
	s.recordedAt, s.pending = s.steps, incidents{}
}

// recordAgain renews the present's moment, if it has one, so that Save gives what the page shows.
func (s *session) recordAgain() {
	if s.recordedAt != s.steps || len(s.timeline.moments) == 0 {
		return
	}
	if s.replicaAt == s.steps {
		s.replicaAt = -1
	}
	s.pending, s.recordedAt = s.timeline.dropNewest().incidents, -1
	s.record()
}

func (s *session) summarize() summary {
	stats := s.world.Stats()
	sum := summary{Step: s.steps, Time: s.world.Time(), Awake: stats.Awake, Asleep: stats.Asleep, Contacts: stats.Contacts, Islands: stats.Islands}
	if s.Status != nil {
		sum.Status = s.Status()
	}
	return sum
}

// sight is one moment, to be read: the live world, or the replica. It lasts until either changes.
type sight struct {
	subject
	in      *inspect.Inspector
	session *session
	past    *moment // nil for the present
}

func (s *session) sightOf(subject subject, past *moment) *sight {
	return &sight{subject, bridge.Of(subject.world).Inspect(s.origin), s, past}
}

func (s *session) present() *sight { return s.sightOf(s.subject, nil) }

func (s *session) revisit(m *moment) (*sight, error) {
	if s.replicaAt != m.Step {
		var err error
		if s.replica.world == nil {
			s.replica, err = s.blankCopy()
		}
		if s.snapshot = s.timeline.store.appendTo(s.snapshot[:0], m.stored); err == nil {
			err = s.replica.restore(s.snapshot)
		}
		if err != nil {
			return nil, fmt.Errorf("step %d cannot be shown: %w", m.Step, err)
		}
		s.replicaAt = m.Step
	}
	return s.sightOf(s.replica, m), nil
}

// sample copies into a frame all that its encoding needs.
func (s *session) sample(f *frame, v *sight, wanted overlays) {
	f.reset()
	f.about, f.pages = s.about, s.shapes.update(v.world, v.in, s.origin)
	f.bodies, f.activities = v.in.Bodies(f.bodies, f.activities)
	f.joints = v.in.AppendJoints(f.joints)
	f.sampleFluid(v.fluid, s.origin)
	s.sampleOverlays(f, v, wanted)

	h, m := &f.header, v.past
	if h.Rewound = m != nil; h.Rewound {
		h.summary = m.summary
	} else {
		h.summary, h.Cells = s.summarize(), v.in.AppendCellSizes(h.Cells)
		m = s.timeline.at(s.steps)
	}
	if m != nil && m.Step == h.Step {
		h.Incidents = m.incidents.describe(v)
	}
	h.Timeline = s.timeline.describe()
	_, h.Walled = v.world.Walls()
	h.Regions = regionsOf(v.subject, s.exhibit, s.origin)
	if s.timed > 0 {
		for _, spent := range s.spent {
			h.StageMs = append(h.StageMs, 1000*spent.Seconds()/float64(s.timed))
		}
		clear(s.spent)
		s.timed = 0
	}
}
