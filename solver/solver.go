// Package solver finds islands, schedules their constraints on the workers, solves them and
// integrates the bodies. It is a part of the engine, and may change in any release.
//
// Each chunk of rows has two tasks. Its bundle is the small islands that start in it, which one
// worker takes through all substeps while they are in cache. Its tile is its part of the large
// islands. Constraints between tiles are seams, and belong to the nodes of a binary tree over the
// tiles: each to the lowest node above both of its ends (nested dissection). Tasks that are not
// ancestor and descendant share no dynamic body, so every order that respects the tree gives the
// same bits.
package solver

import (
	"slices"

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

	fresh   bool // this plan keeps nothing of the last
	packAll bool
	patches []patch // by chunk
	islands
	home     []taskID // at the root of a fragment: its task, or noTask for its chunk's bundle
	machines machines
	refiner
	largeShocks shocks
	calming     calming

	tasks   []task // by taskID
	slots   arena[record.Slot]
	lanes   arena[record.Lanes]
	ghosts  arena[record.End] // by slot past the awake rows: the kinematic body, if any, that it copies
	data    []float64         // the batches of tiles and seams
	scratch []scratch         // by worker

	slottedRows int // the awake rows when the slots were last sized

	bundleLevels, tileLevels refinements // that have bodies
	noLayer                  layer       // stays empty

	level   refinement // of the tiles that are being solved
	substep int
	sweep   uint64 // counts substeps of the tree, for good
	stats   record.SolverCounters

	jobs struct{ link, bridge, route, pack, tally, refine, listCalmed, begin, substep pool.Job }
}

// New returns a solver for the bodies in env.
func New(env *record.Env, kernels *kernel.Set, workers *pool.Pool) *Solver {
	s := &Solver{env: env, kernels: kernels, workers: workers, scratch: make([]scratch, workers.Workers())}
	s.jobs.link, s.jobs.bridge, s.jobs.route, s.jobs.pack = s.linkChunk, s.bridgeChunk, s.routeChunk, s.packChunk
	s.jobs.tally, s.jobs.refine, s.jobs.begin, s.jobs.substep = s.tallyChunk, s.refineChunk, s.beginChunk, s.substepTile
	s.jobs.listCalmed = s.listCalmed
	return s
}

// Plan finds the islands and makes the schedule, which holds until the edges or the rows change.
// Each chunk's edges should mostly join its own rows.
//
// If only edges have changed since the last plan, changed may say in which chunks, and the work is then
// mostly confined to those. Otherwise it must be nil. The schedule is the same either way.
func (s *Solver) Plan(chunks record.Chunks, edges [][]record.Edge, changed []bool) {
	s.split()
	if s.fresh = changed == nil; s.fresh {
		s.forget(chunks)
		s.refined = slices.ContainsFunc(s.env.Refinement[:chunks.Rows], func(level float64) bool { return level > 0 })
	}
	for i := range s.patches {
		s.patches[i].changed = s.fresh || changed[i]
	}
	s.edges, s.stats = edges, record.SolverCounters{}
	s.findIslands()
	s.seatMachines()
	s.route()
	s.pack(s.deliver())
}

// Solve takes the bodies that have constraints through the step.
func (s *Solver) Solve() {
	levels := s.bundleLevels | s.tileLevels
	if levels == 0 {
		return
	}
	for level := range (levels &^ 1).each {
		env := s.envOf(level)
		*env = *s.env
		env.Params = env.Refined(int(level))
	}
	s.beginCalming()
	s.levelShockRoom()
	s.workers.Run(s.chunks.Count, s.jobs.begin)
	for s.level = range s.tileLevels.each {
		s.findLargeShocks()
		for s.substep = range int(s.envOf(s.level).Substeps) {
			s.sweep++
			s.passLargeShocks()
			s.workers.Run(s.chunks.Count, s.jobs.substep)
		}
		s.largeShocks.finish()
	}
	s.endCalming()
}

// Counters describes the present schedule.
func (s *Solver) Counters() record.SolverCounters { return s.stats }

// Fly takes a chunk's other bodies through the step, and completes its rows. Chunks are independent.
func (s *Solver) Fly(chunk int) {
	for i := range s.tasks[s.tile(chunk)].layers {
		s.kernels.Unload(s.env, s.tasks[s.tile(chunk)].layers[i].members())
	}
	first, end := s.chunks.Range(chunk)
	s.kernels.Fly(s.env, first, end)
}
