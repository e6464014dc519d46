package store

import (
	"github.com/jostle/jostle/broadphase"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/kernel"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/soa"
)

// Store holds a world's bodies and shapes. Other packages read its fields, and change it through its methods,
// apart from the columns of Env, which the stages write.
type Store struct {
	Settings
	Workers *pool.Pool
	Kernels *kernel.Set
	// Env has the columns, the numbers of the present step, and each stage's arrays for the kernels.
	Env record.Env

	BodyHandles, ShapeHandles soa.Handles
	Bodies                    []Body  // by record.BodyIndex
	Shapes                    []Shape // by ShapeIndex
	Catalog                   Catalog
	givenMasses               []geom.Mass // by body, where it has the flag massGiven
	Caps                      SpeedCaps
	Rows                      *soa.Bodies
	Order                     RowOrder

	// The rest follows from the above.
	HookedShapes int // that ask for the contact hook
	HitShapes    int // that report hits

	// MayHaveLocks is false until some body has a locked axis, and until then no stage looks for one.
	MayHaveLocks bool
	Fixed        broadphase.Tree // the shapes of static and sleeping bodies
	Chunks       record.Chunks
	Proxies      Proxies
	Summaries    []ChunkSummary // by chunk

	// What has changed.
	changes  record.Changes
	fixedLog Log
	logs     []*Log
	journal  journal

	// Scratch, for Rewind: what may have to move in the tree.
	misplacedBodies []record.BodyIndex
	misplacedShapes []ShapeIndex

	loading
	jobs struct{ describe, wrap pool.Job }
}

// Settings are the parts of a world's configuration that the stages read.
type Settings struct {
	UnitsPerMeter float64
	Period        geom.Vec   // 0 on an axis that is not periodic
	Origin        geom.Vec   // the least corner of the periodic cell
	Walls         soa.Handle // the body that holds the walls of the bounds, if there are any

	SleepSpeed, HitSpeed            float64 // a SleepSpeed of 0 follows the shapes
	DisableSleep, DisableContinuous bool
}

// New returns an empty store.
func New(settings Settings, workers *pool.Pool, kernels *kernel.Set) *Store {
	st := &Store{Settings: settings, Workers: workers, Kernels: kernels, changes: record.Changes{All: true}}
	st.Rows = soa.NewBodies(&st.Env.Columns, workers)
	st.jobs.describe, st.jobs.wrap = st.describeChunk, st.wrapChunk
	return st
}

// BeginStep brings the indices of removed bodies and shapes a step nearer to reuse. They are held back until
// every record that names them has been reported.
func (st *Store) BeginStep() {
	st.BodyHandles.Age()
	st.ShapeHandles.Age()
	st.BodyHandles.Tidy(func(index uint32) { st.TouchBody(record.BodyIndex(index)) })
	st.ShapeHandles.Tidy(func(index uint32) { st.TouchShape(ShapeIndex(index)) })
}
