package physics

import (
	"math"

	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
)

// carriedShare is the share of a conveyor's speed, or of the sleep speed if that is less, above which
// a body counts as carried along.
const carriedShare = 0.1

// isCarried reports whether a surface contact is a conveyor that moves its load, however slowly.
// A load that is blocked may sleep, since whatever frees it will wake it.
func (w *World) isCarried(e record.Edge) bool {
	m, conveyor := &w.store.Env.Manifolds[e.Index()], float64(w.store.Env.Surfaces[e.Index()].Conveyor)
	if conveyor == 0 || w.store.Env.ManifoldImpulses[e.Index()].TotalNormal == 0 {
		return false
	}
	tangent := V(m.NormalX, m.NormalY).Perp()
	speed := func(end record.End, arm float32) float64 {
		if end <= record.Fixed {
			return 0
		}
		return w.store.Velocity(record.Row(end)).Dot(tangent) + float64(w.store.Env.Spin[end]*float64(arm))
	}
	slide := speed(e.B, m.SlideArmB) - speed(e.A, m.SlideArmA)
	return math.Abs(slide) > carriedShare*min(math.Abs(conveyor), w.store.SleepSpeedAt(tuning.Scale(m.Scale)))
}
