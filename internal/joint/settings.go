package joint

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
)

// Settings are all that a JointDef says apart from bodies and geometry.
type Settings struct {
	Linear, Angular         Freedom
	Velocity                geom.Vec // of a motor joint
	BreakForce, BreakTorque float64
	UserData                uint64
	Bungee                  bool
}

// Check finds the first value that is out of range for a type of joint.
func (s *Settings) Check(typ Type, k *check.Values) {
	if typ == DistanceType || typ == PulleyType {
		k.NotNegative("Length", s.Linear.Target)
		k.NotNegative("Limit.Max", s.Linear.Limit.maxOr(0))
	}
	s.Linear.check(k)
	s.Angular.check(k)
	k.Vec("Velocity", s.Velocity)
	k.NotNegative("BreakForce", s.BreakForce)
	k.NotNegative("BreakTorque", s.BreakTorque)
}

// unmarked returns the settings without the marks of check.Off.
func (s *Settings) unmarked() Settings {
	plain := *s
	for _, f := range [2]*Freedom{&plain.Linear, &plain.Angular} {
		f.Spring.Hertz, f.Motor.MaxForce = check.Unmarked(f.Spring.Hertz), check.Unmarked(f.Motor.MaxForce)
	}
	return plain
}

// Freedom is what acts on a joint's position, or on its angle.
type Freedom struct {
	Spring Spring
	Target float64
	Limit  Limit
	Motor  Motor
}

// isFree reports whether no spring, motor or limit acts.
func (f *Freedom) isFree() bool {
	return f.Spring.Hertz == 0 && f.Motor.MaxForce == 0 && f.Limit == Limit{}
}

func (f *Freedom) check(k *check.Values) {
	k.ZeroOrPositive("Spring.Hertz", f.Spring.Hertz)
	k.NotNegative("Spring.Damping", f.Spring.Damping)
	k.NotNegative("Spring.MaxForce", f.Spring.MaxForce)
	k.Number("Target", f.Target)
	k.Number("Motor.Speed", f.Motor.Speed)
	k.NotNegative("a motor's MaxForce", f.Motor.MaxForce)
	k.Number("Limit.Min", f.Limit.minOr(0))
	k.Between("Limit.Max", f.Limit.maxOr(tuning.MaxValue), f.Limit.minOr(-tuning.MaxValue), tuning.MaxValue)
}

func (f *Freedom) rows(locked bool) record.Freedom {
	rows := record.Freedom{
		Omega: 2 * math.Pi * f.Spring.Hertz, Damping: f.Spring.Damping, Target: f.Target,
		MinForce: -record.Unbounded, MaxForce: record.Unbounded, Speed: f.Motor.Speed, MaxMotorForce: f.Motor.MaxForce,
		Lower: f.Limit.minOr(-record.Unbounded), Upper: f.Limit.maxOr(record.Unbounded),
	}
	if locked {
		rows.Omega, rows.Damping, rows.Rigid = record.Unbounded, tuning.JointDamping, 1
	} else if f.Spring.MaxForce > 0 {
		rows.MinForce, rows.MaxForce = -f.Spring.MaxForce, f.Spring.MaxForce
	}
	return rows
}

// Spring is physics.Spring, which documents it.
type Spring struct{ Hertz, Damping, MaxForce float64 }

// Motor is physics.Motor, which documents it.
type Motor struct{ Speed, MaxForce float64 }

func (m Motor) drives() bool { return m.Speed != 0 && m.MaxForce > 0 }

// Limit bounds a position or an angle. A bound that it does not have is 0.
type Limit struct {
	Min, Max       float64
	HasMin, HasMax bool
}

func (l *Limit) minOr(none float64) float64 {
	if l.HasMin {
		return l.Min
	}
	return none
}

func (l *Limit) maxOr(none float64) float64 {
	if l.HasMax {
		return l.Max
	}
	return none
}
