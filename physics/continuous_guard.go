package physics

import (
	"cmp"
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/narrowphase"
)

// A contact is soft, and a body that is crushed hard enough would get through it. So the middle of each
// shape, its core, is kept out of what cannot yield. Only the motion into the obstacle is taken back, so
// a crushed body still slides.

// isGuarded reports whether the obstacle is one that cores are kept out of.
func (p *sweptPair) isGuarded() bool {
	const maxTurn = 0.25 // of an obstacle in whose frame a path still looks straight
	other := p.obstacle.proxy
	return !p.isOneWay() &&
		(other == nil || math.Abs(p.obstacle.Turn) < maxTurn && (other.flags&driven != 0 || other.reach >= tuning.BulkyReaches*p.own.proxy.reach))
}

// coreEntry returns when the shape's core enters the obstacle, and the move at the end of the path that undoes that.
func (p *sweptPair) coreEntry() (when float64, push Vec, enters bool) {
	var origin [1]Vec
	point := geom.Convex{Points: origin[:], Normals: origin[:]}
	o, inner, middle := p.obstacle, p.own.proxy.innerRadius(), measure.Center(&p.own.convex)
	hair := float64(0.002 * p.scale.Feature()) // keeps a core clear of rounding
	skin := num.Larger(float64(tuning.CoreRadius*inner), hair)
	if inner < p.scale.Touch() { // so thin that its core rests inside a floor
		skin -= num.Smaller(p.scale.Margin(), float64(tuning.GrazeDepth*p.girth))
	}
	from, to := o.start().Unapply(p.own.start().Apply(middle)), o.end().Unapply(p.own.end().Apply(middle))
	travel := to.Sub(from)
	hit, enters := narrowphase.CastShape(&o.convex, &point, geom.Pose{Position: from, Rotation: geom.Rot{Cos: 1}}, travel, skin)
	excess := float64(travel.Dot(hit.Normal) * (hit.Fraction - 1))
	return hit.Fraction, o.last.Apply(hit.Normal).Scale(excess + hair), enters
}

// corePush is the earliest entry so far of a body's cores into obstacles.
type corePush struct {
	first encounter
	push  Vec
}

func (w *World) noteEntry(earliest *corePush, e encounter, own, obstacle *path) {
	obstacle.shift(e.shift)
	pair := sweptPair{w, own, obstacle, w.pairScale(own.shape, obstacle.shape), measure.Inradius(&obstacle.convex)}
	if !pair.isGuarded() {
		return
	}
	when, push, enters := pair.coreEntry()
	if e.when = when; enters && (earliest.push == Vec{} || e.compare(&earliest.first) < 0) {
		*earliest = corePush{e, push}
	}
}

// guardCores undoes the breaches that are left once the impacts are settled. Fixed shapes have the last word.
func (w *World) guardCores(breaches []encounter) {
	list := w.proxies.list
	slices.SortFunc(breaches, func(a, b encounter) int { return cmp.Compare(a.own, b.own) })
	for len(breaches) > 0 {
		row := list[breaches[0].own].row
		var moving corePush
		for ; len(breaches) > 0 && list[breaches[0].own].row == row; breaches = breaches[1:] {
			if e := breaches[0]; e.other != noProxy {
				own, obstacle := w.movingPath(&list[e.own]), w.movingPath(&list[e.other])
				w.noteEntry(&moving, e, &own, &obstacle)
			}
		}
		if !w.wasHalted(row) {
			w.pushOutOfFixed(row, moving.push)
		}
	}
}

// pushOutOfFixed moves a body, and then takes back whatever brings its cores into fixed shapes.
func (w *World) pushOutOfFixed(row record.Row, push Vec) {
	const maxPushes = 6
	first, end := w.proxies.ofRow(row)
	for range maxPushes {
		w.env.X[row], w.env.Y[row] = w.env.X[row]+push.X, w.env.Y[row]+push.Y
		var earliest corePush
		for i := first; i < end; i++ {
			own := w.movingPath(&w.proxies.list[i])
			w.alongTree(&w.fixed, own.shape, divertedLane(&own), func(item int, shift Vec) float64 {
				if obstacle := w.fixedPath(shapeIndex(item)); w.mayCollide(own.shape, obstacle.shape) {
					w.noteEntry(&earliest, encounter{shift: shift, own: i, obstacle: obstacle.shape}, &own, &obstacle)
				}
				return 1
			})
		}
		if push = earliest.push; push == (Vec{}) {
			return
		}
	}
	wedged := w.movingPath(&w.proxies.list[first])
	w.env.X[row], w.env.Y[row] = wedged.From.X, wedged.From.Y
	w.env.Cos[row], w.env.Sin[row], w.env.Turn[row] = wedged.Rotation.Cos, wedged.Rotation.Sin, w.env.Turn[row]-wedged.Turn
}
