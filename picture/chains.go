package picture

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// A contact that bears the mean force is drawn meanWidth times as wide as the mean arm is long. The width goes
// with the force, up to widestLoad times the mean.
const (
	meanWidth  = 0.3
	widestLoad = 4
)

// dimming is how much, out of 255, bodies fade under force chains.
const dimming = 165

// paintChains draws each contact from one body's centre through its point to the other's, as wide as its normal force
// is large.
func (p *painter) paintChains(w *physics.World) {
	p.contacts = w.AppendContactForces(p.contacts[:0])
	var forces, arms, count float64
	for i := range p.contacts {
		if c := &p.contacts[i]; c.Force.Dot(c.Normal) > 0 {
			forces, arms, count = forces+c.Force.Dot(c.Normal), arms+c.ArmA.Len(), count+1
		}
	}
	bounds := w.Config().Bounds
	period := bounds.Max.Sub(bounds.Min)
	for i := range p.contacts {
		c := &p.contacts[i]
		load := c.Force.Dot(c.Normal) * count / forces
		if !(load > 0) {
			continue
		}
		width := float64(min(load, widestLoad) * meanWidth * arms / count * p.scale)
		for _, y := range periodOffsets(bounds.MinY) {
			for _, x := range periodOffsets(bounds.MinX) {
				point := c.Point.Add(geom.V(float64(x*period.X), float64(y*period.Y)))
				p.core = append(p.core[:0], p.pixel(point.Sub(c.ArmA)), p.pixel(point), p.pixel(point.Sub(c.ArmB)))
				if !boxOf(p.core).Grow(width).Overlaps(p.area()) {
					continue
				}
				for k := range 2 {
					if p.core[k] != p.core[k+1] {
						p.add(p.core[k:k+2], width/2)
					}
				}
				p.fill(sensorInk, 255)
			}
		}
	}
}
