package crowd

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
)

// share is what the workers find in one chunk of the world's rows.
type share struct {
	box    geom.AABB
	jumps  int // from one agent to another that is stored far from it
	events []event
}

// borrow takes up the world's rows as they are now.
func (c *Crowd) borrow() {
	var awake int
	c.workers, c.columns, awake = c.world.Backstage(record.Engine{})
	c.chunks = record.Cut(awake)
	c.shares = buffer.Extended(c.shares, c.chunks.Count)
	c.sights = buffer.Exact(c.sights, c.workers.Workers())
	for i := range c.sights {
		c.sights[i].deciding = buffer.Sized(c.sights[i].deciding, c.chunks.Size)
	}
}

// slotAt returns where the agent in a row is stored, if it is one.
func (c *Crowd) slotAt(row int) slot {
	if index := int(c.columns.Body[row]); index < len(c.slots) {
		if s := c.slots[index]; s != noSlot && c.world.Alive(c.in(s).body) {
			return s
		}
	}
	return noSlot
}

func (c *Crowd) positionAt(row int) Vec { return geom.V(c.columns.X[row], c.columns.Y[row]) }

// fileAgents sorts the agents into the grid. The rows are in spatial order already, so it stays in cache.
func (c *Crowd) fileAgents() {
	g, rows := &c.grid, c.chunks.Rows
	c.workers.Run(c.chunks.Count, c.jobs.survey)
	box := noBox()
	for i := range c.shares {
		box = box.Union(c.shares[i].box)
	}
	g.lay(&c.space, box, c.count)
	g.walkers, g.cells, g.ranks = buffer.Sized(g.walkers, rows), buffer.Sized(g.cells, rows), buffer.Sized(g.ranks, rows)
	c.byRow = buffer.Sized(c.byRow, rows)
	if c.followed() {
		c.starts = buffer.Sized(c.starts, len(c.slots))
	}
	c.workers.Run(c.chunks.Count, c.jobs.gather)
	g.rank()
	c.workers.Run(c.chunks.Count, c.jobs.scatter)

	if len(g.sorted) != c.count {
		c.findAbsent()
	} else if c.scattered() {
		c.reorder(c.byRow)
	}
}

// scattered reports whether storage has drifted so far from the rows that reordering pays.
func (c *Crowd) scattered() bool {
	jumps := 0
	for i := range c.shares {
		jumps += c.shares[i].jumps
	}
	return c.chunks.Count > 1 && 4*jumps > c.count
}

// findAbsent deals with agents that were removed, disabled or let sleep through the world.
func (c *Crowd) findAbsent() {
	for a := range c.byIndex {
		if state, ok := c.world.State(a.body); !ok {
			c.forget(a.body)
		} else if c.followed() {
			c.starts[a.body.Index()] = state.Position // it may wake within the step
		}
	}
}

func noBox() geom.AABB {
	return geom.AABB{Min: geom.V(math.Inf(1), math.Inf(1)), Max: geom.V(math.Inf(-1), math.Inf(-1))}
}

func (c *Crowd) survey(chunk, _ int) {
	first, end := c.chunks.Range(chunk)
	box := &c.shares[chunk].box
	box.Min.X, box.Max.X = extent(c.columns.X[first:end])
	box.Min.Y, box.Max.Y = extent(c.columns.Y[first:end])
}

func extent(xs []float64) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, x := range xs {
		if x < low {
			low = x
		}
		if x > high {
			high = x
		}
	}
	return low, high
}

func (c *Crowd) gather(chunk, _ int) {
	g, followed := &c.grid, c.followed()
	first, end := c.chunks.Range(chunk)
	const far = 32
	jumps, last := 0, noSlot
	for row := first; row < end; row++ {
		s := c.slotAt(row)
		if c.byRow[row] = s; s == noSlot {
			g.cells[row] = noCell
			continue
		}
		jumps, last = jumps+oneIf(uint32(s-last+far) > 2*far), s
		a := c.in(s)
		p, w := c.positionAt(row), &g.walkers[row]
		w.position, w.heading, w.radius = p, a.heading, float32(a.radius)
		w.room, w.settledAt = 0, a.goal*uint16(oneIf(a.settled))
		if c.floor != nil {
			w.room = uint16(c.floor.room(p) / c.floor.roomUnit)
		}
		if followed {
			c.starts[a.body.Index()] = p
		}
		g.cells[row] = int32(g.y.cellOf(p.Y)*g.x.cells + g.x.cellOf(p.X))
	}
	c.shares[chunk].jumps = jumps
}

func (c *Crowd) scatter(chunk, _ int) {
	g := &c.grid
	first, end := c.chunks.Range(chunk)
	for row := first; row < end; row++ {
		if g.cells[row] != noCell {
			g.sorted[g.slot(row)] = g.walkers[row]
		}
	}
}
