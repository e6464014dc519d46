package solver

import (
	"math/bits"

	"github.com/jostle/jostle/internal/kernel"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/record"
)

// A pass picks one of a constraint's kernels.
type pass func(*kernel.Constraint) kernel.Pass

func prepare(c *kernel.Constraint) kernel.Pass { return c.Prepare }
func solve(c *kernel.Constraint) kernel.Pass   { return c.Solve }
func relax(c *kernel.Constraint) kernel.Pass   { return c.Relax }
func store(c *kernel.Constraint) kernel.Pass   { return c.Store }

// batchesPerCall bounds the time in assembly, which cannot be preempted, to about 100 microseconds.
const batchesPerCall = 2048

// visit is what a worker needs to run one layer of a task.
type visit struct {
	*layer
	task    *task
	level   refinement
	env     *record.Env // with the substep length of the layer's refinement
	scratch *scratch
}

func (s *Solver) visit(id taskID, level refinement, worker int) visit {
	t := &s.tasks[id]
	v := visit{&s.noLayer, t, level, s.envOf(level), &s.scratch[worker]}
	if int(level) < len(t.layers) {
		v.layer = &t.layers[level]
	}
	return v
}

// run applies a pass to all of a layer's batches.
func (s *Solver) run(v visit, p pass) {
	data := v.data
	for _, r := range v.runs[:v.runCount] {
		constraint := &s.kernels.Constraints[r.kind]
		for lanes := r.lanes; len(lanes) > 0; {
			count := min(len(lanes), batchesPerCall)
			p(constraint)(v.env, lanes[:count], data)
			lanes, data = lanes[count:], data[count*constraint.Stride:]
		}
	}
}

// beginChunk takes a chunk's bundle through the whole step, and prepares its subdomain. A separator is
// prepared by the worker that finishes last beneath it, when all its bodies have been loaded.
func (s *Solver) beginChunk(chunk, worker int) {
	for level := range s.bundleLevels.each {
		v := s.visit(s.bundle(chunk), level, worker)
		if len(v.slots) == 0 {
			continue
		}
		v.data = v.scratch.data
		s.load(v)
		s.findShocks(v)
		for substep := range int(v.env.Substeps) {
			s.beforeDrift(v, substep)
			s.kernels.Drift(v.env, v.slots)
			s.afterDrift(v, substep)
		}
		v.scratch.shocks.finish()
		s.kernels.Unload(v.env, v.members())
	}
	if s.subdomainLevels == 0 {
		return
	}
	s.findHeavyImpact(chunk)
	for level := range s.subdomainLevels.each {
		s.load(s.visit(s.subdomain(chunk), level, worker))
	}
	for separator := s.subdomain(chunk) / 2; s.lastToArrive(separator); separator /= 2 {
		for level := range s.subdomainLevels.each {
			s.prepare(s.visit(separator, level, worker))
		}
	}
}

func (s *Solver) load(v visit) {
	s.kernels.Load(v.env, v.members())
	s.prepare(v)
}

// prepare sets a layer's stand-ins, and readies its constraints for the step.
func (s *Solver) prepare(v visit) {
	env := v.env
	if first, standIns := s.chunks.Capacity()+v.standIns.first, len(v.standIns.items); standIns > v.kinematicCount {
		clear(env.Motions[first+v.kinematicCount : first+standIns])
		clear(env.Drives[first+v.kinematicCount : first+standIns])
	}
	for i, slot := range v.kinematic() {
		row := v.standIns.items[i].KinematicRow()
		m := record.Motion{VX: env.VX[row], VY: env.VY[row], Spin: env.Spin[row]}
		env.Motions[slot] = m
		env.Drives[slot] = record.Drive{FreeX: m.VX, FreeY: m.VY, FreeSpin: m.Spin, KeepLinear: 1, KeepSpin: 1}
	}
	s.run(v, prepare)
	for m := range s.articulationsOf(v.task, v.level) {
		m.Prepare(env)
	}
}

// beforeDrift is the part of a substep before the bodies move. Articulations come last, so that no
// contact reopens their joints. Load has made the first substep's kick.
func (s *Solver) beforeDrift(v visit, substep int) {
	if substep > 0 {
		s.kernels.Kick(v.env, v.kicked())
	}
	s.propagateShocks(v, &v.scratch.shocks)
	s.bounce(v)
	s.run(v, solve)
	for m := range s.articulationsOf(v.task, v.level) {
		m.Solve()
	}
}

// afterDrift relaxes the constraints and, in the last substep, stores their impulses.
func (s *Solver) afterDrift(v visit, substep int) {
	last := substep == int(v.env.Substeps)-1
	s.run(v, relax)
	for m := range s.articulationsOf(v.task, v.level) {
		if m.Relax(); last {
			m.Store()
		}
	}
	if last {
		s.run(v, store)
	}
}

// substepSubdomain takes a subdomain through one substep, in one visit to memory. The separators above it are
// solved before it, from the root down, by whichever worker needs them first. They are relaxed
// after it, from the bottom up, by whichever worker finishes last beneath them.
func (s *Solver) substepSubdomain(chunk, worker int) {
	subdomain := s.subdomain(chunk)
	if v := s.visit(subdomain, s.level, worker); len(v.slots) > 0 {
		for above := bits.Len32(uint32(subdomain)) - 1; above > 0; above-- {
			s.beforeDriftOnce(s.visit(subdomain>>above, s.level, worker))
		}
		s.beforeDrift(v, s.substep)
		s.kernels.Drift(v.env, v.slots)
		s.afterDrift(v, s.substep)
	}
	for separator := subdomain / 2; s.lastToArrive(separator); separator /= 2 {
		s.afterDrift(s.visit(separator, s.level, worker), s.substep)
	}
}

// beforeDriftOnce runs beforeDrift on a separator, or waits for the worker that has claimed it in this substep.
func (s *Solver) beforeDriftOnce(separator visit) {
	if separator.runCount+len(separator.slots) == 0 && separator.task.firstArticulation == 0 {
		return
	}
	claimed, done, state := 2*s.substepSerial-1, 2*s.substepSerial, &separator.task.solveState
	if old := state.Load(); old < claimed && state.CompareAndSwap(old, claimed) {
		s.beforeDrift(separator, s.substep)
		state.Store(done)
	}
	for wait := pool.Backoff(0); state.Load() != done; {
		wait.Pause()
	}
}

// lastToArrive reports whether the caller is the second of a separator's two children to finish.
func (s *Solver) lastToArrive(separator taskID) bool {
	return separator != noTask && s.tasks[separator].arrivals.Add(1)%2 == 0
}
