package main

import "slices"

// dataBlock is the constants that the functions of one file of assembly share.
type dataBlock []uint64

// place returns the offset of some words, which is a multiple of alignment. It adds them unless they are there.
func (d *dataBlock) place(alignment int, words []uint64) int {
	for first := 0; ; first += alignment / 8 {
		if first >= len(*d) {
			*d = slices.Concat(*d, make([]uint64, first-len(*d)), words)
		}
		if slices.Equal((*d)[first:min(first+len(words), len(*d))], words) {
			return 8 * first
		}
	}
}
