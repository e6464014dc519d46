package solver

import (
	"math/bits"
	"sync/atomic"

	"github.com/jostle/jostle/internal/record"
)

// taskID numbers the tree as a heap: 1 is the root, and the children of n are 2n and 2n+1. With C
// chunks the seams are 1..C-1 and the tiles C..2C-1. The bundles follow.
type taskID int32

const noTask taskID = 0

func (s *Solver) tile(chunk int) taskID   { return taskID(s.chunks.Count + chunk) }
func (s *Solver) bundle(chunk int) taskID { return taskID(2*s.chunks.Count + chunk) }

// seam returns the lowest node above the tiles of two rows.
func (s *Solver) seam(a, b record.Row) taskID {
	tileA, tileB := s.tile(s.chunks.Of(a)), s.tile(s.chunks.Of(b))
	return tileA >> bits.Len32(uint32(tileA^tileB))
}

// task is a bundle, a tile or a seam.
type task struct {
	inbox        inbox   // constraints and bodies sent from chunks
	layers       []layer // by refinement
	firstMachine int32   // plus 1

	descent  atomic.Uint64 // of a seam: 2*sweep-1 while one worker solves it, then 2*sweep
	arrivals atomic.Uint32 // of a seam: children that have finished, ever
}

// layer is the part of a task whose islands have one refinement.
type layer struct {
	// slots lists the bodies that a seam above kicks, then the other bodies, then the ghosts of
	// kinematic ones. Those of static ones never move. A seam has only bodies to kick.
	slots       []record.Slot
	firstKicked int
	drivenCount int

	runs     [record.KindCount]run
	runCount int
	data     []float64
	dataSize int

	// Its parts of the arenas.
	slotRoom part[record.Slot]
	lanes    part[record.Lanes]
	anchors  part[record.End] // its ghosts, the kinematic ones first
}

// run is a layer's batches of one kind, colour after colour.
type run struct {
	kind  record.Kind
	lanes []record.Lanes
}

func (t *layer) members() []record.Slot { return t.slots[:len(t.slots)-t.drivenCount] }
func (t *layer) driven() []record.Slot  { return t.slots[len(t.slots)-t.drivenCount:] }
func (t *layer) kicked() []record.Slot  { return t.slots[t.firstKicked:] }
