package physics

import (
	"cmp"
	"math"
	"slices"

	"github.com/jostle/jostle/broadphase"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/ration"
	"github.com/jostle/jostle/internal/record"
)

// continuous is scratch memory for the stage that puts fast bodies back at their first impact.
// Their velocities are left alone: the next step's contact stops or bounces them.
//
// Ordinary bodies go first, and then bullets, which see where those ended up. In each round the workers
// only read poses, and what they find is applied afterwards.
type continuous struct {
	chunks   []fastChunk
	sweepers []sweeper // by worker
	job      pool.Job
	ration   ration.Ration
	cuts     int // searches cut short in the last step

	round   proxyFlags       // fired or 0
	targets []record.Proxy   // the moving shapes that this round may hit
	boxes   []geom.AABB      // around their paths
	grid    broadphase.Grid  // of those, if they are many
	few     [fewTargets]path // or else their paths
	stops   []stop
}

type fastChunk struct {
	bodies []record.Proxy // the first of each body to sweep, ascending
	stops  []stop

	// Of the ordinary bodies and of the bullets among those.
	surveys [2]fastSurvey

	leastDisc float64 // the least radius if all its shapes are round, or else 0
	bulkiest  float64 // the greatest reach, or infinity if a body is kinematic
	outrun    bool    // a shape began this step faster than its contacts anticipate
}

// fastSurvey describes some shapes that need a sweep.
type fastSurvey struct {
	area       geom.AABB // that they cross
	leastReach float64   // 0 if there are none
}

func (s *fastSurvey) add(other fastSurvey) {
	switch {
	case other.leastReach == 0:
	case s.leastReach == 0:
		*s = other
	default:
		*s = fastSurvey{s.area.Union(other.area), smaller(s.leastReach, other.leastReach)}
	}
}

// stop is where a body's step ends instead.
type stop struct {
	row, cause record.Row // cause is the body whose sweep found it
	fraction   float64
	center     Vec
}

// noteLeastDisc is for when a chunk's proxies have been listed.
func (w *World) noteLeastDisc(chunk int) {
	least, bulkiest := math.Inf(1), 0.0
	for i := w.proxies.starts[chunk]; i < w.proxies.starts[chunk+1]; i++ {
		p := &w.proxies.list[i]
		least = smaller(least, p.reach*float64(oneIf(p.flags&round != 0)))
		if bulkiest = larger(bulkiest, p.reach); p.flags&driven != 0 {
			bulkiest = math.Inf(1)
		}
	}
	w.continuous.chunks[chunk].leastDisc, w.continuous.chunks[chunk].bulkiest = least, bulkiest
}

// isCalm reports whether a chunk has only discs, which began the step within the reach of their contacts
// and end it slowly. It reads just the velocities, which are in cache when the proxies are not.
func (w *World) isCalm(chunk int) bool {
	share := &w.continuous.chunks[chunk]
	if share.outrun || share.leastDisc == 0 {
		return false
	}
	first, end := w.chunks.Range(chunk)
	vx, vy, limit := w.env.VX[first:end], w.env.VY[first:end], fastGirth*share.leastDisc/w.env.Dt
	for i := range vx {
		if V(vx[i], vy[i]).LenSq() > limit*limit {
			return false
		}
	}
	return true
}

// noteFast lists the bodies of a chunk that need a sweep.
func (w *World) noteFast(chunk int) {
	share, list, calm := &w.continuous.chunks[chunk], w.proxies.list, w.isCalm(chunk)
	share.bodies, share.outrun = share.bodies[:0], false
	noted := record.Row(-1)
	for i, end := w.proxies.starts[chunk], w.proxies.starts[chunk+1]; i < end && !calm; i++ {
		if p := &list[i]; p.outruns(w.center(p.row).Sub(p.center), w.env.Turn[p.row]) && p.row != noted {
			noted = p.row
			w.noteBody(chunk, i)
		}
	}

	// A body that is being crushed into a wall could get through it and still end the step slowly.
	fast, now := len(share.bodies), &w.contacts.now
	for i := now.spans[chunk][manifolds].first; i < now.spans[chunk][manifolds].end; i++ {
		if key := &now.keys[manifolds][i]; key.pair.Fixed() && now.touching(manifolds, i) {
			p, m := &list[key.pair.A()], &w.env.Manifolds[i]
			if m.Gap() < -crushedGirth*p.innerRadius() || calm && w.isFast(p) {
				w.noteBody(chunk, key.pair.A())
			}
		}
	}
	if len(share.bodies) > fast {
		slices.Sort(share.bodies)
		share.bodies = slices.Compact(share.bodies)
	}
	share.surveys = [2]fastSurvey{}
	for _, first := range share.bodies {
		for i := int(first); i < len(list) && list[i].row == list[first].row; i++ {
			share.surveys[oneIf(list[i].flags&fired != 0)].add(fastSurvey{w.roughCorridor(&list[i]).bounds(), larger(list[i].reach, minValue)})
		}
	}
}

