package physics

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

// laneIndex holds the paths of awake shapes as they look from a frame that moves with most of them. Shapes
// that rest in that frame cannot meet, so a cloud that falls together is neither indexed nor searched.
// The choice of frame affects the work and never what is found.
type laneIndex struct {
	drift  Vec     // the frame's travel in this step
	calm   float64 // the motion in it below which a shape rests
	wanted straySurvey

	targets []record.Proxy
	boxes   []geom.AABB
	grid    broadphase.Grid
	oneBody bool // has all the targets

	clustered    laneTrees // instead of the grid, which is blind to filters and heaps
	anyClustered bool
}

// straySurvey has the bounds of some strays' lanes.
type straySurvey struct {
	moving, resting geom.AABB // in the index's frame, by whether they rest there
	all             geom.AABB // in the world's
}

// lane holds a shape all along its path: a box that moves straight.
type lane struct {
	start  geom.AABB
	travel Vec
}

func (l lane) bounds() geom.AABB { return measure.Stretched(l.start, l.travel, 1) }

// laneOf returns the lane of a shape's solved path. It takes the outline from the grid's box, which spares reading the shape.
func (w *World) laneOf(i record.Proxy) lane {
	p := &w.store.Proxies.List[i]
	more := p.Swing(w.store.Env.Turn[p.Row]) + store.SagOf(w.store.BendOf(p)) - float64(p.Margin)
	return lane{measure.Stretched(w.pairs.Boxes[i], w.store.LookAhead(p), -1).Grow(more), w.store.Moved(p)}
}

// seen returns, in the index's frame, a lane that begins at a fraction of the step.
func (x *laneIndex) seen(l lane, since float64) lane {
	return lane{l.start.Shift(x.drift.Scale(-since)), l.travel.AddScaled(x.drift, since-1)}
}

func (w *World) restsInFrame(p *store.Proxy) bool {
	x := &w.continuous.index
	return !store.Exceeds(w.store.Moved(p).Sub(x.drift), p.Swing(w.store.Env.Turn[p.Row]), x.calm)
}

// commonTravel returns the median travel of a sample of the awake shapes.
func (w *World) commonTravel() Vec {
	const samples = 15
	var x, y [samples]float64
	for i := range samples {
		moved := w.store.Moved(&w.store.Proxies.List[(2*int64(i)+1)*int64(len(w.store.Proxies.List))/(2*samples)])
		x[i], y[i] = moved.X, moved.Y
	}
	slices.Sort(x[:])
	slices.Sort(y[:])
	return V(x[samples/2], y[samples/2])
}

// indexForStrays chooses the frame, and files the shapes that the strays could meet.
func (w *World) indexForStrays(anyStrays bool) {
	c, x := &w.continuous, &w.continuous.index
	x.drift, x.calm, x.targets = w.commonTravel(), math.Inf(1), x.targets[:0]
	x.anyClustered = false
	if x.wanted = (straySurvey{measure.Nowhere(), measure.Nowhere(), measure.Nowhere()}); !anyStrays {
		return
	}
	for i := range c.chunks {
		x.calm = num.Smaller(x.calm, tuning.FastTravel/2*w.store.Summaries[i].LeastThickness)
	}
	w.store.Workers.Run(w.store.Chunks.Count, c.jobs.survey)
	for i := range c.chunks {
		survey := &c.chunks[i].survey
		x.wanted.moving, x.wanted.resting = x.wanted.moving.Union(survey.moving), x.wanted.resting.Union(survey.resting)
	}
	w.buildIndex()
}

func (w *World) surveyStrays(chunk, _ int) {
	share, x := &w.continuous.chunks[chunk], &w.continuous.index
	survey := straySurvey{measure.Nowhere(), measure.Nowhere(), measure.Nowhere()}
	for _, i := range share.strays {
		own, area := w.laneOf(i), &survey.moving
		if w.restsInFrame(&w.store.Proxies.List[i]) {
			area = &survey.resting
		}
		if measure.Include(&survey.all, own.bounds()); w.store.IsPeriodic() {
			*area = measure.Everywhere()
		}
		measure.Include(area, x.seen(own, 0).bounds())
	}
	share.survey = survey
}

// indexAround makes sure that the index has every shape whose lane meets a box of its frame.
func (w *World) indexAround(box geom.AABB) {
	x := &w.continuous.index
	area := x.wanted.moving
	if measure.Include(&area, box); area != x.wanted.moving {
		x.wanted.moving = measure.Everywhere()
		w.buildIndex()
	}
}

func (w *World) buildIndex() {
	c, x := &w.continuous, &w.continuous.index
	w.store.Workers.Run(w.store.Chunks.Count, c.jobs.list)
	x.targets, x.boxes = buffer.Sized(x.targets, len(w.store.Proxies.List))[:0], buffer.Sized(x.boxes, len(w.store.Proxies.List))[:0]
	x.clustered.clear()
	for i := range c.chunks {
		for k, target := range c.chunks[i].targets {
			if box := c.chunks[i].boxes[k]; c.packing(target) == sparse {
				x.targets, x.boxes = append(x.targets, target), append(x.boxes, box)
			} else {
				w.fileLane(&x.clustered, target, box)
				x.anyClustered = true
			}
		}
	}
	if len(x.targets) > 0 {
		x.oneBody = w.store.Proxies.List[x.targets[0]].Row == w.store.Proxies.List[x.targets[len(x.targets)-1]].Row
		x.grid.BuildOn(w.store.Workers, x.boxes)
	}
}

func (w *World) listTargets(chunk, _ int) {
	share, x := &w.continuous.chunks[chunk], &w.continuous.index
	first, end := w.store.Proxies.Starts[chunk], w.store.Proxies.Starts[chunk+1]
	share.targets, share.boxes = buffer.Sized(share.targets, int(end-first))[:0], buffer.Sized(share.boxes, int(end-first))[:0]
	allRest := x.wanted.moving == measure.Nowhere()
	for i := first; i < end; i++ {
		p := &w.store.Proxies.List[i]
		if allRest && w.restsInFrame(p) {
			continue
		}
		if box := x.seen(w.laneOf(i), 0).bounds(); measure.BoxesMeet(&box, &x.wanted.moving) || measure.BoxesMeet(&box, &x.wanted.resting) && !w.restsInFrame(p) {
			share.targets, share.boxes = append(share.targets, i), append(share.boxes, box)
		}
	}
}

// holdsFixed reports whether a box may meet a fixed shape.
func (w *World) holdsFixed(box geom.AABB) bool {
	for range w.store.Fixed.Overlapping(box) {
		return true
	}
	return w.store.IsPeriodic()
}

// alongIndex visits the indexed shapes of other bodies that a shape's lane meets. The lane is in the index's frame.
func (w *World) alongIndex(own record.Proxy, l lane, visit func(other record.Proxy, shift Vec)) {
	x, row := &w.continuous.index, w.store.Proxies.List[own].Row
	if x.anyClustered {
		w.alongLanes(&x.clustered, own, l, visit)
	}
	if len(x.targets) == 0 || x.oneBody && w.store.Proxies.List[x.targets[0]].Row == row {
		return
	}
	for shift := range w.store.Shifts() {
		from := l.start.Center().Sub(shift)
		x.grid.Along(from, from.Add(l.travel), l.start.Size().Scale(0.5), func(item int) float64 {
			if other := x.targets[item]; w.store.Proxies.List[other].Row != row {
				visit(other, shift)
			}
			return 1
		})
	}
}
