package physics

import (
	"cmp"
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/tuning"
)

// Stepper steps a world at a fixed rate from a loop whose frames take uneven times, and gives poses
// between steps so that motion looks smooth. Set World, call [Stepper.Advance] once a frame, and draw
// with [Stepper.Pose]. Do not copy one that is in use.
type Stepper struct {
	World *World

	// Dt is the length of a step. The default is 1/60.
	Dt float64

	// MaxSteps is the most that one frame may take. Time beyond them is dropped, so that a slow frame
	// cannot make the next one slower still. The default is 5.
	MaxSteps int

	// Before and After, unless nil, are called around every step: apply input in one, and read events in
	// the other. An error from either ends the frame.
	Before, After func(dt float64) error

	owed     float64 // seconds not yet stepped
	fraction float64
	moved    []Body   // in the last step
	strides  []stride // by body
}

// stride is how a body's centre of mass moved in the last step.
type stride struct {
	body     Body // zero if it did not
	from, to geom.Pose
}

// Frame says what one call of [Stepper.Advance] did.
type Frame struct {
	Steps   int
	Dropped float64 // seconds given up because of MaxSteps
}

// Advance takes as many steps as are due after some more seconds have passed.
func (s *Stepper) Advance(seconds float64) (frame Frame, err error) {
	const defaultDt, defaultMaxSteps = 1.0 / 60, 5
	dt, most := cmp.Or(s.Dt, defaultDt), cmp.Or(s.MaxSteps, defaultMaxSteps)
	var k check.Values
	if s.World == nil {
		k.Fail("Stepper.World", "nil", "a world")
	}
	k.Between("Stepper.Dt", dt, tuning.MinDt, tuning.MaxDt)
	k.Between("Stepper.MaxSteps", float64(most), 1, math.MaxInt32)
	if k.NotNegative("seconds", seconds); k.Err != nil {
		return frame, k.Err
	}
	const rounding = 1e-9 // of a step: frames that add up to one must not fall just short
	s.owed += seconds
	due := math.Floor(s.owed/dt + rounding)
	if excess := due - float64(most); excess > 0 {
		frame.Dropped, due = float64(excess*dt), float64(most)
		s.owed = min(max(s.owed-frame.Dropped, float64(due*dt)), float64((due+1)*dt))
	}
	for err == nil && frame.Steps < int(due) {
		if err = callUnlessNil(s.Before, dt); err == nil {
			err = s.step(dt)
		}
		if err == nil {
			s.owed = max(s.owed-dt, 0)
			frame.Steps++
			err = callUnlessNil(s.After, dt)
		}
	}
	s.fraction = min(s.owed/dt, 1)
	return frame, err
}

func callUnlessNil(f func(dt float64) error, dt float64) error {
	if f == nil {
		return nil
	}
	return f(dt)
}

// step notes the poses of the awake bodies on both sides of a step. The others cost nothing.
func (s *Stepper) step(dt float64) error {
	w := s.World
	for _, b := range s.moved {
		s.strides[b.index()].body = Body{}
	}
	s.moved, s.strides = s.moved[:0], buffer.Extended(s.strides, len(w.store.Bodies))
	for row := range w.store.Rows.Awake() {
		s.begin(w.bodyHandle(w.store.Env.Body[row]), w.store.MassPose(row))
	}
	if err := w.Step(dt); err != nil {
		return err
	}
	for _, b := range w.events.woke {
		if w.Alive(b) && s.strides[b.index()].body != b {
			// Woken within the step, so not seen before it. Its velocity says where it came from.
			row := w.store.Row(b.index())
			back := geom.Rotation(float64(-dt * w.store.Env.Spin[row]))
			s.begin(b, geom.Pose{Position: w.store.Center(row).AddScaled(w.store.Velocity(row), -dt), Rotation: w.store.Rotation(row).Mul(back)})
		}
	}
	for _, b := range s.moved {
		if w.Alive(b) { // a sink or its lifetime may have ended it
			s.strides[b.index()].to = w.store.MassPose(w.store.Row(b.index()))
		}
	}
	return nil
}

func (s *Stepper) begin(b Body, from geom.Pose) {
	s.moved, s.strides[b.index()] = append(s.moved, b), stride{body: b, from: from}
}

// Fraction returns how far the frame is from the last step's start to its end, from 0 to 1.
// Use it to blend things of your own.
func (s *Stepper) Fraction() float64 { return s.fraction }

// Pose returns where to draw a body in this frame, or false if the handle is stale. That is a place
// within the last step, so the picture is one step behind. A body that has been added, teleported or
// restored since is drawn where it is.
func (s *Stepper) Pose(b Body) (geom.Pose, bool) {
	w := s.World
	if w == nil || !w.Alive(b) {
		return geom.Pose{}, false
	}
	row := w.store.Row(b.index())
	if b.Index() >= len(s.strides) {
		return w.store.Pose(row), true
	}
	last := &s.strides[b.index()]
	if last.body != b || last.to != w.store.MassPose(row) {
		return w.store.Pose(row), true
	}
	back := 1 - s.fraction
	center := last.to.Position.AddScaled(w.store.NearestImage(last.from.Position.Sub(last.to.Position)), back)
	center = w.store.Wrapped(center)
	rotation := last.to.Rotation
	if last.from.Rotation != rotation {
		rotation = rotation.Mul(geom.Rotation(float64(back * rotation.Relative(last.from.Rotation).Angle())))
	}
	return geom.Pose{Position: center.Sub(rotation.Apply(w.store.BodyAt(row).Center)), Rotation: rotation}, true
}
