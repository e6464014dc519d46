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

func (s *solver) run(t *task, p pass) {
	data := t.data
	for _, r := range t.runs[:t.runCount] {
		constraint := &s.kernels.Constraints[r.kind]
		for lanes := r.lanes; len(lanes) > 0; {
			count := min(len(lanes), batchesPerCall)
			p(constraint)(s.env, lanes[:count], data)
			lanes, data = lanes[count:], data[count*constraint.Stride:]
		}
	}
}

// beginChunk solves a chunk's bundle from start to end, and prepares its tile.
func (s *solver) beginChunk(chunk, worker int) {
	if bundle := &s.tasks[s.bundle(chunk)]; len(bundle.slots) > 0 {
		bundle.data = s.scratch[worker].data
		s.load(bundle)
		for substep := range int(s.env.Substeps) {
			s.descend(bundle, substep)
			s.kernels.Drift(s.env, bundle.slots)
			s.ascend(bundle, substep)
		}
		s.kernels.Unload(s.env, bundle.members())
	}
	if s.stats.Tiles == 0 {
		return
	}
	s.load(&s.tasks[s.tile(chunk)])
	for seam := s.tile(chunk) / 2; s.lastToArrive(seam); seam /= 2 {
		s.run(&s.tasks[seam], prepare)
		s.runBraces(&s.tasks[seam], (*brace).prepare)
	}
}

func (s *solver) load(t *task) {
	env := s.env
	s.kernels.Load(env, t.members())
	if first, ghosts := s.chunks.Rows+t.anchors.first, len(t.anchors.items); ghosts > t.drivenCount {
		clear(env.Motions[first+t.drivenCount : first+ghosts])
		clear(env.Drives[first+t.drivenCount : first+ghosts])
	}
	for i, slot := range t.driven() {
		row := t.anchors.items[i].DrivenRow()
		m := record.Motion{VX: env.VX[row], VY: env.VY[row], Spin: env.Spin[row]}
		env.Motions[slot] = m
		env.Drives[slot] = record.Drive{FreeX: m.VX, FreeY: m.VY, FreeSpin: m.Spin, KeepLinear: 1, KeepSpin: 1}
	}
	s.run(t, prepare)
	s.runBraces(t, (*brace).prepare)
}

// descend is the part of a substep before the bodies move.
func (s *solver) descend(t *task, substep int) {
	if substep > 0 {
		s.kernels.Kick(s.env, t.kicked())
	}
	s.runBraces(t, (*brace).solve)
	s.run(t, solve)
}

// ascend is the part after.
func (s *solver) ascend(t *task, substep int) {
	s.run(t, relax)
	s.runBraces(t, (*brace).relax)
	if substep == int(s.env.Substeps)-1 {
		s.run(t, store)
		s.runBraces(t, (*brace).store)
	}
}

// substepTile takes a tile through one substep, in one visit to memory. The seams above it are
// solved before it, from the root down, by whichever worker needs them first. They are relaxed
// after it, from the bottom up, by whichever worker finishes last beneath them.
func (s *solver) substepTile(chunk, _ int) {
	tile := s.tile(chunk)
	if t := &s.tasks[tile]; len(t.slots) > 0 {
		for above := bits.Len32(uint32(tile)) - 1; above > 0; above-- {
			s.descendOnce(&s.tasks[tile>>above])
		}
		s.descend(t, s.substep)
		s.kernels.Drift(s.env, t.slots)
		s.ascend(t, s.substep)
	}
	for seam := tile / 2; s.lastToArrive(seam); seam /= 2 {
		s.ascend(&s.tasks[seam], s.substep)
	}
}

func (s *solver) descendOnce(seam *task) {
	if seam.runCount == 0 && seam.firstBrace == 0 {
		return
	}
	claimed, done := 2*s.sweep-1, 2*s.sweep
	if old := seam.descent.Load(); old < claimed && seam.descent.CompareAndSwap(old, claimed) {
		s.descend(seam, s.substep)
		seam.descent.Store(done)
	}
	for wait := pool.Backoff(0); seam.descent.Load() != done; {
		wait.Pause()
	}
}

// lastToArrive reports whether the caller is the second of a seam's two children to finish.
func (s *solver) lastToArrive(seam taskID) bool {
	return seam != noTask && s.tasks[seam].arrivals.Add(1)%2 == 0
}
