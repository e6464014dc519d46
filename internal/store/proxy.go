package store

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
)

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

// ProxyFlags is a set of facts about a proxy's shape and body.
type ProxyFlags uint8

// The flags of a proxy.
const (
	Round       ProxyFlags = 1 << iota // a circle about the centre of mass, which turning does not move
	Centered                           // a round shape about its body's origin too
	Bouncy                             // has restitution
	OnKinematic                        // on a kinematic body
	Filtered                           // its filter may rule out its pairs
	OnJointed                          // on a body with a joint, which may rule them out too
	HasSiblings                        // its body has other solid shapes
	looksFar                           // its contacts anticipate more travel
)

// selective are the flags of a proxy that may be unable to collide with another.
const selective = Filtered | OnJointed | OnKinematic | HasSiblings

// Family says how a contact is stored. Pairs of plain discs need no geometry of their own.
type Family uint8

// The families. That of a pair is the bitwise or of its two proxies'.
const (
	DiscFamily Family = iota
	ManifoldFamily
	FamilyCount
)

// describe fills in a proxy and returns its family. A plain disc is a dynamic circle, centred and the only solid
// shape of its body, with no special surface. It also gets a record in Env.Discs.
func (st *Store) describe(p *Proxy, row record.Row, b *Body, index ShapeIndex, alone bool) Family {
	s := &st.Shapes[index]
	t := &st.Catalog.Traits[s.Traits]
	*p = Proxy{Reach: s.Radius, Row: row, Shape: index, inradius: math.MaxUint16}
	if t.Filter.Ignore != 0 || t.Filter.Group != 0 {
		p.Flags |= Filtered
	}
	if b.Flags&Jointed != 0 {
		p.Flags |= OnJointed
	}
	if !alone {
		p.Flags |= HasSiblings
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
	if p.Flags |= Round; b.Center == (geom.Vec{}) {
		p.Flags |= Centered
	}
	if b.Kind == Dynamic && alone && t.isPlain() && st.meetsOneImage(s.Radius) {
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

// End returns the proxy's body as the end of a constraint.
func (p *Proxy) End() record.End {
	if p.Flags&OnKinematic != 0 {
		return record.Kinematic(p.Row)
	}
	return record.End(p.Row)
}

// Inradius returns the radius of the largest circle inside the shape, rounded down.
func (p *Proxy) Inradius() float64 {
	return float64(p.Reach * float64(p.inradius) * (1.0 / math.MaxUint16))
}

// Thickness returns the inradius, but at least a small share of the reach, so that it is never 0.
func (p *Proxy) Thickness() float64 {
	return num.Larger(p.Inradius(), float64(tuning.TouchGap*p.Reach))
}
