package physics

import (
	"iter"
	"time"

	"github.com/jostle/jostle/internal/pool"
)

// Stats counts what is in a world, and the work of its last step.
type Stats struct {
	Workers int
	Kernels string // "avx2", "neon" or "generic"

	Bodies, Shapes int
	Awake          int // bodies that a step moves
	Asleep         int

	GridLevels  int // sizes of cell in use
	BoxTests    int // made to find the pairs; 0 when the last step's pairs still held
	Pairs       int // of shapes that are near each other and can collide
	CutSearches int // shapes in a heap of coincident ones that left out some of their pairs within it

	Contacts  int // pairs given to the solver
	Manifolds int // computed afresh, as opposed to reused
	Sweeps    int // pairs whose paths were searched for an impact
	Islands   int
	Tiles     int // the subdomains into which large islands were cut

	// How the last step was divided. Unless the Config says, the world chooses.
	InnerSteps   int     // times that contacts were found; the counts of work above are of the last
	Substeps     int     // in the whole step
	ContactHertz float64 // the stiffness of contacts

	// An island that bears too much for those gets more substeps, and stiffer contacts in proportion.
	RefinedBodies int // in such islands
	MostSubsteps  int // that any island had in the whole step
}

// Stats returns the world's counters.
func (w *World) Stats() Stats {
	grid, schedule := w.pairs.Counters(), w.solver.Counters()
	stats := Stats{
		Workers: w.store.Workers.Workers(), Kernels: w.store.Kernels.Name,
		Bodies: w.store.BodyHandles.Len(), Shapes: w.store.ShapeHandles.Len(), Awake: int(w.store.Rows.Awake()), Asleep: w.sleepers.Count(),
		GridLevels: grid.Levels, BoxTests: grid.Tests, CutSearches: grid.Cut + w.sensors.Cuts(),
		Sweeps: w.sweeps.Count(), Islands: schedule.Islands, Tiles: schedule.Tiles,
		InnerSteps: w.pace.innerSteps, Substeps: w.pace.innerSteps * w.pace.substeps, ContactHertz: w.pace.hertz,
		RefinedBodies: schedule.Refined, MostSubsteps: w.pace.innerSteps * w.pace.substeps << schedule.Refinement,
	}
	stats.Pairs, stats.Contacts, stats.Manifolds = w.contacts.Counts()
	return stats
}

// Timings returns the name and wall time of each stage of the last step, in order. The workers carry
// the same names in the pprof label "jostle.stage". Stages may change between releases.
func (w *World) Timings() iter.Seq2[string, time.Duration] {
	return func(yield func(string, time.Duration) bool) {
		for stage, name := range stageNames() {
			if !yield(name, w.clock.spent[stage]) {
				return
			}
		}
	}
}

const (
	rowsStage pool.Stage = iota
	gridStage
	contactsStage
	islandsStage
	solverStage
	flightStage
	continuousStage
	eventsStage
	noStage
)

func stageNames() []string {
	return []string{"rows", "grid", "contacts", "islands", "solver", "flight", "continuous", "events"}
}

type stageClock struct {
	spent [noStage]time.Duration
	began time.Time // when the present stage did
}

// enter ends the stage before the given one, and begins it.
func (w *World) enter(stage pool.Stage) {
	now := time.Now()
	if stage > 0 {
		w.clock.spent[stage-1] += now.Sub(w.clock.began)
	}
	w.clock.began = now
	w.store.Workers.SetStage(stage % noStage)
}
