package sensor

import (
	"iter"
	"slices"

	"github.com/jostle/jostle/broadphase"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/candidate"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/store"
)

// Tracker tracks what overlaps each sensor. A step tests again only the overlaps of shapes that are
// awake or were changed, so sensors far from both cost nothing.
type Tracker struct {
	store *store.Store
	pairs *candidate.Pairs

	overlaps []Overlap // ascending, as of the last step

	count int             // of sensors
	cuts  int             // heaped shapes that left out overlaps in the last step
	tree  broadphase.Tree // of the awake sensors, with margins
	log   store.Log       // the shapes that have changed since the last step; it runs while there are sensors

	// Scratch.
	began, ended []Overlap
	spare        []Overlap
	awake        []awakeSensor // as in the store's Proxies.Sensors
	placeOf      []int32       // by shape, in awake
	moved        [][]int32     // by chunk: the places of the sensors that need a new box in the tree
	chunks       []findings    // by task
	all          findings
	cluster      *broadphase.Cluster // made when first needed
	period       geom.Vec            // of the cluster
	jobs         struct{ follow, senseChunk, senseLinks pool.Job }
}

// New returns a tracker of a store's sensors.
func New(st *store.Store, pairs *candidate.Pairs) *Tracker {
	tr := &Tracker{store: st, pairs: pairs}
	tr.jobs.follow, tr.jobs.senseChunk, tr.jobs.senseLinks = tr.followChunk, tr.senseChunk, tr.senseLinks
	st.Subscribe(&tr.log)
	return tr
}

// Added tells the tracker of a sensor that has just been attached, or of a shape that becomes one.
func (tr *Tracker) Added(index store.ShapeIndex) {
	if tr.count++; !tr.log.Running() {
		tr.log.Restart()
	}
	tr.log.Add(index)
}

// Removed tells the tracker of a sensor that is about to be detached or made solid.
func (tr *Tracker) Removed(index store.ShapeIndex) {
	if tr.count--; tr.count == 0 {
		tr.log.Stop()
	}
	tr.tree.Remove(int(index))
}

// Update finds the overlaps as a step ends, and returns those that began and ended in it. A shape that
// crossed a sensor is in both lists.
func (tr *Tracker) Update() (began, ended []Overlap) {
	if tr.cuts = 0; tr.count == 0 && len(tr.overlaps) == 0 {
		return nil, nil
	}
	tr.all.reset()
	for _, o := range tr.overlaps {
		if tr.isUnchanged(o.Sensor()) && tr.isUnchanged(o.Visitor()) && tr.store.IsSensor(o.Sensor()) {
			tr.all.inside = append(tr.all.inside, o)
		}
	}
	kept := len(tr.all.inside)
	if tr.count > 0 {
		tr.findOverlaps()
		tr.log.Restart()
	}
	if len(tr.all.inside) > kept {
		tr.spare = num.SortKeys(tr.all.inside, tr.spare)
		tr.all.inside = slices.Compact(tr.all.inside)
	}
	tr.compareOverlaps()
	tr.overlaps, tr.all.inside = tr.all.inside, tr.overlaps
	return tr.began, tr.ended
}

// isUnchanged reports whether a shape is fixed, and as it was when its overlaps were last tested.
func (tr *Tracker) isUnchanged(index store.ShapeIndex) bool {
	s := &tr.store.Shapes[index]
	return s.Exists() && tr.store.Bodies[s.Body].IsFixed() && !tr.log.Has(index)
}

// compareOverlaps merges the old overlaps with the new to list those that began and ended. A pair that crossed, and
// is in neither, does both.
func (tr *Tracker) compareOverlaps() {
	tr.began, tr.ended = tr.began[:0], tr.ended[:0]
	for before, now := tr.overlaps, tr.all.inside; len(before)+len(now) > 0; {
		switch {
		case len(now) == 0 || len(before) > 0 && before[0] < now[0]:
			tr.ended, before = append(tr.ended, before[0]), before[1:]
		case len(before) == 0 || now[0] < before[0]:
			tr.began, now = append(tr.began, now[0]), now[1:]
		default:
			before, now = before[1:], now[1:]
		}
	}
	slices.Sort(tr.all.crossed)
	for _, o := range slices.Compact(tr.all.crossed) {
		_, was := slices.BinarySearch(tr.overlaps, o)
		if _, is := slices.BinarySearch(tr.all.inside, o); !was && !is {
			tr.began, tr.ended = append(tr.began, o), append(tr.ended, o)
		}
	}
}

// VisitorsOf yields the shapes that overlapped a sensor at the end of the last step, ascending.
func (tr *Tracker) VisitorsOf(sensor store.ShapeIndex) iter.Seq[store.ShapeIndex] {
	return func(yield func(store.ShapeIndex) bool) {
		i, _ := slices.BinarySearch(tr.overlaps, overlapOf(sensor, 0))
		for ; i < len(tr.overlaps) && tr.overlaps[i].Sensor() == sensor && yield(tr.overlaps[i].Visitor()); i++ {
		}
	}
}

// Tests returns how many pairs of shapes the last step tested.
func (tr *Tracker) Tests() int { return tr.all.tests }

// Cuts returns the number of heaped shapes that left out overlaps in the last step.
func (tr *Tracker) Cuts() int { return tr.cuts }
