package record

import (
	"slices"
	"testing"
)

func TestPairsUnpackAndSortCanonically(t *testing.T) {
	var pairs []Pair
	indices := []int32{0, 1, MaxProxies - 1}
	for _, a := range indices {
		for _, fixed := range []bool{false, true} {
			for _, b := range indices {
				for i := range int8(9) {
					image := Image{i/3 - 1, i%3 - 1}
					p := MovingPair(Proxy(a), Proxy(b), image)
					if fixed {
						p = FixedPair(Proxy(a), b, image)
					}
					if p.A() != Proxy(a) || p.B() != b || p.Fixed() != fixed || p.Image() != image {
						t.Errorf("%d, %d, %v, %v came back as %d, %d, %v, %v", a, b, fixed, image, p.A(), p.B(), p.Fixed(), p.Image())
					}
					pairs = append(pairs, p)
				}
			}
		}
	}
	if !slices.IsSorted(pairs) {
		t.Error("integer order is not the canonical order")
	}
}
