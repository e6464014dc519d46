package sleep

import (
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/candidate"
	"github.com/jostle/jostle/internal/contact"
	"github.com/jostle/jostle/internal/joint"
	"github.com/jostle/jostle/internal/pairforce"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/solver"
)

// Sleepers holds the sleeping islands. Their bodies are out of the awake rows and their shapes are
// among the fixed ones, so a step spends nothing on them.
type Sleepers struct {
	store    *store.Store
	joints   *joint.Set
	pairs    *candidate.Pairs
	contacts *contact.Table
	solver   *solver.Solver // for its islands

	pairForces *pairforce.Set

	count  int                // of sleeping bodies
	next   []record.BodyIndex // by sleeping body: the next in the ring of its island
	trends []trend            // by body; meaningful while it is awake and has been still for some time
	lulls  []lull             // for the step that is under way
	woken  []record.BodyIndex // since the last step ended

	// Scratch.
	chunks         []chunkState
	keptAwake      []uint32           // by an island's lowest row: equal to round if it must stay awake
	round          uint32             // counts the searches for islands, so that keptAwake need not be cleared
	hasPredecessor []bool             // by body, while loading: some ring leads to it
	slept, roots   []record.BodyIndex // each new sleeper, and its island's lowest body
	sleptIn        []bool             // by chunk: it has a new sleeper
	groups         []record.Row       // by an island's lowest row: a lower one in its group, or itself
	held           []record.Row       // could sleep, but are linked to a body that cannot
	jobs           struct{ markKeptAwake, findTouched pool.Job }
	stack          []record.BodyIndex // sleepers whose islands are to be woken
	unmet          []record.BodyIndex // woken bodies that started asleep, and so have yet to wake what they touch
}

// New returns an empty set of sleepers.
func New(st *store.Store, joints *joint.Set, pairs *candidate.Pairs, contacts *contact.Table, islands *solver.Solver, pairForces *pairforce.Set) *Sleepers {
	sl := &Sleepers{store: st, joints: joints, pairs: pairs, contacts: contacts, solver: islands, pairForces: pairForces}
	sl.jobs.markKeptAwake, sl.jobs.findTouched = sl.markKeptAwake, sl.findTouched
	return sl
}

// chunkState is what the workers find in one chunk.
type chunkState struct {
	ready   []record.Row       // bodies that could sleep
	touched []record.BodyIndex // sleepers that its shapes reach
	_       [16]byte           // fills the cache line
}

// Prepare sizes the arrays for a step, whenever the chunks have been cut.
func (sl *Sleepers) Prepare() {
	sl.chunks = buffer.Extended(sl.chunks, sl.store.Chunks.Count)
	if !sl.store.DisableSleep {
		sl.trends = buffer.Extended(sl.trends, len(sl.store.Bodies))
	}
}

// Count returns the number of sleeping bodies.
func (sl *Sleepers) Count() int { return sl.count }

// NextInIsland returns the next body in the ring of a sleeping body's island.
func (sl *Sleepers) NextInIsland(index record.BodyIndex) record.BodyIndex {
	return sl.next[index]
}

// Woken returns the bodies that have woken since the last ForgetWoken.
func (sl *Sleepers) Woken() []record.BodyIndex { return sl.woken }

// ForgetWoken empties the list of woken bodies, once they have been reported.
func (sl *Sleepers) ForgetWoken() { sl.woken = sl.woken[:0] }
