package physics

import (
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/internal/wire"
)

// Section CONF has a number for every setting, also for one that the world chooses as it goes. Section PACE
// says which those are. Version 1 lacks it, and so keeps every setting at the number that it had.

func (w *World) savePace(out *wire.Writer) {
	filled := w.Config().filled
	out.Section("PACE")
	for _, nominal := range [...]float64{float64(filled.substeps), filled.hertz, filled.threshold, filled.sleepSpeed} {
		out.Bool(nominal > 0)
	}
	out.F64(w.pace.dt)
	out.U32(w.pace.steps)
	out.Bool(w.pace.steered)
}

func (s *staging) loadPace(in wire.Reader) error {
	c := &s.config
	if s.pace = (pace{dt: min(s.store.Env.H*float64(c.Substeps), tuning.MaxDt)}); in.Empty() {
		return in.Close()
	}
	given := *c
	if in.Bool() {
		c.Substeps = 0
	}
	if in.Bool() {
		c.ContactHertz = 0
	}
	if in.Bool() {
		c.RestitutionThreshold = Optional{}
	}
	if in.Bool() {
		c.SleepSpeed = 0
	}
	filled := c.withNominal()
	filled.filled = given.filled
	in.Require(filled == given, "a setting is both given and chosen")
	s.pace.dt, s.pace.steps, s.pace.steered = in.Between(0, tuning.MaxDt), in.U32(), in.Bool()
	return in.Close()
}
