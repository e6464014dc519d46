package sweep

import (
	"math"
	"slices"

	"github.com/jostle/jostle/broadphase"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/candidate"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
)

// pathIndex holds the paths of awake shapes as they look from a frame that moves with most of them. Shapes
// that rest in that frame cannot meet, so a cloud that falls together is neither indexed nor searched.
// The choice of frame affects the work and never what is found.
//
// If the escapees are few, it holds only the strays, and the grid of the candidate pairs serves for the rest.
type pathIndex struct {
	straysOnly bool
	outgrown   bool // the last step searched along paths that impacts had changed, which may lead anywhere

	drift     geom.Vec      // the frame's travel in this step
	restLimit float64       // the motion in it below which a shape rests
	needed    escapeeBounds // where searches will look; only the shapes there are indexed

	targets []record.Proxy // by item of the grid
	boxes   []geom.AABB
	grid    broadphase.Grid
	oneBody bool // all the targets are on one body

	clustered    pathTrees // for densely packed shapes, since the grid is blind to filters and heaps
	anyClustered bool
}

// escapeeBounds bounds the swept boxes of some escapees.
type escapeeBounds struct {
	moving, resting geom.AABB // in the index's frame, by whether they rest there
}

func noBounds() escapeeBounds {
	return escapeeBounds{measure.Nowhere(), measure.Nowhere()}
}

// indexForEscapees chooses the frame, and indexes the shapes that the escapees could meet.
func (sw *Sweeper) indexForEscapees() {
	// A search of the pairs' grid costs about as much as indexing this many shapes.
	const shapesPerSearch = 8
	x, escapees, outgrown := &sw.index, 0, sw.index.outgrown
	x.outgrown = false
	for i := range sw.chunks {
		escapees += len(sw.chunks[i].escapees)
	}
	x.straysOnly = escapees*shapesPerSearch < len(sw.store.Proxies.List) && sw.pairs.Searchable()
	x.drift, x.restLimit, x.targets, x.anyClustered, x.needed = geom.Vec{}, math.Inf(1), x.targets[:0], false, noBounds()
	if !x.straysOnly {
		x.drift = sw.commonTravel()
	}
	if escapees == 0 {
		return
	}
	if x.straysOnly || outgrown {
		x.needed.moving = measure.Everywhere()
		sw.buildIndex()
		return
	}
	for i := range sw.chunks {
		x.restLimit = num.Smaller(x.restLimit, tuning.FastTravel/2*sw.store.Summaries[i].LeastThickness)
	}
	sw.store.Workers.Run(sw.store.Chunks.Count, sw.jobs.survey)
	for i := range sw.chunks {
		bounds := &sw.chunks[i].bounds
		x.needed.moving, x.needed.resting = x.needed.moving.Union(bounds.moving), x.needed.resting.Union(bounds.resting)
	}
	sw.buildIndex()
}

// commonTravel returns the median travel of a sample of the awake shapes.
func (sw *Sweeper) commonTravel() geom.Vec {
	const samples = 15
	var x, y [samples]float64
	for i := range samples {
		moved := sw.store.Moved(&sw.store.Proxies.List[(2*int64(i)+1)*int64(len(sw.store.Proxies.List))/(2*samples)])
		x[i], y[i] = moved.X, moved.Y
	}
	slices.Sort(x[:])
	slices.Sort(y[:])
	return geom.V(x[samples/2], y[samples/2])
}

// surveyEscapees finds the bounds of a chunk's escapees.
func (sw *Sweeper) surveyEscapees(chunk, _ int) {
	state, x := &sw.chunks[chunk], &sw.index
	bounds := noBounds()
	for _, i := range state.escapees {
		own, area := sw.pairs.SweptBoxOf(i), &bounds.moving
		if sw.restsInFrame(&sw.store.Proxies.List[i]) {
			area = &bounds.resting
		}
		if sw.store.IsPeriodic() {
			*area = measure.Everywhere()
		}
		measure.Include(area, x.inFrame(own, 0).Bounds())
	}
	state.bounds = bounds
}

