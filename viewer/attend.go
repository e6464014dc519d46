package viewer

import (
	"cmp"
	"slices"
	"time"
)

// These are the hub's methods for the goroutine that steps the world.

const (
	// Frames are spaced by their size, which bounds the share of the machine that streaming takes:
	// at most 40 a second of 100,000 bodies.
	minFrameGap = 8 * time.Millisecond
	gapPerBody  = 250 * time.Nanosecond

	// grace is how long a program's pause and timeline outlast its last tab, so that reloading the page loses neither.
	grace = 3 * time.Second

	// longestNap is how long a goroutine that has tabs sleeps at most. They take its visits as a sign of life.
	longestNap = 200 * time.Millisecond
)

// show turns to another exhibit.
func (h *hub) show(e *exhibit) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.session != nil {
		for _, c := range h.clients {
			c.former = formerSelection{c.selected, h.exhibit.nameOf(c.selected), e.sim != nil && e.scene == h.exhibit.scene}
		}
	}
	h.exhibit, h.session, h.failure, h.mistake = e, nil, "", ""
	h.transport = transport{paused: h.paused || e.Paused, awaitsTab: e.Paused && len(h.clients) == 0, nextStep: time.Now()}
	h.keys.dropTaps()
	if e.Paused {
		h.wanted.Store(true)
	}
}

// touch notes that the world may have changed without a step.
func (h *hub) touch() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.edited = true
	h.revision++
	h.keys.endStep()
}

func (h *hub) finish() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.finished, h.edited = true, true
	h.revision++
}

// forget frees the timeline of a closed viewer.
func (h *hub) forget() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.session = nil
}

// attend does all that the tabs have asked for, short of a step.
func (h *hub) attend() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.visits.Add(1)
	now := time.Now()
	if len(h.clients) == 0 {
		if !h.paced && !h.awaitsTab && !h.finished && now.Sub(h.leftAt) > grace {
			h.session, h.transport = nil, transport{}
			h.keys.dropTaps()
			if h.wanted.Store(false); h.isClosed() { // Close may just have set it.
				h.wanted.Store(true)
			}
		}
		return
	}
	if h.session == nil || h.session.isOutdated() {
		h.session, h.rewound = newSession(h.exhibit), false
		h.revision++
	}
	s := h.session
	if h.paused || h.finished || len(s.timeline.moments) == 0 {
		s.record()
	}
	if h.rewound = h.rewound && len(s.timeline.moments) > 0 && s.timeline.at(h.cursor) != s.timeline.newest(); h.replay(&s.timeline, now) {
		h.revision++
	}
	h.paused = h.paused || h.finished && !h.rewound
	for _, c := range h.clients {
		if c.session != s {
			c.enter(s)
		}
		c.pointer.resolve(c, h.shown)
		c.search.resolve(h.shown)
	}
	if h.frameWanted() && !now.Before(h.nextFrame) {
		h.publish()
	}
}

// shown returns the moment that the tabs see. If the past cannot be restored it says so, and returns to the present.
func (h *hub) shown() *sight {
	if h.rewound {
		past, err := h.session.revisit(h.session.timeline.at(h.cursor))
		if err == nil {
			return past
		}
		h.rewound, h.paused, h.failure = false, true, err.Error()
	}
	return h.session.present()
}

// mayStep reports whether the world may take a step now, and if so counts it as taken.
func (h *hub) mayStep() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	now := time.Now()
	switch {
	case h.rewound || h.finished || h.paced && len(h.clients) == 0:
		return false
	case h.stepsOwed > 0:
		h.stepsOwed--
		return true
	case h.paused || h.paced && now.Before(h.nextStep):
		return false
	}
	h.pace(now, h.exhibit.dt)
	return true
}

// sleep returns when there may be something to do. It sets no timer while there is no tab to wait for or to serve.
func (h *hub) sleep() {
	var alarm <-chan time.Time
	if at, set := h.nextDuty(); set {
		alarm = time.After(time.Until(at))
	}
	select {
	case <-h.pokes:
	case <-h.done:
	case <-alarm:
	}
}

func (h *hub) nextDuty() (at time.Time, set bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	at = time.Now().Add(longestNap)
	if len(h.clients) == 0 {
		return at, !h.paced && !h.awaitsTab && !h.finished
	}
	if !h.paused && h.nextStep.Before(at) {
		at = h.nextStep
	}
	if h.frameWanted() && h.nextFrame.Before(at) {
		at = h.nextFrame
	}
	return at, true
}

// beginStep joins each pointer to the body that it drags. The joints last for just this step, so the program and its
// snapshots never meet them.
func (h *hub) beginStep() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, c := range h.clients {
		if h.session != nil && c.session == h.session {
			h.pulls = c.pointer.pull(h.pulls, h.session)
		}
	}
	h.began = time.Now()
}

func (h *hub) endStep(err error) {
	spent := time.Since(h.began)
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, joint := range h.pulls {
		_ = h.exhibit.world.RemoveJoint(joint) // It may have gone with its body.
	}
	h.pulls, h.failure, h.edited = h.pulls[:0], "", false
	h.keys.endStep()
	h.revision++
	if err != nil {
		h.paused, h.stepsOwed, h.failure = h.paused || h.paced, 0, err.Error()
		return
	}
	if s := h.session; s != nil && len(h.clients) > 0 && !s.isOutdated() {
		s.noteStep(spent)
		for _, c := range h.clients {
			if c.session == s {
				c.speeds.note(h.exhibit.steps, h.exhibit.world, c.selected)
			}
		}
	}
}

func (h *hub) frameWanted() bool { return slices.ContainsFunc(h.clients, h.wantsFrame) }

func (h *hub) wantsFrame(c *client) bool {
	return c.credit > 0 && c.seen != h.revision && len(c.deliveries) < cap(c.deliveries)
}

// publish gives one frame to all the tabs that are waiting for one, and to each its own notes.
func (h *hub) publish() {
	var f *frame
	select {
	case f = <-h.spare:
	default:
		f = &frame{home: h.spare}
	}
	s, plotted := h.session, true
	if h.edited {
		s.recordAgain()
		h.edited = false
	}
	waiting := slices.DeleteFunc(slices.Clone(h.clients), func(c *client) bool { return !h.wantsFrame(c) })
	var wanted overlays
	for _, c := range waiting {
		wanted.Contacts, wanted.Islands, wanted.Loads = wanted.Contacts || c.wants.Contacts, wanted.Islands || c.wants.Islands, wanted.Loads || c.wants.Loads
		if h.paused {
			plotted = c.speeds.fillIn(s, h.shownStep(), c.selected) && plotted
		}
	}
	view := h.shown()
	s.sample(f, view, wanted)
	for _, c := range h.clients {
		f.joints = c.pointer.appendLeash(f.joints, view)
	}
	head := &f.header
	head.Paused, head.Finished, head.Playable, head.Fault = h.paused, h.finished, h.keys.used.Load(), cmp.Or(h.mistake, h.failure)

	f.holders.Store(1)
	for _, c := range waiting {
		c.credit, c.seen = c.credit-1, h.revision
		f.holders.Add(1)
		c.deliveries <- delivery{f, c.takeNotes(view)}
	}
	h.nextFrame = time.Now().Add(max(minFrameGap, time.Duration(f.weight())*gapPerBody))
	if f.release(); !plotted {
		h.revision++
	}
}

func (h *hub) shownStep() int {
	if h.rewound {
		return h.cursor
	}
	return h.exhibit.steps
}
