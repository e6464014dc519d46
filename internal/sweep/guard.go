package sweep

import (
	"cmp"
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/narrowphase"
)

// A contact is soft, and a body that is crushed hard enough would get through it. So the middle of each
// shape, its core, is kept out of what cannot yield. Only the motion into the obstacle is taken back, so
// a crushed body still slides.

// guardCores undoes the core entries that are left once the impacts are settled. Fixed shapes are dealt with last,
// so that they win.
func (sw *Sweeper) guardCores(coreEntries []impact) {
	list := sw.store.Proxies.List
	slices.SortFunc(coreEntries, func(a, b impact) int {
		return cmp.Or(cmp.Compare(a.body, b.body), cmp.Compare(a.own, b.own), cmp.Compare(a.obstacle, b.obstacle), a.compare(&b))
	})
	for len(coreEntries) > 0 {
		row := list[coreEntries[0].own].Row
		var moving corePush
		for ; len(coreEntries) > 0 && list[coreEntries[0].own].Row == row; coreEntries = coreEntries[1:] {
			if e := coreEntries[0]; e.other != noProxy {
				own, obstacle := sw.store.MovingPath(&list[e.own]), sw.store.MovingPath(&list[e.other])
				sw.noteEntry(&moving, e, &own, &obstacle)
			}
		}
		if !sw.wasHalted(row) {
			sw.pushOutOfFixed(row, moving.push)
		}
	}
}

// pushOutOfFixed moves a body by push, and then takes back whatever brings its cores into fixed shapes. If a few
// tries do not free it, it is wedged, and goes back to where it began the step.
func (sw *Sweeper) pushOutOfFixed(row record.Row, push geom.Vec) {
	const maxPushes = 6
	first, end := sw.store.Proxies.OfRow(row)
	for range maxPushes {
		push = sw.store.LocksAt(row).Free(push)
		sw.store.Env.X[row], sw.store.Env.Y[row] = sw.store.Env.X[row]+push.X, sw.store.Env.Y[row]+push.Y
		var earliest corePush
		for i := first; i < end; i++ {
			own := sw.store.MovingPath(&sw.store.Proxies.List[i])
			sw.alongTree(&sw.store.Fixed, own.Shape, divertedBox(&own), func(item int, shift geom.Vec) float64 {
				if obstacle := sw.store.FixedPath(store.ShapeIndex(item)); sw.pairs.MayCollide(own.Shape, obstacle.Shape) {
					sw.noteEntry(&earliest, impact{shift: shift, own: i, obstacle: obstacle.Shape}, &own, &obstacle)
				}
				return 1
			})
		}
		if push = earliest.push; push == (geom.Vec{}) {
			return
		}
	}
	path := sw.store.MovingPath(&sw.store.Proxies.List[first])
	sw.store.Env.X[row], sw.store.Env.Y[row] = path.From.X, path.From.Y
	sw.store.Env.Cos[row], sw.store.Env.Sin[row], sw.store.Env.Turn[row] = path.Rotation.Cos, path.Rotation.Sin, sw.store.Env.Turn[row]-path.Turn
}

// corePush is the earliest entry so far of a body's cores into obstacles.
type corePush struct {
	first impact
	push  geom.Vec
}

// noteEntry keeps a pair's core entry, if it has one and it is the earliest so far.
func (sw *Sweeper) noteEntry(earliest *corePush, e impact, own, obstacle *store.Path) {
	obstacle.Shift(e.shift)
	pair := sweptPair{sw, own, obstacle, sw.store.PairScale(own.Shape, obstacle.Shape), measure.Inradius(&obstacle.Convex)}
	if !pair.isGuarded() || sw.contacts.OnARide(own.Shape, obstacle.Shape) {
		return
	}
	when, push, enters := pair.coreEntry()
	if e.when = when; enters && sw.hookAllowsAt(own, obstacle, when) && (earliest.push == geom.Vec{} || e.compare(&earliest.first) < 0) {
		*earliest = corePush{e, push}
	}
}

// isGuarded reports whether the obstacle is one that cores are kept out of.
func (p *sweptPair) isGuarded() bool {
	const maxTurn = 0.25 // of an obstacle in whose frame a path still looks straight
	other := p.obstacle.Proxy
	return !p.isOneWay() &&
		(other == nil || math.Abs(p.obstacle.Turn) < maxTurn && (other.Flags&store.OnKinematic != 0 || other.Reach >= tuning.BulkyReaches*p.own.Proxy.Reach))
}

// coreEntry returns when the shape's core enters the obstacle, and the move at the end of the path that undoes that.
func (p *sweptPair) coreEntry() (when float64, push geom.Vec, enters bool) {
	var origin [1]geom.Vec
	point := geom.Convex{Points: origin[:], Normals: origin[:]}
	o, inradius, middle := p.obstacle, p.own.Proxy.Inradius(), measure.Center(&p.own.Convex)
	clearance := float64(0.002 * p.scale.Feature()) // keeps a core clear of rounding
	skin := num.Larger(float64(tuning.CoreRadius*inradius), clearance)
	if inradius < p.scale.Touch() { // so thin that its core rests inside a floor
		skin -= num.Smaller(p.scale.Margin(), float64(tuning.GrazeDepth*p.obstacleInradius))
	}
	from, to := o.Start().Unapply(p.own.Start().Apply(middle)), o.End().Unapply(p.own.End().Apply(middle))
	travel := to.Sub(from)
	hit, enters := narrowphase.CastShape(&o.Convex, &point, geom.Pose{Position: from, Rotation: geom.Rot{Cos: 1}}, travel, skin)
	excess := float64(travel.Dot(hit.Normal) * (hit.Fraction - 1))
	return hit.Fraction, o.Last.Apply(hit.Normal).Scale(excess + clearance), enters
}