// buildIndex indexes the shapes in the needed area.
func (sw *Sweeper) buildIndex() {
	x := &sw.index
	sw.store.Workers.Run(sw.store.Chunks.Count, sw.jobs.list)
	x.targets, x.boxes = buffer.Sized(x.targets, len(sw.store.Proxies.List))[:0], buffer.Sized(x.boxes, len(sw.store.Proxies.List))[:0]
	x.clustered.clear()
	for i := range sw.chunks {
		for k, target := range sw.chunks[i].targets {
			if box := sw.chunks[i].boxes[k]; sw.packing(target) == sparse {
				x.targets, x.boxes = append(x.targets, target), append(x.boxes, box)
			} else {
				sw.insertPath(&x.clustered, target, box)
				x.anyClustered = true
			}
		}
	}
	if len(x.targets) > 0 {
		x.oneBody = sw.store.Proxies.List[x.targets[0]].Row == sw.store.Proxies.List[x.targets[len(x.targets)-1]].Row
		x.grid.BuildOn(sw.store.Workers, x.boxes)
	}
}

// listTargets lists a chunk's shapes that belong in the index.
func (sw *Sweeper) listTargets(chunk, _ int) {
	state, x := &sw.chunks[chunk], &sw.index
	first, end := sw.store.Proxies.Starts[chunk], sw.store.Proxies.Starts[chunk+1]
	state.targets, state.boxes = buffer.Sized(state.targets, int(end-first))[:0], buffer.Sized(state.boxes, int(end-first))[:0]
	allRest := x.needed.moving == measure.Nowhere()
	for i := first; i < end; i++ {
		p := &sw.store.Proxies.List[i]
		if x.straysOnly && (state.slowStay && sw.needs[i] == 0 || !sw.isStray(p)) || allRest && sw.restsInFrame(p) {
			continue
		}
		if box := x.inFrame(sw.pairs.SweptBoxOf(i), 0).Bounds(); measure.BoxesMeet(&box, &x.needed.moving) || measure.BoxesMeet(&box, &x.needed.resting) && !sw.restsInFrame(p) {
			state.targets, state.boxes = append(state.targets, i), append(state.boxes, box)
		}
	}
}

// indexAround makes sure that the index has every shape whose swept box meets a box in its frame. If the box is
// outside the area that was indexed, it indexes everything, so it builds again at most once a step.
func (sw *Sweeper) indexAround(box geom.AABB) {
	x := &sw.index
	area := x.needed.moving
	x.outgrown = true
	if measure.Include(&area, box); area != x.needed.moving {
		x.needed.moving = measure.Everywhere()
		sw.buildIndex()
	}
}

// alongIndex visits the indexed shapes of other bodies that a shape's swept box meets. The box is in the index's
// frame.
func (sw *Sweeper) alongIndex(own record.Proxy, swept candidate.SweptBox, visit func(other record.Proxy, shift geom.Vec)) {
	x, row := &sw.index, sw.store.Proxies.List[own].Row
	if x.anyClustered {
		sw.alongTrees(&x.clustered, own, swept, visit)
	}
	list, half := sw.store.Proxies.List, swept.Start.Size().Scale(0.5)
	anyOther := len(x.targets) > 0 && (!x.oneBody || list[x.targets[0]].Row != row)
	for shift := range sw.store.Shifts() {
		from := swept.Start.Center().Sub(shift)
		if anyOther {
			x.grid.Along(from, from.Add(swept.Travel), half, func(item int) float64 {
				if other := x.targets[item]; list[other].Row != row {
					visit(other, shift)
				}
				return 1
			})
		}
		if x.straysOnly {
			sw.pairs.Along(from, from.Add(swept.Travel), half, func(other int) float64 {
				if p := &list[other]; p.Row != row && !sw.isStray(p) {
					visit(record.Proxy(other), shift)
				}
				return 1
			})
		}
	}
}

func (sw *Sweeper) isStray(p *store.Proxy) bool {
	return sw.pairs.IsStray(p, sw.store.Moved(p), sw.pairs.Deviation(p))
}

// inFrame returns a swept box, which begins at a fraction of the step, as it looks from the index's frame.
func (x *pathIndex) inFrame(swept candidate.SweptBox, since float64) candidate.SweptBox {
	return candidate.SweptBox{Start: swept.Start.Shift(x.drift.Scale(-since)), Travel: swept.Travel.AddScaled(x.drift, since-1)}
}

// restsInFrame reports whether a shape moves so little in the index's frame that it cannot pass another that rests.
func (sw *Sweeper) restsInFrame(p *store.Proxy) bool {
	x := &sw.index
	return !store.Exceeds(sw.store.Moved(p).Sub(x.drift), p.Swing(sw.store.Env.Turn[p.Row]), x.restLimit)
}
