package crowd

// rebuild is the one flow field that is being made again. Its goal's old field serves until it is done.
type rebuild struct {
	march
	goal   Goal // whose field it is, or was last
	active bool
	point  Vec // as in field
}

// Rebuilding reports whether some route is out of date, because a goal moved or an obstacle changed.
func (c *Crowd) Rebuilding() bool {
	for i := range c.goals {
		if c.goals[i].stale {
			return true
		}
	}
	return c.rebuild.active
}

// rebuildFields spends a step's budget on stale fields, in turn. A rebuild that has begun is finished
// even if its goal goes stale again, so one that moves in every step still gets new fields.
func (c *Crowd) rebuildFields() {
	r := &c.rebuild
	for budget := c.rebuildCells; budget > 0 && (r.active || c.beginRebuild()); {
		g, nodes := &c.goals[r.goal], len(c.floor.nodes)
		if len(r.costs) < nodes {
			if budget = r.clear(nodes, budget); len(r.costs) < nodes {
				return
			}
			c.seed(&r.march, g, g.field.minClearance)
			r.point, g.stale = g.point, false
		}
		if budget = r.advance(c.floor, g.field.minClearance, budget); len(r.front) == 0 {
			g.field.costs, r.costs = r.costs, g.field.costs
			g.field.point, r.active = r.point, false
		}
	}
}

func (c *Crowd) beginRebuild() bool {
	r := &c.rebuild
	for i := range c.goals {
		if id := (int(r.goal) + 1 + i) % len(c.goals); c.goals[id].stale {
			*r = rebuild{march: march{r.costs[:0], r.front[:0]}, goal: Goal(id), active: true}
			return true
		}
	}
	return false
}
