package viewer

// chainSample is a contact as a link of a force chain: the centres of its two bodies, its normal force over the mean,
// the mean length of an arm, and two words to fill the texel. A body that is not dynamic has the contact's point.
type chainSample [8]float32

// appendChains appends the contacts that bear a force, awake or asleep.
func (s *session) appendChains(samples []chainSample) []chainSample {
	s.contacts = s.sim.World.AppendContactForces(s.contacts[:0])
	var forces, arms, count float64
	for i := range s.contacts {
		if c := &s.contacts[i]; c.Force.Dot(c.Normal) > 0 {
			forces, arms, count = forces+c.Force.Dot(c.Normal), arms+c.ArmA.Len(), count+1
		}
	}
	for i := range s.contacts {
		c := &s.contacts[i]
		if load := c.Force.Dot(c.Normal) * count / forces; load > 0 {
			a, b := c.Point.Sub(s.origin).Sub(c.ArmA), c.Point.Sub(s.origin).Sub(c.ArmB)
			samples = append(samples, chainSample{float32(a.X), float32(a.Y), float32(b.X), float32(b.Y), float32(load), float32(arms / count)})
		}
	}
	return samples
}
