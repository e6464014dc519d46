package main

import (
	"slices"

	"github.com/jostle/jostle/internal/record"
)

// A chunk's share of an array is a page or two, too short for the processor to notice the stream,
// so kernels ask for what they will need some groups from now.
const (
	groupsAhead  = 16
	recordsAhead = 8 // in batches
	lineBytes    = 64
)

// bytesAhead is how far past an element of a rising list to ask.
func bytesAhead(elementBytes int) int { return max(groupsAhead*record.Width*elementBytes, 8*lineBytes) }

// scatteredRecords lists the records of the constraints themselves that a kernel uses, which colouring has scattered.
func (p *program) scatteredRecords() (tables []element) {
	for _, ins := range p.code {
		if e := ins.from; e.index == "Index" && !slices.Contains(tables, e) {
			tables = append(tables, e)
		}
	}
	return tables
}
