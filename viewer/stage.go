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

// stage owns the world. Other goroutines use only post and done.
type stage struct {
	commands chan command
	done     chan struct{}

	choices []Choice
	show    *show
	clients []*client
	spare   chan *frame

	paused   bool
	fault    string     // why the last step or pick failed
	tapped   scene.Keys // pressed since the last step, which sees them even if they are up again
	revision uint64     // grows with every change that a browser should see

	nextStep, nextFrame time.Time
}

func newStage(choices []Choice, first int) (*stage, error) {
	if first < 0 || first >= len(choices) {
		return nil, fmt.Errorf("viewer: no scene %d among %d", first, len(choices))
	}
	show, err := newShow(choices, first)
	if err != nil {
		return nil, err
	}
	return &stage{
		commands: make(chan command, 64), done: make(chan struct{}), spare: make(chan *frame, window+1),
		choices: choices, show: show, revision: 1,
	}, nil
}

func (s *stage) post(c command) {
	select {
	case s.commands <- c:
	case <-s.done:
	}
}

// run sets no timer while there is nothing to step or send, so an idle viewer takes no time.
func (s *stage) run(ctx context.Context) {
	defer close(s.done)
	defer func() { s.show.sim.Close() }()
	timer := time.NewTimer(0)
	for {
		select {
		case <-ctx.Done():
			return
		case <-timer.C:
		case c := <-s.commands:
			s.obey(c)
		}
		s.turn()
		switch running, awaited := s.isRunning(), s.isAwaited(); {
		case awaited && (!running || s.nextFrame.Before(s.nextStep)):
			timer.Reset(time.Until(s.nextFrame))
		case running:
			timer.Reset(time.Until(s.nextStep))
		default:
			timer.Stop()
		}
	}
}

// turn does what is due: the waiting commands, a step and a frame.
func (s *stage) turn() {
	for range len(s.commands) { // and no more, so that a flood cannot hold the world up
		s.obey(<-s.commands)
	}
	if now := time.Now(); s.isRunning() && !now.Before(s.nextStep) {
		if now.Sub(s.nextStep) > maxLag {
			s.nextStep = now.Add(-maxLag)
		}
		s.nextStep = s.nextStep.Add(time.Duration(s.show.sim.Setup.Dt * float64(time.Second)))
		s.step()
	}
	if now := time.Now(); s.isAwaited() && !now.Before(s.nextFrame) {
		s.publish(now)
	}
}

func (s *stage) isRunning() bool { return !s.paused && len(s.clients) > 0 }

func (s *stage) isAwaited() bool { return slices.ContainsFunc(s.clients, s.isHungry) }

func (s *stage) isHungry(c *client) bool {
	return c.credit > 0 && c.seen != s.revision && len(c.frames) < cap(c.frames)
}

func (s *stage) step() {
	keys := s.tapped
	for _, c := range s.clients {
		keys |= c.keys
	}
	s.tapped = 0
	s.revision++
	if err := s.show.step(keys); err != nil {
		s.paused, s.fault = true, err.Error()
	}
}

// publish gives one frame to all the browsers that are waiting for one.
func (s *stage) publish(now time.Time) {
	var f *frame
	select {
	case f = <-s.spare:
	default:
		f = &frame{home: s.spare}
	}
	var wanted extras
	for _, c := range s.clients {
		if s.isHungry(c) {
			wanted = extras{wanted.Contacts || c.wants.Contacts, wanted.Islands || c.wants.Islands}
		}
	}
	s.show.sample(f, wanted)
	f.header.Paused, f.header.Fault = s.paused, s.fault
	s.nextFrame = now.Add(max(minFrameGap, time.Duration(f.weight())*gapPerBody))

	f.holders.Store(1)
	for _, c := range s.clients {
		if s.isHungry(c) {
			c.credit, c.seen = c.credit-1, s.revision
			f.holders.Add(1)
			c.frames <- f
		}
	}
	f.release()
}

func (s *stage) obey(c command) {
	wasRunning, from := s.isRunning(), c.from
	switch c.Do {
	case verbReady:
		from.credit = min(from.credit+1, window)
		return
	case verbJoin:
		s.clients = append(s.clients, from)
	case verbLeave:
		s.show.release(from)
		s.clients = slices.DeleteFunc(s.clients, func(other *client) bool { return other == from })
	case verbPause:
		s.paused = true
	case verbResume:
		s.paused, s.fault = false, ""
	case verbStep:
		s.paused, s.fault = true, ""
		s.step()
	case verbReset:
		s.pick(s.show.about.Scene)
	case verbPick:
		s.pick(c.Scene)
	case verbKeys:
		s.tapped |= c.Keys &^ from.keys
		from.keys = c.Keys
	case verbShow:
		from.wants = c.extras
	case verbGrab:
		if !s.show.grab(from, physics.V(c.X, c.Y), c.Reach) && len(from.misses) < cap(from.misses) {
			from.misses <- c.Grab
		}
	case verbDrag:
		s.show.drag(from, physics.V(c.X, c.Y))
	case verbRelease:
		s.show.release(from)
	}
	if !wasRunning {
		s.nextStep = time.Now()
	}
	if !wasRunning || !s.isRunning() { // Otherwise the next step shows the change.
		s.revision++
	}
}

// pick keeps the present scene if the new one cannot start.
func (s *stage) pick(choice int) {
	show, err := newShow(s.choices, choice)
	if err != nil {
		s.fault = err.Error()
		return
	}
	s.show.sim.Close()
	s.show, s.fault, s.tapped, s.nextStep = show, "", 0, time.Now()
	for _, c := range s.clients {
		c.grip = physics.Joint{} // In the new world the handle could name one of the scene's joints.
	}
}
