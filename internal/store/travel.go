package store

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/tuning"
)

// Travel returns the velocity with which the shape began the step, times the step.
func (p *Proxy) Travel() geom.Vec { return geom.V(float64(p.TravelX), float64(p.TravelY)) }

// MaxLookAhead is the most travel that a shape's contacts anticipate.
func MaxLookAhead(reach float64) float64 { return float64(tuning.LookAheadReaches * reach) }

// LookAheadFactor multiplies MaxLookAhead. The bouncy parts of a jointed set look further, or a large one would bounce before a
// small one had a contact.
func (p *Proxy) LookAheadFactor() float64 {
	if p.Flags&looksFar != 0 {
		return tuning.FarLookAhead
	}
	return 1
}

// LookAhead returns the part of a shape's travel that its box holds. Nothing can stop a kinematic body,
// so it looks all the way, and wakes whatever lies there.
func (st *Store) LookAhead(p *Proxy) geom.Vec {
	travel, limit := p.Travel(), MaxLookAhead(p.Reach)*p.LookAheadFactor()
	if p.Flags&OnKinematic != 0 {
		limit = math.Inf(1)
		for _, period := range [...]float64{st.Period.X, st.Period.Y} {
			if period > 0 {
				limit = num.Smaller(limit, period/4)
			}
		}
	}
	if travel.LenSq() > limit*limit {
		return travel.Scale(limit / travel.Len())
	}
	return travel
}

// Outpaces reports whether a dynamic shape began the step with more travel than it looks along.
func (p *Proxy) Outpaces() bool {
	limit := MaxLookAhead(p.Reach) * p.LookAheadFactor()
	return p.Travel().LenSq() > limit*limit
}

// Moved returns how far the solve has taken a shape's centre of mass.
func (st *Store) Moved(p *Proxy) geom.Vec { return st.Center(p.Row).Sub(p.Center) }

// IsFast reports whether the solve moved a shape so far, for its thickness, that it may have passed through another.
func (st *Store) IsFast(p *Proxy) bool { return p.outruns(st.Moved(p), st.Env.Turn[p.Row]) }

// outruns reports whether a shape that moved and turned by so much may have got past something.
func (p *Proxy) outruns(moved geom.Vec, turn float64) bool {
	return Exceeds(moved, p.Swing(turn), float64(tuning.FastTravel*p.Thickness()))
}

// Swing bounds how far a turn moves any point of a shape.
func (p *Proxy) Swing(turn float64) float64 {
	if p.Flags&Round != 0 {
		return 0
	}
	return float64(num.Smaller(math.Abs(turn), tuning.WidestSwing) * p.Reach)
}

// Exceeds reports whether a travel and a swing add up to more than a limit.
func Exceeds(travel geom.Vec, swing, limit float64) bool {
	limit -= swing
	return limit < 0 || travel.LenSq() > limit*limit
}

// IsCrushed reports whether a shape that touches a fixed one could get through it at any speed. One with no inradius,
// such as a segment, always could, since it rests with its middle on the surface.
func (p *Proxy) IsCrushed(gap float64) bool {
	inner := p.Inradius()
	return gap < -tuning.CrushedDepth*inner || inner < p.Thickness()
}
