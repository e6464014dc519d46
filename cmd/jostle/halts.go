package main

import (
	"fmt"
	"io"

	"github.com/jostle/jostle/scene"
)

// halts counts the bodies that ran away in a run.
type halts struct{ count, firstStep int }

func (h *halts) note(sim *scene.Simulation) {
	if h.count == 0 {
		h.firstStep = sim.Steps()
	}
	h.count += len(sim.World.Events().Halted)
}

// warn ignores a failure to write, since there is nowhere else to report to.
func (h *halts) warn(stderr io.Writer) {
	switch {
	case h.count == 1:
		_, _ = fmt.Fprintf(stderr, "jostle: 1 body ran out of range and was halted, in step %d\n", h.firstStep)
	case h.count > 1:
		_, _ = fmt.Fprintf(stderr, "jostle: %d bodies ran out of range and were halted, the first in step %d\n", h.count, h.firstStep)
	}
}
