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

// visit is a worker's turn at one layer of a task.
type visit struct {
	*layer
	task    *task
	level   refinement
	env     *record.Env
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

// beginChunk solves a chunk's bundle from start to end, and prepares its tile.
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
			s.descend(v, substep)
			s.kernels.Drift(v.env, v.slots)
			s.ascend(v, substep)
		}
		v.scratch.shocks.finish()
		s.kernels.Unload(v.env, v.members())
	}
	if s.tileLevels == 0 {
		return
	}
	s.findBlow(chunk)
	for level := range s.tileLevels.each {
		s.load(s.visit(s.tile(chunk), level, worker))
	}
	for seam := s.tile(chunk) / 2; s.lastToArrive(seam); seam /= 2 {
		for level := range s.tileLevels.each {
			s.prepare(s.visit(seam, level, worker))
		}
	}
}

func (s *Solver) load(v visit) {
	s.kernels.Load(v.env, v.members())
	s.prepare(v)
}

func (s *Solver) prepare(v visit) {
	env := v.env
	if first, ghosts := s.chunks.Rows+v.anchors.first, len(v.anchors.items); ghosts > v.drivenCount {
		clear(env.Motions[first+v.drivenCount : first+ghosts])
		clear(env.Drives[first+v.drivenCount : first+ghosts])
	}
	for i, slot := range v.driven() {
		row := v.anchors.items[i].DrivenRow()
		m := record.Motion{VX: env.VX[row], VY: env.VY[row], Spin: env.Spin[row]}
		env.Motions[slot] = m
		env.Drives[slot] = record.Drive{FreeX: m.VX, FreeY: m.VY, FreeSpin: m.Spin, KeepLinear: 1, KeepSpin: 1}
	}
	s.run(v, prepare)
	for m := range s.machinesOf(v.task, v.level) {
		m.Prepare(env)
	}
}

// descend is the part of a substep before the bodies move. Machines have the last word.
func (s *Solver) descend(v visit, substep int) {
	if substep > 0 {
		s.kernels.Kick(v.env, v.kicked())
	}
	s.passShocks(v, &v.scratch.shocks)
	s.bounce(v)
	s.run(v, solve)
	for m := range s.machinesOf(v.task, v.level) {
		m.Solve()
	}
}

// ascend is the part after.
func (s *Solver) ascend(v visit, substep int) {
	last := substep == int(v.env.Substeps)-1
	s.run(v, relax)
	for m := range s.machinesOf(v.task, v.level) {
		if m.Relax(); last {
			m.Store()
		}
	}
	if last {
		s.run(v, store)
	}
}

// substepTile takes a tile through one substep, in one visit to memory. The seams above it are
// solved before it, from the root down, by whichever worker needs them first. They are relaxed
// after it, from the bottom up, by whichever worker finishes last beneath them.
func (s *Solver) substepTile(chunk, worker int) {
	tile := s.tile(chunk)
	if v := s.visit(tile, s.level, worker); len(v.slots) > 0 {
		for above := bits.Len32(uint32(tile)) - 1; above > 0; above-- {
			s.descendOnce(s.visit(tile>>above, s.level, worker))
		}
		s.descend(v, s.substep)
		s.kernels.Drift(v.env, v.slots)
		s.ascend(v, s.substep)
	}
	for seam := tile / 2; s.lastToArrive(seam); seam /= 2 {
		s.ascend(s.visit(seam, s.level, worker), s.substep)
	}
}

func (s *Solver) descendOnce(seam visit) {
	if seam.runCount+len(seam.slots) == 0 && seam.task.firstMachine == 0 {
		return
	}
	claimed, done, descent := 2*s.sweep-1, 2*s.sweep, &seam.task.descent
	if old := descent.Load(); old < claimed && descent.CompareAndSwap(old, claimed) {
		s.descend(seam, s.substep)
		descent.Store(done)
	}
	for wait := pool.Backoff(0); descent.Load() != done; {
		wait.Pause()
	}
}

// lastToArrive reports whether the caller is the second of a seam's two children to finish.
func (s *Solver) lastToArrive(seam taskID) bool {
	return seam != noTask && s.tasks[seam].arrivals.Add(1)%2 == 0
}
