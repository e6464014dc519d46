package fluid

import (
	"math"
	"math/bits"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/cellsort"
	"github.com/jostle/jostle/internal/record"
)

// grid sorts the particles into rows that are as high as the lists reach, so four in a row make about a square. A cell's key is
// its row times the stride, plus its column, modulo the size of the table. So the cells around any are found from its key alone.
type grid struct {
	cellsort.Table
	origin, scale Vec
	stride, size  int32   // the size is a power of two
	coarseness    float64 // the most by which the coarse parts of two positions in the box misjudge their distance
	sorted        []int32 // the keys, by slot
}

// columnsInReach is how many columns are as wide as a row is high.
const columnsInReach = 3

// layGrid chooses the stride. If the table cannot cover the box, it is shaped like the bulk of the fluid, so that only spray wraps round.
func (f *Fluid) layGrid(box geom.AABB) {
	const leastStride = 32
	g, height := &f.grid, float64((reach+skin)*f.spacing)
	g.origin, g.scale = box.Min.Sub(geom.V(height, height)), geom.V(columnsInReach/height, 1/height)
	g.coarseness = float64(max(box.Min.Len(), box.Max.Len()) / (1 << 22))
	g.size = 1 << bits.Len(uint(f.count+1024))
	size, columns, rows := float64(g.size), float64(box.Size().X*g.scale.X)+2*columnsInReach+2, float64(box.Size().Y*g.scale.Y)+3
	if columns*rows > size { // spray that wraps into the bulk lengthens its lists, so make room for some
		g.size, size = 2*g.size, 2*size
		wide, high := float64(f.extent(f.columns.X)*g.scale.X)+1, float64(f.extent(f.columns.Y)*g.scale.Y)+1
		columns = min(columns, max(size/rows, min(math.Sqrt(size*wide/high), 8*math.Sqrt(size))))
	}
	g.stride = int32(max(leastStride, min(columns, size/4)))
}

// extent measures how much of an axis the particles cover. It leaves out a sample's widest gaps, which lie between pools or in spray.
func (f *Fluid) extent(coordinates []float64) (sum float64) {
	const samples = 64
	var at [samples]float64
	for i := range uint32(samples) {
		at[i] = coordinates[uint64(i*0x9e3779b9)*uint64(f.count)>>32] // a golden-ratio stride, which no lattice lines up with
	}
	slices.Sort(at[:])
	gaps := at[:samples-1]
	for i := range gaps {
		gaps[i] = at[i+1] - at[i]
	}
	slices.Sort(gaps)
	for _, gap := range gaps[:samples-samples/8] {
		sum += gap
	}
	return sum
}

// reset sizes the table for a sort of some particles.
func (g *grid) reset(count int) {
	g.Reset(cellsort.NewAxis(0, 0, 1, int(g.size)), cellsort.NewAxis(0, 0, 1, 1), 1, count)
	g.sorted = sized(g.sorted, count)
}

// nearestWhole rounds a number, modulo 2^32, with no branch and alike on every platform. The sum has it in its last bits.
func nearestWhole(x float64) int32 { return int32(math.Float64bits(x + 3<<51)) }

func (g *grid) key(p Vec) int32 {
	column, row := nearestWhole(float64((p.X-g.origin.X)*g.scale.X)), nearestWhole(float64((p.Y-g.origin.Y)*g.scale.Y))
	return (row*g.stride + column) & (g.size - 1)
}

// span is the numbers from first up to end.
type span struct{ first, end int32 }

// spansAround returns the cells around those of a group, in rising order. They may overlap.
func (g *grid) spansAround(keys []int32, room *[6 * record.Width]span) []span {
	const compact = 12 // cells. Beyond that, as in spray or where a row ends, each particle looks for itself
	first, end := keys[0]-columnsInReach, keys[len(keys)-1]+columnsInReach+1
	if end-first <= compact+2*columnsInReach && first >= g.stride && end+g.stride <= g.size {
		room[0], room[1], room[2] = span{first - g.stride, end - g.stride}, span{first, end}, span{first + g.stride, end + g.stride}
		return room[:3]
	}
	spans := room[:0]
	insert := func(next span) {
		at := len(spans)
		for spans = spans[:at+1]; at > 0 && spans[at-1].first > next.first; at-- {
			spans[at] = spans[at-1]
		}
		spans[at] = next
	}
	for row := int32(-1); row <= 1; row++ {
		for _, key := range keys {
			first := (key + row*g.stride - columnsInReach) & (g.size - 1)
			end := first + 2*columnsInReach + 1
			if insert(span{first, min(end, g.size)}); end > g.size {
				insert(span{0, end - g.size})
			}
		}
	}
	return spans
}

// listGroup writes the couples in the cells around a group, each once, and returns how many there are.
func (g *grid) listGroup(list *[mostCandidates + listSlack]int32, first, end int) int {
	var room [6 * record.Width]span
	count, done := int32(0), int32(0)
	for _, s := range g.spansAround(g.sorted[first:end], &room) {
		firstSlot, endSlot := g.Starts[s.first], g.Starts[s.end]
		from := max(firstSlot>>1, done)
		length := min((endSlot+1)>>1-from, mostCandidates-count)
		if length <= 0 || firstSlot == endSlot {
			continue
		}
		// Writing more than is needed spares most spans a loop of uncertain length.
		for k := int32(0); k < length; k += listSlack {
			n := from + k
			to := (*[listSlack]int32)(list[count+k:])
			to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7], to[8], to[9], to[10], to[11] = n, n+1, n+2, n+3, n+4, n+5, n+6, n+7, n+8, n+9, n+10, n+11
		}
		count, done = count+length, from+length
	}
	// In a heap the group's own particles may have been cut off, and the kernels need one.
	if own := int32(first / 2); count == mostCandidates && done <= own {
		list[count-1] = own
	}
	return int(count)
}

// listSlack is how many entries listGroup writes at once.
const listSlack = 12
