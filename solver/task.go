package solver

import (
	"math/bits"
	"sync/atomic"

	"github.com/jostle/jostle/internal/record"
)

// taskID numbers the tree as a binary heap: 1 is the root, and the children of n are 2n and 2n+1. With
// C chunks the separators are 1..C-1, the subdomains C..2C-1 and the bundles 2C..3C-1.
type taskID int32

const noTask taskID = 0

func (s *Solver) subdomain(chunk int) taskID { return taskID(s.chunks.Count + chunk) }
func (s *Solver) bundle(chunk int) taskID    { return taskID(2*s.chunks.Count + chunk) }

// separator returns the lowest common ancestor of two rows' subdomains: the subdomain itself if they share one.
func (s *Solver) separator(a, b record.Row) taskID {
	leafA, leafB := s.subdomain(s.chunks.Of(a)), s.subdomain(s.chunks.Of(b))
	return leafA >> bits.Len32(uint32(leafA^leafB))
}

// task is a unit of work for one worker: a bundle, a subdomain or a separator.
type task struct {
	incoming          incoming // the edges and bodies that chunks transfer to it
	layers            []layer  // by refinement
	firstArticulation int32    // the head of its list of articulations: an index plus 1, or 0

	// These synchronise the workers at a separator.
	solveState atomic.Uint64 // 2*substepSerial-1 while a worker solves it, then 2*substepSerial
	arrivals   atomic.Uint32 // how many times a child has finished; never reset
}

// layer is the bodies and batches of those of a task's islands that have the same refinement.
type layer struct {
	// slots lists the bodies that a separator above kicks, then those that this task kicks, then the
	// stand-ins of kinematic bodies. A separator lists no bodies but those that it kicks. The stand-ins
	// of static bodies never move, and are not listed.
	slots          []record.Slot
	firstKicked    int
	kinematicCount int

	runs     [record.KindCount]run
	runCount int
	data     []float64 // the kernels' working data, run after run
	dataSize int

	// Its parts of the arenas.
	slotSpan span[record.Slot]
	lanes    span[record.Lanes]
	standIns span[record.End] // the kinematic ones first
}

// run is a layer's batches of one kind, colour after colour.
type run struct {
	kind  record.Kind
	lanes []record.Lanes
}

// members returns the slots of the dynamic bodies.
func (t *layer) members() []record.Slot   { return t.slots[:len(t.slots)-t.kinematicCount] }
func (t *layer) kinematic() []record.Slot { return t.slots[len(t.slots)-t.kinematicCount:] }
func (t *layer) kicked() []record.Slot    { return t.slots[t.firstKicked:] }
