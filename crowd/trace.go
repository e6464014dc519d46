package crowd

import (
	"cmp"
	"slices"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/physics"
)

// event is something that a worker saw an agent do in a step.
type event struct {
	body     physics.Body
	kind     eventKind
	index    int     // of the line in its list, the exit, or the portal among those of its storey
	fraction float64 // of the step at which it happened
}

type eventKind uint8

const (
	crossed eventKind = iota
	crossedBack
	departed
	crossedWall
	changedFloor
)

// tracesPaths reports whether anything depends on the paths that agents take within a step.
func (c *Crowd) tracesPaths() bool { return c.floor != nil || len(c.exits)+len(c.lines) > 0 }

// applyEvents traces the agents' paths through the step that has just ended. It counts those that crossed a line,
// removes those that reached an exit, and puts back any that went through a wall.
func (c *Crowd) applyEvents(dt float64) (err error) {
	c.departures = c.departures[:0]
	if !c.tracesPaths() {
		return nil
	}
	c.bindWorld()
	c.workers.Run(c.chunks.Count, c.jobs.traceChunk)
	for i := range c.perChunk {
		for _, e := range c.perChunk[i].events {
			at := c.time - float64((1-e.fraction)*dt)
			switch e.kind {
			case crossed, crossedBack:
				c.lines[e.index].tally.merge(Tally{num.OneIf(e.kind == crossed), num.OneIf(e.kind == crossedBack), at, at})
			case departed:
				c.exit(Exit(e.index)).tally.merge(Tally{1, 0, at, at})
				state, _ := c.world.State(e.body)
				data, _ := c.world.UserData(e.body)
				c.departures = append(c.departures, Departure{e.body, data, Exit(e.index), state.Position, c.ofBody(e.body.Index()).start, at})
				c.addLeaver(c.ofBody(e.body.Index()), &c.exit(Exit(e.index)).zone, state.Position)
			case changedFloor:
				state, _ := c.world.State(e.body)
				to := state.Position.Add(c.floor.portalsAt(c.startOf(record.BodyIndex(e.body.Index())))[e.index].offset)
				err = cmp.Or(err, c.world.Teleport(e.body, to, 0))
			case crossedWall: // contacts are soft, and a great enough crush could squeeze a centre through
				err = cmp.Or(err, c.world.Teleport(e.body, c.startOf(record.BodyIndex(e.body.Index())), 0), c.world.SetVelocity(e.body, Vec{}))
			}
		}
	}
	slices.SortFunc(c.departures, func(a, b Departure) int { return a.Body.Index() - b.Body.Index() })
	for _, d := range c.departures {
		err = cmp.Or(err, c.Remove(d.Body))
	}
	return err
}

// traceChunk finds the events on the paths that a chunk's agents took.
func (c *Crowd) traceChunk(chunk, worker int) {
	events := c.perChunk[chunk].events[:0]
	for _, row := range c.rowsToTrace(chunk, c.neighborhoods[worker].rows) {
		index := c.columns.Body[row]
		a, from, to := c.ofBody(int(index)), c.startOf(index), c.positionAt(int(row))
		path, moved := segment{from, to}, c.space.shortest(to.Sub(from))
		if moved != to.Sub(from) { // over a periodic side: it has a part on each
			events = c.trace(events, a, segment{from, from.Add(moved)}, false)
			path.a = to.Sub(moved)
		}
		if c.hasStoreys() {
			events = c.traceStoreys(events, a, path)
		} else {
			events = c.trace(events, a, path, true)
		}
	}
	c.perChunk[chunk].events = events
}

// traceStoreys is trace for a path that may lead off the end of stairs, or onto them. It then has a part on each side.
func (c *Crowd) traceStoreys(events []event, a *agent, path segment) []event {
	f := c.floor
	for k, p := range f.portalsAt(path.a) {
		if !p.passes(path, c.space.metres(mouthDepth)) {
			continue
		}
		near := max(0, p.side(path.a))
		beyond := segment{path.at(near / (near - p.side(path.b))).Add(p.offset), path.b.Add(p.offset)}
		if f.blocked(path) || f.blocked(beyond) || !f.walkable(beyond.b.AddScaled(p.inward(), -c.space.metres(hair))) {
			return append(events, event{body: a.body, kind: crossedWall})
		}
		if events = c.trace(events, a, path, true); len(events) > 0 && events[len(events)-1].kind == departed && events[len(events)-1].body == a.body {
			return events
		}
		return c.meetPlaces(append(events, event{body: a.body, kind: changedFloor, index: k}), a, segment{path.a.Add(p.offset), beyond.b}, true)
	}
	return c.trace(events, a, path, true)
}

