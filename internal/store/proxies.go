package store

import (
	"bytes"
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
)

// Proxies lists the awake shapes in the order of their rows.
type Proxies struct {
	List     []Proxy
	Families []Family           // by proxy: discs if it is lean. Apart from list, so that counting pairs stays in cache
	Starts   []record.Proxy     // by chunk, and one more
	Bodies   []record.BodyIndex // the awake ones when the list was made
	counts   []uint8            // by row: its proxies, or manyShapes
	listed   record.Proxy       // while listing: the length of the last list

	Selective    []bool // by proxy: it may be unable to collide with another. Kept apart so that most pairs need not read list
	AnySelective bool
}

func (p *Proxy) Travel() geom.Vec { return geom.V(float64(p.TravelX), float64(p.TravelY)) }

// End returns the proxy's body as the end of a constraint.
func (p *Proxy) End() record.End {
	if p.Flags&OnKinematic != 0 {
		return record.Kinematic(p.Row)
	}
	return record.End(p.Row)
}

// manyShapes is the count of a body that has at least so many. It is listed afresh every time.
const manyShapes = math.MaxUint8

// Relist is for a body that has changed in anything that describe reads.
func (st *Store) Relist(index record.BodyIndex) {
	st.Rows.MarkChanged(index)
	st.Renumbered = true
}

// ListProxies brings the list up to date. Reading the records of bodies and shapes is what costs, so
// the proxies of a row that has not changed are kept if they are in the right place.
func (st *Store) ListProxies() {
	p := &st.Proxies
	p.Starts = buffer.Sized(p.Starts, st.Chunks.Count+1)
	p.Starts[0], p.listed = 0, record.Proxy(len(p.List))
	p.Bodies, p.counts = buffer.Sized(p.Bodies, st.Chunks.Rows), buffer.Extended(p.counts, st.Chunks.Rows)
	st.Workers.Run(st.Chunks.Count, st.jobs.countProxies)
	for chunk := range st.Chunks.Count {
		p.Starts[chunk+1] += p.Starts[chunk]
	}
	p.List = buffer.Extended(p.List, int(p.Starts[st.Chunks.Count]))
	p.Families = buffer.Extended(p.Families, len(p.List))
	st.Env.Discs = buffer.Extended(st.Env.Discs, st.Chunks.Rows)
	st.Summaries = buffer.Extended(st.Summaries, st.Chunks.Count)
	p.Selective = buffer.Extended(p.Selective, len(p.List))
	st.Workers.Run(st.Chunks.Count, st.jobs.fillProxies)
	p.AnySelective = slices.Contains(p.Selective, true)
}

func (st *Store) countProxies(chunk, _ int) {
	first, end := st.Chunks.Range(chunk)
	bodies, counts, changed := st.Env.Body[first:end], st.Proxies.counts[first:end], st.Rows.Changed()[first:end]
	copy(st.Proxies.Bodies[first:end], bodies)
	total := 0
	for i, index := range bodies {
		count := int(counts[i])
		if changed[i] || count == manyShapes {
			count = 0
			for range st.ShapesOf(&st.Bodies[index]) {
				count++
			}
			counts[i], changed[i] = uint8(min(count, manyShapes)), true
		}
		total += count
	}
	st.Proxies.Starts[chunk+1] = record.Proxy(total)
}

func (st *Store) fillProxies(chunk, _ int) {
	p, changed := &st.Proxies, st.Rows.Changed()
	first, end := st.Chunks.Range(chunk)
	next := p.Starts[chunk]
	for row := record.Row(first); row < record.Row(end); row++ {
		after := next + record.Proxy(p.counts[row])
		if !changed[row] && (after == next || after <= p.listed && p.List[next].Row == row && p.List[after-1].Row == row) {
			next = after
			continue
		}
		b := st.BodyAt(row)
		for index := range st.ShapesOf(b) {
			p.Families[next] = st.describe(&p.List[next], row, b, index)
			p.Selective[next] = p.List[next].Flags&(Filtered|OnKinematic) != 0 || p.counts[row] > 1
			next++
		}
	}
	clear(changed[first:end])
	st.summarize(chunk)
}

