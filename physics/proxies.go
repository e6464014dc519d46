package physics

import (
	"bytes"
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
)

// proxies lists the awake shapes in the order of their rows.
type proxies struct {
	list     []proxy
	families []family           // by proxy: discs if it is lean. Apart from list, so that counting pairs stays in cache
	starts   []record.Proxy     // by chunk, and one more
	bodies   []record.BodyIndex // the awake ones when the list was made
	counts   []uint8            // by row: its proxies, or manyShapes
	listed   record.Proxy       // while listing: the length of the last list
	boxes    []geom.AABB        // all that each may touch in this step; the finder's array

	choosy    []bool // by proxy: it may be unable to collide with another. Kept apart so that most pairs need not read list
	anyChoosy bool
}

// proxy is what finding contacts needs of an awake shape, 48 bytes.
type proxy struct {
	reach float64 // of the shape from its body's centre of mass

	// As the step begins.
	center           Vec     // of mass
	travelX, travelY float32 // its velocity times the step
	margin           float32 // how far it looks to every side of that, besides the contact margin

	row   record.Row
	shape shapeIndex
	flags proxyFlags
	girth uint16 // the radius of the largest circle inside the shape, in 65,535ths of reach
}

func (p *proxy) travel() Vec { return V(float64(p.travelX), float64(p.travelY)) }

type proxyFlags uint8

const (
	round      proxyFlags = 1 << iota // a circle about the centre of mass, which turning does not move
	bouncy                            // has restitution
	driven                            // on a kinematic body
	picky                             // a filter or a joint may rule out its pairs
	farSighted                        // its contacts anticipate more travel
)

// end returns the proxy's body as the end of a constraint.
func (p *proxy) end() record.End {
	if p.flags&driven != 0 {
		return record.Driven(p.row)
	}
	return record.End(p.row)
}

// manyShapes is the count of a body that has at least so many. It is listed afresh every time.
const manyShapes = math.MaxUint8

// relist is for a body that has changed in anything that describe reads.
func (w *World) relist(index record.BodyIndex) {
	w.table.MarkChanged(index)
	w.renumbered = true
}

// listProxies brings the list up to date. Reading the records of bodies and shapes is what costs, so
// the proxies of a row that has not changed are kept if they are in the right place.
func (w *World) listProxies() {
	p := &w.proxies
	p.starts = buffer.Sized(p.starts, w.chunks.Count+1)
	p.starts[0], p.listed = 0, record.Proxy(len(p.list))
	p.bodies, p.counts = buffer.Sized(p.bodies, w.chunks.Rows), buffer.Extended(p.counts, w.chunks.Rows)
	w.workers.Run(w.chunks.Count, w.jobs.countProxies)
	for chunk := range w.chunks.Count {
		p.starts[chunk+1] += p.starts[chunk]
	}
	p.list = buffer.Extended(p.list, int(p.starts[w.chunks.Count]))
	p.families = buffer.Extended(p.families, len(p.list))
	w.env.Discs = buffer.Extended(w.env.Discs, w.chunks.Rows)
	w.continuous.chunks = buffer.Extended(w.continuous.chunks, w.chunks.Count)
	p.choosy = buffer.Extended(p.choosy, len(p.list))
	w.workers.Run(w.chunks.Count, w.jobs.fillProxies)
	p.anyChoosy = slices.Contains(p.choosy, true)
}

func (w *World) countProxies(chunk, _ int) {
	first, end := w.chunks.Range(chunk)
	bodies, counts, changed := w.env.Body[first:end], w.proxies.counts[first:end], w.table.Changed()[first:end]
	copy(w.proxies.bodies[first:end], bodies)
	total := 0
	for i, index := range bodies {
		count := int(counts[i])
		if changed[i] || count == manyShapes {
			count = 0
			for range w.shapesOf(&w.bodies[index]) {
				count++
			}
			counts[i], changed[i] = uint8(min(count, manyShapes)), true
		}
		total += count
	}
	w.proxies.starts[chunk+1] = record.Proxy(total)
}

func (w *World) fillProxies(chunk, _ int) {
	p, changed := &w.proxies, w.table.Changed()
	first, end := w.chunks.Range(chunk)
	next := p.starts[chunk]
	for row := record.Row(first); row < record.Row(end); row++ {
		after := next + record.Proxy(p.counts[row])
		if !changed[row] && (after == next || after <= p.listed && p.list[next].row == row && p.list[after-1].row == row) {
			next = after
			continue
		}
		b := w.bodyAt(row)
		for index := range w.shapesOf(b) {
			p.families[next] = w.describe(&p.list[next], row, b, index)
			p.choosy[next] = p.list[next].flags&(picky|driven) != 0 || p.counts[row] > 1
			next++
		}
	}
	clear(changed[first:end])
	w.noteLeastDisc(chunk)
	w.contacts.chunks[chunk].watch.shapeless = bytes.IndexByte(p.counts[first:end], 0) >= 0
}

// describe fills in a proxy. A lean one, a dynamic disc alone on its body, can use the disc kernels.
func (w *World) describe(p *proxy, row record.Row, b *body, index shapeIndex) family {
	s := &w.shapes[index]
	t := &w.catalog.traits[s.traits]
	*p = proxy{reach: s.radius, row: row, shape: index, girth: math.MaxUint16}
	if t.sensor || t.filter.Ignore != 0 || t.filter.Group != 0 || b.flags&jointed != 0 {
		p.flags |= picky
	}
	if b.kind == Kinematic {
		p.flags |= driven
	}
	if t.Restitution > 0 {
		p.flags |= bouncy
		if b.flags&jointed != 0 && !w.isPeriodic() {
			p.flags |= farSighted
		}
	}
	if s.outline.count > 1 || w.catalog.points[s.outline.first] != b.center {
		convex := w.convex(s)
		p.reach = measure.Reach(&convex, b.center)
		p.girth = uint16(min(measure.Inradius(&convex)/p.reach, 1) * math.MaxUint16)
		return manifolds
	}
	p.flags |= round
	if b.kind == Dynamic && s.next == index && t.isPlain() && w.meetsOneImage(s.radius) {
		const goldenRatio = 0x9e3779b9 // times 2^32: consecutive indices land far apart
		scatter := float32(int32(uint32(index)*goldenRatio)) / (1 << 31)
		w.env.Discs[row] = record.Disc{
			Radius: s.radius, Scatter: scatter, RootFriction: float32(math.Sqrt(t.Friction)), Restitution: t.Restitution,
		}
		return discs
	}
	return manifolds
}

// meetsOneImage reports whether two discs of a radius can only meet by their nearest periodic image.
func (w *World) meetsOneImage(radius float64) bool {
	// In a long step, the allowance for gravity grows to a radius.
	furthest := float64((2+tuning.SwerveReach)*radius) + maxSweep(radius) + w.scaleFor(2*radius).Margin()
	return (w.period.X == 0 || 4*furthest < w.period.X) && (w.period.Y == 0 || 4*furthest < w.period.Y)
}
