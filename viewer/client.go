package viewer

import (
	"strings"

	"github.com/jostle/jostle/scene"
)

// window is how many frames a browser may ask for ahead: one to draw while the next travels.
const window = 2

// client is one browser tab. Apart from its channel, it is under the hub's lock.
type client struct {
	deliveries chan delivery

	session *session // that its handles belong to
	credit  int      // frames asked for and not yet given
	seen    uint64   // the hub's revision in the last of them
	wants   overlays
	keys    scene.Keys
	pointer pointer
	search  search

	selected thing
	former   formerSelection
	speeds   speeds
}

func newClient() *client { return &client{deliveries: make(chan delivery, window)} }

// delivery is a frame, which all tabs share, and what goes with it to one of them.
type delivery struct {
	frame *frame
	notes notes
}

type notes struct {
	Report  *report  `json:"report,omitempty"`
	Watched bool     `json:"watched,omitempty"` // The selection is the body that the scene wants kept in view.
	Found   *matches `json:"found,omitempty"`
	Missed  uint32   `json:"missed,omitempty"` // A grab found nothing to drag, so the pointer pans.
}

// enter drops the handles of another session.
func (c *client) enter(s *session) {
	if c.session != nil {
		c.pointer, c.selected, c.speeds = pointer{}, c.former.in(s.exhibit), speeds{}
		c.former = formerSelection{}
	}
	if c.selected == (thing{}) {
		c.choose(thing{body: s.Watch})
	}
	c.session = s
}

func (c *client) choose(t thing) {
	if t != c.selected {
		c.selected, c.speeds = t, speeds{}
	}
}

// takeNotes clears what a tab is told only once.
func (c *client) takeNotes(v *sight) notes {
	n := notes{Found: c.search.found, Missed: c.pointer.missed}
	c.search.found, c.pointer.missed = nil, 0
	if c.selected == (thing{}) {
		return n
	}
	s, shown, unit := v.session, v.session.steps, strings.TrimSpace(v.unit("m/s"))
	if v.past != nil {
		shown = v.past.Step
	}
	if turns(v.world, c.selected.joint) {
		unit = "rad/s"
	}
	c.speeds.note(shown, v.world, c.selected)
	n.Report, n.Watched = v.report(c.selected), c.selected == thing{body: s.Watch}
	n.Report.Speeds = c.speeds.plot(shown, s.steps, unit)
	return n
}