// describe fills in a proxy. A lean one, a dynamic disc alone on its body, can use the disc kernels.
func (st *Store) describe(p *Proxy, row record.Row, b *Body, index ShapeIndex) Family {
	s := &st.Shapes[index]
	t := &st.Catalog.Traits[s.Traits]
	*p = Proxy{Reach: s.Radius, Row: row, Shape: index, inradius: math.MaxUint16}
	if t.Sensor || t.Filter.Ignore != 0 || t.Filter.Group != 0 || b.Flags&Jointed != 0 {
		p.Flags |= Filtered
	}
	if b.Kind == Kinematic {
		p.Flags |= OnKinematic
	}
	if t.Restitution > 0 {
		p.Flags |= Bouncy
		if b.Flags&Jointed != 0 && !st.IsPeriodic() {
			p.Flags |= looksFar
		}
	}
	if s.Outline.Count > 1 || st.Catalog.Points[s.Outline.First] != b.Center {
		convex := st.Convex(s)
		p.Reach = measure.Reach(&convex, b.Center)
		p.inradius = uint16(min(measure.Inradius(&convex)/p.Reach, 1) * math.MaxUint16)
		return ManifoldFamily
	}
	p.Flags |= Round
	if b.Kind == Dynamic && s.Next == index && t.isPlain() && st.meetsOneImage(s.Radius) {
		const goldenRatio = 0x9e3779b9 // times 2^32: consecutive indices land far apart
		scatter := float32(int32(uint32(index)*goldenRatio)) / (1 << 31)
		st.Env.Discs[row] = record.Disc{
			Radius: s.Radius, Scatter: scatter, RootFriction: float32(math.Sqrt(t.Friction)), Restitution: t.Restitution,
		}
		return DiscFamily
	}
	return ManifoldFamily
}

// meetsOneImage reports whether two discs of a radius can only meet by their nearest periodic image.
func (st *Store) meetsOneImage(radius float64) bool {
	// In a long step, the allowance for gravity grows to a radius.
	furthest := float64((2+tuning.SwerveReach)*radius) + MaxLookAhead(radius) + st.ScaleFor(2*radius).Margin()
	return (st.Period.X == 0 || 4*furthest < st.Period.X) && (st.Period.Y == 0 || 4*furthest < st.Period.Y)
}

// ChunkSummary is what later stages want to know of a chunk without reading its proxies.
type ChunkSummary struct {
	LeastDisc      float64 // the least radius if all its shapes are round, or else 0
	LeastThickness float64
	shapeless      bool       // one of its bodies has no proxy to remember where it began the step
	starts         []geom.Vec // if so, by row: the centres as the step began
}

func (st *Store) summarize(chunk int) {
	disc, thickness := math.Inf(1), math.Inf(1)
	for i := st.Proxies.Starts[chunk]; i < st.Proxies.Starts[chunk+1]; i++ {
		p := &st.Proxies.List[i]
		disc, thickness = num.Smaller(disc, p.Reach*float64(num.OneIf(p.Flags&Round != 0))), num.Smaller(thickness, p.Thickness())
	}
	first, end := st.Chunks.Range(chunk)
	summary := &st.Summaries[chunk]
	summary.LeastDisc, summary.LeastThickness, summary.shapeless = disc, thickness, bytes.IndexByte(st.Proxies.counts[first:end], 0) >= 0
}

// NoteStarts remembers where a chunk's bodies begin the step, unless their proxies do.
func (st *Store) NoteStarts(chunk int) {
	if summary := &st.Summaries[chunk]; summary.shapeless {
		summary.starts = summary.starts[:0]
		for row, end := st.Chunks.Range(chunk); row < end; row++ {
			summary.starts = append(summary.starts, st.Center(record.Row(row)))
		}
	}
}

// StartOf returns where an awake body's centre of mass was as the step began.
func (st *Store) StartOf(row record.Row) geom.Vec {
	if first, end := st.Proxies.OfRow(row); first < end {
		return st.Proxies.List[first].Center
	}
	chunk := st.Chunks.Of(row)
	return st.Summaries[chunk].starts[int(row)-chunk*st.Chunks.Size]
}

// OfRow returns the range of a body's proxies, which may be empty.
func (p *Proxies) OfRow(row record.Row) (first, end record.Proxy) {
	at, _ := slices.BinarySearchFunc(p.List, row, func(q Proxy, row record.Row) int { return int(q.Row - row) })
	for first, end = record.Proxy(at), record.Proxy(at); int(end) < len(p.List) && p.List[end].Row == row; end++ {
	}
	return first, end
}
