package store

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
)

// IsCrushed reports whether a shape that touches a fixed one could get through it at any speed. One with
// no girth always could, since it rests with its middle on the surface.
func (p *Proxy) IsCrushed(gap float64) bool {
	inner := p.Inradius()
	return gap < -tuning.CrushedDepth*inner || inner < p.Thickness()
}

func (p *Proxy) Inradius() float64 {
	return float64(p.Reach * float64(p.inradius) * (1.0 / math.MaxUint16))
}

// Thickness is a shape's girth, but never quite nothing.
func (p *Proxy) Thickness() float64 {
	return num.Larger(p.Inradius(), float64(tuning.TouchGap*p.Reach))
}

// Swing bounds how far a turn moves any point of a shape.
func (p *Proxy) Swing(turn float64) float64 {
	if p.Flags&Round != 0 {
		return 0
	}
	return float64(num.Smaller(math.Abs(turn), tuning.WidestSwing) * p.Reach)
}

// outruns reports whether a shape that moved and turned by so much may have got past something.
func (p *Proxy) outruns(moved geom.Vec, turn float64) bool {
	return Exceeds(moved, p.Swing(turn), float64(tuning.FastTravel*p.Thickness()))
}

// Proxy is what finding contacts needs of an awake shape, 48 bytes.
type Proxy struct {
	Reach float64 // of the shape from its body's centre of mass

	// As the step begins.
	Center           geom.Vec // of mass
	TravelX, TravelY float32  // its velocity times the step
	Margin           float32  // how far it looks to every side of that, besides the contact margin

	Row      record.Row
	Shape    ShapeIndex
	Flags    ProxyFlags
	inradius uint16 // the radius of the largest circle inside the shape, in 65,535ths of reach
}

// LookAheadFactor multiplies MaxLookAhead. The bouncy parts of a jointed set look further, or a large one would bounce before a
// small one had a contact.
func (p *Proxy) LookAheadFactor() float64 {
	if p.Flags&looksFar != 0 {
		return tuning.FarLookAhead
	}
	return 1
}

// Outpaces reports whether a dynamic shape began the step with more travel than it looks along.
func (p *Proxy) Outpaces() bool {
	limit := MaxLookAhead(p.Reach) * p.LookAheadFactor()
	return p.Travel().LenSq() > limit*limit
}

type ProxyFlags uint8

const (
	Round       ProxyFlags = 1 << iota // a circle about the centre of mass, which turning does not move
	Bouncy                             // has restitution
	OnKinematic                        // on a kinematic body
	Filtered                           // a filter or a joint may rule out its pairs
	looksFar                           // its contacts anticipate more travel
)

// Family is how a contact is stored. Pairs of lean discs need no geometry of their own.
type Family uint8

const (
	DiscFamily Family = iota
	ManifoldFamily
	FamilyCount
)

// MaxLookAhead is the most travel that a shape's contacts anticipate.
func MaxLookAhead(reach float64) float64 { return float64(tuning.LookAheadReaches * reach) }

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

// Exceeds reports whether a travel and a swing add up to more than a limit.
func Exceeds(travel geom.Vec, swing, limit float64) bool {
	limit -= swing
	return limit < 0 || travel.LenSq() > limit*limit
}

// Moved returns how far the solve has taken a shape's centre of mass.
func (st *Store) Moved(p *Proxy) geom.Vec { return st.Center(p.Row).Sub(p.Center) }

func (st *Store) IsFast(p *Proxy) bool { return p.outruns(st.Moved(p), st.Env.Turn[p.Row]) }

func (p *Proxy) Travel() geom.Vec { return geom.V(float64(p.TravelX), float64(p.TravelY)) }

// End returns the proxy's body as the end of a constraint.
func (p *Proxy) End() record.End {
	if p.Flags&OnKinematic != 0 {
		return record.Kinematic(p.Row)
	}
	return record.End(p.Row)
}

// describe fills in a proxy. A plain disc, which is dynamic, centred and alone on its body, can use the disc kernels.
func (st *Store) describe(p *Proxy, row record.Row, b *Body, index ShapeIndex) Family {
	s := &st.Shapes[index]
	t := &st.Catalog.Traits[s.Traits]
	*p = Proxy{Reach: s.Radius, Row: row, Shape: index, inradius: math.MaxUint16}
	if t.Sensor || t.Filter.Ignore != 0 || t.Filter.Group != 0 || b.Flags&Jointed != 0 {
		p.Flags |= Filtered
	}
	if b.Kind == Kinematic {
		p.Flags |= OnKinematic
	}
	if t.Restitution > 0 {
		p.Flags |= Bouncy
		if b.Flags&Jointed != 0 && !st.IsPeriodic() {
			p.Flags |= looksFar
		}
	}
	if s.Outline.Count > 1 || st.Catalog.Points[s.Outline.First] != b.Center {
		convex := st.Convex(s)
		p.Reach = measure.Reach(&convex, b.Center)
		p.inradius = uint16(min(measure.Inradius(&convex)/p.Reach, 1) * math.MaxUint16)
		return ManifoldFamily
	}
	p.Flags |= Round
	if b.Kind == Dynamic && s.Next == index && t.isPlain() && st.meetsOneImage(s.Radius) {
		const goldenRatio = 0x9e3779b9 // times 2^32: consecutive indices land far apart
		scatter := float32(int32(uint32(index)*goldenRatio)) / (1 << 31)
		st.Env.Discs[row] = record.Disc{
			Radius: s.Radius, Scatter: scatter, RootFriction: float32(math.Sqrt(t.Friction)), Restitution: t.Restitution,
		}
		return DiscFamily
	}
	return ManifoldFamily
}

// meetsOneImage reports whether two discs of a radius can only meet by their nearest periodic image.
func (st *Store) meetsOneImage(radius float64) bool {
	// In a long step, the allowance for gravity grows to a radius.
	furthest := float64((2+tuning.SwerveReach)*radius) + MaxLookAhead(radius) + st.ScaleFor(2*radius).Margin()
	return (st.Period.X == 0 || 4*furthest < st.Period.X) && (st.Period.Y == 0 || 4*furthest < st.Period.Y)
}
