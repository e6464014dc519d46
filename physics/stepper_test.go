package physics_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/jostle/jostle/internal/pool/pooltest"
	"github.com/jostle/jostle/physics"
)

func (f fixture) frame(s *physics.Stepper, seconds float64) physics.Frame {
	f.t.Helper()
	frame, err := s.Advance(seconds)
	f.must(err)
	return frame
}

func drawnAt(s *physics.Stepper, b physics.Body) vec {
	pose, _ := s.Pose(b)
	return pose.Position
}

func TestStepperDrawsSteadyMotionFromUnevenFrames(t *testing.T) {
	f := newWorld(t, physics.Config{Bounds: torus(v(0, 0), v(10, 10))})
	b := f.add(bodyDef{Position: v(4, 5), Velocity: v(37, 0), Spin: 3}, physics.Circle(0.3).At(v(1, 0), 0))
	calls := 0
	s := physics.Stepper{
		World:  f.World,
		Before: func(float64) error { f.near("calls before a step", float64(calls%2), 0, 0); calls++; return nil },
		After:  func(float64) error { calls++; return nil },
	}
	random, steps, clock := rand.New(rand.NewPCG(1, 1)), f.frame(&s, dt).Steps, dt
	for range 300 {
		seconds := 0.05 * random.Float64() * random.Float64()
		steps, clock = steps+f.frame(&s, seconds).Steps, clock+seconds
		pose, _ := s.Pose(b)
		f.nearVec("the centre", pose.Apply(v(1, 0)), v(math.Mod(5+37*(clock-dt), 10), 5), 1e-9)
		f.near("the angle", math.Remainder(pose.Rotation.Angle()-3*(clock-dt), 2*math.Pi), 0, 1e-3)
	}
	f.near("steps", float64(steps), math.Floor(clock/dt), 0)
	f.near("calls", float64(calls), float64(2*steps), 0)
	f.near("allocations", pooltest.AllocsPerRun(20, func() { _, _ = s.Advance(0.02); s.Pose(b) }), 0, 0)
}

func TestStepperCapsCatchingUp(t *testing.T) {
	f := newWorld(t, physics.Config{})
	s := physics.Stepper{World: f.World, Dt: 0.1, MaxSteps: 3}
	frame := f.frame(&s, 1.04)
	f.near("steps", float64(frame.Steps), 3, 0)
	f.near("the time dropped", frame.Dropped, 0.7, 1e-12)
	f.near("the fraction", s.Fraction(), 0.4, 1e-12)
	f.frame(&s, 0.06)
	for i := range 3000 {
		f.near("steps in a third of a step", float64(f.frame(&s, 0.1/3).Steps), float64(i%3/2), 0)
	}
	f.frame(&s, 1e15)
	f.atMost("steps after an age", float64(f.frame(&s, 0).Steps), 1)
}

func TestStepperSmearsNoJump(t *testing.T) {
	f := newWorld(t, physics.Config{})
	drifter := bodyDef{Velocity: v(6, 0)}
	early, late, gone := f.add(drifter), f.add(drifter), f.add(drifter)
	s := physics.Stepper{World: f.World}
	f.frame(&s, 1.5*dt)
	s.Before = func(float64) error { return f.Teleport(early, v(50, 0), 0) }
	s.After = func(float64) error { return f.Teleport(late, v(70, 0), 0) }
	f.frame(&s, dt)
	f.nearVec("a body teleported before the step", drawnAt(&s, early), v(50.05, 0), 1e-9)
	f.nearVec("one teleported after it", drawnAt(&s, late), v(70, 0), 0)
	f.must(f.Remove(gone))
	if _, ok := s.Pose(gone); ok {
		t.Error("a removed body has a pose")
	}
	for range 40 {
		f.nearVec("a new body", drawnAt(&s, f.at(9, 9)), v(9, 9), 0)
	}
}

func TestStepperBlendsABodyWokenInTheStep(t *testing.T) {
	f := newWorld(t, physics.Config{})
	sleeper := f.add(bodyDef{Asleep: true}, physics.Circle(0.5))
	f.add(bodyDef{Position: v(-1, 0), Velocity: v(12, 0)}, physics.Circle(0.5))
	s := physics.Stepper{World: f.World}
	f.frame(&s, 1.5*dt)
	f.nearVec("its place half way", drawnAt(&s, sleeper), v(6*dt/2, 0), 0.01)
}

func TestStepperReportsErrors(t *testing.T) {
	f := newWorld(t, physics.Config{})
	for _, s := range []physics.Stepper{{}, {World: f.World, Dt: -1}, {World: f.World, MaxSteps: -1}} {
		if _, err := s.Advance(1); !errors.Is(err, physics.ErrInvalid) {
			t.Errorf("Dt %v and MaxSteps %v get %v", s.Dt, s.MaxSteps, err)
		}
	}
	over := errors.New("game over")
	s := physics.Stepper{World: f.World, After: func(float64) error { return over }}
	if _, err := s.Advance(math.NaN()); !errors.Is(err, physics.ErrInvalid) {
		t.Errorf("NaN seconds get %v", err)
	}
	if frame, err := s.Advance(3 * dt); !errors.Is(err, over) || frame.Steps != 1 {
		t.Errorf("got %v after %d steps, want %v after 1", err, frame.Steps, over)
	}
}

func TestStepperOutlivesABodyThatItsStepRemoves(t *testing.T) {
	f := newWorld(t, physics.Config{})
	stepper := physics.Stepper{World: f.World}
	b := f.add(bodyDef{Velocity: v(1, 0), Lifetime: 1.5 * dt}, physics.Circle(1))
	for range 3 {
		f.frame(&stepper, dt)
	}
	if _, ok := stepper.Pose(b); ok {
		t.Error("a body that has expired is still drawn")
	}
}
