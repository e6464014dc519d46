package geom_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/jostle/jostle/geom"
)

// The oracle integrates round a dense outline by Green's theorem.
func TestMassMatchesNumericIntegration(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := newDice(t).convex(t)
		var outline []geom.Vec
		for i, p := range c.Points {
			before := c.Normals[(i+len(c.Points)-1)%len(c.Points)]
			start := math.Atan2(before.Y, before.X)
			arc := math.Mod(math.Atan2(c.Normals[i].Y, c.Normals[i].X)-start+2*math.Pi, 2*math.Pi)
			if len(c.Points) == 1 {
				arc = 2 * math.Pi
			}
			for k := range 1001 {
				sin, cos := math.Sincos(start + arc*float64(k)/1000)
				outline = append(outline, p.AddScaled(geom.V(cos, sin), c.Radius))
			}
		}
		got := c.Mass(3)
		var area, inertia float64
		var moment geom.Vec
		for i := range outline {
			p, q := outline[i].Sub(got.Center), outline[(i+1)%len(outline)].Sub(got.Center)
			area += p.Cross(q) / 2
			moment = moment.AddScaled(p.Add(q), p.Cross(q)/6)
			inertia += p.Cross(q) * (p.LenSq() + p.Dot(q) + q.LenSq()) / 12
		}
		near(t, "mass", got.Mass, 3*area, 2e-5*got.Mass)
		near(t, "centre's error", moment.Len()/area, 0, 2e-5)
		near(t, "inertia", got.Inertia, 3*inertia, 2e-5*got.Inertia)
	})
}

func TestMassFarFromTheOriginAndOfASegment(t *testing.T) {
	box := mustConvex(t, rectangle(1e9, 1e9, 2, 4), 0)
	near(t, "inertia", box.Mass(1).Inertia, 8*(4+16)/12.0, 1e-13)
	segment := mustConvex(t, path(0, 0, 2, 4), 0)
	if got := segment.Mass(1); got != (geom.Mass{Center: geom.V(1, 2)}) {
		t.Errorf("segment's mass = %v", got)
	}
}
