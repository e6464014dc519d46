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
	body  physics.Body
	kind  eventKind
	index int     // of the line or exit
	share float64 // of the step that had passed
}

type eventKind uint8

const (
	crossed eventKind = iota
	crossedBack
	departed
	breached
)

// followed reports whether anything depends on the paths that agents take within a step.
func (c *Crowd) followed() bool { return c.floor != nil || len(c.exits)+len(c.lines) > 0 }

func (c *Crowd) noteStart(index int, p Vec) {
	c.starts = buffer.Extended(c.starts, len(c.slots))
	c.starts[index] = p
}

const noBody record.BodyIndex = -1

// noteRows lets filedAs find the walkers of some rows after the world has moved the rows.
func (c *Crowd) noteRows(first, end int) {
	for row := first; row < end; row++ {
		index := c.columns.Body[row]
		if c.byRow[row] == noSlot {
			index = noBody
		} else if c.rows[index] != int32(row) { // a needless write would take the line from other workers
			c.rows[index] = int32(row)
		}
		c.filed[row] = index
	}
}

// filedAs returns an agent as it began the step, or nil if the body was not an awake agent then.
func (c *Crowd) filedAs(index record.BodyIndex) *walker {
	if int(index) < len(c.rows) {
		if row := int(c.rows[index]); row < len(c.filed) && c.filed[row] == index {
			return &c.grid.walkers[row]
		}
	}
	return nil
}

func (c *Crowd) startOf(index record.BodyIndex) Vec {
	if w := c.filedAs(index); w != nil {
		return w.Position
	}
	return c.starts[index]
}

// follow looks at the path that each of a chunk's agents took.
func (c *Crowd) follow(chunk, worker int) {
	events := c.shares[chunk].events[:0]
	for _, row := range c.suspects(chunk, c.sights[worker].rows) {
		index := c.columns.Body[row]
		a, from, to := c.at(int(index)), c.startOf(index), c.positionAt(int(row))
		path, moved := segment{from, to}, c.space.shortest(to.Sub(from))
		if moved != to.Sub(from) { // over a periodic side: it has a part on each
			events = c.trace(events, a, segment{from, from.Add(moved)}, false)
			path.a = to.Sub(moved)
		}
		events = c.trace(events, a, path, true)
	}
	c.shares[chunk].events = events
}

// suspects lists the rows of the agents that may have met something. Where there are only walls,
// that leaves out all who kept within the room that they began with.
func (c *Crowd) suspects(chunk int, rows []int32) []int32 {
	first, end := c.chunks.Range(chunk)
	roomUnit, count := 0.0, 0
	if len(c.exits)+len(c.lines) == 0 {
		roomUnit = c.floor.roomUnit
	}
	for row := first; row < end; row++ {
		rows[count] = int32(row)
		if w := c.filedAs(c.columns.Body[row]); w != nil {
			room := float64(w.Room) * roomUnit
			count += num.OneIf(c.positionAt(row).Sub(w.Position).LenSq() >= room*room)
		} else {
			count += num.OneIf(c.slotAt(row) != noSlot)
		}
	}
	return rows[:count]
}

func (c *Crowd) trace(events []event, a *agent, path segment, last bool) []event {
	if f := c.floor; f != nil && f.room(path.b) <= path.b.Sub(path.a).Len() && f.blocked(path) {
		return append(events, event{body: a.body, kind: breached})
	}
	for i := range c.lines {
		if l := &c.lines[i]; l.crosses(path) {
			before, after := l.side(path.a), l.side(path.b)
			events = append(events, event{a.body, eventKind(num.OneIf(before > 0)), i, before / (before - after)})
		}
	}
	if !last || len(c.exits) == 0 {
		return events
	}
	for _, e := range c.goals[a.goal].exits {
		if c.exits[e].meets(path) {
			return append(events, event{a.body, departed, int(e), 1})
		}
	}
	return events
}

// account acts on what the agents did in the step that has just ended.
func (c *Crowd) account(dt float64) (err error) {
	c.departures = c.departures[:0]
	if !c.followed() {
		return nil
	}
	c.borrow()
	c.workers.Run(c.chunks.Count, c.jobs.follow)
	for i := range c.shares {
		for _, e := range c.shares[i].events {
			at := c.time - float64((1-e.share)*dt)
			switch e.kind {
			case crossed, crossedBack:
				c.lines[e.index].tally.merge(Tally{num.OneIf(e.kind == crossed), num.OneIf(e.kind == crossedBack), at, at})
			case departed:
				c.exits[e.index].tally.merge(Tally{1, 0, at, at})
				state, _ := c.world.State(e.body)
				data, _ := c.world.UserData(e.body)
				c.departures = append(c.departures, Departure{e.body, data, Exit(e.index), state.Position, c.at(e.body.Index()).start, at})
			case breached: // contacts are soft, and a great enough crush could squeeze a centre through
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
