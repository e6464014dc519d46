package main

import (
	"fmt"
	"io"

	"github.com/jostle/jostle/scene"
)

// tally counts something that went amiss in a run.
type tally struct{ count, firstStep int }

func (t *tally) add(count, step int) {
	if t.count == 0 {
		t.firstStep = step
	}
	t.count += count
}

// warnings is what the user of a run must know of its results.
type warnings struct {
	halted tally // bodies that ran away
	heaped tally // steps in which a heap was thinned
}

func (w *warnings) note(sim *scene.Simulation) {
	w.halted.add(len(sim.World.Events().Halted), sim.Steps())
	w.heaped.add(min(sim.World.Stats().CutSearches, 1), sim.Steps())
}

// print ignores a failure to write, since there is nowhere else to report to.
func (w *warnings) print(stderr io.Writer) {
	switch h := w.halted; {
	case h.count == 1:
		_, _ = fmt.Fprintf(stderr, "jostle: 1 body ran out of range and was halted, in step %d\n", h.firstStep)
	case h.count > 1:
		_, _ = fmt.Fprintf(stderr, "jostle: %d bodies ran out of range and were halted, the first in step %d\n", h.count, h.firstStep)
	}
	const heap = "jostle: shapes lay in a heap, deep inside each other, and some of the pairs among them were left out"
	switch h := w.heaped; {
	case h.count == 1:
		_, _ = fmt.Fprintf(stderr, "%s, in step %d\n", heap, h.firstStep)
	case h.count > 1:
		_, _ = fmt.Fprintf(stderr, "%s, in %d steps from step %d on\n", heap, h.count, h.firstStep)
	}
}
