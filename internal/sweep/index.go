package sweep

import (
	"math"
	"slices"

	"github.com/jostle/jostle/broadphase"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
)

// pathIndex holds the paths of awake shapes as they look from a frame that moves with most of them. Shapes
// that rest in that frame cannot meet, so a cloud that falls together is neither indexed nor searched.
// The choice of frame affects the work and never what is found.
type pathIndex struct {
	drift  geom.Vec // the frame's travel in this step
	calm   float64  // the motion in it below which a shape rests
	wanted survey

	targets []record.Proxy
	boxes   []geom.AABB
	grid    broadphase.Grid
	oneBody bool // has all the targets

	clustered    pathTrees // instead of the grid, which is blind to filters and heaps
	anyClustered bool
}

// survey has the bounds of some strays' lanes.
type survey struct {
	moving, resting geom.AABB // in the index's frame, by whether they rest there
	all             geom.AABB // in the world's
}

// sweptBox holds a shape all along its path: a box that moves straight.
type sweptBox struct {
	start  geom.AABB
	travel geom.Vec
}

func (l sweptBox) bounds() geom.AABB { return measure.Stretched(l.start, l.travel, 1) }

// sweptBoxOf returns the lane of a shape's solved path. It takes the outline from the grid's box, which spares reading the shape.
func (sw *Sweeper) sweptBoxOf(i record.Proxy) sweptBox {
	p := &sw.store.Proxies.List[i]
	more := p.Swing(sw.store.Env.Turn[p.Row]) + store.SagOf(sw.store.BendOf(p)) - float64(p.Margin)
	return sweptBox{measure.Stretched(sw.pairs.Boxes[i], sw.store.LookAhead(p), -1).Grow(more), sw.store.Moved(p)}
}

// seen returns, in the index's frame, a lane that begins at a fraction of the step.
func (x *pathIndex) seen(l sweptBox, since float64) sweptBox {
	return sweptBox{l.start.Shift(x.drift.Scale(-since)), l.travel.AddScaled(x.drift, since-1)}
}

func (sw *Sweeper) restsInFrame(p *store.Proxy) bool {
	x := &sw.index
	return !store.Exceeds(sw.store.Moved(p).Sub(x.drift), p.Swing(sw.store.Env.Turn[p.Row]), x.calm)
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

// indexForEscapees chooses the frame, and files the shapes that the strays could meet.
func (sw *Sweeper) indexForEscapees(anyStrays bool) {
	x := &sw.index
	x.drift, x.calm, x.targets = sw.commonTravel(), math.Inf(1), x.targets[:0]
	x.anyClustered = false
	if x.wanted = (survey{measure.Nowhere(), measure.Nowhere(), measure.Nowhere()}); !anyStrays {
		return
	}
	for i := range sw.chunks {
		x.calm = num.Smaller(x.calm, tuning.FastTravel/2*sw.store.Summaries[i].LeastThickness)
	}
	sw.store.Workers.Run(sw.store.Chunks.Count, sw.jobs.survey)
	for i := range sw.chunks {
		survey := &sw.chunks[i].survey
		x.wanted.moving, x.wanted.resting = x.wanted.moving.Union(survey.moving), x.wanted.resting.Union(survey.resting)
	}
	sw.buildIndex()
}

func (sw *Sweeper) surveyEscapees(chunk, _ int) {
	share, x := &sw.chunks[chunk], &sw.index
	survey := survey{measure.Nowhere(), measure.Nowhere(), measure.Nowhere()}
	for _, i := range share.escapees {
		own, area := sw.sweptBoxOf(i), &survey.moving
		if sw.restsInFrame(&sw.store.Proxies.List[i]) {
			area = &survey.resting
		}
		if measure.Include(&survey.all, own.bounds()); sw.store.IsPeriodic() {
			*area = measure.Everywhere()
		}
		measure.Include(area, x.seen(own, 0).bounds())
	}
	share.survey = survey
}

// indexAround makes sure that the index has every shape whose lane meets a box of its frame.
func (sw *Sweeper) indexAround(box geom.AABB) {
	x := &sw.index
	area := x.wanted.moving
	if measure.Include(&area, box); area != x.wanted.moving {
		x.wanted.moving = measure.Everywhere()
		sw.buildIndex()
	}
}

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

func (sw *Sweeper) listTargets(chunk, _ int) {
	share, x := &sw.chunks[chunk], &sw.index
	first, end := sw.store.Proxies.Starts[chunk], sw.store.Proxies.Starts[chunk+1]
	share.targets, share.boxes = buffer.Sized(share.targets, int(end-first))[:0], buffer.Sized(share.boxes, int(end-first))[:0]
	allRest := x.wanted.moving == measure.Nowhere()
	for i := first; i < end; i++ {
		p := &sw.store.Proxies.List[i]
		if allRest && sw.restsInFrame(p) {
			continue
		}
		if box := x.seen(sw.sweptBoxOf(i), 0).bounds(); measure.BoxesMeet(&box, &x.wanted.moving) || measure.BoxesMeet(&box, &x.wanted.resting) && !sw.restsInFrame(p) {
			share.targets, share.boxes = append(share.targets, i), append(share.boxes, box)
		}
	}
}

// holdsFixed reports whether a box may meet a fixed shape.
func (sw *Sweeper) holdsFixed(box geom.AABB) bool {
	for range sw.store.Fixed.Overlapping(box) {
		return true
	}
	return sw.store.IsPeriodic()
}

// alongIndex visits the indexed shapes of other bodies that a shape's lane meets. The lane is in the index's frame.
func (sw *Sweeper) alongIndex(own record.Proxy, l sweptBox, visit func(other record.Proxy, shift geom.Vec)) {
	x, row := &sw.index, sw.store.Proxies.List[own].Row
	if x.anyClustered {
		sw.alongTrees(&x.clustered, own, l, visit)
	}
	if len(x.targets) == 0 || x.oneBody && sw.store.Proxies.List[x.targets[0]].Row == row {
		return
	}
	for shift := range sw.store.Shifts() {
		from := l.start.Center().Sub(shift)
		x.grid.Along(from, from.Add(l.travel), l.start.Size().Scale(0.5), func(item int) float64 {
			if other := x.targets[item]; sw.store.Proxies.List[other].Row != row {
				visit(other, shift)
			}
			return 1
		})
	}
}
