package broadphase

import (
	"iter"
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/kernel"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/record"
)

// Grid is a uniform hash grid, with a level for each power of two in size that its boxes need.
// Its items are the indices of the boxes that it was built from. Neither memory nor time depends on
// how large or far away a box is, and a query costs no more than the cells that it covers or the
// items, whichever are fewer.
//
// The zero value is empty. A Grid must not be copied once built.
type Grid struct {
	// CellSize is the least size of a cell from the next Build on. Zero follows the boxes.
	// It affects speed and the order of results, never what is found.
	CellSize float64

	unfiled bool // its boxes are so few that each query tests them all
	table   table
	boxes   []geom.AABB
	source  []geom.AABB     // during a build
	surveys []record.Survey // by slice
	copyJob pool.Job
}

// unfiledItems is the most boxes that the Meet kernel tests in about the time of a search of the cells.
const unfiledItems = 512

// UseKernels makes the grid use the kernels of a processor, and not the portable ones.
func (g *Grid) UseKernels(kernels kernel.Grid) { g.table.kernels = kernels }

// Build replaces the grid's contents with a copy of boxes. A box with a NaN overlaps nothing.
func (g *Grid) Build(boxes []geom.AABB) { g.BuildOn(nil, boxes) }

// BuildOn is Build shared among workers.
func (g *Grid) BuildOn(workers *pool.Pool, boxes []geom.AABB) {
	g.source, g.boxes = boxes, buffer.Sized(g.boxes, len(boxes))
	if g.unfiled = len(boxes) <= unfiledItems && g.CellSize == 0; g.unfiled {
		copy(g.boxes, boxes)
		g.source = nil
		return
	}
	if g.copyJob == nil {
		g.copyJob = g.copySlice
	}
	g.surveys = buffer.Sized(g.surveys, sliceCount(workers, len(boxes)))
	run(workers, len(g.surveys), g.copyJob)
	g.source = nil
	all := noSurvey()
	for i := range g.surveys {
		addSurvey(&all, &g.surveys[i])
	}
	if g.CellSize > 0 {
		g.table.build(workers, g.boxes, all, g.CellSize)
		return
	}
	// Cells as small as sparse boxes would make queries cover too many. The spacing is a guess,
	// too high if the boxes come in clusters, so it has to prove itself.
	floor := guessSpacing(g.boxes)
	for range 3 {
		g.table.build(workers, g.boxes, all, floor)
		load := g.table.finestLoad()
		if load <= crowdedCell || g.table.levels[0].largest > 2*floor {
			return
		}
		floor /= load
	}
	g.table.build(workers, g.boxes, all, 0)
}

func (g *Grid) copySlice(slice, _ int) {
	first, end := taskRange(slice, len(g.surveys), len(g.boxes))
	all := noSurvey()
	for ; first < end; first += itemsPerSlice {
		part := g.boxes[first:min(first+itemsPerSlice, end)]
		copy(part, g.source[first:])
		one := g.table.survey(part)
		addSurvey(&all, &one)
	}
	g.surveys[slice] = all
}

const (
	samples     = 32
	crowdedCell = 16 // items
)

// guessSpacing scales the median distance between nearest samples down to the whole set.
func guessSpacing(boxes []geom.AABB) float64 {
	if len(boxes) < 2*samples {
		return 0
	}
	var points [samples]geom.Vec
	for i := range points {
		points[i] = boxes[sample(i, len(boxes))].Min
	}
	var nearest [samples]float64
	for i, p := range points {
		nearest[i] = math.Inf(1)
		for _, q := range points {
			if d := p.Sub(q).LenSq(); d > 0 && d < nearest[i] {
				nearest[i] = d
			}
		}
	}
	slices.Sort(nearest[:])
	if math.IsInf(nearest[samples/2], 1) {
		return 0
	}
	return math.Sqrt(2 * nearest[samples/2] * samples / float64(len(boxes)))
}

// sample spreads indices by the golden ratio, which keeps them out of step with rows of boxes.
func sample(i, count int) int { return int(uint64(uint32(i)*0x9e3779b9) * uint64(count) >> 32) }

// finestLoad estimates how many items share a bucket with a typical item of the finest level.
func (t *table) finestLoad() float64 {
	if len(t.levels) == 0 {
		return 0
	}
	entries, sum := t.all(&t.levels[0]), 0.0
	for i := range samples {
		bucket := t.buckets[entries[sample(i, len(entries))].Item()]
		sum += float64(t.starts[bucket+1] - t.starts[bucket])
	}
	return sum / samples
}

// Pairs yields each pair of overlapping items once, the lower first.
func (g *Grid) Pairs() iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		if !g.unfiled {
			g.table.pairs(yield)
			return
		}
		for a := range g.boxes {
			if !g.region(&g.boxes[a], func(b int) bool { return b <= a || yield(a, b) }) {
				return
			}
		}
	}
}

// region visits the items that overlap a box until visit returns false, and reports whether it reached the end.
func (g *Grid) region(box *geom.AABB, visit func(item int) bool) bool {
	if tests := 0; !g.unfiled {
		return g.table.region(0, box, &tests, visit)
	}
	for first := 0; first < len(g.boxes); first += meetRun {
		for hit := members(g.table.kernels.Meet(g.boxes[first:min(first+meetRun, len(g.boxes))], box)); hit != 0; {
			if !visit(first + hit.take()) {
				return false
			}
		}
	}
	return true
}

func (t *table) pairs(yield func(int, int) bool) {
	tests := 0
	for a := range t.boxes {
		rank := t.rank(a)
		if !t.region(rank, &t.boxes[a], &tests, func(b int) bool {
			return b <= a && t.rank(b) == rank || yield(min(a, b), max(a, b))
		}) {
			return
		}
	}
}

// Overlapping yields each item that overlaps box, once.
func (g *Grid) Overlapping(box geom.AABB) iter.Seq[int] {
	return func(yield func(int) bool) {
		box := box
		g.region(&box, yield)
	}
}

// Within is Overlapping with a callback, which is also given the item's box. It reports whether it reached the end.
func (g *Grid) Within(box *geom.AABB, visit func(item int, bounds *geom.AABB) bool) bool {
	return g.region(box, func(item int) bool { return visit(item, &g.boxes[item]) })
}

// Along visits, once each, the items met by a box that reaches halfSize from its centre as that
// moves between two points. A zero halfSize makes a ray. Items that it misses by no more than a
// rounding error may be visited too, and nearer items tend to come first.
//
// Visit returns the fraction of the way beyond which it wants nothing more: 1 keeps all that is
// left, and 0 or less stops. A path that is not finite meets nothing.
func (g *Grid) Along(from, to, halfSize geom.Vec, visit func(item int) (limit float64)) {
	p, ok := newPath(from, to, halfSize)
	if !g.unfiled {
		g.table.walkPadded(&p, 0, ok, visit)
	} else if bounds := p.swept(0, 1); ok {
		g.region(&bounds, func(item int) bool {
			_, _, met := p.meets(&g.boxes[item])
			return !met || p.shorten(visit(item))
		})
	}
}
