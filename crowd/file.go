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
	events []event
}

// borrow takes up the world's rows as they are now.
func (c *Crowd) borrow() {
	var awake int
	c.workers, c.columns, awake = c.world.Backstage(record.Engine{})
	c.chunks = record.Cut(awake)
	c.shares = buffer.Extended(c.shares, c.chunks.Count)
	c.sights = buffer.Exact(c.sights, c.workers.Workers())
}

// agentAt returns the agent in a row, or nil.
func (c *Crowd) agentAt(row int) *agent {
	if index := int(c.columns.Body[row]); index < len(c.agents) && c.world.Alive(c.agents[index].body) {
		return &c.agents[index]
	}
	return nil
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
	if c.followed() {
		c.starts = buffer.Sized(c.starts, len(c.agents))
	}
	c.workers.Run(c.chunks.Count, c.jobs.gather)
	g.rank()
	c.workers.Run(c.chunks.Count, c.jobs.scatter)

	if len(g.sorted) != c.count {
		c.findAbsent()
	}
}

// findAbsent deals with agents that were removed, disabled or let sleep through the world.
func (c *Crowd) findAbsent() {
	for i := range c.agents {
		if state, ok := c.world.State(c.agents[i].body); !ok {
			c.forget(&c.agents[i])
		} else if c.followed() {
			c.starts[i] = state.Position // it may wake within the step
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
	for row := first; row < end; row++ {
		a := c.agentAt(row)
		if a == nil {
			g.cells[row] = noCell
			continue
		}
		p, w := c.positionAt(row), &g.walkers[row]
		w.position, w.heading, w.radius = p, a.heading, float32(a.radius)
		w.room, w.settledAt = 0, a.goal*uint16(oneIf(a.settled))
		if c.floor != nil {
			w.room = uint16(c.floor.room(p) / c.floor.roomUnit)
		}
		if followed {
			c.starts[a.body.Index()] = p
		}
		g.cells[row] = g.cellOf(p)
	}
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
