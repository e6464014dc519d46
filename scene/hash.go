package scene

import "math"

// Hash is [physics.World.Hash], with the position and velocity of each of a fluid's particles mixed in.
func (s *Simulation) Hash() uint64 {
	hash := s.World.Hash()
	if s.Fluid == nil {
		return hash
	}
	p := s.Fluid.Particles()
	for _, column := range [...][]float64{p.X, p.Y, p.VX, p.VY} {
		for _, x := range column {
			hash = (hash ^ math.Float64bits(x)) * 0x9e3779b97f4a7c15
			hash ^= hash >> 32
		}
	}
	return hash
}