func (w *World) noteBody(chunk int, of record.Proxy) {
	share := &w.continuous.chunks[chunk]
	if w.proxies.list[of].flags&driven != 0 {
		return
	}
	if share.bodies == nil {
		rows := w.chunks.Rows / w.chunks.Count
		share.bodies, share.stops = make([]record.Proxy, 0, rows+16), make([]stop, 0, rows/8+16)
	}
	if last := len(share.bodies) - 1; last >= 0 && w.proxies.list[share.bodies[last]].row == w.proxies.list[of].row {
		return // or a body would be walked once for each of its shapes
	}
	first, _ := w.proxies.siblings(of)
	share.bodies = append(share.bodies, first)
}

func (w *World) sweepFast() {
	if w.continuous.cuts = 0; !w.config.DisableContinuous {
		w.sweepRound(0)
		w.sweepRound(fired)
	}
}

func (w *World) sweepRound(round proxyFlags) {
	c := &w.continuous
	c.round = round
	var all fastSurvey
	for i := range c.chunks {
		all.add(c.chunks[i].surveys[oneIf(round == fired)])
	}
	if all.leastReach == 0 {
		return
	}
	if c.job == nil {
		c.job, c.sweepers = w.sweepChunk, make([]sweeper, w.workers.Workers())
		for i := range c.sweepers {
			c.sweepers[i] = newSweeper(w)
		}
	}
	w.indexTargets(all.area, all.leastReach)
	w.beginRation(&c.ration, 0)
	if w.workers.Run(w.chunks.Count, c.job); c.ration.Tighten() {
		w.workers.Run(w.chunks.Count, c.job)
	}
	c.cuts += c.ration.Cuts()
	w.applyStops()
}

// isBulky reports whether a moving shape stops even an ordinary body of the given reach.
func (p *proxy) isBulky(reach float64) bool {
	return p.flags&driven != 0 || p.reach >= bulkyReaches*reach
}

// indexTargets files the moving shapes that the round could hit. Without bullets they are few or none.
func (w *World) indexTargets(area geom.AABB, leastReach float64) {
	c := &w.continuous
	c.targets, c.boxes = c.targets[:0], c.boxes[:0]
	for chunk := range c.chunks {
		if c.round != fired && c.chunks[chunk].bulkiest < bulkyReaches*leastReach {
			continue
		}
		for i := w.proxies.starts[chunk]; i < w.proxies.starts[chunk+1]; i++ {
			if p := &w.proxies.list[i]; c.round == fired || p.isBulky(leastReach) {
				if box := w.roughCorridor(p).bounds(); box.Overlaps(area) || w.isPeriodic() {
					c.targets, c.boxes = append(c.targets, i), append(c.boxes, box)
				}
			}
		}
	}
	if len(c.targets) > fewTargets {
		c.grid.BuildOn(record.Engine{}, w.workers, c.boxes)
		return
	}
	for i, target := range c.targets {
		c.few[i] = w.movingPath(&w.proxies.list[target])
	}
}

// targetPath returns the path of one of the round's targets.
func (w *World) targetPath(item int) path {
	if c := &w.continuous; len(c.targets) > fewTargets {
		return w.movingPath(&w.proxies.list[c.targets[item]])
	}
	return w.continuous.few[item]
}

func (w *World) sweepChunk(chunk, worker int) {
	c := &w.continuous
	share := &c.chunks[chunk]
	share.stops = share.stops[:0]
	for _, first := range share.bodies {
		if w.proxies.list[first].flags&fired == c.round && !c.ration.Overspent() {
			share.stops = c.sweepers[worker].sweep(first, share.stops)
		}
	}
}

// applyStops moves each body to the earliest of its stops.
func (w *World) applyStops() {
	c := &w.continuous
	c.stops = c.stops[:0]
	for i := range c.chunks {
		at, found := len(c.stops), c.chunks[i].stops
		c.stops = buffer.Extended(c.stops, at+max(len(found), 1))[:at+len(found)]
		copy(c.stops[at:], found)
	}
	slices.SortFunc(c.stops, func(a, b stop) int {
		return cmp.Or(cmp.Compare(a.row, b.row), cmp.Compare(a.fraction, b.fraction), cmp.Compare(a.cause, b.cause))
	})
	for i, s := range c.stops {
		if i > 0 && c.stops[i-1].row == s.row || w.wasHalted(s.row) {
			continue
		}
		w.env.X[s.row], w.env.Y[s.row] = s.center.X, s.center.Y
		if turn := w.env.Turn[s.row]; turn != 0 && s.fraction < 1 {
			kept := float64(turn * s.fraction)
			rotation := w.rotation(s.row).Mul(geom.Rotation(-turn)).Mul(geom.Rotation(kept))
			w.env.Cos[s.row], w.env.Sin[s.row], w.env.Turn[s.row] = rotation.Cos, rotation.Sin, kept
		}
	}
}
