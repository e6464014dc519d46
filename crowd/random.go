package crowd

import (
	"math"

	"github.com/jostle/jostle/geom"
)

// hash is the output function of SplitMix64 (Steele, Lea and Flood). Applied to a counter, it gives
// random numbers that do not depend on the order in which workers ask for them.
func hash(z uint64) uint64 {
	z += 0x9e3779b97f4a7c15
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// normal turns random bits into a nearly normal number of mean 0 and deviation 1: the sum of four uniform ones,
// which stays within 3.5.
func normal(bits uint64) float64 {
	const mask, mean, deviation = 0xffff, 2 * 0xffff, 37837.2
	sum := int64(bits&mask + bits>>16&mask + bits>>32&mask + bits>>48)
	return float64(float64(sum-mean) * (1 / deviation))
}

// random is a sequence for the draws that are made one after another.
type random uint64

func (r *random) next() uint64 {
	*r++
	return hash(uint64(*r))
}

func (r *random) uniform(low, high float64) float64 {
	return low + float64((high-low)*float64(float64(r.next()>>11)/(1<<53)))
}

// gaussian returns a standard normal variate, with the true tails that normal lacks. The method is Marsaglia's polar one.
func (r *random) gaussian() float64 {
	for {
		p := geom.V(r.uniform(-1, 1), r.uniform(-1, 1))
		if s := p.LenSq(); s > 0 && s < 1 {
			return float64(p.X * math.Sqrt(-2*geom.Log(s)/s))
		}
	}
}
