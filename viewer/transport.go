package viewer

import "time"

// maxLag is the most lost time that a world makes up for. A slower one runs in slow motion.
const maxLag = 100 * time.Millisecond

// transport is the state of the page's buttons: whether time runs, and which moment is shown. The live world stands still
// while the past is shown, and is never wound back itself.
type transport struct {
	paused    bool
	awaitsTab bool // It stays paused even with no tab.
	finished  bool // The program takes no more steps.
	stepsOwed int  // single steps that were asked for

	rewound bool
	cursor  int // the step that is shown, if rewound

	nextStep time.Time // of a scene or a replay
}

// handle takes a timeline that may be nil.
func (t *transport) handle(c command, past *timeline) {
	recorded := past != nil && len(past.moments) > 0
	if t.paused = c.Do != verbResume; c.Do == verbResume || c.Do == verbPause {
		t.nextStep, t.stepsOwed = time.Now(), 0
	}
	if c.Do == verbStep && (!t.rewound || !recorded) {
		t.stepsOwed++
		return
	}
	if !recorded {
		return
	}
	shown := past.newest().Step
	if t.rewound {
		shown = past.at(t.cursor).Step
	}
	switch c.Do {
	case verbResume:
		if t.finished && !t.rewound {
			t.goTo(past, &past.moments[0])
		}
	case verbStep:
		t.goTo(past, past.after(shown))
	case verbBack:
		t.goTo(past, past.at(shown-1))
	case verbSeek:
		t.goTo(past, past.at(c.Step))
	case verbNextMark:
		t.goTo(past, past.marked(shown, 1))
	case verbLastMark:
		t.goTo(past, past.marked(shown, -1))
	}
}

// goTo stays put if there is no such moment.
func (t *transport) goTo(past *timeline, m *moment) {
	if m != nil {
		t.cursor, t.rewound, t.stepsOwed = m.Step, m != past.newest(), 0
	}
}

// replay moves through the past in real time, until it meets the present. It reports whether it moved.
func (t *transport) replay(past *timeline, now time.Time) (moved bool) {
	for t.rewound && !t.paused && !now.Before(t.nextStep) {
		from := past.at(t.cursor)
		to := past.after(from.Step)
		t.goTo(past, to)
		t.pace(now, float64(to.Step-from.Step)*to.dt)
		moved = true
	}
	return moved
}

// pace puts the next step some seconds after the last.
func (t *transport) pace(now time.Time, seconds float64) {
	if now.Sub(t.nextStep) > maxLag {
		t.nextStep = now.Add(-maxLag)
	}
	t.nextStep = t.nextStep.Add(time.Duration(seconds * float64(time.Second)))
}
