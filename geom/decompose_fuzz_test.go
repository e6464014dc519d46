package geom_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/jostle/jostle/geom"
)

// latticeLoops takes each byte as a point of a 16 by 16 lattice, but for 0xff, which starts a hole.
func latticeLoops(data []byte) [][]geom.Vec {
	loops := [][]geom.Vec{nil}
	for _, b := range data {
		if b == 0xff {
			loops = append(loops, nil)
		} else {
			loops[len(loops)-1] = append(loops[len(loops)-1], geom.V(float64(b>>4), float64(b&15)))
		}
	}
	return loops
}

// isSimple reports whether a loop of whole numbers, on which arithmetic is exact, never meets itself.
func isSimple(loop []geom.Vec) bool {
	side := func(a, b, p geom.Vec) float64 { return b.Sub(a).Cross(p.Sub(a)) }
	for i, a := range loop {
		b := loop[(i+1)%len(loop)]
		for j, c := range loop {
			d := loop[(j+1)%len(loop)]
			onEdge := j != i && j != (i+1)%len(loop) && side(a, b, c) == 0 && a.Sub(c).Dot(b.Sub(c)) <= 0
			if onEdge || side(a, b, c)*side(a, b, d) < 0 && side(c, d, a)*side(c, d, b) < 0 {
				return false
			}
		}
	}
	return len(loop) >= 3
}

// FuzzDecompose turns, scales and moves its lattice, so that what lines up there does so but for rounding.
func FuzzDecompose(f *testing.F) {
	for i, data := range []string{
		"\x00\x20\x21\x11\x12\x02",
		"\x00\x90\x99\x09\xff\x00\x42\x24\xff\x55\x75\x57",
		"\x00\x22\x20\x02",
		"\x00\xe0\xee\x2e\x24\xa4\xaa\x6a\x68\x88\x86\x46\x4c\xcc\xc2\x02",                 // a spiral
		"\x00\xe0\xe9\xc1\xa9\x81\x69\x41\x29\x11\x09",                                     // a saw
		"\x00\xe0\xee\x0e\xff\x22\x42\x44\x24\xff\x44\x64\x66\x46\xff\x66\x86\x88\x68\x68", // holes that share corners
		"\x70\x86\xe7\x88\x7e\x68\x07\x66\xff\x76\x87\x78\x67",                             // a star
	} {
		f.Add([]byte(data), uint8(i), int8(7*i), int8(i))
	}
	f.Fuzz(func(t *testing.T, data []byte, angle uint8, size, shift int8) {
		loops := latticeLoops(data)
		simple := len(loops) == 1 && isSimple(loops[0])
		pose := geom.Pose{Position: geom.V(7.3*float64(shift), 0), Rotation: geom.Rotation(float64(angle))}
		for _, loop := range loops {
			for i, p := range loop {
				loop[i] = pose.Apply(p).Scale(math.Ldexp(1, int(size)))
			}
		}
		given := slices.Concat(loops...)
		pieces, err := geom.Decompose(loops[0], loops[1:]...)
		if !slices.Equal(given, slices.Concat(loops...)) {
			t.Fatal("the loops were changed")
		}
		if err != nil {
			if simple || !errors.Is(err, geom.ErrDegenerate) {
				t.Fatal(err)
			}
			return
		}
		checkTiling(t, pieces, loops)
		for _, p := range slices.Concat(pieces...) {
			if !slices.Contains(given, p) {
				t.Fatalf("%v is not one of the given points", p)
			}
		}
	})
}
