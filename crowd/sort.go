package crowd

import (
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/bridge"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/cellsort"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

// chunkState is what the workers find in one chunk of the world's rows.
type chunkState struct {
	box     geom.AABB
	agents  int
	first   slot // of its agents, when they are reordered
	jumps   int  // from one agent to another that is stored far from it
	claimed bool // one of its agents claims the way
	events  []event
}

// bindWorld fetches the world's workers and columns as they are now, and sizes the scratch memory for them.
func (c *Crowd) bindWorld() {
	var awake int
	c.workers, c.columns, awake = bridge.Of(c.world).Steer()
	c.chunks = record.Cut(awake)
	c.perChunk = buffer.Extended(c.perChunk, c.chunks.Count)
	c.neighborhoods = buffer.Exact(c.neighborhoods, c.workers.Workers())
	for i := range c.neighborhoods {
		s := &c.neighborhoods[i]
		s.searches, s.Model, s.rows = c.searches, c.space.avoidance(), buffer.Sized(s.rows, c.chunks.Size)
	}
}

// sortAgents sorts the agents into the grid. The rows are in spatial order already, so the sort stays in cache.
func (c *Crowd) sortAgents() {
	g, rows := &c.grid, c.chunks.Rows
	c.workers.Run(c.chunks.Count, c.jobs.boundChunk)
	box := noBox()
	for i := range c.perChunk {
		box = box.Union(c.perChunk[i].box)
	}
	g.reset(&c.space, box, c.count, rows+len(c.leavers))
	c.byRow, c.wanted = buffer.Sized(c.byRow, rows), buffer.Sized(c.wanted, rows)
	if c.tracesPaths() {
		c.startPositions, c.startRows = buffer.Sized(c.startPositions, len(c.slots)), buffer.Sized(c.startRows, len(c.slots))
		c.startBodies = buffer.Sized(c.startBodies, rows)
	}
	c.rebuildDue.Store(true)
	c.workers.Run(c.chunks.Count, c.jobs.gather)
	c.gatherLeavers()
	g.assignSlots()
	c.workers.Run(c.chunks.Count, c.jobs.placeWalkers)
	c.placeLeavers()
	g.claimed = slices.ContainsFunc(c.perChunk, func(s chunkState) bool { return s.claimed })

	if len(g.sorted) != c.count+len(c.leavers) {
		c.findAbsent()
	} else if c.isDisordered() {
		c.reorder()
	}
}

// boundChunk finds the box around a chunk's bodies.
func (c *Crowd) boundChunk(chunk, _ int) {
	first, end := c.chunks.Range(chunk)
	box := &c.perChunk[chunk].box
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

func noBox() geom.AABB {
	return geom.AABB{Min: geom.V(math.Inf(1), math.Inf(1)), Max: geom.V(math.Inf(-1), math.Inf(-1))}
}

// gather makes the walkers of a chunk's agents, and finds their cells. It takes one kind of record at a time, since
// short loops let the processor overlap their cache misses.
//
// The rebuild of flow fields is serial and shares nothing with this, so the first worker to come does it meanwhile.
func (c *Crowd) gather(chunk, _ int) {
	if c.rebuildDue.Swap(false) {
		c.rebuildFields()
	}
	g := &c.grid
	first, end := c.chunks.Range(chunk)
	c.findSlots(chunk)
	byRow := c.byRow[first:end]
	walkers, wanted, cells := g.walkers[first:end], c.wanted[first:end], g.Keys[first:end]
	xs, ys := c.columns.X[first:end], c.columns.Y[first:end]
	for i, s := range byRow {
		if s == noSlot {
			cells[i] = cellsort.Skip
			continue
		}
		a, w := c.inSlot(s), &walkers[i]
		w.Position, w.HeadingX, w.HeadingY, w.Radius = geom.V(xs[i], ys[i]), a.heading.x, a.heading.y, float32(a.radius)
		w.Clearance, w.SettledAt, wanted[i] = 0, a.goal*uint16(num.OneIf(a.settled)|num.OneIf(a.place != 0)), a.wanted
		w.Role, cells[i] = a.role, g.Key(w.Position)
	}
	if f := c.floor; f != nil {
		for i, s := range byRow {
			if w := &walkers[i]; s != noSlot {
				w.Clearance = uint8(f.clearance(w.Position) / f.clearanceUnit)
			}
		}
	}
	if c.tracesPaths() {
		c.noteRows(first, end)
	}
}

// findSlots is slotAt for a whole chunk. It also counts the chunk's agents and jumps.
func (c *Crowd) findSlots(chunk int) {
	first, end := c.chunks.Range(chunk)
	byRow, slots := c.byRow[first:end], c.slots
	clear(byRow)
	for i, index := range c.columns.Body[first:end] {
		if int(index) < len(slots) {
			byRow[i] = slots[index]
		}
	}
	const far = 32
	agents, jumps, last := 0, 0, noSlot
	for i, s := range byRow {
		if s == noSlot || !c.world.Alive(c.inSlot(s).body) {
			byRow[i] = noSlot
			continue
		}
		agents, jumps, last = agents+1, jumps+num.OneIf(uint32(s-last+far) > 2*far), s
	}
	c.perChunk[chunk].agents, c.perChunk[chunk].jumps = agents, jumps
}

// slotAt returns where the agent in a row is stored, if it is one.
func (c *Crowd) slotAt(row int) slot {
	if index := int(c.columns.Body[row]); index < len(c.slots) {
		if s := c.slots[index]; s != noSlot && c.world.Alive(c.inSlot(s).body) {
			return s
		}
	}
	return noSlot
}

func (c *Crowd) positionAt(row int) Vec { return geom.V(c.columns.X[row], c.columns.Y[row]) }

// placeWalkers copies a chunk's walkers to their slots in the grid, with their claims.
func (c *Crowd) placeWalkers(chunk, _ int) {
	g := &c.grid
	first, end := c.chunks.Range(chunk)
	walkers, claimed := g.walkers[first:end], false
	for i, key := range g.Keys[first:end] {
		if key == cellsort.Skip {
			continue
		}
		at := g.Slot(first + i)
		if g.sorted[at] = walkers[i]; walkers[i].Role != walking {
			g.notes[at], claimed = c.inSlot(c.byRow[first+i]).claim(), true
		}
	}
	c.perChunk[chunk].claimed = claimed
}

// findAbsent deals with agents that were removed, disabled or let sleep through the world.
func (c *Crowd) findAbsent() {
	for a := range c.byIndex {
		if state, ok := c.world.State(a.body); !ok {
			c.forget(a.body)
		} else if c.tracesPaths() {
			c.startPositions[a.body.Index()] = state.Position // it may wake within the step
		}
	}
}

// isDisordered reports whether the order of storage has drifted so far from that of the rows that reordering pays.
func (c *Crowd) isDisordered() bool {
	jumps := 0
	for i := range c.perChunk {
		jumps += c.perChunk[i].jumps
	}
	return c.chunks.Count > 1 && 4*jumps > c.count
}

// reorder stores the agents, all of which must be awake, in the order of the rows.
func (c *Crowd) reorder() {
	next := slot(1)
	for i := range c.perChunk {
		c.perChunk[i].first, next = next, next+slot(c.perChunk[i].agents)
	}
	c.spare = buffer.Sized(c.spare, c.count)
	c.workers.Run(c.chunks.Count, c.jobs.reorderChunk)
	c.agents, c.spare, c.free = c.spare, c.agents, c.free[:0]
}

func (c *Crowd) reorderChunk(chunk, _ int) {
	first, end := c.chunks.Range(chunk)
	next := c.perChunk[chunk].first
	for row := first; row < end; row++ {
		if s := c.byRow[row]; s != noSlot {
			c.spare[next-1] = *c.inSlot(s)
			c.byRow[row], c.slots[c.columns.Body[row]] = next, next
			next++
		}
	}
}
