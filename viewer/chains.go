package viewer

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// chainSample is a contact as a link of a force chain: the centres of its two bodies, its normal force over the mean,
// the mean length of an arm, and two words to fill the texel. A body that is not dynamic has the contact's point.
type chainSample [8]float32

// appendChains appends those of the contacts that bear a force, awake or asleep.
func appendChains(samples []chainSample, contacts []physics.Interaction, origin geom.Vec) []chainSample {
	var forces, arms, count float64
	for i := range contacts {
		if c := &contacts[i]; c.Force.Dot(c.Normal) > 0 {
			forces, arms, count = forces+c.Force.Dot(c.Normal), arms+c.ArmA.Len(), count+1
		}
	}
	for i := range contacts {
		c := &contacts[i]
		if load := c.Force.Dot(c.Normal) * count / forces; load > 0 {
			a, b := c.Point.Sub(origin).Sub(c.ArmA), c.Point.Sub(origin).Sub(c.ArmB)
			samples = append(samples, chainSample{float32(a.X), float32(a.Y), float32(b.X), float32(b.Y), float32(load), float32(arms / count)})
		}
	}
	return samples
}
