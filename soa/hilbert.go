package soa

// hilbert returns the place of a cell along the Hilbert curve through a square of side 65,536.
func hilbert(x, y uint16) (place uint32) {
	entry := uint16(0)
	for shift := 12; shift >= 0; shift -= 4 {
		entry = hilbertSteps[entry&0x300|x>>shift&15<<4|y>>shift&15]
		place = place<<8 | uint32(entry&0xff)
	}
	return place
}

// hilbertSteps descends four levels at once. An index is an orientation (2 bits), then four bits each
// of x and y; an entry is the next orientation, then eight bits of the place. It never changes.
var hilbertSteps = func() (steps [1024]uint16) {
	const swapped, mirrored = 1, 2
	for index := range steps {
		orientation, place := index>>8, 0
		for level := 3; level >= 0; level-- {
			x, y := index>>(4+level)&1, index>>level&1
			if orientation&mirrored != 0 {
				x, y = 1-x, 1-y
			}
			if orientation&swapped != 0 {
				x, y = y, x
			}
			place = place<<2 | (3*x ^ y)
			if y == 0 {
				orientation ^= swapped | x*mirrored
			}
		}
		steps[index] = uint16(orientation<<8 | place)
	}
	return steps
}()
