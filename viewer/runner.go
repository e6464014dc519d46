package viewer

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

const (
	// maxLag is the most lost time that the world makes up for. A slower one runs in slow motion.
	maxLag = 100 * time.Millisecond

	// Frames are spaced by their size, which bounds the share of the machine that streaming takes:
	// at most 40 a second of 100,000 bodies.
	minFrameGap = 8 * time.Millisecond
	gapPerBody  = 250 * time.Nanosecond
)

// runner owns the world. Other goroutines use only post and done.
type runner struct {
	commands chan command
	done     chan struct{}

	choices []Choice
	session *session
	clients []*client
	spare   chan *frame

	paused   bool
	failure  string     // why the last step or pick failed
	tapped   scene.Keys // pressed since the last step, which sees them even if they are up again
	revision uint64     // grows with every change that a browser should see

	nextStep, nextFrame time.Time
}

func newRunner(choices []Choice, first int) (*runner, error) {
	if first < 0 || first >= len(choices) {
		return nil, fmt.Errorf("viewer: no scene %d among %d", first, len(choices))
	}
	session, err := newSession(choices, first)
	if err != nil {
		return nil, err
	}
	return &runner{
		commands: make(chan command, 64), done: make(chan struct{}), spare: make(chan *frame, window+1),
		choices: choices, session: session, revision: 1,
	}, nil
}

func (s *runner) post(c command) {
	select {
	case s.commands <- c:
	case <-s.done:
	}
}

// run sets no timer while there is nothing to step or send, so an idle viewer takes no time.
func (s *runner) run(ctx context.Context) {
	defer close(s.done)
	defer func() { s.session.sim.Close() }()
	timer := time.NewTimer(0)
	for {
		select {
		case <-ctx.Done():
			return
		case <-timer.C:
		case c := <-s.commands:
			s.handle(c)
		}
		s.tick()
		switch running, awaited := s.isRunning(), s.frameWanted(); {
		case awaited && (!running || s.nextFrame.Before(s.nextStep)):
			timer.Reset(time.Until(s.nextFrame))
		case running:
			timer.Reset(time.Until(s.nextStep))
		default:
			timer.Stop()
		}
	}
}

// tick does what is due: the waiting commands, a step and a frame.
func (s *runner) tick() {
	for range len(s.commands) { // and no more, so that a flood cannot hold the world up
		s.handle(<-s.commands)
	}
	if now := time.Now(); s.isRunning() && !now.Before(s.nextStep) {
		if now.Sub(s.nextStep) > maxLag {
			s.nextStep = now.Add(-maxLag)
		}
		s.nextStep = s.nextStep.Add(time.Duration(s.session.sim.Setup.Dt * float64(time.Second)))
		s.step()
	}
	if now := time.Now(); s.frameWanted() && !now.Before(s.nextFrame) {
		s.publish(now)
	}
}

func (s *runner) isRunning() bool { return !s.paused && len(s.clients) > 0 }

func (s *runner) frameWanted() bool { return slices.ContainsFunc(s.clients, s.wantsFrame) }

func (s *runner) wantsFrame(c *client) bool {
	return c.credit > 0 && c.seen != s.revision && len(c.frames) < cap(c.frames)
}

func (s *runner) step() {
	keys := s.tapped
	for _, c := range s.clients {
		keys |= c.keys
	}
	s.tapped = 0
	s.revision++
	if err := s.session.step(keys); err != nil {
		s.paused, s.failure = true, err.Error()
	}
}

// publish gives one frame to all the browsers that are waiting for one.
func (s *runner) publish(now time.Time) {
	var f *frame
	select {
	case f = <-s.spare:
	default:
		f = &frame{home: s.spare}
	}
	var wanted overlays
	for _, c := range s.clients {
		if s.wantsFrame(c) {
			wanted = overlays{wanted.Contacts || c.wants.Contacts, wanted.Islands || c.wants.Islands, wanted.Loads || c.wants.Loads}
		}
	}
	s.session.sample(f, wanted)
	f.header.Paused, f.header.Fault = s.paused, s.failure
	s.nextFrame = now.Add(max(minFrameGap, time.Duration(f.weight())*gapPerBody))

	f.holders.Store(1)
	for _, c := range s.clients {
		if s.wantsFrame(c) {
			c.credit, c.seen = c.credit-1, s.revision
			f.holders.Add(1)
			c.frames <- f
		}
	}
	f.release()
}

func (s *runner) handle(c command) {
	wasRunning, from := s.isRunning(), c.from
	switch c.Do {
	case verbReady:
		from.credit = min(from.credit+1, window)
		return
	case verbJoin:
		s.clients = append(s.clients, from)
	case verbLeave:
		s.session.release(from)
		s.clients = slices.DeleteFunc(s.clients, func(other *client) bool { return other == from })
	case verbPause:
		s.paused = true
	case verbResume:
		s.paused, s.failure = false, ""
	case verbStep:
		s.paused, s.failure = true, ""
		s.step()
	case verbReset:
		s.pick(s.session.about.Scene)
	case verbPick:
		s.pick(c.Scene)
	case verbKeys:
		s.tapped |= c.Keys &^ from.keys
		from.keys = c.Keys
	case verbShow:
		from.wants = c.overlays
	case verbGrab:
		if !s.session.grab(from, physics.V(c.X, c.Y), c.Reach) && len(from.misses) < cap(from.misses) {
			from.misses <- c.Grab
		}
	case verbDrag:
		s.session.drag(from, physics.V(c.X, c.Y))
	case verbRelease:
		s.session.release(from)
	}
	if !wasRunning {
		s.nextStep = time.Now()
	}
	if !wasRunning || !s.isRunning() { // Otherwise the next step shows the change.
		s.revision++
	}
}

// pick keeps the present scene if the new one cannot start.
func (s *runner) pick(choice int) {
	session, err := newSession(s.choices, choice)
	if err != nil {
		s.failure = err.Error()
		return
	}
	s.session.sim.Close()
	s.session, s.failure, s.tapped, s.nextStep = session, "", 0, time.Now()
	for _, c := range s.clients {
		c.mouseJoint = physics.Joint{} // In the new world the handle could name one of the scene's joints.
	}
}