// rowsToTrace lists the rows of the agents that may have met something. If there are only walls, it leaves out all
// who moved less than the clearance that they began with.
func (c *Crowd) rowsToTrace(chunk int, rows []int32) []int32 {
	first, end := c.chunks.Range(chunk)
	clearanceUnit, count := 0.0, 0
	if len(c.exits)+len(c.lines) == 0 && !c.hasStoreys() {
		clearanceUnit = c.floor.clearanceUnit
	}
	for row := first; row < end; row++ {
		rows[count] = int32(row)
		if w := c.startWalker(c.columns.Body[row]); w != nil {
			clearance := float64(w.Clearance) * clearanceUnit
			count += num.OneIf(c.positionAt(row).Sub(w.Position).LenSq() >= clearance*clearance)
		} else {
			count += num.OneIf(c.slotAt(row) != noSlot)
		}
	}
	return rows[:count]
}

// trace appends the events on one straight part of an agent's path. Only the last part can end in an exit.
func (c *Crowd) trace(events []event, a *agent, path segment, last bool) []event {
	if f := c.floor; f != nil && f.clearance(path.b) <= path.b.Sub(path.a).Len() && f.blocked(path) {
		return append(events, event{body: a.body, kind: crossedWall})
	}
	return c.meetPlaces(events, a, path, last)
}

// meetPlaces appends the lines that a path crosses, and the exit that it enters.
func (c *Crowd) meetPlaces(events []event, a *agent, path segment, last bool) []event {
	if len(c.exits)+len(c.lines) == 0 {
		return events
	}
	bounds := path.bounds()
	c.places.lines.each(bounds, func(i int) {
		if l := &c.lines[i]; l.crosses(path) {
			before, after := l.side(path.a), l.side(path.b)
			events = append(events, event{a.body, eventKind(num.OneIf(before > 0)), i, before / (before - after)})
		}
	})
	g := &c.goals[a.goal]
	if !last || len(g.exits) == 0 || c.time < a.start { // nobody leaves before they have set off
		return events
	}
	first := len(g.exits)
	g.exitIndex.each(bounds, func(i int) {
		if i < first && c.exit(g.exits[i]).meets(path) {
			first = i
		}
	})
	if first < len(g.exits) {
		return append(events, event{a.body, departed, int(g.exits[first]), 1})
	}
	return events
}

// startOf returns where an agent began the step.
func (c *Crowd) startOf(index record.BodyIndex) Vec {
	if w := c.startWalker(index); w != nil {
		return w.Position
	}
	return c.startPositions[index]
}

// startWalker returns an agent as it began the step, or nil if the body was not an awake agent then.
func (c *Crowd) startWalker(index record.BodyIndex) *walker {
	if int(index) < len(c.startRows) {
		if row := int(c.startRows[index]); row < len(c.startBodies) && c.startBodies[row] == index {
			return &c.grid.walkers[row]
		}
	}
	return nil
}

const noBody record.BodyIndex = -1

// noteRows records which agents some rows hold, so that startWalker works after the world has moved the rows.
func (c *Crowd) noteRows(first, end int) {
	for row := first; row < end; row++ {
		index := c.columns.Body[row]
		if c.byRow[row] == noSlot {
			index = noBody
		} else if c.startRows[index] != int32(row) { // a needless write would take the line from other workers
			c.startRows[index] = int32(row)
		}
		c.startBodies[row] = index
	}
}

// noteStart records where an agent that is added during a step begins it.
func (c *Crowd) noteStart(index int, p Vec) {
	c.startPositions = buffer.Extended(c.startPositions, len(c.slots))
	c.startPositions[index] = p
}
