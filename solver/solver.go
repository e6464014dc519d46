package solver

import (
	"slices"

	"github.com/jostle/jostle/internal/articulation"
	"github.com/jostle/jostle/internal/kernel"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/record"
)

// Solver holds the schedule and the working memory of one world. Nothing in it affects a later step.
type Solver struct {
	env     *record.Env
	kernels *kernel.Set
	workers *pool.Pool

	chunks record.Chunks
	edges  [][]record.Edge // by chunk

	fromScratch bool        // the next plan keeps nothing of the last
	packAll     bool        // this plan packs every task, changed or not
	plans       []chunkPlan // by chunk
	islands
	fragmentTask  []taskID // by a fragment's root row: its task, or noTask for its own chunk's bundle
	articulations articulations
	refiner
	largeShocks shocks
	energy      energyLimiter

	tasks    []task // by taskID
	slots    arena[record.Slot]
	lanes    arena[record.Lanes]
	standIns arena[record.End] // by slot past the awake rows: the kinematic body, if any, that it copies
	data     []float64         // the kernels' working data for subdomains and separators
	scratch  []scratch         // by worker

	slottedRows int // the awake rows when the slots were last sized

	bundleLevels, subdomainLevels refinements // the refinements that have bodies in such tasks
	noLayer                       layer       // always empty, for visits to a layer that a task lacks

	level         refinement // of the subdomains that are being solved
	substep       int
	substepSerial uint64 // counts the substeps of the tree, and is never reset
	stats         record.SolverCounters

	jobs struct{ link, scanCrossings, route, pack, summarise, refine, listLimited, sumLimited, begin, substep pool.Job }
}

// New returns a solver for the bodies in env.
func New(env *record.Env, kernels *kernel.Set, workers *pool.Pool) *Solver {
	s := &Solver{env: env, kernels: kernels, workers: workers, scratch: make([]scratch, workers.Workers())}
	s.jobs.link, s.jobs.scanCrossings, s.jobs.route, s.jobs.pack = s.linkChunk, s.scanCrossings, s.routeChunk, s.packChunk
	s.jobs.summarise, s.jobs.refine, s.jobs.begin, s.jobs.substep = s.summariseChunk, s.refineChunk, s.beginChunk, s.substepSubdomain
	s.jobs.listLimited, s.jobs.sumLimited = s.listLimited, s.sumLimited
	return s
}

// Follow takes note of changes to the rows, and must come before Plan. jointed lists the rows whose joints may be different.
func (s *Solver) Follow(chunks record.Chunks, changes *record.Changes, jointed []record.Row, joints articulation.Joints) {
	if s.chunks = chunks; changes.All {
		s.fromScratch = true
		s.articulations.Clear()
	}
	visited := s.articulations.Update(chunks.Capacity(), jointed, joints)
	if s.fromScratch {
		return
	}
	// The same edges may join other bodies now, or be solved in another way.
	for _, e := range changes.Edits {
		for row := e.FirstRow; row < e.EndRow; row++ {
			if p := &s.plans[chunks.Of(row)]; p.members.count(uint32(int(row)%chunks.Size)) != 0 {
				p.changed = true
			}
		}
	}
	for _, row := range visited {
		s.plans[chunks.Of(row)].changed = true
	}
	for i := 0; i < len(s.plans) && len(visited) > 0; i++ {
		p := &s.plans[i]
		p.changed = p.changed || slices.ContainsFunc(p.crossings, func(c crossing) bool { return min(c.edge.A, c.edge.B) < 0 })
	}
}

// Plan finds the islands and makes the schedule. Each chunk's edges should mostly join its own rows. changed says in
// which chunks they differ from those of the last plan, and the work is mostly confined to those. The schedule is the
// same as if it were made from scratch.
func (s *Solver) Plan(edges [][]record.Edge, changed []bool) {
	anyChanged := s.fromScratch
	for i := 0; i < len(s.plans) && !anyChanged; i++ {
		anyChanged = changed[i] || s.plans[i].changed
	}
	if !anyChanged {
		return
	}
	if s.undoMerges(); s.fromScratch {
		s.resetPlans()
	}
	s.refined = (s.fromScratch || s.refined) && slices.ContainsFunc(s.env.Refinement[:s.chunks.Rows], func(level float64) bool { return level > 0 })
	for i := range s.plans {
		s.plans[i].changed = s.fromScratch || changed[i] || s.plans[i].changed
	}
	s.edges, s.stats = edges, record.SolverCounters{}
	s.findIslands()
	s.assignArticulations()
	s.route()
	s.pack(s.collectTransfers())
	for i := range s.plans {
		s.plans[i].changed = false
	}
	s.fromScratch = false
}

// Solve takes the bodies that have constraints through the step.
func (s *Solver) Solve() {
	levels := s.bundleLevels | s.subdomainLevels
	if levels == 0 {
		return
	}
	for level := range (levels &^ 1).each {
		env := s.envOf(level)
		*env = *s.env
		env.Params = env.Refined(int(level))
	}
	s.beginEnergyLimit()
	s.reserveShockSearch()
	s.workers.Run(s.chunks.Count, s.jobs.begin)
	for s.level = range s.subdomainLevels.each {
		s.findLargeShocks()
		for s.substep = range int(s.envOf(s.level).Substeps) {
			s.substepSerial++
			s.propagateLargeShocks()
			s.workers.Run(s.chunks.Count, s.jobs.substep)
		}
		s.largeShocks.finish()
	}
	s.applyEnergyLimit()
}

// Counters describes the present schedule.
func (s *Solver) Counters() record.SolverCounters { return s.stats }

// Packed returns how many tasks have ever been packed, as a measure of the work of planning.
func (s *Solver) Packed() (tasks int) {
	for i := range s.scratch {
		tasks += s.scratch[i].packed
	}
	return tasks
}

// Fly follows Solve. It writes the results of a chunk's subdomain to the columns, and integrates the
// chunk's unconstrained bodies. Chunks are independent.
func (s *Solver) Fly(chunk int) {
	for i := range s.tasks[s.subdomain(chunk)].layers {
		s.kernels.Unload(s.env, s.tasks[s.subdomain(chunk)].layers[i].members())
	}
	first, end := s.chunks.Range(chunk)
	s.kernels.Fly(s.env, first, end)
}
